//! How a game loads presets.

use super::Effect;
use crate::effect::{Error, PresetText, references};
use crate::runtime::loading::{Assets, Builtin, Builtins, FileSource, portable};
use crate::schema::{Reference, limits};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
#[derive(Clone, Debug)]
pub struct Loader {
    pub(super) source: FileSource,
}

impl Loader {
    /// Reads from disk, with no search paths.
    pub fn new() -> Self {
        Self { source: FileSource::on_disk(Builtins::embedded()) }
    }

    /// As [`new`](Self::new), but reads `Builtin("glow")` from `glow.png` in `folder`. A program
    /// that loads effects in no other way is linked without the built-in images, about 680 KB.
    ///
    /// ```
    /// let loader = arcspark::Loader::with_builtins_in("assets/textures");
    /// assert!(loader.load("presets/fountain.ron").is_ok());
    /// ```
    pub fn with_builtins_in(folder: impl Into<PathBuf>) -> Self {
        Self { source: FileSource::on_disk(Builtins::In(folder.into())) }
    }

    /// Adds a folder to look in for presets, images and fonts. Earlier folders win.
    #[must_use]
    pub fn search(mut self, folder: impl Into<PathBuf>) -> Self {
        self.source.search_paths.push(folder.into());
        self
    }

    /// Asks `lookup` for every file, and never the disk. It answers `None` if it has no such file.
    ///
    /// ```
    /// let loader = arcspark::Loader::new().lookup(|path| match path.to_str()? {
    ///     "fx/pop.ron" => Some(br#"(version: 1, emitters: [(sprite: (image: File("a.png")))])"#.into()),
    ///     "fx/a.png" => Some(include_bytes!("../../../assets/textures/star.png").into()),
    ///     _ => None,
    /// });
    /// assert!(loader.load("fx/pop.ron").is_ok());
    /// ```
    #[must_use]
    pub fn lookup(
        mut self,
        lookup: impl Fn(&Path) -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such asset");
        self.source.reader = Arc::new(move |file, _| lookup(file).ok_or_else(missing));
        self
    }

    /// Asks `decoder` for each picture that the runtime cannot decode itself. It is given the file's
    /// bytes. It answers with the width and the height, and with RGBA rows that have straight alpha.
    ///
    /// ```
    /// let preset = r#"(version: 1, files: {"dot.xyz": "AA=="}, emitters: [(sprite: (image: File("dot.xyz")))])"#;
    /// let loader = arcspark::Loader::new().decoder(|_bytes| Some(([1, 1], vec![255; 4])));
    /// assert!(loader.parse(preset).is_ok());
    /// ```
    #[must_use]
    pub fn decoder(
        mut self,
        decoder: impl Fn(&[u8]) -> Option<([u32; 2], Vec<u8>)> + Send + Sync + 'static,
    ) -> Self {
        self.source.decoder = Some(Arc::new(decoder));
        self
    }

    /// Loads the preset at `file`, or else at that path in one of the search paths.
    ///
    /// # Errors
    /// As [`load`].
    pub fn load(&self, file: impl AsRef<Path>) -> Result<Effect, Error> {
        let (found, bytes) = self.source.read(Path::new(""), file.as_ref(), limits::FILE_BYTES);
        self.compile(&PresetText::read(&found, |_, _| bytes)?)
    }

    /// Loads a preset from its text or bytes, as though it lay in the working folder.
    ///
    /// ```
    /// let bytes = include_bytes!("../../../presets/fountain.ron");
    /// assert_eq!(arcspark::Loader::new().parse(bytes)?.name(), "Fountain");
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load`].
    pub fn parse(&self, preset: impl AsRef<[u8]>) -> Result<Effect, Error> {
        self.compile(&PresetText::new(preset.as_ref(), None)?)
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
        let preset = PresetText::new(preset.as_ref(), None)?.parse()?;
        let file = |(kind, name): (Reference, &str)| match (kind, &self.source.builtins) {
            (Reference::BuiltinImage, Builtins::In(folder)) => {
                Some(Builtin::named(name).ok()?.file_in(folder).display().to_string())
            }
            (Reference::BuiltinImage, Builtins::Embedded(_)) => None,
            _ => preset.files.get(name).is_none().then(|| portable(name)),
        };
        let kinds = [&[Reference::ImageFile, Reference::BuiltinImage][..], &[Reference::FontFile]];
        let names = preset.emitters.iter().flat_map(|e| kinds.map(|kinds| references(e, kinds)));
        let mut files = Vec::new();
        for file in names.flatten().filter_map(file) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        Ok(files)
    }

    fn compile(&self, source: &PresetText) -> Result<Effect, Error> {
        let preset = source.parse()?;
        let compiled =
            Effect::compile(&preset, &mut Assets::new(self.source.clone(), source.folder()));
        compiled.map_err(|problem| source.explain(&problem))
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}
