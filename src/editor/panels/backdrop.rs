//! The backdrop's settings.

use crate::editor::commands::Command;
use crate::editor::edits::length::tidy;
use crate::editor::requests::Edit;
use crate::editor::state::backdrop::{MAX_CELLS, USUAL_FPS};
use crate::editor::state::{Backdrop, frame_grid};
use crate::editor::theme::Icon;
use crate::editor::widgets::form::{Form, setting};
use crate::editor::widgets::{button, icon_button};
use crate::schema::{Bounds, FieldInfo, Unit, Whole};
use crate::values::Xy;
use eframe::egui::Label;

pub const TITLE: &str = "Backdrop";

/// `duration` is the effect's.
pub fn show(form: &mut Form<'_, '_>, backdrop: Option<&mut Backdrop>, duration: f64) {
    let Some(backdrop) = backdrop else {
        form.note("A picture, a sprite sheet, a GIF or Aseprite's JSON to fit the effect to. It is never exported.");
        if button(form.ui, Icon::FolderOpen, "Choose a backdrop…").clicked() {
            form.env.request(Command::Backdrop);
        }
        return;
    };
    form.ui.horizontal(|ui| {
        if icon_button(ui, Icon::X, "Remove the backdrop").clicked() {
            form.env.request(Command::RemoveBackdrop);
        }
        let name = backdrop.settings.file.file_name().unwrap_or_default();
        ui.add(Label::new(name.display().to_string()).truncate());
    });
    form.at("backdrop", |form| {
        frames(form, backdrop);
        place(form, backdrop);
    });
    if let Some(length) = backdrop.length().map(tidy).filter(|length| *length != duration)
        && button(form.ui, Icon::Timer, "Give the effect its length").clicked()
    {
        form.env.request(Edit::SetDuration(length));
    }
}

fn frames(form: &mut Form<'_, '_>, backdrop: &mut Backdrop) {
    let cells = MAX_CELLS as f64;
    if backdrop.is_sheet() {
        let own = &mut backdrop.settings;
        let count = |key, tip| setting(key, Unit::Count, Bounds(1.0, cells), tip);
        form.value(
            count("columns", "Frames across the image.").bind(&mut own.columns, Whole(1)),
            "Columns",
        );
        form.value(count("rows", "Frames down the image.").bind(&mut own.rows, Whole(1)), "Rows");
        let all = Whole(own.columns.0.saturating_mul(own.rows.0));
        if all.0 > 1 {
            let tip = "For a grid whose last cells are empty.";
            let info = setting("frames", Unit::Count, Bounds(1.0, cells * cells), tip);
            form.optional(info.bind(&mut own.frames, None), (all, "the whole grid"), "Frames");
        }
    }
    if backdrop.frame_count() == 1 {
        return;
    }
    let info = setting("fps", Unit::Rate, frame_grid::RATES, "Frames a second.");
    if backdrop.has_own_times() {
        let field = info.bind(&mut backdrop.settings.fps, None);
        form.optional(field, (USUAL_FPS, "as in the file"), "Frame rate");
    } else {
        form.value(
            info.bind(backdrop.settings.fps.get_or_insert(USUAL_FPS), USUAL_FPS),
            "Frame rate",
        );
    }
    let info = FieldInfo::new(
        "repeats",
        "It starts again after its last frame. Otherwise that frame stays.",
    );
    form.flag(info.bind(&mut backdrop.settings.repeats, false), "Repeats");
}

fn place(form: &mut Form<'_, '_>, Backdrop { settings: own, .. }: &mut Backdrop) {
    let info = setting("position", Unit::Pixels, Bounds::ANY, "Where its middle is.");
    form.value(info.bind(&mut own.position, Xy::ZERO), "Position");
    let info = setting("scale", Unit::Percent, Bounds(0.01, 100.0), "200% is twice as large.");
    form.value(info.bind(&mut own.scale, 1.0), "Scale");
    let info =
        setting("opacity", Unit::Percent, Bounds::UNIT, "How much it hides what is behind it.");
    form.value(info.bind(&mut own.opacity, 1.0), "Opacity");
    let info = FieldInfo::new(
        "depth",
        "This emitter and those above it in the list are drawn behind the backdrop.",
    );
    let emitters = form.env.catalog.emitters.clone();
    form.reference(
        info.bind(&mut own.in_front_of, None),
        ("In front of", "Nothing"),
        &emitters,
        |_, _, _| {},
    );
}
