//! An animation from a picture, a GIF, or the JSON that Aseprite and TexturePacker write.

use super::picture::{decode, part_of};
use crate::files::{Files, has_extension};
use crate::message::{Message, message};
use crate::runtime::loading::portable;
use crate::schema::limits;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, RgbaImage, imageops};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::path::Path;

const MAX_FRAMES: usize = 1024;
/// Browsers show a GIF's frame of under 11 ms for this many seconds.
const USUAL_DELAY: f64 = 0.1;

pub struct AnimationFrame {
    pub image: RgbaImage,
    /// `None` if the file does not say.
    pub seconds: Option<f64>,
}

/// It has at least one frame.
pub fn read_animation(files: &dyn Files, file: &Path) -> Result<Vec<AnimationFrame>, Message> {
    let frames = read(files, file).and_then(|bytes| {
        if has_extension(file, &["json"]) {
            from_table(files, file, &bytes)
        } else if bytes.starts_with(b"GIF") {
            from_gif(&bytes)
        } else {
            Ok(vec![AnimationFrame { image: decode(&bytes)?, seconds: None }])
        }
    });
    let frames = frames.and_then(|frames| {
        if frames.is_empty() { Err(message!("it has no frames")) } else { Ok(frames) }
    });
    frames.map_err(|cause| cause.about(file))
}

/// Whether the file lists the frames of a sprite sheet.
pub fn is_sheet_table(files: &dyn Files, file: &Path) -> bool {
    has_extension(file, &["json"]) && read(files, file).is_ok_and(|bytes| table(&bytes).is_ok())
}

fn read(files: &dyn Files, file: &Path) -> Result<Vec<u8>, Message> {
    let limit =
        if has_extension(file, &["json"]) { limits::FILE_BYTES } else { limits::ASSET_BYTES };
    super::read_within(files, file, limit)
}

/// For `count` frames that each have this size.
fn check_size(count: usize, (width, height): (u32, u32)) -> Result<(), Message> {
    let pixels = (u64::from(width) * u64::from(height)).saturating_mul(count as u64);
    if count > MAX_FRAMES || pixels > limits::IMAGE_PIXELS {
        let megapixels = limits::IMAGE_PIXELS / 1_000_000;
        return Err(message!(
            "it is past the limit of {} frames and {} megapixels",
            MAX_FRAMES,
            megapixels
        ));
    }
    Ok(())
}

fn from_gif(bytes: &[u8]) -> Result<Vec<AnimationFrame>, Message> {
    let decoder = GifDecoder::new(std::io::Cursor::new(bytes)).map_err(Message::verbatim)?;
    let size = decoder.dimensions();
    let mut frames = Vec::new();
    check_size(1, size)?;
    for frame in decoder.into_frames() {
        check_size(frames.len() + 1, size)?;
        let frame = frame.map_err(Message::verbatim)?;
        let delay = std::time::Duration::from(frame.delay()).as_secs_f64();
        let seconds = Some(if delay < 0.011 { USUAL_DELAY } else { delay });
        frames.push(AnimationFrame { image: frame.into_buffer(), seconds });
    }
    frames.retain(|frame| !frame.image.is_empty());
    Ok(frames)
}

#[derive(Deserialize)]
struct Table {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<Cell>,
    meta: Meta,
}

#[derive(Deserialize)]
struct Meta {
    image: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where the cell lies in the whole frame, and the size of that, if it was trimmed.
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// Milliseconds.
    duration: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

/// A list, or the values of a map as the file has them. By name, "10" would come before "2".
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    struct Cells;
    impl<'de> Visitor<'de> for Cells {
        type Value = Vec<Cell>;
        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a list or a map of frames")
        }
        fn visit_seq<A: SeqAccess<'de>>(self, mut all: A) -> Result<Vec<Cell>, A::Error> {
            std::iter::from_fn(|| all.next_element().transpose()).collect()
        }
        fn visit_map<A: MapAccess<'de>>(self, mut all: A) -> Result<Vec<Cell>, A::Error> {
            let entries = std::iter::from_fn(|| all.next_entry::<String, Cell>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }
    deserializer.deserialize_any(Cells)
}

fn table(bytes: &[u8]) -> Result<Table, Message> {
    serde_json::from_str(super::import::text(bytes)?).map_err(Message::verbatim)
}

fn from_table(
    files: &dyn Files,
    file: &Path,
    bytes: &[u8],
) -> Result<Vec<AnimationFrame>, Message> {
    let Table { frames, meta } = table(bytes)?;
    // Aseprite may write the whole path that the picture had on the artist's machine.
    let named = file.with_file_name(portable(&meta.image));
    let beside = file.with_file_name(named.file_name().unwrap_or_default());
    let picture = if files.is_file(&named) { named } else { beside };
    let sheet = read(files, &picture).and_then(|bytes| decode(&bytes));
    let sheet = sheet.map_err(|cause| cause.about(&picture))?;
    let cut = |(number, cell): (usize, &Cell)| {
        let Area { x, y, w, h } = cell.frame;
        let whole = cell.source_size.unwrap_or(cell.frame);
        check_size(frames.len(), (whole.w.max(w) as u32, whole.h.max(h) as u32))?;
        let part = part_of(&sheet, [x, y, w, h].map(|it| it as u32), cell.rotated);
        let part = part.map_err(|cause| cause.about(message!("frame {}", number)))?;
        let mut image = RgbaImage::new(whole.w.max(1.0) as u32, whole.h.max(1.0) as u32);
        let corner = cell.sprite_source_size.unwrap_or_default();
        imageops::replace(&mut image, &part, (corner.x as i32).into(), (corner.y as i32).into());
        let seconds = cell.duration.map(|time| (time / 1000.0).clamp(0.001, limits::SECONDS));
        Ok(AnimationFrame { image, seconds })
    };
    frames.iter().enumerate().map(cut).collect()
}

/// The columns and the rows of a sheet, from the clear lines between its frames, or else from its shape.
pub fn guess_grid([width, height]: [u32; 2], alpha: impl Fn([u32; 2]) -> u8) -> Option<[u32; 2]> {
    /// Less alpha than this, of 255, does not show.
    const FAINT: u8 = 8;
    const MAX_CELLS: u32 = 64;
    let shows = |pixel| alpha(pixel) >= FAINT;
    let columns: Vec<bool> = (0..width).map(|x| (0..height).any(|y| shows([x, y]))).collect();
    let rows: Vec<bool> = (0..height).map(|y| (0..width).any(|x| shows([x, y]))).collect();
    let parts_cleanly = |lines: &[bool], count: u32| {
        let cell = lines.len() / count as usize;
        let is_clear = |n: usize| !(lines[n * cell - 1] && lines[n * cell]);
        lines.len().is_multiple_of(count as usize)
            && (1..count as usize).all(is_clear)
            && 2 * lines.chunks(cell).filter(|cell| cell.contains(&true)).count() > count as usize
    };
    let count = |lines: &[bool]| (2..=MAX_CELLS).rfind(|&n| parts_cleanly(lines, n)).unwrap_or(1);
    let side = width.min(height);
    let squares = [width / side, height / side];
    let is_strip = width != height && width.is_multiple_of(side) && height.is_multiple_of(side);
    match [count(&columns), count(&rows)] {
        // A frame that reaches its border hides the line, so a strip may have more than were found.
        [across, down] if is_strip && squares[0] % across == 0 && squares[1] % down == 0 => {
            Some(squares.map(|count| count.min(256)))
        }
        [1, 1] => None,
        grid => Some(grid),
    }
}
