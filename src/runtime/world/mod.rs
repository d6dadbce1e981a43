//! The particles of one player, and the one routine that brings them up to the present.

mod catch_up;
mod clock;
mod endless;
mod finish;
mod runs;
mod schedule;

pub use catch_up::CatchUp;

use super::births::{BirthQueue, EventLog, EventSender, Origin, PendingBirth, Spawner};
use super::compiled::{Birth, BirthSource, CompiledEffect, CompiledEmitter, Run};
use super::motion::View;
use super::store::{Block, Scene, Store};
use crate::math::{Ticks, Vec2};
use crate::runtime::compiled::ParameterInfo;
use crate::simd::Mask;

#[derive(Clone, Debug)]
pub struct World {
    pub scene: Scene,
    pub seed: u64,
    pub stores: Vec<Store>,
    pub queues: Vec<BirthQueue>,
    /// `None` until the game asks for events.
    pub log: Option<EventLog>,
    /// The effect's own play and its signals have no births from this time on.
    pub muted_from: Option<Ticks>,
    /// Its endless particles come back in the next step.
    was_cleared: bool,
    pending: Vec<PendingBirth>,
}

/// Where a particle is stored. It holds until the next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub emitter: usize,
    pub block: usize,
    pub lane: usize,
}

impl World {
    pub fn new(effect: &CompiledEffect) -> Self {
        Self {
            scene: Scene::new(effect),
            seed: effect.seed,
            stores: vec![Store::default(); effect.emitters.len()],
            queues: vec![BirthQueue::default(); effect.emitters.len()],
            log: None,
            muted_from: None,
            was_cleared: false,
            pending: Vec::new(),
        }
    }

    pub fn views<'a>(
        &'a self,
        effect: &'a CompiledEffect,
        emitter_index: usize,
    ) -> impl DoubleEndedIterator<Item = View<'a>> {
        let (emitter, scene) = (&effect.emitters[emitter_index], &self.scene);
        self.stores[emitter_index].blocks.iter().map(move |block| View {
            effect,
            emitter,
            scene,
            block,
        })
    }

    pub fn view<'a>(
        &'a self,
        effect: &'a CompiledEffect,
        emitter: usize,
        block: usize,
    ) -> View<'a> {
        let block = &self.stores[emitter].blocks[block];
        View { effect, emitter: &effect.emitters[emitter], scene: &self.scene, block }
    }

    /// Keeps what the game has fed in. The world must then be rewound.
    pub fn change_effect(&mut self, old: &CompiledEffect, new: &CompiledEffect, budget: usize) {
        self.prune_plays(old, self.scene.now());
        let scene = &mut self.scene;
        scene.plays.change_effect(old, new, budget as f64);
        scene.targets =
            new.targets.iter().map(|target| scene.targets[old.target_named(&target.0)?]).collect();
        let parameter = |new: &ParameterInfo| {
            new.clamped(scene.parameters[old.parameter_for(&new.name, new.default)?]?)
        };
        scene.parameters = new.parameters.iter().map(parameter).collect();
        let enabled =
            |name: &String| scene.enabled[old.emitters.iter().position(|old| old.name == *name)?];
        scene.enabled = new.emitters.iter().map(|emitter| enabled(&emitter.name)).collect();
        self.seed = if self.seed == old.seed { new.seed } else { self.seed };
        self.stores = vec![Store::default(); new.emitters.len()];
        self.queues = vec![BirthQueue::default(); new.emitters.len()];
    }

    /// Forgets every particle, and has each play about to start.
    pub fn rewind(&mut self, effect: &CompiledEffect) {
        self.stores.iter_mut().for_each(Store::clear);
        for queue in &mut self.queues {
            queue.retain(|_| false);
        }
        self.was_cleared = false;
        for place in 0..self.scene.plays.count() {
            self.start_play(effect, place, None);
        }
    }

    /// Removes every particle, and what their sub-emitters had yet to emit.
    pub fn clear(&mut self, effect: &CompiledEffect) {
        for emitter in &effect.emitters {
            self.stores[emitter.index].clear();
            self.queues[emitter.index].retain(|_| emitter.parent.is_none());
        }
        self.was_cleared = true;
    }

    /// Ends a particle's life now. False if hit tests no longer see it.
    pub fn kill(
        &mut self,
        effect: &CompiledEffect,
        Address { emitter, block, lane }: Address,
    ) -> bool {
        let (now, compiled) = (self.scene.now(), &effect.emitters[emitter]);
        let victim = &mut self.stores[emitter].blocks[block];
        let was_seen = victim.death[lane] > self.scene.sweep_began() && !victim.killed.has(lane);
        // Even one that has just died must drop out of hit tests.
        victim.killed.set(lane, true);
        if victim.death[lane] <= now {
            return was_seen;
        }
        victim.end_life(lane, now);
        if let Some(population) =
            compiled.population.as_ref().filter(|_| victim.in_population.has(lane))
        {
            let member = (victim.id[lane], victim.launch.index[lane] as usize);
            for (run, slots) in &mut self.queues[emitter].populations.playing {
                population.vacate(*run, slots, member, now);
            }
        }
        if self.log.is_some() || !compiled.children.is_empty() {
            self.age_blocks(effect, emitter, block..block + 1, CatchUp::reported(now));
            self.catch_up(effect, CatchUp::reported(now));
        }
        true
    }

    /// Moves all that lies in the world.
    pub fn shift(&mut self, effect: &CompiledEffect, by: Vec2) {
        self.scene.shift(by);
        self.log.iter_mut().for_each(|log| log.shift(by));
        for emitter in effect.emitters.iter().filter(|emitter| !emitter.local) {
            self.stores[emitter.index].blocks.iter_mut().for_each(|block| block.pose.translate(by));
            for Origin { pose, .. } in &mut self.queues[emitter.index].origins {
                pose.position = pose.position + by;
            }
        }
    }
}
