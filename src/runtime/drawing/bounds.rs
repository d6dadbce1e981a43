//! The box around what is drawn.

use super::{Batch, Instance};
use crate::math::{Aabb, Vec2};
use crate::simd::{LANES, Points, wide};

/// An upright box in the world, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: [f32; 2],
    /// The bottom right corner.
    pub max: [f32; 2],
}

impl Bounds {
    pub(crate) fn around<'a>(batches: impl Iterator<Item = Batch<'a>>) -> Option<Self> {
        let around = |batch: Batch<'_>| {
            let corners = batch.mesh().iter().map(|vertex| Vec2::from(vertex.position));
            let corners =
                corners.map(|at| Aabb { min: at, max: at }).fold(Aabb::EMPTY, Aabb::union);
            corners.union(around_sprites(batch.instances()))
        };
        let Aabb { min, max } = batches.map(around).fold(Aabb::EMPTY, Aabb::union);
        (min.x <= max.x).then(|| Self { min: min.into(), max: max.into() })
    }

    pub(crate) fn aabb(self) -> Aabb {
        Aabb { min: self.min.into(), max: self.max.into() }
    }

    pub(crate) fn rect(self) -> kurbo::Rect {
        let [min, max] = [self.min, self.max].map(|corner| Vec2::from(corner).widen().to_point());
        kurbo::Rect::from_points(min, max)
    }
}

fn around_sprites(sprites: &[Instance]) -> Aabb {
    let mut low = Points::splat(Aabb::EMPTY.min);
    let mut high = Points::splat(Aabb::EMPTY.max);
    wide!(for chunk in sprites.chunks(LANES) {
        let (mut middle, mut size, mut degrees) = (Points::ZERO, Points::ZERO, [0.0; LANES]);
        for (i, degrees) in degrees.iter_mut().enumerate() {
            let sprite = &chunk[i.min(chunk.len() - 1)];
            middle.set(i, sprite.position.into());
            size.set(i, sprite.size.into());
            *degrees = sprite.rotation;
        }
        let half = Points::from_fn(
            #[inline(always)]
            |i| {
                let facing = Vec2::toward(degrees[i]);
                let (cos, sin) = (facing.x.abs() / 2.0, facing.y.abs() / 2.0);
                let (width, height) = (size.x[i].abs(), size.y[i].abs());
                Vec2::new(width * cos + height * sin, width * sin + height * cos)
            },
        );
        let all = |i| {
            Aabb { min: low.get(i), max: high.get(i) }
                .union(Aabb { min: middle.get(i) - half.get(i), max: middle.get(i) + half.get(i) })
        };
        let new_low = Points::from_fn(|i| all(i).min);
        high = Points::from_fn(|i| all(i).max);
        low = new_low;
    });
    (0..LANES).map(|i| Aabb { min: low.get(i), max: high.get(i) }).fold(Aabb::EMPTY, Aabb::union)
}
