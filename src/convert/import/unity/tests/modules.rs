//! Each module by itself.

use super::{GRADIENT, HEADER, Parts, UPRIGHT, import, line, object};
use crate::convert::import::engine::testing::{Game, assert_near, assert_noted, at, play};
use crate::effect::Space;
use crate::runtime::Particle;

fn particles(transform: &str, system: &str, initial: &str, time: f64) -> Vec<Particle> {
    at(&import(Parts { transform, system, initial, renderer: "" }).preset, time)
}

fn extremes(all: &[Particle], value: impl Fn(&Particle) -> f32) -> [f32; 2] {
    [
        all.iter().map(&value).fold(f32::MAX, f32::min),
        all.iter().map(&value).fold(f32::MIN, f32::max),
    ]
}

/// Left, right, top and bottom.
fn bounds(all: &[Particle]) -> [f32; 4] {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| extremes(all, |one| one.position[axis]));
    [left, right, top, bottom]
}

const FAST: &str = "startSpeed: {scalar: 2}";

#[test]
fn the_main_module_is_seen_from_the_front() {
    let initial = format!(
        "{FAST}, gravityModifier: {{scalar: 0.5}}, startRotation: {{scalar: 0.5236}}, startColor: {{maxColor: {{r: 1, g: 0.2, b: 0, a: 0.5}}}}"
    );
    let one = particles(UPRIGHT, "", &initial, 1.0)[0];
    assert_near(one.position, [0.0, -200.0 + 981.0 / 4.0], 0.01);
    assert_near([one.size[0], one.size[1], one.rotation], [10.0, 10.0, 30.0], 0.01);
    assert_near(one.color, [1.0, 0.2, 0.0, 0.5], 0.01);
    let hurried =
        particles(UPRIGHT, "simulationSpeed: 2; startDelay: {scalar: 1}", &initial, 1.0)[0];
    assert_near(hurried.position, one.position, 0.01);
    // Unturned, it flies away from the camera.
    assert_near(bounds(&particles("", "", FAST, 1.0)), [0.0; 4], 0.01);
    let scaled =
        particles(&format!("{UPRIGHT}; m_LocalScale: {{x: 3, y: 3, z: 3}}"), "", FAST, 1.0)[0];
    assert_near([scaled.position[1], scaled.size[0]], [-600.0, 30.0], 0.01);
    let space = |system| import(Parts { system, ..Parts::default() }).preset.emitters[0].space;
    assert_eq!(["", "moveWithTransform: 1"].map(space), [Space::Local, Space::World]);
}

#[test]
fn all_four_curve_modes_are_read() {
    let rising = line(0.0, 1.0);
    let falling = line(1.0, 0.0);
    let step = "{m_Curve: [{time: 0, value: 1, outSlope: Infinity}, {time: 1, value: 5}]}";
    // At a quarter of the way, an S between level keys has risen by 3/16 − 2/64.
    let eased = "{m_Curve: [{time: 0, value: 0}, {time: 1, value: 1}]}";
    for (curve, sizes) in [
        ("minMaxState: 0, scalar: 3".to_owned(), [30.0, 30.0]),
        (format!("minMaxState: 1, scalar: 4, maxCurve: {rising}"), [10.0, 10.0]),
        (format!("minMaxState: 1, scalar: 4, maxCurve: {step}"), [40.0, 40.0]),
        (format!("minMaxState: 1, scalar: 4, maxCurve: {eased}"), [6.25, 6.25]),
        (
            format!("minMaxState: 2, scalar: 4, maxCurve: {rising}, minCurve: {falling}"),
            [10.0, 30.0],
        ),
        ("minMaxState: 3, scalar: 4, minScalar: 2".to_owned(), [20.0, 40.0]),
        (
            format!(
                "minMaxState: 3, scalar: 4, maxCurve: {falling}, minCurve: {}",
                line(0.25, 0.25)
            ),
            [10.0, 40.0],
        ),
    ] {
        let all =
            particles("", &format!("SizeModule: {{enabled: 1, curve: {{{curve}}}}}"), "", 0.5);
        assert_near(extremes(&all, |one| one.size[0]), sizes, 0.5);
    }
}

