//! Emitters and modules as text, so that they can go between windows. The text is a whole preset.

use super::files::rebase;
use super::merge::take_in;
use super::modules::{self, Module};
use super::{drives, emitters, folders};
use crate::effect::{Emitter, FILES, Preset, PresetText, refers_to};
use crate::files::Folder;
use crate::schema::{Named, Reference};
use std::collections::BTreeSet;
use std::ops::Range;

const MODULE_MARK: &str = "// Arcspark module: ";

/// These emitters, with all that they name.
fn excerpt(preset: &Preset, folder: &Folder, chosen: Vec<Emitter>) -> String {
    fn used<T: Clone>(all: &Named<T>, emitters: &[Emitter], kinds: &[Reference]) -> Named<T> {
        let kept =
            all.iter().filter(|(name, _)| emitters.iter().any(|e| refers_to(e, kinds, name)));
        Named(kept.map(|(name, thing)| (name.clone(), thing.clone())).collect())
    }
    let collides = chosen.iter().any(|emitter| emitter.collision.is_some());
    let mut parameters = preset.parameters.clone();
    parameters
        .retain(|name, _| chosen.iter().any(|emitter| drives::reads_parameter(emitter, name)));
    let mut excerpt = Preset {
        parameters,
        rails: used(&preset.rails, &chosen, &[Reference::Rail]),
        targets: used(&preset.targets, &chosen, &[Reference::Target]),
        files: used(&preset.files, &chosen, FILES),
        colliders: if collides { preset.colliders.clone() } else { Named::EMPTY },
        emitters: chosen.into_iter().collect(),
        ..Preset::default()
    };
    rebase(&mut excerpt, folder, &folder.at(""));
    excerpt.to_ron()
}

/// Only the folders in `whole` go with them.
pub fn copy_emitters(
    preset: &Preset,
    folder: &Folder,
    chosen: &BTreeSet<usize>,
    whole: &BTreeSet<String>,
) -> String {
    let copy = |index: usize| {
        let mut emitter = preset.emitters[index].clone();
        emitter.folder.take_if(|name| !whole.contains(name));
        emitter
    };
    excerpt(preset, folder, emitters::families(preset, chosen).into_iter().map(copy).collect())
}

pub fn copy_module(preset: &Preset, folder: &Folder, index: usize, module: &Module) -> String {
    let only = module.only(&preset.emitters[index]);
    format!("{MODULE_MARK}{}\n{}", module.title, excerpt(preset, folder, vec![only]))
}

pub fn is_preset(text: &str) -> bool {
    text.contains("emitters")
}

/// Pastes a module into the selected emitter, or adds emitters. Returns those that it added.
pub fn paste(
    preset: &mut Preset,
    folder: &Folder,
    selected: usize,
    text: &str,
) -> Result<Range<usize>, crate::Error> {
    let mut new = PresetText::new(text.as_bytes(), None)?.parse()?;
    rebase(&mut new, &folder.at(""), folder);
    let title = text.lines().next().and_then(|line| line.strip_prefix(MODULE_MARK));
    let module = modules::ALL.iter().find(|module| Some(module.title) == title);
    let end = preset.emitters.len();
    let mut new = take_in(preset, new);
    match (module, new.first(), preset.emitters.get_mut(selected)) {
        (Some(module), Some(from), Some(to)) => {
            (module.copy)(from, to);
            Ok(end..end)
        }
        _ => {
            let named = new.iter().filter_map(|emitter| emitter.folder.clone()).collect();
            folders::set_apart(preset, &mut new, &named);
            emitters::insert(preset, end, new);
            Ok(end..preset.emitters.len())
        }
    }
}
