//! The names of a preset's images and fonts.

use super::modules;
use crate::effect::{Blob, FILES, Font, Image, Preset, edit_references, redirect, refers_to};
use crate::files::Folder;
use crate::schema::{Step, limits, walk_mut};
use std::path::{Path, PathBuf};

/// How a preset in `folder` names a file, with forward slashes. It is relative unless the two share
/// no folder, as with a system font, which would not move along with the preset.
pub fn name_from(folder: &Folder, file: &Path) -> String {
    let files = &folder.files;
    let file = folder.files.resolve(file);
    let is_near =
        |at: &PathBuf| at.ancestors().any(|up| up.parent().is_some() && file.starts_with(up));
    let folder = files.is_folder(&folder.path).then(|| files.resolve(&folder.path)).filter(is_near);
    let relative = folder.and_then(|at| pathdiff::diff_paths(&file, at));
    relative.unwrap_or(file).to_string_lossy().replace('\\', "/")
}

/// Keeps a preset's images working when it moves to another folder.
pub fn rebase(preset: &mut Preset, from: &Folder, to: &Folder) {
    if from.path != to.path {
        let assets = from.assets();
        edit_references(&mut preset.emitters, FILES, |name| {
            if !preset.files.contains_key(name) {
                *name = name_from(to, &assets.path_of(name));
            }
        });
    }
}

/// Puts a file into the image or the font at `path`.
pub fn assign(preset: &mut Preset, path: &[Step], name: &str) {
    if let [_, Step::Index(index), module, _] = path
        && let Some(emitter) = preset.emitters.get_mut(*index)
    {
        if *module == "text".into() && emitter.text.is_none() {
            modules::TEXT.add_to(emitter);
        } else if *module == "sprite".into() && !matches!(emitter.sprite.image, Image::File(_)) {
            emitter.sprite.flipbook = None;
        }
    }
    walk_mut(preset, &mut |place, node| {
        if place.path == path {
            node.assign(&Image::File(name.into()));
            node.assign(&Font::File(name.into()));
        }
    });
}

/// Puts inside the preset the files that it names and `folder` has. Gives their names.
pub fn take_in(preset: &mut Preset, folder: &Folder) -> Vec<String> {
    let assets = folder.assets();
    let outside = preset.named_files().into_iter().filter(|it| !preset.files.contains_key(it.1));
    let read = |(_, name): (_, &str)| Some((name.to_owned(), assets.decode(name, Ok).ok()?));
    let found: Vec<_> = outside.filter_map(read).collect();
    let add = |(name, bytes): (String, Vec<u8>)| {
        preset.files.insert(name.clone(), Blob(bytes.into()));
        name
    };
    found.into_iter().map(add).collect()
}

/// Puts a file inside the preset, and has `refer` name it. It takes the place of another file called
/// `wanted`, unless that is still used. Gives its name.
pub fn carry(
    preset: &mut Preset,
    (wanted, file): (&str, Blob),
    refer: impl FnOnce(&mut Preset, &str),
) -> String {
    let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, ""));
    let is_free = |name: &String| match preset.files.get(name) {
        Some(other) => *other == file,
        None => !refers_to(preset, FILES, name),
    };
    let numbered = (2..=limits::ITEMS + 2).map(|number| format!("{stem}-{number}.{ending}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    let mut name = names.find(is_free).unwrap_or_else(|| wanted.to_owned());
    refer(preset, &name);
    if !refers_to(preset, FILES, wanted) {
        redirect(preset, FILES, &name, wanted);
        name = wanted.to_owned();
    }
    preset.files.insert(name.clone(), file);
    name
}

/// The name by which the preset knows a file that is called as this one is.
pub fn namesake<'a>(preset: &'a Preset, file: &Path) -> Option<&'a str> {
    let mut names = preset.named_files().into_iter().map(|named| named.1);
    names.find(|name| name.rsplit(['/', '\\']).next().map(AsRef::as_ref) == file.file_name())
}
