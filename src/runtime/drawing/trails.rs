//! The points of a block's trails, from their heads back, a frame of the player's clock at a time.

use super::strip_points::{OpenStrip, StripLook, StripPoints};
use crate::math::{Ticks, Vec2, WIDE_ROUNDER};
use crate::runtime::compiled::CompiledTrail;
use crate::runtime::motion::View;
use crate::runtime::store::{Corner, History, Steps};
use crate::simd::{
    LANES, Lanes, PointSeries, Points, Poses, SERIES, Series, counting, lanes, wide,
};
use fearless_simd::prelude::*;

const FRAME: f64 = Ticks::FRAME.0 as f64;

/// Which frames each trail spans, counted back from the present one. Times are in ticks, which
/// an `f64` holds exactly.
struct Span {
    first: [u32; LANES],
    last: [u32; LANES],
    /// The share of the last stretch that is left.
    kept: Lanes,
    /// From the head back to the present frame's grid point, and back to the tail.
    to_grid: [f64; LANES],
    to_tail: [f64; LANES],
}

#[inline(always)]
fn low_bits(whole: f64) -> u32 {
    (whole + WIDE_ROUNDER).to_bits() as u32
}

/// The whole frames in a whole number of ticks, rounded down.
#[inline(always)]
fn whole_frames(ticks: f64) -> f64 {
    ((ticks + 0.5) * (1.0 / FRAME) - 0.5 + WIDE_ROUNDER) - WIDE_ROUNDER
}

#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Span {
    #[inline(always)]
    fn new(trail: &CompiledTrail, view: &View<'_>, steps: &Steps) -> Self {
        let block = view.block;
        let now = view.scene.now();
        let start = now - now.split(Ticks::FRAME).1;
        let head = lanes(|i| (now.min(block.death[i]) - start).0 as f64);
        let tail = lanes(|i| (block.birth[i].max(now - trail.lifetime) - start).0 as f64);
        let grid = lanes(|i| (steps.ends[i] - start).0 as f64);
        let to_grid = lanes(|i| head[i] - (grid[i] - whole_frames(grid[i]) * FRAME));
        let to_tail = lanes(|i| larger(head[i] - tail[i], 0.0));
        let first = lanes(|i| whole_frames(-to_grid[i]) + 1.0);
        let last = lanes(|i| larger(-whole_frames(to_grid[i] - to_tail[i]), first[i]));
        let kept = lanes(|i| {
            let to_last = to_grid[i] + last[i] * FRAME;
            let to_later = larger(to_last - FRAME, 0.0);
            ((to_tail[i] - to_later) / (to_last - to_later)) as f32
        });
        let to_tail = lanes(|i| larger(to_tail[i], 1.0));
        let [first, last] = [lanes(|i| low_bits(first[i])), lanes(|i| low_bits(last[i]))];
        Self { first, last, kept, to_grid, to_tail }
    }

    /// From 0 at the head to 1 at the tail, for the grid points from so many frames back.
    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, lane: usize, frames: usize) -> Series<S> {
        let (near, far) = (counting(simd) + frames as i32 as f32).widen();
        let to_grid = self.to_grid[lane];
        let to_tail = self.to_tail[lane];
        let along = ((near * FRAME + to_grid) / to_tail).narrow((far * FRAME + to_grid) / to_tail);
        along.max(0.0).min(1.0)
    }
}

/// What the trails of a block are traced from.
pub struct Trails<'a> {
    history: &'a History,
    /// The present frame, and its place in the history.
    frame: i64,
    place: usize,
    span: Span,
    /// The particles as they were last seen.
    poses: &'a Poses,
    position: &'a Points,
    facing: Points,
}

impl<'a> Trails<'a> {
    pub fn new(
        trail: &CompiledTrail,
        view: &View<'_>,
        steps: &'a Steps,
        (poses, position): (&'a Poses, &'a Points),
    ) -> Self {
        let history = &steps.history;
        let frame = view.scene.now().split(Ticks::FRAME).0;
        let span = wide!(Span::new(trail, view, steps));
        let facing = wide!(Points::from_fn(
            #[inline(always)]
            |i| Vec2::toward(poses.degrees[i])
        ));
        Self { history, frame, place: history.place(frame), span, poses, position, facing }
    }

