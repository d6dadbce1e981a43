//! The pipette: the color of the effect and the backdrop under the pointer.

use super::canvas::Canvas;
use super::scenery;
use super::shown_emitters;
use crate::editor::settings::Settings;
use crate::editor::state::{Backdrop, Preview, Selection};
use crate::editor::widgets::pipette;
use crate::effect::{Finish, Preset};
use crate::math::Vec2;
use crate::render::{Finisher, Projection};
use crate::values::Rgb;
use eframe::egui::{CursorIcon, Key};

pub const HINT: &str = "Click to take a color from the effect or the backdrop. Esc cancels.";

pub fn run(
    canvas: &Canvas<'_>,
    (preset, selection): (&Preset, &Selection),
    preview: &mut Preview,
    settings: &Settings,
    backdrop: Option<&Backdrop>,
) {
    let ctx = canvas.ui.ctx();
    let response = canvas.response.clone().on_hover_cursor(CursorIcon::Crosshair);
    if ctx.input(|input| input.key_pressed(Key::Escape)) {
        return pipette::answer(ctx, None);
    }
    let Some(point) =
        response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| canvas.world(at))
    else {
        return;
    };
    let behind = scenery::color_at(point, preview.playhead().1, settings, backdrop);
    let finish = if settings.finish || preset.finish.in_games {
        Finish { motion_blur: 0.0, ..preset.finish.clone() }
    } else {
        Finish::default()
    };
    let scale = if finish.does_nothing() { canvas.zoom } else { 1.0 };
    let projection = Projection {
        scale: scale as f32,
        shift: Vec2::new(0.5, 0.5) - (point.to_vec2() * scale).into(),
    };
    let drawn = preview.player.as_mut().and_then(|player| {
        let shown = shown_emitters(player, selection);
        let mut finisher = Finisher::new(&finish, [1, 1], projection, Some(behind)).ok()?;
        let [red, green, blue, _] =
            finisher.expose(player.smooth_batches(&shown)).ok()??.image().get_pixel(0, 0).0;
        Some(Rgb([red, green, blue]))
    });
    pipette::answer(ctx, Some(drawn.unwrap_or(behind)));
}
