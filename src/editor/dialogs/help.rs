//! The command palette and the sheet of shortcuts.

use super::Dialog;
use crate::editor::commands::{self, Command, Entry, MENUS};
use crate::editor::platform::Platform;
use crate::editor::requests::Request;
use crate::editor::theme;
use crate::editor::words::tr;
use eframe::egui::{
    Align, Button, Key, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2,
};

pub struct Palette {
    enabled: Vec<Command>,
    search: String,
    chosen: usize,
}

impl Palette {
    pub fn new(enabled: Vec<Command>) -> Self {
        Self { enabled, search: String::new(), chosen: 0 }
    }
}

impl Dialog for Palette {
    fn title(&self) -> &'static str {
        "Find a command"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] =
            keys.map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let edit = TextEdit::singleline(&mut self.search)
            .desired_width(f32::INFINITY)
            .margin(vec2(6.0, 4.0));
        let edit = ui.add(edit).accessible_name(tr("Command"));
        if !edit.has_focus() {
            edit.request_focus();
        }
        let mut request = None;
        let search = self.search.to_lowercase();
        let matches = |entry: &&Entry| {
            let both = format!("{} {}", entry.label, tr(entry.label)).to_lowercase();
            self.enabled.contains(&entry.command)
                && search.split_whitespace().all(|word| both.contains(word))
        };
        let found: Vec<&Entry> = commands::entries().filter(matches).collect();
        let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
        self.chosen = if edit.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
        ScrollArea::vertical()
            .max_height(300.0)
            .min_scrolled_height(300.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                if found.is_empty() {
                    ui.weak(tr("No command matches."));
                }
                for (index, entry) in found.into_iter().enumerate() {
                    let row = Button::selectable(index == self.chosen, tr(entry.label))
                        .shortcut_text(entry.shortcut(ui.ctx()));
                    let row = ui.add_sized(vec2(ui.available_width(), theme::ROW), row);
                    if index == self.chosen && (up || down) {
                        row.scroll_to_me(None);
                    }
                    if row.clicked() || (enter && index == self.chosen) {
                        request = Some(entry.command.into());
                        ui.close();
                    }
                }
            });
        request
    }

    fn closing(&self) -> Option<&'static str> {
        None
    }
}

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
            for ((name, groups), column) in MENUS.iter().zip([0, 0, 2, 1, 1]) {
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
