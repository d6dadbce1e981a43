//! When and where an emitter's particles are born.

use super::references::{along_rail, needed_rail, needed_target, some_rail, some_target};
use crate::editor::commands::Command;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, dropdown, pick_name};
use crate::editor::words::tr;
use crate::effect::{
    Burst, Circle, Cone, Distance, Driven, Edge, Emitter, Moment, Parent, Placement, Population,
    Rectangle, Repeat, Shape, Space, Span, Stencil,
};
use crate::schema::{FieldInfo, Whole};
use crate::values::Xy;

pub fn emission(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    let span = e.duration.unwrap_or(if e.parent.is_some() { f64::MAX } else { cycle - e.start });
    form.at("emission", |form| {
        form.drivable(&[Driven::Amount]).value(e.emission.rate(), "Rate");
    });
    form.drivable(&[Driven::Lifetime]).value(e.lifetime(), "Lifetime");
    form.within(e.emission(), |form, emission| {
        let new = |others: &[Burst]| match others.last() {
            Some(last) => {
                let time = (last.time + 0.25).min(span.max(0.01) * 0.9);
                Burst { time, seed: None, ..last.clone() }
            }
            None => Burst { count: Whole(20), ..Burst::default() },
        };
        form.list(emission.bursts(), ("Burst", "Add a burst"), new, burst);
    });
    if e.parent.is_none() {
        form.flag(e.mirror(), "Mirror");
    }
    let emission = &e.emission;
    let in_use = emission.distance.is_some() || emission.population.is_some() || e.endless;
    form.more(
        "More ways to emit",
        in_use || emission.group.0 > 1 || !emission.rate_over_cycle.is_empty() || e.essential,
        |form| {
            form.within(e.emission(), |form, emission| {
                form.curve(emission.rate_over_cycle(), Axis::ALONG, false, "Rate over cycle");
                form.value(emission.group(), "Group");
                form.part(
                    emission.distance(),
                    Distance::default,
                    "By distance",
                    |form, distance| {
                        form.drivable(&[Driven::Amount]).value(distance.spacing(), "Spacing");
                        form.value(distance.max_rate(), "Maximum rate");
                    },
                );
                let first = || Population { count: Whole(30), ..Population::default() };
                form.part(emission.population(), first, "Population", |form, population| {
                    form.drivable(&[Driven::Amount]).value(population.count(), "Keep alive");
                    form.value(population.delay(), "Rebirth after");
                    form.optional(population.fill(), (0.0, "one life"), "Fill time");
                });
            });
            form.flag(e.endless(), "Endless");
            form.flag(e.essential(), "Essential");
        },
    );
}

fn burst(form: &mut Form<'_, '_>, b: &mut Burst) {
    let time = b.time;
    let seed = b.resolved_seed();
    form.value(b.time(), "Time");
    if b.time != time {
        b.seed = Some(Whole(seed));
    }
    form.drivable(&[Driven::Count]).value(b.count(), "Count");
    form.more(
        "Angle, speed and offset",
        b.angle != 0.0 || b.speed != 0.0 || b.offset != Xy::ZERO,
        |form| {
            form.value(b.angle(), "Added angle");
            form.value(b.speed(), "Added speed");
            form.value(b.offset(), "Offset");
        },
    );
    // Rows come first, and then volleys of them.
    let new = |inner: &[Repeat]| match inner {
        [] => Repeat { count: Whole(3), speed: 25.0, ..Repeat::default() },
        _ => Repeat { count: Whole(3), interval: 0.4, ..Repeat::default() },
    };
    form.list(b.repeats(), ("Repeat", "Add a repeat"), new, |form, repeat| {
        form.value(repeat.count(), "Times");
        form.value(repeat.interval(), "Time step");
        form.value(repeat.turn(), "Angle step");
        form.value(repeat.speed(), "Speed step");
        form.value(repeat.offset(), "Place step");
    });
    form.more(
        "Cycles and chance",
        b.cycles.0 > 1 || b.probability < 1.0 || b.turn != 0.0,
        |form| {
            form.value(b.cycles(), "Cycles");
            form.value(b.interval(), "Interval");
            form.value(b.turn(), "Turn");
            form.value(b.probability(), "Probability");
            form.optional(b.seed(), (Whole(seed), "from its time"), "Seed");
        },
    );
}

