//! Sine, cosine, bearing and exponential as branch-free polynomials of a reduced argument.
//! They use only + − × ÷, so they give the same bits everywhere.

use super::{ROUNDER, WIDE_ROUNDER, clamp, min};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};
use std::f32::consts::{LN_2, LOG2_E, PI};
use std::f64::consts::TAU;

/// Within 3e-7, and exact at multiples of 90°.
#[inline(always)]
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    let shifted = degrees * (1.0 / 90.0) + ROUNDER;
    let quadrant = shifted.to_bits();
    let x = clamp(degrees - (shifted - ROUNDER) * 90.0, -46.0, 46.0) * (PI / 180.0);
    let xx = x * x;
    let sin_tail = 1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0));
    let sin = x + x * xx * (-1.0 / 6.0 + xx * sin_tail);
    let cos_tail = 1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0));
    let cos = 1.0 + xx * (-0.5 + xx * cos_tail);
    let (sin, cos) = if quadrant & 1 == 1 { (cos, -sin) } else { (sin, cos) };
    if quadrant & 2 == 2 { (-sin, -cos) } else { (sin, cos) }
}

/// As [`sin_cos`]. A compiler does not vectorise so few.
#[inline(always)]
pub fn sin_cos_of_four<S: Simd>(degrees: f32x4<S>) -> (f32x4<S>, f32x4<S>) {
    let shifted = degrees * (1.0 / 90.0) + ROUNDER;
    let quadrant: u32x4<S> = shifted.bitcast();
    let x = (degrees - (shifted - ROUNDER) * 90.0) * (PI / 180.0);
    let xx = x * x;
    let sin_tail = xx * (xx * (1.0 / 362_880.0) - 1.0 / 5040.0) + 1.0 / 120.0;
    let sin = x + x * xx * (xx * sin_tail - 1.0 / 6.0);
    let cos_tail = xx * (xx * (1.0 / 40_320.0) - 1.0 / 720.0) + 1.0 / 24.0;
    let cos = xx * (xx * cos_tail - 0.5) + 1.0;
    let is_odd = (quadrant & 1).simd_eq(1);
    let is_opposite = (quadrant & 2).simd_eq(2);
    let (sin, cos) = (is_odd.select(cos, sin), is_odd.select(-sin, cos));
    // An angle too large to have a direction must not make a sprite larger.
    let is_known = xx.simd_lt(1.0);
    let one = f32x4::splat(x.simd, 1.0);
    let zero = f32x4::splat(x.simd, 0.0);
    let sin = is_opposite.select(-sin, sin);
    let cos = is_opposite.select(-cos, cos);
    (is_known.select(sin, zero), is_known.select(cos, one))
}

/// Within 1e-6, up to a billion radians.
#[inline(always)]
pub fn sin(radians: f32) -> f32 {
    sin_of_turns(f64::from(radians) * (1.0 / TAU))
}

/// As [`sin`].
#[inline(always)]
pub fn cos(radians: f32) -> f32 {
    sin_of_turns(f64::from(radians) * (1.0 / TAU) + 0.25)
}

/// Whole turns come off in `f64`, which is why a large argument loses so little.
#[inline(always)]
fn sin_of_turns(turns: f64) -> f32 {
    let turn = (turns - (turns + WIDE_ROUNDER - WIDE_ROUNDER)) as f32;
    let x = min(turn.abs(), 0.5 - turn.abs());
    // Interpolated at Chebyshev's nodes, over a quarter of a turn.
    let xx = x * x;
    let high = 81.602_48 - xx * 76.581_17 + xx * xx * 39.759_827;
    let sine = x * (TAU as f32 - xx * 41.341_68 + xx * xx * high);
    clamp(sine, 0.0, 1.0).copysign(turn)
}

/// The angle of (x, y) in (−180°, 180°], within 0.0001°. Zero for the zero vector.
#[inline(always)]
pub fn bearing(x: f32, y: f32) -> f32 {
    const TAN_EIGHTH_TURN: f32 = std::f32::consts::SQRT_2 - 1.0;
    let steep = y.abs() > x.abs();
    let (short, long) = if steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let slope = if long > 0.0 { short / long } else { 0.0 };
    let upper = slope > TAN_EIGHTH_TURN;
    let t = if upper { (slope - 1.0) / (slope + 1.0) } else { slope };
    let tt = t * t;
    let tail = -1.0 / 7.0 + tt * (1.0 / 9.0 + tt * (-1.0 / 11.0 + tt * (1.0 / 13.0)));
    let angle = (t + t * tt * (-1.0 / 3.0 + tt * (0.2 + tt * tail))) * (180.0 / PI);
    let angle = if upper { angle + 45.0 } else { angle };
    let angle = if steep { 90.0 - angle } else { angle };
    let angle = if x < 0.0 { 180.0 - angle } else { angle };
    if y < 0.0 { -angle } else { angle }
}

