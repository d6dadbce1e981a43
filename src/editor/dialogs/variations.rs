//! A grid of live variations, to pick one from.

use super::{Dialog, form};
use crate::editor::edits::vary;
use crate::editor::requests::{Edit, Request};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::setting;
use crate::editor::widgets::thumbnail::Thumbnail;
use crate::editor::widgets::{button, named};
use crate::editor::words::{tr, tr_with};
use crate::effect::Preset;
use crate::runtime::Assets;
use crate::schema::{Bounds, Unit};
use eframe::egui::{Role, Sense, StrokeKind, Ui, vec2};

const SIDE: usize = 3;
const USUAL: f64 = 0.3;

pub struct Variations {
    original: Preset,
    assets: Assets,
    amount: f64,
    /// The amount that the cells were made with.
    made_with: Option<f64>,
    cells: Vec<(Preset, Thumbnail)>,
}

impl Variations {
    pub fn new(preset: &Preset, assets: &Assets) -> Self {
        let original = preset.clone();
        let assets = assets.clone();
        Self { original, assets, amount: USUAL, made_with: None, cells: Vec::new() }
    }
}

impl Dialog for Variations {
    fn title(&self) -> &'static str {
        "Variations"
    }

    fn width(&self) -> f32 {
        660.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        if self.made_with != Some(self.amount) && !ui.input(|input| input.pointer.any_down()) {
            let cell = |_| {
                (vary::varied(&self.original, self.amount, &mut rand::rng()), Thumbnail::default())
            };
            self.cells = (0..SIDE * SIDE).map(cell).collect();
            self.made_with = Some(self.amount);
        }
        let tip = "0% changes only the seed. More also changes colors, speeds, sizes and counts.";
        let amount =
            setting("amount", Unit::Percent, Bounds::UNIT, tip).bind(&mut self.amount, USUAL);
        form(ui, false, |form| form.value(amount, "Difference"));
        let mut request = None;
        let height = ((ui.ctx().content_rect().height() - 190.0) / SIDE as f32).min(160.0);
        let size = vec2((ui.available_width() - 8.0) / SIDE as f32, height);
        for (row, cells) in self.cells.chunks_mut(SIDE).enumerate() {
            ui.horizontal(|ui| {
                for (column, (preset, thumbnail)) in cells.iter_mut().enumerate() {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    thumbnail.paint(ui, rect, preset, || self.assets.clone(), true);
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
                        request = Some(Edit::Replace(preset.clone().into()).into());
                        ui.close();
                    }
                }
            });
        }
        request
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        if button(ui, Icon::Dices, "Others")
            .on_hover_text(tr("Click a picture to adopt it."))
            .clicked()
        {
            self.made_with = None;
        }
        None
    }
}
