//! One texture of an atlas. It has no pixels of its own, but says where each image lies.

use super::skyline::Skyline;
use crate::math::Vec2;
use crate::runtime::loading::{MipLevel, Texture, premultiplied};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

/// The mip levels in which images that share a page stay apart.
const SHARED_LEVELS: u32 = 6;
/// Images lie on a grid of this many pixels, which is one pixel of the last such level.
pub const BLOCK: u32 = 1 << (SHARED_LEVELS - 1);

/// An image that is to be on a page.
#[derive(Clone, Debug)]
pub struct Image {
    pub texture: Weak<Texture>,
    pub id: u64,
    size: [u32; 2],
    /// The pixels that repeat its edges outwards. An image with clear edges needs none.
    border: u32,
}

impl Image {
    pub fn new(texture: &Arc<Texture>) -> Self {
        let size @ [width, height] = texture.size();
        let shows = |x, y| texture.pixel([x, y])[3] > 0;
        let has_edges = (0..width).any(|x| shows(x, 0) || shows(x, height - 1))
            || (0..height).any(|y| shows(0, y) || shows(width - 1, y));
        let border = if has_edges { BLOCK } else { 0 };
        Self { texture: Arc::downgrade(texture), id: texture.id(), size, border }
    }

    pub fn exists(&self) -> bool {
        self.texture.strong_count() > 0
    }

    /// With one block more, which stays clear between it and the next.
    pub fn blocks(&self) -> [u32; 2] {
        self.size.map(|side| (side + 2 * self.border).div_ceil(BLOCK) + 1)
    }
}

/// Where an image is on a page, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Region {
    #[inline]
    pub fn frame_size(self, [columns, rows]: [u32; 2]) -> Vec2 {
        self.size.scaled(1.0 / columns as f32, 1.0 / rows as f32)
    }
}

/// One texture that a [`DrawList`](crate::DrawList) draws with. It starts clear, and gains images.
#[derive(Debug)]
pub struct Page {
    /// A renderer of ours watches it, to know when the page is gone.
    id: Arc<u64>,
    size: [u32; 2],
    /// Each with its top left corner, in the order that they came.
    pub(super) images: Vec<(Image, [u32; 2])>,
    /// `None` for a page that is one image.
    skyline: Option<Skyline>,
}

impl Page {
    fn new(size: [u32; 2], skyline: Option<Skyline>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = Arc::new(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self { id, size, images: Vec::new(), skyline }
    }

    pub(super) fn shared(blocks: [u32; 2]) -> Self {
        Self::new(blocks.map(|side| side * BLOCK), Some(Skyline::new(blocks)))
    }

    /// It is halved until it is no longer than `max_side`.
    pub(super) fn of_one(image: Image, max_side: u32) -> Self {
        let mut size = image.size;
        while size[0].max(size[1]) > max_side {
            size = size.map(|side| (side / 2).max(1));
        }
        Self { images: vec![(Image { border: 0, ..image }, [0; 2])], ..Self::new(size, None) }
    }

    pub(super) fn is_shared(&self) -> bool {
        self.skyline.is_some()
    }

    /// False if it has no room.
    pub(super) fn add(&mut self, image: &Image) -> bool {
        let place = self.skyline.as_mut().and_then(|skyline| skyline.place(image.blocks()));
        self.images.extend(place.map(|place| (image.clone(), place.map(|along| along * BLOCK))));
        place.is_some()
    }

    /// Gives up the room that is not in use, but for `spare` times its height.
    pub(super) fn shrink(&mut self, spare: f32) {
        if let Some(skyline) = &mut self.skyline {
            let [width, height] = skyline.used();
            let height = (height + (height as f32 * spare) as u32).min(self.size[1] / BLOCK);
            skyline.cut_to([width, height]);
            self.size = [width * BLOCK, height * BLOCK];
        }
    }

    pub(super) fn region(&self, place: usize) -> Region {
        if !self.is_shared() {
            return Region { corner: Vec2::ZERO, size: Vec2::new(1.0, 1.0) };
        }
        let (image, corner) = &self.images[place];
        let share = |[x, y]: [u32; 2]| {
            Vec2::new(x as f32 / self.size[0] as f32, y as f32 / self.size[1] as f32)
        };
        Region { corner: share(corner.map(|along| along + image.border)), size: share(image.size) }
    }

    /// Unique in this process: the key for your cache of uploaded pages.
    pub fn id(&self) -> u64 {
        *self.id
    }

    pub(crate) fn watch(&self) -> Weak<u64> {
        Arc::downgrade(&self.id)
    }

    /// Width and height in pixels. They never change.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How many mip levels to sample. In smaller ones, its images run into each other.
    pub fn level_count(&self) -> u32 {
        if self.is_shared() { SHARED_LEVELS } else { self.size[0].max(self.size[1]).ilog2() + 1 }
    }

    /// How many [patches](Self::patch) it has. Upload those that you have not had yet.
    pub fn patch_count(&self) -> usize {
        self.images.len()
    }

    /// The pixels of one image, which are worked out on each call. It is `None` if no effect uses
    /// that image any more.
    pub fn patch(&self, index: usize) -> Option<Patch> {
        let (image, corner) = self.images.get(index)?;
        let texture = image.texture.upgrade()?;
        let pixels = if self.is_shared() {
            let size = image.blocks().map(|side| (side - 1) * BLOCK);
            let mut pixels = MipLevel::clear(size);
            copy(&texture, image.border, &mut pixels, [0; 2]);
            pixels
        } else {
            texture.mip_levels().into_iter().find(|level| level.size == self.size)?
        };
        Some(Patch { corner: *corner, pixels })
    }

    /// The whole page down to one pixel, for an engine that cannot change a part of a texture.
    /// They are worked out on each call. Upload them again when `patch_count` grows.
    pub fn mip_levels(&self) -> Vec<MipLevel> {
        let whole = if self.is_shared() { None } else { self.patch(0).map(|patch| patch.pixels) };
        let whole = whole.unwrap_or_else(|| {
            let mut whole = MipLevel::clear(self.size);
            for (image, corner) in &self.images {
                if let Some(texture) = image.texture.upgrade() {
                    copy(&texture, image.border, &mut whole, *corner);
                }
            }
            whole
        });
        whole.and_smaller().collect()
    }
}

/// A part of a [`Page`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Patch {
    /// Where its top left corner goes.
    pub corner: [u32; 2],
    /// At the page's full size.
    pub pixels: MipLevel,
}

fn copy(texture: &Texture, border: u32, out: &mut MipLevel, corner: [u32; 2]) {
    let [width, height] = texture.size().map(|side| side as usize);
    let [left, top] = corner.map(|along| along as usize);
    let border = border as usize;
    let rows = out.pixels.chunks_mut(out.size[0] as usize).skip(top).take(height + 2 * border);
    for (y, row) in rows.enumerate() {
        let start = y.saturating_sub(border).min(height - 1) * width;
        let source = &texture.rgba().as_chunks().0[start..][..width];
        let (before, rest) = row[left..][..width + 2 * border].split_at_mut(border);
        let (own, after) = rest.split_at_mut(width);
        for (out, pixel) in own.iter_mut().zip(source) {
            *out = premultiplied(*pixel);
        }
        before.fill(own[0]);
        after.fill(own[width - 1]);
    }
}
