//! Scaling the whole effect, or some of its emitters.

use super::{Dialog, form};
use crate::editor::edits::scale::Scale;
use crate::editor::requests::{Edit, Question, Request};
use crate::editor::widgets::form::setting;
use crate::editor::widgets::main_button;
use crate::effect::Preset;
use crate::schema::{Bounds, Unit, check};
use eframe::egui::Ui;
use std::collections::BTreeSet;

pub struct Rescale {
    scale: Scale,
    preset: Preset,
    only: Option<BTreeSet<usize>>,
}

impl Rescale {
    pub fn new(preset: &Preset, only: Option<BTreeSet<usize>>) -> Self {
        Self { scale: Scale { space: 1.0, time: 1.0 }, preset: preset.clone(), only }
    }

    fn scaled(&self) -> Preset {
        let mut scaled = self.preset.clone();
        match &self.only {
            Some(chosen) => self.scale.apply_to_some(&mut scaled, chosen),
            None => self.scale.apply(&mut scaled),
        }
        scaled
    }
}

impl Dialog for Rescale {
    fn title(&self) -> &'static str {
        if self.only.is_some() { "Scale the selection" } else { "Scale the whole effect" }
    }

    fn shows_stage(&self) -> bool {
        true
    }

    fn width(&self) -> f32 {
        304.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let percent = |key, tip| setting(key, Unit::Percent, Bounds(0.01, 100.0), tip);
        let old = self.scale;
        let Scale { space, time } = &mut self.scale;
        form(ui, false, |form| {
            form.value(percent("space", "200% is twice as large.").bind(space, 1.0), "Size");
            form.value(percent("time", "200% takes twice as long.").bind(time, 1.0), "Duration");
            form.note("Speeds, forces, rates and formulas change to match, so it looks the same.");
        });
        (self.scale != old).then(|| Request::ShowTrial(self.scaled().into()))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        main_button(ui, "Scale").clicked().then(|| {
            ui.close();
            let scaled = self.scaled();
            match check(&scaled) {
                Ok(()) => Edit::Replace(scaled.into()).into(),
                Err(problem) => Question::failure("The effect was not scaled", problem).into(),
            }
        })
    }
}
