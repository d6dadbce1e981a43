//! Colour and alpha.

use super::look::{ONCE, OR_CURVE, PERIOD, UNCHANGED};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, variants};
use crate::editor::widgets::{icon_button, swatch};
use crate::editor::words::tr;
use crate::effect::{Channels, Color, ColorRange, Driven, Emitter, Pick};
use crate::schema::Whole;
use crate::schema::{Field, limits};
use crate::values::{Range, Rgb};
use eframe::egui::Ui;

pub fn show(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.at("color", |form| {
        form.gradient(e.color.over_life(), Some(&mut e.alpha.over_life), "Color over life");
        range(form.drivable(&[Driven::Color]), e.color.start(), "Start color");
    });
    form.at("alpha", |form| form.drivable(&[Driven::Alpha]).value(e.alpha.start(), "Start alpha"));
    let color = &e.color;
    let in_use =
        color.end.is_some() || !(color.palette.is_empty() && color.or_over_life.is_empty());
    let mut second_alphas = e.alpha.or_over_life.clone();
    form.within(e.color(), |form, color| {
        form.more("Palette, end color and variety", in_use || color.period.is_some(), |form| {
            palette(form, color);
            let first = || ColorRange::One(Rgb([255, 96, 32]));
            let info = color.end().info;
            form.part(color.end(), first, "End color", |form, end| {
                range(form, info.bind(end, first()), "Ends as")
            });
            form.note("Each particle uses a random blend of the gradient above and this one:");
            form.gradient(color.or_over_life(), Some(&mut second_alphas), "Second gradient");
            form.optional(color.period(), ONCE, PERIOD);
        });
    });
    e.alpha.or_over_life = second_alphas;
    form.within(e.alpha(), |form, alpha| {
        form.more("Alpha as a curve", alpha.end.is_some() || alpha.period.is_some(), |form| {
            let first = (Range::ZERO, UNCHANGED);
            form.optional(alpha.end(), first, "End alpha");
            form.curve(alpha.over_life(), Axis::FACTOR, false, "Alpha curve");
            form.curve(alpha.or_over_life(), Axis::FACTOR, false, OR_CURVE);
            form.optional(alpha.period(), ONCE, PERIOD);
        });
    });
}

fn range(form: &mut Form<'_, '_>, mut field: Field<'_, ColorRange>, label: &'static str) {
    let first = match field.value {
        ColorRange::One(color) | ColorRange::Between(color, _) => *color,
        ColorRange::Channels(_) => Rgb::WHITE,
    };
    let [red, green, blue] =
        first.0.map(|byte| Range::fixed((f64::from(byte) / 2.55).round() / 100.0));
    let kinds = [
        (ColorRange::One(first), "One"),
        (ColorRange::Between(first, Rgb([255, 150, 50])), "Between"),
        (ColorRange::Channels(Channels { red, green, blue }), "By channel"),
    ];
    form.field(field.reborrow(), label, |ui, _, range| {
        let half = (ui.available_width() / 2.0).floor();
        match range {
            ColorRange::One(color) => swatch(ui, color, half - 4.0, tr(label)),
            ColorRange::Between(a, b) => {
                swatch(ui, a, half / 2.0 - 4.0, &format!("{} {}", tr(label), tr("from")));
                swatch(ui, b, half / 2.0 - 4.0, &format!("{} {}", tr(label), tr("to")));
            }
            ColorRange::Channels(_) => {}
        }
        variants(
            ui,
            range,
            ("Kind of color", "One color, a random blend of two, or a range for each channel."),
            &kinds,
        );
    });
    if let ColorRange::Channels(channels) = field.value {
        form.at(field.info.key, |form| {
            form.value(channels.red(), "Red");
            form.value(channels.green(), "Green");
            form.value(channels.blue(), "Blue");
        });
    }
}

pub fn swatches(ui: &mut Ui, colors: &mut Vec<Rgb>) {
    const NEXT: [[u8; 3]; 6] = [
        [255, 80, 80],
        [255, 200, 60],
        [90, 230, 110],
        [70, 200, 255],
        [130, 110, 255],
        [255, 110, 220],
    ];

    ui.horizontal_wrapped(|ui| {
        for (index, color) in colors.iter_mut().enumerate() {
            swatch(ui, color, theme::ROW, &format!("{} {}", tr("Palette"), index + 1));
        }
        if colors.len() < limits::KEYS && icon_button(ui, Icon::Plus, "Add a color").clicked() {
            let next = Rgb(NEXT[colors.len() % NEXT.len()]);
            colors.push(next);
        }
        if !colors.is_empty() && icon_button(ui, Icon::Minus, "Remove the last color").clicked() {
            colors.pop();
        }
    });
}

fn palette(form: &mut Form<'_, '_>, color: &mut Color) {
    form.field(color.palette(), "Palette", |ui, _, colors| swatches(ui, colors));
    if !color.palette.is_empty() {
        let picks = [
            (Pick::Random, "At random"),
            (Pick::Index, "By place in the burst"),
            (Pick::BirthTime(2.0), "By time of birth"),
            (Pick::Repeat(Whole(1)), "By a repeat"),
        ];
        form.choice(color.pick(), "Picked", &picks);
        let info = color.pick.declaration();
        if let Pick::BirthTime(period) = &mut color.pick {
            form.value(info.bind(period, 2.0), "Palette cycle");
        }
        if let Pick::Repeat(repeat) = &mut color.pick {
            form.value(info.bind(repeat, Whole(1)), "Repeat");
        }
    }
}
