//! Opening and saving, and the questions that keep work from being lost on the way.

use super::art::{self, FONTS};
use super::{Autosave, Workspace, backdrop};
use crate::convert;
use crate::editor::edits::files::namesake;
use crate::editor::requests::{
    Edit, FileAction, FilePurpose, FileRequest, Next, Question, Request,
};
use crate::editor::state::Document;
use crate::editor::words::{tr, tr_with};
use crate::effect::Preset;
use crate::files::{Outputs, has_extension};
use crate::message::Message;
use crate::schema::limits;
use std::path::{Path, PathBuf};

/// Takes any file that we can use: a preset, another tool's effect, an image or a font.
fn open(workspace: &mut Workspace, file: PathBuf) {
    let index = workspace.selection.emitter;
    let path = |module: &'static str, field: &'static str| {
        vec!["emitters".into(), index.into(), module.into(), field.into()]
    };
    if has_extension(&file, &["gif"]) || convert::is_sheet_table(&*workspace.storage, &file) {
        backdrop::choose(workspace, &file);
    } else if convert::is_foreign(&file) {
        workspace.request(FileAction::Import(file));
    } else if image::ImageFormat::from_path(&file).is_ok() {
        let name = file.file_name().unwrap_or_default().display().to_string();
        let texture = FilePurpose::Image(path("sprite", "image"));
        let mut question = Question::new("Use this image", name);
        if let Some(old) = namesake(&workspace.document.preset, &file) {
            let relink = FilePurpose::Relink(old.into());
            question =
                question.answer("Replace the old one", FileAction::Use(relink, file.clone()));
        }
        let question = question
            .answer("As the texture", FileAction::Use(texture, file.clone()))
            .answer("As the backdrop", FileAction::Use(FilePurpose::Backdrop, file.clone()))
            .answer("As the palette", FileAction::Use(FilePurpose::Palette, file));
        workspace.request(question);
    } else if has_extension(&file, convert::PALETTE_TEXTS) {
        use_file(workspace, FilePurpose::Palette, file);
    } else if has_extension(&file, FONTS) {
        use_file(workspace, FilePurpose::Font(path("text", "font")), file);
    } else {
        leave(workspace, Next::File(file));
    }
}

/// Goes on to `next`, after asking about unsaved work.
pub fn leave(workspace: &mut Workspace, next: Next) {
    if !workspace.document.is_dirty() {
        return leave_unsaved(workspace, next);
    }
    let text = tr_with("“{}” has changes that are not saved.", &[&workspace.document.name()]);
    let question = Question::new("Save your changes?", text)
        .answer("Save", FileAction::Save(Some(next.clone())))
        .answer("Don't save", FileAction::LeaveUnsaved(next));
    workspace.request(question);
}

pub fn leave_unsaved(workspace: &mut Workspace, next: Next) {
    let show = |document, report| Request::ShowDocument(Box::new(document), report);
    let request = match next {
        Next::Template(preset) => show(Document::new(*preset), None),
        Next::Guide => {
            let empty = Preset { duration: 1.5, looping: true, ..Preset::default() };
            workspace.request(show(Document::new(empty), None));
            Request::StartGuide
        }
        Next::Imported(report) => {
            let has_news = report.flipped.is_some()
                || !report.ranked.is_empty()
                || !report.effect.notes.is_empty();
            let mut document = Document::unsaved(report.effect.preset.clone(), None);
            document.source = Some(report.source.clone());
            show(document, has_news.then_some(report))
        }
        Next::File(file) => match Document::open(&*workspace.storage, &file) {
            Ok(mut document) => {
                if workspace.is_in_browser() {
                    document.detach(workspace.storage.clone(), Some(&file));
                } else {
                    if let Some(file) = document.file() {
                        workspace.settings.note_recent(file);
                    }
                }
                show(document, None)
            }
            Err(error) => Question::failure("The file cannot be opened", error).into(),
        },
        Next::Recovered(copy) => return Autosave::recover(workspace, &copy),
        Next::Quit => Request::CloseWindow,
    };
    workspace.request(request);
}

pub fn save(workspace: &mut Workspace, then: Option<Next>) {
    match workspace.document.file().map(Path::to_owned) {
        Some(file) => save_as(workspace, file, then),
        None => workspace.request(FileAction::Browse(FilePurpose::Save(then))),
    }
}

fn save_as(workspace: &mut Workspace, file: PathBuf, then: Option<Next>) {
    if workspace.is_in_browser() {
        let outcome = workspace.document.download(&*workspace.storage.workplace(), &file);
        return end_save(workspace, outcome, then);
    }
    let Workspace { document, storage, .. } = workspace;
    if !(document.file().is_some_and(|own| storage.is_same_file(own, &file))
        && document.is_behind_file(&**storage))
    {
        return replace(workspace, file, then);
    }
    let text = tr_with(
        "“{}” has changed since this work began. Saving there would lose those changes.",
        &[&file.display()],
    );
    let question = Question::new("The file changed on disk", text)
        .answer("Save as…", FileAction::Browse(FilePurpose::Save(then.clone())))
        .answer("Replace", FileAction::Replace(file, then));
    workspace.request(question);
}

