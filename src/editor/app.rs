//! The editor's state, the window's layout, and the order of work in a frame.

use super::actions::Request;
use super::commands::{self, Command};
use super::dialogs::{self, Dialog};
use super::document::Document;
use super::exporting::Exporting;
use super::filing::Filing;
use super::importing::Importing;
use super::library::Library;
use super::preview::Preview;
use super::recovery::Recovery;
use super::selection::Selection;
use super::settings::Settings;
use super::stage::{self, Stage};
use super::{edits, panels, theme, widgets, words};
use crate::effect::Emitter;
use eframe::egui::output::OutputEvent;
use eframe::egui::{CentralPanel, Context, Event, Id, Key, Margin, Panel, Ui, ViewportCommand};
use std::path::Path;

/// After a stall, the effect plays on from where it was.
const LONGEST_FRAME: f32 = 0.25;

pub struct App {
    pub ctx: Context,
    pub document: Document,
    pub selection: Selection,
    pub preview: Preview,
    pub settings: Settings,
    /// What controls have asked for in this frame.
    pub requests: Vec<Request>,
    pub stage: Stage,
    pub library: Library,
    /// The last is on top.
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub filing: Filing,
    pub importing: Importing,
    pub exporting: Exporting,
    pub recovery: Recovery,
    /// Unsaved work has been dealt with, so the window may close.
    pub may_close: bool,
    title: String,
    /// The text box that was being typed in when the last frame ended.
    typing: Option<Id>,
}

impl App {
    /// Unsaved work is copied to `recovery`, if there is such a folder.
    pub fn new(cc: &eframe::CreationContext<'_>, recovery: Option<&Path>) -> Self {
        theme::install(&cc.egui_ctx);
        cc.egui_ctx.add_plugin(words::Splitters);
        cc.wgpu_render_state.iter().for_each(widgets::picture::install);
        let stored = cc.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let (settings, library): (Settings, _) = (stored.unwrap_or_default(), Library::new());
        words::speak(settings.language);
        let mut app = Self {
            ctx: cc.egui_ctx.clone(),
            document: Document::new(library.welcome()),
            selection: Selection::default(),
            preview: Preview::new(Path::new("")),
            settings,
            requests: Vec::new(),
            stage: Stage::default(),
            library,
            dialogs: Vec::new(),
            filing: Filing::default(),
            importing: Importing::default(),
            exporting: Exporting::default(),
            recovery: Recovery::new(recovery),
            may_close: false,
            title: String::new(),
            typing: None,
        };
        app.offer_recovery();
        app
    }

    pub fn emitter(&self) -> Option<&Emitter> {
        self.document.preset.emitters.get(self.selection.emitter)
    }

    /// Puts another document on the stage, playing.
    pub fn show(&mut self, document: Document) {
        (self.document, self.selection) = (document, Selection::default());
        // The first emitters are often a still glow behind the one that makes the effect.
        let moves =
            |e: &Emitter| e.parent.is_none() && e.ballistic != crate::ballistics::Ballistic::Still;
        let first = self.document.preset.emitters.iter().position(moves).unwrap_or(0);
        self.selection.choose_emitter(&mut self.document.preset, first);
        self.preview = Preview::new(self.document.folder());
        self.stage.begin_again();
        self.importing.report = None;
        panels::inspector::rewind(&self.ctx);
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let bare = theme::panel(Margin::ZERO);
        let menus = Panel::top("menus").frame(theme::panel(Margin::symmetric(6, 3)));
        menus.show(ui, |ui| panels::menus::show(ui, self));
        let right = Panel::right("inspector").default_size(344.0).size_range(330.0..=640.0);
        right.frame(bare).show(ui, |ui| panels::inspector::show(ui, self));
        let bottom = Panel::bottom("time").resizable(true).default_size(172.0);
        bottom.size_range(110.0..=420.0).frame(theme::panel(Margin::symmetric(8, 5))).show(
            ui,
            |ui| {
                panels::transport::show(ui, self);
                if self.settings.graphs && ui.available_width() > 620.0 {
                    let graphs =
                        Panel::right("graphs").default_size(340.0).size_range(260.0..=700.0);
                    let frame = theme::panel(Margin { left: 8, ..Margin::ZERO });
                    graphs.frame(frame).show(ui, |ui| panels::graphs::show(ui, self));
                }
                panels::timeline::show(ui, self);
            },
        );
        let left = Panel::left("lists").default_size(236.0).size_range(200.0..=620.0);
        left.frame(bare).show(ui, |ui| {
            let frame = theme::panel(Margin::symmetric(8, 5));
            let emitters = Panel::bottom("emitters").resizable(true).default_size(196.0);
            let most = (ui.available_height() - 120.0).max(100.0);
            emitters
                .size_range(100.0..=most)
                .frame(frame)
                .show(ui, |ui| panels::emitters::show(ui, self));
            CentralPanel::no_frame().frame(frame).show(ui, |ui| panels::browser::show(ui, self));
        });
        self.serve();
        self.update_preview();
        CentralPanel::no_frame().show(ui, |ui| stage::show(ui, self));
    }

