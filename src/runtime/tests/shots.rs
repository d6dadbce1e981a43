//! What a shooter asks of a player: beams that hit, many targets, regions, cancels and snapshots.

use super::random_presets::{compile, random_preset};
use super::*;
use crate::{Area, EventKind, Obstacle};

fn circle(center: [f32; 2], radius: f32) -> Area {
    Area::Circle { center, radius }
}

fn missiles(count: u32, targeting: &str) -> Player {
    let fields = format!(
        r#"lifetime: 9, targeting: ({targeting}), ballistic: Homing(target: "foe", travel: (speed: 100), turn_rate: 9000, radius: 2)"#
    );
    let mut player = burst_in(r#"targets: {"foe": (0, 0)},"#, count, &fields);
    player.record_events(true);
    player.set_targets("foe", &[(7, [0.0, 300.0]), (8, [100.0, 0.0])]).unwrap();
    player
}

fn reached(player: &mut Player) -> Vec<Option<u64>> {
    for _ in 0..50 {
        player.advance(0.1);
    }
    player.drain_events().filter(|it| it.kind == EventKind::Arrival).map(|it| it.target).collect()
}

#[test]
fn missiles_take_the_nearest_or_are_shared_out() {
    assert_eq!(reached(&mut missiles(2, "")), [Some(8), Some(8)]);
    assert_eq!(reached(&mut missiles(2, "choose: InTurn")), [Some(8), Some(7)]);
}

#[test]
fn a_missile_whose_target_is_gone_takes_another_or_flies_on() {
    for (targeting, expected) in [("", vec![Some(7)]), ("retarget: false", vec![])] {
        let mut player = missiles(1, targeting);
        player.advance(0.5);
        player.set_targets("foe", &[(7, [0.0, 300.0])]).unwrap();
        assert_eq!(reached(&mut player), expected);
        for it in player.particles().iter() {
            assert_near(it.position, [550.0, 0.0], 0.1);
        }
    }
}

#[test]
fn a_beam_hits_along_its_length_and_stops_at_a_wall() {
    let mut player = effect(
        r#"targets: {"tip": (400, 0)}, emitters: [
        (emission: (bursts: [(count: 1)]), size: (start: 10), beam: (to: "tip", blocked: true), hitbox: (strips: true)),
        (emission: (bursts: [(count: 1)]), ballistic: TwoPoint(target: Named("tip"), easing: Instant))]"#,
    )
    .play();
    let touches =
        |player: &mut Player, at| player.hits(circle(at, 2.0)).iter().any(|it| it.emitter == 0);
    player.advance(0.1);
    assert!(touches(&mut player, [300.0, 6.0]) && !touches(&mut player, [300.0, 9.0]));
    player.set_obstacles(&[Obstacle::Line { from: [200.0, -50.0], to: [200.0, 50.0] }]);
    player.advance(0.1);
    player.advance(0.1);
    assert!(touches(&mut player, [150.0, 0.0]) && !touches(&mut player, [300.0, 0.0]));
    assert_near(player.particles()[1].position, [200.0, 0.0], 0.01);
}

#[test]
fn a_trail_hits_only_if_it_is_asked_to() {
    for (strips, count) in [(false, 0), (true, 1)] {
        let mut player = burst(
            1,
            &format!(
                "lifetime: 2, ballistic: Polar(travel: (speed: 200)), trail: (lifetime: 0.8), hitbox: (strips: {strips})"
            ),
        );
        for _ in 0..60 {
            player.advance(1.0 / 60.0);
        }
        assert_eq!(player.hits(circle([100.0, 0.0], 2.0)).len(), count);
    }
}

#[test]
fn bullets_die_on_leaving_the_region_and_may_come_in_from_outside() {
    let mut player =
        burst(1, "position: (-200, 0), lifetime: 9, ballistic: Polar(travel: (speed: 100))");
    player.set_region(Some(Area::Rectangle { center: [0.0; 2], size: [200.0; 2] }), None).unwrap();
    let counts = [(); 4].map(|()| {
        for _ in 0..9 {
            player.advance(0.1);
        }
        player.live_count()
    });
    assert_eq!(counts, [1, 1, 1, 0]);
}

#[test]
fn a_cancel_turns_bullets_into_items_and_old_age_does_not() {
    let child = |on: &str| {
        format!(
            r#"(parent: (emitter: "bullets", on: {on}), emission: (bursts: [(count: 1)]), lifetime: 9)"#
        )
    };
    let bullets = r#"(name: "bullets", emission: (bursts: [(count: 4)]), hitbox: (), ballistic: Polar(travel: (speed: 100), direction: (law: Ring)))"#;
    let mut player =
        effect(&format!("emitters: [{bullets}, {}, {}]", child("Cancel"), child("Death"))).play();
    player.advance(0.5);
    assert_eq!(player.cancel(Some(circle([50.0, 0.0], 10.0)), None).unwrap(), 1);
    player.advance(1.0);
    assert_eq!(player.particles().iter().map(|it| it.emitter).collect::<Vec<_>>(), [1, 2, 2, 2]);
    assert_near(player.particles()[0].position, [50.0, 0.0], 0.01);
}

#[test]
fn a_handle_moves_and_stops_its_own_trigger_alone() {
    let mut player = effect("emitters: [(space: Local, emission: (rate: 10), lifetime: 9)]").play();
    player.stop_emitting();
    let [first, _] = [0.0, 50.0].map(|x| {
        player.trigger([x, 0.0]).unwrap();
        player.last_trigger().unwrap()
    });
    player.advance(0.25);
    assert!(player.move_trigger(first, [0.0, 80.0]) && player.stop_trigger(first));
    player.advance(2.0);
    let count =
        |player: &mut Player, at| player.particles().iter().filter(|it| it.position == at).count();
    assert_eq!([count(&mut player, [0.0, 80.0]), count(&mut player, [50.0, 0.0])], [3, 10]);
    player.advance(20.0);
    assert!(!player.stop_trigger(first));
}

#[test]
fn a_restored_player_goes_on_with_the_same_bits_and_allocates_nothing() {
    for seed in 0..60 {
        let effect = compile(&random_preset(seed)).unwrap();
        let play_on = |player: &mut Player| {
            _ = player.trigger([9.0, 9.0]);
            for name in effect.signals() {
                _ = player.signal(name);
            }
            player.set_targets("n0", &[(1, [90.0, 0.0]), (2, [0.0, player.time() as f32])]).ok();
            for _ in 0..6 {
                player.advance(0.05);
            }
            _ = player.cancel(Some(circle([0.0; 2], 20.0)), None);
            let events: Vec<_> = player.drain_events().collect();
            format!("{events:?} {:?}", player.particles())
        };
        let mut player = effect.play();
        player.record_events(true);
        play_on(&mut player);
        let saved = player.clone();
        let first = play_on(&mut player);
        player.clone_from(&saved);
        assert!(play_on(&mut player) == first, "seed {seed}");
        assert_eq!(
            allocation_counter::measure(|| player.clone_from(&saved)).count_total,
            0,
            "seed {seed}"
        );
    }
}
