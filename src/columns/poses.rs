//! A column of poses.

use super::{Column, Join, KeptLanes, PointColumn};
use crate::math::{Pose, Vec2, clone_fields};
use crate::simd::Poses;

/// Poses as a block stores them.
#[derive(Debug)]
pub struct PoseColumn {
    position: PointColumn,
    /// Degrees, scale and flip.
    linear: [Column<f32>; 3],
    only_move: bool,
}

clone_fields!(PoseColumn: position linear only_move);

impl PoseColumn {
    pub fn new() -> Self {
        Self {
            position: PointColumn::splat(Vec2::ZERO),
            linear: [0.0, 1.0, 1.0].map(Column::splat),
            only_move: true,
        }
    }

    /// As [`Column::put`].
    #[inline]
    pub fn put(&mut self, lanes: std::ops::Range<usize>, pose: Pose) {
        self.only_move = pose.only_moves() && (self.only_move || lanes.start == 0);
        self.position.put(lanes.clone(), pose.position);
        for (column, value) in self.linear.iter_mut().zip([pose.degrees, pose.scale, pose.flip]) {
            column.put(lanes.clone(), value);
        }
    }

    /// Replaces one lane.
    pub fn set(&mut self, lane: usize, pose: Pose) {
        self.only_move &= pose.only_moves();
        self.position.set(lane, pose.position);
        for (column, value) in self.linear.iter_mut().zip([pose.degrees, pose.scale, pose.flip]) {
            column.set(lane, value);
        }
    }

    pub fn translate(&mut self, by: Vec2) {
        self.position.translate(by);
    }

    /// The positions, if no lane does more than move.
    #[inline(always)]
    pub fn shift(&self) -> Option<&PointColumn> {
        self.only_move.then_some(&self.position)
    }

    #[inline(always)]
    pub fn all(&self) -> Poses {
        let [degrees, scale, flip] = &self.linear;
        let position = self.position.all();
        let only_move = self.only_move;
        Poses { position, degrees: degrees.all(), scale: scale.all(), flip: flip.all(), only_move }
    }
}

impl Join for PoseColumn {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.position.join(next.map(|next| &next.position), kept);
        self.linear[..].join(next.map(|next| &next.linear[..]), kept);
        self.only_move &= next.is_none_or(|next| next.only_move);
    }
}
