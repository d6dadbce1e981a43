//! Takes one step: the flight's stride, forces and noise, and then collisions.

use super::View;
use super::collide::{HitResult, Outcome, ParticleStep};
use crate::math::random::Property;
use crate::math::{FRAMES_A_SECOND, Pose, Ticks, Vec2, max, min, trig};
use crate::runtime::compiled::CompiledCollision;
use crate::runtime::store::{MIN_HEADING_SPEED, STEP, Steps};
use crate::simd::{Lanes, Mask, PointRow, Points, Poses, Row, TimeRow, Times, lanes, wide};
use fearless_simd::Simd;
use std::hint::cold_path;

/// Seconds that count as none.
const NO_TIME: f32 = 1e-5;
/// Within rounding, this share of a step is all of it.
const WHOLE_STEP: f32 = 0.999;
/// After a contact, at least this share of the step is taken to be left.
const LEAST_LEFT: f32 = 1e-3;

impl Steps {
    /// Moves the `due` lanes on by a step. `view.block` has had its steps taken out.
    /// Returns the lanes that die in the step, and those that have just left their flight.
    pub fn take(&mut self, view: &View<'_>, due: Mask) -> (Mask, Mask) {
        for (index, (_, distance)) in view.emitter.by_distance.iter().enumerate() {
            for i in due.iter() {
                self.by_distance[index][i] += self.births_in_step(i, distance);
            }
        }
        if view.emitter.measures_path() {
            for i in due.iter() {
                self.travelled.set(i, self.travelled_by(i, self.ends[i], self.to.get(i)));
            }
        }
        let was_free = self.free;
        let begins = view.emitter.flight.homes().then_some(self.ends);
        let dying = wide!(simd => self.advance(simd, view, due));
        if let Some(begins) = &begins {
            for homing in view.emitter.flight.homings() {
                self.find_arrivals(view, homing, (begins, due & !was_free));
            }
        }
        if self.history.keeps_corners() && !view.emitter.has_physics() {
            self.find_corners(view, due & self.history.traced);
        }
        self.remember(due);
        (dying, self.free & !was_free)
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, view: &View<'_>, due: Mask) -> Mask {
        // With the unused lanes written too, most blocks have no lane to keep.
        let begins = self.ends;
        let written = due | !view.block.used();
        let ends = TimeRow::load(simd, &begins) + Ticks::FRAME;
        self.ends = ends.store();
        for i in (!written).iter() {
            self.ends[i] = begins[i];
        }
        PointRow::load(simd, &self.to).put(written, &mut self.from);
        if !view.emitter.has_physics() {
            PointRow::load(simd, &view.closed_form(&ends.store())).put(written, &mut self.to);
            return Mask::NONE;
        }
        let acceleration = match &view.emitter.forces {
            Some(forces) => {
                Some(forces.acceleration(&view.block.launch, &self.from, &view.targets(&begins)))
            }
            None => None,
        };
        let step = Step { begins: &begins, acceleration: acceleration.as_ref(), due, written };
        self.integrate(simd, view, &step);
        let dying = self.collide(simd, view, &step);
        let before = PointRow::load(simd, &self.before);
        before.put(
            written & !self.bent & (before.longer_than(MIN_HEADING_SPEED) | !due),
            &mut self.heading,
        );
        dying
    }

    /// Moves by the closed form's stride, and by what forces and noise add to it.
    #[inline(always)]
    fn integrate<S: Simd>(&mut self, simd: S, view: &View<'_>, step: &Step<'_>) {
        let ends = TimeRow::load(simd, step.begins) + Ticks::FRAME;
        let age = (ends - TimeRow::load(simd, &view.block.birth)).recent_age();
        let moving = view.emitter.flight.moving_ages(&view.block.launch);

        let base = self.closed_form_at_end(simd, view, step, age.min(Row::load(simd, &moving.1)));
        let mut stride =
            self.flight_stride(simd, view, step, base, moving_until(simd, age, &moving));
        let flow = self.flow(simd, view, step);
        let mut added = flow.unwrap_or(PointRow::splat(simd, Vec2::ZERO));
        if step.acceleration.is_some() || !self.free.is_empty() {
            let kick = moving_until(simd, age - STEP / 2.0, &moving);
            added = self.add_drift(simd, view, step, (&mut stride, kick), added);
        }

        let mut to = PointRow::load(simd, &self.from) + (stride.way + added * stride.time);
        let is_undisturbed = step.acceleration.is_none() && flow.is_none() && self.course.is_none();
        if is_undisturbed || view.emitter.flight.is_guided() {
            // Summing strides would only add rounding to the closed form.
            to = to.merged(!self.free, base);
        }
        self.end_step(simd, step, to, added);
    }

