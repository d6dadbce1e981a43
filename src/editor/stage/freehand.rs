//! The freehand tool: one stroke, fitted to a few anchors.

use super::canvas::{Canvas, REACH};
use crate::ballistics::Rail;
use crate::editor::rails::{fit, reshape};
use crate::editor::theme;
use eframe::egui::{CursorIcon, Event};
use kurbo::Point;

pub const HINT: &str = "Draw the rail in one stroke. End where you began to close it.";
/// How far the rail may stray from the stroke, in points on the screen.
const TOLERANCE: f64 = 2.0;

#[derive(Default)]
pub struct Freehand {
    stroke: Vec<Point>,
}

impl Freehand {
    pub fn is_drawing(&self) -> bool {
        !self.stroke.is_empty()
    }

    /// Returns the rail when it is finished.
    pub fn run(&mut self, canvas: &Canvas<'_>) -> Option<Rail> {
        canvas.response.clone().on_hover_and_drag_cursor(CursorIcon::Crosshair);
        let pressed = canvas.pressed();
        if pressed.is_none() && !self.is_drawing() {
            return None;
        }
        // Every move counts, since a quick hand makes several in a frame.
        canvas.ui.input(|input| {
            let mut is_down = pressed.is_none();
            for event in &input.events {
                match event {
                    Event::PointerButton { pos, pressed, .. } => {
                        is_down = *pressed;
                        self.stroke.push(canvas.world(*pos));
                    }
                    Event::PointerMoved(pos) if is_down => self.stroke.push(canvas.world(*pos)),
                    _ => {}
                }
            }
        });
        canvas.line(self.stroke.iter().copied(), (2.0, theme::RAIL));
        canvas.is_let_go().then(|| finish(std::mem::take(&mut self.stroke), canvas.zoom)).flatten()
    }
}

fn finish(mut stroke: Vec<Point>, zoom: f64) -> Option<Rail> {
    let first = *stroke.first()?;
    let last = *stroke.last()?;
    let near = 2.0 * f64::from(REACH) / zoom;
    let farthest = stroke.iter().map(|point| point.distance(first)).fold(0.0, f64::max);
    let closes = first.distance(last) < near && farthest > 3.0 * near;
    stroke.extend(closes.then_some(first));
    let mut rail = fit::stroke(&stroke, TOLERANCE / zoom);
    if closes {
        reshape::close(&mut rail);
    }
    rail.anchors.truncate(crate::schema::limits::ANCHORS);
    (farthest > near / 2.0 && rail.anchors.len() > 1).then_some(rail)
}
