//! Whether a play is over, or only waits for the game.

use super::World;
use crate::effect::Starts;
use crate::math::Ticks;
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};

impl World {
    /// Whether nothing is left to see, and nothing will be born unless the game makes a call.
    pub fn is_idle(&self, effect: &CompiledEffect) -> bool {
        let has_markers = effect.markers_end > Ticks::ZERO
            && self.scene.plays.all().any(|play| play.has_markers_ahead(effect));
        !has_markers
            && effect.emitters.iter().zip(&self.stores).zip(&self.queues).all(
                |((emitter, store), queue)| {
                    let over = self.scene.now() - emitter.linger();
                    (queue.origins.is_empty() || !self.scene.is_enabled(emitter))
                        && store.blocks.iter().all(|block| block.last_death <= over)
                },
            )
    }

    /// Whether the game is still expected to turn something on, or to send a signal or a stop.
    pub fn is_waiting(&self, effect: &CompiledEffect) -> bool {
        let own = &self.scene.plays.own;
        let now = self.scene.now();
        if own.stopped <= now {
            return false;
        }
        let roots = || effect.roots().map(|(_, emitter)| emitter);
        let is_off = |emitter: &CompiledEmitter| !self.scene.is_enabled(emitter);
        let are_all_off = roots().next().is_some() && roots().all(is_off);
        // An emitter that the artist turned off keeps nothing waiting.
        let used = || roots().filter(|emitter| emitter.enabled || !is_off(emitter));
        let is_ended = |emitter: &CompiledEmitter| own.end_of(emitter) <= now;
        let can_come_back = |emitter: &CompiledEmitter| {
            let is_missing = is_off(emitter) || self.muted_from.is_some() || self.was_cleared;
            let has_lost_some = emitter.has_endless && is_missing && emitter.starts_unasked();
            has_lost_some && !is_ended(emitter) || !self.queues[emitter.index].origins.is_empty()
        };

        let only_answers = !used().any(|emitter| emitter.starts == Starts::Cycle);
        let had_finale = used().any(|emitter| emitter.starts_unasked() && is_ended(emitter));
        let awaits_call = |emitter: &CompiledEmitter| {
            let Starts::On(name) = &emitter.starts else {
                return only_answers && emitter.starts == Starts::OnStop;
            };
            let has_come = effect.signal_named(name).and_then(|it| own.heard(it)).is_some();
            only_answers || !(has_come || had_finale)
        };
        are_all_off || used().any(|emitter| can_come_back(emitter) || awaits_call(emitter))
    }
}
