//! Fills triangles on the CPU, by the rules of a GPU. It draws exports, and pixel art in games.

use crate::math::{Vec2, floor};
use crate::runtime::drawing::{Batch, Vertex};
use crate::{Blend, MipLevel};
use std::ops::Range;

/// Premultiplied. Added light raises the colour but not the alpha.
///
/// With eight bits, the rounding of each faint layer adds up differently on each background, and
/// smoke drawn on transparency would then be off by 8/255 when laid over white.
pub type Pixel = [u16; 4];
/// A pixel's steps to each of a byte's.
pub const FINER: u16 = u16::MAX / 255;

#[inline(always)]
pub fn byte_of(part: u16, whole: u16) -> u8 {
    ((u32::from(part) * 255 + u32::from(whole) / 2) / u32::from(whole)) as u8
}

/// Whole rows of pixels, somewhere on an endless grid.
pub struct Window<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: usize,
    /// The grid's column and row at its top left.
    pub corner: [i32; 2],
}

/// u, v, red, green, blue and alpha.
type Attributes = [f32; 6];

/// Its pixels do not depend on the window that it is drawn in.
#[derive(Clone, Debug)]
pub struct Triangle {
    /// From the top down.
    corners: [Vec2; 3],
    at_top: Attributes,
    per_x: Attributes,
    per_y: Attributes,
    /// The mip level.
    level: f32,
}

/// The first pixel whose centre is on an edge or past it.
#[inline(always)]
fn first_pixel(edge: f32) -> i32 {
    (-floor(0.5 - edge)) as i32
}

impl Triangle {
    /// `place` takes the world to the grid. It is `None` if nothing would be painted.
    pub fn new(
        mut vertices: [Vertex; 3],
        place: impl Fn(Vec2) -> Vec2,
        brush: &Brush<'_>,
    ) -> Option<Self> {
        for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
            if vertices[lower].position[1] < vertices[upper].position[1] {
                vertices.swap(upper, lower);
            }
        }
        // Rounding as a GPU does keeps noise from deciding the pixels on an edge.
        let rounded = |along: f32| floor(along * 256.0 + 0.5) / 256.0;
        let corners = vertices.map(|vertex| {
            let Vec2 { x, y } = place(vertex.position.into());
            Vec2::new(rounded(x), rounded(y))
        });
        let [a, b, c] = vertices.map(|Vertex { uv: [u, v], color, .. }| {
            let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
            [u, v, red * alpha, green * alpha, blue * alpha, alpha]
        });
        let first = corners[1] - corners[0];
        let second = corners[2] - corners[0];
        let area = first.cross(second);
        if !area.is_normal() || a[5] + b[5] + c[5] == 0.0 {
            return None;
        }
        let slope = |p: f32, q: f32| -> Attributes {
            std::array::from_fn(|n| ((b[n] - a[n]) * p - (c[n] - a[n]) * q) / area)
        };
        let per_x = slope(second.y, first.y);
        let per_y = slope(-second.x, -first.x);
        let level = brush.level(per_x[0] * per_y[1] - per_x[1] * per_y[0]);
        Some(Self { corners, at_top: a, per_x, per_y, level })
    }

    pub fn columns(&self) -> Range<i32> {
        let [a, b, c] = self.corners.map(|corner| corner.x);
        first_pixel(a.min(b).min(c))..first_pixel(a.max(b).max(c))
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        first_pixel(self.corners[0].y)..first_pixel(self.corners[2].y)
    }

    /// Covers the pixels whose centres are inside, or on a top or left edge.
    pub fn fill(&self, window: &mut Window<'_>, brush: &Brush<'_>) {
        let [top, middle, bottom] = self.corners;
        let [left, first_row] = window.corner;
        let rows = self.rows();
        let height = (window.pixels.len() / window.width) as i32;
        for row in rows.start.max(first_row)..rows.end.min(first_row + height) {
            let y = row as f32 + 0.5;
            let cross = |a: Vec2, b: Vec2| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
            let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            let long = cross(top, bottom);
            let start = first_pixel(short.min(long)).max(left);
            let end = first_pixel(short.max(long)).min(left + window.width as i32);
            let pixels = &mut window.pixels[(row - first_row) as usize * window.width..];
            for column in start..end {
                let dx = column as f32 + 0.5 - top.x;
                let dy = y - top.y;
                let at = |n: usize| self.at_top[n] + self.per_x[n] * dx + self.per_y[n] * dy;
                let texel = brush.sample(at(0), at(1), self.level);
                if texel != [0.0; 4] {
                    let source = channels(|c| texel[c] * at(2 + c) / 255.0);
                    brush.paint(&mut pixels[(column - left) as usize], source);
                }
            }
        }
    }
}

