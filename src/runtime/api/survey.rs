//! Plays through an effect, to learn its extent in space and time, and its cost.

use super::script::Script;
use super::{Effect, Player};
use crate::effect::Moment;
use crate::math::Ticks;
use crate::runtime::Fault;
use crate::runtime::drawing::{Batches, Bounds};
use crate::runtime::store::Cause;
use crate::runtime::world::CatchUp;
use kurbo::Rect;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use web_time::Instant;

/// Even the heaviest effect is looked at so many times.
const MIN_LOOKS: i64 = 6;
/// Work is counted in plain particles that are drawn. A birth or a step is worth several.
const BIRTH_WORK: f64 = 12.0;
const STEP_WORK: f64 = 3.0;
const EMITTER_WORK: f64 = 30.0;

/// What a run through an effect showed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    pub peak: usize,
    pub peak_time: Ticks,
    /// Around everything drawn, or `None` if nothing was.
    pub bounds: Option<Rect>,
    /// For each emitter, the first and last times at which its first cycle had particles.
    pub active: Vec<Option<(Ticks, Ticks)>>,
    /// For each emitter, its most particles and when it had them.
    pub fullest: Vec<(usize, Ticks)>,
    /// When it finished, unless it goes on for ever.
    pub end: Option<Ticks>,
    pub fault: Option<Fault>,
}

/// What an emitter costs in a frame, when it is fullest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EmitterCost {
    pub live: usize,
    pub time: Duration,
}

impl Survey {
    fn look(&mut self, player: &mut Player) {
        let now = player.now();
        let live = player.live_count();
        if live > self.peak {
            self.peak = live;
            self.peak_time = now;
        }
        for (store, fullest) in player.world.stores.iter().zip(&mut self.fullest) {
            *fullest =
                Some((store.live(now), now)).filter(|new| new.0 > fullest.0).unwrap_or(*fullest);
        }
        let bounds = Bounds::around(player.smooth_batches(&[])).map(Bounds::rect);
        self.bounds = self.bounds.into_iter().chain(bounds).reduce(|a, b| a.union(b));
        self.fault = self.fault.or(player.fault());
        self.end = player.is_idle().then_some(now);
    }

    /// The emitters that have particles now are taken to have them until the next look.
    fn note_active(&mut self, player: &Player, until: Ticks) {
        let stores = player.world.stores.iter().zip(&mut self.active);
        for (_, active) in stores.filter(|(store, _)| store.live(player.now()) > 0) {
            // What starts after a rest, in a later cycle, is the first cycle again.
            let is_repeat = active.is_some_and(|(_, last)| last < player.now())
                && player.effect().is_looping()
                && player.now() >= player.effect().0.duration;
            if is_repeat {
                continue;
            }
            *active = Some((active.map_or(player.now(), |(first, _)| first), until));
        }
    }
}

impl Player {
    /// As a seek, but the emitters that wait for a signal or a stop have had it at time 0.
    pub(super) fn seek_with_every_emitter(&mut self, time: Ticks) {
        if self.effect().0.roots().all(|(_, emitter)| emitter.starts_unasked()) {
            return self.seek_ticks(time);
        }
        self.seek_ticks(Ticks::ZERO);
        self.start_every_emitter();
        self.skip_to(time.max(Ticks::ZERO));
    }

    pub(super) fn start_every_emitter(&mut self) {
        let effect = self.effect().0.clone();
        self.begin();
        let now = self.now();
        for cause in (0..effect.signals.len()).map(Cause::Signal).chain([Cause::Stop]) {
            self.world.scene.plays.add(cause, now, &effect);
            self.world.start_newest(&effect);
        }
        self.world.catch_up(&effect, CatchUp::reported(self.now()));
    }

    /// The work of its next frame, and that of a long jump.
    fn work(&mut self) -> (f64, f64) {
        let drawn = self.smooth_batches(&[]).map(|batch| batch.mesh().len()).sum::<usize>() as f64;
        let each = self.effect().0.emitters.iter().zip(&self.world.stores).zip(&self.world.queues);
        each.fold((drawn, drawn), |(frame, jump), ((emitter, store), queue)| {
            let slots = queue.populations.playing.iter().map(|(_, slots)| slots.len());
            let held = (store.live(self.now()) + slots.sum::<usize>()) as f64;
            let step = if emitter.keeps_steps() { STEP_WORK } else { 0.0 };
            let shown = (1.0 + step) * emitter.step_work();
            let born = BIRTH_WORK + step.max(1.0) * emitter.steps_in_seek();
            (frame + EMITTER_WORK + held * shown, jump + EMITTER_WORK + held * born)
        })
    }
}

