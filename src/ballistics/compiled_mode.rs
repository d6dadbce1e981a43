//! One compiled phase of a flight: a single mode's offset over time.

use super::direction::CompiledDirection;
use super::easing::CompiledEasing;
use super::rail_motion::CompiledRailMotion;
use super::steer::CompiledSteer;
use super::travel::{Clock, CompiledTravel};
use super::{
    AtEnd, Ballistic, Direction, Easing, Homing, Names, Parabola, Sighting, Target, Targets, Travel,
};
use crate::math::random::Property;
use crate::math::{Vec2, max};
use crate::message::message;
use crate::schema::{At, Problem};
use crate::simd::{LANES, Lanes, Mask, PointRow, Points, Row, lanes, wide};
use fearless_simd::Simd;

#[derive(Debug)]
pub enum CompiledMode {
    Still,
    Polar { distance: CompiledTravel, bearing: CompiledDirection, aim: Option<usize>, fixed: Fixed },
    Cartesian { x: CompiledTravel, y: CompiledTravel, rotation: f32 },
    Rail(CompiledRailMotion),
    TwoPoint { goal: CompiledTarget, easing: CompiledEasing, inward: bool },
    Steer(CompiledSteer),
}

/// How much of a polar flight never changes, and so is in what is precomputed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixed {
    /// Only what its bearings are counted from.
    Facing,
    Direction,
    Velocity,
}

#[derive(Debug)]
pub enum CompiledTarget {
    Relative(Vec2),
    Absolute(Vec2),
    Named(usize),
}

/// What a phase is told besides the time.
#[derive(Clone, Copy)]
pub struct PhaseInputs<'a> {
    /// Where the phase starts.
    pub from: &'a Points,
    /// How long it lasts.
    pub span: &'a Lanes,
    /// What [`CompiledMode::precompute`] gave at birth.
    pub precomputed: &'a Points,
    /// Its place among the launch's plans.
    pub phase: usize,
    /// The factor on y.
    pub flatten: f32,
    pub targets: Targets<'a>,
}

impl CompiledMode {
    pub fn new(mode: &Ballistic, phase: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let along = Property::TRAVEL.in_phase(phase);
        let no_direction = Direction::default();
        Ok(match mode {
            Ballistic::Still => Self::Still,
            Ballistic::Polar(polar) => {
                let aim = polar.direction.aim.as_ref().map(|name| names.target(name));
                let distance =
                    CompiledTravel::new(&polar.travel, &polar.direction, along, names.parameters)
                        .at("travel")?;
                let bearing = CompiledDirection::new(
                    &polar.direction,
                    &polar.travel,
                    phase,
                    names.parameters,
                )
                .at("direction")?;
                let aim = aim.transpose().at("aim").at("direction")?;
                let fixed = match (bearing.is_steady(), distance.is_steady()) {
                    (false, _) => Fixed::Facing,
                    (true, false) => Fixed::Direction,
                    (true, true) => Fixed::Velocity,
                };
                Self::Polar { distance, bearing, aim, fixed }
            }
            Ballistic::Cartesian(axes) => Self::Cartesian {
                x: CompiledTravel::new(&axes.x, &no_direction, along, names.parameters).at("x")?,
                y: CompiledTravel::new(
                    &axes.y,
                    &no_direction,
                    Property::TRAVEL_Y.in_phase(phase),
                    names.parameters,
                )
                .at("y")?,
                rotation: axes.rotation as f32,
            },
            Ballistic::Rail(motion) => Self::Rail(CompiledRailMotion::new(motion, phase, names)?),
            Ballistic::TwoPoint(flight) => Self::TwoPoint {
                goal: match &flight.target {
                    Target::Relative(offset) => CompiledTarget::Relative(offset.narrow()),
                    Target::Absolute(point) => CompiledTarget::Absolute(point.narrow()),
                    Target::Named(name) => CompiledTarget::Named(names.target(name).at("target")?),
                },
                easing: CompiledEasing::new(&flight.easing),
                inward: flight.inward,
            },
            // The closed form gives only where it starts and which way it then faces.
            Ballistic::Homing(Homing { travel, direction, .. }) => {
                let start = Travel { offset: travel.offset, ..Travel::default() };
                let aim = direction.aim.as_ref().map(|name| names.target(name));
                Self::Polar {
                    distance: CompiledTravel::new(&start, direction, along, &[])?,
                    bearing: CompiledDirection::new(direction, travel, phase, names.parameters)
                        .at("direction")?,
                    aim: aim.transpose().at("aim").at("direction")?,
                    fixed: Fixed::Direction,
                }
            }
            Ballistic::Steer(steer) => Self::Steer(CompiledSteer::new(steer, phase, names)?),
            Ballistic::Phases(_) => {
                return Err(Problem::new(message!("a phase cannot have phases of its own")));
            }
        })
    }

