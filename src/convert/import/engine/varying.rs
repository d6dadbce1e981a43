//! A number that changes over a particle's life, and from one particle to the next.

use super::{mean, mix, places};
use crate::convert::import::fit;
use crate::convert::tidy;
use crate::effect::Emitter;
use crate::values::{Curve, Key, Range};
use std::rc::Rc;

const STEPS: usize = 100;
/// How far a fitted curve may stray, as a share of its highest value.
const TOLERANCE: f64 = 0.004;

/// A function of the life and of a random value, which both run from 0 to 1.
#[derive(Clone)]
pub struct Varying(Rc<dyn Fn(f64, f64) -> f64>);

impl Varying {
    pub fn new(function: impl Fn(f64, f64) -> f64 + 'static) -> Self {
        Self(Rc::new(function))
    }

    pub fn fixed(value: f64) -> Self {
        Self::new(move |_, _| value)
    }

    pub fn between(low: f64, high: f64) -> Self {
        Self::new(move |_, random| mix(low, high, random))
    }

    pub fn at(&self, life: f64, random: f64) -> f64 {
        Some(self.0(life, random)).filter(|value| value.is_finite()).unwrap_or(0.0)
    }

    pub fn map(&self, change: impl Fn(f64) -> f64 + 'static) -> Self {
        let own = self.clone();
        Self::new(move |life, random| change(own.at(life, random)))
    }

    pub fn times(&self, factor: f64) -> Self {
        self.map(move |value| value * factor)
    }

    pub fn with(&self, other: &Self, join: impl Fn(f64, f64) -> f64 + 'static) -> Self {
        let own = self.clone();
        let other = other.clone();
        Self::new(move |life, random| join(own.at(life, random), other.at(life, random)))
    }

    /// The area under it, from birth.
    pub fn integral(&self) -> Self {
        let sums = [0.0, 1.0].map(|random| {
            let mut sums = vec![0.0];
            let width = 1.0 / STEPS as f64;
            for step in 0..STEPS {
                sums.push(sums[step] + width * self.at((step as f64 + 0.5) * width, random));
            }
            sums
        });
        Self::new(move |life, random| {
            let place = life * STEPS as f64;
            let step = (place as usize).min(STEPS - 1);
            let read = |sums: &[f64]| mix(sums[step], sums[step + 1], place - step as f64);
            mix(read(&sums[0]), read(&sums[1]), random)
        })
    }

    /// The largest distance from zero.
    pub fn peak(&self) -> f64 {
        let both = places(STEPS).flat_map(|life| [self.at(life, 0.0), self.at(life, 1.0)]);
        both.fold(0.0, |peak, value| value.abs().max(peak))
    }

    pub fn is_zero(&self) -> bool {
        self.peak() < 1e-6
    }

    pub fn is_one(&self) -> bool {
        self.map(|value| value - 1.0).is_zero()
    }

    fn is_like(&self, other: impl Fn(f64, f64) -> f64) -> bool {
        let slack = self.peak() * 1e-3 + 1e-9;
        let agrees = |life, random| (self.at(life, random) - other(life, random)).abs() <= slack;
        places(STEPS).all(|life| agrees(life, 0.0) && agrees(life, 1.0))
    }

    /// Whether it stays as it is at birth.
    pub fn is_steady(&self) -> bool {
        self.is_like(|_, random| self.at(0.0, random))
    }

    pub fn is_random(&self) -> bool {
        !self.is_like(|life, _| self.at(life, 0.5))
    }

    pub fn is_constant(&self) -> bool {
        self.is_steady() && !self.is_random()
    }

    /// Whether it changes at a steady pace.
    pub fn is_linear(&self) -> bool {
        self.is_like(|life, random| mix(self.at(0.0, random), self.at(1.0, random), life))
    }

    fn weighted(&self, weight: impl Fn(f64) -> f64) -> Range {
        let end = |random| mean(places(STEPS).map(|life| self.at(life, random) * weight(life)));
        Range(tidy(end(0.0)), tidy(end(1.0)))
    }

