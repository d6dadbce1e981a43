//! Decoded images.

use super::MipLevel;
#[cfg(all(target_family = "wasm", not(feature = "codecs")))]
use super::small_png::decode;
use crate::message::{Message, message};
use crate::schema::limits;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The ids of the textures that exist.
static EXISTING: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

fn existing() -> MutexGuard<'static, BTreeSet<u64>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An image that particles are drawn with.
pub struct Texture {
    id: u64,
    size: [u32; 2],
    rgba: Vec<u8>,
    pub(super) kept_levels: OnceLock<Vec<MipLevel>>,
    /// It is from a TIFF or a GIF.
    is_for_editor_only: bool,
}

impl Texture {
    pub(crate) fn new(image: image::RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        existing().insert(id);
        let size = image.dimensions().into();
        Self {
            id,
            size,
            rgba: image.into_raw(),
            kept_levels: OnceLock::new(),
            is_for_editor_only: false,
        }
    }

    /// Unique in this process: the key for your cache of uploaded textures.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether a batch can still have the texture of this [`id`](Self::id). Once it cannot, free your
    /// upload. Textures go with their effects, and a font's pages are replaced as it gains characters.
    pub fn exists(id: u64) -> bool {
        existing().contains(&id)
    }

    pub(crate) fn pixel_count(&self) -> u64 {
        self.rgba.len() as u64 / 4
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Rows from the top, four bytes a pixel: sRGB with straight alpha.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 4] {
        self.rgba.as_chunks().0[y as usize * self.size[0] as usize + x as usize]
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Message> {
        super::refuse_lfs_pointer(bytes)?;
        #[cfg(feature = "editor")]
        let image = super::tiff::with_right_alpha(bytes, |bytes| decode(bytes, check_size))?;
        #[cfg(not(feature = "editor"))]
        let image = decode(bytes, check_size)?;
        let mut texture = Self::new(image);
        texture.is_for_editor_only = matches!(bytes.first_chunk(), Some(b"II" | b"MM" | b"GI"));
        Ok(texture)
    }

    pub(crate) fn from_pixels([width, height]: [u32; 2], rgba: Vec<u8>) -> Result<Self, Message> {
        check_size(width, height)?;
        let image = image::RgbaImage::from_raw(width, height, rgba);
        let is_whole =
            |image: &image::RgbaImage| image.len() == image.pixels().len() * 4 && !image.is_empty();
        image
            .filter(is_whole)
            .map(Self::new)
            .ok_or(message!("the decoder's pixels do not fit their size"))
    }

    /// Why a game could not load it, though the editor has.
    pub(crate) fn warning(&self) -> Option<Message> {
        self.is_for_editor_only.then(|| {
            message!(
                "games cannot read TIFF or GIF; save it as PNG, JPEG or WebP, or export a bundle"
            )
        })
    }

    /// From the header alone. It is 0 for an image that will be refused.
    pub(crate) fn pixel_count_in(bytes: &[u8]) -> u64 {
        let count = Cell::new(0);
        _ = decode(bytes, |width, height| {
            check_size(width, height)?;
            count.set(u64::from(width) * u64::from(height));
            Err(Message::verbatim(""))
        });
        count.get()
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        existing().remove(&self.id);
    }
}

#[cfg(any(not(target_family = "wasm"), feature = "codecs"))]
fn decode(
    bytes: &[u8],
    check_size: impl Fn(u32, u32) -> Result<(), Message>,
) -> Result<image::RgbaImage, Message> {
    use image::ImageDecoder;
    let reader = image::ImageReader::new(std::io::Cursor::new(bytes));
    let reader = reader.with_guessed_format().map_err(Message::verbatim)?;
    let mut decoder = reader.into_decoder().map_err(|error| match error {
        image::ImageError::Unsupported(_) => {
            message!("this kind of picture is not supported; use PNG, JPEG or WebP")
        }
        error => Message::verbatim(error),
    })?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().map_err(Message::verbatim)?;
    let mut image = image::DynamicImage::from_decoder(decoder).map_err(Message::verbatim)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn check_size(width: u32, height: u32) -> Result<(), Message> {
    let side = limits::IMAGE_SIDE;
    let area = limits::IMAGE_PIXELS;
    if width.max(height) > side || u64::from(width) * u64::from(height) > area {
        let megapixels = area / 1_000_000;
        return Err(message!(
            "{}×{} is past the limit of {} px a side and {} megapixels",
            width,
            height,
            side,
            megapixels
        ));
    }
    Ok(())
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture {} ({}×{})", self.id, self.size[0], self.size[1])
    }
}