    #[inline(always)]
    pub fn is_guided(&self) -> bool {
        matches!(self, Self::Rail(_) | Self::TwoPoint { .. })
    }

    /// The target that it ends on, wherever that goes.
    pub fn pin(&self) -> Option<usize> {
        match self {
            Self::Rail(rail) => rail.pin,
            Self::TwoPoint { goal: CompiledTarget::Named(target), .. } => Some(*target),
            _ => None,
        }
    }

    /// The target that it looks at once, as it starts.
    pub fn aim(&self) -> Option<usize> {
        match self {
            Self::Polar { aim, .. } | Self::Steer(CompiledSteer { aim, .. }) => *aim,
            _ => None,
        }
    }

    pub fn take_burst_speed(&mut self) {
        match self {
            Self::Polar { distance, .. }
            | Self::Cartesian { x: distance, .. }
            | Self::Rail(CompiledRailMotion { distance, .. }) => distance.takes_burst_speed = true,
            Self::Steer(steer) => steer.takes_burst_speed = true,
            Self::Still | Self::TwoPoint { .. } => {}
        }
    }

    /// Whether its offset is zero as it starts.
    #[inline(always)]
    pub fn starts_in_place(&self) -> bool {
        match self {
            Self::Still | Self::Steer(_) => true,
            Self::Polar { distance, bearing, .. } => {
                !distance.has_head_start() && !bearing.is_formula()
            }
            _ => false,
        }
    }

    /// Whether it spreads its way over its time, and so needs that time to end.
    pub fn is_eased(&self) -> bool {
        matches!(
            self,
            Self::TwoPoint { .. } | Self::Rail(CompiledRailMotion { easing: Some(_), .. })
        )
    }

    /// Whether the position can leap, which a velocity must not be measured across.
    pub fn can_jump(&self) -> bool {
        match self {
            Self::Still | Self::Steer(_) => false,
            Self::Polar { distance, bearing, .. } => distance.is_formula() || bearing.is_formula(),
            Self::Cartesian { x, y, .. } => x.is_formula() || y.is_formula(),
            Self::Rail(CompiledRailMotion { easing: Some(easing), .. }) => {
                matches!(easing.easing, Easing::Curve(_))
            }
            Self::Rail(rail) => rail.at_end == AtEnd::Loop || rail.distance.is_formula(),
            Self::TwoPoint { easing, .. } => matches!(easing.easing, Easing::Curve(_)),
        }
    }

    pub fn formula_work(&self) -> f64 {
        match self {
            Self::Still | Self::TwoPoint { .. } | Self::Steer(_) => 0.0,
            Self::Polar { distance, bearing, .. } => {
                distance.formula_work() + bearing.formula_work()
            }
            Self::Cartesian { x, y, .. } => x.formula_work() + y.formula_work(),
            Self::Rail(rail) => {
                let work = rail.distance.formula_work();
                rail.pace.as_ref().map_or(work, |pace| (1.0 + work) * pace.work())
            }
        }
    }

    /// The rail, if particles can come to its end.
    pub fn ending_rail(&self) -> Option<&CompiledRailMotion> {
        match self {
            Self::Rail(rail) if matches!(rail.at_end, AtEnd::Stop | AtEnd::Die) => Some(rail),
            _ => None,
        }
    }

    /// The part of a velocity that never changes, or in x the time at which the rail runs out.
    /// Only the `fresh` lanes count.
    #[cfg_attr(optimised, inline(always))]
    pub fn precompute(
        &self,
        clock: Clock<'_>,
        inputs: PhaseInputs<'_>,
        fresh: Mask,
        sighting: Option<&Sighting>,
    ) -> Points {
        let Self::Polar { distance, fixed, .. } = self else {
            let ends = self.ending_rail().map(|rail| rail.end_time(clock, inputs.span, fresh));
            return Points { x: ends.unwrap_or([0.0; LANES]), ..Points::ZERO };
        };
        let second = clock.showing(&[1.0; LANES]);
        let speed = if *fixed == Fixed::Velocity { distance.at(second) } else { *second.time };
        let degrees = self.fixed_degrees(clock, inputs, sighting);
        Points::from_fn(
            #[inline(always)]
            |i| Vec2::toward(degrees[i]) * speed[i],
        )
    }

