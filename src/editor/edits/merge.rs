//! Adds one effect to another, with its rails, targets, parameters and images.

use super::emitters::{self, Landing};
use super::files::rebase;
use super::length::{keep_duration, keep_key_times, set_duration};
use super::{drives, folders, names};
use crate::ballistics::Target;
use crate::effect::{ColliderShape, Emitter, FILES, Preset, Starts, redirect, unused_name};
use crate::files::Folder;
use crate::schema::{Named, Node, Reference, walk_mut};
use crate::values::Xy;
use std::ops::Range;
use std::path::PathBuf;

/// A preset from the browser.
#[derive(Clone)]
pub struct Addition {
    pub name: String,
    pub preset: Preset,
    /// Where its images are.
    pub folder: PathBuf,
    /// Where its origin goes.
    pub at: Xy,
}

impl Addition {
    /// `folder` is that of `preset`. Returns the new emitters.
    pub fn add_to(
        mut self,
        preset: &mut Preset,
        folder: &Folder,
        landing: Landing,
    ) -> Range<usize> {
        rebase(&mut self.preset, &folder.at(self.folder), folder);
        shift(&mut self.preset, self.at);
        let name = folders::free_name(preset, &self.name);
        for emitter in self.preset.emitters.iter_mut() {
            emitter.folder = Some(name.clone());
        }
        add(preset, self.preset, landing)
    }
}

/// Moves a whole effect. One with a mirror stays on the axis that it is mirrored in.
fn shift(preset: &mut Preset, by: Xy) {
    let by = if preset.emitters.iter().any(|it| it.mirror) { Xy::new(0.0, by.y) } else { by };
    let shift = |point: &mut Xy| *point = Xy::new(point.x + by.x, point.y + by.y);
    preset.targets.values_mut().for_each(shift);
    for root in preset.emitters.iter_mut().filter(|emitter| emitter.parent.is_none()) {
        shift(&mut root.position);
    }
    walk_mut(preset, &mut |_, node| {
        if let Some(Target::Absolute(point)) = node.get_mut() {
            shift(point);
        }
        match node.get_mut() {
            Some(ColliderShape::Floor(floor)) => floor.y += by.y,
            Some(ColliderShape::Line(line)) => {
                [&mut line.from, &mut line.to].into_iter().for_each(shift)
            }
            Some(ColliderShape::Circle(circle)) => shift(&mut circle.center),
            Some(ColliderShape::Rectangle(area)) => shift(&mut area.center),
            None => {}
        }
    });
}

/// Each part keeps its timing. Returns the new emitters.
pub fn add(preset: &mut Preset, new: Preset, landing: Landing) -> Range<usize> {
    let duration = new.duration;
    let loops = new.looping;
    let mut added = take_in(preset, new);
    let (place, parent) = match landing {
        Landing::Before(place) => (place, None),
        Landing::InFolder(member) => (member + 1, None),
        Landing::Inside(parent) => (
            emitters::families(preset, &[parent].into()).last().map_or(0, |last| last + 1),
            Some(preset.emitters[parent].clone()),
        ),
    };
    if !loops {
        if parent.is_none() && duration > preset.duration {
            set_duration(preset, duration);
        }
        for emitter in &mut added {
            keep_key_times(emitter, duration, preset.duration);
            if duration < preset.duration || parent.is_some() {
                keep_duration(emitter, duration);
            }
        }
    }
    let place = folders::outside(preset, place);
    let places = place..place + added.len();
    emitters::insert(preset, place, added);
    // The parent is named only now, since one of the new emitters may have had its name.
    if let Some(parent) = parent {
        for index in places.clone() {
            let Emitter { parent: own, starts, .. } = &preset.emitters[index];
            if own.is_none() && matches!(starts, Starts::Cycle | Starts::Once | Starts::FirstPart) {
                emitters::attach(preset, index, &parent, loops);
            }
        }
    }
    places
}

/// Moves over all that the new emitters name, and returns them.
pub fn take_in(preset: &mut Preset, mut new: Preset) -> Vec<Emitter> {
    /// A thing that is here already is shared. Another of the same name gets a new one.
    fn merge<T: PartialEq>(
        here: &mut Named<T>,
        new: Named<T>,
        users: &mut dyn Node,
        kinds: &[Reference],
    ) {
        // From the last, so that "rail" cannot be renamed to a "rail 2" that has yet to move.
        for (name, thing) in new.0.into_iter().rev() {
            if here.get(&name) != Some(&thing) {
                redirect(users, kinds, &name, &names::insert(here, &name, thing));
            }
        }
    }
    // A game sets a parameter by its name, so two of one name and kind become one.
    for (name, parameter) in new.parameters.0.clone() {
        if preset
            .parameters
            .get(&name)
            .is_some_and(|own| own.declaration() != parameter.declaration())
        {
            let free = unused_name(&name, |name| {
                preset.parameters.contains_key(name) || new.parameters.contains_key(name)
            });
            drives::rename_parameter(&mut new, &name, &free.replace(' ', "_"));
        }
    }
    new.parameters
        .0
        .into_iter()
        .for_each(|(name, parameter)| _ = preset.parameters.entry(name).or_insert(parameter));
    merge(&mut preset.rails, new.rails, &mut new.emitters, &[Reference::Rail]);
    merge(&mut preset.targets, new.targets, &mut new.emitters, &[Reference::Target]);
    merge(&mut preset.colliders, new.colliders, &mut new.emitters, &[Reference::Collider]);
    merge(&mut preset.files, new.files, &mut new.emitters, FILES);
    new.emitters.0
}
