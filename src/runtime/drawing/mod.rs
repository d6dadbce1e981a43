//! Turns particles into batches.

mod batch;
mod beams;
mod bounds;
mod figures;
mod letters;
mod list;
mod mesher;
mod order;
mod quads;
mod sprites;
mod strip_cuts;
mod strip_points;
mod strips;
mod trails;
mod vertices;

pub use batch::{Batch, Instance, Vertex};
pub use bounds::Bounds;
pub use list::{DrawList, Fault};
