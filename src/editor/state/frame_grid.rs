//! The frames that the ruler counts. They need not be equally long.

use crate::math::Ticks;
use crate::schema::Bounds;

pub const RATES: Bounds = Bounds(0.1, 240.0);

/// A run of frames that repeats for ever, numbered from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameGrid {
    starts: Vec<Ticks>,
    period: Ticks,
}

impl FrameGrid {
    pub fn even(fps: f64) -> Self {
        let fps = if fps.is_nan() { RATES.0 } else { fps.clamp(RATES.0, RATES.1) };
        Self::of([1.0 / fps])
    }

    /// From each frame's seconds. There must be one at least.
    pub fn of(lengths: impl IntoIterator<Item = f64>) -> Self {
        let mut grid = Self { starts: Vec::new(), period: Ticks::ZERO };
        for seconds in lengths {
            grid.starts.push(grid.period);
            grid.period = grid.period + Ticks::from_seconds(seconds);
        }
        grid
    }

    /// The frame that is shown at a time.
    pub fn number_at(&self, time: Ticks) -> i64 {
        let (runs, within) = time.split(self.period);
        let begun = self.starts.partition_point(|start| *start <= within);
        runs * self.starts.len() as i64 + begun as i64 - 1
    }

    pub fn start_of(&self, number: i64) -> Ticks {
        let count = self.starts.len() as i64;
        self.period * number.div_euclid(count) + self.starts[number.rem_euclid(count) as usize]
    }

    /// The frame whose start is nearest to a time.
    pub fn nearest(&self, time: Ticks) -> i64 {
        let number = self.number_at(time);
        number + i64::from(self.start_of(number + 1) - time <= time - self.start_of(number))
    }

    pub fn snapped(&self, seconds: f64) -> f64 {
        self.start_of(self.nearest(Ticks::from_seconds(seconds))).seconds()
    }
}

#[test]
fn uneven_frames_are_found_across_their_runs() {
    let grid = FrameGrid::of([0.1, 0.3]);
    let at = Ticks::from_seconds;
    assert_eq!(
        [0.0, 0.09, 0.1, 0.39, 0.4, 0.55].map(|it| grid.number_at(at(it))),
        [0, 0, 1, 1, 2, 3]
    );
    assert_eq!([grid.start_of(3), grid.start_of(-1)], [at(0.5), at(-0.3)]);
    assert_eq!([0.24, 0.26].map(|it| grid.nearest(at(it))), [1, 2]);
}
