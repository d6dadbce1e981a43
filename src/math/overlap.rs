//! Whether a moving circle or box touches an area at any point of its move.

use super::{Aabb, Vec2, clamp};

/// A part of the world to test particles against, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// A disc.
    Circle {
        /// Its middle.
        center: [f32; 2],
        /// Its radius.
        radius: f32,
    },
    /// An upright rectangle.
    Rectangle {
        /// Its middle.
        center: [f32; 2],
        /// Its width and height.
        size: [f32; 2],
    },
}

impl Area {
    pub(crate) fn is_finite(self) -> bool {
        match self {
            Self::Circle { center, radius } => Vec2::from(center).is_finite() && radius.is_finite(),
            Self::Rectangle { center, size } => {
                Vec2::from(center).is_finite() && Vec2::from(size).is_finite()
            }
        }
    }

    #[inline(always)]
    pub(crate) fn touches_circle(self, middle: Vec2, reach: f32) -> bool {
        match self {
            Self::Circle { center, radius } => (middle - center.into()).length() <= radius + reach,
            Self::Rectangle { center, size } => {
                let off = middle - center.into();
                let past = |off: f32, side: f32| super::max(off.abs() - side.abs() / 2.0, 0.0);
                Vec2::new(past(off.x, size[0]), past(off.y, size[1])).length() <= reach
            }
        }
    }

    pub(crate) fn shifted(self, by: Vec2) -> Self {
        let shift = |point: [f32; 2]| (Vec2::from(point) + by).into();
        match self {
            Self::Circle { center, radius } => Self::Circle { center: shift(center), radius },
            Self::Rectangle { center, size } => Self::Rectangle { center: shift(center), size },
        }
    }

    /// Its middle, and its outline about that.
    fn body(self) -> (Vec2, Body) {
        match self {
            Self::Circle { center, radius } => (center.into(), Body::circle(radius)),
            Self::Rectangle { center, size } => {
                let across = Body::circle(0.0).with_side(Vec2::new(size[0] / 2.0, 0.0));
                (center.into(), across.with_side(Vec2::new(0.0, size[1] / 2.0)))
            }
        }
    }

    pub(crate) fn bounds(self) -> Aabb {
        let (center, half) = match self {
            Self::Circle { center, radius } => (Vec2::from(center), Vec2::new(radius, radius)),
            Self::Rectangle { center, size } => (Vec2::from(center), Vec2::from(size) * 0.5),
        };
        Aabb::between(center - half, center + half)
    }
}

/// The half sides of a polygon of 16, which stands for a squashed circle.
const ROUND_SIDES: usize = 8;
/// Those, a move, and a rectangle's two.
const MAX_SIDES: usize = ROUND_SIDES + 3;

/// A convex outline about the origin: all the sums of a part, from −1 to 1, of each of some
/// vectors, and then grown by a radius. The sum of two such outlines is another, so a moving body
/// touches an area just when one of them holds one point.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Half of each of its sides.
    sides: [Vec2; MAX_SIDES],
    count: usize,
    radius: f32,
}

impl Body {
    #[inline(always)]
    pub fn circle(radius: f32) -> Self {
        Self { sides: [Vec2::ZERO; MAX_SIDES], count: 0, radius }
    }

    pub fn rectangle(half: Vec2, degrees: f32) -> Self {
        let facing = Vec2::toward(degrees);
        Self::circle(0.0).with_side(facing * half.x).with_side(facing.perpendicular() * half.y)
    }

    fn with_side(mut self, half: Vec2) -> Self {
        if half.unit() != Vec2::ZERO {
            self.sides[self.count] = half;
            self.count += 1;
        }
        self
    }

    /// Flatter by `amount`, from 0 to 1, along the unit vector `down`.
    pub fn squashed(self, down: Vec2, amount: f32) -> Self {
        let half_side = self.radius * std::f32::consts::FRAC_PI_2 / ROUND_SIDES as f32;
        let round = (0..ROUND_SIDES)
            .map(|n| down.turned(180.0 * n as f32 / ROUND_SIDES as f32) * half_side);
        let sides = self.sides[..self.count].iter().copied().chain(round);
        sides.fold(Self::circle(0.0), |body, side| {
            body.with_side(side - down * (side.dot(down) * amount))
        })
    }

