//! Draw lists: what a renderer is given.

use super::Texture;
use super::compiled::Compiled;
use super::cue::Fired;
use super::look::Figure;
use super::sprites::{Drawn, Sprites};
use super::strips::Mesher;
use super::view::View;
use super::world::World;
use crate::effect::Blend;
use crate::math::{LANES, Mask, prefetch, snapped_frames};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use std::sync::Arc;

/// More blocks than this are unlikely to stay in the cache from one frame to the next.
const IN_CACHE: usize = 512;

/// One sprite, laid out for an instance buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The sprite's middle, in the world.
    pub position: [f32; 2],
    /// Width and height. A negative width mirrors the image.
    pub size: [f32; 2],
    /// Degrees clockwise.
    pub rotation: f32,
    /// sRGB with straight alpha. It multiplies the texture.
    pub color: [u8; 4],
    /// The cell of [`Batch::grid`], counted left to right and then downwards.
    pub frame: u32,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the world.
    pub position: [f32; 2],
    /// From (0, 0) at the texture's top left to (1, 1).
    pub uv: [f32; 2],
    /// sRGB with straight alpha. It multiplies the texture.
    pub color: [u8; 4],
}

/// A particle that is hidden because a formula gave no finite number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub emitter: usize,
    /// The frame of its motion, as `p.time` counts them.
    pub frame: f32,
}

/// Things to draw with one texture and one blend mode.
///
/// The simplest renderer draws [`triangles`](Self::triangles). A faster one draws
/// [`instances`](Self::instances) and [`mesh`](Self::mesh), of which one is always empty.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    emitter: usize,
    pub(crate) texture: &'a Arc<Texture>,
    blend: Blend,
    nearest: bool,
    grid: [u32; 2],
    instances: &'a [Instance],
    mesh: &'a [Vertex],
}

impl<'a> Batch<'a> {
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub fn emitter(&self) -> usize {
        self.emitter
    }

    /// The image to draw with. Clamp it at its edges.
    pub fn texture(&self) -> &'a Texture {
        self.texture
    }

    /// How it combines with what is behind it.
    pub fn blend(&self) -> Blend {
        self.blend
    }

    /// Whether the texture is pixel art, to be sampled without filtering.
    pub fn is_nearest(&self) -> bool {
        self.nearest
    }

    /// The columns and rows of frames in the texture.
    pub fn grid(&self) -> [u32; 2] {
        self.grid
    }

    /// The sprites.
    pub fn instances(&self) -> &'a [Instance] {
        self.instances
    }

    /// Trails, ribbons, labels and pieces, three vertices to a triangle.
    pub fn mesh(&self) -> &'a [Vertex] {
        self.mesh
    }

    /// Everything in the batch as triangles, of either winding.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> + use<'a> {
        let grid = self.grid;
        let quads = self.instances.iter().flat_map(move |sprite| sprite.triangles(grid));
        quads.chain(self.mesh.as_chunks().0.iter().copied())
    }
}

/// A batch that has yet to borrow its geometry.
#[derive(Clone, Debug)]
struct Part {
    emitter: usize,
    /// `None` for the emitter's own, whose count many threads would otherwise fight over.
    texture: Option<Arc<Texture>>,
    instances: Range<usize>,
    mesh: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    sprites: Sprites,
    mesher: Mesher,
    parts: Vec<Part>,
    label: String,
    pub fault: Option<Fault>,
}

impl DrawList {
    pub fn build(&mut self, effect: &Compiled, world: &World) {
        self.clear();
        (0..effect.plans.len()).for_each(|emitter| self.add(effect, world, emitter));
    }

    pub fn clear(&mut self) {
        self.sprites.len = 0;
        self.mesher.vertices.clear();
        self.parts.clear();
        self.fault = None;
    }

