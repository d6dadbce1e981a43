//! A block's values of one property, which take no room while they are all the same.

use super::{LANES, Mask, Points, Vec2};
use bytemuck::{Pod, bytes_of};
use std::ops::{Index, Range};

/// Most facts of birth are the same for all of an emitter's particles, so most columns are one value.
#[derive(Clone, Debug)]
pub struct Column<T> {
    same: T,
    varies: bool,
    /// Kept when the block is reused, so that steady play allocates nothing.
    lanes: Option<Box<[T; LANES]>>,
}

impl<T: Pod> Column<T> {
    pub const fn splat(same: T) -> Self {
        Self { same, varies: false, lanes: None }
    }

    #[inline(always)]
    fn varying(&self) -> Option<&[T; LANES]> {
        self.lanes.as_deref().filter(|_| self.varies)
    }

    /// For kernels.
    #[inline(always)]
    pub fn all(&self) -> [T; LANES] {
        match self.varying() {
            Some(lanes) => *lanes,
            None => [self.same; LANES],
        }
    }

    /// Gives new lanes a value. Lanes are filled in order, so those from 0 replace all that was.
    #[inline]
    pub fn put(&mut self, lanes: Range<usize>, value: T) {
        if lanes.start == 0 {
            (self.same, self.varies) = (value, false);
        } else if self.differs(value) {
            self.spread()[lanes].fill(value);
        }
    }

    /// As [`put`](Self::put), with a value for each lane from `first` on.
    #[inline(always)]
    pub fn put_each(&mut self, first: usize, values: impl Iterator<Item = T> + Clone) {
        let Some(same) = values.clone().next() else { return };
        if first == 0 {
            (self.same, self.varies) = (same, false);
        }
        if values.clone().any(|value| self.differs(value)) {
            self.spread()[first..].iter_mut().zip(values).for_each(|(lane, value)| *lane = value);
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, value: T) {
        if self.differs(value) {
            self.spread()[lane] = value;
        }
    }

    pub fn keep(&mut self, kept: Mask) {
        if self.varies {
            kept.squeeze(self.spread());
        }
    }

    /// By bits, so that −0 stays what it is.
    #[inline(always)]
    fn differs(&self, value: T) -> bool {
        self.varies || bytes_of(&value) != bytes_of(&self.same)
    }

    #[inline]
    fn spread(&mut self) -> &mut [T; LANES] {
        let lanes = self.lanes.get_or_insert_with(|| Box::new([self.same; LANES]));
        if !std::mem::replace(&mut self.varies, true) {
            lanes.fill(self.same);
        }
        lanes
    }
}

#[cfg(test)]
impl<T: Pod> From<[T; LANES]> for Column<T> {
    fn from(lanes: [T; LANES]) -> Self {
        Self { same: lanes[0], varies: true, lanes: Some(Box::new(lanes)) }
    }
}

impl<T: Pod> Index<usize> for Column<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        self.varying().map_or(&self.same, |lanes| &lanes[lane])
    }
}

/// A column of vectors.
#[derive(Clone, Debug)]
pub struct Places([Column<f32>; 2]);

impl Places {
    pub const fn splat(point: Vec2) -> Self {
        Self([Column::splat(point.x), Column::splat(point.y)])
    }

    #[inline(always)]
    pub fn all(&self) -> Points {
        Points { x: self.0[0].all(), y: self.0[1].all() }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.0[0][lane], self.0[1][lane])
    }

    #[inline]
    pub fn put(&mut self, lanes: Range<usize>, point: Vec2) {
        self.0[0].put(lanes.clone(), point.x);
        self.0[1].put(lanes, point.y);
    }

    #[inline]
    pub fn set(&mut self, lane: usize, point: Vec2) {
        self.0[0].set(lane, point.x);
        self.0[1].set(lane, point.y);
    }

    pub fn keep(&mut self, kept: Mask) {
        self.0.iter_mut().for_each(|column| column.keep(kept));
    }
}
