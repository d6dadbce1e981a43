//! Values over life: lerp(start, end, life) × curve.

use super::block::{Block, Times};
use crate::ballistics::Flight;
use crate::math::random::Property;
use crate::math::{Curve, Ramp, Range, Reading, Row, lanes};
use fearless_simd::Simd;

/// How far through their lives a block's particles are.
pub struct Life<'a, S: Simd> {
    pub simd: S,
    pub block: &'a Block,
    pub flight: &'a Flight,
    pub times: &'a Times,
    pub age: Row<S>,
    pub share: Reading<S>,
}

impl<S: Simd> Life<'_, S> {
    /// Each particle's random value in [0, 1).
    #[cfg_attr(fused, inline(always))]
    pub fn random(&self, property: Property) -> Row<S> {
        Row::load(self.simd, &property.draw_all(&self.block.launch.key))
    }

    /// As [`Range::draw`].
    #[cfg_attr(fused, inline(always))]
    pub fn draw(&self, range: Range, property: Property) -> Row<S> {
        let from = self.age.all(range.0 as f32);
        if range.is_fixed() {
            from
        } else {
            from.lerp(from.all(range.1 as f32), self.random(property))
        }
    }

    /// Where to read a curve: along the life, or round its period from a random phase.
    #[cfg_attr(fused, inline(always))]
    pub fn on_curve(&self, period: Option<f64>, property: Property) -> Reading<S> {
        let Some(period) = period else { return self.share };
        let phase = property.part(2).draw_all(&self.block.launch.key);
        let laps = |i: usize| (self.times[i] - self.block.birth[i]).seconds() / period;
        Reading::new(Row::load(
            self.simd,
            &lanes(|i| (laps(i) + f64::from(phase[i])).fract() as f32),
        ))
    }
}

#[derive(Debug)]
pub struct Varying {
    start: Range,
    end: Option<Range>,
    curves: [Option<Ramp>; 2],
    period: Option<f64>,
    property: Property,
    /// What a drawn start or end is kept inside, if it could leave it.
    bounds: Option<(f32, f32)>,
}

impl Varying {
    pub fn new(
        (start, end): (Range, Option<Range>),
        curves: [&Curve; 2],
        period: Option<f64>,
        property: Property,
        bounds: (f32, f32),
    ) -> Self {
        let leaves =
            |range: &Range| range.low() < bounds.0.into() || range.high() > bounds.1.into();
        let bounds = end.iter().chain([&start]).any(leaves).then_some(bounds);
        Self { start, end, curves: curves.map(|curve| Ramp::new(curve)), period, property, bounds }
    }

    #[cfg_attr(fused, inline(always))]
    fn draw<S: Simd>(&self, range: Range, property: Property, life: &Life<'_, S>) -> Row<S> {
        let drawn = life.draw(range, property);
        match self.bounds {
            Some((low, high)) => drawn.clamp(low, high),
            None => drawn,
        }
    }

    /// The value at birth, and the value now before any curve.
    #[cfg_attr(fused, inline(always))]
    pub fn base<S: Simd>(&self, life: &Life<'_, S>) -> (Row<S>, Row<S>) {
        let start = self.draw(self.start, self.property, life);
        match self.end {
            Some(end) => {
                (start, start.lerp(self.draw(end, self.property.part(0), life), life.share.at))
            }
            None => (start, start),
        }
    }

    /// What the curves multiply the base by.
    #[cfg_attr(fused, inline(always))]
    pub fn factor<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let at = life.on_curve(self.period, self.property);
        let first = match &self.curves[0] {
            Some(ramp) => ramp.row(at),
            None => life.age.all(1.0),
        };
        match &self.curves[1] {
            Some(ramp) => first.lerp(ramp.row(at), life.random(self.property.part(1))),
            None => first,
        }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let base = self.base(life).1;
        if let [None, None] = self.curves { base } else { base * self.factor(life) }
    }
}
