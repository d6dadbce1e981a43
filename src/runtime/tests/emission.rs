//! When and where particles are born.

use super::*;

fn births(player: &mut Player, time: f64) -> Vec<f64> {
    at(player, time).iter().map(|p| ((time - f64::from(p.age)) * 1e4).round() / 1e4).collect()
}

#[test]
fn a_burst_at_zero_appears_once_whatever_the_first_step() {
    for first in [0.0, 1e-9, 0.016, 500.0] {
        let mut player = burst(5, "lifetime: 1000");
        player.advance(first);
        assert_eq!(player.live_count(), 5);
        player.advance(0.0);
        player.advance(0.5);
        assert_eq!(player.live_count(), 5);
    }
}

#[test]
fn a_life_includes_its_birth_but_not_its_death() {
    let mut player = looping("emission: (rate: 10), lifetime: 0.1");
    for _ in 0..300 {
        player.advance(1.0_f32 / 144.0);
        assert_eq!(player.live_count(), 1);
    }
    assert_eq!(births(&mut player, 2.0), [2.0]);
}

#[test]
fn a_rate_runs_on_across_cycles_and_pauses_outside_the_emitters_window() {
    assert_eq!(
        births(&mut looping("emission: (rate: 0.8), lifetime: 9"), 4.0),
        [0.0, 1.25, 2.5, 3.75]
    );
    let mut gapped = looping("start: 0.5, duration: 1, emission: (rate: 2.5), lifetime: 9");
    assert_eq!(births(&mut gapped, 4.0), [0.5, 0.9, 1.3, 2.7, 3.1]);
}

#[test]
fn a_rate_curve_follows_its_area() {
    // The rate is 4t, so n = 2t².
    let curve = "rate_over_cycle: [(at: 0, value: 0), (at: 1, value: 1)]";
    let found = births(&mut looping(&format!("emission: (rate: 8, {curve}), lifetime: 9")), 2.8);
    assert_eq!((found.len(), found[2], found[8]), (10, 1.0, 2.0));
}

#[test]
fn bursts_repeat_turn_and_take_their_chances() {
    let volleys = "emission: (bursts: [(time: 0.5, count: 1, cycles: 9, interval: 0.6, turn: 90)])";
    let mut player =
        looping(&format!("{volleys}, lifetime: 9, ballistic: Polar(travel: (offset: 10))"));
    assert_eq!(births(&mut player, 3.0), [0.5, 1.1, 1.7, 2.5]);
    assert_near(at(&mut player, 3.0)[3].position, [0.0, -10.0], 1e-4);
    let mut chancy = looping("emission: (bursts: [(count: 2, probability: 0.25)]), lifetime: 3200");
    // 1,600 cycles: 400 bursts, with a standard deviation of 17.
    assert!((700..900).contains(&at(&mut chancy, 3199.0).len()));
}

#[test]
fn prewarm_starts_in_the_steady_state() {
    let mut player =
        effect("looping: true, prewarm: true, emitters: [(emission: (rate: 10), lifetime: 3)]")
            .play();
    assert_eq!(player.live_count(), 30);
    assert_eq!(player.particles()[0].age, 2.9);
}

#[test]
fn a_population_that_fills_at_once_is_not_reborn_all_together() {
    let mut player = looping("emission: (population: (count: 2000, fill: 0)), lifetime: (0, 2)");
    for time in [4.1, 5.0, 100.05] {
        // With a mean life of 1 s, nearly a fifth of the slots turn over in 0.2 s.
        let young = at(&mut player, time).iter().filter(|particle| particle.age < 0.2).count();
        assert!((320..440).contains(&young), "{young} at {time}");
    }
}

#[test]
fn a_population_stays_full_and_refills_after_a_kill() {
    let mut player = looping(
        "emission: (population: (count: 50)), lifetime: (1, 3), shape: Circle(radius: 90, inner_radius: 60)",
    );
    for time in [2.0, 7.3, 100_000.1] {
        let all = at(&mut player, time);
        assert_eq!(all.len(), 50);
        assert!(all.iter().all(|p| (59.99..90.01).contains(&distance(p.position, [0.0; 2]))));
    }
    let mut pickups = looping("emission: (population: (count: 3, delay: 2)), endless: true");
    pickups.advance(5.0);
    let id = pickups.particles()[1].id;
    assert!(pickups.kill(id) && !pickups.kill(id));
    pickups.advance(1.99);
    assert_eq!(pickups.live_count(), 2);
    pickups.advance(0.01);
    assert_eq!(pickups.live_count(), 3);
}

