//! Repeats, mirrors, parts and steering.

use super::*;
use std::f32::consts::PI;

fn places(player: &mut Player, time: f64) -> Vec<[f32; 2]> {
    at(player, time).iter().map(|particle| particle.position).collect()
}

#[track_caller]
fn assert_has(found: &[[f32; 2]], expected: &[[f32; 2]]) {
    let has = |place: &[f32; 2]| found.iter().any(|it| distance(*it, *place) < 0.05);
    assert!(
        found.len() == expected.len() && expected.iter().all(has),
        "{found:?}, and not {expected:?}"
    );
}

fn phased(count: u32, phases: &str) -> Player {
    let fields = format!("lifetime: 9, ballistic: Phases(phases: [{phases}])");
    burst_in(r#"targets: {"player": (100, 300)},"#, count, &fields)
}

const EAST: &str = "(ballistic: Polar(travel: (speed: 100)), duration: 1)";

#[test]
fn repeats_nest_and_add_their_steps() {
    let mut player = effect(
        r##"emitters: [(lifetime: 9, ballistic: Polar(travel: (speed: 100)),
        color: (palette: ["#f00", "#00f"], pick: Repeat(2)),
        emission: (bursts: [(count: 1, speed: 10, offset: (1, 2),
            repeats: [(count: 2, speed: 50), (count: 2, interval: 0.5, turn: 90, offset: (7, 0))])]))]"##,
    )
    .play();
    assert_has(&places(&mut player, 1.0), &[[111.0, 2.0], [161.0, 2.0], [8.0, 57.0], [8.0, 82.0]]);
    let reds: Vec<_> = player.particles().iter().map(|it| it.color[0]).collect();
    assert_eq!(reds, [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn formulas_read_the_repeat_and_the_parent() {
    let mut player = effect(
        r#"emitters: [(name: "a", emission: (bursts: [(count: 2)]), lifetime: 0.1),
        (parent: (emitter: "a"), emission: (bursts: [(count: 1, repeats: [(count: 2)])]),
         ballistic: Cartesian(x: (formula: "return 10 * p.repeat1"), y: (formula: "return 7 * p.parent")))]"#,
    )
    .play();
    assert_has(&places(&mut player, 0.5), &[[0.0, 0.0], [10.0, 0.0], [0.0, 7.0], [10.0, 7.0]]);
}

#[test]
fn a_mirror_is_a_copy_that_aims_at_the_same_target() {
    let mut plain = burst(
        1,
        "mirror: true, position: (30, 5), ballistic: Polar(travel: (speed: 100), direction: (angle: 60))",
    );
    assert_has(&places(&mut plain, 0.5), &[[55.0, 48.3], [-55.0, 48.3]]);
    let aimed = r#"mirror: true, position: (30, 0), ballistic: Polar(travel: (speed: 100), direction: (aim: "it"))"#;
    let mut aimed = burst_in(r#"targets: {"it": (30, 80)},"#, 1, aimed);
    assert_has(&places(&mut aimed, 0.5), &[[30.0, 50.0], [0.0, 40.0]]);
}

#[test]
fn a_driven_count_gives_every_row_the_same_whole_fan() {
    let mut player = effect(
        r#"parameters: {"hard": Number(value: 0.6)}, emitters: [(lifetime: 9,
        emission: (bursts: [(count: 5, cycles: 4)]), drives: [(by: Parameter("hard"), property: Count)],
        ballistic: Polar(travel: (speed: 100), direction: (law: Fan, spread: 180)))]"#,
    )
    .play();
    assert_has(&places(&mut player, 0.05), &[[0.0, -5.0], [5.0, 0.0], [0.0, 5.0]]);
    assert_eq!(at(&mut player, 0.5).len(), 12);
}

