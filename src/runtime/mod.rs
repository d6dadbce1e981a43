//! Compiles an effect, checks its cost, and plays it.

mod block;
mod collide;
mod compiled;
mod cost;
mod cue;
mod deliver;
mod draw;
mod figures;
mod forces;
mod images;
#[cfg(feature = "editor")]
pub mod inspect;
mod life;
mod loader;
mod look;
mod mips;
mod plan;
mod player;
mod population;
mod query;
mod scene;
mod schedule;
#[cfg(feature = "editor")]
mod seamless;
mod shatter;
#[cfg(any(test, all(target_family = "wasm", not(feature = "codecs"))))]
mod small_png;
mod spawn;
mod spawner;
mod sprites;
mod stencil;
mod stepper;
mod strips;
#[cfg(test)]
mod tests;
mod text;
pub mod texture;
mod track;
mod view;
mod watch;
mod world;

pub use collide::Obstacle;
pub use compiled::Effect;
pub use cue::Cue;
pub use deliver::{Event, EventKind};
pub use draw::{Batch, Fault, Instance, Vertex};
pub use images::Images;
pub use loader::{Loader, load};
pub use mips::MipLevel;
pub use player::{OverBudget, Player};
pub use query::Particle;
pub use texture::Texture;
pub use watch::{Stamp, Watcher};
