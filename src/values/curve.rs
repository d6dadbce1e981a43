//! Curves over 0 to 1: their keys, and the compiled form that evaluates and integrates them.

use super::without_tangents;
use crate::math::sort;
use crate::schema::{List, choice, limits, record};
use crate::simd::{Lanes, Row, wide};
use fearless_simd::Simd;
use std::array::from_fn;

choice! {
    /// How a curve goes from one key to the next.
    #[derive(Copy, Eq)]
    Ease {
        Linear,
        /// Level at both keys: 3t² − 2t³.
        Smooth,
        /// Holds this key's value until the next key.
        Step,
    }
}

record! {
    /// A point on a curve.
    Key needs [at, value] {
        /// The place of the key along the curve.
        at: f64 = 0.0 => unit(Percent) within(Bounds::UNIT),
        /// The value of the curve at this key.
        value: f64 = 1.0 => unit(Plain),
        /// How the curve goes on to the next key.
        ease: Ease = Ease::Linear,
        /// The slope at which the curve arrives: its rise over the whole width of the curve.
        enter: Option<f64> = None => unit(Plain) since(2),
        /// The slope at which the curve leaves.
        leave: Option<f64> = None => unit(Plain) since(2),
    }
}

impl Key {
    pub fn new(at: f64, value: f64) -> Self {
        Self { at, value, ..Self::default() }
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

/// A change from one key's values to the next one's, as kernels read it.
#[derive(Clone, Debug)]
struct Piece<const N: usize> {
    start: f32,
    end: f32,
    per_width: f32,
    rise: [f32; N],
    /// The values at its end: the sum of the rises, rounded as a kernel rounds it.
    to: [f32; N],
    is_smooth: bool,
}

impl<const N: usize> Piece<N> {
    fn new(start: f32, end: f32, rise: [f32; N], to: [f32; N], is_smooth: bool) -> Self {
        // A jump is a slope with no place inside it.
        let start = start.min(end.next_down()).min(end - 1e-20);
        let per_width = 1.0 / (end - start);
        let falls_short = (end - start) * per_width < 1.0;
        let per_width = if falls_short { per_width.next_up() } else { per_width };
        Self { start, end, per_width, rise, to, is_smooth }
    }
}

/// Where each lane reads a curve. A block's particles are of an age, so they span few of its pieces.
#[derive(Clone, Copy)]
pub struct CurveInput<S: Simd> {
    pub at: Row<S>,
    bounds: (f32, f32),
}

impl<S: Simd> CurveInput<S> {
    #[inline(always)]
    pub fn new(at: Row<S>) -> Self {
        Self { at, bounds: at.bounds() }
    }
}

/// `N` curves that have their keys at the same places.
#[derive(Clone, Debug)]
pub struct CurveRows<const N: usize> {
    first: [f32; N],
    pieces: Box<[Piece<N>]>,
}

impl<const N: usize> CurveRows<N> {
    /// The same values everywhere.
    pub fn level(first: [f32; N]) -> Self {
        Self { first, pieces: Box::default() }
    }

    /// Each key is its place, its values and its ease. `None` if there are no keys.
    pub fn new(keys: impl Iterator<Item = (f64, [f64; N], Ease)>) -> Option<Self> {
        let mut keys: Vec<_> = keys.collect();
        sort::stable(&mut keys, |a, b| a.0.total_cmp(&b.0));
        // Adding zero turns −0 into the 0 that adding a rise would.
        let first = keys.first()?.1.map(|value| value as f32 + 0.0);
        let mut to = first;
        let mut pieces = Vec::new();
        for &[(start, _, ease), (end, values, _)] in keys.array_windows() {
            let end = end as f32;
            let values = values.map(|value| value as f32);
            // A fall from a far larger value can round the key away, and a jump then makes it up.
            for start in [if ease == Ease::Step { end } else { start as f32 }, end] {
                if (0..N).any(|n| (values[n] - to[n]).abs() > values[n].abs() * 1e-6) {
                    let rise: [f32; N] = from_fn(|n| values[n] - to[n]);
                    to = from_fn(|n| to[n] + rise[n]);
                    pieces.push(Piece::new(start, end, rise, to, ease == Ease::Smooth));
                }
            }
        }
        Some(Self { first, pieces: pieces.into() })
    }

    /// Adds up the share of each piece that a lane has passed. Leaving out those that every lane
    /// or no lane has passed changes no bit, so a lane's value does not depend on its neighbours.
    #[cfg_attr(optimised, inline(always))]
    pub fn rows<S: Simd>(
        &self,
        CurveInput { at, bounds: (lowest, most) }: CurveInput<S>,
    ) -> [Row<S>; N] {
        let mut from = &self.first;
        let mut pieces = &*self.pieces;
        while let Some((passed, rest)) = pieces.split_first().filter(|split| split.0.end <= lowest)
        {
            from = &passed.to;
            pieces = rest;
        }
        let mut out = [at; N];
        for (out, from) in out.iter_mut().zip(from) {
            *out = at.all(*from);
        }
        for piece in pieces {
            if piece.start >= most {
                break;
            }
            let mut t = ((at - piece.start) * piece.per_width).clamp(0.0, 1.0);
            if piece.is_smooth {
                std::hint::cold_path();
                t = t * t * (t * -2.0 + 3.0);
            }
            for (out, rise) in out.iter_mut().zip(piece.rise) {
                *out = *out + t * rise;
            }
        }
        out
    }
}

/// A compiled curve.
#[derive(Clone, Debug)]
pub struct CompiledCurve {
    first: f64,
    segments: Vec<Segment>,
    pieces: CurveRows<1>,
}

impl CompiledCurve {
    /// `None` for a curve without keys, which does nothing.
    pub fn new(keys: &[Key]) -> Option<Self> {
        let keys = without_tangents(keys);
        let pieces = CurveRows::new(keys.iter().map(|key| (key.at, [key.value], key.ease)))?;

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
    pub fn row<S: Simd>(&self, at: CurveInput<S>) -> Row<S> {
        self.pieces.rows(at)[0]
    }

    pub fn eval(&self, at: &Lanes) -> Lanes {
        wide!(simd => self.row(CurveInput::new(Row::load(simd, at))).store())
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

    pub fn last(&self) -> f64 {
        self.segments.last().map_or(self.first, |segment| segment.to)
    }

    pub fn highest(&self) -> f64 {
        self.segments.iter().fold(self.first, |high, segment| high.max(segment.to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::{fraction, mix};
    use crate::simd::lanes;

    fn curve(ease: Ease) -> CompiledCurve {
        CompiledCurve::new(&[
            Key { at: 0.75, value: 6.0, ease, ..Key::default() },
            Key { at: 0.25, value: 2.0, ease, ..Key::default() },
        ])
        .unwrap()
    }

    #[test]
    fn segments_ease_and_ends_hold() {
        let at = lanes(|i| i as f32 / 8.0);
        assert_eq!(curve(Ease::Linear).eval(&at)[..8], [2.0, 2.0, 2.0, 3.0, 4.0, 5.0, 6.0, 6.0]);
        assert_eq!(curve(Ease::Smooth).eval(&at)[2..7], [2.0, 2.625, 4.0, 5.375, 6.0]);
        assert_eq!(curve(Ease::Step).eval(&at)[4..8], [2.0, 2.0, 6.0, 6.0]);
    }

    #[test]
    fn a_jump_comes_exactly_at_its_key() {
        for place in [0.0, 0.1, 0.5, 1.0] {
            let keys = [3.0, 7.0].map(|value| Key {
                at: place,
                value,
                ease: Ease::Linear,
                ..Key::default()
            });
            let at =
                lanes(|i| if i == 0 { (place as f32 - 1e-19).next_down() } else { place as f32 });
            assert_eq!(CompiledCurve::new(&keys).unwrap().eval(&at)[..2], [3.0, 7.0], "{place}");
        }
    }

    #[test]
    fn a_small_key_survives_a_huge_one() {
        let keys = [(0.0, 1e7), (0.5, 0.3)].map(|(at, value)| Key {
            at,
            value,
            ease: Ease::Linear,
            ..Key::default()
        });
        assert_eq!(
            CompiledCurve::new(&keys).unwrap().eval(&lanes(|i| i as f32 / 2.0))[..3],
            [1e7, 0.3, 0.3]
        );
    }

    #[test]
    fn a_value_does_not_depend_on_the_other_lanes() {
        let random = |n: u64, part: u64| f64::from(fraction(mix(n, part) as u32));
        for n in 0..200 {
            let ease = |k: u64| [Ease::Linear, Ease::Smooth, Ease::Step][(n + k) as usize % 3];
            let key = |k| Key {
                at: random(n, k),
                value: random(n, k + 9) - 0.5,
                ease: ease(k),
                ..Key::default()
            };
            let keys = [0, 1, 2, 3, 4].map(key);
            let at = lanes(|i| keys.get(i).map_or(random(n, 99 + i as u64), |key| key.at) as f32);
            let curve = CompiledCurve::new(&keys).unwrap();
            let alone = at.map(|at| curve.eval(&lanes(|_| at))[0]);
            assert_eq!(curve.eval(&at).map(f32::to_bits), alone.map(f32::to_bits));
            assert!(
                keys.iter().zip(alone).all(|(key, found)| (key.value as f32 - found).abs() < 1e-6)
            );
        }
    }

    #[test]
    fn areas_match_the_geometry() {
        assert_eq!(curve(Ease::Linear).area(0.5), 0.5 + 0.25 * 3.0);
        assert_eq!(curve(Ease::Linear).area(1.0), 4.0);
        assert_eq!(curve(Ease::Smooth).area(1.0), 4.0);
        assert_eq!(curve(Ease::Step).area(1.0), 3.0);
    }
}
