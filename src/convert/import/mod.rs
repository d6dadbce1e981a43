//! Other tools' effects as presets.

mod bulletml;
mod designer;
mod engine;
mod enoki;
mod fit;
mod godot;
mod pixi;
mod pool;
pub(super) mod tree;
mod unity;
mod unpack;
mod unread;

pub use unpack::unpack;

use super::picture::Picture;
use super::{drill, tidy};
use crate::effect::{Emitter, Image, Preset, Shape};
use crate::files::{Files, Folder, folder_of, has_extension};
use crate::message::{Message, message, quoted};
use crate::runtime::{Assets, Effect};
use crate::schema::{List, limits};
use crate::values::Range;
use std::path::Path;
use std::sync::Arc;

/// For a file dialog. Of `.ron` files, only bevy_enoki's `.particle.ron` are foreign.
pub const IMPORT_EXTENSIONS: &[&str] = &[
    "plist", "pex", "js", "ron", "tscn", "tres", "prefab", "unity", "json", "xml", "bulletml",
    "bml",
];
const ENOKI_ENDING: &str = ".particle.ron";
const EXPECTED: &str =
    ".plist, .pex, .tscn, .tres, .prefab, .unity, .json, .xml, .particle.ron, plugins.js";
/// In seconds. What an engine does can depend on its frame rate, and games run at this one.
const FRAME: f64 = 1.0 / 60.0;

pub const USUAL_RANK: f64 = 0.5;

/// One effect from a foreign file.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Imported {
    /// Safe as a file's name, and unique among the effects of one file.
    pub name: String,
    /// Its textures are inside it.
    #[serde(with = "crate::effect::as_text")]
    pub preset: Preset,
    /// Whatever was dropped or guessed.
    pub notes: Vec<Message>,
}

/// Which way y points in a `.plist` or `.pex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum YAxis {
    /// As in Cocos and Particle Designer
    Up,
    /// As in Starling
    Down,
}

/// Whether the file's name says that it needs [`import`].
pub fn is_foreign(file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    if has_extension(file, &["ron"]) {
        return name.ends_with(ENOKI_ENDING);
    }
    has_extension(file, IMPORT_EXTENSIONS) || unread::is_known(file)
}

/// Whether the file is BulletML that reads its rank.
pub fn has_rank(files: &dyn Files, file: &Path) -> bool {
    read(files, file).is_ok_and(|bytes| {
        bulletml::is_in(&bytes) && String::from_utf8_lossy(&bytes).contains("$rank")
    })
}

/// What a file leaves open. Whatever is `None` is guessed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImportOptions {
    pub y_axis: Option<YAxis>,
    /// For Unity's files.
    pub pixels_per_unit: Option<f64>,
    /// BulletML's difficulty, from 0 to 1.
    pub rank: Option<f64>,
}

impl From<Option<YAxis>> for ImportOptions {
    fn from(y_axis: Option<YAxis>) -> Self {
        Self { y_axis, ..Self::default() }
    }
}

/// Every effect in a file: at least one, and each of them plays.
pub fn import(
    files: &Arc<dyn Files>,
    file: &Path,
    options: impl Into<ImportOptions>,
) -> Result<Vec<Imported>, Message> {
    let ImportOptions { y_axis, pixels_per_unit, rank } = options.into();
    let attempt = || {
        let bytes = read(&**files, file)?;
        unread::refuse(file, &bytes)?;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let folder = &Folder { files: files.clone(), path: folder_of(file).to_owned() };
        playable(match extension.as_str() {
            "bulletml" | "bml" => vec![bulletml::read(&bytes, &stem, rank.unwrap_or(USUAL_RANK))?],
            "xml" if bulletml::is_in(&bytes) => {
                vec![bulletml::read(&bytes, &stem, rank.unwrap_or(USUAL_RANK))?]
            }
            "plist" | "pex" | "xml" => vec![designer::read(&bytes, &stem, folder, y_axis)?],
            "js" => drill::read(text(&bytes)?, folder)?,
            "ron" => vec![enoki::read(text(&bytes)?, stem.trim_end_matches(".particle"))?],
            "tscn" | "tres" => vec![godot::read(&**files, file, text(&bytes)?, &stem)?],
            "json" => pixi::read(text(&bytes)?, &stem, folder)?,
            // Creator's prefab is a JSON list, and Unity's is YAML.
            "prefab" if text(&bytes).is_ok_and(|text| text.trim_start().starts_with('[')) => {
                vec![designer::prefab::read(text(&bytes)?, &stem, folder)?]
            }
            "prefab" | "unity" => unity::read(&**files, file, &bytes, pixels_per_unit)?,
            _ => return Err(message!("expected one of these files: {}", EXPECTED)),
        })
    };
    attempt().map_err(|cause: Message| cause.about(file))
}

fn read(files: &dyn Files, file: &Path) -> Result<Vec<u8>, Message> {
    let bytes = files
        .read(file, limits::FILE_BYTES)
        .map_err(|error| message!("cannot read it: {}", error))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(message!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20));
    }
    Ok(bytes)
}

