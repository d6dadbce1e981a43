//! What an export would give, without writing it.

use super::{Film, Format, Job, Progress, Settings, Sheet, Timeline, bundle, svg};
use crate::effect::Preset;
use image::RgbaImage;
use std::path::Path;

const MOST_FRAMES: usize = 120;
const MOST_PIXELS: usize = 16_000_000;

pub struct Preview {
    /// With straight alpha. A long export is shown at a lower rate. A format that is not a picture
    /// has none.
    pub frames: Vec<RgbaImage>,
    pub seconds_each: f64,
    /// One line on what the real export holds.
    pub summary: String,
    pub warnings: Vec<String>,
}

/// Frames are made smaller to fit `longest_side`, but never larger.
pub fn preview(
    preset: &Preset,
    folder: &Path,
    settings: &Settings,
    longest_side: u32,
    progress: Progress<'_>,
) -> Result<Preview, String> {
    let mut job = Job::new(preset, folder, settings, progress)?;
    let (mut frames, mut seconds_each) = (Vec::new(), 1.0 / job.settings.fps);
    let length = |timeline: &Timeline| {
        let (count, fps) = (timeline.len(), timeline.fps);
        format!("{count} frames at {fps} fps ({:.2} s)", count as f64 / fps)
    };
    let kilobytes = |text: String| format!("{} kB", text.len().div_ceil(1000));
    let summary = match settings.format {
        Format::Csv | Format::Json => {
            job.only_emitter().and(Timeline::new(&job)).map(|t| length(&t))?
        }
        Format::Svg => kilobytes(svg::draw(&job)?),
        Format::Drill => kilobytes(job.drill()?),
        Format::Bundle => kilobytes(bundle::pack(&job)?),
        format => {
            let Film { timeline, framing } = Film::new(&mut job)?;
            let [width, height] = framing.size;
            let mut summary = format!("{}, {width}×{height}", length(&timeline));
            if format.is_sheet() && !settings.trim {
                let [width, height] =
                    Sheet::untrimmed_size(framing, timeline.len(), settings.padding)?;
                summary += &format!(", on a sheet of {width}×{height}");
            }
            let side = longest_side.min(MOST_PIXELS.isqrt() as u32);
            let framing = framing.shrunk_to(side);
            let timeline = timeline.thinned(MOST_FRAMES.min(MOST_PIXELS / framing.pixels()));
            (seconds_each, job.settings.premultiplied) = (1.0 / timeline.fps, false);
            Film { timeline, framing }.shoot(&mut job, |_, image| {
                frames.push(image);
                Ok(())
            })?;
            summary
        }
    };
    Ok(Preview { frames, seconds_each, summary, warnings: job.warnings })
}
