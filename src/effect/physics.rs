//! Forces, colliders and hitboxes.

use crate::schema::{List, Whole, choice, limits, record};
use crate::values::{Range, Xy};

record! {
    Forces {
        /// Slows a particle at a steady rate until it stops.
        friction: Range = Range::ZERO => unit(Acceleration) within(Bounds::POSITIVE),
        /// The speed never goes above this.
        max_speed: Option<f64> = None => unit(Speed) within(Bounds::POSITIVE),
        /// Away from the emitter. Negative pulls in.
        radial: Range = Range::ZERO => unit(Acceleration),
        /// Clockwise around the emitter.
        tangential: Range = Range::ZERO => unit(Acceleration),
        /// Points that pull particles, or turn them as in a vortex.
        attractors: List<Attractor, { limits::ATTRACTORS }> = List::EMPTY,
    }
}

record! {
    Attractor {
        /// From the emitter, or from its target.
        position: Xy = Xy::ZERO => unit(Pixels),
        /// A target that the game can move.
        target: Option<String> = None => names(Target),
        /// Towards it. Negative pushes away.
        pull: f64 = 0.0 => unit(Acceleration),
        /// Clockwise around it, as in a vortex.
        swirl: f64 = 0.0 => unit(Acceleration),
        /// Beyond this distance the force gets weaker: a quarter at twice the distance.
        radius: Option<f64> = None => unit(Pixels) within(Bounds::POSITIVE),
    }
}

record! {
    Noise {
        /// The typical speed of the flow.
        strength: f64 = 0.0 => unit(Speed) within(Bounds::POSITIVE),
        /// The width of one swirl.
        scale: f64 = 80.0 => unit(Pixels) within(Bounds(0.01, limits::MAGNITUDE)),
        /// How many times a second the pattern changes.
        change: f64 = 0.5 => unit(SlowRate) within(Bounds(0.0, 1000.0)),
    }
}

choice! {
    #[derive(Copy, Eq)]
    Response {
        Bounce,
        Stick,
        Die,
    }
}

record! {
    Collision {
        /// The colliders that count. The game's obstacles always do.
        with: List<String, { limits::ITEMS }> = List::EMPTY => names(Collider),
        /// An empty list then means none of the effect's colliders, instead of all of them.
        only_listed: bool = false => since(3),
        /// What a particle does when it hits something solid.
        response: Response = Response::Bounce,
        /// How much of its speed into a surface a particle keeps.
        bounce: Range = Range::fixed(0.5) => unit(Percent) within(Bounds::UNIT),
        /// 0 is ice, and 1 is rubber.
        friction: f64 = 0.0 => unit(Plain) within(Bounds(0.0, 10.0)),
        /// How far its center stays from a surface.
        radius: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// How far a stuck particle swings at first.
        quiver: f64 = 0.0 => unit(Degrees) within(Bounds(0.0, 180.0)),
        /// How many of a particle's hits start sub-emitters and reach the game.
        max_events: Whole = Whole(1) => unit(Count) within(Bounds(0.0, 1000.0)),
    }
}

choice! {
    #[derive(Copy)]
    ColliderShape {
        Floor(Floor),
        Line(Line),
        Circle(CircleCollider),
        Rectangle(RectangleCollider),
    }
}

record! {
    /// Endless, and solid from above.
    #[derive(Copy)]
    Floor needs [y] {
        /// The y of its surface.
        y: f64 = 0.0 => unit(Pixels),
        /// Each particle lands somewhere in this range, as rain does when seen from above.
        depth: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
    }
}

record! {
    #[derive(Copy)]
    Line needs [from, to] {
        /// One end.
        from: Xy = Xy::ZERO => unit(Pixels),
        /// The other end.
        to: Xy = Xy::ZERO => unit(Pixels),
    }
}

record! {
    #[derive(Copy)]
    CircleCollider needs [center, radius] {
        /// From the effect's origin.
        center: Xy = Xy::ZERO => unit(Pixels),
        /// The outer radius.
        radius: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
    }
}

record! {
    #[derive(Copy)]
    RectangleCollider needs [center, size] {
        /// From the effect's origin.
        center: Xy = Xy::ZERO => unit(Pixels),
        /// Its width and height.
        size: Xy = Xy::ZERO => unit(Pixels) within(Bounds::POSITIVE),
    }
}

choice! {
    #[derive(Copy, Eq)]
    Role {
        Solid,
        KillInside,
        KillOutside,
    }
}

record! {
    Collider needs [shape] {
        /// A floor is solid from above. The other shapes are solid from both sides.
        shape: ColliderShape = ColliderShape::default(),
        /// A region kills without a hit.
        role: Role = Role::Solid,
    }
}

choice! {
    #[derive(Copy, Eq)]
    HitboxShape {
        Circle,
        Rectangle,
    }
}

record! {
    Hitbox {
        /// A rectangle turns with the sprite.
        shape: HitboxShape = HitboxShape::Circle,
        /// Multiplies the sprite's size.
        scale: f64 = 1.0 => unit(Factor) within(Bounds::POSITIVE),
        /// Its beam, its trail and its ribbon hit too.
        strips: bool = false => since(3),
    }
}
