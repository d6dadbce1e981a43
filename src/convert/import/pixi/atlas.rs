//! Sprite sheets in TexturePacker's JSON. Once a game has loaded one, its frames are textures.

use crate::convert::import::read_json;
use crate::convert::import::tree::text_of;
use crate::convert::picture::{Picture, decode, part_of};
use crate::files::{Folder, has_extension};
use crate::message::{Message, message};
use crate::schema::limits;
use image::{RgbaImage, imageops};
use serde_json::Value;
use std::cell::OnceCell;
use std::path::Path;

/// In each folder.
const MAX_FILES: usize = 200;
/// Of one frame, with what was trimmed from it.
const MAX_PIXELS: u64 = 4_000_000;

pub struct Atlas {
    data: Value,
    folder: Folder,
    pixels: OnceCell<Result<RgbaImage, Message>>,
}

impl Atlas {
    pub fn all_in(folder: &Folder) -> Vec<Self> {
        let open = |file: &Path| {
            let data = read_json(&*folder.files, file)?;
            let is_atlas = data["frames"].is_object() && data["meta"]["image"].is_string();
            is_atlas.then(|| Self { data, folder: folder.clone(), pixels: OnceCell::new() })
        };
        let files = folder.files.list(&folder.path).unwrap_or_default();
        let candidates = files.iter().filter(|file| has_extension(file, &["json"]));
        candidates.take(MAX_FILES).filter_map(|file| open(file)).collect()
    }

    /// `None` if it has no such frame.
    pub fn frame(&self, name: &str) -> Option<Result<Picture, Message>> {
        self.data["frames"].get(name).map(|frame| self.cut(frame))
    }

    fn cut(&self, frame: &Value) -> Result<Picture, Message> {
        let load = || {
            let name = self.folder.spelling_of(&text_of(&self.data["meta"]["image"]));
            let pixels = self.folder.assets().decode(&name, |bytes| decode(&bytes));
            pixels.map_err(|problem| problem.message)
        };
        let whole = self.pixels.get_or_init(load).as_ref().map_err(Message::clone)?;
        let number = |of: &str, key: &str| frame[of][key].as_f64().unwrap_or(0.0) as u32;
        let area = ["x", "y", "w", "h"].map(|key| number("frame", key));
        let part = part_of(whole, area, frame["rotated"] == true)?;
        let width = number("sourceSize", "w").clamp(part.width(), limits::IMAGE_SIDE);
        let height = number("sourceSize", "h").clamp(part.height(), limits::IMAGE_SIDE);
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let limit = MAX_PIXELS / 1_000_000;
            return Err(message!("a frame of the atlas is past the limit of {} megapixels", limit));
        }
        let mut untrimmed = RgbaImage::new(width, height);
        let [x, y] = ["x", "y"].map(|key| number("spriteSourceSize", key).into());
        imageops::replace(&mut untrimmed, &part, x, y);
        Picture::of(&untrimmed)
    }
}
