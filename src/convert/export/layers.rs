//! Each emitter in files of its own. Their frames line up, so they can be laid over each other.

use super::{Format, Job, check_frames_bytes};
use crate::effect::Preset;
use crate::files::Outputs;
use crate::message::{Message, message};
use std::path::Path;

/// Its place from the back, and as much of its name as any file system takes.
pub fn name(preset: &Preset, index: usize) -> String {
    let words = preset.emitters[index]
        .name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let name: String = words.flat_map(|word| "-".chars().chain(word.chars())).take(40).collect();
    format!("{:02}{name}", index + 1)
}

pub fn make(job: &mut Job<'_>, out: &Path) -> Result<Outputs, Message> {
    let layers: Vec<usize> = (0..job.shown.len())
        .filter(|&index| job.shown[index] && job.preset.emitters[index].is_drawn())
        .collect();
    if layers.is_empty() {
        return Err(message!("every frame is blank"));
    }
    let mut all = Outputs::default();
    for (done, &layer) in layers.iter().enumerate() {
        let progress = |share: f32| (job.progress)((done as f32 + share) / layers.len() as f32);
        let assets = job.assets.clone();
        let effect = job.effect.clone();
        let settings = job.settings.clone();
        let shown = job.shown.clone();
        let mut part = Job {
            assets,
            effect,
            settings,
            shown,
            layer: Some(layer),
            progress: &progress,
            warnings: Vec::new(),
            ..*job
        };
        let stem = format!(
            "{}-{}",
            out.file_stem().unwrap_or_default().display(),
            name(job.preset, layer)
        );
        let file = out.with_file_name(stem).with_added_extension(
            out.extension().unwrap_or(job.settings.format.extension().as_ref()),
        );
        let outputs = part.make(if job.settings.format == Format::Frames { out } else { &file })?;
        let warnings: Vec<Message> =
            part.warnings.into_iter().filter(|warning| !job.warnings.contains(warning)).collect();
        job.warnings.extend(warnings);
        all.folder = outputs.folder;
        all.files.extend(outputs.files);
        check_frames_bytes(all.files.iter().map(|file| file.1.len()).sum())?;
    }
    Ok(all)
}
