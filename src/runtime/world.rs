//! The particles of one player, and the one routine that brings them up to the present.

use super::block::{Block, Store};
use super::compiled::Compiled;
use super::deliver::{Courier, Event, Pending};
use super::plan::Plan;
use super::population::Slot;
use super::scene::Scene;
use super::schedule::{Birth, Run, Source};
use super::spawn::{Nursery, Origin};
use super::view::View;
use crate::math::random::mix;
use crate::math::{Mask, Pose, Ticks};
use std::ops::Range;

/// In a step longer than this, particles that came and went before its last part raise no events.
const REPORTED: Ticks = Ticks(Ticks::SECOND.0 * 10);

/// Births in one slice of a seek.
const SLICE: f64 = 512.0;

/// What an emitter's births come from.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    pub origins: Vec<Origin>,
    /// Scheduled, but not yet in the store.
    pub births: Vec<Birth>,
    pub slots: Vec<Slot>,
    /// Births so far from the game's moves.
    moved: f64,
}

#[derive(Clone, Debug)]
pub struct World {
    pub scene: Scene,
    pub seed: u64,
    pub stores: Vec<Store>,
    pub feeds: Vec<Feed>,
    /// `None` until the game asks for events.
    pub events: Option<Vec<Event>>,
    pending: Vec<Pending>,
}

impl World {
    pub fn new(effect: &Compiled) -> Self {
        Self {
            scene: Scene::new(effect.targets.len()),
            seed: effect.seed,
            stores: vec![Store::default(); effect.plans.len()],
            feeds: vec![Feed::default(); effect.plans.len()],
            events: None,
            pending: Vec::new(),
        }
    }