#[test]
fn distance_emission_spaces_births_along_a_move_a_track_and_a_parents_flight() {
    let by_distance = "emission: (distance: (spacing: 10)), lifetime: 9";
    let mut moved = looping(by_distance);
    for step in 1..=4 {
        moved.advance(1e-9);
        moved.set_position([step as f32 * 26.0, 0.0]);
        moved.advance(0.2);
    }
    let tracked = at(
        &mut looping(&format!("{by_distance}, track: (ballistic: Cartesian(x: (accel: 208)))")),
        1.0,
    );
    let parent =
        "(name: \"p\", emission: (bursts: [(count: 1)]), ballistic: Cartesian(x: (speed: 104)))";
    let following =
        format!("emitters: [{parent}, (parent: (emitter: \"p\", on: Flight), {by_distance})]");
    for (particles, first) in [
        (moved.particles().to_vec(), 1),
        (tracked, 0),
        (at(&mut effect(&following).play(), 1.5), 0),
    ] {
        assert_eq!(particles.len(), 11 - first);
        for (n, p) in (first..).zip(particles) {
            assert_near(p.position, [n as f32 * 10.0, 0.0], 0.01);
        }
    }
    let mut capped = looping("emission: (distance: (spacing: 1, max_rate: 20)), lifetime: 9");
    capped.advance(0.1);
    capped.set_position([1e6, 0.0]);
    capped.advance(0.5);
    assert_eq!(capped.live_count(), 10);
}

fn share(shape: &str, inside: impl Fn(f32, f32) -> bool) -> f32 {
    let all = at(&mut burst(20_000, shape), 0.0);
    all.iter().filter(|p| inside(p.position[0], p.position[1])).count() as f32 / all.len() as f32
}

#[test]
fn births_are_even_by_area() {
    let near = |radius: f32| move |x: f32, y: f32| x * x + y * y < radius * radius;
    let cone = "shape: Cone(width: 20, length: 20, angle: 90)";
    for (found, expected) in [
        (share("shape: Circle(radius: 40)", near(20.0)), 0.25),
        (share("shape: Circle(radius: 50, inner_radius: 30)", near(40.0)), 700.0 / 1600.0),
        (
            share("shape: Circle(radius: 9, arc: 180), placement: (rotation: 180)", |_, y| {
                y <= 0.0
            }),
            1.0,
        ),
        (share("shape: Rectangle(width: 40, height: 10)", |x, y| x > 10.0 && y > 0.0), 0.125),
        (
            share("shape: Rectangle(width: 30, height: 10, border: true)", |x, _| x.abs() == 15.0),
            0.25,
        ),
        (
            share("shape: Edge(length: 10), placement: (scale: (4, 1))", |x, y| {
                x > 10.0 && y == 0.0
            }),
            0.25,
        ),
        // Trapezoids of 10 × (20 + 40) / 2 and 20 × (20 + 60) / 2.
        (share(cone, |x, _| x < 10.0), 300.0 / 800.0),
        (share(cone, |x, y| y.abs() <= 10.001 + x), 1.0),
        (share("shape: Cone(width: 8, length: 50)", |x, y| x < 25.0 && y.abs() <= 4.0), 0.5),
    ] {
        assert!((found - expected).abs() < 0.012, "{found} for {expected}");
    }
}

#[test]
fn even_births_fly_outward() {
    let flown = |count, shape: &str| {
        let emitter = format!(
            "shape: {shape}, placement: (even: true, outward: true), ballistic: Polar(travel: (speed: 20))"
        );
        at(
            &mut burst_in(
                "rails: {\"r\": (anchors: [(at: (0, 0)), (at: (0, 8))])},",
                count,
                &emitter,
            ),
            0.5,
        )
    };
    assert_near(flown(4, "Circle(radius: 5)")[1].position, [0.0, 15.0], 1e-4);
    assert_near(flown(3, "Edge(length: 8)")[2].position, [4.0, -10.0], 1e-4);
    assert_near(flown(8, "Rectangle(width: 8, height: 8)")[3].position, [14.0, 0.0], 1e-3);
    assert_near(flown(2, "Cone(width: 2, angle: 60)")[1].position, [8.660, 6.0], 1e-3);
    assert_near(flown(3, "Rail(\"r\")")[1].position, [10.0, 4.0], 1e-3);
    let ellipse = at(
        &mut burst(200, "shape: Circle(radius: 50), placement: (even: true, scale: (3, 1))"),
        0.0,
    );
    // Ramanujan's perimeter for half axes of 150 and 50 is 668.2.
    assert!(
        ellipse.windows(2).all(|w| (distance(w[0].position, w[1].position) - 3.341).abs() < 0.02)
    );
}

#[test]
fn a_circles_distances_follow_their_curve() {
    let curve = "[(at: 0, value: 0), (at: 0.8, value: 0.25), (at: 1, value: 1)]";
    let shape = format!("shape: Circle(radius: 100, inner_radius: 20, distances: {curve})");
    let particles = at(&mut burst(4000, &shape), 0.0);
    let within =
        |radius| particles.iter().filter(|it| distance(it.position, [0.0; 2]) < radius).count();
    for (radius, count) in [(19.99, 0), (30.0, 1600), (40.0, 3200), (100.01, 4000)] {
        assert!(within(radius).abs_diff(count) <= count / 25, "{radius}: {}", within(radius));
    }
}
