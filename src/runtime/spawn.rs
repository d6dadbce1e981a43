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
        block.len += births.len();
        let fresh = block.used() & !Mask::first(first);
        for (lane, birth) in (first..).zip(births) {
            self.write(block, lane, birth);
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
        block.note_deaths();
        if block.steps.is_some() {
            let view = self.view(block);
            let start = view.closed_form(&block.birth, &view.frames(&block.birth));
            if let Some(steps) = &mut block.steps {
                steps.begin(fresh, &start);
            }
        }
    }

    fn view<'a>(&'a self, block: &'a Block) -> View<'a> {
        View { effect: self.effect, plan: self.plan, scene: self.scene, block }
    }

    fn write(&self, block: &mut Block, i: usize, birth: &Birth) {
        let (plan, origin) = (self.plan, &self.origins[birth.origin as usize]);
        let key = schedule::key(self.seed, birth.id);
        let drawn = || Ticks::from_seconds(plan.lifetime.at(Property::LIFETIME.draw(key).into()));
        let life = birth.life.unwrap_or_else(drawn);
        block.birth[i] = birth.time;
        block.death[i] = if plan.endless { Ticks::FOREVER } else { birth.time + life };
        block.id[i] = birth.id | plan.twin << 56;
        block.epoch[i] = origin.run.start;
        block.followed[i] = birth.time;
        block.herded.set(i, birth.life.is_some());
        block.size[i] = origin.size;
        block.cue[i] = origin.cue;
        let Spot { mut offset, turn: mut outward, color } =
            plan.spawner.sample(key, birth.index, birth.count);
        if let Figure::Piece(mosaic) = &plan.look.figure {
            let piece = mosaic.piece(birth.index);
            offset = offset + piece.middle * origin.size;
            outward = if plan.spawner.outward { piece.bearing } else { 0.0 };
        }
        for (channel, column) in block.tint.iter_mut().enumerate() {
            column[i] = origin.tint[channel] * color[channel];
        }
        if plan.collisions.is_some() {
            block.depth[i] = origin.depth.unwrap_or_else(|| Property::DEPTH.draw(key));
        }
        if let Some(ribbons) = &plan.ribbons {
            block.strand[i] = ribbons.strand(origin.run.id, birth);
        }

        let follows = origin.run.is_main && !plan.local;
        let pose = if follows { self.scene.pose_at(birth.time) } else { origin.pose };
        block.pose.set(i, pose);
        let route = plan.route.as_ref().filter(|_| !plan.local);
        let spin = route.map_or(0.0, |route| route.degrees(birth.time - origin.run.start));
        let turn = origin.turn + birth.turn + spin;
        let center = origin.at + plan.position;
        let launch = &mut block.launch;
        launch.key[i] = key;
        launch.index[i] = birth.index as f32;
        launch.count[i] = birth.count as f32;
        launch.volley[i] = birth.volley as f32;
        launch.life[i] = life.age();
        launch.center.set(i, center);
        launch.from.set(i, center + if turn == 0.0 { offset } else { offset.turned(turn) });
        launch.turn[i] = turn + outward;
        if plan.inherit != 0.0 {
            let moved = pose.inverse().vector(self.scene.velocity());
            launch.carried.set(i, if follows { moved } else { origin.velocity } * plan.inherit);
        }
    }

    /// Aims the new flights, and finds when each arrives.
    fn plan_flights(&self, block: &mut Block, fresh: Mask) {
        let flight = &self.plan.flight;
        if flight.needs_priming() {
            let frames = self.view(block).frames(&block.birth).into_owned();
            let targets = |index| View::target(self.effect, self.plan, self.scene, index, &frames);
            flight.prime(&mut block.launch, fresh, &targets);
        }
        if !flight.can_arrive() {
            return;
        }
        let arrival = flight.arrival(&block.launch);
        for i in fresh.iter() {
            // The default flight ends with the life, and rounding must not make it miss that.
            let in_time = self.plan.endless || arrival[i] <= block.launch.life[i] * 1.000_01;
            block.arrival[i] = if in_time { arrival[i] } else { f32::INFINITY };
            block.unarrived.set(i, block.arrival[i].is_finite());
            if flight.dies_on_arrival() && block.unarrived.has(i) {
                block.death[i] = block.arrival_time(i);
            }
        }
    }
}