    /// From the nearest point of the polygon, without its radius, to `point`. It is zero inside.
    fn gap_to(&self, point: Vec2) -> Vec2 {
        /// The sine of an angle that counts as none.
        const PARALLEL: f32 = 1e-6;
        let sides = &self.sides[..self.count];
        let mut nearest = point;
        let mut is_inside = !sides.is_empty();
        for along in sides.iter().map(|side| side.unit()) {
            let outward = along.perpendicular() * along.cross(point).signum();
            let mut middle = Vec2::ZERO;
            let mut half_length = 0.0;
            for side in sides {
                let height = side.dot(outward);
                let length = side.dot(along).abs();
                if height.abs() <= PARALLEL * length {
                    half_length += length;
                } else {
                    middle = middle + *side * height.signum();
                }
            }
            let off = point - middle;
            is_inside &= off.dot(outward) < 0.0;
            let gap = off - along * clamp(off.dot(along), -half_length, half_length);
            if gap.dot(gap) < nearest.dot(nearest) {
                nearest = gap;
            }
        }
        if is_inside { Vec2::ZERO } else { nearest }
    }

    /// Its point that is nearest to `point`, while it lies at `middle`.
    fn nearest(&self, middle: Vec2, point: Vec2) -> Vec2 {
        let gap = self.gap_to(point - middle);
        point - gap.unit() * (gap.length() - self.radius).max(0.0)
    }

    #[inline(always)]
    pub fn sweeps_into(&self, from: Vec2, to: Vec2, area: Area) -> bool {
        if let (0, Area::Circle { center, radius }) = (self.count, area) {
            return distance_to_segment(Vec2::ZERO, from - center.into(), to - center.into())
                <= self.radius + radius;
        }
        self.sweeps_with_corners(from, to, area)
    }

    fn sweeps_with_corners(&self, from: Vec2, to: Vec2, area: Area) -> bool {
        let (center, still) = area.body();
        let swept = self.with_side((to - from) * 0.5);
        let sum = still.sides[..still.count].iter().fold(swept, |sum, side| sum.with_side(*side));
        sum.gap_to(center - from.lerp(to, 0.5)).length() <= self.radius + still.radius
    }

    /// The point of an area that a move into it touches first.
    pub fn contact(&self, from: Vec2, to: Vec2, area: Area) -> Vec2 {
        const HALVINGS: usize = 20;
        const REFINEMENTS: usize = 8;
        let mut clear = 0.0;
        let mut touching = 1.0;
        for _ in 0..HALVINGS {
            let share = f32::midpoint(clear, touching);
            if self.sweeps_into(from, from.lerp(to, share), area) {
                touching = share;
            } else {
                clear = share;
            }
        }
        let middle = from.lerp(to, touching);
        let (center, still) = area.body();
        // Going back and forth between two convex outlines leads to where they meet.
        (0..REFINEMENTS).fold(still.nearest(center, middle), |point, _| {
            still.nearest(center, self.nearest(middle, point))
        })
    }
}

#[inline]
pub fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let span = along.dot(along);
    let t = if span > 0.0 { clamp((point - from).dot(along) / span, 0.0, 1.0) } else { 0.0 };
    (from + along * t - point).length()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Area = Area::Rectangle { center: [0.0, 0.0], size: [20.0, 20.0] };

    fn touches(body: Body, x: f32, y: f32, area: Area) -> bool {
        body.sweeps_into(Vec2::new(x, y), Vec2::new(x, y), area)
    }

    #[test]
    fn a_circle_meets_a_rectangle_with_rounded_corners() {
        // (13, 14) is 5 from the corner (10, 10), though inside the square grown by 4.9.
        assert!(touches(Body::circle(5.1), 13.0, 14.0, SQUARE));
        assert!(!touches(Body::circle(4.9), 13.0, 14.0, SQUARE));
    }

    #[test]
    fn a_turned_box_reaches_with_its_corner() {
        // The half diagonal is 5√2 = 7.07.
        let diamond = Body::rectangle(Vec2::new(5.0, 5.0), 45.0);
        assert!(touches(diamond, 17.0, 0.0, SQUARE) && !touches(diamond, 17.2, 0.0, SQUARE));
        let disc = Area::Circle { center: [0.0, 0.0], radius: 10.0 };
        assert!(touches(diamond, 17.0, 0.0, disc) && !touches(diamond, 17.2, 0.0, disc));
    }

    #[test]
    fn a_sweep_catches_what_both_ends_miss() {
        let disc = Area::Circle { center: [0.0, 0.0], radius: 10.0 };
        let square = Body::rectangle(Vec2::new(2.0, 2.0), 0.0);
        for body in [Body::circle(2.0), square] {
            for area in [disc, SQUARE] {
                let pass = |y| body.sweeps_into(Vec2::new(-500.0, y), Vec2::new(500.0, y), area);
                assert!(pass(11.9) && !pass(12.1), "{body:?} {area:?}");
            }
        }
    }
}
