//! Compiles an effect, checks its cost, and plays it.

mod block;
mod collide;
mod compiled;
mod cost;
mod deliver;
mod draw;
mod forces;
#[cfg(feature = "editor")]
pub mod inspect;
mod look;
mod plan;
mod player;
mod population;
mod query;
mod scene;
mod schedule;
mod spawn;
mod spawner;
mod stepper;
mod strips;
#[cfg(test)]
mod tests;
pub mod texture;
mod track;
mod view;
mod world;

pub use collide::Obstacle;
pub use compiled::{Effect, load};
pub use deliver::{Event, EventKind};
pub use draw::{Batch, Fault, Instance, Vertex};
pub use player::{OverBudget, Player};
pub use query::Particle;
pub use texture::Texture;
