//! Moments in particles' lives: reported to the game, and passed on to sub-emitters.

use super::{BirthQueue, Origin};
use crate::effect::Moment;
use crate::math::Ticks;
use crate::math::random::{Property, mix};
use crate::runtime::compiled::{Birth, BirthSource, CompiledEffect, CompiledEmitter, ID_BITS, Run};
use crate::runtime::looks::Snapshot;
use crate::runtime::motion::View;
use crate::runtime::store::{Block, Scene};
use crate::simd::{Mask, Times, lanes, wide};
use std::ops::Range;

/// The size of a parent that leaves its children's sizes as they are.
const NEUTRAL_SIZE: f32 = 16.0;

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was born.
    Birth,
    /// It hit a collider. An emitter's `max_events` caps how many of these it reports.
    Collision,
    /// It reached its target or the end of its rail, or its timed motion ended.
    Arrival,
    /// Its life ended, or it was killed.
    Death,
}

/// A moment in a particle's life. Each is reported once, whatever the frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// When, on the player's clock.
    pub time: f64,
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub emitter: usize,
    /// The particle's id.
    pub id: u64,
    /// Where, in the world.
    pub position: [f32; 2],
}

/// A birth on a parent's flight, waiting for the parent's state at that time.
#[derive(Clone, Copy, Debug)]
pub struct PendingBirth {
    /// How many of the same parent's births come before it.
    round: usize,
    lane: usize,
    birth: Birth,
}

pub struct EventSender<'a> {
    pub effect: &'a CompiledEffect,
    pub scene: &'a Scene,
    pub seed: u64,
    pub emitter_index: usize,
    /// Births that are over before this time are left out.
    pub since: Ticks,
    pub queues: &'a mut [BirthQueue],
    pub events: Option<&'a mut Vec<Event>>,
    pub pending: &'a mut Vec<PendingBirth>,
}

impl<'a> EventSender<'a> {
    pub fn emitter(&self) -> &'a CompiledEmitter {
        &self.effect.emitters[self.emitter_index]
    }

    pub fn view<'b>(&self, block: &'b Block) -> View<'b>
    where
        'a: 'b,
    {
        View { effect: self.effect, emitter: self.emitter(), scene: self.scene, block }
    }

    pub fn has_listeners(&self) -> bool {
        self.events.is_some() || !self.emitter().children.is_empty()
    }

    /// Delivers what has happened by now, or within their present step for the `behind` lanes.
    pub fn deliver(&mut self, block: &mut Block, behind: Mask) {
        wide!({
            let now = self.scene.now();
            let horizon: Times = match &block.steps {
                Some(steps) => {
                    lanes(|i| if behind.has(i) { steps.ends[i] - Ticks::ONE } else { now })
                }
                None => self.view(block).now(),
            };

            let born = block.pending_birth & reached(&block.birth, &horizon);
            self.announce(block, EventKind::Birth, born, &block.birth);
            block.pending_birth = block.pending_birth & !born;

            if let Some(steps) = block.steps.as_ref().filter(|steps| !steps.impact.is_empty()) {
                let times = lanes(|i| steps.contact_time(i));
                let hit = steps.impact & reached(&times, &horizon);
                let alive = Mask::from_fn(|i| times[i] <= block.death[i]);
                self.announce(block, EventKind::Collision, hit & alive, &times);
                block.steps.iter_mut().for_each(|steps| steps.impact = steps.impact & !hit);
            }

            if !block.pending_arrival.is_empty() {
                let times = lanes(|i| block.arrival_time(i));
                let arrived = block.pending_arrival & reached(&times, &horizon);
                self.announce(block, EventKind::Arrival, arrived, &times);
                block.pending_arrival = block.pending_arrival & !arrived;
            }

            self.follow(block, &horizon);

            let died = block.pending_death & reached(&block.death, &horizon);
            self.announce(block, EventKind::Death, died, &block.death);
            block.pending_death = block.pending_death & !died;
        })
    }

    fn announce(&mut self, block: &Block, kind: EventKind, who: Mask, times: &Times) {
        let moment = match kind {
            EventKind::Birth => Moment::Birth,
            EventKind::Collision => Moment::Collision,
            EventKind::Arrival => Moment::Arrival,
            EventKind::Death => Moment::Death,
        };
        let children = || self.effect.children(&self.effect.emitters[self.emitter_index], moment);
        let has_children = children().next().is_some();
        if who.is_empty() || (self.events.is_none() && !has_children) {
            return;
        }
        let view = self.view(block);
        let mut state = view.snapshot(times, has_children);
        let hit = block.steps.as_ref().filter(|_| kind == EventKind::Collision);
        for i in who.iter() {
            if let Some(steps) = hit {
                state.position.set(i, steps.contact(i));
                state.motion.iter_mut().for_each(|motion| {
                    motion.velocity.set(i, steps.rebound.get(i));
                    motion.heading.set(i, steps.normal.get(i));
                });
            }
            let position = state.poses.get(i).point(state.position.get(i));
            if !position.is_finite() {
                continue;
            }
            if let Some(events) = &mut self.events {
                let (time, emitter_index, id) =
                    (times[i].seconds(), self.emitter_index, block.id[i]);
                events.push(Event {
                    kind,
                    time,
                    emitter: emitter_index,
                    id,
                    position: position.into(),
                });
            }
            for (index, child) in children() {
                let ordinal = hit.map_or(0, |steps| steps.hits[i]);
                if let Some(run) = child_run(block, i, child, ordinal, times[i]) {
                    self.queues[index].origins.push(origin(&view, &state, i, child, run, times[i]));
                }
            }
        }
    }

    /// Feeds the sub-emitters that follow these flights, each birth at its parent's exact place.
    fn follow(&mut self, block: &mut Block, horizon: &Times) {
        let emitter = self.emitter();
        if self.effect.children(emitter, Moment::Flight).next().is_none() {
            return;
        }
        let until = lanes(|i| (horizon[i] + Ticks::ONE).min(block.death[i]));
        for (index, child) in self.effect.children(emitter, Moment::Flight) {
            self.pending.clear();
            for lane in block.used().iter() {
                let during = block.followed[lane].max(self.since - child.reach)..until[lane];
                if !during.is_empty() {
                    self.schedule_along(block, lane, index, during);
                }
            }
            self.pending.sort_unstable_by_key(|pending| pending.round);
            let (view, queue) = (self.view(block), &mut self.queues[index]);
            for round in self.pending.chunk_by(|a, b| a.round == b.round) {
                let mut times = *horizon;
                round.iter().for_each(|pending| times[pending.lane] = pending.birth.time);
                let state = view.snapshot(&times, child.reads_parent_motion());
                for &PendingBirth { lane, birth, .. } in round {
                    let run = child_run(block, lane, child, 0, block.birth[lane]);
                    if let Some(run) = run.filter(|_| state.position.get(lane).is_finite()) {
                        let spent = origin(&view, &state, lane, child, run, birth.time);
                        queue.births.push(Birth { origin: queue.origins.len() as u32, ..birth });
                        queue.origins.push(Origin { stop: spent.next, ..spent });
                    }
                }
            }
        }
        let followed = block.followed.all();
        block.followed.put_each(0, (0..block.len).map(|i| followed[i].max(until[i])));
    }

    fn schedule_along(&mut self, block: &Block, lane: usize, index: usize, during: Range<Ticks>) {
        let child = &self.effect.emitters[index];
        let Some(run) = child_run(block, lane, child, 0, block.birth[lane]) else { return };
        let by_distance = self
            .emitter()
            .by_distance
            .iter()
            .enumerate()
            .find(|(_, by_distance)| by_distance.0 == index);
        let first = self.pending.len();
        let mut add = |birth| {
            self.pending.push(PendingBirth { round: self.pending.len() - first, lane, birth })
        };
        child.emission.births(run, self.seed, during.clone(), &mut add);
        let Some(((slot, (_, distance)), steps)) = by_distance.zip(block.steps.as_ref()) else {
            return;
        };
        let (before, gain) = (steps.by_distance[slot][lane], steps.births_in_step(lane, distance));
        let ends = steps.ends[lane];
        for n in before.ceil() as i64..(before + gain).ceil() as i64 {
            let into = Ticks::FRAME.scaled(f64::from((n as f32 - before) / gain));
            let time = (ends - Ticks::FRAME + into).min(ends - Ticks::ONE);
            if during.contains(&time) && child.emission.window.contains(time - run.start) {
                add(child.emission.streamed(run, BirthSource::Moved, n, time));
            }
        }
    }
}

