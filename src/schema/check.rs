//! Validation: bounds on values, and problems that know which field they belong to.

use super::limits;
use std::fmt;

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(name: &str) -> Self {
        Self::Field(name.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A path as users read it: `emitters[0].lifetime`.
pub fn path_text(path: &[Step]) -> String {
    let part = |step: &Step| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
    };
    let text: String = path.iter().map(part).collect();
    text.trim_start_matches('.').to_owned()
}

/// What is wrong with a preset, and in which field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: Vec<Step>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Vec::new(), message: message.into() }
    }

    pub fn unless(fine: bool, message: &str) -> Result<(), Self> {
        if fine { Ok(()) } else { Err(Self::new(message)) }
    }

    /// A reference to a rail, an emitter or the like that does not exist.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(format!("there is no {kind} named {name:?}{}", did_you_mean(name, known)))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", path_text(&self.path))?;
        }
        f.write_str(&self.message)
    }
}

/// A hint to append to a message, or nothing when no known name is close.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let folded = |text: &str| text.chars().take(64).collect::<String>().to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&folded(name), &folded(other));
    let scored = known.into_iter().map(|other| (likeness(other), other));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, other)) if score >= 0.6 => format!("; did you mean `{other}`?"),
        _ => String::new(),
    }
}

/// Places a problem inside a field or a list item as it travels outwards.
pub trait At {
    fn at(self, step: impl Into<Step>) -> Self;
}

impl<T> At for Result<T, Problem> {
    fn at(self, step: impl Into<Step>) -> Self {
        self.map_err(|mut problem| {
            problem.path.insert(0, step.into());
            problem
        })
    }
}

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

/// A value that can say whether it is valid. `bounds` applies to the numbers directly in it.
pub trait Check {
    fn check(&self, _bounds: Bounds) -> Result<(), Problem> {
        Ok(())
    }
}

impl Check for bool {}
impl Check for String {}

impl Check for f64 {
    fn check(&self, Bounds(min, max): Bounds) -> Result<(), Problem> {
        if !self.is_finite() {
            Err(Problem::new("the number must be finite"))
        } else if *self < min {
            Err(Problem::new(format!("{self:?} is below the limit of {min}")))
        } else if *self > max {
            Err(Problem::new(format!("{self:?} is above the limit of {max}")))
        } else {
            Ok(())
        }
    }
}

impl<T: Check> Check for Option<T> {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        self.as_ref().map_or(Ok(()), |value| value.check(bounds))
    }
}
