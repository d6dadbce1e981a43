//! The menu bar, and buttons that stand for commands.

use crate::editor::actions::Request;
use crate::editor::app::App;
use crate::editor::commands::{Command, MENUS};
use crate::editor::filing::Next;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::toggle;
use crate::editor::words::{self, Language, tr};
use eframe::egui::{Button, Color32, MenuBar, Ui};

pub fn show(ui: &mut Ui, app: &mut App) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (name, groups) in MENUS {
            ui.menu_button(tr(name), |ui| {
                ui.set_min_width(240.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|entry| item(ui, app, entry.command));
                }
            });
        }
    });
}

fn mark(on: bool) -> eframe::egui::RichText {
    theme::icon(Icon::Check).color(if on { theme::ACCENT } else { Color32::TRANSPARENT })
}

/// A command as a line of a menu.
pub fn item(ui: &mut Ui, app: &mut App, command: Command) {
    let entry = command.entry();
    let button = Button::new((mark(app.is_on(command)), tr(entry.label)))
        .shortcut_text(entry.shortcut(ui.ctx()));
    if ui.add_enabled(app.can(command), button).accessible_name(tr(entry.label)).clicked() {
        app.requests.push(Request::Run(command));
    }
    match command {
        Command::Open => recent(ui, app),
        Command::ZoomOut => languages(ui, app),
        _ => {}
    }
}

fn recent(ui: &mut Ui, app: &mut App) {
    ui.add_enabled_ui(!app.settings.recent.is_empty(), |ui| {
        ui.menu_button((mark(false), tr("Open recent")), |ui| {
            for file in app.settings.recent.clone() {
                let name = file.file_name().unwrap_or_default().display().to_string();
                if ui.button(name).on_hover_text(file.display().to_string()).clicked() {
                    app.guard(Next::File(file));
                }
            }
        });
    });
}

fn languages(ui: &mut Ui, app: &mut App) {
    ui.menu_button((mark(false), tr("Language")), |ui| {
        let all = [
            (None, tr("As the system")),
            (Some(Language::English), "English"),
            (Some(Language::Chinese), "简体中文"),
        ];
        for (language, name) in all {
            if ui
                .button((mark(app.settings.language == language), name))
                .accessible_name(name)
                .clicked()
            {
                app.settings.language = language;
                words::speak(language);
            }
        }
    });
}

/// A command as an icon.
pub fn tool(ui: &mut Ui, app: &mut App, command: Command, icon: Icon) {
    let (entry, on) = (command.entry(), app.is_on(command));
    let button =
        ui.add_enabled_ui(app.can(command), |ui| toggle(ui, icon, on, tr(entry.label))).inner;
    let keys = entry.shortcut(ui.ctx());
    let button = if keys.is_empty() { button } else { button.on_hover_ui(|ui| _ = ui.weak(keys)) };
    if button.clicked() {
        app.requests.push(Request::Run(command));
    }
}
