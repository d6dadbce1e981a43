//! Forces, colliders and hitboxes.

use crate::math::{Range, Xy};
use crate::schema::{Bounds, Check, List, Problem, Whole, limits, record};
use serde::{Deserialize, Serialize};

record! {
    /// Accelerations in px/s². Radial and tangential are about where the emitter stood.
    Forces {
        friction: Range = Range::ZERO => Bounds::POSITIVE,
        max_speed: Option<f64> = None => Bounds::POSITIVE,
        radial: Range = Range::ZERO,
        tangential: Range = Range::ZERO,
        attractors: List<Attractor, { limits::PARTS }> = List::EMPTY,
    }
}

record! {
    Attractor {
        /// From the emitter, or from `target` if there is one.
        position: Xy = Xy::ZERO,
        target: Option<String> = None,
        pull: f64 = 0.0,
        /// Clockwise, as in a vortex.
        swirl: f64 = 0.0,
        /// Beyond this distance the force falls with its square. The default is never.
        radius: Option<f64> = None => Bounds::POSITIVE,
    }
}

record! {
    /// A swirling flow that carries particles.
    Noise {
        /// Its typical speed in px/s.
        strength: f64 = 0.0 => Bounds::POSITIVE,
        /// The width of a swirl in pixels.
        scale: f64 = 80.0 => Bounds(0.01, limits::MAGNITUDE),
        /// How many times a second the pattern changes.
        change: f64 = 0.5 => Bounds(0.0, 1000.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Response {
    Bounce,
    Stick,
    Die,
}

impl Check for Response {}

record! {
    Collision {
        /// The colliders that count. The default is all of them.
        with: List<String, { limits::ITEMS }> = List::EMPTY,
        response: Response = Response::Bounce,
        /// The share of the speed into a surface that comes back out.
        bounce: Range = Range::fixed(0.5) => Bounds::UNIT,
        /// Coulomb's coefficient.
        friction: f64 = 0.0 => Bounds(0.0, 10.0),
        radius: f64 = 0.0 => Bounds::POSITIVE,
        /// How far a stuck particle swings at first, in degrees.
        quiver: f64 = 0.0 => Bounds(0.0, 180.0),
        /// How many of a particle's hits raise an event and start sub-emitters.
        max_events: Whole = Whole(1) => Bounds(0.0, 1000.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Outline {
    /// Endless, and solid from above. Each particle lands somewhere from `y` to `y + depth`.
    Floor {
        y: f64,
        #[serde(default)]
        depth: f64,
    },
    Line {
        from: Xy,
        to: Xy,
    },
    Circle {
        center: Xy,
        radius: f64,
    },
    Rectangle {
        center: Xy,
        size: Xy,
    },
}

impl Check for Outline {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        match self {
            Self::Floor { y, depth } => y.check(bounds).and(depth.check(Bounds::POSITIVE)),
            Self::Line { from, to } => from.check(bounds).and(to.check(bounds)),
            Self::Circle { center, radius } => {
                center.check(bounds).and(radius.check(Bounds::POSITIVE))
            }
            Self::Rectangle { center, size } => {
                center.check(bounds).and(size.check(Bounds::POSITIVE))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Solid,
    KillInside,
    KillOutside,
}

impl Check for Role {}

record! {
    Collider needs [shape] {
        shape: Outline = Outline::Floor { y: 0.0, depth: 0.0 },
        role: Role = Role::Solid,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HitboxShape {
    Circle,
    Rectangle,
}

impl Check for HitboxShape {}

record! {
    /// What the game's hit tests see of a particle.
    Hitbox {
        shape: HitboxShape = HitboxShape::Circle,
        /// A factor on the sprite's size.
        scale: f64 = 1.0 => Bounds::POSITIVE,
    }
}
