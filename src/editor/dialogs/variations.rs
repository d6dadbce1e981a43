//! A grid of live variations, to pick one from.

use super::{Dialog, buttons, form};
use crate::editor::app::App;
use crate::editor::edits::vary;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::loose;
use crate::editor::widgets::number::Unit::Percent;
use crate::editor::widgets::thumbnail::Thumbnail;
use crate::editor::widgets::{button, named};
use crate::editor::words::{tr, tr_with};
use crate::effect::Preset;
use crate::schema::Bounds;
use eframe::egui::{Role, Sense, StrokeKind, Ui, vec2};

const SIDE: usize = 3;
const USUAL: f64 = 0.3;

pub struct Variations {
    amount: f64,
    /// The amount that the cells were made with.
    made_with: Option<f64>,
    cells: Vec<(Preset, Thumbnail)>,
}

impl Default for Variations {
    fn default() -> Self {
        Self { amount: USUAL, made_with: None, cells: Vec::new() }
    }
}

impl Dialog for Variations {
    fn title(&self) -> &'static str {
        "Variations"
    }

    fn width(&self) -> f32 {
        660.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        if self.made_with != Some(self.amount) && !ui.input(|input| input.pointer.any_down()) {
            let cell = |_| {
                (
                    vary::varied(&app.document.preset, self.amount, &mut rand::rng()),
                    Thumbnail::default(),
                )
            };
            (self.cells, self.made_with) =
                ((0..SIDE * SIDE).map(cell).collect(), Some(self.amount));
        }
        let words = (
            "Difference",
            "0% changes only the seed. More also changes colors, speeds, sizes and counts.",
        );
        form(ui, app, |form| {
            form.value(loose("amount", &mut self.amount, USUAL, Bounds::UNIT), Percent, words)
        });
        let height = ((ui.ctx().content_rect().height() - 190.0) / SIDE as f32).min(160.0);
        let size = vec2((ui.available_width() - 8.0) / SIDE as f32, height);
        for (row, cells) in self.cells.chunks_mut(SIDE).enumerate() {
            ui.horizontal(|ui| {
                for (column, (preset, thumbnail)) in cells.iter_mut().enumerate() {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    thumbnail.paint(ui, rect, preset, || app.preview.images.clone(), true);
                    if response.hovered() || response.has_focus() {
                        ui.painter().rect_stroke(rect, 5, (1.5, theme::ACCENT), StrokeKind::Inside);
                    }
                    if named(
                        response,
                        Role::Button,
                        &tr_with("Variation {}", &[&(row * SIDE + column + 1)]),
                    )
                    .clicked()
                    {
                        app.document.preset = preset.clone();
                        ui.close();
                    }
                }
            });
        }
        buttons(ui, "Cancel", |ui| {
            if button(ui, Icon::Dices, "Others")
                .on_hover_text(tr("Click a picture to adopt it."))
                .clicked()
            {
                self.made_with = None;
            }
        });
    }
}
