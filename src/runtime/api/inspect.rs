//! Looks inside an effect for the editor and the command line: paths and graphs.

use super::{Effect, Player};
use crate::Particle;
use crate::math::{Ticks, Vec2};
use crate::runtime::compiled::CompiledEmitter;
use crate::runtime::motion::Pilot;
use crate::runtime::queries;
use crate::runtime::store::Block;
use crate::simd::{LANES, Mask, lanes};

/// One particle's whole flight, in the world.
#[derive(Clone, Debug)]
pub struct Trajectory {
    pub birth: Ticks,
    /// Seconds between points.
    pub step: f32,
    pub points: Vec<Vec2>,
}

impl Effect {
    pub(crate) fn seek_steps(&self) -> f64 {
        self.0.cost.seek_steps
    }

    /// A time by which the effect has shown all that it does.
    pub(crate) fn horizon(&self) -> Ticks {
        let effect = &self.0;
        let lasts = |emitter: &CompiledEmitter| {
            let endless = Ticks::from_seconds(emitter.lifetime.high());
            if emitter.reach < Ticks::FOREVER { emitter.reach } else { endless }
        };
        let lasts = effect.roots().map(|(_, emitter)| lasts(emitter)).max().unwrap_or_default();
        effect.duration + lasts
    }

    /// The flights of an emitter's first particles: as many as a block holds, at most.
    pub(crate) fn trajectories(&self, emitter_index: usize) -> Vec<Trajectory> {
        let mut player = self.play();
        // Reporting keeps short lives in the store across a long step.
        player.record_events(true);
        player.start_every_emitter();
        let step = self.horizon().scaled(1.0 / 48.0).max(Ticks::FRAME);
        let mut best: Option<Block> = None;
        for _ in 0..48 {
            player.drain_events().for_each(drop);
            let first = player.world.stores[emitter_index].blocks.first();
            match (first, &best) {
                (Some(first), Some(best)) if first.id[0] != best.id[0] => break,
                (Some(first), _) => best = Some(Block::clone(first)),
                (None, Some(_)) => break,
                (None, None) => {}
            }
            if best.as_ref().is_some_and(|block| block.len >= LANES / 2) {
                break;
            }
            player.advance_ticks(step);
        }
        best.map_or_else(Vec::new, |block| player.trace(emitter_index, block.used(), block))
    }

    /// An emitter's offset from its `position` at a time, and how far it has spun.
    pub(crate) fn track_at(&self, emitter_index: usize, time: Ticks) -> (Vec2, f32) {
        let track = self.0.emitters[emitter_index].track.as_ref();
        track.map_or((Vec2::ZERO, 0.0), |r| (r.offset(&[time; LANES]).get(0), r.degrees(time)))
    }

    /// One lap of an emitter's track, as offsets from its `position`.
    pub(crate) fn track(&self, emitter_index: usize) -> Vec<Vec2> {
        self.0.emitters[emitter_index]
            .track
            .as_ref()
            .map_or_else(Vec::new, |track| track.sample(256))
    }

    pub(crate) fn outline(&self, emitter_index: usize) -> Vec<Vec2> {
        self.0.emitters[emitter_index].shape.outline().collect()
    }
}

impl Player {
    /// The lowest and highest speeds among a sample of the live particles.
    pub(crate) fn speed_range(&mut self) -> Option<(f32, f32)> {
        const MAX_BLOCKS: usize = 128;
        self.preview();
        let mut range: Option<(f32, f32)> = None;
        let blocks: usize = self.world.stores.iter().map(|store| store.blocks.len()).sum();
        let effect = &self.effect().0;
        let views = (0..effect.emitters.len())
            .flat_map(|emitter_index| self.world.views(effect, emitter_index));
        for view in views.step_by(blocks / MAX_BLOCKS + 1) {
            let velocity = view.motion(&view.now(), &view.position(&view.now())).velocity;
            let speeds = view.block.alive(self.now()).iter().map(|i| velocity.get(i).length());
            for speed in speeds.filter(|speed| speed.is_finite()) {
                range = Some(range.map_or((speed, speed), |(a, b)| (a.min(speed), b.max(speed))));
            }
        }
        range
    }

    /// One particle, if it is alive.
    pub(crate) fn particle(&self, id: u64) -> Option<Particle> {
        let effect = &self.effect().0;
        let mut found = Vec::new();
        for emitter_index in 0..effect.emitters.len() {
            for view in
                self.world.views(effect, emitter_index).filter(|view| view.block.id.contains(&id))
            {
                let lane = view.block.alive(self.now()) & Mask::from_fn(|i| view.block.id[i] == id);
                queries::BlockValues::default().read(&view, lane, &mut found);
            }
        }
        found.pop()
    }

    /// The flight of a particle that is in the store now.
    pub(crate) fn trajectory(&self, id: u64) -> Option<Trajectory> {
        self.world.stores.iter().enumerate().find_map(|(emitter_index, store)| {
            store.blocks.iter().find_map(|block| {
                let lane = block.used() & Mask::from_fn(|i| block.id[i] == id);
                (!lane.is_empty())
                    .then(|| self.trace(emitter_index, lane, Block::clone(block)).pop())?
            })
        })
    }

    /// Lives a copy of a block again from birth.
    fn trace(&self, emitter_index: usize, who: Mask, mut block: Block) -> Vec<Trajectory> {
        const MAX_POINTS: i64 = 1200;
        let effect = &*self.effect().0;
        let scene = &self.world.scene;
        let emitter = &effect.emitters[emitter_index];
        let life = Ticks::from_seconds(emitter.lifetime.high());
        let every = life.split(Ticks::FRAME).0 / MAX_POINTS + 1;
        let pilot = Pilot { effect, emitter, scene };
        block.steps.take_if(|_| !emitter.has_physics());
        if emitter.flight.homes() {
            pilot.plan(0, &mut block, Mask::ALL);
        }
        let used = block.used();
        let start = pilot.view(&block).closed_form(&block.birth);
        if let Some(steps) = &mut block.steps {
            steps.begin(used, Mask::NONE, &block.birth, &start);
        }
        let step = (Ticks::FRAME * every).age();
        let start = |i: usize| Trajectory { birth: block.birth[i], step, points: Vec::new() };
        let mut paths: Vec<Trajectory> = who.iter().map(start).collect();
        for frame in (0..=life.split(Ticks::FRAME).0 + every).step_by(every as usize) {
            let wanted = lanes(|i| block.birth[i] + Ticks::FRAME * frame);
            while let Some(steps) = &block.steps {
                let due = used
                    & Mask::from_fn(|i| {
                        steps.ends[i] <= wanted[i] && steps.ends[i] < block.death[i]
                    });
                if due.is_empty() {
                    break;
                }
                pilot.step(&mut block, due);
            }
            let times = lanes(|i| wanted[i].min(block.death[i]));
            let view = pilot.view(&block);
            let points = view.poses(&times).points(&view.position(&times));
            for (path, i) in paths.iter_mut().zip(who.iter()) {
                let last_was_alive = wanted[i] - Ticks::FRAME * every < block.death[i];
                if last_was_alive && points.get(i).is_finite() {
                    path.points.push(points.get(i));
                }
            }
        }
        paths
    }
}
