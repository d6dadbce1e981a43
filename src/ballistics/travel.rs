//! The distance law: how far a particle has gone after a time.

use super::formula::{Constants, Formula, FormulaParameter, Inputs};
use super::{Direction, Launch, TopSpeed};
use crate::math::random::Property;
use crate::math::{clamp, max, min};
use crate::schema::{At, Problem, record};
use crate::simd::{LANES, Lanes, lanes};
use crate::values::Range;

record! {
    Travel {
        /// The speed at the start.
        speed: f64 = 0.0 => unit(Speed),
        /// The full width of the random range around the speed. Speed 100 with 40 here gives 80 to 120.
        wave: f64 = 0.0 => unit(Speed),
        /// Along the direction of travel. A negative value slows the particle down.
        accel: f64 = 0.0 => unit(Acceleration),
        /// 0 stops a slowing particle from turning back.
        min_speed: Option<f64> = None => unit(Speed),
        /// The speed never goes above this.
        max_speed: Option<f64> = None => unit(Speed),
        /// The distance already covered at birth, such as an orbit's radius.
        offset: Range = Range::ZERO => unit(Pixels),
        /// Gives the distance, in place of the speed and the acceleration.
        formula: Option<String> = None => formula(Pixels),
    }
}

impl Travel {
    /// The limits on the signed speed, in order.
    pub fn limits(&self) -> (f64, f64) {
        let low = self.min_speed.unwrap_or(f64::NEG_INFINITY);
        let high = self.max_speed.unwrap_or(f64::INFINITY);
        (low.min(high), low.max(high))
    }
}

/// A phase's clock for a block of particles.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub launch: &'a Launch,
    /// Seconds of motion in this phase.
    pub time: &'a Lanes,
    /// The age at which the phase began.
    pub begun: &'a Lanes,
}

impl<'a> Clock<'a> {
    pub fn showing(self, time: &'a Lanes) -> Self {
        Self { time, ..self }
    }
}

/// A compiled [`Travel`].
#[derive(Debug)]
pub struct CompiledTravel {
    law: Travel,
    property: Property,
    formula: Option<Formula>,
    /// It is of the first phase that moves.
    pub takes_burst_speed: bool,
}

impl CompiledTravel {
    /// Formulas can also read `direction`'s numbers.
    pub fn new(
        law: &Travel,
        direction: &Direction,
        property: Property,
        parameters: &[FormulaParameter],
    ) -> Result<Self, Problem> {
        let constants = Constants::new(law, direction, parameters);
        let formula = law.formula.as_ref().map(|text| Formula::compile(text, &constants));
        let formula = formula.transpose().map_err(Problem::from).at("formula")?;
        Ok(Self { law: law.clone(), property, formula, takes_burst_speed: false })
    }

    #[inline(always)]
    pub fn is_formula(&self) -> bool {
        self.formula.is_some()
    }

    pub fn formula_work(&self) -> f64 {
        self.formula.as_ref().map_or(0.0, Formula::work)
    }

    #[inline(always)]
    fn launch_speed(&self, launch: &Launch, random: &Lanes) -> Lanes {
        let speed = self.law.speed as f32;
        let wave = self.law.wave as f32;
        let own = lanes(|i| speed + wave * (random[i] - 0.5));
        if launch.factors.is_none() {
            return own;
        }
        let added = if self.takes_burst_speed { launch.burst_speed() } else { [0.0; LANES] };
        launch.sped_up(lanes(|i| own[i] + added[i]))
    }

    #[inline(always)]
    fn places_in_wave(&self, launch: &Launch) -> Lanes {
        let varies = self.law.wave != 0.0 || self.is_formula();
        if varies { self.property.pick_all(&launch.key) } else { [0.5; LANES] }
    }

    /// The signed speed after a time. A formula's is taken to be the travel's own.
    #[inline(always)]
    pub fn speed(&self, launch: &Launch, time: &Lanes) -> Lanes {
        let launched = self.launch_speed(launch, &self.places_in_wave(launch));
        let (low, high) = self.law.limits();
        lanes(|i| clamp(launched[i] + self.law.accel as f32 * time[i], low as f32, high as f32))
    }

