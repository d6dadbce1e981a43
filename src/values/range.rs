//! A number that is picked once for each particle.

use crate::math::lerp;
use crate::math::random::Property;
use crate::schema::{Bounds, Node, Problem};
use crate::simd::{LANES, Lanes, lanes};
use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Written as a number, or as `(min, max)`. The ends may come in either order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range(pub f64, pub f64);

impl Range {
    pub const ZERO: Self = Self::fixed(0.0);
    pub const ONE: Self = Self::fixed(1.0);

    pub const fn fixed(value: f64) -> Self {
        Self(value, value)
    }

    #[inline(always)]
    pub fn is_fixed(self) -> bool {
        self.0 == self.1
    }

    pub fn low(self) -> f64 {
        self.0.min(self.1)
    }

    pub fn high(self) -> f64 {
        self.0.max(self.1)
    }

    pub fn at(self, fraction: f64) -> f64 {
        self.0 + (self.1 - self.0) * fraction
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn pick(self, property: Property, keys: &[u32; LANES]) -> Lanes {
        if self.is_fixed() {
            return [self.0 as f32; LANES];
        }
        let from = self.0 as f32;
        let to = self.1 as f32;
        lanes(
            #[inline(always)]
            |i| lerp(from, to, property.pick(keys[i])),
        )
    }
}

impl Node for Range {
    fn check_itself(&self, bounds: Bounds) -> Result<(), Problem> {
        self.0.check_itself(bounds).and(self.1.check_itself(bounds))
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_fixed() {
            self.0.serialize(serializer)
        } else {
            (self.0, self.1).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Ends;
        impl<'de> Visitor<'de> for Ends {
            type Value = Range;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number or (min, max)")
            }
            fn visit_f64<E: Error>(self, value: f64) -> Result<Range, E> {
                Ok(Range::fixed(value))
            }
            fn visit_i64<E: Error>(self, value: i64) -> Result<Range, E> {
                self.visit_f64(value as f64)
            }
            fn visit_u64<E: Error>(self, value: u64) -> Result<Range, E> {
                self.visit_f64(value as f64)
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Range, A::Error> {
                match (seq.next_element()?, seq.next_element()?, seq.next_element()?) {
                    (Some(min), Some(max), None::<IgnoredAny>) => Ok(Range(min, max)),
                    _ => Err(A::Error::custom("a range has two numbers: (min, max)")),
                }
            }
        }
        deserializer.deserialize_any(Ends)
    }
}
