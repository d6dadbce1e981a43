//! One playing copy of an effect: the game's whole interface. This file has its clock.

mod bullets;
mod control;
mod drawing;
mod placing;
mod reading;
#[cfg(feature = "editor")]
mod seamless;
mod triggers;

pub use triggers::TriggerId;

use super::Effect;
use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::compiled::DrawnAs;
use crate::runtime::drawing::Batches;
use crate::runtime::queries::{BlockValues, Contact, Finder, HitIndex, Particle};
use crate::runtime::store::Scene;
use crate::runtime::world::{CatchUp, World};
use control::DEFAULT_TRIGGER_BUDGET;
use drawing::Drawn;

/// A playing copy of an [`Effect`]. Once it has reached its largest size, it allocates nothing.
///
/// Whatever the game feeds in acts from that moment on. A setter ignores a value that is not finite.
///
/// ```
/// let effect = arcspark::load("presets/fountain.ron")?;
/// let (mut played, mut sought) = (effect.play(), effect.play());
/// for _ in 0..144 {
///     played.advance(1.0 / 144.0);
/// }
/// sought.seek(1.0);
/// assert_eq!(played.particles(), sought.particles());
/// # Ok::<(), arcspark::Error>(())
/// ```
#[derive(Debug)]
pub struct Player {
    effect: Effect,
    pub(in crate::runtime) world: World,
    /// The clock has run, so a move is a sweep and no longer a placing.
    has_run: bool,
    opening: Opening,
    /// The game has had the events of time 0.
    has_heard_opening: bool,
    trigger_budget: usize,
    last_trigger: Option<TriggerId>,
    answers: Answers,
}

/// A clone is a snapshot. It has the triggers, signals, kills and targets, and goes on with the same bits.
///
/// ```
/// let mut player = arcspark::load("presets/boss-pattern.ron")?.play();
/// player.advance(1.0);
/// let saved = player.clone();
/// player.advance(5.0);
/// player.clone_from(&saved);
/// assert_eq!(player.time(), 1.0);
/// # Ok::<(), arcspark::Error>(())
/// ```
impl Clone for Player {
    fn clone(&self) -> Self {
        let effect = self.effect.clone();
        let world = self.world.clone();
        Self { effect, world, answers: Answers::default(), ..*self }
    }

    /// It allocates nothing in a player of the same effect that has been as large before.
    fn clone_from(&mut self, source: &Self) {
        if !self.effect.is(&source.effect) {
            *self = source.clone();
            return;
        }
        self.world.clone_from(&source.world);
        self.has_run = source.has_run;
        self.opening = source.opening;
        self.has_heard_opening = source.has_heard_opening;
        self.trigger_budget = source.trigger_budget;
        self.last_trigger = source.last_trigger;
        self.answers.forget();
    }
}

/// The births at time 0 wait, so that a game can place a new player first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Opening {
    Waiting,
    /// They were made to answer a question. A change takes them back.
    Previewed,
    Over,
}

/// What has been worked out for the game's questions.
#[derive(Clone, Debug, Default)]
struct Answers {
    batches: Batches,
    /// What `batches` holds, if that is up to date.
    drawn: Option<Drawn>,
    /// No play that is over still counts against the budget.
    is_pruned: bool,
    /// Most players are never asked, and stay small.
    hits: Option<Box<HitIndex>>,
    finder: Option<Box<Finder>>,
    values: BlockValues,
    particles: Vec<Particle>,
    contacts: Vec<Contact>,
}

impl Answers {
    fn forget(&mut self) {
        self.drawn = None;
        self.is_pruned = false;
        self.forget_hits();
        if let Some(finder) = &mut self.finder {
            finder.forget();
        }
    }

    fn forget_strips(&mut self) {
        if let Some(hits) = &mut self.hits {
            hits.forget_strips();
        }
    }

    fn forget_hits(&mut self) {
        if let Some(hits) = &mut self.hits {
            hits.forget();
        }
    }
}

impl Player {
    pub(super) fn new(effect: Effect) -> Self {
        let mut player = Self {
            world: World::new(&effect.0),
            effect,
            has_run: false,
            opening: Opening::Waiting,
            has_heard_opening: false,
            trigger_budget: DEFAULT_TRIGGER_BUDGET,
            last_trigger: None,
            answers: Answers::default(),
        };
        player.restart();
        player
    }

    /// The effect that it plays.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Seconds since the start. It runs on from cycle to cycle.
    pub fn time(&self) -> f64 {
        self.now().seconds()
    }

    pub(crate) fn now(&self) -> Ticks {
        self.world.scene.now()
    }

    /// Plays on by `seconds`, an `f32` or an `f64`.
    ///
    /// While the game is paused, go on calling it with 0. Hit tests then report only what overlaps, and
    /// a move leaves no particles along its way. A step that is negative or not finite counts as 0.
    pub fn advance(&mut self, seconds: impl Into<f64>) {
        let seconds = Some(seconds.into()).filter(|seconds| seconds.is_finite());
        self.advance_ticks(seconds.map_or(Ticks::ZERO, Ticks::meant_by));
    }

