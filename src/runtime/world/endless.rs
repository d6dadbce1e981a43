//! Endless particles have no next birth to wait for. So a switch ends them, and brings them back.

use super::{CatchUp, World};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};
use crate::runtime::{Event, EventKind};
use crate::simd::Mask;

/// The endless emitters among one emitter and its descendants, or else in the whole effect.
fn endless(
    effect: &CompiledEffect,
    top: Option<usize>,
) -> impl Iterator<Item = &CompiledEmitter> + Clone {
    effect.emitters.iter().filter(move |emitter| {
        let mut line = std::iter::successors(Some(emitter.index), |&index| {
            Some(effect.emitters[index].parent.as_ref()?.index)
        });
        emitter.endless && top.is_none_or(|top| line.any(|index| index == top))
    })
}

impl World {
    /// Begins their fades, or ends them now if they have none. Triggers and outros keep theirs.
    pub fn switch_off(&mut self, effect: &CompiledEffect, top: Option<usize>) {
        let plays = &self.scene.plays;
        let now = self.scene.now();
        for emitter in endless(effect, top) {
            let is_switched = |play| plays.get(play).obeys_switches();
            self.stores[emitter.index].stop(now, now, emitter.fade_on_stop, is_switched);
        }
        self.catch_up(effect, CatchUp::reported(now));
    }

    /// Gives back the endless particles that a seek to now would show.
    pub fn bring_back(&mut self, effect: &CompiledEffect, top: Option<usize>) {
        let emitters = endless(effect, top);
        let now = self.scene.now();
        if emitters.clone().next().is_none() {
            return;
        }
        // Those that are still fading die first, since an id must not be there twice.
        for emitter in emitters.clone() {
            let store = &mut self.stores[emitter.index];
            for block in &mut store.blocks {
                for lane in block.alive(now).iter() {
                    if self.scene.plays.get(block.play[lane]).obeys_switches() {
                        block.end_life(lane, now);
                    }
                }
            }
            store.caught_up = 0;
        }
        self.catch_up(effect, CatchUp::reported(now));

        let mut sought = self.seek_endless(effect);
        for index in emitters.map(|emitter| emitter.index) {
            let plays = &self.scene.plays;
            let stays = |play| !plays.get(play).obeys_switches();
            let store = &mut self.stores[index];
            store.retain(|block| Mask::from_fn(|i| stays(block.play[i])));
            let blocks = store.put_first(std::mem::take(&mut sought.stores[index]));
            let queue = &mut self.queues[index];
            queue.retain(|origin| stays(origin.play));
            queue.append(std::mem::take(&mut sought.queues[index]));
            self.report_births(effect, index, blocks);
        }
    }

    /// A world with only the endless particles and their parents.
    fn seek_endless(&mut self, effect: &CompiledEffect) -> Self {
        let mut sought = Self { seed: self.seed, muted_from: self.muted_from, ..Self::new(effect) };
        let last_step = self.scene.last_step;
        let now = self.scene.now();
        let grid_origin = self.scene.grid_origin;
        std::mem::swap(&mut sought.scene, &mut self.scene);
        for place in 0..sought.scene.plays.count() {
            if sought.scene.plays.at(place).obeys_switches() {
                sought.start_play(effect, place, None);
            }
        }
        sought.hold_at(now);
        for &index in effect.order.iter().filter(|&&index| effect.emitters[index].has_endless) {
            sought.catch_up_emitter(effect, index, CatchUp::silent(now));
        }
        sought.skip_past_events();
        std::mem::swap(&mut sought.scene, &mut self.scene);
        self.scene.last_step = last_step;
        self.scene.grid_origin = grid_origin;
        sought
    }

    /// For the particles of an emitter's first blocks.
    fn report_births(&mut self, effect: &CompiledEffect, emitter: usize, blocks: usize) {
        let Some(mut log) = self.log.take() else { return };
        let now = self.scene.now();
        for view in self.views(effect, emitter).take(blocks) {
            let places = view.poses(&view.now()).points(&view.position(&view.now()));
            let born = view.block.alive(now).iter().filter(|&i| places.get(i).is_finite());
            let birth = |i: usize| {
                Event::new(EventKind::Birth, now, (emitter, view.block.id[i]), places.get(i))
            };
            log.events.extend(born.map(birth));
        }
        self.log = Some(log);
    }
}
