//! The card on the stage that stands in for the game: parameters, the quality, signals and the stop.

use super::{banners, try_it};
use crate::editor::requests::Request;
use crate::editor::state::Preview;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::number::short;
use crate::editor::widgets::{
    TAP_OR_DRAG, button, icon_button, paint_text, swatch, title_bar, toggle,
};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Preset, Starts};
use crate::runtime::script::Call;
use crate::values::Rgb;
use crate::{ParameterInfo, ParameterValue};
use eframe::egui::{Align, Button, Layout, Rect, ScrollArea, Sense, Slider, Ui, UiBuilder, vec2};
use std::ops::RangeInclusive;

const WIDTH: f32 = 204.0;
const NAME_WIDTH: f32 = 62.0;

/// `is_trying` is whether the Try tool is in use.
pub fn show(
    ui: &mut Ui,
    stage: Rect,
    preset: &mut Preset,
    preview: &mut Preview,
    is_trying: bool,
) -> Option<Request> {
    let effect = preview.compiled.effect.clone()?;
    let answers_stop =
        preset.emitters.iter().any(|e| e.starts == Starts::OnStop || e.fade_on_stop.is_some());
    let shows_quality = is_trying || preview.inputs().quality.is_some();
    let has_inputs = !effect.parameters().is_empty() || effect.signals().len() > 0 || answers_stop;
    if !has_inputs && !shows_quality {
        return None;
    }
    let room = stage.shrink(10.0).with_min_x(stage.right() - WIDTH - 26.0);
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    let frame = banners::frame(theme::LINE).inner_margin(7);
    let mut call = None;
    // The card takes the clicks that miss its controls, or they would reach the stage.
    ui.scope_builder(UiBuilder::new().id_salt("game").sense(TAP_OR_DRAG), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            title_bar(ui, "Game", |ui| call = buttons(ui, preset, preview, is_trying));
            ScrollArea::vertical().max_height(room.height() / 2.0).show(ui, |ui| {
                for info in effect.parameters().iter() {
                    parameter(ui, info, preview);
                }
                quality(ui, preview);
                ui.horizontal_wrapped(|ui| {
                    for name in effect.signals() {
                        let label = (theme::icon(Icon::Radio).color(theme::ACCENT), name);
                        let said = tr_with("Send the signal “{}”", &[&name]);
                        if ui
                            .add(Button::new(label).truncate())
                            .accessible_name(&said)
                            .on_hover_text(said)
                            .clicked()
                        {
                            call = Some(Call::Signal(name.to_owned()));
                        }
                    }
                    let is_stopped =
                        preview.inputs().script.0.last().is_some_and(|last| last.1 == Call::Stop);
                    let (icon, label, next) = match is_stopped {
                        true => (Icon::Play, "Emit again", Call::SetEmitting(true)),
                        false => (Icon::CircleStop, "Stop emitting", Call::Stop),
                    };
                    if button(ui, icon, label)
                        .on_hover_text(tr("As a game does when it is done with the effect."))
                        .clicked()
                    {
                        call = Some(next);
                    }
                });
            });
        })
    });
    try_it::make_call(preview, call?)
}

fn buttons(
    ui: &mut Ui,
    preset: &mut Preset,
    preview: &mut Preview,
    is_trying: bool,
) -> Option<Call> {
    ui.spacing_mut().item_spacing.x = 0.0;
    let is_emitting = preview.player.as_ref().is_none_or(|player| player.is_emitting());
    let switched = toggle(ui, Icon::Power, is_emitting, tr("Emission on or off")).clicked();
    let circling = preview.inputs().circling;
    if is_trying
        && !preset.targets.is_empty()
        && toggle(ui, Icon::Orbit, circling, tr("Move the targets in circles")).clicked()
    {
        preview.change_inputs(|inputs| inputs.circling = !circling);
    }
    if !preview.inputs().parameters.is_empty() {
        if icon_button(ui, Icon::RotateCcw, "Back to the preset's values").clicked() {
            preview.change_inputs(|inputs| inputs.parameters.clear());
        }
        if icon_button(ui, Icon::Check, "Keep these values in the preset").clicked() {
            preview.inputs().write_parameters(preset);
        }
    }
    switched.then_some(Call::SetEmitting(!is_emitting))
}

fn quality(ui: &mut Ui, preview: &mut Preview) {
    let mut quality = preview.inputs().quality.unwrap_or(1.0);
    let tip = tr("A game's quality setting thins out emitters, unless they are essential.");
    row(ui, tr("Quality"), tip, |ui| slider(ui, &mut quality, 0.0..=1.0, tr("Quality")));
    preview.change_inputs(|inputs| inputs.quality = Some(quality).filter(|quality| *quality < 1.0));
}

fn row(ui: &mut Ui, name: &str, tip: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, label) = ui.allocate_exact_size(vec2(NAME_WIDTH, theme::ROW), Sense::hover());
        paint_text(ui, rect, name, 12.5, theme::LABEL);
        label.on_hover_text(tip);
        add(ui);
    });
}

fn slider(ui: &mut Ui, number: &mut f32, range: RangeInclusive<f32>, name: &str) {
    ui.spacing_mut().slider_width = ui.available_width() - 38.0;
    ui.add(Slider::new(number, range).show_value(false).trailing_fill(true)).accessible_name(name);
    let rough = (f64::from(*number) * 100.0).round() / 100.0;
    paint_text(ui, ui.available_rect_before_wrap(), &short(rough), 11.5, theme::TEXT);
}

fn parameter(ui: &mut Ui, info: &ParameterInfo, preview: &mut Preview) {
    let old = preview.inputs().parameters.get(&info.name).copied().unwrap_or(info.default);
    let mut value = old;
    row(ui, &info.name, &info.name, |ui| match &mut value {
        ParameterValue::Number(number) => slider(ui, number, info.min..=info.max, &info.name),
        ParameterValue::Color(channels) => {
            let mut color = Rgb::from_fractions(*channels);
            swatch(ui, &mut color, ui.available_width(), &info.name);
            *channels = color.fractions();
        }
    });
    if value != old {
        preview.change_inputs(|inputs| _ = inputs.parameters.insert(info.name.clone(), value));
    }
}
