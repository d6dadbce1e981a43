//! A scanline rasteriser that needs no display or GPU.

use super::{Overdraw, Projection};
use crate::Texture;
use crate::effect::Blend;
use crate::math::floor;
use crate::message::{Message, message};
use crate::runtime::{Batch, MipLevel, Vertex};
use crate::values::Rgb;
use image::RgbaImage;
use rayon::prelude::*;
use std::collections::HashMap;

/// Rows that one thread draws at a time.
const BAND: usize = 32;
/// Triangles set up at a time, which bounds the memory for a million sprites.
const CHUNK: usize = 16_384;

/// One picture may paint this many pixels, or else cover itself this many times.
const MAX_PAINTED: f64 = 250e6;
const MAX_LAYERS: f64 = 64.0;
/// However large it is, and with all the exposures of a blurred one together.
const MAX_PAINTED_IN_FRAME: f64 = 1e9;

/// Premultiplied. Added light raises the colour but not the alpha.
///
/// With eight bits, the rounding of each faint layer adds up differently on each background, and
/// smoke drawn on transparency would then be off by 8/255 when laid over white.
pub(super) type Pixel = [u16; 4];
/// A pixel's steps to each of a byte's.
pub(super) const FINER: u16 = u16::MAX / 255;

/// A picture that batches are drawn into.
pub struct Canvas {
    pub(super) size: [u32; 2],
    pub(super) background: Pixel,
    pub(super) pixels: Vec<Pixel>,
    /// How many pictures make one frame.
    pub(super) exposures: u8,
    mips: HashMap<u64, Vec<MipLevel>>,
}

