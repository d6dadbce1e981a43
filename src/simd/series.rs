//! Points that follow each other on one line, where a [`Row`](super::Row) has one of each particle.

use super::Mask;
use super::row::halves;
use crate::math::Vec2;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// Points in a series. Most trails are short, so it is half a block.
pub const SERIES: usize = 16;

/// A number for each point of a series.
pub type Series<S> = f32x16<S>;

#[derive(Clone, Copy)]
pub struct PointSeries<S: Simd>(pub Series<S>, pub Series<S>);

/// 0, 1, 2 and so on.
#[cfg_attr(optimised, inline(always))]
pub fn counting<S: Simd>(simd: S) -> Series<S> {
    Series::load_array(simd, std::array::from_fn(|n| n as f32))
}

impl<S: Simd> PointSeries<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, point: Vec2) -> Self {
        Self(Series::splat(simd, point.x), Series::splat(simd, point.y))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, points: &[[f32; 2]; SERIES]) -> Self {
        let numbers = points.as_flattened().as_chunks().0;
        let [first, second] = halves!(|k| Series::load_array_ref(simd, &numbers[k]));
        let (x, y) = first.deinterleave(second);
        Self(x, y)
    }

    /// Its first `count` points, and then `other`'s in the places that are left.
    #[cfg_attr(optimised, inline(always))]
    pub fn until(self, count: usize, other: Self) -> Self {
        let is_own = counting(self.0.simd).simd_lt(count as i32 as f32);
        Self(is_own.select(self.0, other.0), is_own.select(self.1, other.1))
    }

    /// The point before each of these. The first's is the last of `earlier`.
    #[cfg_attr(optimised, inline(always))]
    pub fn previous(self, earlier: Self) -> Self {
        Self(earlier.0.slide::<{ SERIES - 1 }>(self.0), earlier.1.slide::<{ SERIES - 1 }>(self.1))
    }

    /// The points that are far from overflowing, and at least `gap` from `other`'s.
    #[cfg_attr(optimised, inline(always))]
    pub fn clear_of(self, other: Self, gap: f32) -> Mask {
        let Self(x, y) = self;
        let dx = self.0 - other.0;
        let dy = self.1 - other.1;
        let is_clear = (dx * dx + dy * dy).simd_ge(gap * gap) & (x * x + y * y).simd_lt(1e30);
        Mask::from_bits(is_clear.to_bitmask() as u32)
    }
}
