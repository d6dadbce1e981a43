//! Closes a seamless loop where a small change of a rate can, and names what would still jump.

use crate::effect::{Emitter, Pick, Preset, Space};
use crate::math::{Ticks, Vec2};
use crate::message::{Message, message, quoted};
use crate::render::{Canvas, Projection};
use crate::runtime::{Assets, Bounds, Effect, Particle, Player};
use crate::values::Range;
use std::collections::HashMap;

/// Pixels or degrees that nobody notices.
const SLIGHT: f32 = 1.0;
const SLIGHT_COLOR: f32 = 0.02;
/// Two frames are compared at this size, and are alike if less than this share of their light differs.
const COMPARED_SIZE: [u32; 2] = [192, 192];
const SLIGHT_LIGHT: f64 = 0.03;
/// The most that a rate is changed by, as a share of it.
const MAX_CHANGE: f64 = 0.35;

/// The preset, compiled as a loop that is closed as far as it can be, and notes on it.
pub fn closed_loop(
    preset: &Preset,
    assets: &mut Assets,
) -> Result<(Effect, Vec<Message>), Message> {
    let mut preset = Preset { looping: true, ..preset.clone() };
    let mut effect = Effect::compile(&preset, assets)?;
    let mut jumps = find_jumps(&preset, &effect);
    let mut notes = Vec::new();
    let duration = preset.duration;
    for (emitter, _) in preset.emitters.iter_mut().zip(&jumps).filter(|it| it.1.is_some()) {
        let change = fit_rates(emitter, duration);
        if change > 1e-6 {
            notes.push(message!(
                "to close the loop, the rates of {} are changed by up to {}%",
                quoted(&emitter.name),
                format!("{:.0}", (100.0 * change).ceil())
            ));
        }
    }
    if !notes.is_empty() {
        effect = Effect::compile(&preset, assets)?;
        jumps = find_jumps(&preset, &effect);
    }
    notes.extend(preset.emitters.iter().zip(jumps).filter_map(|(emitter, jump)| {
        Some(message!("{} jumps where the loop starts again: {}", quoted(&emitter.name), jump?))
    }));
    Ok((effect, notes))
}

/// Makes all that repeats do so a whole number of times in the loop. Returns the largest change.
fn fit_rates(emitter: &mut Emitter, duration: f64) -> f64 {
    let mut largest: f64 = 0.0;
    // The factor for something that happens so many times a second.
    let mut fit = |rate: f64| {
        let factor = (rate * duration).round() / (rate * duration);
        let factor = if (factor - 1.0).abs() <= MAX_CHANGE { factor } else { 1.0 };
        largest = largest.max((factor - 1.0).abs());
        factor
    };
    let Emitter { trail, ribbon, beam, sprite, size, rotation, alpha, color, .. } = emitter;
    let strips = [
        trail.as_mut().map(|it| &mut it.strip),
        ribbon.as_mut().map(|it| &mut it.strip),
        beam.as_mut().map(|it| &mut it.strip),
    ];
    for strip in strips.into_iter().flatten() {
        strip.scroll *= fit(strip.scroll);
        if let Some(book) = &mut strip.flipbook {
            book.fps *= fit(book.fps / (book.columns.0 * book.rows.0) as f64);
        }
    }
    if let Pick::BirthTime(round) = &mut color.pick {
        *round /= fit(1.0 / *round);
    }
    // Other particles are replaced by their likes, whatever they do in their lives.
    if emitter.endless {
        if let Some(beam) = beam.as_mut().filter(|beam| beam.wave != 0.0) {
            beam.wave_speed *= fit(beam.wave_speed / beam.wavelength);
        }
        if let Some(book) = &mut sprite.flipbook {
            book.fps = book.fps.map(|fps| fps * fit(fps / book.frame_count() as f64));
        }
        let Range(low, high) = rotation.spin;
        if low == high {
            rotation.spin = Range::fixed(low * fit(low / 360.0));
        }
        let periods =
            [&mut size.period, &mut rotation.period, &mut alpha.period, &mut color.period];
        for period in periods.into_iter().flatten() {
            *period /= fit(1.0 / *period);
        }
    }
    largest
}

/// For each emitter, why it would jump.
fn find_jumps(preset: &Preset, effect: &Effect) -> Vec<Option<Message>> {
    let period = Ticks::from_seconds(preset.duration);
    let [mut first, mut just_before, mut next] =
        [Ticks::ZERO, period - Ticks::ONE, period].map(|time| {
            let mut player = effect.play();
            player.seek_seamless(time);
            player
        });
    let sudden = sudden_changes(just_before.particles(), next.particles());
    let jump = |(index, emitter): (usize, &Emitter)| {
        if frames_differ([&mut first, &mut next], index) {
            Some(message!("the frame after the last is not the first"))
        } else if emitter.is_drawn() && sudden.contains(&index) {
            Some(message!("its particles change suddenly there"))
        } else {
            jump_of_births(preset, effect, index)
        }
    };
    preset.emitters.iter().enumerate().map(jump).collect()
}

