//! What a player remembers: its particles, and what the game has told it.

mod block;
mod blocks;
mod history;
mod obstacle;
mod obstacles;
mod scene;
mod steps;
mod triggers;

pub use block::Block;
pub use blocks::Store;
pub use history::History;
pub use obstacle::Obstacle;
pub use obstacles::{Moved, Obstacles};
pub use scene::Scene;
pub use steps::{MIN_HEADING_SPEED, STEP, Steps};
pub use triggers::{Cue, Trigger};
