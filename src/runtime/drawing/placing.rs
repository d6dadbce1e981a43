//! Writes a batch as the vertices of a draw list: moved, tinted, premultiplied, and on its page.
//!
//! A vertex's position and its place on the page are worked out together, as one vector of four.

use super::atlas::Region;
use super::vertices::Vertices;
use super::{Batch, Instance, Vertex};
use crate::math::trig;
use crate::runtime::loading::premultiplied;
use crate::simd::wide;
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

/// The sprites whose sines and cosines are worked out together.
const GROUP: usize = 4;

pub struct Placing {
    pub transform: [[f32; 2]; 3],
    /// It multiplies each color, once that has been premultiplied.
    pub tint: [f32; 4],
    pub region: Region,
}

/// Premultiplies a color, and tints it.
#[derive(Clone, Copy)]
enum Premultiplier {
    /// The bits of the result that are kept. Most players have no tint.
    Untinted(u32),
    /// The factors are 65536ths of a 255th.
    Tinted([u32; 4]),
}

impl Premultiplier {
    fn new(tint: [f32; 4]) -> Self {
        match tint {
            [1.0, 1.0, 1.0, 1.0] => Self::Untinted(u32::MAX),
            [1.0, 1.0, 1.0, 0.0] => Self::Untinted(u32::MAX >> 8),
            _ => Self::Tinted(tint.map(|channel| (channel * 257.0 + 0.5) as u32)),
        }
    }

    #[inline(always)]
    fn apply(self, color: [u8; 4]) -> [u8; 4] {
        match self {
            Self::Untinted(kept) => (u32::from_le_bytes(premultiplied(color)) & kept).to_le_bytes(),
            Self::Tinted([red, green, blue, alpha]) => {
                let scaled = |channel: u8, factor: u32| {
                    ((u32::from(channel) * u32::from(color[3]) * factor + 0x8000) >> 16) as u8
                };
                [
                    scaled(color[0], red),
                    scaled(color[1], green),
                    scaled(color[2], blue),
                    scaled(255, alpha),
                ]
            }
        }
    }
}

#[inline(always)]
fn put<S: Simd>(out: &mut Vertex, place: f32x4<S>, color: [u8; 4]) {
    let words: &mut [f32; 5] = bytemuck::cast_mut(out);
    place.store_slice(&mut words[..4]);
    out.color = color;
}

impl Placing {
    pub fn write(&self, batch: &Batch<'_>, out: &mut Vertices) {
        let tint = Premultiplier::new(self.tint);
        let room = out.room(6 * batch.instances.len() + batch.mesh.len());
        out.len += wide!(simd => if batch.mesh.is_empty() {
            self.write_sprites(simd, batch.instances, batch.grid, tint, room)
        } else {
            self.write_mesh(simd, batch.mesh, tint, room)
        });
    }

    /// Returns how many vertices it wrote.
    #[inline(always)]
    fn write_sprites<S: Simd>(
        &self,
        simd: S,
        sprites: &[Instance],
        grid: [u32; 2],
        tint: Premultiplier,
        out: &mut [Vertex],
    ) -> usize {
        let vector = |values: [f32; 4]| f32x4::simd_from(simd, values);
        let [right, down, origin] = self.transform;
        let Region { corner, .. } = self.region;
        let frame = self.region.frame_size(grid);
        let per_x = vector([right[0], right[1], 0.0, 0.0]);
        let per_y = vector([down[0], down[1], 0.0, 0.0]);
        let per_column = vector([0.0, 0.0, frame.x, 0.0]);
        let per_row = vector([0.0, 0.0, 0.0, frame.y]);
        let start = vector([origin[0], origin[1], corner.x, corner.y]);
        let quads = out.as_chunks_mut::<6>().0;
        let mut written = 0;
        for group in sprites.chunks(GROUP) {
            let degrees = |place: usize| group[place.min(group.len() - 1)].rotation;
            let (sines, cosines) =
                trig::sin_cos_of_four(vector([degrees(0), degrees(1), degrees(2), degrees(3)]));
            for ((sprite, sin), cos) in group.iter().zip(sines.to_array()).zip(cosines.to_array()) {
                let color = tint.apply(sprite.color);
                let mut middle = start + per_x * sprite.position[0] + per_y * sprite.position[1];
                if sprite.frame > 0 {
                    let column = sprite.frame % grid[0];
                    let row = sprite.frame / grid[0];
                    middle = middle + per_column * column as f32 + per_row * row as f32;
                }
                let across = (per_x * cos + per_y * sin) * (0.5 * sprite.size[0]);
                let along = (per_y * cos - per_x * sin) * (0.5 * sprite.size[1]);
                let top = middle - along;
                let bottom = middle + along + per_row;
                let top_right = top + across + per_column;
                let bottom_left = bottom - across;
                let quad = &mut quads[written];
                put(&mut quad[0], top - across, color);
                put(&mut quad[1], top_right, color);
                put(&mut quad[2], bottom_left, color);
                put(&mut quad[3], bottom_left, color);
                put(&mut quad[4], top_right, color);
                put(&mut quad[5], bottom + across + per_column, color);
                written += usize::from(color != [0; 4]);
            }
        }
        6 * written
    }

    #[inline(always)]
    fn write_mesh<S: Simd>(
        &self,
        simd: S,
        mesh: &[Vertex],
        tint: Premultiplier,
        out: &mut [Vertex],
    ) -> usize {
        let vector = |values: [f32; 4]| f32x4::simd_from(simd, values);
        let [right, down, origin] = self.transform;
        let Region { corner, size } = self.region;
        let straight = vector([right[0], down[1], size.x, size.y]);
        let crossed = vector([down[0], right[1], 0.0, 0.0]);
        let start = vector([origin[0], origin[1], corner.x, corner.y]);
        for (out, vertex) in out.iter_mut().zip(mesh) {
            let [x, y, u, v, _]: [f32; 5] = bytemuck::cast(*vertex);
            let place = start + vector([x, y, u, v]) * straight + vector([y, x, v, u]) * crossed;
            put(out, place, tint.apply(vertex.color));
        }
        mesh.len()
    }
}
