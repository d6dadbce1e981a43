//! `Curve` and `Gradient`, alone or inside a texture.

use super::properties::Properties;
use crate::convert::import::Reader;
use crate::convert::import::engine::{Paint, Rgba, Varying, bezier, mix_colors};
use std::array::from_fn;

/// The curve at `key`. `axis` chooses among the three of a `CurveXYZTexture`.
pub fn curve(owner: &Properties<'_>, key: &str, axis: &str) -> Option<Varying> {
    let found = owner.resource(key)?;
    let curve = match found.object.kind.as_str() {
        "Curve" => found,
        "CurveTexture" => found.resource("curve")?,
        "CurveXYZTexture" => found.resource(&format!("curve_{axis}"))?,
        _ => {
            owner.notes().ignored(key);
            return None;
        }
    };
    // A point is its place, its value, its two tangents and their two modes.
    let mut points: Vec<[f64; 6]> = curve.numbers("_data", &[]).as_chunks().0.to_vec();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    Some(Varying::new(move |life, _| {
        let next = points.partition_point(|point| point[0] <= life);
        match (points[..next].last(), points.get(next)) {
            (Some(&[from, start, _, leave, ..]), Some(&[to, end, enter, ..])) => {
                let third = (to - from) / 3.0;
                let t = (life - from) / (to - from);
                bezier([start, start + leave * third, end - enter * third, end], t)
            }
            (one, other) => one.or(other).map_or(0.0, |point| point[1]),
        }
    }))
}

pub fn gradient(owner: &Properties<'_>, key: &str) -> Option<Paint> {
    let mut found = owner.resource(key)?;
    if found.object.kind.starts_with("GradientTexture") {
        found = found.resource("gradient")?;
    }
    if found.object.kind != "Gradient" {
        owner.notes().ignored(key);
        return None;
    }
    let or = |key, default: &[f64]| {
        if found.has(key) { found.numbers(key, &[]) } else { default.to_vec() }
    };
    let colors = or("colors", &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
    let colors = colors.as_chunks().0.iter().copied();
    let mut stops: Vec<(f64, Rgba)> = or("offsets", &[0.0, 1.0]).into_iter().zip(colors).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let last = stops.len().checked_sub(1)?;
    if found.choice("interpolation_color_space") != 0 {
        owner.notes().ignored("interpolation_color_space");
    }
    let mode = found.choice("interpolation_mode");
    Some(Paint::new(move |life, _| {
        let next = stops.partition_point(|stop| stop.0 <= life);
        let [before, from, to, after] =
            [0, 1, 2, 3].map(|step| stops[(next + step).saturating_sub(2).min(last)]);
        let t = if to.0 > from.0 { (life - from.0) / (to.0 - from.0) } else { 0.0 };
        match mode {
            1 => from.1,
            2 => from_fn(|channel| {
                catmull_rom([before, from, to, after].map(|stop| stop.1[channel]), t)
            }),
            _ => mix_colors(from.1, to.1, t),
        }
    }))
}

fn catmull_rom([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
