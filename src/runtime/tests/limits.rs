//! Presets that are small to write and large to play.

use super::*;
use crate::Loader;

fn refusal(loader: &Loader, emitters: &str) -> String {
    loader
        .parse(format!("(version: 1, looping: true, emitters: [{emitters}])"))
        .unwrap_err()
        .reason()
}

#[test]
fn letters_count_against_a_limit() {
    let labels = r#"(emission: (rate: 100000), text: (strings: ["CRITICAL HIT!"], outline: 0.1))"#;
    assert!(refusal(&Loader::new(), labels).contains("2600000 letters"));
}

#[test]
fn textures_that_are_too_large_together_are_refused_from_their_headers() {
    // It breaks off early, so decoding it would give another error.
    let mut png = Vec::new();
    image::GrayImage::new(2048, 2048)
        .write_to(&mut std::io::Cursor::new(&mut png), image::ImageFormat::Png)
        .unwrap();
    png.truncate(200);
    let loader = Loader::new().lookup(move |_| Some(png.clone()));
    let emitters = |count| {
        (0..count).map(|n| format!(r#"(sprite: (image: File("{n}.png"))),"#)).collect::<String>()
    };
    assert!(refusal(&loader, &emitters(31)).contains("128 megapixels"));
    assert!(refusal(&loader, &emitters(30)).contains("cannot read"));
}

#[test]
fn emitters_share_a_rail() {
    let anchors: String =
        (0..100).map(|n| format!("(at: ({n}, 0), leave: (9000, 9000)),")).collect();
    let preset = |emitters: String| {
        format!(r#"(version: 1, rails: {{"r": (anchors: [{anchors}])}}, emitters: [{emitters}])"#)
    };
    let bytes = |count| {
        let text = preset(r#"(shape: Rail("r")),"#.repeat(count));
        allocation_counter::measure(|| drop(Effect::from_ron(&text).unwrap())).bytes_max
    };
    assert!(bytes(256) < 3 * bytes(1), "{} {}", bytes(256), bytes(1));
}

#[cfg(feature = "editor")]
#[test]
fn a_survey_finds_a_short_flash_in_a_long_effect() {
    for work in [1e5, 6e7] {
        let flash = effect(
            "duration: 3600, emitters: [(emission: (bursts: [(time: 10.307, count: 500)]), lifetime: 0.005)]",
        );
        assert_eq!(flash.survey(work).peak, 500);
    }
}

#[cfg(feature = "editor")]
#[test]
fn a_picture_that_would_paint_too_much_is_refused() {
    use crate::render::{Canvas, Projection};
    let mut player = burst(1000, "size: (start: 2000)");
    let drawn = Canvas::new([512; 2], None)
        .draw(player.batches(), Projection::centered([512; 2]))
        .map(drop);
    assert!(drawn.unwrap_err().to_string().contains("250 million pixels"));
}

#[test]
fn memory_counts_whatever_takes_it() {
    let layers = "cover: 1, blend: Add, sort_by_y: true, outline: (), dissolve: (edge: 0.1)";
    let emitter = format!("(emission: (bursts: [(count: 3900000)]), sprite: ({layers}))");
    assert!(refusal(&Loader::new(), &emitter).contains("MB of memory"));
}

#[test]
fn a_long_formula_counts_as_more_steps() {
    let emitter = |terms| {
        let formula = vec!["Math.pow(p.time, p.ran)"; terms].join("+");
        format!(
            r#"(emission: (rate: 1000), lifetime: 30, collision: (), ballistic: Polar(travel: (formula: "return {formula}")))"#
        )
    };
    assert!(refusal(&Loader::new(), &emitter(60)).contains("steps in a seek"));
    effect(&format!("looping: true, emitters: [{}]", emitter(1)));
}
