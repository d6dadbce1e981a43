//! Obstacles that move. Before each of the game's steps they push the particles in their way, so
//! that the particles' own steps can take them to stand still.

use super::View;
use super::collide::{HitResult, MAX_TOUCHES, Outcome, ParticleStep, SKIN};
use crate::math::sweep::Move;
use crate::math::{Aabb, FRAMES_A_SECOND, Vec2};
use crate::runtime::compiled::CompiledCollision;
use crate::runtime::store::{Moved, STEP, Steps};
use crate::simd::Mask;
use kurbo::Vec2 as Wide;

/// A particle that has stuck is at most this far from what it has stuck to, in pixels.
const STUCK_WITHIN: f64 = 0.25;
/// A particle that is squeezed along a wall moves at most this many times as far as the push.
const MAX_SQUEEZE: f64 = 6.0;

/// What an obstacle does to a point, in the particle's own space.
struct Push {
    by: Wide,
    normal: Wide,
    /// The obstacle's.
    velocity: Wide,
}

impl Steps {
    /// Returns the lanes that die, and those that have just left their flight.
    pub fn be_pushed(&mut self, view: &View<'_>, collision: &CompiledCollision) -> (Mask, Mask) {
        let now = view.scene.now();
        let was_free = self.free;
        let mut dying = Mask::NONE;
        let poses = view.poses(&view.now());
        let grid = &view.scene.obstacles.moved_grid;
        let is_near = |area| {
            let mut any = false;
            grid.search(area, &mut |_| any = true);
            any
        };
        let near =
            collision.near_in_world([&self.from, &self.to], &poses, view.block.alive(now), is_near);
        for i in near.iter() {
            let collision = collision.seen_by(view.block.id[i]);
            let stride = self.particle_step(view, collision, i, poses.get(i), Vec2::ZERO);
            let carried =
                self.stuck.has(i).then(|| collision.carry(self.to.get(i), &stride)).flatten();
            let end = collision.push(self.to.get(i), &stride);
            for points in [&mut self.from, &mut self.contact, &mut self.to] {
                let point = points.get(i);
                let by = carried.or_else(|| Some(collision.push(point, &stride)?.by));
                points.set(i, point + by.unwrap_or_default().into());
            }
            // A hit that has yet to be reported comes first.
            if let Some(push) = end.filter(|_| !self.stuck.has(i) && !self.impact.has(i)) {
                let share = 1.0 - (self.ends[i] - now).age() * FRAMES_A_SECOND;
                let outcome = self.hit_by(i, collision, &stride, &push, share);
                dying.set(i, outcome.result == HitResult::Dies);
                self.impact.set(i, outcome.impact && self.hits[i] < collision.max_events);
                self.record(i, &outcome, view.block.birth[i]);
            }
        }
        (dying, self.free & !was_free)
    }

    /// `share` is how much of the present step is over.
    fn hit_by(
        &self,
        i: usize,
        collision: &CompiledCollision,
        stride: &ParticleStep<'_>,
        push: &Push,
        share: f32,
    ) -> Outcome {
        let own = if stride.free { self.drift.get(i) } else { stride.velocity };
        let relative = own.widen() - push.velocity;
        let normal = push.normal;
        let into = -relative.dot(normal);
        let bounce = f64::from(stride.bounce);
        let weight = (stride.acceleration * STEP).widen().dot(normal).abs();
        let result = collision.result_of((into - weight) * bounce, weight);
        let kept = if result == HitResult::Bounces { bounce } else { 0.0 };
        let rebound = Vec2::from(collision.rebound(relative, normal, kept) + push.velocity);
        let to = self.to.get(i);
        let at = (share + 1e-4).clamp(0.0, 0.999);
        let stops = matches!(result, HitResult::Sticks | HitResult::Dies);
        Outcome {
            result,
            impact: !stride.free || into > 3.0 * weight + 1.0,
            contact: if stops { to } else { self.from.get(i).lerp(to, at) },
            at,
            normal: normal.into(),
            rebound,
            to,
            velocity: if stops { Vec2::ZERO } else { rebound },
        }
    }
}

