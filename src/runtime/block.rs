//! The store of births: columns, in blocks of lanes, in the order of time and then id.

use super::plan::Plan;
use super::stepper::Steps;
use crate::ballistics::Launch;
use crate::math::{LANES, Lanes, Mask, Poses, Ticks};

pub type Times = [Ticks; LANES];

/// Lanes past `len` hold leftovers, which kernels may read but nothing reports.
#[derive(Clone, Debug)]
pub struct Block {
    pub len: usize,
    pub birth: Times,
    /// Brought forward by a kill or a collision.
    pub death: Times,
    pub last_death: Ticks,
    pub id: [u64; LANES],
    pub launch: Launch,
    /// The effect's pose at birth. In local space, it is relative to the player's.
    pub pose: Poses,
    /// When the particle's origin started.
    pub epoch: Times,
    /// The age at which the flight is complete.
    pub arrival: Lanes,
    /// Factors from the palette and from a parent.
    pub tint: [Lanes; 3],
    pub size: Lanes,
    /// How far into a floor's depth the particle lands.
    pub depth: Lanes,
    /// The ribbon that it belongs to.
    pub strand: [u32; LANES],
    /// The trigger that it comes from, or 0.
    pub cue: [u32; LANES],
    /// The first tick of the flight that sub-emitters have yet to follow.
    pub followed: Times,
    /// Lanes whose birth, arrival or death has yet to be delivered.
    pub unborn: Mask,
    pub unarrived: Mask,
    pub undead: Mask,
    pub killed: Mask,
    /// Members of a population.
    pub herded: Mask,
    pub steps: Option<Box<Steps>>,
}

impl Block {
    fn new(plan: &Plan) -> Self {
        Self {
            len: 0,
            birth: [Ticks::ZERO; LANES],
            death: [Ticks::ZERO; LANES],
            last_death: Ticks::ZERO,
            id: [0; LANES],
            launch: Launch::new(plan.flight.phases()),
            pose: Poses::IDENTITY,
            epoch: [Ticks::ZERO; LANES],
            arrival: [f32::INFINITY; LANES],
            tint: [[1.0; LANES]; 3],
            size: [1.0; LANES],
            depth: [0.0; LANES],
            strand: [0; LANES],
            cue: [0; LANES],
            followed: [Ticks::ZERO; LANES],
            unborn: Mask::NONE,
            unarrived: Mask::NONE,
            undead: Mask::NONE,
            killed: Mask::NONE,
            herded: Mask::NONE,
            steps: plan.keeps_steps().then(|| Box::new(Steps::new(plan))),
        }
    }

    pub fn used(&self) -> Mask {
        Mask::first(self.len)
    }

    /// The lanes that have not died by `time`.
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

/// A dead particle keeps its lane until its whole block is dead, so nothing is ever moved.
/// The blocks are boxed so that dropping one shifts only pointers.
#[derive(Clone, Debug, Default)]
#[expect(clippy::vec_box)]
pub struct Store {
    pub blocks: Vec<Box<Block>>,
    spare: Vec<Box<Block>>,
}

impl Store {
    /// The last block, or a new one if that is full.
    pub fn open_block(&mut self, plan: &Plan) -> &mut Block {
        if self.blocks.last().is_none_or(|block| block.len == LANES) {
            let mut block = self.spare.pop().unwrap_or_else(|| Box::new(Block::new(plan)));
            block.len = 0;
            block.pose = Poses::IDENTITY;
            (block.unborn, block.unarrived, block.undead) = (Mask::NONE, Mask::NONE, Mask::NONE);
            self.blocks.push(block);
            self.spare.reserve(self.blocks.len());
        }
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    pub fn live(&self, time: Ticks) -> usize {
        self.blocks.iter().map(|block| block.alive(time).len()).sum()
    }

    /// Recycles the blocks whose particles were all dead by `time`.
    pub fn retire(&mut self, time: Ticks) {
        self.spare.extend(self.blocks.extract_if(.., |block| block.last_death <= time));
    }

    pub fn clear(&mut self) {
        self.spare.append(&mut self.blocks);
    }
}
