//! Exports that go round without a seam.

use super::*;
use crate::math::Ticks;
use crate::render::{Canvas, Projection};

fn looped(fps: f64) -> Settings {
    Settings { seamless: true, fps, size: Some([96, 96]), ..Settings::default() }
}

fn change(a: &RgbaImage, b: &RgbaImage) -> u64 {
    a.pixels().zip(b.pixels()).map(|(a, b)| u64::from(a[3].abs_diff(b[3]))).sum()
}

#[test]
fn the_step_across_the_seam_is_like_any_other() {
    let sources = ["rate: 13", "bursts: [(time: 0.3, count: 9)]", "population: (count: 30)"];
    for (source, looping) in sources.into_iter().zip([true, false, true]) {
        // They outlive the loop severalfold, and fade at both ends so that no birth is a jump.
        let preset = preset(&format!(
            "duration: 0.8, looping: {looping}, emitters: [(emission: ({source}), lifetime: (2, 3),
            ballistic: Polar(travel: (speed: 14), direction: (law: RingRandom)),
            noise: (strength: 8, change: 2), size: (period: 0.3, over_life: [(at: 0, value: 1), (at: 0.5, value: 0.8), (at: 1, value: 1)]),
            alpha: (over_life: [(at: 0, value: 0), (at: 0.5, value: 1), (at: 1, value: 0)]))]"
        ));
        let (frames, warnings) = frames(&preset, &looped(31.0));
        assert_eq!((frames.len(), warnings), (25, vec![]));
        let usual = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).max().unwrap();
        let seam = change(&frames[24], &frames[0]);
        assert!(seam > 0 && seam < usual * 11 / 10, "{source}: {seam} against {usual}");
        assert!(change(&frames[12], &frames[0]) > 3 * usual);
    }
}

#[test]
fn a_loop_is_the_steady_state_with_nothing_faded_across() {
    let preset = preset(
        "looping: true, emitters: [(emission: (rate: 10), lifetime: 3.5, shape: Circle(radius: 9))]",
    );
    let mut player = play(&preset);
    for time in [0.05, 0.55, 0.95] {
        player.seek_seamless(Ticks::from_seconds(time));
        let particles = player.particles();
        assert_eq!(particles.len(), 35);
        assert!(particles.iter().all(|particle| particle.color[3] == 1.0));
        // Those born a cycle apart have drawn the same place.
        assert!(particles.iter().zip(&particles[10..]).all(|(a, b)| a.position == b.position));
    }
}

#[test]
fn every_shipped_loop_ends_on_its_first_frame_or_says_why_not() {
    let mut checked = 0;
    for entry in fs::read_dir("presets").unwrap() {
        let preset = shipped(entry.unwrap().path().file_stem().unwrap().to_str().unwrap());
        if !preset.looping {
            continue;
        }
        let mut player = play(&preset);
        let mut canvas = Canvas::new([64, 64], None);
        let [first, next] = [0.0, preset.duration].map(|time| {
            player.seek_seamless(Ticks::from_seconds(time));
            canvas
                .draw(player.batches(), Projection { scale: 0.1, ..Projection::centered([64, 64]) })
                .unwrap()
                .image()
        });
        if change(&first, &next) > 100 {
            let warnings = frames(&preset, &Settings { scale: 0.1, ..looped(0.1) }).1;
            assert_noted(&warnings, "jumps");
        }
        checked += 1;
    }
    assert!(checked >= 10);
}

#[test]
fn a_clock_that_would_jump_gets_a_warning() {
    let warnings = |fields: &str| {
        let preset =
            preset(&format!("emitters: [(name: \"jet\", emission: (rate: 20), {fields})]"));
        frames(&preset, &looped(1.0)).1
    };
    let orbit = |rate| format!("Polar(travel: (offset: 30), direction: (turn_rate: {rate}))");
    assert_eq!(warnings(&format!("track: (spin: 720, ballistic: {})", orbit(360))), [""; 0]);
    let cases = [
        ("track: (spin: 100)".to_owned(), "its spin ends 100°"),
        (format!("track: (ballistic: {})", orbit(180)), "its track ends 60 px"),
        (format!("endless: true, ballistic: {}", orbit(100)), "is not the first"),
        (r##"color: (palette: ["#f00", "#00f"], pick: BirthTime(2.5))"##.into(), "palette"),
    ];
    for (fields, cause) in cases {
        assert_noted(&warnings(&fields), "\"jet\" jumps");
        assert_noted(&warnings(&fields), cause);
    }
}

#[test]
fn a_small_change_of_a_rate_closes_the_loop() {
    let cases = [
        r#"beam: (to: "a", wave: 20), sprite: (hidden: true)"#,
        r#"size: (start: 90), sprite: (image: Builtin("coin"), flipbook: (columns: 4, rows: 2, fps: 12, cross_fade: true))"#,
    ];
    for fields in cases {
        let preset = preset(&format!(
            r#"looping: true, targets: {{"a": (140, 0)}}, emitters: [(space: Local, endless: true,
            emission: (bursts: [(count: 1)]), {fields})]"#
        ));
        let (frames, warnings) = frames(&preset, &looped(30.0));
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert_noted(&warnings, "to close the loop");
        let usual = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).max().unwrap();
        assert!(change(&frames[29], &frames[0]) < usual * 12 / 10, "{fields}");
    }
}

#[test]
fn a_live_drive_that_jumps_is_found() {
    let preset = preset(
        "looping: true, emitters: [(emission: (rate: 20), drives: [(by: Cycle, property: Size, live: true)])]",
    );
    assert_noted(&frames(&preset, &looped(1.0)).1, "jumps");
}
