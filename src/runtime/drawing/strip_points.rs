//! The points that wait for their triangles.
//!
//! Strips are short, so the points of many lie in one list, which is worked through in blocks.

use crate::math::Vec2;
use crate::simd::{LANES, Mask, PointSeries, SERIES, Series};
use fearless_simd::prelude::*;

/// Points closer than this, in pixels, have no direction between them and are merged.
const TOO_CLOSE: f32 = 0.05;

/// So many points wait, which keeps them in the cache.
pub const WAITING: usize = 480;

#[derive(Clone, Copy, Debug)]
pub struct StripLook {
    pub width: f32,
    pub color: [f32; 4],
}

impl StripLook {
    #[inline(always)]
    fn columns(self) -> [f32; 5] {
        let [red, green, blue, alpha] = self.color;
        [red, green, blue, alpha, self.width]
    }
}

#[derive(Clone, Debug, Default)]
pub struct StripPoints {
    /// The points start at 1 in each column, so that each has one before it.
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    /// From 0 at the head to 1 at the tail.
    pub along: Vec<f32>,
    /// Red, green, blue, alpha and the width.
    pub looks: [Vec<f32>; 5],
    /// For each block, the points that start a strip.
    pub starts: Vec<Mask>,
    pub len: usize,
}

impl StripPoints {
    #[inline(always)]
    pub fn begin(&mut self, max_points: usize) -> OpenStrip<'_> {
        if self.x.len() < self.len + max_points + 2 * LANES {
            self.grow(WAITING + max_points + 2 * LANES);
        }
        self.starts[0].set(0, true);
        OpenStrip { end: self.len, points: self }
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let Self { x, y, along, looks, starts, .. } = self;
        for column in [x, y, along].into_iter().chain(looks) {
            column.resize(size, 0.0);
        }
        starts.resize(size / LANES + 1, Mask::NONE);
    }

    pub fn clear(&mut self) {
        self.starts[..=self.len / LANES].fill(Mask::NONE);
        self.len = 0;
    }
}

/// A strip that is being written, from its head on.
pub struct OpenStrip<'a> {
    points: &'a mut StripPoints,
    /// The place of its last point.
    end: usize,
}

impl OpenStrip<'_> {
    #[inline(always)]
    pub fn push(&mut self, position: Vec2, along: f32, look: StripLook) {
        let StripPoints { x, y, along: alongs, looks, len, .. } = self.points;
        let gap = position - Vec2::new(x[self.end], y[self.end]);
        let is_near = self.end > *len && gap.dot(gap) < TOO_CLOSE * TOO_CLOSE;
        if (position.dot(position) + look.width).is_finite() && !is_near {
            self.end += 1;
            x[self.end] = position.x;
            y[self.end] = position.y;
            alongs[self.end] = along;
            for (column, value) in looks.iter_mut().zip(look.columns()) {
                column[self.end] = value;
            }
        }
    }

    /// As [`push`](Self::push) for each point of a series, up to `count`.
    #[inline(always)]
    pub fn extend<S: Simd>(
        &mut self,
        series: PointSeries<S>,
        along: Series<S>,
        count: usize,
        look: StripLook,
    ) {
        let StripPoints { x, y, along: alongs, looks, .. } = &mut *self.points;
        let end = self.end;
        let last = PointSeries::splat(along.simd, Vec2::new(x[end], y[end]));
        let count = count.min(SERIES);
        for (column, values) in [(x, series.0), (y, series.1), (alongs, along)] {
            values.store_slice(&mut column[end + 1..][..SERIES]);
        }
        for (column, value) in looks.iter_mut().zip(look.columns()) {
            Series::splat(along.simd, value).store_slice(&mut column[end + 1..][..SERIES]);
        }
        let doubtful = Mask::first(count) & !series.clear_of(series.previous(last), TOO_CLOSE);
        if doubtful.is_empty() && look.width.abs() < 1e30 {
            self.end += count;
        } else {
            self.end = self.points.sift(end, count, look);
        }
    }

    #[inline(always)]
    pub fn end(self) {
        if self.end >= self.points.len + 2 {
            self.points.len = self.end;
            self.points.starts[self.end / LANES].set(self.end % LANES, true);
        }
    }
}

impl StripPoints {
    /// Pushes the points that lie after `end` one by one. Returns the place of the last that is kept.
    #[inline(never)]
    fn sift(&mut self, end: usize, count: usize, look: StripLook) -> usize {
        let mut strip = OpenStrip { points: self, end };
        for place in end + 1..=end + count {
            let Self { x, y, along, .. } = &*strip.points;
            strip.push(Vec2::new(x[place], y[place]), along[place], look);
        }
        strip.end
    }
}
