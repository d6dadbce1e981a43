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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{at_each_level, wide};

    /// Each point is its lane's name and its frame.
    fn filled(frames: usize, first_name: usize) -> History {
        let mut history = History { traced: Mask::ALL, ..History::new(frames) };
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