    pub(crate) fn advance_ticks(&mut self, step: Ticks) {
        let time = (self.now() + step).min(Ticks::LAST);
        if time > self.now() {
            self.begin();
            self.has_run = true;
            self.answers.forget();
            self.world.advance_to(&self.effect.0, time);
        } else if self.world.scene.step_began() < self.now() || self.world.scene.is_moving() {
            self.answers.forget_hits();
            self.world.scene.stand_still();
        }
    }

    /// Jumps to a time, forwards or backwards, at a cost that does not depend on the time.
    ///
    /// The result is what playing from 0 would give with the present pose, targets and parameters.
    /// Triggers, signals, kills, a stop and [`set_emitting`](Self::set_emitting) are forgotten, and no
    /// events are raised. A time that is not finite is ignored.
    pub fn seek(&mut self, seconds: impl Into<f64>) {
        let seconds = seconds.into();
        if seconds.is_finite() {
            self.seek_ticks(Ticks::meant_by(seconds));
        }
    }

    pub(crate) fn seek_ticks(&mut self, time: Ticks) {
        self.begin_seek(time);
        self.world.catch_up_silently(&self.effect.0);
    }

    /// A step that costs no more than a seek, because it leaves out events and the paths of hit tests.
    pub(crate) fn skip_to(&mut self, time: Ticks) {
        self.begin_skip(time);
        self.world.catch_up_silently(&self.effect.0);
    }

    /// A seek whose world has yet to catch up.
    pub(super) fn begin_seek(&mut self, time: Ticks) {
        self.restart();
        self.opening = Opening::Over;
        self.world.hold_at(time.clamp(Ticks::ZERO, Ticks::LAST));
        self.world.scene.hold_surroundings();
    }

    /// A skip whose world has yet to catch up.
    pub(super) fn begin_skip(&mut self, time: Ticks) {
        self.begin();
        self.answers.forget();
        self.world.step_to(&self.effect.0, time);
    }

    /// Goes back to time 0 as a new player would, keeping its pose, targets and other settings.
    pub fn restart(&mut self) {
        self.world.scene.plays.reset();
        self.rewind();
        self.has_run = false;
        self.has_heard_opening = false;
        self.world.muted_from = None;
        self.world.scene.hold_surroundings();
        self.world.scene.seamless = None;
    }

    fn rewind(&mut self) {
        self.world.rewind(&self.effect.0);
        self.world.hold_at(Ticks::ZERO);
        if let Some(log) = &mut self.world.log {
            log.clear();
        }
        self.opening = Opening::Waiting;
        self.answers.forget();
    }

    /// Restarts with other random values, so that copies of an effect differ.
    /// The default is the preset's `seed`. Tracks and noise keep the preset's.
    pub fn restart_with_seed(&mut self, seed: u64) {
        self.world.seed = seed;
        self.restart();
    }

    /// Swaps in another effect, such as a reloaded one, and plays it to the present time. It keeps all
    /// that the game has said: the pose, the obstacles, a seed of its own, triggers, a stop and its outro.
    /// It also keeps the signals, targets, parameters and emitters' switches that the new effect has too.
    /// Kills, `clear` and past gaps in the emission are forgotten.
    pub fn set_effect(&mut self, effect: &Effect) {
        let old = std::mem::replace(&mut self.effect, effect.clone());
        self.world.change_effect(&old.0, &effect.0, self.trigger_budget);
        if self.opening == Opening::Over {
            self.answers.forget();
            if let Some(log) = &mut self.world.log {
                log.clear();
            }
            self.world.scene.hold_surroundings();
            self.world.rewind(&effect.0);
            self.world.jump_to(&effect.0, self.now());
        } else {
            self.rewind();
        }
    }

    /// Makes the births at time 0, for a question.
    pub(super) fn preview(&mut self) {
        if self.opening != Opening::Waiting {
            return;
        }
        self.opening = Opening::Previewed;
        let effect = &self.effect.0;
        if effect.prewarm {
            self.world.jump_to(effect, Ticks::ZERO - Ticks::ONE);
            self.world.hold_at(Ticks::ZERO);
        }
        self.world
            .catch_up(effect, CatchUp { since: Ticks::ZERO, reports: !self.has_heard_opening });
    }

    fn withdraw_preview(&mut self) {
        if self.opening == Opening::Previewed {
            self.rewind();
        }
    }

    /// Makes the births at time 0 for good.
    pub(super) fn begin(&mut self) {
        self.preview();
        self.opening = Opening::Over;
    }

    /// For a change that acts from now on.
    fn scene_mut(&mut self) -> &mut Scene {
        self.withdraw_preview();
        self.answers.drawn = None;
        if self.effect.0.follows_scene {
            self.answers.forget_hits();
        }
        &mut self.world.scene
    }
}
