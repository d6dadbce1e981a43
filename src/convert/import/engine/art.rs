//! A texture on its way into a preset.

use crate::convert::import::file_stem;
use crate::convert::picture::{decode, png};
use crate::effect::{Blob, Image, Preset};
use crate::files::{Files, has_extension};
use crate::message::{Message, message};
use crate::schema::limits;
use image::{ImageFormat, ImageReader, RgbaImage, imageops};
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone)]
pub struct Art {
    name: String,
    /// `None` for a built-in image, which `name` then names.
    pixels: Option<Rc<RgbaImage>>,
    /// The file and its extension, for as long as the pixels are unchanged.
    original: Option<(Blob, &'static str)>,
    /// As the engine measures it.
    pub size: [f64; 2],
}

impl Art {
    /// Stands in for a texture that cannot be had.
    pub fn glow() -> Self {
        Self { name: "glow".into(), pixels: None, original: None, size: [32.0; 2] }
    }

    /// What engines draw without a texture.
    pub fn square() -> Self {
        Self { name: "square".into(), pixels: None, original: None, size: [1.0; 2] }
    }

    pub fn disc() -> Self {
        Self { name: "disc".into(), ..Self::square() }
    }

    pub fn of(name: &str, pixels: RgbaImage) -> Self {
        let size = [pixels.width(), pixels.height()].map(f64::from);
        Self { name: name.into(), pixels: Some(pixels.into()), original: None, size }
    }

    pub fn open(files: &dyn Files, file: &Path) -> Result<Self, Message> {
        let bytes = files.read(file, limits::ASSET_BYTES);
        let bytes = bytes.map_err(|error| message!("cannot read it: {}", error))?;
        crate::runtime::loading::refuse_lfs_pointer(&bytes)?;
        // A TGA file has no signature to be known by.
        let pixels = if has_extension(file, &["tga"]) {
            let mut reader = ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Tga);
            let mut most = image::Limits::default();
            most.max_alloc = Some(limits::IMAGE_PIXELS);
            most.max_image_width = Some(limits::IMAGE_SIDE);
            most.max_image_height = Some(limits::IMAGE_SIDE);
            reader.limits(most);
            reader.decode().map_err(Message::verbatim)?.into_rgba8()
        } else {
            decode(&bytes)?
        };
        if pixels.is_empty() {
            return Err(message!("it has no pixels"));
        }
        let extension = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png) => Some("png"),
            Ok(ImageFormat::Jpeg) => Some("jpg"),
            _ => None,
        };
        let original = extension.map(|extension| (Blob(bytes.into()), extension));
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self { original, ..Self::of(&name, pixels) })
    }

    pub fn pixels(&self) -> Option<&RgbaImage> {
        self.pixels.as_deref()
    }

    /// The built-in images are round or square and white, so they stay as they are.
    pub fn changed(&self, change: impl FnOnce(&RgbaImage) -> RgbaImage) -> Self {
        self.pixels().map_or_else(|| self.clone(), |pixels| Self::of(&self.name, change(pixels)))
    }

    pub fn recolored(&self, color: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        let recolored = self.changed(|pixels| {
            let mut pixels = pixels.clone();
            for pixel in pixels.pixels_mut() {
                pixel.0 = color(pixel.0);
            }
            pixels
        });
        Self { size: self.size, ..recolored }
    }

    /// At least one pixel of it.
    pub fn cropped(&self, [x, y, width, height]: [f64; 4]) -> Self {
        self.changed(|pixels| {
            let x = (x as u32).min(pixels.width() - 1);
            let y = (y as u32).min(pixels.height() - 1);
            let [width, height] = [width, height].map(|side| (side.round() as u32).max(1));
            imageops::crop_imm(pixels, x, y, width, height).to_image()
        })
    }

    /// Puts it among the preset's files, unless it is there already.
    pub fn store(&self, preset: &mut Preset) -> Image {
        let Some(pixels) = self.pixels() else { return Image::Builtin(self.name.clone()) };
        let encoded = || png(pixels).ok().map(|bytes| (Blob(bytes.into()), "png"));
        let Some((blob, extension)) = self.original.clone().or_else(encoded) else {
            return Self::glow().store(preset);
        };
        if let Some((name, _)) = preset.files.iter().find(|(_, other)| **other == blob) {
            return Image::File(name.clone());
        }
        let stem = file_stem(&self.name);
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if !preset.files.keys().any(|other| other.eq_ignore_ascii_case(&name)) {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        preset.files.insert(name.clone(), blob);
        Image::File(name)
    }
}
