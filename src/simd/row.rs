//! A block of lanes as vector registers.
//!
//! Each kernel over [`Lanes`] leaves its result in memory, which costs more than the arithmetic
//! of a short one. Chains of short steps that run for every particle use this type instead.

use super::extremes::{max, min};
use super::{LANES, Lanes, Mask, Points};
use crate::math::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use std::ops::{Add, Div, Mul, Sub};

/// An expression for each half of a block.
macro_rules! halves {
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
        ]
    };
}
pub(super) use halves;

#[derive(Clone, Copy)]
pub struct Row<S: Simd>(pub(super) [f32x16<S>; 2]);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Row<S> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(halves!(|k| self.0[k].$method(other.0[k])))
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
        Self([f32x16::splat(simd, value); 2])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, lanes: &Lanes) -> Self {
        Self(halves!(|k| f32x16::load_array_ref(simd, &lanes.as_chunks().0[k])))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self) -> Lanes {
        bytemuck::cast(halves!(|k| self.0[k].to_array()))
    }

    /// Another row, of one value.
    #[cfg_attr(optimised, inline(always))]
    pub fn all(self, value: f32) -> Self {
        Self::splat(self.0[0].simd, value)
    }

    /// `yes` where this is at least `edge`, and `no` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn select_from(self, edge: f32, yes: Self, no: Self) -> Self {
        Self(halves!(|k| self.0[k].simd_ge(edge).select(yes.0[k], no.0[k])))
    }

    /// `yes` in the masked lanes, and this elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn merged(self, mask: Mask, yes: Self) -> Self {
        let simd = self.0[0].simd;
        let bits = u64::from(mask.bits());
        let parts = halves!(|k| mask32x16::from_bitmask(simd, bits >> (16 * k) & 0xffff));
        Self(halves!(|k| parts[k].select(yes.0[k], self.0[k])))
    }

    /// Writes the masked lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(self, mask: Mask, lanes: &mut Lanes) {
        *lanes = Self::load(self.0[0].simd, lanes).merged(mask, self).store();
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn above(self, edge: f32) -> Mask {
        mask_of(halves!(|k| self.0[k].simd_gt(edge)))
    }

    /// What this gives for NaN depends on the processor, so it is not for a formula's results.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_least(self, low: f32) -> Self {
        self.max(self.all(low))
    }

    /// As [`at_least`](Self::at_least).
    #[cfg_attr(optimised, inline(always))]
    pub fn at_most(self, high: f32) -> Self {
        self.min(self.all(high))
    }

    /// As [`at_least`](Self::at_least).
    #[cfg_attr(optimised, inline(always))]
    pub fn min(self, other: Self) -> Self {
        Self(halves!(|k| min::of_each(self.0[k], other.0[k])))
    }

    /// As [`at_least`](Self::at_least).
    #[cfg_attr(optimised, inline(always))]
    pub fn max(self, other: Self) -> Self {
        Self(halves!(|k| max::of_each(self.0[k], other.0[k])))
    }

    /// As [`at_least`](Self::at_least).
    #[cfg_attr(optimised, inline(always))]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    /// The minimum and the maximum of all lanes, none of which may be NaN.
    #[cfg_attr(optimised, inline(always))]
    pub fn bounds(self) -> (f32, f32) {
        let [a, b] = self.0;
        (min::of_all(min::of_each(a, b)), max::of_all(max::of_each(a, b)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn floor(self) -> Self {
        Self(halves!(|k| self.0[k].floor()))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn lerp(self, other: Self, t: Self) -> Self {
        self + (other - self) * t
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn finite(self) -> Mask {
        mask_of(halves!(|k| self.0[k].abs().simd_lt(f32::INFINITY)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn bits(self) -> BitsRow<S> {
        BitsRow(halves!(|k| self.0[k].bitcast()))
    }

    /// Rounds a number from 0 to 65,535. Adding 2²³ leaves it in the low bits.
    #[cfg_attr(optimised, inline(always))]
    pub fn whole(self) -> BitsRow<S> {
        let BitsRow(bits) = (self + 8_388_608.0).bits();
        BitsRow(halves!(|k| bits[k] & 0xffff))
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn mask_of<S: Simd>([low, high]: [mask32x16<S>; 2]) -> Mask {
    Mask::from_bits((low.to_bitmask() | high.to_bitmask() << 16) as u32)
}

/// As [`Points`].
#[derive(Clone, Copy)]
pub struct PointRow<S: Simd>(pub Row<S>, pub Row<S>);

impl<S: Simd> PointRow<S> {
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

    #[cfg_attr(optimised, inline(always))]
    pub fn merged(self, mask: Mask, yes: Self) -> Self {
        Self(self.0.merged(mask, yes.0), self.1.merged(mask, yes.1))
    }

    /// Writes the masked lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(self, mask: Mask, points: &mut Points) {
        if mask == Mask::ALL {
            *points = self.store();
        } else {
            self.0.put(mask, &mut points.x);
            self.1.put(mask, &mut points.y);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn longer_than(self, length: f32) -> Mask {
        (self.0 * self.0 + self.1 * self.1).above(length * length)
    }
}

impl<S: Simd> Add for PointRow<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Sub for PointRow<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<S: Simd> Mul<Row<S>> for PointRow<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn mul(self, factor: Row<S>) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// 32 bits in each lane.
#[derive(Clone, Copy)]
pub struct BitsRow<S: Simd>(pub(super) [u32x16<S>; 2]);

impl<S: Simd> BitsRow<S> {
    /// Four channels as bytes, the first in the low byte. Each must be within ¼ of 0 to 255.
    #[cfg_attr(optimised, inline(always))]
    pub fn of_color([r, g, b, a]: [Row<S>; 4]) -> Self {
        const WHOLE: f32 = 8_388_608.0;
        let [Self(r), Self(g)] = [(r + WHOLE).bits(), (g + WHOLE).bits()];
        let [Self(b), Self(a)] = [(b + WHOLE).bits(), (a + WHOLE).bits()];
        Self(halves!(|k| r[k] & 255 | g[k] << 8 | b[k] << 16 | a[k] << 24))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self) -> [u32; LANES] {
        bytemuck::cast(halves!(|k| self.0[k].to_array()))
    }
}
