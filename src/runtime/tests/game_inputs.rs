//! What a game does to a player.

use super::*;
use crate::EventKind;

#[test]
fn a_moving_effect_leaves_an_even_line_and_a_teleport_leaves_none() {
    let mut player = looping("emission: (rate: 600)");
    player.advance(1.0 / 15.0);
    for frame in 1..=6 {
        player.set_position([frame as f32 * 200.0, 0.0]);
        player.advance(1.0 / 15.0);
    }
    let line = &player.particles()[40..];
    assert_eq!(line.len(), 241);
    assert!(line.windows(2).all(|w| (w[1].position[0] - w[0].position[0] - 5.0).abs() < 0.01));
    player.teleport([5000.0, 0.0]);
    player.advance(1.0 / 15.0);
    assert!(player.particles().iter().all(|p| p.position[0] <= 1200.0 || p.position[0] == 5000.0));
}

#[test]
fn a_new_player_starts_where_it_is_put() {
    let mut player = looping("emission: (rate: 100, bursts: [(count: 3)])");
    player.set_position([400.0, 300.0]);
    player.advance(0.1);
    assert!(player.particles().iter().all(|p| p.position == [400.0, 300.0]));
}

#[test]
fn everything_follows_the_pose_and_the_tint() {
    let mut player = burst(
        1,
        "position: (10, 0), velocity: (gravity: (0, 80)), rotation: (start: 20), space: Local",
    );
    player.advance(0.5);
    player.set_position([100.0, 0.0]);
    player.set_rotation(90.0);
    player.set_scale(2.0);
    player.set_mirrored(true);
    player.set_tint([1.0, 0.0, 1.0, 0.2]);
    player.set_scale(f32::NAN);
    let sprite = player.batches().next().unwrap().instances()[0];
    // (10, 10) mirrors to (−10, 10), doubles, and turns to (−20, −20).
    assert_eq!((sprite.position, sprite.size), ([80.0, -20.0], [-32.0, 32.0]));
    assert_eq!((sprite.rotation, sprite.color), (70.0, [255, 0, 255, 51]));
}

#[test]
fn stopping_lets_particles_finish_and_clearing_does_not() {
    let mut player = looping("emission: (rate: 10)");
    player.advance(3.0);
    player.clear();
    assert_eq!(player.live_count(), 0);
    player.advance(0.5);
    player.stop_emitting();
    player.advance(0.95);
    assert!(player.live_count() == 1 && !player.is_finished());
    player.advance(0.05);
    assert!(player.is_finished());
    player.restart();
    assert!(!player.is_finished() && player.live_count() == 1);
}

#[test]
fn a_hundred_triggers_give_a_hundred_bursts_until_the_budget_runs_out() {
    let mut player = burst(10, "size: (start: (1, 99))");
    player.stop_emitting();
    player.set_trigger_budget(1005);
    player.advance(0.3);
    for n in 0..100 {
        player.trigger([n as f32, 0.0]).unwrap();
    }
    assert_eq!(player.trigger([0.0; 2]).unwrap_err().budget, 1005);
    player.advance(0.5);
    let all = player.particles().to_vec();
    assert!((0..100).all(|n| all.iter().filter(|p| p.position[0] == n as f32).count() == 10));
    assert!(all.len() == 1000 && all[0].size != all[10].size);
    player.advance(0.6);
    assert!(player.is_finished() && player.trigger([0.0; 2]).is_ok());
    assert_eq!(at(&mut player, 0.5).len(), 10);
}

#[test]
fn birth_arrival_and_death_come_once_each_and_only_from_playing() {
    for fps in [1.0, 7.0, 144.0] {
        let mut player = burst(1, "lifetime: 0.7, ballistic: TwoPoint(target: Relative(50, 0))");
        player.record_events(true);
        let mut heard = Vec::new();
        while player.time() < 2.0 {
            player.advance(1.0 / fps);
            heard.extend(
                player.drain_events().map(|event| (event.kind, event.time, event.position[0])),
            );
        }
        assert_eq!(
            heard,
            [
                (EventKind::Birth, 0.0, 0.0),
                (EventKind::Arrival, 0.7, 50.0),
                (EventKind::Death, 0.7, 50.0)
            ]
        );
        player.seek(0.5);
        let id = player.particles()[0].id;
        assert!(player.drain_events().next().is_none() && player.kill(id));
        player.advance(1.0);
        assert_eq!(
            player.drain_events().map(|event| (event.kind, event.time)).collect::<Vec<_>>(),
            [(EventKind::Death, 0.5)]
        );
    }
}