impl Effect {
    /// Plays the effect at 60 fps while the `work` that is left allows that, and else in jumps that
    /// stop at each burst. A unit of work is about that of drawing a particle.
    pub(crate) fn survey(&self, mut work: f64) -> Survey {
        let last = self.horizon().split(Ticks::FRAME).0 + 1;
        let (active, fullest) = self.0.emitters.iter().map(|_| (None, (0, Ticks::ZERO))).unzip();
        let mut survey = Survey { active, fullest, ..Survey::default() };
        let mut player = self.play();
        let bursts = self.first_bursts();
        player.seek_with_every_emitter(Ticks::ZERO);
        loop {
            survey.look(&mut player);
            let now = player.now();
            let (frame_work, jump_work) = player.work();
            let frame = now.split(Ticks::FRAME).0;
            let left = (last - frame) as f64;
            let jump =
                if frame_work * left <= work { 1.0 } else { jump_work * left / work.max(1.0) };
            let mut next = Ticks::FRAME * (frame + (jump as i64).min(last / MIN_LOOKS).max(1));
            work -= if jump > 1.0 { jump_work } else { frame_work };
            let burst = bursts.get(bursts.partition_point(|burst| *burst <= now));
            next = burst.filter(|_| work > 0.0).map_or(next, |burst| next.min(*burst));
            survey.note_active(&player, next);
            if frame >= last || survey.end.is_some() {
                return survey;
            }
            player.skip_to(next);
        }
    }

    /// When each burst first fires, in order. A sub-emitter counts from its parent's first birth or death.
    fn first_bursts(&self) -> Vec<Ticks> {
        let mut first_birth = vec![Ticks::ZERO; self.0.emitters.len()];
        let mut times = Vec::new();
        for emitter in self.0.order.iter().map(|&index| &self.0.emitters[index]) {
            let start =
                emitter.parent.as_ref().map_or(Ticks::ZERO, |parent| match parent.link.on {
                    Moment::Birth | Moment::Flight => first_birth[parent.index],
                    _ => {
                        first_birth[parent.index]
                            + Ticks::from_seconds(self.0.emitters[parent.index].lifetime.high())
                    }
                });
            let bursts = || emitter.emission.first_firings().map(|time| start + time);
            first_birth[emitter.index] =
                bursts().min().unwrap_or(start + emitter.emission.window.start);
            times.extend(bursts());
        }
        times.sort_unstable();
        times
    }

    /// The first of about `looks` even times, each a whole number of frames, at which it has finished.
    pub(crate) fn finish_time(&self, looks: i64, script: &Script) -> Option<Ticks> {
        let frames = self.horizon().split(Ticks::FRAME).0;
        let step = Ticks::FRAME * (frames / looks + 1);
        let times: Vec<Ticks> = (0..)
            .map(|n| script.end() + step * n)
            .take_while(|time| *time < script.end() + self.horizon() + step)
            .collect();
        let mut player = self.play();
        let playing = times.partition_point(|time| {
            script.seek(&mut player, *time);
            !player.is_idle()
        });
        times.get(playing).copied()
    }

    /// Times each emitter's part of a few frames, and keeps the quickest.
    pub(crate) fn emitter_costs(&self, survey: &Survey) -> Vec<EmitterCost> {
        const FRAMES: i64 = 3;
        let mut player = self.play();
        let mut list = Batches::default();
        let load = |(timed, &(live, when)): (usize, &(usize, Ticks))| {
            player.seek_with_every_emitter(when - Ticks::FRAME * (FRAMES - 1));
            let frame = |_| {
                let world = &mut player.world;
                let mut took = Duration::ZERO;
                world.step_to(&self.0, world.scene.now() + Ticks::FRAME);
                list.clear();
                for &emitter_index in &self.0.order {
                    let began = Instant::now();
                    world.catch_up_emitter(
                        &self.0,
                        emitter_index,
                        CatchUp::silent(world.scene.step_began()),
                    );
                    if emitter_index == timed {
                        list.add(&self.0, world, emitter_index);
                        took = began.elapsed();
                    }
                }
                took
            };
            EmitterCost { live, time: (0..FRAMES).map(frame).min().unwrap_or_default() }
        };
        survey.fullest.iter().enumerate().map(load).collect()
    }
}
