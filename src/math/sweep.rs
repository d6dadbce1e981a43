//! Where a moving disc first touches an outline. Outlines are solid from both sides, so what is
//! born inside stays inside. The sums are in `f64`: resting contact lives on tiny differences.

use kurbo::Vec2;

/// An approach slower than this, in pixels a move, is rounding and not a hit.
const MIN_APPROACH: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The share of the move made before touching.
    pub at: f64,
    /// The unit direction away from the outline.
    pub normal: Vec2,
    /// How far the disc had sunk in before it moved.
    pub sunk: f64,
}

/// A disc's move.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: Vec2,
    pub by: Vec2,
    pub radius: f64,
}

#[inline(always)]
pub fn earliest(touches: impl IntoIterator<Item = Option<Touch>>) -> Option<Touch> {
    let mut first: Option<Touch> = None;
    for touch in touches {
        if touch.is_some_and(|touch| first.is_none_or(|first| touch.at < first.at)) {
            first = touch;
        }
    }
    first
}

impl Move {
    /// An endless line through `point`, from the side that the unit `normal` points to.
    #[inline(always)]
    pub fn into_plane(self, point: Vec2, normal: Vec2) -> Option<Touch> {
        let height = (self.from - point).dot(normal);
        let gap = height - self.radius;
        let approach = -self.by.dot(normal);
        let touches = height >= 0.0 && approach > MIN_APPROACH && gap < approach;
        touches.then(|| Touch { at: gap.max(0.0) / approach, normal, sunk: (-gap).max(0.0) })
    }

    pub fn into_segment(self, a: Vec2, b: Vec2) -> Option<Touch> {
        let length = (b - a).hypot2().sqrt();
        let along = (b - a) / length.max(f64::MIN_POSITIVE);
        let side = along.turn_90() * (self.from - a).dot(along.turn_90()).signum();
        let beside = |touch: &Touch| {
            (0.0..=length).contains(&(self.from + self.by * touch.at - a).dot(along))
        };
        let ends = || earliest([self.into_circle(a, 0.0), self.into_circle(b, 0.0)]);
        self.into_plane(a, side).filter(beside).or_else(ends)
    }

    pub fn into_circle(self, center: Vec2, radius: f64) -> Option<Touch> {
        let from = self.from - center;
        let distance = from.hypot2().sqrt();
        // 1 from outside, −1 from inside.
        let side = if distance >= radius { 1.0 } else { -1.0 };
        let reach = (radius + side * self.radius).max(0.0);
        let a = self.by.hypot2();
        let b = from.dot(self.by);
        let sunk = (side * (reach - distance)).max(0.0);
        let at = if sunk > 0.0 && side * b < -MIN_APPROACH * distance {
            0.0
        } else {
            // One that has sunk in treats its present distance as the surface.
            let gap = (side * (distance - reach)).max(0.0);
            let root = (b * b - a * side * gap * (distance + reach)).sqrt();
            if side > 0.0 && b >= -MIN_APPROACH * distance {
                return None;
            }
            ((-b - side * root) / a).clamp(0.0, 2.0)
        };
        let place = from + self.by * at;
        let normal = place * (side / place.hypot2().sqrt());
        (at <= 1.0 && normal.is_finite()).then_some(Touch { at, normal, sunk })
    }
}