#[test]
fn colours_come_from_birth_life_and_speed() {
    let quarter = [0.75, 0.0, 0.25, 0.75];
    let gradient = format!("{{minMaxState: 1, maxGradient: {GRADIENT}}}");
    assert_near(
        particles("", &format!("ColorModule: {{enabled: 1, gradient: {gradient}}}"), "", 0.5)[0]
            .color,
        quarter,
        0.01,
    );
    let by_speed =
        format!("ColorBySpeedModule: {{enabled: 1, range: {{x: 1, y: 5}}, gradient: {gradient}}}");
    assert_near(particles(UPRIGHT, &by_speed, FAST, 0.1)[0].color, quarter, 0.01);
    let steady = "EmissionModule: {enabled: 1, rateOverTime: {scalar: 4}}";
    assert_near(
        particles("", steady, &format!("startColor: {gradient}"), 0.6)[1].color,
        quarter,
        0.01,
    );
    for start in [
        format!("minMaxState: 4, maxGradient: {GRADIENT}"),
        "minMaxState: 2, minColor: {rgba: 4278190335}, maxColor: {r: 0, g: 0, b: 1, a: 1}".into(),
    ] {
        let all = particles("", "", &format!("startColor: {{{start}}}"), 0.5);
        assert_near(extremes(&all, |one| one.color[0]), [0.0, 1.0], 0.05);
        assert_near(extremes(&all, |one| one.color[0] + one.color[2]), [1.0, 1.0], 0.01);
    }
}

#[test]
fn emission_has_rates_bursts_and_a_maximum() {
    let count = |module: &str, more: &str, initial: &str, time| {
        particles("", &format!("EmissionModule: {{enabled: 1, {module}}}; {more}"), initial, time)
            .len()
    };
    let rate = "rateOverTime: {scalar: 50}";
    assert_eq!(count(rate, "", "", 1.5), 50);
    assert_eq!(count(rate, "looping: 1; prewarm: 1", "", 0.01), 100);
    assert_eq!(count(rate, "looping: 1", "maxNumParticles: 30", 5.01), 30);
    assert_eq!(
        count(
            &format!("rateOverTime: {{minMaxState: 1, scalar: 81, maxCurve: {}}}", line(0.0, 1.0)),
            "",
            "",
            1.5
        ),
        41
    );
    let bursts = |cycles| {
        format!(
            "m_Bursts: [{{time: 0.1, minCount: 5, maxCount: 5, cycleCount: {cycles}, repeatInterval: 0.25}}]"
        )
    };
    assert_eq!([2, 0].map(|cycles| count(&bursts(cycles), "", "", 1.5)), [10, 20]);
    assert_eq!(
        count("rate: {scalar: 10}, m_BurstCount: 1, cnt0: 7, time0: 0, cnt1: 30", "", "", 1.5),
        17
    );
    let moving = import(Parts {
        system: "EmissionModule: {enabled: 1, rateOverTime: {scalar: 0}, rateOverDistance: {scalar: 4}}",
        ..Parts::default()
    });
    assert_eq!(moving.preset.emitters[0].emission.distance.as_ref().unwrap().spacing, 25.0);
    assert_noted(&moving, "it emits only while it moves");
}

#[test]
fn bursts_get_only_the_room_that_is_left() {
    let system = "EmissionModule: {enabled: 1, m_Bursts: [{countCurve: {scalar: 20}, cycleCount: 5, repeatInterval: 0.1}]}";
    let count = |initial, time| particles("", system, initial, time).len();
    assert_eq!([0.05, 0.15, 0.9].map(|time| count("maxNumParticles: 30", time)), [20, 30, 30]);
    // The first 20 die at 0.25 s, and the next 10 at 0.35 s.
    let brief = "maxNumParticles: 30, startLifetime: {scalar: 0.25}";
    assert_eq!([0.27, 0.32, 0.37, 0.42].map(|time| count(brief, time)), [10, 30, 20, 30]);
}

#[test]
fn a_sphere_keeps_its_arc_and_its_dense_middle() {
    let all = particles(
        "",
        "ShapeModule: {enabled: 1, type: 0, radius: {value: 1}, arc: {value: 90}}",
        FAST,
        0.0,
    );
    assert_near(bounds(&all), [0.0, 100.0, -100.0, 0.0], 8.0);
    // A cylinder of half the radius holds 1 − (3/4)^1.5 of a ball, which is 35%.
    let inner = all.iter().filter(|one| one.position[0].hypot(one.position[1]) < 50.0).count();
    assert!(inner.abs_diff(140) < 20, "{inner}");

    // With its axis upright, the same wedge runs from the right into the depth.
    let shape = "ShapeModule: {enabled: 1, type: 0, radius: {value: 1}, arc: {value: 90}}";
    assert_near(bounds(&particles(UPRIGHT, shape, FAST, 0.0)), [0.0, 100.0, -100.0, 100.0], 12.0);
}

