//! A whole flight: its timing, its phases in order, and gravity and drag.

pub(super) mod drag;
mod fold;
mod heading;
mod marks;
mod motion;
mod phases;
mod plan;
mod straight;

pub use fold::LongRun;
pub use marks::TopSpeed;
pub use motion::Motion;

use super::compiled_mode::{CompiledMode, PhaseInputs};
use super::travel::Clock;
use super::{AtEnd, Ballistic, CompiledHoming, Easing, Launch, Names, Targets};
use crate::math::random::Property;
use crate::math::{Vec2, clamp, floor, max, min};
use crate::schema::{List, Problem, limits, record};
use crate::simd::{LANES, Lanes, Mask, PointRow, Points, Row, lanes, wide};
use crate::values::{CompiledCurve, Curve, Range, Xy};
use drag::Drag;
use fearless_simd::Simd;
use phases::{CompiledPhase, Sequence};

/// Ages that are equal in ticks can differ by this much as `f32`.
const SLACK: f32 = 1e-5;
/// Seconds that no play reaches.
const FOR_EVER: f32 = 1e8;

record! {
    Timing {
        /// The wait between birth and moving.
        delay: Range = Range::ZERO => unit(Seconds) within(Bounds::TIME),
        /// Each particle of a burst waits this much longer than the one before. If negative, the last goes first.
        stagger: f64 = 0.0 => unit(Seconds) within(Bounds(-limits::SECONDS, limits::SECONDS)),
        /// How long the motion lasts.
        duration: Option<Range> = None => unit(Seconds) within(Bounds::TIME),
        /// Runs the motion backwards, so that particles gather.
        reverse: bool = false,
        /// Curves over life wait for the motion too.
        delay_curves: bool = false,
    }
}

record! {
    Velocity {
        /// Any steady acceleration, wind included.
        gravity: Xy = Xy::ZERO => unit(Acceleration),
        /// Speed fades at this rate. At 1, about a third is left after a second.
        drag: Range = Range::ZERO => unit(SlowRate) within(Bounds::POSITIVE),
        /// How much of the emitter's or the parent's velocity a particle starts with.
        inherit: f64 = 0.0 => unit(Percent),
        /// Flattens the motion in y, for tilted orbits and flat discs.
        squash: f64 = 0.0 => unit(Percent) within(Bounds::UNIT),
        /// Sideways velocity over life.
        x: Curve = List::EMPTY => unit(Speed),
        /// Downward velocity over life.
        y: Curve = List::EMPTY => unit(Speed),
        /// Turning around the emitter over life.
        orbit: Curve = List::EMPTY => unit(TurnRate),
        /// Multiplies the speed over life.
        speed: Curve = List::EMPTY => unit(Factor),
    }
}

/// The parts of a preset that a flight is compiled from.
pub struct FlightSettings<'a> {
    pub ballistic: &'a Ballistic,
    pub timing: &'a Timing,
    pub velocity: &'a Velocity,
    /// The particle outlives `Launch::life`, and keeps moving.
    pub endless: bool,
    /// The longest time that it can move for.
    pub longest: f64,
}

#[derive(Debug)]
pub struct Flight {
    phases: Vec<CompiledPhase>,
    /// Whether any phase homes, and whether the last does, which then lasts until the particle dies.
    homes: bool,
    ends_homing: bool,
    /// The time that all phases take once, and how many times they play.
    round: f32,
    rounds: f32,
    timing: Timing,
    endless: bool,
    guided: bool,
    gravity: Vec2,
    drag: Drag,
    inherits: bool,
    flatten: f32,
    added_velocity: [Option<CompiledCurve>; 2],
    orbit: Option<CompiledCurve>,
    speed_curve: Option<CompiledCurve>,
    /// See [`straight_position`](Self::straight_position).
    is_straight: bool,
    /// See [`direct_motion`](Self::direct_motion).
    is_direct: bool,
}

/// When a block's motion starts, and how long it lasts.
struct MotionTimes {
    delay: Lanes,
    span: Lanes,
}

