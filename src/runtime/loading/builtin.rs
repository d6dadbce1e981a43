//! The images that come with Arcspark.

use crate::Texture;
use crate::effect::{FirstFrame, Flipbook};
use crate::message::message;
use crate::schema::{Problem, Whole};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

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
                $($name => include_bytes!(concat!("../../../assets/textures/", $name, ".png")),)*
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
    "clouds" 2 x 2,
    "burst" 2 x 2,
    "fireball" 2 x 6,
    "splash" 1 x 1,
    "crescent" 1 x 1,
    "hoop" 1 x 1,
    "drop" 1 x 1,
    "diamond" 1 x 1,
    "chevron" 1 x 1,
    "waves" 1 x 1,
    "dome" 1 x 1,
}

impl Builtin {
    pub fn named(name: &str) -> Result<&'static Self, Problem> {
        let found = BUILTINS.iter().find(|builtin| builtin.name == name);
        found.ok_or_else(|| {
            Problem::unknown(message!("built-in image"), name, BUILTINS.iter().map(|b| b.name))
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
        let fps = Some(0.0);
        let first = FirstFrame::Random;
        (self.grid != [1, 1]).then_some(Flipbook {
            columns,
            rows,
            fps,
            first,
            ..Flipbook::default()
        })
    }
}
