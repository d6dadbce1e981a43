//! A colour, and the picker that it opens. egui's own cannot be translated.

use super::number::Spec;
use super::{TAP_OR_DRAG, color32, icon_button, name_box, named, note, pipette};
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use crate::effect::Preset;
use crate::schema::{Bounds, Unit, walk};
use crate::values::Rgb;
use eframe::egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use eframe::egui::{
    Button, Color32, Context, Id, Mesh, Popup, PopupCloseBehavior, Role, Sense, StrokeKind, Ui,
    Vec2, vec2,
};

const WIDTH: f32 = 220.0;
/// Ready colors in a row.
const CHIPS: usize = 10;
/// Hues are straight between each sixth, so this is a multiple of six.
const CELLS: u16 = 12;

/// Hue, saturation and brightness from 0 to 1, in gamma space as in painting programs.
type Hsv = (f32, f32, f32);

fn rgb(hsv: Hsv) -> Rgb {
    Rgb(rgb_from_hsv(hsv).map(|channel| (channel * 255.0).round() as u8))
}

pub fn swatch(ui: &mut Ui, color: &mut Rgb, width: f32, name: &str) {
    let button = Button::new("")
        .fill(color32(*color))
        .stroke((1.0, theme::LINE))
        .min_size(vec2(width, theme::ROW));
    let response = ui.add(button).accessible_name(name).on_hover_text(String::from(*color));
    let popup = Popup::from_toggle_button_response(&response);
    let before = *color;
    let ctx = ui.ctx().clone();
    *color = pipette::take(&ctx, response.id).unwrap_or(*color);
    // A dialog keeps the stage from being clicked.
    let has_stage = ui.memory(|memory| memory.top_modal_layer().is_none());
    let shown = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 8.0;
        // A grey has no hue of its own, so the last one picked is kept.
        let kept = ui.data(|data| data.get_temp::<Hsv>(response.id));
        let (h, s, v) = kept
            .filter(|kept| rgb(*kept) == *color)
            .unwrap_or_else(|| hsv_from_rgb(color.fractions()));
        let shade = pad(ui, "Saturation and brightness", 150.0, vec2(s, 1.0 - v), |at| {
            (h, at.x, 1.0 - at.y)
        });
        let hue = pad(ui, "Hue", 16.0, vec2(h, 0.5), |at| (at.x, 1.0, 1.0));
        let typed = hsv_boxes(ui, (h, s, v));
        if let Some(picked) = shade.or(hue.map(|hue| (hue.0, s, v))).or(typed) {
            *color = rgb(picked);
            ui.data_mut(|data| data.insert_temp(response.id, picked));
        }
        rgb_boxes(ui, color);
        ui.horizontal(|ui| {
            let typed = name_box(
                ui,
                response.id.with("hex"),
                &String::from(*color),
                WIDTH - theme::ROW - 4.0,
                "Hex color",
            );
            *color = typed.and_then(|text| text.parse().ok()).unwrap_or(*color);
            if has_stage && icon_button(ui, Icon::Pipette, "Pick a color from the stage").clicked()
            {
                pipette::ask(&ctx, response.id);
                ui.close();
            }
        });
        let offered = ui.data(|data| data.get_temp::<Vec<Rgb>>(offered_id()));
        chips(ui, "In this effect", &offered.unwrap_or_default(), color);
        chips(ui, "Recent", &with_recent(&ctx, |recent| recent.clone()), color);
    });
    // Only the color that the picker is closed with counts as recent.
    let changed = response.id.with("changed");
    if *color != before {
        ctx.data_mut(|data| data.insert_temp(changed, *color));
    } else if shown.is_none()
        && let Some(last) = ctx.data_mut(|data| data.remove_temp::<Rgb>(changed))
    {
        with_recent(&ctx, |recent| {
            *recent = [last]
                .into_iter()
                .chain(recent.iter().copied().filter(|other| *other != last))
                .take(CHIPS)
                .collect()
        });
    }
}

fn offered_id() -> Id {
    Id::unique("colors of the effect")
}

fn with_recent<R>(ctx: &Context, work: impl FnOnce(&mut Vec<Rgb>) -> R) -> R {
    ctx.data_mut(|data| work(data.get_persisted_mut_or_default(Id::unique("recent colors"))))
}

