//! Palettes from `.hex` and `.gpl` files, and from pictures.

use super::export::palette::{Histogram, Palette};
use crate::files::{Files, has_extension};
use crate::message::{Message, message, quoted};
use crate::runtime::Texture;
use crate::schema::limits;
use crate::values::Rgb;
use std::collections::HashSet;
use std::path::Path;

pub const PALETTE_TEXTS: &[&str] = &["hex", "gpl"];
/// What a picture with more colors than a palette can hold is reduced to.
const REDUCED: usize = 32;

pub fn read_palette(files: &dyn Files, file: &Path) -> Result<Vec<Rgb>, Message> {
    let is_text = has_extension(file, PALETTE_TEXTS);
    let limit = if is_text { limits::FILE_BYTES } else { limits::ASSET_BYTES };
    let colors = super::read_within(files, file, limit).and_then(|bytes| {
        if is_text {
            from_text(&String::from_utf8_lossy(&bytes), has_extension(file, &["gpl"]))
        } else {
            Texture::decode(&bytes).map(|picture| from_picture(&picture))
        }
    });
    let colors = colors.and_then(|colors| match colors.len() {
        0 => Err(message!("it has no colors")),
        1..=limits::KEYS => Ok(colors),
        _ => Err(message!("it has more colors than the limit of {}", limits::KEYS)),
    });
    colors.map_err(|cause| cause.about(file))
}

/// Stops after one more than a palette can hold.
fn distinct(colors: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    let mut seen = HashSet::new();
    colors.filter(|color| seen.insert(color.0)).take(limits::KEYS + 1).collect()
}

fn from_text(text: &str, is_gimp: bool) -> Result<Vec<Rgb>, Message> {
    let notes: &[&str] = if is_gimp {
        &["#", "GIMP Palette", "Name:", "Columns:", "Channels:"]
    } else {
        &[";", "//", "# "]
    };
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1_usize..);
    let color = |(line, number): (&str, usize)| {
        let mut words = line.split_whitespace();
        let mut byte = || words.next()?.parse().ok();
        let color = if is_gimp {
            (|| Some(Rgb([byte()?, byte()?, byte()?])))()
        } else {
            words.next().and_then(|word| word.parse().ok())
        };
        color.ok_or_else(|| {
            message!(
                "line {}: {} is not a color",
                number,
                quoted(line.chars().take(40).collect::<String>())
            )
        })
    };
    let colors = lines
        .filter(|(line, _)| !line.is_empty() && !notes.iter().any(|note| line.starts_with(note)))
        .map(color);
    Ok(distinct(colors.collect::<Result<Vec<_>, _>>()?.into_iter()))
}

fn from_picture(picture: &Texture) -> Vec<Rgb> {
    let solid = || {
        picture
            .rgba()
            .as_chunks::<4>()
            .0
            .iter()
            .filter(|pixel| pixel[3] >= 128)
            .map(|&[r, g, b, _]| Rgb([r, g, b]))
    };
    let exact = distinct(solid());
    if exact.len() <= limits::KEYS {
        return exact;
    }
    let mut histogram = Histogram::default();
    for color in solid().step_by(1 + (picture.pixel_count() >> 20) as usize) {
        histogram.add(color.0);
    }
    Palette::new(histogram, [0; 3], REDUCED + 1).colors.into_iter().skip(1).map(Rgb).collect()
}
