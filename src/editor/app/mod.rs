//! Owns every part of the editor, and gives the order of work in a frame.

mod commands;
mod keys;
mod layout;
mod pointer;
mod serve;
#[cfg(test)]
mod tests;

use super::actions::{Autosave, Exporter, Importer, Links, Picker, Workspace, backdrop, files};
use super::dialogs::{Dialogs, Recovery};
use super::panels::library::Library;
use super::platform::Platform;
use super::requests::{FileAction, FilePurpose, ImportReport, Next};
use super::stage::{Guide, Stage};
use super::state::{Document, Preview, Selection};
use super::storage::Storage;
use super::{theme, widgets, words};
use eframe::egui::{Id, Key, Popup, Ui, ViewportCommand};
use std::path::Path;
use std::sync::Arc;

pub struct App {
    workspace: Workspace,
    stage: Stage,
    library: Library,
    dialogs: Dialogs,
    picker: Picker,
    importer: Importer,
    exporter: Exporter,
    autosave: Autosave,
    links: Links,
    /// Shown on the stage, where it leaves the effect in sight, until it is dismissed.
    import_report: Option<Box<ImportReport>>,
    /// Unsaved work has been dealt with, so the window may close.
    may_close: bool,
    title: String,
    /// The text box that was being typed in when the last frame ended.
    typing: Option<Id>,
}

impl App {
    pub fn new(
        cc: &eframe::CreationContext<'_>,
        storage: Arc<dyn Storage>,
        file: Option<&Path>,
    ) -> Self {
        let platform = storage.host().map_or(Platform::Desktop, |_| Platform::Browser);
        platform.install(&cc.egui_ctx);
        theme::install(&cc.egui_ctx);
        cc.egui_ctx.add_plugin(words::Splitters);
        cc.egui_ctx.add_plugin(pointer::PointerQueue::default());
        if let Some(state) = &cc.wgpu_render_state {
            widgets::picture::install(state);
        }
        let mut settings = storage.load_settings(cc.storage);
        let library = Library::new();
        words::set_language(settings.language);
        settings.begin_run();
        let is_new_here = settings.recent.is_empty();
        // A tab's files do not outlast it.
        if platform.is_browser() {
            settings.recent = Default::default();
            settings.preset_folder = Default::default();
            settings.backdrops.clear();
        }
        let mut stage = Stage::default();
        stage.guide = if is_new_here { Guide::Offered } else { Guide::Closed };
        stage.last_file =
            settings.recent.first().filter(|last| file.is_none() && storage.is_file(last)).cloned();
        let document = Document::new(library.welcome());
        let mut workspace = Workspace {
            ctx: cc.egui_ctx.clone(),
            preview: Preview::new(&document.folder(storage.workplace())),
            selection: Selection::default(),
            backdrop: None,
            trial: None,
            exported: None,
            requests: Vec::new(),
            storage,
            settings,
            document,
        };
        let mut dialogs = Dialogs::default();
        let mut links = Links::default();
        let recoverable = Autosave::recoverable(&workspace);
        if !recoverable.is_empty() {
            dialogs.open(Recovery::new(recoverable));
        }
        // A link opens before any work is recovered, so that it never takes that work's place.
        links.follow(&mut workspace, |name| library.built_in(name));
        if let Some(file) = file {
            workspace.request(FileAction::Use(FilePurpose::Open, file.into()));
        }
        Self {
            workspace,
            library,
            stage,
            dialogs,
            links,
            picker: Picker::default(),
            importer: Importer::default(),
            exporter: Exporter::default(),
            autosave: Autosave::default(),
            import_report: None,
            may_close: false,
            title: String::new(),
            typing: None,
        }
    }

    /// Deals with whatever has come from outside the window.
    fn begin_frame(&mut self) {
        let ctx = self.workspace.ctx.clone();
        let workspace = &mut self.workspace;
        self.picker.poll(workspace);
        self.exporter.poll(workspace);
        let has_escape = || ctx.input(|input| input.key_pressed(Key::Escape));
        if let Some(export) = self.exporter.running().filter(|_| has_escape()) {
            export.cancel();
        }
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close && workspace.document.is_dirty() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogs.clear();
            workspace.request(FileAction::Leave(Next::Quit));
        }
        // An open dialog may be about the document that these would replace.
        if self.dialogs.is_empty() && workspace.requests.is_empty() {
            let dropped = workspace.storage.take_dropped();
            workspace
                .requests
                .extend(dropped.map(|file| FileAction::Use(FilePurpose::Open, file).into()));
            self.importer.poll(workspace);
            if workspace.storage.watched_file_changed() {
                files::follow_change(workspace);
            }
            self.links.follow(workspace, |name| self.library.built_in(name));
        }
    }

    fn end_frame(&mut self) {
        backdrop::remember(&mut self.workspace);
        let Workspace { ctx, document, .. } = &mut self.workspace;
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let is_still_typing = typing.is_some() && typing == self.typing;
        if !is_still_typing && !ctx.input(|input| input.pointer.any_down()) {
            document.settle();
        }
        self.typing = typing;
        let dirty = document.is_dirty();
        let title = format!("{}{} – Arcspark", document.name(), if dirty { " •" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.autosave.update(&self.workspace, dirty && !self.may_close);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if std::thread::panicking() && self.workspace.document.is_dirty() {
            self.autosave.write_at_once(&self.workspace);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let had_no_dialog = self.dialogs.is_empty();
        let has_keys = had_no_dialog && !Popup::is_any_open(ui.ctx());
        self.begin_frame();
        serve::all(self);
        layout::panels(ui, self);
        // The stage shows this frame's edits.
        serve::all(self);
        layout::stage(ui, self);
        let asked = self.dialogs.show(ui.ctx(), self.exporter.running());
        self.workspace.requests.extend(asked);
        if self.dialogs.is_empty() {
            self.workspace.trial = None;
        }
        if has_keys {
            self.library.is_large &= !ui.input(|input| input.key_pressed(Key::Escape));
            keys::read(&mut self.workspace, &mut self.stage, self.typing.is_some());
        }
        serve::all(self);
        if had_no_dialog && !self.dialogs.is_empty() {
            pointer::hide_tooltips(ui.ctx());
        }
        self.end_frame();
    }

    fn save(&mut self, store: &mut dyn eframe::Storage) {
        self.workspace.storage.save_settings(store, &self.workspace.settings);
    }
}
