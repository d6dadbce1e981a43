//! Draws an export's frames one after another.

use super::framing::Framing;
use super::{Format, Job, Settings, Sheet, Timeline, advice, rpg_maker};
use crate::convert::picture::straight;
use crate::message::{Message, message, quoted};
use crate::render::{Finisher, exposure_times};
use crate::runtime::{Bounds, Fault};
use image::RgbaImage;
use kurbo::Rect;
use std::ops::Range;

/// The share of the progress that finding the bounds takes.
pub const BOUNDS_SHARE: f32 = 0.05;
/// In all the frames of a GIF or an APNG, which is built in memory.
const MAX_ANIMATED_PIXELS: usize = 1_000_000_000;

pub struct Frames {
    pub timeline: Timeline,
    pub framing: Framing,
}

impl Frames {
    pub fn new(job: &mut Job<'_>) -> Result<Self, Message> {
        let (finish, settings) = (&job.preset.finish, &job.settings);
        let mut timeline = Timeline::new(job)?;
        timeline.exposures = exposure_times(finish);
        let framed = |bounds: Option<Rect>| {
            let area = bounds.map(|bounds| finish.area_around(bounds, settings.scale));
            let framing = Self::framing(settings, area.unwrap_or_default(), timeline.len())?;
            Ok::<_, Message>(
                finish
                    .pixel_size
                    .filter(|_| settings.fit)
                    .map_or(framing, |pixel| framing.with_whole_pixels(pixel)),
            )
        };
        let (mut bounds, mut framing) = (None, framed(None)?);
        if Framing::needs_bounds(settings) {
            timeline.play(&job.effect, (job.progress, 0.0..BOUNDS_SHARE), |_, player| {
                let before = bounds;
                bounds = bounds
                    .into_iter()
                    .chain(Bounds::around(player.smooth_batches(&job.shown)).map(Bounds::rect))
                    .reduce(|a, b| a.union(b));
                // Bounds only grow, so what is too large now can be refused now.
                if bounds != before {
                    framing = framed(bounds)?;
                }
                Ok(())
            })?;
        }
        let pixel = finish.pixel_size.map(|side| side * f64::from(framing.projection.scale));
        if pixel.is_some_and(|pixel| pixel < 0.999 || (pixel - pixel.round()).abs() > 1e-3) {
            job.warnings.push(message!(
                "the pixel size times the scale is not a whole number, so the pixels are uneven"
            ));
        }
        job.warnings.extend(advice::on_playing(job, &timeline));
        Ok(Self { timeline, framing })
    }

    fn framing(settings: &Settings, bounds: Rect, count: usize) -> Result<Framing, Message> {
        let framing = match settings.format {
            Format::RpgMaker => rpg_maker::framing(settings, bounds, count)?,
            _ => Framing::new(settings, bounds)?,
        };
        let is_animation = matches!(settings.format, Format::Gif | Format::Apng);
        if is_animation && framing.pixels() * count > MAX_ANIMATED_PIXELS {
            let ([width, height], limit) = (framing.size, MAX_ANIMATED_PIXELS / 1_000_000);
            return Err(message!(
                "{} frames of {}×{} are past the limit of {} megapixels",
                count,
                width,
                height,
                limit
            ));
        }
        if settings.format.is_sheet() && !settings.trim {
            Sheet::untrimmed_size(framing, count, settings)?;
        }
        Ok(framing)
    }

    /// Draws every frame, as all that is left of the job.
    pub fn render(
        &self,
        job: &mut Job<'_>,
        keep: impl FnMut(usize, RgbaImage) -> Result<(), Message>,
    ) -> Result<(), Message> {
        self.render_as(BOUNDS_SHARE..1.0, job, keep)
    }

    pub fn render_as(
        &self,
        part: Range<f32>,
        job: &mut Job<'_>,
        mut keep: impl FnMut(usize, RgbaImage) -> Result<(), Message>,
    ) -> Result<(), Message> {
        let Framing { size, projection } = self.framing;
        let mut finisher =
            Finisher::new(&job.preset.finish, size, projection, job.settings.background)?;
        let mut is_blank = true;
        let fault = self.timeline.play(&job.effect, (job.progress, part), |frame, player| {
            let Some(drawn) = finisher
                .expose(player.smooth_batches(&[]).filter(|batch| job.draws(batch.emitter())))?
            else {
                return Ok(());
            };
            let image =
                if job.settings.premultiplied { drawn.premultiplied() } else { straight(drawn) };
            is_blank = is_blank && drawn.is_blank();
            keep(frame, image)
        })?;
        let broken = fault.map(|Fault { emitter, frame }| {
            let name = &job.preset.emitters[emitter].name;
            message!("a formula of {} has no finite value at frame {}", quoted(name), frame)
        });
        let blank = is_blank.then(|| {
            let blank = message!("every frame is blank");
            job.layer.map_or(blank.clone(), |layer| {
                blank.about(quoted(&job.preset.emitters[layer].name))
            })
        });
        for warning in broken.into_iter().chain(blank) {
            if !job.warnings.contains(&warning) {
                job.warnings.push(warning);
            }
        }
        Ok(())
    }
}
