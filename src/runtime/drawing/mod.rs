//! Turns particles into batches, and the batches of many players into a few draw commands.

mod atlas;
mod batch;
mod batches;
mod beams;
mod bounds;
mod commands;
mod figures;
mod letters;
mod mesher;
mod order;
pub mod pixels;
mod placing;
mod quads;
mod reach;
mod sprites;
mod strip_cuts;
mod strip_points;
mod strips;
mod trails;
mod vertices;

pub use atlas::{Page, Patch, textures_of};
pub use batch::{Batch, Instance, Vertex};
pub use batches::{Batches, Fault};
pub use bounds::Bounds;
pub use commands::{Commands, DrawCommand, DrawSettings, InstancedSprites};
pub use reach::may_be_seen;
pub use strips::StripPieces;
