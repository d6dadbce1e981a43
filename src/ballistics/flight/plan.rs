//! Each phase is planned before it plays: where it starts, and which way. A frame then works out
//! only the phases that its particles are in. A phase that aims is planned again as it starts.

use super::{
    Clock, CompiledMode, Drag, Flight, Launch, Motion, MotionTimes, PhaseInputs, Progress, SLACK,
    Targets, area_under,
};
use crate::ballistics::Sighting;
use crate::ballistics::compiled_mode::Fixed;
use crate::math::{Vec2, clamp, min};
use crate::simd::{LANES, Lanes, Mask, PointRow, Points, lanes, wide};

/// The velocity at the end of a phase is measured from three places that are this long apart.
const MEASURING_TIME: f32 = 1.0 / 120.0;
/// Slower than this, in px/s, a particle is at rest.
const AT_REST: f32 = 0.5;

/// Only the last phase looks at a target while it plays.
const NO_TARGETS: Targets<'static> = &|_| Points::ZERO;

fn put(to: &mut Lanes, who: Mask, values: &Lanes) {
    *to = lanes(|i| if who.has(i) { values[i] } else { to[i] });
}

impl Flight {
    pub fn new_launch(&self) -> Launch {
        Launch::new(self.plan_count())
    }

    pub fn plan_count(&self) -> usize {
        let needs_plans = self.round > 0.0 || matches!(self.phases[0].mode, CompiledMode::Steer(_));
        if needs_plans { self.phases.len() } else { 0 }
    }

    /// The target that a phase must see before it is planned.
    pub fn aim_of(&self, index: usize) -> Option<usize> {
        self.phases[index].mode.aim()
    }

    /// Plans a phase for some lanes. Those before it must have been planned.
    pub fn plan(&self, index: usize, launch: &mut Launch, who: Mask, sighting: Option<&Sighting>) {
        let mode = &self.phases[index].mode;
        if launch.plans.is_empty() {
            if mode.ending_rail().is_some() || matches!(mode, CompiledMode::Polar { .. }) {
                self.precompute(0, launch, who, sighting);
            }
            return;
        }
        if index == 0 {
            self.plan_start(launch, who);
        }
        self.precompute(index, launch, who, sighting);
        wide!({
            let facing = self.facing(index, launch, sighting);
            launch.plans[index].facing.merge(who, &facing);
            if index + 1 < self.phases.len() {
                let (place, heading, speed) = self.end_of(index, launch);
                let next = &mut launch.plans[index + 1];
                next.place.merge(who, &place);
                next.heading.merge(who, &heading);
                put(&mut next.speed, who, &speed);
            }
        });
    }

    fn plan_start(&self, launch: &mut Launch, who: Mask) {
        let from = launch.from.all();
        let turn = launch.turn.all();
        let first = &mut launch.plans[0];
        first.place.merge(who, &from);
        first.heading.merge(who, &wide!(Points::from_fn(|i| Vec2::toward(turn[i]))));
        self.note_next_aim(launch, who, &[-1.0; LANES]);
        self.note_next_homing(0, launch, who);
    }

    fn precompute(
        &self,
        index: usize,
        launch: &mut Launch,
        who: Mask,
        sighting: Option<&Sighting>,
    ) {
        let phase = &self.phases[index];
        wide!(simd => {
            let (span, begun) = &phase.window(launch, &self.window(launch));
            let precomputed = if let CompiledMode::Steer(steer) = &phase.mode {
                let (direction, arc) = steer.plan(launch, &launch.plans[index], (span, self.flatten), sighting);
                let kept = &mut launch.plans[index].arc;
                put(&mut kept.speed, who, &arc.speed);
                put(&mut kept.accel, who, &arc.accel);
                put(&mut kept.turn_rate, who, &arc.turn_rate);
                direction
            } else {
                let from = &launch.plans.get(index).map_or_else(|| launch.from.all(), |plan| plan.place);
                let clock = Clock { launch, time: span, begun };
                phase.mode.precompute(clock, self.inputs(index, launch, from, span), who, sighting)
            };
            PointRow::load(simd, &precomputed).put(who, launch.precomputed_mut(index));
        });
    }

