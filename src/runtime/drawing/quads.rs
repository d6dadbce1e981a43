//! Writes the two triangles between a point of a strip and the next.

use super::Vertex;
use crate::simd::LANES;
use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

/// A quad's vertices, and one of rubbish.
pub type QuadRoom = [Vertex; 7];

/// A vertex without its colour.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    pub position: [f32; 2],
    pub uv: [f32; 2],
}

/// The left and the right corner of the point before a block, and of each of its own.
#[repr(C, align(64))]
pub struct Edges {
    pub corners: [[Corner; 2]; 1 + LANES],
    pub colors: [u32; 1 + LANES],
}

impl Edges {
    pub fn new() -> Self {
        Self { corners: [Zeroable::zeroed(); _], colors: [0; _] }
    }

    #[inline(always)]
    pub fn vertices(&self, place: usize) -> [Vertex; 2] {
        let [left, right] = self.corners[place];
        let color = self.colors[place].to_ne_bytes();
        let vertex = |Corner { position, uv }| Vertex { position, uv, color };
        [vertex(left), vertex(right)]
    }

    /// The quad that ends at a lane's point.
    #[inline(always)]
    pub fn write_quad<S: Simd>(&self, simd: S, lane: usize, out: &mut QuadRoom) {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = simd.level().as_avx512() {
            return avx512::write_quad(token, self, lane, out);
        }
        let _ = simd;
        let [a, b] = self.vertices(lane);
        let [c, d] = self.vertices(lane + 1);
        out[..6].copy_from_slice(super::batch::halves([a, b, c, d]).as_flattened());
    }

    pub fn carry_over(&mut self) {
        self.corners[0] = self.corners[LANES];
        self.colors[0] = self.colors[LANES];
    }
}

/// Writing is what strips spend their time on, and here two stores do it.
#[cfg(target_arch = "x86_64")]
mod avx512 {
    use super::{Edges, QuadRoom};
    use bytemuck::{cast, cast_slice_mut};
    use fearless_simd::prelude::*;
    use fearless_simd::u32x16;
    use std::arch::x86_64::{_mm512_permutex2var_epi32, _mm512_set1_epi64};

    /// For each word of a quad, its place among those of the four corners and then the two colours.
    const SOURCES: [[u32; 16]; 2] = [
        [0, 1, 2, 3, 16, 4, 5, 6, 7, 16, 8, 9, 10, 11, 17, 8],
        [9, 10, 11, 17, 4, 5, 6, 7, 16, 12, 13, 14, 15, 17, 0, 0],
    ];

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn write_quad(token: Avx512, edges: &Edges, lane: usize, out: &mut QuadRoom) {
            let load = |words| u32x16::load_array(token, words).into();
            let corners = load(cast([edges.corners[lane], edges.corners[lane + 1]]));
            let colors = _mm512_set1_epi64(cast([edges.colors[lane], edges.colors[lane + 1]]));
            let out: &mut [u32] = cast_slice_mut(out);
            for (out, sources) in out.as_chunks_mut::<16>().0.iter_mut().zip(SOURCES) {
                u32x16::simd_from(token, _mm512_permutex2var_epi32(corners, load(sources), colors))
                    .store_slice(out);
            }
        }
    );
}
