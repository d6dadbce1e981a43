//! Pictures that are painted on the CPU.

mod hardening;
mod raster;
mod tiles;

pub use raster::{Brush, FINER, Pixel, Triangle, Window, byte_of};
pub use tiles::Tiles;
