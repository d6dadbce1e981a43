//! Where ribbons break, and where trails and tiles go.

use super::*;

fn corners(player: &mut Player) -> Vec<[crate::Vertex; 3]> {
    player.batches().flat_map(|batch| batch.triangles()).collect()
}

fn longest_side(player: &mut Player) -> f32 {
    let sides = corners(player).into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    sides.map(|[a, b]| distance(a.position, b.position)).reduce(f32::max).unwrap()
}

const RIBBON: &str = "emission: (rate: 60), size: (start: 10), ribbon: (), sprite: (hidden: true)";

#[test]
fn a_ribbon_breaks_where_the_game_interrupts_it() {
    let interruptions: [fn(&mut Player); 3] = [
        |player| player.teleport([2000.0, 0.0]),
        |player| {
            player.set_emitting(false);
            player.set_position([2000.0, 0.0]);
            player.advance(0.1);
            player.set_emitting(true);
        },
        |player| {
            player.set_position([2000.0, 0.0]);
            player.advance(0.0);
        },
    ];
    for (index, interrupt) in interruptions.into_iter().enumerate() {
        let mut player = looping(&format!(
            "{RIBBON}, ballistic: Polar(travel: (speed: 60), direction: (angle: 90))"
        ));
        player.advance(0.3);
        interrupt(&mut player);
        player.advance(0.3);
        let bounds = player.bounds().unwrap();
        assert!(longest_side(&mut player) < 11.0, "{index}");
        assert!(bounds.min[0] < 0.0 && bounds.max[0] > 2000.0, "{index}");
    }
}

#[test]
fn a_ribbon_breaks_where_its_track_starts_again_and_between_cycles() {
    let run = "ballistic: Polar(travel: (speed: 600), direction: (angle: 0))";
    for (fields, time) in [
        (format!("track: (period: 0.5, {run})"), 0.8),
        (format!("track: ({run})"), 2.3),
        (format!("duration: 1.5, track: ({run})"), 2.3),
    ] {
        let mut player = looping(&format!("{RIBBON}, {fields}"));
        player.seek(time);
        // Its points are 10 px apart, and it is 10 px wide.
        assert!(longest_side(&mut player) < 15.0, "{fields}");
    }
}

#[test]
fn a_ribbon_on_a_closed_track_stays_whole() {
    let orbit = "Polar(travel: (offset: 50), direction: (turn_rate: 180))";
    let mut player = looping(&format!("{RIBBON}, track: (ballistic: {orbit})"));
    let [within, across] = [1.505, 2.505].map(|time| {
        player.seek(time);
        corners(&mut player).len()
    });
    assert_eq!(within, across);
}

#[test]
fn a_trail_reaches_the_corner_of_a_fast_bounce() {
    let mut player = burst_in(
        r#"colliders: {"floor": (shape: Floor(y: 100))},"#,
        1,
        "position: (-100, -100), lifetime: 2, size: (start: 1), collision: (bounce: 1), trail: (lifetime: 1),
        ballistic: Polar(travel: (speed: 2250), direction: (angle: 45)), sprite: (hidden: true)",
    );
    player.seek(0.3);
    assert!((player.bounds().unwrap().max[1] - 100.0).abs() < 1.5);
}

#[test]
fn tiles_keep_their_length_on_a_long_beam() {
    let fields = r#"beam: (to: "a", strip: (tile: 20)), sprite: (hidden: true)"#;
    let mut player = burst_in(r#"targets: {"a": (3000, 0)},"#, 1, fields);
    for triangle in corners(&mut player) {
        let mean = |of: fn(&crate::Vertex) -> f32| triangle.iter().map(of).sum::<f32>() / 3.0;
        let expected = (mean(|it| it.position[0]) / 20.0).rem_euclid(1.0);
        assert!((mean(|it| it.uv[0]) - expected).abs() < 1e-2, "{triangle:?}");
    }
}

#[test]
fn the_tiles_of_one_frame_have_a_bound() {
    let fields = r#"beam: (to: "a", strip: (tile: 0.01)), sprite: (hidden: true)"#;
    let mut player = burst_in(r#"targets: {"a": (3000, 0)},"#, 5, fields);
    assert!(corners(&mut player).len() <= 2 * (200_000 + 5 * (64 + 16)));
}

#[test]
fn a_strip_plays_its_flipbook_again_and_again() {
    let strip = r#"strip: (image: Builtin("puffs"), flipbook: (columns: 2, rows: 2, fps: 10))"#;
    let moving = "lifetime: 2, ballistic: Polar(travel: (speed: 100)), sprite: (hidden: true)";
    for mut player in [
        burst_in(
            r#"targets: {"a": (0, 90)},"#,
            1,
            &format!(r#"{moving}, beam: (to: "a", {strip})"#),
        ),
        burst(1, &format!("{moving}, trail: ({strip})")),
        looping(&format!("{moving}, emission: (rate: 60), ribbon: ({strip})")),
    ] {
        for (time, cell) in [(0.05, [0, 0]), (0.15, [1, 0]), (0.25, [0, 1]), (0.55, [1, 0])] {
            player.seek(time);
            let corners = corners(&mut player).concat();
            assert!(!corners.is_empty());
            assert!(
                corners.iter().all(|it| it.uv.map(|place| (place * 2.0) as u8) == cell),
                "{time}"
            );
        }
    }
}

#[test]
fn pinned_tiles_stay_on_the_ground() {
    let run = "ballistic: Polar(travel: (speed: 130))";
    for fields in [
        format!(
            "emission: (bursts: [(count: 1)]), lifetime: 2, {run}, trail: (pin_tiles: true, strip: (tile: 20))"
        ),
        format!(
            "emission: (distance: (spacing: 5)), lifetime: 0.4, track: ({run}), ribbon: (pin_tiles: true, strip: (tile: 20))"
        ),
    ] {
        let fields = format!("sprite: (hidden: true), {fields}");
        let mut played = looping(&fields);
        let mut places = Vec::new();
        for _ in 0..5 {
            for _ in 0..9 {
                played.advance(1.0 / 32.0);
            }
            let mut sought = looping(&fields);
            sought.seek(played.time());
            assert_eq!(corners(&mut sought), corners(&mut played));
            for triangle in corners(&mut played) {
                let mean =
                    |of: fn(&crate::Vertex) -> f32| triangle.iter().map(of).sum::<f32>() / 3.0;
                // Where on the ground this tile begins.
                places.push(mean(|it| it.position[0]) / 20.0 - mean(|it| it.uv[0]));
            }
        }
        let misses = places.iter().map(|place| place - places[0]);
        assert!(places.len() > 20);
        assert!(
            misses.clone().all(|miss| (miss - miss.round()).abs() < 0.01),
            "{fields}: {places:?}"
        );
    }
}
