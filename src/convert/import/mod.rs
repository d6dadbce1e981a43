//! Other tools' effects as presets.

mod bulletml;
mod designer;
pub(super) mod disc;
mod engine;
mod enoki;
mod fit;
mod godot;
pub(super) mod notes;
mod pixi;
mod pool;
pub(super) mod reader;
mod repair;
pub(super) mod tree;
mod unity;
mod unpack;
mod unread;

pub(super) use notes::Notes;
pub(super) use reader::Reader;
pub use unpack::unpack;

use super::picture::Picture;
use super::{drill, tidy};
use crate::effect::{Emitter, Image, Preset};
use crate::files::{Files, Folder, folder_of, has_extension};
use crate::message::{Message, message, quoted};
use crate::runtime::loading::refuse_lfs_pointer;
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
            "bulletml" | "bml" | "xml" if extension != "xml" || bulletml::is_in(&bytes) => {
                vec![bulletml::read(&bytes, &stem, rank.unwrap_or(USUAL_RANK))?]
            }
            "plist" | "pex" | "xml" => vec![designer::read(&bytes, &stem, folder, y_axis)?],
            "js" if text(&bytes).is_ok_and(pixi::is_in_script) => {
                pixi::read_script(text(&bytes)?, &stem, folder)?
            }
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
    let bytes = super::read_within(files, file, limits::FILE_BYTES)?;
    refuse_lfs_pointer(&bytes)?;
    Ok(bytes)
}

/// A file that only helps an import, so that one which cannot be read counts as absent.
fn read_json(files: &dyn Files, file: &Path) -> Option<serde_json::Value> {
    let bytes = read(files, file).ok()?;
    serde_json::from_str(text(&bytes).ok()?).ok().map(|tree::Tree(value)| value)
}

pub(super) fn text(bytes: &[u8]) -> Result<&str, Message> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        message!("line {} is not UTF-8 text; save the file as UTF-8", line)
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// One effect that cannot be repaired does not keep the others in its file from opening.
fn playable(drafts: Vec<Draft>) -> Result<Vec<Imported>, Message> {
    let has_several = drafts.len() > 1;
    let mut kept: Vec<Imported> = Vec::new();
    let refusals = Notes::default();
    for mut draft in drafts {
        let is_taken = |name: &str| kept.iter().any(|other| other.name.eq_ignore_ascii_case(name));
        draft.name = crate::effect::unused_name(&draft.name, is_taken);
        let name = quoted(&draft.name);
        match repair::repair(draft) {
            Ok(effect) => kept.push(effect),
            Err(cause) if has_several => refusals.left_out(name, cause),
            Err(cause) => return Err(cause),
        }
    }
    let Some(first) = kept.first_mut() else { return Err(Message::list(refusals.all(), "; ")) };
    first.notes.extend(refusals.all());
    Ok(kept)
}

/// An effect while it is being imported. It may be past the limits.
pub(super) struct Draft {
    pub name: String,
    pub preset: Preset,
    pub notes: Notes,
}

impl Draft {
    /// It has one emitter, which has yet to be filled in.
    pub fn new(name: &str, notes: &Notes) -> Self {
        let emitters = List(vec![Emitter { name: "particles".into(), ..Emitter::default() }]);
        let preset = Preset { name: name.into(), emitters, ..Preset::default() };
        Self { name: file_stem(name), preset, notes: notes.clone() }
    }

    pub fn emitter(&mut self) -> &mut Emitter {
        &mut self.preset.emitters[0]
    }

    pub fn set_texture(&mut self, stem: &str, picture: Picture) {
        let name = format!("{}.{}", file_stem(stem), picture.extension);
        self.preset.files.insert(name.clone(), picture.file);
        self.emitter().sprite.image = Image::File(name);
    }
}

/// Enough of a file's text to recognise it in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect()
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
