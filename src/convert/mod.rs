//! Other tools' formats, in and out. Nothing here prints, and every message is for users.

// Foreign files and pictures need not be bit-identical between machines.
#![allow(clippy::disallowed_methods)]

mod animation;
mod drill;
mod export;
mod import;
pub mod link;
mod palette_file;
mod picture;
#[cfg(test)]
mod tests;

pub use animation::{AnimationFrame, guess_grid, is_sheet_table, read_animation};
pub use export::bundle::pack as bundle;
pub use export::{Export, Format, ParticleTable, Preview, Progress, Settings, export, preview};
pub use import::{
    IMPORT_EXTENSIONS, ImportOptions, Imported, USUAL_RANK, YAxis, has_rank, import, is_foreign,
    unpack,
};
pub use palette_file::{PALETTE_TEXTS, read_palette};
pub use picture::{png, straight};

use crate::files::Files;
use crate::message::{Message, message};
use std::path::Path;

/// Refuses a file of more than `limit` bytes.
fn read_within(files: &dyn Files, file: &Path, limit: u64) -> Result<Vec<u8>, Message> {
    let bytes = files.read(file, limit).map_err(|error| message!("cannot read it: {}", error))?;
    if bytes.len() as u64 > limit {
        return Err(message!("it is larger than the limit of {} MiB", limit >> 20));
    }
    Ok(bytes)
}

/// Four decimals: finer than anyone sees, and free of the noise that an `f32` leaves.
fn tidy(number: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (number * 1e4).round() / 1e4 + 0.0
}
