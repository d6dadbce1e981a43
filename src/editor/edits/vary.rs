//! Variations on an effect.

use super::modes;
use super::recolor::Recoloring;
use crate::ballistics::Ballistic;
use crate::effect::{Emitter, Preset};
use crate::schema::Whole;
use crate::values::Range;
use rand::{Rng, RngExt};

pub fn new_seed(rng: &mut impl Rng) -> Whole {
    Whole(rng.random_range(1..100_000))
}

/// With another seed, and values changed by up to a factor of 2.5 at an `amount` of 1.
pub fn varied(preset: &Preset, amount: f64, rng: &mut impl Rng) -> Preset {
    let mut preset = Preset { seed: new_seed(rng), ..preset.clone() };
    if amount > 0.0 {
        // One turn of the hue for all, so that the layers still belong together.
        let shift =
            Recoloring { hue: rng.random_range(-180.0..180.0) * amount, ..Recoloring::NONE };
        for emitter in preset.emitters.iter_mut() {
            mutate(emitter, || 2.5_f64.powf(rng.random_range(-amount..amount)));
            shift.apply_to_emitter(emitter);
        }
    }
    preset
}

fn mutate(e: &mut Emitter, mut factor: impl FnMut() -> f64) {
    // Each group shares a factor, and keeps three digits.
    let mut change = |group: &mut [&mut f64]| {
        let factor = factor();
        for value in group {
            **value = format!("{:.2e}", **value * factor).parse().unwrap_or(**value);
        }
    };
    fn ends(range: &mut Range) -> [&mut f64; 2] {
        [&mut range.0, &mut range.1]
    }
    change(&mut [&mut e.emission.rate]);
    change(&mut [&mut e.velocity.gravity.x, &mut e.velocity.gravity.y]);
    for range in [&mut e.size.start, &mut e.velocity.drag, &mut e.rotation.spin] {
        change(&mut ends(range));
    }
    // A guided flight is timed to its life.
    if !e.ballistic.is_guided() {
        change(&mut ends(&mut e.lifetime));
    }
    for burst in e.emission.bursts.iter_mut().filter(|burst| burst.count.0 > 3) {
        let mut count = burst.count.0 as f64;
        change(&mut [&mut count, &mut burst.turn]);
        burst.count = Whole(count as u64);
    }
    for mode in modes(&mut e.ballistic) {
        match mode {
            Ballistic::Polar(polar) => {
                change(&mut [
                    &mut polar.travel.speed,
                    &mut polar.travel.wave,
                    &mut polar.travel.accel,
                ]);
                change(&mut [&mut polar.direction.spread]);
                change(&mut ends(&mut polar.direction.turn_rate));
            }
            Ballistic::Cartesian(axes) => {
                change(&mut [&mut axes.x.speed, &mut axes.x.wave]);
                change(&mut [&mut axes.y.speed, &mut axes.y.wave]);
            }
            Ballistic::Rail(motion) => change(&mut [&mut motion.spread]),
            _ => {}
        }
    }
    if let Some(noise) = &mut e.noise {
        change(&mut [&mut noise.strength]);
    }
}
