//! A pool that is refilled each frame, as a rate, a burst or a population.

use super::Engine;
use super::keys::Keys;
use crate::convert::import::{Draft, FRAME, Reader, pool};
use crate::convert::tidy;
use crate::effect::{Burst, Population};
use crate::message::message;
use crate::schema::Whole;
use crate::values::Range;

/// Below this many seconds, the frame that an engine runs over by is worth keeping.
const BRIEF: f64 = 0.5;

pub fn read(keys: &Keys, effect: &mut Draft, engine: Engine) {
    let cap = keys.number("maxParticles", 0.0).trunc().max(0.0);
    let (lifespan, variance) = keys.varied("particleLifespan");
    let lifetime = Range(tidy(lifespan - variance).max(0.0), tidy(lifespan + variance).max(0.0));
    // A particle that draws a life below zero is never seen.
    let seen = if lifespan < variance { lifetime.1 / (2.0 * variance) } else { 1.0 };
    let stated = keys.number("emissionRate", 0.0);
    let rate = if stated > 0.0 { stated } else { cap / lifespan.max(0.0) };
    if stated > 0.0 && engine != Engine::Creator {
        effect
            .notes
            .add(message!("emissionRate is used, as in Cocos Creator; cocos2d-x ignores it"));
    }
    let seconds = if keys.has("duration") {
        keys.number("duration", 0.0)
    } else {
        effect.notes.add(message!("it has no duration, so it emits without end"));
        -1.0
    };
    let frames = (seconds / FRAME + 1e-4).floor() + 1.0;
    effect.preset.looping = seconds < 0.0;
    effect.preset.duration = match seconds {
        ..0.0 => lifetime.1.ceil().clamp(1.0, 10.0),
        ..BRIEF => tidy(frames * FRAME),
        _ => tidy(seconds),
    };
    let emitting = if seconds < 0.0 { f64::INFINITY } else { effect.preset.duration };
    effect.emitter().lifetime = lifetime;
    if cap == 0.0 || lifetime.1 < 0.001 {
        effect
            .notes
            .add(message!("it shows nothing, because its maxParticles or its lifespan is 0"));
        return;
    }

    let emission = &mut effect.emitter().emission;
    if frames == 1.0 && seconds >= 0.0 {
        let count = Whole(((rate * FRAME + 1e-4).floor().min(cap) * seen).round() as u64);
        emission.bursts.push(Burst { count, ..Burst::default() });
        return;
    }
    // No frame brings more than a poolful.
    let rate = rate.min(cap / FRAME) * seen;
    if pool::has_room(lifetime, rate, emitting, cap) {
        emission.rate = tidy(rate);
        return;
    }
    // A place stands empty for the frame of a death, and one more for each birth that is not seen.
    let delay = if lifetime.is_fixed() { 0.0 } else { tidy(FRAME / seen) };
    let fill = Some(tidy(pool::filling_time(lifetime, rate / cap)));
    emission.population = Some(Population { count: Whole(cap as u64), delay, fill });
    effect.notes.add(pool::note(cap));
}
