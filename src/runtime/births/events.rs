//! Moments in particles' lives: reported to the game, and passed on to sub-emitters.

use super::{BirthQueue, Event, EventKind, Origin};
use crate::effect::Moment;
use crate::math::Ticks;
use crate::math::random::{Property, mix};
use crate::runtime::compiled::{
    Birth, BirthSource, CompiledEffect, CompiledEmitter, ID_BITS, MIRRORED, Run,
};
use crate::runtime::looks::Snapshot;
use crate::runtime::motion::{Pilot, View};
use crate::runtime::store::{Block, Scene};
use crate::simd::{LANES, Mask, Times, lanes, wide};
use std::ops::Range;

/// The size of a parent that leaves its children's sizes as they are.
const NEUTRAL_SIZE: f32 = 16.0;

/// Something that has happened to some of a block's particles.
#[derive(Clone, Copy)]
pub(super) struct Happening<'a> {
    pub kind: EventKind,
    pub who: Mask,
    pub times: &'a Times,
    /// For a marker: which it is, and the number of its mark.
    pub marks: Option<[&'a [u32; LANES]; 2]>,
    /// Those that the game hears of.
    pub reported: Mask,
}

impl<'a> Happening<'a> {
    pub fn new(kind: EventKind, who: Mask, times: &'a Times) -> Self {
        Self { kind, who, times, marks: None, reported: who }
    }

    /// The lanes that start a sub-emitter that waits for `moment`.
    fn starts(&self, moment: &Moment, block: &Block, effect: &CompiledEffect) -> Mask {
        let fitting = match (self.kind, moment, self.marks) {
            (EventKind::Birth, Moment::Birth, _)
            | (EventKind::Collision, Moment::Collision, _)
            | (EventKind::Arrival, Moment::Arrival, _) => Mask::ALL,
            (EventKind::Arrival, Moment::LastArrival, _) => block.is_last,
            (EventKind::Death, Moment::Death, _) => !(block.cancelled | block.strayed),
            (EventKind::Death, Moment::Cancel, _) => block.cancelled,
            (EventKind::Marker, Moment::Marker(name), Some([markers, _])) => Mask::from_fn(|i| {
                self.who.has(i) && effect.markers[markers[i] as usize].name == *name
            }),
            _ => Mask::NONE,
        };
        self.who & fitting
    }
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

    pub fn pilot(&self) -> Pilot<'a> {
        Pilot { effect: self.effect, emitter: self.emitter(), scene: self.scene }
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
            self.announce(block, Happening::new(EventKind::Birth, born, &block.birth));
            block.pending_birth = block.pending_birth & !born;

            if let Some(steps) = block.steps.as_ref().filter(|steps| !steps.impact.is_empty()) {
                let times = lanes(|i| steps.contact_time(i));
                let hit = steps.impact & reached(&times, &horizon);
                let alive = Mask::from_fn(|i| times[i] <= block.death[i]);
                self.announce(block, Happening::new(EventKind::Collision, hit & alive, &times));
                if let Some(steps) = &mut block.steps {
                    steps.impact = steps.impact & !hit;
                }
            }

            if !block.pending_arrival.is_empty() {
                let times = lanes(|i| block.arrival_time(i));
                let arrived = block.pending_arrival & reached(&times, &horizon);
                self.announce(block, Happening::new(EventKind::Arrival, arrived, &times));
                block.pending_arrival = block.pending_arrival & !arrived;
            }

            if block.marks.is_some() {
                self.deliver_marks(block, &horizon);
            }
            self.follow(block, &horizon);

