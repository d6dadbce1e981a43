//! What lies behind the effect: a colour, a backdrop and the grid.

use super::canvas::{Canvas, Mark};
use crate::editor::rails::xy;
use crate::editor::settings::Settings;
use crate::editor::state::Backdrop;
use crate::editor::theme;
use crate::editor::widgets::{color32, image};
use crate::math::{Ticks, lerp};
use crate::values::Rgb;
use eframe::egui::{Color32, Rect, TextureFilter, TextureOptions, pos2};
use kurbo::Point;

/// The color behind the effect at a point of the world.
pub fn color_at(
    point: Point,
    time: Ticks,
    settings: &Settings,
    backdrop: Option<&Backdrop>,
) -> Rgb {
    let pixel = backdrop.and_then(|backdrop| backdrop.frame_at(time).pixel_at(point));
    let pixel = pixel.unwrap_or_default().map(f32::from);
    let alpha = pixel[3] / 255.0 * backdrop.map_or(0.0, |it| it.settings.opacity as f32);
    Rgb([0, 1, 2].map(|c| (lerp(settings.background[c].into(), pixel[c], alpha) + 0.5) as u8))
}

pub fn paint_backdrop(canvas: &Canvas<'_>, backdrop: &Backdrop, time: Ticks) {
    let frame = backdrop.frame_at(time);
    let ctx = canvas.ui.ctx();
    let side = ctx.input(|input| input.max_texture_side).min(4096) as u32;
    let sharp = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    let texture = image::uploaded(ctx, frame.texture, side, sharp);
    let corners = |it: kurbo::Rect| [Point::new(it.x0, it.y0), Point::new(it.x1, it.y1)];
    let [min, max] = corners(frame.area).map(|corner| canvas.screen(corner));
    let [first, last] = corners(frame.cell).map(|it| pos2(it.x as f32, it.y as f32));
    let area = Rect::from_min_max(min, max);
    let cell = Rect::from_min_max(first, last);
    let color = Color32::WHITE.gamma_multiply(backdrop.settings.opacity.clamp(0.0, 1.0) as f32);
    canvas.ui.painter().image(texture.id(), area, cell, color);
}

/// It is at a corner, where it is not in the way of the effect's handles.
pub fn backdrop_handle(canvas: &Canvas<'_>, backdrop: &mut Backdrop) {
    let corner = backdrop.frame_at(Ticks::ZERO).area.origin();
    if let Some(to) = canvas.grip("Backdrop position", corner, Mark::Square, theme::LABEL) {
        backdrop.settings.position = xy(backdrop.settings.position.offset() + (to - corner));
    }
}

pub fn paint_background(canvas: &Canvas<'_>, settings: &Settings) {
    canvas.ui.painter().rect_filled(canvas.response.rect, 0, color32(Rgb(settings.background)));
}

pub fn paint_grid(canvas: &Canvas<'_>, settings: &Settings) {
    let painter = canvas.ui.painter();
    let rect = canvas.response.rect;
    let background = color32(Rgb(settings.background));
    if !settings.grid {
        return;
    }
    let ink = if background.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
    let mut step = settings.grid_step();
    while step * canvas.zoom < 10.0 {
        step *= 4.0;
    }
    let first = canvas.world(rect.min);
    let last = canvas.world(rect.max);
    let lines = |from: f64, to: f64| {
        let strength = |n: i64| {
            if n == 0 {
                0.11
            } else if n % 4 == 0 {
                0.04
            } else {
                0.016
            }
        };
        ((from / step).ceil() as i64..=(to / step) as i64)
            .map(move |n| (n as f64 * step, (1.0, ink.gamma_multiply(strength(n)))))
    };
    for (x, stroke) in lines(first.x, last.x) {
        painter.vline(canvas.screen(Point::new(x, 0.0)).x, rect.y_range(), stroke);
    }
    for (y, stroke) in lines(first.y, last.y) {
        painter.hline(rect.x_range(), canvas.screen(Point::new(0.0, y)).y, stroke);
    }
}
