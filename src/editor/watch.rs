//! Notices when another program changes the document's file.

use crate::runtime::Stamp;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Seen {
    file: Option<PathBuf>,
    stamp: Option<Stamp>,
    changed: bool,
}

/// A thread does the looking, so that an idle window need not wake and a slow disk cannot stall it.
#[derive(Default)]
pub struct Watch {
    seen: Arc<Mutex<Seen>>,
    started: bool,
}

impl Watch {
    /// Takes the file as it is now to be the one that we know.
    pub fn accept(&mut self, file: Option<&Path>) {
        let seen = Seen {
            stamp: file.and_then(Stamp::of),
            file: file.map(Path::to_owned),
            changed: false,
        };
        *self.seen.lock().unwrap_or_else(PoisonError::into_inner) = seen;
    }

    /// True once for each change.
    pub fn has_changed(&mut self, ctx: &Context, file: Option<&Path>) -> bool {
        if file.is_some() && !std::mem::replace(&mut self.started, true) {
            self.start(ctx.clone());
        }
        let Ok(seen) = self.seen.try_lock() else { return false };
        let (is_same_file, changed) = (seen.file.as_deref() == file, seen.changed);
        drop(seen);
        if changed || !is_same_file {
            self.accept(file);
        }
        changed && is_same_file
    }

    fn start(&self, ctx: Context) {
        let seen = Arc::downgrade(&self.seen);
        std::thread::spawn(move || {
            while let Some(seen) = seen.upgrade() {
                let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
                if !seen.changed && seen.file.as_deref().and_then(Stamp::of) != seen.stamp {
                    seen.changed = true;
                    ctx.request_repaint();
                }
                drop(seen);
                std::thread::sleep(INTERVAL);
            }
        });
    }
}