    fn update_preview(&mut self) {
        let (preset, ctx) = (&self.document.preset, &self.ctx);
        let alone =
            self.selection.alone.then(|| edits::emitters::alone(preset, self.selection.emitter));
        let elapsed = ctx.input(|input| input.stable_dt).min(LONGEST_FRAME);
        self.preview.update(ctx, alone.as_ref().unwrap_or(preset), elapsed.into());
        self.preview.trace(ctx, self.selection.emitter);
    }

    fn keys(&mut self) {
        let ctx = self.ctx.clone();
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.escape();
        }
        // Space also presses the button that has the focus.
        let pressed_a_button = ctx.input(|input| input.key_pressed(Key::Space))
            && ctx.output(|output| {
                output.events.iter().any(|e| matches!(e, OutputEvent::Clicked(_)))
            });
        let busy = pressed_a_button || ctx.input(|input| input.pointer.primary_down());
        let has_focus = ctx.memory(|memory| memory.focused().is_some());
        match commands::pressed(&ctx).filter(|_| !busy) {
            Some(Command::Delete) if has_focus => {}
            command => self.requests.extend(command.map(Request::Run)),
        }
        if !ctx.text_edit_focused() {
            ctx.input(|input| {
                self.requests.extend(input.events.iter().filter_map(|event| match event {
                    Event::Copy => Some(Request::Run(Command::Copy)),
                    Event::Paste(text) => Some(Request::Paste(text.clone())),
                    _ => None,
                }));
            });
        }
    }

    fn escape(&mut self) {
        if self.ctx.input(|input| input.pointer.any_down()) {
            self.ctx.stop_dragging();
            self.document.abandon_gesture();
        } else if self.typing.is_some() && self.document.is_in_gesture() {
            // As an undo, so that Redo brings back a long formula.
            self.document.undo();
        }
        if self.typing.is_none() {
            self.stage.cancel(&mut self.selection);
        }
    }

    fn end_frame(&mut self) {
        let ctx = &self.ctx;
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let types_on = typing.is_some() && typing == self.typing;
        if !types_on && !ctx.input(|input| input.pointer.any_down()) {
            self.document.settle();
        }
        self.typing = typing;
        let dirty = self.document.is_dirty();
        let title = format!("{}{} – Arcspark", self.document.name(), if dirty { " •" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.recovery.keep(ctx, (dirty && !self.may_close).then_some(&self.document));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let free = self.dialogs.is_empty() && !eframe::egui::Popup::is_any_open(ui.ctx());
        self.attend_to_files();
        self.attend_to_import();
        self.attend_to_export();
        self.lay_out(ui);
        dialogs::show(self);
        if free {
            self.keys();
        }
        if !self.requests.is_empty() {
            self.ctx.request_repaint();
        }
        self.serve();
        self.end_frame();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}
