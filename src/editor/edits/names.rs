//! Every place where an emitter refers to something by name.

use super::all_legs;
use crate::ballistics::{Ballistic, Target};
use crate::effect::{Emitter, Font, Image, Preset, Shape, unused_name};
use crate::math::Xy;
use crate::schema::{Named, Whole};

pub type Uses = fn(&mut Emitter) -> Vec<&mut String>;

pub fn rails(emitter: &mut Emitter) -> Vec<&mut String> {
    let Emitter { ballistic, track, shape, .. } = emitter;
    let ridden = all_legs(ballistic, track).filter_map(|leg| match leg {
        Ballistic::Rail(motion) => Some(&mut motion.rail),
        _ => None,
    });
    ridden.chain(if let Shape::Rail(name) = shape { Some(name) } else { None }).collect()
}

pub fn targets(emitter: &mut Emitter) -> Vec<&mut String> {
    let Emitter { ballistic, track, forces, .. } = emitter;
    let aimed = all_legs(ballistic, track).filter_map(|leg| match leg {
        Ballistic::Polar(polar) => polar.direction.aim.as_mut(),
        Ballistic::Rail(motion) => motion.pin.as_mut(),
        Ballistic::TwoPoint(flight) => match &mut flight.target {
            Target::Named(name) => Some(name),
            _ => None,
        },
        _ => None,
    });
    let attractors = forces.iter_mut().flat_map(|forces| forces.attractors.iter_mut());
    aimed.chain(attractors.filter_map(|attractor| attractor.target.as_mut())).collect()
}

pub fn colliders(emitter: &mut Emitter) -> Vec<&mut String> {
    emitter.collision.iter_mut().flat_map(|collision| collision.with.iter_mut()).collect()
}

pub fn emitters(emitter: &mut Emitter) -> Vec<&mut String> {
    let host = emitter.track.as_mut().and_then(|track| track.rides_on.as_mut());
    emitter.parent.iter_mut().map(|parent| &mut parent.emitter).chain(host).collect()
}

/// Images and fonts.
pub fn files(emitter: &mut Emitter) -> Vec<&mut String> {
    let (mut names, mut images) = (Vec::new(), vec![&mut emitter.sprite.image]);
    images.extend(emitter.trail.as_mut().map(|trail| &mut trail.strip.image));
    images.extend(emitter.ribbon.as_mut().map(|ribbon| &mut ribbon.strip.image));
    if let Shape::Image(stencil) = &mut emitter.shape {
        images.push(&mut stencil.image);
    }
    match emitter.text.as_mut().map(|text| &mut text.font) {
        Some(Font::File(name)) => names.push(name),
        Some(Font::Sheet(sheet)) => images.push(&mut sheet.image),
        Some(Font::Builtin) | None => {}
    }
    names.extend(images.into_iter().filter_map(|image| match image {
        Image::File(name) => Some(name),
        Image::Builtin(_) => None,
    }));
    names
}

pub fn is_used(emitters: &mut [Emitter], uses: Uses, name: &str) -> bool {
    emitters.iter_mut().flat_map(uses).any(|used| used == name)
}

pub fn redirect(emitters: &mut [Emitter], uses: Uses, from: &str, to: &str) {
    emitters
        .iter_mut()
        .flat_map(uses)
        .filter(|name| *name == from)
        .for_each(|name| *name = to.into());
}

/// Adds a thing under the first free name like `wanted`, and returns that name.
pub fn insert<T>(things: &mut Named<T>, wanted: &str, thing: T) -> String {
    let name = unused_name(wanted, |name| things.contains_key(name));
    things.insert(name.clone(), thing);
    name
}

/// Returns the name that it got.
pub fn rename<T>(
    things: &mut Named<T>,
    emitters: &mut [Emitter],
    uses: Uses,
    from: &str,
    to: &str,
) -> String {
    let Some(thing) = things.remove(from) else { return from.to_owned() };
    let name = insert(things, to, thing);
    redirect(emitters, uses, from, &name);
    name
}

/// Its particles stay as they are, because the seed that its old name gave is written down.
pub fn rename_emitter(preset: &mut Preset, index: usize, to: &str) {
    let from = preset.emitters[index].name.clone();
    if from != to {
        let name = unused_name(to, |name| preset.emitter_named(name).is_some_and(|at| at != index));
        redirect(&mut preset.emitters, emitters, &from, &name);
        let emitter = &mut preset.emitters[index];
        (emitter.seed, emitter.name) = (Some(Whole(emitter.resolved_seed())), name);
    }
}

/// Whatever followed the rail stands still instead.
pub fn remove_rail(preset: &mut Preset, name: &str) {
    preset.rails.remove(name);
    for Emitter { ballistic, track, shape, .. } in preset.emitters.iter_mut() {
        for leg in all_legs(ballistic, track) {
            if matches!(leg, Ballistic::Rail(motion) if motion.rail == name) {
                *leg = Ballistic::Still;
            }
        }
        if matches!(shape, Shape::Rail(rail) if rail == name) {
            *shape = Shape::Point;
        }
    }
}

/// A flight to the target goes to where it stood instead.
pub fn remove_target(preset: &mut Preset, name: &str) {
    let Xy { x, y } = preset.targets.remove(name).unwrap_or_default();
    let forget = |target: &mut Option<String>| drop(target.take_if(|target| target == name));
    for Emitter { ballistic, track, forces, .. } in preset.emitters.iter_mut() {
        for leg in all_legs(ballistic, track) {
            match leg {
                Ballistic::Polar(polar) => forget(&mut polar.direction.aim),
                Ballistic::Rail(motion) => forget(&mut motion.pin),
                Ballistic::TwoPoint(flight) if flight.target == Target::Named(name.into()) => {
                    flight.target = Target::Absolute(x, y);
                }
                _ => {}
            }
        }
        let attractors = forces.iter_mut().flat_map(|forces| forces.attractors.iter_mut());
        attractors.for_each(|attractor| forget(&mut attractor.target));
    }
}

pub fn remove_collider(preset: &mut Preset, name: &str) {
    preset.colliders.remove(name);
    for collision in preset.emitters.iter_mut().filter_map(|emitter| emitter.collision.as_mut()) {
        collision.with.retain(|collider| collider != name);
    }
}
