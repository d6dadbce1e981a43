//! When and where an emitter's particles are born.

use crate::editor::actions::Request;
use crate::editor::filing::Slot;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, dropdown, loose, pick_name};
use crate::editor::widgets::number::Unit::*;
use crate::editor::words::tr;
use crate::effect::{
    Burst, Circle, Cone, Distance, Edge, Emitter, Moment, Parent, Placement, Population, Rectangle,
    Shape, Space, Stencil,
};
use crate::schema::{Bounds, Whole};

pub fn emission(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    let span = e.duration.unwrap_or(if e.parent.is_some() { f64::MAX } else { cycle - e.start });
    let silent = e.shatter.is_none() && e.emission == Default::default();
    form.at("emission", |form| {
        form.value(e.emission.rate(), Rate, ("Rate", "Particles born each second, evenly."));
    });
    form.value(e.lifetime(), Seconds, ("Lifetime", "How long each particle lives."));
    form.within(e.emission(), |form, emission| {
        let new = |others: &[Burst]| {
            let time =
                others.last().map_or(0.0, |last| (last.time + 0.25).min(span.max(0.01) * 0.9));
            Burst { time, count: Whole(20), ..Burst::default() }
        };
        form.list(emission.bursts(), ("Burst", "Add a burst"), new, |form, b| burst(form, b, span));
    });
    let emission = &e.emission;
    let in_use = emission.distance.is_some() || emission.population.is_some() || e.endless;
    form.more("More ways to emit", in_use || emission.group.0 > 1 || !emission.rate_over_cycle.is_empty(), |form| {
        form.within(e.emission(), |form, emission| {
            let words = ("Rate over cycle", "A factor on the rate across the emitter's duration.");
            form.curve(emission.rate_over_cycle(), Axis::ALONG, false, words);
            form.value(emission.group(), Count, ("Group", "How many births in a row count as one burst, for rings, fans and staggers."));
            let words = ("By distance", "Emit as the emitter, its parent or the whole effect moves.");
            form.part(emission.distance(), Distance::default, words, |form, distance| {
                form.value(distance.spacing(), Pixels, ("Spacing", "The way moved between two births."));
                form.value(distance.max_rate(), Rate, ("Top rate", "The most births a second, however fast it moves."));
            });
            let first = || Population { count: Whole(30), ..Population::default() };
            let words = ("Population", "Keep a number of particles alive. A Circle shape gives them a radius band.");
            form.part(emission.population(), first, words, |form, herd| {
                form.value(herd.count(), Count, ("Keep alive", "Each is reborn when it dies or the game kills it."));
                form.value(herd.delay(), Seconds, ("Rebirth after", "The wait between a death and the rebirth."));
                form.optional(herd.fill(), Seconds, (0.0, "one life"), ("Fill time", "The time that the first births are spread over."));
            });
        });
        form.flag(e.endless(), ("Endless", "Particles never die, and are born in the first cycle only. The lifetime is then the time that their curves take."));
    });
    if silent {
        form.warn("Nothing is born yet. Give it a rate or a burst.");
    }
}

fn burst(form: &mut Form<'_, '_>, b: &mut Burst, span: f64) {
    let (time, seed) = (b.time, b.resolved_seed());
    form.value(b.time(), Seconds, ("Time", "Counted from the emitter's start."));
    if b.time != time {
        b.seed = Some(Whole(seed));
    }
    form.value(b.count(), Count, ("Count", "Particles born at once."));
    form.more(
        "Repeats and chance",
        b.cycles.0 > 1 || b.probability < 1.0 || b.turn != 0.0,
        |form| {
            form.value(b.cycles(), Count, ("Cycles", "How many times it fires."));
            form.value(b.interval(), Seconds, ("Interval", "The time between two firings."));
            form.value(
                b.turn(),
                Degrees,
                ("Turn", "How far each firing is turned from the one before."),
            );
            form.value(b.probability(), Percent, ("Probability", "The chance of each firing."));
            form.optional(
                b.seed(),
                Count,
                (Whole(seed), "from its time"),
                ("Seed", "Gives this burst other random values."),
            );
        },
    );
    if b.time >= span {
        form.warn("This burst never fires: it comes after the emitter's duration.");
    }
}

/// The first rail's name, or else the name that a new one is to have.
pub fn some_rail(form: &Form<'_, '_>) -> String {
    form.env.catalog.rails.first().cloned().unwrap_or("rail".into())
}

/// Also asks for the rail if there is none yet.
pub fn rail_name(form: &mut Form<'_, '_>, name: &mut String) {
    let words = ("Rail", "One of the effect's rails. The pen and freehand tools draw new ones.");
    form.row(words, |ui, env| {
        if env.catalog.rails.is_empty() {
            env.requests.push(Request::AddRail(name.clone()));
        }
        dropdown(ui, &name.clone(), words, |ui| {
            if let Some(picked) = pick_name(ui, &env.catalog.rails, Some(name)) {
                env.requests.push(Request::ChooseRail(picked.clone()));
                *name = picked;
            }
        });
    });
}

