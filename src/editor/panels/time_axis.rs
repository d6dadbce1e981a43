//! Where times lie on the timeline, and its ruler.

use crate::editor::state::FrameGrid;
use crate::editor::theme;
use crate::editor::widgets::named;
use crate::editor::widgets::number::{round_step, short};
use crate::math::Ticks;
use crate::schema::{Unit, limits};
use eframe::egui::{Align2, CursorIcon, Id, Rangef, Rect, Response, Role, Sense, Ui, pos2};

/// The least room for one of the ruler's times, and for one of its frames, in points.
const TIME_ROOM: f32 = 48.0;
const FRAME_ROOM: f32 = 24.0;

#[derive(Clone, Copy)]
pub struct TimeAxis<'a> {
    pub span: Rangef,
    /// Seconds.
    pub length: f64,
    /// Times are shown in sixtieths of a second.
    pub in_frames: bool,
    /// The frames that it counts, if it does not count time.
    pub grid: Option<&'a FrameGrid>,
}

impl TimeAxis<'_> {
    pub fn x(self, seconds: f64) -> f32 {
        self.span.min + self.span.span() * (seconds / self.length).clamp(0.0, 1.0) as f32
    }

    fn seconds(self, points: f32) -> f64 {
        f64::from(points / self.span.span().max(1.0)) * self.length
    }

    /// The time at a place, or the start of the nearest frame.
    pub fn time_at(self, x: f32) -> f64 {
        let seconds = self.seconds(x - self.span.min).max(0.0);
        self.grid.map_or(seconds, |grid| grid.snapped(seconds))
    }

    /// A time that is fit to be stored.
    pub fn rounded(self, seconds: f64) -> f64 {
        let grain = if self.in_frames { 60.0 } else { 100.0 };
        self.grid.map_or((seconds * grain).round() / grain, |grid| grid.snapped(seconds))
    }

    pub fn bar(self, row: Rect, from: f64, to: f64, inset: f32) -> Rect {
        let across = self.x(from)..=self.x(to).max(self.x(from) + 2.0);
        Rect::from_x_y_ranges(across, row.y_range().shrink(inset))
    }

    /// The time that a drag began with.
    pub fn held(self, response: &Response) -> Option<f64> {
        response.ctx.data(|data| data.get_temp(response.id)).filter(|_| response.dragged())
    }

    /// Where a drag has taken a time that was `seconds` when it began. Ctrl snaps it to quarter seconds.
    pub fn dragged(self, response: &Response, seconds: f64) -> Option<f64> {
        if response.drag_started() {
            response.ctx.data_mut(|data| data.insert_temp(response.id, seconds));
        }
        let moved = response.total_drag_delta().filter(|moved| moved.x != 0.0)?;
        let time = self.held(response)? + self.seconds(moved.x);
        let is_coarse = response.ctx.input(|input| input.modifiers.command);
        let time = if is_coarse { (time * 4.0).round() / 4.0 } else { self.rounded(time) };
        Some(time.clamp(0.0, limits::SECONDS))
    }

    /// Each mark's seconds, and the number that it shows.
    fn marks(self) -> Vec<(f64, f64)> {
        let mark = |n: u32| match self.grid {
            Some(grid) => {
                let frames = grid.number_at(Ticks::from_seconds(self.length)) as f64;
                let step = round_step(frames * f64::from(FRAME_ROOM / self.span.span().max(1.0)));
                let number = f64::from(n) * step.max(1.0);
                (grid.start_of(number as i64).seconds(), number)
            }
            None => {
                let factor = Unit::Seconds.display(self.in_frames).factor;
                let shown = f64::from(n) * round_step(self.seconds(TIME_ROOM) * factor);
                (shown / factor, shown)
            }
        };
        (0..).map(mark).take_while(|mark| mark.0 <= self.length + 1e-9).collect()
    }

    pub fn paint_ruler(self, ui: &Ui, whole: Rect) {
        for (time, number) in self.marks() {
            let x = self.x(time);
            ui.painter().vline(x, whole.y_range().shrink(2.0), (1.0, theme::HEADER));
            if x < self.span.max - 24.0 {
                let corner = pos2(x + 4.0, whole.top() + 3.0);
                ui.painter().text(
                    corner,
                    Align2::LEFT_TOP,
                    short(number),
                    theme::small(),
                    theme::FAINT,
                );
            }
        }
    }
}

/// Something that is dragged along the timeline.
pub fn grip(
    ui: &Ui,
    rect: Rect,
    id: impl std::hash::Hash + std::fmt::Debug,
    name: &str,
) -> Response {
    let response = ui.interact(rect, Id::unique(("timeline", id)), Sense::DRAG);
    named(response, Role::Canvas, name)
        .on_hover_text(name)
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}
