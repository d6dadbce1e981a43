//! Closed-form flights.

use super::*;

const CORNER: &str = "rails: {\"r\": (anchors: [(at: (0, 0)), (at: (100, 0)), (at: (100, 50))])}, targets: {\"t\": (0, 300)},";

#[test]
fn gravity_and_drag_follow_the_linear_drag_law_even_when_drag_is_tiny() {
    for drag in [0.0, 1e-6, 1e-3, 0.3, 0.34, 5.0] {
        let emitter = format!(
            "lifetime: 2, ballistic: Polar(travel: (speed: 300)), velocity: (gravity: (0, 900), drag: {drag})"
        );
        let tau = if drag == 0.0 { 1.5 } else { -libm::expm1(-drag * 1.5) / drag };
        let fallen = if drag == 0.0 { 1.125 } else { (1.5 - tau) / drag };
        assert_near(
            place(&mut burst(1, &emitter), 1.5),
            [(300.0 * tau) as f32, (900.0 * fallen) as f32],
            0.002,
        );
    }
}

#[test]
fn timing_waits_staggers_holds_and_reverses() {
    let timed = |timing: &str| {
        burst(
            3,
            &format!("lifetime: 3, ballistic: Polar(travel: (speed: 100)), timing: ({timing})"),
        )
    };
    let xs = |timing, time| {
        at(&mut timed(timing), time).iter().map(|p| p.position[0].round()).collect::<Vec<_>>()
    };
    assert_eq!(xs("delay: 0.5, stagger: 0.25", 1.0), [50.0, 25.0, 0.0]);
    assert_eq!(xs("stagger: -0.25, duration: 0.8", 1.0), [50.0, 75.0, 80.0]);
    assert_eq!(xs("reverse: true, duration: 1, stagger: 0.5", 0.75), [25.0, 75.0, 100.0]);
    assert_eq!(xs("reverse: true", 1.0), [200.0; 3]);
}

#[test]
fn a_speed_limit_bounds_the_signed_speed() {
    // From 100 px/s it stops after 0.5 s and 25 px.
    let mut player = burst(1, "ballistic: Polar(travel: (speed: 100, accel: -200, min_speed: 0))");
    assert_near(place(&mut player, 0.9), [25.0, 0.0], 1e-4);
}

#[test]
fn guided_flights_ignore_gravity_and_drag() {
    let pulled = "velocity: (gravity: (0, 900), drag: 4)";
    let rail = format!("ballistic: Rail(rail: \"r\", travel: (speed: 240)), {pulled}");
    assert_near(place(&mut burst_in(CORNER, 1, &rail), 0.5), [100.0, 20.0], 1e-3);
    let line = format!("ballistic: TwoPoint(target: Relative(80, 0)), {pulled}");
    assert_near(place(&mut burst(1, &line), 0.5), [40.0, 0.0], 1e-3);
}

#[test]
fn speed_along_a_rail_is_even_however_its_anchors_are_spaced() {
    let rails = "rails: {\"r\": (anchors: [(at: (0, 0), leave: (1, 0)), (at: (3, 0), enter: (-1, 0), leave: (290, 0)), (at: (400, 300), enter: (0, -5))])},";
    let emitter = "ballistic: Rail(rail: \"r\", travel: (speed: 500)), timing: (stagger: 0.004)";
    let all = at(&mut burst_in(rails, 240, emitter), 0.96);
    assert!(
        all.windows(2).all(|w| (distance(w[0].position, w[1].position) / 2.0 - 1.0).abs() < 0.005)
    );
}

