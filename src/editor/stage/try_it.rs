//! The Try tool: moves and triggers the effect as a game would.

use super::canvas::{Canvas, Mark};
use crate::editor::requests::Request;
use crate::editor::state::{CIRCLE, Preview};
use crate::editor::theme;
use crate::editor::words::tr;
use crate::effect::Preset;
use crate::math::Vec2;
use crate::runtime::script::Call;
use eframe::egui::{CursorIcon, PointerButton};

pub const HINT: &str = "Drag to move the effect, or drag a target. Click to trigger it again.";

pub fn run(
    canvas: &Canvas<'_>,
    preset: &Preset,
    selected: usize,
    preview: &mut Preview,
) -> Option<Request> {
    targets(canvas, preset, preview);
    let response = canvas.response.clone().on_hover_and_drag_cursor(CursorIcon::Move);
    let pointer = canvas.world(response.interact_pointer_pos()?);
    canvas.ui.ctx().request_repaint();
    // The pointer holds the effect by the selected emitter, which is what users look at.
    let held = preset
        .emitters
        .get(selected)
        .filter(|emitter| emitter.parent.is_none())
        .map(|emitter| emitter.position.offset());
    let place = Vec2::from(pointer.to_vec2() - held.unwrap_or_default()).into();
    if response.dragged_by(PointerButton::Primary) {
        preview.change_inputs(|inputs| inputs.position = place);
    }
    if response.clicked() { make_call(preview, Call::Trigger(place)) } else { None }
}

/// Returns the news if the call is refused.
pub fn make_call(preview: &mut Preview, call: Call) -> Option<Request> {
    let is_refused = !preview.call(call);
    is_refused
        .then(|| Request::Announce(tr("That trigger would pass the budget of particles.").into()))
}

fn targets(canvas: &Canvas<'_>, preset: &Preset, preview: &mut Preview) {
    for (name, saved) in preset.targets.iter() {
        let inputs = preview.inputs();
        let middle =
            inputs.targets.get(name).copied().unwrap_or(saved.narrow() + inputs.position.into());
        let [middle, now] = [middle, inputs.target(name, preview.time()).unwrap_or(middle)]
            .map(|at| at.widen().to_point());
        if inputs.circling {
            canvas.arc(
                middle,
                CIRCLE.0.into(),
                (0.0, 360.0),
                (1.0, theme::TARGET.gamma_multiply(0.3)),
            );
            canvas.mark(now, Mark::Dot, theme::TARGET, 5.0);
        }
        canvas.label(now, name, theme::TARGET);
        let moved =
            canvas.part(("tried", name)).grip("Named target", middle, Mark::Ring, theme::TARGET);
        if let Some(to) = moved.or(inputs.circling.then_some(middle)) {
            preview.change_inputs(|inputs| {
                _ = inputs.targets.insert(name.clone(), to.to_vec2().into())
            });
        }
    }
}
