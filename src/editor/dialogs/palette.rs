//! One search for commands, modules, fields and presets.

use super::Dialog;
use crate::editor::commands::{self, Command};
use crate::editor::edits::emitters::Landing;
use crate::editor::panels::library::Card;
use crate::editor::requests::{Edit, FileAction, Request, RowPlace};
use crate::editor::theme;
use crate::editor::words::tr;
use eframe::egui::{Button, Context, Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};

struct Item {
    name: String,
    /// Its keys, or what it is.
    detail: String,
    /// In lower case.
    words: String,
    request: Request,
    /// What it does with Shift.
    other: Option<Request>,
}

pub struct Palette {
    items: Vec<Item>,
    search: String,
    chosen: usize,
}

impl Palette {
    /// The presets would be added after so many `emitters`.
    pub fn new(
        ctx: &Context,
        enabled: &[Command],
        rows: Vec<RowPlace>,
        cards: &[Card],
        emitters: usize,
    ) -> Self {
        let both = |english: &'static str| format!("{english} {}", tr(english)).to_lowercase();
        let entries = commands::entries().filter(|entry| enabled.contains(&entry.command));
        let commands = entries.map(|entry| Item {
            name: tr(entry.label).into(),
            detail: entry.shortcut(ctx),
            words: both(entry.label),
            request: entry.command.into(),
            other: None,
        });
        let (modules, fields): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.label.is_none());
        let rows = modules.into_iter().chain(fields).map(|row| Item {
            name: tr(row.label.unwrap_or(row.section)).into(),
            detail: tr(if row.label.is_some() { row.section } else { "Module" }).into(),
            words: row
                .label
                .into_iter()
                .chain([row.section])
                .map(both)
                .collect::<Vec<_>>()
                .join(" "),
            request: Edit::ShowRow(row).into(),
            other: None,
        });
        let presets = cards.iter().filter_map(|card| {
            Some(Item {
                name: card.shown_name().into(),
                detail: tr("Preset. Shift adds it.").into(),
                words: card.words(),
                request: FileAction::Leave(card.document()?).into(),
                other: Some(
                    Edit::AddPreset(card.addition()?.into(), Landing::Before(emitters)).into(),
                ),
            })
        });
        Self {
            items: commands.chain(rows).chain(presets).collect(),
            search: String::new(),
            chosen: 0,
        }
    }

    /// The places of the items that have every word. One whose name is the search comes first.
    fn found(&self) -> Vec<usize> {
        let search = self.search.trim().to_lowercase();
        let matches =
            |at: &usize| search.split_whitespace().all(|word| self.items[*at].words.contains(word));
        let mut found: Vec<usize> = (0..self.items.len()).filter(matches).collect();
        found.sort_by_cached_key(|&at| {
            let name = self.items[at].name.to_lowercase();
            (name != search, !name.contains(&search))
        });
        found
    }
}

impl Dialog for Palette {
    fn title(&self) -> &'static str {
        "Find a command, a module, a field or a preset"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] =
            keys.map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let edit = TextEdit::singleline(&mut self.search)
            .desired_width(f32::INFINITY)
            .margin(vec2(6.0, 4.0));
        let edit = ui.add(edit).accessible_name(tr("Search"));
        if !edit.has_focus() {
            edit.request_focus();
        }
        let found = self.found();
        let mut picked = None;
        let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
        self.chosen = if edit.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
        let area = ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0);
        area.auto_shrink(false).show(ui, |ui| {
            if found.is_empty() {
                ui.weak(tr("Nothing matches."));
            }
            for (place, index) in found.into_iter().enumerate() {
                let item = &self.items[index];
                let is_chosen = place == self.chosen;
                let row = Button::selectable(is_chosen, &item.name).shortcut_text(&item.detail);
                let row = ui.add_sized(vec2(ui.available_width(), theme::ROW), row);
                if is_chosen && (up || down || edit.changed()) {
                    row.scroll_to_me(None);
                }
                if row.clicked() || (enter && is_chosen) {
                    picked = Some(index);
                }
            }
        });
        let Item { request, other, .. } = self.items.remove(picked?);
        ui.close();
        other.filter(|_| ui.input(|input| input.modifiers.shift)).or(Some(request))
    }

    fn closing(&self) -> Option<&'static str> {
        None
    }
}
