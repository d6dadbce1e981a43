//! The Arcspark runtime for C. `include/arcspark.h` is generated from this crate, and its opening
//! comment gives the rules for every function.

#![allow(unsafe_code, reason = "C calls it through pointers")]

mod boundary;
mod control;
mod draw;
mod draw_list;
mod effect;
mod loader;
mod player;
mod query;
mod shots;
