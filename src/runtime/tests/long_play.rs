//! Long steps, and effects that play for weeks.

use super::*;
use crate::EventKind;

#[test]
fn a_long_step_reports_every_event() {
    for (step, arrivals) in [(15.0, 30), (4000.0, 8000)] {
        let mut player = looping(
            "emission: (rate: 2), lifetime: 0.25, ballistic: TwoPoint(target: Relative(50, 0))",
        );
        player.record_events(true);
        player.advance(step);
        assert_eq!(
            player.drain_events().filter(|e| e.kind == EventKind::Arrival).count(),
            arrivals
        );
        assert!(!player.has_dropped_events());
    }
}

#[test]
fn past_the_limit_the_oldest_events_are_kept_and_the_game_is_told() {
    let mut player = looping("emission: (rate: 1000), lifetime: 0.0005");
    player.record_events(true);
    player.advance(1e7);
    let events: Vec<_> = player.drain_events().collect();
    // A birth and a death in each millisecond.
    assert!(events.len() == 1_000_000 && (events[999_999].time - 499.9995).abs() < 1e-6);
    assert!(player.has_dropped_events());
    player.advance(0.01);
    assert!(!player.has_dropped_events() && player.drain_events().count() == 20);
}

#[test]
fn a_very_long_step_ends_as_a_seek_does() {
    let emitter = "emission: (rate: 50), shape: Circle(radius: 9), noise: (strength: 30)";
    let mut played = looping(emitter);
    let mut sought = looping(emitter);
    played.advance(1e6);
    assert_eq!(played.particles(), at(&mut sought, 1e6));
}

/// Every period here divides a day.
#[test]
fn endless_motion_after_a_month_is_as_on_the_first_day() {
    let square = r#"rails: {"r": (closed: true, anchors: [(at: (0, 0)), (at: (50, 0)), (at: (50, 50)), (at: (0, 50))])},"#;
    for motion in [
        "ballistic: Polar(travel: (offset: 100), direction: (turn_rate: 180)), rotation: (spin: 180)",
        r#"ballistic: Rail(rail: "r", at_end: Loop, travel: (speed: 100)), rotation: (face_motion: true)"#,
        r#"ballistic: Rail(rail: "r", at_end: PingPong, travel: (speed: 100))"#,
        "size: (over_life: [(at: 0, value: 1), (at: 1, value: 3)], period: 2)",
        r#"sprite: (image: Builtin("coin"), flipbook: (columns: 4, rows: 2, fps: 24))"#,
    ] {
        let mut player = burst_in(square, 1, &format!("endless: true, {motion}"));
        let mut drawn = |time: f64| {
            player.seek(time);
            player.batches().next().unwrap().instances()[0]
        };
        for time in (0..60).map(|frame| 4.105 + f64::from(frame) / 60.0) {
            let young = drawn(time);
            let old = drawn(time + 30.0 * 86_400.0);
            assert_near(old.position, young.position, 0.05);
            assert_near(old.size, young.size, 0.01);
            let turn = (old.rotation - young.rotation + 180.0).rem_euclid(360.0) - 180.0;
            assert!(turn.abs() < 0.5 && old.frame == young.frame, "{motion}: {old:?} {young:?}");
        }
    }
}
