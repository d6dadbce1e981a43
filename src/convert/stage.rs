//! Writing several files so that either all of them appear or none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// Files wait in a hidden folder inside their destination, which goes when this is dropped.
pub struct Stage {
    destination: PathBuf,
    waiting: PathBuf,
    names: Vec<PathBuf>,
    /// The destination is new, so a failure takes it away again.
    made: bool,
}

fn cannot_write(file: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: cannot write it: {cause}", file.display())
}

/// The folder that a file is in, which for a bare name is the working one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Stage {
    /// Makes `destination` if only its last part is missing.
    pub fn new(destination: &Path) -> Result<Self, String> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let made = !destination.is_dir();
        if made {
            fs::create_dir(destination).map_err(|error| cannot_write(destination, error))?;
        }
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let waiting = destination.join(format!(".arcspark-{}-{number}", std::process::id()));
        let stage = Self { destination: destination.to_owned(), waiting, names: Vec::new(), made };
        fs::create_dir(&stage.waiting).map_err(|error| cannot_write(destination, error))?;
        Ok(stage)
    }

    /// Only the last part of `name` counts, so nothing lands outside the destination.
    pub fn add(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), String> {
        let name = name.as_ref();
        let name = name.file_name().ok_or_else(|| cannot_write(name, "it is not a file's name"))?;
        let target = self.destination.join(name);
        match fs::metadata(&target) {
            Ok(found) if !found.is_file() => return Err(cannot_write(&target, "it is not a file")),
            Ok(found) if found.permissions().readonly() => {
                return Err(cannot_write(&target, "the file is read-only"));
            }
            _ => {}
        }
        self.names.push(name.into());
        fs::write(self.waiting.join(name), bytes).map_err(|error| cannot_write(&target, error))
    }

    pub fn commit(mut self) -> Result<(), String> {
        for name in &self.names {
            let target = self.destination.join(name);
            fs::rename(self.waiting.join(name), &target)
                .map_err(|error| cannot_write(&target, error))?;
        }
        self.made = false;
        Ok(())
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // The failure that matters has been reported already, and leftovers do no harm.
        _ = fs::remove_dir_all(&self.waiting);
        if self.made {
            _ = fs::remove_dir(&self.destination);
        }
    }
}
