//! Adds one effect to another, with its rails, targets, parameters and images.

use super::emitters::{self, Landing};
use super::files::rebase;
use super::{drives, names, streams};
use crate::effect::{Emitter, FILES, Preset, Starts, redirect, unused_name};
use crate::files::Folder;
use crate::schema::{Named, Node, Reference};
use std::ops::Range;
use std::path::PathBuf;

/// A preset from the browser.
#[derive(Clone)]
pub struct Addition {
    pub name: String,
    pub preset: Preset,
    /// Where its images are.
    pub folder: PathBuf,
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
        add(preset, self.preset, landing)
    }
}

/// Ends what would otherwise emit for longer in a longer effect.
fn keep_duration(emitter: &mut Emitter, duration: f64) {
    if streams(emitter) && emitter.duration.is_none() && emitter.start < duration {
        emitter.duration = Some(((duration - emitter.start) * 1e6).round().max(1e3) / 1e6);
    }
}

/// Each part keeps its timing. Returns the new emitters.
pub fn add(preset: &mut Preset, new: Preset, landing: Landing) -> Range<usize> {
    let (duration, loops) = (new.duration, new.looping);
    let mut added = take_in(preset, new);
    let mut roots: Vec<&mut Emitter> =
        added.iter_mut().filter(|emitter| emitter.parent.is_none()).collect();
    if !loops && (duration < preset.duration || matches!(landing, Landing::Inside(_))) {
        roots.iter_mut().for_each(|root| keep_duration(root, duration));
    }
    let (place, parent) = match landing {
        Landing::Before(place) => {
            if !loops && duration > preset.duration {
                let (old, own) =
                    (preset.duration, preset.emitters.iter_mut().filter(|_| !preset.looping));
                own.filter(|emitter| emitter.parent.is_none())
                    .for_each(|root| keep_duration(root, old));
                preset.duration = duration;
            }
            (place, None)
        }
        Landing::Inside(parent) => (
            emitters::families(preset, &[parent].into()).last().map_or(0, |last| last + 1),
            Some(preset.emitters[parent].clone()),
        ),
    };
    // The parent is named only now, since one of the new emitters may have had its name.
    let places = place..place + added.len();
    emitters::insert(preset, place, added);
    if let Some(parent) = parent {
        let is_root = |emitter: &&mut Emitter| {
            emitter.parent.is_none()
                && matches!(emitter.starts, Starts::Cycle | Starts::Once | Starts::FirstPart)
        };
        preset.emitters[places.clone()]
            .iter_mut()
            .filter(is_root)
            .for_each(|root| emitters::attach(root, &parent, loops));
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
