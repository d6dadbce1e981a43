//! Pictures of single characters.

use super::{Texture, strokes};
use crate::math::Vec2;
use image::{Rgba, RgbaImage};
use std::sync::Arc;

/// A sheet's larger cells are scaled down to this, which bounds the cost of an outline.
pub const LARGEST_CELL: u32 = 128;

/// Stands for any character that a font lacks. Unicode keeps it free.
pub const LACKING: char = '\u{FFFF}';

/// One character. Lengths are in the image's pixels.
pub struct GlyphImage {
    pub image: RgbaImage,
    /// The image's top left, from the top left of the character's place in the line.
    pub corner: Vec2,
    pub advance: f32,
    /// The height of a line.
    pub line: f32,
}

pub enum GlyphSource {
    Strokes,
    #[cfg(feature = "fonts")]
    File(ab_glyph::FontVec),
    Sheet {
        texture: Arc<Texture>,
        characters: Vec<char>,
        rows: u32,
    },
}

impl GlyphSource {
    pub fn glyph_image(&self, character: char) -> Option<GlyphImage> {
        match self {
            _ if character == LACKING => Some(empty_box()),
            Self::Strokes => strokes::glyph_image(character),
            #[cfg(feature = "fonts")]
            Self::File(font) => from_font(font, character),
            Self::Sheet { texture, characters, rows } => {
                let place = characters.iter().position(|c| *c == character)? as u32;
                Some(from_sheet(texture, [(characters.len() as u32).div_ceil(*rows), *rows], place))
            }
        }
    }
}

fn empty_box() -> GlyphImage {
    const SIZE: [u32; 2] = [30, 44];
    const STROKE: u32 = 4;
    let image = RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        let is_inside = |at: u32, side: u32| (STROKE..side - STROKE).contains(&at);
        Rgba([255, 255, 255, if is_inside(x, SIZE[0]) && is_inside(y, SIZE[1]) { 0 } else { 255 }])
    });
    GlyphImage { image, corner: Vec2::new(4.0, 10.0), advance: 38.0, line: 64.0 }
}

fn from_sheet(texture: &Texture, [columns, rows]: [u32; 2], place: u32) -> GlyphImage {
    let [width, height] = texture.size();
    let cell = [width as f32 / columns as f32, height as f32 / rows as f32];
    let step = (cell[0].max(cell[1]) / LARGEST_CELL as f32).max(1.0);
    let [across, down] = cell.map(|side| ((side / step) as u32).max(1));
    let image = RgbaImage::from_fn(across, down, |x, y| {
        let x = (place % columns) as f32 * cell[0] + (x as f32 + 0.5) * step;
        let y = (place / columns) as f32 * cell[1] + (y as f32 + 0.5) * step;
        Rgba(texture.pixel([(x as u32).min(width - 1), (y as u32).min(height - 1)]))
    });
    GlyphImage { image, corner: Vec2::ZERO, advance: across as f32, line: down as f32 }
}

#[cfg(feature = "fonts")]
fn from_font(font: &ab_glyph::FontVec, character: char) -> Option<GlyphImage> {
    use ab_glyph::{Font, ScaleFont};
    const LINE: f32 = 80.0;
    let font = font.as_scaled(LINE);
    let mut glyph = Some(font.scaled_glyph(character)).filter(|glyph| glyph.id.0 != 0)?;
    glyph.position.y = font.ascent();
    let advance = font.h_advance(glyph.id);
    let image = RgbaImage::new(0, 0);
    let mut glyph_image = GlyphImage { image, corner: Vec2::ZERO, advance, line: LINE };
    if let Some(outline) = font.outline_glyph(glyph) {
        let bounds = outline.px_bounds();
        // A damaged font can claim any size.
        (bounds.width().max(bounds.height()) < 8.0 * LINE).then_some(())?;
        glyph_image.corner = Vec2::new(bounds.min.x, bounds.min.y);
        glyph_image.image = RgbaImage::new(bounds.width() as u32, bounds.height() as u32);
        outline.draw(|x, y, cover| {
            if let Some(pixel) = glyph_image.image.get_pixel_mut_checked(x, y) {
                *pixel = Rgba([255, 255, 255, (cover * 255.0 + 0.5) as u8]);
            }
        });
    }
    Some(glyph_image)
}
