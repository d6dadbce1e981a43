//! The document as it plays: compiled after each edit, and sought to the playhead.

use super::GameInputs;
use crate::editor::background::{Background, Progress};
use crate::editor::errands::{SURVEY_EFFORT, Subject, SurveyEffect, Surveyed, survey};
use crate::effect::{Emitter, Preset};
use crate::files::Folder;
use crate::math::Ticks;
use crate::message::Message;
use crate::runtime::inspect::Trajectory;
use crate::runtime::script::Call;
use crate::runtime::slow_bake::SlowBake;
use crate::runtime::survey::{EmitterCost, Survey};
use crate::runtime::{Assets, Effect, Player};
use crate::schema::Problem;
use eframe::egui::Context;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// A seek that took longer than this, or may need more steps than this, goes to the background.
const SLOW_SEEK: Duration = Duration::from_millis(14);
const SLOW_STEPS: f64 = 5e6;
const BAKING_TURN: Duration = Duration::from_millis(40);
/// The empty time before an effect that has ended plays again.
const PAUSE: Ticks = Ticks(Ticks::SECOND.0 * 2 / 5);

/// A survey that is just good enough to aim a camera.
pub fn quick_survey(effect: &Effect) -> Survey {
    effect.survey(SURVEY_EFFORT / 100.0)
}

pub struct Preview {
    pub assets: Assets,
    folder: Folder,
    /// What was last compiled, and why it failed if it did. The last good effect plays on.
    source: Option<Preset>,
    pub problem: Option<Problem>,
    must_compile: bool,
    /// A page bakes a little in each frame before it compiles, or it would stand still.
    baking: Option<SlowBake>,
    pub effect: Option<Effect>,
    pub player: Option<Player>,
    time: Ticks,
    pub playing: bool,
    /// Negative plays backwards.
    pub speed: f64,
    inputs: GameInputs,
    /// A value has been taken back, which only a new player forgets.
    must_renew: bool,
    must_seek: bool,
    last_seek: Duration,
    seeking: Background<(Player, Duration)>,
    seek_progress: Arc<Progress>,
    pub survey: Option<Survey>,
    pub emitter_costs: Vec<EmitterCost>,
    must_survey: bool,
    surveying: Background<Result<Surveyed, Message>>,
    /// The flights of the first particles of the emitter in `traced`.
    pub paths: Vec<Trajectory>,
    traced: Option<usize>,
    tracing: Background<Vec<Trajectory>>,
    /// Counts the compiles, so that others know when to look again.
    pub revision: u64,
}

impl Preview {
    pub fn new(folder: &Folder) -> Self {
        Self {
            assets: folder.assets_with_placeholders(),
            folder: folder.clone(),
            source: None,
            problem: None,
            must_compile: false,
            baking: None,
            effect: None,
            player: None,
            time: Ticks::ZERO,
            playing: true,
            speed: 1.0,
            inputs: GameInputs::default(),
            must_renew: false,
            must_seek: true,
            last_seek: Duration::ZERO,
            seeking: Background::default(),
            seek_progress: Arc::default(),
            survey: None,
            emitter_costs: Vec::new(),
            must_survey: false,
            surveying: Background::default(),
            paths: Vec::new(),
            traced: None,
            tracing: Background::default(),
            revision: 0,
        }
    }

    /// Reads the images again, from this folder.
    pub fn reload(&mut self, folder: &Folder) {
        (self.assets, self.source) = (folder.assets_with_placeholders(), None);
        self.folder = folder.clone();
    }

    pub fn time(&self) -> Ticks {
        self.time
    }

    /// The seek that is under way. Cancelling it pauses on the picture that is shown.
    pub fn seeking(&self) -> Option<&Progress> {
        self.seeking.is_busy().then_some(&self.seek_progress)
    }

    /// What the timeline spans: a cycle, or all of an effect that ends.
    pub fn length(&self) -> Ticks {
        let Some(effect) = &self.effect else { return Ticks::SECOND };
        let cycle = Ticks::from_seconds(effect.duration());
        let end = self.survey.as_ref().and_then(|survey| survey.end);
        if effect.is_looping() { cycle } else { end.unwrap_or(effect.horizon()).max(cycle) }
    }

    fn loops(&self) -> bool {
        self.effect.as_ref().is_some_and(Effect::is_looping)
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
        let (life, first) = (emitter.lifetime.high().max(1e-3), self.paths.first()?.birth);
        let now = self.playhead().1;
        // Where the first ones were born before the cycle began, any particle can stand for them.
        Some(if first < Ticks::ZERO { now.seconds() % life } else { (now - first).seconds() })
    }

