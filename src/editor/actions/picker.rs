//! Asking the user for a file: through the system's dialog, or ours where there is none.

use super::Workspace;
use super::art::FONTS;
use crate::convert::{Format, IMPORT_EXTENSIONS};
use crate::editor::requests::{FileAction, FilePurpose, FileRequest, Request};
use crate::editor::storage::{FileQuery, Picked};
use crate::editor::words::tr;
use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "webp"];
const BACKDROPS: &[&str] = &["png", "jpg", "jpeg", "webp", "gif", "json"];
const PALETTES: &[&str] = &["hex", "gpl", "png", "jpg", "jpeg", "webp"];

/// A dialog that ends without a word wakes nobody, so it is looked at this often.
const PATIENCE: Duration = Duration::from_millis(250);

struct Asked {
    request: FileRequest,
    answer: Receiver<Picked>,
    /// The window has lost the focus since, so the system did show a dialog.
    was_seen: bool,
}

#[derive(Default)]
pub struct Picker(Option<Asked>);

impl Picker {
    pub fn browse(&mut self, workspace: &mut Workspace, purpose: FilePurpose) {
        let request = FileRequest { query: query(workspace, &purpose), purpose };
        // A browser's own dialog is the only way to the computer's files.
        let is_desktop = !workspace.is_in_browser();
        let never_came = self.0.take_if(|asked| is_desktop && !asked.was_seen).is_some();
        if never_came || is_desktop && workspace.settings.own_file_dialog {
            workspace.request(Request::ChooseFile(request));
        } else if self.0.is_none() {
            let (sender, answer) = channel();
            workspace.storage.pick(&request.query, sender);
            self.0 = Some(Asked { request, answer, was_seen: false });
            if is_desktop {
                let news = tr(
                    "Waiting for the system's file dialog. If none comes, ask again for the built-in one.",
                );
                workspace.request(Request::Announce(news.into()));
            }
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
        let Some(asked) = &mut self.0 else { return };
        asked.was_seen |= !workspace.ctx.input(|input| input.focused);
        workspace.ctx.request_repaint_after(PATIENCE);
        let picked = answer_of(&asked.answer, asked.was_seen);
        match self.0.take_if(|_| picked.is_some()).map(|asked| asked.request).zip(picked) {
            Some((request, Picked::File(typed))) => {
                // The system has asked about replacing only the name that was typed.
                let file = request.query.complete(typed.clone());
                workspace.request(if file == typed {
                    FileAction::Use(request.purpose, file)
                } else {
                    FileAction::Chosen(request, file)
                });
            }
            Some((request, Picked::NoDialog)) => {
                workspace.request(Request::Announce(String::new()));
                workspace.request(Request::ChooseFile(request));
            }
            Some((_, Picked::Cancelled | Picked::Nothing)) | None => {}
        }
    }
}

/// `None` while the dialog is open. If it ends without an answer, ours takes its place.
fn answer_of(dialog: &Receiver<Picked>, was_seen: bool) -> Option<Picked> {
    match dialog.try_recv() {
        Ok(Picked::Nothing) if !was_seen => Some(Picked::NoDialog),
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
    let openable = [IMPORT_EXTENSIONS, IMAGES, &["gif"]].concat();
    let (title, extensions) = match purpose {
        Open => ("Open or import", &openable[..]),
        Save(_) => ("Save the preset", &["ron"][..]),
        Export => ("Export", &[format][..usize::from(!format.is_empty())]),
        PresetFolder => ("Choose your preset folder", &[][..]),
        Palette => ("Choose a palette or a picture", PALETTES),
        Font(_) => ("Choose a font", FONTS),
        Backdrop => ("Choose a picture or an animation", BACKDROPS),
        Image(_) | Relink(_) => ("Choose an image", IMAGES),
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
        assert!(answer_of(&dialog, true).is_none());
        drop(answer);
        assert!(matches!(answer_of(&dialog, true), Some(Picked::NoDialog)));
    }

    #[test]
    fn nobody_has_cancelled_a_dialog_that_never_took_the_focus() {
        for was_seen in [false, true] {
            let (answer, dialog) = channel();
            answer.send(Picked::Nothing).unwrap();
            assert_eq!(matches!(answer_of(&dialog, was_seen), Some(Picked::NoDialog)), !was_seen);
        }
    }
}
