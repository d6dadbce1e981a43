//! An RPG Maker MV animation: its pictures, and its record for `data/Animations.json`.
//!
//! A frame that is larger than a cell is cut into tiles. Only if the tiles are too many is the
//! effect drawn smaller, by a percentage that the record scales it up again by.

use super::advice::{self, Blending};
use super::frames::BOUNDS_SHARE;
use super::framing::{Framing, about_pivot};
use super::sheet::visible;
use super::{Frames, Job, Settings};
use crate::math::Vec2;
use crate::message::{Message, message};
use crate::render::Projection;
use image::{RgbaImage, imageops};
use kurbo::Rect;
use serde_json::json;

pub const FPS: f64 = 15.0;
const CELL: u32 = 192;
const COLUMNS: usize = 5;
const CELLS_IN_A_PICTURE: usize = 100;
const MAX_CELLS: usize = 2 * CELLS_IN_A_PICTURE;
const CELLS_IN_A_FRAME: usize = 16;
/// Of the picture that the tiles are cut from.
const MAX_SIDE: f64 = 3072.0;
/// Percentages are multiples of the first, and scaled tiles lie on multiples of the second. So
/// their places on the screen are whole pixels.
const PERCENT_STEP: f64 = 5.0;
const GRID: i64 = 20;
/// The clear border of a scaled tile. The engine's filter reads past a cell's edge, and would
/// draw lines of the next cell in the picture.
const MARGIN: i64 = 6;
/// Of the progress that is left, since another pass may follow.
const PASS_SHARE: f32 = 0.75;

/// Around all that is drawn. An effect that fits one cell has its origin in the middle.
pub fn framing(settings: &Settings, bounds: Rect, frames: usize) -> Result<Framing, Message> {
    if frames > MAX_CELLS {
        return Err(message!(
            "{} frames are past RPG Maker's limit of {}; end it sooner",
            frames,
            MAX_CELLS
        ));
    }
    if about_pivot(bounds, [0.5; 2]).size().max_side() * settings.scale <= CELL.into() {
        let projection =
            Projection { scale: settings.scale as f32, ..Projection::centered([CELL; 2]) };
        return Ok(Framing { size: [CELL; 2], projection });
    }
    let side = bounds.size().max_side() * settings.scale;
    scaled_framing(settings, bounds, next_percent(100.0 * side / MAX_SIDE))
}

fn next_percent(minimum: f64) -> f64 {
    ((minimum / PERCENT_STEP).ceil() * PERCENT_STEP).max(100.0)
}

fn scaled_framing(settings: &Settings, bounds: Rect, percent: f64) -> Result<Framing, Message> {
    Framing::new(&Settings { scale: settings.scale * 100.0 / percent, ..settings.clone() }, bounds)
}

struct Tile {
    image: RgbaImage,
    /// From the origin, in the tile's own pixels.
    middle: [i64; 2],
}

/// The tiles of one frame, without those that are clear.
fn cut(frame: &RgbaImage, origin: Vec2, is_scaled: bool, blending: Blending) -> Vec<Tile> {
    let origin = [origin.x, origin.y].map(|part| part.round() as i64);
    let half = i64::from(CELL / 2);
    if frame.dimensions() == (CELL, CELL) && origin == [half; 2] && !is_scaled {
        return vec![Tile { image: frame.clone(), middle: [0; 2] }];
    }
    let (margin, grid) = if is_scaled { (MARGIN, GRID) } else { (0, 1) };
    let shown = visible(frame, false);
    let reach = half - margin;
    let middles = |first: u32, length: u32, origin: i64| {
        let start = (i64::from(first) - origin + reach).div_euclid(grid) * grid;
        (start..i64::from(first + length) - origin + reach).step_by(2 * reach as usize)
    };
    let tile = |middle: [i64; 2]| {
        let pixel = |x: u32, y: u32| {
            let offset = [x, y].map(|place| i64::from(place) - half);
            let [x, y] =
                [0, 1].map(|axis| u32::try_from(origin[axis] + middle[axis] + offset[axis]).ok());
            let mut pixel = *frame.get_pixel_checked(x?, y?)?;
            // Where two filtered edges meet, each is half there. Added light sums to the whole, but
            // paint would show a seam, so its opaque parts reach one pixel under the next tile.
            if offset.contains(&reach) {
                pixel[3] = (255.0 * (f32::from(pixel[3]) / 255.0).powi(4)).round() as u8;
            }
            let last = if blending == Blending::Additive { reach - 1 } else { reach };
            offset.iter().all(|part| (-reach..=last).contains(part)).then_some(pixel)
        };
        let image = RgbaImage::from_fn(CELL, CELL, |x, y| pixel(x, y).unwrap_or([0; 4].into()));
        image.pixels().any(|pixel| pixel[3] > 0).then_some(Tile { image, middle })
    };
    let row = |y| middles(shown.x, shown.w, origin[0]).map(move |x| [x, y]);
    middles(shown.y, shown.h, origin[1]).flat_map(row).filter_map(tile).collect()
}

