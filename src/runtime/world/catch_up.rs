//! Brings every emitter up to the scene's time. Only births that can still matter are made, so a
//! seek and a step are the same thing.

use super::{Block, CompiledEffect, EventSender, Mask, Ticks, World};
use crate::simd::prefetch;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct CatchUp {
    /// Particles that were over before this time are never born.
    pub since: Ticks,
    /// The game hears of what happens, if it listens.
    pub reports: bool,
}

impl CatchUp {
    pub fn reported(since: Ticks) -> Self {
        Self { since, reports: true }
    }

    pub fn silent(since: Ticks) -> Self {
        Self { since, reports: false }
    }
}

impl World {
    /// Parents go first. It looks only at what is new since the last call.
    pub fn catch_up(&mut self, effect: &CompiledEffect, how: CatchUp) {
        for &emitter in &effect.order {
            self.catch_up_emitter(effect, emitter, how);
        }
        self.raise_markers(effect, how.reports);
        if !how.reports && self.log.is_some() {
            self.skip_past_events();
        }
    }

    /// Part of a silent catching up, which ages at most `blocks` of the last emitter that it reaches.
    /// It gives the share that is done, or `None` at the end.
    pub fn catch_up_some(&mut self, effect: &CompiledEffect, blocks: usize) -> Option<f32> {
        let how = CatchUp::silent(self.scene.now());
        for (place, &emitter) in effect.order.iter().enumerate() {
            self.give_birth(effect, emitter, how.since);
            self.attach(effect, &effect.emitters[emitter]);
            let store = &mut self.stores[emitter];
            let all = store.blocks.len();
            let end = store.blocks.len().min(store.caught_up + blocks);
            let part = std::mem::replace(&mut store.caught_up, end)..end;
            self.age_blocks(effect, emitter, part, how);
            if end < all {
                return Some((place as f32 + end as f32 / all as f32) / effect.order.len() as f32);
            }
        }
        self.catch_up(effect, how);
        None
    }

    pub fn catch_up_emitter(
        &mut self,
        effect: &CompiledEffect,
        emitter_index: usize,
        how: CatchUp,
    ) {
        self.give_birth(effect, emitter_index, how.since);
        self.attach(effect, &effect.emitters[emitter_index]);
        let store = &mut self.stores[emitter_index];
        let blocks =
            std::mem::replace(&mut store.caught_up, store.blocks.len())..store.blocks.len();
        self.age_blocks(effect, emitter_index, blocks, how);
    }

    pub(super) fn age_blocks(
        &mut self,
        effect: &CompiledEffect,
        emitter_index: usize,
        blocks: Range<usize>,
        how: CatchUp,
    ) {
        let Self { scene, seed, stores, queues, log, pending, .. } = self;
        let seed = *seed;
        let since = how.since;
        // An attached particle knows only where its parent is now, so its events could not have exact places.
        let reports = how.reports && !effect.emitters[emitter_index].is_attached();
        let events = log.as_mut().filter(|_| reports).map(|log| &mut log.events);
        let mut sender =
            EventSender { effect, scene, seed, emitter_index, since, queues, events, pending };
        let has_choices = sender.pilot().has_choices();
        if sender.emitter().keeps_steps() || sender.has_listeners() || has_choices {
            let mut blocks = stores[emitter_index].blocks[blocks].iter_mut().peekable();
            while let Some(block) = blocks.next() {
                if let Some(next) = blocks.peek().and_then(|next| next.steps.as_ref()) {
                    prefetch(&next.ends);
                }
                if has_choices {
                    sender.pilot().look_around(block);
                }
                live(block, &mut sender);
            }
        }
    }

    /// Marks all that has happened as delivered, for when the game starts to listen.
    pub fn skip_past_events(&mut self) {
        let now = self.scene.now();
        for block in self.stores.iter_mut().flat_map(|store| &mut store.blocks) {
            block.pending_birth = Mask::NONE;
            block.pending_arrival =
                block.pending_arrival & Mask::from_fn(|i| block.arrival_time(i) > now);
            block.pending_death = block.pending_death & block.alive(now);
            let past = block.steps.as_ref().map(|s| Mask::from_fn(|i| s.contact_time(i) <= now));
            if let Some((steps, past)) = block.steps.as_mut().zip(past) {
                steps.impact = steps.impact & !past;
            }
        }
    }
}

/// Steps a block up to the present, delivering its moments in their order.
fn live(block: &mut Block, sender: &mut EventSender<'_>) {
    let view = sender.view(block);
    let skips = !view.emitter.replays_steps();
    // A short step has none to skip.
    let is_long = view.scene.now() - view.scene.step_began() > Ticks::FRAME * 4
        || sender.since == view.scene.now();
    if let Some((last_seen, steps)) =
        (skips && is_long).then(|| view.last_seen()).zip(block.steps.as_mut())
    {
        steps.skip_ahead(&last_seen);
    }
    loop {
        let due = block.due_for_step(sender.scene.now());
        // A closed form can be read at any time, so its moments can all wait for the last step.
        if sender.has_listeners() && (due.is_empty() || !skips) {
            sender.deliver(block, due);
        }
        if due.is_empty() {
            break;
        }
        sender.pilot().step(block, due);
    }
    if let Some(steps) = block.steps.as_mut().filter(|_| sender.emitter().is_all_stepped()) {
        steps.show(sender.scene.now(), sender.scene.sweep_began());
    }
}