impl CompiledCollision {
    fn moved_near(
        &self,
        point: Vec2,
        stride: &ParticleStep<'_>,
        mut visit: impl FnMut(u32, &Moved),
    ) {
        let obstacles = stride.obstacles;
        let margin = (self.radius + STUCK_WITHIN) as f32 * stride.pose.scale;
        obstacles.moved_grid.search(Aabb::between(point, point).grown(margin), &mut |found| {
            let (place, moved) = &obstacles.moved[found as usize];
            visit(*place, moved);
        });
    }

    /// How far the obstacle that a particle has stuck to takes it.
    fn carry(&self, local: Vec2, stride: &ParticleStep<'_>) -> Option<Wide> {
        let point = stride.pose.point(local);
        let mut shift = None;
        let reach = (self.radius + STUCK_WITHIN) * f64::from(stride.pose.scale);
        self.moved_near(point, stride, |_, moved| {
            if f64::from(moved.old.distance_from(point)) <= reach {
                shift = Some(moved.shift_near(point));
            }
        });
        shift.map(|shift| stride.pose.inverse().vector(shift).widen())
    }

    /// Seen from an obstacle, the point moves the other way, and slides along whatever it meets.
    fn push(&self, local: Vec2, stride: &ParticleStep<'_>) -> Option<Push> {
        let start = stride.pose.point(local);
        let mut last = None;
        let mut point = start.widen();
        let radius = (self.radius + SKIN) * f64::from(stride.pose.scale);
        self.moved_near(start, stride, |place, moved| {
            let shape = moved.old.shape();
            let shift = moved.shift_near(point.into()).widen();
            let mut step = Move { from: point, by: -shift, radius };
            let mut normal = None;
            for _ in 0..MAX_TOUCHES {
                let Some(touch) = shape.touch(step, 0.0) else { break };
                let rest = step.by * (1.0 - touch.at);
                step.from += step.by * touch.at + touch.normal * touch.sunk;
                step.by = rest - touch.normal * rest.dot(touch.normal);
                normal = Some(touch.normal);
            }
            // One that has been pushed already is seen again, at the obstacle's new place.
            if let Some(normal) = normal.filter(|_| last.is_none_or(|(other, _)| other != place)) {
                let slid = if shape.touch(step, 0.0).is_none() { step.by } else { Wide::ZERO };
                point = step.from + slid + shift;
                last = Some((place, normal));
            }
        });
        let (place, normal) = last?;
        let to_local = stride.pose.inverse();
        let local_vector = |vector: Vec2| to_local.vector(vector).widen();
        let normal = local_vector(normal.into()) * f64::from(stride.pose.scale);
        let by = self.along_walls(
            local.widen(),
            local_vector((point - start.widen()).into()),
            normal,
            stride,
        );
        Some(Push { by, normal, velocity: local_vector(stride.obstacles.velocity(place, start)) })
    }

    /// A push never takes a particle through something else. It squeezes it along that instead.
    fn along_walls(&self, from: Wide, by: Wide, normal: Wide, stride: &ParticleStep<'_>) -> Wide {
        let wall = |from: Wide, by: Wide| {
            let found =
                self.first_solid(Move { from, by, radius: self.radius + SKIN / 2.0 }, stride, true);
            found.map(|found| found.0)
        };
        let Some(touch) = wall(from, by) else { return by };
        let done = by * touch.at;
        let rest = by * (1.0 - touch.at);
        let along = normal - touch.normal * normal.dot(touch.normal);
        let squeezed =
            along * (rest.dot(normal) / along.hypot2().max(1.0 / (MAX_SQUEEZE * MAX_SQUEEZE)));
        done + squeezed * wall(from + done, squeezed).map_or(1.0, |touch| touch.at)
    }
}
