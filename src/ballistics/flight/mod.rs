//! A whole flight: its timing, its phases in order, and gravity and drag.

pub(super) mod drag;
mod motion;
mod throw;

pub use motion::Motion;

use super::leg::{Leg, Setting};
use super::travel::Clock;
use super::{AtEnd, Ballistic, Launch, Names, Targets};
use crate::math::random::Property;
use crate::math::{
    Curve, LANES, Lanes, Mask, Points, Ramp, Range, Row, Rows, Vec2, Xy, clamp, floor, lanes, max,
    wide,
};
use crate::schema::{At, Bounds, List, Problem, limits, record};
use drag::Drag;
use fearless_simd::Simd;

/// Ages that are equal in ticks can differ by this much as `f32`.
const SLACK: f32 = 1e-5;

record! {
    Timing {
        delay: Range = Range::ZERO => Bounds::TIME,
        /// The extra wait for each place in the burst. When negative, the last goes first.
        stagger: f64 = 0.0 => Bounds(-limits::SECONDS, limits::SECONDS),
        /// How long the motion lasts. The default is the rest of the life.
        duration: Option<Range> = None => Bounds::TIME,
        reverse: bool = false,
        /// Curves over life wait for the motion too.
        delay_curves: bool = false,
    }
}

record! {
    Velocity {
        gravity: Xy = Xy::ZERO,
        drag: Range = Range::ZERO => Bounds::POSITIVE,
        /// The share of the emitter's velocity, or the parent's, that a particle starts with.
        inherit: f64 = 0.0,
        /// How much of the motion's height is taken away.
        squash: f64 = 0.0 => Bounds::UNIT,
        /// Added velocity over life, in px/s.
        x: Curve = List::EMPTY,
        y: Curve = List::EMPTY,
        /// Turning about the emitter over life, in °/s.
        orbit: Curve = List::EMPTY,
        /// A factor on the ballistic's pace over life.
        speed: Curve = List::EMPTY,
    }
}

/// The parts of a preset that a flight is compiled from.
pub struct Recipe<'a> {
    pub ballistic: &'a Ballistic,
    pub timing: &'a Timing,
    pub velocity: &'a Velocity,
    /// The particle outlives `Launch::life`, and keeps moving.
    pub endless: bool,
}

#[derive(Debug)]
struct Stage {
    leg: Leg,
    start: f32,
    /// `None` for a flight without phases, which takes its timing's.
    duration: Option<f32>,
}

#[derive(Debug)]
pub struct Flight {
    stages: Vec<Stage>,
    /// The time that all phases take once, and how many times they play.
    round: f32,
    rounds: f32,
    timing: Timing,
    endless: bool,
    guided: bool,
    gravity: Vec2,
    drag: Drag,
    carries: bool,
    flatten: f32,
    drift: [Option<Ramp>; 2],
    orbit: Option<Ramp>,
    pace: Option<Ramp>,
    /// See [`thrown`](Self::thrown).
    is_throw: bool,
}

/// When a block's motion starts, and how long it lasts.
struct Window {
    lead: Lanes,
    span: Lanes,
}

impl Flight {
    /// A problem's path is relative to the ballistic.
    pub fn new(recipe: &Recipe<'_>, names: &Names<'_>) -> Result<Self, Problem> {
        let (mut stages, mut round, mut rounds) = (Vec::new(), 0.0, 1.0);
        match recipe.ballistic {
            Ballistic::Phases(all) if !all.phases.is_empty() => {
                rounds = all.repeat.0 as f32;
                for (index, phase) in all.phases.iter().enumerate() {
                    let may_pin = index + 1 == all.phases.len() && all.repeat.0 == 1;
                    let leg = Leg::new(&phase.ballistic, index, names).and_then(|leg| {
                        let rule = "only the last phase, played once, can be pinned to a target";
                        Problem::unless(may_pin || !leg.is_pinned(), rule).map(|()| leg)
                    });
                    let leg = leg.at("ballistic").at(index).at("phases")?;
                    let duration = Some(phase.duration as f32);
                    stages.push(Stage { leg, start: round as f32, duration });
                    round += phase.duration;
                }
            }
            Ballistic::Phases(_) => {
                stages.push(Stage { leg: Leg::Still, start: 0.0, duration: None })
            }
            mode => {
                stages.push(Stage { leg: Leg::new(mode, 0, names)?, start: 0.0, duration: None })
            }
        }
        let (velocity, guided) = (recipe.velocity, recipe.ballistic.is_guided());
        let free = |curve: &Curve| Ramp::new(curve).filter(|_| !guided);
        let flight = Self {
            stages,
            round: round as f32,
            rounds,
            timing: recipe.timing.clone(),
            endless: recipe.endless,
            guided,
            gravity: velocity.gravity.narrow(),
            drag: Drag::new(velocity.drag),
            carries: velocity.inherit != 0.0,
            flatten: 1.0 - velocity.squash as f32,
            drift: [free(&velocity.x), free(&velocity.y)],
            orbit: free(&velocity.orbit),
            pace: free(&velocity.speed),
            is_throw: false,
        };
        Ok(Self { is_throw: flight.is_straight_throw(), ..flight })
    }

