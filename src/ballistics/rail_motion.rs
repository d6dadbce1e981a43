//! A compiled flight along a rail.

use super::compiled_mode::PhaseInputs;
use super::easing::CompiledEasing;
use super::pace::{Pace, Progress};
use super::travel::{Clock, CompiledTravel};
use super::{AtEnd, Direction, Names, RailMotion, Travel};
use crate::math::random::Property;
use crate::math::{FRAMES_A_SECOND, Polyline, Vec2, clamp, floor, max, min};
use crate::message::message;
use crate::schema::{At, Problem, limits};
use crate::simd::{LANES, Lanes, Mask, Points, lanes, wide};
use std::sync::Arc;

const FRAME: f32 = 1.0 / FRAMES_A_SECOND;

#[derive(Debug)]
pub struct CompiledRailMotion {
    path: Arc<Polyline>,
    pub distance: CompiledTravel,
    rotation: f32,
    pub at_end: AtEnd,
    spread: f32,
    side: Property,
    pub pin: Option<usize>,
    pub easing: Option<CompiledEasing>,
    /// `None` if the anchors change nothing, and there is no gap to keep.
    pub pace: Option<Pace>,
}

impl CompiledRailMotion {
    pub fn new(motion: &RailMotion, phase: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let along = Property::TRAVEL.in_phase(phase);
        let is_eased = motion.easing.is_some();
        let still = Travel::default();
        let travel = if is_eased { &still } else { &motion.travel };
        let at_end =
            if is_eased && motion.at_end != AtEnd::Die { AtEnd::Stop } else { motion.at_end };
        let mut pace = None;
        if let Some(rail) = names.paced_rail(&motion.rail, motion.gap > 0.0).at("rail")? {
            pace = Pace::new(rail, at_end, (motion.gap as f32, travel.speed as f32), names)?;
        }
        let has_endless_marks =
            pace.as_ref().is_some_and(|it| it.repeats() && it.marks_in_lap() > 0);
        let rule = message!("a rail that repeats and has markers needs a speed, and not a formula");
        Problem::unless(!has_endless_marks || travel.formula.is_none(), rule).at("travel")?;
        Ok(Self {
            path: names.rail(&motion.rail).at("rail")?,
            distance: CompiledTravel::new(travel, &Direction::default(), along, names.parameters)
                .at("travel")?,
            rotation: motion.rotation as f32,
            at_end,
            pace,
            easing: motion.easing.as_ref().map(CompiledEasing::new),
            spread: motion.spread as f32,
            side: Property::RAIL_SPREAD.in_phase(phase),
            pin: motion.pin.as_ref().map(|name| names.target(name)).transpose().at("pin")?,
        })
    }

    /// The distance that a travel at a steady speed covers before it repeats.
    pub fn lap(&self, speed: f64) -> Option<f64> {
        let lap = match (&self.pace, self.at_end) {
            (_, AtEnd::Stop | AtEnd::Die) => return None,
            (Some(pace), _) => {
                f64::from(pace.nominal_length()) + speed.max(0.0) * f64::from(pace.lap_wait())
            }
            (None, AtEnd::Loop) => self.path.length().into(),
            (None, AtEnd::PingPong) => (2.0 * self.path.length()).into(),
        };
        (lap > 0.0).then_some(lap)
    }

    /// The distance that the travel or the easing alone gives.
    #[inline(always)]
    fn unpaced(&self, clock: Clock<'_>, span: &Lanes, length: f32) -> Lanes {
        let Some(easing) = &self.easing else { return self.distance.at(clock) };
        let share = easing.over(clock.time, span).1;
        lanes(|i| share[i] * length)
    }

    fn nominal(&self, clock: Clock<'_>, span: &Lanes, length: f32) -> Lanes {
        wide!(self.unpaced(clock, span, length))
    }

    pub fn progress(&self, pace: &Pace, clock: Clock<'_>, span: &Lanes) -> Progress {
        let moving = lanes(|i| max(span[i] - pace.lap_wait(), 0.0));
        let travel =
            |time: &Lanes| self.nominal(clock.showing(time), &moving, pace.nominal_length());
        pace.progress(&travel, clock.launch, clock.time)
    }

    /// The distance along the rail, counted on through its laps.
    #[inline(always)]
    fn covered(&self, clock: Clock<'_>, span: &Lanes) -> Lanes {
        match &self.pace {
            Some(pace) => pace.distances(&self.progress(pace, clock, span)),
            None => self.unpaced(clock, span, self.path.length()),
        }
    }

    /// Where each particle's way ends. A squad that stops stands in a line.
    fn finish(&self, clock: Clock<'_>) -> Lanes {
        let length = self.path.length();
        let Some(pace) = self.pace.as_ref().filter(|_| self.at_end == AtEnd::Stop) else {
            return [length; LANES];
        };
        pace.squad(clock.launch)[0].map(|ahead| max(length - ahead * pace.gap, 0.0))
    }

