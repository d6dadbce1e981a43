//! The ballistic modes as a preset states them.

use super::{Direction, Easing, Travel};
use crate::schema::{Bounds, Check, List, Problem, Whole, limits, record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ballistic {
    Still,
    Polar(Polar),
    Cartesian(Cartesian),
    Rail(RailMotion),
    TwoPoint(TwoPoint),
    Phases(Phases),
}

impl Ballistic {
    /// Whether any part follows a rail or flies to a point, which forces may not disturb.
    pub fn is_guided(&self) -> bool {
        match self {
            Self::Still | Self::Polar(_) | Self::Cartesian(_) => false,
            Self::Rail(_) | Self::TwoPoint(_) => true,
            Self::Phases(all) => all.phases.iter().any(|phase| phase.ballistic.is_guided()),
        }
    }
}

impl Check for Ballistic {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        match self {
            Self::Still => Ok(()),
            Self::Polar(mode) => mode.check(bounds),
            Self::Cartesian(mode) => mode.check(bounds),
            Self::Rail(mode) => mode.check(bounds),
            Self::TwoPoint(mode) => mode.check(bounds),
            Self::Phases(mode) => mode.check(bounds),
        }
    }
}

record! {
    Polar {
        travel: Travel = Travel::default(),
        direction: Direction = Direction::default(),
    }
}

record! {
    Cartesian {
        x: Travel = Travel::default(),
        y: Travel = Travel::default(),
        rotation: f64 = 0.0,
    }
}

/// What a particle does when it runs out of rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AtEnd {
    Stop,
    Loop,
    PingPong,
    Die,
}

impl Check for AtEnd {}

record! {
    RailMotion needs [rail] {
        rail: String = String::new(),
        travel: Travel = Travel::default(),
        rotation: f64 = 0.0,
        at_end: AtEnd = AtEnd::Stop,
        /// The width of the band that particles run in.
        spread: f64 = 0.0 => Bounds::POSITIVE,
        /// The target that the rail is turned and stretched to end on.
        pin: Option<String> = None,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Relative(f64, f64),
    Absolute(f64, f64),
    /// One of the effect's targets, which the game may move.
    Named(String),
}

impl Check for Target {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        match self {
            Self::Relative(x, y) | Self::Absolute(x, y) => x.check(bounds).and(y.check(bounds)),
            Self::Named(_) => Ok(()),
        }
    }
}

record! {
    TwoPoint {
        target: Target = Target::Relative(0.0, 0.0),
        easing: Easing = Easing::Linear,
        /// Starts on the target and ends on the birth point.
        inward: bool = false,
    }
}

record! {
    /// One part of a flight. `Still` holds.
    Phase {
        ballistic: Ballistic = Ballistic::Still,
        duration: f64 = 0.5 => Bounds::PERIOD,
    }
}

record! {
    /// Flights one after another, each starting where the last ended.
    Phases {
        phases: List<Phase, { limits::PARTS }> = List::EMPTY,
        /// How many times the whole sequence plays.
        repeat: Whole = Whole(1) => Bounds(1.0, 1e6),
    }
}
