//! Storage on a desktop computer.

mod recovery;
mod watch;

use super::{Art, FileQuery, Host, Picked, RecoveryCopy, Storage, main_file};
use crate::editor::words::tr;
use crate::files::{Disk, Files, Outputs, Status, disk};
use crate::message::Message;
use eframe::egui::Context;
use eframe::egui::mutex::Mutex;
use recovery::RecoveryFolder;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use watch::Watch;

/// Other systems may have no dialog.
const ALWAYS_HAS_DIALOG: bool = cfg!(any(windows, target_os = "macos"));

pub struct Desktop {
    ctx: Context,
    recovery: Option<RecoveryFolder>,
    watch: Mutex<Option<Watch>>,
}

impl Desktop {
    /// Unsaved work is copied to `recovery`, if there is such a folder.
    pub fn new(ctx: &Context, recovery: Option<&Path>) -> Self {
        let recovery = recovery.and_then(RecoveryFolder::new);
        Self { ctx: ctx.clone(), recovery, watch: Mutex::new(None) }
    }
}

impl Files for Desktop {
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        Disk.read(file, limit)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        Disk.status(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(folder)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        Disk.resolve(path)
    }

    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        Disk.write(outputs)
    }
}

impl Storage for Desktop {
    fn host(&self) -> Option<&dyn Host> {
        None
    }

    fn workplace(&self) -> Arc<dyn Files> {
        disk()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn pick(&self, query: &FileQuery, answer: Sender<Picked>) {
        let mut dialog =
            rfd::AsyncFileDialog::new().set_title(tr(query.title)).set_directory(&query.folder);
        if !query.extensions.is_empty() {
            dialog = dialog.add_filter(query.extensions.join(", "), &query.extensions);
        }
        // macOS wants the dialog begun on this thread. Only the waiting goes to another.
        let picked: Pin<Box<dyn Future<Output = _> + Send>> = match &query.new_name {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None if query.extensions.is_empty() => Box::pin(dialog.pick_folder()),
            None => Box::pin(dialog.pick_file()),
        };
        let ctx = self.ctx.clone();
        std::thread::spawn(move || {
            _ = answer.send(match pollster::block_on(picked) {
                Some(file) => Picked::File(file.into()),
                None if ALWAYS_HAS_DIALOG => Picked::Cancelled,
                None => Picked::Nothing,
            });
            ctx.request_repaint();
        });
    }

    fn take_dropped(&self) -> Option<PathBuf> {
        let dropped = self.ctx.input(|input| input.raw.dropped_files.clone());
        main_file(dropped.iter().map(|file| file.path().to_owned()).collect())
    }

    fn watch(&self, file: Option<&Path>) {
        *self.watch.lock() = file.and_then(|file| Watch::new(&self.ctx, file));
    }

    fn watched_file_changed(&self) -> bool {
        self.watch.lock().as_mut().is_some_and(|watch| watch.has_changed(&self.ctx))
    }

    /// A document here takes in no art, since that stays on the disk.
    fn set_recovery_copy(&self, work: Option<(&str, Art)>) -> Result<(), Message> {
        self.recovery.as_ref().map_or(Ok(()), |folder| folder.set_own(work.map(|work| work.0)))
    }

    fn abandoned_copies(&self) -> Vec<RecoveryCopy> {
        self.recovery.as_ref().map(RecoveryFolder::abandoned).unwrap_or_default()
    }

    fn adopt_copy(&self, id: &str) {
        if let Some(folder) = &self.recovery {
            folder.adopt(id);
        }
    }

    fn discard_copy(&self, id: &str) {
        if let Some(folder) = &self.recovery {
            folder.discard(id);
        }
    }
}
