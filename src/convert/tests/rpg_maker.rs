//! RPG Maker's animations, put together from their cells as its engine does.

use super::*;
use crate::values::Rgb;

const SIZE: u32 = 900;

/// The red of the first frame on black, with the origin in the middle, through a bilinear filter.
fn assembled(folder: &Folder) -> Vec<f32> {
    let record = folder.json("a.json");
    let picture = folder.image("a.png");
    let mut screen = vec![0.0; (SIZE * SIZE) as usize];
    // Premultiplied red, and alpha.
    let filtered = |u: f32, v: f32| {
        let mut sum = [0.0; 2];
        for (x, y) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            let weight = (1.0 - (u.fract() - x).abs()) * (1.0 - (v.fract() - y).abs());
            let texel = picture.get_pixel_checked((u + x) as u32, (v + y) as u32);
            let [red, _, _, alpha] = texel.map_or([0; 4], |texel| texel.0).map(f32::from);
            sum = [sum[0] + weight * red * alpha / 255.0, sum[1] + weight * alpha / 255.0];
        }
        sum
    };
    for cell in record["frames"][0].as_array().unwrap() {
        let [number, x, y, percent, blend] =
            [0, 1, 2, 3, 7].map(|n| cell[n].as_i64().unwrap() as f32);
        let corner = [number % 5.0 * 192.0, (number / 5.0).floor() * 192.0];
        let covered = |middle: f32, corner: f32| {
            let inside = move |at: u32| {
                (at as f32 + 0.5 - SIZE as f32 / 2.0 - middle) * 100.0 / percent + 96.0
            };
            let places = (0..SIZE).filter(move |at| (0.0..192.0).contains(&inside(*at)));
            places.map(move |at| (at, (corner + inside(at) - 0.5).max(0.0)))
        };
        for (row, v) in covered(y, corner[1]) {
            for (column, u) in covered(x, corner[0]) {
                let pixel = &mut screen[(row * SIZE + column) as usize];
                let [red, alpha] = filtered(u, v);
                *pixel = *pixel * if blend == 1.0 { 1.0 } else { 1.0 - alpha } + red;
            }
        }
    }
    screen
}

/// The record's cells, its warnings, and by how many levels the first frame is off within `reach`
/// of the origin.
fn played(fields: &str, reach: u32) -> (Vec<Vec<Vec<i64>>>, Vec<String>, f32) {
    let preset = preset(&format!("emitters: [(emission: (bursts: [(count: 1)]), {fields})]"));
    let folder = Folder::new();
    let warnings = folder.export(&preset, &settings(Format::RpgMaker), "a.json").unwrap();
    let size = Some([SIZE; 2]);
    let background = Some(Rgb([0; 3]));
    let exact =
        frames(&preset, &Settings { size, background, end: Some(0.01), ..Settings::default() }).0;
    let pairs = exact[0].enumerate_pixels().zip(assembled(&folder));
    let near =
        pairs.filter(|((x, y, _), _)| x.abs_diff(SIZE / 2).max(y.abs_diff(SIZE / 2)) < reach);
    let misses = near.map(|((.., exact), shown)| (f32::from(exact[0]) - shown).abs());
    let cells = serde_json::from_value(folder.json("a.json")["frames"].take()).unwrap();
    (cells, warnings, misses.fold(0.0, f32::max))
}

#[test]
fn a_large_frame_is_tiled_at_its_full_size() {
    let fields = r#"lifetime: 0.05, size: (start: 768), position: (50, -30), sprite: (image: Builtin("crate"))"#;
    let (frames, warnings, miss) = played(fields, SIZE);
    assert_eq!((frames[0].len(), warnings), (16, vec![]));
    assert!(frames[0].iter().all(|cell| cell[3] == 100) && miss <= 2.0, "{miss}");
}

#[test]
fn a_small_sprite_that_flies_far_needs_one_cell_a_frame() {
    let (frames, warnings, miss) = played("ballistic: Polar(travel: (speed: 1500))", SIZE);
    assert!(
        frames.len() == 15 && frames.iter().all(|cells| cells.len() == 1 && cells[0][3] == 100)
    );
    assert_eq!(frames[10][0][1] - frames[0][0][1], 1000);
    assert!(warnings.is_empty() && miss <= 2.0, "{miss}");
}

#[test]
fn a_long_effect_stays_within_the_cells_of_two_pictures() {
    let fields =
        r#"lifetime: 7, size: (start: 210, height: 10), sprite: (image: Builtin("square"))"#;
    let (frames, warnings, _) = played(fields, 0);
    assert_noted(&warnings, "200 in all");
    assert!(frames.len() == 105 && frames.concat().len() <= 200);
}

#[test]
fn too_many_tiles_are_scaled_up_without_a_seam() {
    let cases = [
        (r#"lifetime: 0.05, size: (start: 850), sprite: (image: Builtin("square"))"#, 0),
        (r#"lifetime: 0.05, size: (start: 850), sprite: (blend: Add)"#, 1),
    ];
    for (fields, blend) in cases {
        let (frames, warnings, miss) = played(fields, 380);
        assert_noted(&warnings, &format!("shows it at {}%", frames[0][0][3]));
        assert!(frames.iter().all(|cells| (4..=16).contains(&cells.len()) && cells[0][7] == blend));
        assert!(frames.concat().len() <= 200 && miss <= 6.0, "{miss}");
    }
}
