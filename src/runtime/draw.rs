//! Draw lists: what a renderer is given.

use super::Texture;
use super::compiled::Compiled;
use super::cue::Fired;
use super::look::Figure;
use super::strips::Mesher;
use super::view::View;
use super::world::World;
use crate::effect::Blend;
use crate::math::{LANES, Lanes, Mask, Points, Vec2, clamp, floor, lanes, snapped_frames, wide};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use std::sync::Arc;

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
    instances: Vec<Instance>,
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
        self.instances.clear();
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
        let first = self.instances.len();
        match (&look.figure, look.sprite.newest_behind) {
            _ if look.sprite.hidden => {}
            (Figure::Sprite, newest_behind) => {
                views().for_each(|view| _ = self.add_sprites(&view, emitter));
                if newest_behind {
                    self.instances[first..].reverse();
                }
                let (texture, instances) = (None, first..self.instances.len());
                self.parts.push(Part { emitter, texture, instances, mesh: 0..0 });
            }
            (_, false) => views().for_each(|view| self.add_figures(&view, emitter)),
            (_, true) => views().rev().for_each(|view| self.add_figures(&view, emitter)),
        }
    }

    /// Places a block as sprites, then swaps each for its label or its piece.
    fn add_figures(&mut self, view: &View<'_>, emitter: usize) {
        let (first, look, block) = (self.instances.len(), &view.plan.look, view.block);
        let shown = self.add_sprites(view, emitter);
        let Self { instances, mesher: Mesher { vertices, .. }, parts, label, .. } = self;
        let mut order = [0; LANES];
        order.iter_mut().zip(shown.iter()).for_each(|(place, lane)| *place = lane);
        for n in 0..shown.len() {
            let n = if look.sprite.newest_behind { shown.len() - 1 - n } else { n };
            let (placed, lane) = (&instances[first + n], order[n]);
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
        instances.truncate(first);
    }

    /// Returns the lanes that it drew.
    fn add_sprites(&mut self, view: &View<'_>, emitter: usize) -> Mask {
        wide!({
            let (look, alive, now) =
                (&view.plan.look, view.block.alive(view.scene.now()), &view.now());
            if alive.is_empty() {
                return alive;
            }
            let frames = view.frames(now);
            let mut position = view.position(now, &frames);
            let motion = look.follows_motion().then(|| view.motion(now, &frames, &position));
            let looks = look.at(view, now, motion.as_ref());
            let mut size =
                Points { x: lanes(|i| looks.width[i] + looks.stretch[i]), y: looks.height };
            let (to_middle, mut degrees) =
                (Vec2::new(0.5, 0.5) - look.sprite.pivot.narrow(), looks.degrees);
            if to_middle != Vec2::ZERO && matches!(look.figure, Figure::Sprite) {
                position = Points::from_fn(
                    #[inline(always)]
                    |i| position.get(i) + to_middle.scaled(size.x[i], size.y[i]).turned(degrees[i]),
                );
            }
            position = frames.points(&position);
            if !frames.only_move {
                size =
                    Points::from_fn(|i| size.get(i).scaled(frames.flip[i], 1.0) * frames.scale[i]);
                degrees = lanes(|i| frames.degrees[i] + frames.flip[i] * degrees[i]);
            }
            if look.sprite.snap > 0.0 {
                snap(&mut position, &mut size, look.sprite.snap as f32);
            }
            // Anything that is not finite makes NaN of a product with zero.
            let zero = |i: usize| {
                (position.x[i] + position.y[i] + size.x[i] + size.y[i] + degrees[i]) * 0.0
            };
            let finite = Mask::from_fn(|i| zero(i) == 0.0);
            if let Some(i) = (alive & !finite).iter().next().filter(|_| self.fault.is_none()) {
                let moving = (now[i] - view.block.birth[i]).age()
                    - view.plan.flight.lead(&view.block.launch)[i];
                self.fault = Some(Fault { emitter, frame: snapped_frames(moving.max(0.0)) });
            }
            // Interleaving whole blocks vectorises, and leaves two wide moves for each particle.
            let color = pack(&looks.color, view.scene.tint);
            let places = lanes(|i| [position.x[i], position.y[i], size.x[i], size.y[i]]);
            let rest =
                lanes(|i| [degrees[i].to_bits(), color[i].to_le(), whole(looks.frame[i]), 0]);
            if self.instances.capacity() - self.instances.len() < LANES {
                // Doubling would waste too much of a million.
                self.instances.reserve_exact(self.instances.len() / 8 + LANES);
            }
            self.instances.extend((alive & finite).iter().map(|i| {
                let ([x, y, width, height], [degrees, color, frame, _]) = (places[i], rest[i]);
                let (rotation, color) = (f32::from_bits(degrees), color.to_ne_bytes());
                Instance { position: [x, y], size: [width, height], rotation, color, frame }
            }));
            alive & finite
        })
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
                instances: &self.instances[instances.clone()],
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

/// Puts sprites' corners on a grid.
fn snap(position: &mut Points, size: &mut Points, grid: f32) {
    let on_grid =
        |point: Vec2| Vec2::new(floor(point.x / grid + 0.5), floor(point.y / grid + 0.5)) * grid;
    *size = Points::from_fn(|i| on_grid(size.get(i)));
    *position =
        Points::from_fn(|i| on_grid(position.get(i) - size.get(i) * 0.5) + size.get(i) * 0.5);
}

/// Rounds a number from 0 to 65,535. Adding 2²³ leaves it in the low bits, which unlike `as`
/// is one vector instruction.
#[inline(always)]
fn whole(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits() & 0xffff
}

/// Red in the low byte.
#[inline(always)]
pub fn pack(color: &[Lanes; 4], tint: [f32; 4]) -> [u32; LANES] {
    let byte = |c: usize, i: usize| whole(clamp(color[c][i] * tint[c], 0.0, 1.0) * 255.0) & 255;
    lanes(|i| byte(0, i) | byte(1, i) << 8 | byte(2, i) << 16 | byte(3, i) << 24)
}
