//! An effect's draw list and its uploaded pages, which all the nodes that play it share.
//!
//! Each effect has its own, because Godot cannot change a part of a texture.

use super::shared;
use arcspark::{Blend, DrawList, Effect, Page};
use godot::classes::RenderingServer;
use godot::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A layer keeps it for as long as it shows it.
pub struct Upload {
    pub texture: Rid,
    pub last_level: u32,
    page_id: u64,
    patch_count: usize,
}

impl Upload {
    fn new(page: &Page) -> Self {
        let levels = page.mip_levels();
        let mut bytes = PackedByteArray::new();
        bytes.resize(levels.iter().map(|level| 4 * level.pixels.len()).sum());
        let mut rest = bytes.as_mut_slice();
        for level in &levels {
            let (own, later) = rest.split_at_mut(4 * level.pixels.len());
            own.copy_from_slice(level.pixels.as_flattened());
            rest = later;
        }
        Self {
            texture: shared::new_texture(&shared::image(page.size(), true, &bytes)),
            last_level: page.level_count() - 1,
            page_id: page.id(),
            patch_count: page.patch_count(),
        }
    }

    fn is_of(&self, page: &Page) -> bool {
        self.page_id == page.id() && self.patch_count == page.patch_count()
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.texture);
    }
}

pub struct Pages {
    pub list: DrawList,
    /// One for each of the list's pages.
    pub uploads: Vec<Arc<Upload>>,
}

impl Pages {
    pub fn upload(&mut self) {
        let pages = self.list.pages();
        let old = &self.uploads;
        if pages.len() != old.len() || pages.iter().zip(old).any(|(page, it)| !it.is_of(page)) {
            let known = |page: &Page| old.iter().find(|upload| upload.is_of(page)).cloned();
            let upload = |page: &Page| known(page).unwrap_or_else(|| Upload::new(page).into());
            self.uploads = pages.iter().map(upload).collect();
        }
    }
}

#[derive(Clone)]
pub struct EffectPages(Arc<Mutex<Pages>>);

impl EffectPages {
    /// It uploads them at once, on the thread that loads the effect.
    pub fn new(effect: &Effect) -> Self {
        let mut list = DrawList::new().with_instancing().with_light_apart();
        list.prepare([effect]);
        let mut pages = Pages { list, uploads: Vec::new() };
        pages.upload();
        shared::shader(Blend::Normal);
        shared::shader(Blend::Add);
        Self(Arc::new(Mutex::new(pages)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
