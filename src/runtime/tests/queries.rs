//! A question changes nothing, wherever the game asks it.

use super::determinism::{generated, state};
use super::*;
use crate::math::random::mix;
use crate::{Area, Event, Obstacle};

#[test]
fn two_aimed_triggers_in_a_frame_each_keep_their_target() {
    let aimed = r#"ballistic: Polar(travel: (speed: 100), direction: (aim: "aim"))"#;
    let mut player = burst_in(r#"targets: {"aim": (1, 0)},"#, 1, aimed);
    player.stop_emitting();
    for target in [[0.0, 9.0], [-9.0, 0.0]] {
        player.set_target("aim", target);
        player.trigger([0.0; 2]).unwrap();
    }
    player.advance(0.5);
    assert_near(player.particles()[0].position, [0.0, 50.0], 1e-3);
    assert_near(player.particles()[1].position, [-50.0, 0.0], 1e-3);
}

/// One of a game's calls. A kill takes a particle that a copy of the player names.
fn call(player: &mut Player, choice: u64) {
    let number = |part: u64| (mix(choice, part) % 200) as f32 - 100.0;
    let point = [number(0), number(1)];
    let target = player.effect().targets().next().map(str::to_owned).unwrap_or_default();
    let effect = player.effect().clone();
    match choice % 26 {
        0 | 1 => player.set_position(point),
        2 => player.teleport(point),
        3 => player.set_rotation(number(0)),
        4 => player.set_scale(1.0 + number(0) / 200.0),
        5 | 6 => _ = player.set_target(&target, point),
        7 | 8 => _ = player.trigger(point),
        9 => player
            .set_obstacles(&[Obstacle::Line { from: [-500.0, number(0)], to: [500.0, number(1)] }]),
        10 => player.clone().particles().iter().step_by(3).for_each(|p| _ = player.kill(p.id)),
        11 => player.record_events(number(0) > -50.0),
        12 => player.set_velocity(Some(point)),
        13 => player.set_world_gravity(number(0) > 0.0),
        14 => player.shift_world(point),
        15 if number(0) > 30.0 => player.stop_emitting(),
        16 if number(0) > 30.0 => player.clear(),
        17 if number(0) > 0.0 => player.restart(),
        18 if number(0) > 50.0 => player.seek(number(1).abs() / 50.0),
        19 => _ = player.set_parameter("n0", number(0) / 50.0),
        20 => effect.signals().take(1).for_each(|name| _ = player.signal(name)),
        21 => player.set_emitting(number(0) > -30.0),
        22 => _ = player.set_emitter_enabled("n1", number(0) > 0.0),
        _ => player.advance(number(0).abs() / 400.0),
    }
}

const EVERYWHERE: Area = Area::Circle { center: [0.0; 2], radius: 150.0 };

fn ask(player: &mut Player, choice: u64) {
    match choice % 6 {
        0 => _ = player.live_count(),
        1 => _ = player.particles(),
        2 => _ = player.hits(EVERYWHERE),
        3 => _ = player.bounds(),
        4 => _ = player.kill(u64::MAX),
        _ => {}
    }
}

#[test]
fn questions_among_a_games_calls_change_nothing() {
    let mut particles = 0;
    let mut events = 0;
    for seed in 400..520 {
        let (effect, text) = generated(seed);
        let [quiet, asking] = [false, true].map(|asks| {
            let mut player = effect.play();
            player.record_events(true);
            let mut finished = Vec::new();
            for n in 0..seed % 14 + 2 {
                if asks {
                    ask(&mut player, mix(seed + 1, n));
                }
                call(&mut player, mix(seed, n));
                finished.push(player.is_finished());
            }
            let heard: Vec<Event> = player.drain_events().collect();
            (state(&mut player), player.hits(EVERYWHERE).to_vec(), heard, finished)
        });
        assert!(quiet == asking, "seed {seed}: {text}");
        particles += quiet.0.0.len();
        events += quiet.2.len();
    }
    assert!(particles > 1000 && events > 1000, "{particles} {events}");
}

#[test]
fn a_new_player_can_be_placed_after_a_question_and_its_births_are_heard_once() {
    let mut player = burst(3, "");
    player.record_events(true);
    assert_eq!(player.drain_events().count(), 3);
    player.set_position([7.0, 0.0]);
    player.advance(0.1);
    assert_eq!((player.particles()[0].position, player.drain_events().count()), ([7.0, 0.0], 0));
}
