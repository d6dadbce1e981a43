//! Loops without a seam: every cycle has the same births and the same random values.

use super::Player;
use crate::effect::Starts;
use crate::math::random::mix;
use crate::math::{Pose, Ticks};
use crate::runtime::births::Origin;
use crate::runtime::compiled::{Birth, Run};

impl Player {
    /// Shows the steady state at `time`, from 0 to the effect's duration, both of which look the
    /// same unless an endless particle moves. The effect must loop, so that its cost is checked.
    ///
    /// Each cycle is a run of its own with the same id, so tracks and spin start again with it.
    pub(crate) fn seek_seamless(&mut self, time: Ticks) {
        self.begin_seek(time);
        let effect = self.effect().0.clone();
        let world = &mut self.world;
        let period = effect.duration;
        world.scene.seamless = Some(period);
        // An intro is long over in the steady state.
        for (index, _) in
            effect.roots().filter(|(_, emitter)| emitter.starts == Starts::Once && !emitter.endless)
        {
            world.queues[index].retain(|_| false);
        }
        let looped = effect.unasked().filter(|(_, it)| it.starts == Starts::Cycle || it.endless);
        for ((index, emitter), is_mirrored) in
            looped.flat_map(|root| root.1.sides().map(move |side| (root, side)))
        {
            let queue = &mut world.queues[index];
            let id = mix(emitter.seed, 0);
            let mut members = Vec::new();
            if let Some(population) = &emitter.population {
                let run = Run { id, start: Ticks::ZERO, is_main: true, is_mirrored };
                let window = emitter.emission.window;
                let mut slots = Vec::new();
                population.reset(&mut slots, run, world.seed, window.start, true);
                let born = |birth| members.push(birth);
                population.births(&mut slots, (run, window), world.seed, Ticks::ZERO..period, born);
            }
            let cycles_in = |time: Ticks| time.split(period).0 + 1;
            let cycles = if emitter.reach < Ticks::FOREVER {
                -cycles_in(emitter.reach)..cycles_in(time)
            } else {
                let settled = -cycles_in(period + Ticks::from_seconds(emitter.lifetime.high()));
                settled..settled + 1
            };
            if !is_mirrored {
                queue.retain(|_| false);
            }
            let pose =
                if is_mirrored { world.scene.pose.around(Pose::MIRROR) } else { world.scene.pose };
            let breaks_in_cycle = emitter.breaks(period).wrapping_sub(emitter.breaks(Ticks::ZERO));
            for cycle in cycles {
                let start = period * cycle;
                let origin = queue.origins.len() as u32;
                let births = members.iter().map(|&b| Birth { time: b.time + start, origin, ..b });
                queue.births.extend(births.filter(|birth| birth.time <= time));
                let run = Run { id, start, is_main: false, is_mirrored };
                if emitter.population.is_some() {
                    // Its members' births are all given above.
                    queue.populations.add(run).clear();
                }
                queue.origins.push(Origin {
                    breaks: breaks_in_cycle.wrapping_mul(cycle as u32),
                    ..Origin::new(emitter, run, pose, Pose::IDENTITY)
                });
            }
        }
        world.catch_up_silently(&effect);
    }
}
