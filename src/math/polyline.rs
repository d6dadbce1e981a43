//! A polyline that is looked up by distance.

use crate::math::Vec2;

/// Speed along it is exactly even, because distances are measured on the polyline itself.
#[derive(Clone, Debug)]
pub struct Polyline {
    points: Vec<Vec2>,
    distances: Vec<f32>,
}

impl Polyline {
    /// Repeated points are skipped. No points at all give the origin.
    pub fn new(through: impl IntoIterator<Item = Vec2>) -> Self {
        let mut through = through.into_iter();
        let mut last = through.next().unwrap_or(Vec2::ZERO);
        let mut path = Self { points: vec![last], distances: vec![0.0] };
        let mut total = 0.0;
        for point in through {
            total += (point.widen() - last.widen()).hypot2().sqrt();
            if total as f32 > path.length() {
                path.points.push(point);
                path.distances.push(total as f32);
            }
            last = point;
        }
        path
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    pub fn start(&self) -> Vec2 {
        self.points[0]
    }

    pub fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    pub fn is_closed(&self) -> bool {
        self.points.len() > 2 && self.start() == self.end()
    }

    /// The ends hold beyond them.
    pub fn at(&self, distance: f32) -> Vec2 {
        let next = self.distances.partition_point(|&reached| reached <= distance);
        if next == 0 || next == self.points.len() {
            return self.points[next.saturating_sub(1)];
        }
        let from = self.distances[next - 1];
        let to = self.distances[next];
        self.points[next - 1].lerp(self.points[next], (distance - from) / (to - from))
    }

    /// Where a `point` near the line goes when the line is made to run from zero to `goal`. `share`
    /// is how far along it lies, and `place` is how the line would lie without a goal.
    #[inline]
    pub fn pinned(
        &self,
        point: Vec2,
        share: f32,
        goal: Vec2,
        place: impl Fn(Vec2) -> Vec2,
    ) -> Vec2 {
        let offset = point - self.start();
        let chord = self.end() - self.start();
        if chord.length() > 0.1 * self.length() {
            // Turning and scaling about the start keeps the drawn shape.
            offset.times(goal.times(chord.scaled(1.0, -1.0)) * (1.0 / chord.dot(chord)))
        } else {
            // A line that nearly closes would be blown up, so it is pulled along instead.
            place(offset) + (goal - place(chord)) * share
        }
    }

    /// The unit direction over `reach` to either side, which rounds the corners.
    pub fn tangent(&self, distance: f32, reach: f32) -> Vec2 {
        let wrap = |d: f32| if self.is_closed() { d.rem_euclid(self.length()) } else { d };
        let reach = reach.min(self.length() / 8.0);
        (self.at(wrap(distance + reach)) - self.at(wrap(distance - reach))).unit()
    }
}