#[inline(always)]
fn reached(times: &Times, horizon: &Times) -> Mask {
    Mask::from_fn(|i| times[i] <= horizon[i])
}

/// The run that a particle's event starts, unless chance says no.
fn child_run(
    block: &Block,
    lane: usize,
    child: &CompiledEmitter,
    ordinal: u16,
    start: Ticks,
) -> Option<Run> {
    let link = &child.parent.as_ref()?.link;
    let chance = Property::CHANCE.part(child.seed as u32).part(ordinal.into());
    let id = mix(mix(child.seed, block.id[lane] & ID_BITS), ordinal.into());
    let starts = f64::from(chance.pick(block.launch.key[lane])) < link.probability;
    starts.then_some(Run { id, start, is_main: false })
}

fn origin(
    view: &View<'_>,
    state: &Snapshot,
    i: usize,
    child: &CompiledEmitter,
    run: Run,
    time: Ticks,
) -> Origin {
    let mut origin = Origin::new(child, run, state.poses.get(i), view.scene.pose_at(time));
    origin.at = state.position.get(i);
    origin.play = view.block.play[i];
    origin.stopped = view.block.stopped(i);
    origin.tint = view.scene.plays.get(origin.play).tint;
    if view.emitter.local && child.ribbon.is_some() && !child.local {
        let jumps = view.emitter.track.as_ref().map(|it| it.jumps(time - view.block.run_start[i]));
        origin.breaks = view.scene.teleports.wrapping_add(jumps.unwrap_or(0));
    }
    if let Some(motion) = &state.motion {
        origin.velocity = motion.velocity.get(i);
        origin.turn = if child.aligns() { motion.heading.get(i).degrees() } else { 0.0 };
    }
    if let Some(link) = &child.parent {
        if link.link.inherit_color {
            origin.tint = [0, 1, 2].map(|channel| state.looks.color[channel][i]);
        }
        if link.link.inherit_size {
            origin.size = state.looks.width[i] / NEUTRAL_SIZE;
        }
    }
    // A splash bounces on the same level that its drop landed on.
    let landed = view.block.steps.as_ref().filter(|steps| steps.free.has(i));
    origin.depth = landed.map(|steps| steps.depth[i]);
    origin
}
