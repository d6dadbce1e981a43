//! Works out what drives give, for a block's worth of births or of live particles.

use super::View;
use crate::columns::Column;
use crate::effect::Driven;
use crate::math::{Ticks, Vec2, clamp};
use crate::runtime::compiled::{
    CompiledDrive, CompiledDriveInput, CompiledEffect, CompiledEmitter,
};
use crate::runtime::store::Scene;
use crate::simd::{LANES, Lanes, Points, Row, Times, lanes, wide};
use crate::values::CurveInput;

pub struct DriveReader<'a> {
    pub effect: &'a CompiledEffect,
    pub emitter: &'a CompiledEmitter,
    pub scene: &'a Scene,
    /// `None` for now.
    pub times: Option<&'a Times>,
    pub run_start: &'a Column<Ticks>,
    pub play: &'a Column<u32>,
    /// The velocity that the game or a parent gives a lane's emitter.
    pub carried: &'a dyn Fn(usize) -> Vec2,
    /// The particles' own.
    pub speeds: &'a dyn Fn() -> Lanes,
}

impl DriveReader<'_> {
    /// What those of `drives` that are for `property` give together, if there are any.
    #[inline(always)]
    pub fn result(&self, drives: &[CompiledDrive], property: Driven) -> Option<Lanes> {
        let mut all: Option<Lanes> = None;
        for drive in drives.iter().filter(|drive| drive.property == property) {
            let input = self.input(drive.input);
            let (low, high) = drive.results;
            let value = drive.curve.as_ref().map_or(input, |curve| curve.eval(&input));
            let value = lanes(|i| clamp(value[i], low, high));
            all = Some(match all {
                None => value,
                Some(all) if property.is_added() => lanes(|i| all[i] + value[i]),
                Some(all) => lanes(|i| all[i] * value[i]),
            });
        }
        all
    }

    /// Multiplies red, green and blue by the drives of the colour.
    #[inline(always)]
    pub fn tint(&self, drives: &[CompiledDrive], color: &mut [Lanes]) {
        for drive in drives.iter().filter(|drive| drive.property == Driven::Color) {
            let tint = match (drive.input, &drive.gradient) {
                (CompiledDriveInput::Color(index), _) => {
                    [self.parameter(index, 0), self.parameter(index, 1), self.parameter(index, 2)]
                }
                (input, None) => [self.input(input); 3],
                (input, Some(gradient)) => wide!(simd => {
                    let [red, green, blue] = gradient.rows(CurveInput::new(Row::load(simd, &self.input(input))));
                    [(red / 255.0).store(), (green / 255.0).store(), (blue / 255.0).store()]
                }),
            };
            for (channel, tint) in color.iter_mut().zip(&tint) {
                *channel = lanes(|i| channel[i] * tint[i]);
            }
        }
    }

    /// A number, or one channel of a colour.
    #[inline(always)]
    pub fn parameter(&self, index: usize, channel: usize) -> Lanes {
        let of = |play: u32| self.scene.parameter(self.effect, index, play).channels()[channel];
        match self.play.same() {
            Some(play) => [of(play); LANES],
            None => lanes(|i| of(self.play[i])),
        }
    }

    /// From 0 to 1.
    #[inline(always)]
    fn input(&self, input: CompiledDriveInput) -> Lanes {
        let (values, min, max) = match input {
            CompiledDriveInput::Number(index) | CompiledDriveInput::Color(index) => {
                let parameter = &self.effect.parameters[index];
                (self.parameter(index, 0), parameter.min, parameter.max)
            }
            CompiledDriveInput::Cycle => (self.cycle(), 0.0, 1.0),
            CompiledDriveInput::EmitterSpeed { top } => (self.emitter_speeds(), 0.0, top),
            CompiledDriveInput::Speed { top } => ((self.speeds)(), 0.0, top),
        };
        // A formula can give a speed that is not a number.
        lanes(
            |i| {
                if values[i] > min { clamp((values[i] - min) / (max - min), 0.0, 1.0) } else { 0.0 }
            },
        )
    }

    fn time(&self, lane: usize) -> Ticks {
        self.times.map_or(self.scene.now(), |times| times[lane])
    }

    /// A trigger and a signal each have a cycle of their own.
    fn cycle(&self) -> Lanes {
        let duration = self.effect.duration;
        let is_root = self.emitter.parent.is_none();
        let share = |i: usize| {
            let start =
                if is_root { self.run_start[i] } else { self.scene.plays.get(self.play[i]).start };
            let time = self.time(i) - start;
            let wraps = self.effect.looping && !(Ticks::ZERO..duration).contains(&time);
            (if wraps { time.split(duration).1 } else { time }).fraction_of(duration) as f32
        };
        let is_uniform =
            self.times.is_none() && self.run_start.same().is_some() && self.play.same().is_some();
        if is_uniform { [share(0); LANES] } else { lanes(share) }
    }

    fn emitter_speeds(&self) -> Lanes {
        let own = self.emitter.track.as_ref().map_or(Points::ZERO, |track| {
            track.motion(&lanes(|i| self.time(i) - self.run_start[i]), false).velocity
        });
        lanes(|i| (own.get(i) + (self.carried)(i)).length())
    }
}

impl View<'_> {
    /// Lends a reader for live drives.
    #[inline(always)]
    pub fn read_drives<T>(
        &self,
        times: Option<&Times>,
        read: impl FnOnce(&DriveReader<'_>) -> T,
    ) -> T {
        let Self { effect, emitter, scene, block } = *self;
        let speeds = &|| {
            let times = times.copied().unwrap_or_else(|| self.now());
            let velocity = self.motion(&times, &self.position(&times)).velocity;
            lanes(|i| velocity.get(i).length())
        };
        let run_start = &block.run_start;
        let play = &block.play;
        let carried = &|_| scene.own_velocity();
        read(&DriveReader { effect, emitter, scene, times, run_start, play, carried, speeds })
    }

    /// The speed that each particle starts with.
    pub fn launch_speeds(&self) -> Lanes {
        let flight = &self.emitter.flight;
        let launch = &self.block.launch;
        let delay = flight.delay(launch);
        let targets = self.targets(&self.block.birth);
        let begins = flight.begin_ages(0, launch);
        if let Some((0, homing)) = flight.homings().next() {
            let [from, to] =
                [0.0, 1e-3].map(|time| homing.distance(launch, &[time; LANES], &begins));
            return lanes(|i| (to[i] - from[i]).abs() * 1e3);
        }
        let velocity = flight.motion(launch, &delay, crate::simd::Mask::NONE, &targets).velocity;
        lanes(|i| velocity.get(i).length())
    }
}
