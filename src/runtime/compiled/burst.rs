//! A burst with its repeats. Each time that it gives particles is a *shot*. The shots of one cycle are
//! numbered, with the innermost repeat counting fastest.

use crate::effect::Burst;
use crate::math::{Ticks, Vec2};
use std::ops::Range;

#[derive(Debug)]
struct Level {
    count: i64,
    interval: Ticks,
    turn: f64,
    speed: f64,
    offset: Vec2,
    /// The shots in one of its repetitions, and the time from the first of those to the last.
    shots: i64,
    span: Ticks,
}

impl Level {
    /// How many of its repetitions begin in less than `wait`.
    fn begun_within(&self, wait: Ticks) -> i64 {
        if wait <= Ticks::ZERO {
            0
        } else if self.interval == Ticks::ZERO {
            self.count
        } else {
            ((wait.0 - 1) / self.interval.0 + 1).min(self.count)
        }
    }

    /// The most repetitions that have a shot in any stretch of time of this length.
    fn most_within(&self, time: Ticks) -> f64 {
        if self.interval == Ticks::ZERO {
            return f64::INFINITY;
        }
        (time + self.span).fraction_of(self.interval).ceil().max(1.0)
    }
}

/// What a burst and its repeats add to a particle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Degrees for the shape and the direction, and for the direction alone.
    pub turn: f32,
    pub angle: f32,
    pub speed: f32,
    pub offset: Vec2,
}

#[derive(Debug)]
pub struct CompiledBurst {
    pub source: u64,
    pub time: Ticks,
    pub count: u32,
    pub probability: f32,
    own: Shot,
    /// From the innermost. The last is the burst's cycles, as far as they fit in the emitter's duration.
    levels: Vec<Level>,
    /// The emitter's duration.
    closes: Ticks,
}

impl CompiledBurst {
    /// `None` if it never gives a particle.
    pub fn new(burst: &Burst, source: u64, closes: Ticks) -> Option<Self> {
        let time = Ticks::from_seconds(burst.time);
        let mut levels = Vec::new();
        let mut shots = 1;
        let mut span = Ticks::ZERO;
        for repeat in burst.levels() {
            let count = repeat.count.0 as i64;
            let interval = Ticks::from_seconds(repeat.interval);
            let turn = repeat.turn;
            let speed = repeat.speed;
            let offset = repeat.offset.narrow();
            levels.push(Level { count, interval, turn, speed, offset, shots, span });
            shots *= count;
            span = (span + interval * (count - 1)).min(closes);
        }
        let cycles = levels.last_mut()?;
        cycles.count = cycles.begun_within(closes - time);
        let fires = cycles.count > 0 && burst.count.0 > 0;
        let angle = burst.angle as f32;
        let speed = burst.speed as f32;
        fires.then(|| Self {
            source,
            time,
            count: burst.count.0 as u32,
            probability: burst.probability as f32,
            own: Shot { turn: 0.0, angle, speed, offset: burst.offset.narrow() },
            levels,
            closes,
        })
    }

    fn cycles(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    /// In one cycle of the effect.
    pub fn shots(&self) -> i64 {
        self.cycles().count * self.cycles().shots
    }

    /// Which of the burst's own cycles a shot is in, and its number in that.
    pub fn split(&self, shot: i64) -> (i64, i64) {
        (shot.div_euclid(self.cycles().shots), shot.rem_euclid(self.cycles().shots))
    }

    /// No shot is this late.
    pub fn end(&self) -> Ticks {
        let Level { count, interval, span, .. } = *self.cycles();
        (self.time + interval * (count - 1) + span + Ticks::ONE).min(self.closes)
    }

    /// The time and the number of the last shot of its last cycle.
    pub fn last_shot(&self) -> (Ticks, i64) {
        self.levels.iter().rev().fold((self.time, 0), |(time, shot), level| {
            let last = level.begun_within(self.closes - time) - 1;
            (time + level.interval * last, shot + level.shots * last)
        })
    }

    /// Gives the time and the number of each shot. Times count from the emitter's start.
    pub fn each_shot(&self, during: Range<Ticks>, fire: &mut dyn FnMut(Ticks, i64)) {
        let during = during.start..during.end.min(self.closes);
        Self::each_inside(&self.levels, (self.time, 0), &during, fire);
    }

    fn each_inside(
        levels: &[Level],
        (time, shot): (Ticks, i64),
        during: &Range<Ticks>,
        fire: &mut dyn FnMut(Ticks, i64),
    ) {
        let Some((level, inner)) = levels.split_last() else { return fire(time, shot) };
        for n in level.begun_within(during.start - time - level.span)
            ..level.begun_within(during.end - time)
        {
            Self::each_inside(
                inner,
                (time + level.interval * n, shot + level.shots * n),
                during,
                fire,
            );
        }
    }

    /// Which repetition of a repeat a shot is in. The cycles come after the last repeat, and are
    /// counted on through the effect's loops, as `shot` is.
    pub fn repetition(&self, repeat: usize, shot: i64) -> i64 {
        match self.levels.get(repeat) {
            Some(level) if repeat + 1 < self.levels.len() => {
                shot.div_euclid(level.shots).rem_euclid(level.count)
            }
            Some(cycles) => shot.div_euclid(cycles.shots),
            None => 0,
        }
    }

    pub fn shot(&self, shot: i64) -> Shot {
        let mut turn = 0.0;
        let mut sum = self.own;
        for (repeat, level) in self.levels.iter().enumerate() {
            let times = self.repetition(repeat, shot) as f64;
            turn += level.turn * times;
            sum.speed += (level.speed * times) as f32;
            sum.offset = sum.offset + level.offset * times as f32;
        }
        Shot { turn: (turn % 360.0) as f32, ..sum }
    }

    /// The time from one shot to the next.
    pub fn beat(&self) -> Ticks {
        self.levels.iter().find(|level| level.count > 1).map_or(Ticks::ZERO, |level| level.interval)
    }

    /// The most births in a stretch of time that spans so many of the effect's cycles, if it loops.
    pub fn most_births(&self, time: Ticks, loops: Option<f64>) -> f64 {
        let inner = &self.levels[..self.levels.len() - 1];
        let edges = if loops.is_some() { 2.0 } else { 1.0 };
        let each: f64 =
            inner.iter().map(|it| (it.most_within(time) * edges).min(it.count as f64)).product();
        let near = self.cycles().most_within(time) * loops.map_or(1.0, |loops| loops + 1.0);
        f64::from(self.count) * each * near.min(self.cycles().count as f64 * loops.unwrap_or(1.0))
    }
}
