//! What bends, delays and stops a flight.

use super::effect;
use super::references::optional_target;
use crate::editor::requests::Edit;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, dropdown};
use crate::editor::words::tr;
use crate::effect::{Attractor, Driven, Emitter, HitboxShape, Response};
use crate::values::{Range, Xy};
use eframe::egui::Popup;

pub fn timing(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let half = (Range::fixed(e.lifetime.low() / 2.0), "the rest of the life");
    form.within(e.timing(), |form, timing| {
        form.value(timing.delay(), "Delay");
        form.value(timing.stagger(), "Stagger");
        form.flag(timing.delay_curves(), "Delay curves");
        form.optional(timing.duration(), half, "Moves for");
        form.flag(timing.reverse(), "Reverse");
    });
}

pub fn velocity(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let is_guided = e.ballistic.is_guided();
    if is_guided {
        form.note("Rails and two-point flights ignore gravity and drag until they collide. Other phases feel them.");
    }
    if e.ballistic.homing().is_some() {
        form.note(
            "Homing keeps its own speed. These act only before it begins, and after a collision.",
        );
    }
    form.within(e.velocity(), |form, v| {
        form.drivable(&[Driven::Gravity]).value(v.gravity(), "Gravity");
        form.value(v.drag(), "Drag");
        let has_curves = [&v.x, &v.y, &v.orbit, &v.speed].iter().any(|curve| !curve.is_empty());
        form.more(
            "Over life, inherit and squash",
            has_curves || v.inherit != 0.0 || v.squash != 0.0,
            |form| {
                if !is_guided {
                    form.curve(v.x(), Axis::added(100.0), false, "Added x");
                    form.curve(v.y(), Axis::added(100.0), false, "Added y");
                    form.curve(v.orbit(), Axis::added(180.0), false, "Orbit");
                    form.curve(v.speed(), Axis::FACTOR, false, "Speed over life");
                }
                form.value(v.inherit(), "Inherit");
                form.value(v.squash(), "Squash");
            },
        );
    });
}

pub fn forces(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.forces(), |form, forces| {
        let Some(f) = forces else { return };
        form.value(f.friction(), "Friction");
        form.optional(f.max_speed(), (200.0, "no limit"), "Maximum speed");
        form.value(f.radial(), "Radial");
        form.value(f.tangential(), "Tangential");
        let new = |_: &[_]| Attractor {
            position: Xy::new(120.0, -120.0),
            pull: 400.0,
            ..Attractor::default()
        };
        form.list(f.attractors(), ("Attractor", "Add an attractor or a vortex"), new, |form, a| {
            form.value(a.position(), "Position");
            optional_target(form, a.target(), "Follows");
            form.value(a.pull(), "Pull");
            form.value(a.swirl(), "Swirl");
            form.optional(a.radius(), (100.0, "everywhere"), "Full within");
        });
    });
}

pub fn noise(form: &mut Form<'_, '_>, e: &mut Emitter) {
    if e.ballistic.is_guided() {
        form.note("On a rail or a two-point flight, noise is a wobble that fades out by arrival.");
    }
    form.within(e.noise(), |form, noise| {
        let Some(noise) = noise else { return };
        form.drivable(&[Driven::Noise]).value(noise.strength(), "Strength");
        form.value(noise.scale(), "Swirl size");
        form.value(noise.change(), "Change");
    });
}

pub fn collision(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let near = e.position;
    form.within(e.collision(), |form, collision| {
        let Some(c) = collision else { return };
        let words = ("Hits", c.with().info.meaning);
        let mut only_listed = *c.only_listed().value;
        form.field(c.with(), words.0, |ui, env, with| {
            let every = tr("Every collider");
            let none = tr("Only the game's obstacles");
            let if_empty = if only_listed { none } else { every };
            let shown = if with.is_empty() { if_empty.to_owned() } else { with.join(", ") };
            dropdown(ui, &shown, words, |ui| {
                for (label, is_none) in [(every, false), (none, true)] {
                    if ui
                        .selectable_label(with.is_empty() && only_listed == is_none, label)
                        .clicked()
                    {
                        with.clear();
                        only_listed = is_none;
                    }
                }
                for name in &env.catalog.colliders {
                    let is_listed = with.contains(name);
                    if ui.selectable_label(is_listed, name).clicked() {
                        with.retain(|other| other != name);
                        with.extend((!is_listed).then(|| name.clone()));
                        only_listed = with.is_empty();
                    }
                }
            });
        });
        c.only_listed = only_listed;
        let responses =
            [(Response::Bounce, "Bounce"), (Response::Stick, "Stick"), (Response::Die, "Die")];
        form.choice(c.response(), "On a hit", &responses);
        match c.response {
            Response::Bounce => {
                form.value(c.bounce(), "Bounce");
                form.value(c.friction(), "Friction");
            }
            Response::Stick => form.value(c.quiver(), "Quiver"),
            Response::Die => {}
        }
        form.value(c.radius(), "Radius");
        form.value(c.max_events(), "Maximum events");
        form.ui.horizontal(|ui| {
            let add = button(ui, Icon::Plus, "Add a collider");
            Popup::menu(&add).show(|ui| effect::collider_menu(ui, near, &mut form.env.requests));
            if button(ui, Icon::Pencil, "Edit colliders").clicked() {
                form.env.request(Edit::ShowField(vec!["colliders".into()]));
            }
        });
    });
}

pub fn hitbox(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let has_strips = e.beam.is_some() || e.trail.is_some() || e.ribbon.is_some();
    form.within(e.hitbox(), |form, hitbox| {
        let Some(hitbox) = hitbox else { return };
        let shapes = [(HitboxShape::Circle, "Circle"), (HitboxShape::Rectangle, "Rectangle")];
        form.choice(hitbox.shape(), "Outline", &shapes);
        form.value(hitbox.scale(), "Scale");
        if has_strips || hitbox.strips {
            form.flag(hitbox.strips(), "Strips hit too");
        }
    });
}
