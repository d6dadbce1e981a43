//! One particle's step among colliders.

use crate::effect::{
    CircleCollider, ColliderShape, Floor, Line, RectangleCollider, Response, Role,
};
use crate::math::sweep::{Move, Touch, earliest};
use crate::math::{Aabb, FRAMES_A_SECOND, Pose, Vec2};
use crate::runtime::compiled::CompiledCollision;
use crate::runtime::store::Obstacles;
use kurbo::Vec2 as Wide;

/// The gap kept from a surface, so that rounding never puts a particle through it.
pub const SKIN: f64 = 0.02;
const STEP: f64 = 1.0 / FRAMES_A_SECOND as f64;
/// Touches handled in one step. After that the particle waits for the next.
pub const MAX_TOUCHES: usize = 6;
/// How far one touch lifts a particle that has sunk. Lifting it all at once would look like a jump.
const MAX_LIFT: f64 = SKIN / 2.0;

/// A speed across a surface that must be passed. It grows with the forces that press on the surface.
struct Threshold {
    /// In px/s.
    least: f64,
    /// The forces of this many steps are added.
    steps: f64,
}

/// A slower bounce would be a hop of a few steps, which looks like jitter. So it slides.
const BOUNCE: Threshold = Threshold { least: 0.5, steps: 1.5 };
/// A slower touch is a particle that rests on the surface, so it is not reported as a collision.
const IMPACT: Threshold = Threshold { least: 1.0, steps: 2.0 };

impl Threshold {
    /// `weight` is the speed that one step's forces add across the surface.
    #[inline(always)]
    fn is_passed_by(&self, speed: f64, weight: f64) -> bool {
        speed > self.steps * weight + self.least
    }
}

impl ColliderShape {
    /// `share` is how far into a floor's depth this particle lands.
    #[inline(always)]
    pub(super) fn touch(&self, step: Move, share: f64) -> Option<Touch> {
        match *self {
            Self::Floor(Floor { y, depth }) => {
                step.into_plane(Wide::new(0.0, y + depth * share), Wide::new(0.0, -1.0))
            }
            _ => self.touch_closely(step.from, step.by, step.radius),
        }
    }

    /// For the outlines that take more working out than a call does.
    /// A whole `Move` would be copied to memory first, on a floor's path too.
    #[inline(never)]
    fn touch_closely(&self, from: Wide, by: Wide, radius: f64) -> Option<Touch> {
        let step = Move { from, by, radius };
        match *self {
            Self::Floor(Floor { .. }) => None,
            Self::Line(Line { from, to }) => step.into_segment(from.offset(), to.offset()),
            Self::Circle(CircleCollider { center, radius }) => {
                step.into_circle(center.offset(), radius)
            }
            Self::Rectangle(RectangleCollider { center, size }) => {
                let corner = |n: usize| {
                    let (x, y) = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)][n % 4];
                    center.offset() + Wide::new(size.x * x, size.y * y)
                };
                earliest((0..4).map(|n| step.into_segment(corner(n), corner(n + 1))))
            }
        }
    }

    /// `None` for a line, which has no inside.
    fn contains(self, point: Wide, share: f64) -> Option<bool> {
        match self {
            Self::Floor(Floor { y, depth }) => Some(point.y > y + depth * share),
            Self::Line(Line { .. }) => None,
            Self::Circle(CircleCollider { center, radius }) => {
                Some((point - center.offset()).hypot2() < radius * radius)
            }
            Self::Rectangle(RectangleCollider { center, size }) => {
                let off = point - center.offset();
                Some(off.x.abs() * 2.0 < size.x && off.y.abs() * 2.0 < size.y)
            }
        }
    }
}

/// A particle about to take a step, in its own space.
pub struct ParticleStep<'a> {
    pub from: Vec2,
    /// The mean velocity over the step.
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub bounce: f32,
    pub depth: f32,
    /// It has collided before.
    pub free: bool,
    pub pose: Pose,
    pub obstacles: &'a Obstacles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HitResult {
    Slides,
    Bounces,
    Sticks,
    Dies,
}

