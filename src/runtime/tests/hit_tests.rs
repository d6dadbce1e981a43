//! Hit tests and kills.

use super::*;
use crate::math::random::mix;
use crate::{Area, Cue};

#[test]
fn a_seek_leaves_no_path_for_a_hit_test() {
    let mut player = burst(
        1,
        "ballistic: Polar(travel: (speed: 600)), size: (start: 2), forces: (max_speed: 900)",
    );
    let mut hits = |x: f32| {
        player.seek(0.5);
        player.hits(Area::Circle { center: [x, 0.0], radius: 5.0 }).len()
    };
    assert_eq!([0.0, 150.0, 300.0].map(&mut hits), [0, 0, 1]);
}

#[test]
fn a_fast_bullet_cannot_tunnel_through_a_hit_test() {
    let mut player = burst(
        1,
        "lifetime: 0.05, ballistic: Polar(travel: (speed: 10000)), size: (start: 10), hitbox: (scale: 0.5)",
    );
    player.advance(1.0 / 15.0);
    let wall = |x, y| Area::Rectangle { center: [x, y], size: [1.0, 20.0] };
    assert_eq!(player.hits(wall(300.0, 12.4)).len(), 1);
    assert_eq!(player.hits(wall(300.0, 12.6)).len(), 0);
    assert_eq!(player.hits(wall(510.0, 0.0)).len(), 0, "it died at 500 px");
    let id = player.hits(wall(300.0, 0.0))[0].id;
    player.kill(id);
    assert!(player.hits(wall(300.0, 0.0)).is_empty());
}

fn touches(player: &mut Player, center: [f32; 2]) -> bool {
    !player.hits(Area::Circle { center, radius: 0.0 }).is_empty()
}

#[test]
fn a_hitbox_lies_where_its_sprite_is_drawn() {
    // The pivot is at the right edge, so the sprite reaches from 100 px to the left of it.
    let arrow = |shape: &str, more: &str| {
        burst(
            1,
            &format!(
                "size: (start: 100, height: 20), sprite: (pivot: (1, 0.5)), hitbox: (shape: {shape}), {more}"
            ),
        )
    };
    let along_x = |player: &mut Player, xs: [f32; 4]| xs.map(|x| touches(player, [x, 0.0]));
    assert_eq!(
        along_x(&mut arrow("Rectangle", ""), [-101.0, -99.0, -1.0, 1.0]),
        [false, true, true, false]
    );
    assert_eq!(
        along_x(&mut arrow("Circle", ""), [-61.0, -59.0, -41.0, -39.0]),
        [false, true, true, false]
    );
    let mut turned = arrow("Rectangle", "rotation: (start: 90)");
    turned.set_scale(2.0);
    assert!(touches(&mut turned, [19.0, -199.0]) && !touches(&mut turned, [21.0, -100.0]));
    let mut mirrored = arrow("Rectangle", "");
    mirrored.set_mirrored(true);
    assert_eq!(along_x(&mut mirrored, [-1.0, 1.0, 99.0, 101.0]), [false, true, true, false]);
}

#[test]
fn a_labels_hitbox_is_on_its_middle() {
    let mut player =
        burst(1, r#"size: (start: 20), text: (strings: ["WWWWWWWW"]), sprite: (pivot: (0, 0))"#);
    let drawn = player.bounds().unwrap();
    assert!(touches(&mut player, [0, 1].map(|n| (drawn.min[n] + drawn.max[n]) / 2.0)));
    assert!(!touches(&mut player, [0.0, 0.0]));
}

#[test]
fn hits_see_what_lived_and_died_within_a_long_step() {
    for records in [false, true] {
        let mut player = looping(
            "emission: (rate: 20), lifetime: 0.5, ballistic: Polar(travel: (speed: 400)), size: (start: 2)",
        );
        player.record_events(records);
        player.advance(5.0);
        // One is born every 0.05 s and takes 0.25 s to the wall, so those from 0 to 4.75 s reach it.
        assert_eq!(
            player.hits(Area::Rectangle { center: [100.0, 0.0], size: [1.0, 9.0] }).len(),
            96
        );
    }
}

#[test]
fn hits_are_those_that_a_look_at_each_particle_gives() {
    let mut player = burst(
        900,
        "shape: Circle(radius: 400), size: (start: (1, 60)), ballistic: Polar(travel: (speed: 50))",
    );
    player.seek(0.5);
    let mut found = 0;
    for n in 0..300 {
        let random = |part: u64, top: u64| (mix(n, part) % top) as f32;
        let center = [random(0, 900) - 450.0, random(1, 900) - 450.0];
        let radius = random(2, 80);
        if n % 50 == 20 {
            player.trigger(Cue::at(center)).unwrap();
        }
        let near = |p: &&Particle| distance(p.position, center) <= p.radius + radius;
        let expected: Vec<Particle> = player.particles().iter().filter(near).copied().collect();
        assert_eq!(player.hits(Area::Circle { center, radius }), expected, "query {n}");
        assert!(expected.iter().take(2).all(|particle| player.kill(particle.id)));
        found += expected.len();
    }
    assert!(found > 5000, "{found}");
}

#[test]
fn every_particle_can_be_killed_once_in_any_order() {
    let mut player = effect(
        r#"emitters: [(name: "a", emission: (bursts: [(count: 3000)])),
        (parent: (emitter: "a", on: Death), emission: (bursts: [(count: 1)]))]"#,
    )
    .play();
    for left in [3000, 0] {
        let mut ids: Vec<u64> = player.particles().iter().map(|particle| particle.id).collect();
        ids.sort_by_key(|id| mix(*id, 0));
        assert!(ids.iter().all(|id| player.kill(*id)) && !ids.iter().any(|id| player.kill(*id)));
        assert_eq!(player.live_count(), left);
    }
}
