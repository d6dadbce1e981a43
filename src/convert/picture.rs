//! Image files as bytes.

use crate::effect::Blob;
use crate::message::{Message, message};
use crate::render::Canvas;
use crate::runtime::Texture;
use crate::schema::limits;
use image::{ImageFormat, RgbaImage, imageops};

/// An image file that has been read through, in a form that the runtime opens.
#[derive(Clone)]
pub struct Picture {
    pub file: Blob,
    pub extension: &'static str,
    pub size: [u32; 2],
}

impl Picture {
    /// A PNG or a JPEG keeps its bytes. Anything else becomes a PNG.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Message> {
        let image = decode(&bytes)?;
        let extension = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png) => "png",
            Ok(ImageFormat::Jpeg) => "jpg",
            _ => return Self::of(&image),
        };
        Ok(Self { file: Blob(bytes.into()), extension, size: image.dimensions().into() })
    }

    pub fn of(image: &RgbaImage) -> Result<Self, Message> {
        let size = image.dimensions().into();
        Ok(Self { file: Blob(png(image)?.into()), extension: "png", size })
    }

    /// With each colour multiplied by its alpha. One that this would not change keeps its bytes.
    pub fn darkened_by_alpha(&self) -> Result<Self, Message> {
        let mut image = decode(&self.file.0)?;
        if image.pixels().all(|pixel| matches!(pixel[3], 0 | 255)) {
            return Ok(self.clone());
        }
        for image::Rgba([colors @ .., alpha]) in image.pixels_mut() {
            *colors =
                colors.map(|color| ((u32::from(color) * u32::from(*alpha) + 127) / 255) as u8);
        }
        Self::of(&image)
    }

    /// As [`part_of`] cuts it. The whole keeps its bytes.
    pub fn part(&self, area: [u32; 4], is_turned: bool) -> Result<Self, Message> {
        if area == [0, 0, self.size[0], self.size[1]] && !is_turned {
            return Ok(self.clone());
        }
        Self::of(&part_of(&decode(&self.file.0)?, area, is_turned)?)
    }

    /// The frames in the middles of equal cells, row by row, with the columns and the rows.
    pub fn sheet(frames: &[Self]) -> Result<(Self, [u32; 2]), Message> {
        const MAX_PIXELS: u64 = 16_000_000;
        // A clear margin keeps filtering from reaching the next cell.
        let cell =
            [0, 1].map(|axis| frames.iter().map(|frame| frame.size[axis] + 2).max().unwrap_or(1));
        let columns = (frames.len() as f64).sqrt().ceil().max(1.0) as u32;
        let rows = (frames.len() as u32).div_ceil(columns);
        let width = cell[0] * columns;
        let height = cell[1] * rows;
        if u64::from(width) * u64::from(height) > MAX_PIXELS
            || width.max(height) > limits::IMAGE_SIDE
        {
            return Err(message!(
                "the sheet is past the limit of {} megapixels",
                MAX_PIXELS / 1_000_000
            ));
        }
        let mut sheet = RgbaImage::new(width, height);
        for (frame, place) in frames.iter().zip(0..) {
            let x = place % columns * cell[0] + (cell[0] - frame.size[0]) / 2;
            let y = place / columns * cell[1] + (cell[1] - frame.size[1]) / 2;
            imageops::replace(&mut sheet, &decode(&frame.file.0)?, x.into(), y.into());
        }
        Ok((Self::of(&sheet)?, [columns, rows]))
    }

    pub fn stretched_to_square(&self) -> Result<Self, Message> {
        const MAX_SIDE: u32 = 2048;
        let side = self.size[0].max(self.size[1]).min(MAX_SIDE);
        let mut image = decode(&self.file.0)?;
        bleed(&mut image);
        Self::of(&imageops::resize(&image, side, side, imageops::FilterType::Triangle))
    }
}

/// From its left, top, width and height. In an atlas, a part that `is_turned` lies a quarter turn
/// clockwise.
pub fn part_of(
    whole: &RgbaImage,
    [x, y, width, height]: [u32; 4],
    is_turned: bool,
) -> Result<RgbaImage, Message> {
    let [width, height] = if is_turned { [height, width] } else { [width, height] };
    let part = imageops::crop_imm(whole, x, y, width, height).to_image();
    if part.is_empty() {
        return Err(message!("it has no pixels"));
    }
    Ok(if is_turned { imageops::rotate270(&part) } else { part })
}

pub fn decode(bytes: &[u8]) -> Result<RgbaImage, Message> {
    let texture = Texture::decode(bytes)?;
    let [width, height] = texture.size();
    let image = RgbaImage::from_raw(width, height, texture.rgba().to_vec());
    image.filter(|image| !image.is_empty()).ok_or_else(|| message!("it has no pixels"))
}

pub fn png_encoder(out: &mut Vec<u8>, size: [u32; 2]) -> png::Encoder<'static, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(out, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

pub fn png(image: &RgbaImage) -> Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    let written = png_encoder(&mut bytes, image.dimensions().into()).write_header();
    written
        .and_then(|mut writer| writer.write_image_data(image).and_then(|()| writer.finish()))
        .map_err(|error| message!("cannot make a PNG: {}", error))?;
    Ok(bytes)
}

/// A canvas as a sprite that any engine can filter.
pub fn straight(canvas: &Canvas) -> RgbaImage {
    let mut image = canvas.image();
    bleed(&mut image);
    image
}

/// Gives clear pixels the colour of their most opaque neighbour. Filtering with straight alpha
/// would otherwise mix their black into the edges.
pub fn bleed(image: &mut RgbaImage) {
    let width = image.width() as usize;
    let height = image.height() as usize;
    let pixels = image.as_chunks_mut::<4>().0;
    let around = |middle: usize, end: usize| middle.saturating_sub(1)..(middle + 2).min(end);
    for place in 0..pixels.len() {
        if pixels[place][3] > 0 {
            continue;
        }
        let columns = around(place % width, width);
        let mut best = [0; 4];
        for row in around(place / width, height) {
            for pixel in &pixels[row * width..][columns.clone()] {
                if pixel[3] > best[3] {
                    best = *pixel;
                }
            }
        }
        pixels[place] = [best[0], best[1], best[2], 0];
    }
}
