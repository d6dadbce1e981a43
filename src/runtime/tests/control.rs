//! Signals, stops and switches.

use super::*;
use crate::{Cue, EventKind, SignalError};

fn counts<const N: usize>(player: &mut Player) -> [usize; N] {
    std::array::from_fn(|emitter| {
        player.particles().iter().filter(|p| p.emitter == emitter).count()
    })
}

fn counts_after<const N: usize>(player: &mut Player, seconds: f64) -> [usize; N] {
    player.advance(seconds);
    counts(player)
}

#[test]
fn emission_goes_off_and_on_without_touching_live_particles() {
    let mut player = looping("emission: (rate: 10), lifetime: 5, shape: Circle(radius: 9)");
    let mut whole = player.clone();
    player.advance(0.95);
    player.set_emitting(false);
    assert_eq!(counts_after(&mut player, 1.0), [10]);
    player.set_emitting(true);
    assert_eq!(counts_after(&mut player, 0.5), [15]);
    player.stop_emitting();
    assert_eq!((counts_after(&mut player, 0.5), player.is_emitting()), ([15], false));
    player.set_emitting(true);
    assert_eq!(counts_after(&mut player, 0.5), [20]);
    let all = at(&mut whole, 3.45);
    assert!(player.particles().iter().all(|particle| all.contains(particle)));
}

#[test]
fn an_intro_a_held_loop_and_an_outro_are_one_preset() {
    let one = "lifetime: 100, emission: (bursts: [(count: 1)])";
    let mut player = effect(&format!(r#"looping: true, emitters: [({one}, starts: Once), ({one}, until: "go"), ({one}, starts: On("go")), ({one}, starts: OnStop), ({one}, starts: On("hold"), until: "go")]"#)).play();
    assert_eq!(player.effect().signals().collect::<Vec<_>>(), ["go", "hold"]);
    assert_eq!(counts_after(&mut player, 2.5), [1, 3, 0, 0, 0]);
    for _ in 0..2 {
        player.signal("hold").unwrap();
    }
    assert_eq!(counts_after(&mut player, 1.2), [1, 4, 0, 0, 2]);
    player.signal("go").unwrap();
    assert_eq!(counts_after(&mut player, 3.0), [1, 4, 1, 0, 2]);
    for _ in 0..2 {
        player.stop_emitting();
    }
    assert_eq!(counts_after(&mut player, 3.0), [1, 4, 1, 1, 2]);
    assert_eq!(counts_after(&mut player, 100.0), [0; 5]);
    assert!(player.is_finished());
    player.seek(9.5);
    assert_eq!(counts(&mut player), [1, 10, 0, 0, 0]);
    assert!(
        matches!(player.signal("og"), Err(SignalError::Unknown(unknown)) if unknown.known == ["go", "hold"])
    );
}

#[test]
fn signals_follow_the_player_and_have_a_budget() {
    let mut player = looping(r#"starts: On("fire"), emission: (rate: 10)"#);
    player.set_trigger_budget(25);
    for _ in 0..2 {
        player.signal("fire").unwrap();
    }
    assert!(matches!(player.signal("fire"), Err(SignalError::OverBudget(_))));
    player.teleport([70.0, 0.0]);
    player.advance(0.15);
    let places: Vec<f32> = player.particles().iter().map(|particle| particle.position[0]).collect();
    assert_eq!(places, [0.0, 0.0, 70.0, 70.0]);
    player.advance(3.0);
    player.signal("fire").unwrap();
}

#[test]
fn ten_triggers_each_reach_their_own_target() {
    let modes = [
        r#"TwoPoint(target: Named("t"))"#,
        r#"Homing(target: "t", travel: (speed: 900), turn_rate: 2000, radius: 0.5)"#,
    ];
    for mode in modes {
        let mut player = burst_in(r#"targets: {"t": (9, 9)},"#, 1, &format!("ballistic: {mode}"));
        player.stop_emitting();
        player.record_events(true);
        let goal = |n: usize| [40.0 * n as f32, 200.0];
        let mut ids = Vec::new();
        for n in 0..10 {
            player
                .trigger(
                    Cue::at([5.0, 0.0])
                        .rotation(n as f32 * 30.0)
                        .scale(1.5)
                        .targets(&[("t", goal(n))]),
                )
                .unwrap();
            ids.extend(player.drain_events().map(|birth| birth.id));
        }
        player.shift_world([0.0, -200.0]);
        player.advance(1.5);
        let arrivals: Vec<_> =
            player.drain_events().filter(|event| event.kind == EventKind::Arrival).collect();
        assert_eq!(arrivals.len(), 10, "{mode}");
        for arrival in arrivals {
            assert_near(
                arrival.position,
                [goal(ids.iter().position(|id| *id == arrival.id).unwrap())[0], 0.0],
                0.8,
            );
        }
    }
}

#[test]
fn a_trigger_has_its_own_rotation_and_scale() {
    let mut player = burst(1, "ballistic: Polar(travel: (speed: 100))");
    player.trigger(Cue::at([10.0, 0.0]).rotation(90.0).scale(2.0)).unwrap();
    player.advance(0.5);
    assert_near(player.particles()[1].position, [10.0, 100.0], 1e-3);
    assert_eq!(player.particles()[1].size, [32.0; 2]);
    assert!(player.effect().check_cue(&Cue::at([0.0; 2]).targets(&[("none", [0.0; 2])])).is_err());
}

#[test]
fn a_fade_on_stop_ends_endless_particles_and_those_that_are_born_later() {
    let mut player = effect(r#"emitters: [
        (name: "a", endless: true, emission: (bursts: [(count: 1)]), fade_on_stop: 2),
        (parent: (emitter: "a", on: Death), endless: true, emission: (bursts: [(count: 1)]), fade_on_stop: 4)]"#).play();
    player.advance(50.0);
    player.stop_emitting();
    let alphas = [0.5, 2.5].map(|step| {
        player.advance(step);
        player.particles().iter().map(|p| (p.emitter, p.color[3])).collect::<Vec<_>>()
    });
    assert_eq!(alphas, [[(0, 0.75)], [(1, 0.25)]]);
    player.advance(1.0);
    assert!(player.is_finished());
}

#[test]
fn every_shipped_preset_finishes_after_a_stop() {
    for file in std::fs::read_dir("presets").unwrap().flatten() {
        let mut player = crate::load(file.path()).unwrap().play();
        player.seek(1.5);
        player.stop_emitting();
        player.advance(40.0);
        assert!(player.is_finished(), "{file:?}");
    }
}

#[test]
fn emitters_are_switched_in_the_file_and_by_the_game() {
    let text = r#"looping: true, emitters: [(name: "a", emission: (rate: 10), lifetime: 9), (name: "b", enabled: false, emission: (rate: 10), lifetime: 9)]"#;
    let mut player = effect(text).play();
    assert_eq!(counts_after(&mut player, 0.95), [10, 0]);
    player.set_emitter_enabled("a", false).unwrap();
    player.set_emitter_enabled("b", true).unwrap();
    assert_eq!(counts_after(&mut player, 0.5), [10, 5]);
    player.set_effect(&effect(text));
    assert_eq!(counts(&mut player), [0, 15]);
    assert!(player.set_emitter_enabled("c", true).is_err());
}
