//! What bends, delays and stops a flight.

use super::ballistic::target;
use super::effect;
use crate::editor::actions::Request;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, dropdown};
use crate::editor::widgets::number::Unit::*;
use crate::editor::words::tr;
use crate::effect::{Attractor, Emitter, HitboxShape, Response};
use crate::math::{Range, Xy};
use eframe::egui::Popup;

pub fn timing(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let half = (Range::fixed(e.lifetime.low() / 2.0), "the rest of the life");
    form.within(e.timing(), |form, timing| {
        form.value(timing.delay(), Seconds, ("Delay", "The wait between birth and moving."));
        form.value(
            timing.stagger(),
            Seconds,
            (
                "Stagger",
                "The extra wait for each place in the burst. When negative, the last goes first.",
            ),
        );
        form.flag(
            timing.delay_curves(),
            ("Delay curves", "Curves over life wait for the motion too."),
        );
        form.optional(
            timing.duration(),
            Seconds,
            half,
            ("Moves for", "How long the motion lasts."),
        );
        form.flag(
            timing.reverse(),
            ("Reverse", "Runs the motion backwards, so that particles gather."),
        );
    });
}

pub fn velocity(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let is_guided = e.ballistic.is_guided();
    if is_guided {
        form.note("A rail never derails and a two-point flight always arrives on time: both ignore gravity, drag and these curves until they collide. Other phases feel gravity and drag.");
    }
    form.within(e.velocity(), |form, v| {
        form.value(v.gravity(), Acceleration, ("Gravity", "Any steady acceleration, wind included."));
        form.value(v.drag(), Decay, ("Drag", "Speed fades at this rate. At 1, about a third is left after a second."));
        let has_curves = [&v.x, &v.y, &v.orbit, &v.speed].iter().any(|curve| !curve.is_empty());
        form.more("Over life, inherit and squash", has_curves || v.inherit != 0.0 || v.squash != 0.0, |form| {
            form.curve(v.x(), Axis::added(Speed, 100.0), false, ("Added x", "Sideways velocity over life."));
            form.curve(v.y(), Axis::added(Speed, 100.0), false, ("Added y", "Downward velocity over life."));
            form.curve(v.orbit(), Axis::added(Turning, 180.0), false, ("Orbit", "Turning about the emitter over life."));
            form.curve(v.speed(), Axis::FACTOR, false, ("Pace", "A factor on the ballistic's speed over life."));
            form.value(v.inherit(), Percent, ("Inherit", "The share of the emitter's or the parent's velocity that a particle starts with."));
            form.value(v.squash(), Percent, ("Squash", "Flattens the motion in y, for tilted orbits and flat discs."));
        });
    });
}

pub fn forces(form: &mut Form<'_, '_>, e: &mut Emitter) {
    if e.ballistic.is_guided() {
        form.warn("Rails and two-point flights ignore forces.");
    }
    form.within(e.forces(), |form, forces| {
        let Some(f) = forces else { return };
        form.value(
            f.friction(),
            Acceleration,
            ("Friction", "Slows a particle at a steady rate until it stops."),
        );
        form.optional(
            f.max_speed(),
            Speed,
            (200.0, "no limit"),
            ("Top speed", "The speed never goes above this."),
        );
        form.value(
            f.radial(),
            Acceleration,
            ("Radial", "Away from the emitter. Negative pulls in."),
        );
        form.value(f.tangential(), Acceleration, ("Tangential", "Clockwise about the emitter."));
        let new = |_: &[_]| Attractor {
            position: Xy::new(120.0, -120.0),
            pull: 400.0,
            ..Attractor::default()
        };
        form.list(f.attractors(), ("Attractor", "Add an attractor or a vortex"), new, |form, a| {
            form.value(a.position(), Pixels, ("Position", "From the emitter, or from its target."));
            target(form, a.target(), ("Follows", "A target that the game can move."));
            form.value(a.pull(), Acceleration, ("Pull", "Towards it. Negative pushes away."));
            form.value(a.swirl(), Acceleration, ("Swirl", "Clockwise about it, as in a vortex."));
            form.optional(
                a.radius(),
                Pixels,
                (100.0, "everywhere"),
                ("Full within", "Beyond this distance the force falls with its square."),
            );
        });
    });
}

pub fn noise(form: &mut Form<'_, '_>, e: &mut Emitter) {
    if e.ballistic.is_guided() {
        form.note("On a rail or a two-point flight, noise is a wobble that fades out by arrival.");
    }
    form.within(e.noise(), |form, noise| {
        let Some(noise) = noise else { return };
        form.value(noise.strength(), Speed, ("Strength", "The typical speed of the flow."));
        form.value(noise.scale(), Pixels, ("Swirl size", "The width of one swirl."));
        form.value(
            noise.change(),
            Decay,
            ("Change", "How many times a second the pattern changes."),
        );
    });
}

pub fn collision(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let near = e.position;
    form.within(e.collision(), |form, collision| {
        let Some(c) = collision else { return };
        let words = ("Hits", "The colliders that count. The game's obstacles always do.");
        form.field(c.with(), words, |ui, env, with| {
            let shown =
                if with.is_empty() { tr("Every collider").to_owned() } else { with.join(", ") };
            dropdown(ui, &shown, words, |ui| {
                if ui.selectable_label(with.is_empty(), tr("Every collider")).clicked() {
                    with.clear();
                }
                for name in &env.catalog.colliders {
                    match (
                        ui.selectable_label(with.contains(name), name).clicked(),
                        with.contains(name),
                    ) {
                        (true, true) => with.retain(|other| other != name),
                        (true, false) => with.push(name.clone()),
                        _ => {}
                    }
                }
            });
        });
        let responses =
            [(Response::Bounce, "Bounce"), (Response::Stick, "Stick"), (Response::Die, "Die")];
        form.choice(
            c.response(),
            ("On a hit", "What a particle does when it hits something solid."),
            &responses,
        );
        match c.response {
            Response::Bounce => {
                form.value(
                    c.bounce(),
                    Percent,
                    ("Bounce", "The share of the speed into a surface that comes back out."),
                );
                form.value(c.friction(), Plain, ("Friction", "0 is ice, and 1 is rubber."));
            }
            Response::Stick => form.value(
                c.quiver(),
                Degrees,
                ("Quiver", "How far a stuck particle swings at first."),
            ),
            Response::Die => {}
        }
        form.value(c.radius(), Pixels, ("Radius", "How far its middle stays from a surface."));
        form.value(
            c.max_events(),
            Count,
            ("Most events", "How many of a particle's hits start sub-emitters and reach the game."),
        );
        form.ui.horizontal(|ui| {
            let add = button(ui, Icon::Plus, "Add a collider");
            Popup::menu(&add).show(|ui| effect::collider_menu(ui, near, form.env.requests));
            if button(ui, Icon::Pencil, "Edit colliders").clicked() {
                form.env.requests.push(Request::ShowColliders);
            }
        });
    });
}

pub fn hitbox(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.hitbox(), |form, hitbox| {
        let Some(hitbox) = hitbox else { return };
        let shapes = [(HitboxShape::Circle, "Circle"), (HitboxShape::Rectangle, "Rectangle")];
        form.choice(hitbox.shape(), ("Outline", "A rectangle turns with the sprite."), &shapes);
        form.value(hitbox.scale(), Times, ("Scale", "A factor on the sprite's size."));
    });
}
