//! Adding, renaming and removing the things that emitters refer to by name.

use super::{all_modes, modes};
use crate::ballistics::{Ballistic, Polar, Target};
use crate::effect::{
    Drawing, DrawnShape, Emitter, Image, Preset, Shape, Sprite, redirect, references, unused_name,
};
use crate::schema::{Named, Node, Reference, Whole, walk_mut};

/// The rails that an emitter uses. The particles' own comes first.
pub fn rails_of(emitter: &Emitter) -> Vec<String> {
    let parts: [&dyn Node; 2] = [&emitter.ballistic, emitter];
    let names = parts.into_iter().flat_map(|part| references(part, &[Reference::Rail]));
    names.map(|found| found.1.to_owned()).collect()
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
    users: &mut dyn Node,
    kind: Reference,
    from: &str,
    to: &str,
) -> String {
    let Some(thing) = things.remove(from) else { return from.to_owned() };
    let name = insert(things, to, thing);
    redirect(users, &[kind], from, &name);
    name
}

/// Its particles stay as they are, because the seed that its old name gave is written down.
pub fn rename_emitter(preset: &mut Preset, index: usize, to: &str) {
    let from = preset.emitters[index].name.clone();
    if from != to {
        let name = unused_name(to, |name| preset.emitter_named(name).is_some_and(|at| at != index));
        redirect(preset, &[Reference::Emitter], &from, &name);
        let emitter = &mut preset.emitters[index];
        emitter.seed = Some(Whole(emitter.resolved_seed()));
        emitter.name = name;
    }
}

/// Takes names out of the optional fields that hold them.
pub fn forget(preset: &mut Preset, kind: Reference, is_gone: impl Fn(&String) -> bool) {
    walk_mut(preset, &mut |place, node| {
        if place.field.refers_to != Some(kind) {
            return;
        }
        if let Some(name) = node.get_mut::<Option<String>>() {
            name.take_if(|name| is_gone(name));
        }
    });
}

/// Whatever followed the rail stands still instead, and what showed it gets the usual image.
pub fn remove_rail(preset: &mut Preset, name: &str) {
    preset.rails.remove(name);
    forget(preset, Reference::Rail, |other| other == name);
    walk_mut(preset, &mut |_, node| {
        if let Some(Image::Drawn(Drawing { shape: DrawnShape::Rail(rail), .. })) = node.get()
            && rail == name
        {
            node.assign(&Sprite::default().image);
        }
    });
    for Emitter { ballistic, track, shape, .. } in preset.emitters.iter_mut() {
        for mode in all_modes(ballistic, track) {
            if matches!(mode, Ballistic::Rail(motion) if motion.rail == name) {
                *mode = Ballistic::Still;
            }
        }
        if matches!(shape, Shape::Rail(rail) if rail == name) {
            *shape = Shape::Point;
        }
    }
}

/// A flight to the target goes to where it stood instead, and what cannot do without it is removed.
pub fn remove_target(preset: &mut Preset, name: &str) {
    let place = preset.targets.remove(name).unwrap_or_default();
    forget(preset, Reference::Target, |other| other == name);
    walk_mut(preset, &mut |_, node| {
        let named = node.get_mut().filter(|target| **target == Target::Named(name.into()));
        if let Some(target) = named {
            *target = Target::Absolute(place);
        }
    });
    for Emitter { ballistic, shape, beam, .. } in preset.emitters.iter_mut() {
        beam.take_if(|beam| beam.to == name);
        if matches!(shape, Shape::Span(span) if span.to == name) {
            *shape = Shape::Point;
        }
        for mode in modes(ballistic) {
            if let Ballistic::Homing(homing) = mode
                && homing.target == name
            {
                *mode = Ballistic::Polar(Polar {
                    travel: homing.travel.clone(),
                    direction: homing.direction.clone(),
                });
            }
        }
    }
}

pub fn remove_collider(preset: &mut Preset, name: &str) {
    preset.colliders.remove(name);
    for collision in preset.emitters.iter_mut().filter_map(|emitter| emitter.collision.as_mut()) {
        let was_listed = collision.with.iter().any(|other| other == name);
        collision.with.retain(|other| other != name);
        // An empty list alone would mean every collider.
        collision.only_listed |= was_listed && collision.with.is_empty();
    }
}

#[test]
fn an_emitter_whose_only_collider_is_removed_hits_no_other() {
    let text = r#"(version: 1, colliders: {"a": (shape: Floor(y: 1)), "b": (shape: Floor(y: 2))},
        emitters: [(collision: (with: ["a"])), (collision: (with: ["a", "b"])), (collision: ())])"#;
    let mut preset =
        crate::effect::PresetText::new(text.as_bytes(), None).unwrap().parse().unwrap();
    remove_collider(&mut preset, "a");
    let lists = preset.emitters.iter().flat_map(|it| &it.collision);
    let lists: Vec<_> = lists.map(|it| (it.with.len(), it.only_listed)).collect();
    assert_eq!(lists, [(0, true), (1, false), (0, false)]);
}
