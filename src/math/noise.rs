//! Curl noise (Bridson, Hourihan and Nordenstam, 2007): a swirling flow that neither gathers
//! particles nor thins them out.

use super::{ROUNDER, Vec2, clamp};

/// The flow at a point measured in swirls, with a root-mean-square speed of `strength`.
/// `phases` are the time for each of two lattices, and 2³² is a whole period. `seed` must be a
/// hash, since seeds that are close give flows that are alike.
#[inline(always)]
pub fn curl(point: Vec2, phases: [u32; 2], seed: u32, strength: f32) -> Vec2 {
    // Two lattices at an angle hide each other's still points.
    const TURN: Vec2 = Vec2::new(0.8, 0.6);
    // A value is even over 0 to 2³¹, and a slope's mean square is 2 × 26/35 × 6/5 of its variance.
    const PER_SLOPE: f32 = 6.0 / (0.7709 * 2_147_483_648.0);
    let slanted = lattice_curl(point.times(TURN) + Vec2::new(0.37, 0.61), phases[1], !seed);
    (lattice_curl(point, phases[0], seed) + slanted.times(TURN.scaled(1.0, -1.0)))
        * (strength * PER_SLOPE)
}

/// A sixth of the gradient of value noise, turned a quarter. Each lattice point's value rises and
/// falls steadily, from a phase of its own.
#[inline(always)]
fn lattice_curl(point: Vec2, phase: u32, seed: u32) -> Vec2 {
    let x = Axis::new(point.x, 0x8da6_b343, 0);
    let y = Axis::new(point.y, 0xd816_3841, seed);
    let value = |bits: u32| {
        ((bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b).wrapping_add(phase) as i32 as f32).abs()
    };
    let a = value(x.sides[0] ^ y.sides[0]);
    let b = value(x.sides[1] ^ y.sides[0]);
    let c = value(x.sides[0] ^ y.sides[1]);
    let d = value(x.sides[1] ^ y.sides[1]);
    let twist = ((d - c) - (b - a)) * 2.0;
    Vec2::new((c - a + twist * x.half_fade) * y.slope, (a - b - twist * y.half_fade) * x.slope)
}

/// Where a point lies in its cell, along one axis.
struct Axis {
    /// Hashes of the cell's two sides.
    sides: [u32; 2],
    /// Half of 3t² − 2t³, and a sixth of its slope.
    half_fade: f32,
    slope: f32,
}

impl Axis {
    #[inline(always)]
    fn new(place: f32, factor: u32, seed: u32) -> Self {
        let shifted = place + ROUNDER;
        // Millions of cells out, the sum rounds more coarsely.
        let from_middle = clamp(place - (shifted - ROUNDER), -0.5, 0.5);
        let side = shifted.to_bits().wrapping_mul(factor);
        let square = from_middle * from_middle;
        Self {
            sides: [side.wrapping_add(seed), side.wrapping_add(seed.wrapping_add(factor))],
            half_fade: 0.25 + from_middle * (0.75 - square),
            slope: 0.25 - square,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::mix;

    /// The mean product of two flows, over many cells.
    fn likeness(other: impl Fn(Vec2) -> Vec2) -> f32 {
        let point = |n: u32| Vec2::new((n % 100) as f32 * 1.713 - 80.0, (n / 100) as f32 * 1.577);
        (0..10_000).map(point).map(|at| curl(at, [0; 2], 5, 1.0).dot(other(at))).sum::<f32>() / 1e4
    }

    #[test]
    fn the_flow_is_new_after_a_quarter_period_or_in_another_place() {
        assert!(likeness(|at| curl(at, [1 << 24; 2], 5, 1.0)) > 0.9);
        assert!(likeness(|at| curl(at, [1 << 30; 2], 5, 1.0)).abs() < 0.05);
        for seed in 0..10 {
            assert!(likeness(|at| curl(at, [0; 2], mix(seed, 0) as u32, 1.0)).abs() < 0.05);
        }
        for n in 3..40 {
            for shift in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(1.0, 1.0)] {
                let found = likeness(|at| curl(at + shift * n as f32, [0; 2], 5, 1.0));
                assert!(found.abs() < 0.05, "{shift:?} × {n}: {found}");
            }
        }
    }

    #[test]
    fn the_flow_stays_slow_however_far_out() {
        for n in 0..4000 {
            let far = f32::from_bits(1e6_f32.to_bits() + n * 40_009);
            assert!(curl(Vec2::new(far, -far), [0; 2], 5, 1.0).length() < 6.0, "{far}");
        }
    }

    #[test]
    fn the_flow_has_no_divergence_and_about_unit_speed() {
        let mut divergence = 0.0;
        let mut energy = 0.0;
        for n in 0..4000 {
            let point = Vec2::new((n % 64) as f32 * 0.713, (n / 64) as f32 * 0.577);
            let flow = |dx, dy| curl(point + Vec2::new(dx, dy), [n * 30_001, n * 17_003], 5, 1.0);
            let h = 0.002;
            let out = flow(h, 0.0).x - flow(-h, 0.0).x + flow(0.0, h).y - flow(0.0, -h).y;
            divergence += (out / (2.0 * h)).abs() / 4000.0;
            energy += flow(0.0, 0.0).dot(flow(0.0, 0.0)) / 4000.0;
        }
        assert!(divergence < 0.02, "{divergence}");
        assert!((0.9..1.1).contains(&energy.sqrt()), "{}", energy.sqrt());
    }
}
