//! Where particles are born.

use super::Image;
use crate::schema::{List, choice, record};
use crate::values::{Curve, Xy};

choice! {
    Shape {
        Point,
        Circle(Circle),
        Rectangle(Rectangle),
        Edge(Edge),
        Cone(Cone),
        /// One of the effect's rails. The pen and freehand tools draw new ones.
        Rail(String) => names(Rail),
        Image(Stencil),
        Span(Span) => since(2),
    }
}

record! {
    Circle {
        /// The outer radius.
        radius: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// The empty middle. Two equal radii give a thin ring.
        inner_radius: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// The part of the circle that is used, clockwise from the right.
        arc: f64 = 360.0 => unit(Degrees) within(Bounds(0.0, 360.0)),
        /// Turns a random value into a birth's distance, from the inner radius to the outer one. Without it, the area is filled evenly.
        distances: Curve = List::EMPTY => unit(Percent) since(3),
    }
}

record! {
    Rectangle {
        /// From side to side.
        width: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// From top to bottom.
        height: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// Particles are born on the outline only.
        border: bool = false,
    }
}

record! {
    /// A level line whose normal points up.
    Edge {
        /// From end to end.
        length: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
    }
}

record! {
    /// Opens towards 0°.
    Cone {
        /// The width at the emitter.
        width: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// How far it reaches.
        length: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// The angle between its sides. 0 is a column.
        angle: f64 = 0.0 => unit(Degrees) within(Bounds(0.0, 179.0)),
    }
}

record! {
    Stencil needs [image] {
        /// Particles are born on its opaque pixels.
        image: Image = Image::Builtin("star".into()),
        /// How wide the image is in the effect.
        width: Option<f64> = None => unit(Pixels) within(Bounds::POSITIVE),
        /// The minimum alpha that counts as opaque.
        threshold: f64 = 0.5 => unit(Percent) within(Bounds::UNIT),
        /// Each particle has the color of its pixel.
        colored: bool = true,
    }
}

record! {
    Placement {
        /// Turns the shape clockwise.
        rotation: f64 = 0.0 => unit(Degrees),
        /// Stretches the shape.
        scale: Xy = Xy::new(1.0, 1.0) => unit(Factor),
        /// Spaces a burst or a group evenly along the outline.
        even: bool = false,
        /// An angle of 0° points out of the shape, or away from a shatter's impact.
        outward: bool = false,
    }
}

record! {
    /// The line from the emitter to a target, which a beam also follows.
    Span needs [to] {
        /// The target that it ends on.
        to: String = String::new() => names(Target),
        /// A rail gives it its shape. Without one it is straight.
        rail: Option<String> = None => names(Rail),
    }
}
