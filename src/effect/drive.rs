//! Parameters, and the drives that tie an emitter's properties to them.

use super::Emitter;
use crate::message::message;
use crate::schema::{At, List, Problem, choice, limits, record};
use crate::values::{Curve, Gradient, Range, Rgb, without_tangents};

choice! {
    /// A value that the game can set.
    Parameter {
        Number(Number),
        Color(Rgb),
    }
}

record! {
    Number {
        /// The value until the game sets another.
        value: f64 = 1.0 => unit(Plain),
        /// Drives read this value as 0.
        min: f64 = 0.0 => unit(Plain),
        /// Drives read this value as 1.
        max: f64 = 1.0 => unit(Plain),
    }
    also Number::check_range
}

impl Number {
    fn check_range(&self) -> Result<(), Problem> {
        let rule = message!("the maximum must be above the minimum");
        Problem::unless((self.min as f32) < self.max as f32, rule).at("max")
    }

    pub fn clamped(&self) -> f64 {
        self.value.max(self.min).min(self.max)
    }
}

choice! {
    /// Where a drive's value from 0 to 1 comes from.
    DriveInput {
        Cycle,
        /// One of the effect's parameters.
        Parameter(String) => names(Parameter),
        /// The emitter's speed at which the curve ends.
        EmitterSpeed(f64) => unit(Speed) within(Bounds(0.001, limits::MAGNITUDE)),
        /// The particle's speed at which the curve ends.
        Speed(f64) => unit(Speed) within(Bounds(0.001, limits::MAGNITUDE)),
    }
}

choice! {
    /// A property that can be driven.
    #[derive(Copy, Eq, Hash)]
    Driven {
        Amount,
        Lifetime,
        Speed,
        Spread,
        Direction,
        Size,
        Height,
        Alpha,
        Color,
        ShapeScale,
        PositionX,
        PositionY,
        Gravity,
        Noise,
        Count => since(3),
    }
}

impl Driven {
    /// A look can change during a life. Everything else decides where a particle goes.
    pub fn is_look(self) -> bool {
        matches!(self, Self::Size | Self::Height | Self::Alpha | Self::Color)
    }

    /// Its drives add to it. All others multiply.
    pub fn is_added(self) -> bool {
        matches!(self, Self::Direction | Self::PositionX | Self::PositionY)
    }
}

record! {
    Drive needs [by, property] {
        /// Gives a value from 0 to 1.
        by: DriveInput = DriveInput::Cycle,
        /// What it changes. A direction or a position is added to, and the others are multiplied.
        property: Driven = Driven::Amount,
        /// Turns the value from 0 to 1 into the result.
        curve: Curve = List::EMPTY => unit(Factor),
        /// Turns the value from 0 to 1 into a color.
        gradient: Gradient = List::EMPTY,
        /// Particles that are already alive follow it too. Otherwise each keeps the value from its birth.
        live: bool = false,
    }
    also Drive::check_looks
}

impl Drive {
    fn check_looks(&self) -> Result<(), Problem> {
        let rule = || message!("this is only for size, height, alpha and color");
        let is_look = self.property.is_look();
        Problem::unless(is_look || !self.live, rule()).at("live")?;
        Problem::unless(is_look || !matches!(self.by, DriveInput::Speed(_)), rule()).at("by")
    }

    /// The minimum and the maximum that it can give.
    pub fn results(&self) -> Range {
        let values = without_tangents(&self.curve).into_iter().map(|key| Range::fixed(key.value));
        let all =
            values.reduce(|a, b| Range(a.0.min(b.0), a.1.max(b.1))).unwrap_or(Range(0.0, 1.0));
        let is_signed = self.property.is_added() || self.property == Driven::Gravity;
        if is_signed { all } else { Range(all.0.max(0.0), all.1.max(0.0)) }
    }
}

impl Emitter {
    pub fn drives_of(&self, property: Driven) -> impl Iterator<Item = &Drive> {
        self.drives.iter().filter(move |drive| drive.property == property)
    }

    /// The minimum and the maximum factor on a property that is never negative.
    pub fn driven_range(&self, property: Driven) -> Range {
        let each = self.drives_of(property).map(Drive::results);
        each.fold(Range::ONE, |all, one| Range(all.0 * one.0, all.1 * one.1))
    }

    /// The shortest and the longest life, whatever its drives give.
    pub fn possible_lifetimes(&self) -> Range {
        let Range(low, high) = self.driven_range(Driven::Lifetime);
        Range(self.lifetime.low() * low, self.lifetime.high() * high)
    }
}
