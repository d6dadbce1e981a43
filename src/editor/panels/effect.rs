//! The effect's own settings, its targets and its colliders.

use super::{backdrop, finish, markers};
use crate::editor::commands::Command;
use crate::editor::edits::{drives, names, vary};
use crate::editor::requests::{Edit, Request};
use crate::editor::state::Backdrop;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::Form;
use crate::editor::widgets::{button, icon_button, name_box, swatch};
use crate::editor::words::{grouped, tr, tr_with};
use crate::effect::{
    CircleCollider, Collider, ColliderShape, Floor, Line, Parameter, Preset, RectangleCollider,
    Role, unused_name,
};
use crate::schema::{Field, Named, Reference};
use crate::values::{Rgb, Xy};
use eframe::egui::{Popup, RichText, Ui};

pub const COLLIDERS: &str = "Colliders";
pub const PARAMETERS: &str = "Parameters";

pub fn show(form: &mut Form<'_, '_>, preset: &mut Preset, own_backdrop: Option<&mut Backdrop>) {
    form.section(("Playing", Icon::Play), true, None, |form| {
        form.text(preset.name(), "Name");
        form.text(preset.category(), "Category");
        form.text(preset.tags(), "Tags");
        form.value(preset.duration(), "Duration");
        form.flag(preset.looping(), "Looping");
        if preset.looping {
            form.flag(preset.prewarm(), "Prewarm");
        }
        form.value(preset.seed(), "Seed");
        form.ui.horizontal(|ui| {
            if button(ui, Icon::Dices, "New seed").clicked() {
                preset.seed = vary::new_seed(&mut rand::rng());
            }
            if button(ui, Icon::LayoutGrid, "Variations…").clicked() {
                form.env.request(Command::Variations);
            }
        });
        let version = preset.oldest_version();
        let meaning = preset.version().info.meaning;
        form.ui
            .weak(RichText::new(tr_with("Preset format {}", &[&version])).font(theme::small()))
            .on_hover_text(tr(meaning));
    });
    form.section((PARAMETERS, Icon::SlidersHorizontal), true, None, |form| {
        parameters(form, preset)
    });
    form.section(("Targets", Icon::Crosshair), true, None, |form| targets(form, preset));
    form.section((markers::TITLE, Icon::Flag), true, None, |form| {
        markers::of_timeline(form, preset)
    });
    form.section((COLLIDERS, Icon::BrickWall), true, None, |form| colliders(form, preset));
    form.section((finish::TITLE, Icon::Paintbrush), true, None, |form| {
        form.within(preset.finish(), finish::show)
    });
    form.section((backdrop::TITLE, Icon::Film), true, None, |form| {
        backdrop::show(form, own_backdrop, preset.duration)
    });
    if !preset.files.is_empty() {
        form.section(("Files inside", Icon::Box), true, None, |form| {
            form.note(preset.files().info.meaning);
            preset.files().value.retain(|name, blob| {
                let row = form.ui.horizontal(|ui| {
                    let removed = icon_button(ui, Icon::X, "Remove").clicked();
                    let size = grouped(blob.0.len().div_ceil(1000));
                    ui.add(eframe::egui::Label::new(format!("{size} kB  {name}")).truncate());
                    removed
                });
                !row.inner
            });
        });
    }
}

pub enum Change {
    Rename(String),
    Remove,
}

/// A thing's name, and a button that removes it.
pub fn heading(form: &mut Form<'_, '_>, name: &str, label: &'static str) -> Option<Change> {
    let id = form.id(name).with(label);
    let row = form.ui.horizontal(|ui| {
        let renamed = name_box(ui, id, name, ui.available_width() - theme::ROW - 6.0, label)
            .map(Change::Rename);
        renamed.or(icon_button(ui, Icon::Trash2, "Remove").clicked().then_some(Change::Remove))
    });
    row.inner
}

/// A card for each named thing, with a heading and its `rows`.
fn cards<T>(
    form: &mut Form<'_, '_>,
    field: Field<'_, Named<T>>,
    label: &'static str,
    rows: impl Fn(&mut Form<'_, '_>, &str, &mut T),
) -> Option<(String, Change)> {
    let mut changed = None;
    form.within(field, |form, things| {
        for (name, thing) in things.iter_mut() {
            form.card(|form| {
                if let Some(change) = heading(form, name, label) {
                    changed = Some((name.clone(), change));
                }
                form.at(name, |form| rows(form, name, thing));
            });
        }
    });
    changed
}

