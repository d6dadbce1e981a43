//! Our own file dialog, for systems that have none.

use super::{Dialog, buttons};
use crate::editor::app::App;
use crate::editor::errand::{Wanted, is_one_of};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{icon_button, main_button, note, select_all};
use crate::editor::words::{tr, tr_with};
use eframe::egui::{Atom, Button, Frame, Id, Key, Label, ScrollArea, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    name: String,
}

pub struct FileBrowser {
    wanted: Wanted,
    entries: Vec<Entry>,
    /// A name in the folder, or any path.
    typed: String,
    problem: Option<String>,
    seen: bool,
}

impl FileBrowser {
    pub fn new(wanted: Wanted) -> Self {
        let (typed, folder) = (wanted.new_name.clone().unwrap_or_default(), wanted.folder.clone());
        let mut browser = Self { wanted, entries: Vec::new(), typed, problem: None, seen: false };
        browser.enter(&folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => return self.problem = Some(format!("{}: {error}", folder.display())),
        };
        let suits = |file: &PathBuf| file.is_dir() || is_one_of(file, &self.wanted.extensions);
        let entry = |file: PathBuf| Entry {
            is_file: !file.is_dir(),
            name: file.file_name().unwrap_or_default().display().to_string(),
        };
        self.entries =
            listing.flatten().map(|found| found.path()).filter(suits).map(entry).collect();
        self.entries.retain(|entry| !entry.name.starts_with('.'));
        self.entries.sort();
        (self.wanted.folder, self.problem) = (folder.to_owned(), None);
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut taken) = (None, false);
        let area = ScrollArea::vertical()
            .id_salt(&self.wanted.folder)
            .max_height(250.0)
            .min_scrolled_height(250.0);
        area.auto_shrink(false).show_rows(ui, theme::ROW, self.entries.len(), |ui, rows| {
            for Entry { is_file, name } in &self.entries[rows] {
                let icon = theme::icon(if *is_file { Icon::File } else { Icon::Folder })
                    .color(theme::LABEL);
                let row =
                    Button::selectable(self.typed == *name, (icon, name.as_str(), Atom::grow()))
                        .truncate();
                let row =
                    ui.add_sized(vec2(ui.available_width(), theme::ROW), row).accessible_name(name);
                match (row.clicked(), is_file) {
                    (true, true) => (self.typed, taken) = (name.clone(), row.double_clicked()),
                    (true, false) if !row.double_clicked() => {
                        entered = Some(self.wanted.folder.join(name))
                    }
                    _ => {}
                }
            }
        });
        entered.inspect(|folder| self.enter(folder));
        taken
    }

    /// The file that is meant, unless the name leads to a folder to look in, or nowhere.
    fn choice(&mut self) -> Option<PathBuf> {
        let (typed, wants_folder) = (self.typed.trim(), self.wanted.extensions.is_empty());
        let typed = match (typed.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.wanted.folder.join(typed),
        };
        if typed.is_dir() && !wants_folder {
            self.enter(&typed);
            (self.typed, self.seen) = (self.wanted.new_name.clone().unwrap_or_default(), false);
            return None;
        }
        let file = self.wanted.complete(typed);
        let needed = if self.wanted.new_name.is_some() { file.parent()? } else { &file };
        self.problem =
            (!needed.exists()).then(|| tr_with("{} does not exist.", &[&needed.display()]));
        self.problem.is_none().then_some(file)
    }
}

impl Dialog for FileBrowser {
    fn title(&self) -> &'static str {
        self.wanted.title
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        ui.horizontal(|ui| {
            let up = icon_button(ui, Icon::ArrowUp, "Up one folder").clicked();
            let home = icon_button(ui, Icon::House, "Home folder").clicked();
            let above = self.wanted.folder.parent().filter(|_| up).map(Path::to_owned);
            above.or(std::env::home_dir().filter(|_| home)).inspect(|folder| self.enter(folder));
            ui.add(Label::new(self.wanted.folder.display().to_string()).truncate());
        });
        let well = Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(4);
        let mut taken = well.show(ui, |ui| self.list(ui)).inner;
        let id = Id::unique("file name");
        // Over another dialog, it cannot hold the focus until egui knows that it is on top.
        let is_on_top = ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()));
        if is_on_top && !ui.is_sizing_pass() && !std::mem::replace(&mut self.seen, true) {
            select_all(ui.ctx(), id);
        }
        let edit =
            TextEdit::singleline(&mut self.typed).id(id).hint_text(tr("A name, or a whole path"));
        let name = ui
            .add(edit.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)))
            .accessible_name(tr("File name"));
        taken |= name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.problem.iter().for_each(|problem| note(ui, theme::ERROR, problem));
        let deed = if self.wanted.new_name.is_some() { "Save" } else { "Open" };
        buttons(ui, "Cancel", |ui| taken |= main_button(ui, deed).clicked());
        if let Some(file) = taken.then(|| self.choice()).flatten() {
            ui.close();
            app.finish_with_care(self.wanted.clone(), file);
        }
    }
}
