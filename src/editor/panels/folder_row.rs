//! A folder's row: its name, and a bar for all that is in it.

use super::drop_target::DraggedRows;
use super::emitters::{menu, switches};
use super::time_axis::{TimeAxis, grip};
use super::timeline::ROW;
use super::timeline_bars::tell_of_lengthening;
use super::warnings;
use crate::editor::commands::{Command, CommandStates};
use crate::editor::edits::length::tidy;
use crate::editor::edits::{emitters, folders};
use crate::editor::requests::{Edit, Request};
use crate::editor::state::{Preview, Selection};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{drag_label, named, paint_icon, paint_text};
use crate::editor::words::{tr, tr_with};
use crate::effect::Preset;
use eframe::egui::{Id, Rect, Role, Sense, Ui, vec2};

pub struct FolderRow<'a> {
    pub preset: &'a mut Preset,
    pub selection: &'a mut Selection,
    pub name: &'a str,
    /// The emitter that comes after the row.
    pub first: usize,
}

impl FolderRow<'_> {
    fn select(&self) -> Request {
        Edit::SelectFolder(self.name.into()).into()
    }

    pub fn name(&mut self, ui: &Ui, rect: Rect, commands: &CommandStates) -> Vec<Request> {
        let name = self.name;
        let id = Id::unique(("folder", self.first));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let response = named(response, Role::ListItem, &tr_with("Folder “{}”", &[&name]));
        let mut requests = Vec::new();
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            requests.push(self.select());
        }
        if response.double_clicked() {
            requests.push(Command::Rename.into());
        }
        response.dnd_set_drag_payload(DraggedRows);
        requests.extend(menu(&response, commands));
        let members = folders::members(self.preset, name);
        let is_folded = self.selection.folded.contains(name);
        if self.selection.folder.as_deref() == Some(name) {
            ui.painter().rect_filled(rect, 3, theme::CHOSEN);
        } else if is_folded && !members.is_disjoint(&self.selection.chosen()) {
            ui.painter().rect_filled(rect, 3, theme::CHOSEN.gamma_multiply(0.5));
        } else if ui.rect_contains_pointer(rect) || response.has_focus() {
            ui.painter().rect_filled(rect, 3, theme::HEADER);
        }

        let handle = rect.with_max_x(rect.left() + 30.0);
        let fold = ui.interact(handle, id.with("fold"), Sense::click());
        if named(fold, Role::Button, &format!("{}: {name}", tr("Fold"))).clicked()
            && !self.selection.folded.remove(name)
        {
            self.selection.folded.insert(name.into());
        }
        let icons = if is_folded {
            [Icon::ChevronRight, Icon::Folder]
        } else {
            [Icon::ChevronDown, Icon::FolderOpen]
        };
        paint_icon(ui, rect.left_center() + vec2(7.0, 0.0), icons[0], theme::FAINT);
        paint_icon(ui, rect.left_center() + vec2(22.0, 0.0), icons[1], theme::LABEL);

        let mut room =
            rect.with_min_x(handle.right() + 4.0).with_max_x(rect.right() - 2.0 * ROW - 4.0);
        if is_folded {
            let all: Vec<_> = members.iter().flat_map(|&at| self.preset.warnings_of(at)).collect();
            requests.extend(warnings::badge(ui, &mut room, name, &all));
        }
        let family = emitters::families(self.preset, &members);
        let names: Vec<_> = family.iter().map(|&at| &self.preset.emitters[at].name).collect();
        let is_shown = names.iter().any(|name| self.selection.shows(name));
        paint_text(ui, room, name, 12.0, if is_shown { theme::TEXT } else { theme::FAINT });
        switches(ui, (rect, id), self.selection, name, &names);
        requests
    }

    /// A drag moves all of it in time, and a drag of its end makes it slower or faster.
    pub fn bar(
        &mut self,
        ui: &Ui,
        axis: TimeAxis<'_>,
        rect: Rect,
        preview: &Preview,
    ) -> Vec<Request> {
        let members = folders::members(self.preset, self.name);
        let tops = emitters::tops(self.preset, &members);
        let mut requests = Vec::new();
        let start = tops.iter().map(|&at| self.preset.emitters[at].start).fold(f64::MAX, f64::min);
        let survey = preview.findings.survey.as_ref();
        let active = members.iter().filter_map(|&at| *survey?.active.get(at)?);
        let Some((from, to)) = active.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return requests;
        };
        let from = from.seconds();
        let mut to = to.seconds().min(axis.length);
        let body = grip(
            ui,
            axis.bar(rect, from, to, 3.0),
            (self.first, "folder"),
            &tr_with("Start of {}", &[&self.name]),
        );
        let tail =
            Rect::from_center_size(axis.bar(rect, from, to, 3.0).right_center(), vec2(10.0, ROW));
        let tail = grip(ui, tail, (self.first, "folder end"), &tr_with("End of {}", &[&self.name]));
        if body.drag_started() || tail.drag_started() {
            requests.push(self.select());
        }
        let mut shift = 0.0;
        if let Some(new) = axis.dragged(&body, start) {
            shift = new - axis.held(&body).unwrap_or(new);
            for &top in &tops {
                let emitter = &mut self.preset.emitters[top];
                emitter.start = tidy(emitter.start + new - start);
                tell_of_lengthening(ui, &self.preset.emitters[top], self.preset.duration);
            }
        }
        let factor_id = tail.id.with("factor");
        if let Some(end) = axis.dragged(&tail, to) {
            let factor = ((end - from) / (to - from).max(1e-3)).clamp(0.05, 20.0);
            let factor = (factor * 100.0).round() / 100.0;
            drag_label(ui.ctx(), &tr_with("{}% as long", &[&(factor * 100.0).round()]), 0);
            ui.data_mut(|data| data.insert_temp(factor_id, factor));
            to = from + (to - from) * factor;
        } else if let Some(factor) = ui.data_mut(|data| data.remove_temp::<f64>(factor_id))
            && ui.input(|input| input.pointer.any_released())
        {
            requests.push(Edit::Retime(factor).into());
        }
        if body.drag_stopped() {
            requests.push(Edit::MakeRoom.into());
        }
        let is_chosen = self.selection.folder.as_deref() == Some(self.name);
        let color = if is_chosen { theme::ACCENT } else { theme::LABEL };
        let bar = axis.bar(rect, from + shift, to + shift, 5.0);
        ui.painter().rect_filled(bar.with_max_y(bar.top() + 4.0), 1, color.gamma_multiply(0.7));
        for x in [bar.left() + 1.0, bar.right() - 1.0] {
            ui.painter().vline(x, bar.y_range(), (2.0, color));
        }
        requests
    }
}
