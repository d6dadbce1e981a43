//! Choosing among the effects of one foreign file.

use super::Dialog;
use crate::convert::Imported;
use crate::editor::edits::emitters::Landing;
use crate::editor::edits::merge;
use crate::editor::requests::{FileAction, ImportReport, Next, Request};
use crate::editor::theme;
use crate::editor::widgets::thumbnail::Thumbnail;
use crate::editor::widgets::{main_button, note};
use crate::editor::words::tr;
use crate::files::Folder;
use eframe::egui::{ScrollArea, Ui, vec2};
use std::path::PathBuf;

const ROW: f32 = 56.0;

pub struct Imports {
    source: PathBuf,
    /// Each effect, and whether it is chosen.
    rows: Vec<(Imported, bool, Thumbnail)>,
    folder: Folder,
}

impl Imports {
    pub fn new(source: PathBuf, found: Vec<Imported>, folder: Folder) -> Self {
        let rows = found.into_iter().map(|effect| (effect, false, Thumbnail::default())).collect();
        Self { source, rows, folder }
    }

    /// The chosen effects as the layers of one.
    fn merged(&self) -> Option<Imported> {
        let chosen = self.rows.iter().filter(|row| row.1).map(|row| row.0.clone());
        chosen.reduce(|mut all, more| {
            all.preset.duration = all.preset.duration.max(more.preset.duration);
            all.preset.looping |= more.preset.looping;
            all.notes.extend(more.notes.iter().map(|note| note.clone().about(&more.name)));
            let end = Landing::Before(all.preset.emitters.len());
            merge::add(&mut all.preset, more.preset, end);
            all
        })
    }
}

impl Dialog for Imports {
    fn title(&self) -> &'static str {
        "Choose what to import"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        note(ui, theme::FAINT, tr("Several become the layers of one effect."));
        ScrollArea::vertical().max_height(360.0).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            self.rows.len(),
            |ui, rows| {
                for (effect, chosen, thumbnail) in &mut self.rows[rows] {
                    ui.horizontal(|ui| {
                        let rect = ui.allocate_space(vec2(84.0, ROW)).1;
                        thumbnail.paint(
                            ui,
                            rect,
                            &effect.preset,
                            || self.folder.assets_with_placeholders(),
                            true,
                        );
                        ui.checkbox(chosen, &effect.name);
                    });
                }
            },
        );
        None
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        let any = self.rows.iter().any(|row| row.1);
        let button = ui.add_enabled_ui(any, |ui| main_button(ui, "Import")).inner;
        let effect = button.clicked().then(|| self.merged())??;
        ui.close();
        let report = ImportReport {
            source: self.source.clone(),
            effect,
            flipped: None,
            ranked: Vec::new(),
            rank: 0.0,
        };
        Some(FileAction::Leave(Next::Imported(report.into())).into())
    }
}
