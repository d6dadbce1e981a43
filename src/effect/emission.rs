//! When particles are born.

use crate::math::{Curve, Ticks, random};
use crate::schema::{Bounds, List, Whole, limits, record};

const RATE: Bounds = Bounds(0.0, limits::BIRTHS_A_SECOND);

record! {
    Emission {
        rate: f64 = 0.0 => RATE,
        /// A factor on `rate` across the emitter's duration.
        rate_over_cycle: Curve = List::EMPTY,
        /// How many particles in a row count as one burst, for rings, fans and staggers.
        group: Whole = Whole(1) => Bounds(1.0, limits::LIVE_PARTICLES),
        bursts: List<Burst, { limits::ITEMS }> = List::EMPTY,
        distance: Option<Distance> = None,
        population: Option<Population> = None,
    }
}

record! {
    Burst {
        /// Counted from the emitter's start.
        time: f64 = 0.0 => Bounds::TIME,
        count: Whole = Whole(0) => Bounds::PARTICLES,
        cycles: Whole = Whole(1) => Bounds(1.0, 1e6),
        interval: f64 = 0.1 => Bounds::TIME,
        probability: f64 = 1.0 => Bounds::UNIT,
        /// Degrees that each firing is turned from the one before.
        turn: f64 = 0.0,
        /// The default comes from `time`, so that other bursts can come and go.
        seed: Option<Whole> = None => Bounds::SEED,
    }
}

impl Burst {
    pub fn resolved_seed(&self) -> u64 {
        let of_time = || random::mix(0, Ticks::from_seconds(self.time).0 as u64) % 1_000_000;
        self.seed.map_or_else(of_time, |seed| seed.0)
    }
}

record! {
    /// Births by distance moved.
    Distance {
        spacing: f64 = 10.0 => Bounds(0.01, limits::MAGNITUDE),
        max_rate: f64 = 1000.0 => RATE,
    }
}

record! {
    /// A number of particles that are each reborn when they die.
    Population {
        count: Whole = Whole(0) => Bounds::PARTICLES,
        delay: f64 = 0.0 => Bounds::TIME,
        /// The time that the first births are spread over. The default is one life and delay.
        fill: Option<f64> = None => Bounds::TIME,
    }
}
