//! The timeline: a ruler to scrub, and for each emitter its name and a bar with its bursts.

use super::emitters::{self, EmitterName};
use super::{markers, timeline_keys};
use crate::editor::commands::CommandStates;
use crate::editor::edits;
use crate::editor::requests::{Edit, Request};
use crate::editor::state::{Preview, Selection};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::number::{round_step, short};
use crate::editor::widgets::{TAP_OR_DRAG, follow_focus, named, paint_icon, paint_text};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Burst, Emitter, Preset, Starts};
use crate::math::Ticks;
use crate::schema::{Unit, Whole, limits};
use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::{
    Align2, Color32, CursorIcon, Id, Rangef, Rect, Response, Role, ScrollArea, Sense, Shape,
    Stroke, Ui, pos2, vec2,
};

const NAMES: f32 = 240.0;
const RULER: f32 = 23.0;
pub(super) const ROW: f32 = 19.0;
/// Firings of one burst that are marked, at most.
const MAX_MARKS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct TimeAxis {
    pub span: Rangef,
    length: f64,
    frames: bool,
}

impl TimeAxis {
    pub fn x(self, seconds: f64) -> f32 {
        self.span.min + self.span.span() * (seconds / self.length).clamp(0.0, 1.0) as f32
    }

    fn seconds(self, points: f32) -> f64 {
        f64::from(points / self.span.span().max(1.0)) * self.length
    }

    fn bar(self, row: Rect, from: f64, to: f64, inset: f32) -> Rect {
        Rect::from_x_y_ranges(
            self.x(from)..=self.x(to).max(self.x(from) + 2.0),
            row.y_range().shrink(inset),
        )
    }

    /// Where a drag has taken a time that was `seconds` when it began.
    pub fn dragged(self, response: &Response, seconds: f64) -> Option<f64> {
        let ctx = &response.ctx;
        if response.drag_started() {
            ctx.data_mut(|data| data.insert_temp(response.id, seconds));
        }
        let moved = response.total_drag_delta().filter(|moved| moved.x != 0.0)?;
        let time = ctx.data(|data| data.get_temp::<f64>(response.id))? + self.seconds(moved.x);
        let fine = if self.frames { 60.0 } else { 100.0 };
        let grain = if ctx.input(|input| input.modifiers.command) { 4.0 } else { fine };
        Some(((time * grain).round() / grain).clamp(0.0, limits::SECONDS))
    }
}

pub struct Timeline<'a> {
    pub preset: &'a mut Preset,
    pub selection: &'a mut Selection,
    pub commands: &'a CommandStates,
    pub preview: &'a Preview,
    pub in_frames: bool,
}

