//! Turns births into rows of the store.

use super::block::{Block, Store};
use super::compiled::Compiled;
use super::look::Figure;
use super::plan::Plan;
use super::scene::Scene;
use super::schedule::{self, Birth, Run};
use super::spawner::Spot;
use super::view::View;
use crate::math::random::Property;
use crate::math::{LANES, Mask, Points, Pose, Ticks, Vec2, lanes};
use std::ops::Range;

/// A run of an emitter's schedule, and what its particles start from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub run: Run,
    /// The first tick that has yet to be scheduled, and the first that never will be.
    pub next: Ticks,
    pub stop: Ticks,
    /// The main run follows the player instead. In local space, it is relative to the player.
    pub pose: Pose,
    pub at: Vec2,
    pub turn: f32,
    pub velocity: Vec2,
    pub tint: [f32; 3],
    pub size: f32,
    pub depth: Option<f32>,
    /// The trigger that it comes from, or 0.
    pub cue: u32,
}

impl Origin {
    /// One cycle of `plan`, with the effect at `pose` in the world while the player is at `player`.
    pub fn new(plan: &Plan, run: Run, pose: Pose, player: Pose) -> Self {
        Self {
            run,
            next: run.start,
            stop: run.start + plan.schedule.end(),
            pose: if plan.local { player.inverse().around(pose) } else { pose },
            at: Vec2::ZERO,
            turn: 0.0,
            velocity: Vec2::ZERO,
            tint: [1.0; 3],
            size: 1.0,
            depth: None,
            cue: 0,
        }
    }
}

pub struct Nursery<'a> {
    pub effect: &'a Compiled,
    pub plan: &'a Plan,
    pub scene: &'a Scene,
    pub origins: &'a [Origin],
    pub seed: u64,
}

