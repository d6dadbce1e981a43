//! Where presets and their files are read from.

use super::{Builtin, Texture};
use crate::message::{Message, message};
use crate::schema::limits;
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fmt, iter};

/// Gives a file's bytes. It may stop after one more than the limit that it is told.
pub type Reader = Arc<dyn Fn(&Path, u64) -> io::Result<Vec<u8>> + Send + Sync>;

/// Gives the size and the pixels of a picture that we cannot decode ourselves.
pub type Decoder = Arc<dyn Fn(&[u8]) -> Option<([u32; 2], Vec<u8>)> + Send + Sync>;

#[derive(Clone)]
pub struct FileSource {
    pub reader: Reader,
    pub search_paths: Vec<PathBuf>,
    pub builtins: Builtins,
    pub decoder: Option<Decoder>,
    /// The images that effects of this source still use, by a hash of their files.
    decoded: Arc<Mutex<HashMap<u64, Weak<Texture>>>>,
}

#[derive(Clone, Debug)]
pub enum Builtins {
    /// A pointer, so that the linker drops the images from a program that never takes it.
    Embedded(fn(&Builtin) -> Arc<Texture>),
    In(PathBuf),
}

impl Builtins {
    pub fn embedded() -> Self {
        Self::Embedded(Builtin::texture)
    }
}

impl FileSource {
    pub fn on_disk(builtins: Builtins) -> Self {
        Self::new(Arc::new(read_from_disk), builtins)
    }

    pub fn new(reader: Reader, builtins: Builtins) -> Self {
        Self { reader, search_paths: Vec::new(), builtins, decoder: None, decoded: Arc::default() }
    }

    /// Equal files give one texture, and a file that has changed gives a new one.
    pub fn texture(&self, bytes: &[u8]) -> Result<Arc<Texture>, Message> {
        let decoded = || self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        let key = decoded().hasher().hash_one(bytes);
        if let Some(texture) = decoded().get(&key).and_then(Weak::upgrade) {
            return Ok(texture);
        }
        let texture = Arc::new(Texture::decode(bytes).or_else(|cause| {
            let (size, rgba) = self.decoder.as_ref().and_then(|it| it(bytes)).ok_or(cause)?;
            Texture::from_pixels(size, rgba)
        })?);
        decoded().retain(|_, texture| texture.strong_count() > 0);
        decoded().insert(key, Arc::downgrade(&texture));
        Ok(texture)
    }

    /// The places to look for a file, in order.
    pub fn places(&self, beside: &Path, name: &Path) -> impl Iterator<Item = PathBuf> {
        let searched = self.search_paths.iter().map(move |folder| folder.join(name));
        iter::once(beside.join(name)).chain(searched)
    }

    /// The first place that has the file, or else the first that was tried, and what it gave.
    pub fn read(&self, beside: &Path, name: &Path, limit: u64) -> (PathBuf, io::Result<Vec<u8>>) {
        let mut first_miss = None;
        for place in self.places(beside, name) {
            match (self.reader)(&place, limit) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    first_miss.get_or_insert(error);
                }
                found => return (place, found),
            }
        }
        (beside.join(name), Err(first_miss.unwrap_or_else(|| io::ErrorKind::NotFound.into())))
    }
}

impl fmt::Debug for FileSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileSource")
            .field("search_paths", &self.search_paths)
            .finish_non_exhaustive()
    }
}

pub fn read_from_disk(file: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // A preset may be piped in. Its images may not, since opening a pipe might never return.
    if limit > limits::FILE_BYTES && !fs::metadata(file)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(file)?.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A name written on Windows opens everywhere.
pub fn portable(name: &str) -> String {
    name.replace('\\', "/")
}

/// A clone that was made without Git LFS has a few lines of text in place of each large file.
pub fn refuse_lfs_pointer(bytes: &[u8]) -> Result<(), Message> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(message!("it is a Git LFS pointer; run `git lfs pull` to get the real file"));
    }
    Ok(())
}
