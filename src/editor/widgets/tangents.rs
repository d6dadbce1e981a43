//! The tangent handles of a curve's selected key.

use super::curve::on_screen;
use super::{TAP_OR_DRAG, named};
use crate::editor::theme;
use crate::editor::words::tr;
use crate::values::{Ease, Key, slopes};
use eframe::egui::{Id, Rect, Role, Ui, vec2};
use egui_plot::PlotTransform;

/// From the key to a handle, in points.
const LENGTH: f32 = 30.0;

/// A drag turns both handles, or with Alt only one. A double-click removes the tangents.
pub fn handles(ui: &Ui, id: Id, transform: &PlotTransform, keys: &mut [Key], index: usize) {
    let slopes_after = |first: usize| {
        let [from, to] = keys.get(first..)?.first_chunk()?;
        (from.ease != Ease::Step).then(|| slopes(from, to))
    };
    let enter =
        index.checked_sub(1).and_then(slopes_after).map(|slopes| (-1.0, slopes[1], "Tangent in"));
    let leave = slopes_after(index).map(|slopes| (1.0, slopes[0], "Tangent out"));
    let Some(key) = keys.get_mut(index) else { return };
    let middle = on_screen(transform, key);
    let steepness = transform.dpos_dvalue_y() / transform.dpos_dvalue_x();
    for (side, slope, name) in enter.into_iter().chain(leave) {
        let tip = middle + vec2(1.0, (slope * steepness) as f32).normalized() * LENGTH * side;
        let response =
            ui.interact(Rect::from_center_size(tip, vec2(12.0, 12.0)), id.with(name), TAP_OR_DRAG);
        let response = named(response, Role::Canvas, tr(name)).on_hover_text(tr(
            "Drag to bend the curve. Alt turns one side only, and a double-click resets.",
        ));
        let color =
            if response.hovered() || response.dragged() { theme::TEXT } else { theme::LABEL };
        ui.painter().line_segment([middle, tip], (1.0, color));
        ui.painter().circle(tip, 3.0, theme::WELL, (1.5, color));
        let is_dragged = response.dragged() || response.drag_stopped();
        if response.double_clicked() {
            key.enter = None;
            key.leave = None;
        } else if let Some(arm) = response
            .interact_pointer_pos()
            .filter(|_| is_dragged)
            .map(|pointer| (pointer - middle) * side)
        {
            let slope =
                Some((f64::from(arm.y / arm.x.max(1.0)) / steepness * 100.0).round() / 100.0);
            let both = !ui.input(|input| input.modifiers.alt);
            if enter.is_some() && (both || side < 0.0) {
                *key.enter().value = slope;
            }
            if leave.is_some() && (both || side > 0.0) {
                *key.leave().value = slope;
            }
        }
    }
}
