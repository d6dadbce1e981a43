//! Characters and their outlines, packed into a texture.

use super::Texture;
use super::glyph_source::GlyphImage;
use crate::math::{Vec2, max, min};
use image::{GenericImageView, ImageBuffer, Rgba, RgbaImage, imageops};
use std::sync::Arc;

/// Empty pixels around each picture, so that the smaller mip levels do not bleed.
pub const GUTTER: u32 = 4;
const CLEAR: Rgba<u8> = Rgba([255, 255, 255, 0]);

/// Lengths are in lines.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub corner: Vec2,
    pub size: Vec2,
    pub advance: f32,
}

/// A character's outline, with its fill on its right.
pub struct Tile {
    character: char,
    image: RgbaImage,
    metrics: Metrics,
}

/// A character in its texture.
pub struct Glyph {
    pub page: Arc<Texture>,
    pub metrics: Metrics,
    /// The top left of its outline and of its fill in the texture, and the size of each.
    pub uv: [Vec2; 2],
    pub uv_size: Vec2,
    /// Its tile's left, top, width and height in the texture.
    area: [u32; 4],
}

impl Tile {
    /// `outline` is in lines.
    pub fn new(character: char, fill: &GlyphImage, outline: f32) -> Self {
        let pad = (outline * fill.line).ceil() as u32 + GUTTER;
        let [width, height] = <[u32; 2]>::from(fill.image.dimensions()).map(|n| n + 2 * pad);
        let mut image = RgbaImage::from_pixel(2 * width, height, CLEAR);
        paint_outline(&mut image, &fill.image, [pad, pad], outline * fill.line);
        imageops::replace(&mut image, &fill.image, (width + pad).into(), pad.into());
        let per_pixel = 1.0 / fill.line;
        let metrics = Metrics {
            corner: (fill.corner - Vec2::new(pad as f32, pad as f32)) * per_pixel,
            size: Vec2::new(width as f32, height as f32) * per_pixel,
            advance: fill.advance * per_pixel,
        };
        Self { character, image, metrics }
    }

    pub fn pixel_count(&self) -> u64 {
        self.image.len() as u64 / 4
    }
}

impl Glyph {
    /// Cuts it out again, for another page.
    pub fn tile(&self, character: char) -> Option<Tile> {
        let [x, y, width, height] = self.area;
        let [page_width, page_height] = self.page.size();
        let page = ImageBuffer::<Rgba<u8>, _>::from_raw(page_width, page_height, self.page.rgba())?;
        let view = page.view(x, y, width, height);
        let image = RgbaImage::from_fn(width, height, |x, y| view.get_pixel(x, y));
        Some(Tile { character, image, metrics: self.metrics })
    }
}

/// Lays the tiles in rows on a new page.
pub fn pack(tiles: &[Tile], max_width: u32) -> impl Iterator<Item = (char, Glyph)> {
    let mut x = 0;
    let mut y = 0;
    let mut size = [1, 1];
    let mut areas = Vec::new();
    for (width, height) in tiles.iter().map(|tile| tile.image.dimensions()) {
        if x + width > max_width {
            x = 0;
            y = size[1];
        }
        areas.push([x, y, width, height]);
        x += width;
        size = [size[0].max(x), size[1].max(y + height)];
    }
    let mut page = RgbaImage::from_pixel(size[0], size[1], CLEAR);
    for (tile, &[x, y, ..]) in tiles.iter().zip(&areas) {
        imageops::replace(&mut page, &tile.image, x.into(), y.into());
    }
    let page = Arc::new(Texture::new(page));
    let uv = move |x: u32, y: u32| Vec2::new(x as f32 / size[0] as f32, y as f32 / size[1] as f32);
    tiles.iter().zip(areas).map(move |(tile, area @ [x, y, width, height])| {
        let (uv, uv_size) = ([uv(x, y), uv(x + width / 2, y)], uv(width / 2, height));
        (tile.character, Glyph { page: page.clone(), metrics: tile.metrics, uv, uv_size, area })
    })
}

/// Paints a band of `radius` around `fill`. It is hollow, so that a fading label does not darken.
fn paint_outline(page: &mut RgbaImage, fill: &RgbaImage, corner: [u32; 2], radius: f32) {
    let alpha = |x: u32, y: u32| fill.get_pixel_checked(x, y).map_or(0, |pixel| pixel[3]);
    let is_inside = |x: u32, y: u32| {
        let left = x.wrapping_sub(1);
        let up = y.wrapping_sub(1);
        [(x, y), (x + 1, y), (left, y), (x, y + 1), (x, up)]
            .iter()
            .all(|&(x, y)| alpha(x, y) == 255)
    };
    let reach = radius.ceil() as u32;
    let side = 2 * reach as usize + 1;
    let width = (fill.width() + 2 * reach) as usize;
    let from_middle = |n: usize| n as f32 - reach as f32;
    let distance = |n: usize| Vec2::new(from_middle(n % side), from_middle(n / side)).length();
    let distances: Vec<f32> = (0..side * side).map(distance).collect();
    let mut cover = vec![0.0_f32; width * (fill.height() + 2 * reach) as usize];
    let edges = fill.enumerate_pixels().filter(|(x, y, pixel)| pixel[3] > 0 && !is_inside(*x, *y));
    for (x, y, pixel) in edges.filter(|_| radius > 0.0) {
        let reached = radius + f32::from(pixel[3]) / 255.0;
        for (row, distances) in (y as usize..).zip(distances.chunks(side)) {
            for (cover, distance) in cover[row * width + x as usize..].iter_mut().zip(distances) {
                *cover = max(*cover, reached - distance);
            }
        }
    }
    for (place, cover) in cover.into_iter().enumerate().filter(|(_, cover)| *cover > 0.0) {
        let x = (place % width) as u32;
        let y = (place / width) as u32;
        if x < reach || y < reach || !is_inside(x - reach, y - reach) {
            page[(corner[0] + x - reach, corner[1] + y - reach)][3] =
                (min(cover, 1.0) * 255.0) as u8;
        }
    }
}