#[test]
fn a_stretched_billboards_length_is_its_size_along_y() {
    let initial =
        format!("{FAST}, size3D: 1, startSize: {{scalar: 0.05}}, startSizeY: {{scalar: 0.5}}");
    let effect = import(Parts {
        transform: UPRIGHT,
        initial: &initial,
        renderer: "m_RenderMode: 1; m_LengthScale: 2",
        system: "",
    });
    assert_near(at(&effect.preset, 0.5)[0].size, [100.0, 5.0], 0.01);
}

#[test]
fn emission_that_is_off_is_turned_on_unless_another_system_emits() {
    let off = Parts {
        system: "EmissionModule: {enabled: 0, rateOverTime: {scalar: 50}}",
        ..Parts::default()
    };
    assert_eq!(at(&import(off).preset, 1.5).len(), 50);
    assert_noted(&import(off), "EmissionModule is off until the game turns it on");
    let child = Parts { transform: "m_Father: {fileID: 101}", ..Parts::default() };
    let text = [HEADER.into(), object(100, "Holder", off), object(200, "Sparks", child)];
    assert_eq!(at(&Game::new().only("a.prefab", text.concat()).preset, 1.5).len(), 400);
    assert_noted(
        &import(Parts { system: "EmissionModule: {enabled: 1}", ..off }),
        "it has no rate",
    );
}

#[test]
fn a_system_that_a_script_draws_or_scales_up_is_shown() {
    let transform = "m_LocalScale: {x: 0, y: 0, z: 0}";
    let effect = import(Parts { transform, renderer: "m_Enabled: 0", ..Parts::default() });
    assert!(!effect.preset.emitters[0].sprite.hidden);
    assert_near(at(&effect.preset, 0.5)[0].size, [10.0; 2], 0.01);
    assert_noted(&effect, "ParticleSystemRenderer is off until");
    assert_noted(&effect, "ignored: m_LocalScale (0, 0, 0)");
}

#[test]
fn shapes_have_their_outlines_and_directions() {
    let tangent = 200.0 * 30.0_f32.to_radians().sin();
    // A transform, a shape, and the bounds at birth and after a flight of 2 units.
    for (transform, shape, born, flown) in [
        (
            "",
            "type: 10, radius: {value: 1}, radiusThickness: 0",
            [-100.0, 100.0, -100.0, 100.0],
            [-300.0, 300.0, -300.0, 300.0],
        ),
        ("", "type: 11, radius: 1, arc: 90", [0.0, 100.0, -100.0, 0.0], [0.0, 300.0, -300.0, 0.0]),
        (
            UPRIGHT,
            "type: 10, radius: {value: 1}",
            [-100.0, 100.0, 0.0, 0.0],
            [-300.0, 300.0, 0.0, 0.0],
        ),
        (
            "",
            "type: 12, radius: {value: 1}, m_Position: {x: 1, y: 1, z: 0}",
            [0.0, 200.0, -100.0, -100.0],
            [0.0, 200.0, -300.0, -300.0],
        ),
        (
            UPRIGHT,
            "type: 5, m_Scale: {x: 4, y: 9, z: 1}",
            [-200.0, 200.0, -50.0, 50.0],
            [-200.0, 200.0, -250.0, -150.0],
        ),
        (
            "",
            "type: 5, boxX: 1, boxY: 2, boxZ: 3, m_Rotation: {x: 0, y: 90, z: 0}",
            [-150.0, 150.0, -100.0, 100.0],
            [50.0, 350.0, -100.0, 100.0],
        ),
        (
            UPRIGHT,
            "type: 4, radius: {value: 0.5}, angle: 30",
            [-50.0, 50.0, 0.0, 0.0],
            [-50.0 - tangent, 50.0 + tangent, -200.0, -165.0],
        ),
        (
            "",
            "type: 7, radius: {value: 0.5}, angle: 30",
            [-50.0, 50.0, -50.0, 50.0],
            [-150.0, 150.0, -150.0, 150.0],
        ),
        (
            "",
            "type: 0, radius: {value: 0.1}",
            [-10.0, 10.0, -10.0, 10.0],
            [-205.0, 205.0, -205.0, 205.0],
        ),
        (
            UPRIGHT,
            "type: 2, radius: {value: 0.1}",
            [-10.0, 10.0, -10.0, 0.0],
            [-205.0, 205.0, -205.0, 0.0],
        ),
    ] {
        println!("{shape}");
        let system = format!("ShapeModule: {{enabled: 1, {shape}}}");
        assert_near(bounds(&particles(transform, &system, FAST, 0.0)), born, 5.0);
        assert_near(bounds(&particles(transform, &system, FAST, 1.0)), flown, 25.0);
    }
}

