//! Pixel art, glow and motion blur in exports, and the counts of frames and columns.

use super::*;
use crate::values::Rgb;
use std::collections::HashSet;

fn square(finish: &str, more: &str) -> Preset {
    preset(&format!(
        r#"finish: ({finish}), emitters: [(emission: (bursts: [(count: 1)]), size: (start: 20), sprite: (image: Builtin("square")), {more})]"#
    ))
}

fn one_frame(preset: &Preset, size: Option<[u32; 2]>) -> RgbaImage {
    frames(preset, &Settings { frames: Some(1), size, premultiplied: true, ..Settings::default() })
        .0
        .remove(0)
}

#[test]
fn pixel_art_has_whole_cells_in_the_colors_of_its_palette() {
    let mut preset = shipped("explosion");
    preset.finish = square(r##"pixel_size: 4, dither: 0.5, glow: (), outline: "#101010", palette: ["#1a1c2c", "#b13e53", "#ef7d57", "#ffcd75", "#fff"]"##, "").finish;
    let mut seen = HashSet::new();
    for frame in
        frames(&preset, &Settings { frames: Some(4), end: Some(0.8), ..Settings::default() }).0
    {
        for (x, y, pixel) in frame.enumerate_pixels().filter(|pixel| pixel.2[3] > 0) {
            assert_eq!((pixel, pixel[3]), (frame.get_pixel(x / 4 * 4, y / 4 * 4), 255));
            assert_eq!(pixel, frame.get_pixel(x / 4 * 4 + 3, y / 4 * 4 + 3));
            seen.insert([pixel[0], pixel[1], pixel[2]]);
        }
    }
    assert_eq!(seen, preset.finish.palette.iter().map(|color| color.0).collect());
}

#[test]
fn an_outline_is_one_pixel_and_fits_in_the_frame() {
    let image = one_frame(&square(r##"pixel_size: 5, outline: "#f00""##, ""), None);
    let row = |y: u32| {
        (0..6)
            .map(|x| match image.get_pixel(5 * x, 5 * y).0 {
                [255, 255, 255, 255] => '#',
                [255, 0, 0, 255] => 'o',
                _ => '.',
            })
            .collect::<String>()
    };
    assert_eq!(
        (image.dimensions(), [0, 1, 5].map(row)),
        ((30, 30), [".oooo.", "o####o", ".oooo."].map(String::from))
    );
}

#[test]
fn dithering_gives_the_mean_color() {
    let grey = r##"color: (start: "#404040")"##;
    let whites = |dither| {
        one_frame(&square(&format!(r##"palette: ["#000", "#fff"], dither: {dither}"##), grey), None)
            .pixels()
            .filter(|pixel| pixel[0] == 255)
            .count()
    };
    assert_eq!([whites(0), whites(1)], [0, 100]);
}

#[test]
fn a_glow_spreads_the_light_and_does_not_depend_on_the_frame() {
    let preset =
        square("glow: (radius: 30, threshold: 0, strength: 0.5)", r##"color: (start: "#800000")"##);
    let whole = one_frame(&preset, None);
    let cut = one_frame(&preset, Some([30, 30]));
    assert_eq!((whole.dimensions(), whole.get_pixel(26, 40)), ((80, 80), cut.get_pixel(1, 15)));
    // Half as bright as white, it gives half of its light, times the strength.
    let light: f64 = whole.pixels().map(|pixel| f64::from(pixel[0])).sum();
    assert!((light / (400.0 * 128.0) - 1.25).abs() < 0.01, "{light}");
}

#[test]
fn motion_blur_spreads_a_sprite_over_its_path() {
    let image = one_frame(
        &square("motion_blur: 0.1", "ballistic: Polar(travel: (speed: 800))"),
        Some([200, 40]),
    );
    // It passes 80 px, so it covers each of them for a quarter of the time.
    assert_eq!([85, 120, 160, 190].map(|x| image.get_pixel(x, 20)[3]), [0, 64, 64, 0]);
}

#[test]
fn frames_and_columns_shape_the_sheet() {
    let folder = Folder::new();
    let preset = square("", "lifetime: 0.5");
    for (columns, size) in [(12, (240, 20)), (5, (100, 60))] {
        let settings = Settings {
            frames: Some(12),
            columns: Some(columns),
            padding: 0,
            ..settings(Format::Aseprite)
        };
        folder.export(&preset, &settings, "a.json").unwrap();
        assert_eq!(folder.image("a.png").dimensions(), size);
    }
}

#[test]
fn a_gif_has_no_bands_in_a_soft_glow() {
    let preset = preset(
        r##"emitters: [(emission: (bursts: [(count: 1)]), size: (start: 256), color: (start: "#ff8030"))]"##,
    );
    let settings = Settings {
        frames: Some(1),
        colors: 12,
        background: Some(Rgb([0; 3])),
        ..settings(Format::Gif)
    };
    let shown = super::animations::gif(&preset, &settings).0.remove(0);
    let exact = frames(&preset, &settings).0.remove(0);
    // The eye averages neighbours. Without dithering, a dozen colours are off by ten levels.
    let mean = |image: &RgbaImage, left: u32| {
        (0..16).map(|n| f64::from(image.get_pixel(left + n % 4, 124 + n / 4)[0])).sum::<f64>()
            / 16.0
    };
    let worst = (0..112)
        .step_by(4)
        .map(|left| (mean(&shown, left) - mean(&exact, left)).abs())
        .fold(0.0, f64::max);
    assert!(worst < 4.0, "{worst}");
}

#[test]
fn pixel_art_that_is_fitted_to_a_small_frame_keeps_a_whole_outline() {
    let mut blast = shipped("pixel-blast");
    let outline = crate::values::Rgb([1, 2, 3]);
    blast.finish.outline = Some(outline);
    blast.finish.palette.clear();
    blast.finish.hard_alpha = true;
    let small = Settings { size: Some([32, 32]), fit: true, ..Settings::default() };
    let (images, warnings) = frames(&blast, &small);
    assert_noted(&warnings, "the pixel size is");
    let mut rim = 0;
    for image in &images {
        for (x, y, pixel) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
            let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            if around
                .iter()
                .any(|&(x, y)| image.get_pixel_checked(x, y).is_none_or(|it| it[3] == 0))
            {
                assert_eq!(pixel.0, [1, 2, 3, 255]);
                rim += 1;
            }
        }
    }
    assert!(rim > 200);
}
