//! A shape of the user's own: the ones to start from, and its numbers.

use super::form::{Env, Form, dropdown, pick_name};
use super::image::tile;
use super::{button, note};
use crate::editor::requests::Edit;
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use crate::effect::{Cloud, Drawing, DrawnShape, Image, Ring, Spark, Star};
use crate::runtime::Texture;
use crate::runtime::loading::baking::drawn::paint;
use crate::schema::Whole;
use eframe::egui::Ui;
use std::sync::LazyLock;

static STARTERS: LazyLock<[(&str, Drawing, Texture); 6]> = LazyLock::new(|| {
    [
        ("Star", DrawnShape::Star(Star::default()), 0.0),
        ("Polygon", DrawnShape::Star(Star { points: Whole(6), depth: 0.0 }), 0.0),
        ("Ring", DrawnShape::Ring(Ring::default()), 0.1),
        ("Arc", DrawnShape::Ring(Ring { thickness: 0.4, arc: 200.0, taper: 1.0 }), 0.05),
        ("Spark", DrawnShape::Spark(Spark::default()), 0.1),
        ("Cloud", DrawnShape::Cloud(Cloud::default()), 0.3),
    ]
    .map(|(name, shape, softness)| {
        let drawing = Drawing { shape, softness };
        let texture = paint(&drawing, &[]);
        (name, drawing, texture)
    })
});

/// The pen draws only for a sprite. Other images can take a rail that is there.
pub fn starters(ui: &mut Ui, env: &mut Env<'_>, image: &mut Image, offers_pen: bool) {
    note(ui, theme::LABEL, tr("Your own shape, which you can change later:"));
    ui.horizontal(|ui| {
        for (name, drawing, texture) in STARTERS.iter() {
            if tile(ui, texture, name, false) {
                *image = Image::Drawn(drawing.clone());
            }
        }
        if offers_pen && button(ui, Icon::PenTool, "Draw it").clicked() {
            env.request(Edit::DrawSprite);
        }
    });
}

pub fn rows(form: &mut Form<'_, '_>, drawing: &mut Drawing) {
    let mut shapes = vec![
        (DrawnShape::Star(Star::default()), "Star or polygon"),
        (DrawnShape::Ring(Ring::default()), "Ring or arc"),
        (DrawnShape::Spark(Spark::default()), "Spark"),
        (DrawnShape::Cloud(Cloud::default()), "Cloud"),
    ];
    let rail = form.env.catalog.rails.first();
    shapes.extend(rail.map(|name| (DrawnShape::Rail(name.clone()), "The inside of a rail")));
    form.choice(drawing.shape(), "Kind of shape", &shapes);
    let info = drawing.shape.declaration();
    form.within(drawing.shape(), |form, shape| match shape {
        DrawnShape::Star(star) => {
            form.value(star.points(), "Points");
            form.value(star.depth(), "Depth of cuts");
        }
        DrawnShape::Ring(ring) => {
            form.value(ring.thickness(), "Thickness");
            form.value(ring.arc(), "Arc");
            form.value(ring.taper(), "Taper");
        }
        DrawnShape::Spark(spark) => {
            form.value(spark.rays(), "Rays");
            form.value(spark.waist(), "Waist");
            form.value(spark.short_rays(), "Short rays");
        }
        DrawnShape::Cloud(cloud) => {
            form.value(cloud.bumps(), "Bumps");
            form.value(cloud.roughness(), "Roughness");
            form.value(cloud.seed(), "Seed");
        }
        DrawnShape::Rail(name) => {
            let default = name.clone();
            form.field(info.bind(name, default), "Rail", |ui, env, name| {
                dropdown(ui, &name.clone(), ("Rail", info.meaning), |ui| {
                    if let Some(picked) = pick_name(ui, &env.catalog.rails, Some(name)) {
                        *name = picked;
                    }
                });
            });
        }
    });
    form.value(drawing.softness(), "Softness");
}
