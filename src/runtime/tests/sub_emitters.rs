//! Sub-emitters.

use super::*;

/// A red ball of size 32 flies right at 100 px/s, arrives at 0.5 s and dies at 1 s.
fn family(children: &str) -> Player {
    let ball = "(name: \"ball\", emission: (bursts: [(count: 1)]), ballistic: Polar(travel: (speed: 100)), \
                timing: (duration: 0.5), size: (start: 32), color: (start: \"#ff0000\"))";
    effect(&format!("emitters: [{children}, {ball}]")).play()
}

fn child(link: &str, rest: &str) -> String {
    format!("(parent: (emitter: \"ball\", {link}), lifetime: 5, {rest})")
}

const ONE: &str = "emission: (bursts: [(count: 1)])";

#[test]
fn each_moment_starts_its_children_at_the_parents_place() {
    let children =
        ["Birth", "Arrival", "Death", "Death"].map(|moment| child(&format!("on: {moment}"), ONE));
    let found: Vec<_> =
        at(&mut family(&children.join(",")), 2.0).iter().map(|p| (p.age, p.position[0])).collect();
    assert_eq!(found, [(2.0, 0.0), (1.5, 50.0), (1.0, 50.0), (1.0, 50.0)]);
}

#[test]
fn a_child_is_a_whole_emitter() {
    let mut player = family(&child(
        "on: Death",
        "start: 0.5, duration: 0.5, position: (0, 7), emission: (rate: 4, bursts: [(time: 0.1, count: 1)])",
    ));
    let found: Vec<_> = at(&mut player, 3.0).iter().map(|p| (p.age, p.position)).collect();
    assert_eq!(found, [1.5, 1.4, 1.25].map(|age| (age, [50.0, 7.0])));
}

#[test]
fn a_child_follows_a_flight_and_inherits() {
    let link = "on: Flight, inherit_color: true, inherit_size: true";
    let all = at(
        &mut family(&child(
            link,
            "emission: (rate: 5), size: (start: 3), velocity: (inherit: -0.1)",
        )),
        2.0,
    );
    assert_eq!(all.len(), 5);
    assert_near(all[1].position, [20.0 - 10.0 * 1.8, 0.0], 0.01);
    assert_near(all[4].position, [50.0, 0.0], 0.01);
    assert_eq!((all[1].size[0], all[1].color), (6.0, [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn an_effect_is_finished_only_when_its_children_and_trails_are() {
    let mut player =
        family(&child("on: Death", &format!("start: 1, {ONE}, trail: (lifetime: 0.5)")));
    // The ball dies at 1 s, the child lives from 2 s to 7 s, and its trail lasts until 7.5 s.
    for _ in 0..30 {
        assert!(!player.is_finished(), "at {}", player.time());
        player.advance(0.25);
    }
    assert!(player.is_finished());
}

#[test]
fn a_cycle_is_refused_with_its_path() {
    let text = "(version: 1, emitters: [(name: \"a\", parent: (emitter: \"b\")), (name: \"b\", parent: (emitter: \"a\"))])";
    assert!(Effect::from_ron(text).unwrap_err().to_string().contains("a → b → a"));
}

#[test]
fn a_death_on_a_floor_passes_on_the_speed_of_the_hit() {
    let mut player = effect(
        r#"colliders: {"floor": (shape: Floor(y: 50))}, emitters: [
            (name: "drops", emission: (bursts: [(count: 40)]), shape: Circle(radius: 20),
             ballistic: Polar(travel: (speed: 300), direction: (angle: 90)), collision: (response: Die)),
            (parent: (emitter: "drops", on: Death), emission: (bursts: [(count: 1)]), velocity: (inherit: 1)),
        ]"#,
    )
    .play();
    let children = at(&mut player, 0.5);
    assert_eq!(children.len(), 40);
    for child in children.iter() {
        assert_near(child.velocity, [0.0, 300.0], 0.5);
    }
}
