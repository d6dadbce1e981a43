//! Moves the clock on, by a step of any length.

use super::{CatchUp, CompiledEffect, Ticks, View, World};
use crate::simd::prefetch;

/// Hit tests see no further back into a step than this.
const MAX_LOOK_BACK: Ticks = Ticks(Ticks::SECOND.0 * 60);

/// The events of a step that takes more slices than this are dropped.
const MAX_SLICES: usize = 1024;

impl World {
    pub fn advance_to(&mut self, effect: &CompiledEffect, end: Ticks) {
        self.prefetch();
        if let Some(log) = &mut self.log {
            log.begin_step();
        }
        if std::mem::take(&mut self.was_cleared) {
            self.bring_back(effect, None);
        }
        let step = end - self.scene.now();
        self.push_particles(effect, step);
        for target in &mut self.scene.targets {
            target.begin_step(step, end);
        }
        let last_part = end - effect.cost.slice.min(MAX_LOOK_BACK);
        if last_part > self.scene.now() {
            self.pass_time(effect, last_part, end);
        }
        self.play_to(effect, end);
    }

    /// Among many small players, each is out of the cache when its turn comes.
    #[inline(always)]
    fn prefetch(&self) {
        prefetch(&self.scene);
        for (store, queue) in self.stores.iter().zip(&self.queues) {
            if let Some(origin) = queue.origins.first() {
                prefetch(&origin.next);
            }
            for block in store.blocks.iter().take(2) {
                block.prefetch();
                prefetch(&block.death);
            }
        }
    }

    /// Goes to `time` in a long step that goes on to `end`: in slices while the game can hear of
    /// their events, and then in one jump.
    #[cold]
    fn pass_time(&mut self, effect: &CompiledEffect, time: Ticks, end: Ticks) {
        let began = self.scene.now();
        let from = self.scene.reached_pose();
        let to = self.scene.pose;
        let pose_at = |time: Ticks| from.toward(to, (time - began).fraction_of(end - began) as f32);
        for _ in 0..MAX_SLICES {
            if self.scene.now() < time && self.is_heard() {
                let next = if self.is_idle(effect) {
                    time
                } else {
                    time.min(self.scene.now() + effect.cost.slice)
                };
                self.scene.pose = pose_at(next);
                self.play_to(effect, next);
            }
        }
        if self.scene.now() < time {
            if let Some(log) = &mut self.log {
                log.has_dropped = true;
            }
            self.scene.pose = pose_at(time);
            self.step_to(effect, time);
            self.catch_up_silently(effect);
        }
        self.scene.pose = to;
    }

    fn is_heard(&self) -> bool {
        self.log.as_ref().is_some_and(|log| !log.has_dropped)
    }

    fn play_to(&mut self, effect: &CompiledEffect, time: Ticks) {
        let how = CatchUp { since: self.scene.now(), reports: self.is_heard() };
        self.step_to(effect, time);
        self.catch_up(effect, how);
        self.end_strays(effect, how);
        if let Some(log) = &mut self.log {
            log.keep_within_limit();
        }
    }

    /// Without events, and only the particles that are still there now are born.
    pub fn catch_up_silently(&mut self, effect: &CompiledEffect) {
        let how = CatchUp::silent(self.scene.now());
        self.catch_up(effect, how);
        self.end_strays(effect, how);
    }

    /// As though the effect had always stood where it is. The world must have been rewound.
    pub fn jump_to(&mut self, effect: &CompiledEffect, time: Ticks) {
        self.hold_at(time);
        self.catch_up_silently(effect);
    }

    pub fn hold_at(&mut self, time: Ticks) {
        self.scene.hold_at(time);
        self.fall_behind();
    }

    /// Hit tests can still see what has died since their sweep began.
    pub fn step_to(&mut self, effect: &CompiledEffect, time: Ticks) {
        let before = self.scene.last_step;
        let now = self.scene.now();
        let was_long = now - self.scene.step_began() > Ticks::SECOND;
        self.scene.step_to(time);
        let sweep_began = self.scene.sweep_began();
        // The particles are read as the last step left them.
        let after = std::mem::replace(&mut self.scene.last_step, before);
        for (emitter, store) in effect.emitters.iter().zip(&mut self.stores) {
            store.retire(sweep_began - emitter.linger());
            if was_long {
                store.shrink();
            }
            // For other stepped particles, `Steps::show` sees to this.
            if emitter.has_physics() && emitter.flight.is_guided() && sweep_began == now {
                for block in &mut store.blocks {
                    let view = View { effect, emitter, scene: &self.scene, block };
                    let position = view.position(&view.now());
                    if let Some(steps) = &mut block.steps {
                        steps.swept_from = position;
                    }
                }
            }
        }
        self.scene.last_step = after;
        self.fall_behind();
    }

    fn fall_behind(&mut self) {
        for store in &mut self.stores {
            store.caught_up = 0;
        }
        for queue in &mut self.queues {
            queue.caught_up = 0;
        }
    }

    fn push_particles(&mut self, effect: &CompiledEffect, step: Ticks) {
        let now = self.scene.now();
        self.scene.obstacles.begin_step(now, step);
        if self.scene.obstacles.moved.is_empty() {
            return;
        }
        for (emitter, store) in effect.emitters.iter().zip(&mut self.stores) {
            let Some(collision) = &emitter.collision else { continue };
            for block in &mut store.blocks {
                let Some(mut steps) = block.steps.take() else { continue };
                let collided = steps
                    .be_pushed(&View { effect, emitter, scene: &self.scene, block }, collision);
                block.take_back(steps, collided);
            }
        }
    }
}
