//! The store of births: columns, in blocks of lanes, in the order of time and then id.

use super::plan::Plan;
use super::stepper::Steps;
use crate::ballistics::Launch;
use crate::math::{
    Column, Join, Kept, LANES, Mask, Moments, PoseColumn, Ticks, Tints, join_fields, prefetch, wide,
};
use fearless_simd::Simd;

pub type Times = [Ticks; LANES];

/// An emitter's first blocks have room for every column, so that they never allocate again. Later
/// ones have room only for the columns in use, which is what keeps a million particles small.
const ROOMY: usize = 512;

/// Lanes past `len` hold leftovers, which kernels may read but nothing reports.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Block {
    pub birth: Times,
    /// Brought forward by a kill or a collision.
    pub death: Times,
    pub launch: Launch,
    pub len: usize,
    /// Bounds on `death`.
    pub first_death: Ticks,
    pub last_death: Ticks,
    pub steps: Option<Box<Steps>>,
    /// Factors from the palette and from a parent.
    pub tint: Tints,
    pub size: Column<f32>,
    /// The effect's pose at birth. In local space, it is relative to the player's.
    pub pose: PoseColumn,
    /// When the particle's origin started.
    pub epoch: Column<Ticks>,
    /// The age at which the flight is complete.
    pub arrival: Column<f32>,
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
    pub id: [u64; LANES],
}

join_fields!(Block:
    birth death id launch steps pose tint size epoch arrival strand cue followed
    unborn unarrived undead killed herded;
    len first_death last_death
);

impl Block {
    fn new(plan: &Plan) -> Self {
        Self {
            birth: [Ticks::ZERO; LANES],
            death: [Ticks::ZERO; LANES],
            id: [0; LANES],
            launch: Launch::new(plan.flight.phases()),
            len: 0,
            first_death: Ticks::ZERO,
            last_death: Ticks::ZERO,
            steps: plan.keeps_steps().then(|| Box::new(Steps::new(plan))),
            pose: PoseColumn::new(),
            tint: Tints::white(),
            size: Column::splat(1.0),
            epoch: Column::splat(Ticks::ZERO),
            arrival: Column::splat(f32::INFINITY),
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

    #[inline(always)]
    pub fn used(&self) -> Mask {
        Mask::first(self.len)
    }

    /// The lanes that have not died by `time`.
    #[inline]
    pub fn alive(&self, time: Ticks) -> Mask {
        if time < self.first_death {
            self.used()
        } else {
            wide!(simd => self.alive_with(simd, time))
        }
    }

    #[inline(always)]
    pub fn alive_with<S: Simd>(&self, simd: S, time: Ticks) -> Mask {
        if time < self.first_death {
            self.used()
        } else {
            self.used() & Moments::load(simd, &self.death).later_than(Moments::splat(simd, time))
        }
    }

    /// Asks for what drawing reads in the block itself.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.len);
        prefetch(&self.birth);
        self.launch.prefetch();
        prefetch(&self.size);
        prefetch(&self.pose);
    }

    /// Asks for what lies behind the block's pointers, once the block itself has come.
    #[inline(always)]
    pub fn prefetch_columns(&self, now: Ticks) {
        if self.first_death <= now {
            prefetch(&self.death);
        }
        self.launch.from.prefetch();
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

    /// Keeps only some lanes, and adds some of the next block's.
    fn keep(&mut self, next: Option<&Self>, kept: &Kept) {
        self.join(next, kept);
        self.len = kept.len();
        self.note_deaths();
    }

    pub fn note_deaths(&mut self) {
        self.first_death = self.death[..self.len].iter().copied().min().unwrap_or_default();
        self.last_death = self.death[..self.len].iter().copied().max().unwrap_or_default();
    }
}

/// A dead particle keeps its lane until its block is dead, or thin enough to be joined to the next.
/// The blocks are boxed so that dropping one shifts only pointers.
#[derive(Clone, Debug, Default)]
#[expect(clippy::vec_box)]
pub struct Store {
    pub blocks: Vec<Box<Block>>,
    spare: Vec<Box<Block>>,
    /// When the dead were last let go.
    swept: Option<Ticks>,
}

impl Store {
    /// The last block, or a new one if that is full.
    pub fn open_block(&mut self, plan: &Plan) -> &mut Block {
        if self.blocks.last().is_none_or(|block| block.len == LANES) {
            let mut block = self.spare.pop().unwrap_or_else(|| self.grow(plan));
            block.len = 0;
            (block.unborn, block.unarrived, block.undead) = (Mask::NONE, Mask::NONE, Mask::NONE);
            block.steps.iter_mut().for_each(|steps| steps.impact = Mask::NONE);
            self.blocks.push(block);
        }
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    /// Makes a block, and spare ones for the swings of a steady count, which grow with its root.
    #[cold]
    fn grow(&mut self, plan: &Plan) -> Box<Block> {
        let (had, last) = (self.blocks.len(), self.blocks.last());
        let new =
            || last.filter(|_| had >= ROOMY).cloned().unwrap_or_else(|| Block::new(plan).into());
        let more = (2 * had.isqrt()).min(had / 2);
        self.spare.reserve(had + 1 + more);
        self.spare.extend(std::iter::repeat_with(new).take(more));
        let block = new();
        self.blocks.reserve(1 + more);
        block
    }

    pub fn live(&self, time: Ticks) -> usize {
        self.blocks.iter().map(|block| block.alive(time).len()).sum()
    }

    /// Lets go of the particles that were dead by `time`.
    #[inline]
    pub fn retire(&mut self, time: Ticks) {
        // Doing this in every frame would cost more than it saves.
        if self.swept.is_none_or(|swept| time - swept >= Ticks::FRAME * 4) {
            self.swept = Some(time);
            self.sweep(time);
        }
    }

    fn sweep(&mut self, time: Ticks) {
        // The last block that has any particles, and which they are.
        let mut open: Option<(usize, Mask)> = None;
        for index in 0..self.blocks.len() {
            let (earlier, later) = self.blocks.split_at_mut(index);
            later.get(8).inspect(|ahead| prefetch(&ahead.len));
            let (alive, block) = (later[0].alive(time), &mut later[0]);
            match open {
                _ if alive.is_empty() => block.len = 0,
                Some((place, kept)) if kept.len() + alive.len() <= LANES => {
                    let first = &mut earlier[place];
                    first.keep(Some(block), &Kept::new(kept, alive));
                    block.len = 0;
                    open = Some((place, first.used()));
                }
                _ => open = Some((index, alive)),
            }
        }
        // A small emitter stays in one block by making room in it.
        if let Some((0, alive)) = open
            && self.blocks[0].len + 2 >= LANES
            && alive.len() <= LANES * 4 / 5
        {
            self.blocks[0].keep(None, &Kept::new(alive, Mask::NONE));
        }
        self.spare.extend(self.blocks.extract_if(.., |block| block.len == 0));
    }

    pub fn clear(&mut self) {
        self.swept = None;
        self.spare.append(&mut self.blocks);
    }
}
