//! The selected emitter's handles: its place, its shape and its forces.

use super::canvas::{Canvas, Mark, toward};
use super::flight::FlightHandles;
use super::key_path::{self, Moment};
use super::pattern;
use crate::editor::edits::keys;
use crate::editor::rails::xy;
use crate::editor::state::{Preview, Selection};
use crate::editor::theme::{self, ACCENT};
use crate::effect::{Emitter, Preset, Shape};
use crate::schema::Named;
use crate::values::Xy;
use eframe::egui::Color32;
use kurbo::{Affine, Point, Vec2};

/// Pixels on the stage for each px/s² of gravity.
const GRAVITY_ARM: f64 = 0.15;
const OUTLINE: (f32, Color32) = (1.0, Color32::from_rgba_premultiplied(140, 91, 39, 140));

pub fn show(
    world: &Canvas<'_>,
    preset: &mut Preset,
    selection: &Selection,
    preview: &Preview,
    child_origin: &mut Vec2,
    now: Moment,
) {
    let index = selection.emitter;
    let others = selection
        .chosen()
        .into_iter()
        .filter(|other| *other != index)
        .map(|other| &preset.emitters[other]);
    for other in others.filter(|other| other.parent.is_none()) {
        world.mark(other.position.point(), Mark::Dot, ACCENT, 3.0);
    }
    let Some(emitter) = preset.emitters.get_mut(index) else { return };
    if emitter.parent.is_none() || selection.alone {
        *child_origin = Vec2::ZERO;
    } else if world.is_let_go() && !preview.findings.paths.is_empty() {
        // A sub-emitter has no one place, so its handles stand among its first births.
        let births = preview
            .findings
            .paths
            .iter()
            .filter_map(|path| path.points.first())
            .map(|birth| birth.widen());
        *child_origin = (births.sum::<Vec2>() / preview.findings.paths.len() as f64
            - emitter.position.offset())
        .round();
    }
    let keyed = keys::offsets(emitter)(now.time / now.duration);
    let origin = *child_origin + emitter.position.offset() + keyed;
    let canvas = &world.at(origin);
    if let Some(effect) =
        preview.compiled.effect.as_ref().filter(|effect| index < effect.emitters().len())
    {
        let widen = |point: crate::math::Vec2| point.widen().to_point();
        canvas.line(effect.track(index).into_iter().map(widen), OUTLINE);
        if !matches!(emitter.shape, Shape::Rail(_)) {
            canvas.line(effect.outline(index).into_iter().map(widen), OUTLINE);
        }
        if let Shape::Image(stencil) = &mut emitter.shape {
            let corner = effect.outline(index).get(2).map_or(Point::ZERO, |corner| widen(*corner));
            let half = (Affine::rotate(-emitter.placement.rotation.to_radians()) * corner).x
                / emitter.placement.scale.x;
            if let Some(to) =
                canvas.grip("Width", corner, Mark::Square, ACCENT).filter(|_| half.abs() > 0.1)
            {
                stencil.width = Some(
                    (2.0 * half.abs() * to.to_vec2().hypot() / corner.to_vec2().hypot())
                        .round()
                        .clamp(1.0, 1e5),
                );
            }
        }
        if emitter.track.is_some() && emitter.parent.is_none() {
            canvas.mark(widen(effect.track_at(index, preview.time()).0), Mark::Dot, ACCENT, 3.0);
        }
    }
    key_path::show(&world.at(*child_origin), emitter, now);
    forces(canvas, emitter, &preset.targets, origin);
    shape(canvas, emitter);
    let flights = FlightHandles { world, origin, targets: &preset.targets };
    if let Some(track) = &mut emitter.track {
        flights.show("track", &mut track.ballistic, track.squash);
    }
    if let Shape::Span(span) = &emitter.shape {
        flights.route(&span.to, span.rail.as_ref());
    }
    if let Some(beam) = &mut emitter.beam {
        flights.beam(beam);
    }
    flights.show("particles", &mut emitter.ballistic, emitter.velocity.squash);
    pattern::repeats(canvas, emitter, |name| Some(preset.targets.get(name)?.offset() - origin));
    if let Some(path) = preview.findings.paths.first() {
        pattern::phases(world, emitter, path, &preset.targets);
    }
    if let Some(shatter) = &mut emitter.shatter {
        shatter.impact = canvas
            .grip("Impact", shatter.impact.point(), Mark::Diamond, theme::ERROR)
            .map_or(shatter.impact, |to| xy(to.to_vec2()));
    }
}

