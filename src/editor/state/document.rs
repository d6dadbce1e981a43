//! The preset being edited, its undo history and its file.

use crate::editor::edits::files::{rebase, take_in};
use crate::editor::storage::Art;
use crate::editor::words::tr;
use crate::effect::{FILES, Preset, PresetText, refers_to};
use crate::files::{Files, Folder, Outputs};
use crate::math::random::mix;
use crate::message::Message;
use crate::runtime::loading::portable;
use crate::schema::{check, limits};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const UNDO_STEPS: usize = 500;

pub struct Document {
    /// Panels and handles write straight into this.
    pub preset: Preset,
    /// As it was when the present gesture began.
    settled: Preset,
    undo: VecDeque<Preset>,
    redo: Vec<Preset>,
    /// As it was opened or last saved. `None` if it exists nowhere else.
    saved: Option<Preset>,
    file: Option<PathBuf>,
    /// The version of the file that the user has seen, and so may replace unasked.
    pub known: Option<Fingerprint>,
    /// The other tool's file that it came from.
    pub source: Option<PathBuf>,
    /// In a browser, all of its files are inside the preset, where undo and recovery keep them.
    /// Those of these names are saved beside it.
    pub beside: BTreeSet<String>,
}

/// It differs whenever a file's bytes do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(files: &dyn Files, file: &Path) -> Option<Self> {
        // A pipe is empty, and could not be read again.
        files.status(file).filter(|found| found.size > 0)?;
        Some(Self(
            files
                .read(file, limits::FILE_BYTES)
                .ok()?
                .iter()
                .fold(0, |state, &byte| mix(state, byte.into())),
        ))
    }
}

impl Document {
    pub fn new(preset: Preset) -> Self {
        let settled = preset.clone();
        let saved = Some(preset.clone());
        Self {
            preset,
            settled,
            saved,
            undo: VecDeque::new(),
            redo: Vec::new(),
            file: None,
            known: None,
            source: None,
            beside: BTreeSet::new(),
        }
    }

    /// A preset that exists nowhere else, such as an import, or changes that `file` has yet to get.
    pub fn unsaved(preset: Preset, file: Option<PathBuf>) -> Self {
        Self { saved: None, file, ..Self::new(preset) }
    }

    pub fn open(files: &dyn Files, file: &Path) -> Result<Self, crate::Error> {
        let preset = files.read_preset(file)?.parse()?;
        Ok(Self {
            file: Some(absolute(file)),
            known: Fingerprint::of(files, file),
            ..Self::new(preset)
        })
    }

    /// For a new document in a browser: takes in its art from around `file`, and keeps only that name.
    pub fn detach(&mut self, files: Arc<dyn Files>, file: Option<&Path>) {
        let folder = Folder::of(files, file.unwrap_or(Path::new("")));
        self.beside.extend(take_in(&mut self.preset, &folder));
        self.settled = self.preset.clone();
        self.saved = self.saved.as_ref().map(|_| self.preset.clone());
        self.file = file.and_then(Path::file_name).map(PathBuf::from);
        self.known = None;
    }

    /// The preset as it is saved, and what is saved beside it.
    pub fn parted(&self) -> (Preset, Art) {
        let mut preset = self.preset.clone();
        let mut art = Art::new();
        // A whole path means nothing in an archive, so such a file stays inside.
        let is_relative = |name: &&String| !name.starts_with(['/', '\\']) && !name.contains(':');
        for name in self.beside.iter().filter(is_relative) {
            let file = preset.files.remove(name).filter(|_| refers_to(&preset, FILES, name));
            art.extend(file.map(|file| (name.clone(), file)));
        }
        (preset, art)
    }

    /// Saves it in a browser, with its art.
    pub fn download(&mut self, files: &dyn Files, file: &Path) -> Result<(), Message> {
        let name = Path::new(file.file_name().unwrap_or_default());
        let (preset, art) = self.parted();
        let text = checked_text(&preset, name)?;
        // It lies deep enough in the archive for the names that lead upwards.
        let depth = art.iter().map(|(name, _)| name.matches("..").count()).max().unwrap_or(0);
        let folder: PathBuf = std::iter::repeat_n("effects", depth).collect();
        let art = art.iter().map(|(name, blob)| (folder.join(portable(name)), blob.0.to_vec()));
        let all = art.chain([(folder.join(name), text.into())]).collect();
        files.write(&Outputs { files: all, ..Outputs::default() })?;
        self.settle();
        self.saved = Some(self.preset.clone());
        self.file = Some(name.to_owned());
        Ok(())
    }

