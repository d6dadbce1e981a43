//! Values over life: lerp(`start`, `end`, life) × `over_life`.
//!
//! Each particle's curve lies at a random place between `over_life` and `or_over_life`. With a
//! `period`, the curve repeats at that interval from a random phase.

use crate::schema::{List, Node, Part, Whole, choice, limits, record};
use crate::values::{Curve, Gradient, Range, Rgb};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

record! {
    /// A size below zero counts as zero.
    Size {
        /// The sprite's width at birth, or a label's height.
        start: Range = Range::fixed(16.0) => unit(Pixels),
        /// The size at death. It has its own random value.
        end: Option<Range> = None => unit(Pixels),
        /// The sprite's height at birth.
        height: Option<Range> = None => unit(Pixels) within(Bounds::POSITIVE),
        /// Multiplies the size over life.
        over_life: Curve = List::EMPTY => unit(Factor),
        /// Each particle uses a random blend of the two curves.
        or_over_life: Curve = List::EMPTY => unit(Factor),
        /// Multiplies the height over life. The other curves then change only the width.
        height_over_life: Curve = List::EMPTY => unit(Factor) since(2),
        /// The curve repeats at this interval from a random start, as in a flicker.
        period: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
    }
}

record! {
    Rotation {
        /// Clockwise, at birth.
        start: Range = Range::ZERO => unit(Degrees),
        /// The rotation at death. It has its own random value.
        end: Option<Range> = None => unit(Degrees),
        /// Steady turning.
        spin: Range = Range::ZERO => unit(TurnRate),
        /// The image's right side points the way the particle goes.
        face_motion: bool = false,
        /// Multiplies the start and end rotation.
        over_life: Curve = List::EMPTY => unit(Factor),
        /// Each particle uses a random blend of the two curves.
        or_over_life: Curve = List::EMPTY => unit(Factor),
        /// The curve repeats at this interval from a random start, as in a flicker.
        period: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
    }
}

record! {
    /// An alpha outside 0 to 1 is clamped.
    Alpha {
        /// The alpha stops multiply it.
        start: Range = Range::ONE => unit(Percent),
        /// The alpha at death. It has its own random value.
        end: Option<Range> = None => unit(Percent),
        /// The gradient's alpha stops, as a curve.
        over_life: Curve = List::EMPTY => unit(Factor),
        /// Each particle uses a random blend of the two curves.
        or_over_life: Curve = List::EMPTY => unit(Factor),
        /// The curve repeats at this interval from a random start, as in a flicker.
        period: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
    }
}

record! {
    Color {
        /// The gradient multiplies it.
        start: ColorRange = ColorRange::One(Rgb::WHITE),
        /// The color at death. It has its own random value.
        end: Option<ColorRange> = None,
        /// One of these multiplies each particle's color.
        palette: List<Rgb, { limits::KEYS }> = List::EMPTY,
        /// How each particle gets its color from the palette.
        pick: Pick = Pick::Random,
        /// Multiplies the color over life.
        over_life: Gradient = List::EMPTY,
        /// Each particle uses a random blend of the two gradients.
        or_over_life: Gradient = List::EMPTY,
        /// The curve repeats at this interval from a random start, as in a flicker.
        period: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
    }
}

choice! {
    /// How a particle gets its colour from the palette.
    #[derive(Copy)]
    Pick {
        Random,
        /// Blends from the first colour to the last across a burst.
        Index,
        /// The time that the whole palette takes.
        BirthTime(f64) => unit(Seconds) within(Bounds::PERIOD),
        /// Which of a burst's repeats takes the colours in turn. One more than it has stands for its cycles.
        Repeat(Whole) => unit(Count) within(Bounds(1.0, limits::REPEATS as f64 + 1.0)) since(3),
    }
}

record! {
    Channels needs [red, green, blue] {
        /// Each particle picks its own value.
        red: Range = Range::ONE => unit(Percent),
        /// Each particle picks its own value.
        green: Range = Range::ONE => unit(Percent),
        /// Each particle picks its own value.
        blue: Range = Range::ONE => unit(Percent),
    }
}

/// Written `"#rrggbb"`, `("#rrggbb", "#rrggbb")` or `(red: …, green: …, blue: …)`.
#[derive(Clone, Debug, PartialEq)]
pub enum ColorRange {
    One(Rgb),
    Between(Rgb, Rgb),
    Channels(Channels),
}

impl Default for ColorRange {
    fn default() -> Self {
        Self::One(Rgb::WHITE)
    }
}

impl Node for ColorRange {
    fn parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'_>, &'a dyn Node)) {
        match self {
            Self::One(color) => visit(Part::Content, color),
            Self::Between(a, b) => {
                for (color, n) in [a, b].into_iter().zip(0..) {
                    visit(Part::Item(n), color);
                }
            }
            Self::Channels(channels) => visit(Part::Content, channels),
        }
    }

    fn parts_mut<'a>(&'a mut self, visit: &mut dyn FnMut(Part<'_>, &'a mut dyn Node)) {
        match self {
            Self::One(color) => visit(Part::Content, color),
            Self::Between(a, b) => {
                for (color, n) in [a, b].into_iter().zip(0..) {
                    visit(Part::Item(n), color);
                }
            }
            Self::Channels(channels) => visit(Part::Content, channels),
        }
    }

    #[cfg(test)]
    fn next_form(&mut self) {
        *self = match *self {
            Self::One(color) => Self::Between(color, color),
            Self::Between(..) => Self::Channels(Channels::default()),
            Self::Channels(_) => Self::default(),
        }
    }
}

impl Serialize for ColorRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::One(color) => color.serialize(serializer),
            Self::Between(a, b) => (a, b).serialize(serializer),
            Self::Channels(channels) => channels.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for ColorRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl<'de> Visitor<'de> for Forms {
            type Value = ColorRange;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("\"#rrggbb\", a pair of those, or (red: …, green: …, blue: …)")
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<ColorRange, E> {
                text.parse().map(ColorRange::One).map_err(E::custom)
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<ColorRange, A::Error> {
                match (seq.next_element()?, seq.next_element()?, seq.next_element()?) {
                    (Some(a), Some(b), None::<IgnoredAny>) => Ok(ColorRange::Between(a, b)),
                    _ => Err(A::Error::custom("a colour range has two colours")),
                }
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ColorRange, A::Error> {
                Channels::deserialize(MapAccessDeserializer::new(map)).map(ColorRange::Channels)
            }
        }
        deserializer.deserialize_any(Forms)
    }
}