    pub fn seek(&mut self, time: Ticks) {
        (self.time, self.must_seek) = (time.clamp(Ticks::ZERO, Ticks::LAST), true);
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

    pub fn step(&mut self, frames: i64) {
        let nearest = (self.time + Ticks::FRAME.scaled(0.5)).split(Ticks::FRAME).0;
        self.playing = false;
        self.seek(Ticks::FRAME * (nearest + frames));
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
        self.must_renew |=
            new.parameters.len() < old.parameters.len() || new.targets.len() < old.targets.len();
        self.must_seek |=
            self.must_renew || new.script != old.script || !self.playing && *new != old;
    }

    /// False if the budget refuses it.
    pub fn call(&mut self, call: Call) -> bool {
        self.playing = true;
        self.player.as_mut().is_none_or(|player| self.inputs.call(player, call))
    }

    /// Brings the picture up to date with `preset`, `elapsed` seconds after the last frame.
    pub fn update(&mut self, ctx: &Context, preset: &Preset, elapsed: f64) {
        if self.source.as_ref() != Some(preset) {
            (self.source, self.must_compile) = (Some(preset.clone()), true);
            self.baking =
                cfg!(target_family = "wasm").then(|| SlowBake::begin(preset, &mut self.assets));
        }
        if !self.bake_some(ctx) && std::mem::take(&mut self.must_compile) {
            let compiled = Effect::compile(preset, &mut self.assets);
            (self.problem, self.baking) = (compiled.as_ref().err().cloned(), None);
            if let Ok(effect) = compiled {
                // A value that is being tried would hide an edit of that parameter.
                let old = self.effect.iter().flat_map(Effect::parameters);
                old.filter(|old| !effect.parameters().contains(old))
                    .for_each(|old| _ = self.inputs.parameters.remove(&old.name));
                (self.effect, self.traced) = (Some(effect), None);
                (self.must_seek, self.must_survey) = (true, true);
                self.revision += 1;
            }
        }
        let Some(effect) = self.effect.clone() else { return };
        // What a slow seek let pass would have to be played in one long step.
        if self.playing && !self.seeking.is_busy() {
            self.must_seek |= !self.player.as_ref().is_some_and(|old| old.effect().is(&effect));
            self.play(elapsed);
            ctx.request_repaint();
        }
        self.catch_up(ctx, &effect);
        // The timeline must not change its length under a drag.
        if !ctx.input(|input| input.pointer.any_down()) {
            if let Some(Ok((survey, emitter_costs))) = self.surveying.poll(ctx) {
                (self.survey, self.emitter_costs) = (Some(survey), emitter_costs);
            }
            if std::mem::take(&mut self.must_survey) {
                self.start_survey(ctx, preset, effect);
            }
        }
    }

    /// Returns whether there is more to bake.
    fn bake_some(&mut self, ctx: &Context) -> bool {
        let (Some(bake), began) = (&mut self.baking, Instant::now()) else { return false };
        while !bake.is_finished() && began.elapsed() < BAKING_TURN {
            bake.step();
        }
        ctx.request_repaint();
        !bake.is_finished()
    }

    /// An errand compiles the effect again, which is worth it only for a heavy one.
    fn start_survey(&mut self, ctx: &Context, preset: &Preset, effect: Effect) {
        if effect.seek_steps() <= SLOW_STEPS {
            return self.surveying.start(ctx, move || Ok(survey(&effect)));
        }
        let subject = Subject { preset: preset.clone(), folder: self.folder.path.clone() };
        self.surveying.send(ctx, SurveyEffect(subject), self.folder.files.clone(), Arc::default());
    }

    fn play(&mut self, elapsed: f64) {
        self.time = self.time + Ticks::meant_by(elapsed).scaled(self.speed);
        self.must_seek |= self.speed < 0.0;
        let last = self.inputs.script.end();
        if self.time < Ticks::ZERO {
            self.seek(self.length());
        } else if !self.loops() && self.time > last + self.length() + PAUSE {
            self.inputs.forget_triggers();
            self.seek(Ticks::ZERO);
        }
    }

    fn catch_up(&mut self, ctx: &Context, effect: &Effect) {
        if self.seek_progress.is_cancelled() {
            self.seeking.give_up();
            self.time = self.player.as_ref().map_or(Ticks::ZERO, Player::now);
            (self.playing, self.seek_progress) = Default::default();
        }
        if let Some((player, took)) = self.seeking.poll(ctx) {
            (self.player, self.last_seek) = (Some(player), took);
        }
        if !std::mem::take(&mut self.must_seek) {
            if let Some(player) = self.player.as_mut().filter(|_| !self.seeking.is_busy()) {
                self.inputs.advance(player, self.time);
            }
        } else if self.last_seek > SLOW_SEEK || effect.seek_steps() > SLOW_STEPS {
            self.must_renew = false;
            self.start_slow_seek(ctx, effect.play());
        } else {
            self.seeking.give_up();
            self.player.take_if(|player| {
                std::mem::take(&mut self.must_renew) || !player.effect().is(effect)
            });
            let player = self.player.get_or_insert_with(|| effect.play());
            let began = Instant::now();
            self.inputs.seek(player, self.time);
            self.last_seek = began.elapsed();
        }
    }

    fn start_slow_seek(&mut self, ctx: &Context, mut player: Player) {
        let mut seek = self.inputs.begin_slow_seek(&mut player, self.time);
        let (progress, window) = (self.seek_progress.clone(), ctx.clone());
        let (mut player, mut took) = (Some(player), Duration::ZERO);
        self.seeking.start_in_steps(ctx, move || {
            let began = Instant::now();
            let step = seek.step(player.as_mut()?);
            took += began.elapsed();
            if let ControlFlow::Continue(share) = step {
                progress.report(&window, share);
            }
            Some((player.take_if(|_| step.is_break())?, took))
        });
    }

    /// Keeps `paths` up to date for this emitter.
    pub fn trace(&mut self, ctx: &Context, emitter: usize) {
        let effect = self.effect.clone().filter(|effect| emitter < effect.emitters().len());
        if let Some(effect) = effect.filter(|_| self.traced.replace(emitter) != Some(emitter)) {
            self.tracing.start(ctx, move || effect.trajectories(emitter));
        }
        if let Some(paths) = self.tracing.poll(ctx) {
            self.paths = paths;
        }
    }
}
