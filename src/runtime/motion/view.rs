//! The state of a block of particles at a time. Everything that reads particles comes through here.

use crate::ballistics::Motion;
use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};
use crate::runtime::store::{Block, Scene};
use crate::schema::limits;
use crate::simd::{LANES, Lanes, Mask, PointRow, Points, Poses, Row, TimeRow, Times, lanes, wide};
use fearless_simd::Simd;
use std::hint::cold_path;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub effect: &'a CompiledEffect,
    pub emitter: &'a CompiledEmitter,
    pub scene: &'a Scene,
    pub block: &'a Block,
}

impl View<'_> {
    #[inline(always)]
    pub fn now(&self) -> Times {
        [self.scene.now(); LANES]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn ages(&self, times: &Times) -> Lanes {
        let birth = &self.block.birth;
        if self.is_recent() {
            lanes(|i| (times[i] - birth[i]).recent_age())
        } else {
            self.old_ages(times)
        }
    }

    /// As [`ages`](Self::ages), without making a list of the one time.
    #[cfg_attr(optimised, inline(always))]
    pub fn ages_now<S: Simd>(&self, simd: S) -> Row<S> {
        match self.is_recent() {
            true => (TimeRow::splat(simd, self.scene.now())
                - TimeRow::load(simd, &self.block.birth))
            .recent_age(),
            false => Row::load(simd, &self.old_ages(&self.now())),
        }
    }

    #[inline(always)]
    fn is_recent(&self) -> bool {
        self.scene.now() - self.block.birth[0] < Ticks::RECENT
    }

    #[cold]
    fn old_ages(&self, times: &Times) -> Lanes {
        lanes(|i| (times[i] - self.block.birth[i]).age())
    }

    /// Whether any particle is too old for an `f32` to time its turning. Only endless ones can be.
    #[inline(always)]
    pub fn is_old(&self) -> bool {
        self.emitter.endless
            && self.scene.now() - self.block.birth[0] > Ticks::SECOND * limits::SECONDS as i64
    }

    pub fn exact_ages(&self, times: &Times) -> [f64; LANES] {
        lanes(|i| (times[i] - self.block.birth[i]).seconds())
    }

    /// The ages to give the flight.
    #[inline(always)]
    fn flight_ages(&self, times: &Times) -> Lanes {
        if self.is_old() {
            self.emitter.flight.folded_ages(
                &self.block.launch,
                &self.exact_ages(times),
                &self.targets(times),
            )
        } else {
            self.ages(times)
        }
    }

    /// World from effect, for each particle.
    #[inline(always)]
    pub fn poses(&self, times: &Times) -> Poses {
        if self.emitter.local { self.carried_poses(times) } else { self.block.pose.all() }
    }

    fn carried_poses(&self, times: &Times) -> Poses {
        let block = self.block;
        let born = self.block.pose.all();
        let placed = match self.scene.is_moving() {
            true => Poses::from_fn(|i| self.scene.pose_at(times[i]).around(born.get(i))),
            false => wide!(Poses::from_fn(
                #[inline(always)]
                |i| self.scene.pose.around(born.get(i))
            )),
        };
        let Some(track) = &self.emitter.track else { return placed };
        let clock = lanes(|i| times[i] - block.run_start[i]);
        let offset = track.offset(&clock);
        let center = block.launch.center.all();
        let degrees = lanes(|i| track.degrees(clock[i]));
        wide!(Poses::from_fn(
            #[inline(always)]
            |i| {
                let position = offset.get(i) + (center.get(i) - center.get(i).turned(degrees[i]));
                placed.get(i).around(Pose { position, degrees: degrees[i], ..Pose::IDENTITY })
            }
        ))
    }

    /// Where the flight alone puts each particle.
    pub fn closed_form(&self, times: &Times) -> Points {
        let flight = &self.emitter.flight;
        let launch = &self.block.launch;
        let ages = &wide!(self.flight_ages(times));
        match &self.emitter.noise {
            Some(noise) if flight.is_guided() => {
                noise.wobble(self, &flight.position(launch, ages, &self.targets(times)), times)
            }
            _ => flight.position(launch, ages, &self.targets(times)),
        }
    }

    /// The lanes whose motion comes from their steps.
    #[inline(always)]
    fn stepped(&self) -> Mask {
        match &self.block.steps {
            Some(steps) if self.emitter.flight.is_guided() => steps.free,
            Some(_) if self.emitter.has_physics() => Mask::ALL,
            _ => Mask::NONE,
        }
    }

    /// For stepped particles, `times` must lie in their present step.
    pub fn position(&self, times: &Times) -> Points {
        let stepped = self.stepped();
        let Some(steps) = self.block.steps.as_ref().filter(|_| !stepped.is_empty()) else {
            return self.closed_form(times);
        };
        let mut position = steps.position(times);
        if !(!stepped).is_empty() {
            position.merge(!stepped, &self.closed_form(times));
        }
        position
    }

    /// As [`position`](Self::position), for a kernel that has the present ages.
    #[inline(always)]
    pub fn position_now<S: Simd>(&self, simd: S, age: Row<S>) -> PointRow<S> {
        if let Some(steps) = self.block.steps.as_ref().filter(|_| self.emitter.is_all_stepped()) {
            return PointRow::load(simd, &steps.shown);
        }
        if let Some(position) = self.emitter.flight.straight_position(simd, &self.block.launch, age)
        {
            return position;
        }
        cold_path();
        PointRow::load(simd, &self.position(&self.now()))
    }

    #[inline(always)]
    fn flight_motion(&self, times: &Times, wanted: Mask) -> Motion {
        let wanted = if self.emitter.needs_heading { wanted } else { Mask::NONE };
        let launch = &self.block.launch;
        let ages = &self.flight_ages(times);
        self.emitter.flight.motion(launch, ages, wanted, &self.targets(times))
    }

    pub fn motion(&self, times: &Times, position: &Points) -> Motion {
        wide!({
            let (block, stepped) = (self.block, self.stepped());
            let mut motion = if (!stepped).is_empty() {
                Motion { velocity: Points::ZERO, heading: Points::ZERO }
            } else {
                self.flight_motion(times, block.used() & !stepped)
            };
            if let Some(steps) = block.steps.as_ref().filter(|_| !stepped.is_empty()) {
                let Motion { velocity, heading } = steps.motion(times);
                motion.velocity.merge(stepped, &velocity);
                motion.heading.merge(stepped, &heading);
            }
            if let Some(track) = self.emitter.track.as_ref().filter(|_| self.emitter.local) {
                let clock = lanes(|i| times[i] - block.run_start[i]);
                let Motion { velocity: inherited, heading } =
                    track.motion(&clock, self.emitter.needs_heading);
                for (i, time) in clock.into_iter().enumerate() {
                    let arm = position.get(i) - block.launch.center.get(i);
                    let spun = arm.perpendicular() * (track.spin as f32).to_radians();
                    let velocity = motion.velocity.get(i)
                        + inherited.get(i).turned(-track.degrees(time))
                        + spun;
                    motion.velocity.set(i, velocity);
                    if velocity.length() > 0.0 {
                        motion.heading.set(i, velocity);
                    } else if motion.heading.get(i) == Vec2::ZERO {
                        motion.heading.set(i, heading.get(i).turned(-track.degrees(time)));
                    }
                }
            }
            motion
        })
    }

    /// Now, or the moment of death for those that are past it.
    #[inline(always)]
    pub fn last_seen(&self) -> Times {
        lanes::<Ticks>(|i| self.scene.now().min(self.block.death[i]))
    }
}
