//! A quick test over a block, which spares most particles the exact one.

use crate::columns::Column;
use crate::effect::{CircleCollider, ColliderShape, Floor, Line, RectangleCollider, Role};
use crate::math::{Aabb, Vec2, max, min};
use crate::runtime::compiled::CompiledCollision;
use crate::simd::{Lanes, Mask, Points, Poses, Row, lanes, wide};
use fearless_simd::Simd;
use kurbo::Vec2 as Wide;

impl CompiledCollision {
    /// The lanes that might touch something between these two places. The rest need no sweep.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, step: [&Points; 2], depth: &Column<f32>) -> Mask {
        let mut near = Mask::NONE;
        let radius = &lanes(|i| self.radius as f32 + slack(step[0], i));
        let regions = self.regions.iter().map(|region| (&region.shape, region.role));
        for (outline, role) in self.solids.iter().map(|solid| (solid, Role::Solid)).chain(regions) {
            let (outside, inside) = match *outline {
                ColliderShape::Floor(Floor { y, depth: range }) => {
                    let mut level = Row::splat(simd, y as f32);
                    if range != 0.0 {
                        level = level + depth.row(simd) * range as f32;
                    }
                    clear_of_floor(simd, step, radius, level)
                }
                _ => outline.avoided(step, radius),
            };
            near |= !match role {
                Role::Solid => outside | inside,
                Role::KillInside => outside,
                Role::KillOutside => inside,
            };
        }
        near
    }

    /// The lanes of `among` whose steps come near something in the world. `search` is given each
    /// step's bounds there.
    #[inline]
    pub fn near_in_world(
        &self,
        step: [&Points; 2],
        poses: &Poses,
        among: Mask,
        search: impl Fn(Aabb) -> bool,
    ) -> Mask {
        let (from, to, radius) = wide!({
            let own = |i| (self.radius as f32 + slack(step[0], i)) * poses.scale[i];
            (poses.points(step[0]), poses.points(step[1]), lanes(own))
        });
        let mut near = Mask::NONE;
        for i in among.iter() {
            near.set(i, search(Aabb::between(from.get(i), to.get(i)).grown(radius[i])));
        }
        near
    }
}

/// Far more than rounding can lose at a place.
#[inline(always)]
fn slack(at: &Points, i: usize) -> f32 {
    0.25 + 1e-5 * (at.x[i].abs() + at.y[i].abs())
}

/// The lanes whose steps stay well above a floor, and those that stay well below it.
#[inline(always)]
fn clear_of_floor<S: Simd>(
    simd: S,
    [from, to]: [&Points; 2],
    radius: &Lanes,
    level: Row<S>,
) -> (Mask, Mask) {
    let radius = Row::load(simd, radius);
    let above = (level - radius - Row::load(simd, &lanes(|i| max(to.y[i], from.y[i])))).above(0.0);
    if above == Mask::ALL {
        return (above, Mask::NONE);
    }
    (above, (Row::load(simd, &lanes(|i| min(to.y[i], from.y[i]))) - level - radius).above(0.0))
}

impl ColliderShape {
    /// The lanes whose steps stay well outside it, and those that stay well inside.
    fn avoided(&self, step: [&Points; 2], radius: &Lanes) -> (Mask, Mask) {
        wide!(self.avoided_with(step, radius))
    }

    #[inline(always)]
    fn avoided_with(self, [from, to]: [&Points; 2], radius: &Lanes) -> (Mask, Mask) {
        let (low, high) = match self {
            // A floor has a quicker test of its own.
            Self::Floor(Floor { .. }) => return (Mask::NONE, Mask::NONE),
            Self::Line(Line { from, to }) => (from.offset(), to.offset()),
            Self::Circle(CircleCollider { center, radius }) => (
                center.offset() - Wide::new(radius, radius),
                center.offset() + Wide::new(radius, radius),
            ),
            Self::Rectangle(RectangleCollider { center, size }) => {
                (center.offset() - size.offset() / 2.0, center.offset() + size.offset() / 2.0)
            }
        };
        let middle = Vec2::from(low.lerp(high, 0.5));
        let half = Vec2::from((high - low) / 2.0);
        let half = Vec2::new(half.x.abs(), half.y.abs());
        let a = Points::from_fn(|i| from.get(i) - middle);
        let b = Points::from_fn(|i| to.get(i) - middle);
        let aside = |a: f32, b: f32, reach: f32| (min(b, a) > reach) | (max(b, a) < -reach);
        let outside = Mask::from_fn(|i| {
            aside(a.x[i], b.x[i], half.x + radius[i]) | aside(a.y[i], b.y[i], half.y + radius[i])
        });
        let within = |a: f32, b: f32, reach: f32| (a.abs() < reach) & (b.abs() < reach);
        let inside = match self {
            Self::Circle(CircleCollider { .. }) => {
                Mask::from_fn(|i| within(a.get(i).length(), b.get(i).length(), half.x - radius[i]))
            }
            Self::Rectangle(RectangleCollider { .. }) => Mask::from_fn(|i| {
                within(a.x[i], b.x[i], half.x - radius[i])
                    & within(a.y[i], b.y[i], half.y - radius[i])
            }),
            _ => Mask::NONE,
        };
        (outside, inside)
    }
}
