//! Files, wherever they are kept. The editor, the importers and the exporters reach them only
//! through [`Files`].

mod any_case;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(any(test, target_family = "wasm"))]
mod memory;

pub use any_case::find_in_any_case;
#[cfg(not(target_family = "wasm"))]
pub use disk::{Disk, disk};
#[cfg(any(test, target_family = "wasm"))]
pub use memory::Memory;

use crate::effect::{Error, Preset, PresetText};
use crate::message::{Message, message};
use crate::runtime::loading::{Assets, Builtins, FileSource, portable};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// It differs whenever a file has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
}

/// Every file that one operation writes.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Outputs {
    /// It is made first if it is missing.
    pub folder: Option<PathBuf>,
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What it was made from: a preset, its art or an import's source. These are never replaced.
    pub sources: Vec<PathBuf>,
}

impl Outputs {
    pub fn one(file: &Path, bytes: impl Into<Vec<u8>>) -> Self {
        Self { files: vec![(file.to_owned(), bytes.into())], ..Self::default() }
    }

    pub fn made_from(mut self, sources: impl IntoIterator<Item = PathBuf>) -> Self {
        self.sources.extend(sources);
        self
    }

    /// The files that are there already. It fails if one is a source.
    pub fn replaced(&self, files: &dyn Files) -> Result<Vec<&Path>, Message> {
        let sources: Vec<PathBuf> =
            self.sources.iter().map(|source| files.resolve(source)).collect();
        let existing: Vec<&Path> =
            self.files.iter().map(|file| &*file.0).filter(|file| files.is_file(file)).collect();
        match existing.iter().find(|file| sources.contains(&files.resolve(file))) {
            Some(file) => Err(message!("{} is one of the effect's own files", file)),
            None => Ok(existing),
        }
    }
}

pub trait Files: Send + Sync {
    /// It may stop after one byte more than `limit`.
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// `None` if nothing is there.
    fn status(&self, path: &Path) -> Option<Status>;

    /// What a folder holds, in order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one absolute path that all names for a file share.
    fn resolve(&self, path: &Path) -> PathBuf;

    /// It never replaces a source. A failure never leaves half of a file, or a new file.
    fn write(&self, outputs: &Outputs) -> Result<(), Message>;

    fn exists(&self, path: &Path) -> bool {
        self.status(path).is_some()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.status(path).is_some_and(|found| found.is_folder)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.status(path).is_some_and(|found| !found.is_folder)
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.exists(a) && self.resolve(a) == self.resolve(b)
    }

    fn read_preset(&self, file: &Path) -> Result<PresetText, Error> {
        PresetText::read(file, |file, limit| self.read(file, limit))
    }
}

/// A folder in some [`Files`]: what the names in a preset are relative to.
#[derive(Clone)]
pub struct Folder {
    pub files: Arc<dyn Files>,
    pub path: PathBuf,
}

impl Folder {
    pub fn of(files: Arc<dyn Files>, file: &Path) -> Self {
        Self { files, path: file.parent().unwrap_or(Path::new("")).to_owned() }
    }

    /// Another folder in the same files.
    pub fn at(&self, path: impl Into<PathBuf>) -> Self {
        Self { files: self.files.clone(), path: path.into() }
    }

    /// The images and fonts of a preset that is in this folder.
    pub fn art_of(&self, preset: &Preset) -> Vec<PathBuf> {
        preset.named_files().iter().map(|file| self.path.join(portable(file.1))).collect()
    }

    /// A path from this folder as it is really spelt, if it was written in another letter case.
    pub fn spelling_of(&self, name: &str) -> String {
        let found = find_in_any_case(&*self.files, &self.path.join(name));
        let inside = found.as_deref().and_then(|found| found.strip_prefix(&self.path).ok());
        inside.and_then(Path::to_str).unwrap_or(name).to_owned()
    }

    /// For files that are named by their whole paths.
    pub fn anywhere(files: Arc<dyn Files>) -> Self {
        Self { files, path: PathBuf::new() }
    }

    pub fn assets(&self) -> Assets {
        let files = self.files.clone();
        let reader = Arc::new(move |file: &Path, limit| files.read(file, limit));
        let source = FileSource::new(reader, Builtins::embedded());
        Assets::new(source, &self.path)
    }

    /// An image that is missing gets a placeholder.
    pub fn assets_with_placeholders(&self) -> Assets {
        let mut assets = self.assets();
        assets.missing = Some(Default::default());
        assets
    }
}

/// The folder that a file is in, which for a bare name is the working one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}
