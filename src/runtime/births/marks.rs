//! The markers that particles come to: on their flights, and by the clock.

use super::events::{Happening, reached};
use super::{EventKind, EventSender};
use crate::math::Ticks;
use crate::runtime::compiled::{Mark, Timetable};
use crate::runtime::store::{Block, Cause};
use crate::simd::{LANES, Mask, Times, lanes};

/// These keep the numbers of the three kinds of mark apart, and with them the sub-emitters' runs.
const ON_TIMELINE: u32 = 1 << 31;
const ON_TRACK: u32 = 1 << 30;

impl EventSender<'_> {
    /// Nothing is left of what a mark before this time has started.
    fn forgotten_before(&self) -> Ticks {
        let children = self.effect.children(self.emitter());
        let lasts = children.map(|(_, child)| child.emission.end() + child.reach).max();
        self.since - lasts.unwrap_or_default().min(Ticks::FOREVER)
    }

    pub(super) fn deliver_marks(&mut self, block: &mut Block, horizon: &Times) {
        let flight = &self.emitter().flight;
        self.skip_forgotten_marks(block);
        while let Some(marks) = &block.marks {
            let due =
                block.used() & reached(&marks.next, horizon) & reached(&marks.next, &block.death);
            if due.is_empty() {
                return;
            }
            let times = lanes(|i| if due.has(i) { marks.next[i] } else { horizon[i] });
            // The time has been through a rounding, which must not put it before the mark.
            let ages = lanes(|i| {
                (times[i] - block.birth[i] + Ticks::FRAME).age() * (1.0 + 4.0 * f32::EPSILON)
            });
            let markers = flight.markers_of(&block.launch, &marks.passed, &ages);
            let who = due & !block.steps.as_ref().map_or(Mask::NONE, |steps| steps.free);
            self.announce(
                block,
                Happening {
                    marks: Some([&markers, &marks.passed]),
                    reported: Mask::from_fn(|i| {
                        times[i] > self.since || block.birth[i] >= self.since
                    }),
                    ..Happening::new(EventKind::Marker, who, &times)
                },
            );
            if let Some(marks) = &mut block.marks {
                for i in due.iter() {
                    marks.passed[i] = marks.passed[i].saturating_add(1);
                }
            }
            block.find_next_marks(flight, due);
        }
    }

    /// So that a seek costs the same however many laps a particle has gone.
    fn skip_forgotten_marks(&self, block: &mut Block) {
        let flight = &self.emitter().flight;
        let before = self.forgotten_before() - Ticks::SECOND;
        let used = block.used();
        let Some(marks) = &mut block.marks else { return };
        let old = used & Mask::from_fn(|i| marks.next[i] < before.min(block.death[i]));
        if !old.is_empty() {
            let ages = lanes(|i| (before - block.birth[i]).age().next_down());
            let passed = flight.marks_passed(&block.launch, &ages);
            for i in old.iter() {
                marks.passed[i] = marks.passed[i].max(passed[i]);
            }
            block.find_next_marks(flight, old);
        }
    }

    /// Starts the sub-emitters that wait for a marker of the timeline, or of the emitter's track.
    pub(super) fn deliver_timetables(&mut self, block: &Block, until: &Times) {
        let emitter = self.emitter();
        let plays = &self.scene.plays;
        self.deliver_timetable(block, until, (&emitter.timeline, ON_TIMELINE), |i| {
            let play = plays.get(block.play[i]);
            if play.cause == Cause::Trigger { (play.start, false) } else { (Ticks::ZERO, true) }
        });
        if let Some(track) = &emitter.track {
            self.deliver_timetable(block, until, (&track.marks, ON_TRACK), |i| {
                (block.run_start[i], true)
            });
        }
    }

    /// `clock` says when the timetable starts for a lane, and whether it repeats.
    fn deliver_timetable(
        &mut self,
        block: &Block,
        until: &Times,
        (timetable, kind): (&Timetable, u32),
        clock: impl Fn(usize) -> (Ticks, bool),
    ) {
        let forgotten = self.forgotten_before();
        let mut ahead: [_; LANES] = std::array::from_fn(|i| {
            let (start, repeats) = clock(i);
            let during = block.followed[i].max(forgotten)..until[i];
            (i < block.len && !during.is_empty()).then(|| timetable.during(start, repeats, during))
        });
        // Every cycle of a seamless loop has the same random values.
        let is_seamless = self.scene.seamless.is_some();
        let number = |mark: Mark| if is_seamless { mark.place } else { mark.number };
        loop {
            let next = ahead.each_mut().map(|marks| marks.as_mut()?.next());
            let who = Mask::from_fn(|i| next[i].is_some());
            if who.is_empty() {
                return;
            }
            let times = lanes(|i| next[i].map_or(until[i], |mark| mark.time));
            let markers = lanes(|i| next[i].map_or(0, |mark| mark.marker));
            let numbers = lanes(|i| next[i].map_or(0, |mark| number(mark) ^ kind));
            self.announce(
                block,
                Happening {
                    marks: Some([&markers, &numbers]),
                    reported: Mask::NONE,
                    ..Happening::new(EventKind::Marker, who, &times)
                },
            );
        }
    }
}
