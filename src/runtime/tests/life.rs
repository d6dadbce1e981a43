//! The manual's table of what each call does to each kind of emitter, and where calls meet.

use super::*;
use crate::{Area, EventKind};

fn play_to(player: &mut Player, time: f64) {
    player.advance(time - player.time());
}

type Call = fn(&mut Player);

/// Each is made at 0.57 s.
const CALLS: [(&str, Call); 8] = [
    ("nothing", |_| {}),
    ("off", |player| player.set_emitting(false)),
    ("off and on", |player| {
        player.set_emitting(false);
        play_to(player, 0.87);
        player.set_emitting(true);
    }),
    ("stop", Player::stop_emitting),
    ("clear", Player::clear),
    ("signals", |player| ["end", "go"].into_iter().for_each(|it| player.signal(it).unwrap())),
    ("trigger", |player| player.trigger([0.0; 2]).unwrap()),
    ("reload", reload),
];

fn reload(player: &mut Player) {
    player.set_effect(&player.effect().clone());
}

/// An emitter in a loop of 1 s, and how many particles it has at 1.18 s after each of the calls.
/// The signal "go" comes at 0.25 s.
const TABLE: [(&str, [usize; 8]); 8] = [
    ("lifetime: 9, emission: (rate: 10)", [12, 6, 9, 6, 6, 12, 19, 12]),
    (
        "lifetime: 9, emission: (bursts: [(count: 2), (time: 0.7, count: 3)])",
        [7, 2, 4, 2, 5, 7, 9, 7],
    ),
    ("lifetime: 0.5, emission: (population: (count: 5, fill: 0))", [5, 0, 5, 0, 5, 5, 10, 5]),
    ("endless: true, emission: (bursts: [(count: 1)])", [1, 0, 1, 0, 1, 1, 2, 1]),
    (r#"lifetime: 9, emission: (rate: 10), starts: On("go")"#, [10, 4, 7, 4, 6, 17, 10, 10]),
    (r#"lifetime: 9, emission: (rate: 10), until: "end""#, [12, 6, 9, 6, 6, 6, 19, 12]),
    (
        r#"lifetime: 9, emission: (rate: 10), starts: On("go"), until: "end""#,
        [10, 4, 7, 4, 6, 11, 10, 10],
    ),
    ("lifetime: 9, emission: (bursts: [(count: 3)]), starts: OnStop", [0, 0, 0, 3, 0, 0, 0, 0]),
];

fn count_after(emitter: &str, call: impl Fn(&mut Player)) -> usize {
    let listener = r#"(starts: On("go"), until: "end")"#;
    let fields = format!(r#"looping: true, emitters: [(name: "it", {emitter}), {listener}]"#);
    let mut player = effect(&fields).play();
    play_to(&mut player, 0.25);
    player.signal("go").unwrap();
    play_to(&mut player, 0.57);
    call(&mut player);
    play_to(&mut player, 1.18);
    player.live_count()
}

#[test]
fn every_cell_of_the_table_holds() {
    for (emitter, counts) in TABLE {
        assert_eq!(CALLS.map(|(_, call)| count_after(emitter, call)), counts, "{emitter}");
    }
}

#[test]
fn a_reload_keeps_what_each_call_did() {
    for (emitter, counts) in TABLE {
        for ((name, call), count) in CALLS.into_iter().zip(counts) {
            let found = count_after(emitter, |player| {
                call(player);
                play_to(player, 1.0);
                reload(player);
            });
            assert!(found == count || ["off and on", "clear"].contains(&name), "{name}: {emitter}");
        }
    }
}

#[test]
fn one_emitter_is_switched_as_all_are() {
    for (emitter, [_, off, off_and_on, ..]) in TABLE {
        let switch = |player: &mut Player, on| player.set_emitter_enabled("it", on).unwrap();
        assert_eq!(count_after(emitter, |player| switch(player, false)), off, "{emitter}");
        let found = count_after(emitter, |player| {
            switch(player, false);
            play_to(player, 0.87);
            switch(player, true);
        });
        assert_eq!(found, off_and_on, "{emitter}");
    }
}

const LASER: &str =
    r#"name: "core", endless: true, fade_on_stop: 0.1, emission: (bursts: [(count: 1)])"#;

#[test]
fn a_laser_fades_when_it_is_turned_off() {
    let mut player = looping(LASER);
    player.advance(3.0);
    player.set_emitting(false);
    player.advance(0.05);
    assert!((player.particles()[0].color[3] - 0.5).abs() < 0.01);
    player.advance(0.06);
    assert_eq!((player.live_count(), player.is_finished()), (0, false));
}

#[test]
fn a_laser_that_was_off_from_the_start_comes_on() {
    let mut muted = looping(LASER);
    muted.set_emitting(false);
    for mut player in [muted, looping(&format!("{LASER}, enabled: false"))] {
        player.advance(7.0);
        assert_eq!((player.live_count(), player.is_finished()), (0, false));
        player.set_emitting(true);
        player.set_emitter_enabled("core", true).unwrap();
        assert_eq!(player.live_count(), 1);
    }
}

#[test]
fn a_held_weapon_fires_for_ever() {
    let held = r#"starts: On("on"), until: "off""#;
    let mut player = effect(&format!(
        "looping: true, emitters: [({held}, {LASER}), ({held}, emission: (rate: 1000))]"
    ))
    .play();
    player.set_trigger_budget(5000);
    for round in 0..50 {
        player.signal("on").unwrap_or_else(|error| panic!("round {round}: {error}"));
        player.advance(0.01);
        player.signal("off").unwrap();
        player.advance(1.5);
        assert_eq!(player.live_count(), 0);
    }
}

#[test]
fn a_target_that_the_game_has_not_set_moves_with_a_trigger() {
    let mut player = burst_in(
        r#"targets: {"t": (420, -40)},"#,
        1,
        r#"size: (start: 2), sprite: (hidden: true), beam: (to: "t"), ballistic: Still"#,
    );
    player.stop_emitting();
    player.trigger([-200.0, 200.0]).unwrap();
    let bounds = player.bounds().unwrap();
    assert_near([bounds.max[0], bounds.min[1]], [220.0, 160.0], 2.0);
}

#[test]
fn an_effect_that_waits_is_idle_and_not_finished() {
    let mut gun = burst(1, r#"starts: On("fire")"#);
    gun.advance(5.0);
    assert_eq!((gun.is_idle(), gun.is_finished()), (true, false));
    gun.stop_emitting();
    assert!(gun.is_finished());

    let mut unused = burst(1, "enabled: false");
    unused.advance(5.0);
    assert_eq!((unused.is_idle(), unused.is_finished()), (true, false));
}

#[test]
fn an_outro_plays_while_the_emission_is_off_and_always_ends() {
    for until in ["", r#"until: "x""#] {
        let mut player = looping(&format!("starts: OnStop, emission: (rate: 10), {until}"));
        player.record_events(true);
        player.advance(0.5);
        assert!(!player.is_finished());
        player.set_emitting(false);
        player.stop_emitting();
        player.advance(3.1);
        let births = player.drain_events().filter(|event| event.kind == EventKind::Birth).count();
        assert_eq!((births, player.is_finished()), (20, true), "{until}");
    }
}

#[test]
fn one_cycle_has_its_bursts_once_and_then_its_outro() {
    let burst = "emission: (bursts: [(count: 1)]), lifetime: 0.1";
    let effect =
        effect(&format!("looping: true, emitters: [({burst}), (starts: OnStop, {burst})]"));
    for steps in [1, 7, 180] {
        let mut player = effect.play();
        player.record_events(true);
        player.stop_after_cycle();
        for _ in 0..steps {
            player.advance(3.0 / f64::from(steps));
        }
        let births = player.drain_events().filter(|event| event.kind == EventKind::Birth);
        let births: Vec<_> = births.map(|it| (it.emitter, (it.time * 1e3).round())).collect();
        assert_eq!((births, player.is_finished()), (vec![(0, 0.0), (1, 1000.0)], true));
    }
}

#[test]
fn a_time_or_a_place_that_is_not_finite_is_ignored() {
    let mut player = looping("emission: (rate: 10), lifetime: 9");
    player.advance(0.55);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        player.advance(bad);
        player.seek(bad);
        player.set_transform([bad, 0.0], [0.0, bad], [0.0; 2]);
        assert_eq!(player.hits(Area::Circle { center: [bad, 0.0], radius: 5.0 }), []);
        assert_eq!(player.hits(Area::Rectangle { center: [0.0, bad], size: [5.0; 2] }), []);
    }
    player.advance(0.5);
    assert_eq!((player.time(), player.live_count()), (1.05, 11));
}

#[test]
fn a_transform_places_a_point_as_its_matrix_does() {
    let mut player = burst(1, "space: Local, position: (10, 4)");
    let cases = [([0.0, 2.0], [-2.0, 0.0], [92.0, 70.0]), ([-3.0, 0.0], [0.0, 3.0], [70.0, 62.0])];
    for (x_axis, y_axis, expected) in cases {
        player.set_transform(x_axis, y_axis, [100.0, 50.0]);
        assert_near(player.particles()[0].position, expected, 1e-3);
    }
}

#[test]
fn an_emitter_can_list_no_collider() {
    let fall = |collision: &str| {
        let fields = format!(
            "ballistic: Polar(travel: (speed: 200), direction: (angle: 90)), collision: (response: Stick, {collision})"
        );
        place(&mut burst_in(r#"colliders: {"floor": (shape: Floor(y: 50))},"#, 1, &fields), 0.5)
    };
    assert_near(fall(""), [0.0, 50.0], 0.1);
    assert_near(fall("only_listed: true"), [0.0, 100.0], 0.1);
}
