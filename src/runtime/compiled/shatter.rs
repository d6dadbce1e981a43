//! Cuts an image into convex pieces.

use crate::effect::{Pieces, Shatter};
use crate::math::random::{Property, mix};
use crate::math::{Vec2, sort};
use kurbo::{Point, Rect};

/// Corners and middles lie on this fraction of a pixel. Their sums are then exact, so neighbours
/// meet without a crack.
const GRAIN: f64 = 64.0;

#[derive(Debug)]
pub struct Piece {
    /// From the emitter.
    pub middle: Vec2,
    /// Degrees from the impact.
    pub bearing: f32,
    /// Each corner from the middle, and where it is in the image, from 0 to 1.
    pub corners: Vec<(Vec2, Vec2)>,
}

#[derive(Debug)]
pub struct CompiledShatter {
    /// The whole image's, in pixels.
    pub size: Vec2,
    /// Nearest to the impact first.
    pub pieces: Vec<Piece>,
}

impl CompiledShatter {
    /// `whole` is where the unbroken image lies around the emitter.
    pub fn new(shatter: &Shatter, whole: Rect, seed: u64) -> Self {
        let impact = shatter.impact.point();
        let outlines = match shatter.pieces {
            Pieces::Grid([columns, rows]) => grid(whole, columns.0, rows.0),
            Pieces::Shards(count) => cells(whole, &sites(whole, impact, count.0, seed)),
        };
        let snap = |point: Point| ((point.to_vec2() * GRAIN).round() / GRAIN).to_point();
        let piece = |outline: Vec<Point>| {
            let sum = outline.iter().fold(kurbo::Vec2::ZERO, |sum, point| sum + point.to_vec2());
            let middle = snap((sum / outline.len().max(1) as f64).to_point());
            let corner = |point: Point| {
                let within = point - whole.origin();
                let uv = kurbo::Vec2::new(within.x / whole.width(), within.y / whole.height());
                (Vec2::from(point - middle), Vec2::from(uv))
            };
            Piece {
                middle: middle.to_vec2().into(),
                bearing: Vec2::from(middle - impact).degrees(),
                corners: outline.into_iter().map(snap).map(corner).collect(),
            }
        };
        let mut pieces: Vec<Piece> = outlines.into_iter().map(piece).collect();
        let distance = |piece: &Piece| (piece.middle - shatter.impact.narrow()).length();
        sort::stable(&mut pieces, |a, b| distance(a).total_cmp(&distance(b)));
        Self { size: whole.size().to_vec2().into(), pieces }
    }

    pub fn piece(&self, index: u32) -> &Piece {
        &self.pieces[index as usize % self.pieces.len()]
    }
}

fn within(whole: Rect, across: f64, down: f64) -> Point {
    whole.origin() + kurbo::Vec2::new(whole.width() * across, whole.height() * down)
}

fn grid(whole: Rect, columns: u64, rows: u64) -> Vec<Vec<Point>> {
    let corner = |x: u64, y: u64| within(whole, x as f64 / columns as f64, y as f64 / rows as f64);
    let cell = |x, y| vec![corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
    (0..columns * rows).map(|n| cell(n % columns, n / columns)).collect()
}

/// Random points that crowd towards the impact.
fn sites(whole: Rect, impact: Point, count: u64, seed: u64) -> Vec<Point> {
    let focus = Point::new(impact.x.clamp(whole.x0, whole.x1), impact.y.clamp(whole.y0, whole.y1));
    let site = |n: u64| {
        let random = |part| f64::from(Property::SHAPE_ALONG.part(part).pick(mix(seed, n) as u32));
        focus.lerp(within(whole, random(0), random(1)), random(2).sqrt())
    };
    (0..count).map(site).collect()
}

/// Voronoi cells: the rectangle, cut by the bisector between a site and each other one.
fn cells(whole: Rect, sites: &[Point]) -> Vec<Vec<Point>> {
    let cell = |site: &Point| {
        let mut outline = grid(whole, 1, 1).remove(0);
        for other in sites.iter().filter(|other| *other != site) {
            let beyond = |point: Point| (point - site.midpoint(*other)).dot(*other - *site);
            if outline.iter().all(|point| beyond(*point) <= 0.0) {
                continue;
            }
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&from, &to)| {
                let a = beyond(from);
                let b = beyond(to);
                let crossing = ((a <= 0.0) != (b <= 0.0)).then(|| from.lerp(to, a / (a - b)));
                (a <= 0.0).then_some(from).into_iter().chain(crossing)
            });
            outline = kept.collect();
        }
        outline
    };
    sites.iter().map(cell).collect()
}