    /// Takes what the file holds now, as a step that can be undone. If the file cannot be read, the
    /// document is the only good copy, and so counts as unsaved.
    pub fn reload(&mut self, files: &dyn Files) -> Result<(), crate::Error> {
        let Some(file) = self.file.clone() else { return Ok(()) };
        self.lose_file();
        self.accept_file(files);
        let preset = files.read_preset(&file)?.parse()?;
        self.settle();
        self.saved = Some(preset.clone());
        self.preset = preset;
        self.settle();
        Ok(())
    }

    /// The user knows of what the file holds now.
    pub fn accept_file(&mut self, files: &dyn Files) {
        self.known = self.file().and_then(|file| Fingerprint::of(files, file));
    }

    /// Whether saving would replace a version of the file that the user has not seen.
    pub fn is_behind_file(&self, files: &dyn Files) -> bool {
        self.file()
            .and_then(|file| Fingerprint::of(files, file))
            .is_some_and(|now| Some(now) != self.known)
    }

    /// The file no longer holds what was saved.
    pub fn lose_file(&mut self) {
        self.saved = None;
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What the names of its images are relative to. They are absolute until it has a file.
    pub fn folder(&self, files: Arc<dyn Files>) -> Folder {
        Folder::of(files, self.file().unwrap_or(Path::new("")))
    }

    pub fn name(&self) -> String {
        match self.file().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None if self.preset.name.is_empty() => tr("Untitled").to_owned(),
            None => self.preset.name.clone(),
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.saved.as_ref() != Some(&self.preset)
    }

    /// Ends a gesture: what it changed becomes one step of undo.
    pub fn settle(&mut self) {
        if self.is_in_gesture() {
            self.undo.push_back(std::mem::replace(&mut self.settled, self.preset.clone()));
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
            self.redo.clear();
        }
    }

    pub fn abandon_gesture(&mut self) {
        self.preset = self.settled.clone();
    }

    pub fn is_in_gesture(&self) -> bool {
        self.preset != self.settled
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.is_in_gesture()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.undo.pop_back() {
            self.redo.push(std::mem::replace(&mut self.settled, earlier));
            self.abandon_gesture();
        }
    }

    pub fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.redo.pop() {
            self.undo.push_back(std::mem::replace(&mut self.settled, later));
            self.abandon_gesture();
        }
    }

    /// After a failure nothing has changed, on disk or here.
    pub fn save_as(&mut self, files: Arc<dyn Files>, file: &Path) -> Result<(), Message> {
        let file = absolute(file);
        let from = self.folder(files.clone());
        let to = &Folder::of(files.clone(), &file);
        let mut preset = self.preset.clone();
        rebase(&mut preset, &from, to);
        let text = checked_text(&preset, &file)?;
        files.write(
            &Outputs::one(&file, text).made_from(to.art_of(&preset)).made_from(self.source.clone()),
        )?;
        self.settle();
        let history = self.undo.iter_mut().chain(&mut self.redo);
        for p in history.chain([&mut self.preset, &mut self.settled]) {
            rebase(p, &from, to);
        }
        self.saved = Some(preset);
        self.file = Some(file);
        self.accept_file(&*files);
        Ok(())
    }
}

/// A file that the reader would refuse could never be opened to mend it.
fn checked_text(preset: &Preset, file: &Path) -> Result<String, Message> {
    check(preset).map_err(|problem| Message::from(problem).about(file))?;
    let text = preset.to_ron();
    PresetText::new(text.as_bytes(), Some(file))?;
    Ok(text)
}

fn absolute(file: &Path) -> PathBuf {
    std::path::absolute(file).unwrap_or_else(|_| file.to_owned())
}
