//! The store of births: columns, in blocks of lanes, in the order of time and then id.

use super::plan::Plan;
use super::stepper::Steps;
use crate::ballistics::Launch;
use crate::math::{Column, LANES, Mask, PoseColumn, Ticks, wide};

pub type Times = [Ticks; LANES];

/// Lanes past `len` hold leftovers, which kernels may read but nothing reports.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Block {
    pub birth: Times,
    /// Brought forward by a kill or a collision.
    pub death: Times,
    pub id: [u64; LANES],
    pub launch: Launch,
    pub len: usize,
    pub last_death: Ticks,
    pub steps: Option<Box<Steps>>,
    /// The effect's pose at birth. In local space, it is relative to the player's.
    pub pose: PoseColumn,
    /// Factors from the palette and from a parent.
    pub tint: [Column<f32>; 3],
    pub size: Column<f32>,
    /// When the particle's origin started.
    pub epoch: Column<Ticks>,
    /// The age at which the flight is complete.
    pub arrival: Column<f32>,
    /// How far into a floor's depth the particle lands.
    pub depth: Column<f32>,
    /// The ribbon that it belongs to.
    pub strand: Column<u32>,
    /// The trigger that it comes from, or 0.
    pub cue: Column<u32>,
    /// The first tick of the flight that sub-emitters have yet to follow.
    pub followed: Column<Ticks>,
    /// Lanes whose birth, arrival or death has yet to be delivered.
    pub unborn: Mask,
    pub unarrived: Mask,
    pub undead: Mask,
    pub killed: Mask,
    /// Members of a population.
    pub herded: Mask,
}

impl Block {
    fn new(plan: &Plan) -> Self {
        Self {
            birth: [Ticks::ZERO; LANES],
            death: [Ticks::ZERO; LANES],
            id: [0; LANES],
            launch: Launch::new(plan.flight.phases()),
            len: 0,
            last_death: Ticks::ZERO,
            steps: plan.keeps_steps().then(|| Box::new(Steps::new(plan))),
            pose: PoseColumn::new(),
            tint: [1.0; 3].map(Column::splat),
            size: Column::splat(1.0),
            epoch: Column::splat(Ticks::ZERO),
            arrival: Column::splat(f32::INFINITY),
            depth: Column::splat(0.0),
            strand: Column::splat(0),
            cue: Column::splat(0),
            followed: Column::splat(Ticks::ZERO),
            unborn: Mask::NONE,
            unarrived: Mask::NONE,
            undead: Mask::NONE,
            killed: Mask::NONE,
            herded: Mask::NONE,
        }
    }

    /// Drops all but these lanes, of a block that has no steps.
    fn keep(&mut self, kept: Mask) {
        let Self {
            birth,
            death,
            id,
            launch,
            len,
            last_death: _,
            steps: _,
            pose,
            tint,
            size,
            epoch,
            arrival,
            depth,
            strand,
            cue,
            followed,
            unborn,
            unarrived,
            undead,
            killed,
            herded,
        } = self;
        [birth, death].into_iter().for_each(|times| kept.squeeze(times));
        kept.squeeze(id);
        launch.keep(kept);
        pose.keep(kept);
        [size, arrival, depth].into_iter().chain(tint).for_each(|column| column.keep(kept));
        [epoch, followed].into_iter().for_each(|column| column.keep(kept));
        [strand, cue].into_iter().for_each(|column| column.keep(kept));
        [unborn, unarrived, undead, killed, herded]
            .into_iter()
            .for_each(|mask| *mask = kept.squeezed(*mask));
        *len = kept.len();
    }

    #[inline(always)]
    pub fn used(&self) -> Mask {
        Mask::first(self.len)
    }

    /// The lanes that have not died by `time`.
    #[inline(always)]
    pub fn alive(&self, time: Ticks) -> Mask {
        self.used() & Mask::from_fn(|i| time < self.death[i])
    }

    pub fn arrival_time(&self, lane: usize) -> Ticks {
        (self.birth[lane] + Ticks::from_age(self.arrival[lane])).min(self.death[lane])
    }

    /// Ends a life early. An arrival that was still to come no longer happens.
    pub fn cut_short(&mut self, lane: usize, time: Ticks) {
        self.call_off_arrival(lane, time);
        self.death[lane] = self.death[lane].min(time);
        self.note_deaths();
    }

    pub fn call_off_arrival(&mut self, lane: usize, after: Ticks) {
        if self.arrival_time(lane) > after {
            self.unarrived.set(lane, false);
        }
    }

    pub fn note_deaths(&mut self) {
        self.last_death = self.death[..self.len].iter().copied().max().unwrap_or_default();
    }
}

/// A dead particle keeps its lane until its whole block is dead, so a large store moves nothing.
/// The blocks are boxed so that dropping one shifts only pointers.
#[derive(Clone, Debug, Default)]
#[expect(clippy::vec_box)]
pub struct Store {
    pub blocks: Vec<Box<Block>>,
    spare: Vec<Box<Block>>,
    /// Nothing needs the particles that were dead by this time.
    retired: Option<Ticks>,
}

impl Store {
    /// The last block, or a new one if that is full.
    pub fn open_block(&mut self, plan: &Plan) -> &mut Block {
        // Where particles die before their block is full, they would never be in one block alone.
        let full =
            self.blocks.last_mut().filter(|block| block.len == LANES && block.steps.is_none());
        if let Some((block, retired)) = full.zip(self.retired) {
            let kept = block.alive(retired);
            if kept.len() <= LANES * 3 / 4 {
                block.keep(kept);
            }
        }
        if self.blocks.last().is_none_or(|block| block.len == LANES) {
            let mut block = self.spare.pop().unwrap_or_else(|| Box::new(Block::new(plan)));
            block.len = 0;
            (block.unborn, block.unarrived, block.undead) = (Mask::NONE, Mask::NONE, Mask::NONE);
            self.blocks.push(block);
            self.spare.reserve(self.blocks.len());
        }
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    pub fn live(&self, time: Ticks) -> usize {
        wide!({
            let mut live = 0;
            for block in &self.blocks {
                live += block.alive(time).len();
            }
            live
        })
    }

    /// Recycles the blocks whose particles were all dead by `time`.
    pub fn retire(&mut self, time: Ticks) {
        self.retired = Some(time);
        self.spare.extend(self.blocks.extract_if(.., |block| block.last_death <= time));
    }

    pub fn clear(&mut self) {
        self.retired = None;
        self.spare.append(&mut self.blocks);
    }
}
