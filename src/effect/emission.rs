//! When particles are born.

use crate::math::{Ticks, random};
use crate::message::message;
use crate::schema::{At, Bounds, List, Problem, Whole, limits, record};
use crate::values::{Curve, Xy};

/// How often a burst's repeats play it, all together.
const MAX_REPEATED: f64 = 1e6;
const RATE: Bounds = Bounds(0.0, limits::BIRTHS_A_SECOND);

record! {
    Emission {
        /// Particles born each second, evenly.
        rate: f64 = 0.0 => unit(Rate) within(RATE),
        /// Multiplies the rate across the emitter's duration.
        rate_over_cycle: Curve = List::EMPTY => unit(Factor),
        /// How many births in a row count as one burst, for rings, fans and staggers.
        group: Whole = Whole(1) => unit(Count) within(Bounds(1.0, limits::LIVE_PARTICLES)),
        /// Particles that are born together.
        bursts: List<Burst, { limits::ITEMS }> = List::EMPTY,
        /// Emit as the emitter, its parent or the whole effect moves.
        distance: Option<Distance> = None,
        /// Keep a fixed number of particles alive.
        population: Option<Population> = None,
    }
}

impl Emission {
    /// Whether it has births other than in bursts.
    pub fn streams(&self) -> bool {
        self.rate > 0.0 || self.distance.is_some() || self.population.is_some()
    }

    pub fn is_only_by_distance(&self) -> bool {
        let has_others = self.rate > 0.0 || !self.bursts.is_empty() || self.population.is_some();
        self.distance.is_some() && !has_others
    }

    /// The most particles that are born together.
    pub fn squad_size(&self) -> u64 {
        self.bursts.iter().map(|burst| burst.count.0).fold(self.group.0, u64::max)
    }
}

record! {
    Burst {
        /// Counted from the emitter's start.
        time: f64 = 0.0 => unit(Seconds) within(Bounds::TIME),
        /// Particles born at once.
        count: Whole = Whole(0) => unit(Count) within(Bounds::PARTICLES),
        /// Is added to each particle's direction.
        angle: f64 = 0.0 => unit(Degrees) since(3),
        /// Is added to each particle's speed.
        speed: f64 = 0.0 => unit(Speed) since(3),
        /// Is added to each particle's birth point.
        offset: Xy = Xy::ZERO => unit(Pixels) since(3),
        /// Each plays the burst, with all the repeats before it, several times.
        repeats: List<Repeat, { limits::REPEATS }> = List::EMPTY => since(3),
        /// How many times it fires, with all of its repeats.
        cycles: Whole = Whole(1) => unit(Count) within(Bounds(1.0, 1e6)),
        /// The time between two cycles of the burst.
        interval: f64 = 0.1 => unit(Seconds) within(Bounds::TIME),
        /// The chance that each cycle of the burst fires.
        probability: f64 = 1.0 => unit(Percent) within(Bounds::UNIT),
        /// How far each cycle of the burst is turned from the one before.
        turn: f64 = 0.0 => unit(Degrees),
        /// Gives this burst other random values.
        seed: Option<Whole> = None => unit(Count) within(Bounds::SEED),
    }
    also Burst::check_repeats
}

record! {
    /// Each time, it adds its steps once more.
    Repeat {
        /// How many times it plays.
        count: Whole = Whole(1) => unit(Count) within(Bounds(1.0, MAX_REPEATED)) since(3),
        /// The time from one to the next.
        interval: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
        /// How far each is turned from the one before.
        turn: f64 = 0.0 => unit(Degrees) since(3),
        /// How much faster each is than the one before.
        speed: f64 = 0.0 => unit(Speed) since(3),
        /// How far each is born from the one before.
        offset: Xy = Xy::ZERO => unit(Pixels) since(3),
    }
}

impl Burst {
    fn check_repeats(&self) -> Result<(), Problem> {
        let times: f64 = self.repeats.iter().map(|repeat| repeat.count.0 as f64).product();
        let rule = message!("the repeats play it more often than the limit of {}", MAX_REPEATED);
        Problem::unless(times <= MAX_REPEATED, rule).at("repeats")
    }

    /// Its repeats from the innermost, and then its cycles as one more.
    pub fn levels(&self) -> impl Iterator<Item = Repeat> {
        let Self { cycles: count, interval, turn, .. } = *self;
        self.repeats.iter().cloned().chain([Repeat { count, interval, turn, ..Repeat::default() }])
    }

    /// The most that it changes a particle's speed by.
    pub fn most_speed(&self) -> f64 {
        let gained = |repeat: &Repeat| repeat.speed.abs() * (repeat.count.0 as f64 - 1.0);
        self.speed.abs() + self.repeats.iter().map(gained).sum::<f64>()
    }

    /// The default comes from `time`, so that other bursts can come and go.
    pub fn resolved_seed(&self) -> u64 {
        let of_time = || random::mix(0, Ticks::from_seconds(self.time).0 as u64) % 1_000_000;
        self.seed.map_or_else(of_time, |seed| seed.0)
    }
}

record! {
    /// Births by distance moved.
    Distance {
        /// The distance moved between two births.
        spacing: f64 = 10.0 => unit(Pixels) within(Bounds(0.01, limits::MAGNITUDE)),
        /// The maximum births a second, however fast it moves.
        max_rate: f64 = 1000.0 => unit(Rate) within(RATE),
    }
}

record! {
    Population {
        /// Each is born again when it dies or the game kills it.
        count: Whole = Whole(0) => unit(Count) within(Bounds::PARTICLES),
        /// The wait between a death and the next birth.
        delay: f64 = 0.0 => unit(Seconds) within(Bounds::TIME),
        /// The time that the first births are spread over.
        fill: Option<f64> = None => unit(Seconds) within(Bounds::TIME),
    }
}
