//! Dissolves, color maps, outlines and the other stylised looks, as a renderer draws them.

use super::*;
use crate::render::{Canvas, Projection};
use crate::values::Rgb;
use image::RgbaImage;

fn picture_on(background: Option<Rgb>, player: &mut Player, time: f64) -> RgbaImage {
    player.seek(time);
    Canvas::new([256; 2], background)
        .draw(player.batches(), Projection::centered([256; 2]))
        .unwrap()
        .image()
}

fn picture(player: &mut Player, time: f64) -> RgbaImage {
    picture_on(None, player, time)
}

fn pixel(image: &RgbaImage, x: i32, y: i32) -> [u8; 4] {
    image.get_pixel((128 + x) as u32, (128 + y) as u32).0
}

fn covered(image: &RgbaImage) -> f64 {
    image.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

fn sprite(fields: &str) -> Player {
    burst(1, &format!("lifetime: 2, size: (start: 100), sprite: ({fields})"))
}

#[test]
fn a_dissolve_takes_its_share_in_small_steps_whatever_it_goes_by() {
    for (image, by) in [
        ("disc", "Noise"),
        ("square", "Holes"),
        ("glow", "Alpha"),
        ("orb", "Brightness"),
        ("square", "Alpha"),
        ("disc", r#"Mask(Builtin("smoke"))"#),
    ] {
        let whole = covered(&picture(&mut sprite(&format!(r#"image: Builtin("{image}")"#)), 0.0));
        let mut player =
            sprite(&format!(r#"image: Builtin("{image}"), dissolve: (by: {by}, softness: 0)"#));
        for frame in (0..120).step_by(7).chain([60]) {
            let gone = f64::from(frame) / 120.0;
            let left = covered(&picture(&mut player, f64::from(frame) / 60.0)) / whole;
            assert!((left + gone - 1.0).abs() < 0.04, "{image} by {by}: {left} is left at {gone}");
        }
    }
}

#[test]
fn particles_get_different_patterns_and_a_flipbook_dissolves_too() {
    let mut player = burst(40, "sprite: (dissolve: ())");
    let cells: std::collections::HashSet<u32> =
        player.batches().next().unwrap().instances().iter().map(|sprite| sprite.frame).collect();
    assert!(cells.len() >= 4);
    for rate in ["", "fps: 5", "fps: 5, cross_fade: true"] {
        let book = format!(r#"image: Builtin("coin"), flipbook: (columns: 4, rows: 2, {rate})"#);
        let [whole, left] = ["", "dissolve: ()"]
            .map(|more| covered(&picture(&mut sprite(&format!("{book}, {more}")), 1.0)));
        assert!((left / whole - 0.5).abs() < 0.08, "{rate}: {left} of {whole}");
    }
}

#[test]
fn an_edge_has_its_own_color_and_its_share() {
    let mut player = sprite(
        r##"image: Builtin("square"), dissolve: (softness: 0, edge: 0.2, edge_color: "#ff0000")"##,
    );
    let red = |image: RgbaImage| {
        image
            .pixels()
            .map(|pixel| f64::from(pixel[3]) * f64::from(255 - pixel[1]) / 65025.0)
            .sum::<f64>()
    };
    assert_eq!(red(picture(&mut player, 0.0)), 0.0);
    assert!((red(picture(&mut player, 1.0)) / 1e4 - 0.2).abs() < 0.04);
}

#[test]
fn a_color_map_and_a_cutoff_give_flat_tones() {
    // The glow's alpha is 0.6 at 16.7 px from its middle, and 0.2 at 29.5 px.
    let map = r##"color_map: [(at: 0, value: "#0000ff", ease: Step), (at: 0.6, value: "#ff0000")], cutoff: 0.2"##;
    let image = picture(&mut sprite(map), 0.0);
    let red = [255, 0, 0, 255];
    let blue = [0, 0, 255, 255];
    assert_eq!([0, 14, 19, 26, 32].map(|x| pixel(&image, x, 0)), [red, red, blue, blue, [0; 4]]);
}

#[test]
fn an_outline_goes_around_each_sprite_or_around_all() {
    for (silhouette, between) in [(false, [0, 0, 255, 255]), (true, [255; 4])] {
        let fields = format!(
            r##"shape: Edge(length: 60), placement: (even: true), size: (start: 100),
            sprite: (image: Builtin("disc"), outline: (width: 0.1, color: "#0000ff", silhouette: {silhouette}))"##
        );
        let mut player = burst(2, &fields);
        let [first, last] = [0, 1].map(|n| at(&mut player, 0.0)[n].position[0] as i32);
        let image = picture(&mut player, 0.0);
        let side = (last - first).signum();
        assert_eq!(pixel(&image, last - side * 54, 0), between);
        assert_eq!(
            [46, 54, 63].map(|x| pixel(&image, last + side * x, 0)),
            [[255; 4], [0, 0, 255, 255], [0; 4]]
        );
    }
}

#[test]
fn a_cross_fade_is_the_mean_of_two_frames_halfway() {
    let book = |more| {
        sprite(&format!(
            r#"image: Builtin("pixel-puff"), nearest: true, flipbook: (columns: 5, fps: 1, {more})"#
        ))
    };
    let [first, second] = [0.0, 1.0].map(|time| covered(&picture(&mut book(""), time)));
    let halfway = covered(&picture(&mut book("cross_fade: true"), 0.5));
    assert!((2.0 * halfway / (first + second) - 1.0).abs() < 0.02 && second > 2.0 * first);
}

#[test]
fn equal_settings_share_a_sheet_and_too_many_sheets_are_refused() {
    let mut players = ["#f00", "#0f0"]
        .map(|color| sprite(&format!(r#"outline: (color: "{color}"), cutoff: 0.31"#)));
    let [a, b] = players.each_mut().map(|player| player.batches().next().unwrap().texture().id());
    assert_eq!(a, b);
    let emitters: String = (1..200)
        .map(|n| format!("(size: (start: 300), sprite: (dissolve: (softness: 0.{n:03}))),"))
        .collect();
    let refusal = Effect::from_ron(&format!("(version: 2, emitters: [{emitters}])")).unwrap_err();
    assert!(refusal.reason().contains("128 megapixels"));
}

#[test]
fn the_height_has_a_curve_of_its_own() {
    let curves = "over_life: [(at: 0, value: 1), (at: 1, value: 3)], height_over_life: [(at: 0, value: 1), (at: 1, value: 0)]";
    for (height, expected) in [("height: 40,", 20.0), ("", 50.0)] {
        assert_eq!(
            at(&mut burst(1, &format!("size: (start: 100, {height} {curves})")), 0.5)[0].size,
            [200.0, expected]
        );
    }
}

#[test]
fn flips_mirror_about_the_pivot_by_their_chances() {
    let mut player =
        burst(2000, "size: (start: 10), sprite: (pivot: (0, 0), flip_x: 0.5, flip_y: 0.25)");
    let mut counts = [0.0; 2];
    for [first, ..] in player.batches().next().unwrap().triangles().step_by(2) {
        assert_near(first.position, [0.0; 2], 1e-3);
    }
    for sprite in player.batches().next().unwrap().instances() {
        for (count, place) in counts.iter_mut().zip(sprite.position) {
            *count += f32::from(place < 0.0) / 2000.0;
        }
    }
    assert_near(counts, [0.5, 0.25], 0.04);
}

#[test]
fn a_squash_comes_after_the_turn() {
    let mut player = burst(
        1,
        "position: (0, 50), size: (start: 100), rotation: (start: 45), sprite: (squash: 0.75)",
    );
    let bounds = player.bounds().unwrap();
    let half = 50.0 * std::f32::consts::SQRT_2;
    assert_near(bounds.min, [-half, 50.0 - half / 4.0], 0.01);
    assert_near(bounds.max, [half, 50.0 + half / 4.0], 0.01);
}

#[test]
fn sorting_by_y_draws_lower_particles_last() {
    let mut player = burst(100, "shape: Circle(radius: 50), sprite: (sort_by_y: true)");
    let places: Vec<[f32; 2]> =
        player.batches().next().unwrap().instances().iter().map(|sprite| sprite.position).collect();
    assert!(places.len() == 100 && places.is_sorted_by_key(|place| place[1]));
    assert!(player.particles().iter().map(|particle| particle.position).eq(places));
}

#[test]
fn covering_light_keeps_its_color_on_white_and_is_unchanged_on_black() {
    let light = |color, cover| {
        format!(
            r#"(emission: (bursts: [(count: 1)]), color: (start: "{color}"), sprite: (image: Builtin("square"), blend: Add, cover: {cover})),"#
        )
    };
    let on = |background, cover| {
        let mut player =
            effect(&format!("emitters: [{} {}]", light("#ff4000", cover), light("#ff0020", cover)))
                .play();
        pixel(&picture_on(Some(Rgb([background; 3])), &mut player, 0.0), 0, 0)
    };
    assert_eq!([on(0, 0), on(0, 1), on(255, 1)], [[255, 64, 32, 255]; 3]);
    assert_eq!(on(255, 0), [255; 4]);
}

/// A beam of 200 × 20 px, to the right.
fn beam(strip: &str) -> Player {
    let fields = format!(
        r#"lifetime: 9, size: (start: 20), sprite: (hidden: true), beam: (to: "t", strip: ({strip}))"#
    );
    burst_in(r#"targets: {"t": (200, 0)},"#, 1, &fields)
}

#[test]
fn a_strip_tiles_and_scrolls_within_its_image() {
    let mut player = beam("tile: 30, scroll: 2");
    player.seek(0.625);
    for triangle in player.batches().next().unwrap().triangles() {
        let mean = |of: fn(&crate::Vertex) -> f32| triangle.iter().map(of).sum::<f32>() / 3.0;
        let expected = (mean(|vertex| vertex.position[0]) / 30.0 - 1.25).rem_euclid(1.0);
        assert!((mean(|vertex| vertex.uv[0]) - expected).abs() < 1e-3, "{triangle:?}");
        assert!(triangle.iter().all(|vertex| (0.0..=1.0).contains(&vertex.uv[0])
            && vertex.uv[1] == f32::from(vertex.position[1] > 0.0)));
    }
}

#[test]
fn ends_are_round_or_tapered() {
    let area = |strip| {
        let of = |[a, b, c]: [crate::math::Vec2; 3]| (b - a).cross(c - a).abs() / 2.0;
        beam(strip)
            .batches()
            .next()
            .unwrap()
            .triangles()
            .map(|corners| of(corners.map(|corner| corner.position.into())))
            .sum::<f32>()
    };
    assert!((area("head: Round, tail: Round") - 4000.0 - 314.0).abs() < 6.0);
    // A parabola over the last 60 px loses a third of them.
    assert!((area("tail: Tapered") - 3600.0).abs() < 10.0);
    let bounds = beam("head: Round, tail: Round").bounds().unwrap();
    assert_near([bounds.min[0], bounds.max[0]], [-10.0, 210.0], 0.01);
}

#[test]
fn a_tint_reaches_outlines_and_edges() {
    let fields = r##"image: Builtin("disc"), outline: (color: "#fff"), dissolve: (edge: 0.2, edge_color: "#fff")"##;
    let mut whole = sprite(fields);
    let mut triggered = sprite(fields);
    whole.set_tint([1.0, 0.0, 0.0, 1.0]);
    triggered.stop_emitting();
    triggered.trigger(crate::Cue::at([0.0; 2]).tint([1.0, 0.0, 0.0])).unwrap();
    for mut player in [whole, triggered] {
        player.advance(0.5);
        let mut canvas = Canvas::new([256; 2], None);
        let image = canvas.draw(player.batches(), Projection::centered([256; 2])).unwrap().image();
        assert!(covered(&image) > 1000.0 && image.pixels().all(|pixel| pixel[1] == 0));
    }
}

#[test]
fn a_flipbooks_frames_do_not_bleed_into_each_other() {
    let solid_then_empty = |x: u32, _| image::Rgba([255, 255, 255, if x < 16 { 255 } else { 0 }]);
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(32, 16, solid_then_empty)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let preset = r#"(version: 1, emitters: [(emission: (bursts: [(count: 1)]), size: (start: 160),
        sprite: (image: File("two.png"), flipbook: (columns: 2)))])"#;
    let loader = crate::Loader::new().lookup(move |_| Some(png.get_ref().clone()));
    let mut player = loader.parse(preset).unwrap().play();
    assert!((covered(&picture(&mut player, 0.25)) - 160.0 * 160.0).abs() < 100.0);
    assert_eq!(covered(&picture(&mut player, 0.75)), 0.0);
}

#[test]
fn a_character_that_the_font_lacks_is_a_box() {
    let quads = |text| {
        let mut player = burst(1, r#"text: (strings: ["A"])"#);
        player.stop_emitting();
        player.trigger(crate::Cue::at([0.0; 2]).text(text)).unwrap();
        player.batches().map(|batch| batch.triangles().count()).sum::<usize>() / 2
    };
    assert_eq!(["AA", "A火A", "A\u{200D}A"].map(quads), [2, 3, 2]);
}
