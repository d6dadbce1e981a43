//! The order in which a sprite's pixels disappear.

use super::plane::Plane;
use crate::math::random::{fraction, scramble};
use crate::math::{Vec2, clamp, floor, lerp, max, min};

/// In the histogram that ranks the pixels.
const BINS: usize = 2048;

fn hash(seed: u32, corner: Vec2) -> u32 {
    scramble(scramble(seed << 16 ^ corner.x as i32 as u32).wrapping_add(corner.y as i32 as u32))
}

/// In the unit square.
fn point(bits: u32) -> Vec2 {
    Vec2::new(fraction(bits), fraction(bits << 10))
}

fn corner_of(at: Vec2) -> Vec2 {
    Vec2::new(floor(at.x), floor(at.y))
}

/// Perlin's gradient noise, from about −0.7 to 0.7.
fn gradient_noise(seed: u32, at: Vec2) -> f32 {
    let part = |x: f32, y: f32| {
        let corner = corner_of(at) + Vec2::new(x, y);
        let gradient = point(hash(seed, corner)) - Vec2::new(0.5, 0.5);
        2.0 * gradient.dot(at - corner)
    };
    let within = at - corner_of(at);
    let ease = |t: f32| t * t * (3.0 - 2.0 * t);
    let x = ease(within.x);
    let y = ease(within.y);
    lerp(lerp(part(0.0, 0.0), part(1.0, 0.0), x), lerp(part(0.0, 1.0), part(1.0, 1.0), x), y)
}

/// From 0 to 1, with about one spot in each unit square.
pub fn noise(seed: u32, at: Vec2) -> f32 {
    let at = at.times(Vec2::new(0.8, 0.6)) + Vec2::new(0.37, 0.61) * seed as f32;
    0.5 + 0.45 * gradient_noise(seed, at)
        + 0.12 * gradient_noise(seed + 977, at.times(Vec2::new(1.9, 0.9)))
}

/// From 0 to 1: when the nearest of some growing discs arrives.
pub fn holes(seed: u32, at: Vec2) -> f32 {
    let arrival = |n: u8| {
        let corner = corner_of(at) + Vec2::new(f32::from(n % 3) - 1.0, f32::from(n / 3) - 1.0);
        let bits = hash(seed, corner);
        (corner + point(bits) - at).length() + 0.4 * fraction(bits << 20)
    };
    // With the standard `min` here, optimised builds of Rust 1.95 and 1.96 give wrong values.
    (0..9).map(arrival).fold(f32::MAX, min) / 1.6
}

/// For each pixel, the share of the sprite's alpha that goes before it. So at a half, half is gone.
pub fn ranks(order: &Plane, alpha: &Plane) -> Plane {
    // Where a flat image gives no order, its pixels go from the border inwards.
    let [width, height] = order.size().map(|side| side as f32);
    let inwards = Plane::from_fn(order.size(), &|x, y| {
        1.0 - Vec2::new((x as f32 + 0.5) / width - 0.5, (y as f32 + 0.5) / height - 0.5).length()
            * 1.4
    });
    let places = order.zip(&inwards, |order, inwards| {
        clamp(lerp(order, inwards, 0.02), 0.0, 1.0) * (BINS - 1) as f32
    });
    let mut below = vec![0.0_f64; BINS + 1];
    for (place, alpha) in places.values.iter().zip(&alpha.values) {
        below[*place as usize + 1] += f64::from(*alpha);
    }
    for bin in 1..=BINS {
        below[bin] += below[bin - 1];
    }
    let share = |bin: usize| (below[bin] / below[BINS].max(1e-9)) as f32;
    places.map(|place| lerp(share(place as usize), share(place as usize + 1), place - floor(place)))
}

/// How much of each pixel is left: `start - gone * fall`, between 0 and 1.
pub struct Remains {
    start: Plane,
    fall: Plane,
}

impl Remains {
    /// With `smooth`, even a hard border is one pixel wide.
    pub fn new(ranks: &Plane, softness: f32, smooth: bool) -> Self {
        let widths = if smooth { ranks.slopes() } else { ranks.map(|_| 0.0) };
        let widths = widths.map(|slope| max(slope, max(softness, 1e-3)));
        Self {
            start: ranks.zip(&widths, |rank, width| rank / width + 1.0),
            fall: widths.map(|width| 1.0 / width + 1.0),
        }
    }

    /// Multiplies a row of alphas.
    pub fn apply(this: Option<&Self>, gone: f32, y: usize, alphas: &mut [f32]) {
        let Some(Self { start, fall }) = this else { return };
        for ((alpha, start), fall) in alphas.iter_mut().zip(start.row(y)).zip(fall.row(y)) {
            *alpha *= clamp(start - gone * fall, 0.0, 1.0);
        }
    }
}
