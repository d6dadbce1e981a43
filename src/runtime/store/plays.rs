//! Each playing of the effect: its own, and those that triggers, signals and a stop have started.
//! They say all that is needed to start its emitters again, as a reload does.

use super::Cue;
use crate::effect::Starts;
use crate::math::{Pose, Ticks, Vec2, clone_fields, clone_with_spare};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter, ParameterValue};

/// So many plays are kept before any are looked at to see if they are over.
const MIN_KEPT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The effect plays by itself.
    Itself,
    Trigger,
    /// A place in the effect's signals.
    Signal(usize),
    Stop,
}

#[derive(Debug)]
pub struct Play {
    /// Its particles carry this. The effect's own play is 0.
    pub number: u32,
    pub cause: Cause,
    /// With an emitter's seed, it decides the random values.
    pub key: u64,
    pub start: Ticks,
    /// The last time at which it has births, or [`Ticks::FOREVER`].
    pub stopped: Ticks,
    /// The first tick whose markers have yet to be raised.
    pub marked_until: Ticks,
    /// When each signal first came, after the start.
    heard: Vec<(usize, Ticks)>,
    /// A trigger's pose in the world, and the player's at that time.
    pub pose: Pose,
    pub player_pose: Pose,
    pub tint: [f32; 3],
    has_text: bool,
    text: String,
    /// Each with its place in the effect's list.
    targets: Vec<(usize, Vec2)>,
    parameters: Vec<(usize, ParameterValue)>,
    is_needed: bool,
}

clone_fields!(Play:
    number cause key start stopped marked_until heard pose player_pose tint has_text text targets
    parameters is_needed
);

impl Default for Play {
    fn default() -> Self {
        Self {
            number: 0,
            cause: Cause::Itself,
            key: 0,
            start: Ticks::ZERO,
            stopped: Ticks::FOREVER,
            marked_until: Ticks::ZERO,
            heard: Vec::new(),
            pose: Pose::IDENTITY,
            player_pose: Pose::IDENTITY,
            tint: [1.0; 3],
            has_text: false,
            text: String::new(),
            targets: Vec::new(),
            parameters: Vec::new(),
            is_needed: false,
        }
    }
}

fn last_given<T: Copy>(given: &[(usize, T)], index: usize) -> Option<T> {
    given.iter().rfind(|given| given.0 == index).map(|given| given.1)
}

/// Gives each entry its new place, and drops those that have none.
fn renumber<T>(entries: &mut Vec<(usize, T)>, place: impl Fn(usize, &mut T) -> Option<usize>) {
    entries.retain_mut(|(index, value)| place(*index, value).map(|new| *index = new).is_some());
}

impl Play {
    pub fn target(&self, index: usize) -> Option<Vec2> {
        last_given(&self.targets, index)
    }

    pub fn parameter(&self, index: usize) -> Option<ParameterValue> {
        last_given(&self.parameters, index)
    }

    pub fn text(&self) -> Option<&str> {
        self.has_text.then_some(&self.text)
    }

    pub fn heard(&self, signal: usize) -> Option<Ticks> {
        last_given(&self.heard, signal)
    }

    /// Whether turning the emission off acts on it.
    pub fn obeys_switches(&self) -> bool {
        matches!(self.cause, Cause::Itself | Cause::Signal(_))
    }

    /// When a stop or its `until` ends an emitter, or [`Ticks::FOREVER`].
    pub fn end_of(&self, emitter: &CompiledEmitter) -> Ticks {
        emitter.until.iter().filter_map(|&signal| self.heard(signal)).fold(self.stopped, Ticks::min)
    }

    /// Whether it has yet to come to a marker of the timeline or of a track.
    pub fn has_markers_ahead(&self, effect: &CompiledEffect) -> bool {
        let end = match self.cause {
            _ if effect.markers_end == Ticks::ZERO => return false,
            Cause::Itself if effect.looping => Ticks::FOREVER,
            Cause::Itself | Cause::Trigger => self.start + effect.markers_end,
            Cause::Signal(_) | Cause::Stop => return false,
        };
        self.marked_until < end && self.marked_until <= self.stopped
    }

    pub fn set_target(&mut self, index: usize, place: Vec2) {
        self.targets.retain(|target| target.0 != index);
        self.targets.push((index, place));
    }

