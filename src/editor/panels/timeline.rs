//! The timeline: a ruler to scrub, and a row for each folder, each emitter and the markers.

use super::drop_target::{self, Row};
use super::emitters::{self, EmitterName};
use super::folder_row::FolderRow;
use super::time_axis::{TimeAxis, grip};
use super::timeline_bars::Bar;
use super::{markers, timeline_keys};
use crate::editor::commands::CommandStates;
use crate::editor::requests::{Edit, Request};
use crate::editor::state::{FrameGrid, Preview, Selection};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{TAP_OR_DRAG, follow_focus, named, paint_icon, paint_text};
use crate::editor::words::{tr, tr_with};
use crate::effect::Preset;
use crate::math::Ticks;
use crate::schema::limits;
use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::{
    Color32, Id, Rangef, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2,
};

const NAMES: f32 = 240.0;
const RULER: f32 = 23.0;
pub(super) const ROW: f32 = 19.0;

pub struct Timeline<'a> {
    pub preset: &'a mut Preset,
    pub selection: &'a mut Selection,
    pub commands: &'a CommandStates,
    pub preview: &'a Preview,
    pub in_frames: bool,
    pub grid: Option<&'a FrameGrid>,
}

impl Timeline<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Vec<Request> {
        let whole = ui.available_rect_before_wrap();
        let left = whole.left() + NAMES;
        let span = Rangef::new(left, (whole.right() - 16.0).max(left + 1.0));
        let length = self.preview.length().seconds();
        let axis = TimeAxis { span, length, in_frames: self.in_frames, grid: self.grid };
        let lanes = Rect::from_x_y_ranges(span.expand(6.0), whole.y_range());
        ui.painter().rect_filled(lanes, 4, theme::WELL);
        axis.paint_ruler(ui, whole);
        let below = whole.top() + RULER;
        let heading = whole.with_max_x(names_end(axis)).with_max_y(below);
        let mut requests = emitters::heading(ui, heading, self.commands);
        ui.allocate_space(vec2(whole.width(), RULER - 4.0));
        requests.extend(scrub(ui, axis, lanes.with_max_y(below), "Timeline"));
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(20.0);
        area.scroll_source(ScrollSource::MOUSE_WHEEL | ScrollSource::SCROLL_BAR).show(ui, |ui| {
            requests.extend(scrub(ui, axis, lanes.with_min_y(below), "Timeline rows"));
            ui.spacing_mut().item_spacing.y = 0.0;
            let rows = self.rows(ui, axis, &mut requests);
            let row = new_row(ui);
            requests.extend(marker_row(ui, axis, row, self.preset));
            follow_focus(ui);
            let area = whole.with_min_y(below);
            requests.extend(drop_target::show(ui, area, &rows, self.preset, self.selection));
        });
        let x = axis.x(self.preview.playhead().1.seconds());
        ui.painter().vline(x, whole.y_range(), (1.5, Color32::WHITE));
        let head =
            [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(dx, dy)| pos2(x + dx, whole.top() + dy));
        ui.painter().add(Shape::convex_polygon(head.into(), Color32::WHITE, Stroke::NONE));
        requests
    }

    fn rows(&mut self, ui: &mut Ui, axis: TimeAxis<'_>, requests: &mut Vec<Request>) -> Vec<Row> {
        let id = Id::unique("followed emitter");
        let main = self.selection.emitter;
        let is_new =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), main)) != main;
        if is_new
            && self.selection.chosen().len() == 1
            && let Some(folder) = self.preset.emitters.get(main).and_then(|it| it.folder.as_ref())
        {
            self.selection.folded.remove(folder);
        }
        // Rows just out of sight are there too, so that Tab can reach them.
        let is_near = |ui: &Ui, rect: Rect| ui.is_rect_visible(rect.expand(2.0 * ROW));
        let mut rows = Vec::new();
        let mut open_folder = None;
        for index in 0..self.preset.emitters.len() {
            let folder = self.preset.emitters[index].folder.clone();
            if let Some(name) = folder.as_ref().filter(|_| folder != open_folder) {
                let rect = new_row(ui);
                if is_near(ui, rect) {
                    let mut row = FolderRow {
                        preset: self.preset,
                        selection: self.selection,
                        name,
                        first: index,
                    };
                    requests.extend(row.name(ui, rect.with_max_x(names_end(axis)), self.commands));
                    requests.extend(row.bar(ui, axis, rect, self.preview));
                }
                rows.push(Row { rect, index, is_folder: true });
            }
            open_folder = folder;
            if open_folder.as_ref().is_some_and(|name| self.selection.folded.contains(name)) {
                continue;
            }
            let rect = new_row(ui);
            if is_near(ui, rect) {
                requests.extend(self.emitter_row(ui, axis, rect, index));
            }
            timeline_keys::rows(ui, axis, self.preset, index, index == main);
            rows.push(Row { rect, index, is_folder: false });
        }
        if let Some(row) = rows.iter().rfind(|row| row.index <= main).filter(|_| is_new) {
            ui.scroll_to_rect(row.rect, None);
        }
        rows
    }

    fn emitter_row(
        &mut self,
        ui: &Ui,
        axis: TimeAxis<'_>,
        row: Rect,
        index: usize,
    ) -> Vec<Request> {
        let Self { preset, selection, preview, commands, .. } = self;
        let is_chosen = selection.chosen().contains(&index);
        let name = EmitterName { preset, index, selection, preview, commands };
        let mut requests = name.show(ui, row.with_max_x(names_end(axis)), is_chosen);
        let alive =
            preview.findings.survey.as_ref().and_then(|survey| *survey.active.get(index)?);
        let alive = alive.map(|(from, to)| (from.seconds(), to.seconds()));
        let color = if is_chosen { theme::ACCENT } else { theme::BAR };
        let bar = Bar { ui, axis, row, index, color, cycle: preset.duration };
        for grip in bar.show(&mut preset.emitters[index], alive) {
            if grip.drag_started() && !is_chosen {
                requests.push(Edit::SelectEmitter(index).into());
            } else if grip.drag_stopped() {
                requests.push(Edit::MakeRoom.into());
            }
        }
        requests
    }
}

fn names_end(axis: TimeAxis<'_>) -> f32 {
    axis.span.min - 10.0
}

fn new_row(ui: &mut Ui) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), ROW)).1
}

fn scrub(ui: &Ui, axis: TimeAxis<'_>, rect: Rect, name: &'static str) -> Option<Request> {
    let response = named(ui.interact(rect, Id::unique(name), TAP_OR_DRAG), Role::Canvas, tr(name));
    Some(Request::Scrub(Ticks::from_seconds(axis.time_at(response.interact_pointer_pos()?.x))))
}

fn marker_row(ui: &Ui, axis: TimeAxis<'_>, row: Rect, preset: &mut Preset) -> Option<Request> {
    paint_text(ui, row.with_min_x(row.left() + 6.0), tr(markers::TITLE), 11.0, theme::FAINT);
    let lane = ui.interact(row.with_min_x(axis.span.min), Id::unique("marker row"), Sense::CLICK);
    let lane = named(lane, Role::Canvas, tr("Marker row"))
        .on_hover_text(tr("Double-click to add a marker."));
    let pointer = lane
        .interact_pointer_pos()
        .filter(|_| lane.double_clicked() && preset.markers.len() < limits::MARKERS);
    let mut is_touched = pointer.is_some();
    if let Some(pointer) = pointer {
        let time = axis.rounded(axis.time_at(pointer.x));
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
