//! A component's fields: numbers, and the curves and gradients that have several modes.

use super::space::Vec3;
use super::yaml::Yaml;
use crate::convert::import::engine::{Paint, Rgba, Varying, bezier, mix, mix_colors};
use crate::convert::import::reader::{ITSELF, Reading, joined};
use crate::convert::import::{Notes, Reader};
use crate::message::{Argument, Message};

#[derive(Clone)]
pub struct Fields<'a> {
    pub yaml: &'a Yaml,
    path: String,
    reading: Reading,
}

impl Argument for Fields<'_> {
    fn to_message(&self) -> Message {
        Message::verbatim(&self.path)
    }
}

impl Reader for Fields<'_> {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn written(&self, key: &str) -> Option<String> {
        match if key == ITSELF { self.yaml } else { self.yaml.get(key) } {
            Yaml::Nothing => None,
            value => Some(value.text().unwrap_or("…").to_owned()),
        }
    }

    /// Unity writes every field. Those count as set that are modules which are on, or numbers other than 0.
    fn paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for (key, value) in self.yaml.entries() {
            let is_module = value.get("enabled").parsed() == Some(1);
            if is_module || value.parsed::<f64>().is_some_and(|number| number != 0.0) {
                paths.push(self.path_of(key));
            }
            if is_module {
                paths.extend(self.field(key).paths());
            }
        }
        paths
    }

    fn path_of(&self, key: &str) -> String {
        joined(&self.path, key)
    }
}

impl<'a> Fields<'a> {
    pub fn new(yaml: &'a Yaml, notes: Notes) -> Self {
        Self { yaml, path: String::new(), reading: Reading::new(notes) }
    }

    fn field(&self, key: &str) -> Self {
        Self { yaml: self.yaml.get(key), path: self.path_of(key), reading: self.reading.clone() }
    }

    pub fn get(&self, key: &str) -> Self {
        self.mark_as_read(key);
        self.field(key)
    }

