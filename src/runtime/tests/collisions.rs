//! Bounces, rest, regions, and no tunnelling.

use super::*;
use crate::{Area, EventKind, Obstacle};

const FLOOR: &str = "colliders: {\"floor\": (shape: Floor(y: 100))},";
const DROP: &str = "lifetime: 30, velocity: (gravity: (0, 800))";

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_then_rests_without_jitter() {
    let mut player = burst_in(
        FLOOR,
        1,
        &format!("{DROP}, collision: (bounce: 0.5, max_events: 3), rotation: (spin: 90)"),
    );
    // It lands at 0.5 s at 400 px/s, and rises 25 px in the next 0.25 s.
    assert_near(place(&mut player, 0.75), [0.0, 75.0], 0.06);
    player.restart();
    player.record_events(true);
    player.advance(3.0);
    let hits: Vec<_> =
        player.drain_events().filter(|event| event.kind == EventKind::Collision).collect();
    assert_eq!(hits.len(), 3);
    for (hit, time) in hits.iter().zip([0.5, 1.0, 1.25]) {
        assert!((hit.time - time).abs() < 0.002, "{hit:?}");
    }
    let resting = player.particles()[0];
    assert_near(resting.position, [0.0, 100.0], 0.03);
    for _ in 0..500 {
        player.advance(1.0 / 144.0);
        let now = player.particles()[0];
        assert_eq!((now.position, now.rotation), (resting.position, resting.rotation));
    }
}

#[test]
fn friction_slows_a_slide_by_coulombs_law() {
    let slide = format!(
        "{DROP}, position: (0, 95), ballistic: Polar(travel: (speed: 200)), collision: (friction: 0.25, bounce: 0, radius: 5)"
    );
    // v² / 2μg = 100 px.
    assert_near(place(&mut burst_in(FLOOR, 1, &slide), 3.0), [100.0, 95.0], 2.0);
}

#[test]
fn nothing_tunnels_at_ten_thousand_pixels_a_second() {
    let fast = "lifetime: 3, ballistic: Polar(travel: (speed: 10000), direction: (law: Ring)), velocity: (gravity: (0, 500))";
    type Holds = fn(f32, f32) -> bool;
    let pens: [(&str, Holds); 3] = [
        ("\"a\": (shape: Rectangle(center: (0, 0), size: (60, 60)))", |x, y| {
            x.abs() < 30.0 && y.abs() < 30.0
        }),
        ("\"a\": (shape: Circle(center: (9, 0), radius: 40))", |x, y| {
            distance([x, y], [9.0, 0.0]) < 40.0
        }),
        (
            "\"a\": (shape: Line(from: (-90, 20), to: (90, 20))), \"b\": (shape: Line(from: (90, 20), to: (0, -25))), \"c\": (shape: Line(from: (0, -25), to: (-90, 20)))",
            |x, y| y < 20.0 && y > x.abs() / 2.0 - 25.0,
        ),
    ];
    for (colliders, inside) in pens {
        for collision in ["bounce: 1", "bounce: 0", "bounce: 0.6, radius: 4"] {
            let mut player = burst_in(
                &format!("colliders: {{{colliders}}},"),
                360,
                &format!("{fast}, collision: ({collision})"),
            );
            for _ in 0..60 {
                player.advance(0.047);
                let escaped =
                    player.particles().iter().find(|p| !inside(p.position[0], p.position[1]));
                assert_eq!(escaped, None, "{colliders} {collision}");
            }
        }
    }
}

#[test]
fn an_arrow_sticks_keeps_its_heading_and_quivers_out() {
    let arrow = "lifetime: 9, ballistic: Polar(travel: (speed: 200), direction: (angle: 30)), rotation: (face_motion: true)";
    let mut player =
        burst_in(FLOOR, 1, &format!("{arrow}, collision: (response: Stick, quiver: 10)"));
    // A quarter swing after the hit at 1 s: 10° × e^(−6/36).
    assert!((at(&mut player, 1.0 + 1.0 / 36.0)[0].rotation - 38.46).abs() < 0.1);
    let still = at(&mut player, 5.0)[0];
    assert_near(still.position, [173.2, 100.0], 0.1);
    assert!((still.rotation - 30.0).abs() < 0.02 && still.velocity == [0.0; 2]);
}

#[test]
fn rain_lands_across_a_floors_depth_and_splashes_bounce_where_it_landed() {
    let rain = format!(
        "(name: \"rain\", emission: (bursts: [(count: 200)]), {DROP}, collision: (response: Die))"
    );
    let splash = format!(
        "(parent: (emitter: \"rain\", on: Collision, align: true), emission: (bursts: [(count: 1)]), ballistic: Polar(travel: (speed: 90)), {DROP}, collision: ())"
    );
    let mut player = effect(&format!(
        "colliders: {{\"f\": (shape: Floor(y: 100, depth: 50))}}, emitters: [{rain}, {splash}]"
    ))
    .play();
    player.record_events(true);
    player.advance(4.0);
    let sorted = |mut ys: Vec<f32>| {
        ys.sort_by(f32::total_cmp);
        ys
    };
    let landed = sorted(
        player
            .drain_events()
            .filter(|e| e.kind == EventKind::Death)
            .map(|e| e.position[1])
            .collect(),
    );
    assert!(
        landed.len() == 200
            && (99.9..102.0).contains(&landed[0])
            && (148.0..150.0).contains(&landed[199])
    );
    let rested = sorted(player.particles().iter().map(|p| p.position[1]).collect());
    assert!(rested.len() == 200 && landed.iter().zip(rested).all(|(a, b)| (a - b).abs() < 0.05));
}

#[test]
fn regions_kill_what_enters_or_leaves_them() {
    for (collider, dies) in [
        ("shape: Circle(center: (60, 0), radius: 0.1), role: KillInside", 0.599),
        ("shape: Rectangle(center: (0, 0), size: (50, 50)), role: KillOutside", 0.25),
    ] {
        let mut player = burst_in(
            &format!("colliders: {{\"c\": ({collider})}},"),
            1,
            "ballistic: Polar(travel: (speed: 100)), collision: ()",
        );
        assert_eq!(
            (at(&mut player, dies - 1e-4).len(), at(&mut player, dies + 1e-4).len()),
            (1, 0)
        );
    }
}

#[test]
fn the_games_obstacles_stand_in_the_world_whatever_the_pose() {
    let mut player = burst(1, "ballistic: Polar(travel: (speed: 100)), collision: (bounce: 1)");
    player.set_position([10.0, 0.0]);
    player.set_rotation(90.0);
    player.set_scale(2.0);
    player
        .set_obstacles(&[Obstacle::Outline(Area::Circle { center: [10.0, 120.0], radius: 20.0 })]);
    player.advance(0.75);
    assert_near(player.particles()[0].position, [10.0, 50.0], 0.1);
}