impl Timeline<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Vec<Request> {
        let mut requests = Vec::new();
        let whole = ui.available_rect_before_wrap();
        let span = Rangef::new(
            whole.left() + NAMES,
            (whole.right() - 16.0).max(whole.left() + NAMES + 1.0),
        );
        let axis =
            TimeAxis { span, length: self.preview.length().seconds(), frames: self.in_frames };
        let lanes = Rect::from_x_y_ranges(span.expand(6.0), whole.y_range());
        ui.painter().rect_filled(lanes, 4, theme::WELL);
        ruler(ui, axis, whole);
        let names = whole.with_max_x(span.min - 10.0);
        requests.extend(emitters::heading(
            ui,
            names.with_max_y(whole.top() + RULER),
            self.commands,
        ));
        ui.allocate_space(vec2(whole.width(), RULER - 4.0));
        requests.extend(scrub(ui, axis, lanes.with_max_y(lanes.top() + RULER), "Timeline"));
        ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(ScrollSource::MOUSE_WHEEL | ScrollSource::SCROLL_BAR)
            .min_scrolled_height(20.0)
            .show(ui, |ui| {
                requests.extend(scrub(
                    ui,
                    axis,
                    lanes.with_min_y(lanes.top() + RULER),
                    "Timeline rows",
                ));
                ui.spacing_mut().item_spacing.y = 0.0;
                let (chosen, mut rows) = (self.selection.chosen(), Vec::new());
                for index in 0..self.preset.emitters.len() {
                    let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                    let Self { preset, selection, preview, commands, .. } = &mut self;
                    let (name, is_chosen) = (
                        EmitterName { preset, index, selection, preview, commands },
                        chosen.contains(&index),
                    );
                    // Rows just out of sight are there too, so that Tab can reach them.
                    if ui.is_rect_visible(rect.expand(2.0 * ROW)) {
                        requests.extend(name.show(ui, rect.with_max_x(names.right()), is_chosen));
                        requests.extend(self.row(ui, axis, rect, index, is_chosen));
                    }
                    timeline_keys::rows(
                        ui,
                        axis,
                        self.preset,
                        index,
                        index == self.selection.emitter,
                    );
                    rows.push(rect);
                }
                let row = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                requests.extend(marker_row(ui, axis, row, self.preset));
                let (id, main) = (Id::unique("followed emitter"), self.selection.emitter);
                if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), main)) != main
                {
                    rows.get(main).inspect(|&row| ui.scroll_to_rect(*row, None));
                }
                follow_focus(ui);
                requests.extend(emitters::drop_target(
                    ui,
                    whole.with_min_y(whole.top() + RULER),
                    &rows,
                    self.preset,
                    self.selection,
                ));
            });
        let x = axis.x(self.preview.playhead().1.seconds());
        ui.painter().vline(x, whole.y_range(), (1.5, Color32::WHITE));
        let head =
            [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(dx, dy)| pos2(x + dx, whole.top() + dy));
        ui.painter().add(Shape::convex_polygon(head.into(), Color32::WHITE, Stroke::NONE));
        requests
    }

    fn row(
        &mut self,
        ui: &Ui,
        axis: TimeAxis,
        rect: Rect,
        index: usize,
        chosen: bool,
    ) -> Option<Request> {
        let cycle = self.preset.duration;
        let active =
            self.preview.findings.survey.as_ref().and_then(|survey| *survey.active.get(index)?);
        let active = active.map(|(from, to)| (from.seconds(), to.seconds()));
        let emitter = &mut self.preset.emitters[index];

        let color = if chosen { theme::ACCENT } else { theme::BAR };
        let mut touched = false;
        if emitter.parent.is_none() {
            active.inspect(|&(from, to)| {
                _ = ui.painter().rect_filled(
                    axis.bar(rect, from, to, 7.0),
                    1,
                    color.gamma_multiply(0.35),
                )
            });
            touched |= root_bar(ui, axis, rect, (index, emitter), cycle, color);
        } else if let Some((from, to)) = active {
            // Its start counts from each parent's moment, so its bar shows when its particles live.
            let response = grip(
                ui,
                axis.bar(rect, from, to, 3.0),
                (index, "child"),
                &tr_with("Start of {}", &[&emitter.name]),
            );
            let before = ui
                .data(|data| data.get_temp(response.id))
                .filter(|_| response.dragged() && !response.drag_started());
            emitter.start = axis.dragged(&response, emitter.start).unwrap_or(emitter.start);
            let shift = emitter.start - before.unwrap_or(emitter.start);
            ui.painter().rect_filled(
                axis.bar(rect, from + shift, to + shift, 5.0),
                3,
                color.gamma_multiply(0.5),
            );
            touched |= response.drag_started();
        }
        (touched && !chosen).then_some(Edit::SelectEmitter(index).into())
    }
}

fn scrub(ui: &Ui, axis: TimeAxis, rect: Rect, name: &'static str) -> Option<Request> {
    let response = named(ui.interact(rect, Id::unique(name), TAP_OR_DRAG), Role::Canvas, tr(name));
    let pointer = response.interact_pointer_pos()?;
    Some(Request::Scrub(Ticks::from_seconds(axis.seconds(pointer.x - axis.span.min))))
}

fn ruler(ui: &Ui, axis: TimeAxis, whole: Rect) {
    let factor = Unit::Seconds.display(axis.frames).factor;
    let step = round_step(axis.seconds(48.0) * factor) / factor;
    for time in (0..).map(|n| f64::from(n) * step).take_while(|time| *time <= axis.length + 1e-9) {
        let x = axis.x(time);
        ui.painter().vline(x, whole.y_range().shrink(2.0), (1.0, theme::HEADER));
        if x < axis.span.max - 24.0 {
            ui.painter().text(
                pos2(x + 4.0, whole.top() + 3.0),
                Align2::LEFT_TOP,
                short(time * factor),
                theme::small(),
                theme::FAINT,
            );
        }
    }
}

fn grip(ui: &Ui, rect: Rect, id: impl std::hash::Hash + std::fmt::Debug, name: &str) -> Response {
    let response = ui.interact(rect, Id::unique(("timeline", id)), Sense::DRAG);
    named(response, Role::Canvas, name)
        .on_hover_text(name)
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}

/// When a burst fires within `span`, counted from its first time.
fn shot_times(burst: &Burst, span: f64) -> Vec<f64> {
    burst.levels().filter(|level| level.interval > 0.0).fold(vec![0.0], |inner, level| {
        let starts =
            (0..level.count.0).map(|n| n as f64 * level.interval).take_while(|time| *time < span);
        let all = starts.flat_map(|start| inner.iter().map(move |time| start + time));
        all.filter(|time| *time < span).take(MAX_MARKS).collect()
    })
}

