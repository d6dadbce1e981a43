//! The direction law: a polar particle's bearing from its birth point.

use super::flight::LongRun;
use super::formula::{Constants, Formula, FormulaParameter, Inputs};
use super::travel::Clock;
use super::{Launch, Travel};
use crate::math::random::Property;
use crate::math::{min, snapped_frames, trig};
use crate::schema::{At, Problem, choice, record};
use crate::simd::{LANES, Lanes, lanes};
use crate::values::Range;

choice! {
    Law {
        Fixed,
        Ring,
        RingRandom,
        RingJitter,
        Fan,
        FanRandom,
        Formula(String) => formula(Degrees),
    }
}

record! {
    Direction {
        /// How the particles of a burst or a group get their angles.
        law: Law = Law::Fixed,
        /// 0° is right and 90° is down.
        angle: f64 = 0.0 => unit(Degrees),
        /// The full width of the fan.
        spread: f64 = 0.0 => unit(Degrees),
        /// The empty angle in the middle of the fan.
        gap: f64 = 0.0 => unit(Degrees) within(Bounds::POSITIVE),
        /// Turns each particle around its birth point.
        turn_rate: Range = Range::ZERO => unit(TurnRate),
        /// What a formula reads as p.sFace.
        facing: Option<f64> = None => unit(Degrees),
        /// Angles are measured from the direction of this target, as the flight or the phase starts.
        aim: Option<String> = None => names(Target),
        /// How far it aims ahead of a moving target. At 100%, it would hit.
        lead: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(3),
    }
}

/// A compiled [`Direction`].
#[derive(Debug)]
pub struct CompiledDirection {
    law: Direction,
    phase: usize,
    formula: Option<Formula>,
}

impl CompiledDirection {
    pub fn new(
        law: &Direction,
        travel: &Travel,
        phase: usize,
        parameters: &[FormulaParameter],
    ) -> Result<Self, Problem> {
        let formula = match &law.law {
            Law::Formula(text) => {
                let compiled = Formula::compile(text, &Constants::new(travel, law, parameters));
                Some(compiled.map_err(Problem::from).at("law")?)
            }
            _ => None,
        };
        Ok(Self { law: law.clone(), phase, formula })
    }

    pub fn lead(&self) -> f32 {
        self.law.lead as f32
    }

    pub fn is_formula(&self) -> bool {
        self.formula.is_some()
    }

    pub fn formula_work(&self) -> f64 {
        self.formula.as_ref().map_or(0.0, Formula::work)
    }

    /// Whether a particle keeps the bearing that it was born with.
    pub fn is_steady(&self) -> bool {
        self.law.turn_rate == Range::ZERO
            && !matches!(self.law.law, Law::RingJitter | Law::Formula(_))
    }

    pub fn long_run(&self, key: u32) -> LongRun {
        let rate =
            self.law.turn_rate.pick(Property::TURN_RATE.in_phase(self.phase), &[key; LANES])[0];
        LongRun::lapping(360.0, rate.into()).and(match self.law.law {
            Law::Formula(_) => LongRun::Other,
            Law::RingJitter => LongRun::Repeats(std::f64::consts::TAU / 60.0),
            _ => LongRun::Rests,
        })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, clock: Clock<'_>) -> Lanes {
        let Clock { launch, time, .. } = clock;
        let property = Property::DIRECTION.in_phase(self.phase);
        let is_even = matches!(self.law.law, Law::Fixed | Law::Ring | Law::Fan);
        let random = if is_even { [0.0; LANES] } else { property.pick_all(&launch.key) };
        if let Some(formula) = &self.formula {
            return formula.run(Inputs { clock, random: &random, property });
        }
        let offset = match self.law.law {
            Law::Fixed | Law::Formula(_) => [0.0; LANES],
            Law::Ring => {
                let index = launch.index.all();
                let count = launch.count.all();
                lanes(|i| 360.0 * index[i] / count[i])
            }
            Law::RingRandom => lanes(|i| 360.0 * random[i]),
            Law::RingJitter => {
                lanes(|i| 360.0 * random[i] + 30.0 * trig::sin(snapped_frames(time[i])))
            }
            Law::Fan => {
                let index = launch.index.all();
                let count = launch.count.all();
                self.fan(
                    launch,
                    &lanes(|i| if count[i] > 1.0 { index[i] / (count[i] - 1.0) } else { 0.5 }),
                )
            }
            Law::FanRandom => self.fan(launch, &random),
        };
        let rate = self.law.turn_rate.pick(Property::TURN_RATE.in_phase(self.phase), &launch.key);
        let angle = self.law.angle as f32;
        lanes(|i| angle + offset[i] + rate[i] * time[i])
    }

    #[inline(always)]
    fn fan(&self, launch: &Launch, across: &Lanes) -> Lanes {
        let factor = launch.factors.as_ref().map_or([1.0; LANES], |factors| factors.spread.all());
        lanes(
            #[inline(always)]
            |i| {
                let spread = self.law.spread as f32 * factor[i];
                let gap = min(self.law.gap as f32, spread.abs()).copysign(spread);
                (across[i] - 0.5) * (spread - gap) + if across[i] < 0.5 { -gap } else { gap } * 0.5
            },
        )
    }
}
