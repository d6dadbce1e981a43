//! The ballistic modes as a preset states them.

use super::{Direction, Easing, Steer, Travel};
use crate::schema::{List, Whole, choice, limits, record};
use crate::values::Xy;

choice! {
    Ballistic {
        Still,
        Polar(Polar),
        Cartesian(Cartesian),
        Rail(RailMotion),
        TwoPoint(TwoPoint),
        Phases(Phases),
        Homing(Homing) => since(2),
        Steer(Steer) => since(3),
    }
}

impl Ballistic {
    /// Its phases' modes, or else itself.
    pub fn modes(&self) -> Vec<&Self> {
        match self {
            Self::Phases(all) => all.phases.iter().map(|phase| &phase.ballistic).collect(),
            mode => vec![mode],
        }
    }

    /// The last homing that it has.
    pub fn homing(&self) -> Option<&Homing> {
        self.modes().into_iter().rev().find_map(|mode| match mode {
            Self::Homing(homing) => Some(homing),
            _ => None,
        })
    }

    /// Whether any part follows a rail or flies to a point, which forces may not disturb.
    pub fn is_guided(&self) -> bool {
        match self {
            Self::Still
            | Self::Polar(_)
            | Self::Cartesian(_)
            | Self::Homing(_)
            | Self::Steer(_) => false,
            Self::Rail(_) | Self::TwoPoint(_) => true,
            Self::Phases(all) => all.phases.iter().any(|phase| phase.ballistic.is_guided()),
        }
    }
}

record! {
    Polar {
        /// The distance from the birth point.
        travel: Travel = Travel::default(),
        /// The direction from the birth point.
        direction: Direction = Direction::default(),
    }
}

record! {
    Cartesian {
        /// The motion along x.
        x: Travel = Travel::default(),
        /// The motion along y.
        y: Travel = Travel::default(),
        /// Turns both axes clockwise.
        rotation: f64 = 0.0 => unit(Degrees),
    }
}

choice! {
    /// What a particle does at the end of its rail.
    #[derive(Copy, Eq)]
    AtEnd {
        Stop,
        Loop,
        PingPong,
        Die,
    }
}

record! {
    RailMotion needs [rail] {
        /// One of the effect's rails. The pen and freehand tools draw new ones.
        rail: String = String::new() => names(Rail),
        /// The distance along the rail.
        travel: Travel = Travel::default(),
        /// Turns the rail around the birth point.
        rotation: f64 = 0.0 => unit(Degrees),
        /// What a particle does at the end of the rail.
        at_end: AtEnd = AtEnd::Stop,
        /// The width of the band that particles run in.
        spread: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// The rail is turned and stretched to end on this target, wherever the game moves it.
        pin: Option<String> = None => names(Target),
        /// Covers the whole rail in the time of the flight, in place of a speed.
        easing: Option<Easing> = None => since(2),
        /// Each particle of a squad stays this far behind the one ahead, so that they queue at a stop.
        gap: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE) since(3),
    }
}

choice! {
    Target {
        /// Where the flight ends, from the birth point.
        Relative(Xy) => unit(Pixels),
        /// Where the flight ends, from the effect's origin.
        Absolute(Xy) => unit(Pixels),
        /// One of the effect's targets, which the game can move.
        Named(String) => names(Target),
    }
}

record! {
    TwoPoint {
        /// The game can move a named target during the flight.
        target: Target = Target::Relative(Xy::ZERO),
        /// How the speed changes during the flight.
        easing: Easing = Easing::Linear,
        /// Starts on the target and ends on the birth point.
        inward: bool = false,
    }
}

record! {
    /// One part of a flight.
    Phase {
        /// How the particle moves in this phase.
        ballistic: Ballistic = Ballistic::Still,
        /// The next phase starts where this one ends.
        duration: f64 = 0.5 => unit(Seconds) within(Bounds::PERIOD),
        /// Before this phase, each particle of a burst waits this much longer than the one before. If negative, the last goes first.
        stagger: f64 = 0.0 => unit(Seconds) within(Bounds(-limits::SECONDS, limits::SECONDS)) since(3),
        /// A name that each particle raises as the phase starts.
        marker: Option<String> = None => names(Marker) since(3),
        /// How far the game is to shake its camera.
        shake: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE) since(3),
        /// How long the game is to stop time.
        hit_stop: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
    }
}

record! {
    Phases {
        /// Flights one after another.
        phases: List<Phase, { limits::PHASES }> = List::EMPTY,
        /// How many times the whole sequence plays.
        repeat: Whole = Whole(1) => unit(Count) within(Bounds(1.0, 1e6)),
    }
}

record! {
    Homing needs [target] {
        /// The target that it steers towards, wherever the game moves it.
        target: String = String::new() => names(Target),
        /// The distance along its path.
        travel: Travel = Travel::default(),
        /// The direction that it starts in, unless an earlier phase has given it one.
        direction: Direction = Direction::default(),
        /// The fastest that it can turn.
        turn_rate: f64 = 180.0 => unit(TurnRate) within(Bounds::POSITIVE),
        /// It arrives when it comes this close to the target.
        radius: f64 = 8.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// It dies when it arrives. Otherwise it keeps chasing the target.
        dies: bool = true,
    }
}
