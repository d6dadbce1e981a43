//! Where a node's particles are born.

use super::node::Particles;
use super::texture::Texels;
use crate::convert::import::engine::{Art, Rgba, launch, mix, xy};
use crate::convert::import::{Reader, disc};
use crate::convert::tidy;
use crate::effect::{Circle, Emitter, Preset, Rectangle, Shape, Stencil};
use crate::values::Range;
use image::RgbaImage;
use kurbo::{Affine, Vec2};

/// Pixels from the middle of a mask's picture to its side.
const MAX_MASK_REACH: f64 = 255.0;

impl Particles<'_> {
    /// Returns the radians that a mask's normals turn every launch by, if they agree.
    pub fn set_shape(&self, emitter: &mut Emitter, preset: &mut Preset) -> Option<f64> {
        let process = self.process();
        let scale = process.vector("emission_shape_scale", Vec2::new(1.0, 1.0));
        let offset = process.vector("emission_shape_offset", Vec2::ZERO);
        let mut placed = self.node.transform
            * Affine::translate(offset)
            * Affine::scale_non_uniform(scale.x, scale.y);
        let radius = process.number("emission_sphere_radius", 1.0).abs();
        let rectangle = |half: Vec2| {
            let width = tidy(2.0 * half.x.abs());
            let height = tidy(2.0 * half.y.abs());
            Shape::Rectangle(Rectangle { width, height, border: false })
        };
        // Godot 3 has only the sphere's surface, so its list is one shorter.
        let kind = process.choice("emission_shape");
        let mut turn = None;
        emitter.shape = match kind + i64::from(self.is_godot_3 && kind > 0) {
            0 => Shape::Point,
            1 if self.is_gpu => {
                Shape::Circle(disc::sampled(radius, |[way, out]| disc::on_sphere(way) * out))
            }
            1 => Shape::Circle(disc::with_even_distances(Range(0.0, tidy(radius)))),
            2 => Shape::Circle(disc::sampled(radius, |[way, _]| disc::on_sphere(way))),
            3 => {
                let key =
                    if self.is_gpu { "emission_box_extents" } else { "emission_rect_extents" };
                rectangle(process.vector(key, Vec2::new(1.0, 1.0)))
            }
            kind @ (4 | 5) => {
                let mut points = self.mask("emission_points", "emission_point_texture");
                let normals = self.mask("emission_normals", "emission_normal_texture");
                let agreement = launch::agreement(&normals);
                let flies = kind == 5
                    && !normals.is_empty()
                    && !self.parameter("initial_velocity").is_zero();
                if flies && agreement.length() < 0.7 {
                    self.notes.approximated("emission_normals");
                    emitter.placement.outward = true;
                    let middle = points.iter().fold(Vec2::ZERO, |sum, one| sum + *one)
                        / points.len().max(1) as f64;
                    for point in points.iter_mut() {
                        *point -= middle;
                    }
                    placed *= Affine::translate(middle);
                } else if flies {
                    turn = Some(agreement.atan2());
                }
                self.stencil(&points, &emitter.name, preset)
            }
            6 => {
                let outer = process.number("emission_ring_radius", 1.0).abs();
                let inner = process
                    .number("emission_ring_inner_radius", if self.is_gpu { 0.0 } else { 0.8 });
                let [x, y, z] = process.array("emission_ring_axis", [0.0, 0.0, 1.0]);
                let across = Vec2::new(x, y);
                if z.abs() >= across.length() {
                    Shape::Circle(self.ring(outer, inner.abs().min(outer)))
                } else {
                    self.notes.approximated("emission_ring_axis");
                    placed *= Affine::rotate(across.atan2());
                    rectangle(Vec2::new(process.number("emission_ring_height", 1.0) / 2.0, outer))
                }
            }
            _ => {
                self.notes.unusable("emission_shape", &kind.to_string(), 0);
                Shape::Point
            }
        };
        emitter.position = xy(placed.translation());
        if emitter.shape != Shape::Point {
            let [a, b, ..] = placed.as_coeffs();
            let across = Vec2::new(a, b);
            emitter.placement.rotation = tidy(across.atan2().to_degrees());
            emitter.placement.scale =
                xy(Vec2::new(across.length(), placed.determinant() / across.length().max(1e-9)));
        }
        turn
    }

    /// As it is seen along its axis. A cone gets narrower along that.
    fn ring(&self, outer: f64, inner: f64) -> Circle {
        let slope =
            (90.0 - self.process().number("emission_ring_cone_angle", 90.0)).to_radians().tan();
        let top = (1.0
            - slope * self.process().number("emission_ring_height", 1.0) / outer.max(1e-3))
        .clamp(0.0, 1.0);
        if top == 1.0 {
            return Circle { radius: tidy(outer), inner_radius: tidy(inner), ..Circle::default() };
        }
        let hollow = (inner / outer.max(1e-3)).powi(2);
        disc::sampled(outer, |[out, up]| {
            mix(hollow, 1.0, out).sqrt() * mix(top, 1.0, up.powf(top.max(0.5)))
        })
    }

    fn texels(&self, key: &str) -> Vec<Rgba> {
        let count = self.process().positive("emission_point_count", 1.0) as usize;
        let Some(texture) = self.process().resource(key) else { return Vec::new() };
        let texels = Texels::of(&texture);
        if texels.is_none() {
            self.notes.ignored(key);
        }
        texels.iter().flat_map(Texels::colors).take(count).collect()
    }

    /// A CPU node has a list, and a GPU node a texture.
    fn mask(&self, list: &str, texture: &str) -> Vec<Vec2> {
        let listed = self.process().numbers(list, &[]);
        let listed = listed.as_chunks().0.iter().map(|&[x, y]| Vec2::new(x, y));
        let stored = self.texels(texture).into_iter().map(|[x, y, ..]| Vec2::new(x, y));
        listed.chain(stored).filter(|point| point.is_finite()).collect()
    }

    /// A picture with a pixel for each point, and the emitter in its middle.
    fn stencil(&self, points: &[Vec2], name: &str, preset: &mut Preset) -> Shape {
        if points.is_empty() {
            return Shape::Point;
        }
        let mut colors = self.texels("emission_color_texture");
        colors.extend(self.process().numbers("emission_colors", &[]).as_chunks::<4>().0);
        let reach = |axis: fn(&Vec2) -> f64| {
            points.iter().map(|point| axis(point).abs()).fold(0.0, f64::max)
        };
        let reach = [reach(|point| point.x), reach(|point| point.y)];
        let cell = (reach[0].max(reach[1]) / MAX_MASK_REACH).max(1.0);
        let [half_width, half_height] = reach.map(|reach| (reach / cell).round());
        let mut pixels = RgbaImage::new(2 * half_width as u32 + 1, 2 * half_height as u32 + 1);
        for (index, point) in points.iter().enumerate() {
            let [r, g, b, _] =
                colors.get(index).unwrap_or(&[1.0; 4]).map(|channel| (channel * 255.0) as u8);
            let x = (point.x / cell).round() + half_width;
            let y = (point.y / cell).round() + half_height;
            pixels.put_pixel(x as u32, y as u32, [r, g, b, 255].into());
        }
        let width = Some(tidy(f64::from(pixels.width()) * cell));
        let image = Art::of(&format!("{name} mask"), pixels).store(preset);
        Shape::Image(Stencil { image, width, colored: !colors.is_empty(), ..Stencil::default() })
    }
}
