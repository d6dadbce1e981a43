//! Bakes or converts a preset.

mod advice;
mod apng;
mod aseprite;
pub(super) mod bundle;
mod frames;
mod framing;
mod gif;
mod godot;
mod layers;
mod markers;
pub(super) mod palette;
mod phaser;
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

use super::{drill, picture};
use crate::effect::Preset;
use crate::files::{Folder, Outputs, folder_of};
use crate::message::{Message, message, quoted};
use crate::runtime::{Assets, Effect};
use crate::schema::{Problem, limits};
use frames::Frames;
use sheet::Sheet;
use std::path::Path;
use timeline::Timeline;

/// Frames wait in memory, so that stopping an export leaves no files.
const MAX_FRAMES_BYTES: usize = 2000 << 20;

/// Is told the share that is done, and returns false to cancel. The error is then "cancelled".
pub type Progress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

/// A preset that is ready to export.
struct Job<'a> {
    preset: &'a Preset,
    folder: &'a Folder,
    assets: Assets,
    effect: Effect,
    settings: Settings,
    progress: Progress<'a>,
    warnings: Vec<Message>,
    /// For each emitter. The frame holds all that are shown, even while one layer is drawn.
    shown: Vec<bool>,
    layer: Option<usize>,
}

impl<'a> Job<'a> {
    fn new(
        preset: &'a Preset,
        folder: &'a Folder,
        settings: &Settings,
        progress: Progress<'a>,
    ) -> Result<Self, Message> {
        let mut settings = settings.applicable();
        settings.check()?;
        let mut warnings = Vec::new();
        if settings.format == Format::RpgMaker {
            settings.fps = rpg_maker::FPS;
        }
        if settings.fps > settings.format.max_fps() {
            settings.fps = settings.format.max_fps();
            warnings.extend(advice::on_rate(settings.format));
        }
        let mut assets = folder.assets();
        let effect = if settings.seamless {
            let (effect, notes) = seams::closed_loop(preset, &mut assets)?;
            warnings.extend(notes);
            effect
        } else {
            Effect::compile(preset, &mut assets)?
        };
        warnings.extend(preset.warnings());
        for name in &settings.hidden {
            find_emitter(preset, &effect, name)?;
        }
        let shown = effect
            .emitters()
            .map(|name| !settings.hidden.iter().any(|hidden| hidden == name))
            .collect();
        Ok(Self {
            preset,
            folder,
            assets,
            effect,
            settings,
            progress,
            warnings,
            shown,
            layer: None,
        })
    }

    fn draws(&self, emitter: usize) -> bool {
        self.layer.map_or(self.shown[emitter], |layer| layer == emitter)
    }

    fn make(&mut self, out: &Path) -> Result<Outputs, Message> {
        let bytes = match self.settings.format {
            Format::TexturePacker | Format::Aseprite | Format::Godot | Format::RpgMaker => {
                return self.sheet(out);
            }
            Format::Frames => return self.frames(out),
            Format::Gif => gif::encode(self)?,
            Format::Apng => apng::encode(self)?,
            Format::Csv => tracks::csv(self)?,
            Format::Json => tracks::json(self)?,
            Format::Svg => svg::draw(self)?.into(),
            Format::Drill => self.drill()?.into(),
            Format::Bundle => bundle::pack(self.preset, &self.assets)?.into(),
        };
        Ok(Outputs::one(out, bytes))
    }

    /// The place of the emitter that `only` names.
    fn only_emitter(&self) -> Result<Option<usize>, Message> {
        let find = |name| find_emitter(self.preset, &self.effect, name);
        self.settings.only.as_deref().map(find).transpose()
    }

    fn drill(&mut self) -> Result<String, Message> {
        let emitters = &self.preset.emitters;
        let only = self.only_emitter()?;
        let emitter =
            emitters.get(only.unwrap_or(0)).ok_or(message!("the effect has no emitters"))?;
        if only.is_none() && emitters.len() > 1 {
            let name = &emitter.name;
            self.warnings
                .push(message!("a struct holds one emitter, so only {} is written", quoted(name)));
        }
        let (text, warnings) = drill::write(self.preset, emitter)?;
        self.warnings.extend(warnings);
        Ok(text)
    }

    fn frames(&mut self, out: &Path) -> Result<Outputs, Message> {
        let prefix =
            self.layer.map_or(String::new(), |layer| layers::name(self.preset, layer) + "-");
        let frames = Frames::new(self)?;
        let name = |frame: usize| format!("{prefix}{frame:04}.png");
        let count = frames.timeline.len();

        let mut files = Vec::new();
        let mut total = 0;
        frames.render(self, |frame, image| {
            let png = picture::png(&image)?;
            total += png.len();
            files.push((out.join(name(frame)), png));
            check_frames_bytes(total)
        })?;
        if self.folder.files.exists(&out.join(name(count))) {
            self.warnings.push(message!("{} and on are left from an earlier export", name(count)));
        }
        Ok(Outputs { folder: Some(out.to_owned()), files, sources: Vec::new() })
    }

    /// A picture, or two for RPG Maker, and the file that describes it. `out` may name either.
    fn sheet(&mut self, out: &Path) -> Result<Outputs, Message> {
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
                Format::Godot => godot::describe(&sheet, advice::blending(self)),
                _ => texture_packer::describe(&sheet)?,
            };
            (vec![(sheet.file, sheet.image)], text)
        };

        let mut files = Vec::new();
        for (name, mut image) in pictures {
            // Filtering reaches into the padding too.
            if !self.settings.premultiplied {
                picture::bleed(&mut image);
            }
            files.push((out.with_file_name(name), picture::png(&image)?));
        }
        if format == Format::Godot {
            let file = out.with_file_name(format!("{stem}.png.import"));
            let earlier = self.folder.files.read(&file, limits::FILE_BYTES);
            let text =
                godot::import_settings(&String::from_utf8_lossy(&earlier.unwrap_or_default()));
            files.push((file, text.into()));
        }
        files.push((data, text.into()));
        Ok(Outputs { files, ..Outputs::default() })
    }
}

/// The files of an export, which have yet to be written.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Export {
    pub outputs: Outputs,
    pub warnings: Vec<Message>,
}

/// Makes `out`, and for a sheet the picture beside it. `folder` is where the preset's images are.
pub fn export(
    preset: &Preset,
    folder: &Folder,
    settings: &Settings,
    out: &Path,
    progress: Progress<'_>,
) -> Result<Export, Message> {
    let mut job = Job::new(preset, folder, settings, progress)?;
    if !folder.files.is_folder(folder_of(out)) {
        return Err(message!("cannot write it: its folder does not exist").about(out));
    }
    let outputs = if job.settings.layers { layers::make(&mut job, out)? } else { job.make(out)? };
    Ok(Export { outputs: outputs.made_from(folder.art_of(preset)), warnings: job.warnings })
}

fn find_emitter(preset: &Preset, effect: &Effect, name: &str) -> Result<usize, Message> {
    let unknown = || Problem::unknown(message!("emitter"), name, effect.emitters()).message;
    preset.emitter_named(name).ok_or_else(unknown)
}

fn check_frames_bytes(total: usize) -> Result<(), Message> {
    if total > MAX_FRAMES_BYTES {
        return Err(message!("the frames are past the limit of {} MiB", MAX_FRAMES_BYTES >> 20));
    }
    Ok(())
}

fn pretty_json(value: &impl serde::Serialize) -> Result<String, Message> {
    serde_json::to_string_pretty(value).map(|text| text + "\n").map_err(Message::verbatim)
}
