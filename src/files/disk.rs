//! The computer's own files.

use super::{Files, Outputs, Status};
use crate::message::{Argument, Message, message};
use crate::runtime::loading::read_from_disk;
use atomic_write_file::AtomicWriteFile;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// This many files are written in full before the first of them replaces an old one.
const OPEN_AT_ONCE: usize = 64;

pub struct Disk;

pub fn disk() -> Arc<dyn Files> {
    Arc::new(Disk)
}

impl Files for Disk {
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        read_from_disk(file, limit)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        let found = fs::metadata(path).ok()?;
        Some(Status {
            is_folder: found.is_dir(),
            size: found.len(),
            modified: found.modified().ok(),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        Ok(paths)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned())
    }

    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        outputs.replaced(self)?;
        let paths = || outputs.files.iter().map(|file| &file.0);
        paths().try_for_each(|file| check_writable(file))?;
        let new_files: Vec<_> = paths().filter(|file| file.symlink_metadata().is_err()).collect();
        let new_folder = outputs.folder.as_ref().filter(|folder| !folder.is_dir());
        if let Some(folder) = new_folder {
            fs::create_dir(folder).map_err(|error| cannot_write(folder, error))?;
        }
        outputs.files.chunks(OPEN_AT_ONCE).try_for_each(replace).inspect_err(|_| {
            // The failure that matters is the one that is returned.
            for file in new_files.iter() {
                _ = fs::remove_file(file);
            }
            if let Some(folder) = new_folder {
                _ = fs::remove_dir(folder);
            }
        })
    }
}

fn cannot_write(file: &Path, cause: impl Argument) -> Message {
    message!("cannot write it: {}", cause).about(file)
}

fn check_writable(file: &Path) -> Result<(), Message> {
    match fs::metadata(file) {
        Ok(found) if found.is_dir() => Err(cannot_write(file, message!("it is not a file"))),
        Ok(found) if found.is_file() && found.permissions().readonly() => {
            Err(cannot_write(file, message!("the file is read-only")))
        }
        _ => Ok(()),
    }
}

/// Through a symbolic link, it replaces the link's target. Permissions are kept.
fn replace(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Message> {
    let mut written = Vec::new();
    for (file, bytes) in files {
        let mut attempt = || {
            // Renaming over a pipe or a device would replace it.
            if fs::metadata(file).is_ok_and(|found| !found.is_file()) {
                return fs::write(file, bytes);
            }
            // A link to a file that is yet to be made cannot be resolved.
            let target = fs::read_link(file)
                .map_or(file.clone(), |target| super::folder_of(file).join(target));
            let mut open = AtomicWriteFile::open(Disk.resolve(&target))?;
            open.write_all(bytes).map(|()| written.push((file, open)))
        };
        attempt().map_err(|error| cannot_write(file, error))?;
    }
    written
        .into_iter()
        .try_for_each(|(file, open)| open.commit().map_err(|e| cannot_write(file, e)))
}