    pub fn views<'a>(
        &'a self,
        effect: &'a Compiled,
        emitter: usize,
    ) -> impl DoubleEndedIterator<Item = View<'a>> {
        let (plan, scene) = (&effect.plans[emitter], &self.scene);
        self.stores[emitter].blocks.iter().map(move |block| View { effect, plan, scene, block })
    }

    /// Forgets everything, and has the effect about to start.
    pub fn rewind(&mut self, effect: &Compiled) {
        self.stores.iter_mut().for_each(Store::clear);
        self.feeds.iter_mut().for_each(|feed| feed.origins.clear());
        for (index, plan) in effect.roots() {
            let (feed, schedule) = (&mut self.feeds[index], &plan.schedule);
            let run = Run { id: mix(plan.seed, 0), start: Ticks::ZERO, is_main: true };
            let mut origin = Origin::new(plan, run, Pose::IDENTITY, Pose::IDENTITY);
            let mut repeats =
                schedule.window_of(true).cycle.is_some() && schedule.end() > Ticks::ZERO;
            if let Some(herd) = &plan.herd {
                herd.reset(&mut feed.slots, run, self.seed, schedule.window.start, effect.prewarm);
                origin.stop = schedule.window.start + schedule.window.span;
                repeats = effect.looping;
            }
            if repeats {
                origin.stop = Ticks::FOREVER;
            }
            if effect.prewarm {
                origin.next = Ticks::ZERO - Ticks::LAST;
            }
            feed.moved = 0.0;
            feed.origins.push(origin);
        }
    }

    /// Moves the clock on. Until then, hit tests could still see what died in the last step.
    pub fn step_to(&mut self, effect: &Compiled, time: Ticks) {
        let (scene, now) = (&self.scene, self.scene.now());
        for (plan, store) in effect.plans.iter().zip(&mut self.stores) {
            store.retire(now - plan.linger());
            // For other stepped particles, `Steps::show` sees to this.
            if plan.has_physics() && plan.flight.is_guided() {
                for block in &mut store.blocks {
                    let view = View { effect, plan, scene, block };
                    let position = view.position(&view.now());
                    block.steps.iter_mut().for_each(|steps| steps.swept_from = position);
                }
            }
        }
        self.scene.step_to(time);
    }

    /// Marks all that has happened as delivered, for when the game starts to listen.
    pub fn skip_past_events(&mut self) {
        let now = self.scene.now();
        for block in self.stores.iter_mut().flat_map(|store| &mut store.blocks) {
            block.unborn = Mask::NONE;
            block.unarrived = block.unarrived & Mask::from_fn(|i| block.arrival_time(i) > now);
            block.undead = block.undead & block.alive(now);
            let past = block.steps.as_ref().map(|s| Mask::from_fn(|i| s.contact_time(i) <= now));
            if let Some((steps, past)) = block.steps.as_mut().zip(past) {
                steps.impact = steps.impact & !past;
            }
        }
    }

    /// Brings every emitter up to the scene's time, parents first.
    ///
    /// Only births that can still matter are made, so a seek and a step are the same thing.
    pub fn catch_up(&mut self, effect: &Compiled, report: bool) {
        let report = report && self.events.is_some();
        effect.order.iter().for_each(|&emitter| self.catch_up_emitter(effect, emitter, report));
        if !report && self.events.is_some() {
            self.skip_past_events();
        }
    }

    pub fn catch_up_emitter(&mut self, effect: &Compiled, emitter: usize, report: bool) {
        let since = self.scene.now() - if report { REPORTED } else { Ticks::ZERO };
        // Hit tests also see what came and went within the last step, if that was a short one.
        let since = since.min(self.scene.step_began().max(self.scene.now() - Ticks::FRAME * 15));
        let plan = &effect.plans[emitter];
        self.give_birth(effect, emitter, since);
        let Self { scene, seed, stores, feeds, events, pending } = self;
        let seed = *seed;
        let events = events.as_mut().filter(|_| report);
        let mut courier = Courier { effect, scene, seed, emitter, since, feeds, events, pending };
        if plan.keeps_steps() || courier.has_listeners() {
            stores[emitter].blocks.iter_mut().for_each(|block| live(block, &mut courier));
        }
    }

    /// Schedules the births up to now, and puts them in the store.
    fn give_birth(&mut self, effect: &Compiled, emitter: usize, since: Ticks) {
        let (plan, end) = (&effect.plans[emitter], self.scene.now() + Ticks::ONE);
        let is_due = |origin: &Origin| origin.next < end || origin.next >= origin.stop;
        if self.feeds[emitter].births.is_empty() && !self.feeds[emitter].origins.iter().any(is_due)
        {
            return;
        }
        while let Some(origin) = self.feeds[emitter].origins.first() {
            // A seek in a thick stream goes a slice at a time, which keeps its list small.
            let feed = &self.feeds[emitter];
            let is_one_stream = feed.origins.len() == 1
                && feed.births.is_empty()
                && plan.herd.is_none()
                && plan.schedule.distance.is_none();
            let first = origin.next.max(since - plan.reach);
            let until = if is_one_stream && end - first > Ticks::FRAME {
                end.min(first + plan.schedule.time_for(SLICE))
            } else {
                end
            };
            self.schedule(plan, emitter, since, until);
            let feed = &mut self.feeds[emitter];
            if !feed.births.is_empty() {
                feed.births.sort_unstable_by_key(|birth| (birth.time, birth.id));
                let nursery = Nursery {
                    effect,
                    plan,
                    scene: &self.scene,
                    origins: &feed.origins,
                    seed: self.seed,
                };
                nursery.forget_the_dead(&mut feed.births, since);
                nursery.spawn(&mut self.stores[emitter], &feed.births);
                feed.births.clear();
            }
            feed.origins.retain(|origin| origin.next < origin.stop);
            if until == end {
                break;
            }
        }
    }

    fn schedule(&mut self, plan: &Plan, emitter: usize, since: Ticks, until: Ticks) {
        let Feed { origins, births, slots, moved } = &mut self.feeds[emitter];
        for (index, origin) in
            origins.iter_mut().enumerate().filter(|(_, origin)| origin.next < until)
        {
            let (during, run) =
                (origin.next.max(since - plan.reach)..until.min(origin.stop), origin.run);
            let mut born = |birth| births.push(Birth { origin: index as u32, ..birth });
            let quiet = plan.schedule.births(run, self.seed, during.clone(), &mut born);
            origin.next = if plan.herd.is_none() { quiet.max(until) } else { until };
            if run.is_main {
                if let Some(herd) = &plan.herd {
                    herd.births(
                        slots,
                        (run, plan.schedule.window),
                        self.seed,
                        during.clone(),
                        &mut born,
                    );
                }
                lay_along_move(plan, &self.scene, run, moved, during, &mut born);
            }
        }
    }

    /// Ends a particle's life now. False if no such particle is alive.
    pub fn kill(&mut self, effect: &Compiled, id: u64) -> bool {
        let now = self.scene.now();
        for (emitter, store) in self.stores.iter_mut().enumerate() {
            for block in &mut store.blocks {
                let lane = block.id[..block.len].iter().position(|other| *other == id);
                let Some(lane) = lane.filter(|&lane| !block.killed.has(lane)) else { continue };
                // Even one that has just died must drop out of hit tests.
                block.killed.set(lane, true);
                if block.death[lane] <= now {
                    return false;
                }
                block.cut_short(lane, now);
                if let Some(herd) =
                    effect.plans[emitter].herd.as_ref().filter(|_| block.herded.has(lane))
                {
                    herd.vacate(
                        &mut self.feeds[emitter].slots[block.launch.index[lane] as usize],
                        now,
                    );
                }
                return true;
            }
        }
        false
    }
}

