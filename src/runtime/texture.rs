//! Images: the built-in ones, and users' files.

use crate::effect::{FirstFrame, Flipbook};
use crate::schema::{Problem, Whole, limits};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// An image that particles are drawn with.
pub struct Texture {
    id: u64,
    size: [u32; 2],
    rgba: Vec<u8>,
}

impl Texture {
    pub(crate) fn new(image: image::RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, size: image.dimensions().into(), rgba: image.into_raw() }
    }

    /// Unique in this process: the key for your cache of uploaded textures.
    pub fn id(&self) -> u64 {
        self.id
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

    #[cfg(any(not(target_family = "wasm"), feature = "codecs"))]
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let reader = image::ImageReader::new(std::io::Cursor::new(bytes));
        let reader = reader.with_guessed_format().map_err(|error| error.to_string())?;
        let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
        let (width, height) = image::ImageDecoder::dimensions(&decoder);
        check_size(width, height)?;
        let image =
            image::DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
        Ok(Self::new(image.into_rgba8()))
    }

    #[cfg(all(target_family = "wasm", not(feature = "codecs")))]
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        super::small_png::decode(bytes, check_size).map(Self::new)
    }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    let (side, area) = (limits::IMAGE_SIDE, limits::IMAGE_PIXELS);
    if width.max(height) > side || u64::from(width) * u64::from(height) > area {
        let megapixels = area / 1_000_000;
        return Err(format!(
            "{width}×{height} is past the limit of {side} px a side and {megapixels} megapixels"
        ));
    }
    Ok(())
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture {} ({}×{})", self.id, self.size[0], self.size[1])
    }
}

pub struct Builtin {
    pub name: &'static str,
    /// Columns and rows of frames.
    pub grid: [u64; 2],
    decoded: OnceLock<Arc<Texture>>,
}

macro_rules! builtins {
    ($($name:literal $columns:literal x $rows:literal,)*) => {
        pub static BUILTINS: [Builtin; [$($name),*].len()] = [$(Builtin {
            name: $name,
            grid: [$columns, $rows],
            decoded: OnceLock::new(),
        }),*];

        /// Apart from the table, so that a program can be linked without them.
        fn embedded(name: &str) -> &'static [u8] {
            match name {
                $($name => include_bytes!(concat!("../../assets/textures/", $name, ".png")),)*
                _ => &[],
            }
        }
    };
}

builtins! {
    "glow" 1 x 1,
    "disc" 1 x 1,
    "square" 1 x 1,
    "spark" 1 x 1,
    "smoke" 1 x 1,
    "star" 1 x 1,
    "ring" 1 x 1,
    "flare" 1 x 1,
    "streak" 1 x 1,
    "band" 1 x 1,
    "orb" 1 x 1,
    "bullet" 1 x 1,
    "arrow" 1 x 1,
    "bubble" 1 x 1,
    "snowflake" 1 x 1,
    "cross" 1 x 1,
    "heart" 1 x 1,
    "slash" 1 x 1,
    "runes" 1 x 1,
    "button" 1 x 1,
    "crate" 1 x 1,
    "pixel-digits" 10 x 1,
    "pixel-puff" 5 x 1,
    "pixel-star" 4 x 1,
    "puffs" 2 x 2,
    "flames" 4 x 2,
    "shards" 2 x 2,
    "leaves" 2 x 2,
    "coin" 4 x 2,
}

impl Builtin {
    pub fn named(name: &str) -> Result<&'static Self, Problem> {
        let found = BUILTINS.iter().find(|builtin| builtin.name == name);
        found.ok_or_else(|| {
            Problem::unknown("built-in image", name, BUILTINS.iter().map(|b| b.name))
        })
    }

    pub fn texture(&self) -> Arc<Texture> {
        let decode = || Texture::decode(embedded(self.name));
        self.decoded.get_or_init(|| Arc::new(decode().expect("built-in images are valid"))).clone()
    }

    pub fn file_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.png", self.name))
    }

    /// What a sheet does when the sprite has no flipbook: each particle keeps one frame.
    pub fn flipbook(&self) -> Option<Flipbook> {
        let [columns, rows] = self.grid.map(Whole);
        let (fps, first) = (Some(0.0), FirstFrame::Random);
        (self.grid != [1, 1]).then_some(Flipbook { columns, rows, frames: None, fps, first })
    }
}
