//! Files that are only in memory, as those of a browser's tab are.

use super::{Files, Outputs, Status};
use crate::message::Message;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Memory {
    /// The working folder, where files that come without their folders are put.
    pub const HOME: &str = "/";

    pub fn copy_of(files: &dyn Files) -> Self {
        let copy = Self::default();
        let mut left = vec![PathBuf::from("/")];
        while let Some(path) = left.pop() {
            match files.list(&path) {
                Ok(inside) => left.extend(inside),
                Err(_) => copy.all().extend(files.read(&path, u64::MAX).map(|bytes| (path, bytes))),
            }
        }
        copy
    }

    pub fn pack(&self) -> Vec<u8> {
        postcard::to_allocvec(&*self.all()).unwrap_or_default()
    }

    /// Damaged bytes give no files.
    pub fn unpack(bytes: &[u8]) -> Self {
        Self(Mutex::new(postcard::from_bytes(bytes).unwrap_or_default()))
    }

    pub fn put(&self, file: &Path, bytes: Vec<u8>) -> PathBuf {
        let file = self.resolve(file);
        self.all().insert(file.clone(), bytes);
        file
    }

    pub fn retain(&self, keep: impl Fn(&Path) -> bool) {
        self.all().retain(|file, _| keep(file));
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A browser tells only the name of a picked file, so one in [`Self::HOME`] answers to that name
    /// in any folder.
    fn with_file<T>(&self, file: &Path, take: impl FnOnce(&Vec<u8>) -> T) -> Option<T> {
        let all = self.all();
        let loose = || all.get(&Path::new(Self::HOME).join(file.file_name()?));
        all.get(&self.resolve(file)).or_else(loose).map(take)
    }
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

impl Files for Memory {
    fn read(&self, file: &Path, _: u64) -> io::Result<Vec<u8>> {
        self.with_file(file, Vec::clone).ok_or_else(not_found)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        let size = self.with_file(path, |bytes| bytes.len() as u64);
        (size.is_some() || self.list(path).is_ok()).then_some(Status {
            is_folder: size.is_none(),
            size: size.unwrap_or(0),
            modified: None,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let real = self.resolve(folder);
        let all = self.all();
        let below = all.range(real.clone()..).map_while(|file| file.0.strip_prefix(&real).ok());
        let names: BTreeSet<_> = below.filter_map(|rest| rest.iter().next()).collect();
        if names.is_empty() && !Path::new(Self::HOME).starts_with(&real) {
            return Err(not_found());
        }
        Ok(names.into_iter().map(|name| folder.join(name)).collect())
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        path.components().fold(PathBuf::from(Self::HOME), |mut resolved, part| {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = resolved.pop(),
                part => resolved.push(part),
            }
            resolved
        })
    }

    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        outputs.replaced(self)?;
        for (file, bytes) in outputs.files.iter() {
            _ = self.put(file, bytes.clone());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Memory {
        let files = Memory::default();
        for name in ["spark.png", "game/art/spark.png", "game/art/dust.png", "game.ron"] {
            files.put(Path::new(name), name.into());
        }
        files
    }

    #[test]
    fn a_loose_file_answers_in_any_folder_but_never_hides_another() {
        let files = sample();
        let read = |name| files.read(Path::new(name), 99).ok().map(String::from_utf8);
        assert_eq!(read("../images/spark.png"), Some(Ok("spark.png".into())));
        assert_eq!(read("/game/./x/../art/spark.png"), Some(Ok("game/art/spark.png".into())));
        assert_eq!(read("dust.png"), None);
    }

    #[test]
    fn a_packed_copy_has_the_same_folders() {
        let files = Memory::unpack(&Memory::copy_of(&sample()).pack());
        let list = |name| files.list(Path::new(name)).unwrap();
        assert_eq!(list("."), ["./game", "./game.ron", "./spark.png"].map(PathBuf::from));
        assert_eq!(
            list("game/art"),
            ["game/art/dust.png", "game/art/spark.png"].map(PathBuf::from)
        );
        assert!(files.is_folder(Path::new("game")) && !files.exists(Path::new("gam")));
    }
}
