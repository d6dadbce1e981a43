//! Choosing among the effects of one foreign file.

use super::{Dialog, buttons};
use crate::convert::Imported;
use crate::editor::app::App;
use crate::editor::edits::clipboard;
use crate::editor::filing::Next;
use crate::editor::importing::Arrival;
use crate::editor::theme;
use crate::editor::widgets::thumbnail::{Thumbnail, images_of};
use crate::editor::widgets::{main_button, note};
use crate::editor::words::tr;
use eframe::egui::{ScrollArea, Ui, vec2};

const ROW: f32 = 56.0;

pub struct Imports(Vec<(Imported, bool, Thumbnail)>);

impl Imports {
    pub fn new(found: Vec<Imported>) -> Self {
        Self(found.into_iter().map(|effect| (effect, false, Thumbnail::default())).collect())
    }

    /// The chosen effects as the layers of one.
    fn merged(&self) -> Option<Imported> {
        let chosen = self.0.iter().filter(|row| row.1).map(|row| row.0.clone());
        chosen.reduce(|mut all, more| {
            all.preset.duration = all.preset.duration.max(more.preset.duration);
            all.preset.looping |= more.preset.looping;
            all.notes.extend(more.notes.iter().map(|note| format!("{}: {note}", more.name)));
            clipboard::add_layers(&mut all.preset, more.preset);
            all
        })
    }
}

impl Dialog for Imports {
    fn title(&self) -> &'static str {
        "Choose what to import"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        note(ui, theme::FAINT, tr("Several become the layers of one effect."));
        ScrollArea::vertical().max_height(360.0).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            self.0.len(),
            |ui, rows| {
                for (effect, chosen, thumbnail) in &mut self.0[rows] {
                    ui.horizontal(|ui| {
                        let rect = ui.allocate_space(vec2(84.0, ROW)).1;
                        thumbnail.paint(ui, rect, &effect.preset, || images_of(None), true);
                        ui.checkbox(chosen, &effect.name);
                    });
                }
            },
        );
        buttons(ui, "Cancel", |ui| {
            let any = self.0.iter().any(|row| row.1);
            if ui.add_enabled_ui(any, |ui| main_button(ui, "Import")).inner.clicked() {
                self.merged().into_iter().for_each(|effect| {
                    app.guard(Next::Imported(Arrival { effect, flipped: None }.into()))
                });
                ui.close();
            }
        });
    }
}