/// A file that only helps an import, so that one which cannot be read counts as absent.
fn read_json(files: &dyn Files, file: &Path) -> Option<serde_json::Value> {
    let bytes = read(files, file).ok()?;
    serde_json::from_str(text(&bytes).ok()?).ok().map(|tree::Tree(value)| value)
}

fn text(bytes: &[u8]) -> Result<&str, Message> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        message!("line {} is not UTF-8 text; save the file as UTF-8", line)
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// One effect that is past a limit does not keep the others in its file from opening.
fn playable(found: Vec<Imported>) -> Result<Vec<Imported>, Message> {
    let (several, mut kept, mut refusals) = (found.len() > 1, Vec::<Imported>::new(), Vec::new());
    for mut effect in found {
        match Effect::compile(&without_art(&effect.preset), &mut Assets::beside(Path::new(""))) {
            Ok(_) => {
                let taken = |name: &str| kept.iter().any(|e| e.name.eq_ignore_ascii_case(name));
                effect.name = crate::effect::unused_name(&effect.name, taken);
                kept.push(effect);
            }
            Err(problem) if several => {
                refusals.push(message!("{} is left out: {}", quoted(&effect.name), problem));
            }
            Err(problem) => refusals.push(message!("it cannot become a preset: {}", problem)),
        }
    }
    let Some(first) = kept.first_mut() else { return Err(Message::list(refusals, "; ")) };
    first.notes.append(&mut refusals);
    Ok(kept)
}

/// For a trial. Textures have been read through already, and many effects may share a large one.
fn without_art(preset: &Preset) -> Preset {
    let mut bare = preset.clone();
    bare.files.clear();
    for emitter in bare.emitters.iter_mut() {
        emitter.sprite = Default::default();
        if matches!(emitter.shape, Shape::Image(_)) {
            emitter.shape = Shape::Point;
        }
        let trail = emitter.trail.iter_mut().map(|trail| &mut trail.strip);
        for strip in trail.chain(emitter.ribbon.iter_mut().map(|ribbon| &mut ribbon.strip)) {
            strip.image = Image::Builtin("band".into());
        }
    }
    bare
}

impl Imported {
    /// An effect of one emitter that has yet to be filled in.
    pub(super) fn new(name: &str) -> Self {
        let emitters = List(vec![Emitter { name: "particles".into(), ..Emitter::default() }]);
        let preset = Preset { name: name.into(), emitters, ..Preset::default() };
        Self { name: file_stem(name), preset, notes: Vec::new() }
    }

    pub(super) fn emitter(&mut self) -> &mut Emitter {
        &mut self.preset.emitters[0]
    }

    pub(super) fn note(&mut self, note: Message) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Notes the first few of the keys that had no effect.
    pub(super) fn ignore<'a>(&mut self, keys: impl Iterator<Item = &'a str>) {
        const MAX_SHOWN: usize = 24;
        let keys: Vec<String> = keys.map(excerpt).collect();
        let shown = keys[..keys.len().min(MAX_SHOWN)].join(", ");
        match keys.len() {
            0 => {}
            1..=MAX_SHOWN => self.note(message!("ignored: {}", shown)),
            count => self.note(message!("ignored: {} and {} more", shown, count - MAX_SHOWN)),
        }
    }

    pub(super) fn set_texture(&mut self, stem: &str, picture: Picture) {
        let name = format!("{}.{}", file_stem(stem), picture.extension);
        self.preset.files.insert(name.clone(), picture.file);
        self.emitter().sprite.image = Image::File(name);
    }
}

/// Enough of a file's text to recognise it in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The note on a `key` whose `text` should have been a number.
pub(super) fn no_number(key: &str, text: &str, used: f64) -> Message {
    message!("{} is {}, which is no number; {} is used", key, quoted(excerpt(text)), used)
}

/// The note on a `key` whose `text` is none of its choices.
pub(super) fn unknown_choice(key: &str, text: &str, used: &str) -> Message {
    message!("{} is {}, which is unknown; {} is used", key, quoted(excerpt(text)), used)
}

/// A name that every system takes for a plain file in the folder that it is put in.
fn file_stem(name: &str) -> String {
    let safe = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    let stem: String = name.chars().take(60).map(safe).collect();
    let stem = stem.trim_matches(['.', ' ']);
    let device = stem.split('.').next().unwrap_or(stem).to_uppercase();
    let numbered = device.len() == 4 && device.ends_with(|c: char| c.is_ascii_digit());
    match if numbered { &device[..3] } else { &device } {
        "" => "effect".into(),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT" => format!("_{stem}"),
        _ => stem.into(),
    }
}

/// `middle` give or take `spread`, whose sign makes no difference.
pub(super) fn about(middle: f64, spread: f64) -> Range {
    Range(tidy(middle - spread.abs()), tidy(middle + spread.abs()))
}
