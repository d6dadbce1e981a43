//! The Emission module.

use super::fields::Fields;
use super::system::System;
use crate::convert::import::engine::{Cycle, Varying};
use crate::convert::import::{Notes, Reader};
use crate::convert::tidy;
use crate::effect::{Burst, Distance, Emitter, Moment, Population};
use crate::message::message;
use crate::schema::{Whole, limits};
use std::collections::VecDeque;

/// A looping sub-emitter repeats its bursts this often, if its parent lives so long.
const MAX_ROUNDS: u64 = 100;

/// Of all the bursts in a cycle. More are not followed one by one.
const MAX_FIRINGS: u64 = 20_000;
/// A loop's pool is followed through so many cycles.
const POOL_CYCLES: u32 = 16;

/// Says why an effect shows nothing while it stands still.
pub fn note_if_idle<'a>(emitters: impl Iterator<Item = &'a Emitter>, notes: &Notes) {
    let mut needs_motion = false;
    for Emitter { emission, .. } in emitters.filter(|one| one.parent.is_none() && one.enabled) {
        if emission.rate > 0.0 || !emission.bursts.is_empty() || emission.population.is_some() {
            return;
        }
        needs_motion |= emission.distance.is_some();
    }
    notes.add(if needs_motion {
        message!("it emits only while it moves")
    } else {
        message!("it has no rate and no bursts, so give it some in place of the game's script")
    });
}