#[test]
fn a_signal_ends_one_part_and_starts_the_next_as_a_loop() {
    let part = |starts: &str| {
        format!("(starts: {starts}, emission: (bursts: [(count: 1)]), lifetime: 0.5)")
    };
    let fields =
        format!("looping: true, emitters: [{}, {}]", part("FirstPart"), part(r#"Part("next")"#));
    let mut player = effect(&fields).play();
    let alive = |player: &mut Player, step: f64| {
        player.advance(step);
        player.particles().iter().map(|it| it.emitter).collect::<Vec<_>>()
    };
    assert_eq!(alive(&mut player, 1.2), [0]);
    player.signal("next").unwrap();
    assert_eq!(alive(&mut player, 0.1), [0, 1]);
    assert_eq!(alive(&mut player, 3.0), [1]);
}

#[test]
fn steering_follows_an_arc_and_changes_speed_evenly() {
    // A quarter of a circle in 1 s at 100 px/s has a radius of 200/π.
    let mut turning = phased(
        1,
        &format!(
            "{EAST}, (ballistic: Steer(turn: 90), duration: 1), (ballistic: Steer(speed: 0), duration: 2)"
        ),
    );
    let radius = 200.0 / PI;
    assert_near(place(&mut turning, 2.0), [100.0 + radius, radius], 0.01);
    assert_near(place(&mut turning, 3.0), [100.0 + radius, radius + 75.0], 0.01);
    assert_near(at(&mut turning, 3.0)[0].velocity, [0.0, 50.0], 0.01);
}

#[test]
fn a_later_aim_is_taken_as_its_phase_starts() {
    for aimed in
        [r#"Steer(aim: "player")"#, r#"Polar(travel: (speed: 100), direction: (aim: "player"))"#]
    {
        let mut player = phased(1, &format!("{EAST}, (ballistic: {aimed}, duration: 5)"));
        player.advance(0.5);
        player.set_target("player", [100.0, -300.0]);
        player.advance(0.25);
        player.advance(0.75);
        player.set_target("player", [900.0, 0.0]);
        player.advance(0.5);
        assert_near(player.particles()[0].position, [100.0, -100.0], 0.01);
    }
}

#[test]
fn homing_can_end_and_steering_goes_on_from_it() {
    let homing = r#"(ballistic: Homing(target: "player", travel: (speed: 100), turn_rate: 9000), duration: 1)"#;
    let mut player =
        phased(1, &format!("{EAST}, {homing}, (ballistic: Steer(speed: 0), duration: 1)"));
    assert_near(place(&mut player, 4.0), [100.0, 150.0], 2.0);
}

#[test]
fn a_full_lead_hits_a_moving_target() {
    let shot = r#"start: 0.5, lifetime: 9, ballistic: Polar(travel: (speed: 50), direction: (aim: "it", lead: 1))"#;
    let mut player = burst_in(r#"targets: {"it": (0, 0)},"#, 1, shot);
    // At 0.5 s it is at (0, 40), so the two meet at (30, 40) a second later.
    for frame in 0..=90_u8 {
        player.set_target("it", [f32::from(frame) / 2.0 - 15.0, 40.0]);
        player.advance(if frame == 0 { 0.0 } else { 1.0 / 60.0 });
    }
    assert_near(player.particles()[0].position, [30.0, 40.0], 1.0);
}

#[test]
fn a_throw_has_its_height_or_its_gravity_and_lands() {
    // A gravity of 800 px/s² rises 100 px in half a second.
    for easing in ["ThrowHeight(100)", "ThrowGravity(800)"] {
        let flight = format!(
            "lifetime: 2, timing: (duration: 1), ballistic: TwoPoint(target: Relative(200, 0), easing: {easing})"
        );
        let mut player = burst(1, &flight);
        assert_near(place(&mut player, 0.5), [100.0, -100.0], 0.01);
        assert_near(place(&mut player, 1.0), [200.0, 0.0], 0.01);
    }
}

#[test]
fn a_phase_has_its_own_stagger() {
    let south = "(ballistic: Polar(travel: (speed: 100), direction: (angle: 90)), duration: 2, stagger: 0.25)";
    let mut player = phased(3, &format!("{EAST}, {south}"));
    assert_has(&places(&mut player, 1.4), &[[100.0, 40.0], [100.0, 15.0], [100.0, 0.0]]);
}
