//! Keeps an emitter's labels in a few batches, though their letters lie on several pages.

use super::Vertex;
use crate::math::sort;
use crate::runtime::loading::Texture;
use std::sync::Arc;

/// Labels keep their order while that takes no more batches than this.
const MAX_BATCHES: usize = 8;
/// The vertices of one letter.
const QUAD: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Letters {
    pages: Vec<Arc<Texture>>,
    /// For each letter that has been drawn: its layer, its page and its place.
    drawn: Vec<(u8, u16, u32)>,
    unsorted: Vec<[Vertex; QUAD]>,
}

impl Letters {
    pub fn note(&mut self, page: &Arc<Texture>, layer: usize) {
        let known = self.pages.iter().position(|known| Arc::ptr_eq(known, page));
        let page = known.unwrap_or_else(|| {
            self.pages.push(page.clone());
            self.pages.len() - 1
        });
        self.drawn.push((layer as u8, page as u16, self.drawn.len() as u32));
    }

    /// `vertices` ends with the letters that were noted. It gives each batch's page and range.
    pub fn finish(
        &mut self,
        vertices: &mut [Vertex],
        mut batch: impl FnMut(&Arc<Texture>, std::ops::Range<usize>),
    ) {
        let mut start = vertices.len() - self.drawn.len() * QUAD;
        if self.drawn.chunk_by(|a, b| a.1 == b.1).count() > MAX_BATCHES {
            let quads = vertices[start..].as_chunks_mut().0;
            quads[..].clone_into(&mut self.unsorted);
            sort::unstable(&mut self.drawn, Ord::cmp);
            for (quad, letter) in quads.iter_mut().zip(&self.drawn) {
                *quad = self.unsorted[letter.2 as usize];
            }
        }
        for run in self.drawn.chunk_by(|a, b| a.1 == b.1) {
            batch(&self.pages[usize::from(run[0].1)], start..start + run.len() * QUAD);
            start += run.len() * QUAD;
        }
        self.pages.clear();
        self.drawn.clear();
    }
}
