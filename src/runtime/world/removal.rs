//! Lives that the game ends: by a kill, by a cancel, or through its region.

use super::{Address, CatchUp, World};
use crate::math::Area;
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};
use crate::runtime::motion::View;
use crate::simd::{Mask, lanes, wide};

impl View<'_> {
    /// The lanes whose sprites reach into an area now.
    fn reaching_into(&self, area: Area) -> Mask {
        let now = self.now();
        let sprites = self.placement(&now, self.position(&now));
        wide!({
            let reach = lanes(|i| sprites.size.x[i].abs().max(sprites.size.y[i].abs()) / 2.0);
            Mask::from_fn(|i| area.touches_circle(sprites.position.get(i), reach[i]))
        })
    }
}

impl World {
    /// Ends the lives now. Their deaths have yet to be delivered.
    fn end_lives(&mut self, emitter: &CompiledEmitter, block: usize, who: Mask) {
        let now = self.scene.now();
        let block = &mut self.stores[emitter.index].blocks[block];
        for lane in who.iter() {
            block.end_life(lane, now);
            if let Some(population) =
                emitter.population.as_ref().filter(|_| block.in_population.has(lane))
            {
                let member = (block.id[lane], block.launch.index[lane] as usize);
                for (run, slots) in &mut self.queues[emitter.index].populations.playing {
                    population.vacate(*run, slots, member, now);
                }
            }
        }
    }

    /// Ends a particle's life now. False if hit tests no longer see it.
    pub fn kill(
        &mut self,
        effect: &CompiledEffect,
        Address { emitter, block, lane }: Address,
    ) -> bool {
        let now = self.scene.now();
        let compiled = &effect.emitters[emitter];
        let victim = &mut self.stores[emitter].blocks[block];
        let was_seen = victim.death[lane] > self.scene.sweep_began() && !victim.killed.has(lane);
        // Even one that has just died must drop out of hit tests.
        victim.killed.set(lane, true);
        if victim.death[lane] <= now {
            return was_seen;
        }
        self.end_lives(compiled, block, Mask::from_bits(1 << lane));
        if self.log.is_some() || !compiled.children.is_empty() {
            self.age_blocks(effect, emitter, block..block + 1, CatchUp::reported(now));
            self.catch_up(effect, CatchUp::reported(now));
        }
        true
    }

    /// Returns how many they were.
    pub fn cancel(
        &mut self,
        effect: &CompiledEffect,
        area: Option<Area>,
        is_chosen: impl Fn(usize) -> bool,
    ) -> usize {
        let now = self.scene.now();
        let mut count = 0;
        for emitter in effect.emitters.iter().filter(|emitter| is_chosen(emitter.index)) {
            for index in 0..self.stores[emitter.index].blocks.len() {
                let view = self.view(effect, emitter.index, index);
                let who =
                    view.block.alive(now) & area.map_or(Mask::ALL, |area| view.reaching_into(area));
                let block = &mut self.stores[emitter.index].blocks[index];
                block.cancelled |= who;
                block.killed |= who;
                self.end_lives(emitter, index, who);
                count += who.len();
            }
            self.stores[emitter.index].caught_up = 0;
        }
        self.catch_up(effect, CatchUp::reported(now));
        count
    }

    /// Ends those that have been inside the region, and no longer are.
    pub fn end_strays(&mut self, effect: &CompiledEffect, how: CatchUp) {
        let Some(region) = self.scene.region else { return };
        let now = self.scene.now();
        let mut any = false;
        for emitter in &effect.emitters {
            if !self.scene.switches[emitter.index].dies_outside.unwrap_or(emitter.is_bullet) {
                continue;
            }
            for index in 0..self.stores[emitter.index].blocks.len() {
                let view = self.view(effect, emitter.index, index);
                let alive = view.block.alive(now);
                let inside = view.reaching_into(region);
                let mut born_inside = alive & !view.block.watched & !inside;
                if !born_inside.is_empty() {
                    let births =
                        view.poses(&view.block.birth).points(&view.closed_form(&view.block.birth));
                    born_inside =
                        born_inside & Mask::from_fn(|i| region.touches_circle(births.get(i), 0.0));
                }
                let block = &mut self.stores[emitter.index].blocks[index];
                block.watched |= alive;
                block.entered |= alive & inside | born_inside;
                let strays = alive & block.entered & !inside;
                block.strayed |= strays;
                if !strays.is_empty() {
                    self.end_lives(emitter, index, strays);
                    self.age_blocks(
                        effect,
                        emitter.index,
                        index..index + 1,
                        CatchUp { since: now, ..how },
                    );
                    any = true;
                }
            }
        }
        if any {
            self.catch_up(effect, CatchUp { since: now, ..how });
        }
    }
}
