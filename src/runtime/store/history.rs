//! The past grid points of a block's particles, for their trails.

use crate::columns::{Join, KeptLanes};
use crate::math::{Ticks, Vec2, clone_fields, max};
use crate::simd::{LANES, Mask, PointSeries, SERIES};
use fearless_simd::Simd;
use std::ops::Range;

/// Where a step bends, and the share of the step before that.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: Vec2,
    pub share: f32,
}

/// A ring for each lane, with a place for each frame of the player's clock. It is filled
/// backwards, so that a trail is read forwards from its head.
#[derive(Debug)]
pub struct History {
    /// The rings, with room to read a whole series before the first and after the last.
    points: Box<[[f32; 2]]>,
    /// For the step that ends at each point. It is empty unless the particles can turn sharply.
    corners: Box<[Option<Corner>]>,
    frames: usize,
    /// The lanes that have a trail.
    pub traced: Mask,
}

clone_fields!(History: points corners frames traced);

impl History {
    pub fn new(frames: usize, keeps_corners: bool) -> Self {
        let room = if frames == 0 { 0 } else { frames * LANES + 2 * SERIES };
        let corners = vec![None; if keeps_corners { room } else { 0 }].into();
        Self { points: vec![[0.0; 2]; room].into(), corners, frames, traced: Mask::NONE }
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

    pub fn point(&self, lane: usize, place: usize) -> Vec2 {
        self.points[self.ring(lane) + place].into()
    }

    #[inline(always)]
    pub fn keeps_corners(&self) -> bool {
        !self.corners.is_empty()
    }

    pub fn set_corner(&mut self, lane: usize, place: usize, corner: Option<Corner>) {
        self.corners[self.ring(lane) + place] = corner;
    }

    pub fn corner(&self, lane: usize, place: usize) -> Option<Corner> {
        self.corners[self.ring(lane) + place]
    }

    /// No point of a lane's trail is further from `from` than this.
    pub fn furthest(&self, lane: usize, from: Vec2) -> f32 {
        let ring = self.ring(lane)..self.ring(lane + 1);
        let corners = self.corners.get(ring.clone()).unwrap_or_default().iter().flatten();
        let points = self.points[ring].iter().map(|point| Vec2::from(*point));
        let points = points.chain(corners.map(|corner| corner.point));
        points.map(|point| (point - from).dot(point - from)).fold(0.0, max).sqrt()
    }

    /// A lane's points from `place` back in time.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, lane: usize, place: usize) -> PointSeries<S> {
        let ring = self.ring(lane);
        let to_end = (self.frames - place).min(SERIES);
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
            let source = kept.source(lane);
            let to = self.ring(lane);
            let from = self.ring(source % LANES)..self.ring(source % LANES + 1);
            let next = next.filter(|_| source >= LANES);
            copy_ring(&mut self.points, next.map(|next| &*next.points), from.clone(), to);
            if self.keeps_corners() {
                copy_ring(&mut self.corners, next.map(|next| &*next.corners), from, to);
            }
        }
    }
}

/// From `other`, or else from its own list.
fn copy_ring<T: Copy>(own: &mut [T], other: Option<&[T]>, from: Range<usize>, to: usize) {
    match other {
        Some(other) => own[to..][..from.len()].copy_from_slice(&other[from]),
        None => own.copy_within(from, to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{at_each_level, wide};

    /// Each point is its lane's name and its frame.
    fn filled(frames: usize, first_name: usize) -> History {
        let mut history = History { traced: Mask::ALL, ..History::new(frames, false) };
        for (lane, frame) in (0..LANES).flat_map(|lane| (-5..=50).map(move |frame| (lane, frame))) {
            let point = Vec2::new((first_name + lane) as f32, frame as f32);
            history.set(lane, history.place(frame), point);
        }
        history
    }

    fn read(history: &History, lane: usize, back: usize) -> [[f32; SERIES]; 2] {
        let place = history.earlier(history.place(50), back);
        wide!(simd => {
            let PointSeries(x, y) = history.read(simd, lane, place);
            [x.into(), y.into()]
        })
    }

    #[test]
    fn a_ring_is_read_back_in_time_across_its_end() {
        for frames in [4, 16, 17, 41] {
            let history = filled(frames, 0);
            for (lane, back) in (0..frames).flat_map(|back| [(0, back), (LANES - 1, back)]) {
                for [names, times] in at_each_level(|| read(&history, lane, back)) {
                    for n in 0..SERIES.min(frames - back) {
                        assert_eq!([names[n], times[n]], [lane as f32, (50 - back - n) as f32]);
                    }
                }
            }
        }
    }

    #[test]
    fn kept_lanes_take_their_rings_with_them() {
        let mut history = filled(20, 0);
        let kept = KeptLanes::new(Mask::from_bits(0b1010), Mask::from_bits(0b101));
        history.join(Some(&filled(20, 100)), &kept);
        assert_eq!(history.traced, Mask::first(4));
        for (lane, name) in [1.0, 3.0, 100.0, 102.0].into_iter().enumerate() {
            assert_eq!(read(&history, lane, 4)[0], [name; SERIES]);
        }
    }
}
