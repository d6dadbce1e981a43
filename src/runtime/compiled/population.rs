//! A population: slots that are each reborn on a fixed beat, so that any time can be sought.
//!
//! A slot's lives come in pairs, L and min + max − L, so every two take the same time. The first
//! life has no partner, or slots that filled together would all be reborn together for ever.

use super::emission::{EmissionWindow, birth_id};
use super::{Birth, BirthSource, ID_BITS, MIRRORED, Run, random_key};
use crate::effect::{Emission, Emitter};
use crate::math::Ticks;
use crate::math::random::Property;
use crate::message::message;
use crate::schema::Problem;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    next_birth: Ticks,
    generation: i64,
}

#[derive(Debug)]
pub struct CompiledPopulation {
    count: u32,
    shortest: Ticks,
    longest: Ticks,
    delay: Ticks,
    fill: Ticks,
    endless: bool,
}

impl CompiledPopulation {
    pub fn new(emitter: &Emitter, emission: &Emission) -> Result<Option<Self>, Problem> {
        let Some(population) = &emission.population else { return Ok(None) };
        Problem::unless(
            emitter.parent.is_none(),
            message!("a sub-emitter cannot have a population"),
        )?;
        let beat = emitter.lifetime.at(0.5) + population.delay;
        Problem::unless(
            beat >= 0.001,
            message!("a life and a delay must add up to at least 0.001 s"),
        )?;
        let fill = population.fill.unwrap_or(if emitter.endless { 0.0 } else { beat });
        Ok(Some(Self {
            count: population.count.0 as u32,
            shortest: Ticks::from_seconds(emitter.lifetime.low()),
            longest: Ticks::from_seconds(emitter.lifetime.high()),
            delay: Ticks::from_seconds(population.delay),
            fill: Ticks::from_seconds(fill),
            endless: emitter.endless,
        }))
    }

    fn pair(&self) -> Ticks {
        self.shortest + self.longest + self.delay * 2
    }

    pub fn most_births(&self, time: Ticks) -> f64 {
        let rebirths = if self.endless { 0.0 } else { 2.0 * time.fraction_of(self.pair()) };
        f64::from(self.count) * (1.0 + rebirths)
    }

    fn id(run: Run, slot: usize, generation: i64) -> u64 {
        birth_id(run, BirthSource::Population, generation as u64, slot as i64)
    }

    fn random(run: Run, seed: u64, slot: usize, generation: i64, property: Property) -> f64 {
        property.pick(random_key(seed, Self::id(run, slot, generation))).into()
    }

    /// Lays the slots out. With `prewarm` they have always been turning over.
    pub fn reset(&self, slots: &mut Vec<Slot>, run: Run, seed: u64, start: Ticks, prewarm: bool) {
        let head_start =
            if prewarm && !self.endless { Ticks::LAST.split(self.pair()).0 } else { 0 };
        slots.clear();
        slots.extend((0..self.count as usize).map(|slot| {
            let phase = self.fill.scaled(Self::random(run, seed, slot, 0, Property::PHASE));
            Slot {
                next_birth: start + phase - self.pair() * head_start,
                generation: -2 * head_start,
            }
        }));
    }

    /// The game has removed a particle. It does nothing unless that is the one in this run's slot.
    pub fn vacate(&self, run: Run, slots: &mut [Slot], (id, index): (u64, usize), now: Ticks) {
        let slot = &mut slots[index];
        if Self::id(run, index, slot.generation - 1) == id & (ID_BITS | MIRRORED) {
            slot.next_birth = now + self.delay.max(Ticks::ONE);
        }
    }

    pub fn births(
        &self,
        slots: &mut [Slot],
        (run, window): (Run, EmissionWindow),
        seed: u64,
        during: Range<Ticks>,
        mut born: impl FnMut(Birth),
    ) {
        for (index, slot) in slots.iter_mut().enumerate() {
            if slot.next_birth < during.start && !self.endless {
                // From an even generation two lives do not make a whole pair, so take one first.
                if slot.generation & 1 == 0 {
                    self.live(slot, index, run, seed);
                }
                let pairs = (during.start - slot.next_birth).split(self.pair()).0.max(0);
                slot.next_birth = slot.next_birth + self.pair() * pairs;
                slot.generation += 2 * pairs;
            }
            while slot.next_birth < during.end {
                let Slot { next_birth: time, generation } = *slot;
                let life = Some(self.live(slot, index, run, seed));
                if time >= during.start && window.contains(time - run.start) {
                    let id = Self::id(run, index, generation);
                    let count = self.count;
                    let index = index as u32;
                    let burst_number = generation;
                    born(Birth { time, id, index, count, burst_number, life, ..Birth::default() });
                }
            }
        }
    }

    /// Moves a slot on by one life, and returns that life.
    fn live(&self, slot: &mut Slot, index: usize, run: Run, seed: u64) -> Ticks {
        let pair = (slot.generation + 1) & !1;
        let random = Self::random(run, seed, index, pair, Property::LIFETIME);
        let extra = (self.longest - self.shortest).scaled(random);
        let life =
            if slot.generation & 1 == 0 { self.shortest + extra } else { self.longest - extra };
        slot.generation += 1;
        slot.next_birth =
            if self.endless { Ticks::FOREVER } else { slot.next_birth + life + self.delay };
        life
    }
}
