//! Handles for a pattern: the steps of its repeats, and its phases along one particle's path.

use super::canvas::{Canvas, Mark, toward};
use super::flight::{ARROW_TIME, STEM, arrow};
use crate::ballistics::{Ballistic, Steer};
use crate::editor::rails::xy;
use crate::editor::theme::{self, DRIVEN};
use crate::effect::Emitter;
use crate::runtime::inspect::Trajectory;
use crate::schema::Named;
use crate::values::{Range, Xy};
use kurbo::{Affine, Point, Vec2};

/// Points on the screen from one repeat's handle to the next one's.
const RING: f64 = 22.0;
/// Only a pattern of a few bursts or phases gets handles, or they would cover the stage.
const MOST: usize = 8;

/// Each handle stands where the repeat's second shot flies. `canvas` is at the emitter.
pub fn repeats(canvas: &Canvas<'_>, emitter: &mut Emitter, aim: impl Fn(&str) -> Option<Vec2>) {
    let Some(Ballistic::Polar(polar)) = emitter.ballistic.modes().first().copied() else { return };
    let aimed =
        polar.direction.aim.as_deref().and_then(aim).map_or(0.0, |way| way.angle().to_degrees());
    let angle = aimed + polar.direction.angle;
    let speed = polar.travel.speed;
    for (number, burst) in emitter.emission.bursts.iter_mut().enumerate().take(MOST) {
        let start = burst.offset.offset();
        let angle = angle + burst.angle;
        let speed = speed + burst.speed;
        for (level, repeat) in burst.repeats.iter_mut().enumerate() {
            let canvas = canvas.part((number, level)).at(start);
            let turned = canvas.within(Affine::rotate(angle.to_radians()));
            let reach = (STEM + RING * (level + 1) as f64) / canvas.zoom + speed.abs() * ARROW_TIME;
            let shot = |n: f64| {
                (toward(n * repeat.turn) * (reach + n * repeat.speed * ARROW_TIME)).to_point()
            };
            let shots = (0..repeat.count.0.min(64)).map(|n| shot(n as f64));
            turned.line(shots.clone(), (1.0, DRIVEN.gamma_multiply(0.5)));
            for at in shots {
                turned.mark(at, Mark::Dot, DRIVEN.gamma_multiply(0.6), 2.0);
            }
            if let Some(to) =
                turned.grip("Angle step and speed step", shot(1.0), Mark::Diamond, DRIVEN)
            {
                repeat.turn = turned.degrees(to.to_vec2());
                repeat.speed =
                    ((to.to_vec2().hypot() - reach) / ARROW_TIME / 5.0).round() * 5.0 + 0.0;
            }
            if repeat.offset != Xy::ZERO
                && let Some(to) =
                    canvas.grip("Place step", repeat.offset.point(), Mark::Square, DRIVEN)
            {
                repeat.offset = xy(to.to_vec2());
            }
        }
    }
}

/// A handle where each phase ends, which slides along the path, and an arrow for each `Steer`.
pub fn phases(world: &Canvas<'_>, emitter: &mut Emitter, path: &Trajectory, targets: &Named<Xy>) {
    let Ballistic::Phases(all) = &mut emitter.ballistic else { return };
    let place = |age: f64| {
        let point = path.points.get((age / f64::from(path.step)).round() as usize)?;
        Some(point.widen().to_point())
    };
    let mut begins = emitter.timing.delay.low();
    let mut heading = 0.0;
    for (number, phase) in all.phases.iter_mut().enumerate().take(MOST) {
        let canvas = world.part(("phase", number));
        let ends = begins + phase.duration;
        let Some(start) = place(begins) else { return };
        let step = f64::from(path.step);
        if let Some(before) = place((begins - 2.0 * step).max(0.0)).filter(|it| *it != start) {
            heading = (start - before).angle().to_degrees();
        }
        if let Ballistic::Steer(steer) = &mut phase.ballistic {
            let aim = steer.aim.as_ref().and_then(|name| targets.get(name));
            let aimed = aim.map(|target| (target.point() - start).angle().to_degrees());
            steer_arrow(&canvas.at(start.to_vec2()), steer, aimed, heading);
        }
        let Some(end) = place(ends) else { return };
        if let Some(to) = canvas.grip("End of the phase", end, Mark::Square, theme::SOLID) {
            // It is dragged along the way that the particle came.
            let way = (end - start) / phase.duration;
            if way.hypot2() > 1.0 {
                phase.duration = (((to - start).dot(way) / way.hypot2() * 100.0).round() / 100.0)
                    .clamp(0.02, 600.0);
            }
        }
        begins = ends;
    }
}

/// It shows the heading and the speed that the phase ends with.
fn steer_arrow(canvas: &Canvas<'_>, steer: &mut Steer, aimed: Option<f64>, heading: f64) {
    let angle = steer.angle.map(|angle| angle.at(0.5));
    let first = aimed.map(|aimed| aimed + angle.unwrap_or(0.0)).or(angle).unwrap_or(heading);
    let canvas = canvas.within(Affine::rotate(first.to_radians()));
    canvas.mark(Point::ZERO, Mark::Dot, theme::SOLID, 2.0);
    let speed = steer.speed.map_or(0.0, |speed| speed.at(0.5));
    if let Some((turn, speed)) = arrow(&canvas, "Turn and end speed", steer.turn.at(0.5), speed) {
        steer.turn = Range::fixed(turn);
        steer.speed = steer.speed.map(|_| Range::fixed(speed));
    }
}
