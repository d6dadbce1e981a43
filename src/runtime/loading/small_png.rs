//! Reads PNG on WebAssembly, where the usual decoders would add 130 KB to a page's download.
//! It gives the same pixels as they do, but refuses an interlaced file.

use crate::message::{Message, message};
use image::{Rgba, RgbaImage};
use minipng::{ColorType, Error};

pub fn decode(
    png: &[u8],
    check_size: impl Fn(u32, u32) -> Result<(), Message>,
) -> Result<RgbaImage, Message> {
    let explain = |error| match error {
        Error::NotPng | Error::UnsupportedInterlace => {
            message!("save it as a PNG that is not interlaced, or build with the feature `codecs`")
        }
        error => Message::verbatim(error),
    };
    let header = minipng::decode_png_header(png).map_err(explain)?;
    check_size(header.width(), header.height())?;
    let mut buffer = vec![0; header.required_bytes()];
    let image = minipng::decode_png(png, &mut buffer).map_err(explain)?;
    let bits = image.bit_depth() as usize;
    let kind = image.color_type();
    let key = color_key(png);
    let full = (1_u32 << bits) - 1;
    let channels = match kind {
        ColorType::Gray | ColorType::Indexed => 1,
        ColorType::GrayAlpha => 2,
        ColorType::Rgb => 3,
        ColorType::Rgba => 4,
    };
    Ok(RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        let row = &image.pixels()[y as usize * image.bytes_per_row()..];
        let sample = |channel: usize| match (x as usize * channels + channel) * bits {
            bit if bits == 16 => u32::from(row[bit / 8]) << 8 | u32::from(row[bit / 8 + 1]),
            bit => u32::from(row[bit / 8]) >> (8 - bits - bit % 8) & full,
        };
        let byte = |channel| ((sample(channel) * 255 + full / 2) / full) as u8;
        let keyed = key.iter().map(|&pair| u32::from(u16::from_be_bytes(pair)));
        let alpha = if keyed.eq((0..channels).map(sample)) { 0 } else { 255 };
        Rgba(match kind {
            ColorType::Indexed => image.palette(sample(0) as u8),
            ColorType::Gray => [byte(0), byte(0), byte(0), alpha],
            ColorType::GrayAlpha => [0, 0, 0, 1].map(byte),
            ColorType::Rgb => [byte(0), byte(1), byte(2), alpha],
            ColorType::Rgba => [0, 1, 2, 3].map(byte),
        })
    }))
}

/// The one colour that is transparent, if there is one. minipng reads it only for palettes.
fn color_key(png: &[u8]) -> &[[u8; 2]] {
    let mut rest = png.get(8..);
    while let Some((&[a, b, c, d, ref name @ ..], body)) =
        rest.and_then(<[u8]>::split_first_chunk::<8>)
    {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        if name == b"tRNS" {
            return body.get(..length).unwrap_or_default().as_chunks().0;
        }
        rest = body.get(length.saturating_add(4)..);
    }
    &[]
}

#[cfg(test)]
#[cfg(feature = "editor")]
mod tests {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

    fn decode(png: &[u8]) -> Result<image::RgbaImage, super::Message> {
        super::decode(png, |width, height| {
            (width.max(height) < 99).then_some(()).ok_or(crate::message::Message::verbatim(""))
        })
    }

    /// 13×5, with a first pixel of all ones, which `keyed` makes transparent.
    fn encode(color: png::ColorType, bits: u8, keyed: bool) -> Vec<u8> {
        let noise =
            |count: usize| (0..count).map(|n| (n * n * 37 + n * 11) as u8).collect::<Vec<_>>();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 13, 5);
        encoder.set_color(color);
        encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
        if color == Indexed {
            encoder.set_palette(noise(3 << bits));
        }
        if keyed {
            let ones = (u16::MAX >> (16 - bits)).to_be_bytes().repeat(color.samples());
            encoder.set_trns(if color == Indexed { noise(2) } else { ones });
        }
        let mut data = noise((13 * color.samples() * usize::from(bits)).div_ceil(8) * 5);
        data[..8].fill(255);
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        file
    }

    #[test]
    fn every_kind_of_pixel_reads_as_the_image_crate_reads_it() {
        for (color, depths, keys) in [
            (Grayscale, &[1, 2, 4, 8, 16][..], &[false, true][..]),
            (Indexed, &[1, 2, 4, 8], &[false, true]),
            (Rgb, &[8, 16], &[false, true]),
            (GrayscaleAlpha, &[8, 16], &[false]),
            (Rgba, &[8, 16], &[false]),
        ] {
            for (bits, keyed) in depths.iter().flat_map(|&b| keys.iter().map(move |&k| (b, k))) {
                let png = encode(color, bits, keyed);
                let wanted = image::load_from_memory(&png).unwrap().into_rgba8();
                assert_eq!(decode(&png).unwrap(), wanted, "{color:?} {bits} {keyed}");
            }
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_read_without_a_panic() {
        let png = encode(Rgb, 8, true);
        for place in 0..png.len() {
            assert!(decode(&png[..place.min(png.len() - 21)]).is_err());
            for bit in 0..8 {
                let mut damaged = png.clone();
                damaged[place] ^= 1 << bit;
                _ = decode(&damaged);
            }
        }
    }
}
