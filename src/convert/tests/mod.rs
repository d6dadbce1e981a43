//! Importers against their formats' own rules, and exports read back as their engines read them.

mod alpha;
mod animations;
mod backdrops;
mod bulletml;
mod creator;
mod designer;
mod designer_quirks;
mod designer_stepper;
mod designer_textures;
mod drill_in;
mod drill_out;
mod enoki;
mod files;
mod finish;
mod fuzz;
mod likeness;
mod loops;
mod pictures;
mod pixi;
mod pixi_library;
mod rpg_maker;
mod samples;
mod sheets;
mod tracks;

use super::{Format, Imported, Settings};
use crate::effect::{Preset, PresetText};
use crate::files::disk;
use crate::message::Message;
use crate::runtime::{Assets, Effect, Particle, Player};
use image::RgbaImage;
use std::fs;
use std::path::{Path, PathBuf};

const CORPUS: &str = "../shared/corpus";

fn on_disk(path: &Path) -> crate::files::Folder {
    crate::files::Folder { files: disk(), path: path.to_owned() }
}

fn import_file(file: &Path) -> Result<Vec<Imported>, String> {
    super::import(&disk(), file, None).map_err(|cause| cause.to_string())
}

/// Writes the export, and gives its warnings.
fn export(
    preset: &Preset,
    folder: &Path,
    settings: &Settings,
    out: &Path,
    progress: super::export::Progress<'_>,
) -> Result<Vec<String>, String> {
    let export = super::export(preset, &on_disk(folder), settings, out, progress);
    let written = export.and_then(|export| disk().write(&export.outputs).map(|()| export.warnings));
    written.map(|warnings| texts(&warnings)).map_err(|cause| cause.to_string())
}

fn texts(messages: &[Message]) -> Vec<String> {
    messages.iter().map(Message::to_string).collect()
}

/// A scratch folder.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let file = self.path(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        file
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    fn image(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Every file at any depth, hidden ones too, and every empty folder.
    fn contents(&self) -> Vec<String> {
        let mut open = vec![self.path("")];
        let mut found = Vec::new();
        while let Some(path) = open.pop() {
            let inside = fs::read_dir(&path).into_iter().flatten();
            let before = open.len();
            open.extend(inside.map(|entry| entry.unwrap().path()));
            let name = path.strip_prefix(self.path("")).unwrap().to_string_lossy();
            if open.len() == before && !name.is_empty() {
                found.push(name.replace('\\', "/"));
            }
        }
        found.sort();
        found
    }

    fn import(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Imported>, String> {
        import_file(&self.write(name, bytes))
    }

    fn export(
        &self,
        preset: &Preset,
        settings: &Settings,
        name: &str,
    ) -> Result<Vec<String>, String> {
        export(preset, &self.path(""), settings, &self.path(name), &|_| true)
    }
}

/// The only effect in a file of this name and content.
#[track_caller]
fn import(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    let [effect] = Folder::new().import(name, bytes).unwrap().try_into().unwrap();
    effect
}

#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Folder::new().import(name, bytes).unwrap_err()
}

/// A preset from its fields, less the version.
#[track_caller]
fn preset(fields: &str) -> Preset {
    PresetText::new(format!("(version: 1, {fields})").as_bytes(), None).unwrap().parse().unwrap()
}

fn shipped(name: &str) -> Preset {
    disk().read_preset(Path::new(&format!("presets/{name}.ron"))).unwrap().parse().unwrap()
}

#[track_caller]
fn play(preset: &Preset) -> Player {
    Effect::compile(preset, &mut Assets::beside(Path::new(""))).unwrap().play()
}

fn at(preset: &Preset, time: f64) -> Vec<Particle> {
    let mut player = play(preset);
    player.seek(time);
    player.particles().to_vec()
}

fn settings(format: Format) -> Settings {
    Settings { format, ..Settings::default() }
}

/// The frames that an export with these settings has, and its warnings.
#[track_caller]
fn frames(preset: &Preset, settings: &Settings) -> (Vec<RgbaImage>, Vec<String>) {
    let folder = Folder::new();
    let settings = Settings { format: Format::Frames, ..settings.clone() };
    let warnings = folder.export(preset, &settings, "out").unwrap();
    (folder.contents().iter().map(|name| folder.image(name)).collect(), warnings)
}

#[track_caller]
fn assert_near(found: [f32; 2], expected: [f32; 2], tolerance: f32) {
    let miss = (found[0] - expected[0]).hypot(found[1] - expected[1]);
    assert!(miss <= tolerance, "found {found:?}, expected {expected:?}");
}

#[track_caller]
fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{part:?} is not in {message:?}");
}

#[track_caller]
fn assert_noted(notes: &[String], part: &str) {
    assert_says(&notes.join("\n"), part);
}
