//! The jobs that can take many seconds.

use super::background::Errand;
use crate::convert::{self, Export, Imported, Progress, Settings, YAxis};
use crate::effect::{Preset, as_text};
use crate::files::{Files, Folder, has_extension};
use crate::message::Message;
use crate::runtime::Effect;
use crate::runtime::survey::{EmitterCost, Survey};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;

/// The work to spend on looking through an effect.
pub const SURVEY_EFFORT: f64 = 2e7;

/// A preset, and where its images are.
#[derive(Serialize, Deserialize)]
pub struct Subject {
    #[serde(with = "as_text")]
    pub preset: Preset,
    pub folder: PathBuf,
}

impl Subject {
    fn open(self, files: Arc<dyn Files>) -> (Preset, Folder) {
        (self.preset, Folder { files, path: self.folder })
    }
}

/// Export settings with their hidden emitters, which stored settings leave out.
#[derive(Serialize, Deserialize)]
pub struct WholeSettings(Settings, Vec<String>);

impl From<Settings> for WholeSettings {
    fn from(settings: Settings) -> Self {
        let hidden = settings.hidden.clone();
        Self(settings, hidden)
    }
}

impl From<WholeSettings> for Settings {
    fn from(WholeSettings(settings, hidden): WholeSettings) -> Self {
        Self { hidden, ..settings }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeExport {
    pub subject: Subject,
    pub settings: WholeSettings,
    pub out: PathBuf,
    /// The document's own files, which the export must not replace.
    pub sources: Vec<PathBuf>,
}

impl Errand for MakeExport {
    type Outcome = (PathBuf, Export);

    fn run(self, files: Arc<dyn Files>, progress: Progress<'_>) -> Result<Self::Outcome, Message> {
        let (preset, folder) = self.subject.open(files);
        let Export { outputs, warnings } =
            convert::export(&preset, &folder, &self.settings.into(), &self.out, progress)?;
        Ok((self.out, Export { outputs: outputs.made_from(self.sources), warnings }))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PreviewExport {
    pub subject: Subject,
    pub settings: WholeSettings,
    /// In pixels.
    pub longest_side: u32,
}

impl Errand for PreviewExport {
    type Outcome = convert::Preview;

    fn run(self, files: Arc<dyn Files>, progress: Progress<'_>) -> Result<Self::Outcome, Message> {
        let (preset, folder) = self.subject.open(files);
        convert::preview(&preset, &folder, &self.settings.into(), self.longest_side, progress)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Import(pub PathBuf);

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub source: PathBuf,
    pub effects: Vec<Imported>,
    /// The first effect with y pointing the other way.
    pub flipped: Option<Imported>,
}

impl Errand for Import {
    type Outcome = Found;

    fn run(self, files: Arc<dyn Files>, _: Progress<'_>) -> Result<Found, Message> {
        let file = &self.0;
        let found = convert::import(&files, file, None)?;
        let axes =
            [YAxis::Down, YAxis::Up].into_iter().filter(|_| has_extension(file, &["plist", "pex"]));
        let mut both =
            axes.filter_map(|axis| convert::import(&files, file, Some(axis)).ok()?.pop());
        let flipped = found.first().and_then(|first| both.find(|it| it.preset != first.preset));
        Ok(Found { source: file.clone(), effects: found, flipped })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SurveyEffect(pub Subject);

pub type Surveyed = (Survey, Vec<EmitterCost>);

pub fn survey(effect: &Effect) -> Surveyed {
    let survey = effect.survey(SURVEY_EFFORT);
    let emitter_costs = effect.emitter_costs(&survey);
    (survey, emitter_costs)
}

impl Errand for SurveyEffect {
    type Outcome = Surveyed;

    fn run(self, files: Arc<dyn Files>, _: Progress<'_>) -> Result<Surveyed, Message> {
        let (preset, folder) = self.0.open(files);
        Ok(survey(&Effect::compile(&preset, &mut folder.assets_with_placeholders())?))
    }
}
