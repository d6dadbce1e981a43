//! Makes the births that are due.

use super::{
    Birth, BirthQueue, BirthSource, CompiledEffect, CompiledEmitter, Origin, Run, Scene, Spawner,
    Ticks, World,
};
use std::ops::Range;

/// Births in one slice of a seek.
const SLICE: f64 = 512.0;

impl World {
    /// Schedules the births up to now, and puts them in the store.
    pub(super) fn give_birth(
        &mut self,
        effect: &CompiledEffect,
        emitter_index: usize,
        since: Ticks,
    ) {
        let emitter = &effect.emitters[emitter_index];
        let end = self.scene.now() + Ticks::ONE;
        let is_due = |origin: &Origin| origin.next < end || origin.next >= origin.stop;
        let queue = &mut self.queues[emitter_index];
        if queue.births.is_empty() && !queue.origins[queue.caught_up..].iter().any(is_due) {
            queue.caught_up = queue.origins.len();
            return;
        }
        let unseen = queue.caught_up;
        while let Some(origin) = self.queues[emitter_index].origins.get(unseen) {
            // A seek in a thick stream goes a slice at a time, which keeps its list small.
            let queue = &self.queues[emitter_index];
            let is_one_stream = queue.origins.len() == unseen + 1
                && queue.births.is_empty()
                && emitter.population.is_none()
                && emitter.emission.distance.is_none();
            let first = origin.next.max(since - emitter.reach);
            let until = if is_one_stream && end - first > Ticks::FRAME {
                end.min(first + emitter.emission.time_for(SLICE))
            } else {
                end
            };
            self.schedule(emitter, emitter_index, since, until);
            let queue = &mut self.queues[emitter_index];
            if !queue.births.is_empty() {
                queue.births.sort_unstable_by_key(|birth| (birth.time, birth.id));
                let spawner = Spawner {
                    effect,
                    emitter,
                    scene: &self.scene,
                    origins: &queue.origins,
                    seed: self.seed,
                };
                spawner.thin_out(&mut queue.births);
                if self.muted_from.is_some() || !self.scene.is_enabled(emitter) {
                    leave_out_switched_off(&spawner, self.muted_from, &mut queue.births);
                }
                spawner.drop_the_dead(&mut queue.births, since);
                spawner.spawn(&mut self.stores[emitter_index], &queue.births, &mut queue.pauses);
                queue.births.clear();
            }
            queue.origins.extract_if(unseen.., |origin| origin.next >= origin.stop).for_each(drop);
            queue.drop_spent_populations();
            if until == end {
                break;
            }
        }
        let queue = &mut self.queues[emitter_index];
        queue.caught_up = queue.origins.len();
    }

    fn schedule(
        &mut self,
        emitter: &CompiledEmitter,
        emitter_index: usize,
        since: Ticks,
        until: Ticks,
    ) {
        let BirthQueue { origins, caught_up, births, populations, moved, lead, .. } =
            &mut self.queues[emitter_index];
        let moved_before = *moved;
        for (index, origin) in origins
            .iter_mut()
            .enumerate()
            .skip(*caught_up)
            .filter(|(_, origin)| origin.next < until)
        {
            let during = origin.next.max(since - emitter.reach)..until.min(origin.stop);
            let run = origin.run;
            let mut born = |birth: Birth| births.push(Birth { origin: index as u32, ..birth });
            let quiet = emitter.emission.births(run, self.seed, during.clone(), &mut born);
            origin.next = if emitter.population.is_none() { quiet.max(until) } else { until };
            if let Some(population) = &emitter.population {
                let slots = &mut populations.playing[index].1;
                let window = emitter.emission.window;
                population.births(slots, (run, window), self.seed, during.clone(), &mut born);
            }
            if run.is_main && run.id == *lead {
                // A mirrored copy covers the same way again.
                *moved = moved_before;
                births_along_move(emitter, &self.scene, run, moved, during, &mut born);
            }
        }
    }
}

/// A ribbon's births stay, as pauses.
#[cold]
fn leave_out_switched_off(
    spawner: &Spawner<'_>,
    muted_from: Option<Ticks>,
    births: &mut Vec<Birth>,
) {
    let Spawner { emitter, scene, origins, .. } = *spawner;
    births.retain_mut(|birth| {
        // Other sub-emitters go on while their parents play out.
        let is_muted = muted_from
            .is_some_and(|from| emitter.endless || emitter.parent.is_none() && birth.time >= from)
            && scene.plays.get(origins[birth.origin as usize].play).obeys_switches();
        if is_muted || !scene.is_enabled(emitter) {
            birth.count = 0;
        }
        !birth.is_pause() || emitter.ribbon.is_some()
    });
}

/// Births by the distance that the game moved the effect in the last step.
fn births_along_move(
    emitter: &CompiledEmitter,
    scene: &Scene,
    run: Run,
    by_distance: &mut f64,
    during: Range<Ticks>,
    mut born: impl FnMut(Birth),
) {
    let Some(distance) = &emitter.emission.distance else { return };
    let step = scene.now() - scene.step_began();
    let moved = f64::from(scene.stride().length() / scene.pose.scale);
    let before = *by_distance;
    let gain = (moved / distance.spacing).min(distance.max_rate * step.seconds());
    *by_distance += gain;
    let window = emitter.emission.window_of(true);
    let skipped = (during.start - scene.step_began()).fraction_of(step).max(0.0) * gain;
    let first = (before.floor() as i64 + 1).max((before + skipped) as i64 - 1);
    for n in first..=by_distance.floor() as i64 {
        let time = scene.step_began() + step.scaled((n as f64 - before) / gain).max(Ticks::ONE);
        if during.contains(&time) && window.contains(time - run.start) {
            born(emitter.emission.streamed(run, BirthSource::Moved, n, time));
        }
    }
}
