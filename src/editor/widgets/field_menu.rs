//! A field's own menu: reset, copy, paste, and the ways to drive it.

use super::button;
use super::form::Env;
use crate::editor::edits::drives;
use crate::editor::requests::Edit;
use crate::editor::theme::{self, Icon};
use crate::editor::words::{tr, tr_with};
use crate::effect::Driven;
use eframe::egui::{Event, Id, Popup, Response, RichText, SetOpenCommand, Ui};

/// A value that can be kept between a copy and a paste.
pub trait Editable: Clone + Send + Sync + 'static {}
impl<T: Clone + Send + Sync + 'static> Editable for T {}

pub fn popup(anchor: &Response, opens: bool) -> Popup<'static> {
    Popup::menu(anchor).at_pointer_fixed().open_memory(opens.then_some(SetOpenCommand::Bool(true)))
}

/// egui keeps one value of each type under this id.
fn copied_id() -> Id {
    Id::unique("copied value")
}

/// The system's clipboard gets a mark, or Ctrl+V would still paste what it held before.
fn copy<T: Editable>(ui: &Ui, value: &T) {
    ui.data_mut(|data| data.insert_temp(copied_id(), value.clone()));
    ui.ctx().copy_text(tr("Copy the value").into());
}

/// Ctrl+C and Ctrl+V mean this value while its control has the focus or the pointer.
pub fn keys<T: Editable>(ui: &Ui, control: &Response, value: &mut T) {
    if ui.ctx().text_edit_focused() || !(control.hovered() || control.has_focus()) {
        return;
    }
    let is_ours = |event: &mut Event| matches!(event, Event::Copy | Event::Paste(_));
    for event in ui.input_mut(|input| input.events.extract_if(.., is_ours).collect::<Vec<_>>()) {
        match ui.data(|data| data.get_temp(copied_id())) {
            _ if event == Event::Copy => copy(ui, value),
            Some(copied) => *value = copied,
            None => {}
        }
    }
}

pub fn values<T: Editable>(ui: &mut Ui, value: &mut T, default: &T) {
    if button(ui, Icon::RotateCcw, "Reset").clicked() {
        value.clone_from(default);
    }
    if button(ui, Icon::Copy, "Copy the value").clicked() {
        copy(ui, value);
    }
    let copied: Option<T> = ui.data(|data| data.get_temp(copied_id()));
    let paste = ui
        .add_enabled_ui(copied.is_some(), |ui| button(ui, Icon::ClipboardPaste, "Paste the value"))
        .inner;
    let paste = paste.on_disabled_hover_text(tr("Copy a value of the same kind first."));
    if let Some(copied) = copied.filter(|_| paste.clicked()) {
        *value = copied;
    }
}

pub fn drives(ui: &mut Ui, env: &mut Env<'_>, properties: &[Driven]) {
    for &property in properties {
        ui.separator();
        let heading = tr_with("Drive “{}” by", &[&tr(drives::label(property))]);
        ui.label(RichText::new(heading).font(theme::small()).color(theme::DRIVEN));
        if button(ui, Icon::Plus, "A new parameter").clicked() {
            env.request(Edit::AddDrive(property, None));
        }
        for input in drives::inputs(&env.catalog.parameters, property) {
            if ui.button(drives::input_label(&input)).clicked() {
                env.request(Edit::AddDrive(property, Some(input)));
            }
        }
    }
}
