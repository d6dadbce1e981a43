//! Values over life: lerp(start, end, life) × curve.

use super::block::Times;
use super::view::View;
use crate::math::random::Property;
use crate::math::{Curve, Lanes, Pieces, Range, Reading, Row, lanes, wide};
use fearless_simd::Simd;
use std::hint::cold_path;

/// How far through their lives a block's particles are.
pub struct Life<'a, S: Simd> {
    pub simd: S,
    pub view: &'a View<'a>,
    /// `None` for now.
    pub times: Option<&'a Times>,
    pub age: Row<S>,
    pub share: Reading<S>,
}

impl<S: Simd> Life<'_, S> {
    /// Each particle's random value in [0, 1).
    #[cfg_attr(fused, inline(always))]
    pub fn random(&self, property: Property) -> Row<S> {
        property.draw_row(self.simd, &self.view.block.launch.key, 1.0)
    }

    /// As [`Range::draw`].
    #[cfg_attr(fused, inline(always))]
    pub fn draw(&self, Draw { from, width, property }: Draw) -> Row<S> {
        let keys = &self.view.block.launch.key;
        if width == 0.0 {
            self.age.all(from)
        } else {
            property.draw_row(self.simd, keys, width) + from
        }
    }

    /// Where to read a curve: along the life, or round its period from a random phase.
    #[cfg_attr(fused, inline(always))]
    pub fn on_curve(&self, period: Option<f64>, property: Property) -> Reading<S> {
        let Some(period) = period else { return self.share };
        cold_path();
        Reading::new(Row::load(self.simd, &laps(self.view, self.times, period, property)))
    }
}

/// How far round a period each particle is.
fn laps(view: &View<'_>, times: Option<&Times>, period: f64, property: Property) -> Lanes {
    wide!({
        let (block, times) = (view.block, times.copied().unwrap_or_else(|| view.now()));
        let phase = property.part(2).draw_all(&block.launch.key);
        let laps = |i: usize| (times[i] - block.birth[i]).seconds() / period;
        lanes(|i| (laps(i) + f64::from(phase[i])).fract() as f32)
    })
}

/// A range as kernels read it, and the stream that its values come from.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    from: f32,
    width: f32,
    property: Property,
}

impl Draw {
    pub fn new(Range(from, to): Range, property: Property) -> Self {
        Self { from: from as f32, width: to as f32 - from as f32, property }
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.from == 0.0 && self.width == 0.0
    }
}

/// A value over life, as a preset gives it.
pub struct OverLife<'a> {
    pub start: Range,
    pub end: Option<Range>,
    pub curves: [&'a Curve; 2],
    pub period: Option<f64>,
    pub property: Property,
    /// What the value is kept inside.
    pub bounds: (f64, f64),
    /// A factor on the result.
    pub unit: f64,
}

#[derive(Debug)]
pub struct Varying {
    /// The start and the end. One number for all particles is multiplied into the curves instead.
    ends: Option<(Draw, Option<Draw>)>,
    curve: Pieces<1>,
    other_curve: Option<Pieces<1>>,
    period: Option<f64>,
    property: Property,
    /// What a drawn end is kept inside, and what the result is, where they could leave it.
    end_bounds: Option<(f32, f32)>,
    bounds: Option<(f32, f32)>,
}

impl Varying {
    pub fn new(given: OverLife<'_>) -> Self {
        let OverLife { start, end, curves, period, property, bounds: (low, high), unit } = given;
        let is_one_number = start.is_fixed() && end.is_none();
        let gain = unit * if is_one_number { start.0.clamp(low, high) } else { 1.0 };
        let pieces = |curve: &Curve| {
            Pieces::new(curve.iter().map(|key| (key.at, [key.value * gain], key.ease)))
        };
        let ends = || end.iter().chain([&start]).flat_map(|range| [range.0, range.1]);
        let leaves = |value: f64| !(low..=high).contains(&value);
        let keys = || curves.iter().flat_map(|curve| curve.iter());
        let overshoots =
            ends().any(|end| keys().any(|key| leaves(end.clamp(low, high) * key.value)));
        Self {
            ends: (!is_one_number).then(|| {
                (Draw::new(start, property), end.map(|end| Draw::new(end, property.part(0))))
            }),
            curve: pieces(curves[0]).unwrap_or(Pieces::level([gain as f32])),
            other_curve: pieces(curves[1]),
            period,
            property,
            end_bounds: ends().any(leaves).then_some((low as f32, high as f32)),
            bounds: overshoots.then_some(((low * unit) as f32, (high * unit) as f32)),
        }
    }

    #[cfg_attr(fused, inline(always))]
    fn draw<S: Simd>(&self, end: Draw, life: &Life<'_, S>) -> Row<S> {
        let drawn = life.draw(end);
        match self.end_bounds {
            Some((low, high)) => drawn.clamp(low, high),
            None => drawn,
        }
    }

    /// The value at birth, and the value now before any curve. `None` if the curves hold them.
    #[cfg_attr(fused, inline(always))]
    pub fn base<S: Simd>(&self, life: &Life<'_, S>) -> Option<(Row<S>, Row<S>)> {
        let (start, end) = self.ends?;
        let start = self.draw(start, life);
        Some(match end {
            Some(end) => (start, start.lerp(self.draw(end, life), life.share.at)),
            None => (start, start),
        })
    }

    /// What the curves multiply the base by.
    #[cfg_attr(fused, inline(always))]
    pub fn factor<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let at = life.on_curve(self.period, self.property);
        let [first] = self.curve.rows(at);
        let Some(other) = &self.other_curve else { return first };
        cold_path();
        first.lerp(other.rows(at)[0], life.random(self.property.part(1)))
    }

    #[cfg_attr(fused, inline(always))]
    pub fn at<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let mut value = self.factor(life);
        if let Some((_, base)) = self.base(life) {
            value = value * base;
        }
        match self.bounds {
            Some((low, high)) => value.clamp(low, high),
            None => value,
        }
    }
}
