//! The moments at which a ribbon must not join one particle to the next.

use super::emission::EmissionWindow;
use crate::math::{Ticks, Vec2, sort};
use crate::simd::{LANES, Points, Times, lanes};
use crate::values::{Curve, Ease};

/// A move of more than this in one tick, in pixels, is a jump.
const JUMP: f32 = 1.0;
/// A path is searched for jumps at this rate, within these counts.
const LOOKS_A_SECOND: f64 = 240.0;
const LOOKS: (usize, usize) = (64, 4096);

/// Moments that may repeat.
#[derive(Debug, Default)]
pub struct Breaks {
    begins: Ticks,
    period: Option<Ticks>,
    /// From `begins`, in order.
    times: Vec<Ticks>,
}

impl Breaks {
    /// How many have come by `time`. Only the difference between two counts means anything.
    pub fn count(&self, time: Ticks) -> u32 {
        let time = time - self.begins;
        let (laps, within) = self.period.map_or((0, time), |period| time.split(period));
        let in_lap = self.times.partition_point(|moment| *moment <= within);
        (laps as u32).wrapping_mul(self.times.len() as u32).wrapping_add(in_lap as u32)
    }

    /// The rest between two cycles, and wherever the curve of the rate stays at zero.
    pub fn in_emission(window: EmissionWindow, rate_over_cycle: &Curve) -> Self {
        let mut keys = rate_over_cycle.to_vec();
        sort::stable(&mut keys, |a, b| a.at.total_cmp(&b.at));
        let mut rests = Vec::new();
        let held_at_start = keys.first().is_some_and(|key| key.value == 0.0 && key.at > 0.0);
        if held_at_start || window.cycle.is_some_and(|cycle| window.span < cycle) {
            rests.push(0.0);
        }
        for (index, key) in keys.iter().enumerate().filter(|(_, key)| key.value == 0.0) {
            let next = keys.get(index + 1);
            let end = next.map_or(1.0, |next| next.at);
            if end > key.at && (key.ease == Ease::Step || next.is_none_or(|it| it.value == 0.0)) {
                rests.push(f64::midpoint(key.at, end).clamp(0.0, 1.0));
            }
        }
        let times = rests.into_iter().map(|share| window.span.scaled(share)).collect();
        Self { begins: window.start, period: window.cycle, times }
    }

    /// The jumps of a path in the `length` of time after `begins`.
    pub fn in_path(
        begins: Ticks,
        length: Ticks,
        repeats: bool,
        path: impl Fn(&Times) -> Points,
    ) -> Self {
        let looks = ((length.seconds() * LOOKS_A_SECOND) as usize).clamp(LOOKS.0, LOOKS.1);
        let time = |n: usize| length.scaled(n as f64 / looks as f64);
        let mut places: Vec<Vec2> = Vec::new();
        for first in (0..=looks).step_by(LANES) {
            let block = path(&lanes(|i| begins + time(first + i)));
            places.extend((0..LANES).map(|i| block.get(i)));
        }
        let stride = |n: usize| (places[n % looks + 1] - places[n % looks]).length();
        let place = |time: Ticks| path(&[begins + time; LANES]).get(0);
        let mut times = Vec::new();
        let stands_out =
            |&n: &usize| stride(n) > JUMP + 2.0 * stride(n + looks - 1).min(stride(n + 1));
        for n in (0..looks).filter(stands_out) {
            let mut ends = [(time(n), places[n]), (time(n + 1), places[n + 1])];
            while ends[1].0 - ends[0].0 > Ticks::ONE {
                let half = Ticks(i64::midpoint(ends[0].0.0, ends[1].0.0));
                let middle = place(half);
                let is_early = (middle - ends[0].1).length() > (ends[1].1 - middle).length();
                ends[usize::from(is_early)] = (half, middle);
            }
            if (ends[1].1 - ends[0].1).length() > JUMP {
                times.push(ends[1].0);
            }
        }
        Self { begins, period: repeats.then_some(length), times }
    }
}
