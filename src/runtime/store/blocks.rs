//! An emitter's blocks, in the order of their births.

use super::Block;
use crate::columns::KeptLanes;
use crate::math::{Ticks, clone_with_spare};
use crate::runtime::compiled::CompiledEmitter;
use crate::simd::{LANES, Mask, prefetch};

/// An emitter's first blocks have room for every column, so that they never allocate again. Later
/// ones have room only for the columns in use, which is what keeps a million particles small.
const FULL_SIZE_BLOCKS: usize = 512;

/// A dead particle keeps its lane until its block is dead, or thin enough to be joined to the next.
/// The blocks are boxed so that dropping one shifts only pointers.
#[derive(Debug, Default)]
#[expect(clippy::vec_box)]
pub struct Store {
    pub blocks: Vec<Box<Block>>,
    /// How many of them have been brought up to the present.
    pub caught_up: usize,
    spare: Vec<Box<Block>>,
    /// When the dead were last let go.
    swept: Option<Ticks>,
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone(), spare: Vec::new(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        clone_with_spare(&mut self.blocks, &source.blocks, &mut self.spare);
        self.caught_up = source.caught_up;
        self.swept = source.swept;
    }
}

impl Store {
    /// The last block, or a new one if that is full.
    pub fn open_block(&mut self, emitter: &CompiledEmitter) -> &mut Block {
        if self.blocks.last().is_none_or(|block| block.len == LANES) {
            let mut block = self.spare.pop().unwrap_or_else(|| self.grow(emitter));
            block.len = 0;
            block.pending_birth = Mask::NONE;
            block.pending_arrival = Mask::NONE;
            block.pending_death = Mask::NONE;
            if let Some(steps) = &mut block.steps {
                steps.impact = Mask::NONE;
            }
            self.blocks.push(block);
        }
        let last = self.blocks.len() - 1;
        self.caught_up = self.caught_up.min(last);
        &mut self.blocks[last]
    }

    /// Makes a block, and spare ones for the swings of a steady count, which grow with its root.
    #[cold]
    fn grow(&mut self, emitter: &CompiledEmitter) -> Box<Block> {
        let had = self.blocks.len();
        let last = self.blocks.last();
        let new = || {
            last.filter(|_| had >= FULL_SIZE_BLOCKS)
                .cloned()
                .unwrap_or_else(|| Block::new(emitter).into())
        };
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
            if let Some(ahead) = later.get(8) {
                prefetch(&ahead.len);
            }
            let alive = later[0].alive(time);
            let block = &mut later[0];
            match open {
                _ if alive.is_empty() => block.len = 0,
                Some((place, kept)) if kept.len() + alive.len() <= LANES => {
                    let first = &mut earlier[place];
                    first.keep(Some(block), &KeptLanes::new(kept, alive));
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
            self.blocks[0].keep(None, &KeptLanes::new(alive, Mask::NONE));
        }
        self.spare.extend(self.blocks.extract_if(.., |block| block.len == 0));
    }

    /// Notes a stop at `time` for the particles of the chosen plays that are alive `now`.
    pub fn stop(
        &mut self,
        now: Ticks,
        time: Ticks,
        fade: Option<Ticks>,
        is_chosen: impl Fn(u32) -> bool,
    ) {
        for block in &mut self.blocks {
            for lane in block.alive(now).iter() {
                if is_chosen(block.play[lane]) {
                    block.stop(lane, time, fade);
                }
            }
        }
        // A fade of no length kills at once, and those deaths have yet to be delivered.
        self.caught_up = 0;
    }

    /// Keeps only the lanes that `keep` gives for each block.
    pub fn retain(&mut self, keep: impl Fn(&Block) -> Mask) {
        for block in &mut self.blocks {
            let kept = keep(block) & block.used();
            block.keep(None, &KeptLanes::new(kept, Mask::NONE));
        }
        self.spare.extend(self.blocks.extract_if(.., |block| block.len == 0));
        self.caught_up = 0;
    }

    /// Puts the blocks of an older store before its own. Returns how many they are.
    pub fn put_first(&mut self, older: Self) -> usize {
        let count = older.blocks.len();
        self.spare.truncate(self.spare.len().saturating_sub(count));
        self.blocks.splice(..0, older.blocks);
        count
    }

    /// Gives back the memory that a long step needed.
    pub fn shrink(&mut self) {
        self.spare.truncate(self.blocks.len() / 2);
    }

    pub fn clear(&mut self) {
        self.swept = None;
        self.caught_up = 0;
        self.spare.append(&mut self.blocks);
    }
}
