//! What a player remembers: its particles, and what the game has told it.

mod block;
mod blocks;
mod cue;
mod history;
mod obstacle;
mod obstacles;
mod plays;
mod quality;
mod scene;
mod steps;
mod target;

pub use block::Block;
pub use blocks::Store;
pub use cue::Cue;
pub use history::{Corner, History};
pub use obstacle::Obstacle;
pub use obstacles::{Moved, Obstacles};
pub use plays::{Cause, Load, Play};
pub use quality::{quality, set_quality};
pub use scene::Scene;
pub use steps::{MIN_CORNER, MIN_HEADING_SPEED, STEP, Steps};
pub use target::{GameTarget, Member};
