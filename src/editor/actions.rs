//! Does what controls, menus and keys ask for, once the panels have let go of the document.

use super::app::App;
use super::commands::Command;
use super::dialogs::{self, Question};
use super::edits::modules::Module;
use super::edits::{clipboard, emitters, names};
use super::filing::{Errand, Next};
use super::panels::{effect, inspector};
use super::rails::{self, generate, reshape, usage};
use super::selection::Tab;
use super::stage::Tool;
use super::widgets::form;
use super::words::{tr, tr_with};
use crate::ballistics::Rail;
use crate::effect::{Collider, Outline, Role};
use crate::math::Xy;
use crate::schema::limits;
use eframe::egui::{ViewportCommand, gui_zoom};
use kurbo::ParamCurveExtrema;

pub enum Request {
    Run(Command),
    Browse(Errand),
    /// Text from the clipboard.
    Paste(String),
    CopyModule(&'static Module),
    AddCollider((Outline, &'static str)),
    AddRail(String),
    AddTarget(String),
    ChooseRail(String),
    /// A rail about the selected emitter.
    AdoptRail(Rail),
    ShowColliders,
}

impl App {
    pub fn serve(&mut self) {
        for request in std::mem::take(&mut self.requests) {
            self.selection.fit(&self.document.preset);
            self.answer(request);
        }
        self.selection.fit(&self.document.preset);
    }

    fn answer(&mut self, request: Request) {
        let near = self.emitter().map_or(Xy::ZERO, |emitter| emitter.position);
        let (index, folder) = (self.selection.emitter, self.document.folder().to_owned());
        let preset = &mut self.document.preset;
        match request {
            Request::Run(command) => self.run(command),
            Request::Browse(errand) => self.browse(errand),
            Request::Paste(text) => self.paste(&text),
            Request::CopyModule(module) => {
                self.ctx.copy_text(clipboard::copy_module(preset, &folder, index, module));
            }
            Request::AddCollider((shape, kind)) => {
                let collider = Collider { shape, role: Role::Solid };
                names::insert(&mut preset.colliders, &kind.to_lowercase(), collider);
            }
            Request::AddRail(name) => {
                self.selection.choose_rail(&name);
                preset.rails.entry(name).or_insert_with(generate::swoop);
            }
            Request::AddTarget(name) => {
                let lower = 32.0 * preset.targets.len() as f64;
                let beside = Xy::new(near.x + 192.0, near.y - 96.0 + lower);
                // Anywhere else, it would bend the rail that has just been drawn.
                let place = usage::pinned_end(preset, index, &name).unwrap_or(beside);
                preset.targets.entry(name).or_insert(place);
            }
            Request::ChooseRail(name) => self.selection.choose_rail(&name),
            Request::AdoptRail(mut rail) => {
                let there = kurbo::Affine::translate(near.offset());
                rail.anchors.iter_mut().for_each(|anchor| reshape::map(anchor, there));
                let boxes = rail.segments().map(|curve| curve.bounding_box());
                boxes.reduce(|a, b| a.union(b)).inspect(|area| self.stage.bring_into_view(*area));
                self.adopt(rail);
            }
            Request::ShowColliders => {
                self.selection.tab = Tab::Effect;
                form::reveal(&self.ctx, effect::COLLIDERS);
            }
        }
    }

    /// Gives the selected emitter a rail that lies in the effect's space.
    pub fn adopt(&mut self, rail: Rail) {
        if self.emitter().is_none() {
            self.run(Command::AddEmitter);
        }
        let (preset, purpose) = (&mut self.document.preset, self.stage.purpose);
        let name = usage::adopt(preset, self.selection.emitter, purpose, rail);
        self.selection.anchors.clear();
        self.selection.choose_rail(&name);
        self.stage.use_tool(Tool::Select);
    }

    fn paste(&mut self, text: &str) {
        let (folder, selected) = (self.document.folder().to_owned(), self.selection.emitter);
        let pasted = if clipboard::is_preset(text) {
            let preset = &mut self.document.preset;
            let pasted = clipboard::paste(preset, &folder, selected, text);
            pasted
                .map(|index| self.selection.choose_emitter(preset, index))
                .map_err(|e| e.to_string())
        } else {
            rails::text::parse(text).map(|rail| self.answer(Request::AdoptRail(rail)))
        };
        if let Err(cause) = pasted {
            let takes = tr("Paste takes emitters, modules, anchor lists and SVG path data.");
            self.ask(Question::notice("Nothing was pasted", format!("{cause}\n\n{takes}")));
        }
    }

    /// Whether Copy and Delete mean the rail, and not the emitter.
    fn works_on_rail(&self) -> bool {
        let selection = &self.selection;
        selection.rail.is_some() && (selection.tab == Tab::Rail || !selection.anchors.is_empty())
    }

    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        let (preset, index) = (&self.document.preset, self.selection.emitter);
        let (has_one, has_room) =
            (self.emitter().is_some(), preset.emitters.len() < limits::EMITTERS);
        match command {
            Undo => self.document.can_undo() || self.stage.is_drawing(),
            Redo => self.document.can_redo(),
            AddEmitter => has_room,
            AddChild | Duplicate => has_one && has_room,
            Rename => has_one,
            Copy | Delete => has_one || self.works_on_rail(),
            Raise | Lower => {
                has_one && emitters::neighbour(preset, index, command == Raise).is_some()
            }
            RemoveBackdrop => self.stage.backdrop.is_some(),
            _ => true,
        }
    }

    /// The setting that a command turns on and off.
    pub fn switch(&mut self, command: Command) -> Option<&mut bool> {
        let settings = &mut self.settings;
        Some(match command {
            Command::Grid => &mut settings.grid,
            Command::Snap => &mut settings.snap,
            Command::Handles => &mut settings.handles,
            Command::Paths => &mut settings.paths,
            Command::Graphs => &mut settings.graphs,
            Command::Frames => &mut settings.frames,
            Command::OwnFileDialog => &mut settings.own_file_dialog,
            _ => return None,
        })
    }

    pub fn is_on(&mut self, command: Command) -> bool {
        match command {
            Command::Use(tool) => self.stage.tool() == tool,
            Command::Backwards => self.preview.speed < 0.0,
            _ => self.switch(command).is_some_and(|on| *on),
        }
    }

    fn run(&mut self, command: Command) {
        use Command::*;
        if !self.can(command) {
            return;
        }
        let (on_rail, preview) = (self.works_on_rail(), &mut self.preview);
        match command {
            New => self.guard(Next::Template(Box::new(emitters::new_effect()))),
            Open => self.browse(Errand::Open),
            Save => self.save(None),
            SaveAs => self.browse(Errand::Save(None)),
            Export => self.ask(dialogs::Export::default()),
            Backdrop => self.browse(Errand::Backdrop),
            RemoveBackdrop => self.stage.backdrop = None,
            ReloadImages => preview.reload(self.document.folder()),
            Quit => self.guard(Next::Quit),
            Undo | Delete if self.stage.is_drawing() => self.stage.take_back_anchor(),
            Undo => self.document.undo(),
            Redo => self.document.redo(),
            Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Copy | Delete if on_rail => self.edit_rail(command),
            Copy | Delete | AddEmitter | AddChild | Duplicate | Raise | Lower => {
                self.edit_list(command)
            }
            Rename => {
                self.selection.tab = Tab::Emitter;
                inspector::begin_rename(&self.ctx);
            }
            Variations => self.ask(dialogs::Variations::default()),
            Scale => self.ask(dialogs::Rescale::default()),
            Play => preview.playing ^= true,
            Stop | Restart => {
                preview.restart();
                preview.playing = command == Restart;
            }
            Backwards => (preview.speed, preview.playing) = (-preview.speed, true),
            StepBack => preview.step(-1),
            StepForward => preview.step(1),
            Use(tool) => self.stage.use_tool(tool),
            Frame => self.stage.frame_all(),
            ActualSize => self.stage.camera.zoom = 1.0,
            Grid | Snap | Handles | Paths | Graphs | Frames | OwnFileDialog => {
                self.switch(command).into_iter().for_each(|on| *on ^= true);
            }
            ZoomIn => gui_zoom::zoom_in(&self.ctx),
            ZoomOut => gui_zoom::zoom_out(&self.ctx),
            Palette => self.ask(dialogs::Palette::default()),
            Shortcuts => self.ask(dialogs::Shortcuts),
        }
    }

    fn edit_rail(&mut self, command: Command) {
        let (preset, name) =
            (&mut self.document.preset, self.selection.rail.clone().unwrap_or_default());
        let Some(rail) = preset.rails.get_mut(&name) else { return };
        if command == Command::Copy {
            return self.ctx.copy_text(rails::text::to_list(rail));
        }
        let chosen = std::mem::take(&mut self.selection.anchors);
        reshape::remove(rail, &chosen);
        if chosen.is_empty() || rail.anchors.len() < 2 {
            names::remove_rail(preset, &name);
        }
    }

    fn edit_list(&mut self, command: Command) {
        let (index, folder) = (self.selection.emitter, self.document.folder().to_owned());
        let preset = &mut self.document.preset;
        let family = emitters::family(preset, index);
        let after = family.last().map_or(0, |last| last + 1);
        let (added, place) = match command {
            Command::Copy => {
                return self.ctx.copy_text(clipboard::copy_emitter(preset, &folder, index));
            }
            Command::AddEmitter => (vec![emitters::starter()], preset.emitters.len()),
            Command::AddChild => (vec![emitters::child_of(&preset.emitters[index])], after),
            Command::Duplicate => {
                (family.iter().map(|&at| preset.emitters[at].clone()).collect(), after)
            }
            Command::Delete => {
                let gone =
                    tr_with("Deleted “{}”. Undo brings it back.", &[&preset.emitters[index].name]);
                self.stage.announce(&self.ctx, gone);
                emitters::remove(preset, index);
                (Vec::new(), index.min(preset.emitters.len().saturating_sub(1)))
            }
            _ => {
                let to =
                    emitters::neighbour(preset, index, command == Command::Raise).unwrap_or(index);
                emitters::reorder(preset, index, to);
                (Vec::new(), to)
            }
        };
        emitters::insert(preset, place, added);
        self.selection.choose_emitter(preset, place);
    }
}