    #[inline(always)]
    fn inputs<'a>(
        &self,
        phase: usize,
        launch: &'a Launch,
        from: &'a Points,
        span: &'a Lanes,
    ) -> PhaseInputs<'a> {
        let precomputed = launch.precomputed(phase);
        PhaseInputs { from, span, precomputed, phase, flatten: self.flatten, targets: NO_TARGETS }
    }

    /// The unit heading of a particle that is at rest in this phase.
    fn facing(&self, index: usize, launch: &Launch, sighting: Option<&Sighting>) -> Points {
        let phase = &self.phases[index];
        let plan = &launch.plans[index];
        match &phase.mode {
            CompiledMode::Polar { distance, fixed: Fixed::Direction | Fixed::Velocity, .. } => {
                let (span, begun) = &phase.window(launch, &self.window(launch));
                let inputs = self.inputs(index, launch, &plan.place, span);
                let degrees =
                    phase.mode.fixed_degrees(Clock { launch, time: span, begun }, inputs, sighting);
                let [first, last] = [&[0.0; LANES], span].map(|time| distance.speed(launch, time));
                Points::from_fn(|i| {
                    let speed = if first[i] == 0.0 { last[i] } else { first[i] };
                    let only_waits = speed == 0.0 && index > 0 && sighting.is_none();
                    let direction = Vec2::toward(degrees[i]) * if speed < 0.0 { -1.0 } else { 1.0 };
                    if only_waits { plan.heading.get(i) } else { direction }
                })
            }
            CompiledMode::Steer(_) => *launch.precomputed(index),
            _ => plan.heading,
        }
    }

    /// The place, the unit heading and the speed.
    fn end_of(&self, index: usize, launch: &Launch) -> (Points, Points, Lanes) {
        let phase = &self.phases[index];
        let plan = &launch.plans[index];
        if matches!(phase.mode, CompiledMode::Still) {
            return (plan.place, plan.heading, [0.0; LANES]);
        }
        let (span, begun) = &phase.window(launch, &self.window(launch));
        let before_end = |seconds: f32| {
            let progress =
                Progress { from: &plan.place, time: &lanes(|i| span[i] - seconds), paced: None };
            wide!(simd => self.fly(simd, index, launch, (span, begun), progress, NO_TARGETS))
        };
        let end = before_end(0.0);
        if let Some((heading, speed)) =
            self.course(index, launch, span).filter(|_| self.is_unpulled())
        {
            return (end, heading, speed);
        }
        let step = min(MEASURING_TIME, span[0] / 2.0);
        let [near, far, half_way] = [step, 2.0 * step, span[0] / 2.0].map(before_end);
        let since = |earlier: &Points, i: usize| {
            (end.get(i) - earlier.get(i)).scaled(1.0, 1.0 / self.flatten.max(1e-3))
        };
        let velocity = Points::from_fn(|i| (since(&near, i) * 4.0 - since(&far, i)) * (0.5 / step));
        let speed =
            lanes(|i| Some(velocity.get(i).length()).filter(|it| *it > AT_REST).unwrap_or(0.0));
        let heading = Points::from_fn(|i| {
            let moves = [
                velocity.get(i) * speed[i],
                since(&far, i),
                since(&half_way, i),
                since(&plan.place, i),
            ];
            let last = moves.into_iter().find(|it| it.length() > AT_REST * step);
            last.map_or(plan.facing.get(i), Vec2::unit)
        });
        (end, heading, speed)
    }

    /// Whether nothing but its phases moves a particle.
    fn is_unpulled(&self) -> bool {
        self.gravity == Vec2::ZERO && matches!(self.drag, Drag::None)
    }

    /// The unit heading and the signed speed after a time in a phase, where its law says them.
    #[inline(always)]
    fn course(&self, index: usize, launch: &Launch, time: &Lanes) -> Option<(Points, Lanes)> {
        let plan = &launch.plans[index];
        let precomputed = launch.precomputed(index);
        match &self.phases[index].mode {
            CompiledMode::Still => Some((plan.heading, [0.0; LANES])),
            CompiledMode::Steer(steer) => Some(steer.course(precomputed, &plan.arc, time)),
            CompiledMode::Polar { distance, fixed, .. }
                if *fixed != Fixed::Facing && !distance.is_formula() =>
            {
                let speed = distance.speed(launch, time);
                let mut heading = plan.facing;
                if *fixed == Fixed::Direction {
                    let moving = Points::from_fn(|i| precomputed.get(i) * speed[i].signum());
                    heading.merge(Mask::from_fn(|i| speed[i] != 0.0), &moving);
                }
                Some((heading, speed.map(f32::abs)))
            }
            _ => None,
        }
    }

    /// Calls `visit` with each phase that some lanes are in, those lanes, and the time in the phase.
    #[inline(always)]
    fn each_present_phase(
        &self,
        launch: &Launch,
        time: &Lanes,
        mut visit: impl FnMut(usize, Mask, &Lanes),
    ) {
        let mut left = Mask::ALL;
        for (index, phase) in self.phases.iter().enumerate().rev() {
            let starts = phase.starts(launch);
            let inside =
                if index == 0 { left } else { left & Mask::from_fn(|i| time[i] >= starts[i]) };
            if !inside.is_empty() {
                visit(index, inside, &lanes(|i| time[i] - starts[i]));
                left = left & !inside;
            }
            if left.is_empty() {
                return;
            }
        }
    }

    pub(super) fn planned_position(
        &self,
        launch: &Launch,
        window: &MotionTimes,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        wide!(simd => {
            let (until, mut at) = (launch.planned_until.all(), Points::ZERO);
            self.each_present_phase(launch, &lanes(|i| min(time[i], until[i])), #[inline(always)] |index, inside, time| {
                let (phase, from) = (&self.phases[index], &launch.plans[index].place);
                let mut place = *from;
                if !matches!(phase.mode, CompiledMode::Still) {
                    let (span, begun) = &phase.window(launch, window);
                    let progress = Progress { from, time: &lanes(|i| clamp(time[i], -0.0, span[i])), paced: None };
                    place = self.fly(simd, index, launch, (span, begun), progress, targets);
                }
                PointRow::load(simd, &place).put(inside, &mut at);
            });
            at
        })
    }

    pub(super) fn has_direct_motion(&self) -> bool {
        let is_plain = self.is_unpulled() && !self.has_curves() && !self.inherits && !self.homes;
        if self.plan_count() == 0 || !is_plain || self.rounds > 1.0 || self.timing.reverse {
            return false;
        }
        let launch = self.new_launch();
        (0..self.phases.len()).all(|index| self.course(index, &launch, &[0.0; LANES]).is_some())
    }

    /// The motion as the phases' laws say it, which is quicker and truer than measuring it.
    pub(super) fn direct_motion(&self, launch: &Launch, age: &Lanes) -> Motion {
        let first_moving =
            self.phases.iter().position(|it| !matches!(it.mode, CompiledMode::Still));
        wide!(simd => {
            let window = self.window(launch);
            let mut motion = Motion { velocity: Points::ZERO, heading: Points::ZERO };
            self.each_present_phase(launch, &self.clock(&window, age), #[inline(always)] |index, inside, time| {
                let span = self.phases[index].duration.map_or(window.span, |it| [it; LANES]);
                let within = lanes(|i| clamp(time[i], 0.0, span[i]));
                let Some((mut heading, speed)) = self.course(index, launch, &within) else { return };
                if let Some(first) = first_moving.filter(|first| index < *first) {
                    heading = launch.plans[first].facing;
                }
                let heading = Points::from_fn(|i| heading.get(i).scaled(1.0, self.flatten));
                let velocity = Points::from_fn(|i| {
                    let into = age[i] - window.delay[i];
                    let moving = (into >= -SLACK) & (into <= window.span[i] + SLACK);
                    let in_phase = (time[i] >= 0.0) & (time[i] <= span[i] + SLACK);
                    heading.get(i) * if moving & in_phase { speed[i] } else { 0.0 }
                });
                PointRow::load(simd, &heading).put(inside, &mut motion.heading);
                PointRow::load(simd, &velocity).put(inside, &mut motion.velocity);
            });
            motion
        })
    }

    /// The time that the phases count in.
    pub(super) fn phase_clock(&self, launch: &Launch, age: &Lanes) -> Lanes {
        wide!({
            let window = self.window(launch);
            let time = self.clock(&window, age);
            self.speed_curve
                .as_ref()
                .map_or(time, |curve| area_under(curve, launch, &window, &time))
        })
    }

    pub fn aims_later(&self) -> bool {
        !self.timing.reverse && self.phases[1..].iter().any(|phase| phase.mode.aim().is_some())
    }

    /// The lanes that come to their next aim by these ages.
    pub fn aims_due(&self, launch: &Launch, age: &Lanes) -> Mask {
        if launch.next_aim.same() == Some(f32::INFINITY) {
            return Mask::NONE;
        }
        let time = self.phase_clock(launch, age);
        let next = launch.next_aim.all();
        Mask::from_fn(|i| time[i] >= next[i])
    }

    /// The lanes for which a phase lies at or after their next aim.
    pub fn awaits_aim(&self, index: usize, launch: &Launch) -> Mask {
        let starts = self.phases[index].starts(launch);
        let next = launch.next_aim.all();
        Mask::from_fn(|i| starts[i] >= next[i])
    }

    /// The aims of the phases that have begun by these ages are never taken again.
    pub fn keep_aims(&self, launch: &mut Launch, who: Mask, age: &Lanes) {
        let time = self.phase_clock(launch, age);
        self.note_next_aim(launch, who, &time);
    }

    fn note_next_aim(&self, launch: &mut Launch, who: Mask, after: &Lanes) {
        let mut next = [f32::INFINITY; LANES];
        for phase in self.phases[1..].iter().rev().filter(|phase| phase.mode.aim().is_some()) {
            let starts = phase.starts(launch);
            next = lanes(|i| if starts[i] > after[i] { starts[i] } else { next[i] });
        }
        for i in who.iter() {
            launch.next_aim.set(i, next[i]);
        }
    }

    /// The plans hold up to the end of the first homing from this phase on.
    fn note_next_homing(&self, first: usize, launch: &mut Launch, who: Mask) {
        let homing =
            self.homings().find(|(index, _)| (first..self.phases.len() - 1).contains(index));
        let Some((index, _)) = homing else {
            for i in who.iter() {
                launch.planned_until.set(i, f32::INFINITY);
            }
            return;
        };
        let starts = self.phases[index].starts(launch);
        for i in who.iter() {
            launch.planned_until.set(i, starts[i]);
        }
    }

    /// Says how a phase of homing has ended, and how far it `moved` the particles. The phases after
    /// it must then be planned.
    pub fn end_homing(
        &self,
        index: usize,
        launch: &mut Launch,
        who: Mask,
        [moved, place, heading]: [&Points; 3],
    ) {
        let phase = &self.phases[index];
        let Some((homing, span)) = phase.homing.as_ref().zip(phase.duration) else { return };
        let begun = self.begin_ages(index, launch);
        let mut speed = homing.distance.speed(launch, &[span; LANES]);
        if homing.distance.is_formula() {
            let [from, to] = [span - MEASURING_TIME, span]
                .map(|it| homing.distance(launch, &[it; LANES], &begun));
            speed = lanes(|i| (to[i] - from[i]) / MEASURING_TIME);
        }
        let held = &mut launch.plans[index].place;
        held.merge(who, &Points::from_fn(|i| held.get(i) + moved.get(i)));
        let next = &mut launch.plans[index + 1];
        next.place.merge(who, place);
        next.heading.merge(who, heading);
        put(&mut next.speed, who, &speed);
        self.note_next_homing(index + 1, launch, who);
    }

    /// The lanes for which this is the present or the next phase of homing.
    pub fn is_homing(&self, index: usize, launch: &Launch) -> Mask {
        let starts = self.phases[index].starts(launch);
        let until = launch.planned_until.all();
        let is_last = index + 1 == self.phases.len();
        Mask::from_fn(|i| until[i] == if is_last { f32::INFINITY } else { starts[i] })
    }

    /// Those of them for which it is over by these ages.
    pub fn is_past_homing(&self, index: usize, launch: &Launch, age: &Lanes) -> Mask {
        let phase = &self.phases[index];
        let Some(span) = phase.duration.filter(|_| index + 1 < self.phases.len()) else {
            return Mask::NONE;
        };
        let starts = phase.starts(launch);
        let time = self.elapsed(launch, age);
        self.is_homing(index, launch) & Mask::from_fn(|i| time[i] + SLACK >= starts[i] + span)
    }
}
