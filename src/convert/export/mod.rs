//! Bakes or converts a preset.

mod apng;
mod aseprite;
mod bundle;
mod film;
mod framing;
mod gif;
mod godot;
mod palette;
mod preview;
mod rpg_maker;
mod seams;
mod settings;
mod sheet;
mod svg;
mod texture_packer;
mod timeline;
mod tracks;

pub use preview::{Preview, preview};
pub use settings::{Format, Settings};
pub use tracks::ParticleTable;

use super::stage::{Stage, folder_of};
use super::{drill, picture};
use crate::effect::Preset;
use crate::files;
use crate::runtime::{Effect, Images};
use crate::schema::Problem;
use film::Film;
use sheet::Sheet;
use std::path::{Path, PathBuf};
use timeline::Timeline;

/// Is told the share that is done, and returns false to cancel. The error is then "cancelled".
pub type Progress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

/// A preset that is ready to export.
struct Job<'a> {
    preset: &'a Preset,
    images: Images,
    effect: Effect,
    settings: Settings,
    progress: Progress<'a>,
    warnings: Vec<String>,
}

impl<'a> Job<'a> {
    fn new(
        preset: &'a Preset,
        folder: &Path,
        settings: &Settings,
        progress: Progress<'a>,
    ) -> Result<Self, String> {
        let mut settings = settings.applicable();
        settings.check()?;
        let mut warnings = Vec::new();
        match settings.format {
            Format::RpgMaker => settings.fps = rpg_maker::FPS,
            Format::Gif if settings.fps > gif::MOST_FPS => {
                settings.fps = gif::MOST_FPS;
                warnings.push(format!("a GIF plays at {} frames a second at most", gif::MOST_FPS));
            }
            _ => {}
        }
        let mut images = Images::beside(folder);
        let played = Preset { looping: preset.looping || settings.seamless, ..preset.clone() };
        let effect =
            Effect::compile(&played, &mut images).map_err(|problem| problem.to_string())?;
        if settings.seamless {
            warnings.extend(seams::jumps(preset, &effect));
        }
        Ok(Self { preset, images, effect, settings, progress, warnings })
    }

    /// The place of the emitter that `only` names.
    fn only_emitter(&self) -> Result<Option<usize>, String> {
        let find = |name: &String| {
            let unknown = || Problem::unknown("emitter", name, self.effect.emitters()).message;
            self.preset.emitter_named(name).ok_or_else(unknown)
        };
        self.settings.only.as_ref().map(find).transpose()
    }

    fn drill(&mut self) -> Result<String, String> {
        let (emitters, only) = (&self.preset.emitters, self.only_emitter()?);
        let emitter = emitters.get(only.unwrap_or(0)).ok_or("the effect has no emitters")?;
        if only.is_none() && emitters.len() > 1 {
            let name = &emitter.name;
            self.warnings.push(format!("a struct holds one emitter, so only {name:?} is written"));
        }
        let (text, warnings) = drill::write(self.preset, emitter)?;
        self.warnings.extend(warnings);
        Ok(text)
    }

    /// An export that would replace one of the effect's own images is refused.
    fn guard(&self, targets: &[PathBuf]) -> Result<(), String> {
        let sources = bundle::files_of(self.preset).into_iter();
        let sources = sources.filter_map(|(name, _)| self.images.path_of(name).canonicalize().ok());
        let sources: Vec<PathBuf> = sources.collect();
        match targets.iter().find(|file| file.canonicalize().is_ok_and(|f| sources.contains(&f))) {
            Some(file) => Err(format!("{} is one of the effect's own files", file.display())),
            None => Ok(()),
        }
    }

    fn one_file(
        &mut self,
        out: &Path,
        make: fn(&mut Self) -> Result<Vec<u8>, String>,
    ) -> Result<(), String> {
        self.guard(&[out.to_owned()])?;
        files::write(out, &make(self)?)
    }

    fn frames(&mut self, out: &Path) -> Result<(), String> {
        let (film, name) = (Film::new(self)?, |frame: usize| format!("{frame:04}.png"));
        let count = film.timeline.len();
        self.guard(&(0..count).map(|frame| out.join(name(frame))).collect::<Vec<_>>())?;
        let mut stage = Stage::new(out)?;
        film.shoot(self, |frame, image| stage.add(name(frame), &picture::png(&image)?))?;
        if out.join(name(count)).exists() {
            self.warnings.push(format!("{} and on are left from an earlier export", name(count)));
        }
        stage.commit()
    }

    /// A picture, or two for RPG Maker, and the file that describes it. `out` may name either.
    fn sheet(&mut self, out: &Path) -> Result<(), String> {
        let format = self.settings.format;
        let names_picture = out.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png"));
        let data = if names_picture { out.with_extension(format.extension()) } else { out.into() };
        let stem = out.file_stem().unwrap_or_default().to_string_lossy();
        let (pictures, text) = if format == Format::RpgMaker {
            rpg_maker::bake(self, &stem)?
        } else {
            let sheet = Sheet::bake(self, &stem)?;
            let text = match format {
                Format::Aseprite => aseprite::describe(&sheet)?,
                Format::Godot => godot::describe(&sheet),
                _ => texture_packer::describe(&sheet)?,
            };
            (vec![(sheet.file, sheet.image)], text)
        };
        let files = pictures.iter().map(|(name, _)| out.with_file_name(name));
        self.guard(&files.chain([data.clone()]).collect::<Vec<_>>())?;
        let mut stage = Stage::new(folder_of(out))?;
        for (name, mut image) in pictures {
            // Filtering reaches into the padding too.
            if !self.settings.premultiplied {
                picture::bleed(&mut image);
            }
            stage.add(name, &picture::png(&image)?)?;
        }
        stage.add(data, text.as_bytes())?;
        stage.commit()
    }
}

/// Writes `out`, and for a sheet the picture beside it: everything or nothing. Returns warnings.
///
/// `folder` is where the preset's images are.
pub fn export(
    preset: &Preset,
    folder: &Path,
    settings: &Settings,
    out: &Path,
    progress: Progress<'_>,
) -> Result<Vec<String>, String> {
    let mut job = Job::new(preset, folder, settings, progress)?;
    if !folder_of(out).is_dir() {
        return Err(format!("{}: cannot write it: its folder does not exist", out.display()));
    }
    match settings.format {
        Format::TexturePacker | Format::Aseprite | Format::Godot | Format::RpgMaker => {
            job.sheet(out)
        }
        Format::Frames => job.frames(out),
        Format::Gif => job.one_file(out, gif::encode),
        Format::Apng => job.one_file(out, apng::encode),
        Format::Csv => job.one_file(out, tracks::csv),
        Format::Json => job.one_file(out, tracks::json),
        Format::Svg => job.one_file(out, |job| svg::draw(job).map(Vec::from)),
        Format::Drill => job.one_file(out, |job| job.drill().map(Vec::from)),
        Format::Bundle => job.one_file(out, |job| bundle::pack(job).map(Vec::from)),
    }?;
    Ok(job.warnings)
}

fn pretty_json(value: &impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string_pretty(value).map(|text| text + "\n").map_err(|error| error.to_string())
}
