//! Damaged files are refused by name or else play: nothing panics.

use super::samples::{self, Design};
use super::*;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const ROUNDS: u64 = 250;
const NUMBERS: &str = "0 -1 1e-9 0.001 -0.5 2.5 3599 -7000 1e12 1e308 -1e308 NaN inf";

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let from = random.random_range(0..bytes.len());
    let to = (from + random.random_range(1..24)).min(bytes.len());
    match random.random_range(0..10) {
        0 => bytes[from] = random.random(),
        1 if to < bytes.len() => drop(bytes.drain(from..to)),
        2 => drop(bytes.splice(from..from, bytes[from..to].to_vec())),
        // Odd numbers get past the parser, and so reach the most code.
        _ if !bytes.starts_with(b"bplist") => {
            let Some(start) = (from..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) else {
                return;
            };
            let digits = bytes[start..].iter().take_while(|b| b.is_ascii_digit() || **b == b'.');
            let end = start + digits.count();
            let numbers = Vec::from_iter(NUMBERS.split(' '));
            bytes.splice(start..end, numbers.choose(random).unwrap().bytes());
        }
        _ => bytes[from] ^= 1 << random.random_range(0..8),
    }
}

fn survives(name: &str, sample: impl Into<Vec<u8>>) {
    let folder = Folder::new();
    let sample = sample.into();
    let mut played = 0;
    for seed in 0..ROUNDS {
        let mut bytes = sample.clone();
        let mut random = Rng::seed_from_u64(seed);
        for _ in 0..random.random_range(1..4) {
            mutate(&mut bytes, &mut random);
        }
        println!("seed {seed}");
        let effects = folder.import(name, bytes).inspect_err(|message| assert_says(message, name));
        for Imported { preset, .. } in effects.unwrap_or_default() {
            let mut player = Effect::from_ron(&preset.to_ron()).unwrap().play();
            player.seek(0.3);
            player.batches().for_each(drop);
            assert!(player.particles().iter().all(|p| p.size[0].is_finite()));
            played += 1;
        }
    }
    assert!(played > ROUNDS / 10, "only {played} were accepted");
}

fn textured() -> Design {
    Design::spray().with(&samples::embedded(&samples::gzip(&samples::png(4, 2))))
}

#[test]
fn xml_plists() {
    survives("a.plist", textured().plist());
}

#[test]
fn binary_plists() {
    survives("a.plist", textured().binary_plist());
}

#[test]
fn pex_files() {
    survives("a.pex", textured().with("emitterType=1 maxRadius=50 minRadiusVariance=5").pex());
}

#[test]
fn plugin_lists() {
    survives("plugins.js", samples::game());
}

#[test]
fn enoki_files() {
    survives("a.particle.ron", samples::ENOKI);
}

#[test]
fn pixi_configs() {
    survives("a.json", samples::PIXI_OLD);
    survives("a.json", samples::PIXI_BEHAVIOURS);
}

#[test]
fn creator_prefabs() {
    survives("a.prefab", samples::PREFAB);
}
