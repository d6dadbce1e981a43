//! When a node's particles are born.

use super::animation::Timing;
use super::node::Particles;
use crate::convert::import::Reader;
use crate::convert::import::engine::{Cycle, give_head_start};
use crate::convert::tidy;
use crate::effect::{Burst, Emitter, Population};
use crate::schema::{Whole, limits};

/// Births within so many seconds are one burst.
const AT_ONCE: f64 = 1.0 / 120.0;
/// Births that move by fewer seconds than this look the same.
const UNSEEN_JITTER: f64 = 0.1;

impl Particles<'_> {
    /// `cycle` comes as the node's own, which is one lifetime long.
    pub fn set_emission(
        &self,
        emitter: &mut Emitter,
        cycle: &mut Cycle,
        amount: f64,
        timing: Option<&Timing>,
    ) {
        match timing {
            None => self.set_own_emission(emitter, cycle, amount),
            Some(timing) if !timing.loops && timing.windows[0].end.is_infinite() => {
                self.set_own_emission(emitter, cycle, amount);
                cycle.delay = tidy(timing.windows[0].start);
            }
            Some(timing) => self.set_timed_emission(emitter, cycle, amount, timing),
        }
    }

    /// In each lifetime, `amount` are born over the part of it that `explosiveness` leaves.
    fn set_own_emission(&self, emitter: &mut Emitter, cycle: &mut Cycle, amount: f64) {
        let own = &self.own;
        let emission = &mut emitter.emission;
        let explosiveness = own.share("explosiveness", 0.0);
        let span = cycle.seconds * (1.0 - explosiveness);
        let head_start = self.head_start();
        cycle.prewarms = cycle.loops && head_start >= 0.5 * cycle.seconds;
        if cycle.prewarms && head_start < 0.99 * cycle.seconds {
            self.notes.approximated("preprocess");
        }
        // It moves each birth by less than the time between two.
        if own.share("randomness", 0.0) * span / amount > UNSEEN_JITTER {
            self.notes.ignored("randomness");
        }
        let phase =
            if cycle.prewarms { (1.0 - head_start / cycle.seconds).rem_euclid(1.0) } else { 0.0 };
        let time = tidy(phase * cycle.seconds) % tidy(cycle.seconds).max(1e-3);
        let count = Whole(amount as u64);
        if span < AT_ONCE && explosiveness > 0.0 {
            emission.bursts.push(Burst { time, count, ..Burst::default() });
        } else if explosiveness == 0.0 && !self.is_gpu && !emitter.lifetime.is_fixed() {
            // A CPU node starts a particle again as soon as it dies.
            emission.population =
                Some(Population { count, fill: Some(tidy(span)), ..Population::default() });
        } else if explosiveness == 0.0 && cycle.loops {
            emission.rate = tidy(amount / span);
        } else if cycle.loops {
            let interval = (span / amount.max(1.0) * 1e7).floor() / 1e7;
            let time = time.min(tidy(cycle.seconds - span));
            let cycles = Whole(count.0.max(1));
            emission.bursts.push(Burst {
                time,
                count: Whole(count.0.min(1)),
                cycles,
                interval,
                ..Burst::default()
            });
        } else {
            // Rounded down, so that the last moment has no room for one more.
            cycle.seconds = tidy(span);
            emission.rate = (amount / cycle.seconds * 1e4).floor() / 1e4;
        }
    }

    /// The node's own cycle starts again with each of the animation's windows, and is cut off at its end.
    fn set_timed_emission(
        &self,
        emitter: &mut Emitter,
        cycle: &mut Cycle,
        amount: f64,
        timing: &Timing,
    ) {
        let life = cycle.seconds;
        let span = life * (1.0 - self.own.share("explosiveness", 0.0));
        let interval = span / amount.max(1.0);
        let begin = if timing.loops { 0.0 } else { timing.windows[0].start };
        let mut last = begin;
        for window in timing.windows.iter().take(limits::ITEMS) {
            if window.end.is_infinite() && cycle.loops {
                self.notes.approximated("emitting");
            }
            let longest = if cycle.loops {
                timing.length.max(window.start + life)
            } else {
                window.start + span.max(AT_ONCE)
            };
            last = window.end.min(longest);
            let starts = (0..limits::ITEMS).map(|round| window.start + round as f64 * life);
            for start in starts.take_while(|start| *start < last - 1e-6) {
                let mut burst = Burst {
                    time: tidy(start - begin),
                    count: Whole(amount as u64),
                    ..Burst::default()
                };
                if span >= AT_ONCE {
                    burst.count = Whole(burst.count.0.min(1));
                    burst.cycles = Whole(
                        ((last - start) / interval - 1e-4).ceil().min(amount).max(1.0) as u64,
                    );
                    burst.interval = (interval * 1e7).floor() / 1e7;
                }
                emitter.emission.bursts.push(burst);
            }
        }
        emitter.emission.bursts.truncate(limits::ITEMS);
        // One steady stream is easier to edit as a rate.
        if timing.windows.len() == 1 && !timing.loops && span == life {
            emitter.emission.bursts.clear();
            emitter.emission.rate = (amount / life * 1e4).floor() / 1e4;
        }
        let seconds = if timing.loops { timing.length } else { last - begin };
        *cycle = Cycle {
            seconds: tidy(seconds),
            delay: tidy(begin),
            loops: timing.loops,
            prewarms: false,
        };
    }

    /// The seconds that it has played when it is first seen.
    fn head_start(&self) -> f64 {
        self.own.number("preprocess", 0.0).max(0.0) / if self.is_godot_3 { 1.0 } else { self.pace }
    }

    /// For a finished emitter whose `preprocess` is no prewarm.
    pub fn apply_head_start(&self, emitter: &mut Emitter, cycle: Cycle) {
        let seconds = self.head_start();
        if seconds == 0.0 || cycle.prewarms || emitter.parent.is_some() {
            return;
        }
        let is_one_burst = matches!(&emitter.emission.bursts[..], [burst] if burst.cycles.0 == 1);
        if cycle.loops || !is_one_burst || seconds >= emitter.lifetime.at(0.5) {
            self.notes.ignored("preprocess");
        } else if !give_head_start(emitter, seconds) {
            self.notes.approximated("preprocess");
        }
    }
}
