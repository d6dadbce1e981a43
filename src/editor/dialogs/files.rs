//! Our own file dialog, for systems that have none.

use super::Dialog;
use crate::editor::requests::{FileAction, FilePurpose, FileRequest, Request};
use crate::editor::storage::{FileQuery, Storage};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{icon_button, main_button, note, select_all};
use crate::editor::words::{tr, tr_with};
use crate::files::has_extension;
use eframe::egui::{Atom, Button, Frame, Id, Key, Label, ScrollArea, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    name: String,
}

pub struct FileBrowser {
    storage: Arc<dyn Storage>,
    purpose: FilePurpose,
    query: FileQuery,
    entries: Vec<Entry>,
    /// A name in the folder, or any path.
    typed: String,
    problem: Option<String>,
    /// The box for the name has been given the focus.
    was_focused: bool,
}

impl FileBrowser {
    pub fn new(storage: Arc<dyn Storage>, FileRequest { purpose, query }: FileRequest) -> Self {
        let typed = query.new_name.clone().unwrap_or_default();
        let folder = query.folder.clone();
        let mut browser = Self {
            storage,
            purpose,
            query,
            entries: Vec::new(),
            typed,
            problem: None,
            was_focused: false,
        };
        browser.enter(&folder);
        browser
    }

    /// A page's files are downloaded, to wherever the browser puts them.
    fn is_download(&self) -> bool {
        self.storage.host().is_some() && self.query.new_name.is_some()
    }

    fn enter(&mut self, folder: &Path) {
        let listing = match self.storage.list(folder) {
            Ok(listing) => listing,
            Err(error) => return self.problem = Some(format!("{}: {error}", folder.display())),
        };
        let suits = |file: &PathBuf| {
            self.storage.is_folder(file) || has_extension(file, &self.query.extensions)
        };
        let entry = |file: PathBuf| Entry {
            is_file: !self.storage.is_folder(&file),
            name: file.file_name().unwrap_or_default().display().to_string(),
        };
        self.entries = listing.into_iter().filter(suits).map(entry).collect();
        self.entries.retain(|entry| !entry.name.starts_with('.'));
        self.entries.sort();
        self.query.folder = folder.to_owned();
        self.problem = None;
    }

    /// Returns whether a file was double-clicked.
    fn folder(&mut self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            let up = icon_button(ui, Icon::ArrowUp, "Up one folder").clicked();
            let home = icon_button(ui, Icon::House, "Home folder").clicked();
            let above = self.query.folder.parent().filter(|_| up).map(Path::to_owned);
            if let Some(folder) = above.or(self.storage.home_folder().filter(|_| home)) {
                self.enter(&folder);
            }
            ui.add(Label::new(self.query.folder.display().to_string()).truncate());
        });
        let well = Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(4);
        well.show(ui, |ui| self.list(ui)).inner
    }

    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut entered = None;
        let mut taken = false;
        let area = ScrollArea::vertical()
            .id_salt(&self.query.folder)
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
                    (true, true) => {
                        self.typed = name.clone();
                        taken = row.double_clicked();
                    }
                    (true, false) if !row.double_clicked() => {
                        entered = Some(self.query.folder.join(name))
                    }
                    _ => {}
                }
            }
        });
        if let Some(folder) = entered {
            self.enter(&folder);
        }
        taken
    }

    /// Takes the file that is meant, unless the name leads to a folder to look in, or nowhere.
    fn choose(&mut self, ui: &Ui) -> Option<Request> {
        let typed = self.typed.trim();
        let wants_folder = self.query.extensions.is_empty();
        if self.is_download() {
            let name = Some(typed.replace(['/', '\\'], "-")).filter(|name| !name.is_empty())?;
            return self.answer(ui, self.query.complete(name.into()));
        }
        let typed = match (typed.strip_prefix("~/"), self.storage.home_folder()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.query.folder.join(typed),
        };
        if self.storage.is_folder(&typed) && !wants_folder {
            self.enter(&typed);
            self.typed = self.query.new_name.clone().unwrap_or_default();
            self.was_focused = false;
            return None;
        }
        let file = self.query.complete(typed);
        let needed = if self.query.new_name.is_some() { file.parent()? } else { &file };
        self.problem = (!self.storage.exists(needed))
            .then(|| tr_with("{} does not exist.", &[&needed.display()]));
        self.problem.is_none().then(|| self.answer(ui, file))?
    }

    fn answer(&self, ui: &Ui, file: PathBuf) -> Option<Request> {
        ui.close();
        let request = FileRequest { purpose: self.purpose.clone(), query: self.query.clone() };
        Some(FileAction::Chosen(request, file).into())
    }
}

impl Dialog for FileBrowser {
    fn title(&self) -> &'static str {
        self.query.title
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let is_download = self.is_download();
        if is_download {
            note(ui, theme::LABEL, tr("The browser will download it under this name."));
        }
        let mut taken = !is_download && self.folder(ui);
        let id = Id::unique("file name");
        // Over another dialog, it cannot hold the focus until egui knows that it is on top.
        let is_on_top = ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()));
        if is_on_top && !ui.is_sizing_pass() && !std::mem::replace(&mut self.was_focused, true) {
            select_all(ui.ctx(), id);
        }
        let edit =
            TextEdit::singleline(&mut self.typed).id(id).hint_text(tr("A name, or a whole path"));
        let name = ui
            .add(edit.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)))
            .accessible_name(tr("File name"));
        taken |= name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(problem) = &self.problem {
            note(ui, theme::ERROR, problem);
        }
        taken.then(|| self.choose(ui))?
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        let label = if self.query.new_name.is_some() { "Save" } else { "Open" };
        main_button(ui, label).clicked().then(|| self.choose(ui))?
    }
}
