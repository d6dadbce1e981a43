//! Rails: cubic Bézier segments between anchors.

use crate::math::{Polyline, Vec2};
use crate::schema::{List, limits, record};
use crate::values::Xy;
use kurbo::{CubicBez, ParamCurve};

/// How far the flattened rail may stray from the curve, in pixels.
const TOLERANCE: f64 = 0.01;
/// A bound on the points in one flattened rail, which coarsens only enormous ones.
const MAX_POINTS: usize = 200_000;

record! {
    /// A point on a rail.
    Anchor needs [at] {
        /// From the birth point.
        at: Xy = Xy::ZERO => unit(Pixels),
        /// From the anchor.
        enter: Xy = Xy::ZERO => unit(Pixels),
        /// From the anchor.
        leave: Xy = Xy::ZERO => unit(Pixels),
        /// Multiplies the speed here. From one anchor to the next, the speed changes evenly.
        speed: f64 = 1.0 => unit(Factor) within(Bounds(0.0, 1000.0)) since(3),
        /// How long a particle stands here.
        wait: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
        /// A name that each particle raises as it arrives here.
        marker: Option<String> = None => names(Marker) since(3),
        /// How far the game is to shake its camera.
        shake: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE) since(3),
        /// How long the game is to stop time.
        hit_stop: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
    }
}

impl Anchor {
    /// Whether a particle passes it as it does any other place.
    pub fn is_plain(&self) -> bool {
        self.speed == 1.0 && self.wait == 0.0 && self.marker.is_none()
    }

    pub fn is_corner(&self) -> bool {
        self.enter == Xy::ZERO && self.leave == Xy::ZERO
    }
}

record! {
    Rail {
        /// The points that the rail goes through.
        anchors: List<Anchor, { limits::ANCHORS }> = List::EMPTY,
        /// The last anchor joins the first.
        closed: bool = false,
    }
}

impl Rail {
    /// Whether any anchor makes particles slower or faster, or lets them wait.
    pub fn changes_pace(&self) -> bool {
        self.anchors.iter().any(|anchor| anchor.speed != 1.0 || anchor.wait > 0.0)
    }

    /// Segment n leaves anchor n.
    pub fn segments(&self) -> impl Iterator<Item = CubicBez> + '_ {
        let count = self.anchors.len();
        let segments = if self.closed && count > 1 { count } else { count.saturating_sub(1) };
        (0..segments).map(move |index| {
            let from = &self.anchors[index];
            let to = &self.anchors[(index + 1) % count];
            let start = from.at.point();
            let end = to.at.point();
            CubicBez::new(start, start + from.leave.offset(), end + to.enter.offset(), end)
        })
    }

    /// The points of each segment, without its start.
    fn flattened(&self) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
        let most = (MAX_POINTS / self.anchors.len().max(1)).min(1024);
        self.segments().map(move |curve| {
            let pieces = pieces(curve).clamp(1, most);
            (1..=pieces).map(move |n| Vec2::from(curve.eval(n as f64 / pieces as f64).to_vec2()))
        })
    }

    pub fn path(&self) -> Polyline {
        let start = self.anchors.first().map(|anchor| anchor.at.narrow());
        Polyline::new(start.into_iter().chain(self.flattened().flatten()))
    }

    /// Each anchor with its distance along the path. A closed rail ends with its first anchor again.
    pub fn anchors_along(&self) -> Vec<(f32, &Anchor)> {
        let Some(first) = self.anchors.first() else { return Vec::new() };
        let mut along = vec![(0.0, first)];
        let mut last = first.at.narrow();
        let mut total = 0.0;
        for (points, anchor) in self.flattened().zip(self.anchors.iter().cycle().skip(1)) {
            for point in points {
                total += (point.widen() - last.widen()).hypot2().sqrt();
                last = point;
            }
            along.push((total as f32, anchor));
        }
        along
    }
}

/// How many equal steps of the parameter keep within the tolerance, by Wang's formula.
fn pieces(curve: CubicBez) -> usize {
    if curve.p1 == curve.p0 && curve.p2 == curve.p3 {
        return 1;
    }
    let bends = [curve.p1 - curve.p0, curve.p2 - curve.p1, curve.p3 - curve.p2];
    let bend = (bends[1] - bends[0]).hypot2().max((bends[2] - bends[1]).hypot2()).sqrt();
    (0.75 * bend / TOLERANCE).sqrt().ceil() as usize
}