fn parameters(form: &mut Form<'_, '_>, preset: &mut Preset) {
    let info = preset.parameters().info;
    let change =
        cards(form, preset.parameters(), "Parameter name", |form, name, each| match each {
            Parameter::Number(number) => {
                form.value(number.value(), "Value");
                form.value(number.min(), "Minimum");
                form.value(number.max(), "Maximum");
            }
            Parameter::Color(color) => {
                form.field(info.bind(color, Rgb::WHITE), "Color", |ui, _, color| {
                    swatch(ui, color, ui.available_width(), name)
                })
            }
        });
    match change {
        Some((name, Change::Rename(new))) => drives::rename_parameter(preset, &name, &new),
        Some((name, Change::Remove)) => drives::remove_parameter(preset, &name),
        None if preset.parameters.is_empty() => form.note(
            "Values that the game sets. Right-click a field, such as Rate, to drive it by one.",
        ),
        None => {}
    }
    form.ui.horizontal(|ui| {
        for (label, name, is_color) in
            [("Add a number", "value", false), ("Add a color", "color", true)]
        {
            if button(ui, Icon::Plus, label).clicked() {
                drives::add_parameter(preset, name, is_color);
            }
        }
    });
}

fn targets(form: &mut Form<'_, '_>, preset: &mut Preset) {
    let info = preset.targets().info;
    let change = cards(form, preset.targets(), "Target name", |form, _, at| {
        form.value(info.bind(at, Xy::ZERO), "Position")
    });
    match change {
        Some((name, Change::Rename(new))) => {
            names::rename(
                &mut preset.targets,
                &mut preset.emitters,
                Reference::Target,
                &name,
                &new,
            );
        }
        Some((name, Change::Remove)) => names::remove_target(preset, &name),
        None if preset.targets.is_empty() => {
            form.note("Points that the game moves, for particles to aim at and fly to.")
        }
        None => {}
    }
    if button(form.ui, Icon::Plus, "Add a target").clicked() {
        let name = unused_name("target", |name| preset.targets.contains_key(name));
        form.env.request(Edit::AddTarget(name));
    }
}

/// One of each kind, with its name, placed to be seen from `near`.
pub fn collider_kinds(near: Xy) -> [(ColliderShape, &'static str); 4] {
    let at = |x: f64, y: f64| Xy::new(near.x + x, near.y + y);
    [
        (ColliderShape::Floor(Floor { y: near.y + 96.0, depth: 0.0 }), "Floor"),
        (ColliderShape::Line(Line { from: at(-96.0, -96.0), to: at(96.0, -128.0) }), "Line"),
        (
            ColliderShape::Circle(CircleCollider { center: at(32.0, -112.0), radius: 40.0 }),
            "Circle",
        ),
        (
            ColliderShape::Rectangle(RectangleCollider {
                center: at(-48.0, -112.0),
                size: Xy::new(96.0, 48.0),
            }),
            "Rectangle",
        ),
    ]
}

pub fn collider_menu(ui: &mut Ui, near: Xy, requests: &mut Vec<Request>) {
    let picked = collider_kinds(near).into_iter().filter(|kind| ui.button(tr(kind.1)).clicked());
    requests.extend(picked.map(|kind| Edit::AddCollider(kind).into()));
}

fn colliders(form: &mut Form<'_, '_>, preset: &mut Preset) {
    let change =
        cards(form, preset.colliders(), "Collider name", |form, _, each| collider(form, each));
    match change {
        Some((name, Change::Rename(new))) => {
            names::rename(
                &mut preset.colliders,
                &mut preset.emitters,
                Reference::Collider,
                &name,
                &new,
            );
        }
        Some((name, Change::Remove)) => names::remove_collider(preset, &name),
        None if preset.emitters.iter().all(|emitter| emitter.collision.is_none()) => {
            form.note(preset.colliders().info.meaning);
        }
        None => {}
    }
    let add = button(form.ui, Icon::Plus, "Add a collider");
    Popup::menu(&add).show(|ui| collider_menu(ui, Xy::ZERO, &mut form.env.requests));
}

fn collider(form: &mut Form<'_, '_>, collider: &mut Collider) {
    form.choice(collider.shape(), "Shape", &collider_kinds(Xy::ZERO));
    form.within(collider.shape(), |form, shape| match shape {
        ColliderShape::Floor(floor) => {
            form.value(floor.y(), "Level");
            form.value(floor.depth(), "Depth");
        }
        ColliderShape::Line(line) => {
            form.value(line.from(), "From");
            form.value(line.to(), "To");
        }
        ColliderShape::Circle(circle) => {
            form.value(circle.center(), "Center");
            form.value(circle.radius(), "Radius");
        }
        ColliderShape::Rectangle(rectangle) => {
            form.value(rectangle.center(), "Center");
            form.value(rectangle.size(), "Size");
        }
    });
    let roles = [
        (Role::Solid, "Solid"),
        (Role::KillInside, "Kills what enters"),
        (Role::KillOutside, "Kills what leaves"),
    ];
    form.choice(collider.role(), "Role", &roles);
}
