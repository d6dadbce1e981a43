//! One particle's hitbox, along its path.

use super::Particle;
use crate::Area;
use crate::effect::HitboxShape;
use crate::math::{Aabb, Body, Vec2, min};
use crate::simd::Points;
use bytemuck::{Pod, Zeroable};

/// A particle that has touched an area, from [`Player::contacts`](crate::Player::contacts).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// As it is now, or was when it died.
    pub particle: Particle,
    /// The point of the area that it touched first, in the world.
    pub point: [f32; 2],
}

/// As `pack` writes it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Hitbox {
    /// Its middle at the two ends of the last piece of its path.
    from: [f32; 2],
    to: [f32; 2],
    half_size: [f32; 2],
    degrees: f32,
}

pub struct SweptHitbox<'a> {
    pub hitbox: &'a Hitbox,
    pub shape: HitboxShape,
    /// The direction in which it is flattened, and by how much.
    pub squash: Option<(Vec2, f32)>,
    /// Its block's middles, from the end of the sweep to its start. It is empty for one straight piece.
    pub path: &'a [Points],
    pub lane: usize,
}

impl SweptHitbox<'_> {
    #[inline(always)]
    fn body(&self) -> Body {
        let half = Vec2::from(self.hitbox.half_size);
        let body = match self.shape {
            HitboxShape::Circle => Body::circle(min(half.x, half.y)),
            HitboxShape::Rectangle => Body::rectangle(half, self.hitbox.degrees),
        };
        match self.squash {
            Some((down, amount)) => body.squashed(down, amount),
            None => body,
        }
    }

    /// The ends of the earliest piece of its path that touches `area`.
    #[inline(always)]
    pub fn first_touch(&self, area: Area) -> Option<(Vec2, Vec2)> {
        let body = self.body();
        let Hitbox { from, to, half_size, .. } = *self.hitbox;
        if self.path.is_empty() {
            return body
                .sweeps_into(from.into(), to.into(), area)
                .then(|| (from.into(), to.into()));
        }
        let reach = area.bounds().grown(half_size[0] + half_size[1]);
        let pieces = self.path.array_windows().rev();
        pieces.map(|[to, from]| (from.get(self.lane), to.get(self.lane))).find(|&(from, to)| {
            Aabb::between(from, to).touches(reach) && body.sweeps_into(from, to, area)
        })
    }

    pub fn contact(&self, area: Area) -> Vec2 {
        let touch = self.first_touch(area);
        touch.map_or(self.hitbox.to.into(), |(from, to)| self.body().contact(from, to, area))
    }
}
