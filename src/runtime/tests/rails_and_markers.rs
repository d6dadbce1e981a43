//! Anchors that change the pace, queues, markers and attached sub-emitters.

use super::*;
use crate::EventKind;

/// A straight rail of 400 px, with these fields on its middle anchor.
fn rail(middle: &str) -> String {
    format!(
        r#"rails: {{"way": (anchors: [(at: (0, 0)), (at: (200, 0), {middle}), (at: (400, 0))])}},"#
    )
}

fn riding(more: &str) -> String {
    format!(r#"Rail(rail: "way", travel: (speed: 100), {more})"#)
}

fn markers(player: &mut Player, step: f64, steps: usize) -> Vec<(String, f64, [f32; 2])> {
    player.record_events(true);
    for _ in 0..steps {
        player.advance(step);
    }
    let effect = player.effect().clone();
    let marked = player.drain_events().filter(|event| event.kind == EventKind::Marker);
    let round = |time: f64| (time * 1000.0).round() / 1000.0;
    marked
        .map(|it| {
            (
                effect.markers()[it.marker.unwrap()].name.clone(),
                round(it.time),
                it.position.map(f32::round),
            )
        })
        .collect()
}

#[test]
fn an_anchor_slows_a_particle_and_holds_it() {
    // From 100 px/s evenly to rest, 200 px take 4 s.
    let mut player = burst_in(
        &rail("speed: 0, wait: 1"),
        1,
        &format!("lifetime: 20, ballistic: {}", riding("")),
    );
    for (time, x) in [(2.0, 150.0), (4.0, 200.0), (4.9, 200.0), (7.0, 250.0), (9.0, 400.0)] {
        assert_near(place(&mut player, time), [x, 0.0], 0.05);
    }
}

#[test]
fn a_track_waits_at_an_anchor_too() {
    let fields = format!("lifetime: 9, space: Local, track: (ballistic: {})", riding(""));
    let mut player =
        burst_in(&format!("duration: 9, {}", rail(r#"wait: 1, marker: "stop""#)), 1, &fields);
    assert_eq!(markers(&mut player, 0.5, 5), [("stop".into(), 2.0, [200.0, 0.0])]);
    assert_near(player.particles()[0].position, [200.0, 0.0], 0.05);
}

#[test]
fn a_squad_queues_at_a_stop() {
    let fields = format!("lifetime: 20, timing: (stagger: 0.4), ballistic: {}", riding("gap: 30"));
    let mut player = burst_in(&rail("wait: 2"), 3, &fields);
    let along: Vec<_> = at(&mut player, 3.5).iter().map(|it| it.position[0].round()).collect();
    assert_eq!(along, [200.0, 170.0, 140.0]);
}

#[test]
fn each_marker_is_reported_once_at_any_frame_rate() {
    let phases = format!(
        r#"Phases(phases: [(duration: 0.5), (marker: "go", duration: 9, ballistic: {})])"#,
        riding("at_end: PingPong")
    );
    let fields =
        format!(r#"markers: [(time: 0.25, name: "begin")], {}"#, rail(r#"marker: "gate""#));
    let expected =
        [("begin", 0.25, 0.0), ("go", 0.5, 0.0), ("gate", 2.5, 200.0), ("gate", 6.5, 200.0)];
    for (step, steps) in [(7.0, 1), (0.25, 28), (1.0 / 60.0, 420)] {
        let mut player = burst_in(&fields, 1, &format!("lifetime: 9, ballistic: {phases}"));
        assert_eq!(
            markers(&mut player, step, steps),
            expected.map(|(name, time, x)| (name.into(), time, [x, 0.0]))
        );
    }
}

#[test]
fn a_marker_and_the_last_arrival_start_sub_emitters() {
    let child = |on: &str| {
        format!(
            r#"(parent: (emitter: "ships", on: {on}), emission: (bursts: [(count: 1)]), lifetime: 20)"#
        )
    };
    let fields = format!(
        r#"{} emitters: [(name: "ships", emission: (bursts: [(count: 3)]), lifetime: 9, timing: (stagger: 0.5), ballistic: {}), {}, {}]"#,
        rail(r#"marker: "fire""#),
        riding(""),
        child(r#"Marker("fire")"#),
        child("LastArrival")
    );
    let children = at(&mut effect(&fields).play(), 10.0);
    let found: Vec<_> = children
        .iter()
        .map(|it| (it.emitter, (it.age * 10.0).round(), it.position[0].round()))
        .collect();
    assert_eq!(found, [(1, 80.0, 200.0), (1, 75.0, 200.0), (1, 70.0, 200.0), (2, 50.0, 400.0)]);
}

#[test]
fn an_attached_sub_emitter_moves_turns_and_dies_with_its_parent() {
    let mut player = effect(
        r#"emitters: [(name: "body", emission: (bursts: [(count: 1)]), lifetime: 2, rotation: (spin: 90), ballistic: Polar(travel: (speed: 100))),
        (parent: (emitter: "body", on: Flight, attached: true), position: (10, 0), emission: (bursts: [(count: 1)]), lifetime: 9)]"#,
    )
    .play();
    let part = at(&mut player, 1.0)[1];
    assert_near(part.position, [100.0, 10.0], 0.01);
    assert!((part.rotation - 90.0).abs() < 0.01, "{part:?}");
    assert_eq!(at(&mut player, 2.1), []);
}
