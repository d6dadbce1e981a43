//! Folders. A folder is the emitters that have its name, so it is never empty.

use super::emitters::{self, Landing};
use super::names;
use crate::effect::{Emitter, Preset, unused_name};
use std::collections::BTreeSet;

pub fn members(preset: &Preset, folder: &str) -> BTreeSet<usize> {
    let is_member = |index: &usize| preset.emitters[*index].folder.as_deref() == Some(folder);
    (0..preset.emitters.len()).filter(is_member).collect()
}

/// The folders that have more than one emitter, and all of them among `family`.
pub fn wholly_in(preset: &Preset, family: &BTreeSet<usize>) -> BTreeSet<String> {
    let named: BTreeSet<_> =
        family.iter().filter_map(|&at| preset.emitters.get(at)?.folder.as_ref()).collect();
    let is_whole = |folder: &&String| {
        let members = members(preset, folder);
        members.len() > 1 && members.is_subset(family)
    };
    named.into_iter().filter(is_whole).cloned().collect()
}

/// A game switches emitters and folders by the same names.
pub fn free_name(preset: &Preset, wanted: &str) -> String {
    let has = |it: &Emitter, name: &str| it.name == name || it.folder.as_deref() == Some(name);
    unused_name(wanted, |name| preset.emitters.iter().any(|it| has(it, name)))
}

/// Gives the `folders` of new emitters names that the preset does not have.
pub fn set_apart(preset: &Preset, new: &mut [Emitter], folders: &BTreeSet<String>) {
    let mut taken = folders.clone();
    for folder in folders.iter().filter(|folder| !members(preset, folder).is_empty()) {
        let name =
            unused_name(folder, |name| taken.contains(name) || free_name(preset, name) != name);
        for emitter in new.iter_mut().filter(|it| it.folder.as_ref() == Some(folder)) {
            emitter.folder = Some(name.clone());
        }
        taken.insert(name);
    }
}

/// What an emitter is called in a folder, when its own name is taken elsewhere.
pub fn long_name(folder: &str, name: &str) -> String {
    format!("{folder}/{}", name.rsplit('/').next().unwrap_or(name))
}

/// Its name without its folder's.
pub fn short_name(emitter: &Emitter) -> &str {
    let inside = emitter.folder.as_ref().and_then(|folder| emitter.name.strip_prefix(folder));
    inside.and_then(|rest| rest.strip_prefix('/')).unwrap_or(&emitter.name)
}

/// Returns the name that it got.
pub fn rename(preset: &mut Preset, from: &str, to: &str) -> String {
    let name = free_name(preset, to);
    for index in members(preset, from) {
        let emitter = &preset.emitters[index];
        if short_name(emitter) != emitter.name {
            names::rename_emitter(preset, index, &long_name(&name, &emitter.name));
        }
        preset.emitters[index].folder = Some(name.clone());
    }
    name
}

/// The first place from `place` on that is not in the middle of a folder.
pub fn outside(preset: &Preset, place: usize) -> usize {
    let folder = |at: usize| preset.emitters.get(at)?.folder.as_ref();
    let parts_one = |at: &usize| folder(*at).is_some() && folder(*at) == folder(at.wrapping_sub(1));
    (place..).find(|at| !parts_one(at)).unwrap_or(place)
}

/// Gathers emitters and their sub-emitters in a new folder, where the last of them was. Returns its name.
pub fn gather(preset: &mut Preset, chosen: &BTreeSet<usize>, wanted: &str) -> String {
    let family = emitters::families(preset, chosen);
    let name = free_name(preset, wanted);
    let place = outside(preset, family.last().map_or(0, |last| last + 1));
    for index in emitters::move_to(preset, &family, Landing::Before(place)) {
        preset.emitters[index].folder = Some(name.clone());
    }
    name
}

/// Takes emitters out of their folders, and puts them after what is left of those. Returns their new places.
pub fn take_out(preset: &mut Preset, chosen: &BTreeSet<usize>) -> BTreeSet<usize> {
    let mut family = emitters::families(preset, chosen);
    let after = family.last().map_or(0, |last| last + 1);
    if outside(preset, after) != after {
        family = emitters::move_to(preset, &family, Landing::Before(outside(preset, after)));
    }
    for &index in &family {
        preset.emitters[index].folder = None;
    }
    family
}

/// Emitters that have moved join the folder that they are now in the middle of, and leave one that they
/// no longer touch. The folders that moved whole stay as they are.
pub fn settle(preset: &mut Preset, moved: &BTreeSet<usize>) {
    let (Some(first), Some(last)) = (moved.first(), moved.last()) else { return };
    let folder = |at: usize| preset.emitters.get(at)?.folder.clone();
    let before = folder(first.wrapping_sub(1));
    let after = folder(last + 1);
    for &index in moved {
        let own = &preset.emitters[index].folder;
        let is_whole = own.as_ref().is_some_and(|own| members(preset, own).is_subset(moved));
        if before.is_some() && before == after {
            preset.emitters[index].folder.clone_from(&before);
        } else if !is_whole && *own != before && *own != after {
            preset.emitters[index].folder = None;
        }
    }
}
