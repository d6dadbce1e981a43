//! A block of lanes as vector registers.
//!
//! Each kernel over [`Lanes`] leaves its result in memory, which costs more than the arithmetic
//! of a short one. Chains of short steps that run for every particle use this type instead.

use super::{LANES, Lanes, Mask, Points, Ticks, Vec2};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i64x8, mask32x16, u32x16};
use std::ops::{Add, Div, Mul, Sub};

/// An expression for each quarter of a block.
macro_rules! quarters {
    (|$k:ident| $value:expr) => {
        [
            {
                let $k = 0;
                $value
            },
            {
                let $k = 1;
                $value
            },
            {
                let $k = 2;
                $value
            },
            {
                let $k = 3;
                $value
            },
        ]
    };
}
pub(super) use quarters;

#[derive(Clone, Copy)]
pub struct Row<S: Simd>([f32x16<S>; 4]);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Row<S> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(quarters!(|k| self.0[k].$method(other.0[k])))
            }
        }

        impl<S: Simd> $name<f32> for Row<S> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: f32) -> Self {
                self.$method(self.all(other))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Row<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: f32) -> Self {
        Self([f32x16::splat(simd, value); 4])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, lanes: &Lanes) -> Self {
        Self(quarters!(|k| f32x16::load_array_ref(simd, &lanes.as_chunks().0[k])))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self) -> Lanes {
        bytemuck::cast(quarters!(|k| self.0[k].to_array()))
    }

    /// Another row, of one value.
    #[cfg_attr(optimised, inline(always))]
    pub fn all(self, value: f32) -> Self {
        Self::splat(self.0[0].simd, value)
    }

    /// `yes` where this is at least `edge`, and `no` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn pick_from(self, edge: f32, yes: Self, no: Self) -> Self {
        Self(quarters!(|k| self.0[k].simd_ge(edge).select(yes.0[k], no.0[k])))
    }

    /// `yes` in the masked lanes, and this elsewhere.
    #[cfg_attr(fused, inline(always))]
    pub fn merged(self, mask: Mask, yes: Self) -> Self {
        let parts = quarters!(|k| mask32x16::from_bitmask(
            self.0[0].simd,
            mask.bits() >> (16 * k) & 0xffff
        ));
        Self(quarters!(|k| parts[k].select(yes.0[k], self.0[k])))
    }

    #[cfg_attr(fused, inline(always))]
    pub fn above(self, edge: f32) -> Mask {
        let [a, b, c, d] = quarters!(|k| self.0[k].simd_gt(edge).to_bitmask());
        Mask::from_bits(a | b << 16 | c << 32 | d << 48)
    }

    /// What this gives for NaN depends on the processor, so it is not for a formula's results.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_least(self, low: f32) -> Self {
        Self(quarters!(|k| self.0[k].max(low)))
    }

    /// As [`at_least`](Self::at_least).
    #[cfg_attr(optimised, inline(always))]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        Self(quarters!(|k| self.0[k].max(low).min(high)))
    }

    /// The least and the most of all lanes, none of which may be NaN.
    #[cfg_attr(optimised, inline(always))]
    pub fn bounds(self) -> (f32, f32) {
        let [a, b, c, d] = self.0;
        (a.min(b).min(c.min(d)).reduce_min(), a.max(b).max(c.max(d)).reduce_max())
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn floor(self) -> Self {
        Self(quarters!(|k| self.0[k].floor()))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn lerp(self, other: Self, t: Self) -> Self {
        self + (other - self) * t
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn finite(self) -> Mask {
        // Anything else makes NaN of a product with zero.
        let [a, b, c, d] = quarters!(|k| (self.0[k] * 0.0).simd_eq(0.0).to_bitmask());
        Mask::from_bits(a | b << 16 | c << 32 | d << 48)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn bits(self) -> Words<S> {
        Words(quarters!(|k| self.0[k].bitcast()))
    }

    /// Rounds a number from 0 to 65,535. Adding 2²³ leaves it in the low bits.
    #[cfg_attr(optimised, inline(always))]
    pub fn whole(self) -> Words<S> {
        let Words(bits) = (self + 8_388_608.0).bits();
        Words(quarters!(|k| bits[k] & 0xffff))
    }
}

/// As [`Points`].
#[derive(Clone, Copy)]
pub struct Rows<S: Simd>(pub Row<S>, pub Row<S>);

impl<S: Simd> Rows<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, point: Vec2) -> Self {
        Self(Row::splat(simd, point.x), Row::splat(simd, point.y))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, points: &Points) -> Self {
        Self(Row::load(simd, &points.x), Row::load(simd, &points.y))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self) -> Points {
        Points { x: self.0.store(), y: self.1.store() }
    }

    #[cfg_attr(fused, inline(always))]
    pub fn merged(self, mask: Mask, yes: Self) -> Self {
        Self(self.0.merged(mask, yes.0), self.1.merged(mask, yes.1))
    }

    /// Writes the masked lanes.
    #[cfg_attr(fused, inline(always))]
    pub fn put(self, mask: Mask, points: &mut Points) {
        *points = Self::load(self.0.0[0].simd, points).merged(mask, self).store();
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn longer_than(self, length: f32) -> Mask {
        (self.0 * self.0 + self.1 * self.1).above(length * length)
    }
}

impl<S: Simd> Add for Rows<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Sub for Rows<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<S: Simd> Mul<Row<S>> for Rows<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn mul(self, factor: Row<S>) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// 32 bits in each lane.
#[derive(Clone, Copy)]
pub struct Words<S: Simd>(pub(super) [u32x16<S>; 4]);

impl<S: Simd> Words<S> {
    /// Four channels from 0 to 255 as bytes, the first in the low byte.
    #[cfg_attr(optimised, inline(always))]
    pub fn of_color(color: [Row<S>; 4]) -> Self {
        let [r, g, b, a] = quarters!(|c| (color[c].clamp(0.0, 255.0) + 8_388_608.0).bits().0);
        Self(quarters!(|k| r[k] & 255 | g[k] << 8 | b[k] << 16 | a[k] << 24))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self) -> [u32; LANES] {
        bytemuck::cast(quarters!(|k| self.0[k].to_array()))
    }
}

/// The lanes whose time comes after `time`.
#[cfg_attr(fused, inline(always))]
pub fn later_than<S: Simd>(simd: S, times: &[Ticks; LANES], time: Ticks) -> Mask {
    let mut bits = 0;
    for (eighth, times) in bytemuck::cast_ref::<_, [[i64; 8]; 8]>(times).iter().enumerate() {
        bits |= i64x8::load_array_ref(simd, times).simd_gt(time.0).to_bitmask() << (8 * eighth);
    }
    Mask::from_bits(bits)
}