    /// The part of a polar direction that never changes.
    #[cfg_attr(optimised, inline(always))]
    pub fn fixed_degrees(
        &self,
        clock: Clock<'_>,
        inputs: PhaseInputs<'_>,
        sighting: Option<&Sighting>,
    ) -> Lanes {
        let mut degrees = clock.launch.turn.all();
        let Self::Polar { distance, bearing, fixed, .. } = self else { return degrees };
        if *fixed != Fixed::Facing {
            let own = bearing.at(clock);
            degrees = lanes(|i| own[i] + degrees[i]);
        }
        let Some(sighting) = sighting else { return degrees };
        let speed = distance.speed(clock.launch, &[0.0; LANES]);
        let mut way = sighting.way(inputs.from, &speed, bearing.lead());
        if inputs.phase > 0 {
            way.merge(sighting.lost, &clock.launch.plans[inputs.phase].heading);
        }
        lanes(
            #[inline(always)]
            |i| degrees[i] + way.get(i).scaled(inputs.flatten, 1.0).degrees(),
        )
    }

    /// The offset from the phase's start.
    #[inline(always)]
    pub fn offset<S: Simd>(
        &self,
        simd: S,
        clock: Clock<'_>,
        inputs: PhaseInputs<'_>,
    ) -> [Row<S>; 2] {
        match self {
            Self::Still => [Row::splat(simd, 0.0); 2],
            Self::Polar {
                distance, fixed: fixed @ (Fixed::Direction | Fixed::Velocity), ..
            } => {
                let distance = match fixed {
                    Fixed::Velocity => Row::load(simd, clock.time),
                    _ => Row::load(simd, &distance.at(clock)),
                };
                let PointRow(x, y) = PointRow::load(simd, inputs.precomputed);
                [x * distance, y * distance * inputs.flatten]
            }
            _ => {
                let Points { x, y } = &self.any_offset(clock, inputs);
                [Row::load(simd, x), Row::load(simd, y)]
            }
        }
    }

    pub fn any_offset(&self, clock: Clock<'_>, inputs: PhaseInputs<'_>) -> Points {
        wide!({
            let (turn, flatten) = (clock.launch.turn.all(), inputs.flatten);
            match self {
                Self::Still => Points::ZERO,
                Self::Polar { distance, bearing, fixed, .. } => {
                    let distance =
                        if *fixed == Fixed::Velocity { *clock.time } else { distance.at(clock) };
                    let turned =
                        if *fixed == Fixed::Facing { bearing.at(clock) } else { [0.0; LANES] };
                    let born = inputs.precomputed;
                    Points::from_fn(
                        #[inline(always)]
                        |i| (born.get(i).turned(turned[i]) * distance[i]).scaled(1.0, flatten),
                    )
                }
                Self::Cartesian { x, y, rotation } => {
                    let (x, y) = (x.at(clock), y.at(clock));
                    Points::from_fn(
                        #[inline(always)]
                        |i| Vec2::new(x[i], y[i]).turned(rotation + turn[i]).scaled(1.0, flatten),
                    )
                }
                Self::Rail(rail) => rail.offset(clock, inputs),
                Self::Steer(steer) => {
                    let arc = &clock.launch.plans[inputs.phase].arc;
                    let offset = steer.offset(inputs.precomputed, arc, clock.time);
                    Points::from_fn(|i| offset.get(i).scaled(1.0, flatten))
                }
                Self::TwoPoint { goal, easing, inward } => {
                    two_point(goal, easing, *inward, clock, inputs)
                }
            }
        })
    }
}

fn two_point(
    goal: &CompiledTarget,
    easing: &CompiledEasing,
    inward: bool,
    clock: Clock<'_>,
    inputs: PhaseInputs<'_>,
) -> Points {
    wide!({
        let PhaseInputs { from, span, flatten, .. } = inputs;
        let (time, turn) = (clock.time, clock.launch.turn.all());
        let way = match goal {
            CompiledTarget::Relative(way) => {
                Points::from_fn(|i| way.turned(turn[i]).scaled(1.0, flatten))
            }
            CompiledTarget::Absolute(point) => Points::from_fn(|i| *point - from.get(i)),
            CompiledTarget::Named(target) => {
                let target = (inputs.targets)(*target);
                Points::from_fn(|i| target.get(i) - from.get(i))
            }
        };
        let (w, share) = easing.over(time, span);
        // A velocity that is gone by the end of the flight.
        let launch = |i: usize| match easing.easing {
            Easing::Parabola(Parabola { speed, angle }) => {
                (Vec2::toward(angle as f32) * speed as f32).turned(turn[i])
            }
            Easing::ThrowGravity(gravity) => Vec2::new(0.0, -0.5 * gravity as f32 * span[i]),
            Easing::ThrowHeight(height) => {
                let height = height as f32;
                let roots = height.sqrt() + (height + way.y[i].abs()).sqrt();
                Vec2::new(0.0, -roots * roots / max(span[i], f32::EPSILON))
            }
            _ => Vec2::ZERO,
        };
        Points::from_fn(|i| {
            let share = if inward { 1.0 - share[i] } else { share[i] };
            way.get(i) * share + launch(i) * (span[i] * w[i] * (1.0 - w[i]))
        })
    })
}