/// The timeline's own markers. A double click adds one.
fn marker_row(ui: &Ui, axis: TimeAxis, row: Rect, preset: &mut Preset) -> Option<Request> {
    paint_text(ui, row.with_min_x(row.left() + 6.0), tr(markers::TITLE), 11.0, theme::FAINT);
    let lane = ui.interact(row.with_min_x(axis.span.min), Id::unique("marker row"), Sense::CLICK);
    let lane = named(lane, Role::Canvas, tr("Marker row"))
        .on_hover_text(tr("Double-click to add a marker."));
    let pointer = lane
        .interact_pointer_pos()
        .filter(|_| lane.double_clicked() && preset.markers.len() < limits::MARKERS);
    let mut is_touched = pointer.is_some();
    if let Some(pointer) = pointer {
        let time = (axis.seconds(pointer.x - axis.span.min) * 100.0).round() / 100.0;
        let marker = markers::new(&preset.markers, time);
        preset.markers.push(marker);
    }
    for (number, marker) in preset.markers.iter_mut().enumerate() {
        let at = pos2(axis.x(marker.time), row.center().y);
        paint_icon(ui, at + vec2(4.0, 0.0), Icon::Flag, theme::TARGET);
        paint_text(ui, row.with_min_x(at.x + 14.0), &marker.name, 10.0, theme::TARGET);
        let name = tr_with("Marker “{}”", &[&marker.name]);
        let flag = grip(ui, Rect::from_center_size(at, vec2(16.0, ROW)), ("marker", number), &name);
        marker.time = axis.dragged(&flag, marker.time).unwrap_or(marker.time);
        is_touched |= flag.drag_started();
    }
    is_touched.then(|| Edit::ShowField(vec!["markers".into()]).into())
}

/// The bar and the bursts of an emitter that has no parent. Returns whether any was grabbed.
fn root_bar(
    ui: &Ui,
    axis: TimeAxis,
    rect: Rect,
    (index, e): (usize, &mut Emitter),
    cycle: f64,
    color: Color32,
) -> bool {
    let end = e.duration.map_or(cycle, |duration| (e.start + duration).min(cycle));
    let bar = axis.bar(rect, e.start, end, 3.0);
    let streams = edits::streams(e);
    ui.painter().rect_filled(bar, 3, color.gamma_multiply(if streams { 0.75 } else { 0.22 }));
    let cue = match (&e.starts, &e.until) {
        (Starts::On(name), _) => Some(tr_with("after “{}”", &[name])),
        (Starts::Part(name), _) => Some(tr_with("part “{}”", &[name])),
        (Starts::FirstPart, _) => Some(tr("first part").to_owned()),
        (Starts::OnStop, _) => Some(tr("after the stop").to_owned()),
        (_, Some(name)) => Some(tr_with("until “{}”", &[name])),
        (Starts::Once, _) => Some(tr("once").to_owned()),
        (Starts::Cycle, None) => None,
    };
    // Ticks keep to the bottom of a bar that has words in it.
    let ticks = if cue.is_some() {
        Rangef::new(rect.bottom() - 5.0, rect.bottom() - 1.0)
    } else {
        rect.y_range().shrink(5.0)
    };
    cue.inspect(|cue| {
        paint_text(
            ui,
            bar.with_min_x(bar.left() + 10.0),
            cue,
            10.0,
            if streams { theme::WELL } else { theme::TEXT },
        )
    });
    let body = grip(ui, bar, (index, "body"), &tr_with("Start of {}", &[&e.name]));
    e.start =
        axis.dragged(&body, e.start).map_or(e.start, |start| start.min((cycle - 0.01).max(0.0)));
    let tail = Rect::from_center_size(bar.right_center(), vec2(10.0, ROW));
    let tail = grip(ui, tail, (index, "end"), &tr_with("End of {}", &[&e.name]));
    if let Some(end) = axis.dragged(&tail, end) {
        e.duration = (end < cycle).then(|| (((end - e.start) * 1e6).round() / 1e6).max(0.01));
    }
    let mut touched = body.drag_started() || tail.drag_started();
    for (number, burst) in e.emission.bursts.iter_mut().enumerate() {
        let first = e.start + burst.time;
        for time in shot_times(burst, end - first).into_iter().skip(1) {
            ui.painter().vline(axis.x(first + time), ticks, (1.5, color));
        }
        let middle = pos2(axis.x(first), rect.center().y);
        let corners =
            [(0.0, -6.0), (5.0, 0.0), (0.0, 6.0), (-5.0, 0.0)].map(|corner| middle + corner.into());
        ui.painter().add(Shape::convex_polygon(corners.into(), theme::TEXT, (1.0, theme::WELL)));
        let name = tr_with("Burst {} of {}", &[&(number + 1), &e.name]);
        let mark =
            grip(ui, Rect::from_center_size(middle, vec2(12.0, ROW)), (index, number), &name);
        if let Some(time) = axis.dragged(&mark, burst.time) {
            (burst.seed, burst.time) =
                (Some(Whole(burst.resolved_seed())), time.min((end - e.start - 0.01).max(0.0)));
        }
        touched |= mark.drag_started();
    }
    touched
}
