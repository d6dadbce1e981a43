//! Presets stored by a release must play the same in every later one. Beside each `NAME.ron` are
//! records of what it showed when it was frozen. A new preset's are written by its first run.

#![allow(clippy::unwrap_used)]

mod digests;
mod particles;
mod script;

use arcspark::{Effect, Loader};
use std::fs;
use std::path::Path;

const TIMES: [f64; 3] = [0.13, 0.77, 2.9];

fn load(file: &Path) -> Effect {
    let font = |path: &Path| path.ends_with("font.ttf").then(|| ttf_inter::REGULAR.to_vec());
    let loader = Loader::new().lookup(move |path| font(path).or_else(|| fs::read(path).ok()));
    loader.load(file).unwrap_or_else(|error| panic!("{error}"))
}

fn compare(extension: &str, sample: fn(&Effect) -> String, agree: fn(&str, &str) -> bool) {
    let versions =
        ["v1", "v2", "v3"].map(|name| fs::read_dir(format!("tests/frozen/{name}")).unwrap());
    let files = versions.into_iter().flatten().map(|entry| entry.unwrap().path());
    let presets: Vec<_> = files.filter(|file| file.extension() == Some("ron".as_ref())).collect();
    let (mut new, mut changed) = (Vec::new(), Vec::new());
    for preset in &presets {
        let found = sample(&load(preset));
        let record = preset.with_extension(extension);
        assert!(!found.is_empty(), "{} would record nothing", record.display());
        let Ok(frozen) = fs::read_to_string(&record) else {
            fs::write(&record, found).unwrap();
            new.push(record);
            continue;
        };
        if found.lines().count() != frozen.lines().count() {
            changed.push(format!("{} has another number of lines", record.display()));
            continue;
        }
        for (now, was) in found.lines().zip(frozen.lines()).filter(|(a, b)| !agree(a, b)) {
            changed.push(format!("{}:\n now {now}\n was {was}", record.display()));
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
    assert!(presets.len() > 60 && new.is_empty(), "look over these, and commit them: {new:?}");
}

#[test]
fn frozen_presets_have_the_same_particles() {
    compare("txt", particles::sample, particles::agree);
}

#[test]
fn frozen_presets_draw_the_same_bits() {
    compare("digest", digests::sample, |now, was| now == was);
}

#[test]
fn frozen_presets_answer_a_game_with_the_same_bits() {
    compare("play", digests::sample_play, |now, was| now == was);
}
