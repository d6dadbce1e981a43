//! Does what was asked for. An action changes the [`Workspace`], and may ask for more.

mod art;
mod autosave;
pub mod backdrop;
pub mod editing;
mod export;
pub mod files;
mod import;
mod link;
mod picker;

pub use autosave::Autosave;
pub use export::Exporter;
pub use import::Importer;
pub use link::Links;
pub use picker::Picker;

use super::platform::Platform;
use super::requests::Request;
use super::settings::{Ruler, Settings};
use super::state::{Backdrop, Document, FrameGrid, Preview, Selection};
use super::storage::Storage;
use crate::convert;
use crate::effect::{Emitter, Preset};
use crate::files::Folder;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Workspace {
    pub ctx: Context,
    pub storage: Arc<dyn Storage>,
    pub settings: Settings,
    pub document: Document,
    pub selection: Selection,
    pub preview: Preview,
    pub backdrop: Option<Backdrop>,
    /// What a dialog shows on the stage in place of the document.
    pub trial: Option<Preset>,
    /// Where the document was last exported to.
    pub exported: Option<PathBuf>,
    /// Those that have yet to be served.
    pub requests: Vec<Request>,
}

impl Workspace {
    pub fn request(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    /// What the names of the document's images are relative to.
    pub fn folder(&self) -> Folder {
        self.document.folder(self.storage.workplace())
    }

    /// Where the files are that the user opens.
    pub fn user_files(&self) -> Folder {
        Folder::anywhere(self.storage.clone())
    }

    pub fn is_in_browser(&self) -> bool {
        Platform::of(&self.ctx).is_browser()
    }

    /// A page's files are downloaded, so their folder is none that the user knows.
    fn shown_path(&self, file: &Path) -> String {
        let name = file.file_name().filter(|_| self.is_in_browser());
        name.unwrap_or(file.as_os_str()).display().to_string()
    }

    pub fn emitter(&self) -> Option<&Emitter> {
        self.document.preset.emitters.get(self.selection.emitter)
    }

    /// The frames that the ruler counts, if it does not count time.
    pub fn frame_grid(&self) -> Option<FrameGrid> {
        match self.settings.ruler {
            Ruler::Time => None,
            Ruler::Backdrop => self.backdrop.as_ref()?.frame_grid(),
            Ruler::Rate(fps) => Some(FrameGrid::even(fps)),
        }
    }

    /// The export settings, with the emitters that the stage hides.
    pub fn export_settings(&self) -> convert::Settings {
        let names = self.document.preset.emitters.iter().map(|emitter| emitter.name.clone());
        convert::Settings {
            hidden: names.filter(|name| !self.selection.shows(name)).collect(),
            ..self.settings.export.clone()
        }
    }

    pub fn remember_export(&mut self) {
        if let Some(file) = self.document.file() {
            self.settings.remember_export(file, self.exported.clone());
        }
    }

    pub fn reload_assets(&mut self) {
        self.preview.compiled.reload(&self.folder());
    }
}
