//! A copy of unsaved work, for when the editor does not get to ask.

use super::Workspace;
use crate::editor::background::Background;
use crate::editor::requests::{Recoverable, Request};
use crate::editor::state::Document;
use crate::editor::storage::RecoveryCopy;
use crate::effect::{Preset, PresetText};
use crate::message::Message;
use std::path::PathBuf;
use std::time::Duration;
use web_time::Instant;

const INTERVAL: Duration = Duration::from_secs(1);
/// A closed tab has no last moment in which to write.
const INTERVAL_IN_BROWSER: Duration = Duration::from_millis(200);
/// The first line of a copy names the document's own file, in JSON.
const HEADING: &str = "// Unsaved changes to ";

/// The second has the fingerprint of that file. A copy from the first release lacks it.
const BASE: &str = "// Based on ";

#[derive(Default)]
pub struct Autosave {
    written: Option<(Preset, Instant)>,
    writing: Background<Result<(), Message>>,
    /// Why the last copy could not be written.
    pub failure: Option<Message>,
}

impl Autosave {
    /// Keeps the copy up to date with the document, or removes it if it is not `needed`.
    pub fn update(&mut self, workspace: &Workspace, needed: bool) {
        let Workspace { ctx, storage, document, .. } = workspace;
        if let Some(result) = self.writing.poll(ctx) {
            self.failure = result.err();
        }
        if let Some(host) = storage.host() {
            self.failure = host.work_failure().filter(|_| needed).map(Message::verbatim);
        }
        let interval = if workspace.is_in_browser() { INTERVAL_IN_BROWSER } else { INTERVAL };
        match &self.written {
            None if !needed => {}
            Some(_) if !needed => {
                self.writing.stop();
                self.written = None;
                self.failure = storage.set_recovery_copy(None).err();
            }
            Some((preset, _)) if *preset == document.preset => {}
            Some((_, when)) if when.elapsed() < interval => ctx.request_repaint_after(interval),
            _ => {
                self.written = Some((document.preset.clone(), Instant::now()));
                self.writing.start(ctx, writer(workspace));
            }
        }
    }

    /// For when the editor is about to end without warning.
    pub fn write_at_once(&mut self, workspace: &Workspace) {
        self.writing.stop();
        self.failure = writer(workspace)().err();
    }

    /// All the work that no window holds.
    pub fn recoverable(workspace: &Workspace) -> Vec<Recoverable> {
        let describe = |copy| {
            let document = read(workspace, &copy)?;
            let folder = document.folder(workspace.storage.workplace());
            let name = document.name();
            let is_behind = document.is_behind_file(&*folder.files);
            Some(Recoverable { copy, name, is_behind, preset: document.preset, folder })
        };
        workspace.storage.abandoned_copies().into_iter().filter_map(describe).collect()
    }

    pub fn recover(workspace: &mut Workspace, copy: &RecoveryCopy) {
        workspace.storage.adopt_copy(&copy.id);
        let found = read(workspace, copy);
        workspace.requests.extend(found.map(|found| Request::ShowDocument(found.into(), None)));
    }
}

fn writer(workspace: &Workspace) -> impl FnOnce() -> Result<(), Message> + Send + use<> {
    let heading = heading(&workspace.document);
    let (preset, art) = workspace.document.parted();
    let storage = workspace.storage.clone();
    move || storage.set_recovery_copy(Some((&(heading + &preset.to_ron()), art)))
}

fn heading(document: &Document) -> String {
    let file = serde_json::to_string(&document.file()).unwrap_or("null".into());
    let known = serde_json::to_string(&document.known).unwrap_or("null".into());
    format!("{HEADING}{file}\n{BASE}{known}\n")
}

fn read(workspace: &Workspace, copy: &RecoveryCopy) -> Option<Document> {
    let files = &*copy.files;
    let heading = copy.text.lines().next()?.strip_prefix(HEADING)?;
    let file: Option<PathBuf> = serde_json::from_str(heading).ok()?;
    let is_older = file
        .as_ref()
        .and_then(|file| files.status(file))
        .is_some_and(|found| found.modified <= copy.written);
    let mut document =
        Document::unsaved(PresetText::unbounded(copy.text.clone()).parse().ok()?, file.clone());
    match copy.text.lines().nth(1)?.strip_prefix(BASE) {
        Some(known) => document.known = serde_json::from_str(known).unwrap_or_default(),
        None if is_older => document.accept_file(files),
        None => {}
    }
    if workspace.is_in_browser() {
        document.detach(copy.files.clone(), file.as_deref());
    }
    Some(document)
}