pub fn shape(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let shapes = [
        (Shape::Point, "Point"),
        (Shape::Circle(Circle { radius: 48.0, ..Circle::default() }), "Circle"),
        (Shape::Rectangle(Rectangle { width: 160.0, height: 96.0, border: false }), "Rectangle"),
        (Shape::Edge(Edge { length: 192.0 }), "Edge"),
        (Shape::Cone(Cone { width: 24.0, length: 96.0, angle: 40.0 }), "Cone"),
        (Shape::Rail(some_rail(form)), "Rail"),
        (Shape::Image(Stencil { width: Some(192.0), ..Stencil::default() }), "Image"),
    ];
    form.choice(e.shape(), ("Born in", "Where particles are born, around the emitter."), &shapes);
    form.within(e.shape(), |form, shape| match shape {
        Shape::Point => {}
        Shape::Circle(circle) => {
            form.value(circle.radius(), Pixels, ("Radius", "The outer radius."));
            form.value(
                circle.inner_radius(),
                Pixels,
                ("Inner radius", "The empty middle. Equal radii give a thin ring."),
            );
            form.value(
                circle.arc(),
                Degrees,
                ("Arc", "The part of the circle that is used, clockwise from the right."),
            );
        }
        Shape::Rectangle(area) => {
            form.value(area.width(), Pixels, ("Width", "From side to side."));
            form.value(area.height(), Pixels, ("Height", "From top to bottom."));
            form.flag(area.border(), ("Border only", "Births keep to the outline."));
        }
        Shape::Edge(edge) => form.value(edge.length(), Pixels, ("Length", "From end to end.")),
        Shape::Cone(cone) => {
            form.value(cone.width(), Pixels, ("Base width", "The width at the emitter."));
            form.value(cone.length(), Pixels, ("Length", "How far it reaches."));
            form.value(
                cone.angle(),
                Degrees,
                ("Opening", "The angle between its sides. 0 is a column."),
            );
        }
        Shape::Rail(name) => rail_name(form, name),
        Shape::Image(stencil) => {
            form.image(
                stencil.image(),
                Slot::Stencil,
                ("Shape image", "Particles are born on its opaque pixels."),
            );
            form.optional(
                stencil.width(),
                Pixels,
                (192.0, "the image's"),
                ("Width", "How wide the image is laid down."),
            );
            form.value(
                stencil.threshold(),
                Percent,
                ("Threshold", "The least alpha that counts as opaque."),
            );
            form.flag(
                stencil.colored(),
                ("Take its color", "Each particle has the color of its pixel."),
            );
        }
    });
    if e.shape != Shape::Point || e.shatter.is_some() {
        let in_use =
            e.placement != Placement { outward: e.placement.outward, ..Default::default() };
        form.within(e.placement(), |form, placement| {
            form.flag(
                placement.outward(),
                (
                    "Fly outward",
                    "An angle of 0° points out of the shape, or away from a shatter's impact.",
                ),
            );
            form.more("Turn, scale and spacing", in_use, |form| {
                form.value(
                    placement.rotation(),
                    Degrees,
                    ("Rotation", "Turns the shape clockwise."),
                );
                form.value(placement.scale(), Times, ("Scale", "Stretches the shape."));
                form.flag(
                    placement.even(),
                    ("Evenly spaced", "Spaces a burst or a group evenly along the outline."),
                );
            });
        });
    }
}

pub fn place(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    form.value(
        e.position(),
        Pixels,
        ("Position", "From the effect's origin, or from the parent's particle."),
    );
    form.value(e.start(), Seconds, ("Start", "When it begins to emit."));
    let rest = ((cycle - e.start).max(0.1), "to the end");
    form.optional(e.duration(), Seconds, rest, ("Duration", "How long it emits."));
    let spaces = [(Space::World, "World"), (Space::Local, "Local")];
    form.choice(
        e.space(),
        ("Space", "World particles stay behind when the emitter moves. Local ones go with it."),
        &spaces,
    );
    if e.parent.is_none() {
        let words = ("Parent", "Makes this a sub-emitter, started by another emitter's particles.");
        form.row(words, |ui, env| {
            dropdown(ui, tr("None"), words, |ui| {
                let others: Vec<_> =
                    env.catalog.emitters.iter().filter(|name| **name != e.name).cloned().collect();
                e.parent = pick_name(ui, &others, None)
                    .map(|emitter| Parent { emitter, ..Parent::default() });
            });
        });
        if e.start >= cycle {
            form.warn("It never emits: it starts after the effect's duration.");
        }
    }
}

pub fn parent(form: &mut Form<'_, '_>, e: &mut Emitter, alone: &mut bool) {
    let others: Vec<_> =
        form.env.catalog.emitters.iter().filter(|name| **name != e.name).cloned().collect();
    form.within(e.parent(), |form, parent| {
        let Some(link) = parent else { return };
        let words = ("Parent", "The emitter whose particles start this one.");
        form.field(link.emitter(), words, |ui, _, name| {
            dropdown(ui, &name.clone(), words, |ui| {
                *name = pick_name(ui, &others, Some(name)).unwrap_or(name.clone());
            });
        });
        let moments = [
            (Moment::Birth, "Birth"),
            (Moment::Collision, "Collision"),
            (Moment::Arrival, "Arrival"),
            (Moment::Death, "Death"),
            (Moment::Flight, "All along the flight"),
        ];
        form.choice(link.on(), ("Starts on", "The moment in the parent's life."), &moments);
        form.value(
            link.probability(),
            Percent,
            ("Probability", "The chance that a particle starts it."),
        );
        form.flag(
            link.inherit_color(),
            ("Inherit color", "Its colors are multiplied by the parent's."),
        );
        form.flag(
            link.inherit_size(),
            ("Inherit size", "Its sizes are multiplied by the parent's size over 16 px."),
        );
        form.flag(
            link.align(),
            ("Align", "0° is the parent's heading, or straight out of the surface that it hit."),
        );
        form.flag(
            loose("alone", alone, false, Bounds::ANY),
            ("Preview alone", "Plays it once from the origin, without its parents."),
        );
        if button(form.ui, Icon::Link2Off, "Detach").clicked() {
            link.emitter.clear();
        }
        parent.take_if(|link| link.emitter.is_empty());
    });
}

pub fn seed(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let first = (Whole(e.resolved_seed()), "from its name");
    form.optional(
        e.seed(),
        Count,
        first,
        ("Emitter seed", "Emitters with the same seed and births get the same random values."),
    );
}
