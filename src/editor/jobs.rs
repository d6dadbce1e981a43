//! The work that can take many seconds. A job needs only plain data and files, so a browser can
//! send it to a worker.

use crate::convert::{self, Export, ImportOptions, Imported, Progress, Settings, YAxis};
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
    preset: Preset,
    folder: PathBuf,
}

impl Subject {
    pub fn new(preset: &Preset, folder: &Folder) -> Self {
        Self { preset: preset.clone(), folder: folder.path.clone() }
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
pub enum Job {
    /// `sources` are the document's own files, which the export must not replace.
    Export {
        subject: Subject,
        settings: WholeSettings,
        out: PathBuf,
        sources: Vec<PathBuf>,
    },
    /// The side is in pixels.
    PreviewExport {
        subject: Subject,
        settings: WholeSettings,
        longest_side: u32,
    },
    Import(PathBuf),
    Survey(Subject),
}

/// What each kind of job gives.
#[derive(Serialize, Deserialize)]
pub enum Made {
    Export(PathBuf, Export),
    Preview(convert::Preview),
    Import(Box<Found>),
    Survey(Survey, Vec<EmitterCost>),
}

pub type Outcome = Result<Made, Message>;

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub source: PathBuf,
    pub effects: Vec<Imported>,
    /// The first effect with y pointing the other way.
    pub flipped: Option<Imported>,
    /// A BulletML file at each rank that it can be read at.
    pub ranked: Vec<(f64, Imported)>,
}

impl Job {
    pub fn run(self, files: Arc<dyn Files>, progress: Progress<'_>) -> Outcome {
        let at = |path| Folder { files: files.clone(), path };
        Ok(match self {
            Self::Export { subject: Subject { preset, folder }, settings, out, sources } => {
                let Export { outputs, warnings } =
                    convert::export(&preset, &at(folder), &settings.into(), &out, progress)?;
                Made::Export(out, Export { outputs: outputs.made_from(sources), warnings })
            }
            Self::PreviewExport { subject: Subject { preset, folder }, settings, longest_side } => {
                let settings = settings.into();
                Made::Preview(convert::preview(
                    &preset,
                    &at(folder),
                    &settings,
                    longest_side,
                    progress,
                )?)
            }
            Self::Import(file) => Made::Import(import(&files, file)?.into()),
            Self::Survey(Subject { preset, folder }) => {
                survey(&Effect::compile(&preset, &mut at(folder).assets_with_placeholders())?)
            }
        })
    }
}

fn import(files: &Arc<dyn Files>, file: PathBuf) -> Result<Found, Message> {
    let effects = convert::import(files, &file, None)?;
    let axes =
        [YAxis::Down, YAxis::Up].into_iter().filter(|_| has_extension(&file, &["plist", "pex"]));
    let mut both = axes.filter_map(|axis| convert::import(files, &file, Some(axis)).ok()?.pop());
    let flipped = effects.first().and_then(|first| both.find(|it| it.preset != first.preset));
    let at_rank = |rank: f64| {
        if rank == convert::USUAL_RANK {
            return Some((rank, effects.first()?.clone()));
        }
        let options = ImportOptions { rank: Some(rank), ..ImportOptions::default() };
        Some((rank, convert::import(files, &file, options).ok()?.pop()?))
    };
    let mut ranked = Vec::new();
    if convert::has_rank(&**files, &file) {
        ranked.extend((0..=10).filter_map(|tenths| at_rank(f64::from(tenths) / 10.0)));
    }
    Ok(Found { source: file, effects, flipped, ranked })
}

pub fn survey(effect: &Effect) -> Made {
    let survey = effect.survey(SURVEY_EFFORT);
    let emitter_costs = effect.emitter_costs(&survey);
    Made::Survey(survey, emitter_costs)
}

/// A job and a copy of its files, for a worker.
#[cfg(any(test, target_family = "wasm"))]
pub fn pack(job: Job, files: &dyn Files) -> Result<Vec<u8>, Message> {
    let files = crate::files::Memory::copy_of(files).pack();
    postcard::to_allocvec(&(job, files)).map_err(Message::verbatim)
}

/// The worker's side. It gives a packed [`Outcome`].
#[cfg(any(test, target_family = "wasm"))]
pub fn serve(request: &[u8], progress: Progress<'_>) -> Option<Vec<u8>> {
    let unpacked = postcard::from_bytes::<(Job, &[u8])>(request).map_err(Message::verbatim);
    let outcome = unpacked
        .and_then(|(job, files)| job.run(Arc::new(crate::files::Memory::unpack(files)), progress));
    postcard::to_allocvec(&outcome).ok()
}

#[test]
fn a_job_reaches_a_worker_with_its_files_and_its_answer_comes_back() {
    let files = crate::files::Memory::default();
    let scene =
        "[gd_scene format=3]\n[node name=\"Embers\" type=\"CPUParticles2D\"]\namount = 31\n";
    let job = Job::Import(files.put("game/embers.tscn".as_ref(), scene.into()));
    let answer = serve(&pack(job, &files).unwrap(), &|_| true).unwrap();
    let Ok(Made::Import(found)) = postcard::from_bytes::<Outcome>(&answer).unwrap() else {
        panic!()
    };
    assert_eq!(found.effects[0].preset.emitters[0].emission.rate, 31.0);
}