#[test]
fn velocity_force_and_limits_move_particles() {
    let ramp = format!("{{minMaxState: 1, scalar: 6, maxCurve: {}}}", line(0.0, 1.0));
    // Half of the excess goes each thirtieth of a second, so the excess carries it v ÷ (30 ln 2).
    let damped = 100.0 / (30.0 * 2.0_f32.ln());
    for (module, expected) in [
        (
            "VelocityModule: {enabled: 1, inWorldSpace: 1, x: {scalar: 1}, y: {scalar: 1}}"
                .to_owned(),
            [100.0, -300.0],
        ),
        (format!("VelocityModule: {{enabled: 1, z: {ramp}}}"), [0.0, -350.0]),
        ("VelocityModule: {enabled: 1, speedModifier: {scalar: 0.5}}".into(), [0.0, -100.0]),
        (
            "VelocityModule: {enabled: 1, inWorldSpace: 1, orbitalZ: {scalar: 1.570796}}".into(),
            [-200.0, 0.0],
        ),
        ("ForceModule: {enabled: 1, x: {scalar: 3}}".into(), [150.0, -200.0]),
        (format!("ForceModule: {{enabled: 1, x: {ramp}}}"), [50.0, -200.0]),
        (
            "ClampVelocityModule: {enabled: 1, magnitude: {scalar: 0.5}, dampen: 1}".into(),
            [0.0, -50.0],
        ),
        (
            "ClampVelocityModule: {enabled: 1, magnitude: {scalar: 0}, dampen: 0.5}".into(),
            [0.0, -2.0 * damped],
        ),
        (
            "ClampVelocityModule: {enabled: 1, magnitude: {scalar: 1}, dampen: 0.5}".into(),
            [0.0, -100.0 - damped],
        ),
        (
            "ClampVelocityModule: {enabled: 1, drag: {scalar: 2}}".into(),
            [0.0, -100.0 * (1.0 - (-2.0_f32).exp())],
        ),
    ] {
        println!("{module}");
        assert_near(particles(UPRIGHT, &module, FAST, 1.0)[0].position, expected, 2.5);
    }
    let random = "VelocityModule: {enabled: 1, x: {minMaxState: 3, minScalar: -1, scalar: 3}, y: {minMaxState: 3, minScalar: 1, scalar: 2}}";
    assert_near(bounds(&particles("", random, "", 1.0)), [-100.0, 300.0, -200.0, -100.0], 6.0);
    let noisy = import(Parts {
        system: "NoiseModule: {enabled: 1, strength: {scalar: 0.5}, frequency: 2}",
        ..Parts::default()
    });
    assert_noted(&noisy, "Sparks: NoiseModule is approximated");
    let noise = noisy.preset.emitters[0].noise.as_ref().unwrap();
    assert_eq!((noise.strength, noise.scale), (50.0, 50.0));
}

#[test]
fn size_and_rotation_follow_life_and_speed() {
    let ramp = format!("{{minMaxState: 1, scalar: 4, maxCurve: {}}}", line(0.0, 1.0));
    for (module, width, height, radians) in [
        ("RotationModule: {enabled: 1, curve: {scalar: 1}}".to_owned(), 10.0, 10.0, 1.0_f32),
        (format!("RotationModule: {{enabled: 1, curve: {ramp}}}"), 10.0, 10.0, 1.0),
        (
            format!("RotationBySpeedModule: {{enabled: 1, range: {{x: 0, y: 8}}, curve: {ramp}}}"),
            10.0,
            10.0,
            1.0,
        ),
        (
            format!("SizeBySpeedModule: {{enabled: 1, range: {{x: 1, y: 3}}, curve: {ramp}}}"),
            20.0,
            20.0,
            0.0,
        ),
        (
            format!("SizeModule: {{enabled: 1, separateAxes: 1, curve: {{scalar: 3}}, y: {ramp}}}"),
            30.0,
            20.0,
            0.0,
        ),
    ] {
        let one = particles(UPRIGHT, &module, FAST, 1.0)[0];
        assert_near(
            [one.size[0], one.size[1], one.rotation],
            [width, height, radians.to_degrees()],
            1.0,
        );
    }
}

