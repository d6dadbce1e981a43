//! Stepped forces against their exact solutions.

use super::*;

fn launched(speed: f32, angle: f32, rest: &str) -> Player {
    burst(
        1,
        &format!(
            "lifetime: 9, ballistic: Polar(travel: (speed: {speed}), direction: (angle: {angle})), {rest}"
        ),
    )
}

#[test]
fn friction_stops_a_particle_on_its_line_in_every_quadrant() {
    // v² / 2a = 120 px, along a 3–4–5 triangle.
    for (angle, x, y) in [
        (53.1301, 72.0, 96.0),
        (126.8699, -72.0, 96.0),
        (-126.8699, -72.0, -96.0),
        (-53.1301, 72.0, -96.0),
    ] {
        let mut player = launched(120.0, angle, "forces: (friction: 60)");
        assert_near(place(&mut player, 1.0), [x * 0.75, y * 0.75], 0.02);
        assert_near(place(&mut player, 5.0), [x, y], 0.02);
    }
}

#[test]
fn a_top_speed_caps_a_fall() {
    // 25 px in the 0.5 s that it takes to reach 100 px/s.
    let mut player = launched(0.0, 0.0, "velocity: (gravity: (0, 200)), forces: (max_speed: 100)");
    assert_near(place(&mut player, 2.0), [0.0, 175.0], 0.05);
    assert_near(player.particles()[0].velocity, [0.0, 100.0], 0.01);
}

#[test]
fn radial_and_tangential_pulls_point_the_right_way() {
    let pulled = |forces: &str| {
        burst(
            1,
            &format!(
                "lifetime: 2, shape: Circle(radius: 1000, arc: 0), placement: (even: true), forces: ({forces})"
            ),
        )
    };
    assert_near(place(&mut pulled("radial: 80"), 1.0), [1040.0, 0.0], 0.01);
    assert_near(place(&mut pulled("tangential: 8"), 1.0), [1000.0, 4.0], 0.01);
    assert_near(place(&mut pulled("attractors: [(swirl: 8)]"), 1.0), [1000.0, 4.0], 0.01);
}

#[test]
fn an_attractor_holds_a_circular_orbit() {
    // v² / r = 100 px/s² at 100 px, so one radian a second. The second form falls off to that.
    for attractor in ["pull: 100", "pull: 400, radius: 50"] {
        let mut player = launched(
            100.0,
            0.0,
            &format!("forces: (attractors: [(position: (0, 100), {attractor})])"),
        );
        assert_near(place(&mut player, std::f64::consts::PI), [0.0, 200.0], 0.1);
    }
}

#[test]
fn noise_carries_particles_at_about_its_strength() {
    let all = at(
        &mut burst(4000, "shape: Rectangle(width: 5000, height: 5000), noise: (strength: 50)"),
        0.5,
    );
    let energy: f32 =
        all.iter().map(|p| p.velocity[0] * p.velocity[0] + p.velocity[1] * p.velocity[1]).sum();
    assert!((42.0..58.0).contains(&(energy / 4000.0).sqrt()), "{}", (energy / 4000.0).sqrt());
    let mut wobbling =
        burst(1, "ballistic: TwoPoint(target: Relative(200, 0)), noise: (strength: 90)");
    assert_eq!(place(&mut wobbling, 0.0), [0.0, 0.0]);
    assert!(distance(place(&mut wobbling, 0.5), [100.0, 0.0]) > 1.0);
}

#[test]
fn a_wait_does_not_change_what_a_radial_force_does() {
    let emitter =
        "ballistic: Polar(travel: (speed: 120)), timing: (stagger: 0.01), forces: (radial: 1000),
        lifetime: 3";
    let mut player = burst(40, emitter);
    let first = place(&mut player, 1.0);
    // Each of these waits a whole number of steps.
    for index in (5..40).step_by(5) {
        assert_near(at(&mut player, 1.0 + index as f64 * 0.01)[index].position, first, 0.05);
    }
}
