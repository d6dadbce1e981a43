//! Picks birth points in a shape.

use super::stencil::CompiledStencil;
use crate::ballistics::{Names, Route};
use crate::effect::{Circle, Cone, Placement, Rectangle, Shape};
use crate::math::random::Property;
use crate::math::{Polyline, Vec2, clamp, lerp};
use crate::runtime::loading::Assets;
use crate::schema::{At, Problem};
use crate::simd::LANES;
use crate::values::CompiledCurve;
use std::sync::Arc;

const CIRCLE_SIDES: usize = 720;

/// Where a shape puts a particle.
pub struct BirthPoint {
    /// From the emitter.
    pub offset: Vec2,
    /// The degrees that its flight is turned by.
    pub turn: f32,
    pub color: [f32; 3],
}

#[derive(Debug)]
pub struct CompiledShape {
    shape: Shape,
    /// Scaled, but not yet turned, so that even spacing survives an uneven scale.
    outline: Arc<Polyline>,
    on_outline: bool,
    /// Of a circle.
    distances: Option<CompiledCurve>,
    stencil: Option<CompiledStencil>,
    /// Where a span lies depends on its target, so each birth looks it up.
    pub span: Option<Route>,
    scale: Vec2,
    rotation: f32,
    even: bool,
    pub outward: bool,
}

impl CompiledShape {
    pub fn new(
        shape: &Shape,
        placement: &Placement,
        names: &Names<'_>,
        assets: &mut Assets,
    ) -> Result<Self, Problem> {
        let mut pixels = None;
        let scale = placement.scale.narrow();
        let corners = |points: &[(f64, f64)]| -> Vec<Vec2> {
            points.iter().map(|&(x, y)| Vec2::new(x as f32, y as f32)).collect()
        };
        let around = |x: f64, y: f64| corners(&[(-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)]);
        let (points, hollow) = match shape {
            Shape::Point | Shape::Rail(_) | Shape::Span(_) => (Vec::new(), true),
            Shape::Circle(Circle { radius, inner_radius, arc, .. }) => {
                let angle = |side: usize| (arc * side as f64 / CIRCLE_SIDES as f64) as f32;
                let point = |side| Vec2::toward(angle(side)) * radius.max(*inner_radius) as f32;
                ((0..=CIRCLE_SIDES).map(point).collect(), radius == inner_radius)
            }
            Shape::Rectangle(Rectangle { width, height, border }) => {
                (around(width / 2.0, height / 2.0), *border)
            }
            Shape::Edge(edge) => {
                (corners(&[(-edge.length / 2.0, 0.0), (edge.length / 2.0, 0.0)]), true)
            }
            Shape::Cone(cone) => {
                let near = cone.width / 2.0;
                let far = f64::from(far_half_width(cone));
                let x = cone.length;
                let around = [(0.0, near), (0.0, -near), (x, -far), (x, far), (0.0, near)];
                (corners(if x > 0.0 { &around } else { &around[..2] }), false)
            }

            Shape::Image(stencil) => {
                let texture = assets.get(&stencil.image).at("image")?;
                let half =
                    pixels.insert(CompiledStencil::new(stencil, texture)?).half_size().widen();
                (around(half.x, half.y), false)
            }
        };
        Ok(Self {
            shape: shape.clone(),
            outline: match shape {
                Shape::Rail(name) => names.scaled_rail(name, scale)?,
                _ => Polyline::new(points.into_iter().map(|point| point.scaled(scale.x, scale.y)))
                    .into(),
            },
            on_outline: hollow || placement.even,
            distances: match shape {
                Shape::Circle(circle) => CompiledCurve::new(&circle.distances),
                _ => None,
            },
            stencil: pixels,
            span: match shape {
                Shape::Span(span) => Some(Route::new(&span.to, span.rail.as_ref(), names)?),
                _ => None,
            },
            scale,
            rotation: placement.rotation as f32,
            even: placement.even,
            outward: placement.outward,
        })
    }

