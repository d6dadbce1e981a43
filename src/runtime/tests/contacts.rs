//! Hit tests in a game's real frames: standing still, on another tick, and with kills.

use super::*;
use crate::Area;

/// 100 px in a frame of 1/60 s.
const BULLET: &str =
    "size: (start: 4), ballistic: Polar(travel: (speed: 6000), direction: (angle: 0))";

fn circle(x: f32, y: f32, radius: f32) -> Area {
    Area::Circle { center: [x, y], radius }
}

#[test]
fn a_frame_with_no_time_reports_only_what_overlaps() {
    let mut player = burst(1, BULLET);
    player.advance(1.0 / 60.0);
    assert_eq!(player.hits(circle(50.0, 0.0, 5.0)).len(), 1);
    player.advance(0.0);
    assert_eq!([50.0, 100.0].map(|x| player.hits(circle(x, 0.0, 5.0)).len()), [0, 1]);
}

#[test]
fn a_game_that_asks_on_its_own_tick_sees_each_bullet_once() {
    for fps in [144_u32, 60, 25] {
        let mut player = effect(&format!("emitters: [(emission: (rate: 100), {BULLET})]")).play();
        let mut ticks = 0;
        let mut seen = Vec::new();
        player.begin_sweep();
        for frame in 1..=2 * fps {
            player.advance(1.0 / f64::from(fps));
            while ticks < frame * 60 / fps {
                ticks += 1;
                let hits = player.hits(circle(1013.0, 0.0, 1.0)).iter();
                // One that is still in touch is also reported until it has passed.
                seen.extend(hits.filter(|hit| hit.position[0] > 1016.0).map(|hit| hit.id));
                player.begin_sweep();
            }
        }
        assert_eq!(seen.len(), 100, "{fps} frames a second");
    }
}

#[test]
fn a_bullet_that_dies_on_a_wall_in_the_same_step_is_killed_once() {
    let wall = r#"colliders: {"wall": (shape: Line(from: (80, -50), to: (80, 50)))},"#;
    let mut player = burst_in(wall, 1, &format!("{BULLET}, collision: (response: Die)"));
    player.record_events(true);
    player.advance(1.0 / 60.0);
    let id = player.hits(circle(40.0, 0.0, 5.0))[0].id;
    assert_eq!((player.live_count(), player.kill(id), player.kill(id)), (0, true, false));
    let deaths = player.drain_events().filter(|event| event.kind == crate::EventKind::Death);
    assert_eq!(deaths.count(), 1);
}

#[test]
fn a_contact_is_where_the_area_was_first_touched() {
    let mut player = burst(1, BULLET);
    player.advance(1.0 / 60.0);
    let cases = [
        (circle(50.0, 0.0, 10.0), [40.0, 0.0]),
        // The middles are 10 apart at x = 42, and the bullet's radius is 2.
        (circle(50.0, 6.0, 8.0), [43.6, 1.2]),
        (Area::Rectangle { center: [50.0, 5.0], size: [20.0, 30.0] }, [40.0, 0.0]),
    ];
    for (area, point) in cases {
        assert_near(player.contacts(area, None).unwrap()[0].point, point, 0.05);
    }
}

#[test]
fn contacts_are_filtered_by_emitter() {
    let one = "emission: (bursts: [(count: 1)])";
    let mut player =
        effect(&format!(r#"emitters: [(name: "glow", {one}), (name: "shot", {one})]"#)).play();
    let mut found = |names| {
        let contacts =
            player.contacts(circle(0.0, 0.0, 1.0), names).map_err(|it| it.to_string())?;
        Ok::<Vec<_>, String>(contacts.iter().map(|it| it.particle.emitter).collect())
    };
    assert_eq!((found(None), found(Some(&["shot"]))), (Ok(vec![0, 1]), Ok(vec![1])));
    assert!(found(Some(&["shoot"])).unwrap_err().contains("shot"));
}

#[test]
fn a_squashed_sprite_is_hit_where_it_is_drawn() {
    for shape in ["Circle", "Rectangle"] {
        // It reaches 100 px to each side, and 10 px up and down.
        let mut player = burst(
            1,
            &format!("size: (start: 200), sprite: (squash: 0.9), hitbox: (shape: {shape})"),
        );
        let places = [[0.0, 10.5], [0.0, 11.5], [99.0, 0.0], [102.0, 0.0], [90.0, 9.0]];
        let found = places.map(|[x, y]| player.hits(circle(x, y, 1.0)).len());
        assert_eq!(found, [1, 0, 1, 0, usize::from(shape == "Rectangle")], "{shape}");
    }
}
