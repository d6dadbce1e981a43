//! Writes imported effects as presets with their textures beside them.

use super::Imported;
use crate::convert::stage::Stage;
use crate::effect::{Blob, Image};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Writes each effect to the file of the given name in `folder`: all of them, or none.
///
/// A texture never replaces another file. It takes a free name instead, unless the same picture is
/// there already.
pub fn unpack(effects: &[(&Imported, &Path)], folder: &Path) -> Result<(), String> {
    let mut stage = Stage::new(folder)?;
    // By lower-case name, since many file systems do not tell cases apart.
    let mut added: BTreeMap<String, (String, Blob)> = BTreeMap::new();
    for (effect, file) in effects {
        let mut preset = effect.preset.clone();
        for (wanted, blob) in std::mem::take(&mut preset.files.0) {
            let (stem, extension) = wanted.rsplit_once('.').unwrap_or((&wanted, ""));
            let mut name = wanted.clone();
            for number in 2.. {
                let there = folder.join(&name);
                match (added.get(&name.to_lowercase()), fs::symlink_metadata(&there)) {
                    (Some(other), _) if other.0 == name && other.1 == blob => break,
                    (None, Ok(found))
                        if found.len() == blob.0.len() as u64
                            && fs::read(there).is_ok_and(|bytes| *bytes == *blob.0) =>
                    {
                        break;
                    }
                    (None, Err(_)) => {
                        stage.add(&name, &blob.0)?;
                        added.insert(name.to_lowercase(), (name.clone(), blob));
                        break;
                    }
                    _ => name = format!("{stem}-{number}.{extension}"),
                }
            }
            let old = Image::File(wanted);
            for emitter in preset.emitters.iter_mut().filter(|e| e.sprite.image == old) {
                emitter.sprite.image = Image::File(name.clone());
            }
        }
        stage.add(file, preset.to_ron().as_bytes())?;
    }
    stage.commit()
}
