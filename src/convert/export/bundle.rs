//! One preset that needs no other file.

use super::Job;
use crate::convert::picture::Picture;
use crate::effect::{Asset, Blob, Image, Preset};
use crate::schema::{Bounds, Check, Named, limits};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub enum Kind {
    Image,
    Font,
}

/// The files that a preset names.
pub fn files_of(preset: &Preset) -> BTreeMap<&str, Kind> {
    let files = preset.assets().filter_map(|asset| match asset {
        Asset::Image(Image::File(name)) => Some((name.as_str(), Kind::Image)),
        Asset::Font(name) => Some((name.as_str(), Kind::Font)),
        Asset::Image(Image::Builtin(_)) => None,
    });
    files.collect()
}

pub fn pack(job: &Job<'_>) -> Result<String, String> {
    let mut files = Named::EMPTY;
    let too_large = || format!("the bundle is past the limit of {} MiB", limits::FILE_BYTES >> 20);
    let mut total = 0;
    for (name, kind) in files_of(job.preset) {
        let read = job.images.decode(name, |bytes| match kind {
            Kind::Image => Picture::new(bytes).map(|picture| picture.file),
            Kind::Font => Ok(Blob(bytes.into())),
        });
        let blob = read.map_err(|problem| problem.message)?;
        total += blob.0.len() as u64;
        if total > limits::FILE_BYTES {
            return Err(too_large());
        }
        files.insert(name.to_owned(), blob);
    }
    let bundle = Preset { files, ..job.preset.clone() };
    bundle.check(Bounds::ANY).map_err(|problem| problem.to_string())?;
    Some(bundle.to_ron()).filter(|ron| ron.len() as u64 <= limits::FILE_BYTES).ok_or_else(too_large)
}
