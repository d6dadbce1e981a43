//! The list of unsaved work that closed windows have left.

use super::{Dialog, EnterKey};
use crate::editor::requests::{FileAction, Next, Recoverable, Request};
use crate::editor::theme;
use crate::editor::widgets::thumbnail::Thumbnail;
use crate::editor::widgets::{main_button, note};
use crate::editor::words::{tr, tr_with};
use eframe::egui::{Label, ScrollArea, Ui, vec2};

pub struct Recovery {
    rows: Vec<(Recoverable, Thumbnail)>,
    enter: EnterKey,
}

impl Recovery {
    pub fn new(found: Vec<Recoverable>) -> Self {
        Self {
            rows: found.into_iter().map(|work| (work, Thumbnail::default())).collect(),
            enter: EnterKey::default(),
        }
    }
}

enum Choice {
    Recover,
    Discard,
}

fn row(
    ui: &mut Ui,
    (work, thumbnail): &mut (Recoverable, Thumbnail),
    is_first: bool,
) -> Option<Choice> {
    let rect = ui.allocate_space(vec2(120.0, 80.0)).1;
    thumbnail.paint(ui, rect, &work.preset, || work.folder.assets_with_placeholders(), true);
    let describe = |ui: &mut Ui| {
        ui.add(Label::new(&work.name).truncate());
        if let Some(date) = work.copy.written.and_then(|time| jiff::Zoned::try_from(time).ok()) {
            let date = date.strftime("%Y-%m-%d %H:%M");
            note(ui, theme::LABEL, tr_with("The last change was on {}.", &[&date]));
        }
        if work.is_behind {
            let text =
                "The file has changed since then. Saving will ask before it replaces the file.";
            note(ui, theme::ACCENT, tr(text));
        }
        let buttons = |ui: &mut Ui| {
            let recover =
                if is_first { main_button(ui, "Recover") } else { ui.button(tr("Recover")) };
            let discard = ui.button(tr("Discard")).clicked().then_some(Choice::Discard);
            recover.clicked().then_some(Choice::Recover).or(discard)
        };
        ui.horizontal(buttons).inner
    };
    ui.vertical(describe).inner
}

impl Dialog for Recovery {
    fn title(&self) -> &'static str {
        "Recover your work?"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        if self.rows.is_empty() {
            note(ui, theme::LABEL, tr("There is no unsaved work to recover."));
            return None;
        }
        let mut chosen = self.enter.is_pressed(ui).then_some((0, Choice::Recover));
        ScrollArea::vertical().max_height(380.0).auto_shrink([false, true]).show(ui, |ui| {
            for (index, work) in self.rows.iter_mut().enumerate() {
                let choice = ui.horizontal_top(|ui| row(ui, work, index == 0)).inner;
                chosen = choice.map(|choice| (index, choice)).or(chosen.take());
                ui.add_space(4.0);
            }
        });
        let (index, choice) = chosen?;
        let copy = self.rows.remove(index).0.copy;
        if self.rows.is_empty() || matches!(choice, Choice::Recover) {
            ui.close();
        }
        Some(Request::File(match choice {
            Choice::Recover => FileAction::Leave(Next::Recovered(copy)),
            Choice::Discard => FileAction::DiscardRecovery(copy),
        }))
    }

    fn closing(&self) -> Option<&'static str> {
        Some(if self.rows.is_empty() { "Close" } else { "Later" })
    }
}