/// Steps a block up to the present, delivering its moments in their order.
fn live(block: &mut Block, courier: &mut Courier<'_>) {
    let view = courier.view(block);
    let skips = !view.plan.replays_steps();
    if let Some((last_seen, steps)) = skips.then(|| view.last_seen()).zip(block.steps.as_mut()) {
        steps.skip_ahead(&last_seen);
    }
    loop {
        let due =
            block.steps.as_ref().map_or(Mask::NONE, |steps| steps.due(block, courier.scene.now()));
        // A closed form can be read at any time, so its moments can all wait for the last step.
        if courier.has_listeners() && (due.is_empty() || !skips) {
            courier.deliver(block, due);
        }
        let Some(mut steps) = block.steps.take_if(|_| !due.is_empty()) else { break };
        steps.impact = steps.impact & !due;
        let (dying, freed) = steps.take(&courier.view(block), due);
        for lane in (dying | freed).iter() {
            let time = steps.contact_time(lane);
            if dying.has(lane) {
                block.cut_short(lane, time)
            } else {
                block.call_off_arrival(lane, time)
            }
        }
        block.steps = Some(steps);
    }
    if let Some(steps) = block.steps.as_mut().filter(|_| courier.plan().is_all_stepped()) {
        steps.show(courier.scene.now());
    }
}

/// Births by the distance that the game moved the effect in the last step.
fn lay_along_move(
    plan: &Plan,
    scene: &Scene,
    run: Run,
    laid: &mut f64,
    during: Range<Ticks>,
    mut born: impl FnMut(Birth),
) {
    let Some(distance) = &plan.schedule.distance else { return };
    let step = scene.now() - scene.step_began();
    let moved = f64::from(scene.stride().length() / scene.pose.scale);
    let (before, gain) =
        (*laid, (moved / distance.spacing).min(distance.max_rate * step.seconds()));
    *laid += gain;
    let window = plan.schedule.window_of(true);
    let skipped = (during.start - scene.step_began()).fraction_of(step).max(0.0) * gain;
    let first = (before.floor() as i64 + 1).max((before + skipped) as i64 - 1);
    for n in first..=laid.floor() as i64 {
        let time = scene.step_began() + step.scaled((n as f64 - before) / gain).max(Ticks::ONE);
        if during.contains(&time) && window.contains(time) {
            born(plan.schedule.streamed(run, Source::Moved, n, time));
        }
    }
}
