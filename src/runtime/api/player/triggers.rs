//! Triggers, and what a game can do with one of them.

use super::{DrawnAs, Player, Vec2};
use crate::Cue;
use crate::runtime::store::Cause;
use crate::runtime::world::CatchUp;
use crate::runtime::{OverBudget, UnknownName};

/// The handle of one trigger, from [`Player::last_trigger`]. It is never 0, and it holds in snapshots too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TriggerId(pub u32);

impl Player {
    /// Plays one more cycle of the effect at a place in the world, with fresh random values.
    /// A [`Cue`] in place of the position also gives it a text, a tint, targets and more.
    /// Emitters that wait for a signal or a stop have no part in it.
    /// For a player that only answers triggers, call [`stop_emitting`](Self::stop_emitting) first.
    ///
    /// # Errors
    /// If it would pass the budget. Each trigger counts as the most particles that it could have,
    /// until nothing is left of it.
    pub fn trigger<'a>(&mut self, cue: impl Into<Cue<'a>>) -> Result<(), OverBudget> {
        self.begin();
        let particles = self.effect.0.cost.trigger_particles;
        self.make_room(|load, budget| load.triggers + particles <= budget)?;
        let effect = &self.effect.0;
        let cue = cue.into();
        let scene = &mut self.world.scene;
        let now = scene.now();
        let play = scene.plays.add(Cause::Trigger, now, effect);
        play.take_cue(&cue, effect, scene.pose);
        self.last_trigger = Some(TriggerId(play.number));
        self.world.start_newest(effect);
        for emitter in &effect.emitters {
            if let (DrawnAs::Label(compiled_text), Some(text)) = (&emitter.look.drawn_as, cue.text)
            {
                compiled_text.face.make_room();
                compiled_text.face.add_for_game(text);
            }
        }
        self.world.catch_up(effect, CatchUp::reported(now));
        self.answers.drawn = None;
        self.answers.forget_strips();
        Ok(())
    }

    /// The handle of the last trigger that was played.
    ///
    /// ```
    /// let mut salvo = arcspark::load("presets/homing-salvo.ron")?.play();
    /// salvo.trigger([0.0, 0.0])?;
    /// let mine = salvo.last_trigger().expect("one was played");
    /// salvo.move_trigger(mine, [40.0, 0.0]);
    /// salvo.set_trigger_target(mine, "enemy", [300.0, 90.0])?;
    /// assert!(salvo.stop_trigger(mine));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_trigger(&self) -> Option<TriggerId> {
        self.last_trigger
    }

    fn is_playing(&mut self, trigger: TriggerId) -> bool {
        let effect = &self.effect.0;
        let plays = &mut self.world.scene.plays;
        let Some(play) = plays.trigger_mut(trigger.0) else { return false };
        play.has_markers_ahead(effect) || self.world.has_play(effect, trigger.0)
    }

    /// Moves one trigger in the world, with its `Local` particles. Returns false if it is over.
    pub fn move_trigger(&mut self, trigger: TriggerId, position: [f32; 2]) -> bool {
        let is_playing = self.is_playing(trigger);
        if is_playing && Vec2::from(position).is_finite() {
            self.world.move_trigger(&self.effect.0, trigger.0, position.into());
            self.answers.forget();
        }
        is_playing
    }

    /// Gives one trigger its own place for a target. Returns false if it is over.
    ///
    /// # Errors
    /// If the effect has no such target.
    pub fn set_trigger_target(
        &mut self,
        trigger: TriggerId,
        name: &str,
        position: [f32; 2],
    ) -> Result<bool, UnknownName> {
        let index = self.effect.target_named(name)?;
        let is_playing = self.is_playing(trigger);
        if Vec2::from(position).is_finite()
            && let Some(play) = self.scene_mut().plays.trigger_mut(trigger.0)
        {
            play.set_target(index, position.into());
        }
        Ok(is_playing)
    }

    /// As [`stop_emitting`](Self::stop_emitting), for one trigger. Returns false if it is over.
    pub fn stop_trigger(&mut self, trigger: TriggerId) -> bool {
        let is_playing = self.is_playing(trigger);
        let now = self.now();
        let Some(play) = self.world.scene.plays.trigger_mut(trigger.0) else { return false };
        play.stopped = play.stopped.min(now);
        for (_, emitter) in self.effect.0.roots() {
            self.world.end(&self.effect.0, emitter, now, &|play| play.number == trigger.0);
        }
        self.catch_up_now();
        is_playing
    }
}
