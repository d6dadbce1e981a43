//! Drives by the cycle, as rows of keys on the timeline.

use super::time_axis::TimeAxis;
use super::timeline::ROW;
use crate::editor::edits::drives;
use crate::editor::edits::length::tidy;
use crate::editor::theme;
use crate::editor::widgets::{TAP_OR_DRAG, color32, curve, gradient, named, paint_text};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Drive, DriveInput, Driven, Preset};
use crate::schema::limits;
use crate::values::{Curve, Key, Stop};
use eframe::egui::{Color32, CursorIcon, Id, Rect, Role, Sense, Shape, Ui, lerp, pos2, vec2};

struct KeyRow<'a> {
    ui: &'a Ui,
    axis: TimeAxis<'a>,
    rect: Rect,
    /// Seconds.
    cycle: f64,
    id: Id,
    name: &'static str,
}

/// The selected emitter has a row for each such drive. Another has dots under its bar.
pub fn rows(
    ui: &mut Ui,
    axis: TimeAxis<'_>,
    preset: &mut Preset,
    emitter: usize,
    is_selected: bool,
) {
    let cycle = preset.duration;
    let drives = preset.emitters[emitter].drives.iter_mut();
    for (index, drive) in drives.enumerate().filter(|(_, drive)| drive.by == DriveInput::Cycle) {
        if !is_selected {
            for at in drive
                .curve
                .iter()
                .map(|key| key.at)
                .chain(drive.gradient.iter().map(|stop| stop.at))
            {
                ui.painter().circle_filled(
                    pos2(axis.x(at * cycle), ui.cursor().top() - 2.0),
                    2.0,
                    theme::DRIVEN,
                );
            }
            continue;
        }
        let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
        let name = tr(drives::label(drive.property));
        let label = rect.with_min_x(rect.left() + 28.0).with_max_x(axis.span.min - 10.0);
        paint_text(ui, label, name, 11.0, theme::DRIVEN);
        let rect = Rect::from_x_y_ranges(axis.x(0.0)..=axis.x(cycle), rect.y_range());
        KeyRow { ui, axis, rect, cycle, id: Id::unique(("keys", emitter, index)), name }
            .show(drive);
    }
}

impl KeyRow<'_> {
    fn show(&self, drive: &mut Drive) {
        let tip =
            tr("Double-click to add a key. Drag one to move it, or right-click to remove it.");
        let lane = self.ui.interact(self.rect, self.id, Sense::CLICK);
        let lane =
            named(lane, Role::Canvas, &tr_with("Keys of {}", &[&self.name])).on_hover_text(tip);
        let share = |x: f32| {
            (f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0) * 1e3).round()
                / 1e3
        };
        let added = lane
            .interact_pointer_pos()
            .filter(|_| lane.double_clicked())
            .map(|pointer| share(pointer.x));
        let added = added.filter(|_| drive.curve.len().max(drive.gradient.len()) < limits::KEYS);
        if drive.property == Driven::Color {
            let colors = gradient::samples(&drive.gradient, &Curve::EMPTY);
            drive.gradient.extend(added.map(|at| Stop {
                at,
                value: colors[(at * 255.0) as usize].0,
                ..Stop::default()
            }));
            self.ui.painter().hline(self.rect.x_range(), self.rect.center().y, (1.0, theme::LINE));
            return self.keys(&mut drive.gradient, |stop| (&mut stop.at, color32(stop.value)));
        }
        let values = curve::samples(&drive.curve, None);
        let results = drive.results();
        let point = |(n, value): (usize, &f32)| {
            let high = (value - results.0 as f32) / (results.1 - results.0).max(1e-6) as f32;
            pos2(
                lerp(self.rect.x_range(), n as f32 / 255.0),
                self.rect.bottom() - 2.0 - high * (ROW - 4.0),
            )
        };
        self.ui.painter().line(
            values.iter().enumerate().map(point).collect(),
            (1.0, theme::DRIVEN.gamma_multiply(0.5)),
        );
        let value = |at: f64| (f64::from(values[(at * 255.0) as usize]) * 100.0).round() / 100.0;
        let ease = drive.curve.first().map(|key| key.ease).unwrap_or_default();
        drive.curve.extend(added.map(|at| Key { at, value: value(at), ease, ..Key::default() }));
        self.keys(&mut drive.curve, |key| (&mut key.at, theme::DRIVEN));
    }

    fn keys<T>(&self, keys: &mut Vec<T>, parts: fn(&mut T) -> (&mut f64, Color32)) {
        let mut number = 0;
        let mut is_dropped = false;
        keys.retain_mut(|key| {
            number += 1;
            let (at, color) = parts(key);
            let middle = pos2(self.axis.x(*at * self.cycle), self.rect.center().y);
            let response = self.ui.interact(
                Rect::from_center_size(middle, vec2(12.0, ROW)),
                self.id.with(number),
                TAP_OR_DRAG,
            );
            let name = tr_with("Key {} of {}", &[&number, &self.name]);
            let response = named(response, Role::Canvas, &name)
                .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            if let Some(time) = self.axis.dragged(&response, *at * self.cycle) {
                *at = tidy(time / self.cycle).min(1.0);
            }
            is_dropped |= response.drag_stopped();
            let corners = [(0.0, -5.5), (5.5, 0.0), (0.0, 5.5), (-5.5, 0.0)]
                .map(|corner| middle + corner.into());
            let edge = if response.hovered() { Color32::WHITE } else { theme::WELL };
            self.ui.painter().add(Shape::convex_polygon(corners.into(), color, (1.0, edge)));
            !response.secondary_clicked()
        });
        // A key keeps its number while it is held.
        if is_dropped
            || self.ui.ctx().read_response(self.id).is_some_and(|lane| lane.double_clicked())
        {
            let mut placed: Vec<(f64, T)> =
                keys.drain(..).map(|mut key| (*parts(&mut key).0, key)).collect();
            placed.sort_by(|a, b| a.0.total_cmp(&b.0));
            keys.extend(placed.into_iter().map(|key| key.1));
        }
    }
}
