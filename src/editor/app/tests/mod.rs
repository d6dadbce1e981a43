//! The editor, driven by real pointer and key events without a window.

mod browser;
mod character;
mod chinese;
mod controls;
mod edits;
mod files;
mod folders;
mod frozen;
mod gestures;
mod guidance;
mod help;
mod imports;
mod keyboard;
mod looks;
mod many;
mod monkey;
mod overwriting;
mod page;
mod picture;
mod rails;
mod snapshots;
mod story;

use super::{App, serve};
use crate::editor::actions::Workspace;
use crate::editor::state::Document;
use crate::editor::storage::Desktop;
use crate::editor::words::{self, Language};
use crate::effect::{Emitter, Preset, PresetText};
use crate::files::{Disk, Files};
use crate::runtime::Particle;
use eframe::egui::{self, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const STREAM: &str = "emission: (rate: 10), ballistic: Polar(travel: (speed: 120))";

fn preset(text: &str) -> Preset {
    PresetText::new(text.as_bytes(), None).unwrap().parse().unwrap()
}

/// A looping effect of two seconds with one emitter, called "a".
fn with_emitter(fields: &str) -> Preset {
    preset(&format!(
        "(version: 1, duration: 2, looping: true, emitters: [(name: \"a\", {fields})])"
    ))
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct User(Harness<'static, App>);

impl std::ops::Deref for User {
    type Target = Workspace;
    fn deref(&self) -> &Workspace {
        &self.0.state().workspace
    }
}

impl std::ops::DerefMut for User {
    fn deref_mut(&mut self) -> &mut Workspace {
        &mut self.0.state_mut().workspace
    }
}

impl User {
    /// The window is tall, so that the inspector needs no scrolling.
    fn builder() -> HarnessBuilder<App> {
        Harness::builder()
            .with_size([1280.0, 2400.0])
            .with_step_dt(1.0 / 60.0)
            .with_os(egui::os::OperatingSystem::Nix)
    }

    fn start(builder: HarnessBuilder<App>, recovery: Option<&Path>) -> Self {
        Self(builder.build_eframe(|cc| {
            let mut app = App::new(cc, Arc::new(Desktop::new(&cc.egui_ctx, recovery)), None);
            words::set_language(Some(Language::English));
            app.workspace.settings.own_file_dialog = true;
            // Thumbnails would only slow the tests.
            app.library.search = "rose".into();
            app
        }))
    }

    fn new() -> Self {
        Self::start(Self::builder(), None)
    }

    /// Paused at the start, at actual size about the origin.
    fn editing(preset: Preset) -> Self {
        let mut user = Self::new();
        user.edit(preset);
        user
    }

    /// Every module at once, with every section and every row of rarer settings unfolded.
    fn with_everything(builder: HarnessBuilder<App>) -> Self {
        let mut user = Self::start(builder, None);
        let mut all = crate::editor::edits::emitters::new_effect();
        all.emitters[0].emission.bursts.push(Default::default());
        for module in crate::editor::edits::modules::ALL {
            if module.title != "Shatter" {
                module.add_to(&mut all.emitters[0]);
            }
            crate::editor::widgets::folds::reveal(&user.ctx, module.title);
        }
        all.targets.insert("t".into(), Default::default());
        if let Some(beam) = &mut all.emitters[0].beam {
            beam.to = "t".into();
        }
        if let Some(f) = &mut all.emitters[0].forces {
            f.attractors.push(Default::default());
        }
        user.edit(all);
        // Those that unfold rarer settings are the only buttons that are lower than a row.
        let folds = user.0.query_all_by_role(egui::Role::Button).map(|node| node.rect());
        let folds: Vec<Rect> = folds.filter(|r| r.height() == 18.0 && r.width() > 200.0).collect();
        assert!(folds.len() > 8);
        for fold in folds.iter().rev() {
            user.click_at(fold.center());
        }
        user
    }

    fn edit(&mut self, preset: Preset) {
        self.show(Document::new(preset));
        self.preview.playing = false;
        self.until(|user| user.preview.findings.survey.is_some());
        self.app_mut().stage.camera = Default::default();
        self.wait(2);
    }

    fn app(&self) -> &App {
        self.0.state()
    }

    fn app_mut(&mut self) -> &mut App {
        self.0.state_mut()
    }

    fn show(&mut self, document: Document) {
        serve::show_document(self.app_mut(), document);
    }

    fn wait(&mut self, frames: usize) {
        self.0.run_steps(frames);
    }

    /// For what happens on another thread.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.wait(1);
        }
        self.wait(2);
    }

    fn preset(&self) -> &Preset {
        &self.document.preset
    }

    fn first(&self) -> &Emitter {
        &self.preset().emitters[0]
    }

    fn particles_at(&mut self, seconds: f64) -> Vec<Particle> {
        self.preview.playing = false;
        self.preview.seek(crate::math::Ticks::from_seconds(seconds));
        self.wait(1);
        self.until(|user| user.preview.seeking().is_none());
        self.preview.player.as_mut().unwrap().particles().to_vec()
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The last control of this name, which is the one on top.
    #[track_caller]
    fn rect(&self, name: &str) -> Rect {
        self.0
            .query_all_by_label(name)
            .last()
            .unwrap_or_else(|| panic!("there is no {name:?}"))
            .rect()
    }

    /// The place on the screen of a point of the effect.
    fn at(&self, x: f64, y: f64) -> Pos2 {
        let point =
            self.app().stage.camera.screen_from_world(self.rect("Stage")) * kurbo::Point::new(x, y);
        pos2(point.x as f32, point.y as f32)
    }

    fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    fn send(&mut self, event: Event) {
        self.0.event(event);
        self.wait(1);
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn press(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        self.button(pos, PointerButton::Primary, true);
    }

    fn release(&mut self, pos: Pos2) {
        self.button(pos, PointerButton::Primary, false);
        self.wait(2);
    }

    fn click_at(&mut self, pos: Pos2) {
        // So that it is not the second of a double click.
        self.wait(20);
        self.press(pos);
        self.release(pos);
    }

    fn right_click_at(&mut self, pos: Pos2) {
        self.button(pos, PointerButton::Secondary, true);
        self.button(pos, PointerButton::Secondary, false);
    }

    /// Down and up within one frame, as from a touchpad.
    fn tap(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        let events =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.0.input_mut().events.extend(events);
        self.wait(3);
    }

    fn double_click_at(&mut self, pos: Pos2) {
        self.wait(20);
        self.click_at(pos);
        self.press(pos);
        self.release(pos);
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        let pos = self.rect(name).center();
        self.press(pos);
        self.release(pos);
        self.wait(1);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press(from);
        for n in 1..=4 {
            self.send(Event::PointerMoved(from.lerp(to, n as f32 / 4.0)));
        }
        self.release(to);
    }

    fn drag_world(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.drag(self.at(from.0, from.1), self.at(to.0, to.1));
    }

    #[track_caller]
    fn drag_handle(&mut self, name: &str, x: f64, y: f64) {
        self.drag(self.rect(&format!("Handle: {name}")).center(), self.at(x, y));
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.wait(4);
    }

    fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, key);
    }

    /// Replaces the text of the box that has the focus, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.ctrl(Key::A);
        self.send(Event::Text(text.into()));
        self.key(Key::Enter);
    }

    #[track_caller]
    fn set(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    #[track_caller]
    fn choose(&mut self, list: &str, option: &str) {
        self.click(list);
        self.click(option);
    }

    fn drop_file(&mut self, file: &Path) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(file.to_owned())));
        self.wait(4);
    }

    fn save_as(&mut self, file: &Path) {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.enter(file.to_str().unwrap());
    }

    /// What Ctrl+C puts on the clipboard.
    fn copy(&mut self) -> String {
        self.send(Event::Copy);
        self.copied()
    }

    fn copied(&self) -> String {
        let text = |command: &OutputCommand| {
            if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        };
        self.0.output().platform_output.commands.iter().find_map(text).unwrap()
    }

    fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.into()));
        self.wait(3);
    }
}
