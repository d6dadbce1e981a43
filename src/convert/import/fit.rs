//! Turns a function of life into a curve of few keys.

use crate::convert::tidy;
use crate::schema::limits;
use crate::values::{Curve, Key};

/// Two hundred steps, so that keys land on round places.
const STEPS: usize = 200;
const _: () = assert!(STEPS < limits::KEYS);

/// The places from 0 to 1 that straight lines need, to stay within `tolerance` of every channel
/// (Ramer–Douglas–Peucker).
pub fn corners<const N: usize>(
    function: impl Fn(f64) -> [f64; N],
    tolerance: f64,
) -> Vec<(f64, [f64; N])> {
    let place = |step: usize| step as f64 / STEPS as f64;
    let values: Vec<[f64; N]> = (0..=STEPS).map(|step| function(place(step))).collect();
    let mut kept = vec![0, STEPS];
    let mut open = vec![(0, STEPS)];
    while let Some((from, to)) = open.pop() {
        let miss = |step: usize| {
            let share = (step - from) as f64 / (to - from) as f64;
            let line = |c: usize| values[from][c] + (values[to][c] - values[from][c]) * share;
            (0..N).map(|c| (line(c) - values[step][c]).abs()).fold(0.0, f64::max)
        };
        let worst = (from + 1..to).max_by(|&a, &b| miss(a).total_cmp(&miss(b)));
        if let Some(worst) = worst.filter(|&worst| miss(worst) > tolerance) {
            kept.push(worst);
            open.extend([(from, worst), (worst, to)]);
        }
    }
    kept.sort_unstable();
    kept.into_iter().map(|step| (place(step), values[step])).collect()
}

pub fn curve(function: impl Fn(f64) -> f64, tolerance: f64) -> Curve {
    let key = |(at, [value]): (f64, [f64; 1])| Key { at, value: tidy(value), ..Key::default() };
    corners(|at| [function(at)], tolerance).into_iter().map(key).collect()
}
