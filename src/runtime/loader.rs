//! Where presets and their files come from.

use super::texture::{Builtin, Texture};
use super::{Effect, Images};
use crate::effect::{Asset, Error, Image, Source};
use crate::schema::limits;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, iter};

const UNKNOWN_TO_LOOKUP: &str = "there is no such asset";

type Lookup = dyn Fn(&Path) -> Option<Vec<u8>> + Send + Sync;

/// Reads a preset and the images beside it. A [`Loader`] can look elsewhere.
///
/// ```
/// assert_eq!(arcspark::load("presets/fountain.ron")?.name(), "Fountain");
/// # Ok::<(), arcspark::Error>(())
/// ```
///
/// # Errors
/// If a file cannot be read, or the preset is invalid or past a limit.
pub fn load(file: impl AsRef<Path>) -> Result<Effect, Error> {
    Loader::new().load(file)
}

/// Loads presets from search paths, or from the game's own asset store.
///
/// A preset's images and fonts are looked for inside it, then beside it, then in the search paths.
///
/// ```
/// let loader = arcspark::Loader::new().search("mods/effects").search("presets");
/// assert_eq!(loader.load("fountain.ron")?.name(), "Fountain");
/// # Ok::<(), arcspark::Error>(())
/// ```
#[derive(Clone)]
pub struct Loader {
    folders: Vec<PathBuf>,
    lookup: Option<Arc<Lookup>>,
    builtins: Builtins,
}

#[derive(Clone, Debug)]
pub(super) enum Builtins {
    /// A pointer, so that the linker drops the images from a program that never takes it.
    Embedded(fn(&Builtin) -> Arc<Texture>),
    In(PathBuf),
}

impl Loader {
    /// Reads from disk, with no search paths.
    pub fn new() -> Self {
        Self { folders: Vec::new(), lookup: None, builtins: Builtins::Embedded(Builtin::texture) }
    }

    /// As [`new`](Self::new), but reads `Builtin("glow")` from `glow.png` in `folder`. A program
    /// that loads effects in no other way is linked without the built-in images, about 490 KB.
    ///
    /// ```
    /// let loader = arcspark::Loader::with_builtins_in("assets/textures");
    /// assert!(loader.load("presets/fountain.ron").is_ok());
    /// ```
    pub fn with_builtins_in(folder: impl Into<PathBuf>) -> Self {
        Self { folders: Vec::new(), lookup: None, builtins: Builtins::In(folder.into()) }
    }

