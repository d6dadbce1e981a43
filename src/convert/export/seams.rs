//! What would jump where a seamless loop starts again.

use crate::effect::{Emitter, Pick, Preset, Space};
use crate::math::{Ticks, Vec2};
use crate::message::{Message, message, quoted};
use crate::runtime::{Effect, Particle};

/// Pixels or degrees that nobody notices.
const SLIGHT: f32 = 1.0;
const SLIGHT_COLOR: f32 = 0.02;

fn off_a_whole_turn(degrees: f32) -> f32 {
    ((degrees + 180.0).rem_euclid(360.0) - 180.0).abs()
}

/// `effect` is the preset, compiled as a loop.
pub fn jumps(preset: &Preset, effect: &Effect) -> Vec<Message> {
    let period = Ticks::from_seconds(preset.duration);
    let mut player = effect.play();
    let [first, last] = [Ticks::ZERO, period].map(|time| {
        player.seek_seamless(time);
        player.particles().to_vec()
    });
    let mut warnings = Vec::new();
    for (index, emitter) in preset.emitters.iter().enumerate() {
        let mut warn = |what: Message| {
            warnings.push(message!(
                "{} jumps where the loop starts again: {}",
                quoted(&emitter.name),
                what
            ));
        };
        let is_own = |particle: &&Particle| particle.emitter == index;
        let mut pairs = first.iter().filter(is_own).zip(last.iter().filter(is_own));
        if pairs.any(|(a, b)| differ(a, b)) {
            warn(message!("its particles never die, and have changed by then"));
        }
        let strips = [
            emitter.trail.as_ref().map(|it| &it.strip),
            emitter.ribbon.as_ref().map(|it| &it.strip),
            emitter.beam.as_ref().map(|it| &it.strip),
        ];
        if strips
            .iter()
            .flatten()
            .any(|strip| off_a_whole_turn((360.0 * strip.scroll * preset.duration) as f32) > SLIGHT)
        {
            warn(message!("its strip does not scroll by a whole number of images"));
        }
        if emitter.parent.is_some() || !is_seen_at_the_seam(preset, emitter) {
            continue;
        }
        let (from, to) =
            (effect.track_at(index, Ticks::ZERO), effect.track_at(index, period - Ticks::ONE));
        let (gap, spun) = ((to.0 - from.0).length(), off_a_whole_turn(to.1 - from.1));
        if gap > SLIGHT {
            warn(message!("its track ends {} px from its start", format!("{gap:.0}")));
        }
        if spun > SLIGHT {
            warn(message!("its spin ends {}° from a whole turn", format!("{spun:.0}")));
        }
        if let Pick::BirthTime(round) = emitter.color.pick
            && emitter.color.palette.len() > 1
            && off_a_whole_turn((360.0 * preset.duration / round) as f32) > SLIGHT
        {
            warn(message!("its palette's round of {} s does not divide the duration", round));
        }
    }
    warnings
}

/// An emitter that rests across the seam can start anywhere unnoticed.
fn is_seen_at_the_seam(preset: &Preset, emitter: &Emitter) -> bool {
    let emission = &emitter.emission;
    let streams = emission.rate > 0.0
        || emission.distance.is_some()
        || emission.population.is_some()
        || emission.bursts.iter().any(|burst| burst.cycles.0 > 1);
    let rests = emitter.start > 0.0 || emitter.duration.is_some_and(|time| time < preset.duration);
    emitter.space == Space::Local || (streams && !rests)
}

fn differ(a: &Particle, b: &Particle) -> bool {
    let apart = |a: [f32; 2], b: [f32; 2]| (Vec2::from(a) - Vec2::from(b)).length() > SLIGHT;
    apart(a.position, b.position)
        || apart(a.size, b.size)
        || off_a_whole_turn(a.rotation - b.rotation) > SLIGHT
        || a.color.iter().zip(b.color).any(|(a, b)| (a - b).abs() > SLIGHT_COLOR)
}
