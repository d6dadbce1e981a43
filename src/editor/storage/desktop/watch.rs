//! Notices when another program changes a file.

use crate::files::{Disk, Files, Status};
use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A program may write a file in several steps, so we look only after this long without one.
const QUIET: Duration = Duration::from_millis(200);

pub struct Watch {
    file: PathBuf,
    known: Option<Status>,
    events: Receiver<Instant>,
    last_event: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    pub fn new(ctx: &Context, file: &Path) -> Option<Self> {
        let file = Disk.resolve(file);
        let (sender, events) = channel();
        let ctx = ctx.clone();
        let own = file.clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&own)) {
                    _ = sender.send(Instant::now());
                    ctx.request_repaint();
                }
            })
            .ok()?;
        // Many programs save by replacing the file, which only its folder sees.
        watcher.watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
        Some(Self { known: Disk.status(&file), file, events, last_event: None, _watcher: watcher })
    }

    pub fn has_changed(&mut self, ctx: &Context) -> bool {
        self.last_event = self.events.try_iter().last().or(self.last_event);
        if self.last_event.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        self.last_event.take_if(|when| when.elapsed() >= QUIET).is_some()
            && std::mem::replace(&mut self.known, Disk.status(&self.file)) != self.known
    }
}