    /// Adds a folder to look in for presets, images and fonts. Earlier folders win.
    #[must_use]
    pub fn search(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Asks `lookup` for every file, and never the disk. It answers `None` if it has no such file.
    ///
    /// ```
    /// let loader = arcspark::Loader::new().lookup(|path| match path.to_str()? {
    ///     "fx/pop.ron" => Some(br#"(version: 1, emitters: [(sprite: (image: File("a.png")))])"#.into()),
    ///     "fx/a.png" => Some(include_bytes!("../../assets/textures/star.png").into()),
    ///     _ => None,
    /// });
    /// assert!(loader.load("fx/pop.ron").is_ok());
    /// ```
    #[must_use]
    pub fn lookup(self, lookup: impl Fn(&Path) -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { lookup: Some(Arc::new(lookup)), ..self }
    }

    /// Loads the preset at `file`, or else at that path in one of the search paths.
    ///
    /// # Errors
    /// As [`load`].
    pub fn load(&self, file: impl AsRef<Path>) -> Result<Effect, Error> {
        let file = file.as_ref();
        let source = match &self.lookup {
            None => Source::read(&self.locate(Path::new(""), file))?,
            Some(lookup) => {
                let cause = || format!("cannot read it: {UNKNOWN_TO_LOOKUP}");
                let (found, bytes) = self
                    .places(Path::new(""), file)
                    .find_map(|place| lookup(&place).map(|bytes| (place, bytes)))
                    .ok_or_else(|| Error::new(Some(file), None, cause()))?;
                Source::new(&bytes, Some(&found))?
            }
        };
        self.compile(&source, None)
    }

    /// Loads a preset from its text or bytes, as though it lay in the working folder.
    ///
    /// ```
    /// let bytes = include_bytes!("../../presets/fountain.ron");
    /// assert_eq!(arcspark::Loader::new().parse(bytes)?.name(), "Fountain");
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load`].
    pub fn parse(&self, preset: impl AsRef<[u8]>) -> Result<Effect, Error> {
        self.compile(&Source::new(preset.as_ref(), None)?, None)
    }

    /// The files that [`parse`](Self::parse) will ask for, once each. An engine that reads
    /// asynchronously fetches these first, and then answers the [`lookup`](Self::lookup) with them.
    ///
    /// ```
    /// let preset = r#"(version: 1, emitters: [(sprite: (image: File("art/spark.png")))])"#;
    /// assert_eq!(arcspark::Loader::new().needs(preset)?, ["art/spark.png"]);
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the preset cannot be parsed.
    pub fn needs(&self, preset: impl AsRef<[u8]>) -> Result<Vec<String>, Error> {
        let preset = Source::new(preset.as_ref(), None)?.parse()?;
        let file = |asset| match (asset, &self.builtins) {
            (Asset::Image(Image::File(name)) | Asset::Font(name), _) => {
                preset.files.get(name).is_none().then(|| portable(name))
            }
            (Asset::Image(Image::Builtin(name)), Builtins::In(folder)) => {
                Some(Builtin::named(name).ok()?.file_in(folder).display().to_string())
            }
            (Asset::Image(Image::Builtin(_)), Builtins::Embedded(_)) => None,
        };
        let mut files = Vec::new();
        for file in preset.assets().filter_map(file) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        Ok(files)
    }

    pub(crate) fn compile(&self, source: &Source, seed: Option<u64>) -> Result<Effect, Error> {
        let mut preset = source.parse()?;
        preset.seed.0 = seed.unwrap_or(preset.seed.0);
        let compiled = Effect::compile(&preset, &mut Images::new(self.clone(), source.folder()));
        compiled.map_err(|problem| source.explain(&problem))
    }

    pub(super) fn builtins(&self) -> &Builtins {
        &self.builtins
    }

    fn places(&self, beside: &Path, name: &Path) -> impl Iterator<Item = PathBuf> {
        iter::once(beside.join(name)).chain(self.folders.iter().map(move |place| place.join(name)))
    }

    /// The first place on disk that has the file, or else the first that was tried.
    pub(super) fn locate(&self, beside: &Path, name: &Path) -> PathBuf {
        self.places(beside, name).find(|place| place.exists()).unwrap_or_else(|| beside.join(name))
    }

    /// Reads an image or a font, and says where it looked last.
    pub(super) fn read(&self, beside: &Path, name: &Path) -> (PathBuf, Result<Vec<u8>, String>) {
        let Some(lookup) = &self.lookup else {
            let file = self.locate(beside, name);
            let bytes = read_from_disk(&file);
            return (file, bytes);
        };
        self.places(beside, name)
            .find_map(|place| lookup(&place).map(|bytes| (place, Ok(bytes))))
            .unwrap_or_else(|| (beside.join(name), Err(UNKNOWN_TO_LOOKUP.into())))
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("folders", &self.folders).finish_non_exhaustive()
    }
}

/// A name written on Windows opens everywhere.
pub(super) fn portable(name: &str) -> String {
    name.replace('\\', "/")
}

fn read_from_disk(file: &Path) -> Result<Vec<u8>, String> {
    match fs::metadata(file).map_err(|error| error.to_string())? {
        // Reading a pipe or a device might never end.
        found if !found.is_file() => Err("it is not a file".into()),
        found if found.len() > limits::ASSET_BYTES => {
            Err(format!("it is larger than the limit of {} MiB", limits::ASSET_BYTES >> 20))
        }
        _ => fs::read(file).map_err(|error| error.to_string()),
    }
}
