//! Edits that rewrite a preset must keep what it shows.

use super::*;
use crate::ballistics::{Ballistic, Law};
use crate::editor::edits::formulas;
use crate::editor::edits::scale::Scale;
use crate::editor::panels::graphs;
use crate::editor::panels::library::Library;
use crate::math::Vec2;
use crate::runtime::{Assets, Effect};

fn particles(preset: &Preset, time: f64) -> Vec<Particle> {
    let mut player = Effect::compile(preset, &mut Assets::beside(Path::new(""))).unwrap().play();
    player.seek(time);
    player.particles().to_vec()
}

/// The farthest that a particle is from `factor` times its old place.
fn drift(old: &[Particle], new: &[Particle], factor: f32) -> f32 {
    assert_eq!(old.len(), new.len());
    let apart = old
        .iter()
        .zip(new)
        .map(|(a, b)| (Vec2::from(a.position) * factor - Vec2::from(b.position)).length());
    apart.fold(0.0, f32::max)
}

#[test]
fn converting_to_a_formula_keeps_the_motion() {
    let travels = [
        "speed: 90, wave: 60, accel: -40",
        "speed: 90, wave: 60, accel: -200, min_speed: 10",
        "speed: -50, accel: 300, min_speed: 0, max_speed: 120",
        "speed: 200, max_speed: 80",
    ];
    let laws = [
        "Fixed",
        "Ring",
        "RingRandom",
        "RingJitter",
        "Fan",
        "FanRandom",
        "Fan, gap: 20",
        "FanRandom, gap: 20",
    ];
    for (travel, law) in travels.iter().flat_map(|travel| laws.map(|law| (travel, law))) {
        let old = with_emitter(&format!(
            "emission: (rate: 30, group: 5), ballistic: Polar(travel: ({travel}), direction: (law: {law}, angle: 20, spread: 70, turn_rate: 30))"
        ));
        let mut new = old.clone();
        let Ballistic::Polar(polar) = &mut new.emitters[0].ballistic else { panic!() };
        polar.travel.formula = Some(formulas::of_travel(&polar.travel));
        polar.direction.law = Law::Formula(formulas::of_direction(&polar.direction));
        assert!(
            drift(&particles(&old, 1.51), &particles(&new, 1.51), 1.0) < 0.01,
            "{travel}; {law}"
        );
    }
}

#[test]
fn every_example_formula_moves_its_particles() {
    for example in formulas::EXAMPLES {
        let law = example.bearing.map_or("Fixed".into(), |text| format!("Formula({text:?})"));
        let fields = format!(
            "emission: (rate: 20), ballistic: Polar(travel: (speed: 120, formula: {:?}), direction: (law: {law}))",
            example.distance
        );
        let all = particles(&with_emitter(&fields), 0.99);
        assert!(
            all.len() == 20 && all.iter().any(|p| Vec2::from(p.position).length() > 50.0),
            "{}",
            example.name
        );
    }
}

#[test]
fn scaling_in_space_scales_every_preset() {
    for card in Library::new().cards {
        let old = card.preset.clone().unwrap();
        let mut new = card.preset.unwrap();
        Scale { space: 2.0, time: 1.0 }.apply(&mut new);
        let old = particles(&old, 0.41);
        let new = particles(&new, 0.41);
        assert!(drift(&old, &new, 2.0) < 0.5, "{}", card.name);
        assert!(
            old.iter()
                .zip(&new)
                .all(|(a, b)| (2.0 * a.size[0] - b.size[0]).abs() <= 0.001 * b.size[0] + 0.01),
            "{}",
            card.name
        );
    }
}

#[test]
fn scaling_in_time_slows_laws_and_formulas_alike() {
    for motion in [
        "ballistic: Polar(travel: (speed: 90, wave: 30, accel: 50), direction: (law: RingRandom, turn_rate: 40)), velocity: (gravity: (0, 99), drag: 0.7)",
        r#"ballistic: Polar(travel: (speed: 60, formula: "var t = p.time
           return p.v0 * t + 9 * Math.sin(p.seconds)"), direction: (law: Formula("return p.time * 3;")))"#,
        "ballistic: TwoPoint(target: Relative(90, 9), easing: Parabola(speed: 200, angle: -60)), timing: (delay: 0.1, stagger: 0.02)",
    ] {
        let old = with_emitter(&format!(
            "emission: (rate: 20, bursts: [(time: 0.3, count: 4)]), {motion}"
        ));
        let mut new = old.clone();
        Scale { space: 3.0, time: 2.0 }.apply(&mut new);
        assert!(drift(&particles(&old, 0.91), &particles(&new, 1.82), 3.0) < 0.02, "{motion}");
    }
}

#[test]
fn scaling_in_time_slows_forces_and_noise_alike() {
    for physics in [
        "forces: (friction: 60, max_speed: 150, radial: 90, tangential: -70)",
        "forces: (attractors: [(position: (90, -60), pull: 300, swirl: 120, radius: 70)])",
        "noise: (strength: 60, scale: 70, change: 1.5)",
    ] {
        let launch = "emission: (bursts: [(count: 9)]), ballistic: Polar(travel: (speed: 120), direction: (law: Ring))";
        let old = with_emitter(&format!("{launch}, {physics}"));
        let mut new = old.clone();
        Scale { space: 1.0, time: 2.0 }.apply(&mut new);
        let before = particles(&old, 0.8);
        // The slower one takes twice as many steps, so it is a little nearer the exact path.
        let apart = drift(&before, &particles(&new, 1.6), 1.0);
        assert!(apart < 3.0, "{physics}: {apart}");
        assert!(drift(&before, &particles(&with_emitter(launch), 0.8), 1.0) > 20.0, "{physics}");
    }
}

#[test]
fn graphs_show_the_band_of_the_wave_and_the_limits() {
    let preset = with_emitter(
        "lifetime: 2, ballistic: Polar(travel: (speed: 100, wave: 40, accel: 50, max_speed: 500))",
    );
    let (band, limits) = &graphs::of_laws(&preset.emitters[0])[0];
    assert_eq!(band.values.each_ref().map(|line| line[line.len() - 1]), [260.0, 300.0, 340.0]);
    let speeds = band.slopes();
    assert!(
        speeds.times.iter().zip(&speeds.values[2]).all(|(time, speed)| (speed
            - 120.0
            - 50.0 * time)
            .abs()
            < 0.01)
    );
    assert_eq!(limits, &[500.0]);
}
