//! When particles are born. Every birth has an exact time and an id that depends on nothing else.

use super::burst::{CompiledBurst, Shot};
use super::track::CompiledTrack;
use crate::effect::{Burst, Distance, Emission, Emitter, Moment, Preset, Shatter, Starts};
use crate::math::Ticks;
use crate::math::random::{Property, mix};
use crate::message::message;
use crate::schema::{At, Problem};
use crate::values::{CompiledCurve, without_tangents};
use std::ops::Range;

/// The bits of an id that random values come from. The top eight tell twin emitters apart.
pub const ID_BITS: u64 = MIRRORED - 1;
/// The bit of an id that a mirrored copy has.
pub const MIRRORED: u64 = 1 << 55;

#[derive(Clone, Copy)]
pub enum BirthSource {
    Rate = 1,
    Burst,
    Track,
    /// Distance that the game or a parent moved the emitter.
    Moved,
    Population,
}

/// Consecutive ordinals get consecutive ids, so a burst draws in the order of its places.
#[inline(always)]
pub fn birth_id(run: Run, source: BirthSource, cycle: u64, ordinal: i64) -> u64 {
    let first = mix(mix(run.id, source as u64), cycle) >> 10;
    first.wrapping_add(ordinal as u64) & ID_BITS | run.side_bit()
}

