//! A small effect as text that fits in a web address.

use crate::effect::{Preset, PresetText};
use crate::message::{Argument, Message, message};
use crate::schema::limits;
use base64::prelude::*;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::io::Read;

/// Chat programs and older browsers cut longer addresses.
const MAX_LETTERS: usize = 30_000;

/// `bundle` is a preset's text with its images inside.
pub fn write(bundle: &str) -> Result<String, Message> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bundle.as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .map_err(Message::verbatim)?;
    let link = BASE64_URL_SAFE_NO_PAD.encode(packed);
    if link.len() > MAX_LETTERS {
        return Err(message!(
            "the effect and its images need {} letters, and a link holds {}. Export a bundle instead.",
            link.len(),
            MAX_LETTERS
        ));
    }
    Ok(link)
}

pub fn read(link: &str) -> Result<Preset, Message> {
    if link.len() > MAX_LETTERS {
        return Err(message!("it is longer than the limit of {} letters", MAX_LETTERS));
    }
    let damaged = || message!("it is damaged or cut short. Ask for the whole link again.");
    let packed = BASE64_URL_SAFE_NO_PAD.decode(link).map_err(|_| damaged())?;
    let mut text = vec![];
    let mut unpacked = ZlibDecoder::new(&packed[..]).take(limits::FILE_BYTES + 1);
    unpacked.read_to_end(&mut text).map_err(|_| damaged())?;
    PresetText::new(&text, None).and_then(|text| text.parse()).map_err(|error| error.to_message())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIREWORK: &str = include_str!("../../presets/firework.ron");

    #[test]
    fn a_link_gives_its_effect_back() {
        let preset = PresetText::new(FIREWORK.as_bytes(), None).unwrap().parse().unwrap();
        let link = write(FIREWORK).unwrap();
        assert!(
            link.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter))
        );
        assert_eq!(read(&link).unwrap(), preset);
    }

    #[test]
    fn a_link_that_is_cut_short_or_mistyped_is_refused() {
        let link = write(FIREWORK).unwrap();
        for place in (0..link.len() - 1).step_by(7) {
            let other = if &link[place..=place] == "A" { "B" } else { "A" };
            let mistyped = [&link[..place], other, &link[place + 1..]].concat();
            assert!(read(&link[..place]).is_err() && read(&mistyped).is_err(), "{place}");
        }
    }

    #[test]
    fn the_limits_hold() {
        let refusal = |link: &str| read(link).unwrap_err().to_string();
        assert!(refusal(&"A".repeat(30_001)).contains("limit of 30000 letters"));
        let negative = write("(version: 1, emitters: [(lifetime: -1)])").unwrap();
        assert!(refusal(&negative).contains("lifetime"));
        let noise: String =
            (0..20_000).map(|n| crate::math::random::mix(1, n).to_string()).collect();
        assert!(write(&noise).unwrap_err().to_string().contains("Export a bundle"));
    }
}
