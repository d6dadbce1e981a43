//! What every part of the preset format shares: records, bounds, lists and problems.

mod check;
mod containers;
pub mod limits;
mod record;

pub use check::{At, Bounds, Check, Problem, Step, did_you_mean};
pub use containers::{List, Named, Whole};
#[cfg(feature = "editor")]
pub use record::Field;
pub(crate) use record::record;
pub use record::{next_field, read_value};
