//! The pen: a click makes a corner, and a drag makes a smooth anchor.

use super::anchors::{self, paint_handles};
use super::canvas::{Canvas, Mark, REACH, toward};
use crate::ballistics::Rail;
use crate::editor::rails::{corner, xy};
use crate::editor::theme;
use crate::schema::limits;
use eframe::egui::{Color32, CursorIcon, Key, Pos2};
use kurbo::Point;

#[derive(Default)]
pub struct Pen {
    /// In the world. It joins the document only when it is finished.
    draft: Rail,
    /// The anchor whose handles the held button is drawing out.
    shaping: Option<usize>,
}

impl Pen {
    pub fn is_drawing(&self) -> bool {
        !self.draft.anchors.is_empty()
    }

    pub fn take_back(&mut self) {
        self.draft.anchors.pop();
    }

    pub fn hint(&self) -> &'static str {
        if self.is_drawing() {
            "Enter ends the rail, and a click on its first anchor closes it. Shift snaps to 15°. Esc cancels."
        } else {
            "Click for a corner. Drag for a smooth anchor."
        }
    }

    /// Returns the rail when it is finished.
    pub fn run(&mut self, canvas: &Canvas<'_>) -> Option<Rail> {
        let response = canvas.response.clone().on_hover_and_drag_cursor(CursorIcon::Crosshair);
        let mut ends = !canvas.ui.ctx().text_edit_focused()
            && canvas.ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(pointer) = canvas.pressed() {
            ends |= self.press(canvas, pointer);
        }
        let shaped = self.shaping.and_then(|index| self.draft.anchors.get_mut(index));
        if let Some((anchor, pointer)) = shaped.zip(canvas.dragged()) {
            let handle = aimed(canvas, anchor.at.point(), pointer) - anchor.at.point();
            anchor.leave = xy(handle);
            if !canvas.modifiers().alt {
                anchor.enter = xy(-handle);
            }
        }
        if canvas.is_let_go() {
            self.shaping = None;
            ends = ends || self.draft.closed;
        }
        if ends && self.draft.anchors.len() > 1 {
            return Some(std::mem::take(self).draft);
        }
        self.paint(canvas, response.hover_pos());
        None
    }

    fn is_on_first(&self, canvas: &Canvas<'_>, pointer: Pos2) -> bool {
        let first = self.draft.anchors.first().filter(|_| self.draft.anchors.len() > 1);
        first.is_some_and(|first| canvas.screen(first.at.point()).distance(pointer) < REACH)
    }

    /// Returns whether it ends the rail, as a second click on the last anchor does.
    fn press(&mut self, canvas: &Canvas<'_>, pointer: Pos2) -> bool {
        let last = self.draft.anchors.last().map(|last| last.at.point());
        if self.is_on_first(canvas, pointer) {
            self.draft.closed = true;
            self.shaping = Some(0);
        } else if last.is_some_and(|last| canvas.screen(last).distance(pointer) < REACH) {
            return true;
        } else {
            self.shaping = Some(self.draft.anchors.len());
            self.draft.anchors.push(corner(
                last.map_or(canvas.landing(pointer), |last| aimed(canvas, last, pointer)),
            ));
        }
        self.draft.anchors.len() >= limits::ANCHORS
    }

    fn paint(&self, canvas: &Canvas<'_>, pointer: Option<Pos2>) {
        let Some(last) = self.draft.anchors.last() else { return };
        canvas.line(anchors::points(canvas, &self.draft), (2.0, theme::RAIL));
        if let Some(pointer) = pointer.filter(|_| self.shaping.is_none()) {
            let closes = self.is_on_first(canvas, pointer);
            let next = if closes {
                self.draft.anchors[0].clone()
            } else {
                corner(aimed(canvas, last.at.point(), pointer))
            };
            canvas.mark(
                next.at.point(),
                if closes { Mark::Ring } else { Mark::Dot },
                Color32::WHITE,
                3.0,
            );
            let coming =
                Rail { anchors: [last.clone(), next].into_iter().collect(), closed: false };
            canvas.line(anchors::points(canvas, &coming), (1.5, theme::RAIL.gamma_multiply(0.5)));
        }
        paint_handles(
            canvas,
            self.shaping.and_then(|index| self.draft.anchors.get(index)).unwrap_or(last),
        );
        for anchor in &self.draft.anchors {
            anchors::paint_anchor(canvas, anchor, false);
        }
    }
}

/// Where the pointer puts a point, which with Shift lies at a multiple of 15° from `from`.
pub fn aimed(canvas: &Canvas<'_>, from: Point, pointer: Pos2) -> Point {
    let arm = canvas.local(pointer) - from;
    if canvas.modifiers().shift {
        from + toward(canvas.degrees(arm)) * arm.hypot().round()
    } else {
        canvas.landing(pointer)
    }
}
