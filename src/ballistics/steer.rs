//! A phase that goes on from the last one: an arc along which the heading and the speed change evenly.

use super::launch::PhasePlan;
use super::{Launch, Names, Sighting};
use crate::math::random::Property;
use crate::math::{Vec2, floor, max};
use crate::schema::{At, Problem, record};
use crate::simd::{Lanes, Points, lanes};
use crate::values::Range;

/// Below this many radians the closed form loses digits, and its series does not.
const SMALL_TURN: f32 = 0.5;

record! {
    /// Starts with the place, the heading and the speed that the last phase ended with.
    Steer {
        /// As the phase starts, the particle turns to where this target is then.
        aim: Option<String> = None => names(Target) since(3),
        /// How far it aims ahead of a moving target. At 100%, it would hit.
        lead: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(3),
        /// A new heading. With an aim, it is measured from the aim.
        angle: Option<Range> = None => unit(Degrees) since(3),
        /// It turns to the aim or the angle evenly over the phase, and not at once.
        smooth: bool = false => since(3),
        /// How far it turns, evenly over the phase.
        turn: Range = Range::ZERO => unit(Degrees) since(3),
        /// The speed changes evenly to this by the end of the phase.
        speed: Option<Range> = None => unit(Speed) since(3),
        /// Is added to the speed in each second.
        accel: f64 = 0.0 => unit(Acceleration) since(3),
    }
}

#[derive(Debug)]
pub struct CompiledSteer {
    steer: Steer,
    pub aim: Option<usize>,
    phase: usize,
    /// It is the first phase that moves.
    pub takes_burst_speed: bool,
}

/// Where each lane sets off to, and how that changes.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub speed: Lanes,
    pub accel: Lanes,
    /// Degrees a second.
    pub turn_rate: Lanes,
}

impl CompiledSteer {
    pub fn new(steer: &Steer, phase: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let aim = steer.aim.as_ref().map(|name| names.target(name)).transpose().at("aim")?;
        Ok(Self { steer: steer.clone(), aim, phase, takes_burst_speed: false })
    }

    #[inline(always)]
    fn turns(&self) -> bool {
        self.steer.smooth || self.steer.turn != Range::ZERO
    }

    /// The unit direction that it starts in, and its arc.
    pub fn plan(
        &self,
        launch: &Launch,
        start: &PhasePlan,
        (span, flatten): (&Lanes, f32),
        sighting: Option<&Sighting>,
    ) -> (Points, Arc) {
        let pick = |range: Range, of: Property| range.pick(of.in_phase(self.phase), &launch.key);
        let span = lanes(|i| max(span[i], f32::EPSILON));
        let speed =
            if self.takes_burst_speed { launch.sped_up(launch.burst_speed()) } else { start.speed };
        let wanted =
            self.steer.speed.map_or(speed, |it| launch.sped_up(pick(it, Property::TRAVEL)));
        let accel = lanes(|i| (wanted[i] - speed[i]) / span[i] + self.steer.accel as f32);

        let angle = self.steer.angle.map(|angle| pick(angle, Property::STEER_ANGLE));
        let mut heading = start.heading;
        if let Some(sighting) = sighting {
            let way = sighting.way(&start.place, &wanted, self.steer.lead as f32);
            let aimed = Points::from_fn(|i| {
                let way = way.get(i).scaled(flatten, 1.0).unit();
                let off = angle.map_or(0.0, |angle| angle[i]);
                if way == Vec2::ZERO { heading.get(i) } else { way.turned(off) }
            });
            heading.merge(!sighting.lost, &aimed);
        } else if let Some(angle) = angle {
            heading = Points::from_fn(|i| Vec2::toward(angle[i]));
        }

        let mut turn = pick(self.steer.turn, Property::STEER_TURN);
        if self.steer.smooth {
            let more = lanes(|i| heading.get(i).degrees() - start.heading.get(i).degrees());
            turn = lanes(|i| turn[i] + more[i] - 360.0 * floor(more[i] / 360.0 + 0.5));
            heading = start.heading;
        }
        (heading, Arc { speed, accel, turn_rate: lanes(|i| turn[i] / span[i]) })
    }

    /// ∫ (speed + accel·s) e^(i·rate·s) ds from 0 to `time`, turned to the first direction.
    #[inline(always)]
    pub fn offset(&self, direction: &Points, arc: &Arc, time: &Lanes) -> Points {
        let steady = lanes(|i| arc.speed[i] * time[i]);
        let gained = lanes(|i| arc.accel[i] * time[i] * time[i]);
        if !self.turns() {
            return Points::from_fn(|i| direction.get(i) * (steady[i] + 0.5 * gained[i]));
        }
        Points::from_fn(
            #[inline(always)]
            |i| {
                let (mean, late) = mean_directions(arc.turn_rate[i] * time[i]);
                (mean * steady[i] + late * gained[i]).times(direction.get(i))
            },
        )
    }

    /// The unit heading and the signed speed.
    #[inline(always)]
    pub fn course(&self, direction: &Points, arc: &Arc, time: &Lanes) -> (Points, Lanes) {
        let speed = lanes(|i| arc.speed[i] + arc.accel[i] * time[i]);
        if !self.turns() {
            return (*direction, speed);
        }
        let heading = Points::from_fn(
            #[inline(always)]
            |i| direction.get(i).turned(arc.turn_rate[i] * time[i]),
        );
        (heading, speed)
    }
}

/// ∫ e^(ixw) dw and ∫ w e^(ixw) dw from 0 to 1, for a turn of x.
#[inline(always)]
fn mean_directions(degrees: f32) -> (Vec2, Vec2) {
    let x = degrees.to_radians();
    let Vec2 { x: cos, y: sin } = Vec2::toward(degrees);
    let square = x * x;
    let per_x = 1.0 / x;
    let series = |[a, b, c, d]: [f32; 4]| {
        1.0 / a - square * (1.0 / b - square * (1.0 / c - square * (1.0 / d)))
    };
    let either = |small: f32, large: f32| if x.abs() < SMALL_TURN { small } else { large };
    let mean = Vec2::new(
        either(series([1.0, 6.0, 120.0, 5040.0]), sin * per_x),
        either(x * series([2.0, 24.0, 720.0, 40_320.0]), (1.0 - cos) * per_x),
    );
    let late = Vec2::new(
        either(series([2.0, 8.0, 144.0, 5760.0]), (sin - mean.y) * per_x),
        either(x * series([3.0, 30.0, 840.0, 45_360.0]), (mean.x - cos) * per_x),
    );
    (mean, late)
}
