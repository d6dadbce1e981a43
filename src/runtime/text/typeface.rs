//! Pictures of characters, made when they are first needed and packed into textures.

use super::strokes;
use crate::effect::Font;
use crate::math::{Vec2, clamp};
use crate::runtime::{Images, Texture};
use crate::schema::{At, Problem};
use image::{Rgba, RgbaImage, imageops};
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

/// A sheet's larger cells are scaled down to this, which bounds the cost of an outline.
const LARGEST_CELL: u32 = 128;
/// Empty pixels around each picture, so that the smaller mip levels do not bleed.
const GUTTER: u32 = 4;
const PAGE_WIDTH: u32 = 2048;
/// Characters in one texture.
const PAGE: usize = 64;

/// One character. Lengths are in the image's pixels.
pub struct Picture {
    pub image: RgbaImage,
    /// The image's top left, from the top left of the character's place in the line.
    pub corner: Vec2,
    pub advance: f32,
    /// The height of a line.
    pub line: f32,
}

/// A character in its texture. Lengths are in lines.
pub struct Glyph {
    pub page: Arc<Texture>,
    pub corner: Vec2,
    pub size: Vec2,
    pub advance: f32,
    /// The top left of its outline and of its fill in the texture, and the size of each.
    pub uv: [Vec2; 2],
    pub uv_size: Vec2,
}

/// `None` for a character that the font lacks.
pub type Glyphs = HashMap<char, Option<Glyph>>;

enum Source {
    Strokes,
    #[cfg(feature = "fonts")]
    File(ab_glyph::FontVec),
    Sheet {
        texture: Arc<Texture>,
        characters: Vec<char>,
        rows: u32,
    },
}

pub struct Typeface {
    source: Source,
    outline: f32,
    /// Textures never change, so characters that a game brings later go on new ones.
    glyphs: RwLock<Glyphs>,
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Typeface")
    }
}

impl Typeface {
    pub fn new(font: &Font, outline: f64, images: &mut Images) -> Result<Self, Problem> {
        let source = match font {
            Font::Builtin => Source::Strokes,
            #[cfg(feature = "fonts")]
            Font::File(name) => Source::File(images.decode(name, |bytes| {
                let font = ab_glyph::FontVec::try_from_vec(bytes);
                font.map_err(|_| "it is not a TrueType or OpenType font".to_owned())
            })?),
            #[cfg(not(feature = "fonts"))]
            Font::File(_) => {
                return Err(Problem::new("a font file needs the Cargo feature `fonts`"));
            }
            Font::Sheet(sheet) => Source::Sheet {
                texture: images.get(&sheet.image).at("image")?,
                characters: sheet.characters.chars().collect(),
                rows: sheet.rows.0 as u32,
            },
        };
        Ok(Self { source, outline: outline as f32, glyphs: RwLock::default() })
    }

    pub fn glyphs(&self) -> RwLockReadGuard<'_, Glyphs> {
        self.glyphs.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the glyphs that are new.
    pub fn learn(&self, characters: impl Iterator<Item = char>) {
        let known = self.glyphs();
        let mut new: Vec<char> = characters.filter(|c| !known.contains_key(c)).collect();
        drop(known);
        new.sort_unstable();
        new.dedup();
        for characters in new.chunks(PAGE) {
            let pictures = characters.iter().filter_map(|&c| Some((c, self.picture(c)?)));
            let page = self.pack(&pictures.collect::<Vec<_>>());
            let mut glyphs = self.glyphs.write().unwrap_or_else(PoisonError::into_inner);
            glyphs.extend(characters.iter().map(|&c| (c, None)).chain(page));
        }
    }

    fn picture(&self, character: char) -> Option<Picture> {
        match &self.source {
            Source::Strokes => strokes::picture(character),
            #[cfg(feature = "fonts")]
            Source::File(font) => from_font(font, character),
            Source::Sheet { texture, characters, rows } => {
                let place = characters.iter().position(|c| *c == character)? as u32;
                Some(from_sheet(texture, [(characters.len() as u32).div_ceil(*rows), *rows], place))
            }
        }
    }

