//! The document as it plays: the playhead, and what the game would be doing.

use super::compiled::Compiled;
use super::findings::Findings;
use super::jolt::Jolt;
use super::seeker::{Seeker, Way};
use super::{FrameGrid, GameInputs};
use crate::editor::background::Progress;
use crate::effect::{Emitter, Preset};
use crate::files::Folder;
use crate::math::Ticks;
use crate::runtime::draw_cost::DrawCost;
use crate::runtime::script::Call;
use crate::runtime::{Effect, Player};
use eframe::egui::Context;

/// The empty time before an effect that has ended plays again.
const PAUSE: Ticks = Ticks(Ticks::SECOND.0 * 2 / 5);

pub struct Preview {
    pub compiled: Compiled,
    pub findings: Findings,
    pub player: Option<Player>,
    /// Of the frame that the stage shows.
    pub draw_cost: DrawCost,
    pub jolt: Jolt,
    time: Ticks,
    pub playing: bool,
    /// Negative plays backwards.
    pub speed: f64,
    inputs: GameInputs,
    seeker: Seeker,
}

impl Preview {
    pub fn new(folder: &Folder) -> Self {
        Self {
            compiled: Compiled::new(folder),
            findings: Findings::default(),
            player: None,
            draw_cost: DrawCost::default(),
            jolt: Jolt::default(),
            time: Ticks::ZERO,
            playing: true,
            speed: 1.0,
            inputs: GameInputs::default(),
            seeker: Seeker::default(),
        }
    }

    pub fn time(&self) -> Ticks {
        self.time
    }

    /// The seek that is under way. Cancelling it pauses on the picture that is shown.
    pub fn seeking(&self) -> Option<&Progress> {
        self.seeker.under_way()
    }

    /// What the timeline spans: a cycle, or all of an effect that ends.
    pub fn length(&self) -> Ticks {
        let Some(effect) = &self.compiled.effect else { return Ticks::SECOND };
        let cycle = Ticks::from_seconds(effect.duration());
        let end = self.findings.survey.as_ref().and_then(|survey| survey.end);
        if effect.is_looping() { cycle } else { end.unwrap_or(effect.horizon()).max(cycle) }
    }

    fn loops(&self) -> bool {
        self.compiled.effect.as_ref().is_some_and(Effect::is_looping)
    }

    /// The number of the cycle, and the time on the timeline.
    pub fn playhead(&self) -> (i64, Ticks) {
        if self.loops() {
            self.time.split(self.length())
        } else {
            (0, self.time.min(self.length()))
        }
    }

    /// The age of the particle born at `pinned`, or else of one born with the emitter's first.
    pub fn age(&self, emitter: &Emitter, pinned: Option<Ticks>) -> Option<f64> {
        if let Some(birth) = pinned {
            return Some((self.time - birth).seconds());
        }
        let life = emitter.lifetime.high().max(1e-3);
        let first = self.findings.paths.first()?.birth;
        let now = self.playhead().1;
        // Where the first ones were born before the cycle began, any particle can stand for them.
        Some(if first < Ticks::ZERO { now.seconds() % life } else { (now - first).seconds() })
    }

    pub fn seek(&mut self, time: Ticks) {
        self.time = time.clamp(Ticks::ZERO, Ticks::LAST);
        self.seeker.need(Way::Seek);
    }

    /// Moves the playhead, staying in the same cycle.
    pub fn scrub(&mut self, time: Ticks) {
        let within = time.clamp(Ticks::ZERO, self.length() - Ticks(self.loops().into()));
        self.playing = false;
        self.seek(self.length() * self.playhead().0 + within);
    }

    pub fn restart(&mut self) {
        self.inputs.script.0.clear();
        self.seek(Ticks::ZERO);
    }

    /// In a loop, each cycle begins with a frame.
    pub fn step(&mut self, grid: &FrameGrid, frames: i64) {
        let length = self.length();
        let (cycle, time) = if self.loops() { self.playhead() } else { (0, self.time) };
        let mut time = grid.start_of(grid.nearest(time) + frames);
        if self.loops() && time < Ticks::ZERO {
            time = grid.start_of(grid.number_at(length - Ticks::ONE)) - length;
        } else if self.loops() {
            time = time.min(length);
        }
        self.playing = false;
        self.seek(length * cycle + time);
    }

    pub fn inputs(&self) -> &GameInputs {
        &self.inputs
    }

    /// While the effect plays, a change acts from now on, as in a game. While it is paused, the
    /// change acts as if it had always been so.
    pub fn change_inputs(&mut self, change: impl FnOnce(&mut GameInputs)) {
        let old = self.inputs.clone();
        change(&mut self.inputs);
        let new = &self.inputs;
        if new.parameters.len() < old.parameters.len() || new.targets.len() < old.targets.len() {
            self.seeker.need(Way::NewPlayer);
        } else if new.script != old.script || !self.playing && *new != old {
            self.seeker.need(Way::Seek);
        }
    }

    /// False if the budget refuses it.
    pub fn call(&mut self, call: Call) -> bool {
        self.playing = true;
        self.player.as_mut().is_none_or(|player| self.inputs.call(player, call))
    }

    /// Brings the picture up to date with `preset`, `elapsed` seconds after the last frame.
    pub fn update(&mut self, ctx: &Context, preset: &Preset, elapsed: f64) {
        let old = self.compiled.effect.clone();
        let is_new = self.compiled.update(ctx, preset);
        let Some(effect) = self.compiled.effect.clone() else { return };
        if is_new {
            // A value that is being tried would hide an edit of that parameter.
            let old = old.iter().flat_map(Effect::parameters);
            old.filter(|old| !effect.parameters().contains(old))
                .for_each(|old| _ = self.inputs.parameters.remove(&old.name));
            self.seeker.need(Way::Seek);
        }
        // What a slow seek let pass would have to be played in one long step.
        if self.playing && self.seeking().is_none() {
            let elapsed = self.jolt.pass(elapsed);
            self.play(&effect, elapsed);
            ctx.request_repaint();
        } else {
            self.jolt = Jolt::default();
        }
        if self.seeker.take_cancelled() {
            self.time = self.player.as_ref().map_or(Ticks::ZERO, Player::now);
            self.playing = false;
        }
        self.seeker.catch_up(ctx, &mut self.player, (&effect, &self.inputs, self.time));
        if let Some(player) = &mut self.player {
            self.jolt.hear(player);
        }
        // The timeline must not change its length under a drag.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.findings.update_survey(ctx, preset, &self.compiled);
        }
    }

    fn play(&mut self, effect: &Effect, elapsed: f64) {
        self.time = self.time + Ticks::meant_by(elapsed).scaled(self.speed);
        if self.speed < 0.0 || !self.player.as_ref().is_some_and(|old| old.effect().is(effect)) {
            self.seeker.need(Way::Seek);
        }
        let last = self.inputs.script.end();
        if self.time < Ticks::ZERO {
            self.seek(self.length());
        } else if !self.loops() && self.time > last + self.length() + PAUSE {
            self.inputs.forget_triggers();
            self.seek(Ticks::ZERO);
        }
    }

    /// Keeps the paths up to date for this emitter.
    pub fn trace(&mut self, ctx: &Context, emitter: usize) {
        self.findings.update_paths(ctx, emitter, &self.compiled);
    }
}
