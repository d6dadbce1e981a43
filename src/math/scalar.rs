//! Small functions of numbers that give the same bits everywhere, and that vectorise.

/// Adding this rounds to a whole number and leaves that number in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;
/// The same for an `f64`.
pub const WIDE_ROUNDER: f64 = 6_755_399_441_055_744.0;

// The standard `min` and `max` leave the sign of zero to the platform and swallow NaN. These are
// one instruction, and pass on a NaN in `a`.

#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[inline(always)]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

#[inline(always)]
pub fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// The standard `floor` is a library call before SSE4.1, which stops a kernel from vectorising.
#[inline(always)]
pub fn floor(value: f32) -> f32 {
    const WHOLE_FROM: f32 = 8_388_608.0;
    let shift = WHOLE_FROM.copysign(value);
    let nearest = if value.abs() < WHOLE_FROM { value + shift - shift } else { value };
    if nearest > value { nearest - 1.0 } else { nearest }
}
