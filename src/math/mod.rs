//! Time, vectors, ranges, curves, random values and geometry, with the same bits on every machine.

mod color;
mod column;
mod curve;
mod join;
mod lanes;
mod moments;
pub mod noise;
mod overlap;
mod pack;
mod path;
mod pose;
pub mod random;
mod range;
mod row;
pub mod sweep;
mod time;
pub mod trig;
mod vector;
mod wide;

pub use color::{Gradient, Rgb, RgbRamp, Stop};
pub use column::{Column, Places, Tints};
pub use curve::{Curve, Ease, Key, Pieces, Ramp, Reading};
pub(crate) use join::join_fields;
pub use join::{Join, Kept};
pub use lanes::{LANES, Lanes, Mask, Points, clamp, floor, lanes, lerp, max, min};
pub use moments::Moments;
pub use overlap::{Area, Body, distance_to_segment};
pub use pack::{PACKING_ROOM, pack};
pub use path::Path;
pub use pose::{Pose, PoseColumn, Poses};
pub use range::Range;
pub use row::{Row, Rows, Words};
pub use time::{FRAMES_A_SECOND, Ticks, snapped_frames};
pub use vector::{Vec2, Xy};
#[cfg(test)]
pub use wide::forced::at_each_level;
pub use wide::prefetch;
pub(crate) use wide::wide;
pub use wide::{at_widest, level};
