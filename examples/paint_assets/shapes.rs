//! What the pictures are made of: edges, distances and noise.

pub fn smooth(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Opaque where a signed distance is negative.
pub fn solid(distance: f32) -> f32 {
    smooth(0.008, -0.008, distance)
}

/// A Gaussian that reaches zero at 1.
pub fn bell(r: f32, sharpness: f32) -> f32 {
    let edge = (-sharpness).exp();
    (((-sharpness * r * r).exp() - edge) / (1.0 - edge)).max(0.0)
}

/// A needle along x.
pub fn ray(x: f32, y: f32) -> f32 {
    let taper = (1.0 - x.abs()).max(0.0);
    bell(y / (0.5 * taper * taper + 0.02), 2.5) * taper.sqrt()
}

pub fn ring(r: f32) -> f32 {
    (bell((r - 0.9) / 0.07, 2.5) + 0.3 * smooth(0.45, 0.9, r).powi(3) * smooth(0.94, 0.88, r))
        .min(1.0)
}

pub fn segment(x: f32, y: f32, [ax, ay, bx, by]: [f32; 4]) -> f32 {
    let dx = bx - ax;
    let dy = by - ay;
    let t = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - ax - dx * t).hypot(y - ay - dy * t)
}

/// The signed distance to a polygon.
pub fn polygon(x: f32, y: f32, corners: &[(f32, f32)]) -> f32 {
    let mut nearest = f32::MAX;
    let mut sign = 1.0;
    for (&(ax, ay), &(bx, by)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        nearest = nearest.min(segment(x, y, [ax, ay, bx, by]));
        if (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax) {
            sign = -sign;
        }
    }
    nearest * sign
}

pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let n = (x as u32).wrapping_mul(374_761_393)
        ^ (y as u32).wrapping_mul(668_265_263)
        ^ seed.wrapping_mul(2_246_822_519);
    let n = (n ^ n >> 13).wrapping_mul(1_274_126_177);
    ((n ^ n >> 16) >> 8) as f32 / 16_777_216.0
}

/// Four octaves of value noise, about zero.
pub fn clouds(x: f32, y: f32, seed: u32) -> f32 {
    let octave = |n: i32| {
        let x = x * 2.1_f32.powi(n) + 7.3;
        let y = y * 2.1_f32.powi(n) + 3.1;
        let at = |dx, dy| hash(x.floor() as i32 + dx, y.floor() as i32 + dy, seed * 8 + n as u32);
        let u = smooth(0.0, 1.0, x - x.floor());
        let v = smooth(0.0, 1.0, y - y.floor());
        let row = |dy| at(0, dy) + (at(1, dy) - at(0, dy)) * u;
        (row(0) + (row(1) - row(0)) * v - 0.5) * 0.5_f32.powi(n)
    };
    (0..4).map(octave).sum()
}