#[test]
fn a_rail_ends_by_stopping_looping_turning_back_or_dying() {
    let ending = |rule: &str| {
        burst_in(
            CORNER,
            1,
            &format!(
                "ballistic: Rail(rail: \"r\", travel: (speed: 200), at_end: {rule}), rotation: (face_motion: true)"
            ),
        )
    };
    let stopped = at(&mut ending("Stop"), 0.9)[0];
    assert_eq!(
        (stopped.position, stopped.rotation, stopped.velocity),
        ([100.0, 50.0], 90.0, [0.0; 2])
    );
    assert_near(place(&mut ending("Loop"), 0.9), [30.0, 0.0], 1e-3);
    assert_eq!(at(&mut ending("Loop"), 0.7505)[0].rotation, 0.0);
    assert_near(place(&mut ending("PingPong"), 0.9), [100.0, 20.0], 1e-3);
    assert_eq!((at(&mut ending("Die"), 0.749).len(), at(&mut ending("Die"), 0.75).len()), (1, 0));
    let band = at(
        &mut burst_in(
            CORNER,
            500,
            "ballistic: Rail(rail: \"r\", travel: (speed: 100), spread: 20)",
        ),
        0.5,
    );
    assert!(band.iter().all(|p| p.position[0] == 50.0 && p.position[1].abs() <= 10.0));
    assert!(band.iter().any(|p| p.position[1] > 9.0) && band.iter().any(|p| p.position[1] < -9.0));
}

#[test]
fn easings_take_their_shapes_and_all_arrive() {
    let flight = |easing: &str| {
        burst(
            1,
            &format!(
                "lifetime: 2, ballistic: TwoPoint(target: Relative(100, 0), easing: {easing}), timing: (duration: 1.1)"
            ),
        )
    };
    for (easing, time, x) in [
        ("Back", 0.55, 108.75),
        ("Bounce", 0.6, 75.0),
        ("Spring", 0.55, 106.767),
        ("Curve([(at: 0, value: 0), (at: 1, value: 0.5)])", 0.55, 25.0),
    ] {
        assert_near(place(&mut flight(easing), time), [x, 0.0], 0.01);
        assert_near(place(&mut flight(easing), 0.0), [0.0, 0.0], 0.01);
        assert_near(place(&mut flight(easing), 1.1), [100.0, 0.0], 0.01);
    }
    assert_near(place(&mut flight("EaseOut, inward: true"), 0.55), [25.0, 0.0], 0.01);
}

#[test]
fn fans_have_gaps_aim_at_targets_and_can_be_squashed() {
    let fan = "ballistic: Polar(travel: (offset: 10), direction: (law: Fan, spread: 180, gap: 60, aim: \"t\"))";
    let all = at(&mut burst_in(CORNER, 4, fan), 0.0);
    // Aimed straight down: 0°, 40°, 140° and 180°.
    assert_near(all[0].position, [10.0, 0.0], 1e-3);
    assert_near(all[1].position, [7.660, 6.428], 1e-3);
    assert_near(
        at(&mut burst_in(CORNER, 4, &format!("{fan}, velocity: (squash: 0.75)")), 0.0)[2].position,
        [-7.660, 1.607],
        1e-3,
    );
}

#[test]
fn phases_start_where_the_last_ended_and_repeat() {
    let out = "(ballistic: Polar(travel: (speed: 100)), duration: 0.5), (duration: 0.25)";
    let mut player = burst_in(
        CORNER,
        1,
        &format!(
            "lifetime: 9, ballistic: Phases(phases: [{out}, (ballistic: TwoPoint(target: Named(\"t\")), duration: 1)])"
        ),
    );
    assert_near(place(&mut player, 0.7), [50.0, 0.0], 1e-3);
    assert_near(place(&mut player, 1.25), [25.0, 150.0], 1e-3);
    assert_near(place(&mut player, 5.0), [0.0, 300.0], 1e-3);
    let mut steps =
        burst(1, &format!("lifetime: 9, ballistic: Phases(phases: [{out}], repeat: 4)"));
    assert_near(place(&mut steps, 1.75), [125.0, 0.0], 1e-3);
    assert_near(place(&mut steps, 8.0), [200.0, 0.0], 1e-3);
    let early = format!(
        "(version: 1, {CORNER} emitters: [(ballistic: Phases(phases: [(ballistic: TwoPoint(target: Named(\"t\"))), ()]))])"
    );
    assert!(Effect::from_ron(&early).unwrap_err().to_string().contains("only the last phase"));
}