impl Canvas {
    /// Transparent without a background.
    pub fn new(size: [u32; 2], background: Option<Rgb>) -> Self {
        let background = background.map_or([0; 4], |Rgb([r, g, b])| [r, g, b, 255]);
        let background = background.map(|channel| u16::from(channel) * FINER);
        let pixels = vec![background; size[0] as usize * size[1] as usize];
        Self { size, background, pixels, exposures: 1, mips: HashMap::new() }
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
        batches.iter().for_each(|batch| _ = overdraw.allow(batch));
        if overdraw.is_past_limit() {
            let limit = (limit * exposures / 1e6).round();
            return Err(message!(
                "one frame paints more than the limit of {} million pixels; use fewer or smaller particles, or a smaller picture",
                limit
            ));
        }
        self.mips.retain(|id, _| Texture::exists(*id));
        self.pixels.fill(self.background);
        let width = self.size[0] as usize;
        let mut chunk = Vec::new();
        for batch in batches {
            let texture = batch.texture();
            let levels = self.mips.entry(texture.id()).or_insert_with(|| texture.mip_levels());
            let brush = Brush { levels, blend: batch.blend(), nearest: batch.is_nearest() };
            let mut triangles =
                batch.triangles().filter_map(|corners| Triangle::new(corners, projection));
            loop {
                chunk.clear();
                chunk.extend(triangles.by_ref().take(CHUNK));
                if chunk.is_empty() {
                    break;
                }
                self.pixels.par_chunks_mut(width * BAND).enumerate().for_each(|(band, rows)| {
                    chunk
                        .iter()
                        .for_each(|triangle| triangle.fill(rows, width, band * BAND, &brush));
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
        image.pixels_mut().zip(&self.pixels).for_each(|(out, pixel)| out.0 = convert(*pixel));
        image
    }
}

#[inline(always)]
pub(super) fn byte_of(part: u16, whole: u16) -> u8 {
    ((u32::from(part) * 255 + u32::from(whole) / 2) / u32::from(whole)) as u8
}

/// u, v, red, green, blue and alpha.
type Attributes = [f32; 6];

struct Triangle {
    /// From the top down.
    corners: [[f32; 2]; 3],
    at_top: Attributes,
    per_x: Attributes,
    per_y: Attributes,
}

impl Triangle {
    fn new(mut vertices: [Vertex; 3], projection: Projection) -> Option<Self> {
        vertices.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        let corners = vertices.map(|vertex| {
            let [x, y] = vertex.position;
            // Rounding as a GPU does keeps noise from deciding the pixels on an edge.
            [x * projection.scale + projection.shift.x, y * projection.scale + projection.shift.y]
                .map(|c| floor(c * 256.0 + 0.5) / 256.0)
        });
        let [a, b, c] = vertices.map(|Vertex { uv: [u, v], color, .. }| {
            let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
            [u, v, red * alpha, green * alpha, blue * alpha, alpha]
        });
        let edge = |n: usize| [corners[n][0] - corners[0][0], corners[n][1] - corners[0][1]];
        let ([x1, y1], [x2, y2]) = (edge(1), edge(2));
        let area = x1 * y2 - x2 * y1;
        let slope = |p: f32, q: f32| {
            std::array::from_fn(|n| ((b[n] - a[n]) * p - (c[n] - a[n]) * q) / area)
        };
        let visible = area.is_normal() && a[5] + b[5] + c[5] > 0.0;
        visible.then(|| Self { corners, at_top: a, per_x: slope(y2, y1), per_y: slope(-x2, -x1) })
    }

    /// Covers the pixels whose centres are inside, or on a top or left edge.
    fn fill(&self, rows: &mut [Pixel], width: usize, first_row: usize, brush: &Brush<'_>) {
        let [top, middle, bottom] = self.corners;
        let first_pixel = |edge: f32| (-floor(0.5 - edge)) as usize;
        let last_row = first_row + rows.len() / width;
        let covered = first_pixel(top[1]).max(first_row)..first_pixel(bottom[1]).min(last_row);
        if covered.is_empty() {
            return;
        }
        let level = brush.level(self.per_x[0] * self.per_y[1] - self.per_x[1] * self.per_y[0]);
        for row in covered {
            let y = row as f32 + 0.5;
            let cross =
                |a: [f32; 2], b: [f32; 2]| a[0] + (b[0] - a[0]) * ((y - a[1]) / (b[1] - a[1]));
            let short = if y < middle[1] { cross(top, middle) } else { cross(middle, bottom) };
            let long = cross(top, bottom);
            for column in first_pixel(short.min(long))..first_pixel(short.max(long)).min(width) {
                let (dx, dy) = (column as f32 + 0.5 - top[0], y - top[1]);
                let at = std::array::from_fn(|n| {
                    self.at_top[n] + self.per_x[n] * dx + self.per_y[n] * dy
                });
                brush.paint(&mut rows[(row - first_row) * width + column], at, level);
            }
        }
    }
}

struct Brush<'a> {
    levels: &'a [MipLevel],
    blend: Blend,
    nearest: bool,
}

impl Brush<'_> {
    /// The mip level for a pixel that covers this share of the texture's area.
    fn level(&self, share: f32) -> f32 {
        let [width, height] = self.levels[0].size;
        let texels = share.abs() * width as f32 * height as f32;
        (0.5 * libm::log2f(texels.max(1.0))).min((self.levels.len() - 1) as f32)
    }

    #[inline(always)]
    fn sample(&self, u: f32, v: f32, level: f32) -> [f32; 4] {
        let place = |level: &MipLevel| (u * level.size[0] as f32, v * level.size[1] as f32);
        if self.nearest {
            let (x, y) = place(&self.levels[0]);
            return self.levels[0].texel(x as i32, y as i32).map(f32::from);
        }
        let bilinear = |level: &MipLevel| {
            let (x, y) = place(level);
            let (left, top) = (floor(x - 0.5), floor(y - 0.5));
            let texel = |dx: i32, dy: i32| {
                level
                    .texel((left as i32).saturating_add(dx), (top as i32).saturating_add(dy))
                    .map(f32::from)
            };
            let row = |dy| mix(texel(0, dy), texel(1, dy), x - 0.5 - left);
            mix(row(0), row(1), y - 0.5 - top)
        };
        let (finer, share) = (bilinear(&self.levels[level as usize]), level - floor(level));
        if share > 0.0 {
            mix(finer, bilinear(&self.levels[level as usize + 1]), share)
        } else {
            finer
        }
    }

    #[inline(always)]
    fn paint(&self, pixel: &mut Pixel, [u, v, tint @ ..]: Attributes, level: f32) {
        let texel = self.sample(u, v, level);
        let source: [f32; 4] = std::array::from_fn(|c| texel[c] * tint[c] / 255.0);
        let (alpha, grey) = (source[3], (source[0] + source[1] + source[2]) / 3.0);
        // On a transparent canvas, multiply and screen become the nearest grey veil.
        let (added, kept): ([f32; 4], [f32; 4]) = match self.blend {
            Blend::Normal => (source, [1.0 - alpha; 4]),
            Blend::Add => ([source[0], source[1], source[2], 0.0], [1.0; 4]),
            Blend::Multiply => {
                let kept = [source[0], source[1], source[2], grey].map(|s| s + 1.0 - alpha);
                ([0.0, 0.0, 0.0, alpha - grey], kept)
            }
            Blend::Screen => {
                let light = [source[0], source[1], source[2], grey];
                (light, light.map(|s| 1.0 - s))
            }
        };
        let blended = |c: usize| added[c] * f32::from(u16::MAX) + f32::from(pixel[c]) * kept[c];
        *pixel = std::array::from_fn(|c| (blended(c) + 0.5) as u16);
        // Light that is white on black is white on anything, and paint over it must not let that through.
        if self.blend == Blend::Add && pixel[..3] == [u16::MAX; 3] {
            pixel[3] = u16::MAX;
        }
    }
}

#[inline(always)]
fn mix(a: [f32; 4], b: [f32; 4], t: f32) -> [f32; 4] {
    std::array::from_fn(|c| a[c] + (b[c] - a[c]) * t)
}
