//! Buttons that stand for commands.

use super::toggle;
use crate::editor::commands::{Command, CommandStates};
use crate::editor::requests::Request;
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use eframe::egui::{Button, Color32, RichText, Ui};

pub fn check_mark(on: bool) -> RichText {
    theme::icon(Icon::Check).color(if on { theme::ACCENT } else { Color32::TRANSPARENT })
}

impl CommandStates {
    pub fn menu_item(&self, ui: &mut Ui, command: Command) -> Option<Request> {
        let entry = command.entry();
        let button = Button::new((check_mark(self.checked.contains(&command)), tr(entry.label)))
            .shortcut_text(entry.shortcut(ui.ctx()));
        let button = ui.add_enabled(self.enabled.contains(&command), button);
        button.accessible_name(tr(entry.label)).clicked().then_some(command.into())
    }

    pub fn icon_button(&self, ui: &mut Ui, command: Command, icon: Icon) -> Option<Request> {
        let entry = command.entry();
        let on = self.checked.contains(&command);
        let add = |ui: &mut Ui| toggle(ui, icon, on, tr(entry.label));
        let button = ui.add_enabled_ui(self.enabled.contains(&command), add).inner;
        let keys = entry.shortcut(ui.ctx());
        let button =
            if keys.is_empty() { button } else { button.on_hover_ui(|ui| _ = ui.weak(keys)) };
        button.clicked().then_some(command.into())
    }
}