/// `array::from_fn` is not always inlined.
#[inline(always)]
fn channels<T>(channel: impl Fn(usize) -> T) -> [T; 4] {
    [channel(0), channel(1), channel(2), channel(3)]
}

#[inline(always)]
fn mix(a: [f32; 4], b: [f32; 4], t: f32) -> [f32; 4] {
    channels(|c| a[c] + (b[c] - a[c]) * t)
}

#[inline(always)]
fn widened(texel: [u8; 4]) -> [f32; 4] {
    channels(|c| f32::from(texel[c]))
}

#[inline(always)]
fn bilinear(level: &MipLevel, u: f32, v: f32) -> [f32; 4] {
    let x = u * level.size[0] as f32 - 0.5;
    let y = v * level.size[1] as f32 - 0.5;
    let left = floor(x);
    let top = floor(y);
    let column = left as i32;
    let row = top as i32;
    let next_column = column.saturating_add(1);
    let next_row = row.saturating_add(1);
    let upper = [level.texel(column, row), level.texel(next_column, row)];
    let lower = [level.texel(column, next_row), level.texel(next_column, next_row)];
    if [upper, lower] == [[[0; 4]; 2]; 2] {
        return [0.0; 4];
    }
    let upper = mix(widened(upper[0]), widened(upper[1]), x - left);
    mix(upper, mix(widened(lower[0]), widened(lower[1]), x - left), y - top)
}

/// How a batch is painted.
pub struct Brush<'a> {
    levels: &'a [MipLevel],
    blend: Blend,
    nearest: bool,
}

impl<'a> Brush<'a> {
    pub fn of(batch: &Batch<'a>) -> Self {
        let levels = batch.texture().kept_mip_levels();
        Self { levels, blend: batch.blend(), nearest: batch.is_nearest() }
    }

    /// The mip level for a pixel that covers this share of the texture's area.
    fn level(&self, share: f32) -> f32 {
        let [width, height] = self.levels[0].size;
        let texels = share.abs() * width as f32 * height as f32;
        (0.5 * libm::log2f(texels.max(1.0))).min((self.levels.len() - 1) as f32)
    }

    #[inline(always)]
    fn sample(&self, u: f32, v: f32, level: f32) -> [f32; 4] {
        if self.nearest {
            let full = &self.levels[0];
            let x = u * full.size[0] as f32;
            let y = v * full.size[1] as f32;
            return widened(full.texel(x as i32, y as i32));
        }
        let finer = bilinear(&self.levels[level as usize], u, v);
        let share = level - floor(level);
        if share > 0.0 {
            mix(finer, bilinear(&self.levels[level as usize + 1], u, v), share)
        } else {
            finer
        }
    }

    #[inline(always)]
    fn paint(&self, pixel: &mut Pixel, source: [f32; 4]) {
        let alpha = source[3];
        let grey = (source[0] + source[1] + source[2]) / 3.0;
        let light = [source[0], source[1], source[2], grey];
        // On a transparent canvas, multiply and screen become the nearest grey veil.
        let (added, kept): ([f32; 4], [f32; 4]) = match self.blend {
            Blend::Normal => (source, [1.0 - alpha; 4]),
            Blend::Add => ([source[0], source[1], source[2], 0.0], [1.0; 4]),
            Blend::Multiply => {
                ([0.0, 0.0, 0.0, alpha - grey], channels(|c| light[c] + 1.0 - alpha))
            }
            Blend::Screen => (light, channels(|c| 1.0 - light[c])),
        };
        let behind = *pixel;
        *pixel = channels(|c| {
            (added[c] * f32::from(u16::MAX) + f32::from(behind[c]) * kept[c] + 0.5) as u16
        });
        // Light that is white on black is white on anything, and paint over it must not let that through.
        if self.blend == Blend::Add && pixel[..3] == [u16::MAX; 3] {
            pixel[3] = u16::MAX;
        }
    }
}
