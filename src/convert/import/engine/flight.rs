//! Motion that has no field of its own, as velocity curves.
//!
//! Some particles are stepped by the engine's rule. At each moment, a least-squares fit splits their
//! velocities into a factor on the launch velocity and a part that they all share.

use super::{Varying, chances, launch, mean};
use crate::effect::Emitter;
use crate::values::Xy;
use kurbo::Vec2;

const PARTICLES: usize = 48;
const STEPS: usize = 200;
/// Decides the split where all launches are alike, and counts for little elsewhere.
const BIAS: f64 = 1e-3;

/// One particle at one moment.
#[derive(Clone, Copy)]
pub struct Step {
    pub life: f64,
    pub random: f64,
    pub seconds: f64,
}

/// `rule` updates the velocity that a particle keeps, and returns the one that it moves with. It
/// must apply gravity, which the curves then hold.
pub fn follow(emitter: &mut Emitter, rule: impl Fn(&mut Vec2, Step) -> Vec2) {
    let launches = launch::velocities(emitter, PARTICLES);
    let average =
        |all: &[Vec2]| all.iter().fold(Vec2::ZERO, |sum, one| sum + *one) / all.len() as f64;
    let middle = average(&launches);
    let seconds = emitter.lifetime.at(0.5) / STEPS as f64;
    let weight = |launch: Vec2| launch - middle * (1.0 - BIAS);
    let whole = mean(launches.iter().map(|&launch| weight(launch).dot(launch)));
    let mut kept = launches.clone();
    let mut rows = Vec::new();
    for step in 0..STEPS {
        let life = (step as f64 + 0.5) / STEPS as f64;
        let advance = |(index, velocity): (usize, &mut Vec2)| {
            rule(velocity, Step { life, random: chances::<3>(index)[2], seconds })
        };
        let moving: Vec<Vec2> = kept.iter_mut().enumerate().map(advance).collect();
        let along =
            mean(launches.iter().zip(&moving).map(|(&launch, now)| weight(launch).dot(*now)));
        let factor = if whole > 1e-9 { (along / whole).max(0.0) } else { 1.0 };
        let shared = average(&moving) - middle * factor;
        rows.push([factor, shared.x, shared.y]);
    }
    let column = |column: usize| {
        let values: Vec<f64> = rows.iter().map(|row| row[column]).collect();
        Varying::new(move |life, _| values[((life * STEPS as f64) as usize).min(STEPS - 1)])
    };
    let velocity = &mut emitter.velocity;
    velocity.gravity = Xy::ZERO;
    if !column(0).is_one() {
        velocity.speed = column(0).curve(0.5);
    }
    for (curve, shared) in [(&mut velocity.x, column(1)), (&mut velocity.y, column(2))] {
        if shared.peak() * seconds * STEPS as f64 > 0.5 {
            *curve = shared.curve(0.5);
        }
    }
}