fn shape(around: &Canvas<'_>, emitter: &mut Emitter) {
    let placement = &mut emitter.placement;
    let [x, y] =
        [placement.scale.x, placement.scale.y].map(|scale| if scale == 0.0 { 0.01 } else { scale });
    let turned = around.within(Affine::rotate(placement.rotation.to_radians()));
    let canvas = turned.within(Affine::scale_non_uniform(x, y));
    let grip =
        |name, at: Vec2| canvas.grip(name, at.to_point(), Mark::Square, ACCENT).map(Point::to_vec2);
    let length = |length: f64| (length.abs() * 10.0).round() / 10.0;
    let reach = match &mut emitter.shape {
        Shape::Point | Shape::Rail(_) | Shape::Image(_) | Shape::Span(_) => return,
        Shape::Circle(circle) => {
            let middle = toward(if circle.arc < 360.0 { circle.arc / 2.0 } else { 45.0 });
            // A tiny circle's other handles would only crowd the emitter's.
            if circle.radius * canvas.zoom > 24.0 {
                canvas.arc(Point::ZERO, circle.inner_radius, (0.0, circle.arc), OUTLINE);
                if let Some(to) = canvas.grip(
                    "Arc",
                    (toward(circle.arc) * circle.radius).to_point(),
                    Mark::Diamond,
                    ACCENT,
                ) {
                    circle.arc = 360.0 - (-canvas.degrees(to.to_vec2())).rem_euclid(360.0);
                }
                let inner = grip(
                    "Inner radius",
                    -middle.turn_90()
                        * circle.inner_radius.max(14.0 / canvas.zoom).min(circle.radius),
                );
                circle.inner_radius = inner.map_or(circle.inner_radius, |to| {
                    length(to.dot(-middle.turn_90()).clamp(0.0, circle.radius))
                });
            }
            circle.radius = grip("Radius", middle * circle.radius)
                .map_or(circle.radius, |to| length(to.hypot()));
            if circle.arc == 360.0 && x == y {
                return;
            }
            circle.radius
        }
        Shape::Rectangle(area) => {
            if let Some(to) = grip("Width and height", Vec2::new(area.width, area.height) / 2.0) {
                area.width = length(2.0 * to.x);
                area.height = length(2.0 * to.y);
            }
            area.width / 2.0
        }
        Shape::Edge(edge) => {
            edge.length = grip("Length", Vec2::new(edge.length / 2.0, 0.0))
                .map_or(edge.length, |to| length(2.0 * to.x));
            edge.length / 2.0
        }
        Shape::Cone(cone) => {
            let far = cone.width / 2.0 + cone.length * (cone.angle / 2.0).to_radians().tan();
            cone.width = grip("Base width", Vec2::new(0.0, cone.width / 2.0))
                .map_or(cone.width, |to| length(2.0 * to.y));
            if let Some(to) = grip("Length and opening", Vec2::new(cone.length, far)) {
                cone.length = length(to.x.max(0.0));
                cone.angle = (2.0
                    * canvas.degrees(Vec2::new(cone.length, to.y.abs() - cone.width / 2.0)))
                .clamp(0.0, 179.0);
            }
            cone.length
        }
    };
    let lever = toward(placement.rotation) * (reach * x.abs() + 22.0 / canvas.zoom);
    if let Some(to) = around.grip("Shape rotation", lever.to_point(), Mark::Dot, theme::LABEL) {
        placement.rotation = around.degrees(to.to_vec2());
    }
}

fn forces(canvas: &Canvas<'_>, emitter: &mut Emitter, targets: &Named<Xy>, origin: Vec2) {
    let gravity = &mut emitter.velocity.gravity;
    if *gravity != Xy::ZERO && !emitter.ballistic.is_guided() {
        let tip = (gravity.offset() * GRAVITY_ARM).to_point();
        canvas.line([Point::ZERO, tip], (1.0, theme::LABEL.gamma_multiply(0.5)));
        if let Some(to) = canvas.grip("Gravity", tip, Mark::Diamond, theme::LABEL) {
            *gravity = xy((to.to_vec2() / GRAVITY_ARM / 10.0).round() * 10.0);
        }
    }
    for (index, attractor) in
        emitter.forces.iter_mut().flat_map(|forces| forces.attractors.iter_mut()).enumerate()
    {
        let followed = attractor.target.as_ref().and_then(|name| targets.get(name));
        let canvas =
            canvas.part(index).at(followed.map_or(Vec2::ZERO, |target| target.offset() - origin));
        let middle = attractor.position.point();
        if let Some(radius) = &mut attractor.radius {
            canvas.arc(middle, *radius, (0.0, 360.0), (1.0, theme::TARGET.gamma_multiply(0.4)));
            let rim = canvas.grip(
                "Full within",
                middle + toward(-45.0) * *radius,
                Mark::Square,
                theme::TARGET,
            );
            *radius = rim.map_or(*radius, |to| to.distance(middle).round());
        }
        if let Some(to) = canvas.grip("Attractor", middle, Mark::Diamond, theme::TARGET) {
            attractor.position = xy(to.to_vec2());
        }
    }
}
