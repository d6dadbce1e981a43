//! Writing files so that a failure never leaves half of one.

use atomic_write_file::AtomicWriteFile;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces `file` whole or not at all. Through a symbolic link, it replaces the link's target.
pub fn write(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let attempt = || {
        let target = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        match fs::metadata(&target) {
            // Renaming over a pipe or a device would replace it.
            Ok(found) if !found.is_file() => return fs::write(file, bytes),
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        let mut open = AtomicWriteFile::open(target)?;
        open.write_all(bytes)?;
        open.commit()
    };
    attempt().map_err(|error| format!("{}: cannot write it: {error}", file.display()))
}
