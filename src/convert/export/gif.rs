//! An animated GIF.
//!
//! An ordered dither hides the bands between colours. Its pattern stands still, so it does not
//! flicker, and pixels that do not change are left out of a frame.

use super::frames::BOUNDS_SHARE;
use super::palette::{Histogram, Palette};
use super::{Frames, Job};
use crate::message::{Message, message};
use crate::values::{Rgb8, dither_threshold};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbaImage;

/// Frames that the palette is made from.
const SAMPLES: usize = 24;
const SAMPLED: f32 = 0.25;

pub fn encode(job: &mut Job<'_>) -> Result<Vec<u8>, Message> {
    let explain = |error: gif::EncodingError| message!("cannot make a GIF: {}", error);
    let frames = Frames::new(job)?;
    let background = job.settings.background.map(|color| color.0);
    let mut histogram = Histogram::default();
    let warnings = job.warnings.len();
    let samples = Frames { timeline: frames.timeline.thinned(SAMPLES), ..frames.clone() };
    samples.render_as(BOUNDS_SHARE..SAMPLED, job, |_, image| {
        let shown = opaque_pixels(&image)
            .flatten()
            .map(|pixel| pixel.0)
            .filter(|color| Some(*color) != background);
        for color in shown {
            histogram.add(color);
        }
        Ok(())
    })?;
    // What holds for the samples may not hold for the whole.
    job.warnings.truncate(warnings);
    let first = background.unwrap_or([255; 3]);
    let count = job.settings.colors as usize;
    let given = &job.preset.finish.palette;
    let palette = if (1..count.min(255)).contains(&given.len()) {
        Palette::of([first].into_iter().chain(given.iter().map(|color| color.0)).collect())
    } else {
        Palette::new(histogram, first, count)
    };
    let clear = palette.colors.len() as u8;
    let table = [palette.colors.as_flattened(), &[0; 3]].concat();
    let [width, height] = frames.framing.size.map(|side| side as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table).map_err(explain)?;
    encoder.set_repeat(Repeat::Infinite).map_err(explain)?;

    let mut screen = Screen { palette, clear, shown: vec![None; frames.framing.pixels()] };
    let dispose =
        if background.is_some() { DisposalMethod::Keep } else { DisposalMethod::Background };
    frames.render_as(SAMPLED..1.0, job, |number, image| {
        let buffer = screen.change_to(&image).into();
        if background.is_none() {
            screen.shown.fill(None);
        }
        let delay = frames.timeline.length_of(number, 100.0) as u16;
        let transparent = Some(clear);
        let frame =
            Frame { width, height, buffer, delay, dispose, transparent, ..Frame::default() };
        encoder.write_frame(&frame).map_err(explain)
    })?;
    encoder.into_inner().map_err(explain)
}

/// Each with its place in the dither.
fn opaque_pixels(image: &RgbaImage) -> impl Iterator<Item = Option<(Rgb8, f32)>> {
    image.enumerate_pixels().map(|(x, y, &image::Rgba([red, green, blue, alpha]))| {
        let threshold = dither_threshold(x.into(), y.into());
        (f32::from(alpha) > threshold * 256.0).then_some(([red, green, blue], threshold))
    })
}

/// What a viewer shows. The clear index leaves a pixel as it was.
struct Screen {
    palette: Palette,
    clear: u8,
    shown: Vec<Option<u8>>,
}

impl Screen {
    /// The indices of a frame that turns the screen into `image`.
    fn change_to(&mut self, image: &RgbaImage) -> Vec<u8> {
        let palette = &mut self.palette;
        let clear = self.clear;
        let index = |(pixel, shown): (Option<(Rgb8, f32)>, &mut Option<u8>)| {
            let Some((color, threshold)) = pixel else { return clear };
            let entry = palette.entry(color, threshold);
            if shown.replace(entry) == Some(entry) { clear } else { entry }
        };
        opaque_pixels(image).zip(&mut self.shown).map(index).collect()
    }
}
