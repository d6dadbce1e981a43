//! New colors for the whole effect, or for some of its emitters.

use super::{Dialog, form};
use crate::editor::edits::recolor::{Colors, READY, Recoloring, spread};
use crate::editor::panels::finish::typed_colors;
use crate::editor::requests::{Edit, Request};
use crate::editor::widgets::form::{Form, setting};
use crate::editor::widgets::main_button;
use crate::editor::words::tr;
use crate::effect::Preset;
use crate::schema::{Bounds, FieldInfo, Unit};
use crate::values::{Gradient, Rgb};
use eframe::egui::Ui;
use std::collections::BTreeSet;

pub struct Recolor {
    shift: Recoloring,
    preset: Preset,
    only: Option<BTreeSet<usize>>,
}

impl Recolor {
    pub fn new(preset: &Preset, only: Option<BTreeSet<usize>>) -> Self {
        Self { shift: Recoloring::NONE, preset: preset.clone(), only }
    }

    fn shifted(&self) -> Box<Preset> {
        let mut preset = Box::new(self.preset.clone());
        match &self.only {
            Some(chosen) => {
                for &index in chosen.iter() {
                    self.shift.apply_to_emitter(&mut preset.emitters[index]);
                }
            }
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
        let old = self.shift.clone();
        let own_palette = &self.preset.finish.palette;
        let Recoloring { colors, hue, saturation, brightness } = &mut self.shift;
        let factor = |key| setting(key, Unit::Percent, Bounds(0.0, 4.0), "100% changes nothing.");
        form(ui, false, |form| {
            source(form, colors, own_palette);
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

/// Where the new colors come from. A palette starts as the finish's, if that has one.
fn source(form: &mut Form<'_, '_>, colors: &mut Colors, own_palette: &[Rgb]) {
    let palette = |ready: &[[u8; 3]]| ready.iter().copied().map(Rgb).collect::<Vec<_>>();
    form.ui.horizontal_wrapped(|ui| {
        for (name, ready) in READY {
            let new = match colors {
                Colors::Palette(_) => Colors::Palette(palette(ready)),
                Colors::Own | Colors::Gradient(_) => Colors::Gradient(spread(ready)),
            };
            ui.selectable_value(colors, new, tr(name));
        }
    });
    let first = if own_palette.is_empty() { palette(READY[1].1) } else { own_palette.to_vec() };
    let sources = [
        (Colors::Own, "Its own colors"),
        (Colors::Gradient(spread(READY[1].1)), "A gradient"),
        (Colors::Palette(first), "A palette"),
    ];
    let info = FieldInfo::new("colors", "Where the new colors come from. Greys stay grey.");
    form.choice(info.bind(colors, Colors::Own), "Colors from", &sources);
    match colors {
        Colors::Own => {}
        Colors::Gradient(stops) => {
            form.note("Light colors get the left end, and dark colors get the right end.");
            form.gradient(info.bind(stops, Gradient::EMPTY), None, "New colors");
        }
        Colors::Palette(colors) => {
            form.note("Each color becomes the one here that is most like it in lightness.");
            crate::editor::panels::color::swatches(form.ui, colors);
            typed_colors(form, colors);
        }
    }
}
