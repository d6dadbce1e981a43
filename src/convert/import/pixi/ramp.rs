//! The library's values over life.

use super::json::Json;
use crate::convert::import::Reader;
use crate::convert::import::fit;
use crate::convert::import::reader::ITSELF;
use crate::schema::List;
use crate::values::Curve;

/// Quadratic Bézier segments of equal length, each a start, a control point and an end.
#[derive(Clone, Default)]
pub struct Ease(Vec<[f64; 3]>);

impl Ease {
    pub fn read(json: &Json<'_>) -> Self {
        let segment = |item: &Json<'_>| ["s", "cp", "e"].map(|key| item.number(key, 0.0));
        Self(json.items().iter().map(segment).collect())
    }

    fn at(&self, share: f64) -> f64 {
        let Some(last) = self.0.len().checked_sub(1) else { return share };
        let place = share * self.0.len() as f64;
        let index = (place as usize).min(last);
        let [start, control, end] = self.0[index];
        let t = place - index as f64;
        (1.0 - t) * (1.0 - t) * start + 2.0 * t * (1.0 - t) * control + t * t * end
    }
}

#[derive(Clone)]
pub struct Ramp<const N: usize> {
    /// Times and values. There is at least one.
    keys: Vec<(f64, [f64; N])>,
    is_stepped: bool,
    ease: Ease,
}

impl<const N: usize> Ramp<N> {
    pub fn fixed(value: [f64; N]) -> Self {
        Self { keys: vec![(0.0, value)], is_stepped: false, ease: Ease::default() }
    }

    /// From a `list`, or from `start` and `end`. It stays as it is if there is neither.
    pub fn read(&mut self, json: &Json<'_>, value: impl Fn(&Json<'_>) -> [f64; N]) {
        let key = |item: &Json<'_>| (item.number("time", 0.0), value(&item.get("value")));
        let mut keys: Vec<_> = json.get("list").items().iter().map(key).collect();
        let ends =
            [(0.0, "start"), (1.0, "end")].into_iter().filter(|end| json.get(end.1).has(ITSELF));
        if keys.is_empty() {
            keys.extend(ends.map(|(time, key)| (time, value(&json.get(key)))));
        }
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The library blends two keys that span the whole life, even if they are to be stepped.
        let is_stepped = json.flag("isStepped") && keys.get(1).is_some_and(|key| key.0 < 1.0);
        if !keys.is_empty() {
            *self = Self { keys, is_stepped, ease: Ease::read(&json.get("ease")) };
        }
    }

    pub fn first(&self) -> [f64; N] {
        self.keys[0].1
    }

    pub fn is_fixed(&self) -> bool {
        self.keys.iter().all(|key| key.1 == self.first())
    }

    /// `ease` is the whole emitter's, which acts before the ramp's own.
    pub fn over_life<'a>(&'a self, ease: &'a Ease) -> impl Fn(f64) -> [f64; N] + 'a {
        move |life| {
            let at = self.ease.at(ease.at(life));
            let next = self.keys.partition_point(|key| key.0 < at).max(1);
            let from = self.keys[next - 1];
            let to = self.keys[next.min(self.keys.len() - 1)];
            let blends = to.0 > from.0 && !self.is_stepped;
            let share = if blends { (at - from.0) / (to.0 - from.0) } else { 0.0 };
            std::array::from_fn(|c| from.1[c] + (to.1[c] - from.1[c]) * share)
        }
    }
}

impl Ramp<1> {
    pub fn read_numbers(&mut self, json: &Json<'_>) {
        let [missing] = self.first();
        self.read(json, |value| [value.number(ITSELF, missing)]);
    }
}

/// Its two ends, if it is a straight line.
pub fn straight(function: impl Fn(f64) -> [f64; 1]) -> Option<[f64; 2]> {
    match fit::corners(function, 1e-6)[..] {
        [(_, [from]), (_, [to])] if from * to >= 0.0 => Some([from, to]),
        _ => None,
    }
}

/// Its highest value, and the curve that multiplies that. The curve is empty if it is level.
pub fn normalised(function: impl Fn(f64) -> f64) -> (f64, Curve) {
    let peak = (0..=100).map(|step| function(f64::from(step) / 100.0)).fold(0.0, f64::max);
    let curve = fit::curve(|at| if peak > 0.0 { function(at) / peak } else { 1.0 }, 0.003);
    (peak, if curve.iter().all(|key| key.value == 1.0) { List::EMPTY } else { curve })
}
