//! A list of vertices that can be written in whole vectors, which spill past its end.

use super::Vertex;
use bytemuck::Zeroable;

#[derive(Clone, Debug, Default)]
pub struct Vertices {
    room: Vec<Vertex>,
    pub len: usize,
}

impl Vertices {
    pub fn all(&self) -> &[Vertex] {
        &self.room[..self.len]
    }

    pub fn all_mut(&mut self) -> &mut [Vertex] {
        &mut self.room[..self.len]
    }

    /// Adds a copy of some of its own, in other colors.
    pub fn repeat(&mut self, range: std::ops::Range<usize>, color: impl Fn([u8; 4]) -> [u8; 4]) {
        let start = self.len;
        self.len += self.room(range.len()).len();
        let (old, new) = self.room.split_at_mut(start);
        for (new, old) in new.iter_mut().zip(&old[range]) {
            *new = Vertex { color: color(old.color), ..*old };
        }
    }

    /// Room for this many more.
    #[inline]
    pub fn room(&mut self, more: usize) -> &mut [Vertex] {
        if self.room.len() < self.len + more {
            self.grow(self.len + more);
        }
        &mut self.room[self.len..][..more]
    }

    /// Doubling would take twice the memory that the limits allow.
    #[cold]
    fn grow(&mut self, wanted: usize) {
        let wanted = wanted + wanted / 8;
        self.room.reserve_exact(wanted - self.room.len());
        self.room.resize(wanted, Vertex::zeroed());
    }

    #[inline]
    pub fn extend(&mut self, more: &[Vertex]) {
        self.room(more.len()).copy_from_slice(more);
        self.len += more.len();
    }
}
