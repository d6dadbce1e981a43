//! Plays one preset under the mouse.

use crate::live::Live;
use crate::painter::Painter;
use macroquad::prelude::*;
use std::error::Error;
use std::path::PathBuf;

pub async fn run(file: PathBuf) -> Result<(), Box<dyn Error>> {
    let mut live = Live::load(file)?;
    let mut painter = Painter::new()?;
    let mut player = live.effect.play();
    while !is_key_pressed(KeyCode::Escape) {
        if live.reload() {
            player.set_effect(&live.effect);
        }
        if player.is_idle() {
            player.restart_with_seed(rand::rand().into());
        }
        // The mouse reads (0, 0) until it first enters the window.
        let place = match mouse_position() {
            (0.0, 0.0) => [screen_width() / 2.0, screen_height() / 2.0],
            mouse => mouse.into(),
        };
        player.set_position(place);
        if is_mouse_button_pressed(MouseButton::Left)
            && let Err(refusal) = player.trigger(place)
        {
            eprintln!("{refusal}");
        }
        player.advance(get_frame_time());

        clear_background(Color::from_hex(0x20242e));
        painter.draw(&mut player);
        let count = player.live_count();
        draw_text(format!("{count} live. Click to trigger."), 16.0, 26.0, 16.0, LIGHTGRAY);
        live.show_problem();
        next_frame().await;
    }
    Ok(())
}
