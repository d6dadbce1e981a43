//! Starting and ending particles.

use super::{DrawnAs, Opening, Origin, Player, Run, Ticks, mix};
use crate::Cue;
use crate::effect::Starts;
use crate::runtime::world::CatchUp;
use crate::runtime::{OverBudget, SignalError, UnknownName};
use std::collections::VecDeque;

pub(super) const DEFAULT_TRIGGER_BUDGET: usize = 1_000_000;

impl Player {
    /// Plays one more cycle of the effect at a place in the world, with fresh random values.
    /// A [`Cue`] in place of the position also gives it a text, a tint, targets and more.
    /// Emitters that wait for a signal or a stop have no part in it.
    /// For a player that only answers triggers, call [`stop_emitting`](Self::stop_emitting) first.
    ///
    /// # Errors
    /// If it would pass the budget. Each trigger counts as the most particles that it could have,
    /// for as long as it could last.
    pub fn trigger<'a>(&mut self, cue: impl Into<Cue<'a>>) -> Result<(), OverBudget> {
        self.begin();
        let (effect, now) = (&self.effect.0, self.now());
        let (cue, triggers) = (cue.into(), &mut self.world.scene.triggers);
        triggers.forget_until(now);
        if (triggers.len() + 1) as f64 * effect.cost.trigger_particles > self.trigger_budget as f64
        {
            return Err(OverBudget { budget: self.trigger_budget });
        }
        let number = triggers.add(&cue, effect, now);
        let player = self.world.scene.pose;
        let pose = cue.pose(player);
        for (index, emitter) in effect.unasked() {
            let run = Run { id: mix(emitter.seed, number), start: now, is_main: false };
            let origin = Origin::new(emitter, run, pose, player);
            self.world.queues[index].origins.push(Origin {
                cue: number as u32,
                tint: cue.tint,
                ..origin
            });
        }
        for emitter in &effect.emitters {
            if let (DrawnAs::Label(compiled_text), Some(text)) = (&emitter.look.drawn_as, cue.text)
            {
                compiled_text.face.make_room();
                compiled_text.face.add_for_game(text);
            }
        }
        self.world.catch_up(effect, CatchUp::reported(now));
        self.answers.is_drawn = false;
        Ok(())
    }

    /// Ends the emitters whose `until` is this signal, and then starts those that wait for it.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/charge-shot.ron")?.play();
    /// player.advance(2.0);
    /// player.signal("release")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no such signal, or if it would pass the budget, which counts as for triggers.
    pub fn signal(&mut self, name: &str) -> Result<(), SignalError> {
        let index = self.effect.signal_named(name).map_err(SignalError::Unknown)?;
        self.begin();
        let (effect, now) = (&self.effect.0, self.now());
        self.signal_ends.resize_with(effect.signals.len(), VecDeque::new);
        let mut particles = effect.signals[index].particles;
        for (ends, signal) in self.signal_ends.iter_mut().zip(&effect.signals) {
            ends.drain(..ends.partition_point(|end| *end <= now));
            particles += ends.len() as f64 * signal.particles;
        }
        // A signal that only ends emitters is never refused, and neither is the first.
        let is_first = self.signal_ends.iter().all(VecDeque::is_empty);
        if effect.signals[index].particles > 0.0 {
            if particles > self.trigger_budget as f64 && !is_first {
                return Err(SignalError::OverBudget(OverBudget { budget: self.trigger_budget }));
            }
            self.signal_ends[index].push_back(now + effect.signals[index].time);
        }
        for (index, _) in
            effect.roots().filter(|(_, emitter)| emitter.until.as_deref() == Some(name))
        {
            self.world.stop(effect, index);
            self.world.queues[index].is_ended = true;
        }
        self.world.start_asked(effect, |starts| matches!(starts, Starts::On(own) if own == name));
        self.catch_up_now();
        Ok(())
    }

    fn catch_up_now(&mut self) {
        self.world.catch_up(&self.effect.0, CatchUp::reported(self.world.scene.now()));
        self.answers.forget();
    }

    /// How many particles triggers may have at once, and signals as many again. The default is 1,000,000.
    pub fn set_trigger_budget(&mut self, particles: usize) {
        self.trigger_budget = particles;
    }

    /// Stops the effect and its triggers so far from emitting. Live particles play out, and still
    /// start their sub-emitters. `fade_on_stop` begins, and `OnStop` emitters start, unless the player
    /// is new.
    pub fn stop_emitting(&mut self) {
        self.withdraw_preview();
        let (first_free_tick, is_first) = (self.first_free_tick(), self.stopped.is_none());
        let has_begun = std::mem::replace(&mut self.opening, Opening::Over) == Opening::Over;
        self.stopped.get_or_insert(first_free_tick);
        let effect = &self.effect.0;
        // A second stop leaves the outro of the first to finish.
        for (index, _) in
            effect.roots().filter(|(_, emitter)| is_first || emitter.starts != Starts::OnStop)
        {
            self.world.stop(effect, index);
        }
        if has_begun {
            if is_first {
                self.world.start_asked(effect, |starts| *starts == Starts::OnStop);
            }
            self.catch_up_now();
        }
    }

    /// The first time whose births have not been made for good.
    fn first_free_tick(&self) -> Ticks {
        if self.opening == Opening::Over {
            self.now() + Ticks::ONE
        } else {
            Ticks::ZERO - Ticks::FOREVER
        }
    }

    /// Turns the effect's emission off and on, like a tap. The default is on. The clock runs on, live
    /// particles are untouched, and triggers still play. A loop that is off does not finish.
    ///
    /// Turning it on also takes back [`stop_emitting`](Self::stop_emitting).
    pub fn set_emitting(&mut self, emitting: bool) {
        if emitting && self.stopped.take().is_some() {
            self.world.start_unasked(&self.effect.0, self.world.scene.now() + Ticks::ONE);
        }
        if emitting == self.world.muted_from.is_some() {
            self.withdraw_preview();
            self.world.muted_from = (!emitting).then(|| self.first_free_tick());
        }
    }

    /// False after [`set_emitting`](Self::set_emitting) has turned it off, or after a stop.
    pub fn is_emitting(&self) -> bool {
        self.stopped.is_none() && self.world.muted_from.is_none()
    }

    /// Turns one emitter's births off or on, in place of its `enabled` in the preset.
    ///
    /// # Errors
    /// If the effect has no such emitter.
    pub fn set_emitter_enabled(&mut self, name: &str, enabled: bool) -> Result<(), UnknownName> {
        let index = self.effect.emitters().position(|known| known == name);
        let index =
            index.ok_or_else(|| UnknownName::new("emitter", name, self.effect.emitters()))?;
        if self.world.scene.enabled[index] != Some(enabled) {
            self.scene_mut().enabled[index] = Some(enabled);
        }
        Ok(())
    }

    /// Removes every particle and trail without a death. The effect goes on emitting.
    pub fn clear(&mut self) {
        self.begin();
        self.answers.forget();
        self.signal_ends.iter_mut().for_each(VecDeque::clear);
        let emitters = self.world.stores.iter_mut().zip(&mut self.world.queues);
        for ((store, queue), emitter) in emitters.zip(&self.effect.0.emitters) {
            store.clear();
            queue.retain(|_| emitter.parent.is_none());
        }
        if self
            .world
            .queues
            .iter()
            .flat_map(|queue| &queue.origins)
            .all(|origin| origin.run.is_main)
        {
            self.world.scene.triggers.forget_until(Ticks(i64::MAX));
        }
    }

    /// Kills a particle now, which raises its death. Returns false if it is not alive.
    pub fn kill(&mut self, id: u64) -> bool {
        self.preview();
        let Some(address) = self.answers.finder.get_or_insert_default().find(&self.world, id)
        else {
            return false;
        };
        self.begin();
        self.answers.is_drawn = false;
        self.world.kill(&self.effect.0, address)
    }
}