#[inline(always)]
pub fn random_key(seed: u64, id: u64) -> u32 {
    mix(seed, id & ID_BITS) as u32
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Birth {
    pub time: Ticks,
    pub id: u64,
    pub index: u32,
    pub count: u32,
    pub burst_number: i64,
    /// From 1, which of the bursts it is of. Other births have 0.
    pub burst: u32,
    /// The place of its origin in the emitter's list.
    pub origin: u32,
    /// A population sets its members' lives itself.
    pub life: Option<Ticks>,
}

impl Birth {
    /// Whether it was left out, and only shows a ribbon where the emission paused.
    #[inline(always)]
    pub fn is_pause(&self) -> bool {
        self.count == 0
    }
}

/// The part of each cycle in which an emitter emits, counted from its origin's start.
#[derive(Clone, Copy, Debug)]
pub struct EmissionWindow {
    pub start: Ticks,
    pub span: Ticks,
    /// `None` if it happens once.
    pub cycle: Option<Ticks>,
}

impl EmissionWindow {
    pub fn of(preset: &Preset, emitter: &Emitter) -> Self {
        let start = Ticks::from_seconds(emitter.start);
        let whole = Ticks::from_seconds(preset.duration);
        let wanted = emitter.duration.map(Ticks::from_seconds);
        let Some(link) = &emitter.parent else {
            let span = wanted.unwrap_or(whole).min(whole - start).max(Ticks::ZERO);
            let repeats = match emitter.starts {
                Starts::Cycle | Starts::FirstPart | Starts::Part(_) => true,
                Starts::Once | Starts::OnStop => false,
                // With a signal to end it, it is held.
                Starts::On(_) => emitter.until.is_some(),
            };
            return Self { start, span, cycle: (preset.looping && repeats).then_some(whole) };
        };
        let parent = preset.emitter_named(&link.emitter).map(|index| &preset.emitters[index]);
        let life = parent.filter(|_| link.on == Moment::Flight).map(|parent| {
            if parent.endless {
                Ticks::LAST
            } else {
                Ticks::from_seconds(parent.possible_lifetimes().high())
            }
        });
        let span = wanted.unwrap_or(life.map_or(whole, |life| (life - start).max(Ticks::ZERO)));
        Self { start, span, cycle: None }
    }

    fn once(self) -> Self {
        Self { cycle: None, ..self }
    }

    fn split(self, time: Ticks) -> (i64, Ticks) {
        self.cycle.map_or((0, time), |cycle| time.split(cycle))
    }

    pub fn contains(self, time: Ticks) -> bool {
        (self.start..self.start + self.span).contains(&self.split(time).1)
    }

    /// It never stops emitting, which saves a division for each birth.
    #[inline(always)]
    fn is_unbroken(self) -> bool {
        self.cycle == Some(self.span)
    }

    /// The time spent emitting before `time`.
    fn spent(self, time: Ticks) -> Ticks {
        if self.is_unbroken() {
            return time;
        }
        let (cycles, within) = self.split(time);
        self.span * cycles + (within - self.start).clamp(Ticks::ZERO, self.span)
    }

    /// The inverse of `spent`.
    #[inline(always)]
    fn when(self, spent: Ticks) -> Ticks {
        if self.is_unbroken() {
            return spent;
        }
        let (cycles, within) = spent.split(self.span);
        self.cycle.unwrap_or_default() * cycles + self.start + within
    }
}

/// An even stream of births: number n comes when the running total reaches n.
#[derive(Debug)]
enum Stream {
    Steady { rate: f64 },
    Repeating { period: Ticks, total: Total },
}

/// Births so far, across one period.
#[derive(Debug)]
enum Total {
    Curve { curve: CompiledCurve, factor: f64 },
    Table(Vec<f64>),
}

impl Total {
    fn at(&self, share: f64) -> f64 {
        match self {
            Self::Curve { curve, factor } => curve.area(share) * factor,
            Self::Table(totals) => {
                let place = share * (totals.len() - 1) as f64;
                let index = (place as usize).min(totals.len() - 2);
                totals[index] + (totals[index + 1] - totals[index]) * (place - index as f64)
            }
        }
    }
}

impl Stream {
    fn repeating(period: Ticks, total: Total) -> Option<Self> {
        (period > Ticks::ZERO && total.at(1.0) > 1e-9).then_some(Self::Repeating { period, total })
    }

    #[inline(always)]
    fn time_of(&self, n: i64) -> Ticks {
        match self {
            Self::Steady { rate } => Ticks::from_seconds(n as f64 / rate),
            Self::Repeating { period, total } => Self::search(*period, total, n),
        }
    }

    fn search(period: Ticks, total: &Total, n: i64) -> Ticks {
        let each = total.at(1.0);
        let periods = (n as f64 / each).floor();
        let wanted = n as f64 - periods * each;
        let mut low = Ticks::ZERO;
        let mut high = period;
        while high - low > Ticks::ONE {
            let middle = Ticks((low.0 + high.0) / 2);
            // The slack lands a birth that is due exactly on a tick on that tick.
            let due = total.at(middle.fraction_of(period)) <= wanted * (1.0 + 1e-14);
            if due { low = middle } else { high = middle }
        }
        let most = Ticks::FOREVER.0 / period.0;
        period * (periods as i64).clamp(-most, most) + low
    }

    #[inline(always)]
    fn total_by(&self, time: Ticks) -> f64 {
        match self {
            Self::Steady { rate } => time.seconds() * rate,
            Self::Repeating { period, total } => {
                let (periods, within) = time.split(*period);
                periods as f64 * total.at(1.0) + total.at(within.fraction_of(*period))
            }
        }
    }

    /// Returns a time from the end of `during` on, before which there is no other birth.
    fn each(&self, during: Range<Ticks>, mut born: impl FnMut(i64, Ticks)) -> Ticks {
        if during.is_empty() {
            return during.end;
        }
        let so_far = self.total_by(during.start);

        if matches!(self, Self::Repeating { .. }) {
            // A search is slow, so the totals rule out the births that are clearly outside.
            let slack = 0.01 + 1e-13 * so_far.abs();
            let numbers =
                (so_far - slack).ceil() as i64..=(self.total_by(during.end) + slack).floor() as i64;
            for (n, time) in
                numbers.map(|n| (n, self.time_of(n))).filter(|birth| during.contains(&birth.1))
            {
                born(n, time);
            }
            return during.end;
        }
        let mut n = so_far as i64 - if so_far < 0.0 { 2 } else { 1 };
        loop {
            match self.time_of(n) {
                time if time >= during.end => return time,
                time if time >= during.start => born(n, time),
                _ => {}
            }
            n += 1;
        }
    }
}

/// One playing of a schedule: the effect itself, a signal, a trigger, or a parent's event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub id: u64,
    pub start: Ticks,
    /// It is the effect's or a signal's. Only those follow the player, and can loop.
    pub is_main: bool,
    /// It is the copy that `mirror` adds, or comes from that.
    pub is_mirrored: bool,
}

impl Run {
    #[inline(always)]
    pub fn side_bit(self) -> u64 {
        if self.is_mirrored { MIRRORED } else { 0 }
    }
}

#[derive(Debug)]
pub struct CompiledEmission {
    pub window: EmissionWindow,
    pub distance: Option<Distance>,
    /// Particles that never die are emitted in the first cycle only.
    once: bool,
    has_population: bool,
    group: i64,
    rate: Option<Stream>,
    top_rate: f64,
    bursts: Vec<CompiledBurst>,
    /// The flow along the emitter's own track, and when its period starts.
    along_track: Option<(Stream, Ticks)>,
}

