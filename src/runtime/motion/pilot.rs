//! The choices that particles make on their way: which target to go for, and where to aim.

use super::View;
use crate::effect::Choose;
use crate::math::{FRAMES_A_SECOND, Ticks, Vec2};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};
use crate::runtime::store::{Block, Member, Scene};
use crate::simd::{LANES, Mask, Points, lanes, wide};

#[derive(Clone, Copy)]
pub struct Pilot<'a> {
    pub effect: &'a CompiledEffect,
    pub emitter: &'a CompiledEmitter,
    pub scene: &'a Scene,
}

impl<'a> Pilot<'a> {
    pub fn view<'b>(self, block: &'b Block) -> View<'b>
    where
        'a: 'b,
    {
        View { effect: self.effect, emitter: self.emitter, scene: self.scene, block }
    }

    /// Whether [`look_around`](Self::look_around) can change anything.
    pub fn has_choices(self) -> bool {
        let chases_list = self.emitter.chased.is_some_and(|it| self.scene.targets[it].is_list);
        chases_list || self.emitter.flight.aims_later()
    }

    /// Gives new particles their members of a list.
    pub fn lock_on(self, block: &mut Block, fresh: Mask) {
        let Some((index, lock)) = self.emitter.chased.zip(block.lock.as_mut()) else { return };
        let lanes = block.len - fresh.len()..block.len;
        lock.id.put(lanes.clone(), 0);
        lock.place.put(lanes, self.scene.pose.point(self.effect.targets[index].1));
        lock.chosen = lock.chosen & !fresh;
        lock.lost |= fresh;
        if self.scene.targets[index].is_list {
            let places = self.view(block).poses(&block.birth).points(&block.launch.from.all());
            self.choose(index, block, fresh, &places);
        }
    }

    fn choose(self, index: usize, block: &mut Block, who: Mask, places: &Points) {
        let (target, Some(lock)) = (&self.scene.targets[index], &mut block.lock) else { return };
        for i in who.iter() {
            let chosen = match self.emitter.targeting.choose {
                Choose::Nearest => target.nearest(places.get(i)),
                // The ids of a burst or a stream are consecutive.
                Choose::InTurn => block.id[i]
                    .checked_rem(target.members.len() as u64)
                    .map(|turn| &target.members[turn as usize]),
            };
            if let Some(&Member { id, place, .. }) = chosen {
                lock.id.set(i, id);
                lock.place.set(i, place);
                lock.chosen.set(i, true);
                lock.lost.set(i, false);
            }
        }
    }

    /// Follows what the game has done with the targets, up to the present.
    pub fn look_around(self, block: &mut Block) {
        if let Some(index) = self.emitter.chased.filter(|&it| self.scene.targets[it].is_list) {
            self.follow_members(index, block);
        }
        if self.emitter.flight.aims_later() {
            self.aim_again(block);
        }
    }

    fn follow_members(self, index: usize, block: &mut Block) {
        let target = &self.scene.targets[index];
        let began = self.scene.step_began();
        let alive = block.alive(began);
        let Some(lock) = &mut block.lock else { return };
        for i in (alive & !lock.lost).iter() {
            match target.member(lock.id[i]) {
                Some(member) => lock.place.set(i, member.place),
                None => lock.lost.set(i, true),
            }
        }
        let retargets =
            self.emitter.targeting.retarget && !self.emitter.flight.is_bound_to_target();
        let seeking = alive & lock.lost & if retargets { Mask::ALL } else { !lock.chosen };
        if !seeking.is_empty() && !target.members.is_empty() {
            let view = self.view(block);
            let times = lanes(|i| began.max(block.birth[i]));
            let places = view.poses(&times).points(&view.position(&times));
            self.choose(index, block, seeking, &places);
        }
    }

    fn aim_again(self, block: &mut Block) {
        let flight = &self.emitter.flight;
        let view = self.view(block);
        let ages = wide!(view.ages(&view.now()));
        // Steps are taken a frame early, and would otherwise follow an aim from long ago.
        let early = if block.steps.is_some() { 1.0 / FRAMES_A_SECOND } else { 0.0 };
        let due =
            block.used() & wide!(flight.aims_due(&block.launch, &ages.map(|age| age + early)));
        if due.is_empty() {
            return;
        }
        for phase in 1..flight.phase_count() {
            self.plan_phase(phase, block, due & flight.awaits_aim(phase, &block.launch));
        }
        flight.keep_aims(&mut block.launch, due, &ages);
    }

    /// Plans the phases from `first` on, for the targets as they are now.
    pub fn plan(self, first: usize, block: &mut Block, who: Mask) {
        for phase in first..self.emitter.flight.phase_count() {
            self.plan_phase(phase, block, who);
        }
    }

    fn plan_phase(self, phase: usize, block: &mut Block, who: Mask) {
        if who.is_empty() {
            return;
        }
        let flight = &self.emitter.flight;
        let sighting = flight.aim_of(phase).map(|target| {
            let is_carried = phase > 0 && self.emitter.local;
            let ages =
                if is_carried { flight.begin_ages(phase, &block.launch) } else { [0.0; LANES] };
            self.view(block).sighting(target, &lanes(|i| block.birth[i] + Ticks::from_age(ages[i])))
        });
        flight.plan(phase, &mut block.launch, who, sighting.as_ref());
    }

    /// Takes one step with the `due` lanes.
    #[inline]
    pub fn step(self, block: &mut Block, due: Mask) {
        let Some(mut steps) = block.steps.take() else { return };
        steps.impact = steps.impact & !due;
        let collided = steps.take(&self.view(block), due);
        block.take_back(steps, collided);
        if self.emitter.flight.homes() {
            for (phase, _) in self.emitter.flight.homings() {
                self.end_homing(phase, block, due);
            }
        }
    }

    /// Where a phase of homing has ended in the last step, the next goes on from there.
    fn end_homing(self, phase: usize, block: &mut Block, due: Mask) {
        let (flight, Some(steps)) = (&self.emitter.flight, &block.steps) else { return };
        let ends = steps.ends;
        let reached = steps.to;
        let ages = self.view(block).ages(&ends);
        let over = due & !steps.free & flight.is_past_homing(phase, &block.launch, &ages);
        let Some(course) = steps.course.as_ref().filter(|_| !over.is_empty()) else { return };
        let moved = Points::from_fn(|i| reached.get(i) - steps.base.get(i));
        let heading = course.direction;
        flight.end_homing(phase, &mut block.launch, over, [&moved, &reached, &heading]);
        self.plan(phase + 1, block, over);

        // The rest of the step belongs to the next phase. Among colliders, the next step covers it.
        let mut end = reached;
        if self.emitter.collision.is_none() {
            end = self.view(block).closed_form(&ends);
        }
        let Some(steps) = &mut block.steps else { return };
        let velocity = Points::from_fn(|i| (end.get(i) - steps.from.get(i)) * FRAMES_A_SECOND);
        steps.base.merge(over, &end);
        steps.to.merge(over, &end);
        steps.before.merge(over, &velocity);
        steps.remember(over);
        if let Some(course) = &mut steps.course {
            course.direction.merge(over, &Points::splat(Vec2::ZERO));
        }
    }
}
