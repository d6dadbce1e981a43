//! Puts the textures of many effects on a few pages, so that they can share a draw call.

mod page;
mod skyline;

pub use page::{Page, Patch, Region};

use super::batches::WHITE;
use crate::math::sort;
use crate::runtime::compiled::{CompiledEffect, DrawnAs};
use crate::runtime::loading::Texture;
use page::{BLOCK, Image};
use std::sync::Arc;

/// Nearly every graphics card can load a page of this side.
const PAGE_SIDE: u32 = 4096;
/// A larger frame needs more mip levels than a shared page has, and gets a page of its own.
const MAX_SHARED_FRAME: u32 = 512;
/// A page that has run full is packed again with this share more, for the effects that follow.
const SPARE_ROOM: f32 = 0.25;
/// A page is packed again once the images that are gone take this many blocks, and most of its room.
const WASTED_BLOCKS: u32 = 1024;

#[derive(Debug)]
pub struct Atlas {
    pub pages: Vec<Page>,
    /// The pages before this one have been replaced, and only wait for the frame to end.
    replaced: usize,
    /// Each texture's id, page and region, in the order of the ids.
    places: Vec<(u64, usize, Region)>,
    /// An effect may be dropped before the renderer has asked for its patches.
    fresh: Vec<Arc<Texture>>,
    pub max_side: u32,
}

impl Default for Atlas {
    fn default() -> Self {
        let (pages, places, fresh) = Default::default();
        Self { pages, replaced: 0, places, fresh, max_side: u32::MAX }
    }
}

/// A texture, and its columns and rows of frames.
pub type Wanted = (Arc<Texture>, [u32; 2]);

/// All that an effect draws with, unless a game gives it new characters.
pub fn textures_of(effect: &CompiledEffect) -> Vec<Wanted> {
    if effect.pixel_art.is_some() {
        return vec![(WHITE.clone(), [1, 1])];
    }
    let mut all = Vec::new();
    for emitter in &effect.emitters {
        all.extend(emitter.strips().map(|strip| (strip.texture.clone(), [1, 1])));
        match &emitter.look.drawn_as {
            _ if emitter.look.sprite.hidden => {}
            DrawnAs::Label(text) => {
                let pages = text.face.pages();
                all.extend(pages.glyphs.values().flatten().map(|it| (it.page.clone(), [1, 1])));
            }
            _ => all.push((emitter.look.texture.clone(), emitter.look.grid)),
        }
    }
    all
}

impl Atlas {
    #[inline]
    pub fn find(&self, texture: &Texture) -> Option<(usize, Region)> {
        let found = self.places.binary_search_by_key(&texture.id(), |place| place.0).ok()?;
        Some((self.places[found].1, self.places[found].2))
    }

    /// Adds those that it lacks. The pages that it had keep their contents until [`tidy`](Self::tidy),
    /// and their places in the list are given by the result.
    pub fn add(&mut self, mut wanted: Vec<Wanted>) -> Vec<usize> {
        wanted.retain(|(texture, _)| self.find(texture).is_none());
        sort::stable(&mut wanted, |a, b| a.0.id().cmp(&b.0.id()));
        wanted.dedup_by_key(|(texture, _)| texture.id());
        let old_ids: Vec<u64> = self.pages.iter().map(Page::id).collect();
        let mut homeless = Vec::new();
        for (texture, grid) in wanted {
            let image = Image::new(&texture);
            let can_share = (0..2).all(|axis| {
                texture.size()[axis] / grid[axis] <= MAX_SHARED_FRAME
                    && image.blocks()[axis] <= self.page_blocks()
            });
            self.fresh.push(texture);
            if !can_share {
                self.pages.push(Page::of_one(image, self.max_side));
            } else if !self.pages[self.replaced..].iter_mut().any(|page| page.add(&image)) {
                homeless.push(image);
            }
        }
        if !homeless.is_empty() {
            let last = self.pages[self.replaced..].iter().rposition(Page::is_shared);
            if let Some(last) = last {
                self.pages[self.replaced..=self.replaced + last].rotate_right(1);
                homeless.extend(self.replace_next());
            }
            self.pack(homeless, if last.is_some() { SPARE_ROOM } else { 0.0 });
        }
        self.index();
        let place = |id: &u64| self.pages.iter().position(|page| page.id() == *id);
        old_ids.iter().filter_map(place).collect()
    }

    /// Gives the images of the first page that is in use, which is then replaced.
    fn replace_next(&mut self) -> Vec<Image> {
        let images = self.pages[self.replaced].images.iter().map(|(image, _)| image);
        let images: Vec<Image> = images.filter(|image| image.exists()).cloned().collect();
        self.fresh.extend(images.iter().filter_map(|image| image.texture.upgrade()));
        self.replaced += 1;
        images
    }

    fn page_blocks(&self) -> u32 {
        PAGE_SIDE.min(self.max_side) / BLOCK
    }

    /// Makes as few new pages as it can, of the width that wastes the least.
    fn pack(&mut self, mut images: Vec<Image>, spare: f32) {
        sort::stable(&mut images, |a, b| b.blocks()[1].cmp(&a.blocks()[1]));
        let side = self.page_blocks();
        while !images.is_empty() {
            let filled = |width: u32| {
                let mut page = Page::shared([width, side]);
                let left: Vec<Image> = images.iter().filter(|it| !page.add(it)).cloned().collect();
                page.shrink(spare);
                (page, left)
            };
            let waste = |(page, left): &(Page, Vec<Image>)| {
                let [width, height] = page.size();
                // WebGL 1 pads each side to a power of two.
                let padded = width.next_power_of_two() * height.next_power_of_two();
                (area(left.iter()), width * height + padded / 4 + width.max(height))
            };
            let widths = (1..=side).filter(|width| width % 8 == 0 || *width == side);
            let Some((page, left)) = widths.map(filled).min_by_key(waste) else { return };
            self.pages.push(page);
            images = left;
        }
    }

    fn index(&mut self) {
        self.places.clear();
        for (index, page) in self.pages.iter().enumerate().skip(self.replaced) {
            let images = page.images.iter().enumerate();
            self.places.extend(images.map(|(place, it)| (it.0.id, index, page.region(place))));
        }
        sort::stable(&mut self.places, |a, b| a.0.cmp(&b.0));
    }

    /// Lets go of the pages that have been replaced, and of the room of effects that are gone.
    pub fn tidy(&mut self) {
        self.fresh.clear();
        let is_wasted = |page: &Page| {
            let images = || page.images.iter().map(|(image, _)| image);
            let gone = area(images().filter(|image| !image.exists()));
            let left = area(images()) - gone;
            left == 0 || gone > WASTED_BLOCKS.max(2 * left)
        };
        while let Some(wasted) = self.pages[self.replaced..].iter().position(is_wasted) {
            self.pages[self.replaced..=self.replaced + wasted].rotate_right(1);
            let images = self.replace_next();
            self.pack(images, SPARE_ROOM);
        }
        self.drop_replaced();
    }

    pub fn drop_replaced(&mut self) {
        if self.replaced > 0 {
            self.pages.drain(..std::mem::take(&mut self.replaced));
            self.index();
        }
    }
}

/// In blocks.
fn area<'a>(images: impl Iterator<Item = &'a Image>) -> u32 {
    images.map(|image| image.blocks()[0] * image.blocks()[1]).sum()
}
