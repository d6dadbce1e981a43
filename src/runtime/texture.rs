//! Images: the built-in ones, and users' files.

use crate::effect::{FirstFrame, Flipbook, Image};
use crate::schema::{Problem, Whole, limits};
use image::{ImageDecoder, ImageReader};
use std::collections::HashMap;
use std::fmt;
use std::io::{BufRead, Cursor, Seek};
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

    pub(crate) fn open(file: &Path) -> Result<Self, String> {
        ImageReader::open(file).map_err(|error| error.to_string()).and_then(Self::decode)
    }

    fn decode(reader: ImageReader<impl BufRead + Seek>) -> Result<Self, String> {
        let reader = reader.with_guessed_format().map_err(|error| error.to_string())?;
        let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
        let (width, height) = decoder.dimensions();
        let (side, area) = (limits::IMAGE_SIDE, limits::IMAGE_PIXELS);
        if width.max(height) > side || u64::from(width) * u64::from(height) > area {
            let megapixels = area / 1_000_000;
            return Err(format!(
                "{width}×{height} is past the limit of {side} px a side and {megapixels} megapixels"
            ));
        }
        let image =
            image::DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
        Ok(Self::new(image.into_rgba8()))
    }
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
    png: &'static [u8],
    decoded: OnceLock<Arc<Texture>>,
}

macro_rules! builtins {
    ($($name:literal $columns:literal x $rows:literal,)*) => {
        pub static BUILTINS: [Builtin; [$($name),*].len()] = [$(Builtin {
            name: $name,
            grid: [$columns, $rows],
            png: include_bytes!(concat!("../../assets/textures/", $name, ".png")),
            decoded: OnceLock::new(),
        }),*];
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
        let decode = || Texture::decode(ImageReader::new(Cursor::new(self.png)));
        self.decoded.get_or_init(|| Arc::new(decode().expect("built-in images are valid"))).clone()
    }

    /// What a sheet does when the sprite has no flipbook: each particle keeps one frame.
    pub fn flipbook(&self) -> Option<Flipbook> {
        let [columns, rows] = self.grid.map(Whole);
        let (fps, first) = (Some(0.0), FirstFrame::Random);
        (self.grid != [1, 1]).then_some(Flipbook { columns, rows, frames: None, fps, first })
    }
}

/// Finds a preset's images, and reads each file once.
#[derive(Clone, Debug, Default)]
pub struct Images {
    folder: PathBuf,
    read: HashMap<String, Arc<Texture>>,
}

impl Images {
    pub fn beside(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), read: HashMap::new() }
    }

    /// A name written on Windows opens everywhere.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace('\\', "/"))
    }

    /// Stands `texture` in for a file.
    pub fn insert(&mut self, name: &str, texture: Arc<Texture>) {
        self.read.insert(name.to_owned(), texture);
    }

    pub fn get(&mut self, image: &Image) -> Result<Arc<Texture>, Problem> {
        let name = match image {
            Image::Builtin(name) => return Ok(Builtin::named(name)?.texture()),
            Image::File(name) => name,
        };
        if !self.read.contains_key(name) {
            let file = self.path_of(name);
            let explain = |cause| Problem::new(format!("cannot read {}: {cause}", file.display()));
            self.insert(name, Arc::new(Texture::open(&file).map_err(explain)?));
        }
        Ok(self.read[name].clone())
    }
}