pub fn shape(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let span = match &e.beam {
        Some(beam) => Span { to: beam.to.clone(), rail: beam.rail.clone() },
        None => Span { to: some_target(form), rail: None },
    };
    let shapes = [
        (Shape::Point, "Point"),
        (Shape::Circle(Circle { radius: 48.0, ..Circle::default() }), "Circle"),
        (Shape::Rectangle(Rectangle { width: 160.0, height: 96.0, border: false }), "Rectangle"),
        (Shape::Edge(Edge { length: 192.0 }), "Edge"),
        (Shape::Cone(Cone { width: 24.0, length: 96.0, angle: 40.0 }), "Cone"),
        (Shape::Rail(some_rail(form)), "Rail"),
        (Shape::Image(Stencil { width: Some(192.0), ..Stencil::default() }), "Image"),
        (Shape::Span(span), "Span: the line to a target"),
    ];
    form.choice(e.shape(), "Born in", &shapes);
    let info = e.shape.declaration();
    form.within(e.shape(), |form, shape| match shape {
        Shape::Point => {}
        Shape::Circle(circle) => {
            form.drivable(&[Driven::ShapeScale]).value(circle.radius(), "Radius");
            form.value(circle.inner_radius(), "Inner radius");
            form.value(circle.arc(), "Arc");
            form.curve(circle.distances(), Axis { empty: None, ..Axis::ALONG }, false, "Distances");
        }
        Shape::Rectangle(area) => {
            form.drivable(&[Driven::ShapeScale]).value(area.width(), "Width");
            form.drivable(&[Driven::ShapeScale]).value(area.height(), "Height");
            form.flag(area.border(), "Border only");
        }
        Shape::Edge(edge) => form.drivable(&[Driven::ShapeScale]).value(edge.length(), "Length"),
        Shape::Cone(cone) => {
            form.drivable(&[Driven::ShapeScale]).value(cone.width(), "Base width");
            form.drivable(&[Driven::ShapeScale]).value(cone.length(), "Length");
            form.value(cone.angle(), "Opening");
        }
        Shape::Rail(name) => needed_rail(form, info.bind(name, String::new())),
        Shape::Span(span) => {
            needed_target(form, span.to(), "Ends on");
            along_rail(form, span.rail());
        }
        Shape::Image(stencil) => {
            form.image(stencil.image(), "Shape image");
            form.optional(stencil.width(), (192.0, "the image's"), "Width");
            form.value(stencil.threshold(), "Threshold");
            form.flag(stencil.colored(), "Take its color");
        }
    });
    if e.shape != Shape::Point || e.shatter.is_some() {
        let in_use =
            e.placement != Placement { outward: e.placement.outward, ..Default::default() };
        let is_span = matches!(e.shape, Shape::Span(_));
        form.within(e.placement(), |form, placement| {
            form.flag(placement.outward(), "Fly outward");
            if is_span {
                return form.flag(placement.even(), "Evenly spaced");
            }
            form.more("Turn, scale and spacing", in_use, |form| {
                form.value(placement.rotation(), "Rotation");
                form.drivable(&[Driven::ShapeScale]).value(placement.scale(), "Scale");
                form.flag(placement.even(), "Evenly spaced");
            });
        });
    }
}

pub fn place(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    form.drivable(&[Driven::PositionX, Driven::PositionY]).value(e.position(), "Position");
    form.value(e.start(), "Start");
    let rest = ((cycle - e.start).max(0.1), "to the end");
    form.optional(e.duration(), rest, "Duration");
    let spaces = [(Space::World, "World"), (Space::Local, "Local")];
    form.choice(e.space(), "Space", &spaces);
    let folders = form.env.catalog.folders.clone();
    form.reference(e.folder(), ("Folder", "None"), &folders, |ui, env, _| {
        if ui.button(tr("New folder")).clicked() {
            env.request(Command::Group);
        }
    });
    if e.parent.is_none() {
        let words = ("Parent", e.parent().info.meaning);
        form.row(words, |ui, env| {
            dropdown(ui, tr("None"), words, |ui| {
                let others = env.catalog.emitters_but(&e.name);
                if let Some(emitter) = pick_name(ui, &others, None) {
                    e.set_parent(Parent { emitter, ..Parent::default() });
                }
            });
        });
    }
}

pub fn parent(form: &mut Form<'_, '_>, e: &mut Emitter, alone: &mut bool) {
    let others = form.env.catalog.emitters_but(&e.name);
    form.within(e.parent(), |form, parent| {
        let Some(link) = parent else { return };
        let words = ("Parent", link.emitter().info.meaning);
        form.field(link.emitter(), words.0, |ui, _, name| {
            dropdown(ui, &name.clone(), words, |ui| {
                *name = pick_name(ui, &others, Some(name)).unwrap_or(name.clone());
            });
        });
        let mut moments = vec![
            (Moment::Birth, "Birth"),
            (Moment::Collision, "Collision"),
            (Moment::Arrival, "Arrival"),
            (Moment::LastArrival, "The last one's arrival"),
            (Moment::Death, "Death"),
            (Moment::Cancel, "A cancel by the game"),
            (Moment::Flight, "All along the flight"),
        ];
        moments.extend(
            form.env.catalog.markers.first().map(|name| (Moment::Marker(name.clone()), "A marker")),
        );
        form.choice(link.on(), "Starts on", &moments);
        let info = link.on.declaration();
        if let Moment::Marker(name) = &mut link.on {
            let default = name.clone();
            form.field(info.bind(name, default), "Marker", |ui, env, name| {
                dropdown(ui, &name.clone(), ("Marker", info.meaning), |ui| {
                    *name = pick_name(ui, &env.catalog.markers, Some(name)).unwrap_or(name.clone());
                });
            });
        }
        if link.on == Moment::Flight {
            form.flag(link.attached(), "Attached");
        } else {
            link.attached = false;
        }
        form.value(link.probability(), "Probability");
        form.flag(link.inherit_color(), "Inherit color");
        form.flag(link.inherit_size(), "Inherit size");
        form.flag(link.align(), "Align");
        let tip = "Plays it once from the origin, without its parents.";
        form.flag(FieldInfo::new("alone", tip).bind(alone, false), "Preview alone");
        if button(form.ui, Icon::Link2Off, "Detach").clicked() {
            link.emitter.clear();
        }
        parent.take_if(|link| link.emitter.is_empty());
    });
}

pub fn seed(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let first = (Whole(e.resolved_seed()), "from its name");
    form.optional(e.seed(), first, "Emitter seed");
}