impl CompiledEmission {
    pub fn new(
        emitter: &Emitter,
        emission: &Emission,
        window: EmissionWindow,
        track: Option<&CompiledTrack>,
    ) -> Result<Self, Problem> {
        if let Some(index) = emission.rate_over_cycle.iter().position(|key| key.value < 0.0) {
            return Err(Problem::new(message!("a rate cannot be negative")))
                .at(index)
                .at("rate_over_cycle");
        }
        // A tangent can swing below zero between keys that do not.
        let mut keys = without_tangents(&emission.rate_over_cycle);
        for key in keys.iter_mut() {
            key.value = key.value.max(0.0);
        }
        let curve = CompiledCurve::new(&keys);
        let top_rate = emission.rate * curve.as_ref().map_or(1.0, CompiledCurve::highest);
        let factor = emission.rate * window.span.seconds();
        let rate = match curve {
            Some(curve) => Stream::repeating(window.span, Total::Curve { curve, factor }),
            None => (factor > 0.0).then_some(Stream::Steady { rate: emission.rate }),
        };
        let bursts = emitter.shatter.iter().map(Shatter::burst);
        let bursts: Vec<Burst> = emission.bursts.iter().cloned().chain(bursts).collect();
        let seeds: Vec<u64> = bursts.iter().map(Burst::resolved_seed).collect();
        let bursts = bursts.iter().enumerate().filter_map(|(index, burst)| {
            let twins = seeds[..index].iter().filter(|seed| **seed == seeds[index]).count();
            CompiledBurst::new(burst, mix(seeds[index], twins as u64), window.span)
        });
        let along_track = track.zip(emission.distance.as_ref()).and_then(|(track, distance)| {
            let (begins, period, totals) = track.births_by_distance(distance);
            Some((Stream::repeating(period, Total::Table(totals))?, begins))
        });
        Ok(Self {
            window,
            distance: emission.distance.clone(),
            once: emitter.endless,
            has_population: emission.population.is_some(),
            group: emission.group.0 as i64,
            rate,
            top_rate,
            bursts: bursts.collect(),
            along_track,
        })
    }

    /// The window of a main run, or of any other.
    pub fn window_of(&self, is_main: bool) -> EmissionWindow {
        if is_main && !self.once { self.window } else { self.window.once() }
    }

    /// Whether a run goes on from cycle to cycle. A population does, for the members that are killed.
    pub fn repeats(&self, is_main: bool) -> bool {
        let window =
            if self.has_population && is_main { self.window } else { self.window_of(is_main) };
        window.cycle.is_some() && self.end() > Ticks::ZERO
    }

    /// The time after the last birth of one cycle.
    pub fn end(&self) -> Ticks {
        if self.rate.is_some() || self.distance.is_some() || self.has_population {
            return self.window.start + self.window.span;
        }
        self.bursts.iter().map(|burst| self.window.start + burst.end()).max().unwrap_or_default()
    }

    pub fn first_firings(&self) -> impl Iterator<Item = Ticks> {
        self.bursts.iter().map(|burst| self.window.start + burst.time)
    }

    /// A time in which its rate gives no more than this many births.
    pub fn time_for(&self, births: f64) -> Ticks {
        Ticks::from_seconds(births / self.top_rate).max(Ticks::ONE)
    }

    /// Birth n of an even stream.
    #[inline(always)]
    pub fn streamed(&self, run: Run, source: BirthSource, n: i64, time: Ticks) -> Birth {
        let (burst_number, index) = if self.group > 1 {
            (n.div_euclid(self.group), n.rem_euclid(self.group))
        } else {
            (n, 0)
        };
        let id = birth_id(run, source, 0, n);
        let index = index as u32;
        let count = self.group as u32;
        Birth { time, id, index, count, burst_number, ..Birth::default() }
    }

    /// Every birth of `run` during a time, in no particular order. Returns a time from the end of
    /// `during` on, before which the schedule need not be asked again.
    pub fn births(
        &self,
        run: Run,
        seed: u64,
        during: Range<Ticks>,
        mut born: impl FnMut(Birth),
    ) -> Ticks {
        if during.is_empty() {
            return during.end;
        }
        let window = self.window_of(run.is_main);
        let from = during.start - run.start;
        let to = during.end - run.start;
        if let Some(flow) = &self.rate {
            let next = flow.each(
                window.spent(from)..window.spent(to),
                #[inline(always)]
                |n, spent| {
                    born(self.streamed(run, BirthSource::Rate, n, run.start + window.when(spent)));
                },
            );
            if window.is_unbroken() && self.bursts.is_empty() && self.distance.is_none() {
                return run.start + next;
            }
        }
        if let Some((flow, begins)) = &self.along_track {
            let ends = window.start + window.span;
            let (from, to) = if window.cycle.is_some() {
                (from, to)
            } else {
                (from.max(window.start), to.min(ends))
            };
            flow.each(from - *begins..to - *begins, |n, time| {
                if window.contains(time + *begins) {
                    born(self.streamed(run, BirthSource::Track, n, run.start + time + *begins));
                }
            });
        }
        for (place, burst) in (1..).zip(&self.bursts) {
            for cycle in window.split(from).0..=window.split(to - Ticks::ONE).0 {
                let opens = window.cycle.unwrap_or_default() * cycle + window.start;
                burst.each_shot(from - opens..to - opens, &mut |time, shot| {
                    let (firing, repeat) = burst.split(shot);
                    let source = mix(mix(burst.source, cycle as u64), firing as u64);
                    let mut first = birth_id(run, BirthSource::Burst, source, 0);
                    if Property::CHANCE.pick(random_key(seed, first)) >= burst.probability {
                        return;
                    }
                    if repeat > 0 {
                        first = birth_id(run, BirthSource::Burst, mix(source, repeat as u64), 0);
                    }
                    let shared = Birth {
                        time: run.start + opens + time,
                        count: burst.count,
                        burst_number: cycle.wrapping_mul(burst.shots()).wrapping_add(shot),
                        burst: place,
                        ..Birth::default()
                    };
                    for index in 0..burst.count {
                        born(Birth { id: first + u64::from(index), index, ..shared });
                    }
                });
            }
        }
        during.end
    }

