//! Parameters and drives, against values worked out by hand.

use super::*;
use crate::{Cue, EventKind, ParameterValue};

const PARAMETERS: &str = r##"parameters: {"p": Number(value: 0.25), "wide": Number(value: 15, min: 10, max: 30), "team": Color("#ff8000")},"##;
const AMOUNT: &str = r#"drives: [(by: Parameter("p"), property: Amount)]"#;

fn driven(emitter: &str) -> Player {
    effect(&format!("{PARAMETERS} duration: 2, looping: true, emitters: [({emitter})]")).play()
}

/// One particle, with a drive by a parameter that stands at a quarter.
fn quarter(property: &str, emitter: &str) -> Player {
    burst_in(
        PARAMETERS,
        1,
        &format!(r#"{emitter} drives: [(by: Parameter("wide"), property: {property})]"#),
    )
}

#[test]
fn amount_keeps_its_share_of_every_source_of_births() {
    let sources = [
        "rate: 400",
        "rate: 400, group: 7",
        "bursts: [(count: 3, cycles: 20, interval: 0.1)]",
        "bursts: [(count: 41)]",
        "distance: (spacing: 2)",
        "population: (count: 202, fill: 1)",
    ];
    for (source, share) in
        sources.into_iter().flat_map(|source| [0.25, 0.6].map(|share| (source, share)))
    {
        let [all, some] = [1.0, share].map(|share| {
            let mut player = driven(&format!("emission: ({source}), lifetime: 2, {AMOUNT}"));
            player.set_parameter("p", share).unwrap();
            player.advance(0.01);
            player.set_position([1000.0, 0.0]);
            player.advance(1.98);
            player.live_count() as f64
        });
        assert!(
            all > 40.0 && (some - all * share).abs() <= (0.02 * all * share).max(1.0),
            "{source}: {some} of {all} at {share}"
        );
    }
}

#[test]
fn changing_the_amount_leaves_live_particles_and_the_kept_births_as_they_were() {
    for source in ["rate: 100", "population: (count: 100)"] {
        let mut player =
            driven(&format!("emission: ({source}), shape: Circle(radius: 50), {AMOUNT}"));
        player.set_parameter("p", 1.0).unwrap();
        player.advance(0.5);
        let mut full = player.clone();
        let before = player.particles().to_vec();
        player.set_parameter("p", 0.1).unwrap();
        assert_eq!(player.particles(), before);
        for player in [&mut player, &mut full] {
            player.advance(0.4);
        }
        assert!(player.particles().iter().all(|particle| full.particles().contains(particle)));
        assert!(player.live_count() < before.len() + 10 && full.live_count() > before.len() + 25);
    }
}

#[test]
fn a_ring_of_another_count_is_still_even() {
    for (factor, count) in [(0.5, 6), (0.58, 7), (1.5, 18)] {
        let ring = "ballistic: Polar(travel: (speed: 100), direction: (law: Ring))";
        let drives =
            format!("drives: [(by: Cycle, property: Amount, curve: [(at: 0, value: {factor})])]");
        let particles = at(&mut burst(12, &format!("{ring}, {drives}")), 0.5);
        assert_eq!(particles.len(), count);
        for (n, particle) in particles.iter().enumerate() {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * n as f32 / count as f32);
            assert_near(particle.position, [50.0 * cos, 50.0 * sin], 1e-3);
        }
    }
}

#[test]
fn each_property_is_multiplied_or_added_to() {
    let flies = "ballistic: Polar(travel: (speed: 100)),";
    let added = |property: &str, top: f64| {
        format!("{property}, curve: [(at: 0, value: 0), (at: 1, value: {top})]")
    };
    assert_near(place(&mut quarter("Speed", flies), 0.8), [20.0, 0.0], 1e-4);
    assert_near(place(&mut quarter(&added("Direction", 360.0), flies), 0.5), [0.0, 50.0], 1e-4);
    assert_near(
        place(&mut quarter(&added("PositionX", 40.0), "position: (1, 2),"), 0.5),
        [11.0, 2.0],
        1e-4,
    );
    assert_near(place(&mut quarter(&added("PositionY", -40.0), ""), 0.5), [0.0, -10.0], 1e-4);
    assert_near(
        place(&mut quarter("Gravity", "velocity: (gravity: (0, 800)),"), 0.5),
        [0.0, 25.0],
        1e-4,
    );
    let on_ring =
        place(&mut quarter("ShapeScale", "shape: Circle(radius: 80, inner_radius: 80),"), 0.0);
    assert!((distance(on_ring, [0.0; 2]) - 20.0).abs() < 1e-3);
    assert_eq!([0.249, 0.251].map(|time| at(&mut quarter("Lifetime", ""), time).len()), [1, 0]);
    assert_eq!(at(&mut quarter("Size", ""), 0.1)[0].size, [4.0, 4.0]);
    assert_eq!(at(&mut quarter("Height", ""), 0.1)[0].size, [16.0, 4.0]);
    assert_eq!(at(&mut quarter("Alpha", ""), 0.1)[0].color[3], 0.25);
    let gradient = r##"Color, gradient: [(at: 0, value: "#ff0000"), (at: 1, value: "#0000ff")]"##;
    assert_eq!(at(&mut quarter(gradient, ""), 0.1)[0].color, [0.75, 0.0, 0.25, 1.0]);

    let fan = r#"ballistic: Polar(travel: (speed: 100), direction: (law: Fan, spread: 720)), drives: [(by: Parameter("p"), property: Spread)]"#;
    assert_near(place(&mut burst_in(PARAMETERS, 2, fan), 0.5), [0.0, -50.0], 1e-3);
    let weak = place(&mut burst(1, "noise: (strength: 20)"), 0.9);
    assert_near(place(&mut quarter("Noise", "noise: (strength: 80),"), 0.9), weak, 1e-3);
    assert!(distance(weak, [0.0; 2]) > 1.0);
}

