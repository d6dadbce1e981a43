//! Imported `.plist` and `.pex` effects against the stepped pool of their own engines.

use super::designer_stepper::{Engine, Pool};
use super::likeness::{FRAME, Gap, gaps};
use super::samples::Design;
use super::*;
use crate::effect::Image;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::Value;
use std::io::Read;

/// Beyond one particle and one frame's change: a share of the peak count, and of each value's spread.
const TOLERANCE: f64 = 0.07;
/// For a population: while it fills, and for good if even its shortest lives are long.
const LOOSE_TOLERANCE: f64 = 0.1;

/// What is out of tolerance, through the filling, the steady state and the dying away.
fn faults(design: &Design, engine: Engine, preset: &Preset) -> Vec<String> {
    let [life, variance, duration] =
        ["particleLifespan", "particleLifespanVariance", "duration"].map(|key| design.number(key));
    let shortest = (life - variance.abs()).max(0.0);
    let longest = life + variance.abs();
    let emitting = if duration < 0.0 { 3.0 * longest } else { duration };
    // Round shares would land on the very frames of a slow effect's births.
    let during = [0.053, 0.11, 0.19, 0.31, 0.47, 0.71, 0.97].map(|share| share * emitting);
    let after = [0.13, 0.29, 0.53, 0.79].map(|share| emitting + share * longest);
    let times = during.into_iter().chain(after);
    let mut frames: Vec<u32> = times.map(|time| ((time / FRAME) as u32).max(2)).collect();
    frames.dedup();

    let gaps = gaps(preset, &frames, |seed| Pool::new(design, engine, seed));
    let fullest = gaps.iter().map(|gap| gap.counts[0]).fold(0.0, f64::max);
    assert!(fullest >= 1.0, "the stepper shows nothing");
    let fault = |(frame, gap): (u32, Gap)| {
        let Gap { counts: [theirs, ours], count_change, worst: (quantity, miss) } = gap;
        let is_loose = preset.emitters[0].emission.population.is_some()
            && (f64::from(frame) * FRAME < 2.0 * longest || shortest > 0.0);
        // A birth may fall on either side of a frame, and a pool cuts each life to whole frames.
        let forgiven = 1.0 + count_change.max(theirs * FRAME / ((shortest + longest) / 2.0));
        let count_miss = ((theirs - ours).abs() - forgiven) / fullest;
        (miss.max(count_miss) > if is_loose { LOOSE_TOLERANCE } else { TOLERANCE }).then(|| {
            format!("frame {frame}: {ours:.1} for {theirs:.1}, and {quantity} is off by {miss:.3}")
        })
    };
    frames.into_iter().zip(gaps).filter_map(fault).collect()
}

#[track_caller]
fn assert_alike(design: &Design, engine: Engine) -> Imported {
    let effect = match engine {
        Engine::Cocos => import("a.plist", design.plist()),
        _ => import("a.pex", design.pex()),
    };
    assert_eq!(faults(design, engine, &effect.preset), [""; 0]);
    effect
}

fn whirl() -> Design {
    Design::spray().with(
        "emitterType=1 maxRadius=120 maxRadiusVariance=30 minRadius=-20 minRadiusVariance=25 \
         rotatePerSecond=80 rotatePerSecondVariance=20",
    )
}

#[test]
fn both_modes_move_as_in_each_engine() {
    for design in [Design::spray(), whirl()] {
        assert_alike(&design, Engine::Cocos);
        assert_alike(&design, Engine::Starling);
        assert_alike(&design.with("yCoordFlipped=1"), Engine::SeventyOne);
    }
}

#[test]
fn the_comparison_notices_a_small_mistake() {
    let preset = import("a.plist", Design::spray().plist()).preset;
    for change in ["speed=150", "maxParticles=240", "finishParticleSize=36", "startColorBlue=0.4"] {
        assert!(
            !faults(&Design::spray().with(change), Engine::Cocos, &preset).is_empty(),
            "{change}"
        );
    }
}

#[test]
fn a_flipped_y_reverses_both_axes_under_gravity_and_one_in_radius_mode() {
    assert_alike(&Design::spray().with("yCoordFlipped=-1"), Engine::Cocos);
    assert_alike(&whirl().with("yCoordFlipped=-1"), Engine::Cocos);
}

#[test]
fn minus_one_keeps_the_size_and_the_radius_of_birth_in_cocos() {
    assert_alike(&whirl().with("minRadius=-1 finishParticleSize=-1"), Engine::Cocos);
    assert_alike(&Design::spray().with("finishParticleSize=-1"), Engine::Starling);
}

#[test]
fn a_fixed_life_and_radius_need_no_formula() {
    let design = whirl().with("particleLifespanVariance=0 maxRadiusVariance=0");
    assert!(!assert_alike(&design, Engine::Cocos).preset.to_ron().contains("formula"));
}

#[test]
fn an_effect_that_its_cap_holds_back_is_a_population() {
    for change in ["particleLifespan=0", "particleLifespan=0.05", "emissionRate=900"] {
        let effect = assert_alike(&Design::spray().with(change), Engine::Cocos);
        assert_eq!(effect.preset.emitters[0].emission.population.as_ref().unwrap().count.0, 200);
        assert_noted(&texts(&effect.notes), "a population of 200");
    }
}

