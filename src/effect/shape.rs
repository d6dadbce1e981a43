//! Where particles are born.

use super::Image;
use crate::math::Xy;
use crate::schema::{Bounds, Check, Problem, record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Point,
    Circle(Circle),
    Rectangle(Rectangle),
    Edge(Edge),
    Cone(Cone),
    Rail(String),
    Image(Stencil),
}

impl Check for Shape {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        match self {
            Self::Point | Self::Rail(_) => Ok(()),
            Self::Circle(shape) => shape.check(bounds),
            Self::Rectangle(shape) => shape.check(bounds),
            Self::Edge(shape) => shape.check(bounds),
            Self::Image(shape) => shape.check(bounds),
            Self::Cone(shape) => shape.check(bounds),
        }
    }
}

record! {
    /// The arc runs clockwise from 0°.
    Circle {
        radius: f64 = 0.0 => Bounds::POSITIVE,
        inner_radius: f64 = 0.0 => Bounds::POSITIVE,
        arc: f64 = 360.0 => Bounds(0.0, 360.0),
    }
}

record! {
    Rectangle {
        width: f64 = 0.0 => Bounds::POSITIVE,
        height: f64 = 0.0 => Bounds::POSITIVE,
        border: bool = false,
    }
}

record! {
    /// A level line whose normal points up.
    Edge {
        length: f64 = 0.0 => Bounds::POSITIVE,
    }
}

record! {
    /// Opens towards 0° from a base of `width`. `angle` is between its two sides.
    Cone {
        width: f64 = 0.0 => Bounds::POSITIVE,
        length: f64 = 0.0 => Bounds::POSITIVE,
        angle: f64 = 0.0 => Bounds(0.0, 179.0),
    }
}

record! {
    /// An image's opaque pixels.
    Stencil needs [image] {
        image: Image = Image::Builtin("star".into()),
        /// The default is the image's own.
        width: Option<f64> = None => Bounds::POSITIVE,
        /// The least alpha that counts as opaque.
        threshold: f64 = 0.5 => Bounds::UNIT,
        /// Each particle takes its pixel's colour.
        colored: bool = true,
    }
}

record! {
    /// How a shape is laid down and used.
    Placement {
        rotation: f64 = 0.0,
        scale: Xy = Xy::new(1.0, 1.0),
        /// Spaces a burst or a group evenly along the outline.
        even: bool = false,
        /// 0° of each flight points out of the shape.
        outward: bool = false,
    }
}
