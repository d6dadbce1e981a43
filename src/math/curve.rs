//! Curves over 0 to 1: their keys, and the compiled form that evaluates and integrates them.

use super::{Lanes, Row, wide};
use crate::schema::{Bounds, Check, List, limits, record};
use fearless_simd::Simd;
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

/// The part of a curve from one key on, as kernels read it.
#[derive(Clone, Debug)]
struct Piece<const N: usize> {
    start: f32,
    per_width: f32,
    from: [f32; N],
    rise: [f32; N],
    ease: Ease,
}

impl<const N: usize> Piece<N> {
    /// How much of its rise has been made.
    #[inline(always)]
    fn share<S: Simd>(&self, at: Row<S>) -> Row<S> {
        let t = (at - self.start) * self.per_width;
        if self.ease == Ease::Smooth { t * t * (t * -2.0 + 3.0) } else { t }
    }
}

/// Where each lane reads a curve. A block's particles are of an age, so they span few of its pieces.
#[derive(Clone, Copy)]
pub struct Reading<S: Simd> {
    pub at: Row<S>,
    bounds: (f32, f32),
}

impl<S: Simd> Reading<S> {
    #[inline(always)]
    pub fn new(at: Row<S>) -> Self {
        Self { at, bounds: at.bounds() }
    }
}

/// `N` curves that have their keys at the same places.
#[derive(Clone, Debug)]
pub struct Pieces<const N: usize>(Vec<Piece<N>>);

impl<const N: usize> Pieces<N> {
    /// Each key is its place, its values and its ease. `None` if there are no keys.
    pub fn new(keys: impl Iterator<Item = (f64, [f64; N], Ease)>) -> Option<Self> {
        let mut keys: Vec<_> = keys.collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let piece = |(index, (at, values, ease)): (usize, &(f64, [f64; N], Ease))| {
            let (start, from) = (*at as f32, values.map(|value| value as f32));
            let next = keys.get(index + 1).map(|next| (1.0 / (next.0 as f32 - start), next.1));
            match next.filter(|next| next.0.is_finite() && *ease != Ease::Step) {
                Some((per_width, to)) => Piece {
                    start,
                    per_width,
                    from,
                    rise: std::array::from_fn(|n| to[n] as f32 - from[n]),
                    ease: *ease,
                },
                None => Piece { start, per_width: 0.0, from, rise: [0.0; N], ease: Ease::Step },
            }
        };
        (!keys.is_empty()).then(|| Self(keys.iter().enumerate().map(piece).collect()))
    }

    /// Each piece overwrites the lanes that have reached it, so the values at keys are exact. Only
    /// the pieces between the `bounds` of `at` are worked out.
    #[cfg_attr(fused, inline(always))]
    pub fn rows<S: Simd>(&self, Reading { at, bounds: (least, most) }: Reading<S>) -> [Row<S>; N] {
        let passed = self.0[1..].iter().take_while(|piece| piece.start <= least).count();
        let (mut out, first) = ([at; N], &self.0[passed]);
        // The first piece needs no choosing, since it holds before its start.
        let t = first.share(at.at_least(first.start));
        for (n, out) in out.iter_mut().enumerate() {
            *out = t * first.rise[n] + first.from[n];
        }
        for piece in &self.0[passed + 1..] {
            if piece.start > most {
                break;
            }
            if piece.ease == Ease::Step {
                for (n, out) in out.iter_mut().enumerate() {
                    *out = at.pick_from(piece.start, at.all(piece.from[n]), *out);
                }
            } else {
                let t = piece.share(at);
                for (n, out) in out.iter_mut().enumerate() {
                    *out = at.pick_from(piece.start, t * piece.rise[n] + piece.from[n], *out);
                }
            }
        }
        out
    }
}

/// A compiled curve.
#[derive(Clone, Debug)]
pub struct Ramp {
    first: f64,
    segments: Vec<Segment>,
    pieces: Pieces<1>,
}

impl Ramp {
    /// `None` for a curve without keys, which does nothing.
    pub fn new(keys: &[Key]) -> Option<Self> {
        let pieces = Pieces::new(keys.iter().map(|key| (key.at, [key.value], key.ease)))?;
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        let segment = |pair: &[Key]| Segment {
            start: pair[0].at,
            end: pair[1].at,
            from: pair[0].value,
            to: pair[1].value,
            ease: if pair[0].at as f32 == pair[1].at as f32 { Ease::Step } else { pair[0].ease },
        };
        Some(Self {
            first: keys[0].value,
            segments: keys.windows(2).map(segment).collect(),
            pieces,
        })
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, at: Reading<S>) -> Row<S> {
        self.pieces.rows(at)[0]
    }

    pub fn eval(&self, at: &Lanes) -> Lanes {
        wide!(simd => self.row(Reading::new(Row::load(simd, at))).store())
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
    use crate::math::lanes;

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