#[test]
fn a_short_duration_is_a_burst() {
    for change in ["duration=0.01", "duration=0.1", "duration=0.1 particleLifespan=0.2"] {
        let design = Design::spray().with("particleLifespan=0").with(change);
        assert!(!assert_alike(&design, Engine::Cocos).preset.looping);
    }
}

/// The keys that another parser found in a corpus file.
fn design_of(found: &Value) -> Design {
    let names = "maxParticles:max_particles duration:duration particleLifespan:lifespan \
        speed:speed angle:angle maxRadius:start_radius minRadius:end_radius \
        rotatePerSecond:rotate_per_second startParticleSize:start_size finishParticleSize:end_size \
        rotationStart:start_spin rotationEnd:end_spin radialAcceleration:radial_accel \
        tangentialAcceleration:tangential_accel yCoordFlipped:y_coord_flipped";
    let mut design = Design::new(if found["mode"] == "radius" { "emitterType=1" } else { "" });
    let mut put = |key: String, value: &Value| {
        design.0.insert(key, value.as_f64().unwrap_or(0.0).to_string());
    };
    for (key, name) in names.split_whitespace().map(|pair| pair.split_once(':').unwrap()) {
        put(key.into(), &found[name]);
        put(key.replace("Acceleration", "Accel") + "Variance", &found[format!("{name}_variance")]);
    }
    for (place, axis) in ["x", "y"].iter().enumerate() {
        put(format!("gravity{axis}"), &found["gravity"][place]);
        put(format!("sourcePositionVariance{axis}"), &found["position_variance"][place]);
        put(["blendFuncSource", "blendFuncDestination"][place].into(), &found["blend"][place]);
    }
    for (place, channel) in ["Red", "Green", "Blue", "Alpha"].iter().enumerate() {
        for (key, name) in [("startColor", "start_color"), ("finishColor", "end_color")] {
            put(format!("{key}{channel}"), &found[name][place]);
            put(format!("{key}Variance{channel}"), &found[format!("{name}_variance")][place]);
        }
    }
    if found["emission_rate_source"] != "derived" {
        put("emissionRate".into(), &found["emission_rate"]);
    }
    let is_endless = found["missing_keys"].as_array().unwrap().contains(&"duration".into());
    design.with(if is_endless { "duration=-1" } else { "" })
}

/// The mean light that a texture gives on black, if its alpha counts so many times.
fn brightness(texture: image::DynamicImage, counts: i32) -> f32 {
    let pixels = texture.into_rgba32f();
    let light = pixels.pixels().map(|p| (p[0] + p[1] + p[2]) * p[3].powi(counts));
    light.sum::<f32>() / pixels.len() as f32
}

fn original_texture(name: &str, texture: &Value) -> image::DynamicImage {
    let file = Path::new(CORPUS).join(name);
    if texture["kind"] == "external" {
        let name = Path::new(texture["file"].as_str().unwrap()).file_name().unwrap();
        return image::open(file.with_file_name(name)).unwrap();
    }
    // No other run of Base64's letters in the file is as long.
    let text = fs::read_to_string(file).unwrap();
    let data: String = text
        .split(['<', '>', '"'])
        .max_by_key(|part| part.len())
        .unwrap()
        .split_whitespace()
        .collect();
    let bytes = BASE64_STANDARD.decode(data).unwrap();
    let mut inflated = Vec::new();
    let is_gzip = flate2::read::GzDecoder::new(&*bytes).read_to_end(&mut inflated).is_ok();
    image::load_from_memory(if is_gzip { &inflated } else { &bytes }).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_file_moves_as_in_its_engine_and_is_as_bright() {
    let expected = fs::read(format!("{CORPUS}/expected.json")).unwrap();
    let expected: serde_json::Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert!(expected.len() >= 30);
    let mut all = Vec::new();
    for (name, found) in &expected {
        let effect = &import_file(&Path::new(CORPUS).join(name)).unwrap()[0];
        let engine = match (found["container"] == "pex", found["y_coord_flipped"].is_null()) {
            (false, _) => Engine::Cocos,
            (true, false) => Engine::SeventyOne,
            (true, true) => Engine::Starling,
        };
        let faults = faults(&design_of(found), engine, &effect.preset);
        all.extend(faults.iter().map(|fault| format!("{name}, {fault}")));

        let texture = &found["texture"];
        let image = &effect.preset.emitters[0].sprite.image;
        if let Image::File(file) = image {
            let image = image::load_from_memory(&effect.preset.files[file].0).unwrap();
            let side = |key: &str| texture[key].as_u64().unwrap() as u32;
            assert_eq!(image.width().max(image.height()), side("width").max(side("height")));
            let original = original_texture(name, texture);
            let counts = if found["blend"][0] == 770 { 2 } else { 1 };
            let ours = brightness(image, 1);
            let theirs = brightness(original, counts);
            assert!((ours - theirs).abs() <= 0.02 * theirs, "{name}: {ours} for {theirs}");
        } else {
            assert!(texture["kind"] != "embedded" && texture["kind"] != "external", "{name}");
            assert_noted(&texts(&effect.notes), "the glow stands in");
        }
    }
    assert!(all.is_empty(), "{all:#?}");
}