#[test]
fn a_stretched_billboard_trails_behind_its_particle() {
    let renderer = "m_RenderMode: 1; m_LengthScale: 3; m_VelocityScale: 0.1";
    let effect = import(Parts { transform: UPRIGHT, initial: FAST, renderer, system: "" });
    let mut player = play(&effect.preset);
    player.seek(1.0);
    let one = player.batches().next().unwrap().instances()[0];
    assert_near(
        [one.size[0], one.size[1], one.rotation],
        [3.0 * 10.0 + 0.1 * 200.0, 10.0, -90.0],
        0.1,
    );
    assert_near(one.position, [0.0, -200.0 + 25.0], 0.1);
}

#[test]
fn trails_and_ribbons_take_their_length_and_width() {
    let effect = |more: &str| {
        let system = format!(
            "TrailModule: {{enabled: 1, {more} ratio: 0.5, lifetime: {{scalar: 0.25}}, sizeAffectsWidth: 0, widthOverTrail: {{scalar: 0.3}}}}"
        );
        import(Parts { system: &system, renderer: "m_RenderMode: 5", ..Parts::default() })
            .preset
            .emitters
            .remove(0)
    };
    let trail = effect("").trail.unwrap();
    assert_eq!((trail.share, trail.lifetime, trail.strip.width), (0.5, 0.5, 3.0));
    let ribbon = effect("mode: 1, ribbonCount: 3,");
    assert!(ribbon.sprite.hidden && ribbon.ribbon.unwrap().count.0 == 3);
}

#[test]
fn sub_emitters_follow_their_parent_and_start_at_its_death() {
    let one = "EmissionModule: {enabled: 1, rateOverTime: {scalar: 0}, m_Bursts: [{countCurve: {scalar: 1}}]}";
    let rows = "SubModule: {enabled: 1, subEmitters: [{emitter: {fileID: 202}, type: 0}, {emitter: {fileID: 302}, type: 2, properties: 2}]}";
    let child = |system| Parts {
        transform: "m_Father: {fileID: 101}",
        system,
        initial: "startSize: {scalar: 3}",
        ..Parts::default()
    };
    let text = [
        HEADER.into(),
        object(
            100,
            "Rocket",
            Parts {
                transform: UPRIGHT,
                system: &format!("{one}; {rows}"),
                initial: FAST,
                renderer: "",
            },
        ),
        object(
            200,
            "Smoke",
            child(
                "looping: 1; moveWithTransform: 1; EmissionModule: {enabled: 1, rateOverTime: {scalar: 10}}",
            ),
        ),
        object(300, "Stars", child("")),
    ];
    let effect = Game::new().only("a.prefab", text.concat());
    let of = |name: &str, time| -> Vec<Particle> {
        at(&effect.preset, time)
            .into_iter()
            .filter(|one| effect.preset.emitters[one.emitter].name == name)
            .collect()
    };
    assert_near(bounds(&of("Smoke", 1.55)), [0.0, 0.0, -300.0, 0.0], 0.1);
    assert!(of("Stars", 1.9).is_empty() && of("Stars", 2.1).len() == 400);
    assert_near(of("Stars", 2.1)[0].position, [0.0, -400.0], 0.1);
    assert_near(of("Stars", 2.1)[0].size, [30.0; 2], 0.1);
}

#[test]
fn a_chain_of_sub_emitters_ends_at_the_limit() {
    let link = |place: i64| {
        let next = 100 * (place + 1) + 2;
        let system = format!(
            "EmissionModule: {{enabled: 1, m_Bursts: [{{countCurve: {{scalar: 1}}}}]}};\
             SubModule: {{enabled: 1, subEmitters: [{{emitter: {{fileID: {next}}}, type: 2}}]}}"
        );
        object(100 * place, &format!("S{place}"), Parts { system: &system, ..Parts::default() })
    };
    let text: String = [HEADER.to_owned()].into_iter().chain((1..=10).map(link)).collect();
    let effect = Game::new().only("a.prefab", text);
    assert_noted(&effect, "S10 is left out: it nests past the limit of 8 levels");
}
