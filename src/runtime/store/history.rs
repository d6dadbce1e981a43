//! The past grid points of a block's particles, for their trails.

use crate::columns::{Join, KeptLanes};
use crate::math::{Ticks, Vec2};
use crate::simd::{LANES, Mask, PointSeries, SERIES};
use fearless_simd::Simd;

/// A ring for each lane, with a place for each frame of the player's clock. It is filled
/// backwards, so that a trail is read forwards from its head.
#[derive(Clone, Debug)]
pub struct History {
    /// The rings, with room to read a whole series before the first and after the last.
    points: Box<[[f32; 2]]>,
    frames: usize,
    /// The lanes that have a trail.
    pub traced: Mask,
}

impl History {
    pub fn new(frames: usize) -> Self {
        let room = if frames == 0 { 0 } else { frames * LANES + 2 * SERIES };
        Self { points: vec![[0.0; 2]; room].into(), frames, traced: Mask::NONE }
    }

    pub fn duration(&self) -> Ticks {
        Ticks::FRAME * self.frames as i64
    }

    /// The place in each ring of the grid points that lie in a frame of the player's clock.
    #[inline(always)]
    pub fn place(&self, frame: i64) -> usize {
        (-frame).rem_euclid(self.frames as i64) as usize
    }

    /// The place for so many frames earlier.
    #[inline(always)]
    pub fn earlier(&self, place: usize, frames: usize) -> usize {
        let place = place + frames;
        if place < 2 * self.frames {
            place.min(place.wrapping_sub(self.frames))
        } else {
            place % self.frames
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, place: usize, point: Vec2) {
        self.points[self.ring(lane) + place] = point.into();
    }

    /// A lane's points from `place` back in time.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, lane: usize, place: usize) -> PointSeries<S> {
        let (ring, to_end) = (self.ring(lane), (self.frames - place).min(SERIES));
        let from = |first: usize| self.points[first..].first_chunk().expect("there is room");
        PointSeries::load(simd, from(ring + place))
            .until(to_end, PointSeries::load(simd, from(ring - to_end)))
    }

    #[inline(always)]
    fn ring(&self, lane: usize) -> usize {
        SERIES + lane * self.frames
    }
}

impl Join for History {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.traced.join(next.map(|next| &next.traced), kept);
        for lane in self.traced.iter() {
            let (source, to) = (kept.source(lane), self.ring(lane));
            let from = self.ring(source % LANES)..self.ring(source % LANES + 1);
            match next.filter(|_| source >= LANES) {
                Some(next) => self.points[to..][..self.frames].copy_from_slice(&next.points[from]),
                None => self.points.copy_within(from, to),
            }
        }
    }
}
