//! The panels around the stage.

mod ballistic;
mod births;
mod bookmark;
pub mod browser;
mod color;
mod control;
mod drives;
pub mod effect;
pub mod emitters;
pub mod finish;
pub mod graphs;
pub mod inspector;
pub mod library;
mod look;
pub mod markers;
pub mod menus;
mod physics;
mod rail;
mod references;
mod sprite;
mod style;
pub mod timeline;
mod timeline_keys;
pub mod transport;
