//! Plays 2D particle effects and trajectories made in the Arcspark editor.
//!
//! A particle is a function of its birth and its age, so seeking to a time gives exactly what
//! playing to it does, at any frame rate and on any machine.
//!
//! ```
//! let effect = arcspark::load("presets/fountain.ron")?;
//! let mut player = effect.play();
//! player.set_position([400.0, 300.0]);
//! player.advance(1.0 / 60.0);
//! let mut list = arcspark::DrawList::new();
//! list.add(&mut player, &arcspark::DrawSettings::default());
//! for command in list.commands() {
//!     let (page, vertices) = (&list.pages()[command.page], &list.vertices()[command.vertices.clone()]);
//!     // Hand these triangles to your engine.
//! }
//! # Ok::<(), arcspark::Error>(())
//! ```
//!
//! Units are pixels, seconds and degrees. y grows downwards, so 90° points down.
//! Games turn off the default feature `editor`, and then get no GUI or GPU crate.
//! The manual, `docs/runtime.md`, has an example of each part.

// There are helpers that only the editor calls, and some that only the command line does.
#![cfg_attr(any(not(feature = "editor"), target_family = "wasm"), allow(dead_code, unused_imports))]

/// The size of a test: the first in `cargo test`, and the second where `ARCSPARK_LONG_TESTS` is set.
#[cfg(test)]
fn quick_or_long<T>(quick: T, long: T) -> T {
    if std::env::var_os("ARCSPARK_LONG_TESTS").is_some() { long } else { quick }
}

// Each module uses only those above it.
mod message;

mod schema;

mod math;

mod simd;

mod values;

mod columns;

mod ballistics;

mod effect;

mod runtime;

#[cfg(feature = "editor")]
mod render;

#[cfg(feature = "editor")]
mod files;

#[cfg(feature = "editor")]
mod convert;

#[cfg(feature = "editor")]
mod editor;

#[cfg(all(feature = "editor", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod cli;

/// For `benches/editor.rs`. None of it is part of the API.
#[cfg(all(feature = "editor", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod benched {
    pub use crate::editor::start;
    pub use crate::render::{Canvas, Projection};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/runtime.md")]
mod manual {}

pub use ballistics::Marker;
pub use effect::{Blend, Error};
pub use math::Area;
pub use runtime::{
    Batch, Bounds, Contact, Cue, DrawCommand, DrawList, DrawSettings, Effect, Event, EventKind,
    Instance, InstancedSprites, Loader, MipLevel, Obstacle, OverBudget, Page, ParameterInfo,
    ParameterValue, Particle, Patch, Player, RailPoint, SignalError, Texture, TriggerId,
    UnknownName, Vertex, Watcher, load, quality, set_quality,
};

/// The version of this library, such as `"1.2.3"`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
