//! Finds a preset's images and fonts, and reads each once.

use super::baking::drawn;
use super::glyph_source::GlyphSource;
use super::typeface::page_pixels;
use super::{Builtin, Builtins, FileSource, Texture, Typeface, portable};
use crate::ballistics::Rail;
use crate::effect::{
    Blob, Drawing, DrawnShape, Font, Image, Preset, distinct, drawings, references,
};
use crate::message::{Message, message};
use crate::schema::{At, Named, Problem, Reference, limits};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Typefaces that are kept for the next compile.
const KEPT_FACES: usize = 16;

#[derive(Clone, Debug)]
pub struct Assets {
    source: FileSource,
    folder: PathBuf,
    inside: Named<Blob>,
    /// The rails that drawings show.
    outlines: Vec<(String, Rail)>,
    read: Vec<(Image, Arc<Texture>)>,
    faces: Vec<(Font, f64, Arc<Typeface>)>,
    /// With this, an image that cannot be read gets a placeholder, and its cause is kept here.
    pub missing: Option<BTreeMap<String, Message>>,
}

impl Assets {
    /// On disk.
    pub fn beside(folder: &Path) -> Self {
        Self::new(FileSource::on_disk(Builtins::embedded()), folder)
    }

    pub fn new(source: FileSource, folder: &Path) -> Self {
        Self {
            source,
            folder: folder.to_owned(),
            inside: Named::EMPTY,
            outlines: Vec::new(),
            read: Vec::new(),
            faces: Vec::new(),
            missing: None,
        }
    }

    /// Looks among a preset's own files before looking on disk.
    pub fn prefer(&mut self, inside: &Named<Blob>) {
        if self.inside != *inside {
            let missing = self.missing.as_ref().map(|_| BTreeMap::new());
            let fresh = Self::new(self.source.clone(), &self.folder);
            *self = Self { inside: inside.clone(), missing, ..fresh };
        }
    }

    /// Takes the rails that a preset's drawings show, and forgets every other drawing.
    pub fn prepare_drawings(&mut self, preset: &Preset) -> Result<(), Problem> {
        let wanted = drawings(&preset.emitters);
        let rule = message!("it has more shapes of its own than the limit of {}", limits::DRAWINGS);
        Problem::unless(wanted.len() <= limits::DRAWINGS, rule).at("emitters")?;
        let outline = |drawing: &&Drawing| match &drawing.shape {
            DrawnShape::Rail(name) => Some((name.clone(), preset.rails.get(name)?.clone())),
            _ => None,
        };
        let outlines: Vec<_> = wanted.iter().filter_map(outline).collect();
        let has_same_rails = outlines == self.outlines;
        self.outlines = outlines;
        self.read.retain(|(image, _)| match image {
            Image::Drawn(drawing) => has_same_rails && wanted.contains(&drawing),
            Image::Builtin(_) | Image::File(_) => true,
        });
        Ok(())
    }

    /// What a game could not load, each with the file's name.
    pub fn warnings(&mut self, preset: &Preset) -> Vec<Message> {
        let images = preset.named_files().into_iter().filter(|file| file.0 == Reference::ImageFile);
        let warning = |(_, name): (_, &str)| {
            Some(self.get(&Image::File(name.into())).ok()?.warning()?.about(name))
        };
        images.filter_map(warning).collect()
    }

    /// Refuses a preset whose textures would be too large together, before any is made.
    pub fn reserve(&mut self, preset: &Preset, baked_pixels: u64) -> Result<(), Problem> {
        let names = references(&preset.emitters, &[Reference::ImageFile]);
        let names = distinct(names.into_iter().map(|(_, name)| name));
        if self.read.iter().map(|(_, texture)| texture.pixel_count()).sum::<u64>()
            > limits::IMAGE_PIXELS
        {
            self.read.retain(
                |(image, _)| matches!(image, Image::File(name) if names.contains(&name.as_str())),
            );
        }
        let mut left = limits::TEXTURE_PIXELS
            .checked_sub(baked_pixels + page_pixels(preset.emitters.iter().flat_map(|e| &e.text)));
        for (place, name) in names.iter().enumerate() {
            // So few images cannot pass the limit, and need not be read twice.
            if left.is_none_or(|left| left >= (names.len() - place) as u64 * limits::IMAGE_PIXELS) {
                break;
            }
            let pixels = match self.known(&Image::File((*name).into())) {
                Some(texture) => texture.pixel_count(),
                None => self.decode(name, |bytes| Ok(Texture::pixel_count_in(&bytes))).unwrap_or(0),
            };
            left = left.and_then(|left| left.checked_sub(pixels));
        }
        let limit = limits::TEXTURE_PIXELS / 1_000_000;
        let rule = message!(
            "the effect's images and letters together are past the limit of {} megapixels",
            limit
        );
        Problem::unless(left.is_some(), rule).at("emitters")
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(portable(name))
    }

