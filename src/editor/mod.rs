//! The window. It changes only the document, then compiles and seeks.

// Drawing handles and fitting strokes need not be bit-identical between machines.
#![allow(clippy::disallowed_methods)]

// Each module uses only those above it.
mod words;

mod theme;

mod platform;

mod jobs;

#[cfg(target_family = "wasm")]
mod imported;

mod background;

mod edits;

mod rails;

mod settings;

mod storage;

mod state;

mod commands;

mod requests;

mod widgets;

mod panels;

mod stage;

mod dialogs;

mod actions;

mod app;

#[cfg(target_family = "wasm")]
mod page;

#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
pub use window::{run, run_without_terminal, start};
