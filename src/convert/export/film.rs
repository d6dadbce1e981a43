//! Draws an export's frames one after another.

use super::framing::Framing;
use super::{Format, Job, Timeline, rpg_maker};
use crate::convert::picture::straight;
use crate::effect::Blend;
use crate::render::Canvas;
use crate::runtime::Fault;
use image::RgbaImage;
use kurbo::Rect;
use std::ops::Range;

/// The share of the progress that finding the bounds takes.
pub const SCOUTED: f32 = 0.05;
/// In all the frames of a GIF or an APNG, which is built in memory.
const MOST_ANIMATED_PIXELS: usize = 1_000_000_000;

pub struct Film {
    pub timeline: Timeline,
    pub framing: Framing,
}

impl Film {
    pub fn new(job: &mut Job<'_>) -> Result<Self, String> {
        let (timeline, settings) = (Timeline::new(job)?, &job.settings);
        let mut bounds: Option<Rect> = None;
        if Framing::needs_bounds(settings) {
            timeline.play(&job.effect, (job.progress, 0.0..SCOUTED), |_, player| {
                bounds = bounds.into_iter().chain(player.bounds()).reduce(|a, b| a.union(b));
                Ok(())
            })?;
        }
        let bounds = bounds.unwrap_or_default();
        let framing = match settings.format {
            Format::RpgMaker => rpg_maker::framing(settings, bounds, timeline.len())?,
            _ => Framing::new(settings, bounds)?,
        };
        let is_animation = matches!(settings.format, Format::Gif | Format::Apng);
        if is_animation && framing.pixels() * timeline.len() > MOST_ANIMATED_PIXELS {
            let (count, [width, height]) = (timeline.len(), framing.size);
            let most = MOST_ANIMATED_PIXELS / 1_000_000;
            return Err(format!(
                "{count} frames of {width}×{height} are past the limit of {most} megapixels"
            ));
        }
        job.warnings.extend(alpha_warning(job));
        Ok(Self { timeline, framing })
    }

    /// Draws every frame, as all that is left of the job.
    pub fn shoot(
        &self,
        job: &mut Job<'_>,
        keep: impl FnMut(usize, RgbaImage) -> Result<(), String>,
    ) -> Result<(), String> {
        self.shoot_as(SCOUTED..1.0, job, keep)
    }

    pub fn shoot_as(
        &self,
        part: Range<f32>,
        job: &mut Job<'_>,
        mut keep: impl FnMut(usize, RgbaImage) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut canvas = Canvas::new(self.framing.size, job.settings.background);
        let mut is_blank = true;
        let fault = self.timeline.play(&job.effect, (job.progress, part), |frame, player| {
            let drawn = canvas.draw(player.batches(), self.framing.lens);
            let image =
                if job.settings.premultiplied { drawn.premultiplied() } else { straight(drawn) };
            is_blank = is_blank && image.pixels().all(|pixel| pixel == image.get_pixel(0, 0));
            keep(frame, image)
        })?;
        let broken = fault.map(|Fault { emitter, frame }| {
            let name = &job.preset.emitters[emitter].name;
            format!("a formula of {name:?} has no finite value at frame {frame}")
        });
        let blank = is_blank.then(|| "every frame is blank".to_owned());
        for warning in broken.into_iter().chain(blank) {
            if !job.warnings.contains(&warning) {
                job.warnings.push(warning);
            }
        }
        Ok(())
    }
}

fn alpha_warning(Job { preset, settings, .. }: &Job<'_>) -> Option<String> {
    let uses = |blend| preset.emitters.iter().any(|emitter| emitter.sprite.blend == blend);
    let is_added_whole = settings.format == Format::RpgMaker && rpg_maker::is_all_light(preset);
    let warning = match settings.format {
        _ if settings.background.is_some() => return None,
        Format::Gif => {
            "a GIF has no partial transparency, so soft edges are dithered; give it a \
             background for the best picture"
        }
        _ if uses(Blend::Multiply) || uses(Blend::Screen) => {
            "on transparency, Multiply and Screen are exact only for greys"
        }
        _ if uses(Blend::Add) && !settings.premultiplied && !is_added_whole => {
            "with straight alpha, added light is exact over black and dimmer over bright \
             backgrounds; premultiplied alpha keeps it exact"
        }
        _ => return None,
    };
    Some(warning.into())
}