    /// The most births that one run has in any stretch of time of this length.
    pub fn most_births(&self, time: Ticks, is_main: bool) -> f64 {
        let window = self.window_of(is_main);
        let cycles = window.cycle.map_or(1.0, |cycle| time.fraction_of(cycle).ceil().max(1.0));
        let emitting = time.seconds().min(window.span.seconds() * cycles);
        let sources = if self.along_track.is_some() { 2.0 } else { 1.0 };
        let moved = self.distance.as_ref().map_or(0.0, |distance| distance.max_rate * sources);
        let burst = |burst: &CompiledBurst| burst.most_births(time, window.cycle.map(|_| cycles));
        ((self.top_rate + moved) * emitting).ceil() + self.bursts.iter().map(burst).sum::<f64>()
    }

    #[inline(always)]
    fn burst_of(&self, birth: &Birth) -> Option<&CompiledBurst> {
        self.bursts.get((birth.burst as usize).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn shot(&self, birth: &Birth) -> Shot {
        self.burst_of(birth).map_or(Shot::default(), |burst| burst.shot(birth.burst_number))
    }

    /// The repeats count from 0. A stream has only its groups, which stand for the first.
    pub fn repetition(&self, repeat: usize, birth: &Birth) -> i64 {
        match self.burst_of(birth) {
            Some(burst) => burst.repetition(repeat, birth.burst_number),
            None if repeat == 0 => birth.burst_number,
            None => 0,
        }
    }

    /// The time spent emitting before the cycle that a birth is in, and before the birth.
    fn spent_before(&self, run: Run, birth: &Birth) -> (Ticks, Ticks) {
        let window = self.window_of(run.is_main);
        let time = birth.time - run.start;
        (window.span * window.split(time).0, window.spent(time))
    }

    /// How many of its squad are ahead of a particle, and the seconds between two of them. A squad is
    /// a burst or a group. Particles that come one by one make a squad in each cycle.
    pub fn place_in_squad(&self, run: Run, birth: &Birth, stagger: f32) -> (f32, f32) {
        let burst = self.burst_of(birth);
        let beat = if burst.is_none() && self.top_rate > 0.0 { 1.0 / self.top_rate } else { 0.0 };
        if birth.count > 1 {
            let headway = beat as f32 + stagger;
            let ahead = if headway < 0.0 { birth.count - 1 - birth.index } else { birth.index };
            return (ahead as f32, headway.abs());
        }
        if let Some(burst) = burst {
            return (birth.burst_number.rem_euclid(burst.shots()) as f32, burst.beat().age());
        }
        let (cycle, spent) = self.spent_before(run, birth);
        let ahead =
            self.rate.as_ref().map_or(0.0, |rate| rate.total_by(spent) - rate.total_by(cycle));
        ((ahead + 0.01).floor() as f32, beat as f32)
    }

    /// Whether no particle of its cycle leaves after it.
    pub fn is_last(&self, run: Run, birth: &Birth, is_led_by_last: bool) -> bool {
        let (cycle, spent) = self.spent_before(run, birth);
        let closes = cycle + self.window.span;
        let mut streams_on = false;
        if let Some(rate) = &self.rate {
            let next = rate.total_by(spent) as i64;
            streams_on =
                (next..next + 3).any(|n| (spent + Ticks::ONE..closes).contains(&rate.time_of(n)));
        }
        let last_shots = (1..).zip(&self.bursts).map(|(place, burst)| (burst.last_shot(), place));
        let last_shot = last_shots.max_by_key(|((time, _), _)| *time);
        let Some(burst) = self.burst_of(birth) else {
            let is_streamed = self.rate.is_some() && birth.life.is_none();
            return is_streamed && !streams_on && last_shot.is_none_or(|it| it.0.0 < spent - cycle);
        };
        let shot = birth.burst_number.rem_euclid(burst.shots());
        let is_last_shot =
            last_shot.is_some_and(|((_, last), place)| (last, place) == (shot, birth.burst));
        is_last_shot
            && !streams_on
            && birth.index == if is_led_by_last { 0 } else { birth.count - 1 }
    }
}
