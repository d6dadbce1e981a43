//! The effect's own settings, its targets and its colliders.

use crate::editor::actions::Request;
use crate::editor::commands::Command;
use crate::editor::edits::{names, vary};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::{Form, loose};
use crate::editor::widgets::number::Unit::*;
use crate::editor::widgets::{button, icon_button, name_box, note};
use crate::editor::words::{grouped, tr, tr_with};
use crate::effect::{Collider, Outline, Preset, Role, unused_name};
use crate::math::Xy;
use crate::schema::Bounds;
use eframe::egui::{Popup, Ui};

pub const COLLIDERS: &str = "Colliders";

pub fn show(form: &mut Form<'_, '_>, preset: &mut Preset) {
    form.section(("Playing", Icon::Play), true, None, |form| {
        form.text(preset.name(), ("Name", "What the preset browser and the game call it."));
        form.text(
            preset.category(),
            ("Category", "The heading that the preset browser lists it under."),
        );
        form.value(
            preset.duration(),
            Seconds,
            ("Duration", "How long emitters emit: one cycle, if it loops."),
        );
        form.flag(preset.looping(), ("Looping", "Emits until the game stops it."));
        if preset.looping {
            form.flag(
                preset.prewarm(),
                ("Prewarm", "Starts as though it had always been playing."),
            );
        }
        form.value(
            preset.seed(),
            Count,
            ("Seed", "The same seed gives the same particles on every machine."),
        );
        form.ui.horizontal(|ui| {
            if button(ui, Icon::Dices, "New seed").clicked() {
                preset.seed = vary::new_seed(&mut rand::rng());
            }
            if button(ui, Icon::LayoutGrid, "Variations…").clicked() {
                form.env.requests.push(Request::Run(Command::Variations));
            }
        });
        note(form.ui, theme::FAINT, tr_with("Preset format {}", &[&preset.version().value.0]));
    });
    form.section(("Targets", Icon::Crosshair), true, None, |form| targets(form, preset));
    form.section((COLLIDERS, Icon::BrickWall), true, None, |form| all_colliders(form, preset));
    if !preset.files.is_empty() {
        form.section(("Files inside", Icon::Box), true, None, |form| {
            form.note("These travel inside the preset. Without one, a file of its name is looked for beside it.");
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

fn targets(form: &mut Form<'_, '_>, preset: &mut Preset) {
    let mut change = None;
    form.within(preset.targets(), |form, targets| {
        for (name, at) in targets.iter_mut() {
            form.card(|form| {
                change = heading(form, name, "Target name")
                    .map(|change| (name.clone(), change))
                    .or(change.take());
                let words = ("Position", "Where it is until the game moves it.");
                form.at(name.as_str(), |form| {
                    form.value(loose("at", at, Xy::ZERO, Bounds::ANY), Pixels, words)
                });
            });
        }
    });
    match change {
        Some((name, Change::Rename(new))) => {
            names::rename(&mut preset.targets, &mut preset.emitters, names::targets, &name, &new);
        }
        Some((name, Change::Remove)) => names::remove_target(preset, &name),
        None if preset.targets.is_empty() => {
            form.note("Points that the game moves, for particles to aim at and fly to.")
        }
        None => {}
    }
    if button(form.ui, Icon::Plus, "Add a target").clicked() {
        let name = unused_name("target", |name| preset.targets.contains_key(name));
        form.env.requests.push(Request::AddTarget(name));
    }
}

/// One of each kind, with its name, placed to be seen from `near`.
pub fn colliders(near: Xy) -> [(Outline, &'static str); 4] {
    let at = |x: f64, y: f64| Xy::new(near.x + x, near.y + y);
    [
        (Outline::Floor { y: near.y + 96.0, depth: 0.0 }, "Floor"),
        (Outline::Line { from: at(-96.0, -96.0), to: at(96.0, -128.0) }, "Line"),
        (Outline::Circle { center: at(32.0, -112.0), radius: 40.0 }, "Circle"),
        (Outline::Rectangle { center: at(-48.0, -112.0), size: Xy::new(96.0, 48.0) }, "Rectangle"),
    ]
}

pub fn collider_menu(ui: &mut Ui, near: Xy, requests: &mut Vec<Request>) {
    let picked = colliders(near).into_iter().filter(|kind| ui.button(tr(kind.1)).clicked());
    requests.extend(picked.map(Request::AddCollider));
}

fn all_colliders(form: &mut Form<'_, '_>, preset: &mut Preset) {
    let mut change = None;
    form.within(preset.colliders(), |form, colliders| {
        for (name, each) in colliders.iter_mut() {
            form.card(|form| {
                change = heading(form, name, "Collider name")
                    .map(|change| (name.clone(), change))
                    .or(change.take());
                form.at(name.as_str(), |form| collider(form, each));
            });
        }
    });
    match change {
        Some((name, Change::Rename(new))) => {
            names::rename(
                &mut preset.colliders,
                &mut preset.emitters,
                names::colliders,
                &name,
                &new,
            );
        }
        Some((name, Change::Remove)) => names::remove_collider(preset, &name),
        None if preset.emitters.iter().all(|emitter| emitter.collision.is_none()) => {
            form.note("Only emitters with the Collision module notice colliders.");
        }
        None => {}
    }
    let add = button(form.ui, Icon::Plus, "Add a collider");
    Popup::menu(&add).show(|ui| collider_menu(ui, Xy::ZERO, form.env.requests));
}

fn collider(form: &mut Form<'_, '_>, collider: &mut Collider) {
    form.choice(
        collider.shape(),
        ("Shape", "Outlines are solid from both sides, and a floor from above."),
        &colliders(Xy::ZERO),
    );
    let point = |form: &mut Form<'_, '_>, value: &mut Xy, bounds, words| {
        form.value(loose("shape", value, Xy::ZERO, bounds), Pixels, words);
    };
    let length = |form: &mut Form<'_, '_>, value: &mut f64, bounds, words| {
        form.value(loose("shape", value, 0.0, bounds), Pixels, words);
    };
    let middle = ("Center", "From the effect's origin.");
    match &mut collider.shape {
        Outline::Floor { y, depth } => {
            length(form, y, Bounds::ANY, ("Level", "Its y."));
            length(
                form,
                depth,
                Bounds::POSITIVE,
                (
                    "Depth",
                    "Each particle lands somewhere in this range, as rain does when seen from above.",
                ),
            );
        }
        Outline::Line { from, to } => {
            point(form, from, Bounds::ANY, ("From", "One end."));
            point(form, to, Bounds::ANY, ("To", "The other end."));
        }
        Outline::Circle { center, radius } => {
            point(form, center, Bounds::ANY, middle);
            length(form, radius, Bounds::POSITIVE, ("Radius", "The outer radius."));
        }
        Outline::Rectangle { center, size } => {
            point(form, center, Bounds::ANY, middle);
            point(form, size, Bounds::POSITIVE, ("Size", "Its width and height."));
        }
    }
    let roles = [
        (Role::Solid, "Solid"),
        (Role::KillInside, "Kills what enters"),
        (Role::KillOutside, "Kills what leaves"),
    ];
    form.choice(collider.role(), ("Role", "A region kills without a hit."), &roles);
}
