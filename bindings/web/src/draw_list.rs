//! A draw list. The `DrawList` class holds one of these.

use crate::effect::RawEffect;
use crate::player::RawPlayer;
use crate::records::span;
use arcspark::{Bounds, DrawList, DrawSettings, Effect, Patch};
use wasm_bindgen::prelude::*;

/// Sets the quality of the whole game.
#[wasm_bindgen(js_name = setQuality)]
pub fn set_quality(quality: f32) {
    arcspark::set_quality(quality);
}

/// The triangles of many players.
#[wasm_bindgen]
pub struct RawDrawList {
    list: DrawList,
    waiting: Vec<Effect>,
    /// JavaScript reads it in place.
    patch: Option<Patch>,
}

#[wasm_bindgen]
impl RawDrawList {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new(instancing: bool, max_texture_side: u32) -> Self {
        let list = DrawList::new().with_max_texture_side(max_texture_side);
        let list = if instancing { list.with_instancing() } else { list };
        Self { list, waiting: Vec::new(), patch: None }
    }

    /// Names an effect for the next `prepare`.
    pub fn want(&mut self, effect: &RawEffect) {
        self.waiting.push(effect.0.clone());
    }

    /// Puts the textures of those effects on the pages.
    pub fn prepare(&mut self) {
        self.list.prepare(&std::mem::take(&mut self.waiting));
    }

    /// Removes the commands.
    pub fn clear(&mut self) {
        self.list.clear();
        self.patch = None;
    }

    /// `left` is NaN if all is visible.
    #[expect(clippy::too_many_arguments, reason = "an array would be allocated in every call")]
    #[rustfmt::skip]
    pub fn add(
        &mut self, player: &mut RawPlayer,
        a: f32, b: f32, c: f32, d: f32, x: f32, y: f32,
        red: f32, green: f32, blue: f32, alpha: f32,
        left: f32, top: f32, right: f32, bottom: f32,
    ) -> bool {
        let settings = DrawSettings {
            transform: [[a, b], [c, d], [x, y]],
            tint: [red, green, blue, alpha],
            visible: (!left.is_nan()).then_some(Bounds { min: [left, top], max: [right, bottom] }),
        };
        self.list.add(&mut player.0, &settings)
    }

    /// The spans of the vertices and of the instances.
    pub fn arrays(&self) -> Vec<f64> {
        let vertices = span(bytemuck::cast_slice(self.list.vertices()));
        [vertices, span(bytemuck::cast_slice(self.list.instances()))].concat()
    }

    /// A count of columns that is 0 ends a command, which then has vertices.
    pub fn commands(&self) -> Vec<f64> {
        let mut flat = Vec::new();
        for command in self.list.commands() {
            let range = command.sprites.as_ref().map_or(&command.vertices, |it| &it.instances);
            let columns = command.sprites.as_ref().map_or(0, |sprites| sprites.columns as usize);
            let blend = command.blend as usize;
            let nearest = usize::from(command.nearest);
            let whole = [command.page, blend, nearest, range.start, range.len(), columns];
            flat.extend(whole.map(|number| number as f64));
            if let Some(it) = &command.sprites {
                let floats =
                    [&it.corner[..], &it.frame_size, it.transform.as_flattened(), &it.tint];
                flat.extend(floats.concat().into_iter().map(f64::from));
            }
        }
        flat
    }

    /// Five numbers for each.
    pub fn pages(&self) -> Vec<f64> {
        let flat = |page: &arcspark::Page| {
            let [width, height] = page.size().map(f64::from);
            [page.id() as f64, width, height, page.level_count().into(), page.patch_count() as f64]
        };
        self.list.pages().iter().flat_map(flat).collect()
    }

    /// Its corner, its size and its span, or nothing.
    pub fn patch(&mut self, page_id: f64, index: usize) -> Vec<f64> {
        // The last one gives its memory back first.
        self.patch = None;
        let page = self.list.pages().iter().find(|page| page.id() as f64 == page_id);
        self.patch = page.and_then(|page| page.patch(index));
        let Some(Patch { corner, pixels, .. }) = &self.patch else { return Vec::new() };
        [corner.map(f64::from), pixels.size.map(f64::from), span(pixels.pixels.as_flattened())]
            .concat()
    }
}
