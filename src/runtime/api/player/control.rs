//! Starting and ending particles. `docs/runtime.md` has a table of what each call does to each
//! kind of emitter.

use super::{Opening, Player, Ticks};
use crate::runtime::store::{Cause, Load, Play};
use crate::runtime::world::CatchUp;
use crate::runtime::{OverBudget, SignalError, UnknownName};

pub(super) const DEFAULT_TRIGGER_BUDGET: usize = 1_000_000;

/// Before every birth, even those of a prewarmed effect.
const BEFORE_ALL: Ticks = Ticks(-Ticks::FOREVER.0);

impl Player {
    /// Plays that are over give their part of the budget back when it is needed.
    pub(super) fn make_room(&mut self, fits: impl Fn(Load, f64) -> bool) -> Result<(), OverBudget> {
        let effect = &self.effect.0;
        let world = &mut self.world;
        let budget = self.trigger_budget;
        if world.scene.plays.is_overgrown() {
            world.prune_plays(effect, world.scene.sweep_began());
        }
        if !fits(world.scene.plays.load, budget as f64) && !self.answers.is_pruned {
            world.prune_plays(effect, world.scene.now());
            self.answers.is_pruned = true;
        }
        if fits(world.scene.plays.load, budget as f64) {
            Ok(())
        } else {
            Err(OverBudget { budget })
        }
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
        let signal = self.effect.signal_named(name).map_err(SignalError::Unknown)?;
        self.begin();
        let particles = self.effect.0.signals[signal].particles;
        // A signal that only ends emitters is never refused, and neither is the first.
        self.make_room(|load, budget| {
            particles == 0.0 || load.signals == 0.0 || load.signals + particles <= budget
        })
        .map_err(SignalError::OverBudget)?;
        let effect = &self.effect.0;
        let now = self.now();
        self.world.scene.plays.hear(signal, now);
        for (_, emitter) in effect.roots().filter(|it| it.1.until.contains(&signal)) {
            self.world.end(effect, emitter, now, &|_| true);
        }
        self.world.scene.plays.add(Cause::Signal(signal), now, effect);
        self.world.start_newest(effect);
        self.catch_up_now();
        Ok(())
    }

    pub(super) fn catch_up_now(&mut self) {
        self.world.catch_up(&self.effect.0, CatchUp::reported(self.world.scene.now()));
        self.answers.forget();
    }

    /// How many particles triggers may have at once, and signals as many again. The default is 1,000,000.
    pub fn set_trigger_budget(&mut self, particles: usize) {
        self.trigger_budget = particles;
    }

    /// Stops the effect, and its triggers and signals so far, from emitting. Live particles play out, and
    /// still start their sub-emitters. `fade_on_stop` begins, and `endless` particles without it die.
    /// `OnStop` emitters start, unless the player is new.
    pub fn stop_emitting(&mut self) {
        self.withdraw_preview();
        let has_begun = std::mem::replace(&mut self.opening, Opening::Over) == Opening::Over;
        self.stop_after(if has_begun { self.now() } else { BEFORE_ALL });
        if has_begun {
            self.catch_up_now();
        }
    }

    /// Makes the effect stop by itself as its present cycle ends, so that a loop plays once and finishes.
    /// An effect that ends by itself plays as it would have.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/fire.ron")?.play();
    /// player.stop_after_cycle();
    /// player.advance(60.0);
    /// assert!(player.is_finished());
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    pub fn stop_after_cycle(&mut self) {
        let effect = &self.effect.0;
        let now = self.now();
        let goes_on = effect.roots().any(|it| it.1.has_endless) || !effect.signals.is_empty();
        if effect.looping || goes_on {
            let cycles = if effect.looping { now.split(effect.duration).0 + 1 } else { 1 };
            let last_tick = effect.duration * cycles - Ticks::ONE;
            self.withdraw_preview();
            self.stop_after(last_tick.max(now));
            if self.opening == Opening::Over {
                self.catch_up_now();
            }
        }
    }