#[test]
fn a_drive_is_sampled_at_birth_unless_it_is_live() {
    let drives = r#"drives: [(by: Parameter("p"), property: Size), (by: Parameter("p"), property: Alpha, live: true), (by: Parameter("team"), property: Color, live: true)]"#;
    let mut player = burst_in(PARAMETERS, 1, drives);
    player.advance(0.1);
    player.set_parameter("p", 7.0).unwrap();
    player.set_parameter("team", [0.0, 1.0, 0.0]).unwrap();
    assert_eq!(player.parameter("p"), Some(ParameterValue::Number(1.0)));
    assert_eq!(
        (player.particles()[0].size, player.particles()[0].color),
        ([4.0; 2], [0.0, 1.0, 0.0, 1.0])
    );
    assert_eq!(player.batches().next().unwrap().instances()[0].color, [0, 255, 0, 255]);
    assert_eq!(at(&mut player, 0.1)[0].size, [16.0; 2], "a seek holds the present value");
}

#[test]
fn the_cycle_and_the_speeds_are_read_as_shares() {
    let size = |by: &str| format!("size: (start: 100), drives: [(by: {by}, property: Size)]");
    let mut player =
        driven(&format!("emission: (bursts: [(time: 0.5, count: 1)]), {}", size("Cycle")));
    assert_eq!(at(&mut player, 6.9)[0].size[0], 25.0);

    let mut player = driven(&format!("emission: (rate: 10), {}", size("EmitterSpeed(400)")));
    player.advance(0.05);
    player.set_position([30.0, 0.0]);
    player.advance(0.1);
    assert_near(player.particles()[1].size, [75.0; 2], 1e-3);

    for (live, expected) in [(false, 50.0), (true, 25.0)] {
        let slows = format!(
            "ballistic: Polar(travel: (speed: 200, accel: -200)), {}",
            size(&format!("Speed(400), live: {live}"))
        );
        assert_near(at(&mut burst(1, &slows), 0.5)[0].size, [expected; 2], 0.4);
    }
}

#[test]
fn a_formula_reads_a_parameter_as_it_was_at_birth() {
    let mut player = burst_in(
        PARAMETERS,
        1,
        r#"ballistic: Polar(travel: (formula: "return params.wide * p.seconds"))"#,
    );
    player.advance(0.2);
    player.set_parameter("wide", 25.0).unwrap();
    player.trigger([0.0; 2]).unwrap();
    player.advance(0.1);
    player.trigger(Cue::at([0.0; 2]).parameters(&[("wide", 0.0.into())])).unwrap();
    player.advance(0.1);
    let places: Vec<f32> =
        player.particles().iter().map(|particle| particle.position[0].round()).collect();
    assert_eq!(places, [6.0, 5.0, 1.0]);
}

#[test]
fn a_longer_life_is_found_by_a_seek_and_by_sub_emitters() {
    let mut player = effect(r#"emitters: [
        (name: "a", emission: (bursts: [(count: 1)]), drives: [(by: Cycle, property: Lifetime, curve: [(at: 0, value: 5)])]),
        (parent: (emitter: "a", on: Flight), emission: (rate: 1), lifetime: 0.5)]"#).play();
    assert_eq!(at(&mut player, 4.2).len(), 2);
    player.record_events(true);
    player.advance(2.0);
    assert!(
        player
            .drain_events()
            .any(|event| (event.kind, event.emitter, event.time) == (EventKind::Death, 0, 5.0))
    );
}

#[test]
fn mistakes_are_named() {
    let refusal = driven("").set_parameter("thrust", 1.0).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        r#"there is no number parameter named "thrust"; the effect has "p", "wide""#
    );
    for (drive, cause) in [
        (r#"by: Parameter("taem"), property: Color"#, "did you mean `team`"),
        (r#"by: Parameter("team"), property: Size"#, "only drive a color"),
        ("by: Cycle, property: Speed, live: true", "drives[0].live"),
        ("by: Speed(1), property: Amount", "drives[0].by"),
        ("by: Cycle, property: Amount, curve: [(at: 0, value: 1e7)]", "at the largest amount"),
        ("by: Cycle, property: Lifetime, curve: [(at: 0, value: 1e7)]", "3600 s"),
    ] {
        let text = format!(
            "(version: 2, {PARAMETERS} emitters: [(emission: (rate: 9), drives: [({drive})])])"
        );
        let error = Effect::from_ron(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
