//! Giving the document an image or a font.

use super::Workspace;
use crate::editor::edits::files::{assign, carry, name_from, namesake, take_in};
use crate::editor::requests::Question;
use crate::effect::{Blob, FILES, Font, Image, Preset, redirect};
use crate::files::{Folder, has_extension};
use crate::schema::{Problem, Step};
use std::path::Path;

pub const FONTS: &[&str] = &["ttf", "otf", "ttc"];

/// For the field at `path`.
pub fn use_in_field(workspace: &mut Workspace, path: &[Step], file: &Path) {
    use_art(workspace, file, |preset, name| assign(preset, path, name));
}

/// In place of the file called `old`, wherever that is used.
pub fn use_instead(workspace: &mut Workspace, old: &str, file: &Path) {
    use_art(workspace, file, |preset, name| redirect(preset, FILES, old, name));
    if workspace.is_in_browser() {
        // Other missing files may have come with it.
        let folder = Folder::of(workspace.storage.clone(), file);
        let names = take_in(&mut workspace.document.preset, &folder);
        workspace.document.beside.extend(names);
    }
}

fn use_art(workspace: &mut Workspace, file: &Path, refer: impl FnOnce(&mut Preset, &str)) {
    let is_page = workspace.is_in_browser();
    let preset = &workspace.document.preset;
    let name = if is_page {
        let own = file.file_name().unwrap_or_default().display().to_string();
        namesake(preset, file).map_or(own, str::to_owned)
    } else {
        name_from(&workspace.folder(), file)
    };
    let was_inside = preset.files.contains_key(&name);
    if !is_page && !was_inside {
        refer(&mut workspace.document.preset, &name);
        return workspace.reload_assets();
    }
    match read_if_usable(&workspace.user_files(), file) {
        Ok(blob) => {
            let document = &mut workspace.document;
            let taken = carry(&mut document.preset, (&name, blob), refer);
            if is_page && (!was_inside || taken != name) {
                document.beside.insert(taken);
            }
        }
        Err(problem) => workspace.request(Question::failure("The file cannot be opened", problem)),
    }
}

/// A broken file must not take the place of a good one.
fn read_if_usable(folder: &Folder, file: &Path) -> Result<Blob, Problem> {
    let mut assets = folder.assets();
    let name = file.display().to_string();
    if has_extension(file, FONTS) {
        assets.typeface(&Font::File(name.clone()), 0.0)?;
    } else {
        assets.get(&Image::File(name.clone()))?;
    }
    assets.decode(&name, |bytes| Ok(Blob(bytes.into())))
}
