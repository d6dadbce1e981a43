//! Presets stored by a release must play the same in every later one. Each `NAME.txt` holds what
//! `NAME.ron` showed when it was frozen. A new preset's is written by its first run.

#![allow(clippy::unwrap_used)]

use arcspark::{Effect, Loader, Player, Vertex};
use std::fmt::Write;
use std::fs;
use std::path::Path;

/// The most particles that are listed for one time. The draw list's means cover the others.
const LISTED: usize = 6;

fn load(file: &Path) -> Effect {
    let font = |path: &Path| path.ends_with("font.ttf").then(|| ttf_inter::REGULAR.to_vec());
    let loader = Loader::new().lookup(move |path| font(path).or_else(|| fs::read(path).ok()));
    loader.load(file).unwrap_or_else(|error| panic!("{error}"))
}

fn write_line(out: &mut String, words: &str, numbers: &[f32]) {
    let numbers: String = numbers.iter().map(|number| format!(" {number:.3}")).collect();
    writeln!(out, "{words} |{numbers}").unwrap();
}

fn write_particles(out: &mut String, player: &mut Player) {
    let particles = player.particles();
    write_line(out, &format!("{} live", particles.len()), &[]);
    for p in particles.iter().step_by(particles.len().div_ceil(LISTED).max(1)) {
        let numbers = [&p.position[..], &p.size, &[p.rotation, p.radius], &p.color].concat();
        write_line(out, &format!("emitter {} id {}", p.emitter, p.id), &numbers);
    }
}

/// The mean distance from the origin, texture coordinates and colour of each emitter's vertices.
fn write_draw_list(out: &mut String, player: &mut Player) {
    let mut drawn = std::collections::BTreeMap::<String, Vec<Vertex>>::new();
    for batch in player.batches() {
        let (emitter, blend, nearest) = (batch.emitter(), batch.blend(), batch.is_nearest());
        let name = format!("drawn {emitter} {blend:?}{}", if nearest { " nearest" } else { "" });
        drawn.entry(name).or_default().extend(batch.triangles().flatten());
    }
    for (name, vertices) in drawn {
        let mut means = [0.0; 8];
        for Vertex { position: [x, y], uv: [u, v], color, .. } in &vertices {
            let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
            let values = [x.abs(), y.abs(), *u, *v, red, green, blue, alpha];
            (0..8).for_each(|n| means[n] += values[n] / vertices.len() as f32);
        }
        write_line(out, &format!("{name}, {} vertices", vertices.len()), &means);
    }
}

fn sample(effect: &Effect) -> String {
    let (mut out, mut player) = (String::new(), effect.play());
    for time in [0.13, 0.77, 2.9] {
        player.seek(time);
        write!(out, "at {time} s, ").unwrap();
        write_particles(&mut out, &mut player);
        write_draw_list(&mut out, &mut player);
    }
    out
}

/// The words must be equal, and the numbers within 0.01.
fn agree(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|line| line.split_once('|').unwrap());
    let [ours, theirs] = [a.1, b.1].map(|all| all.split_whitespace().map(str::parse::<f32>));
    a.0 == b.0 && ours.zip(theirs).all(|(a, b)| (a.unwrap() - b.unwrap()).abs() <= 0.01)
}

#[test]
fn presets_of_version_1_play_as_they_did() {
    let files = fs::read_dir("tests/frozen/v1").unwrap().map(|entry| entry.unwrap().path());
    let presets: Vec<_> = files.filter(|file| file.extension().unwrap() == "ron").collect();
    let mut new = Vec::new();
    for preset in &presets {
        let (found, record) = (sample(&load(preset)), preset.with_extension("txt"));
        let Ok(frozen) = fs::read_to_string(&record) else {
            fs::write(&record, found).unwrap();
            new.push(record);
            continue;
        };
        for (found, frozen) in found.lines().zip(frozen.lines()) {
            assert!(agree(found, frozen), "{}:\n now {found}\n was {frozen}", preset.display());
        }
        assert_eq!(found.lines().count(), frozen.lines().count(), "{}", preset.display());
    }
    assert!(presets.len() > 40 && new.is_empty(), "look over these, and commit them: {new:?}");
}
