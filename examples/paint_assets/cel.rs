//! Solid shapes with smooth shading, which a color map turns into flat tones.

use super::Shade;
use super::shapes::{bell, hash, polygon, segment, smooth, solid};
use std::f32::consts::{PI, TAU};

/// A heap of balls, lit from the top left.
pub fn cloud(x: f32, y: f32, frame: u32) -> Shade {
    let ball = |n: i32| {
        let random = |part| hash(n, part, frame + 40);
        let (sin, cos) = ((n as f32 + 0.5 * random(0)) * TAU / 6.0 + frame as f32).sin_cos();
        let radius = if n == 6 { 0.6 } else { 0.32 + 0.16 * random(1) };
        let away = if n == 6 { 0.04 } else { 0.9 - radius - 0.08 * random(2) };
        let u = x - cos * away;
        let v = y - sin * away;
        let light = 1.0 - (u / radius + 0.25).hypot(v / radius + 0.32) / 1.45;
        (u.hypot(v) - radius, light + 0.2 * radius)
    };
    let (edge, light) =
        (0..7).map(ball).fold((1.0_f32, 0.0_f32), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    (0.2 + 0.62 * light + 0.22 * (0.7 - (x + 0.25).hypot(y + 0.3)), solid(edge))
}

/// A star of uneven spikes, brightest in the middle.
pub fn burst(x: f32, y: f32, frame: u32) -> Shade {
    let spikes = 8 + frame as i32;
    let corner = |n: i32| {
        let random = |part| hash(n, part, frame + 60);
        let radius = match n % 4 {
            0 => 0.8 + 0.16 * random(0),
            2 => 0.52 + 0.25 * random(0),
            _ => 0.27 + 0.1 * random(0),
        };
        let (sin, cos) = ((n as f32 + 0.5 * random(1)) * PI / spikes as f32).sin_cos();
        (cos * radius, sin * radius)
    };
    let edge = polygon(x, y, &(0..2 * spikes).map(corner).collect::<Vec<_>>());
    (0.12 - 2.6 * edge + 0.2 * (1.0 - x.hypot(y)), solid(edge))
}

/// A ball at the right, with tongues that stream to the left. Its twelve frames loop.
pub fn fireball(x: f32, y: f32, frame: u32) -> Shade {
    let y = y / 2.0;
    let time = frame as f32 / 12.0 * TAU;
    let tongue = |(side, length, width, phase): (f32, f32, f32, f32)| {
        let along = ((0.56 - x) / (length * (1.0 + 0.1 * (time + 2.0 * phase).sin()))).max(0.0);
        let middle =
            side * (1.0 - 0.35 * along) + 0.09 * along * (along * 8.0 - time + phase).sin();
        let half = width
            * (1.0 - along.powf(1.3))
            * (1.0 + 0.3 * along * (along * 13.0 - 2.0 * time + phase).sin());
        (y - middle).hypot((x - 0.56).max(0.0)) - half
    };
    let tongues = [(0.0, 1.38, 0.3, 0.0), (-0.22, 0.95, 0.16, 2.1), (0.22, 1.05, 0.16, 4.4)];
    let edge = tongues.map(tongue).into_iter().fold((x - 0.56).hypot(y) - 0.385, f32::min);
    (0.26 - 2.1 * edge + 0.12 * x, solid(edge))
}

/// A crown of water, with a bead on each of its points.
pub fn splash(x: f32, y: f32) -> Shade {
    let point = |(tip, height): (f32, f32)| {
        let along = ((0.85 - y) / height).clamp(0.0, 1.0);
        let middle = tip * (0.5 + 0.5 * along * along);
        let stem = (x - middle).hypot((y - (0.85 - along * height)) * 0.75)
            - 0.03
            - 0.2 * (1.0 - along).powf(1.6);
        stem.min((x - tip).hypot((y - 0.85 + height) * 0.75) - 0.06)
    };
    let points = [(-0.88, 0.95), (-0.52, 1.45), (-0.06, 1.72), (0.42, 1.3), (0.86, 1.1)];
    let edge = points.map(point).into_iter().fold(1.0, f32::min).max(y - 0.95 + 0.35 * x * x);
    (0.8 - 0.22 * y + 2.6 * edge.max(-0.12) - 0.08 * x, solid(edge))
}

/// A sword's arc that turns clockwise. It is brightest at its outer edge and towards its tip.
pub fn crescent(x: f32, y: f32) -> Shade {
    let along = (y.atan2(x) / 3.8 + 0.72).clamp(0.0, 1.0);
    let radius = x.hypot(y);
    let streaks = 1.0 + 0.25 * (1.0 - along) * (radius * 46.0).sin();
    let thick = 0.85 * along.powf(1.4) * (1.0 - along.powi(5)) * streaks;
    let depth = ((0.95 - radius) / (thick + 1e-3)).clamp(0.0, 1.0);
    (
        (0.3 + 0.75 * along) * (1.0 - 0.85 * depth),
        solid((radius - 0.95).max(0.955 - thick - radius)) * smooth(0.0, 0.01, thick),
    )
}

/// A thick ring that is brightest near its outside, so that it gets thinner as it dissolves.
pub fn hoop(x: f32, y: f32) -> Shade {
    let radius = x.hypot(y);
    let angle = y.atan2(x);
    let uneven = 0.06 * (angle * 5.0).sin() + 0.04 * (angle * 9.0 + 1.0).sin();
    (0.9 - (radius - 0.92).abs() * 3.4 + uneven, solid((radius - 0.85).abs() - 0.11))
}

/// It flies to the right.
pub fn drop(x: f32, y: f32) -> Shade {
    let y = y * 2.0 / 3.0;
    let edge = ((x - 0.36).hypot(y) - 0.56).min(polygon(
        x,
        y,
        &[(-0.94, 0.0), (0.12, -0.505), (0.12, 0.505)],
    ));
    (1.1 - 0.75 * (x - 0.48).hypot(y + 0.16).sqrt(), solid(edge))
}

pub fn chevron(x: f32, y: f32) -> Shade {
    let bar = |top: f32| segment(x.abs(), y, [0.0, top, 0.66, top + 0.6]) - 0.2;
    (0.6 - 0.45 * y, solid(bar(-0.68).min(bar(0.06))))
}

/// A band with uneven sides, which tiles from left to right.
pub fn waves(x: f32, y: f32) -> Shade {
    let angle = (x + y.signum() * 0.3) * PI;
    let half = 0.7
        + 0.16 * (2.0 * angle + 0.6 * (2.0 * angle).sin()).sin()
        + 0.08 * (3.0 * angle + 1.0).sin();
    (1.0, smooth(0.03, -0.03, y.abs() - half))
}

/// A ball of hexagons that is clear in the middle and bright at its rim.
pub fn dome(x: f32, y: f32) -> Shade {
    let radius = (x.hypot(y) / 0.96).min(1.0);
    let bulge = 3.4 * radius.asin() / x.hypot(y).max(1e-3);
    let hexagon = |shift: f32| {
        let u = ((x * bulge + shift).rem_euclid(1.0) - 0.5).abs();
        let v = ((y * bulge / 1.732 + shift).rem_euclid(1.0) - 0.5).abs() * 1.732;
        u.max(0.5 * u + 0.866 * v)
    };
    let lines = smooth(0.43, 0.49, hexagon(0.0).min(hexagon(0.5)));
    let shine = 0.35 * bell((x + 0.42).hypot(y + 0.5) * 3.0, 3.0);
    let alpha = 0.07
        + 0.55 * radius.powi(6)
        + lines * (0.12 + 0.55 * radius * radius)
        + smooth(0.95, 0.99, radius)
        + shine;
    (1.0, alpha.min(1.0) * solid(x.hypot(y) - 0.96))
}
