//! The sheet of shortcuts.

use super::Dialog;
use crate::editor::commands::{Entry, MENUS};
use crate::editor::platform::Platform;
use crate::editor::requests::Request;
use crate::editor::theme;
use crate::editor::words::tr;
use eframe::egui::{Align, Layout, RichText, Ui};

const GESTURES: [(&str, &str); 10] = [
    ("Select several emitters", "Ctrl or Shift"),
    ("Pan the stage", "Middle or right drag"),
    ("Zoom the stage", "Wheel"),
    ("Nudge anchors", "Arrows"),
    ("Smooth or corner", "Double-click"),
    ("Break an anchor's handles", "Alt"),
    ("Drag a number finely", "Shift"),
    ("Snap a drag", "Ctrl"),
    ("Reset a value", "Right-click"),
    ("Abandon a gesture", "Esc"),
];

pub struct Shortcuts;

impl Dialog for Shortcuts {
    fn title(&self) -> &'static str {
        "Shortcuts"
    }

    fn width(&self) -> f32 {
        840.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let heading =
            |ui: &mut Ui, name| _ = ui.label(RichText::new(tr(name)).color(theme::ACCENT));
        let row = |ui: &mut Ui, name, keys: &str| {
            ui.horizontal(|ui| {
                ui.label(tr(name));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(keys));
            });
        };
        let platform = Platform::of(ui.ctx());
        let is_listed =
            |entry: &&Entry| !entry.keys.is_empty() && entry.command.exists_on(platform);
        ui.spacing_mut().interact_size.y = 17.0;
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns(3, |columns| {
            for ((name, groups), column) in MENUS.iter().zip([0, 0, 2, 1, 2]) {
                let ui = &mut columns[column];
                heading(ui, *name);
                for entry in groups.iter().copied().flatten().filter(is_listed) {
                    row(ui, entry.label, &entry.shortcut(ui.ctx()));
                }
                ui.add_space(8.0);
            }
            heading(&mut columns[2], "Gestures");
            let command = if columns[2].ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
            for (name, keys) in GESTURES {
                row(&mut columns[2], name, &tr(keys).replace("Ctrl", command));
            }
        });
        None
    }

    fn closing(&self) -> Option<&'static str> {
        Some("Close")
    }
}