    /// The most particles that it has at once.
    pub fn particles(&self, effect: &CompiledEffect) -> f64 {
        match self.cause {
            Cause::Trigger => effect.cost.trigger_particles,
            Cause::Signal(signal) => effect.signals[signal].particles,
            Cause::Itself | Cause::Stop => 0.0,
        }
    }

    /// Makes it a new play that keeps its memory.
    fn reset(&mut self) {
        let Self { mut heard, mut text, mut targets, mut parameters, .. } = std::mem::take(self);
        heard.clear();
        text.clear();
        targets.clear();
        parameters.clear();
        *self = Self { heard, text, targets, parameters, ..Self::default() };
    }

    pub fn take_cue(&mut self, cue: &Cue<'_>, effect: &CompiledEffect, player_pose: Pose) {
        self.pose = cue.pose(player_pose);
        self.player_pose = player_pose;
        self.tint = cue.tint;
        self.has_text = cue.text.is_some();
        self.text.push_str(cue.text.unwrap_or_default());
        self.targets.extend(cue.targets.iter().filter_map(|&(name, at)| {
            Some((effect.target_named(name)?, Vec2::from(at))).filter(|it| it.1.is_finite())
        }));
        self.parameters.extend(cue.parameters.iter().filter_map(|&(name, value)| {
            let index = effect.parameter_for(name, value)?;
            Some((index, effect.parameters[index].clamped(value)?))
        }));
    }

    /// False if the new effect lacks the signal that started it.
    fn change_effect(&mut self, old: &CompiledEffect, new: &CompiledEffect) -> bool {
        let signal = |index: usize| new.signal_named(&old.signals[index].name);
        renumber(&mut self.heard, |index, _| signal(index));
        renumber(&mut self.targets, |index, _| new.target_named(&old.targets[index].0));
        renumber(&mut self.parameters, |index, value| {
            let index = new.parameter_for(&old.parameters[index].name, *value)?;
            *value = new.parameters[index].clamped(*value)?;
            Some(index)
        });
        if let Cause::Signal(index) = &mut self.cause {
            let Some(found) = signal(*index) else { return false };
            *index = found;
        }
        true
    }
}

/// The particles that plays count as, against each of the two budgets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub triggers: f64,
    pub signals: f64,
}

impl Load {
    fn add(&mut self, play: &Play, effect: &CompiledEffect) {
        match play.cause {
            Cause::Trigger => self.triggers += play.particles(effect),
            _ => self.signals += play.particles(effect),
        }
    }
}

#[derive(Debug, Default)]
pub struct Plays {
    pub own: Play,
    /// In the order of their numbers.
    others: Vec<Play>,
    /// Kept so that a steady stream of triggers allocates nothing.
    spare: Vec<Play>,
    last_number: u32,
    /// How many triggers there have been, and how many signals and stops.
    triggers: u64,
    asked: u64,
    /// How many were left after the last pruning.
    kept: usize,
    pub load: Load,
}

