//! Shifting the colors of the whole effect, or of some of its emitters.

use super::{Dialog, form};
use crate::editor::edits::recolor::ColorShift;
use crate::editor::requests::{Edit, Request};
use crate::editor::widgets::form::setting;
use crate::editor::widgets::main_button;
use crate::effect::Preset;
use crate::schema::{Bounds, Unit};
use eframe::egui::Ui;
use std::collections::BTreeSet;

pub struct Recolor {
    shift: ColorShift,
    preset: Preset,
    only: Option<BTreeSet<usize>>,
}

impl Recolor {
    pub fn new(preset: &Preset, only: Option<BTreeSet<usize>>) -> Self {
        Self { shift: ColorShift::NONE, preset: preset.clone(), only }
    }

    fn shifted(&self) -> Box<Preset> {
        let mut preset = Box::new(self.preset.clone());
        match &self.only {
            Some(chosen) => chosen
                .iter()
                .for_each(|&index| self.shift.apply_to_emitter(&mut preset.emitters[index])),
            None => self.shift.apply(&mut preset),
        }
        preset
    }
}

impl Dialog for Recolor {
    fn title(&self) -> &'static str {
        if self.only.is_some() { "Recolor the selection" } else { "Recolor the effect" }
    }

    fn width(&self) -> f32 {
        304.0
    }

    fn shows_stage(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let old = self.shift;
        let ColorShift { hue, saturation, brightness } = &mut self.shift;
        let factor = |key| setting(key, Unit::Percent, Bounds(0.0, 4.0), "100% changes nothing.");
        form(ui, false, |form| {
            form.value(
                setting(
                    "hue",
                    Unit::Degrees,
                    Bounds(-180.0, 180.0),
                    "Turns every color around the color wheel.",
                )
                .bind(hue, 0.0),
                "Hue",
            );
            form.value(factor("saturation").bind(saturation, 1.0), "Saturation");
            form.value(factor("brightness").bind(brightness, 1.0), "Brightness");
            form.note("The colors inside an image file do not change.");
        });
        (self.shift != old).then(|| Request::ShowTrial(self.shifted()))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        main_button(ui, "Recolor").clicked().then(|| {
            ui.close();
            Edit::Replace(self.shifted()).into()
        })
    }
}
