//! A block's values of one property, which are one value while they are all the same.

use super::{Join, KeptLanes};
use crate::math::{Vec2, clone_fields};
use crate::simd::{LANES, PointRow, Points, Row, prefetch};
use bytemuck::{Pod, bytes_of};
use fearless_simd::Simd;
use std::hint::cold_path;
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

    fn clone_from(&mut self, source: &Self) {
        self.same = source.same;
        self.varies = source.varies;
        if let Some(lanes) = source.varying() {
            **self.lanes.get_or_insert_with(|| Box::new(*lanes)) = *lanes;
        }
    }
}

impl<T: Pod> Column<T> {
    pub fn splat(same: T) -> Self {
        Self { same, varies: false, lanes: Some(Box::new([same; LANES])) }
    }

    /// As [`splat`](Self::splat), without making room for other values yet.
    pub fn uniform(same: T) -> Self {
        Self { same, varies: false, lanes: None }
    }

    /// It has room for other values only if it `may_vary`.
    pub fn new(same: T, may_vary: bool) -> Self {
        if may_vary { Self::splat(same) } else { Self::uniform(same) }
    }

    /// The value of all lanes, unless they may differ.
    #[inline(always)]
    pub fn same(&self) -> Option<T> {
        (!self.varies).then_some(self.same)
    }

    #[inline(always)]
    fn varying(&self) -> Option<&[T; LANES]> {
        if self.varies { self.lanes.as_deref() } else { None }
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
            self.same = value;
            self.varies = false;
        } else if self.differs(value) {
            self.spread()[lanes].fill(value);
        }
    }

    /// As [`put`](Self::put), with a value for each lane from `first` on.
    #[inline(always)]
    pub fn put_each(&mut self, first: usize, values: impl Iterator<Item = T> + Clone) {
        let Some(same) = values.clone().next() else { return };
        if first == 0 {
            self.same = same;
            self.varies = false;
        }
        if values.clone().any(|value| self.differs(value)) {
            for (lane, value) in self.spread()[first..].iter_mut().zip(values) {
                *lane = value;
            }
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
        if let Some(lanes) = self.varying() {
            prefetch(lanes);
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

impl Column<f32> {
    #[inline(always)]
    pub fn is_one(&self) -> bool {
        !self.differs(1.0)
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
#[derive(Debug)]
pub struct PointColumn([Column<f32>; 2]);

impl Clone for PointColumn {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl PointColumn {
    pub fn splat(point: Vec2) -> Self {
        Self([Column::splat(point.x), Column::splat(point.y)])
    }

    /// As [`Column::uniform`].
    pub fn uniform(point: Vec2) -> Self {
        Self([Column::uniform(point.x), Column::uniform(point.y)])
    }

    #[inline(always)]
    pub fn all(&self) -> Points {
        Points { x: self.0[0].all(), y: self.0[1].all() }
    }

    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S) -> PointRow<S> {
        let [x, y] = &self.0;
        if x.varies | y.varies {
            PointRow(x.row(simd), y.row(simd))
        } else {
            PointRow::splat(simd, Vec2::new(x.same, y.same))
        }
    }

    pub fn translate(&mut self, by: Vec2) {
        for (column, by) in self.0.iter_mut().zip([by.x, by.y]) {
            let lanes = column.lanes.iter_mut().flat_map(|lanes| lanes.iter_mut());
            for value in lanes.chain([&mut column.same]) {
                *value += by;
            }
        }
    }

    /// `points` plus these.
    #[inline(always)]
    pub fn added_to<S: Simd>(&self, simd: S, points: PointRow<S>) -> PointRow<S> {
        let [x, y] = &self.0;
        if x.varies | y.varies {
            cold_path();
            points + PointRow(x.row(simd), y.row(simd))
        } else {
            points + PointRow::splat(simd, Vec2::new(x.same, y.same))
        }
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

    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.iter().for_each(Column::prefetch);
    }
}

/// A column of factors on red, green and blue.
#[derive(Debug)]
pub struct TintColumn {
    channels: [Column<f32>; 3],
    is_white: bool,
}

clone_fields!(TintColumn: channels is_white);

impl TintColumn {
    pub fn white() -> Self {
        Self { channels: [1.0; 3].map(Column::splat), is_white: true }
    }

    /// The factors, unless all of them are 1.
    #[inline(always)]
    pub fn channels(&self) -> Option<&[Column<f32>; 3]> {
        (!self.is_white).then_some(&self.channels)
    }

    /// As [`Column::put`].
    #[inline]
    pub fn put(&mut self, lanes: Range<usize>, tint: [f32; 3]) {
        let is_white = tint == [1.0; 3];
        if !(is_white && self.is_white) {
            self.is_white = is_white && lanes.start == 0;
            for (column, factor) in self.channels.iter_mut().zip(tint) {
                column.put(lanes.clone(), factor);
            }
        }
    }

    #[inline]
    pub fn multiply(&mut self, lane: usize, tint: [f32; 3]) {
        if tint != [1.0; 3] {
            self.is_white = false;
            for (column, factor) in self.channels.iter_mut().zip(tint) {
                column.set(lane, column[lane] * factor);
            }
        }
    }
}

impl Join for TintColumn {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.is_white &= next.is_none_or(|next| next.is_white);
        if !self.is_white {
            self.channels[..].join(next.map(|next| &next.channels[..]), kept);
        }
    }
}

impl<T: Pod> Join for Column<T> {
    #[inline]
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        if self.varies || next.is_some_and(|next| next.differs(self.same)) {
            self.spread().join(next.map(Self::all).as_ref(), kept);
        }
    }
}

impl Join for PointColumn {
    #[inline]
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.0[..].join(next.map(|next| &next.0[..]), kept);
    }
}
