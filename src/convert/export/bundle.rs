//! One preset that needs no other file.

use crate::convert::picture::Picture;
use crate::effect::{Blob, Preset};
use crate::message::{Message, message};
use crate::runtime::Assets;
use crate::schema::{Named, Reference, check, limits};

pub fn pack(preset: &Preset, assets: &Assets) -> Result<String, Message> {
    let mut files = Named::EMPTY;
    let mut assets = assets.clone();
    assets.prefer(&preset.files);
    let too_large = || message!("the bundle is past the limit of {} MiB", limits::FILE_BYTES >> 20);
    let mut total = 0;
    for (kind, name) in preset.named_files() {
        let read = assets.decode(name, |bytes| match kind {
            Reference::ImageFile => Picture::new(bytes).map(|picture| picture.file),
            _ => Ok(Blob(bytes.into())),
        });
        let blob = read.map_err(|problem| problem.message)?;
        total += blob.0.len() as u64;
        if total > limits::FILE_BYTES {
            return Err(too_large());
        }
        files.insert(name.to_owned(), blob);
    }
    let bundle = Preset { files, ..preset.clone() };
    check(&bundle).map_err(Message::from)?;
    Some(bundle.to_ron()).filter(|ron| ron.len() as u64 <= limits::FILE_BYTES).ok_or_else(too_large)
}
