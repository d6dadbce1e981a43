//! The Arcspark runtime for C. `include/arcspark.h` is generated from this crate, and its opening
//! comment gives the rules for every function.

#![expect(clippy::missing_safety_doc, reason = "the header states the rules for pointers once")]

mod boundary;
mod draw;
mod effect;
mod loader;
mod player;
mod query;