    /// `time` is the last at which anything is born.
    fn stop_after(&mut self, time: Ticks) {
        let effect = &self.effect.0;
        let now = self.now();
        // A second stop leaves the outro of the first to finish.
        let is_first = time < self.world.scene.plays.own.stopped && !self.is_stopped();
        if is_first {
            self.world.cancel_coming_outro(effect);
        }
        let is_chosen = |play: &Play| play.cause != Cause::Stop;
        for play in self.world.scene.plays.all_mut().filter(|play| is_chosen(play)) {
            play.stopped = play.stopped.min(time);
        }
        for (_, emitter) in effect.roots() {
            self.world.end(effect, emitter, time, &is_chosen);
        }
        if is_first && time >= now {
            self.world.scene.plays.add(Cause::Stop, time, effect);
            self.world.start_newest(effect);
        }
    }

    fn is_stopped(&self) -> bool {
        self.world.scene.plays.own.stopped <= self.now()
    }

    /// Turns the effect's emission off and on, like a tap. The default is on. The clock runs on, and
    /// triggers still play. Off ends `endless` particles, as a stop does, and on brings them back.
    /// Other particles are untouched. A loop that is off does not finish.
    ///
    /// Turning it on also takes back [`stop_emitting`](Self::stop_emitting).
    pub fn set_emitting(&mut self, emitting: bool) {
        let resumes = emitting && self.is_stopped();
        if !resumes && emitting == self.world.muted_from.is_none() {
            return;
        }
        self.withdraw_preview();
        let next = if self.opening == Opening::Over { self.now() + Ticks::ONE } else { BEFORE_ALL };
        self.world.muted_from = (!emitting).then_some(next);
        if resumes {
            self.world.resume(&self.effect.0);
        }
        self.switch_endless(None, emitting);
    }

    /// False after [`set_emitting`](Self::set_emitting) has turned it off, or after a stop.
    pub fn is_emitting(&self) -> bool {
        !self.is_stopped() && self.world.muted_from.is_none()
    }

    /// Turns one emitter or one folder off or on, in place of its `enabled` in the preset. It acts on that emitter as
    /// [`set_emitting`](Self::set_emitting) does on all, and it also holds for the births of triggers.
    ///
    /// # Errors
    /// If the effect has no such emitter.
    pub fn set_emitter_enabled(&mut self, name: &str, enabled: bool) -> Result<(), UnknownName> {
        let is_named = self.effect.emitters_named(&[name])?;
        for index in (0..self.effect.0.emitters.len()).filter(|&index| is_named[index]) {
            let was_enabled = self.world.scene.is_enabled(&self.effect.0.emitters[index]);
            if self.world.scene.switches[index].enabled != Some(enabled) {
                self.scene_mut().switches[index].enabled = Some(enabled);
            }
            if enabled != was_enabled {
                self.switch_endless(Some(index), enabled);
            }
        }
        Ok(())
    }

    fn switch_endless(&mut self, top: Option<usize>, on: bool) {
        if self.opening != Opening::Over {
            return;
        }
        if on {
            self.world.bring_back(&self.effect.0, top);
        } else {
            self.world.switch_off(&self.effect.0, top);
        }
        self.answers.forget();
    }

    /// Removes every particle and trail without a death. The effect goes on emitting, so its `endless`
    /// particles are back after the next step.
    pub fn clear(&mut self) {
        self.begin();
        self.answers.forget();
        self.world.clear(&self.effect.0);
    }

    /// Kills a particle now, which raises its death. It returns true once for each particle that
    /// [`hits`](Self::hits) can report, even if that has already died in the last step.
    pub fn kill(&mut self, id: u64) -> bool {
        self.preview();
        let Some(address) = self.answers.finder.get_or_insert_default().find(&self.world, id)
        else {
            return false;
        };
        self.begin();
        self.answers.drawn = None;
        self.answers.is_pruned = false;
        self.answers.forget_strips();
        self.world.kill(&self.effect.0, address)
    }
}
