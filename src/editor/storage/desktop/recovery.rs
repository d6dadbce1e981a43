//! The folder of recovery copies.
//!
//! Each window writes `ID.ron` and holds a lock on `ID.lock`. The system lifts the lock when the
//! process ends in any way, so a copy whose lock is free has been abandoned.

use super::RecoveryCopy;
use crate::files::{Disk, Files, Outputs, disk, has_extension};
use crate::message::Message;
use eframe::egui::mutex::Mutex;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

struct LockedCopy {
    file: PathBuf,
    _lock: File,
}

impl LockedCopy {
    fn new(folder: &Path, id: &str) -> Option<Self> {
        let file = folder.join(id).with_added_extension("ron");
        let lock = File::create(file.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { file, _lock: lock })
    }
}

impl Drop for LockedCopy {
    fn drop(&mut self) {
        _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

pub struct RecoveryFolder {
    path: PathBuf,
    own: Mutex<LockedCopy>,
}

impl RecoveryFolder {
    pub fn new(path: &Path) -> Option<Self> {
        fs::create_dir_all(path).ok()?;
        let own = LockedCopy::new(path, &format!("{:016x}", rand::random::<u64>()))?;
        Some(Self { path: path.to_owned(), own: Mutex::new(own) })
    }

    pub fn set_own(&self, text: Option<&str>) -> Result<(), Message> {
        let file = self.own.lock().file.clone();
        match text {
            Some(text) => Disk.write(&Outputs::one(&file, text)),
            None => Ok(_ = fs::remove_file(file)),
        }
    }

    pub fn abandoned(&self) -> Vec<RecoveryCopy> {
        let mut files = Disk.list(&self.path).unwrap_or_default();
        files.retain(|file| has_extension(file, &["ron"]));
        files.sort_by_cached_key(|file| Disk.status(file).and_then(|found| found.modified));
        let read = |file: &PathBuf| {
            let id = file.file_stem()?.to_str()?.to_owned();
            let text = fs::read_to_string(&LockedCopy::new(&self.path, &id)?.file).ok()?;
            Some(RecoveryCopy { id, text, written: Disk.status(file)?.modified, files: disk() })
        };
        files.iter().rev().filter_map(read).collect()
    }

    /// If another window was quicker, this one keeps a copy of its own.
    pub fn adopt(&self, id: &str) {
        if let Some(copy) = LockedCopy::new(&self.path, id) {
            // The user has already said what becomes of the work that this window had.
            _ = fs::remove_file(&std::mem::replace(&mut *self.own.lock(), copy).file);
        }
    }

    pub fn discard(&self, id: &str) {
        if let Some(copy) = LockedCopy::new(&self.path, id) {
            _ = fs::remove_file(&copy.file);
        }
    }
}
