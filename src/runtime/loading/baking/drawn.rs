//! Paints a [`Drawing`].

use super::dissolve::noise;
use super::plane::Plane;
use crate::Texture;
use crate::effect::{Cloud, Drawing, DrawnShape, Ring, Spark, Star};
use crate::math::{Vec2, clamp, lerp, max, min};
use ab_glyph_rasterizer::{Rasterizer, point};

/// Pixels on the image's longer side.
const SIDE: f32 = 256.0;
/// Three box blurs come close to a Gaussian one.
const BLUR_PASSES: usize = 3;
/// The radius of each pass at full softness, in pixels.
const WIDEST_BLUR: f32 = 14.0;
/// Clear pixels on each side, so that filtering finds no edge.
const BORDER: f32 = 2.0;
/// Straight pieces along a ring, and between two rays of a spark.
const RING_PIECES: u16 = 180;
const RAY_PIECES: u16 = 16;

/// The part of a shape's own space that its image shows.
pub struct Frame {
    pub middle: Vec2,
    pub pixels: [usize; 2],
    /// Pixels to a unit of the shape.
    pub scale: f32,
}

impl Frame {
    /// Around these points, with room for the blur.
    pub fn around(points: &[Vec2], softness: f64) -> Self {
        let first = points.first().copied().unwrap_or(Vec2::ZERO);
        let corner = |pick: fn(f32, f32) -> f32| {
            points.iter().fold(first, |a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let low = corner(min);
        let high = corner(max);
        let margin = 2.0 * (BORDER + (BLUR_PASSES * blur_radius(softness)) as f32);
        let size = high - low;
        let scale = (SIDE - margin) / max(max(size.x, size.y), 1e-3);
        let pixels = [size.x, size.y].map(|side| (side * scale + margin + 0.5) as usize);
        Self { middle: low.lerp(high, 0.5), pixels, scale }
    }

    fn half(&self) -> Vec2 {
        self.pixels.map(|side| side as f32 / 2.0).into()
    }

    fn fill(&self, outline: &[Vec2]) -> Plane {
        let [width, height] = self.pixels;
        let mut rasterizer = Rasterizer::new(width, height);
        let pixel = |at: &Vec2| {
            let at = (*at - self.middle) * self.scale + self.half();
            point(at.x, at.y)
        };
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            rasterizer.draw_line(pixel(from), pixel(to));
        }
        let mut values = Vec::with_capacity(width * height);
        rasterizer.for_each_pixel(|_, alpha| values.push(min(alpha, 1.0)));
        Plane { width, values }
    }
}

fn blur_radius(softness: f64) -> usize {
    (softness as f32 * WIDEST_BLUR).ceil() as usize
}

/// `rail` has the points of the rail that it names, if it names one.
pub fn paint(drawing: &Drawing, rail: &[Vec2]) -> Texture {
    let round = Frame::around(&[Vec2::new(-1.0, -1.0), Vec2::new(1.0, 1.0)], drawing.softness);
    let mut alphas = match &drawing.shape {
        DrawnShape::Star(star) => round.fill(&star_outline(star)),
        DrawnShape::Ring(ring) => round.fill(&ring_outline(ring)),
        DrawnShape::Spark(spark) => round.fill(&spark_outline(spark)),
        DrawnShape::Cloud(cloud) => cloud_alphas(cloud, &round),
        DrawnShape::Rail(_) => Frame::around(rail, drawing.softness).fill(rail),
    };
    let mut gain = 255.0;
    if drawing.softness > 0.0 {
        for _ in 0..2 * BLUR_PASSES {
            alphas = alphas.blurred_and_turned(drawing.softness as f32 * WIDEST_BLUR);
        }
        // A thin shape would otherwise fade away.
        gain /= alphas.values.iter().copied().fold(0.01, max);
    }
    let [width, height] = alphas.size().map(|side| side as u32);
    Texture::new(image::RgbaImage::from_fn(width, height, |x, y| {
        image::Rgba([255, 255, 255, (alphas.row(y as usize)[x as usize] * gain + 0.5) as u8])
    }))
}

fn star_outline(star: &Star) -> Vec<Vec2> {
    let step = 180.0 / star.points.0 as f32;
    let inner = Vec2::toward(step).x * (1.0 - star.depth as f32);
    let corner =
        |n: u64| Vec2::toward(n as f32 * step - 90.0) * if n % 2 == 1 { inner } else { 1.0 };
    (0..2 * star.points.0).map(corner).collect()
}

fn ring_outline(ring: &Ring) -> Vec<Vec2> {
    let corner = |n: u16| {
        let is_inner = n > RING_PIECES;
        let piece = if is_inner { 2 * RING_PIECES + 1 - n } else { n };
        let from_middle = f32::from(piece) / f32::from(RING_PIECES) - 0.5;
        let from_end = 1.0 - 2.0 * from_middle.abs();
        let taper = ring.taper as f32;
        let grown = if from_end < taper { from_end / taper } else { 1.0 };
        let thickness = ring.thickness as f32 * grown * (2.0 - grown);
        Vec2::toward(from_middle * ring.arc as f32) * if is_inner { 1.0 - thickness } else { 1.0 }
    };
    (0..2 * RING_PIECES + 2).map(corner).collect()
}

/// A quadratic Bézier curve leads from each tip to the next.
fn spark_outline(spark: &Spark) -> Vec<Vec2> {
    let rays = spark.rays.0;
    let mut outline = Vec::new();
    let step = 360.0 / rays as f32;
    let tip = |n: u64| {
        Vec2::toward(n as f32 * step) * if n % 2 == 1 { spark.short_rays as f32 } else { 1.0 }
    };
    for ray in 0..rays {
        let from = tip(ray);
        let to = tip((ray + 1) % rays);
        let bend = Vec2::toward((ray as f32 + 0.5) * step) * spark.waist as f32;
        for piece in 0..RAY_PIECES {
            let t = f32::from(piece) / f32::from(RAY_PIECES);
            outline.push(from.lerp(bend, t).lerp(bend.lerp(to, t), t));
        }
    }
    outline
}

fn cloud_alphas(cloud: &Cloud, frame: &Frame) -> Plane {
    /// The noise seldom leaves the middle half of its range.
    const CONTRAST: f32 = 2.0;
    /// At full roughness, the shares of the radius and of the alpha that the noise can take.
    const DENTS: f32 = 0.7;
    const THINNING: f32 = 0.6;
    Plane::from_fn(frame.pixels, &|x, y| {
        let at = (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - frame.half()) * (1.0 / frame.scale);
        let value = noise(cloud.seed.0 as u32, at * (cloud.bumps as f32 / 2.0));
        let lack = clamp(0.5 + (value - 0.5) * CONTRAST, 0.0, 1.0) * cloud.roughness as f32;
        let inside = (1.0 - DENTS * lack - at.length()) * frame.scale;
        clamp(inside + 0.5, 0.0, 1.0) * lerp(1.0, 1.0 - THINNING, lack)
    })
}
