//! Loading. JavaScript fetches a preset's files, built-in images too, and then compiles it.

use arcspark::{Effect, Loader};
use std::collections::HashMap;
use std::path::PathBuf;
use wasm_bindgen::prelude::*;

/// `js/load.ts` knows a built-in image by this prefix.
fn loader() -> Loader {
    Loader::with_builtins_in("builtin:")
}

/// The files that have been fetched for a preset.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(HashMap<PathBuf, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    /// The names of the files to fetch.
    pub fn needed(preset: &[u8]) -> Result<Vec<String>, JsError> {
        Ok(loader().needs(preset)?)
    }

    /// None so far.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps one.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name.into(), bytes);
    }
}

/// A loaded effect.
#[wasm_bindgen]
pub struct RawEffect(pub(crate) Effect);

#[wasm_bindgen]
impl RawEffect {
    /// Uses up `files`.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &[u8], files: Files) -> Result<Self, JsError> {
        Ok(Self(loader().lookup(move |path| files.0.get(path).cloned()).parse(preset)?))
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

    /// The emitters' names. Particles, events and batches give a place in this list.
    #[wasm_bindgen(getter)]
    pub fn emitters(&self) -> Vec<String> {
        self.0.emitters().map(String::from).collect()
    }
}