impl Flight {
    /// A problem's path is relative to the ballistic.
    pub fn new(settings: &FlightSettings<'_>, names: &Names<'_>) -> Result<Self, Problem> {
        let Sequence { phases, round, rounds } = Sequence::new(settings, names)?;
        let velocity = settings.velocity;
        let guided = settings.ballistic.is_guided();
        let free = |curve: &Curve| CompiledCurve::new(curve).filter(|_| !guided);
        let flight = Self {
            homes: phases.iter().any(|phase| phase.homing.is_some()),
            ends_homing: phases[phases.len() - 1].homing.is_some(),
            phases,
            round,
            rounds,
            timing: settings.timing.clone(),
            endless: settings.endless,
            guided,
            gravity: velocity.gravity.narrow(),
            drag: Drag::new(velocity.drag),
            inherits: velocity.inherit != 0.0,
            flatten: 1.0 - velocity.squash as f32,
            added_velocity: [free(&velocity.x), free(&velocity.y)],
            orbit: free(&velocity.orbit),
            speed_curve: free(&velocity.speed),
            is_straight: false,
            is_direct: false,
        };
        Ok(Self {
            is_straight: flight.is_straight_launch(),
            is_direct: flight.has_direct_motion(),
            ..flight
        })
    }

    pub fn phase_count(&self) -> usize {
        self.phases.len()
    }

    /// Whether forces leave it alone.
    pub fn is_guided(&self) -> bool {
        self.guided && !self.homes
    }

    pub fn homes(&self) -> bool {
        self.homes
    }

    /// Each with its phase.
    pub fn homings(&self) -> impl Iterator<Item = (usize, &CompiledHoming)> {
        self.phases.iter().enumerate().filter_map(|(index, it)| Some((index, it.homing.as_ref()?)))
    }

    /// The ages at which a phase of homing starts and ends.
    pub fn homing_ages(&self, index: usize, launch: &Launch) -> (Lanes, Lanes) {
        let starts = self.begin_ages(index, launch);
        let stops = self.stop_ages(launch);
        match self.phases[index].duration.filter(|_| index + 1 < self.phases.len()) {
            Some(duration) => (starts, lanes(|i| min(starts[i] + duration, stops[i]))),
            None => (starts, stops),
        }
    }

    /// The age at which a phase first begins.
    pub fn begin_ages(&self, index: usize, launch: &Launch) -> Lanes {
        let delay = self.delay(launch);
        let starts = self.phases[index].starts(launch);
        lanes(|i| delay[i] + starts[i])
    }

    /// The age at which the timing ends a flight that would go on for ever.
    fn stop_ages(&self, launch: &Launch) -> Lanes {
        let delay = self.delay(launch);
        let lasts = self.timing.duration.map(|lasts| lasts.pick(Property::DURATION, &launch.key));
        lanes(|i| delay[i] + lasts.map_or(FOR_EVER, |lasts| lasts[i]))
    }

