//! The built-in font: our own capitals, digits and signs, drawn with a round pen.

use super::glyph_source::GlyphImage;
use crate::math::{Vec2, clamp, distance_to_segment};
use image::{Rgba, RgbaImage};
use kurbo::{BezPath, ParamCurve, Shape};

/// In the units of [`LETTERS`], where capitals run from y = 0 down to 10.
const LINE: f32 = 16.0;
const TOP: f32 = 3.0;
const PEN: f32 = 1.15;
const MARGIN: f32 = 1.9;
const PIXELS_A_UNIT: f32 = 4.0;
/// Lower case is drawn as capitals of this size.
const SMALL: f32 = 0.76;

#[rustfmt::skip]
const LETTERS: &[(char, &str)] = &[
    ('0', "M3 0C7 0 7 10 3 10C-1 10 -1 0 3 0"),
    ('1', "M0 2L3 0V10"),
    ('2', "M0 2C1 -1 6 -.6 5.8 2.8C5.6 5 2 7 0 10H6"),
    ('3', "M.2 1.2C2 -1 6 0 5.6 2.6Q5.2 4.7 2.6 4.8Q6 4.9 6 7.4C6 10.4 1.4 10.8 0 8.6"),
    ('4', "M5 10V0L0 7.2H6.8"),
    ('5', "M5.6 0H1L.5 4.6C3 3 6 4 6 6.9C6 10.4 1.6 10.8 0 8.8"),
    ('6', "M5 .2Q0 -.4 0 6.6C0 11.2 6 11 6 7C6 3.2 1 3.2 .1 6"),
    ('7', "M0 0H6L2 10"),
    ('8', "M3 4.6C-.6 4.4 -.4 0 3 0C6.4 0 6.6 4.4 3 4.6C-1.2 4.8 -1 10 3 10C7 10 7.2 4.8 3 4.6"),
    ('9', "M1 9.8Q6 10.4 6 3.4C6 -1.2 0 -1 0 3C0 6.8 5 6.8 5.9 4"),
    ('A', "M0 10L3.8 0L7.6 10M1.3 7H6.3"),
    ('B', "M0 4.8H3C6.4 4.8 6.4 0 3 0H0V10H3.2C7.2 10 7.2 4.8 3 4.8"),
    ('C', "M7 1.4C4 -1.4 0 .6 0 5C0 9.4 4 11.4 7 8.6"),
    ('D', "M0 0V10H2.2C8.6 10 8.6 0 2.2 0Z"),
    ('E', "M5.4 0H0V10H5.4M0 4.9H4.6"),
    ('F', "M5.4 0H0V10M0 5H4.6"),
    ('G', "M7 1.2C4 -1.4 0 .6 0 5C0 10.6 5.6 11 7.4 8.6V5.4H4.4"),
    ('H', "M0 0V10M6.4 0V10M0 5H6.4"),
    ('I', "M0 0V10"),
    ('J', "M4.4 0V7C4.4 10.6 1 10.6 0 8.6"),
    ('K', "M0 0V10M6 0L0 6.2M2.2 4.4L6.2 10"),
    ('L', "M0 0V10H5.2"),
    ('M', "M0 10L.4 0L4.3 7.6L8.2 0L8.6 10"),
    ('N', "M0 10V0L6.6 10V0"),
    ('O', "M4 0C9.3 0 9.3 10 4 10C-1.3 10 -1.3 0 4 0"),
    ('P', "M0 10V0H3C7 0 7 5.8 3 5.8H0"),
    ('Q', "M4 0C9.3 0 9.3 10 4 10C-1.3 10 -1.3 0 4 0M4.8 7.4L8 11"),
    ('R', "M0 10V0H3C7 0 7 5.4 3 5.4H0M3 5.4L6.2 10"),
    ('S', "M5.6 1C3.6 -.8 .2 0 .2 2.5C.2 5.4 6 4.4 6 7.5C6 10.2 2 10.8 0 8.8"),
    ('T', "M0 0H7M3.5 0V10"),
    ('U', "M0 0V6.4C0 11.2 6.6 11.2 6.6 6.4V0"),
    ('V', "M0 0L3.7 10L7.4 0"),
    ('W', "M0 0L2.6 10L5.4 1.6L8.2 10L10.8 0"),
    ('X', "M0 0L6.6 10M6.6 0L0 10"),
    ('Y', "M0 0L3.4 5.6L6.8 0M3.4 5.6V10"),
    ('Z', "M0 0H6.2L0 10H6.2"),
    (' ', "M0 0M1 0"),
    ('+', "M0 5.4H5.6M2.8 2.6V8.2"),
    ('-', "M0 5.6H3.6"),
    ('×', "M0 3.2L4.6 7.8M4.6 3.2L0 7.8"),
    ('*', "M2.4 0V5M0 1.2L4.8 3.8M4.8 1.2L0 3.8"),
    ('=', "M0 3.6H5M0 7.2H5"),
    ('/', "M4 0L0 10"),
    ('%', "M7.6 0L1.4 10M1.2 .4C3 .4 3 3.2 1.2 3.2C-.4 3.2 -.4 .4 1.2 .4M7.8 6.8C9.6 6.8 9.6 9.6 7.8 9.6C6 9.6 6 6.8 7.8 6.8"),
    ('!', "M0 0V6.2M0 9.8V10"),
    ('?', "M0 1.4C1.4 -.8 5.2 -.2 5.2 2.4C5.2 4.6 2.6 4.4 2.6 6.4M2.6 9.8V10"),
    ('.', "M0 9.8V10"),
    (',', "M.6 9.6L0 11.4"),
    (':', "M0 3.6V3.8M0 9.8V10"),
    ('\'', "M0 0V2.4"),
    ('(', "M2 -.6Q-2 5 2 10.6"),
    (')', "M0 -.6Q4 5 0 10.6"),
];

pub fn glyph_image(character: char) -> Option<GlyphImage> {
    let capital = character.to_ascii_uppercase();
    let path = BezPath::from_svg(LETTERS.iter().find(|letter| letter.0 == capital)?.1).ok()?;
    let scale = if capital == character { 1.0 } else { SMALL };
    let place = |point: kurbo::Point| {
        let point = Vec2::from(point.to_vec2());
        Vec2::new(MARGIN + point.x * scale, TOP + 10.0 + (point.y - 10.0) * scale)
    };
    let flatten = |curve: kurbo::PathSeg| {
        (0..12).map(move |n| [n, n + 1].map(|step| place(curve.eval(f64::from(step) / 12.0))))
    };
    let lines: Vec<[Vec2; 2]> = path.segments().flat_map(flatten).collect();
    let width = path.bounding_box().x1.max(if lines.is_empty() { 1.0 } else { 0.0 }) as f32;
    let advance = width * scale + 2.0 * MARGIN;
    let pixels = |units: f32| (units * PIXELS_A_UNIT).ceil() as u32;
    let image = RgbaImage::from_fn(pixels(advance), pixels(LINE), |x, y| {
        let point = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * (1.0 / PIXELS_A_UNIT);
        let distances = lines.iter().map(|[from, to]| distance_to_segment(point, *from, *to));
        let inside = (PEN - distances.fold(LINE, crate::math::min)) * PIXELS_A_UNIT;
        Rgba([255, 255, 255, (clamp(inside + 0.5, 0.0, 1.0) * 255.0) as u8])
    });
    let advance = advance * PIXELS_A_UNIT;
    let line = LINE * PIXELS_A_UNIT;
    Some(GlyphImage { image, corner: Vec2::ZERO, advance, line })
}