    /// For a key that Unity has renamed.
    pub fn either(&self, key: &str, old_key: &str) -> Self {
        self.get(if self.yaml.has(key) { key } else { old_key })
    }

    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.yaml.items().iter().map(|yaml| Self { yaml, ..self.clone() })
    }

    /// `None` if it is turned off.
    pub fn module(&self, key: &str) -> Option<Self> {
        Some(self.get(key)).filter(|module| module.flag("enabled"))
    }

    pub fn vector(&self, key: &str, default: f64) -> Vec3 {
        ["x", "y", "z"].map(|axis| self.get(key).number(axis, default))
    }

    pub fn color(&self) -> Rgba {
        match self.yaml.get("rgba").parsed::<u32>() {
            Some(packed) => packed.to_le_bytes().map(|byte| f64::from(byte) / 255.0),
            None => ["r", "g", "b", "a"].map(|channel| self.number(channel, 1.0)),
        }
    }

    /// A `MinMaxCurve`. Many were plain numbers in older versions.
    pub fn curve(&self, default: f64) -> Varying {
        if self.yaml.entries().is_empty() {
            return Varying::fixed(self.number(ITSELF, default));
        }
        let scalar = self.number("scalar", default);
        let keys = |key| self.get(key).keys().times(scalar);
        match self.choice("minMaxState") {
            1 => keys("maxCurve"),
            2 => {
                let low = keys("minCurve");
                let high = keys("maxCurve");
                Varying::new(move |life, random| mix(low.at(life, 0.0), high.at(life, 0.0), random))
            }
            3 if self.yaml.has("minScalar") => {
                Varying::between(self.number("minScalar", scalar), scalar)
            }
            // Before Unity 5.6, two constants were kept as two level curves.
            3 => Varying::between(keys("minCurve").at(0.0, 0.0), keys("maxCurve").at(0.0, 0.0)),
            _ => Varying::fixed(scalar),
        }
    }

    /// An `AnimationCurve`.
    fn keys(&self) -> Varying {
        let key = |key: Self| {
            let handle = |side: &str, bit: i64| Handle {
                slope: key.yaml.get(&format!("{side}Slope")).parsed().unwrap_or(0.0),
                weight: match key.choice("weightedMode") & bit {
                    0 => 1.0 / 3.0,
                    _ => key.share(&format!("{side}Weight"), 1.0 / 3.0),
                },
            };
            Keyframe {
                time: key.number("time", 0.0),
                value: key.number("value", 0.0),
                enter: handle("in", 1),
                leave: handle("out", 2),
            }
        };
        let mut keys: Vec<Keyframe> = self.get("m_Curve").items().map(key).collect();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        Varying::new(move |time, _| {
            let next = keys.partition_point(|key| key.time <= time);
            match (keys[..next].last(), keys.get(next)) {
                (Some(from), Some(to)) => from.towards(to, time),
                (one, other) => one.or(other).map_or(1.0, |key| key.value),
            }
        })
    }

    /// A `MinMaxGradient`.
    pub fn paint(&self) -> Paint {
        let color = |key| Paint::fixed(self.get(key).color());
        let (low, high) = match self.choice("minMaxState") {
            1 => return self.get("maxGradient").gradient(),
            2 => (color("minColor"), color("maxColor")),
            3 => (self.get("minGradient").gradient(), self.get("maxGradient").gradient()),
            4 => {
                let all = self.get("maxGradient").gradient();
                return Paint::new(move |_, random| all.at(random, 0.0));
            }
            _ => return color("maxColor"),
        };
        Paint::new(move |life, random| mix_colors(low.at(life, 0.0), high.at(life, 0.0), random))
    }

    /// Its colours and its alphas share eight slots, and each has its own times.
    fn gradient(&self) -> Paint {
        let stops = |count: &str, time: &str| {
            let stop = |slot| {
                (
                    self.number(&format!("{time}{slot}"), 0.0) / 65535.0,
                    self.get(&format!("key{slot}")).color(),
                )
            };
            let mut stops: Vec<(f64, Rgba)> =
                (0..self.choice(count).clamp(1, 8)).map(stop).collect();
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            stops
        };
        let colors = stops("m_NumColorKeys", "ctime");
        let alphas = stops("m_NumAlphaKeys", "atime");
        let is_fixed = self.choice("m_Mode") == 1;
        let read = move |stops: &[(f64, Rgba)], time: f64| {
            let next = stops.partition_point(|stop| stop.0 < time);
            let from = stops[next.saturating_sub(1)];
            let to = stops[next.min(stops.len() - 1)];
            if is_fixed || to.0 <= from.0 {
                to.1
            } else {
                mix_colors(from.1, to.1, (time - from.0) / (to.0 - from.0))
            }
        };
        Paint::new(move |time, _| {
            let [r, g, b, _] = read(&colors, time);
            [r, g, b, read(&alphas, time)[3]]
        })
    }
}

struct Handle {
    /// An infinite one makes a step.
    slope: f64,
    /// How much of the way to the next key it reaches.
    weight: f64,
}

struct Keyframe {
    time: f64,
    value: f64,
    enter: Handle,
    leave: Handle,
}

impl Keyframe {
    fn towards(&self, next: &Self, time: f64) -> f64 {
        let width = next.time - self.time;
        let leave = &self.leave;
        let enter = &next.enter;
        if !(leave.slope + enter.slope).is_finite() {
            return self.value;
        }
        let times = [0.0, leave.weight, 1.0 - enter.weight, 1.0];
        let share = (time - self.time) / width;
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if bezier(times, middle) < share { (middle, high) } else { (low, middle) }
        };
        let t = if leave.weight == 1.0 / 3.0 && enter.weight == 1.0 / 3.0 {
            share
        } else {
            (0..20).fold((0.0, 1.0), halve).0
        };
        let first = self.value + leave.slope * leave.weight * width;
        bezier([self.value, first, next.value - enter.slope * enter.weight * width, next.value], t)
    }
}