/// A step that touched something.
pub struct Outcome {
    pub result: HitResult,
    /// It was a hit, not just resting contact or a region.
    pub impact: bool,
    /// Where the path bends, and the share of the step before that.
    pub contact: Vec2,
    pub at: f32,
    pub normal: Vec2,
    /// The velocity that it would leave the surface with.
    pub rebound: Vec2,
    pub to: Vec2,
    /// The velocity to carry into the next step.
    pub velocity: Vec2,
}

impl CompiledCollision {
    /// The first touch, and the velocity of what is touched. It can look at `only_still` things.
    #[inline(always)]
    pub(super) fn first_solid(
        &self,
        step: Move,
        stride: &ParticleStep<'_>,
        only_still: bool,
    ) -> Option<(Touch, Wide)> {
        let own = earliest(self.solids.iter().map(|solid| solid.touch(step, stride.depth.into())));
        let own = own.map(|touch| (touch, Wide::ZERO));
        if stride.obstacles.is_empty() {
            return own;
        }
        let given = Self::first_obstacle(step, stride, only_still);
        given.filter(|given| own.is_none_or(|own| given.0.at < own.0.at)).or(own)
    }

    fn first_obstacle(
        step: Move,
        stride: &ParticleStep<'_>,
        only_still: bool,
    ) -> Option<(Touch, Wide)> {
        let pose = stride.pose;
        let scale = f64::from(stride.pose.scale);
        let [right, down] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)]
            .map(|axis| if pose.only_moves() { axis } else { pose.vector(axis) }.widen());
        let world = |vector: Wide| right * vector.x + down * vector.y;
        let from = pose.position.widen() + world(step.from);
        let step = Move { from, by: world(step.by), radius: step.radius * scale };
        let area = Aabb::between(from.into(), (from + step.by).into()).grown(step.radius as f32);
        let mut first: Option<(Touch, u32)> = None;
        stride.obstacles.search(area, |place, obstacle| {
            if only_still && stride.obstacles.has_moved(place) {
                return;
            }
            let touch = obstacle.shape().touch(step, 0.0).map(|touch| (touch, place));
            // The order of the list decides a tie, and not the order of the search.
            first = touch
                .filter(|new| first.is_none_or(|old| (new.0.at, new.1) < (old.0.at, old.1)))
                .or(first);
        });
        let local = |vector: Wide| Wide::new(vector.dot(right), vector.dot(down)) / scale;
        first.map(|(touch, place)| {
            let velocity = local(stride.obstacles.velocity(place, from.into()).widen()) / scale;
            (Touch { normal: local(touch.normal), sunk: touch.sunk / scale, ..touch }, velocity)
        })
    }

    fn first_region(&self, step: Move, depth: f64) -> Option<Touch> {
        let step = Move { radius: 0.0, ..step };
        earliest(self.regions.iter().map(|region| {
            if region.shape.contains(step.from, depth) == Some(region.role == Role::KillInside) {
                return Some(Touch { at: 0.0, normal: Wide::ZERO, sunk: 0.0 });
            }
            match region.shape {
                // A floor is solid from above only, but as a region it can be left from below.
                ColliderShape::Floor(Floor { y, depth: range })
                    if region.role == Role::KillOutside =>
                {
                    step.into_plane(Wide::new(0.0, y + range * depth), Wide::new(0.0, 1.0))
                }
                shape => shape.touch(step, depth),
            }
        }))
    }

    #[inline(always)]
    fn rebound_from(&self, surface: Wide, velocity: Wide, normal: Wide, bounce: f64) -> Wide {
        if surface == Wide::ZERO {
            return self.rebound(velocity, normal, bounce);
        }
        // A step sees obstacles standing still, so only their sliding counts here.
        let sliding = surface - normal * surface.dot(normal);
        self.rebound(velocity - sliding, normal, bounce) + sliding
    }

    /// The velocity after meeting a surface, keeping `bounce` of the speed into it.
    #[inline(always)]
    pub(super) fn rebound(&self, velocity: Wide, normal: Wide, bounce: f64) -> Wide {
        let into = (-velocity.dot(normal)).max(0.0);
        let along = velocity + normal * into;
        let speed = along.hypot2().sqrt();
        let kept = (speed - self.friction * (1.0 + bounce) * into).max(0.0);
        along * if speed > 0.0 { kept / speed } else { 0.0 } + normal * (into * bounce)
    }

    /// `leaving` is the speed that a bounce would give, and `weight` what a step's forces take back.
    #[inline(always)]
    pub(super) fn result_of(&self, leaving: f64, weight: f64) -> HitResult {
        match self.response {
            Response::Die => HitResult::Dies,
            Response::Stick => HitResult::Sticks,
            Response::Bounce if BOUNCE.is_passed_by(leaving, weight) => HitResult::Bounces,
            Response::Bounce => HitResult::Slides,
        }
    }

    /// `None` if the way is clear.
    #[inline(always)]
    pub fn resolve(&self, stride: &ParticleStep<'_>) -> Option<Outcome> {
        let mut place = stride.from.widen();
        let mut chord = stride.velocity.widen();
        let pull = stride.acceleration.widen() * STEP;
        let bounce = f64::from(stride.bounce);
        let mut elapsed = 0.0;
        let mut inherited = chord;
        let mut outcome: Option<Outcome> = None;
        for _ in 0..MAX_TOUCHES {
            let by = chord * (STEP * (1.0 - elapsed));
            let step = Move { from: place, by, radius: self.radius + SKIN };
            let (solid, surface) = self.first_solid(step, stride, false).unzip();
            let region = if self.regions.is_empty() {
                None
            } else {
                self.first_region(step, stride.depth.into())
            };
            let region = region.filter(|region| solid.is_none_or(|solid| region.at < solid.at));
            let Some(touch) = region.or(solid) else {
                place += by;
                break;
            };
            place += by * touch.at + touch.normal * touch.sunk.min(MAX_LIFT);
            elapsed += (1.0 - elapsed) * touch.at;

            // Velocities belong to the middle of a step. Moving this one to the instant of the
            // hit keeps a bounce from gaining or losing energy.
            let arriving = inherited + pull * (elapsed - 0.5);
            let into = -arriving.dot(touch.normal);
            let weight = pull.dot(touch.normal).abs();
            let surface = surface.unwrap_or_default();
            let rebound = self.rebound_from(surface, arriving, touch.normal, bounce);
            let result = if region.is_some() {
                HitResult::Dies
            } else {
                self.result_of(into * bounce, weight)
            };
            chord = match result {
                HitResult::Bounces => rebound + pull * (0.5 - elapsed / 2.0),
                HitResult::Slides => self.rebound_from(surface, chord, touch.normal, 0.0),
                HitResult::Sticks | HitResult::Dies => Wide::ZERO,
            };
            inherited = match result {
                HitResult::Bounces => rebound + pull * (0.5 - elapsed),
                HitResult::Slides | HitResult::Sticks | HitResult::Dies => chord,
            };
            let impact = region.is_none() && (!stride.free || IMPACT.is_passed_by(into, weight));
            let ends = matches!(result, HitResult::Sticks | HitResult::Dies);
            if ends || outcome.as_ref().is_none_or(|first| impact && !first.impact) {
                outcome = Some(Outcome {
                    result,
                    impact,
                    contact: place.into(),
                    at: elapsed as f32,
                    normal: touch.normal.into(),
                    rebound: rebound.into(),
                    to: Vec2::ZERO,
                    velocity: Vec2::ZERO,
                });
            }
            if ends {
                break;
            }
        }
        outcome.map(|outcome| Outcome { to: place.into(), velocity: inherited.into(), ..outcome })
    }
}
