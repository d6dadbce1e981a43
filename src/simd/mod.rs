//! The vector layer: blocks of 32 lanes, and the two styles of kernel that work on them.
//! `docs/architecture.md` says when to use each.

mod extremes;
mod lanes;
mod pack;
mod poses;
mod random;
mod row;
mod series;
mod time_row;
mod wide;

pub use lanes::{LANES, Lanes, Mask, Points, lanes};
pub use pack::{PACKING_ROOM, pack, pack_eights, pack_lanes};
pub use poses::Poses;
#[cfg(test)]
pub use random::pinned;
pub use row::{BitsRow, PointRow, Row};
pub use series::{PointSeries, SERIES, Series, counting};
pub use time_row::{TimeRow, Times};
#[cfg(test)]
pub use wide::forced::at_each_level;
#[cfg(target_arch = "x86_64")]
pub use wide::sse2;
pub(crate) use wide::wide;
pub use wide::{at_widest, level, prefetch};
