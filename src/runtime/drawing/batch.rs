//! What a renderer is given.

use crate::{Blend, Texture};
use bytemuck::{Pod, Zeroable};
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
    /// It multiplies the texture. It is sRGB: with straight alpha in a [`Batch`], and premultiplied
    /// in a [`DrawList`](crate::DrawList).
    pub color: [u8; 4],
}

/// Things to draw with one texture and one blend mode.
///
/// The simplest renderer draws [`triangles`](Self::triangles). A faster one draws
/// [`instances`](Self::instances) and [`mesh`](Self::mesh), of which one is always empty.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub(super) emitter: usize,
    pub(crate) texture: &'a Arc<Texture>,
    pub(super) blend: Blend,
    /// It is light, or the shadow that light has under it.
    pub(super) is_light: bool,
    pub(super) nearest: bool,
    pub(super) grid: [u32; 2],
    pub(super) instances: &'a [Instance],
    pub(super) mesh: &'a [Vertex],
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

    /// Trails, ribbons, beams, labels and pieces, three vertices to a triangle.
    pub fn mesh(&self) -> &'a [Vertex] {
        self.mesh
    }

    /// Only so many of its sprites and of its mesh's triangles.
    pub(crate) fn first(&self, sprites: usize, triangles: usize) -> Self {
        Self { instances: &self.instances[..sprites], mesh: &self.mesh[..3 * triangles], ..*self }
    }

    /// Everything in the batch as triangles, of either winding.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> + use<'a> {
        let grid = self.grid;
        let quads = self.instances.iter().flat_map(move |sprite| sprite.triangles(grid));
        quads.chain(self.mesh.as_chunks().0.iter().copied())
    }
}

/// A quad's triangles, from its corners in zigzag order.
pub fn halves([a, b, c, d]: [Vertex; 4]) -> [[Vertex; 3]; 2] {
    [[a, b, c], [c, b, d]]
}
