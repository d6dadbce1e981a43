//! The menu bar.

use crate::editor::commands::{Command, CommandStates, Entry, MENUS};
use crate::editor::platform::Platform;
use crate::editor::requests::{FileAction, Next, Request};
use crate::editor::settings::Settings;
use crate::editor::widgets::command::check_mark;
use crate::editor::words::{Language, tr};
use eframe::egui::{MenuBar, Ui};
use std::path::PathBuf;

pub fn show(ui: &mut Ui, commands: &CommandStates, settings: &Settings) -> Vec<Request> {
    let mut requests = Vec::new();
    let platform = Platform::of(ui.ctx());
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (name, groups) in MENUS {
            ui.menu_button(tr(name), |ui| {
                ui.set_min_width(240.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                let exists = |entry: &&Entry| entry.command.exists_on(platform);
                let groups = groups.iter().filter(|group| group.iter().any(|entry| exists(&entry)));
                for (index, group) in groups.enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for entry in group.iter().filter(exists) {
                        requests.extend(commands.menu_item(ui, entry.command));
                        requests.extend(match entry.command {
                            Command::Open if !platform.is_browser() => recent(ui, &settings.recent),
                            Command::ZoomOut => languages(ui, settings.language),
                            _ => None,
                        });
                    }
                }
            });
        }
    });
    requests
}

fn recent(ui: &mut Ui, files: &[PathBuf]) -> Option<Request> {
    let list = |ui: &mut Ui| {
        let clicked = files.iter().filter(|file| {
            let name = file.file_name().unwrap_or_default().display().to_string();
            ui.button(name).on_hover_text(file.display().to_string()).clicked()
        });
        clicked.last().map(|file| FileAction::Leave(Next::File(file.clone())).into())
    };
    let menu = |ui: &mut Ui| ui.menu_button((check_mark(false), tr("Open recent")), list).inner;
    ui.add_enabled_ui(!files.is_empty(), menu).inner?
}

fn languages(ui: &mut Ui, chosen: Option<Language>) -> Option<Request> {
    let all = [
        (None, tr("As the system")),
        (Some(Language::English), "English"),
        (Some(Language::Chinese), "简体中文"),
    ];
    let list = |ui: &mut Ui| {
        let clicked = all.into_iter().filter(|&(language, name)| {
            ui.button((check_mark(chosen == language), name)).accessible_name(name).clicked()
        });
        clicked.last().map(|(language, _)| Request::SetLanguage(language))
    };
    ui.menu_button((check_mark(false), tr("Language")), list).inner?
}
