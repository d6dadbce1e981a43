//! bevy_enoki's effects, against its rules worked by hand and stepped.

use super::likeness::{FRAME, Peer, Seen, gaps};
use super::samples::{ENOKI, enoki};
use super::*;
use crate::effect::Space;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use std::f64::consts::{FRAC_PI_2, PI};

const NAME: &str = "a.particle.ron";

fn first(fields: &str, time: f64) -> Particle {
    at(&import(NAME, enoki(fields)).preset, time)[0]
}

/// The sample [`ENOKI`], stepped by bevy_enoki's rules with y up.
struct Spawner {
    random: Rng,
    steps: u32,
    motes: Vec<Mote>,
}

#[derive(Default)]
struct Mote {
    life: f64,
    lifetime: f64,
    velocity: [f64; 2],
    damp: f64,
    spin: f64,
    seen: [Seen; 2],
}

impl Peer for Spawner {
    fn step(&mut self) {
        for _ in 0..if self.steps.is_multiple_of(12) { 30 } else { 0 } {
            let mut u = || self.random.random_range(-1.0..1.0_f64);
            let bearing = PI * u();
            let radius = 4.0 * u().abs();
            let angle = 2.0_f64.atan2(1.0) + PI * 0.1 * u();
            let speed = 80.0 * (1.0 + 0.4 * u()) * 5.0_f64.sqrt();
            let position = [radius * bearing.cos(), radius * bearing.sin()];
            self.motes.push(Mote {
                lifetime: 1.5 * (1.0 + 0.3 * u()),
                velocity: [speed * angle.cos(), speed * angle.sin()],
                damp: 2.0 * (1.0 + 0.2 * u()),
                spin: 3.0 * (1.0 + 0.5 * u()),
                seen: [Seen { position, ..Seen::default() }; 2],
                life: 0.0,
            });
        }
        self.steps += 1;
        for mote in &mut self.motes {
            mote.life += FRAME / mote.lifetime;
            let t = mote.life;
            let before = mote.seen[1];
            let [x, y] = [before.position[0], -before.position[1]];
            let way = [-200.0 - x, -y];
            let far = (200.0 + x).hypot(y);
            for (velocity, way) in mote.velocity.iter_mut().zip(way) {
                *velocity *= 1.0 + t * (0.5 - mote.damp) * FRAME;
                *velocity += way / far * 400_000.0 / far.max(50.0).powi(2) * FRAME;
            }
            mote.spin *= 1.0 + t * FRAME;
            let srgb =
                |c: f64| if c < 0.0031308 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
            let now = Seen {
                position: [x + mote.velocity[0] * FRAME, -y - (mote.velocity[1] - 50.0) * FRAME],
                size: if t < 0.5 { 4.0 + 16.0 * (PI * t).sin() } else { 40.0 * (1.0 - t) },
                rotation: before.rotation - mote.spin.to_degrees() * FRAME,
                color: [srgb(1.0 - 0.9 * t), srgb(0.5 - 0.5 * t), srgb(0.3 * t), 1.0 - t],
            };
            mote.seen = [before, now];
        }
        self.motes.retain(|mote| mote.life < 1.0);
    }

    fn particles(&self) -> Vec<[Seen; 2]> {
        self.motes.iter().map(|mote| mote.seen).collect()
    }
}

#[test]
fn an_effect_that_uses_every_field_is_like_its_stepped_original() {
    let preset = import(NAME, ENOKI).preset;
    assert_eq!(preset.emitters[0].space, Space::Local);
    let spawner = |seed| Spawner { random: Rng::seed_from_u64(seed), steps: 0, motes: vec![] };
    for gap in gaps(&preset, &[30, 60, 100, 200], spawner) {
        assert!((gap.counts[1] / gap.counts[0] - 1.0).abs() < 0.03, "{:?}", gap.counts);
        assert!(gap.worst.1 < 0.04, "{:?}", gap.worst);
    }
}

