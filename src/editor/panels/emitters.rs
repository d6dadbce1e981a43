//! The names at the left of the timeline, in draw order.

use super::drop_target::DraggedRows;
use super::timeline::ROW;
use super::warnings;
use crate::editor::commands::Command::{self, *};
use crate::editor::commands::CommandStates;
use crate::editor::edits::templates::Template;
use crate::editor::edits::{emitters, folders};
use crate::editor::requests::{Edit, Request};
use crate::editor::state::{Preview, Selection};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, named, overlay, paint_icon, paint_text};
use crate::editor::words::{grouped, tr, tr_with};
use crate::effect::Preset;
use crate::schema::Step;
use eframe::egui::{Id, Popup, Rect, Response, Role, Sense, Ui, pos2, vec2};
use std::collections::HashSet;

pub const INDENT: f32 = 12.0;

const MENU: [Command; 12] = [
    Rename,
    Group,
    Ungroup,
    Duplicate,
    DuplicateInStep,
    AddChild,
    Copy,
    ScaleSelection,
    RecolorSelection,
    Raise,
    Lower,
    Delete,
];

/// What a right click on a row offers.
pub fn menu(row: &Response, commands: &CommandStates) -> Vec<Request> {
    let items =
        |ui: &mut Ui| MENU.into_iter().filter_map(|it| commands.menu_item(ui, it)).collect();
    Popup::context_menu(row).show(items).map(|shown| shown.inner).unwrap_or_default()
}

pub fn heading(ui: &mut Ui, rect: Rect, commands: &CommandStates) -> Vec<Request> {
    paint_text(ui, rect, &tr("Emitters").to_uppercase(), 11.0, theme::LABEL);
    let ui = &mut overlay(ui, rect);
    ui.spacing_mut().item_spacing.x = 0.0;
    let buttons = [
        (Delete, Icon::Trash2),
        (Lower, Icon::ArrowDown),
        (Raise, Icon::ArrowUp),
        (Duplicate, Icon::Copy),
        (Group, Icon::FolderPlus),
    ];
    let mut clicked: Vec<Request> = buttons
        .into_iter()
        .filter_map(|(command, icon)| commands.icon_button(ui, command, icon))
        .collect();
    Popup::menu(&widgets::icon_button(ui, Icon::Plus, "Add an emitter")).show(|ui| {
        use Template::*;
        let offered = [Bullet, Burst, Flash, Sprite, Stream, Ribbon, Projectile].into_iter();
        clicked.extend(offered.filter_map(|template| commands.menu_item(ui, Add(template))));
    });
    clicked.into_iter().flat_map(|request| [Edit::FocusEmitters.into(), request]).collect()
}

pub struct EmitterName<'a> {
    pub preset: &'a Preset,
    pub index: usize,
    pub selection: &'a mut Selection,
    pub preview: &'a Preview,
    pub commands: &'a CommandStates,
}

