//! Circles that are not filled evenly.

use super::engine::{chances, launch};
use super::fit;
use crate::convert::tidy;
use crate::effect::Circle;
use crate::values::{CompiledCurve, Key, Range};

/// How far the fitted curve may stray, as a share of the radius.
const TOLERANCE: f64 = 0.01;

/// Every distance from the middle is equally likely, which crowds the middle.
pub fn with_even_distances(radii: Range) -> Circle {
    let radii = Range(radii.0.abs(), radii.1.abs());
    let line = [Key::new(0.0, 0.0), Key::new(1.0, 1.0)];
    let distances = line.into_iter().filter(|_| !radii.is_fixed()).collect();
    Circle { radius: radii.high(), inner_radius: radii.low(), distances, ..Circle::default() }
}

/// `share` gives a birth's distance from the middle, as a share of the radius, for two random values.
pub fn sampled(radius: f64, share: impl Fn([f64; 2]) -> f64) -> Circle {
    let mut shares: Vec<f64> = (0..launch::SAMPLES).map(chances).map(share).collect();
    shares.sort_by(f64::total_cmp);
    let quantile = |at: f64| shares[(at * (shares.len() - 1) as f64).round() as usize];
    Circle { radius: tidy(radius), distances: fit::curve(quantile, TOLERANCE), ..Circle::default() }
}

/// How far from the middle a point of a unit sphere's surface is seen, for a random value.
pub fn on_sphere(random: f64) -> f64 {
    (1.0 - random * random).sqrt()
}

/// The even range of distances that is most like the circle's.
pub fn even_distances(circle: &Circle) -> Range {
    let Circle { radius, inner_radius, .. } = *circle;
    let randoms = std::array::from_fn(|lane| (lane as f32 + 0.5) / crate::simd::LANES as f32);
    let distances = match CompiledCurve::new(&circle.distances) {
        Some(curve) => {
            curve.eval(&randoms).map(|share| Range(inner_radius, radius).at(share.into()))
        }
        None => randoms.map(|it| Range(inner_radius.powi(2), radius.powi(2)).at(it.into()).sqrt()),
    };
    let Range(low, high) = launch::even_range(distances.into_iter());
    Range(tidy(low), tidy(high))
}
