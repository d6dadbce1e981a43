//! What a panel, a tool or a dialog can ask for. Requests are served once the panels have let go
//! of the document.

use super::commands::Command;
use super::edits::emitters::Landing;
use super::edits::merge::Addition;
use super::edits::modules::Module;
use super::state::{Document, Tab};
use super::storage::{FileQuery, RecoveryCopy};
use super::words::{Language, tr_message};
use crate::ballistics::Rail;
use crate::convert::{self, Imported};
use crate::effect::{ColliderShape, DriveInput, Driven, Preset};
use crate::files::Folder;
use crate::math::Ticks;
use crate::message::Argument;
use crate::schema::Step;
use crate::values::{Curve, Gradient};
use std::path::PathBuf;

pub enum Request {
    Run(Command),
    Edit(Edit),
    File(FileAction),
    Scrub(Ticks),
    SetSpeed(f64),
    SetLanguage(Option<Language>),
    SetExportSettings(convert::Settings),
    SaveGradient(Gradient, Curve),
    ForgetGradient(usize),
    Ask(Question),
    /// A line of news under the stage.
    Announce(String),
    ShowDocument(Box<Document>, Option<Box<ImportReport>>),
    ChooseImports(PathBuf, Vec<Imported>),
    /// In our own file dialog.
    ChooseFile(FileRequest),
    CloseDialogs,
    CloseWindow,
    BringIntoView(kurbo::Rect),
    StartGuide,
    /// Shows the preset browser, with this in its search box.
    SearchPresets(&'static str),
    /// At the page for this section of the inspector.
    OpenManual(&'static str),
    /// The user's presets may have changed.
    ListPresetsAgain,
    /// Shows this on the stage for as long as the dialog is open.
    ShowTrial(Box<Preset>),
}

/// A change to the document or the selection.
pub enum Edit {
    SelectEmitter(usize),
    /// Adds it to the selection, or takes it out.
    ToggleEmitter(usize),
    /// Selects all from the main selected emitter to this one.
    SelectUpTo(usize),
    /// Commands then mean the emitters, even if a rail was being edited.
    FocusEmitters,
    SelectFolder(String),
    SelectRail(String),
    /// Brings the field at this path into view.
    ShowField(Vec<Step>),
    /// Brings a row into view. It adds the row's module if the emitter lacks that.
    ShowRow(RowPlace),
    AddModule(&'static Module),
    /// Lengthens the effect until it holds the selected emitters.
    MakeRoom,
    /// Makes the selected emitters take so many times as long.
    Retime(f64),
    SetDuration(f64),
    /// The next rail is to be the selected emitter's sprite.
    DrawSprite,
    /// Text from the clipboard.
    Paste(String),
    CopyModule(&'static Module),
    /// The selected ones.
    MoveEmitters(Landing),
    AddPreset(Box<Addition>, Landing),
    AddCollider((ColliderShape, &'static str)),
    /// To the selected emitter. Without an input, it gets a new parameter.
    AddDrive(Driven, Option<DriveInput>),
    /// Adds a sub-emitter that the selected emitter starts at this marker.
    FireAt(String),
    AddRail(String),
    AddTarget(String),
    /// A rail about the selected emitter.
    AdoptRail(Rail),
    /// A rail in the effect's space.
    AdoptDrawnRail(Rail),
    Replace(Box<Preset>),
}

/// Where a row is in the inspector.
#[derive(Clone, Debug, PartialEq)]
pub struct RowPlace {
    pub tab: Tab,
    pub section: &'static str,
    /// The titles of the folds around it.
    pub folds: Vec<&'static str>,
    /// `None` for the section itself.
    pub label: Option<&'static str>,
}

impl RowPlace {
    /// For a row of the emitter that is in no fold.
    pub fn in_module(module: &Module, label: &'static str) -> Self {
        Self { tab: Tab::Emitter, section: module.title, folds: Vec::new(), label: Some(label) }
    }
}

pub enum FileAction {
    Browse(FilePurpose),
    /// Asks first if the file would be replaced.
    Chosen(FileRequest, PathBuf),
    Use(FilePurpose, PathBuf),
    /// Asks about unsaved work first.
    Leave(Next),
    LeaveUnsaved(Next),
    Save(Option<Next>),
    /// Saves over a file that has changed.
    Replace(PathBuf, Option<Next>),
    /// Saves, after copying the old file to `backup`.
    Write {
        file: PathBuf,
        backup: Option<PathBuf>,
        then: Option<Next>,
    },
    Reload,
    Import(PathBuf),
    Export {
        out: PathBuf,
        /// The user has agreed to replace `out` itself.
        may_replace: bool,
    },
    WriteExport(PathBuf, convert::Export),
    DiscardRecovery(RecoveryCopy),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<FileAction> for Request {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<Question> for Request {
    fn from(question: Question) -> Self {
        Self::Ask(question)
    }
}

/// What a file is wanted for.
#[derive(Clone)]
pub enum FilePurpose {
    Open,
    Save(Option<Next>),
    Export,
    Backdrop,
    PresetFolder,
    Palette,
    /// For the field at this path.
    Image(Vec<Step>),
    Font(Vec<Step>),
    /// In place of the missing file of this name.
    Relink(String),
}

#[derive(Clone)]
pub struct FileRequest {
    pub purpose: FilePurpose,
    pub query: FileQuery,
}

/// What takes the document's place.
#[derive(Clone)]
pub enum Next {
    /// Something that can be had again, so leaving it untouched loses nothing.
    Template(Box<Preset>),
    /// An empty effect, and the steps that fill it.
    Guide,
    Imported(Box<ImportReport>),
    File(PathBuf),
    Recovered(RecoveryCopy),
    Quit,
}

/// Unsaved work that a window left behind.
pub struct Recoverable {
    pub copy: RecoveryCopy,
    pub name: String,
    pub preset: Preset,
    pub folder: Folder,
    /// Its file has changed since.
    pub is_behind: bool,
}

/// An imported effect, with its twin whose y points the other way if the file leaves that open.
#[derive(Clone)]
pub struct ImportReport {
    pub source: PathBuf,
    pub effect: Imported,
    pub flipped: Option<Preset>,
    /// A BulletML file at each rank, and the rank that is shown.
    pub ranked: Vec<(f64, Imported)>,
    pub rank: f64,
}

impl ImportReport {
    /// The other way up, for as long as flipping would lose no edit.
    pub fn opposite(&self, now: &Preset) -> Option<&Preset> {
        let first = &self.effect.preset;
        let second = self.flipped.as_ref()?;
        (now == first).then_some(second).or((now == second).then_some(first))
    }
}

/// Some text, and a button for each answer.
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// The first is the one that Enter gives.
    pub answers: Vec<(&'static str, Request)>,
    pub closing: &'static str,
}

impl Question {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, answers: Vec::new(), closing: "Cancel" }
    }

    pub fn notice(title: &'static str, text: String) -> Self {
        Self::new(title, text).or_else("OK")
    }

    /// A notice that also goes to the terminal.
    pub fn failure(title: &'static str, cause: impl Argument) -> Self {
        eprintln!("error: {}", cause.to_message());
        Self::notice(title, tr_message(&cause))
    }

    pub fn answer(mut self, label: &'static str, request: impl Into<Request>) -> Self {
        self.answers.push((label, request.into()));
        self
    }

    /// Names the answer that does nothing.
    pub fn or_else(self, closing: &'static str) -> Self {
        Self { closing, ..self }
    }
}
