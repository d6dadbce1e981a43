//! The names at the left of the timeline, in draw order, and what can be dropped on them.

use super::timeline::ROW;
use crate::editor::commands::Command::{self, *};
use crate::editor::commands::CommandStates;
use crate::editor::edits::emitters::{self, Landing};
use crate::editor::edits::merge::Addition;
use crate::editor::edits::templates::Template;
use crate::editor::requests::{Edit, Request};
use crate::editor::state::{Preview, Selection};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, named, overlay, paint_icon, paint_text};
use crate::editor::words::{grouped, tr, tr_with};
use crate::effect::Preset;
use crate::schema::Step;
use eframe::egui::{DragAndDrop, Id, Popup, Rect, Role, Sense, StrokeKind, Ui, pos2, vec2};
use std::collections::HashSet;

const MENU: [Command; 10] = [
    Rename,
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

/// The selected rows are being dragged.
struct DraggedRows;

pub fn heading(ui: &mut Ui, rect: Rect, commands: &CommandStates) -> Vec<Request> {
    paint_text(ui, rect, &tr("Emitters").to_uppercase(), 11.0, theme::LABEL);
    let ui = &mut overlay(ui, rect);
    ui.spacing_mut().item_spacing.x = 0.0;
    let buttons = [
        (Delete, Icon::Trash2),
        (Lower, Icon::ArrowDown),
        (Raise, Icon::ArrowUp),
        (Duplicate, Icon::Copy),
    ];
    let mut clicked: Vec<Request> = buttons
        .into_iter()
        .filter_map(|(command, icon)| commands.icon_button(ui, command, icon))
        .collect();
    Popup::menu(&widgets::icon_button(ui, Icon::Plus, "Add an emitter")).show(|ui| {
        use Template::*;
        let offered = [Bullet, Burst, Sprite, Stream, Projectile].into_iter();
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
        let (index, name, mut requests) =
            (self.index, &self.preset.emitters[self.index].name, Vec::new());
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
        Popup::context_menu(&response).show(|ui| {
            requests
                .extend(MENU.into_iter().filter_map(|command| self.commands.menu_item(ui, command)))
        });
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
        self.label(ui, rect.with_max_x(rect.right() - 2.0 * ROW - 26.0));
        let square = |place: f32| {
            Rect::from_min_size(pos2(rect.right() - place * ROW - 2.0, rect.top()), vec2(ROW, ROW))
        };
        self.cost(ui, square(3.0).expand2(vec2(3.0, 0.0)).translate(vec2(-2.0, 0.0)));
        let eye = if self.selection.hidden.contains(name) { Icon::EyeOff } else { Icon::Eye };
        switch(ui, square(2.0), (&mut self.selection.solo, name), Icon::Focus, "Solo {}");
        switch(ui, square(1.0), (&mut self.selection.hidden, name), eye, "Hide {}");
        requests
    }

    fn label(&self, ui: &Ui, rect: Rect) {
        let (preset, index, emitter) = (self.preset, self.index, &self.preset.emitters[self.index]);
        let (depth, parent) =
            (emitters::ancestors(preset, index).count(), emitters::parent_of(preset, index));
        let mut room = rect.with_min_x(rect.left() + 6.0 + 9.0 * depth as f32);
        let mut text = emitter.name.clone();
        if let Some(parent) = parent {
            let (icon, color) = match emitters::why_it_never_starts(preset, index) {
                Some(_) => (Icon::TriangleAlert, theme::ACCENT),
                None if parent > index => (Icon::CornerUpRight, theme::FAINT),
                None => (Icon::CornerDownRight, theme::FAINT),
            };
            paint_icon(ui, room.left_center(), icon, color);
            room.min.x += 11.0;
            // The indent says whose it is only if nothing else lies between them.
            if parent > index
                || (parent + 1..index).any(|between| {
                    emitters::ancestors(preset, between).all(|above| above != parent)
                })
            {
                text = format!("{text}  ({})", preset.emitters[parent].name);
            }
        }
        if let Some(folder) = &emitter.folder {
            text = format!("{folder} / {text}");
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
        let (share, bar) =
            (cost.time.as_secs_f32() / total.max(1e-9), rect.shrink2(vec2(2.0, 8.0)));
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

fn switch(
    ui: &Ui,
    rect: Rect,
    (names, name): (&mut HashSet<String>, &String),
    icon: Icon,
    label: &'static str,
) {
    let label = tr_with(label, &[name]);
    let response =
        named(ui.interact(rect, Id::unique(&label), Sense::click()), Role::Button, &label)
            .on_hover_text(label);
    if response.clicked() && !names.remove(name) {
        names.insert(name.clone());
    }
    let idle = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::FAINT };
    paint_icon(ui, rect.center(), icon, if names.contains(name) { theme::ACCENT } else { idle });
}

/// Shows where dragged rows or a dragged preset would land among `rows`, and takes the drop.
pub fn drop_target(
    ui: &Ui,
    area: Rect,
    rows: &[Rect],
    preset: &Preset,
    selection: &Selection,
) -> Option<Request> {
    let (ctx, pointer) =
        (ui.ctx(), ui.ctx().pointer_latest_pos().filter(|_| ui.rect_contains_pointer(area))?);
    let addition = DragAndDrop::payload::<Addition>(ctx);
    if addition.is_none() && !DragAndDrop::has_payload_of_type::<DraggedRows>(ctx) {
        return None;
    }
    let may_be_parent = |index: &usize| {
        addition.is_some() || !emitters::families(preset, &selection.chosen()).contains(index)
    };
    let parent = rows
        .iter()
        .position(|row| row.y_range().shrink(ROW / 4.0).contains(pointer.y))
        .filter(may_be_parent);
    let place = rows.iter().take_while(|row| row.center().y < pointer.y).count();
    if let Some(parent) = parent {
        ui.painter().rect(
            rows[parent],
            3,
            theme::ACCENT.gamma_multiply(0.12),
            (1.5, theme::ACCENT),
            StrokeKind::Inside,
        );
        widgets::drag_label(ctx, &tr_with("Started by “{}”", &[&preset.emitters[parent].name]), 1);
    } else {
        let y = rows
            .get(place)
            .map(Rect::top)
            .or(rows.last().map(Rect::bottom))
            .unwrap_or(area.top())
            .max(area.top() + 1.5);
        ui.painter().hline(area.x_range(), y, (2.5, theme::ACCENT));
        ui.painter().circle_filled(pos2(area.left() + 4.0, y), 4.0, theme::ACCENT);
    }
    let landing = parent.map_or(Landing::Before(place), Landing::Inside);
    ui.input(|input| input.pointer.any_released()).then(|| match addition {
        Some(addition) => Edit::AddPreset(Box::new((*addition).clone()), landing).into(),
        None => Edit::MoveEmitters(landing).into(),
    })
}
