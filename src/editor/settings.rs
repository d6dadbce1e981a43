//! What the editor remembers between runs. A missing field takes its default, and damaged
//! settings are all set aside.

use crate::schema::Whole;
use crate::values::{Curve, Gradient, Xy};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const USUAL_GRID_STEP: f64 = 16.0;
const RECENT_FILES: usize = 10;
const REMEMBERED_EFFECTS: usize = 500;

/// How an effect was last exported. It is kept here, so that the preset stays as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RememberedExport {
    preset: PathBuf,
    settings: crate::convert::Settings,
    out: Option<PathBuf>,
}

/// How a picture or an animation is shown with an effect. It is kept here, so that it is never shipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BackdropSettings {
    pub file: PathBuf,
    /// For a sprite sheet: its grid, and how many of the cells are used.
    pub columns: Whole,
    pub rows: Whole,
    pub frames: Option<Whole>,
    /// `None` keeps the file's own times.
    pub fps: Option<f64>,
    /// Otherwise the last frame stays.
    pub repeats: bool,
    /// Of its middle.
    pub position: Xy,
    pub scale: f64,
    pub opacity: f64,
    /// This emitter and those before it are drawn behind it.
    pub in_front_of: Option<String>,
}

impl Default for BackdropSettings {
    fn default() -> Self {
        Self {
            file: PathBuf::new(),
            columns: Whole(1),
            rows: Whole(1),
            frames: None,
            fps: None,
            repeats: false,
            position: Xy::ZERO,
            scale: 1.0,
            opacity: 1.0,
            in_front_of: None,
        }
    }
}

/// What the ruler counts, and what the playhead steps by and snaps to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ruler {
    /// Its frames if it has several, and else time.
    Backdrop,
    Time,
    /// Frames a second.
    Rate(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Times are shown in frames of 1/60 s, and speeds in px a frame.
    pub frames: bool,
    pub ruler: Ruler,
    /// A drag of the emitter sets a key. It is off at every start.
    #[serde(skip)]
    pub sets_keys: bool,
    pub grid: bool,
    pub snap: bool,
    pub grid_step: f64,
    pub handles: bool,
    pub paths: bool,
    pub graphs: bool,
    /// The stage shows the finish, as an export does.
    pub finish: bool,
    /// The stage shows how often each pixel is painted. It is off at every start.
    #[serde(skip)]
    pub overdraw: bool,
    pub background: [u8; 3],
    /// Never ask the system for a file dialog.
    pub own_file_dialog: bool,
    pub gradients: Vec<(Gradient, Curve)>,
    pub preset_folder: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
    /// For the open effect.
    pub export: crate::convert::Settings,
    pub exports: Vec<RememberedExport>,
    /// Each with its preset's file.
    pub backdrops: Vec<(PathBuf, BackdropSettings)>,
    /// The preset browser is shown.
    pub presets: bool,
    /// `None` follows the system.
    pub language: Option<super::words::Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            frames: false,
            ruler: Ruler::Backdrop,
            sets_keys: false,
            grid: true,
            snap: false,
            grid_step: USUAL_GRID_STEP,
            handles: true,
            paths: false,
            graphs: true,
            finish: true,
            overdraw: false,
            background: [0x14, 0x16, 0x1d],
            own_file_dialog: false,
            gradients: Vec::new(),
            preset_folder: None,
            recent: Vec::new(),
            export: Default::default(),
            exports: Vec::new(),
            backdrops: Vec::new(),
            presets: true,
            language: None,
        }
    }
}

impl Settings {
    pub fn note_recent(&mut self, file: &Path) {
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.to_owned());
        self.recent.truncate(RECENT_FILES);
    }

    pub fn remember_export(&mut self, preset: &Path, out: Option<PathBuf>) {
        self.exports.retain(|other| other.preset != preset);
        self.exports.insert(
            0,
            RememberedExport { preset: preset.to_owned(), settings: self.export.clone(), out },
        );
        self.exports.truncate(REMEMBERED_EFFECTS);
    }

    pub fn backdrop_of(&self, preset: &Path) -> Option<&BackdropSettings> {
        self.backdrops.iter().find(|known| known.0 == preset).map(|known| &known.1)
    }

    pub fn remember_backdrop(&mut self, preset: &Path, backdrop: Option<&BackdropSettings>) {
        self.backdrops.retain(|known| known.0 != preset);
        self.backdrops.splice(..0, backdrop.map(|backdrop| (preset.to_owned(), backdrop.clone())));
        self.backdrops.truncate(REMEMBERED_EFFECTS);
    }

    /// Takes up an effect's own export settings, and returns where it was exported to.
    pub fn recall_export(&mut self, preset: Option<&Path>) -> Option<PathBuf> {
        let known = self.exports.iter().find(|known| Some(&*known.preset) == preset);
        self.export =
            known.map_or(self.export.for_another_effect(), |known| known.settings.clone());
        known?.out.clone()
    }

    /// Sets the last effect's own export settings aside. Where no effect has any, as in settings
    /// from the first release, the present ones go to the last file.
    pub fn begin_run(&mut self) {
        if !self.exports.is_empty() {
            self.recall_export(None);
        } else if let Some(last) = self.recent.first().cloned() {
            self.remember_export(&last, None);
        }
    }

    pub fn grid_step(&self) -> f64 {
        if self.grid_step >= 1.0 { self.grid_step.min(1024.0) } else { USUAL_GRID_STEP }
    }
}
