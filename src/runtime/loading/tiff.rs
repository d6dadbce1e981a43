//! A TIFF's fourth channel. The decoder reads only straight alpha rightly, and only if it is labelled so.

use crate::message::{Message, message};
use image::{Rgba, RgbaImage};

const EXTRA_SAMPLES: usize = 338;
/// Its values. Photoshop leaves an alpha channel unlabelled.
const UNLABELLED: usize = 0;
const PREMULTIPLIED: usize = 1;
const STRAIGHT: u8 = 2;

/// Any other kind of picture goes to `decode` as it is.
pub fn with_right_alpha(
    bytes: &[u8],
    decode: impl Fn(&[u8]) -> Result<RgbaImage, Message>,
) -> Result<RgbaImage, Message> {
    let is_big_endian = bytes.starts_with(b"MM\0*");
    let number = |at: usize, length: usize| {
        let digits = bytes.get(at..)?.get(..length)?.iter();
        let join = |sum: usize, digit: &u8| sum << 8 | usize::from(*digit);
        Some(if is_big_endian { digits.fold(0, join) } else { digits.rfold(0, join) })
    };
    // An entry of the first directory is a tag, a type, a count and a value: 2, 2, 4 and 4 bytes.
    let entry = || {
        let directory = number(4, 4).filter(|_| is_big_endian || bytes.starts_with(b"II*\0"))?;
        let mut entries = (0..number(directory, 2)?).map(|place| directory + 2 + 12 * place);
        let at = entries.find(|&at| number(at, 2) == Some(EXTRA_SAMPLES))?;
        Some((at + 8, number(at + 4, 4)?, number(at + 8, 2)?))
    };
    match entry() {
        Some((_, 2.., _)) => Err(message!("it has more than one alpha channel; save it as PNG")),
        Some((at, _, UNLABELLED)) => {
            let mut labelled = bytes.to_vec();
            labelled[at + usize::from(is_big_endian)] = STRAIGHT;
            decode(&labelled)
        }
        Some((_, _, PREMULTIPLIED)) => {
            let mut image = decode(bytes)?;
            for Rgba([colors @ .., alpha]) in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
                *colors =
                    colors.map(|color| (f32::from(color) * 255.0 / f32::from(*alpha) + 0.5) as u8);
            }
            Ok(image)
        }
        _ => decode(bytes),
    }
}
