//! A block's values of one property, which are one value while they are all the same.

use super::{Join, Kept, LANES, Points, Row, Vec2, prefetch};
use bytemuck::{Pod, bytes_of};
use fearless_simd::Simd;
use std::ops::{Index, Range};

/// Most facts of birth are the same for all of an emitter's particles, so most columns are one value.
#[derive(Debug)]
pub struct Column<T: Pod> {
    same: T,
    varies: bool,
    /// Kept when the block is reused, so that steady play allocates nothing.
    lanes: Option<Box<[T; LANES]>>,
}

/// A copy has room for its lanes only if they differ.
impl<T: Pod> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self { lanes: self.varying().map(|lanes| Box::new(*lanes)), ..*self }
    }
}

impl<T: Pod> Column<T> {
    pub fn splat(same: T) -> Self {
        Self { same, varies: false, lanes: Some(Box::new([same; LANES])) }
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

    #[inline(always)]
    pub fn prefetch(&self) {
        self.varying().into_iter().for_each(prefetch);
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

impl Column<f32> {
    #[inline(always)]
    pub fn row_times<S: Simd>(&self, simd: S, factor: f32) -> Row<S> {
        match self.varying() {
            Some(lanes) => Row::load(simd, lanes) * factor,
            None => Row::splat(simd, self.same * factor),
        }
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S) -> Row<S> {
        match self.varying() {
            Some(lanes) => Row::load(simd, lanes),
            None => Row::splat(simd, self.same),
        }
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
    pub fn splat(point: Vec2) -> Self {
        Self([Column::splat(point.x), Column::splat(point.y)])
    }

    #[inline(always)]
    pub fn all(&self) -> Points {
        Points { x: self.0[0].all(), y: self.0[1].all() }
    }

    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S) -> [Row<S>; 2] {
        [self.0[0].row(simd), self.0[1].row(simd)]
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

    /// As [`Column::put_each`], with the points of these lanes.
    pub fn put_each(&mut self, lanes: Range<usize>, points: &Points) {
        self.0[0].put_each(lanes.start, points.x[lanes.clone()].iter().copied());
        self.0[1].put_each(lanes.start, points.y[lanes].iter().copied());
    }

    #[inline]
    pub fn set(&mut self, lane: usize, point: Vec2) {
        self.0[0].set(lane, point.x);
        self.0[1].set(lane, point.y);
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.iter().for_each(Column::prefetch);
    }
}

impl<T: Pod> Join for Column<T> {
    fn join(&mut self, next: &Self, kept: Kept) {
        if next.varies || self.differs(next.same) {
            self.spread().join(&next.all(), kept);
        }
    }
}

impl Join for Places {
    fn join(&mut self, next: &Self, kept: Kept) {
        self.0.iter_mut().zip(&next.0).for_each(|(own, next)| own.join(next, kept));
    }
}
