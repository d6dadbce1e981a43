//! Edits to a rail's anchors.

use super::{fit, xy};
use crate::ballistics::{Anchor, Rail};
use crate::values::Xy;
use kurbo::{Affine, ParamCurve, ParamCurveArclen, Point, Rect};
use std::collections::BTreeSet;

pub fn map(anchor: &mut Anchor, by: Affine) {
    let at = by * anchor.at.point();
    let handle = |handle: Xy| xy(by * (anchor.at.point() + handle.offset()) - at);
    let handles = [anchor.enter, anchor.leave].map(handle);
    [anchor.enter, anchor.leave] = handles;
    anchor.at = xy(at.to_vec2());
}

/// Maps the chosen anchors, or all if none is, about the middle of their bounds.
pub fn transform(rail: &mut Rail, chosen: &BTreeSet<usize>, by: Affine) {
    let anchors = rail.anchors.iter_mut().enumerate();
    let moved: Vec<_> = anchors.filter(|(n, _)| chosen.is_empty() || chosen.contains(n)).collect();
    let dots =
        moved.iter().map(|(_, anchor)| Rect::from_origin_size(anchor.at.point(), (0.0, 0.0)));
    let middle = dots.reduce(|a, b| a.union(b)).unwrap_or_default().center().to_vec2();
    let by = Affine::translate(middle) * by * Affine::translate(-middle);
    for (_, anchor) in moved {
        map(anchor, by);
    }
}

pub fn reverse(rail: &mut Rail) {
    let kept = usize::from(rail.closed).min(rail.anchors.len());
    rail.anchors[kept..].reverse();
    for anchor in &mut rail.anchors {
        std::mem::swap(&mut anchor.enter, &mut anchor.leave);
    }
}

/// Fewer anchors within `tolerance` of the rail, if there can be. Those that change the pace stay.
pub fn simplify(rail: &mut Rail, tolerance: f64) {
    let ring = rail.anchors.iter().chain(rail.anchors.first().filter(|_| rail.closed));
    let all: Vec<Anchor> = ring.cloned().collect();
    let Some(first) = all.first() else { return };
    let is_kept = |n: &usize| {
        let changes_speed = all[n - 1..all.len().min(n + 2)].iter().any(|it| it.speed != 1.0);
        n + 1 == all.len() || changes_speed || !all[*n].is_plain()
    };
    let mut anchors = vec![first.clone()];
    let mut from = 0;
    for to in (1..all.len()).filter(is_kept) {
        let part = Rail { anchors: all[from..=to].iter().cloned().collect(), closed: false };
        let points: Vec<Point> =
            part.path().points().iter().map(|p| p.widen().to_point()).collect();
        let fitted = fit::stroke(&points, tolerance);
        let fewer =
            if (2..part.anchors.len()).contains(&fitted.anchors.len()) { fitted } else { part };
        let [start, between @ .., end] = &fewer.anchors[..] else { return };
        let joint = anchors.len() - 1;
        anchors[joint].leave = start.leave;
        anchors.extend_from_slice(between);
        anchors.push(Anchor { enter: end.enter, ..all[to].clone() });
        from = to;
    }
    rail.anchors = anchors.into_iter().collect();
    if rail.closed {
        close(rail);
    }
}

/// Closes a rail that ends where it began, by merging its last anchor into its first.
pub fn close(rail: &mut Rail) {
    if let [first, _, .., last] = &mut rail.anchors[..] {
        first.enter = last.enter;
        rail.anchors.pop();
    }
    rail.closed = true;
}

/// Adds an anchor on a segment without changing the curve. Returns its place.
pub fn insert(rail: &mut Rail, segment: usize, t: f64) -> usize {
    let next = (segment + 1) % rail.anchors.len();
    let Some(curve) = rail.segments().nth(segment) else { return segment };
    let before = curve.subsegment(0.0..t);
    let after = curve.subsegment(t..1.0);
    let mut anchor = super::corner(before.p3);
    if rail.anchors[segment].leave != Xy::ZERO || rail.anchors[next].enter != Xy::ZERO {
        rail.anchors[segment].leave = xy(before.p1 - before.p0);
        rail.anchors[next].enter = xy(after.p2 - after.p3);
        anchor.enter = xy(before.p2 - before.p3);
        anchor.leave = xy(after.p1 - after.p0);
    }
    let from = rail.anchors[segment].speed;
    let to = rail.anchors[next].speed;
    // Under an even acceleration, the square of the speed is linear in the distance.
    let share = before.arclen(0.01) / curve.arclen(0.01).max(1e-9);
    if from + to > 0.0 {
        anchor.speed =
            ((from * from + (to * to - from * from) * share).sqrt() * 1000.0).round() / 1000.0;
    }
    rail.anchors.insert(segment + 1, anchor);
    segment + 1
}

pub fn remove(rail: &mut Rail, chosen: &BTreeSet<usize>) {
    let kept = rail.anchors.iter().enumerate().filter(|(n, _)| !chosen.contains(n));
    rail.anchors = kept.map(|(_, anchor)| anchor.clone()).collect();
}

/// A corner gets handles along the line between its neighbours. Any other anchor loses its own.
pub fn toggle_smooth(rail: &mut Rail, index: usize) {
    let count = rail.anchors.len();
    let (before, after) = match rail.closed {
        true => ((index + count - 1) % count, (index + 1) % count),
        false => (index.saturating_sub(1), (index + 1).min(count - 1)),
    };
    let way = rail.anchors[after].at.point() - rail.anchors[before].at.point();
    let anchor = &mut rail.anchors[index];
    let leave = way * if anchor.is_corner() { 0.2 } else { 0.0 };
    anchor.enter = xy(-leave);
    anchor.leave = xy(leave);
}
