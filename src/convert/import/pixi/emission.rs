//! Waves of particles under a cap, as a rate, bursts or a population.

use super::config::{Config, Spawn};
use crate::convert::import::{Draft, FRAME, pool};
use crate::convert::tidy;
use crate::effect::{Burst, FirstFrame, Population};
use crate::message::message;
use crate::schema::{List, Whole, limits};
use crate::values::Range;

pub fn convert(config: &Config, effect: &mut Draft) {
    let Config { lifetime, interval, wave_size, .. } = *config;
    let waves = config.emitter_lifetime.map(|seconds| count_waves(seconds, interval));
    effect.preset.looping = waves.is_none();
    // A loop holds whole waves, and lasts about as long as a particle.
    let in_a_cycle =
        waves.unwrap_or((lifetime.1.ceil().clamp(1.0, 10.0) / interval).round().max(1.0));
    effect.preset.duration = seconds(in_a_cycle * interval);
    effect.emitter().lifetime = lifetime;
    if in_a_cycle == 0.0 || lifetime.1 == 0.0 {
        return effect.notes.add(message!(
            "it shows nothing, because its lifetime is 0 or its emitterLifetime is within one frequency"
        ));
    }
    let is_spaced = matches!(config.spawn, Spawn::Burst { spacing, .. } if spacing != 0.0);
    if wave_size > 1.0 && (is_spaced || interval > FRAME) {
        pulses(config, in_a_cycle, effect);
    } else {
        stream(config, effect);
    }
}

/// The library stops at the wave that uses the time up. Its rounding decides a tie.
fn count_waves(mut seconds: f64, interval: f64) -> f64 {
    if seconds / interval > 1e6 {
        return (seconds / interval).floor();
    }
    let is_emitted = |_: &u32| {
        seconds -= interval;
        seconds > 0.0
    };
    (0..).take_while(is_emitted).count() as f64
}

/// Precise enough to hold a whole number of intervals.
fn seconds(time: f64) -> f64 {
    ((time * 1e9).round() / 1e9).max(0.001)
}

fn stream(config: &Config, effect: &mut Draft) {
    let Config { lifetime, share, .. } = *config;
    let rate = config.wave_size * config.spawn_chance * share / config.interval;
    let cap = (config.max_particles * share).round().max(1.0);
    let emitting = if effect.preset.looping { f64::INFINITY } else { effect.preset.duration };
    let emitter = effect.emitter();
    if pool::has_room(lifetime, rate, emitting, cap) || emitting <= lifetime.0 {
        emitter.emission.rate = rate;
        // No place comes free in time, so it emits only until it is full.
        emitter.duration =
            (emitting <= lifetime.0 && cap < rate * emitting).then(|| seconds(cap / rate));
        let in_turn =
            emitter.sprite.flipbook.as_ref().filter(|book| book.first == FirstFrame::Index);
        emitter.emission.group = Whole(in_turn.map_or(1, |book| book.frame_count()));
        return;
    }
    let fill = Some(tidy(pool::filling_time(lifetime, rate / cap)));
    emitter.emission.population = Some(Population { count: Whole(cap as u64), delay: 0.0, fill });
    effect.notes.add(pool::note(cap));
}

/// `waves` is how many there are in the effect's duration.
fn pulses(config: &Config, mut waves: f64, effect: &mut Draft) {
    let Config { lifetime, interval, wave_size, spawn_chance, max_particles, .. } = *config;
    let is_endless = effect.preset.looping;
    let waves_lived = |life: f64| (life / interval + 1e-9).floor() + 1.0;
    let mean_waves_lived =
        waves_lived(lifetime.at(0.5)).min(if is_endless { f64::MAX } else { waves });
    let whole_wave = wave_size * spawn_chance;
    let steady_wave = max_particles / mean_waves_lived;
    if whole_wave > steady_wave && is_endless && lifetime.is_fixed() {
        // The waves that had room die in turn, and so make room for the same waves again.
        waves = mean_waves_lived;
        effect.preset.duration = seconds(waves * interval);
    }
    let is_known = (!is_endless || lifetime.is_fixed()) && waves <= limits::ITEMS as f64;
    let runs = if whole_wave <= steady_wave && wave_size <= max_particles {
        vec![(whole_wave, waves)]
    } else if is_known {
        let sizes = capped_waves(config, waves as usize);
        sizes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect()
    } else {
        effect
            .notes
            .add(message!("maxParticles holds it back, so every wave has the average count"));
        vec![(steady_wave.min(whole_wave), waves)]
    };
    let mut bursts = Vec::new();
    let mut passed = 0.0;
    for (size, cycles) in runs {
        // A count is whole, so a chance makes up its mean.
        let mean = size * config.share;
        let count = (size * config.share - 1e-9).ceil();
        if count > 0.0 {
            let time = if passed > 0.0 { seconds(passed * interval) } else { 0.0 };
            let probability = tidy(mean / count);
            let count = Whole(count as u64);
            let cycles = Whole(cycles as u64);
            bursts.push(Burst { time, count, cycles, interval, probability, ..Burst::default() });
        }
        passed += cycles;
    }
    effect.emitter().emission.bursts = List(bursts);
    if spawn_chance < 1.0 {
        effect.notes.add(message!("spawnChance makes every wave smaller by the same share"));
    }
}

/// How many are born in each wave, on average.
fn capped_waves(config: &Config, waves: usize) -> Vec<f64> {
    let Range(shortest, longest) = config.lifetime;
    let survivors = |age: f64| match age - 1e-9 {
        age if age <= shortest => 1.0,
        age if age >= longest => 0.0,
        age => (longest - age) / (longest - shortest),
    };
    let mut sizes: Vec<f64> = Vec::new();
    for _ in 0..waves {
        let earlier = sizes.iter().rev().zip(1..);
        let alive: f64 =
            earlier.map(|(size, ago)| size * survivors(f64::from(ago) * config.interval)).sum();
        sizes.push(
            (config.max_particles - alive).round().clamp(0.0, config.wave_size)
                * config.spawn_chance,
        );
    }
    sizes
}