#[test]
fn y_points_up_and_gravity_is_a_steady_drift() {
    let particle = first(
        "direction: Some(((3, 4), 0)), linear_speed: Some((10, 0)), angular_speed: Some((1, 0)), \
         gravity_direction: Some(((0, -1), 0)), gravity_speed: Some((100, 0))",
        0.5,
    );
    assert_near(particle.position, [15.0, -20.0 + 50.0], 0.01);
    assert!((particle.rotation + 0.5_f32.to_degrees()).abs() < 0.01);
}

#[test]
fn colours_are_linear_and_clipped() {
    let color = "color: Some(LinearRgba(red: 50, green: 0.2159, blue: 0, alpha: 0.5))";
    assert_eq!(first(color, 0.5).color.map(|c| (c * 255.0).round()), [255.0, 128.0, 0.0, 128.0]);
    assert_noted(&texts(&import(NAME, enoki(color)).notes), "clipped");
}

#[test]
fn an_easing_shapes_the_segment_that_ends_at_its_point() {
    // Each at a quarter of the way, from Penner's equations.
    let eases = [
        ("QuadraticIn", 0.0625),
        ("CubicOut", 0.578),
        ("QuarticInOut", 0.031),
        ("SineOut", (0.25 * FRAC_PI_2).sin()),
        ("CircularIn", 0.032),
        ("ExponentialOut", 0.824),
        ("SmoothStep", 0.156),
        ("BackOut", 0.817),
        ("BounceOut", 0.473),
        ("ElasticOut", 0.912),
        ("Steps(3, Start)", 0.333),
    ];
    for (ease, share) in eases {
        let points = format!("(100, 1, Some({ease})), (0, 0, Some(QuinticIn))");
        let size = first(&format!("scale_curve: Some(MultiCurve(points: [{points}]))"), 0.5).size;
        assert!((f64::from(size[0]) - 100.0 * share).abs() < 1.1, "{ease}: {size:?}");
    }
}

#[test]
fn no_time_between_bursts_is_a_one_shot() {
    let effect = import(
        NAME,
        enoki("").replace("spawn_rate: 1, spawn_amount: 1", "spawn_rate: 0, spawn_amount: 40"),
    );
    assert_eq!([0.0, 1.9, 2.1].map(|time| at(&effect.preset, time).len()), [40, 40, 0]);
    assert_noted(&texts(&effect.notes), "OneShot");
}

#[test]
fn an_odd_number_is_held_back_and_refuses_nothing() {
    let wide = "angular_speed: Some((250, 150))";
    for fields in [wide.into(), format!("{wide}, angular_acceleration: Some((-250, 80))")] {
        let effect = import(NAME, enoki(&fields));
        assert_noted(&texts(&effect.notes), "half a turn in a frame");
        assert!(at(&effect.preset, 1.99)[0].rotation.abs() <= 180.0 * 120.0);
    }
    assert_noted(&texts(&import(NAME, enoki("scale: Some((1e9, 0))")).notes), "is limited to");
}

#[test]
fn faults_are_explained() {
    assert_noted(&texts(&import(NAME, enoki("wobble: 3")).notes), "ignored: wobble");
    assert_noted(&texts(&import(NAME, enoki("")).notes), "it shows nothing");
    assert_says(&refusal(NAME, "(spawn_rate: 1)"), "spawn_amount");
    assert_says(&refusal(NAME, enoki("\nscale: Some(\"big\")")), "line 2, column");
    assert_says(&refusal(NAME, "Effect(version: 1, emitters: [])"), "needs no import");
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_example_opens_with_its_own_count() {
    // spawn_amount ÷ spawn_rate × the mean lifetime.
    let counts = [
        ("attractor", 100.0),
        ("base", 100.0),
        ("firework", 30_000.0),
        ("ice", 4000.0),
        ("non-relative_pos", 100.0),
        ("relative_pos", 100.0),
    ];
    for (name, expected) in counts {
        let file = format!("{CORPUS}/enoki/{name}.particle.ron");
        let effect = &import_file(Path::new(&file)).unwrap()[0];
        let live = at(&effect.preset, 20.05).len() as f64;
        assert!((live / expected - 1.0).abs() < 0.1, "{name}: {live}");
        assert!(!texts(&effect.notes).concat().contains("ignored"), "{name}");
    }
}