    /// The points behind a trail's head.
    #[inline(always)]
    pub fn len(&self, lane: usize) -> usize {
        (self.span.last[lane] - self.span.first[lane]) as usize + 1
    }

    /// How long ago it was, in ticks, at the grid point of so many frames back.
    fn ago(&self, lane: usize, frames: i32) -> f64 {
        self.span.to_grid[lane] + f64::from(frames) * FRAME
    }

    fn place_of(&self, frames: i32) -> usize {
        self.history.place(self.frame - i64::from(frames))
    }

    /// The corner of the step that ends so many frames back, and how long ago it was passed.
    fn corner(&self, lane: usize, frames: i32) -> Option<(f64, Vec2)> {
        let Corner { point, share } = self.history.corner(lane, self.place_of(frames))?;
        Some((self.ago(lane, frames) + (1.0 - f64::from(share)) * FRAME, point))
            .filter(|it| it.0 > 0.0)
    }

    /// How many frames back each of a trail's steps ends. The first has not ended yet.
    fn steps(&self, lane: usize) -> std::ops::Range<i32> {
        self.span.first[lane] as i32 - 1..self.span.last[lane] as i32
    }

    #[inline(never)]
    pub fn has_corners(&self, lane: usize) -> bool {
        self.steps(lane).any(|frames| self.corner(lane, frames).is_some())
    }

    /// Gives each point in the world, with its share of the way from the head to the tail.
    pub fn each_point(&self, lane: usize, mut visit: impl FnMut(Vec2, f32)) {
        let pose = self.poses.get(lane);
        let to_tail = self.span.to_tail[lane];
        let earlier = self.steps(lane).flat_map(|frames| {
            let start = self.history.point(lane, self.place_of(frames + 1));
            let corner = self.history.keeps_corners().then(|| self.corner(lane, frames));
            corner.flatten().into_iter().chain([(self.ago(lane, frames + 1), start)])
        });
        let mut last = (0.0, self.position.get(lane));
        visit(pose.point(last.1), 0.0);
        for (ago, point) in earlier {
            if ago >= to_tail {
                let tail = last.1.lerp(point, ((to_tail - last.0) / (ago - last.0)) as f32);
                return visit(pose.point(tail), 1.0);
            }
            visit(pose.point(point), (ago / to_tail) as f32);
            last = (ago, point);
        }
    }

    /// As [`trace`](Self::trace), a point at a time.
    #[inline(never)]
    pub fn trace_with_corners(&self, lane: usize, look: StripLook, out: &mut StripPoints) {
        let mut strip = out.begin(1 + 2 * self.len(lane));
        self.each_point(lane, |point, along| strip.push(point, along, look));
        strip.end();
    }

    #[inline(always)]
    pub fn trace<S: Simd>(&self, simd: S, lane: usize, look: StripLook, out: &mut OpenStrip<'_>) {
        let Self { history, span, .. } = self;
        let pose = self.poses.get(lane);
        let facing = self.facing.get(lane);
        let across = pose.flip * pose.scale;
        let head = self.position.get(lane).scaled(across, pose.scale);
        let head = pose.position + head.times(facing);
        out.push(head, 0.0, look);

        let first = span.first[lane] as usize;
        let len = self.len(lane);
        let mut earlier = PointSeries::splat(simd, head);
        for done in (0..len).step_by(SERIES) {
            let PointSeries(x, y) =
                history.read(simd, lane, history.earlier(self.place, first + done));
            let x = x * across;
            let y = y * pose.scale;
            let points = PointSeries(
                x * facing.x - y * facing.y + pose.position.x,
                x * facing.y + y * facing.x + pose.position.y,
            );
            // The last stretch is cut short, so that the tail moves smoothly.
            let is_last = counting(simd).simd_eq((len - 1 - done) as i32 as f32);
            let share =
                is_last.select(Series::splat(simd, span.kept[lane]), Series::splat(simd, 1.0));
            let PointSeries(x, y) = points.previous(earlier);
            let cut = PointSeries(x + (points.0 - x) * share, y + (points.1 - y) * share);
            out.extend(cut, span.along(simd, lane, first + done), len - done, look);
            earlier = points;
        }
    }
}
