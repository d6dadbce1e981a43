//! One of the game's own colliders.

use crate::Area;
use crate::effect::{CircleCollider, ColliderShape, Line, RectangleCollider};
use crate::math::{Aabb, Vec2, distance_to_segment};

/// Something solid in the game's world, in pixels. It is solid from both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A line segment.
    Line {
        /// One end.
        from: [f32; 2],
        /// The other end.
        to: [f32; 2],
    },
    /// The outline of a circle or a rectangle.
    Outline(Area),
}

impl Obstacle {
    pub(crate) fn shape(self) -> ColliderShape {
        let wide = |[x, y]: [f32; 2]| (f64::from(x), f64::from(y)).into();
        match self {
            Self::Line { from, to } => ColliderShape::Line(Line { from: wide(from), to: wide(to) }),
            Self::Outline(Area::Circle { center, radius }) => {
                ColliderShape::Circle(CircleCollider {
                    center: wide(center),
                    radius: radius.into(),
                })
            }
            Self::Outline(Area::Rectangle { center, size }) => {
                ColliderShape::Rectangle(RectangleCollider {
                    center: wide(center),
                    size: wide(size),
                })
            }
        }
    }

    pub(crate) fn bounds(self) -> Aabb {
        match self {
            Self::Line { from, to } => Aabb::between(from.into(), to.into()),
            Self::Outline(area) => area.bounds(),
        }
    }

    /// From its outline.
    pub(crate) fn distance_from(self, point: Vec2) -> f32 {
        match self {
            Self::Line { from, to } => distance_to_segment(point, from.into(), to.into()),
            Self::Outline(Area::Circle { center, radius }) => {
                ((point - center.into()).length() - radius).abs()
            }
            Self::Outline(Area::Rectangle { center, size }) => {
                let off = point - center.into();
                let [x, y] = [off.x.abs() - size[0] / 2.0, off.y.abs() - size[1] / 2.0];
                Vec2::new(x.max(0.0), y.max(0.0)).length() - x.max(y).min(0.0)
            }
        }
    }

    pub(super) fn shifted(self, by: Vec2) -> Self {
        let shift = |point: [f32; 2]| (Vec2::from(point) + by).into();
        match self {
            Self::Line { from, to } => Self::Line { from: shift(from), to: shift(to) },
            Self::Outline(area) => Self::Outline(area.shifted(by)),
        }
    }

    /// Its kind, and two points that fix it.
    #[inline(always)]
    pub(super) fn corners(self) -> (u8, [f32; 2], [f32; 2]) {
        match self {
            Self::Line { from, to } => (0, from, to),
            Self::Outline(Area::Circle { center, radius }) => (1, center, [radius; 2]),
            Self::Outline(Area::Rectangle { center, size }) => (2, center, size),
        }
    }

    /// How far its outline would have to move to become `other`, unless they differ in kind.
    pub(super) fn distance_to(self, other: Self) -> Option<f32> {
        let (kind, a, b) = self.corners();
        let (other_kind, c, d) = other.corners();
        let [first, second] =
            [(a, c), (b, d)].map(|(from, to)| (Vec2::from(to) - from.into()).length());
        (kind == other_kind).then(|| first.max(second))
    }
}
