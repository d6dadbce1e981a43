//! Scaling the whole effect.

use super::{Dialog, buttons, form};
use crate::editor::app::App;
use crate::editor::edits::scale::Scale;
use crate::editor::widgets::form::loose;
use crate::editor::widgets::main_button;
use crate::editor::widgets::number::Unit::Percent;
use crate::schema::{Bounds, Check};
use eframe::egui::Ui;

pub struct Rescale(Scale);

impl Default for Rescale {
    fn default() -> Self {
        Self(Scale { space: 1.0, time: 1.0 })
    }
}

impl Dialog for Rescale {
    fn title(&self) -> &'static str {
        "Scale the whole effect"
    }

    fn width(&self) -> f32 {
        340.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        let (Scale { space, time }, bounds) = (&mut self.0, Bounds(0.01, 100.0));
        form(ui, app, |form| {
            form.value(
                loose("space", space, 1.0, bounds),
                Percent,
                ("Size", "200% is twice as large."),
            );
            form.value(
                loose("time", time, 1.0, bounds),
                Percent,
                ("Duration", "200% takes twice as long."),
            );
            form.note("Speeds, forces, rates and formulas change to match, so it looks the same.");
        });
        buttons(ui, "Cancel", |ui| {
            if main_button(ui, "Scale").clicked() {
                let mut scaled = app.document.preset.clone();
                self.0.apply(&mut scaled);
                match scaled.check(Bounds::ANY) {
                    Ok(()) => app.document.preset = scaled,
                    Err(problem) => app.fail("The effect was not scaled", problem.to_string()),
                }
                ui.close();
            }
        });
    }
}
