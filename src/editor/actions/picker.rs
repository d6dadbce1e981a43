//! Asking the user for a file: through the system's dialog, or ours where there is none.

use super::Workspace;
use super::art::FONTS;
use crate::convert::{Format, IMPORT_EXTENSIONS};
use crate::editor::requests::{FileAction, FilePurpose, FileRequest, Request};
use crate::editor::storage::{FileQuery, Picked};
use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "webp"];
const PALETTES: &[&str] = &["hex", "gpl", "png", "jpg", "jpeg", "webp"];

#[derive(Default)]
pub struct Picker(Option<(FileRequest, Receiver<Picked>)>);

impl Picker {
    pub fn browse(&mut self, workspace: &mut Workspace, purpose: FilePurpose) {
        let request = FileRequest { query: query(workspace, &purpose), purpose };
        // A browser's own dialog is the only way to the computer's files.
        if workspace.settings.own_file_dialog && !workspace.is_in_browser() {
            workspace.request(Request::ChooseFile(request));
        } else if self.0.is_none() {
            let (answer, picked) = channel();
            workspace.storage.pick(&request.query, answer);
            self.0 = Some((request, picked));
        }
    }

    /// Among the folders that have been dropped on a page.
    pub fn browse_brought(workspace: &mut Workspace) {
        let purpose = FilePurpose::Open;
        workspace.request(Request::ChooseFile(FileRequest {
            query: query(workspace, &purpose),
            purpose,
        }));
    }

    pub fn poll(&mut self, workspace: &mut Workspace) {
        let picked = self.0.as_ref().and_then(|open| answer_of(&open.1));
        match self.0.take_if(|_| picked.is_some()).map(|open| open.0).zip(picked) {
            Some((request, Picked::File(typed))) => {
                // The system has asked about replacing only the name that was typed.
                let file = request.query.complete(typed.clone());
                workspace.request(if file == typed {
                    FileAction::Use(request.purpose, file)
                } else {
                    FileAction::Chosen(request, file)
                });
            }
            Some((request, Picked::NoDialog)) => workspace.request(Request::ChooseFile(request)),
            Some((_, Picked::Cancelled)) | None => {}
        }
    }
}

/// `None` while the dialog is open. If it ends without an answer, ours takes its place.
fn answer_of(dialog: &Receiver<Picked>) -> Option<Picked> {
    match dialog.try_recv() {
        Ok(picked) => Some(picked),
        Err(TryRecvError::Empty) => None,
        Err(TryRecvError::Disconnected) => Some(Picked::NoDialog),
    }
}

fn query(
    Workspace { document, settings, storage, .. }: &Workspace,
    purpose: &FilePurpose,
) -> FileQuery {
    use FilePurpose::*;
    let format = settings.export.format.extension();
    let (title, extensions) = match purpose {
        Open => ("Open or import", IMPORT_EXTENSIONS),
        Save(_) => ("Save the preset", &["ron"][..]),
        Export => ("Export", &[format][..usize::from(!format.is_empty())]),
        PresetFolder => ("Choose your preset folder", &[][..]),
        Palette => ("Choose a palette or a picture", PALETTES),
        Font(_) => ("Choose a font", FONTS),
        Backdrop | Image(_) | Relink(_) => ("Choose an image", IMAGES),
    };
    let own = document.file().and_then(Path::file_stem).map(|stem| stem.display().to_string());
    let made = || document.name().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let is_bundle = matches!(purpose, Export) && settings.export.format == Format::Bundle;
    let stem = own.unwrap_or_else(made) + if is_bundle { "-bundle" } else { "" };
    // An export may write other files of its stem, such as a sheet beside its table.
    let mut art = document.preset.named_files().into_iter();
    let is_art = matches!(purpose, Export)
        && art.any(|(_, name)| Path::new(name).file_stem() == Some(stem.as_ref()));
    let stem = if is_art { stem + "-export" } else { stem };
    let name = extensions.first().map_or(stem.clone(), |extension| format!("{stem}.{extension}"));
    let near = document.file().into_iter().chain(settings.recent.iter().map(Path::new));
    let folder = near.filter_map(Path::parent).find(|folder| storage.is_folder(folder));
    FileQuery {
        title,
        extensions: extensions.to_vec(),
        folder: folder.map_or_else(|| storage.resolve(Path::new(".")), Path::to_owned),
        new_name: matches!(purpose, Save(_) | Export).then_some(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_that_ends_without_an_answer_is_not_waited_for() {
        let (answer, dialog) = channel();
        assert!(answer_of(&dialog).is_none());
        drop(answer);
        assert!(matches!(answer_of(&dialog), Some(Picked::NoDialog)));
    }
}
