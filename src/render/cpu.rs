//! Draws whole pictures with no display or GPU.

use super::{Overdraw, Projection};
use crate::math::Vec2;
use crate::message::{Message, message};
use crate::runtime::Batch;
use crate::runtime::pixels::{Brush, FINER, Pixel, Triangle, Window, byte_of};
use crate::values::Rgb;
use image::RgbaImage;
use rayon::prelude::*;

/// Rows that one thread draws at a time.
pub(super) const BAND: usize = 32;
/// Triangles set up at a time, which bounds the memory for a million sprites.
const CHUNK: usize = 16_384;

/// One picture may paint this many pixels, or else cover itself this many times.
const MAX_PAINTED: f64 = 250e6;
const MAX_LAYERS: f64 = 64.0;
/// However large it is, and with all the exposures of a blurred one together.
const MAX_PAINTED_IN_FRAME: f64 = 1e9;

/// A picture that batches are drawn into.
pub struct Canvas {
    pub(super) size: [u32; 2],
    pub(super) background: Pixel,
    pub(super) pixels: Vec<Pixel>,
    /// How many pictures make one frame.
    pub(super) exposures: u8,
}

impl Canvas {
    /// Transparent without a background.
    pub fn new(size: [u32; 2], background: Option<Rgb>) -> Self {
        let background = background.map_or([0; 4], |Rgb([r, g, b])| [r, g, b, 255]);
        let background = background.map(|channel| u16::from(channel) * FINER);
        let pixels = vec![background; size[0] as usize * size[1] as usize];
        Self { size, background, pixels, exposures: 1 }
    }

    /// Replaces the picture.
    ///
    /// # Errors
    /// If it would take too long.
    pub fn draw<'a>(
        &mut self,
        batches: impl Iterator<Item = Batch<'a>>,
        projection: Projection,
    ) -> Result<&Self, Message> {
        let batches: Vec<Batch<'a>> = batches.collect();
        let exposures = f64::from(self.exposures);
        let limit = MAX_PAINTED
            .max(MAX_LAYERS * self.pixels.len() as f64)
            .min(MAX_PAINTED_IN_FRAME / exposures);
        let mut overdraw = Overdraw::new(limit, self.size.map(|side| side as f32), projection);
        for batch in &batches {
            overdraw.allow(batch);
        }
        if overdraw.is_past_limit() {
            let limit = (limit * exposures / 1e6).round();
            return Err(message!(
                "one frame paints more than the limit of {} million pixels; use fewer or smaller particles, or a smaller picture",
                limit
            ));
        }
        self.pixels.fill(self.background);
        let width = self.size[0] as usize;
        let mut chunk = Vec::new();
        // The grid is fixed to the origin, so that a game's pixel art gets the same pixels.
        let [left, top] = projection.corner();
        let within_pixel = projection.shift + Vec2::new(left as f32, top as f32);
        let place = |at: Vec2| at * projection.scale + within_pixel;
        for batch in batches {
            let brush = Brush::of(&batch);
            let mut triangles =
                batch.triangles().filter_map(|corners| Triangle::new(corners, place, &brush));
            loop {
                chunk.clear();
                chunk.extend(triangles.by_ref().take(CHUNK));
                if chunk.is_empty() {
                    break;
                }
                self.pixels.par_chunks_mut(width * BAND).enumerate().for_each(|(band, pixels)| {
                    let corner = [left, top + (band * BAND) as i32];
                    let mut window = Window { pixels, width, corner };
                    for triangle in &chunk {
                        triangle.fill(&mut window, &brush);
                    }
                });
            }
        }
        Ok(self)
    }

    /// Whether it shows nothing but its background.
    pub fn is_blank(&self) -> bool {
        let bytes = |pixel: Pixel| pixel.map(|channel| byte_of(channel, u16::MAX));
        self.pixels.iter().all(|pixel| bytes(*pixel) == bytes(self.background))
    }

    /// With straight alpha. Light on nothing becomes the faintest colour that gives it over black.
    pub fn image(&self) -> RgbaImage {
        self.convert(|pixel @ [red, green, blue, _]| {
            let alpha = pixel.into_iter().max().unwrap_or(0);
            let divide = |channel| byte_of(channel, alpha);
            match byte_of(alpha, u16::MAX) {
                0 => [0; 4],
                cover => [divide(red), divide(green), divide(blue), cover],
            }
        })
    }

    /// Added light has colour without alpha, so it is exact on any background.
    pub fn premultiplied(&self) -> RgbaImage {
        self.convert(|pixel| pixel.map(|channel| byte_of(channel, u16::MAX)))
    }

    fn convert(&self, convert: impl Fn(Pixel) -> [u8; 4]) -> RgbaImage {
        let mut image = RgbaImage::new(self.size[0], self.size[1]);
        for (out, pixel) in image.pixels_mut().zip(&self.pixels) {
            out.0 = convert(*pixel);
        }
        image
    }
}