/// Within 3e-7 of its value. Zero below −87 and infinite above 88.
#[inline(always)]
pub fn exp(value: f32) -> f32 {
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = (std::f64::consts::LN_2 - 355.0 / 512.0) as f32;
    let bounded = clamp(value, -87.0, 88.0);
    let (twos, power) = nearest_power(bounded * LOG2_E);
    let rest = rest_of_power((bounded - twos * LN_2_HIGH - twos * LN_2_LOW) * LOG2_E);
    let result = if value < -87.0 { 0.0 } else { (1.0 + rest) * power };
    if value > 88.0 { f32::INFINITY } else { result }
}

/// 1 − e^(−rate × time), within 3e-7 of its value however small a positive product is.
#[inline(always)]
pub fn faded(rate: f32, time: f32) -> f32 {
    // Stopping at 2⁻⁶⁰ keeps the last product from being subnormal, which is slow.
    let exponent = clamp(time * (rate * -LOG2_E), -60.0, 127.0);
    let (twos, power) = nearest_power(exponent);
    (1.0 - power) - rest_of_power(exponent - twos) * power
}

/// The nearest whole number, and two to its power.
#[inline(always)]
fn nearest_power(exponent: f32) -> (f32, f32) {
    const BIASED: f32 = ROUNDER + 127.0;
    let shifted = exponent + BIASED;
    (shifted - BIASED, f32::from_bits(shifted.to_bits() << 23))
}

/// 2^x − 1 for x within ±½, interpolated at Chebyshev's nodes.
#[inline(always)]
fn rest_of_power(x: f32) -> f32 {
    // In pairs, which the processor can work on side by side.
    let low = x * LN_2;
    let xx = x * x;
    let middle = 0.240_226_5 + x * 0.055_503_57;
    let high = 0.009_618_083 + x * 0.001_339_086_3 + xx * 0.000_154_531_63;
    low + xx * (middle + xx * high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_hold_their_stated_accuracy() {
        for step in -20_000..20_000 {
            let x = step as f32 * 0.37;
            let (sin, cos) = sin_cos(x);
            let exact = libm::sincos(f64::from(x).to_radians());
            assert!((f64::from(sin) - exact.0).abs() < 3e-7, "sin {x}");
            assert!((f64::from(cos) - exact.1).abs() < 3e-7, "cos {x}");
            assert!((f64::from(super::sin(x)) - libm::sin(x.into())).abs() < 1e-6, "{x}");
            assert!((f64::from(super::cos(x)) - libm::cos(x.into())).abs() < 1e-6, "{x}");
            let angle = libm::atan2(sin.into(), cos.into()).to_degrees();
            let error = (f64::from(bearing(cos, sin)) - angle).abs();
            assert!(error.min(360.0 - error) < 1e-4, "bearing {x}");
            let x = step as f32 * 0.004;
            assert!((f64::from(exp(x)) / libm::exp(x.into()) - 1.0).abs() < 3e-7, "exp {x}");
            let x = x * x / 1000.0 + 1e-9;
            assert!(
                (f64::from(faded(1.0, x)) / libm::expm1((-x).into()) + 1.0).abs() < 3e-7,
                "{x}"
            );
        }
    }

    #[test]
    fn right_angles_are_exact_and_nan_passes_through() {
        assert_eq!(sin_cos(90.0), (1.0, 0.0));
        assert_eq!(sin_cos(-180.0), (0.0, -1.0));
        assert!(sin_cos(f32::NAN).0.is_nan() && exp(f32::NAN).is_nan());
        assert_eq!([sin(0.0), cos(0.0), sin(PI / 2.0), cos(PI)], [0.0, 1.0, 1.0, -1.0]);
        assert!(sin(f32::NAN).is_nan() && cos(f32::INFINITY).is_nan());
        assert!(sin_cos(f32::INFINITY).0.is_nan());
    }
}