    pub fn add(&mut self, effect: &Compiled, world: &World, emitter: usize) {
        let plan = &effect.plans[emitter];
        let (look, views) = (&plan.look, || world.views(effect, emitter));
        if let Some(trails) = &plan.trails {
            let mesh = self.mesher.trails(trails, views());
            extend(&mut self.parts, emitter, &trails.style.texture, mesh);
        }
        if let Some(ribbons) = &plan.ribbons {
            let mesh = self.mesher.ribbons(ribbons, views());
            extend(&mut self.parts, emitter, &ribbons.style.texture, mesh);
        }
        let first = self.sprites.len;
        match (&look.figure, look.sprite.newest_behind) {
            _ if look.sprite.hidden => {}
            (Figure::Sprite, newest_behind) => {
                self.sprites.expect(|| world.stores[emitter].live(world.scene.now()));
                let blocks = &world.stores[emitter].blocks;
                for (index, view) in views().enumerate() {
                    if blocks.len() > IN_CACHE {
                        blocks.get(index + 4).inspect(|ahead| ahead.prefetch());
                        blocks
                            .get(index + 2)
                            .inspect(|ahead| ahead.prefetch_columns(world.scene.now()));
                    } else if let Some(next) = blocks.get(index + 1) {
                        prefetch(&next.len);
                        prefetch(&next.birth);
                    }
                    self.add_sprites(&view, emitter);
                }
                if newest_behind {
                    self.sprites.reverse_from(first);
                }
                let (texture, instances) = (None, first..self.sprites.len);
                self.parts.push(Part { emitter, texture, instances, mesh: 0..0 });
            }
            (_, false) => views().for_each(|view| self.add_figures(&view, emitter)),
            (_, true) => views().rev().for_each(|view| self.add_figures(&view, emitter)),
        }
    }

    /// Places a block as sprites, then swaps each for its label or its piece.
    fn add_figures(&mut self, view: &View<'_>, emitter: usize) {
        let (first, look, block) = (self.sprites.len, &view.plan.look, view.block);
        let shown = self.add_sprites(view, emitter);
        let Self { sprites, mesher: Mesher { vertices, .. }, parts, label, .. } = self;
        let mut order = [0; LANES];
        order.iter_mut().zip(shown.iter()).for_each(|(place, lane)| *place = lane);
        for n in 0..shown.len() {
            let n = if look.sprite.newest_behind { shown.len() - 1 - n } else { n };
            let (placed, lane) = (&sprites.all()[first + n], order[n]);
            let (index, start) = (block.launch.index[lane] as u32, vertices.len());
            match &look.figure {
                Figure::Sprite => {}
                Figure::Piece(mosaic) => {
                    mosaic.mesh(index, placed, look.grid(), vertices);
                    extend(parts, emitter, &look.texture, start..vertices.len());
                }
                Figure::Label(lettering) => {
                    label.clear();
                    match view.scene.cues.get(block.cue[lane]).and_then(Fired::text) {
                        Some(text) => label.push_str(text),
                        None => lettering.wording(block.launch.key[lane], index, label),
                    }
                    // A mirrored effect's labels must still be read.
                    let placed = Instance { size: placed.size.map(f32::abs), ..*placed };
                    lettering.mesh(label, &placed, look.sprite.pivot.narrow(), |page, quad| {
                        vertices.extend(quad.as_flattened());
                        extend(parts, emitter, page, vertices.len() - 6..vertices.len());
                    });
                }
            }
        }
        sprites.len = first;
    }

    /// Returns the lanes that it drew.
    #[inline]
    fn add_sprites(&mut self, view: &View<'_>, emitter: usize) -> Mask {
        let Drawn { shown, faulty } = self.sprites.add(view);
        if let Some(lane) = faulty.iter().next() {
            self.note_fault(view, emitter, lane);
        }
        shown
    }

    #[cold]
    fn note_fault(&mut self, view: &View<'_>, emitter: usize, lane: usize) {
        self.fault.get_or_insert_with(|| {
            let moving =
                view.ages(&view.now())[lane] - view.plan.flight.lead(&view.block.launch)[lane];
            Fault { emitter, frame: snapped_frames(moving.max(0.0)) }
        });
    }

    pub fn batches<'a>(&'a self, effect: &'a Compiled) -> impl Iterator<Item = Batch<'a>> {
        let parts = self.parts.iter().filter(|part| part.instances.len() + part.mesh.len() > 0);
        parts.map(|Part { emitter, texture, instances, mesh }| {
            let look = &effect.plans[*emitter].look;
            Batch {
                emitter: *emitter,
                texture: texture.as_ref().unwrap_or(&look.texture),
                blend: look.sprite.blend,
                nearest: look.sprite.nearest,
                grid: if mesh.is_empty() { look.grid() } else { [1, 1] },
                instances: &self.sprites.all()[instances.clone()],
                mesh: &self.mesher.vertices[mesh.clone()],
            }
        })
    }
}

/// Adds triangles to the last part if they can share it, or else starts another.
fn extend(parts: &mut Vec<Part>, emitter: usize, texture: &Arc<Texture>, mesh: Range<usize>) {
    match parts.last_mut() {
        Some(last)
            if last.emitter == emitter
                && last.texture.as_ref().is_some_and(|last| Arc::ptr_eq(last, texture)) =>
        {
            last.mesh.end = mesh.end;
        }
        _ => parts.push(Part { emitter, texture: Some(texture.clone()), instances: 0..0, mesh }),
    }
}
