//! Handles for a ballistic: its direction, speed and spread, its target and its launch.

use super::canvas::{Canvas, Mark, toward};
use crate::ballistics::{Ballistic, Direction, Easing, Law, Polar, Target, Travel, TwoPoint};
use crate::editor::edits::modes;
use crate::editor::rails::xy;
use crate::editor::theme::{self, ACCENT};
use crate::effect::Beam;
use crate::schema::Named;
use crate::values::Xy;
use kurbo::{Affine, Point, Vec2};

/// An arrow is as long as the way covered in this many seconds.
pub const ARROW_TIME: f64 = 0.25;
/// Points on the screen that are added to it, so that a slow one clears the emitter's handle.
pub const STEM: f64 = 26.0;
/// The radius of a spread's arc, in points on the screen.
const FAN: f64 = 64.0;

pub struct FlightHandles<'a> {
    pub world: &'a Canvas<'a>,
    pub origin: Vec2,
    pub targets: &'a Named<Xy>,
}

impl FlightHandles<'_> {
    pub fn show(&self, owner: &str, ballistic: &mut Ballistic, squash: f64) {
        let mut start = self.origin;
        for (phase, mode) in modes(ballistic).into_iter().enumerate() {
            let world = self.world.part((owner, phase));
            let flat =
                world.at(start).within(Affine::scale_non_uniform(1.0, (1.0 - squash).max(0.2)));
            match mode {
                Ballistic::Polar(Polar { travel, direction }) => {
                    self.launch(&flat, start, travel, direction)
                }
                Ballistic::Homing(homing) => {
                    if phase == 0 {
                        self.launch(&flat, start, &mut homing.travel, &mut homing.direction);
                    }
                    if let Some(target) = self.targets.get(&homing.target) {
                        arrival(&world, target.point(), &mut homing.radius);
                    }
                }
                Ballistic::Cartesian(axes) => {
                    let canvas = flat.within(Affine::rotate(axes.rotation.to_radians()));
                    let velocity = Vec2::new(axes.x.speed, axes.y.speed);
                    if let Some((angle, speed)) = arrow(
                        &canvas,
                        "Speed in x and y",
                        velocity.angle().to_degrees(),
                        velocity.hypot(),
                    ) {
                        let velocity = xy((toward(angle) * speed).round());
                        axes.x.speed = velocity.x;
                        axes.y.speed = velocity.y;
                    }
                }
                Ballistic::TwoPoint(flight) => start = self.two_point(&world, flight, start),
                Ballistic::Still
                | Ballistic::Rail(_)
                | Ballistic::Phases(_)
                | Ballistic::Steer(_) => {}
            }
        }
    }

    fn launch(
        &self,
        canvas: &Canvas<'_>,
        start: Vec2,
        travel: &mut Travel,
        direction: &mut Direction,
    ) {
        let aim = direction.aim.as_ref().and_then(|name| self.targets.get(name));
        polar(
            &canvas.within(Affine::rotate(aim.map_or(0.0, |aim| (aim.offset() - start).angle()))),
            travel,
            direction,
        );
    }

    /// The line of a beam or a span. A rail's is drawn with the rail.
    pub fn route(&self, to: &str, rail: Option<&String>) {
        if let Some(target) = self.targets.get(to).filter(|_| rail.is_none()) {
            self.world.line(
                [self.origin.to_point(), target.point()],
                (1.0, theme::TARGET.gamma_multiply(0.3)),
            );
        }
    }

    pub fn beam(&self, beam: &mut Beam) {
        let Some(way) = self.targets.get(&beam.to).map(|target| target.offset() - self.origin)
        else {
            return;
        };
        let canvas = self.world.at(self.origin).within(Affine::rotate(way.angle()));
        for (name, share, side, value) in
            [("Wave height", 0.4, -1.0, &mut beam.wave), ("Lightning", 0.6, 1.0, &mut beam.jitter)]
        {
            let x = way.hypot() * share;
            canvas.line(
                [Point::new(x, 0.0), Point::new(x, side * *value)],
                (1.0, ACCENT.gamma_multiply(0.55)),
            );
            *value = canvas
                .grip(name, Point::new(x, side * *value), Mark::Diamond, ACCENT)
                .map_or(*value, |to| (side * to.y).max(0.0).round() + 0.0);
        }
    }

    /// Returns where it ends.
    fn two_point(&self, world: &Canvas<'_>, flight: &mut TwoPoint, start: Vec2) -> Vec2 {
        let base = if matches!(flight.target, Target::Relative(..)) { start } else { Vec2::ZERO };
        let goal = match &mut flight.target {
            Target::Named(name) => self.targets.get(name).map_or(start, |target| target.offset()),
            Target::Relative(point) | Target::Absolute(point) => {
                let moved = world.at(base).grip("Target", point.point(), Mark::Ring, theme::TARGET);
                *point = moved.map_or(*point, |to| xy(to.to_vec2()));
                base + point.offset()
            }
        };
        world.line([start.to_point(), goal.to_point()], (1.0, theme::TARGET.gamma_multiply(0.25)));
        let (from, to) = if flight.inward { (goal, start) } else { (start, goal) };
        if let Easing::Parabola(launch) = &mut flight.easing
            && let Some((angle, speed)) =
                arrow(&world.at(from), "Launch", launch.angle, launch.speed)
        {
            launch.angle = angle;
            launch.speed = speed;
        }
        to
    }
}