    /// Lays each picture beside its outline, in rows.
    fn pack(&self, pictures: &[(char, Picture)]) -> Vec<(char, Option<Glyph>)> {
        let (mut x, mut y, mut size) = (0, 0, [1, 1]);
        let mut places = Vec::new();
        for (_, picture) in pictures {
            let pad = (self.outline * picture.line).ceil() as u32 + GUTTER;
            let [width, height] = <[u32; 2]>::from(picture.image.dimensions()).map(|n| n + 2 * pad);
            if x + 2 * width > PAGE_WIDTH {
                (x, y) = (0, size[1]);
            }
            places.push(([x, y], [width, height], pad));
            x += 2 * width;
            size = [size[0].max(x), size[1].max(y + height)];
        }
        let mut page = RgbaImage::from_pixel(size[0], size[1], Rgba([255, 255, 255, 0]));
        for ((_, picture), &([x, y], [width, _], pad)) in pictures.iter().zip(&places) {
            trace(&mut page, &picture.image, [x + pad, y + pad], self.outline * picture.line);
            imageops::replace(
                &mut page,
                &picture.image,
                (x + width + pad).into(),
                (y + pad).into(),
            );
        }
        let page = Arc::new(Texture::new(page));
        let uv = |x: u32, y: u32| Vec2::new(x as f32 / size[0] as f32, y as f32 / size[1] as f32);
        let glyph = |((character, picture), place): (&(char, Picture), _)| {
            let ([x, y], [width, height], pad): (_, [u32; 2], u32) = place;
            let per_pixel = 1.0 / picture.line;
            let glyph = Glyph {
                page: page.clone(),
                corner: (picture.corner - Vec2::new(pad as f32, pad as f32)) * per_pixel,
                size: Vec2::new(width as f32, height as f32) * per_pixel,
                advance: picture.advance * per_pixel,
                uv: [uv(x, y), uv(x + width, y)],
                uv_size: uv(width, height),
            };
            (*character, Some(glyph))
        };
        pictures.iter().zip(places).map(glyph).collect()
    }
}

/// Paints a band of `radius` around `fill`. It is hollow, so that a fading label does not darken.
fn trace(page: &mut RgbaImage, fill: &RgbaImage, corner: [u32; 2], radius: f32) {
    let alpha = |x: i64, y: i64| {
        let pixel = u32::try_from(x).ok().zip(u32::try_from(y).ok());
        pixel.and_then(|(x, y)| fill.get_pixel_checked(x, y)).map_or(0, |pixel| pixel[3])
    };
    let inner = |x, y| [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(a, b)| alpha(x + a, y + b));
    let reach = radius.ceil() as i64;
    for (x, y, pixel) in fill.enumerate_pixels().filter(|pixel| pixel.2[3] > 0 && radius > 0.0) {
        let (x, y) = (i64::from(x), i64::from(y));
        if inner(x, y) == [255; 5] {
            continue;
        }
        for (dx, dy) in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy))) {
            let distance = Vec2::new(dx as f32, dy as f32).length();
            let cover = clamp(radius + f32::from(pixel[3]) / 255.0 - distance, 0.0, 1.0);
            if cover > 0.0 && inner(x + dx, y + dy) != [255; 5] {
                let [x, y] = [i64::from(corner[0]) + x + dx, i64::from(corner[1]) + y + dy];
                let painted = &mut page[(x as u32, y as u32)][3];
                *painted = (*painted).max((cover * 255.0) as u8);
            }
        }
    }
}

fn from_sheet(texture: &Texture, [columns, rows]: [u32; 2], place: u32) -> Picture {
    let [width, height] = texture.size();
    let cell = [width as f32 / columns as f32, height as f32 / rows as f32];
    let step = (cell[0].max(cell[1]) / LARGEST_CELL as f32).max(1.0);
    let [across, down] = cell.map(|side| ((side / step) as u32).max(1));
    let image = RgbaImage::from_fn(across, down, |x, y| {
        let x = (place % columns) as f32 * cell[0] + (x as f32 + 0.5) * step;
        let y = (place / columns) as f32 * cell[1] + (y as f32 + 0.5) * step;
        Rgba(texture.pixel([(x as u32).min(width - 1), (y as u32).min(height - 1)]))
    });
    Picture { image, corner: Vec2::ZERO, advance: across as f32, line: down as f32 }
}

#[cfg(feature = "fonts")]
fn from_font(font: &ab_glyph::FontVec, character: char) -> Option<Picture> {
    use ab_glyph::{Font, ScaleFont};
    const LINE: f32 = 80.0;
    let font = font.as_scaled(LINE);
    let mut glyph = Some(font.scaled_glyph(character)).filter(|glyph| glyph.id.0 != 0)?;
    glyph.position.y = font.ascent();
    let (advance, image) = (font.h_advance(glyph.id), RgbaImage::new(0, 0));
    let mut picture = Picture { image, corner: Vec2::ZERO, advance, line: LINE };
    if let Some(outline) = font.outline_glyph(glyph) {
        let bounds = outline.px_bounds();
        // A damaged font can claim any size.
        (bounds.width().max(bounds.height()) < 8.0 * LINE).then_some(())?;
        picture.corner = Vec2::new(bounds.min.x, bounds.min.y);
        picture.image = RgbaImage::new(bounds.width() as u32, bounds.height() as u32);
        outline.draw(|x, y, cover| {
            if let Some(pixel) = picture.image.get_pixel_mut_checked(x, y) {
                *pixel = Rgba([255, 255, 255, (cover * 255.0 + 0.5) as u8]);
            }
        });
    }
    Some(picture)
}
