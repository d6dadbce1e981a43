//! Finds particles by their ids.

use super::newcomers::Newcomers;
use crate::runtime::world::{Address, World};
use crate::simd::{Mask, wide};
use std::collections::HashMap;

/// A table of all ids costs about as much as this many searches through all the blocks.
const SEARCHES_PER_TABLE: usize = 16;

/// A few searches cost less than a table, so it makes one only when a step has had many.
#[derive(Clone, Debug, Default)]
pub struct Finder {
    /// A game mostly asks in the order in which it was told, so a search starts here.
    last: Address,
    blocks_searched: usize,
    table: HashMap<u64, (u8, u8, u32)>,
    newcomers: Newcomers,
}

impl Finder {
    /// For when the particles have moved in their stores.
    pub fn forget(&mut self) {
        self.last = Default::default();
        self.blocks_searched = Default::default();
        self.table.clear();
        self.newcomers.forget();
    }

    pub fn find(&mut self, world: &World, id: u64) -> Option<Address> {
        if !self.table.is_empty() {
            return self.look_up(world, id);
        }
        let has = |emitter: usize, block: usize| {
            let stored = world.stores.get(emitter)?.blocks.get(block)?;
            let lanes = stored.used() & wide!(Mask::from_fn(|i| stored.id[i] == id));
            lanes.iter().next().map(|lane| Address { emitter, block, lane })
        };
        let Address { emitter, block, .. } = self.last;
        let near = has(emitter, block).or_else(|| has(emitter, block + 1));
        self.last = near.or_else(|| {
            let blocks: usize = world.stores.iter().map(|store| store.blocks.len()).sum();
            if self.blocks_searched > SEARCHES_PER_TABLE * blocks.max(64) {
                return self.look_up(world, id);
            }
            let stores = world.stores.iter().enumerate();
            let mut all = stores.flat_map(|(emitter, store)| {
                (0..store.blocks.len()).map(move |block| (emitter, block))
            });
            all.find_map(|(emitter, block)| {
                self.blocks_searched += 1;
                has(emitter, block)
            })
        })?;
        Some(self.last)
    }

    fn look_up(&mut self, world: &World, id: u64) -> Option<Address> {
        self.newcomers.visit(world, |emitter, block, lanes| {
            let ids = &world.stores[emitter].blocks[block].id;
            self.table.extend(
                lanes.iter().map(|lane| (ids[lane], (emitter as u8, lane as u8, block as u32))),
            );
        });
        let &(emitter, lane, block) = self.table.get(&id)?;
        Some(Address { emitter: emitter.into(), block: block as usize, lane: lane.into() })
    }
}

const _: () = assert!(crate::schema::limits::EMITTERS <= 1 << u8::BITS);