impl Clone for Plays {
    fn clone(&self) -> Self {
        Self { own: self.own.clone(), others: self.others.clone(), spare: Vec::new(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { own, others, spare: _, last_number, triggers, asked, kept, load } = source;
        self.own.clone_from(own);
        clone_with_spare(&mut self.others, others, &mut self.spare);
        self.last_number = *last_number;
        self.triggers = *triggers;
        self.asked = *asked;
        self.kept = *kept;
        self.load = *load;
    }
}

impl Plays {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Play> {
        std::iter::once(&self.own).chain(&self.others)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Play> {
        std::iter::once(&mut self.own).chain(&mut self.others)
    }

    pub fn count(&self) -> usize {
        1 + self.others.len()
    }

    /// By its place in [`all`](Self::all).
    pub fn at(&self, place: usize) -> &Play {
        place.checked_sub(1).map_or(&self.own, |place| &self.others[place])
    }

    pub fn has_triggers(&self) -> bool {
        self.triggers > 0
    }

    fn place_of(&self, number: u32) -> Option<usize> {
        let first = self.others.first().filter(|_| number != 0)?.number;
        let after_first = |number: u32| number.wrapping_sub(first);
        self.others.binary_search_by_key(&after_first(number), |it| after_first(it.number)).ok()
    }

    /// The effect's own play stands in for one that is over.
    #[inline]
    pub fn get(&self, number: u32) -> &Play {
        self.place_of(number).map_or(&self.own, |place| &self.others[place])
    }

    pub fn trigger_mut(&mut self, number: u32) -> Option<&mut Play> {
        let place = self.place_of(number)?;
        Some(&mut self.others[place]).filter(|play| play.cause == Cause::Trigger)
    }

    /// The numbers go on, so that the handle of an old trigger never names a new one.
    pub fn reset(&mut self) {
        self.own.reset();
        self.spare.extend(self.others.drain(..).rev());
        self.triggers = 0;
        self.asked = 0;
        self.kept = 0;
        self.load = Load::default();
    }

    pub fn add(&mut self, cause: Cause, start: Ticks, effect: &CompiledEffect) -> &mut Play {
        let mut new = self.spare.pop().unwrap_or_default();
        new.reset();
        self.last_number = self.last_number.checked_add(1).unwrap_or(1);
        new.number = self.last_number;
        new.cause = cause;
        new.start = start;
        new.marked_until = start;
        new.key = if cause == Cause::Trigger {
            self.triggers += 1;
            self.triggers
        } else {
            self.asked += 1;
            !self.asked
        };
        if matches!(cause, Cause::Signal(_)) && self.own.stopped > start {
            new.stopped = self.own.stopped;
        }
        self.load.add(&new, effect);
        self.others.push_mut(new)
    }

    pub fn hear(&mut self, signal: usize, now: Ticks) {
        for play in self.all_mut().filter(|play| play.heard(signal).is_none()) {
            play.heard.push((signal, now));
        }
    }

    /// Whether the play at `place` starts this emitter. One that is being held goes on as it is.
    pub fn starts(&self, place: usize, effect: &CompiledEffect, emitter: &CompiledEmitter) -> bool {
        let play = self.at(place);
        match (play.cause, &emitter.starts) {
            (Cause::Itself | Cause::Trigger, Starts::Cycle | Starts::Once) => true,
            (Cause::Stop, Starts::OnStop) => true,
            (Cause::Signal(signal), Starts::On(name)) if effect.signals[signal].name == *name => {
                let can_be_held = emitter.is_held && (effect.looping || emitter.has_endless);
                let last = || self.others[..place - 1].iter().rfind(|it| it.cause == play.cause);
                !(can_be_held && last().is_some_and(|it| it.end_of(emitter) > play.start))
            }
            _ => false,
        }
    }

    /// Whether it has doubled since it was last pruned.
    pub fn is_overgrown(&self) -> bool {
        self.others.len() >= MIN_KEPT + 2 * self.kept
    }

    /// Keeps the plays of these numbers, and those whose endless particles can still come back.
    pub fn prune(&mut self, effect: &CompiledEffect, now: Ticks, used: impl Iterator<Item = u32>) {
        for place in 1..self.count() {
            let play = self.at(place);
            let holds = |(_, emitter): (usize, &CompiledEmitter)| {
                emitter.has_endless
                    && play.end_of(emitter) > now
                    && self.starts(place, effect, emitter)
            };
            self.others[place - 1].is_needed = play.obeys_switches() && effect.roots().any(holds)
                || play.has_markers_ahead(effect);
        }
        let mut last = 0;
        for number in used.filter(|&number| std::mem::replace(&mut last, number) != number) {
            if let Some(place) = self.place_of(number) {
                self.others[place].is_needed = true;
            }
        }
        self.retain(effect, |play| play.is_needed);
    }

    pub fn retain(&mut self, effect: &CompiledEffect, mut keep: impl FnMut(&mut Play) -> bool) {
        self.spare.extend(self.others.extract_if(.., |play| !keep(play)));
        self.kept = self.others.len();
        self.load = Load::default();
        for play in &self.others {
            self.load.add(play, effect);
        }
    }

    /// The new effect may cost more, so the plays that no longer fit in `budget` are dropped.
    pub fn change_effect(&mut self, old: &CompiledEffect, new: &CompiledEffect, budget: f64) {
        self.own.change_effect(old, new);
        let mut load = Load::default();
        self.retain(new, |play| {
            if !play.change_effect(old, new) {
                return false;
            }
            let is_first_signal = load.signals == 0.0;
            load.add(play, new);
            match play.cause {
                Cause::Trigger => load.triggers <= budget,
                Cause::Signal(_) => is_first_signal || load.signals <= budget,
                Cause::Itself | Cause::Stop => true,
            }
        });
    }

    pub fn shift(&mut self, by: Vec2) {
        for play in &mut self.others {
            let targets = play.targets.iter_mut().map(|target| &mut target.1);
            for place in targets.chain([&mut play.pose.position, &mut play.player_pose.position]) {
                *place = *place + by;
            }
        }
    }
}
