//! Compiles an effect, checks its cost, and plays it.

// Each module uses only those above it.
pub mod loading;

mod compiled;

mod store;

mod motion;

mod looks;

mod births;

mod world;

mod drawing;

mod queries;

mod api;

#[cfg(test)]
pub mod tests;

pub use api::{
    DrawList, Effect, Loader, OverBudget, Player, RailPoint, SignalError, TriggerId, UnknownName,
    Watcher, load,
};
#[cfg(feature = "editor")]
pub use api::{draw_cost, inspect, script, slow_bake, slow_seek, survey};
pub use births::{Event, EventKind};
pub use compiled::{CompiledPixelArt, ParameterInfo, ParameterValue};
pub use drawing::{
    Batch, Bounds, DrawCommand, DrawSettings, Fault, Instance, InstancedSprites, Page, Patch,
    Vertex, pixels,
};
pub use loading::{Assets, MipLevel, Texture};
pub use queries::{Contact, Particle};
pub use store::{Cue, Obstacle, quality, set_quality};