    /// The average over life, of the lowest and of the highest particle.
    pub fn range(&self) -> Range {
        self.weighted(|_| 1.0)
    }

    /// The steady acceleration that ends in the same place. An early push counts for more.
    pub fn range_as_force(&self) -> Range {
        self.weighted(|life| 2.0 * (1.0 - life))
    }

    pub fn mean(&self) -> f64 {
        mean(places(STEPS).map(|life| self.at(life, 0.5)))
    }

    /// That of one particle.
    pub fn curve(&self, random: f64) -> Curve {
        if self.is_steady() {
            return [Key::new(0.0, tidy(self.at(0.0, random)))].into_iter().collect();
        }
        fit::curve(|life| self.at(life, random), self.peak() * TOLERANCE)
    }

    /// A `start`, an `over_life` and an `or_over_life`, which multiply to this.
    pub fn factors(&self) -> (Range, Curve, Curve) {
        if self.is_steady() {
            return (self.range(), Curve::default(), Curve::default());
        }
        let size = |life: &f64| self.at(*life, 0.0).hypot(self.at(*life, 1.0));
        let widest = places(STEPS).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(0.0);
        let own = self.clone();
        let low = self.at(widest, 0.0);
        let high = self.at(widest, 1.0);
        let shape = Self::new(move |life, _| {
            (own.at(life, 0.0) * low + own.at(life, 1.0) * high) / (low * low + high * high)
        });
        if self.is_like(|life, random| mix(low, high, random) * shape.at(life, 0.0)) {
            return (Range(tidy(low), tidy(high)), shape.curve(0.0), Curve::default());
        }
        let share = self.times(1.0 / self.peak());
        (Range::fixed(tidy(self.peak())), share.curve(0.0), share.curve(1.0))
    }
}

/// In pixels. `aspect` is the height of the image's frame for a width of 1.
pub fn set_size(emitter: &mut Emitter, width: &Varying, height: &Varying, aspect: f64) {
    let size = &mut emitter.size;
    let (start, over_life, or_over_life) = width.factors();
    size.start = start;
    size.over_life = over_life;
    size.or_over_life = or_over_life;
    if height.is_like(|life, random| width.at(life, random) * aspect) {
        return;
    }
    let ratio = height.mean() / width.mean();
    let keeps_its_form = height.is_like(|life, random| width.at(life, random) * ratio);
    if size.start.is_fixed() && keeps_its_form {
        size.height = Some(Range::fixed(tidy(size.start.0 * ratio)));
    } else if size.start.is_fixed() || !height.is_random() {
        let (start, curve, _) = height.factors();
        size.height = Some(start);
        size.height_over_life =
            if curve.is_empty() { Varying::fixed(1.0).curve(0.0) } else { curve };
    } else {
        // A `height` would have its own random value, and a curve keeps the width's.
        size.height_over_life = height.times(1.0 / (size.start.at(0.5) * aspect)).curve(0.5);
    }
}

/// `angle` and what has been `turned` since birth, in degrees. Returns whether it is exact.
pub fn set_rotation(emitter: &mut Emitter, angle: &Varying, turned: &Varying) -> bool {
    let life = emitter.lifetime.at(0.5).max(1e-3);
    let rotation = &mut emitter.rotation;
    let is_even = turned.is_linear();
    let is_one_curve = !is_even && !angle.is_random();
    let whole =
        if is_one_curve { &angle.with(turned, |angle, turned| angle + turned) } else { angle };
    let (start, over_life, or_over_life) = whole.factors();
    rotation.start = start;
    rotation.over_life = over_life;
    rotation.or_over_life = or_over_life;
    if !is_one_curve {
        rotation.spin = Range(tidy(turned.at(1.0, 0.0) / life), tidy(turned.at(1.0, 1.0) / life));
    }
    is_even || is_one_curve
}
