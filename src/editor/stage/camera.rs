//! Which part of the world the stage shows.

use crate::render::Projection;
use eframe::egui::{self, Rect, Ui};
use kurbo::{Affine, Point, Vec2};

const ZOOMS: (f64, f64) = (0.02, 64.0);

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub center: Point,
    /// Points on the screen to a pixel of the effect.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Point::ZERO, zoom: 1.0 }
    }
}

fn widen(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

impl Camera {
    pub fn showing(area: kurbo::Rect, size: egui::Vec2, closest: f64) -> Self {
        let room = widen(size) - Vec2::new(16.0, 16.0);
        let zoom = (room.x / area.width().max(1.0)).min(room.y / area.height().max(1.0));
        let is_sound = area.is_finite() && area.center().to_vec2().hypot() < 1e7;
        if is_sound {
            Self { center: area.center().round(), zoom: zoom.clamp(ZOOMS.0, closest) }
        } else {
            Self::default()
        }
    }

    pub fn shaken(self, by: Vec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    pub fn sees(self, area: kurbo::Rect, size: egui::Vec2) -> bool {
        let size = (widen(size) / self.zoom).to_size();
        kurbo::Rect::from_center_size(self.center, size).contains_rect(area)
    }

    pub fn screen_from_world(self, rect: Rect) -> Affine {
        let middle = widen(rect.center().round().to_vec2());
        Affine::translate(middle)
            * Affine::scale(self.zoom)
            * Affine::translate(-self.center.to_vec2())
    }

    pub fn projection(self, rect: Rect) -> Projection {
        let shift = self.screen_from_world(rect).translation() - widen(rect.min.to_vec2());
        Projection { scale: self.zoom as f32, shift: shift.into() }
    }

    /// Pans and zooms, over handles too.
    pub fn steer(&mut self, ui: &Ui, rect: Rect) {
        let is_over = ui.rect_contains_pointer(rect);
        let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
        ui.input(|input| {
            let pointer = &input.pointer;
            let began_here = pointer.press_origin().is_some_and(|origin| rect.contains(origin));
            if began_here && is_free && (pointer.middle_down() || pointer.secondary_down()) {
                self.center -= widen(pointer.delta()) / self.zoom;
            }
            let factor =
                f64::from(input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            if let Some(at) = pointer.hover_pos().filter(|_| is_over && factor != 1.0) {
                let arm = widen(at - rect.center().round());
                let zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
                *self = Self { center: self.center + arm / self.zoom - arm / zoom, zoom };
            }
        });
    }
}
