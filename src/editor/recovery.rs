//! A copy of unsaved work, for when the editor does not get to ask.
//!
//! Each window writes `NAME.ron` and holds a lock on `NAME.lock`. The system lifts the lock when
//! the process ends in any way, so a copy whose lock is free is an orphan.

use super::app::App;
use super::background::Background;
use super::dialogs::Question;
use super::document::Document;
use super::words::tr_with;
use crate::effect::{Preset, Source};
use eframe::egui::Context;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(1);
/// The first line of a copy names the document's own file, in JSON.
const HEADING: &str = "// Unsaved changes to ";

struct Claim {
    copy: PathBuf,
    _lock: File,
}

impl Claim {
    fn new(copy: PathBuf) -> Option<Self> {
        let lock = File::create(copy.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { copy, _lock: lock })
    }

    fn read(&self) -> Option<Document> {
        let text = fs::read_to_string(&self.copy).ok()?;
        let file: Option<PathBuf> =
            serde_json::from_str(text.lines().next()?.strip_prefix(HEADING)?).ok()?;
        Some(Document::unsaved(Source::unbounded(text).parse().ok()?, file))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(self.copy.with_extension("lock"));
    }
}

pub struct Recovery {
    own: Option<Claim>,
    written: Option<(Preset, Instant)>,
    writing: Background<Result<(), String>>,
    /// Why the last copy could not be written.
    pub failure: Option<String>,
}

impl Recovery {
    pub fn new(folder: Option<&Path>) -> Self {
        let claim = |folder: &Path| {
            fs::create_dir_all(folder).ok()?;
            Claim::new(folder.join(format!("{:016x}.ron", rand::random::<u64>())))
        };
        Self {
            own: folder.and_then(claim),
            written: None,
            writing: Background::default(),
            failure: None,
        }
    }

    /// Keeps the copy up to date with the unsaved document, or removes it if there is none.
    pub fn keep(&mut self, ctx: &Context, unsaved: Option<&Document>) {
        self.writing.poll(ctx).into_iter().for_each(|result| self.failure = result.err());
        let Some(copy) = self.own.as_ref().map(|own| own.copy.clone()) else { return };
        let Some(document) = unsaved else {
            if self.written.take().is_some() {
                self.writing.wait();
                (_, self.failure) = (fs::remove_file(copy), None);
            }
            return;
        };
        match &self.written {
            Some((preset, _)) if *preset == document.preset => {}
            Some((_, when)) if when.elapsed() < INTERVAL => ctx.request_repaint_after(INTERVAL),
            _ => {
                let file = serde_json::to_string(&document.file()).unwrap_or("null".into());
                let preset =
                    self.written.insert((document.preset.clone(), Instant::now())).0.clone();
                let write = move || {
                    crate::files::write(
                        &copy,
                        format!("{HEADING}{file}\n{}", preset.to_ron()).as_bytes(),
                    )
                };
                self.writing.start(ctx, write);
            }
        }
    }

    /// The newest copy that no window holds.
    fn orphan(&self) -> Option<(Claim, Document)> {
        let folder = fs::read_dir(self.own.as_ref()?.copy.parent()?).ok()?;
        let mut copies: Vec<PathBuf> = folder.flatten().map(|entry| entry.path()).collect();
        copies.retain(|file| file.extension().is_some_and(|extension| extension == "ron"));
        copies
            .sort_by_cached_key(|file| fs::metadata(file).and_then(|found| found.modified()).ok());
        copies
            .into_iter()
            .rev()
            .filter_map(Claim::new)
            .find_map(|claim| claim.read().map(|found| (claim, found)))
    }
}

impl App {
    pub fn offer_recovery(&mut self) {
        let Some((claim, document)) = self.recovery.orphan() else { return };
        let text =
            tr_with("Arcspark was closed with unsaved changes to “{}”.", &[&document.name()]);
        let copy = claim.copy.clone();
        let recover = move |app: &mut Self| {
            // The orphan becomes this window's copy, so the work is on disk at every moment.
            app.recovery.own = Some(claim);
            app.show(document);
        };
        let discard = move |app: &mut Self| {
            _ = fs::remove_file(copy);
            app.offer_recovery();
        };
        let question = Question::new("Recover your work?", text).answer("Recover", recover);
        self.ask(question.answer("Discard", discard).or_else("Later"));
    }
}
