//! Transparent exports, laid over a background, against the effect drawn on it.

use super::*;
use crate::values::Rgb;

const BACKGROUNDS: [u8; 3] = [0, 128, 255];

/// Hundreds of faint layers, which is where rounding adds up.
fn cloud(blend: &str, alpha: &str) -> String {
    format!(
        r##"(name: "{blend}", emission: (bursts: [(count: 200)]), shape: Circle(radius: 12),
        size: (start: (8, 24)), color: (start: ("#ff9010", "#2060ff")), alpha: (start: {alpha}),
        sprite: (blend: {blend}))"##
    )
}

fn still(preset: &Preset, background: Option<u8>, premultiplied: bool) -> (RgbaImage, Vec<String>) {
    let background = background.map(|level| Rgb([level; 3]));
    let end = Some(0.01);
    let size = Some([96, 96]);
    let settings = Settings { end, size, background, premultiplied, ..Settings::default() };
    let (mut frames, warnings) = frames(preset, &settings);
    (frames.remove(0), warnings)
}

/// The largest error in any channel, in levels.
fn miss(preset: &Preset, background: u8, premultiplied: bool) -> f32 {
    let clear = still(preset, None, premultiplied).0;
    let solid = still(preset, Some(background), false).0;
    assert!(background > 0 || solid.pixels().any(|pixel| pixel[0] > 30), "nothing is drawn");
    let misses = clear.pixels().zip(solid.pixels()).flat_map(|(clear, solid)| {
        let alpha = f32::from(clear[3]) / 255.0;
        [0, 1, 2].map(|c| {
            let own = f32::from(clear[c]) * if premultiplied { 1.0 } else { alpha };
            ((own + f32::from(background) * (1.0 - alpha)).min(255.0) - f32::from(solid[c])).abs()
        })
    });
    misses.fold(0.0, f32::max)
}

#[test]
fn normal_blending_is_within_two_levels_on_any_background() {
    for alpha in ["(0.01, 0.06)", "(0.1, 1)"] {
        let preset = preset(&format!("emitters: [{}]", cloud("Normal", alpha)));
        for background in BACKGROUNDS {
            for premultiplied in [false, true] {
                let miss = miss(&preset, background, premultiplied);
                assert!(miss <= 2.0, "{miss} over {background}");
            }
        }
        assert_eq!(still(&preset, None, false).1, [""; 0]);
    }
}

#[test]
fn light_is_exact_when_premultiplied_and_over_black_when_straight() {
    let [smoke, light] = ["Normal", "Add"].map(|blend| cloud(blend, "(0.02, 0.1)"));
    let preset = preset(&format!("emitters: [{smoke}, {light}]"));
    assert!(BACKGROUNDS.iter().all(|&background| miss(&preset, background, true) <= 2.0));
    assert!(miss(&preset, 0, false) <= 2.0);
    assert_noted(&still(&preset, None, false).1, "dimmer over bright backgrounds");
    assert_eq!(still(&preset, None, true).1, [""; 0]);
}

#[test]
fn half_an_orange_square_has_the_values_that_each_kind_of_alpha_defines() {
    let middle = |blend: &str, premultiplied| {
        let preset = preset(&format!(
            r##"emitters: [(emission: (bursts: [(count: 1)]), color: (start: "#ff6400"),
            alpha: (start: 0.4), sprite: (image: Builtin("square"), blend: {blend}))]"##
        ));
        still(&preset, None, premultiplied).0.get_pixel(48, 48).0
    };
    assert_eq!(middle("Normal", false), [255, 100, 0, 102]);
    assert_eq!(middle("Normal", true), [102, 40, 0, 102]);
    assert_eq!(middle("Add", false), [255, 100, 0, 102]);
    assert_eq!(middle("Add", true), [102, 40, 0, 0]);
}

#[test]
fn no_pixel_that_filtering_can_reach_is_darker_than_the_sprite() {
    let preset = preset(
        r##"emitters: [(emission: (bursts: [(count: 1)]), size: (start: 37), color: (start: "#ffc800"))]"##,
    );
    let folder = Folder::new();
    folder
        .export(&preset, &Settings { trim: true, fps: 4.0, ..Settings::default() }, "a.json")
        .unwrap();
    for image in [still(&preset, None, false).0, folder.image("a.png")] {
        let shown = image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
        let around = shown.flat_map(|(x, y, _)| [(x + 1, y), (x.max(1) - 1, y), (x, y + 1)]);
        let reached: Vec<_> = around.filter_map(|(x, y)| image.get_pixel_checked(x, y)).collect();
        assert!(reached.iter().any(|pixel| pixel[3] == 0));
        assert!(reached.iter().all(|pixel| pixel[0] == 255 && pixel[1].abs_diff(200) <= 2));
    }
}

#[test]
fn a_sheet_comes_with_the_setting_that_its_engine_needs() {
    let smoke = cloud("Normal", "0.1");
    let light = cloud("Add", "0.1");
    let both = format!("{smoke}, {light}");
    let cases = [
        (&smoke, Format::Godot, false, None),
        (&light, Format::Godot, false, Some("metadata/material")),
        (&both, Format::Godot, true, Some("metadata/material")),
        (&light, Format::Aseprite, false, Some("additive blend mode")),
        (&both, Format::TexturePacker, false, Some("export the layers apart")),
        (&both, Format::TexturePacker, true, Some("premultiplied-alpha")),
        (&both, Format::Apng, true, Some("browsers expect straight alpha")),
    ];
    for (emitters, format, premultiplied, advice) in cases {
        let folder = Folder::new();
        let preset = preset(&format!("emitters: [{emitters}]"));
        let settings = Settings { end: Some(0.01), premultiplied, ..settings(format) };
        let warnings = folder.export(&preset, &settings, "a.png").unwrap();
        assert_eq!(warnings.len(), advice.iter().len(), "{warnings:?}");
        if let Some(advice) = advice {
            assert_noted(&warnings, advice);
        }
        assert_eq!(folder.path("a.png.import").exists(), format == Format::Godot);
    }
}

#[test]
fn exporting_again_keeps_what_godot_wrote_of_the_picture() {
    let folder = Folder::new();
    let preset = preset(&format!("emitters: [{}]", cloud("Add", "0.1")));
    let file = |fixes| format!("uid=\"uid://b\"\nprocess/fix_alpha_border={fixes}\nmipmaps=true\n");
    folder.write("a.png.import", file(true));
    let settings = Settings { end: Some(0.01), ..settings(Format::Godot) };
    folder.export(&preset, &settings, "a.tres").unwrap();
    assert_eq!(folder.text("a.png.import"), file(false));
}

#[test]
fn paint_over_white_light_is_the_same_premultiplied() {
    let square = |fields: &str, blend: &str| {
        format!(
            r#"(emission: (bursts: [(count: 1)]), size: (start: 200), {fields} sprite: (image: Builtin("square"), blend: {blend}))"#
        )
    };
    let shade = square(r##"color: (start: "#000"), alpha: (start: 0.5),"##, "Normal");
    let preset = preset(&format!("emitters: [{}, {shade}]", square("", "Add")));
    assert!(BACKGROUNDS.iter().all(|&background| miss(&preset, background, true) <= 1.0));
    assert_eq!(still(&preset, None, true).1, [""; 0]);
}
