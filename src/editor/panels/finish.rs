//! The finish: pixel art, glow and motion blur.

use super::color::swatches;
use crate::editor::requests::{FileAction, FilePurpose};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::Form;
use crate::editor::widgets::{button, icon_button, note};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Finish, Glow};
use crate::schema::limits;
use crate::values::Rgb;
use eframe::egui::TextEdit;

pub const TITLE: &str = "Finish";

pub fn show(form: &mut Form<'_, '_>, finish: &mut Finish) {
    let was_pixel_art = finish.is_pixel_art();
    form.optional(finish.pixel_size(), (4.0, "off"), "Pixel size");
    if finish.palette.is_empty() {
        form.flag(finish.hard_alpha(), "Hard alpha");
    }
    form.optional_color(finish.outline(), (Rgb([0; 3]), "none"), "Outline");
    form.field(finish.palette(), "Palette", |ui, _, colors| swatches(ui, colors));
    typed_colors(form, &mut finish.palette);
    palette_buttons(form, &mut finish.palette);
    if finish.has_hard_alpha() {
        form.value(finish.dither(), "Dither");
    }
    if finish.is_pixel_art() != was_pixel_art {
        finish.in_games = !was_pixel_art;
    }
    if finish.is_pixel_art() {
        form.flag(finish.in_games(), "Play in games");
    }
    form.note("Glow and motion blur are for exported pictures only.");
    form.part(finish.glow(), Glow::default, "Glow", |form, glow| {
        form.value(glow.radius(), "Radius");
        form.value(glow.strength(), "Strength");
        form.value(glow.threshold(), "Threshold");
    });
    form.value(finish.motion_blur(), "Motion blur");
}

pub fn typed_colors(form: &mut Form<'_, '_>, colors: &mut Vec<Rgb>) {
    let id = form.id("typed");
    let name = tr("Type or paste colors");
    let written = || colors.iter().map(|color| String::from(*color)).collect::<Vec<_>>().join(" ");
    let mut text = form.ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(written);
    let edit =
        TextEdit::multiline(&mut text).id(id).hint_text(name).desired_rows(1).font(theme::small());
    let response = form.ui.add(edit.desired_width(f32::INFINITY)).accessible_name(name);
    let words = text
        .split(|c: char| c.is_whitespace() || ",;\"[]".contains(c))
        .filter(|word| !word.is_empty());
    match words.take(limits::KEYS).map(|word| word.parse().map_err(|_| word)).collect() {
        Ok(typed) if response.changed() => *colors = typed,
        Ok(_) => {}
        Err(word) => {
            note(form.ui, theme::ERROR, tr_with("“{}” is not a color. Write #rrggbb.", &[&word]))
        }
    }
    if response.has_focus() {
        form.ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn palette_buttons(form: &mut Form<'_, '_>, colors: &mut Vec<Rgb>) {
    form.ui.horizontal(|ui| {
        if button(ui, Icon::FolderOpen, "Palette file or picture…").clicked() {
            form.env.request(FileAction::Browse(FilePurpose::Palette));
        }
        if !colors.is_empty() && icon_button(ui, Icon::X, "Remove every color").clicked() {
            colors.clear();
        }
    });
}
