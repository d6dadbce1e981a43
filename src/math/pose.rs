//! Where an effect stands in the world.

use super::{Vec2, floor, lerp};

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
    pub const MIRROR: Self = Self { flip: -1.0, ..Self::IDENTITY };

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

    #[inline(always)]
    pub fn inverse(self) -> Self {
        let degrees = -self.degrees * self.flip;
        let scale = 1.0 / self.scale;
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
