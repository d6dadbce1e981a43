//! Finding runs of shots, and runs of runs, and writing them as repeats.

use super::{round, seconds};
use crate::effect::{Burst, Repeat};
use crate::schema::{Whole, limits};
use crate::values::Xy;

/// The frame, the angle, the speed in pixels a second, x and y.
pub type Measures = [f64; 5];

/// Two steps that differ by less are the same.
const SLIGHT: f64 = 1e-4;

struct Run {
    first: Measures,
    /// From the innermost: how many times, and the step.
    levels: Vec<(usize, Measures)>,
}

/// In degrees, from −180 to 180.
pub fn short_way(turn: f64) -> f64 {
    180.0 - (180.0 - turn).rem_euclid(360.0)
}

fn step(from: &Measures, to: &Measures) -> Measures {
    let mut step: Measures = std::array::from_fn(|n| to[n] - from[n]);
    step[1] = short_way(step[1]);
    step
}

fn is_same(a: &Measures, b: &Measures) -> bool {
    step(a, b).iter().all(|gap| gap.abs() < SLIGHT)
}

impl Run {
    /// The step to a run that is a later copy of this one.
    fn step_to(&self, next: &Self) -> Option<Measures> {
        let mut pairs = self.levels.iter().zip(&next.levels);
        let is_copy = self.levels.len() == next.levels.len()
            && pairs.all(|(a, b)| a.0 == b.0 && is_same(&a.1, &b.1));
        Some(step(&self.first, &next.first)).filter(|step| is_copy && step[0] >= 0.0)
    }
}

/// Angles and speeds count from those of `base`.
pub fn bursts(shots: &[Measures], base: (f64, f64)) -> Vec<Burst> {
    let mut runs: Vec<Run> = shots.iter().map(|&first| Run { first, levels: Vec::new() }).collect();
    for _ in 0..limits::REPEATS {
        let mut joined = Vec::new();
        let mut rest = &runs[..];
        while let [head, others @ ..] = rest {
            let first_step = others.first().and_then(|next| head.step_to(next));
            let keeps_step = |pair: &&[Run]| {
                pair[0].step_to(&pair[1]).zip(first_step).is_some_and(|(a, b)| is_same(&a, &b))
            };
            let count = 1 + rest.windows(2).take_while(keeps_step).count();
            let levels =
                head.levels.iter().copied().chain(first_step.map(|step| (count, step))).collect();
            joined.push(Run { first: head.first, levels });
            rest = &rest[count..];
        }
        runs = joined;
    }
    let place = |x: f64, y: f64| Xy::new(round(x), round(y));
    let repeat = |&(count, [frames, turn, speed, x, y]): &(usize, Measures)| Repeat {
        count: Whole(count as u64),
        interval: seconds(frames),
        turn: round(turn),
        speed: round(speed),
        offset: place(x, y),
    };
    let burst = |Run { first: [frame, angle, speed, x, y], levels }: &Run| Burst {
        time: seconds(*frame),
        count: Whole(1),
        angle: round(short_way(angle - base.0)),
        speed: round(speed - base.1),
        offset: place(*x, *y),
        repeats: levels.iter().map(repeat).collect(),
        ..Burst::default()
    };
    runs.iter().map(burst).collect()
}
