//! Values over life: lerp(`start`, `end`, life) × `over_life`.
//!
//! Each particle's curve lies at a random place between `over_life` and `or_over_life`. With a
//! `period`, the curve repeats at that interval from a random phase.

use crate::math::{Curve, Gradient, Range, Rgb};
use crate::schema::{Bounds, Check, List, Problem, limits, record};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

record! {
    /// The sprite's width in pixels. A size drawn below zero counts as zero.
    Size {
        start: Range = Range::fixed(16.0),
        end: Option<Range> = None,
        /// At birth. The default keeps the image's proportions.
        height: Option<Range> = None => Bounds::POSITIVE,
        over_life: Curve = List::EMPTY,
        or_over_life: Curve = List::EMPTY,
        period: Option<f64> = None => Bounds::PERIOD,
    }
}

record! {
    Rotation {
        start: Range = Range::ZERO,
        end: Option<Range> = None,
        spin: Range = Range::ZERO,
        face_motion: bool = false,
        over_life: Curve = List::EMPTY,
        or_over_life: Curve = List::EMPTY,
        period: Option<f64> = None => Bounds::PERIOD,
    }
}

record! {
    /// An alpha drawn outside 0 to 1 is brought back inside.
    Alpha {
        start: Range = Range::ONE,
        end: Option<Range> = None,
        over_life: Curve = List::EMPTY,
        or_over_life: Curve = List::EMPTY,
        period: Option<f64> = None => Bounds::PERIOD,
    }
}

record! {
    Color {
        start: ColorRange = ColorRange::One(Rgb::WHITE),
        end: Option<ColorRange> = None,
        /// One of these multiplies each particle's colour.
        palette: List<Rgb, { limits::KEYS }> = List::EMPTY,
        pick: Pick = Pick::Random,
        over_life: Gradient = List::EMPTY,
        or_over_life: Gradient = List::EMPTY,
        period: Option<f64> = None => Bounds::PERIOD,
    }
}

/// How a particle gets its colour from the palette.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    Random,
    /// Blends from the first colour to the last across a burst.
    Index,
    /// Blends round the palette once in this many seconds.
    BirthTime(f64),
}

impl Check for Pick {
    fn check(&self, _: Bounds) -> Result<(), Problem> {
        if let Self::BirthTime(period) = self { period.check(Bounds::PERIOD) } else { Ok(()) }
    }
}

record! {
    /// Each channel is drawn on its own, then brought inside 0 to 1.
    Channels needs [red, green, blue] {
        red: Range = Range::ONE,
        green: Range = Range::ONE,
        blue: Range = Range::ONE,
    }
}

/// Written `"#rrggbb"`, `("#rrggbb", "#rrggbb")` or `(red: …, green: …, blue: …)`.
#[derive(Clone, Debug, PartialEq)]
pub enum ColorRange {
    One(Rgb),
    Between(Rgb, Rgb),
    Channels(Channels),
}

impl Check for ColorRange {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        if let Self::Channels(channels) = self { channels.check(bounds) } else { Ok(()) }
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
