//! Starts and ends the emitters that have no parent.

use super::World;
use crate::math::random::mix;
use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::births::Origin;
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter, Run};
use crate::runtime::store::{Block, Cause, Play};

impl World {
    /// Starts the emitters of the newest play.
    pub fn start_newest(&mut self, effect: &CompiledEffect) {
        self.start_play(effect, self.scene.plays.count() - 1, None);
    }

    /// `place` is the play's, in `Plays::all`. It can be told to leave out the births before `from`.
    pub fn start_play(&mut self, effect: &CompiledEffect, place: usize, from: Option<Ticks>) {
        let plays = &self.scene.plays;
        let seed = self.seed;
        let play = plays.at(place);
        let prewarm = effect.prewarm && play.cause == Cause::Itself;
        let started = effect.roots().filter(|it| plays.starts(place, effect, it.1));
        let runs = started.flat_map(|root| root.1.sides().map(move |side| (root, side)));
        for ((index, emitter), is_mirrored) in runs {
            let queue = &mut self.queues[index];
            let schedule = &emitter.emission;
            let is_main = play.cause != Cause::Trigger;
            let run =
                Run { id: mix(emitter.seed, play.key), start: play.start, is_main, is_mirrored };
            let mut origin = Origin::new(emitter, run, play.pose, play.player_pose);
            if is_main {
                origin.pose = Pose::IDENTITY;
                queue.lead = run.id;
                queue.moved = 0.0;
            }
            if is_mirrored {
                origin.pose = origin.pose.around(Pose::MIRROR);
            }
            origin.play = play.number;
            origin.tint = play.tint;
            origin.next =
                from.unwrap_or(if prewarm { Ticks::ZERO - Ticks::LAST } else { run.start });
            let repeats = schedule.repeats(is_main);
            if repeats {
                origin.stop = Ticks::FOREVER;
            }
            origin.stopped = play.end_of(emitter);
            if play.cause == Cause::Stop && emitter.has_endless {
                // Nothing else would end them.
                origin.stopped = origin.stopped.min(run.start + effect.duration);
            }
            origin.stop = origin.stop.min(origin.stopped + Ticks::ONE).min(Ticks::FOREVER);
            if origin.next >= origin.stop {
                continue;
            }
            if let Some(population) = &emitter.population {
                let start = run.start + schedule.window.start;
                population.reset(queue.populations.add(run), run, seed, start, prewarm && repeats);
            }
            queue.origins.push(origin);
        }
    }

    /// Takes back a stop of the effect's own play.
    pub fn resume(&mut self, effect: &CompiledEffect) {
        self.scene.plays.own.stopped = Ticks::FOREVER;
        for (index, _) in effect.unasked() {
            self.queues[index].pauses = self.queues[index].pauses.wrapping_add(1);
        }
        self.start_play(effect, 0, Some(self.scene.now() + Ticks::ONE));
    }

    /// For a stop that comes before the one that was planned.
    pub fn cancel_coming_outro(&mut self, effect: &CompiledEffect) {
        let now = self.scene.now();
        let plays = &mut self.scene.plays;
        if plays.all().any(|play| play.start > now) {
            for queue in &mut self.queues {
                queue.retain(|origin| plays.get(origin.play).start <= now);
            }
            plays.retain(effect, |play| play.start <= now);
        }
    }

    /// Ends the emission of the chosen plays after `time`, which is now or later. It also begins
    /// the fades of their particles and those particles' descendants.
    pub fn end(
        &mut self,
        effect: &CompiledEffect,
        emitter: &CompiledEmitter,
        time: Ticks,
        is_chosen: &dyn Fn(&Play) -> bool,
    ) {
        let plays = &self.scene.plays;
        let queue = &mut self.queues[emitter.index];
        let is_ended = |play: u32| is_chosen(plays.get(play));
        for origin in queue.origins.iter_mut().filter(|origin| is_ended(origin.play)) {
            origin.stopped = origin.stopped.min(time);
            if emitter.parent.is_none() {
                origin.stop = origin.stop.min(time + Ticks::ONE);
            }
        }
        queue.retain(|origin| origin.next < origin.stop || emitter.parent.is_some());
        if emitter.remembers_stop {
            let store = &mut self.stores[emitter.index];
            store.stop(self.scene.now(), time, emitter.fade_on_stop, is_ended);
            for &child in &emitter.children {
                self.end(effect, &effect.emitters[child], time, is_chosen);
            }
        }
    }

    /// Whether a play has particles, or is still to have some.
    pub fn has_play(&self, effect: &CompiledEffect, number: u32) -> bool {
        effect.emitters.iter().any(|emitter| {
            let seen_since = self.scene.now() - emitter.linger();
            let has =
                |block: &Block| block.alive(seen_since).iter().any(|i| block.play[i] == number);
            self.queues[emitter.index].origins.iter().any(|origin| origin.play == number)
                || self.stores[emitter.index].blocks.iter().any(|block| has(block))
        })
    }

    /// Its later births are there, and its local particles go along.
    pub fn move_trigger(&mut self, effect: &CompiledEffect, number: u32, to: Vec2) {
        let Some(play) = self.scene.plays.trigger_mut(number) else { return };
        let by = to - std::mem::replace(&mut play.pose.position, to);
        let by_in_player = self.scene.pose.inverse().vector(by);
        for emitter in effect.emitters.iter().filter(|it| it.local || it.parent.is_none()) {
            let moved = |pose: Pose| Pose {
                position: pose.position + if emitter.local { by_in_player } else { by },
                ..pose
            };
            for origin in
                self.queues[emitter.index].origins.iter_mut().filter(|it| it.play == number)
            {
                origin.pose = moved(origin.pose);
            }
            for block in self.stores[emitter.index].blocks.iter_mut().filter(|_| emitter.local) {
                let poses = block.pose.all();
                for lane in (0..block.len).filter(|&lane| block.play[lane] == number) {
                    block.pose.set(lane, moved(poses.get(lane)));
                }
            }
        }
    }

    /// Lets go of the plays of which nothing was left at `time`.
    pub fn prune_plays(&mut self, effect: &CompiledEffect, time: Ticks) {
        let emitting = self.queues.iter().flat_map(|queue| &queue.origins).map(|it| it.play);
        let seen = effect.emitters.iter().zip(&self.stores).flat_map(|(emitter, store)| {
            store.blocks.iter().flat_map(move |block| {
                let lanes = if block.play.same().is_some() { 1 } else { block.len };
                block.alive(time - emitter.linger()).iter().take(lanes).map(|i| block.play[i])
            })
        });
        let now = self.scene.now();
        self.scene.plays.prune(effect, now, emitting.chain(seen));
    }
}