    fn read_file(&self, beside: &Path, name: &Path) -> (PathBuf, Result<Vec<u8>, Message>) {
        let (file, bytes) = self.source.read(beside, name, limits::ASSET_BYTES);
        let bytes = match bytes {
            Ok(bytes) if bytes.len() as u64 > limits::ASSET_BYTES => {
                Err(message!("it is larger than the limit of {} MiB", limits::ASSET_BYTES >> 20))
            }
            other => other.map_err(Message::verbatim),
        };
        (file, bytes)
    }

    /// Reads a file and makes something of its bytes. Either failure names the file.
    pub fn decode<T>(
        &self,
        name: &str,
        decode: impl FnOnce(Vec<u8>) -> Result<T, Message>,
    ) -> Result<T, Problem> {
        let (file, bytes) = match self.inside.get(name) {
            Some(blob) => (self.path_of(name), Ok(blob.0.to_vec())),
            None => self.read_file(&self.folder, portable(name).as_ref()),
        };
        bytes.and_then(decode).map_err(|cause| unreadable(&file, &cause))
    }

    fn known(&self, image: &Image) -> Option<&Arc<Texture>> {
        self.read.iter().find(|known| known.0 == *image).map(|known| &known.1)
    }

    pub fn get(&mut self, image: &Image) -> Result<Arc<Texture>, Problem> {
        if let Some(texture) = self.known(image) {
            return Ok(texture.clone());
        }
        let texture = match image {
            Image::Builtin(name) => self.builtin(Builtin::named(name)?)?,
            Image::File(name) => self.file(name)?,
            Image::Drawn(drawing) => Arc::new(self.drawn(drawing)?),
        };
        self.read.push((image.clone(), texture.clone()));
        Ok(texture)
    }

    fn drawn(&self, drawing: &Drawing) -> Result<Texture, Problem> {
        let DrawnShape::Rail(name) = &drawing.shape else { return Ok(drawn::paint(drawing, &[])) };
        let rail = self.outlines.iter().find(|known| known.0 == *name);
        let (_, rail) = rail.ok_or_else(|| Problem::unknown(Reference::Rail.noun(), name, []))?;
        Ok(drawn::paint(drawing, rail.path().points()))
    }

    fn builtin(&self, builtin: &Builtin) -> Result<Arc<Texture>, Problem> {
        let (file, bytes) = match &self.source.builtins {
            Builtins::Embedded(texture) => return Ok(texture(builtin)),
            Builtins::In(folder) => self.read_file(Path::new(""), &builtin.file_in(folder)),
        };
        bytes
            .and_then(|bytes| self.source.texture(&bytes))
            .map_err(|cause| unreadable(&file, &cause))
    }

    fn file(&mut self, name: &str) -> Result<Arc<Texture>, Problem> {
        match (self.decode(name, |bytes| self.source.texture(&bytes)), &mut self.missing) {
            (Err(problem), Some(missing)) => {
                missing.insert(name.to_owned(), problem.message);
                Ok(Arc::new(placeholder()))
            }
            (texture, _) => texture,
        }
    }

    pub fn typeface(&mut self, font: &Font, outline: f64) -> Result<Arc<Typeface>, Problem> {
        let face = match self.faces.iter().position(|kept| kept.0 == *font && kept.1 == outline) {
            Some(place) => self.faces.remove(place).2,
            None => Arc::new(Typeface::new(self.glyph_source(font)?, outline)),
        };
        self.faces.insert(0, (font.clone(), outline, face.clone()));
        self.faces.truncate(KEPT_FACES);
        Ok(face)
    }

    fn glyph_source(&mut self, font: &Font) -> Result<GlyphSource, Problem> {
        Ok(match font {
            Font::Builtin => GlyphSource::Strokes,
            #[cfg(feature = "fonts")]
            Font::File(name) => GlyphSource::File(self.decode(name, |bytes| {
                let font = ab_glyph::FontVec::try_from_vec(bytes);
                font.map_err(|_| message!("it is not a TrueType or OpenType font"))
            })?),
            #[cfg(not(feature = "fonts"))]
            Font::File(_) => {
                return Err(Problem::new(message!("a font file needs the Cargo feature `fonts`")));
            }
            Font::Sheet(sheet) => GlyphSource::Sheet {
                texture: self.get(&sheet.image).at("image")?,
                characters: sheet.characters.chars().collect(),
                rows: sheet.rows.0 as u32,
            },
        })
    }
}

fn unreadable(file: &Path, cause: &Message) -> Problem {
    Problem::new(message!("cannot read {}: {}", file, cause))
}

fn placeholder() -> Texture {
    let check =
        |x: u32, y: u32| if (x / 8 + y / 8).is_multiple_of(2) { [255, 0, 200] } else { [40; 3] };
    Texture::new(image::RgbaImage::from_fn(32, 32, |x, y| {
        let [red, green, blue] = check(x, y);
        image::Rgba([red, green, blue, 255])
    }))
}
