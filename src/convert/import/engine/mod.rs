//! What the importers of game engines' scenes share. An engine states each property as a function
//! of a particle's life and of chance, and these modules find the fields that come nearest to it.

mod art;
pub mod flight;
mod flipbook;
mod head_start;
pub mod launch;
mod paint;
mod schedule;
pub mod search;
#[cfg(test)]
pub mod testing;
mod varying;

pub use art::Art;
pub use flipbook::Frames;
pub use head_start::give_head_start;
pub use paint::{Paint, Rgba, mix_colors, product};
pub use schedule::{Cycle, Layer, arrange};
pub use varying::{Varying, set_rotation, set_size};

use crate::convert::tidy;
use crate::files::Files;
use crate::message::{Message, message};
use crate::schema::limits;
use crate::values::Xy;
use kurbo::Vec2;
use std::cell::Cell;
use std::path::Path;

/// Scenes inside scenes.
pub const MAX_NESTING: usize = 16;
/// Nodes or objects, once every instance is counted.
pub const MAX_OBJECTS: usize = 200_000;

/// Reads the files that a scene refers to, up to a limit for all of them together.
#[derive(Default)]
pub struct TextReader(Cell<u64>);

impl TextReader {
    const MAX_BYTES: u64 = 8 * limits::FILE_BYTES;

    pub fn read(&self, files: &dyn Files, file: &Path) -> Result<String, Message> {
        if self.0.get() > Self::MAX_BYTES {
            return Err(message!("it is larger than the limit of {} MiB", Self::MAX_BYTES >> 20));
        }
        // Opening a pipe might never return.
        if !files.is_file(file) {
            return Err(message!("{} is not found", file));
        }
        let bytes = super::read(files, file)?;
        self.0.update(|spent| spent + bytes.len() as u64);
        super::text(&bytes).map(str::to_owned)
    }
}

pub fn xy(vector: Vec2) -> Xy {
    Xy::new(tidy(vector.x), tidy(vector.y))
}

pub fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// A cubic, from its four control values.
pub fn bezier([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    let middle = mix(b, c, t);
    mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t)
}

/// From 0 to 1, both included.
pub fn places(steps: usize) -> impl Iterator<Item = f64> + Clone {
    (0..=steps).map(move |step| step as f64 / steps as f64)
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// Stands for independent random values: over many indices they fill their cube evenly (Halton).
pub fn chances<const N: usize>(index: usize) -> [f64; N] {
    std::array::from_fn(|axis| {
        let base = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29][axis];
        let mut rest = index + 1;
        let mut weight = 1.0;
        let mut sum = 0.0;
        while rest > 0 {
            weight /= base as f64;
            sum += weight * (rest % base) as f64;
            rest /= base;
        }
        sum
    })
}
