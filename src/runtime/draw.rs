//! Draw lists: what a renderer is given.

use super::compiled::Compiled;
use super::strips::Mesher;
use super::view::View;
use super::world::World;
use super::{Texture, strips};
use crate::effect::Blend;
use crate::math::{LANES, Lanes, Mask, Points, Vec2, clamp, floor, lanes, snapped_frames};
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

    /// Trails and ribbons, three vertices to a triangle.
    pub fn mesh(&self) -> &'a [Vertex] {
        self.mesh
    }

    /// Everything in the batch as triangles, of either winding.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> + use<'a> {
        let grid = self.grid;
        let quads =
            self.instances.iter().flat_map(move |sprite| strips::halves(sprite.corners(grid)));
        quads.chain(self.mesh.as_chunks().0.iter().copied())
    }
}

impl Instance {
    /// Top left, top right, bottom left, bottom right.
    fn corners(&self, [columns, rows]: [u32; 2]) -> [Vertex; 4] {
        let facing = Vec2::toward(self.rotation);
        let cell = Vec2::new((self.frame % columns) as f32, (self.frame / columns) as f32);
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(u, v)| {
            let arm = Vec2::new(u - 0.5, v - 0.5).scaled(self.size[0], self.size[1]);
            Vertex {
                position: (Vec2::from(self.position) + arm.times(facing)).into(),
                uv: [(cell.x + u) / columns as f32, (cell.y + v) / rows as f32],
                color: self.color,
            }
        })
    }
}

#[derive(Clone, Debug)]
enum Part {
    Trails(Range<usize>),
    Ribbons(Range<usize>),
    Sprites(Range<usize>),
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    instances: Vec<Instance>,
    mesher: Mesher,
    parts: Vec<(usize, Part)>,
    pub fault: Option<Fault>,
}

impl DrawList {
    pub fn build(&mut self, effect: &Compiled, world: &World) {
        self.instances.clear();
        self.mesher.vertices.clear();
        self.parts.clear();
        self.fault = None;
        for (emitter, plan) in effect.plans.iter().enumerate() {
            let views = || world.views(effect, emitter);
            if let Some(trails) = &plan.trails {
                self.parts.push((emitter, Part::Trails(self.mesher.trails(trails, views()))));
            }
            if let Some(ribbons) = &plan.ribbons {
                self.parts.push((emitter, Part::Ribbons(self.mesher.ribbons(ribbons, views()))));
            }
            if !plan.look.sprite.hidden {
                let first = self.instances.len();
                views().for_each(|view| self.add_sprites(&view, emitter));
                if plan.look.sprite.newest_behind {
                    self.instances[first..].reverse();
                }
                self.parts.push((emitter, Part::Sprites(first..self.instances.len())));
            }
        }
    }

    fn add_sprites(&mut self, view: &View<'_>, emitter: usize) {
        let alive = view.block.alive(view.scene.now());
        if alive.is_empty() {
            return;
        }
        let mut state = view.snapshot(&view.now(), false);
        let (looks, sprite) = (&state.looks, &view.plan.look.sprite);
        let mut size = Points { x: lanes(|i| looks.width[i] + looks.stretch[i]), y: looks.height };
        let to_middle = Vec2::new(0.5, 0.5) - sprite.pivot.narrow();
        if to_middle != Vec2::ZERO {
            let arm = |i: usize| to_middle.scaled(size.x[i], size.y[i]).turned(looks.degrees[i]);
            state.position = Points::from_fn(|i| state.position.get(i) + arm(i));
        }
        let (frames, mut degrees) = (&state.frames, looks.degrees);
        let mut position = frames.points(&state.position);
        if !frames.only_move {
            size = Points::from_fn(|i| size.get(i).scaled(frames.flip[i], 1.0) * frames.scale[i]);
            degrees = lanes(|i| frames.degrees[i] + frames.flip[i] * degrees[i]);
        }
        if sprite.snap > 0.0 {
            let grid = sprite.snap as f32;
            let whole = |value: f32| floor(value / grid + 0.5) * grid;
            size = Points::from_fn(|i| Vec2::new(whole(size.x[i]), whole(size.y[i])));
            position = Points::from_fn(|i| {
                let corner = position.get(i) - size.get(i) * 0.5;
                Vec2::new(whole(corner.x), whole(corner.y)) + size.get(i) * 0.5
            });
        }
        let finite = Mask::from_fn(|i| {
            position.get(i).is_finite() & size.get(i).is_finite() & degrees[i].is_finite()
        });
        if let Some(i) = (alive & !finite).iter().next().filter(|_| self.fault.is_none()) {
            let moving = view.ages(&view.now())[i] - view.plan.flight.lead(&view.block.launch)[i];
            self.fault = Some(Fault { emitter, frame: snapped_frames(moving.max(0.0)) });
        }
        let color = pack(&looks.color, view.scene.tint);
        self.instances.extend((alive & finite).iter().map(|i| Instance {
            position: position.get(i).into(),
            size: size.get(i).into(),
            rotation: degrees[i],
            color: color[i].to_le_bytes(),
            frame: looks.frame[i] as u32,
        }));
    }

    pub fn batches<'a>(&'a self, effect: &'a Compiled) -> impl Iterator<Item = Batch<'a>> {
        self.parts.iter().filter_map(|(emitter, part)| {
            let plan = &effect.plans[*emitter];
            let (look, mesh) = (&plan.look, &self.mesher.vertices);
            let (texture, grid, instances, mesh): (_, _, &[_], &[_]) = match part.clone() {
                Part::Sprites(range) => (&look.texture, look.grid(), &self.instances[range], &[]),
                Part::Trails(range) => {
                    (&plan.trails.as_ref()?.style.texture, [1, 1], &[], &mesh[range])
                }
                Part::Ribbons(range) => {
                    (&plan.ribbons.as_ref()?.style.texture, [1, 1], &[], &mesh[range])
                }
            };
            let (emitter, blend, nearest) = (*emitter, look.sprite.blend, look.sprite.nearest);
            let batch = Batch { emitter, texture, blend, nearest, grid, instances, mesh };
            (instances.len() + mesh.len() > 0).then_some(batch)
        })
    }
}

/// Red in the low byte.
pub fn pack(color: &[Lanes; 4], tint: [f32; 4]) -> [u32; LANES] {
    // Adding 2²³ rounds to a whole number and leaves it in the low bits.
    let byte = |c: usize, i: usize| {
        (clamp(color[c][i] * tint[c], 0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() & 255
    };
    lanes(|i| byte(0, i) | byte(1, i) << 8 | byte(2, i) << 16 | byte(3, i) << 24)
}
