//! Making and reshaping rails, apart from any pointer.

pub mod fit;
pub mod generate;
pub mod reshape;
pub mod sprites;
pub mod text;
pub mod usage;

use crate::ballistics::{Anchor, Rail};
use crate::values::Xy;
use kurbo::{BezPath, CubicBez, PathEl, Point, Vec2};

/// To a hundredth of a pixel, which keeps files readable.
pub fn xy(vector: Vec2) -> Xy {
    let round = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
    Xy::new(round(vector.x), round(vector.y))
}

pub fn corner(at: Point) -> Anchor {
    Anchor { at: xy(at.to_vec2()), ..Anchor::default() }
}

pub fn smooth(at: Point, leave: Vec2) -> Anchor {
    Anchor { enter: xy(-leave), leave: xy(leave), ..corner(at) }
}

/// A segment with no handle at either end.
pub fn is_straight(curve: CubicBez) -> bool {
    curve.p0 == curve.p1 && curve.p2 == curve.p3
}

/// A path that lifts its pen is joined up with straight lines.
pub fn from_path(path: &BezPath) -> Rail {
    let mut rail = Rail::default();
    for element in path.elements() {
        let from = rail.anchors.last().map_or(Point::ZERO, |last| last.at.point());
        let (leave, enter, to) = match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => (from, to, to),
            PathEl::QuadTo(via, to) => (from.lerp(via, 2.0 / 3.0), to.lerp(via, 2.0 / 3.0), to),
            PathEl::CurveTo(leave, enter, to) => (leave, enter, to),
            PathEl::ClosePath => {
                rail.closed = true;
                continue;
            }
        };
        if let Some(last) = rail.anchors.last_mut() {
            last.leave = xy(leave - from);
        }
        rail.anchors.push(Anchor { enter: xy(enter - to), ..corner(to) });
    }
    if let ([first, .., last], true) = (&mut rail.anchors[..], rail.closed)
        && first.at == last.at
    {
        first.enter = last.enter;
        rail.anchors.pop();
    }
    rail
}
