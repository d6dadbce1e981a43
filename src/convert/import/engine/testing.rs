//! What the tests of the engines' importers share.

use crate::convert::{Imported, import, png};
use crate::effect::{Image, Preset};
use crate::files::disk;
use crate::runtime::{Effect, Particle, Player};
use image::RgbaImage;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::fs;
use std::path::PathBuf;

/// A game's folder.
pub struct Game(pub tempfile::TempDir);

impl Game {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let file = self.0.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        file
    }

    pub fn paint(
        &self,
        name: &str,
        [width, height]: [u32; 2],
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) {
        self.write(
            name,
            png(&RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())).unwrap(),
        );
    }

    pub fn import(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Imported>, String> {
        import(&disk(), &self.write(name, text), None).map_err(|cause| cause.to_string())
    }

    #[track_caller]
    pub fn only(&self, name: &str, text: impl AsRef<[u8]>) -> Imported {
        let [effect] = self.import(name, text).unwrap().try_into().unwrap();
        effect
    }

    /// A damaged file is refused by its name, or else plays. Odd numbers alone never refuse it.
    pub fn fuzz(&self, name: &str, sample: &str, rounds: u64) {
        let numbers = "0 -1 1 2 3 4 5 6 17 1e-9 0.001 -0.5 2.5 3599 -7000 1e7 1e12 1e308 nan inf";
        let numbers: Vec<&str> = numbers.split(' ').collect();
        let is_value = |at: &usize| {
            let line = &sample[sample[..*at].rfind('\n').unwrap_or(0)..*at];
            let is_structure = ["\n[", "\n--", "\n%"].iter().any(|start| line.starts_with(start));
            sample.as_bytes()[*at].is_ascii_digit()
                && line.ends_with([' ', '('])
                && !is_structure
                && !line.ends_with("fileID: ")
                && !line.ends_with("guid: ")
        };
        let values: Vec<usize> = (0..sample.len()).filter(is_value).collect();
        for seed in 0..rounds {
            println!("seed {seed}");
            let mut bytes = sample.as_bytes().to_vec();
            let mut random = Rng::seed_from_u64(seed);
            let mut chosen: Vec<usize> = values.sample(&mut random, 12).copied().collect();
            chosen.sort_unstable();
            for &at in chosen.iter().rev() {
                let digits = bytes[at..].iter().take_while(|byte| b"0123456789.".contains(byte));
                bytes.splice(at..at + digits.count(), numbers.choose(&mut random).unwrap().bytes());
            }
            let is_damaged = seed % 3 == 0;
            if is_damaged {
                let from = random.random_range(0..bytes.len());
                let to = (from + random.random_range(1..40)).min(bytes.len());
                let junk =
                    [&bytes[from..to].repeat(2)[..], b"", b"[{(", b"\"", b"\n"].map(<[u8]>::to_vec);
                bytes.splice(from..to, junk.choose(&mut random).unwrap().clone());
            }
            match self.import(name, bytes) {
                Ok(effects) => effects.iter().for_each(|effect| _ = at(&effect.preset, 0.02)),
                Err(cause) => assert!(is_damaged && cause.contains(name), "{cause}"),
            }
        }
    }
}

/// By way of its text, as a game gets it.
#[track_caller]
pub fn play(preset: &Preset) -> Player {
    Effect::from_ron(&preset.to_ron()).unwrap().play()
}

#[track_caller]
pub fn at(preset: &Preset, time: f64) -> Vec<Particle> {
    let mut player = play(preset);
    player.seek(time);
    player.particles().to_vec()
}

pub fn pixels(preset: &Preset, image: &Image) -> RgbaImage {
    let Image::File(name) = image else { panic!("{image:?} is no file") };
    image::load_from_memory(&preset.files[name].0).unwrap().into_rgba8()
}

#[track_caller]
pub fn assert_noted(effect: &Imported, part: &str) {
    let notes: Vec<String> = effect.notes.iter().map(ToString::to_string).collect();
    assert!(notes.iter().any(|note| note.contains(part)), "{part:?} is not in {notes:#?}");
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], tolerance: f32) {
    let is_near = found.iter().zip(expected).all(|(one, other)| (one - other).abs() <= tolerance);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}
