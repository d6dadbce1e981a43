//! Curves over 0 to 1: their keys, and the compiled form that evaluates and integrates them.

use super::{LANES, Lanes, clamp, lanes};
use crate::schema::{Bounds, Check, List, limits, record};
use serde::{Deserialize, Serialize};

/// How a curve goes from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    Linear,
    /// Level at both keys: 3t² − 2t³.
    Smooth,
    /// Holds this key's value until the next key.
    Step,
}

impl Check for Ease {}

record! {
    /// A point on a curve. `ease` shapes the segment that leaves it.
    Key needs [at, value] {
        at: f64 = 0.0 => Bounds::UNIT,
        value: f64 = 1.0,
        ease: Ease = Ease::Linear,
    }
}

/// Keys in any order. The end values hold outside them.
pub type Curve = List<Key, { limits::KEYS }>;

#[derive(Clone, Debug)]
struct Segment {
    start: f64,
    end: f64,
    from: f64,
    to: f64,
    ease: Ease,
}

/// A compiled curve.
#[derive(Clone, Debug)]
pub struct Ramp {
    first: f64,
    segments: Vec<Segment>,
}

impl Ramp {
    /// `None` for a curve without keys, which does nothing.
    pub fn new(keys: &[Key]) -> Option<Self> {
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        let segment = |pair: &[Key]| Segment {
            start: pair[0].at,
            end: pair[1].at,
            from: pair[0].value,
            to: pair[1].value,
            ease: if pair[0].at as f32 == pair[1].at as f32 { Ease::Step } else { pair[0].ease },
        };
        Some(Self { first: keys.first()?.value, segments: keys.windows(2).map(segment).collect() })
    }

    pub fn eval(&self, at: &Lanes) -> Lanes {
        let mut out = [self.first as f32; LANES];
        for segment in &self.segments {
            let (start, end) = (segment.start as f32, segment.end as f32);
            let (from, to) = (segment.from as f32, segment.to as f32);
            let per_width = 1.0 / (end - start);
            let blend = |i: usize, t: f32| {
                let inside = if at[i] > start { from + (to - from) * t } else { out[i] };
                if at[i] >= end { to } else { inside }
            };
            let part = |i: usize| clamp((at[i] - start) * per_width, 0.0, 1.0);
            out = match segment.ease {
                Ease::Linear => lanes(|i| blend(i, part(i))),
                Ease::Smooth => lanes(|i| blend(i, part(i) * part(i) * (3.0 - 2.0 * part(i)))),
                Ease::Step => lanes(|i| blend(i, 0.0)),
            };
        }
        out
    }

    /// The exact area under the curve from 0 to `at`.
    pub fn area(&self, at: f64) -> f64 {
        let rise = |segment: &Segment| {
            let width = segment.end - segment.start;
            let t = ((at - segment.start) / width).clamp(0.0, 1.0);
            let inside = match segment.ease {
                Ease::Linear => width * t * t / 2.0,
                Ease::Smooth => width * t * t * t * (1.0 - t / 2.0),
                Ease::Step => 0.0,
            };
            (segment.to - segment.from) * (inside + (at - segment.end).max(0.0))
        };
        self.first * at + self.segments.iter().map(rise).sum::<f64>()
    }

    pub fn highest(&self) -> f64 {
        self.segments.iter().fold(self.first, |high, segment| high.max(segment.to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ramp(ease: Ease) -> Ramp {
        Ramp::new(&[Key { at: 0.75, value: 6.0, ease }, Key { at: 0.25, value: 2.0, ease }])
            .unwrap()
    }

    #[test]
    fn segments_ease_and_ends_hold() {
        let at = lanes(|i| i as f32 / 8.0);
        assert_eq!(ramp(Ease::Linear).eval(&at)[..8], [2.0, 2.0, 2.0, 3.0, 4.0, 5.0, 6.0, 6.0]);
        assert_eq!(ramp(Ease::Smooth).eval(&at)[2..7], [2.0, 2.625, 4.0, 5.375, 6.0]);
        assert_eq!(ramp(Ease::Step).eval(&at)[4..8], [2.0, 2.0, 6.0, 6.0]);
    }

    #[test]
    fn areas_match_the_geometry() {
        assert_eq!(ramp(Ease::Linear).area(0.5), 0.5 + 0.25 * 3.0);
        assert_eq!(ramp(Ease::Linear).area(1.0), 4.0);
        assert_eq!(ramp(Ease::Smooth).area(1.0), 4.0);
        assert_eq!(ramp(Ease::Step).area(1.0), 3.0);
    }
}
