//! Loading. JavaScript fetches a preset's files, built-in images too, and then compiles it.

use arcspark::{Effect, Loader};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use wasm_bindgen::prelude::*;

/// `js/load.ts` knows a built-in image by this prefix.
fn loader() -> Loader {
    // One loader serves all presets, so that they share their textures.
    static LOADER: LazyLock<Loader> = LazyLock::new(|| Loader::with_builtins_in("builtin:"));
    LOADER.clone()
}

/// Why a preset was refused. `js/load.ts` makes an `Error` of it.
#[wasm_bindgen(getter_with_clone)]
pub struct Refusal {
    /// All the parts together.
    pub message: String,
    /// From 1.
    pub line: Option<usize>,
    /// From 1.
    pub column: Option<usize>,
    /// The path to the field.
    pub field: Option<String>,
    /// What is wrong.
    pub reason: String,
}

impl From<arcspark::Error> for Refusal {
    fn from(error: arcspark::Error) -> Self {
        let line = error.line();
        let column = error.column();
        let field = error.field().map(String::from);
        Self { message: error.to_string(), line, column, field, reason: error.reason() }
    }
}

/// Whether a batch can still have the texture of this id.
#[wasm_bindgen(js_name = textureExists)]
pub fn texture_exists(id: f64) -> bool {
    arcspark::Texture::exists(id as u64)
}

#[derive(Default)]
struct Fetched {
    files: HashMap<PathBuf, Vec<u8>>,
    /// What the browser has made of each picture's bytes.
    pictures: HashMap<Vec<u8>, ([u32; 2], Vec<u8>)>,
    undecoded: Option<Vec<u8>>,
}

/// The files that have been fetched for a preset.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Files(Arc<Mutex<Fetched>>);

impl Files {
    fn fetched(&self) -> MutexGuard<'_, Fetched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn decode(&self, bytes: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
        let mut fetched = self.fetched();
        let picture = fetched.pictures.get(bytes).cloned();
        fetched.undecoded = picture.is_none().then(|| bytes.to_vec());
        picture
    }
}

#[wasm_bindgen]
impl Files {
    /// The names of the files to fetch.
    pub fn needed(preset: &[u8]) -> Result<Vec<String>, Refusal> {
        Ok(loader().needs(preset)?)
    }

    /// None so far.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps one.
    pub fn add(&self, name: String, bytes: Vec<u8>) {
        self.fetched().files.insert(name.into(), bytes);
    }

    /// The picture that the last try could not decode.
    #[wasm_bindgen(js_name = takeUndecoded)]
    pub fn take_undecoded(&self) -> Option<Vec<u8>> {
        self.fetched().undecoded.take()
    }

    /// Keeps the pixels of such a picture, for the next try.
    #[wasm_bindgen(js_name = addPixels)]
    pub fn add_pixels(&self, picture: Vec<u8>, width: u32, height: u32, rgba: Vec<u8>) {
        self.fetched().pictures.insert(picture, ([width, height], rgba));
    }
}

/// A loaded effect.
#[wasm_bindgen]
pub struct RawEffect(pub(crate) Effect);

#[wasm_bindgen]
impl RawEffect {
    /// Compiles a preset.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &[u8], files: &Files) -> Result<Self, Refusal> {
        let (files, pictures) = (files.clone(), files.clone());
        let loader = loader().lookup(move |path| files.fetched().files.get(path).cloned());
        Ok(Self(loader.decoder(move |bytes| pictures.decode(bytes)).parse(preset)?))
    }

    /// The preset's name, which may be empty.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.name().into()
    }

    /// How long emitters emit, in seconds: one cycle if the effect loops.
    #[wasm_bindgen(getter)]
    pub fn duration(&self) -> f64 {
        self.0.duration()
    }

    /// Whether it emits until it is stopped.
    #[wasm_bindgen(getter)]
    pub fn looping(&self) -> bool {
        self.0.is_looping()
    }

    /// The names that `setTarget` takes.
    #[wasm_bindgen(getter)]
    pub fn targets(&self) -> Vec<String> {
        self.0.targets().map(String::from).collect()
    }

    /// The names that `signal` takes.
    #[wasm_bindgen(getter)]
    pub fn signals(&self) -> Vec<String> {
        self.0.signals().map(String::from).collect()
    }

    /// @internal
    pub fn _parameter_names(&self) -> Vec<String> {
        self.0.parameters().iter().map(|parameter| parameter.name.clone()).collect()
    }

    /// The minimum, the maximum and the value.
    /// @internal
    pub fn _parameter_info(&self, index: usize) -> Vec<f32> {
        let found = self.0.parameters().get(index);
        found
            .map(|found| {
                [vec![found.min, found.max], crate::records::flat_value(found.default)].concat()
            })
            .unwrap_or_default()
    }

    /// Whether it can raise a marker.
    #[wasm_bindgen(getter = hasMarkers)]
    pub fn has_markers(&self) -> bool {
        !self.0.markers().is_empty()
    }

    /// The names that `railLength` and `railAt` take.
    #[wasm_bindgen(getter)]
    pub fn rails(&self) -> Vec<String> {
        self.0.rails().map(String::from).collect()
    }

    /// A rail's length in pixels. It throws if there is no such rail.
    #[wasm_bindgen(js_name = railLength)]
    pub fn rail_length(&self, name: &str) -> Result<f32, JsError> {
        Ok(self.0.rail_length(name)?)
    }

    /// @internal
    pub fn _rail_at(&self, name: &str, distance: f32) -> Result<Vec<f32>, JsError> {
        Ok(self.0.rail_at(name, distance).map(|it| [it.position, it.direction].concat())?)
    }

    /// The emitters' names. Particles, events and batches give a place in this list.
    #[wasm_bindgen(getter)]
    pub fn emitters(&self) -> Vec<String> {
        self.0.emitters().map(String::from).collect()
    }
}
