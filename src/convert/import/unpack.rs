//! Turns imported effects into presets with their textures beside them.

use super::{Folder, Imported};
use crate::effect::{Blob, FILES, redirect};
use crate::files::Outputs;
use std::collections::BTreeMap;
use std::path::Path;

/// Each effect as its file, which is in `folder`.
///
/// A texture never replaces another file. It takes a free name instead, unless the same picture is
/// there already.
pub fn unpack(effects: &[(&Imported, &Path)], folder: &Folder) -> Outputs {
    let store = &folder.files;
    let mut files = Vec::new();
    // By lower-case name, since many file systems do not tell cases apart.
    let mut added: BTreeMap<String, (String, Blob)> = BTreeMap::new();
    for (effect, file) in effects {
        let mut preset = effect.preset.clone();
        for (wanted, blob) in std::mem::take(&mut preset.files.0) {
            let (stem, extension) = wanted.rsplit_once('.').unwrap_or((&wanted, ""));
            let mut name = wanted.clone();
            for number in 2.. {
                let there = folder.path.join(&name);
                match (added.get(&name.to_lowercase()), store.status(&there)) {
                    (Some(other), _) if other.0 == name && other.1 == blob => break,
                    (None, Some(found))
                        if found.size == blob.0.len() as u64
                            && store
                                .read(&there, found.size)
                                .is_ok_and(|bytes| *bytes == *blob.0) =>
                    {
                        break;
                    }
                    (None, None) => {
                        files.push((there, blob.0.to_vec()));
                        added.insert(name.to_lowercase(), (name.clone(), blob));
                        break;
                    }
                    _ => name = format!("{stem}-{number}.{extension}"),
                }
            }
            redirect(&mut preset, FILES, &wanted, &name);
        }
        files.push((file.to_path_buf(), preset.to_ron().into()));
    }
    Outputs { folder: Some(folder.path.clone()), files, sources: Vec::new() }
}
