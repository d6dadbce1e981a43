//! The heading of a particle that has stopped, however it stopped.

use super::motion::rounding;
use super::{CompiledMode, Flight, Launch, Targets};
use crate::math::{Vec2, clamp};
use crate::simd::{Lanes, Mask, Points, lanes};

/// The heading is that of the last stretch of this length, in pixels or in steps of rounding.
const STRETCH: f32 = 0.05;
const STRETCH_IN_ROUNDINGS: f32 = 4096.0;
const FIRST_LOOK: f32 = 1.0 / 120.0;
const HALVINGS: usize = 6;

impl Flight {
    /// The direction in which each of the `stalled` lanes last moved, or zero if it never has.
    pub(super) fn last_heading(
        &self,
        launch: &Launch,
        age: &Lanes,
        stalled: Mask,
        targets: Targets<'_>,
    ) -> Points {
        let is_still = self.phases.iter().all(|phase| matches!(phase.mode, CompiledMode::Still));
        if is_still && self.gravity == Vec2::ZERO && !self.has_curves() && !self.inherits {
            return Points::ZERO;
        }
        let search = |way: f32, among: Mask| self.chord(launch, age, way, among, targets);
        if !self.timing.reverse {
            return search(-1.0, stalled);
        }
        // A flight that is played backwards may begin at rest, and then faces the way it will go.
        let behind = search(1.0, stalled);
        let waiting = stalled & Mask::from_fn(|i| behind.get(i) == Vec2::ZERO);
        let ahead = search(-1.0, waiting);
        Points::from_fn(|i| if waiting.has(i) { -ahead.get(i) } else { behind.get(i) })
    }

    /// Looks ever further along the motion's clock for another position, and then closes in on the
    /// nearest. Gives the way from there to here.
    fn chord(
        &self,
        launch: &Launch,
        age: &Lanes,
        way: f32,
        among: Mask,
        targets: Targets<'_>,
    ) -> Points {
        let window = self.window(launch);
        let time = self.clock(&window, age);
        let here = self.place_at(launch, &window, &time, targets);
        let room = lanes(|i| if way < 0.0 { time[i] } else { window.span[i] - time[i] });
        let mut chord = Points::ZERO;
        // Notes the chords that are long enough.
        let mut look = |away: &Lanes, among: Mask| {
            let then = lanes(|i| clamp(time[i] + way * away[i], 0.0, window.span[i]));
            let there = self.place_at(launch, &window, &then, targets);
            let found = Points::from_fn(|i| here.get(i) - there.get(i));
            let enough = |i: usize| STRETCH.max(STRETCH_IN_ROUNDINGS * rounding(here.get(i)));
            let is_long = among & Mask::from_fn(|i| found.get(i).length() > enough(i));
            chord.merge(is_long, &found);
            is_long
        };
        let mut near = lanes(|_| 0.0);
        let mut far = lanes(|_| FIRST_LOOK);
        let mut open = among;
        let mut found = Mask::NONE;
        while !open.is_empty() {
            found |= look(&far, open);
            open = open & !found & Mask::from_fn(|i| far[i] < room[i]);
            for i in open.iter() {
                near[i] = far[i];
                far[i] *= 4.0;
            }
        }
        for _ in (0..HALVINGS).take_while(|_| !found.is_empty()) {
            let middle = lanes(|i| 0.5 * (near[i] + far[i]));
            let is_long = look(&middle, found);
            for i in found.iter() {
                *if is_long.has(i) { &mut far[i] } else { &mut near[i] } = middle[i];
            }
        }
        chord
    }
}