    pub fn phases(&self) -> usize {
        self.stages.len()
    }

    pub fn is_guided(&self) -> bool {
        self.guided
    }

    fn has_curves(&self) -> bool {
        self.drift.iter().chain([&self.orbit, &self.pace]).any(Option::is_some)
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
        self.stages.iter().filter_map(|s| s.leg.ending_rail()).any(|r| r.distance.is_formula())
    }

    /// The age at which the motion starts.
    #[cfg_attr(fused, inline(always))]
    pub fn lead(&self, launch: &Launch) -> Lanes {
        let delay = self.timing.delay.draw(Property::DELAY, &launch.key);
        match self.timing.stagger as f32 {
            0.0 => delay,
            step => {
                let (index, count) = (launch.index.all(), launch.count.all());
                let place =
                    |i: usize| if step > 0.0 { index[i] } else { count[i] - 1.0 - index[i] };
                lanes(|i| delay[i] + place(i) * step.abs())
            }
        }
    }

    /// The ages at which the motion starts and ends.
    #[inline(always)]
    pub fn moving_ages(&self, launch: &Launch) -> (Lanes, Lanes) {
        let Window { lead, span } = self.window(launch);
        (lead, lanes(|i| lead[i] + span[i]))
    }

    #[cfg_attr(fused, inline(always))]
    fn window(&self, launch: &Launch) -> Window {
        let lead = self.lead(launch);
        let has_an_end = self.timing.reverse || matches!(self.stages[0].leg, Leg::TwoPoint { .. });
        let span = match self.timing.duration {
            Some(duration) => duration.draw(Property::DURATION, &launch.key),
            None if self.round > 0.0 => [self.round * self.rounds; LANES],
            None if self.endless && !has_an_end => [1e8; LANES],
            None => lanes(|i| max(launch.life[i] - lead[i], 0.0)),
        };
        Window { lead, span }
    }

