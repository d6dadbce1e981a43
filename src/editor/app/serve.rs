//! Hands each request to the part that serves it.

use super::{App, commands};
use crate::ballistics::Ballistic;
use crate::editor::actions::{backdrop, editing, files};
use crate::editor::panels::inspector;
use crate::editor::requests::{Edit, FileAction, Request};
use crate::editor::stage::Guide;
use crate::editor::state::{Document, Preview, Selection};
use crate::editor::{dialogs, words};
use crate::effect::Emitter;
use eframe::egui::ViewportCommand;

/// What a request asks for in turn is served before the next one.
pub fn all(app: &mut App) {
    app.workspace.selection.fit(&app.workspace.document.preset);
    for request in std::mem::take(&mut app.workspace.requests) {
        app.workspace.ctx.request_repaint();
        one(app, request);
        all(app);
    }
}

fn one(app: &mut App, request: Request) {
    let workspace = &mut app.workspace;
    match request {
        Request::Run(command) => commands::run(app, command),
        Request::Edit(edit) => {
            app.library.is_large &= !matches!(edit, Edit::AddPreset(..));
            editing::apply(workspace, edit);
        }
        Request::File(action) => file_action(app, action),
        Request::Scrub(time) => workspace.preview.scrub(time),
        Request::SetSpeed(speed) => workspace.preview.speed = speed,
        Request::SetLanguage(language) => {
            workspace.settings.language = language;
            words::set_language(language);
        }
        Request::SetExportSettings(settings) => {
            workspace.exported.take_if(|_| settings.format != workspace.settings.export.format);
            workspace.settings.export = settings;
            workspace.remember_export();
        }
        Request::ShowTrial(preset) => workspace.trial = Some(*preset),
        Request::SaveGradient(colors, alphas) => {
            workspace.settings.gradients.push((colors, alphas))
        }
        Request::ForgetGradient(index) => drop(workspace.settings.gradients.remove(index)),
        Request::Ask(question) => app.dialogs.open(dialogs::QuestionDialog::new(question)),
        Request::Announce(news) => app.stage.announce(&workspace.ctx, news),
        Request::ShowDocument(document, report) => {
            show_document(app, *document);
            app.import_report = report;
        }
        Request::ChooseImports(source, found) => {
            app.dialogs.open(dialogs::Imports::new(source, found, workspace.folder()))
        }
        Request::ChooseFile(request) => {
            app.dialogs.open(dialogs::FileBrowser::new(workspace.storage.clone(), request));
        }
        Request::CloseDialogs => app.dialogs.clear(),
        Request::CloseWindow => {
            app.may_close = true;
            workspace.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        Request::BringIntoView(area) => app.stage.bring_into_view(area),
        Request::StartGuide => app.stage.guide = Guide::At(0),
        Request::SearchPresets(words) => {
            workspace.settings.presets = true;
            app.library.filter = Default::default();
            app.library.search = words.into();
        }
        Request::OpenManual(section) => app.dialogs.open(dialogs::Manual::at(section)),
        Request::ListPresetsAgain => app.library.look_again(),
    }
}

fn file_action(App { workspace, picker, importer, exporter, .. }: &mut App, action: FileAction) {
    match action {
        FileAction::Browse(purpose) => picker.browse(workspace, purpose),
        FileAction::Chosen(request, file) => files::use_with_care(workspace, request, file),
        FileAction::Use(purpose, file) => files::use_file(workspace, purpose, file),
        FileAction::Leave(next) => files::leave(workspace, next),
        FileAction::LeaveUnsaved(next) => files::leave_unsaved(workspace, next),
        FileAction::Save(then) => files::save(workspace, then),
        FileAction::Write { file, backup, then } => files::write(workspace, &file, backup, then),
        FileAction::Reload => files::reload(workspace),
        FileAction::Import(file) => importer.start(workspace, file),
        FileAction::Export { out, may_replace } => exporter.start(workspace, out, may_replace),
        FileAction::WriteExport(out, export) => exporter.write(workspace, out, export),
        FileAction::Replace(file, then) => files::replace(workspace, file, then),
        FileAction::DiscardRecovery(copy) => workspace.storage.discard_copy(&copy.id),
    }
}

/// Puts another document on the stage, playing.
pub fn show_document(App { workspace, stage, library, .. }: &mut App, document: Document) {
    workspace.document = document;
    workspace.selection = Selection::default();
    // The first emitters are often a still glow behind the one that makes the effect.
    let moves = |e: &Emitter| e.parent.is_none() && e.ballistic != Ballistic::Still;
    let preset = &workspace.document.preset;
    workspace.selection.choose_emitter(preset, preset.emitters.iter().position(moves).unwrap_or(0));
    workspace.preview = Preview::new(&workspace.folder());
    workspace.storage.watch(workspace.document.file());
    stage.begin_again();
    library.is_large = false;
    workspace.exported = workspace.settings.recall_export(workspace.document.file());
    backdrop::recall(workspace);
    inspector::rewind(&workspace.ctx);
}