    #[inline(always)]
    fn closed_form_at_end<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        step: &Step<'_>,
        time: Row<S>,
    ) -> PointRow<S> {
        match view.emitter.flight.straight_position(simd, &view.block.launch, time) {
            Some(base) => base,
            None if (step.due & !self.free).is_empty() => PointRow::load(simd, &self.base),
            None => {
                let ends = TimeRow::load(simd, step.begins) + Ticks::FRAME;
                PointRow::load(simd, &view.closed_form(&ends.store()))
            }
        }
    }

    /// What the flight and its homing move a particle by, in the `time` for which they do.
    #[inline(always)]
    fn flight_stride<S: Simd>(
        &mut self,
        simd: S,
        view: &View<'_>,
        step: &Step<'_>,
        base: PointRow<S>,
        time: Row<S>,
    ) -> Stride<S> {
        let mut way = base - PointRow::load(simd, &self.base);
        base.put(step.written, &mut self.base);
        if view.emitter.flight.homes() {
            cold_path();
            for homing in view.emitter.flight.homings() {
                let homed =
                    self.steer(view, homing, (step.begins, step.due & !self.free), &way.store());
                way = way + PointRow::load(simd, &homed);
            }
        }
        if step.acceleration.is_some() {
            // Rounding must not nudge one that waits, or a radial force would have a way to push it.
            way = PointRow::splat(simd, Vec2::ZERO).merged(time.above(NO_TIME), way);
        }
        Stride { way, time }
    }

    /// The velocity of the noise.
    #[inline(always)]
    fn flow<S: Simd>(&self, simd: S, view: &View<'_>, step: &Step<'_>) -> Option<PointRow<S>> {
        let noise = view.emitter.noise.as_ref().filter(|_| !view.emitter.flight.is_guided())?;
        Some(PointRow::load(simd, &noise.flow(view, &self.from, step.begins)))
    }

    /// Gives the velocity that forces and the `flow` add. Forces act only while the flight moves, but
    /// a free body has no flight, and on it they always do.
    #[inline(always)]
    fn add_drift<S: Simd>(
        &mut self,
        simd: S,
        view: &View<'_>,
        step: &Step<'_>,
        (stride, kick): (&mut Stride<S>, Row<S>),
        flow: PointRow<S>,
    ) -> PointRow<S> {
        let still = PointRow::splat(simd, Vec2::ZERO);
        let whole_step = Row::splat(simd, STEP);
        stride.way = stride.way.merged(self.free, still);
        stride.time = stride.time.merged(self.free, whole_step);
        let drift = self.kicked(simd, view, step, stride, kick.merged(self.free, whole_step));
        drift.put(step.written, &mut self.drift);
        drift + flow.merged(self.resting, still)
    }

    #[inline(always)]
    fn end_step<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        mut to: PointRow<S>,
        added: PointRow<S>,
    ) {
        let from = PointRow::load(simd, &self.from);
        let mut velocity = (to - from) * Row::splat(simd, FRAMES_A_SECOND);
        if !self.free.is_empty() {
            // The sum is truer than the difference of two positions.
            velocity = velocity.merged(self.free, added);
            velocity = velocity.merged(self.stuck, PointRow::splat(simd, Vec2::ZERO));
            to = to.merged(self.stuck, from);
        }
        to.put(step.written, &mut self.to);
        velocity.put(step.written, &mut self.before);
        self.bent = self.bent & !step.written;
    }

    /// The new `drift`, given the flight's stride and the time that it takes.
    /// Leapfrog: a velocity belongs to the middle of its step, and is kicked at the step's start.
    #[inline(always)]
    fn kicked<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        step: &Step<'_>,
        &Stride { way, time }: &Stride<S>,
        kick: Row<S>,
    ) -> PointRow<S> {
        let emitter = view.emitter;
        let launch = &view.block.launch;
        let still = PointRow::splat(simd, Vec2::ZERO);
        let drag = emitter.flight.drag(launch);
        let kicks = &kick.store();
        let half_decay = lanes(
            #[inline(always)]
            |i| 1.0 - trig::faded(0.5 * drag[i], kicks[i]),
        );
        let mut pull = still.merged(self.free, launch.gravity.rows(simd));
        if let Some(acceleration) = step.acceleration {
            pull = pull + PointRow::load(simd, acceleration);
        }
        let half_decay = Row::load(simd, &half_decay);
        let drift = (PointRow::load(simd, &self.drift) * half_decay + pull * kick) * half_decay;
        let Some(forces) = &emitter.forces else { return drift };
        let flown = still.merged(time.above(NO_TIME), way * (time.all(1.0) / time));
        PointRow::load(simd, &forces.restrain(launch, &(flown + drift).store(), kicks)) - flown
    }

    #[inline(always)]
    fn collide<S: Simd>(&mut self, simd: S, view: &View<'_>, step: &Step<'_>) -> Mask {
        let Some(collision) = &view.emitter.collision else { return Mask::NONE };
        let obstacles = &view.scene.obstacles;
        let moving = step.due & !self.stuck;
        self.resting = self.resting & !moving;
        let path = [&self.from, &self.to];
        let depth = &self.depth;
        let mut near = collision.near(simd, path, depth);
        if let Some(mirrored) = &collision.mirrored {
            near |= mirrored.near(simd, path, depth);
        }
        let mut poses = None;
        if !obstacles.is_empty() {
            cold_path();
            let poses = poses.insert(view.poses(step.begins));
            near |= collision
                .near_in_world(path, poses, moving & !near, |area| obstacles.any_near(area));
        }
        if (near & moving).is_empty() {
            return Mask::NONE;
        }
        self.sweep(view, collision, (poses.as_ref(), step.acceleration), near & moving)
    }

    /// Returns the lanes that die.
    fn sweep(
        &mut self,
        view: &View<'_>,
        collision: &CompiledCollision,
        (poses, acceleration): (Option<&Poses>, Option<&Points>),
        near: Mask,
    ) -> Mask {
        let mut dying = Mask::NONE;
        for i in near.iter() {
            let collision = collision.seen_by(view.block.id[i]);
            let pose = poses.map_or(Pose::IDENTITY, |poses| poses.get(i));
            let pushed = acceleration.map_or(Vec2::ZERO, |acceleration| acceleration.get(i));
            let stride = self.particle_step(view, collision, i, pose, pushed);
            if let Some(outcome) = collision.resolve(&stride) {
                dying.set(i, outcome.result == HitResult::Dies);
                self.impact.set(i, outcome.impact && self.hits[i] < collision.max_events);
                self.record(i, &outcome, view.block.birth[i]);
            }
        }
        dying
    }

    #[inline(always)]
    pub(super) fn particle_step<'a>(
        &self,
        view: &View<'a>,
        collision: &CompiledCollision,
        i: usize,
        pose: Pose,
        pushed: Vec2,
    ) -> ParticleStep<'a> {
        let launch = &view.block.launch;
        ParticleStep {
            from: self.from.get(i),
            velocity: self.before.get(i),
            acceleration: pushed + launch.gravity.get(i),
            bounce: collision.bounce.at(Property::BOUNCE.pick(launch.key[i]).into()) as f32,
            depth: self.depth[i],
            free: self.free.has(i),
            pose,
            obstacles: &view.scene.obstacles,
        }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, i: usize, outcome: &Outcome, birth: Ticks) {
        let leaving =
            (outcome.to - outcome.contact) * (FRAMES_A_SECOND / max(1.0 - outcome.at, LEAST_LEFT));
        self.free.set(i, true);
        self.bent.set(i, true);
        self.stuck.set(i, outcome.result == HitResult::Sticks);
        self.resting.set(i, outcome.result == HitResult::Slides);
        self.hits[i] += u16::from(self.impact.has(i));
        self.contact_at[i] = outcome.at;
        self.contact.set(i, outcome.contact);
        self.normal.set(i, outcome.normal);
        self.rebound.set(i, outcome.rebound);
        self.to.set(i, outcome.to);
        self.drift.set(i, outcome.velocity);
        let after = match outcome.result {
            HitResult::Slides => outcome.velocity,
            // Its death may round to either side of the contact.
            HitResult::Dies => self.before.get(i),
            HitResult::Bounces | HitResult::Sticks => leaving,
        };
        self.after.set(i, after);
        if outcome.impact {
            self.heading.set(i, self.before.get(i));
        }
        if after.length() > MIN_HEADING_SPEED {
            self.heading.set(i, after);
        } else {
            let age = (self.ends[i] - birth).age() - (1.0 - outcome.at) * STEP;
            self.settled[i] = min(self.settled[i], age);
        }
    }
}

/// A move, and the part of the step that it takes.
struct Stride<S: Simd> {
    way: PointRow<S>,
    time: Row<S>,
}

/// A step that is being taken.
struct Step<'a> {
    begins: &'a Times,
    /// The acceleration from forces.
    acceleration: Option<&'a Points>,
    due: Mask,
    /// The due lanes, and the unused ones.
    written: Mask,
}

/// How much of the step that ends at `age` lies between the ages at which the flight starts and ends.
#[inline(always)]
fn moving_until<S: Simd>(simd: S, age: Row<S>, (starts, ends): &(Lanes, Lanes)) -> Row<S> {
    let overlap = age.min(Row::load(simd, ends)) - (age - STEP).max(Row::load(simd, starts));
    overlap.select_from(WHOLE_STEP * STEP, age.all(STEP), overlap.at_least(0.0))
}