/// Lets every picker offer the colors that the effect has.
pub fn offer_colors_of(ctx: &Context, preset: &Preset) {
    // They would move under the pointer while one of them is being changed.
    if ctx.input(|input| input.pointer.any_down()) {
        return;
    }
    let mut colors: Vec<Rgb> = Vec::new();
    walk(preset, &mut |_, node| {
        colors
            .extend(node.get().filter(|color| colors.len() < 3 * CHIPS && !colors.contains(color)))
    });
    ctx.data_mut(|data| data.insert_temp(offered_id(), colors));
}

fn chips(ui: &mut Ui, title: &'static str, colors: &[Rgb], chosen: &mut Rgb) {
    if colors.is_empty() {
        return;
    }
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    note(ui, theme::FAINT, tr(title));
    for row in colors.chunks(CHIPS) {
        ui.horizontal(|ui| {
            for &color in row {
                let (rect, response) =
                    ui.allocate_exact_size(Vec2::splat(WIDTH / CHIPS as f32 - 2.0), Sense::click());
                let is_lit = color == *chosen || response.hovered() || response.has_focus();
                ui.painter().rect(
                    rect,
                    3,
                    color32(color),
                    (1.0, if is_lit { theme::TEXT } else { theme::LINE }),
                    StrokeKind::Inside,
                );
                let name = format!("{}: {}", tr(title), String::from(color));
                if named(response, Role::Button, &name).on_hover_text(String::from(color)).clicked()
                {
                    *chosen = color;
                }
            }
        });
    }
}

/// Returns whether any has changed.
fn boxes(ui: &mut Ui, values: &mut [f64; 3], kinds: [(&'static str, char, Unit, f64); 3]) -> bool {
    let old = *values;
    ui.horizontal(|ui| {
        for (value, (name, letter, unit, max)) in values.iter_mut().zip(kinds) {
            let spec = Spec::plain(name, unit, Bounds(0.0, max));
            spec.number(ui, value, (WIDTH - 8.0) / 3.0, &letter.to_string());
        }
    });
    *values != old
}

fn hsv_boxes(ui: &mut Ui, (h, s, v): Hsv) -> Option<Hsv> {
    let mut values = [
        (f64::from(h) * 360.0).round(),
        (f64::from(s) * 100.0).round() / 100.0,
        (f64::from(v) * 100.0).round() / 100.0,
    ];
    let kinds = [
        ("Hue", 'H', Unit::Degrees, 360.0),
        ("Saturation", 'S', Unit::Percent, 1.0),
        ("Brightness", 'V', Unit::Percent, 1.0),
    ];
    boxes(ui, &mut values, kinds)
        .then(|| (values[0] as f32 / 360.0, values[1] as f32, values[2] as f32))
}

fn rgb_boxes(ui: &mut Ui, color: &mut Rgb) {
    let mut values = color.0.map(f64::from);
    boxes(
        ui,
        &mut values,
        [("Red", 'R'), ("Green", 'G'), ("Blue", 'B')]
            .map(|(name, letter)| (name, letter, Unit::Count, 255.0)),
    );
    color.0 = values.map(|channel| channel.round() as u8);
}

/// A field of colours with a mark on it. Returns the one under the pointer while it is pressed.
fn pad(
    ui: &mut Ui,
    name: &'static str,
    height: f32,
    mark: Vec2,
    color_at: impl Fn(Vec2) -> Hsv,
) -> Option<Hsv> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), TAP_OR_DRAG);
    let mut mesh = Mesh::default();
    let side = u32::from(CELLS) + 1;
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let at = vec2(column.into(), row.into()) / f32::from(CELLS);
        let n = mesh.vertices.len() as u32;
        mesh.colored_vertex(rect.lerp_inside(at), color32(rgb(color_at(at))));
        if row < CELLS && column < CELLS {
            mesh.indices.extend([n, n + 1, n + side, n + 1, n + side, n + side + 1]);
        }
    }
    ui.painter().add(mesh);
    for (radius, color) in [(6.0, Color32::BLACK), (4.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(mark), radius, (1.5, color));
    }
    let pointer = named(response, Role::ColorWell, tr(name)).interact_pointer_pos()?;
    Some(color_at((rect.clamp(pointer) - rect.min) / rect.size()))
}
