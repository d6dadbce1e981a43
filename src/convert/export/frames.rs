//! Draws an export's frames one after another.

use super::framing::Framing;
use super::{Format, Job, Settings, Sheet, Timeline, advice, markers, rpg_maker};
use crate::convert::picture::straight;
use crate::convert::tidy;
use crate::effect::Finish;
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

#[derive(Clone)]
pub struct Frames {
    pub timeline: Timeline,
    pub framing: Framing,
    /// The preset's, with a pixel size that suits the frame.
    pub finish: Finish,
}

impl Frames {
    pub fn new(job: &mut Job<'_>) -> Result<Self, Message> {
        let mut timeline = Timeline::new(job)?;
        if let Some(shorter) = Self::without_blank_end(job, &timeline)? {
            job.warnings.push(message!(
                "the loop is blank after {} s, so the frames end there and play once; give an end to keep it all",
                tidy(shorter.end())
            ));
            timeline = shorter;
        }
        let own = &job.preset.finish;
        let settings = &job.settings;
        timeline.exposures = exposure_times(own);
        let framed = |bounds| Self::fitted(own, settings, bounds, timeline.len());
        let mut bounds = None;
        let mut fitted = framed(None)?;
        if Framing::needs_bounds(settings) {
            timeline.play(&job.effect, (job.progress, 0.0..BOUNDS_SHARE), |_, player| {
                let before = bounds;
                bounds = bounds
                    .into_iter()
                    .chain(Bounds::around(player.smooth_batches(&job.shown)).map(Bounds::rect))
                    .reduce(|a, b| a.union(b));
                // Bounds only grow, so what is too large now can be refused now.
                if bounds != before {
                    fitted = framed(bounds)?;
                }
                Ok(())
            })?;
        }
        let (framing, finish) = fitted;
        if let Some(pixel) = finish.pixel_size.filter(|_| finish != *own) {
            job.warnings.push(message!(
                "the pixel size is {} here, so that each pixel covers whole pixels of the frame",
                tidy(pixel)
            ));
        }
        job.warnings.extend(advice::on_playing(job, &timeline));
        Ok(Self { timeline, framing, finish })
    }

    /// For a sheet of a short effect in a long loop. A GIF or an APNG keeps its pause.
    fn without_blank_end(job: &Job<'_>, whole: &Timeline) -> Result<Option<Timeline>, Message> {
        let Settings { format, end, seamless, .. } = job.settings;
        if !whole.repeats
            || end.is_some()
            || seamless
            || matches!(format, Format::Gif | Format::Apng)
        {
            return Ok(None);
        }
        let mut last = None;
        whole.play(&job.effect, (job.progress, 0.0..0.0), |frame, player| {
            if Bounds::around(player.smooth_batches(&job.shown)).is_some() {
                last = Some(frame);
            }
            Ok(())
        })?;
        let Some(last) = last.filter(|last| last + 1 < whole.len()) else { return Ok(None) };
        let marked = markers::by_frame(&job.effect, whole).pop().map_or(0, |marker| marker.frame);
        let Some(end) = whole.times.get(last.max(marked) + 1) else { return Ok(None) };
        let mut shorter = Timeline::until(job, Some(end.seconds()))?;
        shorter.repeats = false;
        Ok(Some(shorter))
    }

    /// The frame, and the finish with pixels that are a whole number of the frame's.
    fn fitted(
        own: &Finish,
        settings: &Settings,
        bounds: Option<Rect>,
        count: usize,
    ) -> Result<(Framing, Finish), Message> {
        /// Larger pixels need a larger margin, so the size that fits is found in small steps.
        const GROWTH: f64 = 1.01;
        const MAX_STEPS: usize = 200;
        let frame = |finish: &Finish| {
            let area = bounds.map(|bounds| finish.area_around(bounds, settings.scale));
            Self::framing(settings, area.unwrap_or_default(), count)
        };
        let mut framing = frame(own)?;
        let mut finish = own.clone();
        let Some(mut pixel) = own.pixel_size else { return Ok((framing, finish)) };
        let scale = |framing: Framing| f64::from(framing.projection.scale);
        if !settings.fit {
            let covered = pixel * scale(framing);
            let whole = covered.round().max(1.0);
            if (covered - whole).abs() > 1e-3 {
                finish.pixel_size = Some(whole / scale(framing));
            }
            return Ok((frame(&finish)?, finish));
        }
        for step in 0..MAX_STEPS {
            if pixel * scale(framing) >= 0.9999 {
                break;
            }
            pixel = if step == 0 { 1.0 / scale(framing) } else { pixel * GROWTH };
            finish.pixel_size = Some(pixel);
            framing = frame(&finish)?;
        }
        Ok((framing.with_whole_pixels(pixel), finish))
    }

    fn framing(settings: &Settings, bounds: Rect, count: usize) -> Result<Framing, Message> {
        let framing = match settings.format {
            Format::RpgMaker => rpg_maker::framing(settings, bounds, count)?,
            _ => Framing::new(settings, bounds)?,
        };
        let is_animation = matches!(settings.format, Format::Gif | Format::Apng);
        if is_animation && framing.pixels() * count > MAX_ANIMATED_PIXELS {
            let [width, height] = framing.size;
            let limit = MAX_ANIMATED_PIXELS / 1_000_000;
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
        let mut finisher = Finisher::new(&self.finish, size, projection, job.settings.background)?;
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
