//! Finds a preset's images and fonts, and reads each once.

use super::text::Typeface;
use super::texture::{Builtin, Texture};
use crate::effect::{Blob, Font, Image};
use crate::schema::{Named, Problem, limits};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Typefaces that are kept for the next compile.
const KEPT_FACES: usize = 16;

#[derive(Clone, Debug)]
pub struct Images {
    folder: PathBuf,
    inside: Named<Blob>,
    read: HashMap<String, Arc<Texture>>,
    faces: Vec<(Font, f64, Arc<Typeface>)>,
    /// With this, an image that cannot be read gets a placeholder, and its cause is kept here.
    pub missing: Option<BTreeMap<String, String>>,
}

impl Images {
    pub fn beside(folder: &Path) -> Self {
        let (folder, read) = (folder.to_owned(), HashMap::new());
        Self { folder, inside: Named::EMPTY, read, faces: Vec::new(), missing: None }
    }

    /// Looks among a preset's own files before looking on disk.
    pub fn prefer(&mut self, inside: &Named<Blob>) {
        if self.inside != *inside {
            let missing = self.missing.as_ref().map(|_| BTreeMap::new());
            *self = Self { inside: inside.clone(), missing, ..Self::beside(&self.folder) };
        }
    }

    /// A name written on Windows opens everywhere.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace('\\', "/"))
    }

    /// Reads a file and makes something of its bytes. Either failure names the file.
    pub fn decode<T>(
        &self,
        name: &str,
        decode: impl FnOnce(Vec<u8>) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let file = self.path_of(name);
        let bytes = self.inside.get(name).map_or_else(|| read(&file), |blob| Ok(blob.0.to_vec()));
        let explain = |cause| Problem::new(format!("cannot read {}: {cause}", file.display()));
        bytes.and_then(decode).map_err(explain)
    }

    pub fn get(&mut self, image: &Image) -> Result<Arc<Texture>, Problem> {
        let name = match image {
            Image::Builtin(name) => return Ok(Builtin::named(name)?.texture()),
            Image::File(name) => name,
        };
        if !self.read.contains_key(name) {
            let texture =
                match (self.decode(name, |bytes| Texture::decode(&bytes)), &mut self.missing) {
                    (Err(problem), Some(missing)) => {
                        missing.insert(name.clone(), problem.message);
                        placeholder()
                    }
                    (texture, _) => texture?,
                };
            self.read.insert(name.clone(), Arc::new(texture));
        }
        Ok(self.read[name].clone())
    }

    pub fn typeface(&mut self, font: &Font, outline: f64) -> Result<Arc<Typeface>, Problem> {
        let face = match self.faces.iter().position(|kept| kept.0 == *font && kept.1 == outline) {
            Some(place) => self.faces.remove(place).2,
            None => Arc::new(Typeface::new(font, outline, self)?),
        };
        self.faces.insert(0, (font.clone(), outline, face.clone()));
        self.faces.truncate(KEPT_FACES);
        Ok(face)
    }
}

fn read(file: &Path) -> Result<Vec<u8>, String> {
    match fs::metadata(file).map_err(|error| error.to_string())? {
        // Reading a pipe or a device might never end.
        found if !found.is_file() => Err("it is not a file".into()),
        found if found.len() > limits::ASSET_BYTES => {
            Err(format!("it is larger than the limit of {} MiB", limits::ASSET_BYTES >> 20))
        }
        _ => fs::read(file).map_err(|error| error.to_string()),
    }
}

fn placeholder() -> Texture {
    let check = |x: u32, y: u32| if (x / 8 + y / 8) % 2 == 0 { [255, 0, 200] } else { [40; 3] };
    Texture::new(image::RgbaImage::from_fn(32, 32, |x, y| {
        let [red, green, blue] = check(x, y);
        image::Rgba([red, green, blue, 255])
    }))
}
