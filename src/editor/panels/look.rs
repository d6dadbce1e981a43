//! Size and rotation over life, and the strips behind and between particles.

use crate::editor::filing::Slot;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, Words};
use crate::editor::widgets::number::Unit::*;
use crate::effect::{Emitter, Strip};
use crate::math::Range;

pub const OR_CURVE: Words =
    ("Or this curve", "Each particle's curve lies at a random place between the two.");
pub const PERIOD: Words =
    ("Repeats every", "The curve repeats at this interval from a random phase, as in a flicker.");
pub const ONCE: (f64, &str) = (0.5, "once a life");
const UNCHANGED: &str = "as at the start";

pub fn size(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.size(), |form, size| {
        form.value(
            size.start(),
            Pixels,
            ("Start size", "The sprite's width at birth, or a label's height."),
        );
        form.curve(
            size.over_life(),
            Axis::FACTOR,
            true,
            ("Size curve", "A factor on the size over life."),
        );
        let in_use = size.end.is_some() || size.height.is_some() || size.period.is_some();
        form.more(
            "End size, height and variety",
            in_use || !size.or_over_life.is_empty(),
            |form| {
                form.optional(
                    size.end(),
                    Pixels,
                    (Range::ZERO, UNCHANGED),
                    ("End size", "The size at death, drawn on its own."),
                );
                let first = (size.start, "as the image has");
                form.optional(
                    size.height(),
                    Pixels,
                    first,
                    ("Height", "The sprite's height at birth."),
                );
                form.curve(size.or_over_life(), Axis::FACTOR, false, OR_CURVE);
                form.optional(size.period(), Seconds, ONCE, PERIOD);
            },
        );
    });
}

pub fn rotation(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.rotation(), |form, r| {
        form.value(r.start(), Degrees, ("Start rotation", "Clockwise, at birth."));
        form.value(r.spin(), Turning, ("Spin", "Steady turning."));
        form.flag(
            r.face_motion(),
            ("Face motion", "The image's right side points the way the particle goes."),
        );
        let has_curves = !(r.over_life.is_empty() && r.or_over_life.is_empty());
        form.more("Rotation over life", has_curves || r.end.is_some(), |form| {
            let first = (Range::fixed(90.0), UNCHANGED);
            form.optional(
                r.end(),
                Degrees,
                first,
                ("End rotation", "The rotation at death, drawn on its own."),
            );
            form.curve(
                r.over_life(),
                Axis::FACTOR,
                false,
                ("Rotation curve", "A factor on the start and end rotation."),
            );
            form.curve(r.or_over_life(), Axis::FACTOR, false, OR_CURVE);
            form.optional(r.period(), Seconds, ONCE, PERIOD);
        });
    });
}

pub fn trail(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.trail(), |form, trail| {
        let Some(trail) = trail else { return };
        form.value(trail.lifetime(), Seconds, ("Trail length", "How far back in time it reaches."));
        form.value(trail.share(), Percent, ("Share", "How many of the particles have one."));
        form.flag(
            trail.die_with_particle(),
            ("Dies with it", "Otherwise the trail plays out after its particle has died."),
        );
        form.within(trail.strip(), |form, look| strip(form, look, Slot::Trail));
    });
}

pub fn ribbon(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.ribbon(), |form, ribbon| {
        let Some(ribbon) = ribbon else { return };
        form.value(
            ribbon.count(),
            Count,
            ("Ribbons", "Particles are dealt out in turn to this many ribbons."),
        );
        form.within(ribbon.strip(), |form, look| strip(form, look, Slot::Ribbon));
    });
}

fn strip(form: &mut Form<'_, '_>, strip: &mut Strip, slot: Slot) {
    form.value(strip.width(), Times, ("Width", "A factor on the particle's size."));
    form.curve(
        strip.width_along(),
        Axis::ALONG,
        false,
        ("Width along", "From the head to the tail."),
    );
    let mut alphas = strip.alpha_along().value.clone();
    form.gradient(strip.color_along(), &mut alphas, "Color along");
    strip.alpha_along = alphas;
    form.flag(strip.own_color(), ("Own color", "Ignores the particle's color and alpha."));
    form.image(
        strip.image(),
        slot,
        ("Strip image", "Stretched along it, with the head at the right."),
    );
}
