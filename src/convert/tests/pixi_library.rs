//! Imported PixiJS configs against the real particle-emitter, run in Node.js.

use super::likeness::{FRAME, Gap, Peer, SAMPLE, Seen, gaps};
use super::samples::{PIXI_BEHAVIOURS, PIXI_OLD, behaviours, pixi};
use super::*;
use crate::effect::Image;
use std::process::Command;

/// Beyond one particle and one frame's change: a share of the peak count, and of each value's spread.
const TOLERANCE: f64 = 0.07;
/// For a population.
const LOOSE_TOLERANCE: f64 = 0.1;

/// What the library had at one frame, and how many it had a step before.
struct Moment {
    frame: u32,
    before: usize,
    particles: Vec<[Seen; 2]>,
}

/// One run of the library, played back.
struct Recording<'a> {
    moments: &'a [Moment],
    frame: u32,
}

impl Peer for Recording<'_> {
    const STARTS_LATE: bool = false;

    fn step(&mut self) {
        self.frame += 1;
    }

    fn particles(&self) -> Vec<[Seen; 2]> {
        let moment = self.moments.iter().find(|moment| moment.frame >= self.frame).unwrap();
        match moment.frame == self.frame {
            true => moment.particles.clone(),
            false => vec![Default::default(); moment.before],
        }
    }

    /// Whole turns make no difference. The angle from one that no test uses has no jump.
    fn comparable(degrees: f64) -> f64 {
        ((degrees - 37.0 + 180.0).rem_euclid(360.0) - 180.0).abs()
    }
}