/// Saves over whatever is there, but asks about its comments.
pub fn replace(workspace: &mut Workspace, file: PathBuf, then: Option<Next>) {
    let storage = &workspace.storage;
    let is_plain_file = storage.status(&file).is_some_and(|found| found.size > 0);
    if !(is_plain_file && storage.read_preset(&file).is_ok_and(|old| old.has_comments())) {
        return write(workspace, &file, None, then);
    }
    let mut names = (1..)
        .map(|n| file.with_added_extension(if n == 1 { "bak".into() } else { format!("bak{n}") }));
    let copy = names.find(|copy| !storage.exists(copy)).unwrap_or_default();
    let text = "Saving writes the preset again, without them. The old file can be kept as {}.";
    let text = tr_with(text, &[&copy.file_name().unwrap_or_default().display()]);
    let write = |backup| FileAction::Write { file: file.clone(), backup, then: then.clone() };
    let question = Question::new("The file has comments", text)
        .answer("Keep a copy and save", write(Some(copy)))
        .answer("Drop the comments", write(None));
    workspace.request(question);
}

pub fn write(workspace: &mut Workspace, file: &Path, backup: Option<PathBuf>, then: Option<Next>) {
    let storage = workspace.storage.clone();
    let copied = backup.map_or(Ok(()), |backup| {
        let old = storage.read(file, limits::FILE_BYTES);
        storage.write(&Outputs::one(&backup, old.map_err(|e| Message::verbatim(e).about(file))?))
    });
    let outcome = copied.and_then(|()| workspace.document.save_as(storage.clone(), file));
    if outcome.is_ok() {
        storage.watch(workspace.document.file());
        if let Some(file) = workspace.document.file() {
            workspace.settings.note_recent(file);
        }
    }
    end_save(workspace, outcome, then);
}

fn end_save(workspace: &mut Workspace, outcome: Result<(), Message>, then: Option<Next>) {
    if let Err(cause) = outcome {
        return workspace.request(Question::failure("The file was not saved", cause));
    }
    workspace.remember_export();
    workspace.reload_assets();
    workspace.request(Request::ListPresetsAgain);
    workspace.request(Request::Announce(tr_with("Saved {}", &[&workspace.document.name()])));
    if let Some(next) = then {
        leave_unsaved(workspace, next);
    }
}

/// For when another program has changed the document's file.
pub fn follow_change(workspace: &mut Workspace) {
    let document = &mut workspace.document;
    if !document.file().is_some_and(|file| workspace.storage.exists(file)) {
        document.lose_file();
    } else if document.is_dirty() {
        document.lose_file();
        document.accept_file(&*workspace.storage);
        let text = "Another program changed “{}”, and you have unsaved changes.";
        let question =
            Question::new("The file changed on disk", tr_with(text, &[&document.name()]));
        workspace.request(question.answer("Reload it", FileAction::Reload).or_else("Keep mine"));
    } else {
        reload(workspace);
    }
}

pub fn reload(workspace: &mut Workspace) {
    let outcome = match workspace.document.reload(&*workspace.storage) {
        Ok(()) => Request::Announce(tr("Reloaded: the file changed on disk.").into()),
        Err(error) => Question::failure("The file on disk cannot be opened", error).into(),
    };
    workspace.request(outcome);
}

/// Asks before another file is replaced.
pub fn use_with_care(workspace: &mut Workspace, request: FileRequest, file: PathBuf) {
    let FileRequest { purpose, query } = request;
    if matches!(purpose, FilePurpose::Export) {
        // It asks once it knows all of its files.
        return workspace.request(FileAction::Export { out: file, may_replace: false });
    }
    let is_own =
        matches!(purpose, FilePurpose::Save(_)) && workspace.document.file() == Some(&file);
    if query.new_name.is_none() || is_own || !workspace.storage.workplace().is_file(&file) {
        return use_file(workspace, purpose, file);
    }
    let question = Question::new("Replace this file?", workspace.shown_path(&file));
    workspace.request(question.answer("Replace", FileAction::Use(purpose, file)));
}

pub fn use_file(workspace: &mut Workspace, purpose: FilePurpose, file: PathBuf) {
    match purpose {
        FilePurpose::Open => open(workspace, file),
        FilePurpose::Save(then) => save_as(workspace, file, then),
        FilePurpose::Export => {
            workspace.request(FileAction::Export { out: file, may_replace: true })
        }
        FilePurpose::PresetFolder => workspace.settings.preset_folder = Some(file),
        FilePurpose::Backdrop => backdrop::choose(workspace, &file),
        FilePurpose::Image(path) | FilePurpose::Font(path) => {
            art::use_in_field(workspace, &path, &file)
        }
        FilePurpose::Palette => match convert::read_palette(&*workspace.storage, &file) {
            Ok(colors) => {
                let finish = &mut workspace.document.preset.finish;
                finish.in_games |= !finish.is_pixel_art();
                finish.palette.0 = colors;
                workspace.request(Edit::ShowField(vec!["finish".into(), "palette".into()]));
            }
            Err(cause) => workspace.request(Question::failure("The file cannot be opened", cause)),
        },
        FilePurpose::Relink(old) => art::use_instead(workspace, &old, &file),
    }
}
