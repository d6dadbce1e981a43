//! Numbers with units: drag or type, Shift is fine and Ctrl snaps.

use super::toggle;
use crate::ballistics::formula::half_width;
use crate::editor::theme::{self, Icon};
use crate::editor::words::{tr, tr_with};
use crate::schema::{Bounds, Unit, Whole};
use crate::values::{Range, Xy};
use eframe::egui::{DragValue, RichText, Ui, vec2};
use std::cell::Cell;

/// How a unit is shown. All but `factor` are in the shown unit.
pub struct UnitDisplay {
    pub suffix: &'static str,
    pub factor: f64,
    /// The change for a point of dragging.
    step: f64,
    snap: f64,
}

impl Unit {
    pub fn display(self, frames: bool) -> UnitDisplay {
        let (suffix, factor, step, snap) = match (self, frames) {
            (Self::Plain, _) => ("", 1.0, 0.01, 0.1),
            (Self::Count, _) => ("", 1.0, 0.2, 10.0),
            (Self::Factor, _) => ("×", 1.0, 0.01, 0.25),
            (Self::Percent, _) => ("%", 100.0, 0.5, 10.0),
            (Self::Pixels, _) => (" px", 1.0, 0.5, 16.0),
            (Self::Degrees, _) => ("°", 1.0, 1.0, 15.0),
            (Self::Rate, _) => (" /s", 1.0, 1.0, 10.0),
            (Self::SlowRate, _) => (" /s", 1.0, 0.02, 0.5),
            (Self::Seconds, false) => (" s", 1.0, 0.01, 0.25),
            (Self::Seconds, true) => (" f", 60.0, 0.5, 15.0),
            (Self::Speed, false) => (" px/s", 1.0, 1.0, 50.0),
            (Self::Speed, true) => (" px/f", 1.0 / 60.0, 0.02, 1.0),
            (Self::Acceleration, false) => (" px/s²", 1.0, 2.0, 100.0),
            (Self::Acceleration, true) => (" px/f²", 1.0 / 3600.0, 0.001, 0.05),
            (Self::TurnRate, false) => ("°/s", 1.0, 1.0, 45.0),
            (Self::TurnRate, true) => ("°/f", 1.0 / 60.0, 0.02, 1.0),
        };
        UnitDisplay { suffix, factor, step, snap }
    }

    pub fn text(self, value: f64, frames: bool) -> String {
        let UnitDisplay { suffix, factor, .. } = self.display(frames);
        short(value * factor) + suffix
    }
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.max(1e-4).log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= least).unwrap_or(10.0) * power
}