/// Each frame's tiles, and the percentage that they are shown at.
fn tiled(job: &mut Job<'_>) -> Result<(Vec<Vec<Tile>>, f64), Message> {
    let mut frames = Frames::new(job)?;
    let blending = advice::blending(job);
    let Framing { size, projection: Projection { scale, shift } } = frames.framing;
    let whole = Rect::from_origin_size(
        (-shift).widen().to_point(),
        (f64::from(size[0]), f64::from(size[1])),
    );
    let bounds = whole.scale_from_origin(f64::from(scale).recip());
    let mut percent = (100.0 * job.settings.scale / f64::from(scale)).round();
    let mut done = BOUNDS_SHARE;
    loop {
        let mut kept = Vec::new();
        let mut total = 0;
        let mut fullest = 0;
        let origin = frames.framing.projection.shift;
        let part = done..done + (1.0 - done) * PASS_SHARE;
        done = part.end;
        frames.render_as(part, job, |_, image| {
            let tiles = cut(&image, origin, percent > 100.0, blending);
            total += tiles.len();
            fullest = fullest.max(tiles.len());
            kept.extend((total <= MAX_CELLS).then_some(tiles));
            Ok(())
        })?;
        let excess =
            (total as f64 / MAX_CELLS as f64).max(fullest as f64 / CELLS_IN_A_FRAME as f64);
        if excess <= 1.0 {
            return (job.progress)(1.0).then_some((kept, percent)).ok_or(message!("cancelled"));
        }
        // The count of tiles falls at most with the square of the percentage.
        percent = next_percent(percent * excess.sqrt().max(1.05));
        frames.framing = scaled_framing(&job.settings, bounds, percent)?;
    }
}

/// The pictures with their files' names, and the record.
pub fn bake(job: &mut Job<'_>, name: &str) -> Result<(Vec<(String, RgbaImage)>, String), Message> {
    let (frames, percent) = tiled(job)?;
    if percent > 100.0 {
        job.warnings.push(message!(
            "the effect needs more than RPG Maker's {} cells in a frame or {} in all, so it is \
             drawn smaller and its record shows it at {}%",
            CELLS_IN_A_FRAME,
            MAX_CELLS,
            percent
        ));
    }
    let count = frames.iter().map(Vec::len).sum::<usize>().max(1);
    let blank = |first: usize| {
        let rows = (count - first).min(CELLS_IN_A_PICTURE).div_ceil(COLUMNS);
        RgbaImage::new(CELL * COLUMNS as u32, CELL * rows as u32)
    };
    let mut pictures: Vec<RgbaImage> = (0..count).step_by(CELLS_IN_A_PICTURE).map(blank).collect();
    let blend = i64::from(advice::blending(job) == Blending::Additive);
    let mut next = 0;
    let mut lay = |tile: &Tile| {
        let number = next;
        let cell = next % CELLS_IN_A_PICTURE;
        next += 1;
        let [x, y] = [cell % COLUMNS, cell / COLUMNS].map(|place| place as i64 * i64::from(CELL));
        imageops::replace(&mut pictures[number / CELLS_IN_A_PICTURE], &tile.image, x, y);
        let [x, y] = tile.middle.map(|part| (part as f64 * percent / 100.0).round() as i64);
        // The cell, x, y, scale, rotation, mirroring, opacity and blend mode.
        [number as i64, x, y, percent as i64, 0, 0, 255, blend]
    };
    let cells: Vec<Vec<_>> =
        frames.iter().map(|tiles| tiles.iter().map(&mut lay).collect()).collect();
    let second = if pictures.len() > 1 { format!("{name}-2") } else { String::new() };
    let record = json!({
        "id": 1,
        "name": if job.preset.name.is_empty() { name } else { &job.preset.name },
        "animation1Name": name,
        "animation1Hue": 0,
        "animation2Name": second,
        "animation2Hue": 0,
        "position": 1,
        "frames": cells,
        "timings": [],
    });
    let files = [name, &second].map(|name| format!("{name}.png"));
    Ok((files.into_iter().zip(pictures).collect(), format!("{record}\n")))
}
