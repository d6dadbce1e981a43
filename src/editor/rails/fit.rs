//! Fits a few smooth anchors to a stroke, after Schneider's "An Algorithm for Automatically
//! Fitting Digitized Curves" (Graphics Gems, 1990): least squares for the handles' lengths, and a
//! split at the worst point.

use crate::ballistics::Rail;
use crate::math::{Polyline, Vec2 as Narrow};
use kurbo::{BezPath, CubicBez, ParamCurve, ParamCurveDeriv, Point, Vec2};

/// A turn this sharp, as the cosine between the ways in and out, is kept as a corner.
const CORNER: f64 = 0.45;
const MAX_SAMPLES: f64 = 20_000.0;
const REFINEMENTS: usize = 12;

/// A rail that keeps within `tolerance` of the stroke.
pub fn stroke(points: &[Point], tolerance: f64) -> Rail {
    let path = Polyline::new(points.iter().map(|point| Narrow::from(point.to_vec2())));
    let length = f64::from(path.length());
    let count = (length / tolerance).ceil().clamp(1.0, MAX_SAMPLES) as usize;
    let sample = |n: usize| path.at((length * n as f64 / count as f64) as f32).widen().to_point();
    let even: Vec<Point> = (0..=count).map(sample).collect();
    let mut fitted = BezPath::new();
    fitted.move_to(even[0]);
    for ends in corners(&even).windows(2).filter(|_| length > 0.0) {
        let run = &even[ends[0]..=ends[1]];
        let last = run.len() - 1;
        let mut open = vec![(run, direction(run, 0), direction(run, last))];
        while let Some((run, leave, arrive)) = open.pop() {
            match cubic(run, leave, arrive, 0.85 * tolerance) {
                Ok(curve) => fitted.curve_to(curve.p1, curve.p2, curve.p3),
                Err(worst) => {
                    let through = direction(run, worst);
                    open.extend([
                        (&run[worst..], through, arrive),
                        (&run[..=worst], leave, through),
                    ]);
                }
            }
        }
    }
    super::from_path(&fitted)
}

/// Samples to either side that a direction is measured over, which evens out a shaky hand.
const REACH: usize = 5;

fn direction(run: &[Point], at: usize) -> Vec2 {
    let way = run[(at + REACH).min(run.len() - 1)] - run[at.saturating_sub(REACH)];
    way / way.hypot().max(1e-9)
}

/// Both ends, and the sharpest sample of each sharp turn.
fn corners(even: &[Point]) -> Vec<usize> {
    let straightness = |at: usize| {
        let before = even[at] - even[at - REACH];
        let after = even[at + REACH] - even[at];
        before.dot(after) / (before.hypot() * after.hypot()).max(1e-9)
    };
    let sharp: Vec<usize> =
        (REACH..even.len().saturating_sub(REACH)).filter(|&at| straightness(at) < CORNER).collect();
    let sharpest = |turn: &[usize]| {
        turn.iter().copied().min_by(|&a, &b| straightness(a).total_cmp(&straightness(b)))
    };
    let turns = sharp.chunk_by(|a, b| b - a <= REACH).filter_map(sharpest);
    [0].into_iter().chain(turns).chain([even.len() - 1]).collect()
}

/// One curve through the run, or where to split it.
fn cubic(run: &[Point], leave: Vec2, arrive: Vec2, tolerance: f64) -> Result<CubicBez, usize> {
    let last = run.len() - 1;
    let from = run[0];
    let to = run[run.len() - 1];
    let mut times: Vec<f64> = (0..=last).map(|n| n as f64 / last as f64).collect();
    let mut worst = last / 2;
    let length: f64 = run.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    for _ in 0..REFINEMENTS {
        let [mut aa, mut ab, mut bb, mut ar, mut br] = [0.0; 5];
        for (&point, &t) in run.iter().zip(&times) {
            let a = leave * (3.0 * t * (1.0 - t) * (1.0 - t));
            let b = arrive * (-3.0 * t * t * (1.0 - t));
            let rest = point - CubicBez::new(from, from, to, to).eval(t);
            [aa, ab, bb] = [aa + a.dot(a), ab + a.dot(b), bb + b.dot(b)];
            [ar, br] = [ar + a.dot(rest), br + b.dot(rest)];
        }
        let handles = [ar * bb - br * ab, br * aa - ar * ab].map(|top| top / (aa * bb - ab * ab));
        let is_sound = handles.iter().all(|handle| (0.0..1.5 * length).contains(handle));
        let [out, back] = if is_sound { handles } else { [length / 3.0; 2] };
        let curve = CubicBez::new(from, from + leave * out, to - arrive * back, to);
        let mut error = 0.0;
        for (n, (point, t)) in run.iter().zip(&mut times).enumerate() {
            let slope = curve.deriv().eval(*t).to_vec2();
            let slide = (*point - curve.eval(*t)).dot(slope) / slope.hypot2().max(1e-9);
            *t = (*t + slide).clamp(0.0, 1.0);
            if point.distance(curve.eval(*t)) > error {
                error = point.distance(curve.eval(*t));
                worst = n;
            }
        }
        if error <= tolerance || last < 2 {
            return Ok(curve);
        }
    }
    Err(worst.clamp((last / 5).max(1), (last * 4 / 5).max(1)))
}