/// `width` is the size that a scale of 1 has.
fn record(file: &Path, frames: &[u32], width: f64) -> Vec<Moment> {
    let mut node = Command::new("node");
    node.arg("tests/engines/particles.js").arg(file).arg(SAMPLE.to_string());
    let output = node.args(frames.iter().map(u32::to_string)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut numbers =
        output.stdout.as_chunks().0.iter().map(|bytes| f64::from(f32::from_ne_bytes(*bytes)));
    let moment = |&frame: &u32| {
        let before = numbers.next()? as usize;
        let count = numbers.next()? as usize;
        let mut see = |_| {
            let [x, y, scale, rotation, color @ ..] = [(); 8].map(|()| numbers.next().unwrap());
            Seen { position: [x, y], size: scale * width, rotation, color }
        };
        Some(Moment {
            frame,
            before,
            particles: (0..count).map(|_| [0, 1].map(&mut see)).collect(),
        })
    };
    frames.iter().cycle().map_while(moment).collect()
}

/// What is out of tolerance, through the filling, the steady state and the dying away.
fn faults(file: &Path, preset: &Preset) -> Vec<String> {
    let emitter = &preset.emitters[0];
    let life = preset.emitters[0].lifetime.1;
    let emitting = if preset.looping { 2.5 * life } else { preset.duration };
    let during = [0.11, 0.31, 0.47, 0.71, 0.97].map(|share| share * emitting);
    let times = during.into_iter().chain([0.29, 0.79].map(|share| emitting + share * life));
    // These frames are never at a round time, where rounding would decide on a wave.
    let off_the_beat = |frame: u32| frame + u32::from(frame.is_multiple_of(3));
    let mut frames: Vec<u32> =
        times.map(|time| off_the_beat(((time / FRAME) as u32).max(2))).collect();
    frames.dedup_by(|later, earlier| *later <= *earlier + 1);
    let columns = emitter.sprite.flipbook.as_ref().map_or(1, |book| book.columns.0);
    let width = match &emitter.sprite.image {
        Image::File(name) => image::load_from_memory(&preset.files[name].0).unwrap().width(),
        Image::Builtin(_) | Image::Drawn(_) => 44,
    };
    let moments = record(file, &frames, f64::from(width) / columns as f64);
    let runs: Vec<&[Moment]> = moments.chunks(frames.len()).collect();
    let gaps = gaps(preset, &frames, |run| Recording { moments: runs[run as usize], frame: 0 });
    let fullest = gaps.iter().map(|gap| gap.counts[0]).fold(0.0, f64::max);
    assert!(fullest >= 1.0, "the library shows nothing");
    let tolerance = if emitter.emission.population.is_some() { LOOSE_TOLERANCE } else { TOLERANCE };
    let fault = |(frame, gap): (u32, Gap)| {
        let Gap { counts: [theirs, ours], count_change, worst: (quantity, miss) } = gap;
        let count_miss = ((theirs - ours).abs() - 1.0 - count_change) / fullest;
        (miss.max(count_miss) > tolerance).then(|| {
            format!("frame {frame}: {ours:.1} for {theirs:.1}, and {quantity} is off by {miss:.3}")
        })
    };
    frames.into_iter().zip(gaps).filter_map(fault).collect()
}

#[track_caller]
fn assert_all_alike(configs: &[String]) {
    let folder = Folder::new();
    let faults = configs.iter().flat_map(|config| {
        let preset = &folder.import("a.json", config).unwrap()[0].preset;
        faults(&folder.path("a.json"), preset)
            .into_iter()
            .map(move |fault| format!("{fault}: {config}"))
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs Node.js and `npm ci --prefix tests/engines`"]
fn the_old_form_plays_as_in_the_library() {
    let moving = r#""speed": {"start": 120, "end": 120, "minimumSpeedMultiplier": 0.5}"#;
    let dense = r#""frequency": 0.004, "lifetime": {"min": 0.5, "max": 1}"#;
    let ring = r#""spawnType": "ring", "spawnCircle": {"x": 9, "y": 4, "r": 90, "minR": 20}"#;
    let waves =
        r#""spawnType": "burst", "particlesPerWave": 7, "angleStart": 10, "particleSpacing""#;
    let cases = [
        format!(
            r#"{dense}, "acceleration": {{"x": 50, "y": 400}}, "maxSpeed": 150, "startRotation": {{"min": 250, "max": 290}}"#
        ),
        format!(
            r#"{dense}, "acceleration": {{"x": 0, "y": 400}}, "noRotation": true, "rotationSpeed": {{"min": 10, "max": 90}}"#
        ),
        format!("{dense}, {ring}"),
        format!(r#"{dense}, {ring}, "startRotation": {{"min": 180, "max": 180}}"#),
        format!(
            r#"{dense}, "spawnType": "circle", "spawnCircle": {{"x": 0, "y": 0, "r": 90}}, "startRotation": {{"min": 80, "max": 100}}"#
        ),
        format!(
            r#"{dense}, "spawnType": "rect", "spawnRect": {{"x": 9, "y": 4, "w": -90, "h": 20}}, "spawnChance": 0.4"#
        ),
        format!(r#"{dense}, "maxParticles": 60"#),
        format!(r#"{dense}, "maxParticles": 60, "emitterLifetime": 0.4"#),
        format!(r#"{dense}, "maxParticles": 60, "emitterLifetime": 2"#),
        format!("{waves}: 20"),
        format!(r#"{waves}: 20, "maxParticles": 30, "lifetime": {{"min": 0.93, "max": 0.93}}"#),
        format!(
            r#"{waves}: 0, "maxParticles": 30, "emitterLifetime": 2.05, "lifetime": {{"min": 0.5, "max": 1}}"#
        ),
    ];
    let mut configs = cases.map(|fields| pixi(&format!("{moving}, {fields}"))).to_vec();
    configs.push(PIXI_OLD.into());
    assert_all_alike(&configs);
}

#[test]
#[ignore = "needs Node.js and `npm ci --prefix tests/engines`"]
fn every_behaviour_plays_as_in_the_library() {
    let moving = ("moveSpeedStatic", r#""min": 40, "max": 90"#);
    let fan = ("rotationStatic", r#""min": 60, "max": 100"#);
    let slowing = r#""speed": {"list": [{"time": 0, "value": 150}, {"time": 1, "value": 50}]}"#;
    let chains = r#""type": "polygonalChain", "data": [[{"x": 0, "y": 0}, {"x": 90, "y": 0}, {"x": 90, "y": 50}], [{"x": -40, "y": 9}, {"x": -40, "y": 60}]]"#;
    let steps = r#""alpha": {"isStepped": true, "list": [{"time": 0, "value": 1}, {"time": 0.3, "value": 0.6}, {"time": 0.7, "value": 0.2}]}"#;
    let cases: [&[(&str, &str)]; 7] = [
        &[
            moving,
            fan,
            ("alphaStatic", r#""alpha": 0.4"#),
            ("colorStatic", r#""color": "0x4080c0""#),
            ("scaleStatic", r#""min": 0.2, "max": 2"#),
        ],
        &[moving, fan, ("noRotation", r#""rotation": 70"#), ("alpha", steps)],
        &[moving, ("spawnShape", chains)],
        &[moving, ("spawnBurst", r#""start": 0, "spacing": 0, "distance": 40"#)],
        &[
            moving,
            ("rotationStatic", r#""min": 90, "max": 90"#),
            (
                "spawnShape",
                r#""type": "torus", "data": {"radius": 80, "innerRadius": 70, "affectRotation": true}"#,
            ),
        ],
        &[("movePath", &format!(r#""path": "sin(x / 10) * 20 * SQRT2", {slowing}"#)), fan],
        &[
            (
                "moveAcceleration",
                r#""minStart": 50, "maxStart": 200, "accel": {"x": 0, "y": -300}, "rotate": false"#,
            ),
            fan,
        ],
    ];
    let dense = |list| behaviours(list).replace("\"frequency\": 0.1", "\"frequency\": 0.005");
    let mut configs = cases.map(dense).to_vec();
    configs.push(PIXI_BEHAVIOURS.into());
    assert_all_alike(&configs);
}

#[test]
#[ignore = "needs Node.js and `npm ci --prefix tests/engines`"]
fn the_comparison_notices_a_small_mistake() {
    let folder = Folder::new();
    let preset = import("a.json", PIXI_OLD).preset;
    for (right, wrong) in
        [("\"start\": 200", "\"start\": 260"), ("0.005", "0.004"), ("\"max\": 300", "\"max\": 330")]
    {
        let file = folder.write("a.json", PIXI_OLD.replace(right, wrong));
        assert!(!faults(&file, &preset).is_empty(), "{wrong}");
    }
}

#[test]
#[ignore = "needs ../shared, Node.js and `npm ci --prefix tests/engines`"]
fn slow_every_reference_config_plays_as_in_the_library_with_its_texture() {
    let files = disk().list(&Path::new(CORPUS).join("pixi")).unwrap();
    let is_config =
        |file: &&PathBuf| file.extension().unwrap() == "json" && !file.ends_with("config.json");
    let mut all = Vec::new();
    let mut count = 0;
    for file in files.iter().filter(is_config) {
        let preset = &import_file(file).unwrap()[0].preset;
        assert!(matches!(preset.emitters[0].sprite.image, Image::File(_)), "{file:?}");
        all.extend(faults(file, preset).iter().map(|fault| format!("{file:?}, {fault}")));
        count += 1;
    }
    assert!(count >= 20 && all.is_empty(), "{all:#?}");
}
