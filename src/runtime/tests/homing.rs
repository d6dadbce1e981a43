//! Homing, and easing on rails.

use super::*;
use crate::math::Vec2;
use crate::{Event, EventKind};

fn missile(target: [f32; 2], ballistic: &str) -> Player {
    let mut player =
        burst_in(r#"targets: {"t": (0, 0)},"#, 1, &format!("lifetime: 20, ballistic: {ballistic}"));
    player.set_target("t", target);
    player.record_events(true);
    player
}

fn arrival(player: &mut Player) -> Event {
    player.advance(20.0);
    let arrivals: Vec<_> =
        player.drain_events().filter(|event| event.kind == EventKind::Arrival).collect();
    assert_eq!(arrivals.len(), 1);
    arrivals[0]
}

#[test]
fn it_keeps_its_speed_and_turns_no_faster_than_its_limit() {
    let mut player = missile(
        [-900.0, 30.0],
        r#"Homing(target: "t", travel: (speed: 100, accel: 60), turn_rate: 90)"#,
    );
    let mut last = 0.0;
    for frame in 0..110 {
        let time = (f64::from(frame) + 0.5) / 60.0;
        let velocity = Vec2::from(at(&mut player, time)[0].velocity);
        assert!((f64::from(velocity.length()) / (100.0 + 60.0 * time) - 1.0).abs() < 0.001);
        assert!(
            (velocity.degrees() - std::mem::replace(&mut last, velocity.degrees()) - 1.5).abs()
                < 0.02,
            "frame {frame}"
        );
    }
}

#[test]
fn an_arrival_is_swept_and_ends_the_life() {
    let mut player =
        missile([1010.0, 0.0], r#"Homing(target: "t", travel: (speed: 8000), radius: 2)"#);
    let event = arrival(&mut player);
    assert!((event.time - 1008.0 / 8000.0).abs() < 1e-5);
    assert_near(event.position, [1008.0, 0.0], 0.05);
    assert_eq!([0.125, 0.127].map(|time| at(&mut player, time).len()), [1, 0]);
}

#[test]
fn it_reaches_a_target_anywhere_even_inside_its_tightest_turn() {
    for n in 0..60 {
        let target = Vec2::toward(n as f32 * 47.0) * (12.0 + n as f32 * 4.0);
        let event = arrival(&mut missile(
            target.into(),
            r#"Homing(target: "t", travel: (speed: 300), turn_rate: 120, dies: false)"#,
        ));
        assert!((distance(event.position, target.into()) - 8.0).abs() < 0.05);
    }
}

#[test]
fn as_a_last_phase_it_goes_on_from_the_first_and_follows_a_moved_target() {
    let phases = r#"Phases(phases: [(ballistic: Polar(travel: (speed: 200), direction: (angle: -90))), (ballistic: Homing(target: "t", travel: (speed: 120)))])"#;
    let mut player = missile([300.0, 0.0], phases);
    assert_near(place(&mut player, 0.5), [0.0, -100.0], 1e-3);
    let (sin, cos) = libm::sincosf(3_f32.to_radians());
    assert_near(place(&mut player, 0.5 + 1.0 / 60.0), [2.0 * sin, -100.0 - 2.0 * cos], 1e-3);
    player.set_target("t", [-200.0, 150.0]);
    assert_near(arrival(&mut player).position, [-200.0, 150.0], 8.01);
}

#[test]
fn an_easing_covers_a_rail_of_any_length_in_the_flights_time() {
    for length in [10.0, 4000.0] {
        let rails = format!(
            r#"rails: {{"r": (anchors: [(at: (0, 0)), (at: ({length}, 0)), (at: ({length}, {length}))])}},"#
        );
        let eased = |easing: &str| {
            burst_in(
                &rails,
                1,
                &format!(
                    r#"lifetime: 3, timing: (duration: 2), ballistic: Rail(rail: "r", easing: {easing})"#
                ),
            )
        };
        let mut player = eased("EaseInOut");
        for (time, [x, y]) in [(0.5, [0.25, 0.0]), (1.5, [1.0, 0.75]), (2.5, [1.0, 1.0])] {
            assert_near(place(&mut player, time), [x * length, y * length], length * 1e-4);
        }
        player.record_events(true);
        player.restart();
        assert_eq!(arrival(&mut player).time, 2.0);
        // With 0.4 of the time left, Back is at 1 + 0.16 × (1.7 − 1.08) of the way.
        assert_near(
            place(&mut eased("Back"), 1.2),
            [length, length * (1.0 + 2.0 * 0.0992)],
            length * 1e-3,
        );
    }
}
