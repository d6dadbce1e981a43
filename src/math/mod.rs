//! Time, vectors, hashes and geometry, with the same bits on every machine.

mod box_grid;
mod copy;
pub mod noise;
mod overlap;
mod polyline;
mod pose;
pub mod random;
mod scalar;
pub mod sort;
pub mod sweep;
mod time;
pub mod trig;
mod vector;

pub use box_grid::{Aabb, BoxGrid};
pub(crate) use copy::clone_fields;
pub use copy::clone_with_spare;
pub use overlap::{Area, Body, distance_to_segment};
pub use polyline::Polyline;
pub use pose::Pose;
pub use scalar::{ROUNDER, WIDE_ROUNDER, clamp, floor, lerp, max, min};
pub use time::{FRAMES_A_SECOND, Ticks, snapped_frames};
pub use vector::Vec2;
