//! Ready-made rails about the origin.

use super::{corner, smooth};
use crate::ballistics::Rail;
use kurbo::Vec2;
use rand::{Rng, RngExt};
use std::f64::consts::{FRAC_PI_2, TAU};

/// The handle that makes a cubic a quarter of a unit circle, to 0.03%.
const QUARTER: f64 = 0.552_284_75;

pub fn circle(radius: f64) -> Rail {
    let anchor = |n: u8| {
        let arm = Vec2::from_angle(f64::from(n) * FRAC_PI_2) * radius;
        smooth(arm.to_point(), arm.turn_90() * QUARTER)
    };
    Rail { anchors: (0..4).map(anchor).collect(), closed: true }
}

/// Archimedes', from the middle outwards.
pub fn spiral(radius: f64, turns: u32) -> Rail {
    let quarters = 4 * turns;
    let growth = radius / f64::from(quarters);
    let anchor = |n: u32| {
        let out = Vec2::from_angle(f64::from(n) * FRAC_PI_2);
        let arm = out * growth * f64::from(n);
        smooth(arm.to_point(), (arm.turn_90() + out * growth / FRAC_PI_2) * QUARTER)
    };
    Rail { anchors: (0..=quarters).map(anchor).collect(), closed: false }
}

/// Three to five corners in order round an ellipse, which makes it convex.
pub fn patrol(radius: f64, rng: &mut impl Rng) -> Rail {
    let sides = rng.random_range(3..=5);
    let start = rng.random_range(0.0..TAU);
    let flatten = rng.random_range(0.6..1.0);
    let anchor = |n: u8| {
        let share = (f64::from(n) + rng.random_range(-0.25..0.25)) / f64::from(sides);
        let Vec2 { x, y } = Vec2::from_angle(start + share * TAU) * radius;
        corner((x.round(), (y * flatten).round()).into())
    };
    Rail { anchors: (0..sides).map(anchor).collect(), closed: true }
}

/// What an emitter gets when it is told to use a rail before there is one.
pub fn swoop() -> Rail {
    let anchors = [(0.0, -110.0), (130.0, 110.0), (260.0, -110.0)];
    let anchors = anchors.map(|(x, rise)| smooth((x, 0.0).into(), Vec2::new(45.0, rise)));
    Rail { anchors: anchors.into_iter().collect(), closed: false }
}
