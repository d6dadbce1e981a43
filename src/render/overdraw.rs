//! Bounds the pixels that one picture may paint, since a few large sprites can take minutes.

use super::Projection;
use crate::math::{Vec2, min};
use crate::runtime::Batch;

/// The pixels that are left to paint.
pub struct Overdraw {
    left: f64,
    /// The part of the world that is shown.
    middle: Vec2,
    size: Vec2,
    pixels_per_area: f32,
}

impl Overdraw {
    pub fn new(limit: f64, [width, height]: [f32; 2], projection: Projection) -> Self {
        let target = Vec2::new(width, height);
        let per_pixel = 1.0 / projection.scale;
        let middle = (target * 0.5 - projection.shift) * per_pixel;
        Self {
            left: limit,
            middle,
            size: target * per_pixel,
            pixels_per_area: projection.scale * projection.scale,
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.left < 0.0
    }

    /// The first part of a batch, as far as the limit allows.
    pub fn allow<'a>(&mut self, batch: &Batch<'a>) -> Batch<'a> {
        let sprites = batch.instances();
        let triangles = batch.mesh().as_chunks::<3>().0;
        let sprite_count = sprites
            .iter()
            .take_while(|sprite| {
                let [width, height] = sprite.size.map(f32::abs);
                self.spend(sprite.position.into(), (width + height) / 2.0, width * height)
            })
            .count();
        let triangle_count = triangles
            .iter()
            .take_while(|corners| {
                let [a, b, c] = corners.map(|corner| Vec2::from(corner.position));
                let first = b - a;
                let second = c - a;
                self.spend(
                    a,
                    first.x.abs() + first.y.abs() + second.x.abs() + second.y.abs(),
                    first.cross(second).abs() / 2.0,
                )
            })
            .count();
        batch.first(sprite_count, triangle_count)
    }

    /// For a shape of this area that lies within `reach` of a point.
    #[inline]
    fn spend(&mut self, point: Vec2, reach: f32, area: f32) -> bool {
        let off = point - self.middle;
        if off.x.abs() < self.size.x / 2.0 + reach && off.y.abs() < self.size.y / 2.0 + reach {
            self.left -= f64::from(min(area, self.size.x * self.size.y) * self.pixels_per_area);
        }
        !self.is_past_limit()
    }
}
