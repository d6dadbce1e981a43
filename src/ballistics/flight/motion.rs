//! A flight's velocity and heading, measured from its positions.

use super::{CompiledMode, Flight, Launch, Mask, SLACK, Targets};
use crate::math::{Vec2, clamp, floor, max, min, trig};
use crate::simd::{LANES, Lanes, Points, lanes, wide};

/// Half the time over which a velocity is measured.
const INSTANT: f32 = 1.0 / 480.0;
/// Drag times time, by which all but 2% of the way has been covered.
const FADED: f32 = 4.0;

/// A move of fewer steps of rounding than this has no direction worth the name.
const STALLED: f32 = 32.0;

/// About the smallest move that a position can show.
#[inline(always)]
pub fn rounding(at: Vec2) -> f32 {
    (at.x.abs() + at.y.abs()) * f32::EPSILON
}

/// Velocity in px/s, and the direction last moved in, whose length means nothing.
pub struct Motion {
    pub velocity: Points,
    pub heading: Points,
}

impl Flight {
    /// Whether drag is all that changes the velocity in the end.
    fn only_fades(&self) -> bool {
        !self.guided && !self.has_curves() && self.round == 0.0 && self.gravity == Vec2::ZERO
    }

    /// Measured over an instant of the phase that last moved, so a particle that has yet to start
    /// has a heading. The `facing` lanes also keep theirs when they come to rest.
    pub fn motion(
        &self,
        launch: &Launch,
        age: &Lanes,
        facing: Mask,
        targets: Targets<'_>,
    ) -> Motion {
        if self.is_direct {
            return self.direct_motion(launch, age);
        }
        wide!({
            let window = self.window(launch);
            let time = self.clock(&window, age);
            let rounds_done = |i: usize| clamp(floor(time[i] / self.round), 0.0, self.rounds - 1.0);
            let base = lanes(|i| if self.rounds > 1.0 { rounds_done(i) * self.round } else { 0.0 });
            let (mut opens, mut closes) = ([0.0; LANES], window.span);
            let mut first = true;
            for (index, phase) in self.phases.iter().enumerate() {
                if phase.duration.is_some() && matches!(phase.mode, CompiledMode::Still) {
                    continue;
                }
                let (span, _) = phase.window(launch, &window);
                let starts = phase.starts(launch);
                let runs_out =
                    phase.mode.ending_rail().map_or(span, |_| launch.precomputed(index).x);
                let start = |i: usize| base[i] + starts[i];
                let end = |i: usize| min(start(i) + min(span[i], runs_out[i]), window.span[i]);
                let reached = |i: usize| first || time[i] >= start(i);
                opens = lanes(|i| if reached(i) { start(i) } else { opens[i] });
                closes = lanes(|i| if reached(i) { end(i) } else { closes[i] });
                first = false;
            }
            // Drag soon leaves too little movement to measure, so it is measured earlier and faded.
            let drag = if self.only_fades() { self.drag(launch) } else { [0.0; LANES] };
            let measured = lanes(|i| min(time[i], FADED / drag[i]));
            let left = lanes(
                #[inline(always)]
                |i| trig::exp(drag[i] * (measured[i] - time[i])),
            );
            let late = lanes(|i| min(max(measured[i], opens[i] + INSTANT) + INSTANT, closes[i]));
            let early = lanes(|i| max(late[i] - 2.0 * INSTANT, opens[i]));
            let place = |time: &Lanes| self.place_at(launch, &window, time, targets);
            let (from, to) = (place(&early), place(&late));
            let mut stride = Points::from_fn(|i| to.get(i) - from.get(i));
            if self.phases.iter().any(|phase| phase.mode.can_jump()) {
                let middle = place(&lanes(|i| 0.5 * (early[i] + late[i])));
                stride = Points::from_fn(|i| {
                    let (a, b) = (middle.get(i) - from.get(i), to.get(i) - middle.get(i));
                    let (short, long) = if a.length() < b.length() { (a, b) } else { (b, a) };
                    if long.length() > 8.0 * short.length() { short * 2.0 } else { stride.get(i) }
                });
            }
            let forwards = if self.timing.reverse { -1.0 } else { 1.0 };
            let mut heading = Points::from_fn(|i| {
                let heading = stride.get(i) * (forwards / (late[i] - early[i]));
                if heading.is_finite() { heading } else { Vec2::ZERO }
            });
            let velocity = Points::from_fn(|i| {
                let into = age[i] - window.delay[i];
                let stops = window.span[i] + SLACK;
                let moving = (into >= -SLACK) & (into <= stops);
                let in_phase = (time[i] >= opens[i]) & (time[i] <= closes[i] + SLACK);
                if moving & in_phase { heading.get(i) * left[i] } else { Vec2::ZERO }
            });
            let stalled =
                facing & Mask::from_fn(|i| stride.get(i).length() <= STALLED * rounding(to.get(i)));
            if !stalled.is_empty() {
                let last = self.last_heading(launch, age, stalled, targets);
                heading.merge(stalled & Mask::from_fn(|i| last.get(i) != Vec2::ZERO), &last);
            }
            Motion { velocity, heading }
        })
    }
}
