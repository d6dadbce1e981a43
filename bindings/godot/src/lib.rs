//! Plays Arcspark effects in Godot 4. The manual is `docs/godot.md`.

#![allow(unsafe_code, reason = "an extension promises Godot that it is sound")]

mod drawing;
mod effect;
mod export;
mod files;
mod format_loader;
mod player;
mod values;

use godot::prelude::*;

struct Extension;

// SAFETY: the library keeps no object of the engine past `on_stage_deinit`.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            format_loader::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            format_loader::unregister();
            drawing::free_shared();
        }
    }
}
