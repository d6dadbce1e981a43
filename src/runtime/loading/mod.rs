//! Turns files into textures and typefaces.

mod assets;
pub mod baking;
mod builtin;
mod glyph_page;
mod glyph_source;
mod mips;
#[cfg(any(test, all(target_family = "wasm", not(feature = "codecs"))))]
mod small_png;
mod source;
mod strokes;
mod texture;
#[cfg(feature = "editor")]
mod tiff;
mod typeface;

pub use assets::Assets;
pub use builtin::{BUILTINS, Builtin};
pub use glyph_page::Glyph;
pub use mips::{MipLevel, premultiplied};
pub use source::{Builtins, FileSource, portable, read_from_disk, refuse_lfs_pointer};
pub use texture::Texture;
pub use typeface::{Glyphs, Typeface, glyph_for};
