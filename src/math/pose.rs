//! Where an effect stands in the world.

use super::{Column, Join, Kept, LANES, Lanes, Places, Points, Vec2, floor, lerp};

/// Mirrors x, then scales, turns and moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub degrees: f32,
    pub scale: f32,
    /// −1 when mirrored, else 1.
    pub flip: f32,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, degrees: 0.0, scale: 1.0, flip: 1.0 };

    #[inline(always)]
    pub fn only_moves(self) -> bool {
        self == Self { position: self.position, ..Self::IDENTITY }
    }

    #[inline(always)]
    pub fn vector(self, local: Vec2) -> Vec2 {
        local.scaled(self.flip * self.scale, self.scale).turned(self.degrees)
    }

    #[inline(always)]
    pub fn point(self, local: Vec2) -> Vec2 {
        self.position + self.vector(local)
    }

    /// As [`point`](Self::point), with the sine and the cosine worked out once.
    #[inline(always)]
    pub fn for_points(self) -> impl Fn(Vec2) -> Vec2 {
        let facing = Vec2::toward(self.degrees);
        move |local| self.position + local.scaled(self.flip * self.scale, self.scale).times(facing)
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        let (degrees, scale) = (-self.degrees * self.flip, 1.0 / self.scale);
        let linear = Self { position: Vec2::ZERO, degrees, scale, flip: self.flip };
        Self { position: -linear.vector(self.position), ..linear }
    }

    /// The pose that applies `inner` first.
    #[inline(always)]
    pub fn around(self, inner: Self) -> Self {
        Self {
            position: self.point(inner.position),
            degrees: self.degrees + self.flip * inner.degrees,
            scale: self.scale * inner.scale,
            flip: self.flip * inner.flip,
        }
    }

    /// Part of the way to `other`, turning the short way round.
    #[inline(always)]
    pub fn toward(self, other: Self, t: f32) -> Self {
        let turn = other.degrees - self.degrees;
        Self {
            position: self.position.lerp(other.position, t),
            degrees: self.degrees + (turn - 360.0 * floor(turn / 360.0 + 0.5)) * t,
            scale: lerp(self.scale, other.scale, t),
            flip: other.flip,
        }
    }
}

/// A pose in each lane.
#[derive(Clone, Debug)]
pub struct Poses {
    pub position: Points,
    pub degrees: Lanes,
    pub scale: Lanes,
    pub flip: Lanes,
    /// No lane turns, scales or mirrors, so applying them is one addition.
    pub only_move: bool,
}

impl Poses {
    pub const IDENTITY: Self = Self {
        position: Points::ZERO,
        degrees: [0.0; LANES],
        scale: [1.0; LANES],
        flip: [1.0; LANES],
        only_move: true,
    };

    #[inline(always)]
    pub fn from_fn(mut pose: impl FnMut(usize) -> Pose) -> Self {
        let mut out = Self::IDENTITY;
        for lane in 0..LANES {
            out.set(lane, pose(lane));
        }
        out
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Pose {
        Pose {
            position: self.position.get(lane),
            degrees: self.degrees[lane],
            scale: self.scale[lane],
            flip: self.flip[lane],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, pose: Pose) {
        self.position.set(lane, pose.position);
        self.degrees[lane] = pose.degrees;
        self.scale[lane] = pose.scale;
        self.flip[lane] = pose.flip;
        self.only_move &= pose.only_moves();
    }

    #[inline(always)]
    pub fn points(&self, local: &Points) -> Points {
        if self.only_move {
            Points::from_fn(|i| self.position.get(i) + local.get(i))
        } else {
            Points::from_fn(
                #[inline(always)]
                |i| self.get(i).point(local.get(i)),
            )
        }
    }
}

/// Poses as a block stores them.
#[derive(Clone, Debug)]
pub struct PoseColumn {
    position: Places,
    /// Degrees, scale and flip.
    linear: [Column<f32>; 3],
    only_move: bool,
}

impl PoseColumn {
    pub fn new() -> Self {
        Self {
            position: Places::splat(Vec2::ZERO),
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

    /// The positions, if no lane does more than move.
    #[inline(always)]
    pub fn shift(&self) -> Option<&Places> {
        self.only_move.then_some(&self.position)
    }

    #[inline(always)]
    pub fn all(&self) -> Poses {
        let [degrees, scale, flip] = &self.linear;
        let (position, only_move) = (self.position.all(), self.only_move);
        Poses { position, degrees: degrees.all(), scale: scale.all(), flip: flip.all(), only_move }
    }
}

impl Join for PoseColumn {
    fn join(&mut self, next: Option<&Self>, kept: &Kept) {
        self.position.join(next.map(|next| &next.position), kept);
        self.linear[..].join(next.map(|next| &next.linear[..]), kept);
        self.only_move &= next.is_none_or(|next| next.only_move);
    }
}
