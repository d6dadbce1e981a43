//! Rows that name one of the effect's targets or rails.

use crate::editor::requests::Edit;
use crate::editor::widgets::form::{Env, Form, dropdown, pick_name};
use crate::editor::words::tr;
use crate::effect::unused_name;
use crate::schema::Field;
use eframe::egui::Ui;

/// The first target's name, or else the name that a new one is to have.
pub fn some_target(form: &Form<'_, '_>) -> String {
    form.env.catalog.targets.first().cloned().unwrap_or("target".into())
}

/// For a field that cannot do without a target. It asks for one if there is none yet.
pub fn needed_target(form: &mut Form<'_, '_>, field: Field<'_, String>, label: &'static str) {
    let words = (label, field.info.meaning);
    form.field(Field { default: field.value.clone(), ..field }, label, |ui, env, name| {
        if env.catalog.targets.is_empty() {
            env.request(Edit::AddTarget(name.clone()));
        }
        dropdown(ui, &name.clone(), words, |ui| {
            let picked = pick_name(ui, &env.catalog.targets, Some(name)).or(new_target(ui, env));
            *name = picked.unwrap_or(name.clone());
        });
    });
}

fn new_target(ui: &mut Ui, env: &mut Env<'_>) -> Option<String> {
    let name = unused_name("target", |name| env.catalog.targets.iter().any(|other| other == name));
    ui.button(tr("New target")).clicked().then(|| {
        env.request(Edit::AddTarget(name.clone()));
        name
    })
}

/// Picks one of the effect's targets, or makes a new one.
pub fn optional_target(
    form: &mut Form<'_, '_>,
    field: Field<'_, Option<String>>,
    label: &'static str,
) {
    let targets = form.env.catalog.targets.clone();
    form.reference(field, (label, "No target"), &targets, |ui, env, target| {
        *target = new_target(ui, env).or(target.take());
    });
}

/// The first rail's name, or else the name that a new one is to have.
pub fn some_rail(form: &Form<'_, '_>) -> String {
    form.env.catalog.rails.first().cloned().unwrap_or("rail".into())
}

/// For a field that cannot do without a rail. It asks for one if there is none yet.
pub fn needed_rail(form: &mut Form<'_, '_>, field: Field<'_, String>) {
    let words = ("Rail", field.info.meaning);
    form.field(Field { default: field.value.clone(), ..field }, words.0, |ui, env, name| {
        if env.catalog.rails.is_empty() {
            env.request(Edit::AddRail(name.clone()));
        }
        dropdown(ui, &name.clone(), words, |ui| {
            if let Some(picked) = pick_name(ui, &env.catalog.rails, Some(name)) {
                env.request(Edit::SelectRail(picked.clone()));
                *name = picked;
            }
        });
    });
}

/// The rail that a beam or a span follows, if any.
pub fn along_rail(form: &mut Form<'_, '_>, field: Field<'_, Option<String>>) {
    let rails = form.env.catalog.rails.clone();
    form.reference(field, ("Along", "A straight line"), &rails, |_, _, _| {});
}
