//! What an export would give, without writing it.

use super::{Format, Frames, Job, Progress, Settings, Sheet, Timeline, bundle, svg};
use crate::effect::Preset;
use crate::files::Folder;
use crate::message::{Message, message};
use serde::{Deserialize, Serialize};

const MAX_FRAMES: usize = 120;
const MAX_PIXELS: usize = 16_000_000;

/// With straight alpha.
#[derive(Serialize, Deserialize)]
pub struct PreviewFrame {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Preview {
    /// A long export is shown at a lower rate. A format that is not a picture has none.
    pub frames: Vec<PreviewFrame>,
    pub seconds_each: f64,
    /// One line on what the real export holds.
    pub summary: Message,
    pub warnings: Vec<Message>,
}

/// Frames are made smaller to fit `longest_side`, but never larger.
pub fn preview(
    preset: &Preset,
    folder: &Folder,
    settings: &Settings,
    longest_side: u32,
    progress: Progress<'_>,
) -> Result<Preview, Message> {
    let mut job = Job::new(preset, folder, settings, progress)?;
    let mut images = Vec::new();
    let mut seconds_each = 1.0 / job.settings.fps;
    let length = |timeline: &Timeline| {
        let count = timeline.len();
        let fps = timeline.fps;
        message!("{} frames at {} fps ({} s)", count, fps, format!("{:.2}", count as f64 / fps))
    };
    let kilobytes = |text: String| message!("{} kB", text.len().div_ceil(1000));
    let summary = match settings.format {
        Format::Csv | Format::Json => {
            job.only_emitter().and(Timeline::new(&job)).map(|t| length(&t))?
        }
        Format::Svg => kilobytes(svg::draw(&job)?),
        Format::Drill => kilobytes(job.drill()?),
        Format::Bundle => kilobytes(bundle::pack(preset, &job.assets)?),
        format => {
            let Frames { timeline, framing, finish } = Frames::new(&mut job)?;
            let [width, height] = framing.size;
            let mut summary = message!("{}, {}×{}", length(&timeline), width, height);
            if format.is_sheet() && !settings.trim {
                let [width, height] = Sheet::untrimmed_size(framing, timeline.len(), settings)?;
                summary = message!("{}, on a sheet of {}×{}", summary, width, height);
            }
            let side = longest_side.min(MAX_PIXELS.isqrt() as u32);
            let framing = framing.shrunk_to(side);
            let timeline = timeline.thinned(MAX_FRAMES.min(MAX_PIXELS / framing.pixels()));
            seconds_each = 1.0 / timeline.fps;
            job.settings.premultiplied = false;
            Frames { timeline, framing, finish }.render(&mut job, |_, image| {
                let size = [image.width(), image.height()].map(|side| side as usize);
                images.push(PreviewFrame { size, rgba: image.into_raw() });
                Ok(())
            })?;
            summary
        }
    };
    Ok(Preview { frames: images, seconds_each, summary, warnings: job.warnings })
}