/// Returns the angle and the speed that it has been dragged to.
pub fn arrow(
    canvas: &Canvas<'_>,
    name: &'static str,
    angle: f64,
    speed: f64,
) -> Option<(f64, f64)> {
    let stem = STEM / canvas.zoom;
    let along = |more: f64| {
        (toward(angle) * (stem + speed.abs() * ARROW_TIME + more / canvas.zoom)).to_point()
    };
    canvas.line([Point::ZERO, along(0.0)], (1.5, ACCENT));
    canvas.arrowhead(Point::ZERO, along(12.0), ACCENT);
    let to = canvas.grip(name, along(0.0), Mark::Dot, ACCENT)?.to_vec2();
    Some((
        canvas.degrees(to),
        ((to.hypot() - stem).max(0.0) / ARROW_TIME).round().copysign(speed) + 0.0,
    ))
}

fn arrival(canvas: &Canvas<'_>, target: Point, radius: &mut f64) {
    canvas.arc(target, *radius, (0.0, 360.0), (1.0, theme::TARGET.gamma_multiply(0.6)));
    // It stands clear of the target's own handle.
    let gap = 16.0 / canvas.zoom;
    let rim = canvas.grip(
        "Arrives within",
        target + toward(45.0) * (*radius + gap),
        Mark::Square,
        theme::TARGET,
    );
    *radius = rim.map_or(*radius, |to| (to.distance(target) - gap).max(0.0).round());
}

fn polar(canvas: &Canvas<'_>, travel: &mut Travel, direction: &mut Direction) {
    let radius = FAN / canvas.zoom;
    let stroke = (1.0, ACCENT.gamma_multiply(0.55));
    if matches!(direction.law, Law::Fan | Law::FanRandom) {
        for side in [-0.5, 0.5] {
            let inner = direction.angle + side * direction.gap.min(direction.spread.abs());
            let outer = direction.angle + side * direction.spread;
            let tip = (toward(outer) * radius).to_point();
            canvas.line([Point::ZERO, tip], stroke);
            canvas.arc(Point::ZERO, radius, (inner, outer), stroke);
            let name = if side < 0.0 { "Spread, first side" } else { "Spread, second side" };
            if let Some(to) = canvas.grip(name, tip, Mark::Diamond, ACCENT) {
                let off = Affine::rotate(-direction.angle.to_radians()) * to;
                direction.spread = 2.0 * canvas.degrees(off.to_vec2()).abs();
            }
        }
    }
    if let Some((angle, speed)) =
        arrow(canvas, "Direction and speed", direction.angle, travel.speed)
    {
        direction.angle = angle;
        travel.speed = speed;
    }
}
