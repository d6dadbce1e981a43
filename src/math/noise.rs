//! Curl noise (Bridson, Hourihan and Nordenstam, 2007): a swirling flow that neither gathers
//! particles nor thins them out.

use super::random::{fraction, scramble};
use super::{Vec2, floor, lerp};

/// The field repeats after this many units of time, so time never needs a large `f32`.
pub const PERIOD: f64 = 256.0;

#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// The flow at a point measured in swirls, at a time in [0, `PERIOD`).
#[inline(always)]
pub fn curl(point: Vec2, time: f32, seed: u32) -> Vec2 {
    // Two lattices at an angle hide each other's still points.
    const TURN: Vec2 = Vec2::new(0.8, 0.6);
    let slanted = lattice_curl(point.times(TURN) + Vec2::new(0.37, 0.61), time, !seed);
    // The factor brings the root-mean-square speed to about 1.
    (lattice_curl(point, time, seed) + slanted.times(TURN.scaled(1.0, -1.0))) * 1.4
}

/// The gradient of value noise, turned a quarter.
#[inline(always)]
fn lattice_curl(point: Vec2, time: f32, seed: u32) -> Vec2 {
    let cell = [floor(point.x), floor(point.y), floor(time)];
    let (u, v, w) = (point.x - cell[0], point.y - cell[1], time - cell[2]);
    // The low bits of a whole number plus 1.5 × 2²³ are that number.
    let bits = |whole: f32| (whole + 12_582_912.0).to_bits();
    let [x, y, t] = [bits(cell[0]), bits(cell[1]), bits(cell[2])];
    let corner = |dx: u32, dy: u32| {
        lattice_value([x.wrapping_add(dx), y.wrapping_add(dy), t], seed, fade(w))
    };
    let [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
    let slope_x = lerp(b - a, d - c, fade(v)) * 6.0 * u * (1.0 - u);
    let slope_y = lerp(c - a, d - b, fade(u)) * 6.0 * v * (1.0 - v);
    Vec2::new(slope_y, -slope_x)
}

/// A lattice point's value, this share of the way from time `t` to the next.
#[inline(always)]
fn lattice_value([x, y, t]: [u32; 3], seed: u32, share: f32) -> f32 {
    let place = x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ seed;
    let at = |t: u32| fraction(scramble(place ^ (t & 255).wrapping_mul(0xcb1a_b31f)));
    lerp(at(t), at(t.wrapping_add(1)), share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flow_has_no_divergence_and_about_unit_speed() {
        let (mut divergence, mut energy) = (0.0, 0.0);
        for n in 0..4000 {
            let point = Vec2::new((n % 64) as f32 * 0.713, (n / 64) as f32 * 0.577);
            let flow = |dx, dy| curl(point + Vec2::new(dx, dy), n as f32 * 0.031, 5);
            let h = 0.002;
            let out = flow(h, 0.0).x - flow(-h, 0.0).x + flow(0.0, h).y - flow(0.0, -h).y;
            divergence += (out / (2.0 * h)).abs() / 4000.0;
            energy += flow(0.0, 0.0).dot(flow(0.0, 0.0)) / 4000.0;
        }
        assert!(divergence < 0.02, "{divergence}");
        assert!((0.9..1.1).contains(&energy.sqrt()), "{}", energy.sqrt());
    }
}
