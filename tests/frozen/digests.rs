//! `NAME.digest` holds a hash of every bit that `NAME.ron` drew when it was frozen. The means in
//! `NAME.txt` say how far a result has moved, but they miss a mirrored or a reordered sprite.
//! `NAME.play` does the same for a game that moves, triggers, signals and stops the effect.

use arcspark::{Batch, Effect};
use std::collections::BTreeMap;
use std::fmt::Write;

const EMPTY_HASH: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, which unlike the standard library's hash will never change.
fn hash(state: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(state, |state, byte| (state ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

fn hash_batch(state: u64, batch: &Batch<'_>) -> u64 {
    let texture = batch.texture();
    let blend = batch.blend();
    let nearest = batch.is_nearest();
    let settings = format!("{blend:?} {nearest} {:?} {:?}", batch.grid(), texture.size());
    let geometry = [bytemuck::cast_slice(batch.instances()), bytemuck::cast_slice(batch.mesh())];
    [settings.as_bytes(), texture.rgba()].into_iter().chain(geometry).fold(state, hash)
}

/// A line for each emitter at each time: at rest, and then turned, scaled, mirrored and tinted.
pub fn sample(effect: &Effect) -> String {
    let mut out = String::new();
    let mut player = effect.play();
    for pose in ["at rest", "posed"] {
        for time in super::TIMES {
            player.seek(time);
            let mut hashes = BTreeMap::new();
            for batch in player.batches() {
                let state = hashes.entry(batch.emitter()).or_insert(EMPTY_HASH);
                *state = hash_batch(*state, &batch);
            }
            for (emitter, state) in hashes {
                writeln!(out, "{pose}, {time} s, emitter {emitter}: {state:016x}").unwrap();
            }
        }
        player.set_position([30.0, -20.0]);
        player.set_rotation(25.0);
        player.set_scale(1.5);
        player.set_mirrored(true);
        player.set_tint([0.9, 0.8, 1.0, 0.7]);
    }
    out
}

/// A line for each emitter at each moment of the script, with a count and a hash of each kind of thing.
pub fn sample_play(effect: &Effect) -> String {
    let mut out = String::new();
    for (moment, lines) in super::script::play(effect.play()).unwrap() {
        let mut emitters = BTreeMap::<usize, BTreeMap<&str, (usize, u64)>>::new();
        for line in lines {
            let Some(emitter) = line.emitter else { continue };
            let kinds = emitters.entry(emitter).or_default();
            let (count, state) = kinds.entry(line.kind).or_insert((0, EMPTY_HASH));
            *count += 1;
            *state = hash(*state, bytemuck::cast_slice(&line.words));
        }
        for (emitter, kinds) in emitters {
            write!(out, "{moment}, emitter {emitter}:").unwrap();
            for (kind, (count, state)) in kinds {
                write!(out, " {count} {kind} {:08x}", state >> 32).unwrap();
            }
            out.push('\n');
        }
    }
    out
}