impl System<'_> {
    pub fn set_emission(&self, emitter: &mut Emitter, cycle: Cycle) {
        let link = emitter.parent.clone();
        let moment = link.as_ref().map(|parent| &parent.on);
        let repeats = moment == Some(&Moment::Flight) && cycle.loops;
        if moment.is_some() && !repeats {
            emitter.duration = Some(tidy(cycle.seconds));
        }
        let module = self.own.get("EmissionModule");
        if self.turned_on.emission && moment.is_none() {
            self.note_turned_on("EmissionModule");
        } else if !module.flag("enabled") {
            return;
        }
        let emission = &mut emitter.emission;
        let (by_time, by_distance) = match module.yaml.has("rateOverTime") {
            true => (module.get("rateOverTime"), module.get("rateOverDistance")),
            // Before Unity 5.5 there was one rate, of either kind.
            false if module.flag("m_Type") => (module.get("rateOverTime"), module.get("rate")),
            false => (module.get("rate"), module.get("rateOverDistance")),
        };
        let [rate, density] =
            [&by_time, &by_distance].map(|field| field.curve(0.0).map(|rate| rate.max(0.0)));
        if moment.is_some_and(|moment| moment != &Moment::Flight) {
            // Unity plays only the bursts of these.
            if !rate.is_zero() {
                self.notes.ignored(&by_time);
            }
        } else {
            if rate.is_random() || repeats && !rate.is_steady() {
                self.notes.averaged(&by_time);
            }
            let usual = Varying::new(move |time, _| rate.at(time, 0.5)).times(self.pace);
            let (peak, curve, _) =
                if repeats { Varying::fixed(usual.mean()) } else { usual }.factors();
            emission.rate = peak.0;
            emission.rate_over_cycle = curve;
            if density.mean() > 0.0 {
                if !density.is_constant() {
                    self.notes.averaged(by_distance);
                }
                let max_rate = if moment.is_some() { 200.0 } else { Distance::default().max_rate };
                emission.distance =
                    Some(Distance { spacing: tidy(self.zoom / density.mean()), max_rate });
            }
        }
        let most = self.initial.number("maxNumParticles", 1000.0);
        for (mut burst, count) in self.bursts(&module, cycle).into_iter().take(limits::ITEMS) {
            if count.is_random() {
                self.notes.averaged(module.get("m_Bursts").get("countCurve"));
            }
            burst.count = Whole(count.at(burst.time / cycle.seconds, 0.5).round().min(most) as u64);
            if repeats && burst.cycles.0 == 1 {
                burst.cycles = Whole(MAX_ROUNDS);
                burst.interval = tidy(cycle.seconds);
            }
            if burst.count.0 > 0 && burst.time < cycle.seconds {
                emission.bursts.push(burst);
            }
        }
    }

    fn bursts(&self, module: &Fields<'_>, cycle: Cycle) -> Vec<(Burst, Varying)> {
        let at = |time: f64| Burst { time: tidy(time.max(0.0) / self.pace), ..Burst::default() };
        if !module.yaml.has("m_Bursts") {
            // Before Unity 5.6 there were four slots.
            let slot = |slot: i64| {
                let least = module.number(&format!("cnt{slot}"), 0.0);
                let count = Varying::between(least, module.number(&format!("cntmax{slot}"), least));
                (at(module.number(&format!("time{slot}"), 0.0)), count)
            };
            return (0..module.choice("m_BurstCount").min(4)).map(slot).collect();
        }
        let listed = |row: Fields<'_>| {
            let mut burst = Burst {
                probability: tidy(row.share("probability", 1.0)),
                ..at(row.number("time", 0.0))
            };
            let interval = tidy(row.number("repeatInterval", 0.01) / self.pace).max(1e-4);
            let room = ((cycle.seconds - burst.time) / interval - 1e-6).ceil().max(1.0);
            // No count of cycles means no end to them.
            let cycles = Some(row.number("cycleCount", 1.0))
                .filter(|count| *count >= 1.0)
                .map_or(room, |count| count.min(room));
            if cycles >= 2.0 {
                burst.cycles = Whole(cycles as u64);
                burst.interval = interval;
            }
            let count = match row.yaml.has("countCurve") {
                true => row.get("countCurve").curve(0.0),
                false => Varying::between(row.number("minCount", 0.0), row.number("maxCount", 0.0)),
            };
            (burst, count)
        };
        let count = module.number("m_BurstCount", f64::MAX) as usize;
        module.get("m_Bursts").items().take(count.min(limits::ITEMS)).map(listed).collect()
    }

    /// A burst gets only the room that the particles before it have left.
    pub fn limit_the_bursts(&self, emitter: &mut Emitter, cycle: Cycle) {
        const FIELD: &str = "InitialModule.maxNumParticles";
        let most = self.initial.number("maxNumParticles", 1000.0).max(0.0);
        let bursts = &emitter.emission.bursts;
        if bursts.iter().map(|burst| burst.cycles.0.min(MAX_FIRINGS)).sum::<u64>() >= MAX_FIRINGS {
            return self.notes.ignored(FIELD);
        }
        let time_of = |burst: &Burst, firing: u64| burst.time + firing as f64 * burst.interval;
        let mut firings: Vec<(f64, usize, u64)> = (0..bursts.len())
            .flat_map(|at| {
                (0..bursts[at].cycles.0)
                    .map(move |firing| (time_of(&bursts[at], firing), at, firing))
            })
            .collect();
        firings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cycles = if cycle.loops && emitter.parent.is_none() { POOL_CYCLES } else { 1 };
        let life = emitter.lifetime.at(0.5);
        let mut counts: Vec<Vec<f64>> =
            bursts.iter().map(|it| vec![0.0; it.cycles.0 as usize]).collect();
        let mut deaths: VecDeque<(f64, f64)> = VecDeque::new();
        let mut alive = 0.0;
        for start in (0..cycles).map(|round| f64::from(round) * cycle.seconds) {
            for &(time, at, firing) in &firings {
                let now = start + time;
                while let Some((_, dead)) = deaths.pop_front_if(|(death, _)| *death <= now + 1e-6) {
                    alive -= dead;
                }
                let room = (most - alive - emitter.emission.rate * now.min(life)).max(0.0);
                let born = (bursts[at].count.0 as f64 * bursts[at].probability).min(room);
                deaths.push_back((now + life, born));
                alive += born;
                counts[at][firing as usize] +=
                    born / f64::from(cycles) / bursts[at].probability.max(1e-9);
            }
        }
        let mut limited = Vec::new();
        for (burst, counts) in bursts.iter().zip(counts) {
            let mut passed = 0;
            for run in counts.chunk_by(|a, b| a.round() == b.round()) {
                let time = tidy(time_of(burst, passed));
                let count = Whole(run[0].round() as u64);
                limited.push(Burst {
                    time,
                    count,
                    cycles: Whole(run.len() as u64),
                    ..burst.clone()
                });
                passed += run.len() as u64;
            }
        }
        limited.retain(|burst| burst.count.0 > 0);
        let is_exact = cycles == 1 && emitter.lifetime.is_fixed() && limited.len() <= limits::ITEMS;
        if limited != **bursts && !is_exact {
            self.notes.approximated(FIELD);
        }
        emitter.emission.bursts = limited.into_iter().take(limits::ITEMS).collect();
    }

    /// A system that is full emits nothing until a particle dies.
    pub fn limit_the_count(&self, emitter: &mut Emitter, cycle: Cycle) {
        let most = self.initial.number("maxNumParticles", 1000.0).max(0.0);
        let life = emitter.lifetime.at(0.5);
        let emission = &mut emitter.emission;
        let span = if cycle.loops { life } else { life.min(cycle.seconds) };
        if emission.rate * span <= most {
            return;
        }
        if emitter.parent.is_none()
            && emission.rate_over_cycle.is_empty()
            && emission.bursts.is_empty()
        {
            let fill = Some(tidy(most / emission.rate));
            emission.population =
                Some(Population { count: Whole(most as u64), fill, ..Population::default() });
            emission.rate = 0.0;
        } else {
            self.notes.approximated("InitialModule.maxNumParticles");
            emission.rate = tidy(most / span);
        }
    }
}
