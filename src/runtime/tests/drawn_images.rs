//! Images that are made from numbers, against the areas of their shapes.

use super::*;
use std::f64::consts::{PI, TAU};

/// A shape's radius in the image's pixels: half of 256, less a border of 2.
const RADIUS: f64 = 126.0;

fn alphas(image: &str) -> ([u32; 2], Vec<f64>) {
    let rails = r#"rails: {"wedge": (anchors: [(at: (0, 0)), (at: (80, 0)), (at: (0, 40))], closed: true)},"#;
    let mut player = burst_in(rails, 1, &format!("sprite: (image: Drawn({image}))"));
    let texture = player.batches().next().unwrap().texture();
    let pixels = texture.rgba().as_chunks::<4>().0;
    (texture.size(), pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).collect())
}

#[test]
fn each_shape_covers_its_area() {
    let star = 5.0 * libm::sin(PI / 5.0) * 0.5 * libm::cos(PI / 5.0);
    // A parabola cuts 2/3 off the triangle of its ends and its control point.
    let spark = 4.0 * (0.5 - 2.0 / 3.0 * 0.5 * (1.0 - 0.2 * 2.0_f64.sqrt()));
    for (shape, area) in [
        ("Star(points: 6, depth: 0)", 3.0 * libm::sin(TAU / 6.0)),
        ("Star(points: 5, depth: 0.5)", star),
        ("Ring(thickness: 0.5)", PI * 0.75),
        ("Ring(thickness: 1, arc: 90)", PI / 4.0),
        // Its thickness t has a mean of 2/3 and a mean square of 8/15, and it covers t − t²/2.
        ("Ring(thickness: 1, arc: 180, taper: 1)", PI * (2.0 / 3.0 - 4.0 / 15.0)),
        ("Spark(waist: 0.2)", spark),
        ("Cloud(roughness: 0)", PI),
        (r#"Rail("wedge")"#, 1.0),
    ] {
        let covered = alphas(&format!("shape: {shape}")).1.iter().sum::<f64>() / (RADIUS * RADIUS);
        assert!((covered / area - 1.0).abs() < 0.005, "{shape}: {covered}, not {area}");
    }
    assert_eq!(alphas(r#"shape: Rail("wedge")"#).0, [256, 130]);
}

#[test]
fn softness_fades_the_edge_inside_the_image() {
    let partial = |alphas: &[f64]| alphas.iter().filter(|it| (0.1..0.9).contains(*it)).count();
    let hard = alphas("shape: Star(points: 4, depth: 0)").1;
    let soft = alphas("shape: Star(points: 4, depth: 0), softness: 1").1;
    assert!(partial(&soft) > 10 * partial(&hard));
    assert_eq!(soft[128 * 256 + 128], 1.0);
    assert!(soft[..256].iter().chain(soft.iter().step_by(256)).all(|alpha| *alpha == 0.0));
}

#[test]
fn too_many_shapes_are_refused() {
    let emitter = |seed| format!("(sprite: (image: Drawn(shape: Cloud(seed: {seed})))),");
    let text = format!("(version: 3, emitters: [{}])", (0..65).map(emitter).collect::<String>());
    assert!(Effect::from_ron(&text).unwrap_err().to_string().contains("the limit of 64"));
}
