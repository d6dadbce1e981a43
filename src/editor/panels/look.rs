//! Size and rotation over life, and the strips behind and between particles.

use super::references::{along_rail, needed_target};
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::Form;
use crate::effect::{Distance, Driven, Emission, Emitter, Strip, StripEnd, StripFlipbook};
use crate::values::Range;

pub const OR_CURVE: &str = "Or this curve";
const PIN: &str = "Pin the tiles";
pub const PERIOD: &str = "Repeats every";
pub const ONCE: (f64, &str) = (0.5, "once a life");
pub const UNCHANGED: &str = "as at the start";

pub fn size(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.size(), |form, size| {
        form.drivable(&[Driven::Size, Driven::Height]).value(size.start(), "Start size");
        form.curve(size.over_life(), Axis::FACTOR, true, "Size curve");
        let in_use = size.end.is_some() || size.height.is_some() || size.period.is_some();
        form.more(
            "End size, height and variety",
            in_use || !(size.or_over_life.is_empty() && size.height_over_life.is_empty()),
            |form| {
                form.optional(size.end(), (Range::ZERO, UNCHANGED), "End size");
                let first = (size.start, "as the image has");
                form.drivable(&[Driven::Height]).optional(size.height(), first, "Height");
                form.curve(size.height_over_life(), Axis::FACTOR, false, "Height curve");
                form.curve(size.or_over_life(), Axis::FACTOR, false, OR_CURVE);
                form.optional(size.period(), ONCE, PERIOD);
            },
        );
    });
}

pub fn rotation(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.rotation(), |form, r| {
        form.value(r.start(), "Start rotation");
        form.value(r.spin(), "Spin");
        form.flag(r.face_motion(), "Face motion");
        let has_curves = !(r.over_life.is_empty() && r.or_over_life.is_empty());
        form.more("Rotation over life", has_curves || r.end.is_some(), |form| {
            let first = (Range::fixed(90.0), UNCHANGED);
            form.optional(r.end(), first, "End rotation");
            form.curve(r.over_life(), Axis::FACTOR, false, "Rotation curve");
            form.curve(r.or_over_life(), Axis::FACTOR, false, OR_CURVE);
            form.optional(r.period(), ONCE, PERIOD);
        });
    });
}

pub fn trail(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.trail(), |form, trail| {
        let Some(trail) = trail else { return };
        form.value(trail.lifetime(), "Trail length");
        form.value(trail.share(), "Share");
        form.flag(trail.die_with_particle(), "Dies with it");
        form.within(trail.strip(), strip);
        trail.pin_tiles &= trail.strip.tile.is_some();
        if trail.strip.tile.is_some() {
            form.flag(trail.pin_tiles(), PIN);
        }
    });
}

pub fn ribbon(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let is_pinned = |e: &Emitter| e.ribbon.as_ref().is_some_and(|ribbon| ribbon.pin_tiles);
    let was_pinned = is_pinned(e);
    form.within(e.ribbon(), |form, ribbon| {
        let Some(ribbon) = ribbon else { return };
        form.value(ribbon.count(), "Ribbons");
        form.within(ribbon.strip(), strip);
        ribbon.pin_tiles &= ribbon.strip.tile.is_some();
        if ribbon.strip.tile.is_some() {
            form.flag(ribbon.pin_tiles(), PIN);
        }
        if ribbon.pin_tiles {
            form.note("Its particles are born by distance, so it shows when the emitter or the effect moves.");
        }
    });
    if is_pinned(e) && !was_pinned {
        let distance = e.emission.distance.take().or(Some(Distance::default()));
        e.emission = Emission { distance, ..Emission::default() };
    }
}

pub fn beam(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.beam(), |form, beam| {
        let Some(beam) = beam else { return };
        needed_target(form, beam.to(), "Ends on");
        along_rail(form, beam.rail());
        form.flag(beam.blocked(), "Stops at walls");
        form.value(beam.wave(), "Wave height");
        if beam.wave != 0.0 {
            form.value(beam.wavelength(), "Wave length");
            form.value(beam.wave_speed(), "Wave speed");
        }
        form.value(beam.jitter(), "Lightning");
        if beam.jitter != 0.0 {
            form.value(beam.jitter_length(), "Zigzag length");
            form.value(beam.jitter_rate(), "Flicker");
        }
        form.within(beam.strip(), strip);
    });
}

fn strip(form: &mut Form<'_, '_>, strip: &mut Strip) {
    form.value(strip.width(), "Width");
    form.curve(strip.width_along(), Axis::ALONG, false, "Width along");
    let mut alphas = strip.alpha_along().value.clone();
    form.gradient(strip.color_along(), Some(&mut alphas), "Color along");
    strip.alpha_along = alphas;
    form.flag(strip.own_color(), "Own color");
    form.image(strip.image(), "Strip image");
    let image = strip.image.clone();
    let was_off = strip.flipbook.is_none();
    form.part(strip.flipbook(), StripFlipbook::default, "Flipbook", |form, book| {
        if was_off {
            [book.columns, book.rows] = form.grid_of(&image);
        }
        form.sheet(&image, [book.columns, book.rows]);
        form.value(book.columns(), "Columns");
        form.value(book.rows(), "Rows");
        form.value(book.fps(), "Frame rate");
    });
    let ends =
        [(StripEnd::Flat, "Flat"), (StripEnd::Round, "Round"), (StripEnd::Tapered, "Tapered")];
    form.choice(strip.head(), "Head", &ends);
    form.choice(strip.tail(), "Tail", &ends);
    form.value(strip.scroll(), "Scroll");
    form.optional(strip.tile(), (64.0, "stretched"), "Tile length");
}