    /// Seconds of motion at an age. Negative zero until the motion has begun.
    #[cfg_attr(fused, inline(always))]
    fn clock(&self, window: &Window, age: &Lanes) -> Lanes {
        let Window { lead, span } = window;
        let time = lanes(|i| clamp(age[i] - lead[i], 0.0, span[i]));
        if self.timing.reverse {
            lanes(|i| span[i] - time[i])
        } else {
            lanes(|i| if age[i] + SLACK < lead[i] { -0.0 } else { time[i] })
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
            match self.thrown(simd, launch, Row::load(simd, time)) {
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
        window: &Window,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        let from = &launch.from.all();
        let mut at = if self.round == 0.0 && self.pace.is_none() {
            let progress = Progress { from, time, paced: None };
            self.fly(simd, 0, launch, (&window.span, &window.lead), progress, targets)
        } else {
            self.walk_rounds(launch, window, time, targets)
        };
        if self.carries && !self.guided {
            let slowed = self.drag.slowed(simd, Row::load(simd, time), launch).0;
            at = (Rows::load(simd, &at) + launch.carried.rows(simd) * slowed).store();
        }
        for (ramp, part) in self.drift.iter().zip([&mut at.x, &mut at.y]) {
            if let Some(ramp) = ramp {
                let drifted = swept(ramp, launch, window, time);
                *part = lanes(|i| part[i] + drifted[i]);
            }
        }
        if let Some(ramp) = &self.orbit {
            let (turned, center) = (swept(ramp, launch, window, time), launch.center.all());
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
        window: &Window,
        time: &Lanes,
        targets: Targets<'_>,
    ) -> Points {
        let walk = |from: &Points, time: &Lanes, paced: Option<&Lanes>| {
            self.walk(launch, window, Progress { from, time, paced }, self.stages.len(), targets)
        };
        let (from, paced) =
            (&launch.from.all(), self.pace.as_ref().map(|ramp| swept(ramp, launch, window, time)));
        if self.round == 0.0 {
            return walk(from, time, paced.as_ref());
        }
        let time = paced.as_ref().unwrap_or(time);
        if self.rounds == 1.0 {
            return walk(from, time, None);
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

    /// Adds up the first `count` phases.
    fn walk(
        &self,
        launch: &Launch,
        window: &Window,
        progress: Progress<'_>,
        count: usize,
        targets: Targets<'_>,
    ) -> Points {
        let mut at = *progress.from;
        for (index, stage) in self.stages[..count].iter().enumerate() {
            let (span, begun) = stage.window(window);
            let time = match stage.duration {
                None => *progress.time,
                Some(_) if matches!(stage.leg, Leg::Still) => continue,
                Some(duration) => lanes(|i| clamp(progress.time[i] - stage.start, -0.0, duration)),
            };
            let progress = Progress { from: &at, time: &time, ..progress };
            at = wide!(simd => self.fly(simd, index, launch, (&span, &begun), progress, targets));
        }
        at
    }

    /// Where one phase takes a particle. It is given its span, and the age at which it begins.
    #[cfg_attr(fused, inline(always))]
    fn fly<S: Simd>(
        &self,
        simd: S,
        index: usize,
        launch: &Launch,
        (span, begun): (&Lanes, &Lanes),
        progress: Progress<'_>,
        targets: Targets<'_>,
    ) -> Points {
        let (leg, Progress { from, time, paced }) = (&self.stages[index].leg, progress);
        let k = Row::load(simd, time);
        let (mut slowed, fallen) = match leg.is_guided() {
            true => (k, k.all(0.0)),
            false => self.drag.slowed(simd, k, launch),
        };
        if let Some(paced) = paced {
            slowed = self.drag.slowed(simd, Row::load(simd, paced), launch).0;
        }
        let clock = Clock { launch, time: &slowed.store(), begun };
        let setting =
            Setting { from, span, memo: launch.memo(index), flatten: self.flatten, targets };
        let [mut x, mut y] = leg.offset(simd, clock, setting);
        if index > 0 {
            // A later phase starts where the last one ended.
            let start = leg.any_offset(clock.showing(&[-0.0; LANES]), setting);
            (x, y) = (x - Row::load(simd, &start.x), y - Row::load(simd, &start.y));
        }
        let x = Row::load(simd, &from.x) + (x + fallen * self.gravity.x);
        let y = Row::load(simd, &from.y) + (y + fallen * self.gravity.y);
        Points { x: x.store(), y: y.store() }
    }

    pub fn has_targets(&self) -> bool {
        self.stages.iter().any(|stage| {
            stage.leg.is_pinned() || matches!(stage.leg, Leg::Polar { aim: Some(_), .. })
        })
    }

    /// Whether a formula can read `Launch::volley`.
    pub fn has_formulas(&self) -> bool {
        self.stages.iter().any(|stage| stage.leg.can_jump())
    }

    pub fn needs_priming(&self) -> bool {
        self.stages.iter().any(|stage| stage.leg.needs_memo())
    }

    /// Works out the memos of new lanes.
    pub fn prime(&self, launch: &mut Launch, fresh: Mask, targets: Targets<'_>) {
        for (index, stage) in self.stages.iter().enumerate().filter(|(_, s)| s.leg.needs_memo()) {
            wide!(simd => {
                let (window, mut from) = (self.window(launch), launch.from.all());
                if index > 0 {
                    let before = Progress { from: &from, time: &[self.round; LANES], paced: None };
                    from = self.walk(launch, &window, before, index, targets);
                }
                let ((span, begun), memo) = (&stage.window(&window), launch.memo(index));
                let setting = Setting { from: &from, span, memo, flatten: self.flatten, targets };
                let memo = stage.leg.memo(Clock { launch, time: span, begun }, setting, fresh);
                Rows::load(simd, &memo).put(fresh, launch.memo_mut(index));
            });
        }
    }

    pub fn can_arrive(&self) -> bool {
        self.guided || self.round > 0.0 || self.timing.duration.is_some()
    }

    pub fn dies_on_arrival(&self) -> bool {
        let rail = self.stages[self.stages.len() - 1].leg.ending_rail();
        rail.is_some_and(|rail| rail.at_end == AtEnd::Die)
    }

    /// The age at which the motion is complete, or infinity.
    pub fn arrival(&self, launch: &Launch) -> Lanes {
        let Window { lead, span } = self.window(launch);
        let last = self.stages.len() - 1;
        let begins = self.round * (self.rounds - 1.0) + self.stages[last].start;
        lanes(|i| {
            let time = match &self.stages[last].leg {
                _ if self.timing.reverse => span[i],
                leg if leg.ending_rail().is_some() => begins + launch.memo(last).get(i).x,
                Leg::Rail(_) => f32::INFINITY,
                _ if self.round > 0.0 => self.round * self.rounds,
                _ => span[i],
            };
            if time <= span[i] + SLACK { lead[i] + time } else { f32::INFINITY }
        })
    }

    /// As [`place`](Self::place), out of line.
    fn place_at(
        &self,
        launch: &Launch,
        window: &Window,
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
fn swept(ramp: &Ramp, launch: &Launch, window: &Window, time: &Lanes) -> Lanes {
    lanes(|i| {
        let (life, lead) = (f64::from(launch.life[i]).max(1e-9), window.lead[i]);
        let area = |age: f32| ramp.area(f64::from(age) / life);
        ((area(lead + time[i]) - area(lead)) * life) as f32
    })
}

impl Stage {
    /// How long the phase lasts, and the age at which it first begins.
    #[cfg_attr(fused, inline(always))]
    fn window(&self, flight: &Window) -> (Lanes, Lanes) {
        let span = self.duration.map_or(flight.span, |duration| [duration; LANES]);
        (span, lanes(|i| flight.lead[i] + self.start))
    }
}
