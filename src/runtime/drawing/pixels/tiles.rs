//! Paints a frame as pixel art, and gives its pixels back as rectangles of one color each.
//!
//! Only the tiles that something touches are painted, so triggers can lie far apart.

use super::{Brush, Pixel, Triangle, Window, byte_of};
use crate::math::{Vec2, sort};
use crate::runtime::compiled::CompiledPixelArt;
use crate::runtime::drawing::batch::halves;
use crate::runtime::drawing::{Batch, Vertex};
use crate::runtime::store::Scene;
use crate::schema::limits;
use std::ops::{Range, RangeInclusive};

/// A tile's side in pixels. It is painted with one more pixel all around, for the outline.
const SIDE: i32 = 32;
const PAINTED_SIDE: usize = SIDE as usize + 2;
const MAX_TILES: usize = (limits::PIXEL_ART_SIDE as usize / SIDE as usize).pow(2);
/// How often a triangle may touch a tile in one frame, and the pixels in all their boxes.
const MAX_TOUCHES: usize = 65_536;
const MAX_PAINTED: f32 = 16.0 * (limits::PIXEL_ART_SIDE as f32 * limits::PIXEL_ART_SIDE as f32);
/// Further from the grid's origin, an `f32` cannot tell where an edge lies within a pixel.
const MAX_DISTANCE: i32 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Tiles {
    /// Each with the place of its batch.
    triangles: Vec<(Triangle, usize)>,
    /// A tile's row and column, and a place in `triangles`.
    touches: Vec<(i32, i32, u32)>,
    pixels: Vec<Pixel>,
    is_solid: Vec<bool>,
    /// To be drawn with the normal blend, and then added.
    pub paint: Vec<Vertex>,
    pub light: Vec<Vertex>,
}

/// The tiles that pixels lie in or next to.
fn tiles_near(pixels: &Range<i32>) -> RangeInclusive<i32> {
    (pixels.start - 1).div_euclid(SIDE)..=pixels.end.div_euclid(SIDE)
}

impl Tiles {
    /// `batch` gives each of `count` batches. False if they are past the limit.
    pub fn paint<'a>(
        &mut self,
        art: &CompiledPixelArt,
        scene: &Scene,
        count: usize,
        batch: &dyn Fn(usize) -> Batch<'a>,
    ) -> bool {
        let origin = scene.grid_origin;
        let side = art.pixel_size * scene.pose.scale;
        self.paint.clear();
        self.light.clear();
        if !self.sort_into_tiles((0..count).map(batch), origin, 1.0 / side) {
            return false;
        }
        self.pixels.resize(PAINTED_SIDE * PAINTED_SIDE, [0; 4]);
        for touches in self.touches.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let top = touches[0].0 * SIDE;
            let left = touches[0].1 * SIDE;
            self.pixels.fill([0; 4]);
            let corner = [left - 1, top - 1];
            let window = &mut Window { pixels: &mut self.pixels, width: PAINTED_SIDE, corner };
            for touch in touches {
                let (triangle, place) = &self.triangles[touch.2 as usize];
                triangle.fill(window, &Brush::of(&batch(*place)));
            }
            art.harden(window);
            art.add_outline(window, &mut self.is_solid);
            for (row, y) in self.pixels.chunks(PAINTED_SIDE).skip(1).zip(top..top + SIDE) {
                let mut x = left;
                for run in row[1..=SIDE as usize].chunk_by(|a, b| a == b) {
                    let end = x + run.len() as i32;
                    if run[0] != [0; 4] {
                        let at = |x: i32, y: i32| origin + Vec2::new(x as f32, y as f32) * side;
                        let corners = [at(x, y), at(end, y), at(x, y + 1), at(end, y + 1)];
                        let [paint, light] = as_paint_and_light(run[0], scene.tint);
                        add_rectangle(&mut self.paint, corners, paint);
                        add_rectangle(&mut self.light, corners, light);
                    }
                    x = end;
                }
            }
        }
        true
    }

    fn sort_into_tiles<'a>(
        &mut self,
        batches: impl Iterator<Item = Batch<'a>>,
        origin: Vec2,
        scale: f32,
    ) -> bool {
        self.triangles.clear();
        self.touches.clear();
        let mut painted = 0.0;
        for (place, batch) in batches.enumerate() {
            let brush = Brush::of(&batch);
            for corners in batch.triangles() {
                let Some(triangle) = Triangle::new(corners, |at| (at - origin) * scale, &brush)
                else {
                    continue;
                };
                let columns = triangle.columns();
                let rows = triangle.rows();
                let ends = [columns.start, columns.end, rows.start, rows.end];
                painted += columns.len() as f32 * rows.len() as f32;
                if ends.iter().any(|end| !(-MAX_DISTANCE..MAX_DISTANCE).contains(end))
                    || painted > MAX_PAINTED
                    || self.touches.len() > MAX_TOUCHES
                {
                    return false;
                }
                if columns.is_empty() || rows.is_empty() {
                    continue;
                }
                let number = self.triangles.len() as u32;
                for row in tiles_near(&rows) {
                    self.touches.extend(tiles_near(&columns).map(|column| (row, column, number)));
                }
                self.triangles.push((triangle, place));
            }
        }
        sort::unstable(&mut self.touches, Ord::cmp);
        self.touches.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).count() <= MAX_TILES
    }
}

/// Colors with straight alpha. The light is what is brighter than paint of that alpha can be.
fn as_paint_and_light(pixel: Pixel, tint: [f32; 4]) -> [[u8; 4]; 2] {
    let alpha = pixel[3];
    let tinted = |byte: u8, channel: usize| (f32::from(byte) * tint[channel] + 0.5) as u8;
    let paint = |c: usize| tinted(byte_of(pixel[c].min(alpha), alpha.max(1)), c);
    let light = |c: usize| tinted(byte_of(pixel[c].saturating_sub(alpha), u16::MAX), c);
    let light = [light(0), light(1), light(2)];
    let light_alpha = if light == [0; 3] { 0 } else { tinted(u8::MAX, 3) };
    [
        [paint(0), paint(1), paint(2), tinted(byte_of(alpha, u16::MAX), 3)],
        [light[0], light[1], light[2], light_alpha],
    ]
}

fn add_rectangle(out: &mut Vec<Vertex>, [a, b, c, d]: [Vec2; 4], color: [u8; 4]) {
    if color[3] > 0 {
        let vertex = |at: Vec2| Vertex { position: at.into(), uv: [0.5; 2], color };
        out.extend_from_slice(halves([vertex(a), vertex(b), vertex(c), vertex(d)]).as_flattened());
    }
}
