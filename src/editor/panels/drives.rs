//! An emitter's drives.

use crate::editor::edits::drives::{self, PROPERTIES};
use crate::editor::requests::Edit;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, dropdown};
use crate::effect::{Drive, DriveInput, Driven, Emitter};
use crate::schema::{Field, Unit};

pub fn show(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let by = drives::inputs(&form.env.catalog.parameters, Driven::Amount).remove(0);
    form.list(e.drives(), ("Drive", "Add a drive"), |_| drives::starter(Driven::Amount, by), drive);
    if button(form.ui, Icon::Pencil, "Edit parameters").clicked() {
        form.env.request(Edit::ShowField(vec!["parameters".into()]));
    }
}

fn drive(form: &mut Form<'_, '_>, d: &mut Drive) {
    let old = d.property;
    form.choice(d.property(), "Changes", &PROPERTIES);
    let inputs = drives::inputs(&form.env.catalog.parameters, d.property);
    let is_same = |a: &DriveInput, b: &DriveInput| {
        a.declaration() == b.declaration() && drives::input_label(a) == drives::input_label(b)
    };
    if d.property != old {
        let by = if inputs.iter().any(|input| is_same(input, &d.by)) {
            d.by.clone()
        } else {
            inputs[0].clone()
        };
        let keeps_curve = [old, d.property]
            .iter()
            .all(|property| !property.is_added() && *property != Driven::Color);
        let new = drives::starter(d.property, by);
        *d = Drive {
            curve: if keeps_curve { d.curve.clone() } else { new.curve.clone() },
            live: d.live && new.property.is_look(),
            ..new
        };
    }
    let words = ("By", d.by().info.meaning);
    form.field(d.by(), words.0, |ui, _, by| {
        dropdown(ui, drives::input_label(&by.clone()), words, |ui| {
            for input in &inputs {
                if ui.selectable_label(is_same(input, by), drives::input_label(input)).clicked()
                    && !is_same(input, by)
                {
                    *by = input.clone();
                }
            }
        });
    });
    let info = d.by.declaration();
    if let DriveInput::EmitterSpeed(top) | DriveInput::Speed(top) = &mut d.by {
        form.value(info.bind(top, 300.0), "Top speed");
    }
    if d.property != Driven::Color {
        let (unit, axis) = match d.property {
            Driven::Direction => (Unit::Degrees, Axis::offset(45.0)),
            Driven::PositionX | Driven::PositionY => (Unit::Pixels, Axis::offset(100.0)),
            Driven::Gravity => (Unit::Factor, Axis::offset(1.0)),
            _ => (Unit::Factor, Axis::ALONG),
        };
        let curve = d.curve();
        form.curve(
            Field { info: curve.info.unit(unit), ..curve },
            Axis { empty: None, ..axis },
            false,
            "Result",
        );
    } else if !drives::is_by_color(d, &form.env.catalog.parameters) {
        form.gradient(d.gradient(), None, "Result");
    }
    if d.property.is_look() {
        form.flag(d.live(), "Live");
    }
}