fn frames_differ(mut players: [&mut Player; 2], emitter: usize) -> bool {
    let is_own = |batch: &crate::Batch<'_>| batch.emitter() == emitter;
    let bounds =
        players.iter_mut().filter_map(|it| Bounds::around(it.smooth_batches(&[]).filter(is_own)));
    let Some(area) = bounds.map(Bounds::rect).reduce(|a, b| a.union(b)) else { return false };
    let mut canvas = Canvas::new(COMPARED_SIZE, None);
    let projection = Projection::fitting(area, COMPARED_SIZE);
    let frames = players.map(|it| {
        canvas.draw(it.smooth_batches(&[]).filter(is_own), projection).map(Canvas::premultiplied)
    });
    // What is too much to draw is refused by the export itself.
    let [Ok(first), Ok(next)] = frames else { return false };
    let pairs = || first.iter().zip(next.iter());
    let light: f64 = pairs().map(|(a, b)| f64::from(*a.max(b))).sum();
    pairs().map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() > SLIGHT_LIGHT * light
}

/// The emitters of the particles that differ between two moments that are a tick apart.
fn sudden_changes(before: &[Particle], after: &[Particle]) -> Vec<usize> {
    // Each cycle has the same ids, so the age tells them apart.
    let key = |particle: &Particle| (particle.id, (particle.age * 1000.0).round() as i64);
    let before: HashMap<_, _> = before.iter().map(|particle| (key(particle), particle)).collect();
    let changed = after.iter().filter(|it| before.get(&key(it)).is_some_and(|was| differ(was, it)));
    let mut emitters: Vec<usize> = changed.map(|particle| particle.emitter).collect();
    emitters.dedup();
    emitters
}

fn off_a_whole_turn(degrees: f32) -> f32 {
    ((degrees + 180.0).rem_euclid(360.0) - 180.0).abs()
}

fn differ(a: &Particle, b: &Particle) -> bool {
    let apart = |a: [f32; 2], b: [f32; 2]| (Vec2::from(a) - Vec2::from(b)).length() > SLIGHT;
    let is_seen = a.color[3].max(b.color[3]) > SLIGHT_COLOR;
    is_seen
        && (apart(a.position, b.position)
            || apart(a.size, b.size)
            || off_a_whole_turn(a.rotation - b.rotation) > SLIGHT
            || a.color.iter().zip(b.color).any(|(a, b)| (a - b).abs() > SLIGHT_COLOR))
}

/// A jump in where a stream is born, or in its color, is in every frame alike. So no comparison of
/// frames finds it.
fn jump_of_births(preset: &Preset, effect: &Effect, index: usize) -> Option<Message> {
    let emitter = &preset.emitters[index];
    if emitter.parent.is_some() || !is_seen_at_the_seam(preset, emitter) {
        return None;
    }
    let last = Ticks::from_seconds(preset.duration) - Ticks::ONE;
    let from = effect.track_at(index, Ticks::ZERO);
    let to = effect.track_at(index, last);
    let gap = (to.0 - from.0).length();
    let spun = off_a_whole_turn(to.1 - from.1);
    if gap > SLIGHT {
        return Some(message!("its track ends {} px from its start", format!("{gap:.0}")));
    }
    if spun > SLIGHT {
        return Some(message!("its spin ends {}° from a whole turn", format!("{spun:.0}")));
    }
    let Pick::BirthTime(round) = emitter.color.pick else { return None };
    let is_off = off_a_whole_turn((360.0 * preset.duration / round) as f32) > SLIGHT;
    (is_off && emitter.color.palette.len() > 1)
        .then(|| message!("its palette's round of {} s does not divide the duration", round))
}

/// An emitter that rests across the seam can start anywhere unnoticed.
fn is_seen_at_the_seam(preset: &Preset, emitter: &Emitter) -> bool {
    let emission = &emitter.emission;
    let streams = emission.rate > 0.0
        || emission.distance.is_some()
        || emission.population.is_some()
        || emission
            .bursts
            .iter()
            .any(|burst| burst.levels().any(|it| it.count.0 > 1 && it.interval > 0.0));
    let rests = emitter.start > 0.0 || emitter.duration.is_some_and(|time| time < preset.duration);
    emitter.space == Space::World && streams && !rests
}