    /// The unit direction that a phase of homing starts in, if the particle has not moved before.
    pub fn first_course<'a>(&self, index: usize, launch: &'a Launch) -> &'a Points {
        launch.precomputed(index)
    }

    fn has_curves(&self) -> bool {
        self.added_velocity.iter().chain([&self.orbit, &self.speed_curve]).any(Option::is_some)
    }

    pub fn gravity(&self) -> Vec2 {
        self.gravity
    }

    #[inline(always)]
    pub fn drag(&self, launch: &Launch) -> Lanes {
        self.drag.rates(launch)
    }

    /// Whether a birth has to look through a formula frame by frame for the end of a rail.
    pub fn scans_at_birth(&self) -> bool {
        self.phases.iter().filter_map(|s| s.mode.ending_rail()).any(|r| r.distance.is_formula())
    }

    /// The age at which the motion starts.
    #[cfg_attr(optimised, inline(always))]
    pub fn delay(&self, launch: &Launch) -> Lanes {
        let delay = self.timing.delay.pick(Property::DELAY, &launch.key);
        match self.timing.stagger as f32 {
            0.0 => delay,
            step => {
                let index = launch.index.all();
                let count = launch.count.all();
                let place =
                    |i: usize| if step > 0.0 { index[i] } else { count[i] - 1.0 - index[i] };
                lanes(|i| delay[i] + place(i) * step.abs())
            }
        }
    }

    /// The ages at which the motion starts and ends.
    #[inline(always)]
    pub fn moving_ages(&self, launch: &Launch) -> (Lanes, Lanes) {
        if self.ends_homing {
            std::hint::cold_path();
            return (self.delay(launch), self.stop_ages(launch));
        }
        let MotionTimes { delay, span } = self.window(launch);
        (delay, lanes(|i| delay[i] + span[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn window(&self, launch: &Launch) -> MotionTimes {
        let delay = self.delay(launch);
        let has_an_end = self.timing.reverse || self.phases[0].mode.is_eased();
        let span = match self.timing.duration {
            Some(duration) if self.ends_homing => {
                let lasts = duration.pick(Property::DURATION, &launch.key);
                let whole = self.length(launch);
                lanes(|i| min(lasts[i], whole[i]))
            }
            Some(duration) => duration.pick(Property::DURATION, &launch.key),
            None if self.ends_homing || self.round > 0.0 => self.length(launch),
            None if self.endless && !has_an_end => [FOR_EVER; LANES],
            None => lanes(|i| max(launch.life[i] - delay[i], 0.0)),
        };
        MotionTimes { delay, span }
    }

    /// The time that all of the phases take.
    #[inline(always)]
    fn length(&self, launch: &Launch) -> Lanes {
        self.phases[self.phases.len() - 1].staggered(self.round * self.rounds, launch)
    }

    /// Seconds of motion at an age. Negative zero until the motion has begun.
    #[cfg_attr(optimised, inline(always))]
    fn clock(&self, window: &MotionTimes, age: &Lanes) -> Lanes {
        let MotionTimes { delay, span } = window;
        let time = lanes(|i| clamp(age[i] - delay[i], 0.0, span[i]));
        if self.timing.reverse {
            lanes(|i| span[i] - time[i])
        } else {
            lanes(|i| if age[i] + SLACK < delay[i] { -0.0 } else { time[i] })
        }
    }

    /// Seconds of motion at an age. They count down under `reverse`.
    pub fn elapsed(&self, launch: &Launch, age: &Lanes) -> Lanes {
        self.clock(&self.window(launch), age)
    }

    pub fn position(&self, launch: &Launch, age: &Lanes, targets: Targets<'_>) -> Points {
        wide!(simd => {
            let window = self.window(launch);
            let time = &self.clock(&window, age);
            match self.straight_position(simd, launch, Row::load(simd, time)) {
                Some(position) => position.store(),
                None => self.place(simd, launch, &window, time, targets),
            }
        })
    }

    #[inline(always)]
    fn place<S: Simd>(
        &self,
        simd: S,
        launch: &Launch,
        window: &MotionTimes,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        let from = &launch.from.all();
        let mut at = if self.round == 0.0 && self.speed_curve.is_none() {
            let progress = Progress { from, time, paced: None };
            self.fly(simd, 0, launch, (&window.span, &window.delay), progress, targets)
        } else {
            self.walk_rounds(launch, window, time, targets)
        };
        if self.inherits && !self.guided {
            let slowed = self.drag.slowed(simd, Row::load(simd, time), launch).0;
            at = (PointRow::load(simd, &at) + launch.inherited.rows(simd) * slowed).store();
        }
        for (curve, part) in self.added_velocity.iter().zip([&mut at.x, &mut at.y]) {
            if let Some(curve) = curve {
                let drifted = area_under(curve, launch, window, time);
                *part = lanes(|i| part[i] + drifted[i]);
            }
        }
        if let Some(curve) = &self.orbit {
            let turned = area_under(curve, launch, window, time);
            let center = launch.center.all();
            let flatten = self.flatten.max(1e-3);
            at = Points::from_fn(
                #[inline(always)]
                |i| {
                    let arm = (at.get(i) - center.get(i)).scaled(1.0, 1.0 / flatten);
                    center.get(i) + arm.turned(turned[i]).scaled(1.0, flatten)
                },
            );
        }
        at
    }

    /// For a flight with phases or a pace.
    fn walk_rounds(
        &self,
        launch: &Launch,
        window: &MotionTimes,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        let walk = |from: &Points, time: &Lanes, paced: Option<&Lanes>| {
            self.walk(launch, window, Progress { from, time, paced }, targets)
        };
        let from = &launch.from.all();
        let paced = self.speed_curve.as_ref().map(|curve| area_under(curve, launch, window, time));
        if self.round == 0.0 {
            return walk(from, time, paced.as_ref());
        }
        let time = paced.as_ref().unwrap_or(time);
        if self.rounds == 1.0 {
            return self.planned_position(launch, window, time, targets);
        }
        // Every round after the first moves the particle by the same amount.
        let done = lanes(|i| clamp(floor(time[i] / self.round), 0.0, self.rounds - 1.0));
        let first = walk(from, &[self.round; LANES], None);
        let second = walk(&first, &[self.round; LANES], None);
        let from = Points::from_fn(|i| {
            let later = first.get(i).lerp(second.get(i), done[i] - 1.0);
            if done[i] > 0.0 { later } else { from.get(i) }
        });
        walk(&from, &lanes(|i| time[i] - done[i] * self.round), None)
    }

    /// Adds up the phases of one round.
    fn walk(
        &self,
        launch: &Launch,
        window: &MotionTimes,
        progress: Progress<'_>,
        targets: Targets<'_>,
    ) -> Points {
        let mut at = *progress.from;
        for (index, phase) in self.phases.iter().enumerate() {
            let (span, begun) = phase.window(launch, window);
            let time = match phase.duration {
                None => *progress.time,
                Some(_) if matches!(phase.mode, CompiledMode::Still) => continue,
                Some(duration) => lanes(|i| clamp(progress.time[i] - phase.start, -0.0, duration)),
            };
            let progress = Progress { from: &at, time: &time, ..progress };
            at = wide!(simd => self.fly(simd, index, launch, (&span, &begun), progress, targets));
        }
        at
    }

    /// Where one phase takes a particle. It is given its span, and the age at which it begins.
    #[cfg_attr(optimised, inline(always))]
    fn fly<S: Simd>(
        &self,
        simd: S,
        index: usize,
        launch: &Launch,
        (span, begun): (&Lanes, &Lanes),
        progress: Progress<'_>,
        targets: Targets<'_>,
    ) -> Points {
        let mode = &self.phases[index].mode;
        let Progress { from, time, paced } = progress;
        let k = Row::load(simd, time);
        let (mut slowed, fallen) = match mode.is_guided() || self.phases[index].homing.is_some() {
            true => (k, k.all(0.0)),
            false => self.drag.slowed(simd, k, launch),
        };
        if let Some(paced) = paced {
            slowed = self.drag.slowed(simd, Row::load(simd, paced), launch).0;
        }
        let clock = Clock { launch, time: &slowed.store(), begun };
        let inputs = PhaseInputs {
            from,
            span,
            precomputed: launch.precomputed(index),
            phase: index,
            flatten: self.flatten,
            targets,
        };
        let [mut x, mut y] = mode.offset(simd, clock, inputs);
        if self.phases[index].is_later && !mode.starts_in_place() {
            // A later phase starts where the last one ended.
            let start = mode.any_offset(clock.showing(&[-0.0; LANES]), inputs);
            x = x - Row::load(simd, &start.x);
            y = y - Row::load(simd, &start.y);
        }
        let gravity = launch.gravity.rows(simd);
        let x = Row::load(simd, &from.x) + (x + fallen * gravity.0);
        let y = Row::load(simd, &from.y) + (y + fallen * gravity.1);
        Points { x: x.store(), y: y.store() }
    }

    pub fn has_targets(&self) -> bool {
        self.phases.iter().any(|phase| phase.mode.pin().or(phase.mode.aim()).is_some())
    }

    /// The target that it ends on.
    pub fn pin(&self) -> Option<usize> {
        self.phases[self.phases.len() - 1].mode.pin()
    }

    /// The target that matters most to it.
    pub fn main_target(&self) -> Option<usize> {
        let homed = self.homings().next().map(|(_, homing)| homing.target);
        homed.or(self.pin()).or(self.phases.iter().find_map(|phase| phase.mode.aim()))
    }

    /// Whether another target would make a particle jump from its path.
    pub fn is_bound_to_target(&self) -> bool {
        let sits_on_it = matches!(
            &self.phases[self.phases.len() - 1].mode,
            CompiledMode::TwoPoint { easing, .. } if easing.easing == Easing::Instant
        );
        self.pin().is_some() && !sits_on_it
    }

    /// Whether a formula can read `Launch::burst_number`.
    pub fn has_formulas(&self) -> bool {
        self.homes || self.phases.iter().any(|phase| phase.mode.can_jump())
    }

    /// Whether its path can have sharp corners: those of a rail, or where two phases meet.
    pub fn has_corners(&self) -> bool {
        self.round > 0.0 || matches!(self.phases[0].mode, CompiledMode::Rail(_))
    }

    /// What its formulas add to the work of one position, in plain steps.
    pub fn formula_work(&self) -> f64 {
        let homing: f64 = self.homings().map(|(_, it)| 2.0 * it.distance.formula_work()).sum();
        homing + self.phases.iter().map(|phase| phase.mode.formula_work()).sum::<f64>()
    }

    /// Whether [`arrival`](Self::arrival) can be finite. A homing particle finds out step by step.
    pub fn can_arrive(&self) -> bool {
        !self.ends_homing && (self.guided || self.round > 0.0 || self.timing.duration.is_some())
    }

    /// Whether a particle dies at that [`arrival`](Self::arrival).
    pub fn dies_on_arrival(&self) -> bool {
        let rail = self.phases[self.phases.len() - 1].mode.ending_rail();
        rail.is_some_and(|rail| rail.at_end == AtEnd::Die)
    }

    /// The age at which the motion is complete, or infinity.
    pub fn arrival(&self, launch: &Launch) -> Lanes {
        let MotionTimes { delay, span } = self.window(launch);
        let last = self.phases.len() - 1;
        let begins = self.round * (self.rounds - 1.0) + self.phases[last].start;
        let begins = self.phases[last].staggered(begins, launch);
        let length = self.length(launch);
        lanes(|i| {
            let time = match &self.phases[last].mode {
                _ if self.timing.reverse => span[i],
                mode if mode.ending_rail().is_some() => {
                    begins[i] + launch.precomputed(last).get(i).x
                }
                CompiledMode::Rail(_) => f32::INFINITY,
                _ if self.round > 0.0 => length[i],
                _ => span[i],
            };
            if time <= span[i] + SLACK { delay[i] + time } else { f32::INFINITY }
        })
    }

    /// As [`place`](Self::place), out of line.
    fn place_at(
        &self,
        launch: &Launch,
        window: &MotionTimes,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        wide!(simd => self.place(simd, launch, window, time, targets))
    }
}

/// Where a walk through the phases starts, and how far it goes.
#[derive(Clone, Copy)]
struct Progress<'a> {
    from: &'a Points,
    time: &'a Lanes,
    /// The time that the ballistic sees under a speed curve, when gravity sees `time`.
    paced: Option<&'a Lanes>,
}

/// The area under a curve over life, in seconds, across the motion so far.
fn area_under(curve: &CompiledCurve, launch: &Launch, window: &MotionTimes, time: &Lanes) -> Lanes {
    lanes(|i| {
        let life = f64::from(launch.life[i]).max(1e-9);
        let delay = window.delay[i];
        let area = |age: f32| curve.area(f64::from(age) / life);
        let before = if delay == 0.0 { 0.0 } else { area(delay) };
        ((area(delay + time[i]) - before) * life) as f32
    })
}