    /// The outline as it lies around the emitter.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> {
        self.outline.points().iter().map(|point| point.turned(self.rotation))
    }

    pub fn is_point(&self) -> bool {
        matches!(self.shape, Shape::Point | Shape::Span(_))
    }

    #[inline]
    pub fn sample(&self, key: u32, index: u32, count: u32) -> BirthPoint {
        if self.is_point() {
            return BirthPoint { offset: Vec2::ZERO, turn: 0.0, color: [1.0; 3] };
        }
        let ((point, outward), color) = match &self.stencil {
            Some(stencil) => {
                let (point, color) = stencil.sample(key, self.even.then_some((index, count)));
                ([point.scaled(self.scale.x, self.scale.y); 2].into(), color)
            }
            None => (self.in_outline(key, index, count), [1.0; 3]),
        };
        let turn = if self.outward { outward.degrees() + self.rotation } else { 0.0 };
        BirthPoint { offset: point.turned(self.rotation), turn, color }
    }

    /// How far along the outline a birth is, from 0 to 1.
    #[inline]
    pub fn along(&self, key: u32, index: u32, count: u32) -> f32 {
        let closed = self.outline.is_closed()
            || matches!(&self.shape, Shape::Circle(circle) if circle.arc == 360.0);
        match (self.even, closed, count) {
            (false, ..) => Property::SHAPE_ALONG.pick(key),
            (true, true, _) => index as f32 / count as f32,
            (true, false, 1) => 0.5,
            (true, false, _) => index as f32 / (count - 1) as f32,
        }
    }

    /// A point, and the way out of the shape there.
    fn in_outline(&self, key: u32, index: u32, count: u32) -> (Vec2, Vec2) {
        let along = self.along(key, index, count);
        let across = Property::SHAPE_ACROSS.pick(key);
        let round = self.scale.x == self.scale.y || self.outline.length() == 0.0;
        let scaled = |point: Vec2| point.scaled(self.scale.x, self.scale.y);
        let distance = along * self.outline.length();
        match &self.shape {
            Shape::Circle(circle) if round || !self.on_outline => {
                let inner = circle.inner_radius as f32;
                let outer = circle.radius as f32;
                let radius = match &self.distances {
                    Some(curve) => {
                        lerp(inner, outer, clamp(curve.eval(&[across; LANES])[0], 0.0, 1.0))
                    }
                    None => lerp(inner * inner, outer * outer, across).sqrt(),
                };
                let radius = if self.on_outline { outer.max(inner) } else { radius };
                let ray = scaled(Vec2::toward(along * circle.arc as f32));
                (ray * radius, ray)
            }
            Shape::Circle(_) => (self.outline.at(distance), self.outline.at(distance)),
            Shape::Rectangle(area) if !self.on_outline => {
                let point = Vec2::new(along - 0.5, across - 0.5);
                let point = scaled(point.scaled(area.width as f32, area.height as f32));
                (point, point)
            }
            Shape::Cone(cone) => {
                let near = cone.width as f32 / 2.0;
                let far = far_half_width(cone);
                let length = cone.length as f32;
                let (point, side) = if self.even && length > 0.0 {
                    let point = self.outline.at(distance);
                    let plain = point.scaled(1.0 / self.scale.x, 1.0 / self.scale.y);
                    let side = plain.y / lerp(near, far, plain.x / length);
                    (point, if side.is_finite() { side } else { 0.0 })
                } else {
                    // The area up to a cut grows with the square of the width there.
                    let width = lerp(near * near, far * far, across).sqrt();
                    let share = if far - near > 1e-3 * far {
                        (width - near) / (far - near)
                    } else {
                        across
                    };
                    let side = 2.0 * along - 1.0;
                    (scaled(Vec2::new(share * length, side * lerp(near, far, share))), side)
                };
                (point, scaled(Vec2::new(1.0, side * slope(cone))))
            }
            Shape::Edge(_) => (self.outline.at(distance), Vec2::new(0.0, -self.scale.y.signum())),
            _ => {
                let mirrored = (self.scale.x * self.scale.y).signum();
                let normal = -self.outline.tangent(distance, 0.25).perpendicular() * mirrored;
                (self.outline.at(distance), normal)
            }
        }
    }
}

fn slope(cone: &Cone) -> f32 {
    let side = Vec2::toward(cone.angle as f32 / 2.0);
    side.y / side.x
}

fn far_half_width(cone: &Cone) -> f32 {
    cone.width as f32 / 2.0 + cone.length as f32 * slope(cone)
}
