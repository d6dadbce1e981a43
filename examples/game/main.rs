//! Arcspark in a game, on macroquad.
//!
//! - `cargo run --example game` plays a small bullet-dodging game.
//! - `cargo run --example game -- FILE.ron` plays that preset under the mouse.
//!
//! Save a preset in the editor while either runs, and it reloads.

mod dodge;
mod live;
mod painter;
mod viewer;

use macroquad::prelude::Conf;
use std::process::exit;

fn window() -> Conf {
    let window_title = "Arcspark example".into();
    Conf { window_title, window_width: 960, window_height: 640, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let outcome = match std::env::args_os().nth(1) {
        Some(file) => viewer::run(file.into()).await,
        None => dodge::run().await,
    };
    if let Err(error) = outcome {
        eprintln!("{error}");
        exit(1);
    }
}
