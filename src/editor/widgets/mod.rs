//! Controls that the panels are made of.

pub mod catalog;
pub mod command;
pub mod curve;
mod drawing;
pub mod field_menu;
pub mod folds;
pub mod form;
pub mod formula;
pub mod gradient;
pub mod image;
pub mod number;
pub mod picture;
pub mod pipette;
pub mod swatch;
mod tangents;
pub mod thumbnail;

pub use swatch::swatch;

use super::theme::{self, Icon};
use super::words::tr;
use crate::values::Rgb;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Button, Color32, FontId, Id, Key, Label, Layout, Pos2, Rect, Response, RichText, Role,
    Sense, TextEdit, TextWrapMode, Ui, UiBuilder, WidgetInfo, WidgetText, vec2,
};

/// A touchpad's tap goes down and up within one frame, which a drag alone would miss.
pub const TAP_OR_DRAG: Sense = Sense::CLICK.union(Sense::DRAG);

/// A button that is only an icon, and is lit while `on`.
pub fn toggle(ui: &mut Ui, icon: Icon, on: bool, name: &str) -> Response {
    let color = if on { theme::ACCENT } else { theme::LABEL };
    let button = Button::selectable(on, theme::icon(icon).color(color));
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 3.0));
    let response = ui.add(button.min_size(vec2(theme::ROW, theme::ROW)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &'static str) -> Response {
    toggle(ui, icon, false, tr(name))
}

pub fn button(ui: &mut Ui, icon: Icon, name: &'static str) -> Response {
    ui.add(Button::new((theme::icon(icon), tr(name)))).accessible_name(tr(name))
}

/// The button that a dialog is for.
pub fn main_button(ui: &mut Ui, name: &'static str) -> Response {
    ui.add(Button::new(RichText::new(tr(name)).color(theme::WELL)).fill(theme::ACCENT))
}

pub fn note(ui: &mut Ui, color: Color32, text: impl Into<String>) {
    let text: WidgetText = RichText::new(text).font(theme::small()).color(color).into();
    ui.add(Label::new(text).wrap_mode(TextWrapMode::Wrap));
}

/// A panel's title, with buttons laid from the right.
pub fn title_bar(ui: &mut Ui, title: &'static str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr(title).to_uppercase()).font(theme::small()).color(theme::LABEL));
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

/// One line at the left of `rect`, cut short with an ellipsis.
pub fn paint_text(ui: &Ui, rect: Rect, text: &str, size: f32, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
    job.wrap = eframe::egui::text::TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        Pos2::new(rect.left(), rect.center().y - galley.size().y / 2.0),
        galley,
        color,
    );
}

pub fn paint_icon(ui: &Ui, middle: Pos2, icon: Icon, color: Color32) {
    let centered = eframe::egui::Align2::CENTER_CENTER;
    ui.painter().text(middle, centered, icon.unicode(), theme::icon_font(14.0), color);
}

/// Gives something that we paint ourselves a role and a name for screen readers.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// Lays controls over `rect` from its right, without taking any room.
pub fn overlay(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)))
}

/// Called last in a scroll area, it brings into view the control there that Tab has reached.
pub fn follow_focus(ui: &Ui) {
    let id = ui.scope_id().with("followed");
    let focused = ui.memory(|memory| memory.focused());
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), focused));
    let reached = focused.filter(|_| focused != before).and_then(|id| ui.ctx().read_response(id));
    let is_ours = |control: &Response| {
        let is_hidden = control.interact_rect != control.rect;
        is_hidden && control.layer_id == ui.layer_id() && ui.min_rect().contains_rect(control.rect)
    };
    if let Some(control) = reached.filter(is_ours) {
        ui.scroll_to_rect(control.rect.expand2(vec2(0.0, theme::ROW)), None);
    }
}

/// A box for a name that others refer to. It gives the new one only when the typing is over.
pub fn name_box(
    ui: &mut Ui,
    id: Id,
    name: &str,
    width: f32,
    label: &'static str,
) -> Option<String> {
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| name.to_owned());
    let edit = TextEdit::singleline(&mut text).id(id).desired_width(width).char_limit(128);
    let response = ui.add(edit.margin(vec2(6.0, 3.0))).accessible_name(tr(label));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let kept = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    Some(text.trim().to_owned()).filter(|text| kept && !text.is_empty() && text != name)
}

/// Gives a text box the focus, with all of its text selected.
pub fn select_all(ctx: &eframe::egui::Context, id: Id) {
    use eframe::egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(1 << 16))));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

pub fn color32(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Words beside the pointer, while something is dragged.
pub fn drag_label(ctx: &eframe::egui::Context, text: &str, line: u8) {
    let Some(pointer) = ctx.pointer_latest_pos() else { return };
    let painter = ctx.layer_painter(eframe::egui::LayerId::new(
        eframe::egui::Order::Tooltip,
        Id::unique("dragged"),
    ));
    let galley = painter.layout_no_wrap(text.to_owned(), theme::small(), theme::TEXT);
    let corner = pointer + vec2(20.0, 14.0 + 22.0 * f32::from(line));
    painter.rect_filled(Rect::from_min_size(corner, galley.size()).expand(4.0), 4, theme::CHOSEN);
    painter.galley(corner, galley, theme::TEXT);
}
