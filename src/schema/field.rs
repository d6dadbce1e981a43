//! What is known about a field: its unit, its bounds, what it refers to and what it means.

use super::limits;
use crate::message::{Message, message};

/// The numbers that a field accepts, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds(pub f64, pub f64);

impl Bounds {
    pub const ANY: Self = Self(-limits::MAGNITUDE, limits::MAGNITUDE);
    pub const POSITIVE: Self = Self(0.0, limits::MAGNITUDE);
    pub const UNIT: Self = Self(0.0, 1.0);
    pub const TIME: Self = Self(0.0, limits::SECONDS);
    /// A time that something is divided by.
    pub const PERIOD: Self = Self(0.001, limits::SECONDS);
    pub const PARTICLES: Self = Self(0.0, limits::LIVE_PARTICLES);
    pub const SEED: Self = Self(0.0, u64::MAX as f64);
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Count,
    /// A multiplier, where 1 changes nothing.
    Factor,
    /// A part of a whole, where 1 is shown as 100%.
    Percent,
    Pixels,
    Seconds,
    Degrees,
    /// Pixels a second.
    Speed,
    /// Pixels a second, each second.
    Acceleration,
    /// Degrees a second.
    TurnRate,
    /// Births or frames a second.
    Rate,
    /// A small number a second, such as drag.
    SlowRate,
}

impl Unit {
    /// Its powers of length and of time.
    pub fn dimensions(self) -> (i32, i32) {
        match self {
            Self::Plain | Self::Count | Self::Factor | Self::Percent | Self::Degrees => (0, 0),
            Self::Pixels => (1, 0),
            Self::Seconds => (0, 1),
            Self::Speed => (1, -1),
            Self::Acceleration => (1, -2),
            Self::TurnRate | Self::Rate | Self::SlowRate => (0, -1),
        }
    }
}

/// What a string is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Rail,
    Target,
    Collider,
    Emitter,
    Parameter,
    Signal,
    Marker,
    BuiltinImage,
    ImageFile,
    FontFile,
}

impl Reference {
    /// What a message calls such a thing.
    pub fn noun(self) -> Message {
        match self {
            Self::Rail => message!("rail"),
            Self::Target => message!("target"),
            Self::Collider => message!("collider"),
            Self::Emitter => message!("emitter"),
            Self::Parameter => message!("parameter"),
            Self::Signal => message!("signal"),
            Self::Marker => message!("marker"),
            Self::BuiltinImage => message!("built-in image"),
            Self::ImageFile | Self::FontFile => message!("file"),
        }
    }
}

/// The declaration of a record's field, or of a choice's variant. It also covers the items of a
/// list, and the value of an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldInfo {
    pub key: &'static str,
    /// The tooltip. Games are built without it.
    pub meaning: &'static str,
    pub unit: Option<Unit>,
    pub bounds: Bounds,
    pub refers_to: Option<Reference>,
    /// The string is a formula, whose result has `unit`.
    pub is_formula: bool,
    /// The format version that brought it.
    pub since: u64,
}

impl FieldInfo {
    pub const fn new(key: &'static str, meaning: &'static str) -> Self {
        let meaning = if cfg!(feature = "editor") { meaning.trim_ascii() } else { "" };
        let unit = None;
        let refers_to = None;
        Self { key, meaning, unit, bounds: Bounds::ANY, refers_to, is_formula: false, since: 1 }
    }

    pub const fn unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub const fn within(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    pub const fn names(self, reference: Reference) -> Self {
        Self { refers_to: Some(reference), ..self }
    }

    pub const fn formula(self, result: Unit) -> Self {
        Self { is_formula: true, ..self.unit(result) }
    }

    pub const fn since(self, version: u64) -> Self {
        Self { since: version, ..self }
    }

    pub fn bind<T>(self, value: &mut T, default: T) -> Field<'_, T> {
        Field { info: self, value, default }
    }
}

/// A value with its declaration, lent to the control that edits it.
pub struct Field<'a, T> {
    pub info: FieldInfo,
    pub value: &'a mut T,
    pub default: T,
}

impl<T: Clone> Field<'_, T> {
    pub fn reborrow(&mut self) -> Field<'_, T> {
        self.info.bind(self.value, self.default.clone())
    }
}
