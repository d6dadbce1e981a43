//! Brings an imported preset within the limits, so that one odd value costs no more than itself.

use super::{Draft, Imported, Notes};
use crate::effect::{Emitter, FILES, Image, Preset, Shape, refers_to};
use crate::message::{Message, message};
use crate::runtime::{Assets, Effect};
use crate::schema::{Bounds, Node, Problem, Step, Whole, limits, path_text, walk_mut};
use crate::values::{Range, Xy};
use std::path::Path;

/// Each round thins the busiest emitter to a quarter, or takes one emitter out.
const MAX_ROUNDS: usize = 2 * limits::EMITTERS;
/// An emitter with fewer particles is not what makes an effect too expensive.
const HEAVY: f64 = 100.0;

/// The effect that it gives plays.
pub fn repair(Draft { name, mut preset, notes }: Draft) -> Result<Imported, Message> {
    for emitter in preset.emitters.iter_mut() {
        let notes = notes.about(&emitter.name);
        clamp(emitter, &notes);
        limit_a_stepped_life(emitter, &notes);
    }
    clamp(&mut preset, &notes);
    let mut rounds = 0..MAX_ROUNDS;
    while let Err(problem) =
        Effect::compile(&without_art(&preset), &mut Assets::beside(Path::new("")))
    {
        if rounds.next().is_none() || !lighten(&mut preset, &problem, &notes) {
            return Err(message!("it cannot become a preset: {}", problem));
        }
    }
    let emitters = &preset.emitters;
    preset.files.retain(|name, _| refers_to(emitters, FILES, name));
    Ok(Imported { name, preset, notes: notes.all() })
}

/// Brings every number within its field's bounds.
fn clamp(root: &mut dyn Node, notes: &Notes) {
    walk_mut(root, &mut |place, node| {
        let Bounds(low, high) = place.field.bounds;
        let limit = |number: f64| {
            let allowed = if number.is_nan() { 0.0 } else { number }.clamp(low, high);
            if allowed != number {
                notes.add(message!("{} is limited to {}", path_text(&place.path), allowed));
            }
            allowed
        };
        if let Some(number) = node.get_mut::<f64>() {
            *number = limit(*number);
        } else if let Some(range) = node.get_mut::<Range>() {
            *range = Range(limit(range.0), limit(range.1));
        } else if let Some(point) = node.get_mut::<Xy>() {
            *point = Xy::new(limit(point.x), limit(point.y));
        } else if let Some(Whole(count)) = node.get_mut()
            && !(low..=high).contains(&(*count as f64))
        {
            *count = limit(*count as f64) as u64;
        }
    });
}

fn limit_a_stepped_life(emitter: &mut Emitter, notes: &Notes) {
    let Emitter { forces, noise, collision, lifetime, .. } = emitter;
    let longest = limits::STEPPED_SECONDS;
    if (forces.is_some() || noise.is_some() || collision.is_some()) && lifetime.high() > longest {
        *lifetime = Range(lifetime.0.min(longest), lifetime.1.min(longest));
        notes.add(message!("{} is limited to {}", "lifetime", longest));
    }
}

/// For a trial. Textures have been read through already, and many effects may share a large one.
fn without_art(preset: &Preset) -> Preset {
    let mut bare = preset.clone();
    bare.files.clear();
    for emitter in bare.emitters.iter_mut() {
        emitter.sprite = Default::default();
        if matches!(emitter.shape, Shape::Image(_)) {
            emitter.shape = Shape::Point;
        }
        let trail = emitter.trail.iter_mut().map(|trail| &mut trail.strip);
        for strip in trail.chain(emitter.ribbon.iter_mut().map(|ribbon| &mut ribbon.strip)) {
            strip.image = Image::Builtin("band".into());
        }
    }
    bare
}

/// Thins an emitter, or takes one out. False if neither can help.
fn lighten(preset: &mut Preset, problem: &Problem, notes: &Notes) -> bool {
    let load = |index: &usize| load(&preset.emitters[*index]);
    let busiest = (0..preset.emitters.len()).max_by(|a, b| load(a).total_cmp(&load(b)));
    let Some(busiest) = busiest else { return false };
    let is_about_cost = problem.path.get(2).is_none_or(|field| *field == "emission".into());
    if is_about_cost && load(&busiest) > HEAVY {
        let emitter = &mut preset.emitters[busiest];
        let note = message!("it emits fewer particles, to stay within the limits");
        notes.about(&emitter.name).add(note);
        thin(emitter);
        return true;
    }
    if preset.emitters.len() == 1 {
        return false;
    }
    let faulty = if let [_, Step::Index(index), ..] = problem.path[..] { index } else { busiest };
    let name = preset.emitters[faulty].name.clone();
    notes.left_out(&name, &problem.message);
    remove(preset, &name);
    true
}

/// Roughly how many particles it has at once, or in a second.
fn load(Emitter { emission, lifetime, .. }: &Emitter) -> f64 {
    let bursts = emission.bursts.iter().map(|burst| burst.count.0 as f64 * burst.cycles.0 as f64);
    let moved = emission.distance.as_ref().map_or(0.0, |distance| distance.max_rate);
    let kept = emission.population.as_ref().map_or(0.0, |all| all.count.0 as f64);
    (emission.rate + moved + bursts.sum::<f64>()) * lifetime.high().max(1.0) + kept
}

fn thin(Emitter { emission, .. }: &mut Emitter) {
    emission.rate /= 4.0;
    if let Some(distance) = &mut emission.distance {
        distance.max_rate /= 4.0;
    }
    if let Some(population) = &mut emission.population {
        population.count.0 = population.count.0.div_ceil(4);
    }
    for burst in emission.bursts.iter_mut() {
        if burst.count.0 >= burst.cycles.0 {
            burst.count.0 = burst.count.0.div_ceil(4);
        } else {
            burst.cycles.0 = burst.cycles.0.div_ceil(4);
            burst.interval = (burst.interval * 4.0).min(limits::SECONDS);
        }
    }
}

/// With its sub-emitters.
fn remove(preset: &mut Preset, name: &str) {
    let mut gone = vec![name.to_owned()];
    while let Some(name) = gone.pop() {
        preset.emitters.retain(|emitter| emitter.name != name);
        let is_child =
            |one: &&Emitter| one.parent.as_ref().is_some_and(|parent| parent.emitter == name);
        gone.extend(preset.emitters.iter().filter(is_child).map(|child| child.name.clone()));
    }
}
