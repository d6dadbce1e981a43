//! Where dragged rows or a dragged preset would land in the list of emitters.

use super::timeline::ROW;
use crate::editor::edits::emitters::{self, Landing};
use crate::editor::edits::merge::Addition;
use crate::editor::requests::{Edit, Request};
use crate::editor::state::Selection;
use crate::editor::theme;
use crate::editor::widgets::drag_label;
use crate::editor::words::tr_with;
use crate::effect::Preset;
use eframe::egui::{DragAndDrop, Rect, StrokeKind, Ui, pos2};

/// The selected rows are being dragged.
pub struct DraggedRows;

pub struct Row {
    pub rect: Rect,
    /// Its emitter, or the first of its folder.
    pub index: usize,
    pub is_folder: bool,
}

/// Shows the place, and takes the drop.
pub fn show(
    ui: &Ui,
    area: Rect,
    rows: &[Row],
    preset: &Preset,
    selection: &Selection,
) -> Option<Request> {
    let ctx = ui.ctx();
    let pointer = ctx.pointer_latest_pos().filter(|_| ui.rect_contains_pointer(area))?;
    let addition = DragAndDrop::payload::<Addition>(ctx);
    if addition.is_none() && !DragAndDrop::has_payload_of_type::<DraggedRows>(ctx) {
        return None;
    }
    let can_take = |row: &&Row| match addition {
        Some(_) => !row.is_folder,
        None => !emitters::families(preset, &selection.chosen()).contains(&row.index),
    };
    let under = rows.iter().find(|row| row.rect.y_range().shrink(ROW / 4.0).contains(pointer.y));
    let landing = if let Some(row) = under.filter(can_take) {
        let fill = theme::ACCENT.gamma_multiply(0.12);
        let emitter = &preset.emitters[row.index];
        ui.painter().rect(row.rect, 3, fill, (1.5, theme::ACCENT), StrokeKind::Inside);
        match emitter.folder.as_ref().filter(|_| row.is_folder) {
            Some(folder) => {
                drag_label(ctx, &tr_with("Into “{}”", &[folder]), 1);
                Landing::InFolder(row.index)
            }
            None => {
                drag_label(ctx, &tr_with("Started by “{}”", &[&emitter.name]), 1);
                Landing::Inside(row.index)
            }
        }
    } else {
        let next = rows.iter().find(|row| row.rect.center().y >= pointer.y);
        let y = next.map(|row| row.rect.top()).or(rows.last().map(|row| row.rect.bottom()));
        let y = y.unwrap_or(area.top()).max(area.top() + 1.5);
        ui.painter().hline(area.x_range(), y, (2.5, theme::ACCENT));
        ui.painter().circle_filled(pos2(area.left() + 4.0, y), 4.0, theme::ACCENT);
        Landing::Before(next.map_or(preset.emitters.len(), |row| row.index))
    };
    ui.input(|input| input.pointer.any_released()).then(|| match addition {
        Some(addition) => Edit::AddPreset(Box::new((*addition).clone()), landing).into(),
        None => Edit::MoveEmitters(landing).into(),
    })
}
