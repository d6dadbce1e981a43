//! Fitting, reshaping and reading rails.

use crate::ballistics::Rail;
use crate::editor::rails::{fit, generate, reshape, text, usage};
use kurbo::{Affine, ParamCurve, ParamCurveNearest, Point};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::f64::consts::TAU;

/// On whole pixels, as a mouse gives it.
pub fn s_curve() -> Vec<Point> {
    (0..=120)
        .map(|n| f64::from(n) / 120.0)
        .map(|t| Point::new(-90.0 * (TAU * t).sin(), 320.0 * t - 160.0).round())
        .collect()
}

fn distance(rail: &Rail, point: Point) -> f64 {
    rail.segments()
        .map(|curve| curve.nearest(point, 1e-4).distance_sq)
        .fold(f64::MAX, f64::min)
        .sqrt()
}

fn places(rail: &Rail) -> Vec<(f64, f64)> {
    rail.anchors.iter().map(|anchor| anchor.at.into()).collect()
}

#[test]
fn an_s_takes_at_most_eight_anchors_within_two_pixels() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..20 {
        let by =
            Affine::rotate(rng.random_range(0.0..TAU)) * Affine::scale(rng.random_range(0.5..1.5));
        let stroke: Vec<Point> = s_curve().into_iter().map(|point| (by * point).round()).collect();
        let rail = fit::stroke(&stroke, 2.0);
        assert!(rail.anchors.len() <= 8, "{}", rail.anchors.len());
        assert!(stroke.iter().all(|point| distance(&rail, *point) <= 2.0));
    }
}

#[test]
fn inserting_reversing_and_simplifying_keep_the_curve() {
    let old = generate::swoop();
    let mut rail = generate::swoop();
    let is_same = |rail: &Rail, within: f64| {
        old.segments()
            .all(|curve| (0..=10).all(|n| distance(rail, curve.eval(f64::from(n) / 10.0)) < within))
    };
    for n in 0..12 {
        _ = reshape::insert(&mut rail, n, 0.4);
    }
    reshape::reverse(&mut rail);
    assert!(is_same(&rail, 0.05) && rail.anchors[0].at == old.anchors[2].at);
    reshape::simplify(&mut rail, 2.0);
    assert!(is_same(&rail, 2.0) && rail.anchors.len() < 10);
}

#[test]
fn mirroring_and_scaling_are_about_the_middle() {
    let mut rail = text::parse("(0,0),(100,20)").unwrap();
    reshape::transform(&mut rail, &[].into(), Affine::FLIP_X * Affine::scale(2.0));
    assert_eq!(places(&rail), [(150.0, -10.0), (-50.0, 30.0)]);
}

#[test]
fn generators_make_a_circle_a_spiral_and_a_convex_route() {
    assert!((f64::from(generate::circle(100.0).path().length()) - TAU * 100.0).abs() < 0.2);
    let radii: Vec<f64> = generate::spiral(120.0, 3)
        .anchors
        .iter()
        .map(|anchor| anchor.at.offset().hypot())
        .collect();
    assert!(radii.iter().enumerate().all(|(n, radius)| (radius - 10.0 * n as f64).abs() < 0.01));
    for seed in 0..200 {
        let route = generate::patrol(176.0, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let count = route.anchors.len();
        let at = |n: usize| route.anchors[n % route.anchors.len()].at.point();
        assert!(route.closed && (3..=5).contains(&count));
        assert!((0..count).all(|n| (at(n + 1) - at(n)).cross(at(n + 2) - at(n + 1)) > 0.0));
    }
}

#[test]
fn anchor_lists_read_as_people_trade_them() {
    for list in [
        "(0,0),(51,5),(-3.5,8)",
        "\u{feff}（0，0）；（５１，５）；（－３．５，８）",
        "0,0\r\n51,5\r\n-3.5,8\r\n",
        "\"(0, 0); (51, 5); (-3.5, 8);\"",
        "M0 0L51 5l-54.5 3",
    ] {
        assert_eq!(
            places(&text::parse(list).unwrap()),
            [(0.0, 0.0), (51.0, 5.0), (-3.5, 8.0)],
            "{list}"
        );
    }
    let svg = text::parse(r#"<path fill="none" d="M0 0C10 0 20 10 20 20L0 20Z"/>"#).unwrap();
    assert!(
        svg.closed
            && svg.anchors[0].leave == (10.0, 0.0).into()
            && svg.anchors[1].enter == (0.0, -10.0).into()
    );
    assert!(text::parse("(0,0),(1,x)").unwrap_err().to_string().contains("Anchor 2"));
    assert!(
        text::parse(&"(1,2),".repeat(10_001)).unwrap_err().to_string().contains("limit of 10000")
    );
}

#[test]
fn random_text_is_refused_or_gives_a_rail_that_plays() {
    let parts = [
        "M", "m", "C", "A", "Q", "z", "L", "(", ")", ",", " ", "；", "1", "-", "0", "9e6", "1e-30",
        "nan", "inf", ".",
    ];
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let words = (0..rng.random_range(0..24))
            .map(|_| if rng.random_bool(0.6) { " 7 " } else { parts.choose(rng).unwrap() });
        let Ok(rail) = text::parse(&words.collect::<String>()) else { continue };
        assert!(rail.path().length().is_finite());
        accepted += 1;
    }
    assert!(accepted > 500);
}

#[test]
fn the_stretch_that_is_never_reached_is_known() {
    let preset = super::preset(
        r#"(version: 1, rails: {"r": (anchors: [(at: (0, 0)), (at: (500, 0))])},
            emitters: [(lifetime: 2, ballistic: Rail(rail: "r", travel: (speed: 100, wave: 40)))])"#,
    );
    assert!((usage::best_placing(&preset, 0, "r").reached - 240.0).abs() < 0.01);
}
