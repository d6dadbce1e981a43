//! What lies behind the effect: a colour, a backdrop and the grid.

use super::canvas::Canvas;
use crate::editor::settings::Settings;
use crate::editor::widgets::{color32, image};
use crate::math::lerp;
use crate::runtime::Texture;
use crate::values::Rgb;
use eframe::egui::{Color32, Context, TextureHandle};
use kurbo::Point;
use std::sync::Arc;

pub struct Backdrop {
    texture: TextureHandle,
    pixels: Arc<Texture>,
    /// In the world, about the origin.
    area: kurbo::Rect,
}

impl Backdrop {
    pub fn new(ctx: &Context, texture: &Arc<Texture>) -> Self {
        let [width, height] = texture.size().map(f64::from);
        let side = ctx.input(|input| input.max_texture_side).min(4096) as u32;
        Self {
            texture: image::upload(ctx, texture, side),
            pixels: texture.clone(),
            area: kurbo::Rect::from_center_size(Point::ZERO, (width, height)),
        }
    }
}

/// The color behind the effect at a point of the world.
pub fn color_at(point: Point, settings: &Settings, backdrop: Option<&Backdrop>) -> Rgb {
    let Some(backdrop) = backdrop.filter(|backdrop| backdrop.area.contains(point)) else {
        return Rgb(settings.background);
    };
    let within = point - backdrop.area.origin();
    let pixel = backdrop.pixels.pixel([within.x as u32, within.y as u32]).map(f32::from);
    Rgb([0, 1, 2]
        .map(|c| (lerp(settings.background[c].into(), pixel[c], pixel[3] / 255.0) + 0.5) as u8))
}

pub fn paint(canvas: &Canvas<'_>, settings: &Settings, backdrop: Option<&Backdrop>) {
    let (painter, rect, background) =
        (canvas.ui.painter(), canvas.response.rect, color32(Rgb(settings.background)));
    painter.rect_filled(rect, 0, background);
    if let Some(Backdrop { texture, area, .. }) = backdrop {
        canvas.image(texture, *area);
    }
    if !settings.grid {
        return;
    }
    let ink = if background.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
    let mut step = settings.grid_step();
    while step * canvas.zoom < 10.0 {
        step *= 4.0;
    }
    let (first, last) = (canvas.world(rect.min), canvas.world(rect.max));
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
