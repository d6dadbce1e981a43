//! Everything that the editor keeps outside its window: files, settings and unsaved work.

#[cfg(any(test, target_family = "wasm"))]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
// A desktop only asks whether it has a page.
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
mod host;

#[cfg(any(test, target_family = "wasm"))]
pub use browser::Browser;
#[cfg(not(target_family = "wasm"))]
pub use desktop::Desktop;
pub use host::Host;
#[cfg(any(test, target_family = "wasm"))]
pub use host::{AbandonedWork, Answer, NamedBytes};

use super::settings::Settings;
use crate::convert::is_foreign;
use crate::effect::Blob;
use crate::files::{Files, has_extension};
use crate::message::Message;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// What a file dialog shows.
#[derive(Clone)]
pub struct FileQuery {
    pub title: &'static str,
    /// With none, a folder is wanted.
    pub extensions: Vec<&'static str>,
    pub folder: PathBuf,
    /// The name to offer, if the file is to be written.
    pub new_name: Option<String>,
}

impl FileQuery {
    /// A name that was typed without our extension gets it, even if the name has a dot.
    pub fn complete(&self, file: PathBuf) -> PathBuf {
        match self.extensions.first() {
            Some(extension)
                if self.new_name.is_some() && !has_extension(&file, &self.extensions) =>
            {
                file.with_added_extension(extension)
            }
            _ => file,
        }
    }
}

/// What came of the system's file dialog.
pub enum Picked {
    File(PathBuf),
    Cancelled,
    NoDialog,
    /// It was cancelled, or there is no dialog. The system does not say which.
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    Nothing,
}

/// Unsaved work that a window left behind.
#[derive(Clone)]
pub struct RecoveryCopy {
    pub id: String,
    pub text: String,
    pub written: Option<std::time::SystemTime>,
    /// Where its images are.
    pub files: Arc<dyn Files>,
}

/// An effect comes with its images and materials, and it is the effect that is meant.
fn main_file(files: Vec<PathBuf>) -> Option<PathBuf> {
    files.into_iter().min_by_key(|file| {
        (!has_extension(file, &["ron", "tscn", "prefab", "unity", "pex"]), !is_foreign(file))
    })
}

/// The images and fonts that go beside a preset, by the names that it has for them.
pub type Art = Vec<(String, Blob)>;

/// Its files are those that the user can open.
pub trait Storage: Files {
    /// The page, in a browser.
    fn host(&self) -> Option<&dyn Host>;

    /// Where documents find their images, and where they and their exports are written.
    fn workplace(&self) -> Arc<dyn Files>;

    fn home_folder(&self) -> Option<PathBuf>;

    /// Opens the system's file dialog.
    fn pick(&self, query: &FileQuery, answer: Sender<Picked>);

    /// The one to open, of the files that have just been dropped on the window.
    fn take_dropped(&self) -> Option<PathBuf>;

    /// Takes the file as it is now to be the one that we know, and watches it alone.
    fn watch(&self, file: Option<&Path>);

    /// True once for each change that another program makes to the watched file.
    fn watched_file_changed(&self) -> bool;

    /// Replaces this window's recovery copy, or with `None` removes it.
    fn set_recovery_copy(&self, work: Option<(&str, Art)>) -> Result<(), Message>;

    /// The copies that no open window holds, the likeliest first.
    fn abandoned_copies(&self) -> Vec<RecoveryCopy>;

    /// Makes a copy this window's own, so that the work is stored at every moment.
    fn adopt_copy(&self, id: &str);

    fn discard_copy(&self, id: &str);

    /// They share eframe's store with the sizes of the window and its panels.
    fn load_settings(&self, store: Option<&dyn eframe::Storage>) -> Settings {
        store.and_then(|store| eframe::get_value(store, eframe::APP_KEY)).unwrap_or_default()
    }

    fn save_settings(&self, store: &mut dyn eframe::Storage, settings: &Settings) {
        eframe::set_value(store, eframe::APP_KEY, settings);
    }
}