            let died = block.pending_death & reached(&block.death, &horizon);
            self.announce(block, Happening::new(EventKind::Death, died, &block.death));
            block.pending_death = block.pending_death & !died;
        })
    }

    pub(super) fn announce(&mut self, block: &Block, happening: Happening<'_>) {
        let Happening { kind, who, times, marks, reported } = happening;
        if who.is_empty() {
            return;
        }
        let effect = self.effect;
        let emitter = self.emitter();
        let started = |moment| happening.starts(moment, block, effect);
        let has_children = effect.children(emitter).any(|(moment, _)| !started(moment).is_empty());
        if !has_children && (self.events.is_none() || reported.is_empty()) {
            return;
        }
        let view = self.view(block);
        let mut state = view.snapshot(times, has_children);
        let hit = block.steps.as_ref().filter(|_| kind == EventKind::Collision);
        for i in who.iter() {
            if let Some(steps) = hit {
                state.position.set(i, steps.contact(i));
                if let Some(motion) = &mut state.motion {
                    motion.velocity.set(i, steps.rebound.get(i));
                    motion.heading.set(i, steps.normal.get(i));
                }
            }
            let position = state.poses.get(i).point(state.position.get(i));
            if !position.is_finite() {
                continue;
            }
            if let Some(events) = self.events.as_mut().filter(|_| reported.has(i)) {
                events.push(Event {
                    marker: marks.map(|[markers, _]| markers[i] as usize),
                    target: view.chased_member(i).filter(|_| kind == EventKind::Arrival),
                    is_cancelled: kind == EventKind::Death && block.cancelled.has(i),
                    ..Event::new(kind, times[i], (emitter.index, block.id[i]), position)
                });
            }
            for (_, child) in effect.children(emitter).filter(|(moment, _)| started(moment).has(i))
            {
                let hits = hit.map_or(0, |steps| steps.hits[i].into());
                let ordinal = marks.map_or(hits, |[_, numbers]| numbers[i]);
                if let Some(run) = child_run(block, i, child, ordinal, times[i]) {
                    let origin = origin(&view, &state, i, child, run, times[i]);
                    self.queues[child.index].origins.push(origin);
                }
            }
        }
    }

    /// Feeds the sub-emitters that follow these flights, each birth at its parent's exact place.
    fn follow(&mut self, block: &mut Block, horizon: &Times) {
        let emitter = self.emitter();
        let effect = self.effect;
        let followers =
            || effect.children(emitter).filter(|(moment, _)| **moment == Moment::Flight);
        if followers().next().is_none() && !emitter.has_marker_child {
            return;
        }
        let until = lanes(|i| (horizon[i] + Ticks::ONE).min(block.death[i]));
        if emitter.has_marker_child {
            self.deliver_timetables(block, &until);
        }
        for (_, child) in followers() {
            let index = child.index;
            self.pending.clear();
            for lane in block.used().iter() {
                let during = block.followed[lane].max(self.since - child.reach)..until[lane];
                if !during.is_empty() {
                    self.schedule_along(block, lane, index, during);
                }
            }
            self.pending.sort_unstable_by_key(|pending| pending.round);
            let view = self.view(block);
            let queue = &mut self.queues[index];
            for round in self.pending.chunk_by(|a, b| a.round == b.round) {
                let mut times = *horizon;
                for pending in round.iter() {
                    times[pending.lane] = pending.birth.time;
                }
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
        let before = steps.by_distance[slot][lane];
        let gain = steps.births_in_step(lane, distance);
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
pub(super) fn reached(times: &Times, horizon: &Times) -> Mask {
    Mask::from_fn(|i| times[i] <= horizon[i])
}

/// The run that a particle's event starts, unless chance says no.
fn child_run(
    block: &Block,
    lane: usize,
    child: &CompiledEmitter,
    ordinal: u32,
    start: Ticks,
) -> Option<Run> {
    let link = &child.parent.as_ref()?.link;
    let chance = Property::CHANCE.part(child.seed as u32).part(ordinal);
    let id = mix(mix(child.seed, block.id[lane] & ID_BITS), ordinal.into());
    let starts = f64::from(chance.pick(block.launch.key[lane])) < link.probability;
    starts.then_some(Run { id, start, is_main: false, is_mirrored: block.id[lane] & MIRRORED != 0 })
}

fn origin(
    view: &View<'_>,
    state: &Snapshot,
    i: usize,
    child: &CompiledEmitter,
    run: Run,
    time: Ticks,
) -> Origin {
    let pose =
        if child.is_attached() { state.carrying(i, child.aligns()) } else { state.poses.get(i) };
    let mut origin = Origin::new(child, run, pose, view.scene.pose_at(time));
    origin.parent = (view.block.id[i], view.block.launch.index[i]);
    origin.play = view.block.play[i];
    origin.stopped = view.block.stopped(i);
    origin.tint = view.scene.plays.get(origin.play).tint;
    if view.emitter.local && child.ribbon.is_some() && !child.local {
        let jumps = view.emitter.track.as_ref().map(|it| it.jumps(time - view.block.run_start[i]));
        origin.breaks = view.scene.teleports.wrapping_add(jumps.unwrap_or(0));
    }
    if !child.is_attached() {
        origin.at = state.position.get(i);
    }
    if let Some(motion) = state.motion.as_ref().filter(|_| !child.is_attached()) {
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