#[test]
fn particles_inherit_the_velocity_that_the_game_states() {
    let mut player = looping("emission: (rate: 240), lifetime: 0.5, velocity: (inherit: 1)");
    player.set_velocity(Some([300.0, 0.0]));
    for frame in 1..=144 {
        player.set_position([(frame * 60 / 144) as f32 * 5.0, 0.0]);
        player.advance(1.0 / 144.0);
    }
    assert_eq!(player.live_count(), 120);
    assert!(player.particles().iter().all(|p| distance(p.velocity, [300.0, 0.0]) < 0.01));
}

#[test]
fn gravity_can_stay_down_while_the_effect_turns() {
    for more in ["", "space: Local", "forces: (max_speed: 900)"] {
        for mirrored in [false, true] {
            let mut player = burst(
                1,
                &format!(
                    "ballistic: Polar(travel: (speed: 100)), velocity: (gravity: (0, 80)), {more}"
                ),
            );
            player.set_rotation(90.0);
            player.set_mirrored(mirrored);
            player.set_world_gravity(true);
            // It is fired straight down, or up in the mirror, and falls by 80 × 0.5² / 2.
            assert_near(place(&mut player, 0.5), [0.0, if mirrored { -40.0 } else { 60.0 }], 0.05);
        }
    }
}

#[test]
fn shifting_the_world_moves_everything_and_changes_nothing_else() {
    let effect = effect(
        r#"looping: true, targets: {"t": (0, 0)}, emitters: [
        (name: "a", emission: (rate: 30), velocity: (gravity: (0, 400), inherit: 1), collision: (), trail: ()),
        (parent: (emitter: "a", on: Collision), emission: (rate: 20), space: Local),
        (parent: (emitter: "a", on: Birth), emission: (rate: 5), ballistic: TwoPoint(target: Named("t")))]"#,
    );
    let [mut still, mut shifted] = [[0.0, 0.0], [512.0, -256.0]].map(|[x, y]| {
        let mut player = effect.play();
        player.set_target("t", [90.0, 0.0]);
        player.set_obstacles(&[crate::Obstacle::Line { from: [-99.0, 30.0], to: [99.0, 30.0] }]);
        player.advance(0.5);
        player.shift_world([x, y]);
        player.advance(0.4);
        player
    });
    assert!(still.live_count() > 60 && still.live_count() == shifted.live_count());
    for (a, b) in still.particles().iter().zip(shifted.particles()) {
        assert_near(b.position, [a.position[0] + 512.0, a.position[1] - 256.0], 0.01);
    }
}

#[test]
fn another_effect_takes_over_the_time_the_pose_the_targets_and_a_stop() {
    let aimed = |targets: &str, speed: u32| {
        effect(&format!(
            r#"looping: true, targets: {{{targets}}}, emitters: [(emission: (rate: 10),
            ballistic: Polar(travel: (speed: {speed}), direction: (aim: "t")))]"#
        ))
    };
    let mut player = aimed(r#""t": (1, 0)"#, 10).play();
    let new = aimed(r#""a": (0, 0), "t": (1, 0)"#, 100);
    assert!(new.targets().eq(["a", "t"]));
    player.set_position([5.0, 0.0]);
    player.set_target("t", [5.0, 900.0]);
    player.advance(0.25);
    player.stop_emitting();
    player.advance(0.25);
    player.set_effect(&new);
    assert_eq!((player.time(), player.live_count()), (0.5, 3));
    assert_near(player.particles()[0].position, [5.0, 50.0], 1e-3);
    player.advance(0.71);
    assert!(player.is_finished());
}

#[test]
fn bounds_hold_the_corners_of_turned_sprites() {
    let mut player = burst(1, "position: (10, 0), size: (start: 20), rotation: (start: 45)");
    let bounds = player.bounds().unwrap();
    let half = 200.0_f32.sqrt();
    assert_near(bounds.min, [10.0 - half, -half], 1e-3);
    assert_near(bounds.max, [10.0 + half, half], 1e-3);
    player.advance(2.0);
    assert_eq!(player.bounds(), None);
}