#[test]
fn a_pinned_flight_arrives_on_a_target_that_moves() {
    for ballistic in [
        "TwoPoint(target: Named(\"t\"), easing: Parabola(speed: 400, angle: -90))",
        "Rail(rail: \"r\", travel: (speed: 150), spread: 30, pin: \"t\")",
    ] {
        let emitter = format!(
            "lifetime: 2, shape: Circle(radius: 20), ballistic: {ballistic}, timing: (duration: 1), noise: (strength: 200)"
        );
        let mut player = burst_in(CORNER, 9, &emitter);
        player.set_rotation(30.0);
        player.set_position([70.0, 10.0]);
        for frame in 1..=60 {
            assert!(player.particles().iter().all(|p| distance(p.position, [540.0, -60.0]) > 0.5));
            assert!(player.set_target("t", [frame as f32 * 9.0, -frame as f32]));
            player.advance(1.0 / 60.0);
        }
        for p in player.particles().iter() {
            assert_near(p.position, [540.0, -60.0], 0.01);
        }
    }
}

#[test]
fn emitters_move_spin_and_ride_on_each_other() {
    let orbit = |radius, rate| {
        format!(
            "ballistic: Polar(travel: (offset: {radius}), direction: (turn_rate: {rate})), period: {}",
            360 / rate
        )
    };
    let body = "space: Local, endless: true, emission: (bursts: [(count: 1)])";
    let system = format!(
        "looping: true, emitters: [(name: \"planet\", {body}, track: ({})), ({body}, track: ({}, rides_on: \"planet\"))]",
        orbit(100, 90),
        orbit(10, 180)
    );
    let bodies = at(&mut effect(&system).play(), 100_001.0);
    assert_near(bodies[0].position, [0.0, 100.0], 1e-3);
    assert_near(bodies[1].position, [-10.0, 100.0], 1e-3);
    assert_near(bodies[0].velocity, [-157.08, 0.0], 0.05);

    let sprinkler = "emission: (rate: 1), lifetime: 2, ballistic: Polar(travel: (speed: 10))";
    let track = "track: (ballistic: Cartesian(x: (speed: 40)), spin: 90)";
    let world = at(&mut looping(&format!("{sprinkler}, {track}, velocity: (inherit: 0.5)")), 1.5);
    assert_near(world[1].position, [40.0 + 10.0, 5.0], 0.01);
    let local = at(&mut looping(&format!("{sprinkler}, {track}, space: Local")), 1.0);
    assert_near(local[0].position, [40.0, 10.0], 0.01);
}

#[test]
fn velocity_curves_are_integrated() {
    let flat = |value| format!("[(at: 0, value: {value})]");
    let rising = "[(at: 0, value: 0), (at: 1, value: 2)]";
    let with = |velocity: String| {
        place(
            &mut burst(
                1,
                &format!(
                    "lifetime: 2, ballistic: Polar(travel: (speed: 100)), velocity: ({velocity})"
                ),
            ),
            1.0,
        )
    };
    assert_near(with(format!("x: {}, y: {rising}", flat(-30))), [70.0, 0.5], 1e-3);
    assert_near(with(format!("speed: {rising}, gravity: (0, 10)")), [50.0, 5.0], 1e-3);
    assert_near(with(format!("orbit: {}", flat(90))), [0.0, 100.0], 1e-3);
}

#[test]
fn a_formula_with_no_finite_value_hides_its_particle_and_reports_the_frame() {
    let mut player = burst(
        2,
        "lifetime: 2, ballistic: Polar(travel: (formula: \"return p.time >= 63 ? 1 / p.index : 0\"))",
    );
    player.seek(62.0 / 60.0);
    assert_eq!(player.batches().next().unwrap().instances().len(), 2);
    assert_eq!(player.fault(), None);
    player.advance(1.0 / 60.0);
    assert_eq!(player.batches().next().unwrap().instances().len(), 1);
    assert_eq!((player.particles().len(), player.fault().unwrap().frame), (1, 63.0));
}

#[test]
fn a_sprite_keeps_its_heading_when_drag_has_all_but_stopped_it() {
    let mut player = burst(
        1,
        "lifetime: 9, ballistic: Polar(travel: (speed: 1200), direction: (angle: 30)), velocity: (drag: 9), rotation: (face_motion: true)",
    );
    for time in [0.1, 1.4, 8.0] {
        let found = at(&mut player, time)[0];
        let speed = 1200.0 * libm::exp(-9.0 * time) as f32;
        assert!((found.rotation - 30.0).abs() < 0.05, "{found:?}");
        assert!(
            (distance(found.velocity, [0.0; 2]) - speed).abs() <= 0.001 * speed + 1e-9,
            "{found:?}"
        );
    }
}