impl EmitterName<'_> {
    pub fn show(self, ui: &Ui, rect: Rect, is_chosen: bool) -> Vec<Request> {
        let index = self.index;
        let name = &self.preset.emitters[self.index].name;
        let mut requests = Vec::new();
        let response = named(
            ui.interact(rect, Id::unique(("emitter", index)), Sense::click_and_drag()),
            Role::ListItem,
            name,
        );
        let held = ui.input(|input| input.modifiers);
        requests.extend(match response.clicked() {
            true if held.command => Some(Edit::ToggleEmitter(index).into()),
            true if held.shift => Some(Edit::SelectUpTo(index).into()),
            true => Some(Edit::SelectEmitter(index).into()),
            false if !(response.secondary_clicked() || response.drag_started()) => None,
            false if is_chosen => Some(Edit::FocusEmitters.into()),
            false => Some(Edit::SelectEmitter(index).into()),
        });
        if response.double_clicked() && held.is_none() {
            requests.push(Request::Run(Rename));
        }
        response.dnd_set_drag_payload(DraggedRows);
        requests.extend(menu(&response, self.commands));
        if is_chosen {
            ui.painter().rect_filled(
                rect,
                3,
                theme::CHOSEN.gamma_multiply(if index == self.selection.emitter {
                    1.0
                } else {
                    0.65
                }),
            );
        } else if ui.rect_contains_pointer(rect) || response.has_focus() {
            ui.painter().rect_filled(rect, 3, theme::HEADER);
        }
        let mut room = rect.with_max_x(rect.right() - 2.0 * ROW - 26.0);
        requests.extend(warnings::badge(ui, &mut room, name, &self.preset.warnings_of(index)));
        self.label(ui, room);
        self.cost(ui, square(rect, 3.0).expand2(vec2(3.0, 0.0)).translate(vec2(-2.0, 0.0)));
        switches(ui, (rect, response.id), self.selection, name, &[name]);
        requests
    }

    fn label(&self, ui: &Ui, rect: Rect) {
        let preset = self.preset;
        let index = self.index;
        let emitter = &self.preset.emitters[self.index];
        let depth = emitters::ancestors(preset, index).count();
        let parent = emitters::parent_of(preset, index);
        let indent = 9.0 * depth as f32 + if emitter.folder.is_some() { INDENT } else { 0.0 };
        let mut room = rect.with_min_x(rect.left() + 6.0 + indent);
        let mut text = folders::short_name(emitter).to_owned();
        if let Some(parent) = parent {
            let icon = if parent > index { Icon::CornerUpRight } else { Icon::CornerDownRight };
            paint_icon(ui, room.left_center(), icon, theme::FAINT);
            room.min.x += 11.0;
            // The indent says whose it is only if nothing else lies between them.
            if parent > index
                || (parent + 1..index).any(|between| {
                    emitters::ancestors(preset, between).all(|above| above != parent)
                })
            {
                text = format!("{text}  ({})", folders::short_name(&preset.emitters[parent]));
            }
        }
        let is_wrong = self
            .preview
            .compiled
            .problem
            .as_ref()
            .is_some_and(|problem| problem.path.get(1) == Some(&Step::Index(index)));
        let color = if self.selection.shows(&emitter.name) && emitter.enabled {
            theme::TEXT
        } else {
            theme::FAINT
        };
        paint_text(ui, room, &text, 12.0, if is_wrong { theme::ERROR } else { color });
    }

    /// A bar of the emitter's share of the effect's work.
    fn cost(&self, ui: &Ui, rect: Rect) {
        let Some(cost) = self.preview.findings.emitter_costs.get(self.index) else { return };
        let total: f32 =
            self.preview.findings.emitter_costs.iter().map(|cost| cost.time.as_secs_f32()).sum();
        let share = cost.time.as_secs_f32() / total.max(1e-9);
        let bar = rect.shrink2(vec2(2.0, 8.0));
        let milliseconds = cost.time.as_secs_f32() * 1000.0;
        ui.painter().rect_filled(bar, 2, theme::WELL);
        let color = if milliseconds > 1.0 { theme::ERROR } else { theme::FAINT };
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + (bar.width() * share).max(2.0)),
            2,
            color,
        );
        ui.interact(rect, Id::unique(("cost", self.index)), Sense::hover()).on_hover_ui(|ui| {
            let figures: [&dyn std::fmt::Display; 3] = [
                &format!("{:.0}", share * 100.0),
                &format!("{milliseconds:.3}"),
                &grouped(cost.live),
            ];
            ui.label(tr_with(
                "{}% of the effect's work: {} ms a frame, for {} particles.",
                &figures,
            ));
            ui.weak(tr("Measured on this computer, when the emitter is fullest."));
        });
    }
}

/// One of the squares at the right of a row, counted from 1.
fn square(row: Rect, place: f32) -> Rect {
    Rect::from_min_size(pos2(row.right() - place * ROW - 2.0, row.top()), vec2(ROW, ROW))
}

/// Solo and Hide, for all of these emitters together.
pub fn switches(
    ui: &Ui,
    (row, id): (Rect, Id),
    selection: &mut Selection,
    title: &str,
    names: &[&String],
) {
    let switch = |place: f32, set: &mut HashSet<String>, icons: [Icon; 2], label: &'static str| {
        let rect = square(row, place);
        let label = tr_with(label, &[&title]);
        let response = ui.interact(rect, id.with(&label), Sense::click());
        let response = named(response, Role::Button, &label).on_hover_text(label);
        let is_on = names.iter().all(|name| set.contains(*name));
        if response.clicked() && is_on {
            set.retain(|name| !names.contains(&name));
        } else if response.clicked() {
            set.extend(names.iter().copied().cloned());
        }
        let idle =
            if response.hovered() || response.has_focus() { theme::TEXT } else { theme::FAINT };
        paint_icon(
            ui,
            rect.center(),
            icons[usize::from(is_on)],
            if is_on { theme::ACCENT } else { idle },
        );
    };
    switch(2.0, &mut selection.solo, [Icon::Focus; 2], "Solo {}");
    switch(1.0, &mut selection.hidden, [Icon::Eye, Icon::EyeOff], "Hide {}");
}
