//! The particles of one player, and the one routine that brings them up to the present.

mod attach;
mod catch_up;
mod clock;
mod endless;
mod finish;
mod markers;
mod removal;
mod runs;
mod schedule;

pub use catch_up::CatchUp;

use super::births::{BirthQueue, EventLog, EventSender, Origin, PendingBirth, Spawner};
use super::compiled::{Birth, BirthSource, CompiledEffect, CompiledEmitter, Run};
use super::motion::View;
use super::store::{Block, Scene, Store};
use crate::math::{Ticks, Vec2, clone_fields};
use crate::runtime::compiled::ParameterInfo;
use crate::simd::Mask;

#[derive(Debug)]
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
    carriers: Vec<attach::Carrier>,
}

clone_fields!(World: scene seed stores queues log muted_from was_cleared pending carriers);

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
            carriers: Vec::new(),
        }
    }

    pub fn views<'a>(
        &'a self,
        effect: &'a CompiledEffect,
        emitter_index: usize,
    ) -> impl DoubleEndedIterator<Item = View<'a>> + Clone {
        let emitter = &effect.emitters[emitter_index];
        let scene = &self.scene;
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
        let target = |name| old.target_named(name).map(|index| scene.targets[index].clone());
        scene.targets = new.targets.iter().map(|it| target(&it.0).unwrap_or_default()).collect();
        let parameter = |new: &ParameterInfo| {
            new.clamped(scene.parameters[old.parameter_for(&new.name, new.default)?]?)
        };
        scene.parameters = new.parameters.iter().map(parameter).collect();
        let switches = |name: &String| {
            Some(scene.switches[old.emitters.iter().position(|old| old.name == *name)?])
        };
        scene.switches =
            new.emitters.iter().map(|it| switches(&it.name).unwrap_or_default()).collect();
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
        for play in self.scene.plays.all_mut() {
            play.marked_until = play.start;
        }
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

    /// Moves all that lies in the world.
    pub fn shift(&mut self, effect: &CompiledEffect, by: Vec2) {
        self.scene.shift(by);
        if let Some(log) = &mut self.log {
            log.shift(by);
        }
        let blocks = self.stores.iter_mut().flat_map(|store| &mut store.blocks);
        for lock in blocks.filter_map(|block| block.lock.as_mut()) {
            lock.place.translate(by);
        }
        for emitter in effect.emitters.iter().filter(|emitter| !emitter.local) {
            for block in &mut self.stores[emitter.index].blocks {
                block.pose.translate(by);
            }
            for Origin { pose, .. } in &mut self.queues[emitter.index].origins {
                pose.position = pose.position + by;
            }
        }
    }
}
