//! The effect's targets and colliders on the stage.

use super::canvas::{Canvas, Mark, toward};
use crate::editor::rails::xy;
use crate::editor::theme;
use crate::effect::{
    CircleCollider, Collider, ColliderShape, Floor, Line, Preset, RectangleCollider, Role,
};
use crate::values::Xy;
use eframe::egui::vec2;
use kurbo::{Point, Vec2};

pub fn show(canvas: &Canvas<'_>, preset: &mut Preset) {
    for (name, each) in preset.colliders.iter_mut() {
        collider(&canvas.part(("collider", name)), name, each);
    }
    for (name, at) in preset.targets.iter_mut() {
        canvas.label(at.point(), name, theme::TARGET);
        if let Some(to) = canvas.part(("target", name)).grip(
            "Named target",
            at.point(),
            Mark::Ring,
            theme::TARGET,
        ) {
            *at = xy(to.to_vec2());
        }
    }
}

fn collider(canvas: &Canvas<'_>, name: &str, collider: &mut Collider) {
    let color = if collider.role == Role::Solid { theme::SOLID } else { theme::ERROR };
    let stroke = (1.2, color.gamma_multiply(0.55));
    let grip = |name, at: Point, mark| canvas.grip(name, at, mark, color);
    let drag = |name, point: &mut Xy| {
        *point = grip(name, point.point(), Mark::Dot).map_or(*point, |to| xy(to.to_vec2()))
    };
    let labelled = match &mut collider.shape {
        ColliderShape::Floor(Floor { y, depth }) => {
            let rect = canvas.response.rect;
            let [left, near, right] =
                [rect.min, rect.min + vec2(24.0, 0.0), rect.max].map(|at| canvas.world(at).x);
            for (level, strength) in [(*y + *depth, 0.4), (*y, 1.0)] {
                canvas.line(
                    [Point::new(left, level), Point::new(right, level)],
                    (stroke.0, stroke.1.gamma_multiply(strength)),
                );
            }
            let lower = grip(
                "Floor depth",
                Point::new(near + 90.0 / canvas.zoom, *y + *depth),
                Mark::Diamond,
            );
            *depth = lower.map_or(*depth, |to| xy(Vec2::new(0.0, to.y - *y)).y.max(0.0));
            *y = grip("Floor level", Point::new(near, *y), Mark::Dot).map_or(*y, |to| to.y);
            Point::new(near, *y)
        }
        ColliderShape::Line(Line { from, to }) => {
            canvas.line([from.point(), to.point()], stroke);
            let middle = from.point().midpoint(to.point());
            if let Some(moved) = grip("Collider position", middle, Mark::Diamond) {
                for end in [&mut *from, &mut *to] {
                    *end = xy(end.offset() + (moved - middle));
                }
            }
            drag("From", from);
            drag("To", to);
            middle
        }
        ColliderShape::Circle(CircleCollider { center, radius }) => {
            canvas.arc(center.point(), *radius, (0.0, 360.0), stroke);
            let rim =
                grip("Collider radius", center.point() + toward(45.0) * *radius, Mark::Square);
            *radius = rim.map_or(*radius, |to| to.distance(center.point()).round());
            drag("Collider position", center);
            center.point()
        }
        ColliderShape::Rectangle(RectangleCollider { center, size }) => {
            let corner =
                |(x, y): (f64, f64)| center.point() + Vec2::new(size.x * x, size.y * y) / 2.0;
            canvas.line(
                [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)].map(corner),
                stroke,
            );
            if let Some(to) = grip("Collider size", corner((1.0, 1.0)), Mark::Square) {
                *size = xy(Vec2::new((to.x - center.x).abs(), (to.y - center.y).abs()) * 2.0);
            }
            drag("Collider position", center);
            center.point()
        }
    };
    canvas.label(labelled, name, color.gamma_multiply(0.8));
}