    /// When each particle first passes the end, or infinity if it does not within `span`.
    pub fn end_time(&self, clock: Clock<'_>, span: &Lanes, fresh: Mask) -> Lanes {
        if self.easing.is_some() {
            return *span;
        }
        let finish = self.finish(clock);
        let distance = |time: &Lanes| self.covered(clock.showing(time), span);
        let beyond = |time: &Lanes| {
            let distance = distance(time);
            Mask::from_fn(|i| distance[i] > finish[i])
        };
        let mut before = [0.0; LANES];
        let mut after = *span;
        let mut found = Mask::NONE;
        if self.distance.is_formula() {
            // A formula can do anything, so look at every frame.
            let mut open = fresh;
            for frame in 1..=(limits::STEPPED_SECONDS as f32 * FRAMES_A_SECOND) as u32 {
                let time = lanes(|i| min(frame as f32 * FRAME, span[i]));
                let passed = open & beyond(&time);
                for i in passed.iter() {
                    before[i] = (frame - 1) as f32 * FRAME;
                    after[i] = time[i];
                }
                found |= passed;
                open = open & !passed & Mask::from_fn(|i| time[i] < span[i]);
                if open.is_empty() {
                    break;
                }
            }
        } else {
            // The speed only rises or only falls, so there is one crossing before the farthest point.
            let turning = self.distance.turning_time(clock.launch);
            let waits = self.pace.as_ref().map_or(0.0, Pace::lap_wait);
            after = lanes(|i| min(turning[i] + waits, span[i]));
            found = beyond(&after);
        }
        for _ in 0..32 {
            let middle = lanes(|i| 0.5 * (before[i] + after[i]));
            let passed = beyond(&middle);
            after = lanes(|i| if passed.has(i) { middle[i] } else { after[i] });
            before = lanes(|i| if passed.has(i) { before[i] } else { middle[i] });
        }
        // Reaching the end just as time runs out counts too.
        let last = distance(span);
        let just = |i: usize| if last[i] >= finish[i] - 0.01 { span[i] } else { f32::INFINITY };
        lanes(|i| if found.has(i) { after[i] } else { just(i) })
    }

    pub fn offset(&self, clock: Clock<'_>, inputs: PhaseInputs<'_>) -> Points {
        wide!({
            let (path, length) = (&self.path, self.path.length());
            let raw = self.covered(clock, inputs.span);
            let wrap = |i: usize, period: f32| raw[i] - period * floor(raw[i] / period.max(1e-6));
            let along =
                match self.at_end {
                    AtEnd::Loop => lanes(|i| wrap(i, length)),
                    AtEnd::PingPong => lanes(|i| length - (wrap(i, 2.0 * length) - length).abs()),
                    AtEnd::Stop | AtEnd::Die => {
                        let (ends, finish) = (&inputs.precomputed.x, self.finish(clock));
                        lanes(|i| {
                            if clock.time[i] >= ends[i] {
                                finish[i]
                            } else {
                                min(raw[i], finish[i])
                            }
                        })
                    }
                };
            let along = lanes(|i| clamp(along[i], 0.0, length));
            let share = |i: usize| if length > 0.0 { along[i] / length } else { 1.0 };
            // The product keeps a distance that is not finite from turning into a place.
            let mut points = Points::from_fn(|i| path.at(along[i]) * (1.0 + 0.0 * raw[i]));
            if self.easing.is_some() && self.pace.as_ref().is_none_or(|pace| pace.gap == 0.0) {
                // An easing that overshoots leaves the rail in a straight line.
                for i in
                    Mask::from_fn(|i| raw[i] != along[i] && clock.time[i] < inputs.span[i]).iter()
                {
                    points
                        .set(i, points.get(i) + path.tangent(along[i], 1.0) * (raw[i] - along[i]));
                }
            }
            if self.spread > 0.0 {
                let side = self.side.pick_all(&clock.launch.key);
                points = Points::from_fn(|i| {
                    // A pinned band narrows to nothing, so that every particle hits the target.
                    let width = if self.pin.is_some() { 1.0 - share(i) * share(i) } else { 1.0 };
                    let normal = path.tangent(along[i], self.spread.max(2.0) * 0.5).perpendicular();
                    points.get(i) + normal * ((side[i] - 0.5) * self.spread * width)
                });
            }
            let turn = clock.launch.turn.all();
            let facing = Points::from_fn(|i| Vec2::toward(self.rotation + turn[i]));
            let place =
                |i: usize, point: Vec2| point.times(facing.get(i)).scaled(1.0, inputs.flatten);
            let Some(target) = self.pin.map(inputs.targets) else {
                return Points::from_fn(|i| place(i, points.get(i)));
            };
            Points::from_fn(|i| {
                path.pinned(points.get(i), share(i), target.get(i) - inputs.from.get(i), |point| {
                    place(i, point)
                })
            })
        })
    }
}
