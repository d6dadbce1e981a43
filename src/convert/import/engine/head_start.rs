//! Particles that are born as old as if they had lived for a while.

use super::{mix, xy};
use crate::ballistics::{Ballistic, Polar};
use crate::convert::import::fit;
use crate::convert::tidy;
use crate::effect::{Emitter, Forces};
use crate::simd::LANES;
use crate::values::{CompiledCurve, CompiledGradient, Key, Range, Rgb, Stop, Xy};

/// How far a fitted curve may stray, as a share of its highest key, and a gradient in steps of 255.
const TOLERANCE: f64 = 0.004;
const SHADE: f64 = 1.5;

/// `seconds` must be less than the mean lifetime. Returns whether the result is exact.
pub fn give_head_start(emitter: &mut Emitter, seconds: f64) -> bool {
    let is_exact = move_on(emitter, seconds)
        && emitter.lifetime.is_fixed()
        && emitter.sprite.flipbook.is_none();
    cut_curves(emitter, seconds / emitter.lifetime.at(0.5));
    let Range(shortest, longest) = emitter.lifetime;
    emitter.lifetime = Range(tidy(shortest - seconds).max(0.0), tidy(longest - seconds));
    let rotation = &mut emitter.rotation;
    let turned = |share| tidy(rotation.start.at(share) + rotation.spin.at(share) * seconds);
    rotation.start = Range(turned(0.0), turned(1.0));
    is_exact
}

/// Returns whether it is exact.
fn move_on(
    Emitter { ballistic, velocity, forces, position, noise, .. }: &mut Emitter,
    seconds: f64,
) -> bool {
    let friction = forces.as_ref().map_or(0.0, |forces| forces.friction.at(0.5));
    let only_brakes = |forces: &Forces| {
        *forces == Forces { friction: Range::fixed(friction), ..Forces::default() }
    };
    let mut is_exact = noise.is_none()
        && forces.as_ref().is_none_or(|forces| only_brakes(forces) && velocity.gravity == Xy::ZERO)
        && [&velocity.x, &velocity.y, &velocity.orbit, &velocity.speed]
            .iter()
            .all(|curve| curve.is_empty());
    if let Ballistic::Polar(Polar { travel, direction }) = ballistic {
        let accel = travel.accel - friction;
        let moving =
            |speed: f64| if friction > 0.0 { seconds.min(speed.abs() / friction) } else { seconds };
        let covered = |share: f64| {
            let speed = travel.speed + travel.wave * (share - 0.5);
            tidy(travel.offset.at(share) + (speed + accel * moving(speed) / 2.0) * moving(speed))
        };
        travel.offset = Range(covered(0.0), covered(1.0));
        travel.speed = tidy(travel.speed + accel * moving(travel.speed));
        is_exact &= travel.wave == 0.0 && direction.turn_rate == Range::ZERO;
    }
    let fall = velocity.gravity.offset() * seconds;
    *position = xy(position.offset() + fall * seconds / 2.0);
    for (curve, speed) in [(&mut velocity.x, fall.x), (&mut velocity.y, fall.y)] {
        if curve.is_empty() && speed != 0.0 {
            curve.push(Key::new(0.0, tidy(speed)));
        }
    }
    is_exact
}

/// Drops the first `share` of every curve over life.
fn cut_curves(Emitter { size, rotation, alpha, color, velocity, .. }: &mut Emitter, share: f64) {
    let curves = [
        &mut size.over_life,
        &mut size.or_over_life,
        &mut size.height_over_life,
        &mut rotation.over_life,
        &mut rotation.or_over_life,
        &mut alpha.over_life,
        &mut alpha.or_over_life,
        &mut velocity.x,
        &mut velocity.y,
        &mut velocity.orbit,
        &mut velocity.speed,
    ];
    for curve in curves.into_iter().filter(|curve| curve.len() > 1) {
        let Some(whole) = CompiledCurve::new(curve) else { continue };
        let peak = curve.iter().map(|key| key.value.abs()).fold(0.0, f64::max);
        let value = |life| whole.eval(&[mix(share, 1.0, life) as f32; LANES])[0].into();
        *curve = fit::curve(value, peak * TOLERANCE);
    }
    for gradient in [&mut color.over_life, &mut color.or_over_life] {
        let Some(table) = CompiledGradient::new(gradient).map(|whole| whole.table()) else {
            continue;
        };
        let color = |life| {
            table[(mix(share, 1.0, life) * (table.len() - 1) as f64).round() as usize]
                .map(f64::from)
        };
        let stop = |(at, color): (f64, [f64; 3])| Stop {
            at,
            value: Rgb(color.map(|it| it.round() as u8)),
            ..Stop::default()
        };
        *gradient = fit::corners(color, SHADE).into_iter().map(stop).collect();
    }
}
