//! The ballistic that comes nearest to a sample of velocities, such as a cone's in three dimensions.

use super::{chances, mean};
use crate::ballistics::{Ballistic, Direction, Law, Polar, Travel};
use crate::convert::tidy;
use crate::effect::Emitter;
use crate::values::Range;
use kurbo::Vec2;

pub const SAMPLES: usize = 1000;
/// Speeds below this, in px/s, are rounding.
const STILL: f64 = 1e-2;

/// Three digits, which is as much as a sample can tell.
pub fn rounded(value: f64) -> f64 {
    tidy(format!("{value:.2e}").parse().unwrap_or(value))
}

/// The even range with the values' mean and spread, but no wider than they are.
pub fn even_range(values: impl Iterator<Item = f64> + Clone) -> Range {
    let middle = mean(values.clone());
    let reach = (3.0 * mean(values.clone().map(|value| (value - middle).powi(2)))).sqrt();
    let low = values.clone().fold(f64::MAX, f64::min).max(middle - reach);
    Range(low, values.fold(f64::MIN, f64::max).min(middle + reach))
}

pub fn travel(speed: Range) -> Travel {
    Travel {
        speed: tidy(speed.at(0.5)),
        wave: tidy(speed.high() - speed.low()),
        ..Travel::default()
    }
}

pub fn sampled_travel(speeds: impl Iterator<Item = f64> + Clone) -> Travel {
    let Travel { speed, wave, .. } = travel(even_range(speeds));
    Travel { speed: rounded(speed), wave: rounded(wave), ..Travel::default() }
}

/// In degrees. `spread` is the fan's whole width.
pub fn fan(speed: Range, angle: f64, spread: f64) -> Ballistic {
    if speed == Range::ZERO {
        return Ballistic::Still;
    }
    let direction = match tidy(spread.abs()) {
        360.0.. => Direction { law: Law::RingRandom, ..Direction::default() },
        0.0 => Direction { angle: tidy(angle), ..Direction::default() },
        spread => {
            Direction { law: Law::FanRandom, angle: tidy(angle), spread, ..Direction::default() }
        }
    };
    Ballistic::Polar(Polar { travel: travel(speed), direction })
}

/// The mean direction, whose length is 1 if they all agree.
pub fn agreement(velocities: &[Vec2]) -> Vec2 {
    let sum = velocities.iter().fold(Vec2::ZERO, |sum, velocity| sum + *velocity);
    sum / velocities.iter().map(|velocity| velocity.length()).sum::<f64>().max(STILL)
}

pub fn fitted(velocities: &[Vec2]) -> Ballistic {
    let Travel { speed, wave, .. } = sampled_travel(velocities.iter().map(|one| one.length()));
    if speed < STILL {
        return Ballistic::Still;
    }
    let middle = agreement(velocities);
    // The directions of an even fan that reaches h to each side agree by sin(h) ÷ h.
    let reach = |tenths: u32| (f64::from(tenths) / 10.0).to_radians();
    let tenths = (1..1750).find(|&tenths| reach(tenths).sin() / reach(tenths) < middle.length());
    let spread = tenths.map_or(360.0, |tenths| f64::from(tenths - 1) / 5.0);
    let angle = (middle.atan2().to_degrees() * 2.0).round() / 2.0;
    fan(Range(speed - wave / 2.0, speed + wave / 2.0), angle, spread)
}

pub fn mean_speed(emitter: &Emitter) -> f64 {
    mean(velocities(emitter, 16).iter().map(|one| one.length()))
}

/// Some of the velocities that an emitter's particles start with.
pub fn velocities(emitter: &Emitter, count: usize) -> Vec<Vec2> {
    let speed = |travel: &Travel, random: f64| travel.speed + travel.wave * (random - 0.5);
    let one = |[first, second]: [f64; 2]| match &emitter.ballistic {
        Ballistic::Polar(Polar { travel, direction }) => {
            let is_ring = direction.law == Law::RingRandom || emitter.placement.outward;
            let spread = if is_ring { 360.0 } else { direction.spread };
            let angle = direction.angle + spread * (first - 0.5);
            Vec2::from_angle(angle.to_radians()) * speed(travel, second)
        }
        Ballistic::Cartesian(both) => Vec2::new(speed(&both.x, first), speed(&both.y, second)),
        _ => Vec2::ZERO,
    };
    (0..count).map(chances).map(one).collect()
}
