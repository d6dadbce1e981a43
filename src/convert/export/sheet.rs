//! Frames packed into one picture, in order and in rows.

use super::framing::{Framing, within_limits};
use super::markers::{self, FrameMarker};
use super::{Frames, Job, Settings, Timeline};
use crate::message::{Message, message};
use crate::schema::limits;
use image::{GenericImageView, RgbaImage, imageops};
use serde::Serialize;

/// What nearly every graphics card can load.
const SAFE_SIDE: u32 = 4096;

#[derive(Clone, Copy, Serialize)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Size {
    pub w: u32,
    pub h: u32,
}

/// A frame's record, as TexturePacker and Aseprite both write it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    /// On the sheet.
    pub frame: Area,
    rotated: bool,
    pub trimmed: bool,
    /// The part of the whole frame that is kept.
    pub sprite_source_size: Area,
    pub source_size: Size,
}

pub struct Sheet {
    /// The animation's name.
    pub name: String,
    /// The picture's name.
    pub file: String,
    pub image: RgbaImage,
    pub cells: Vec<Cell>,
    pub timeline: Timeline,
    pub pivot: [f64; 2],
    pub markers: Vec<FrameMarker>,
}

impl Sheet {
    pub fn bake(job: &mut Job<'_>, name: &str) -> Result<Self, Message> {
        let frames = Frames::new(job)?;
        let Settings { trim, premultiplied, .. } = job.settings;

        let mut pieces = Vec::new();
        let mut pixels = 0;
        frames.render(job, |_, image| {
            let (w, h) = image.dimensions();
            let kept =
                if trim { visible(&image, premultiplied) } else { Area { x: 0, y: 0, w, h } };
            pixels += u64::from(kept.w * kept.h);
            if pixels > limits::IMAGE_PIXELS {
                let most = limits::IMAGE_PIXELS / 1_000_000;
                return Err(message!("the sheet is past the limit of {} megapixels", most));
            }
            pieces.push((kept, image.view(kept.x, kept.y, kept.w, kept.h).to_image()));
            Ok(())
        })?;
        let sizes: Vec<[u32; 2]> = pieces.iter().map(|(kept, _)| [kept.w, kept.h]).collect();
        let (places, [width, height]) = pack(&sizes, &job.settings)?;
        if width.max(height) > SAFE_SIDE {
            job.warnings.push(message!(
                "the sheet is {}×{}, and some devices load no more than {} px a side",
                width,
                height,
                SAFE_SIDE
            ));
        }
        let mut image = RgbaImage::new(width, height);
        let [w, h] = frames.framing.size;
        let lay = |((kept, piece), [x, y]): (&(Area, RgbaImage), [u32; 2])| {
            imageops::replace(&mut image, piece, x.into(), y.into());
            Cell {
                frame: Area { x, y, ..*kept },
                rotated: false,
                trimmed: (kept.w, kept.h) != (w, h),
                sprite_source_size: *kept,
                source_size: Size { w, h },
            }
        };
        let cells = pieces.iter().zip(places).map(lay).collect();
        let file = format!("{name}.png");
        let pivot = frames.framing.pivot().map(crate::convert::tidy);
        let markers = markers::by_frame(&job.effect, &frames.timeline);
        Ok(Self {
            name: name.into(),
            file,
            image,
            cells,
            timeline: frames.timeline,
            pivot,
            markers,
        })
    }

    pub fn untrimmed_size(
        framing: Framing,
        frames: usize,
        settings: &Settings,
    ) -> Result<[u32; 2], Message> {
        pack(&vec![framing.size; frames], settings).map(|(_, size)| size)
    }

    /// Adds its markers, if it has any, to the `meta` of its JSON.
    pub fn with_markers(&self, mut meta: serde_json::Value) -> serde_json::Value {
        if !self.markers.is_empty() {
            meta["markers"] = serde_json::json!(self.markers);
        }
        meta
    }

    pub fn size(&self) -> Size {
        Size { w: self.image.width(), h: self.image.height() }
    }
}

/// Around the pixels that show. An empty frame keeps one.
pub fn visible(image: &RgbaImage, premultiplied: bool) -> Area {
    // Premultiplied light has colour without alpha.
    let shows = |pixel: [u8; 4]| if premultiplied { pixel != [0; 4] } else { pixel[3] > 0 };
    let shown = image.enumerate_pixels().filter(|(_, _, pixel)| shows(pixel.0));
    let around = shown
        .map(|(x, y, _)| [x, y, x, y])
        .reduce(|[left, top, right, _], [x, y, ..]| [left.min(x), top, right.max(x), y]);
    let [x, y, right, bottom] = around.unwrap_or_default();
    Area { x, y, w: right - x + 1, h: bottom - y + 1 }
}

/// Each piece's corner, and the sheet's size. Without `columns` it is about square. Equal pieces
/// make a grid.
fn pack(
    sizes: &[[u32; 2]],
    &Settings { padding, columns, .. }: &Settings,
) -> Result<(Vec<[u32; 2]>, [u32; 2]), Message> {
    let area = |[w, h]: &[u32; 2]| f64::from(w + padding) * f64::from(h + padding);
    let row_length = sizes.iter().map(area).sum::<f64>().sqrt();
    let mut places = Vec::new();
    let [mut x, mut y] = [0; 2];
    let [mut width, mut height] = [0; 2];
    for (&[w, h], number) in sizes.iter().zip(0_u32..) {
        let is_full = f64::from(x) >= row_length || x + w > limits::IMAGE_SIDE;
        if x > 0 && columns.map_or(is_full, |columns| number.is_multiple_of(columns)) {
            x = 0;
            y = height + padding;
        }
        places.push([x, y]);
        width = width.max(x + w);
        height = height.max(y + h);
        x += w + padding;
    }
    Ok((places, within_limits("a sheet", [width, height].map(f64::from))?))
}