/// About five digits, and no zeros at the end.
pub fn short(value: f64) -> String {
    let whole_digits = value.abs().max(0.01).log10().floor() as i32 + 1;
    let text = format!("{:.*}", (5 - whole_digits.max(1)).clamp(1, 4) as usize, value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// What a number box is called, and what it takes.
#[derive(Clone, Copy)]
pub struct Spec<'a> {
    pub name: &'a str,
    pub tip: &'a str,
    pub unit: Unit,
    pub frames: bool,
    pub bounds: Bounds,
}

impl Spec<'_> {
    /// For a box whose name is also its tooltip.
    pub fn plain(name: &'static str, unit: Unit, bounds: Bounds) -> Self {
        Self { name: tr(name), tip: tr(name), unit, frames: false, bounds }
    }

    /// `part` tells the boxes of one row apart.
    pub fn number(&self, ui: &mut Ui, value: &mut f64, width: f32, part: &str) {
        let UnitDisplay { suffix, factor, step, snap } = self.unit.display(self.frames);
        let shown = short(*value * factor);
        let snaps = ui.input(|input| input.modifiers.command && input.pointer.any_down());
        let Bounds(min, max) = self.bounds;
        // Set by each keystroke: what is wrong with the text, if anything.
        let verdict = Cell::new(None);
        let parse = |text: &str| {
            let plain: String = text.chars().map(|c| half_width(c).unwrap_or(c)).collect();
            let digits = plain.trim().trim_end_matches(suffix.trim()).trim().replace(',', ".");
            let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
            let is_begun = !matches!(digits.as_str(), "" | "-" | "." | "-.");
            verdict.set(Some(self.complaint(number).filter(|_| is_begun)));
            // Leaving the box untouched must not round the value to what it shows.
            number.filter(|_| text != shown)
        };
        let drag = DragValue::from_get_set(|new| {
            if let Some(new) = new {
                let new = if snaps { (new / snap).round() * snap } else { new };
                *value = (new / factor).clamp(min, max);
            }
            *value * factor
        });
        let drag =
            drag.speed(step).custom_formatter(|number, _| short(number)).custom_parser(parse);
        let faint = |text: &str| RichText::new(text).color(theme::FAINT);
        let axis = if part.len() == 1 { format!("{part} ") } else { String::new() };
        // A long number gives up its unit before it would push the row apart.
        let room = (width - 14.0) / 6.6 - (shown.len() + axis.len()) as f32;
        let suffix = if room >= suffix.chars().count() as f32 - 1.0 { suffix } else { "" };
        let drag = drag.prefix(faint(&axis)).suffix(faint(suffix)).clip_text(true);
        let response =
            ui.add_sized(vec2(width, theme::ROW), drag.min_size(vec2(width, theme::ROW)));
        let response = response.accessible_name(format!("{} {part}", self.name).trim_end());
        let id = response.id.with("complaint");
        let is_typed_in = response.has_focus();
        let before = ui.data_mut(|data| data.remove_temp::<String>(id));
        if let Some(complaint) = verdict.take().unwrap_or(before).filter(|_| is_typed_in) {
            response.show_tooltip_text(RichText::new(&complaint).color(theme::ERROR));
            ui.data_mut(|data| data.insert_temp(id, complaint));
        } else if !self.tip.is_empty() {
            response.on_hover_text(self.tip);
        }
    }

    /// Why a typed number, in the shown unit, is not taken as it is.
    fn complaint(&self, typed: Option<f64>) -> Option<String> {
        let Bounds(min, max) = self.bounds;
        let text = |limit| self.unit.text(limit, self.frames);
        match typed.map(|typed| typed / self.unit.display(self.frames).factor) {
            None => Some(tr("This is not a number.").into()),
            Some(value) if value < min => Some(tr_with("The minimum is {}.", &[&text(min)])),
            Some(value) if value > max => Some(tr_with("The maximum is {}.", &[&text(max)])),
            Some(_) => None,
        }
    }
}

/// A value that fills the rest of a row with boxes.
pub trait Control {
    fn control(&mut self, ui: &mut Ui, spec: &Spec<'_>);
}

impl Control for f64 {
    fn control(&mut self, ui: &mut Ui, spec: &Spec<'_>) {
        spec.number(ui, self, ui.available_width(), "");
    }
}

impl Control for Whole {
    fn control(&mut self, ui: &mut Ui, spec: &Spec<'_>) {
        let mut number = self.0 as f64;
        number.control(ui, spec);
        if number != self.0 as f64 {
            self.0 = number.round() as u64;
        }
    }
}

fn half(ui: &Ui, width: f32) -> f32 {
    ((width - ui.spacing().item_spacing.x) / 2.0).floor()
}

impl Control for Xy {
    fn control(&mut self, ui: &mut Ui, spec: &Spec<'_>) {
        spec.number(ui, &mut self.x, half(ui, ui.available_width()), "x");
        spec.number(ui, &mut self.y, ui.available_width(), "y");
    }
}

impl Control for Range {
    fn control(&mut self, ui: &mut Ui, spec: &Spec<'_>) {
        // Two boxes stay two while one is dragged or typed past the other.
        let id = ui.scope_id().with("split");
        let busy = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        let was_split = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let split = !self.is_fixed() || (was_split && busy);
        ui.data_mut(|data| data.insert_temp(id, split));
        let width = ui.available_width() - theme::ROW - ui.spacing().item_spacing.x;
        if split {
            let each = half(ui, width);
            spec.number(ui, &mut self.0, each, tr("from"));
            spec.number(ui, &mut self.1, each, tr("to"));
        } else {
            spec.number(ui, &mut self.0, width, "");
            self.1 = self.0;
        }
        let name = format!("{}: {}", spec.name, tr("random between two values"));
        if toggle(ui, Icon::Dices, split, &name).clicked() {
            let middle = self.at(0.5);
            let Bounds(min, max) = spec.bounds;
            let reach =
                if middle == 0.0 { 2.0 * spec.unit.display(false).snap } else { middle / 4.0 };
            let reach = if split { 0.0 } else { reach };
            let end = |end: f64| short(end).parse().unwrap_or(end).clamp(min, max);
            *self = Self(end(middle - reach), end(middle + reach));
        }
    }
}