    /// No particle is faster within `seconds`, unless it has a formula.
    pub fn top_speed(&self, top: TopSpeed, seconds: f64) -> f64 {
        let launched = (self.law.speed.abs() + self.law.wave.abs() / 2.0 + top.added) * top.factor;
        let (low, high) = self.law.limits();
        (launched + self.law.accel.max(0.0) * seconds).clamp(low, high)
    }

    /// Whether it starts anywhere but at a distance of 0.
    #[inline(always)]
    pub fn has_head_start(&self) -> bool {
        self.law.offset != Range::ZERO || self.formula.is_some()
    }

    /// Whether a particle keeps the speed that it was born with, from no head start.
    pub fn is_steady(&self) -> bool {
        self.law.accel == 0.0 && !self.has_head_start()
    }

    #[inline(always)]
    pub fn at(&self, clock: Clock<'_>) -> Lanes {
        self.with_random(clock, &self.places_in_wave(clock.launch))
    }

    /// `random` is each particle's place in the wave.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_random(&self, clock: Clock<'_>, random: &Lanes) -> Lanes {
        let covered = match &self.formula {
            Some(formula) => {
                let mut covered = formula.run(Inputs { clock, random, property: self.property });
                if self.takes_burst_speed && clock.launch.factors.is_some() {
                    let added = clock.launch.burst_speed();
                    covered = lanes(|i| covered[i] + added[i] * clock.time[i]);
                }
                clock.launch.sped_up(covered)
            }
            None => self.integrate(&self.launch_speed(clock.launch, random), clock.time),
        };
        if self.law.offset == Range::ZERO {
            return covered;
        }
        let offset = self.law.offset.pick(self.property.part(0), &clock.launch.key);
        lanes(|i| covered[i] + offset[i])
    }

    #[inline(always)]
    fn integrate(&self, speed: &Lanes, time: &Lanes) -> Lanes {
        let accel = self.law.accel as f32;
        if self.law.min_speed.is_none() && self.law.max_speed.is_none() {
            return lanes(|i| (speed[i] + 0.5 * accel * time[i]) * time[i]);
        }
        let (low, high) = self.law.limits();
        let low = low as f32;
        let high = high as f32;
        if accel == 0.0 {
            return lanes(|i| clamp(speed[i], low, high) * time[i]);
        }
        // Trapezoids cut where the speed meets its limits stay accurate for a tiny acceleration.
        lanes(
            #[inline(always)]
            |i| {
                let u = speed[i];
                let k = time[i];
                let meets = |limit: f32| clamp((limit - u) / accel, 0.0, k);
                let first = min(meets(low), meets(high));
                let second = max(meets(low), meets(high));
                let before = clamp(u, low, high);
                let after = clamp(u + accel * k, low, high);
                before * first + 0.5 * (before + after) * (second - first) + after * (k - second)
            },
        )
    }

    /// A particle's speed, if that no longer changes after `time`.
    pub fn steady_speed(&self, launch: &Launch, lane: usize, time: f64) -> Option<f64> {
        let (low, high) = self.law.limits();
        let launched = self.launch_speed(launch, &self.places_in_wave(launch))[lane];
        let speed = (f64::from(launched) + self.law.accel * time).clamp(low, high);
        let limit = if self.law.accel > 0.0 { high } else { low };
        (!self.is_formula() && (self.law.accel == 0.0 || speed == limit)).then_some(speed)
    }

    /// When a slowing particle turns back, or infinity. Not for formulas.
    pub fn turning_time(&self, launch: &Launch) -> Lanes {
        let accel = self.law.accel as f32;
        if accel >= 0.0 || self.law.limits().0 > 0.0 {
            return [f32::INFINITY; LANES];
        }
        let speed = self.launch_speed(launch, &self.places_in_wave(launch));
        lanes(|i| max(-speed[i] / accel, 0.0))
    }
}
