//! What is drawn for a particle: its sprite, its trail, and ribbons between particles.

use crate::math::{Curve, Gradient, Xy};
use crate::schema::{Bounds, Check, List, Whole, record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Image {
    Builtin(String),
    /// Relative to the preset.
    File(String),
}

impl Check for Image {}

/// How a batch combines with what is behind it. Blending is in gamma space.
///
/// Below, `s` is the texture's colour times the particle's, `a` is the product of their alphas and
/// `d` is the colour behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// `s·a + d·(1 − a)`: paint.
    Normal,
    /// `s·a + d`: light.
    Add,
    /// `s·a·d + d·(1 − a)`: shadow.
    Multiply,
    /// `s·a + d·(1 − s·a)`: light that never burns out to white.
    Screen,
}

impl Check for Blend {}

record! {
    Sprite {
        image: Image = Image::Builtin("glow".into()),
        blend: Blend = Blend::Normal,
        /// For particles that only carry a trail, a ribbon or sub-emitters.
        hidden: bool = false,
        /// The point of the image that sits on the particle, from (0, 0) to (1, 1).
        pivot: Xy = Xy::new(0.5, 0.5),
        /// The sprite faces its motion and is longer by the way it covers in this many seconds.
        stretch: f64 = 0.0 => Bounds::TIME,
        nearest: bool = false,
        /// The grid, in pixels, that sprites' corners land on.
        snap: f64 = 0.0 => Bounds::POSITIVE,
        newest_behind: bool = false,
        flipbook: Option<Flipbook> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirstFrame {
    First,
    Random,
    /// The particle's place in its burst.
    Index,
}

impl Check for FirstFrame {}

const GRID: Bounds = Bounds(1.0, 256.0);

record! {
    /// Frames in a grid, left to right and then downwards.
    Flipbook {
        columns: Whole = Whole(1) => GRID,
        rows: Whole = Whole(1) => GRID,
        /// The default is the whole grid.
        frames: Option<Whole> = None => Bounds(1.0, GRID.1 * GRID.1),
        /// The default plays the frames once over the life. 0 holds the first.
        fps: Option<f64> = None,
        first: FirstFrame = FirstFrame::First,
    }
}

record! {
    /// The look of a trail or a ribbon. Its curves run from its head, 0, to its tail, 1.
    Strip {
        /// A factor on the particle's size.
        width: f64 = 1.0 => Bounds::POSITIVE,
        width_along: Curve = List::EMPTY,
        color_along: Gradient = List::EMPTY,
        alpha_along: Curve = List::EMPTY,
        /// Ignores the particle's colour and alpha.
        own_color: bool = false,
        image: Image = Image::Builtin("band".into()),
    }
}

record! {
    Trail {
        /// The share of particles that have one.
        share: f64 = 1.0 => Bounds::UNIT,
        /// How far back it reaches, in seconds.
        lifetime: f64 = 0.3 => Bounds(0.001, 60.0),
        die_with_particle: bool = false,
        strip: Strip = Strip::default(),
    }
}

record! {
    /// Joins particles in the order of their births, dealt out in turn to `count` ribbons.
    Ribbon {
        count: Whole = Whole(1) => Bounds(1.0, 1024.0),
        strip: Strip = Strip::default(),
    }
}