impl Nursery<'_> {
    /// `births` must be in order, and later than everything in the store.
    pub fn spawn(&self, store: &mut Store, mut births: &[Birth]) {
        while !births.is_empty() {
            let block = store.open_block(self.plan);
            let (now, later) = births.split_at(births.len().min(LANES - block.len));
            self.fill(block, now);
            births = later;
        }
    }

    fn fill(&self, block: &mut Block, births: &[Birth]) {
        let (plan, first) = (self.plan, block.len);
        let fresh = Mask::first(first + births.len()) & !block.used();
        block.herded = block.herded & !fresh;
        if first == 0 {
            (block.first_death, block.last_death) = (Ticks(i64::MAX), Ticks(i64::MIN));
        }
        for siblings in births.chunk_by(|a, b| a.origin == b.origin) {
            let (origin, lanes) =
                (&self.origins[siblings[0].origin as usize], block.len..block.len + siblings.len());
            block.len = lanes.end;
            self.write_lives(block, lanes.start, siblings);
            self.write_heritage(block, lanes.clone(), origin, siblings);
            self.write_places(block, lanes, origin, siblings);
        }
        if let Some(route) = plan.route.as_ref().filter(|_| !plan.local) {
            let times = lanes(|i| block.birth[i] - block.epoch[i]);
            let offset = route.offset(&times);
            let velocity = if plan.inherit != 0.0 { route.velocity(&times) } else { Points::ZERO };
            let launch = &mut block.launch;
            for i in fresh.iter() {
                launch.from.set(i, launch.from.get(i) + offset.get(i));
                launch.center.set(i, launch.center.get(i) + offset.get(i));
                launch.carried.set(i, launch.carried.get(i) + velocity.get(i) * plan.inherit);
            }
        }
        plan.look.paint(block, fresh, self.scene);
        self.plan_flights(block, fresh);
        block.unborn |= fresh;
        block.undead |= fresh;
        block.killed = block.killed & !fresh;
        if block.steps.is_some() {
            let view = self.view(block);
            let start = view.closed_form(&block.birth);
            if let Some(steps) = &mut block.steps {
                steps.begin(fresh, &block.birth, &start);
            }
        }
    }

    fn view<'a>(&'a self, block: &'a Block) -> View<'a> {
        View { effect: self.effect, plan: self.plan, scene: self.scene, block }
    }

    #[inline(always)]
    fn key_and_life(&self, birth: &Birth) -> (u32, Ticks) {
        let key = schedule::key(self.seed, birth.id);
        let drawn = || self.plan.lifetime.at(Property::LIFETIME.draw(key).into());
        (key, birth.life.unwrap_or_else(|| Ticks::from_few_seconds(drawn())))
    }

    /// Leaves out the births of which nothing is left by `time`. A seek schedules many such.
    pub fn forget_the_dead(&self, births: &mut Vec<Birth>, time: Ticks) {
        let (plan, time) = (self.plan, time - self.plan.linger());
        let shortest = Ticks::from_few_seconds(plan.lifetime.low());
        let may_be_dead = births.first().is_some_and(|first| first.time + shortest < time);
        if may_be_dead && plan.children.is_empty() && !plan.endless {
            births.retain(|birth| birth.time + self.key_and_life(birth).1 >= time);
        }
    }

    /// What a schedule says of each birth.
    fn write_lives(&self, block: &mut Block, first: usize, births: &[Birth]) {
        let plan = self.plan;
        let (mut first_death, mut last_death) = (block.first_death, block.last_death);
        for (i, birth) in (first..LANES).zip(births) {
            let (key, life) = self.key_and_life(birth);
            if birth.life.is_some() {
                block.herded.set(i, true);
            }
            let death = if plan.endless { Ticks::FOREVER } else { birth.time + life };
            (block.birth[i], block.death[i]) = (birth.time, death);
            (first_death, last_death) = (first_death.min(death), last_death.max(death));
            (block.id[i], block.launch.key[i]) = (birth.id | plan.twin << 56, key);
            block.launch.life[i] = life.recent_age();
        }
        (block.first_death, block.last_death) = (first_death, last_death);
        let launch = &mut block.launch;
        launch.index.put_each(first, births.iter().map(|birth| birth.index as f32));
        launch.count.put_each(first, births.iter().map(|birth| birth.count as f32));
        if plan.flight.has_formulas() {
            launch.volley.put_each(first, births.iter().map(|birth| birth.volley as f32));
        }
        if !plan.children.is_empty() {
            block.followed.put_each(first, births.iter().map(|birth| birth.time));
        }
    }

    /// What births take from their origin.
    fn write_heritage(
        &self,
        block: &mut Block,
        lanes: Range<usize>,
        origin: &Origin,
        births: &[Birth],
    ) {
        let (plan, scene) = (self.plan, self.scene);
        block.epoch.put(lanes.clone(), origin.run.start);
        block.size.put(lanes.clone(), origin.size);
        block.cue.put(lanes.clone(), origin.cue);
        block.tint.put(lanes.clone(), origin.tint);
        if let Some(steps) = block.steps.as_mut().filter(|_| plan.collisions.is_some()) {
            let depth = |key: &u32| origin.depth.unwrap_or_else(|| Property::DEPTH.draw(*key));
            steps.depth.put_each(lanes.start, block.launch.key[lanes.clone()].iter().map(depth));
        }
        if let Some(ribbons) = &plan.ribbons {
            block.strand.put_each(
                lanes.start,
                births.iter().map(|birth| ribbons.strand(origin.run.id, birth)),
            );
        }
        let follows = origin.run.is_main && !plan.local;
        // While the effect stands still, one pose does for them all.
        let share = if follows && scene.is_moving() { 1 } else { births.len() };
        for (first, birth) in lanes.zip(births).step_by(share) {
            let pose = if follows { scene.pose_at(birth.time) } else { origin.pose };
            block.pose.put(first..first + share, pose);
            let carried = match plan.inherit {
                0.0 => Vec2::ZERO,
                inherit if follows => pose.inverse().vector(scene.velocity()) * inherit,
                inherit => origin.velocity * inherit,
            };
            block.launch.carried.put(first..first + share, carried);
        }
    }

    /// Where each is born, and how it is turned.
    fn write_places(
        &self,
        block: &mut Block,
        lanes: Range<usize>,
        origin: &Origin,
        births: &[Birth],
    ) {
        let (plan, launch) = (self.plan, &mut block.launch);
        let (center, route) =
            (origin.at + plan.position, plan.route.as_ref().filter(|_| !plan.local));
        let spin =
            |birth: &Birth| route.map_or(0.0, |route| route.degrees(birth.time - origin.run.start));
        launch.turn.put_each(
            lanes.start,
            births.iter().map(|birth| origin.turn + birth.turn + spin(birth)),
        );
        launch.center.put(lanes.clone(), center);
        launch.from.put(lanes.clone(), center);
        let mosaic =
            if let Figure::Piece(mosaic) = &plan.look.figure { Some(mosaic) } else { None };
        if plan.spawner.is_point() && mosaic.is_none() {
            return;
        }
        for (i, birth) in lanes.zip(births) {
            let Spot { mut offset, turn: mut outward, color } =
                plan.spawner.sample(launch.key[i], birth.index, birth.count);
            if let Some(piece) = mosaic.map(|mosaic| mosaic.piece(birth.index)) {
                offset = offset + piece.middle * origin.size;
                outward = if plan.spawner.outward { piece.bearing } else { 0.0 };
            }
            block.tint.multiply(i, color);
            let turn = launch.turn[i];
            launch.from.set(i, center + if turn == 0.0 { offset } else { offset.turned(turn) });
            launch.turn.set(i, turn + outward);
        }
    }

    /// Aims the new flights, and finds when each arrives.
    fn plan_flights(&self, block: &mut Block, fresh: Mask) {
        let flight = &self.plan.flight;
        if flight.needs_priming() {
            let frames = flight.has_targets().then(|| self.view(block).frames(&block.birth));
            let targets = |index| {
                frames.as_ref().map_or(Points::ZERO, |frames| {
                    View::target(self.effect, self.plan, self.scene, index, frames)
                })
            };
            flight.prime(&mut block.launch, fresh, &targets);
        }
        if !flight.can_arrive() {
            return;
        }
        let arrival = flight.arrival(&block.launch);
        for i in fresh.iter() {
            // The default flight ends with the life, and rounding must not make it miss that.
            let in_time = self.plan.endless || arrival[i] <= block.launch.life[i] * 1.000_01;
            block.arrival.put(i..i + 1, if in_time { arrival[i] } else { f32::INFINITY });
            block.unarrived.set(i, block.arrival[i].is_finite());
            if flight.dies_on_arrival() && block.unarrived.has(i) {
                block.death[i] = block.arrival_time(i);
            }
        }
        block.note_deaths();
    }
}
