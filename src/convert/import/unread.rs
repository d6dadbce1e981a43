//! Formats that we know of but do not read. They are refused by name.

use crate::files::has_extension;
use crate::message::{Message, message};
use std::path::Path;

/// A format's name, its extensions, and text near the start that gives it away under any other.
const FORMATS: [(&str, &[&str], Option<&str>); 3] = [
    ("libGDX", &["p", "party", "pfx"], Some("\n- Delay -")),
    ("Defold", &["particlefx"], None),
    ("Effekseer", &["efk", "efkefc", "efkproj", "efkpkg"], Some("<EffekseerProject")),
];
const BINARY_GODOT: &[&str] = &["scn", "res"];
const START_BYTES: usize = 4096;

pub fn is_known(file: &Path) -> bool {
    FORMATS.iter().any(|format| has_extension(file, format.1)) || has_extension(file, BINARY_GODOT)
}

pub fn refuse(file: &Path, bytes: &[u8]) -> Result<(), Message> {
    if has_extension(file, BINARY_GODOT) {
        return Err(message!("it is binary; save it as text"));
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    let found = FORMATS.iter().find(|(_, extensions, mark)| {
        has_extension(file, extensions) || mark.is_some_and(|mark| start.contains(mark))
    });
    found.map_or(Ok(()), |format| Err(message!("{} files cannot be imported", format.0)))
}
