//! An emitter's warnings: under its modules, and as a badge on its row.

use crate::editor::requests::{Edit, Request};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{button, named, note, paint_icon};
use crate::editor::words::{tr, tr_message, tr_with};
use crate::effect::Preset;
use crate::schema::Problem;
use eframe::egui::{Id, Margin, Panel, Rect, Role, Sense, Ui};

/// More would leave no room for the modules. The rest show as these are mended.
const MAX_SHOWN: usize = 3;

fn sentence(warning: &Problem) -> String {
    let text = tr_message(&warning.message);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// They lie below the modules, where they are always in view and move no row.
pub fn list(ui: &mut Ui, preset: &mut Preset, index: usize) -> Option<Request> {
    let warnings = preset.warnings_of(index);
    let mut request = None;
    if warnings.is_empty() {
        return None;
    }
    let frame = theme::panel(Margin::symmetric(10, 6)).fill(theme::HEADER);
    Panel::bottom("warnings").frame(frame).show(ui, |ui| {
        for warning in warnings.into_iter().take(MAX_SHOWN) {
            note(ui, theme::ACCENT, sentence(&warning));
            let emitter = &mut preset.emitters[index];
            if warning.path.last() != Some(&"lifetime".into()) {
                if button(ui, Icon::TriangleAlert, "Show me").clicked() {
                    request = Some(Edit::ShowField(warning.path).into());
                }
            } else if button(ui, Icon::Timer, "Lengthen the lifetime").clicked() {
                emitter.lifetime = emitter.life_for_flight().unwrap_or(emitter.lifetime);
            }
        }
    });
    request
}

/// Takes its room from the right of `room`, if there are warnings.
pub fn badge(ui: &Ui, room: &mut Rect, name: &str, warnings: &[Problem]) -> Option<Request> {
    let first = warnings.first()?;
    let rect = room.with_min_x(room.right() - room.height());
    room.max.x = rect.left();
    paint_icon(ui, rect.center(), Icon::TriangleAlert, theme::ACCENT);
    let response = ui.interact(rect, Id::unique(("warning", name, &first.path)), Sense::click());
    let response = named(response, Role::Button, &tr_with("Warnings of {}", &[&name]));
    let response = response.on_hover_ui(|ui| {
        for warning in warnings.iter().take(MAX_SHOWN) {
            ui.label(sentence(warning));
        }
        ui.weak(tr("Click to go there."));
    });
    response.clicked().then(|| Edit::ShowField(first.path.clone()).into())
}
