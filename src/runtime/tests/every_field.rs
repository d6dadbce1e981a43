//! No field of the format does nothing.

use super::random_presets::{compile, random_preset, randomise};
use crate::effect::Preset;
use crate::schema::records::records_in;
use crate::schema::{FieldInfo, Step, walk, walk_mut};
use crate::{Area, Effect};
use rand::SeedableRng;
use std::fmt::Write;

/// These are for the reader, the preset browser and exports.
const NOT_PLAYED: [&str; 4] = ["version", "category", "tags", "finish"];
/// Random presets seldom have all that these need. The tests of patterns, rails, shots, strips and styles prove them.
const PROVEN_APART: [&str; 8] =
    ["cross_fade", "pin_tiles", "choose", "retarget", "lead", "attached", "blocked", "targeting"];

/// All that a game can see.
fn observe(effect: &Effect) -> String {
    let mut seen = effect.name().to_owned();
    let mut player = effect.play();
    player.record_events(true);
    player.set_own_quality(0.9);
    let has_folder = player.set_emitter_enabled("Miss", true).is_ok();
    write!(seen, "{:?} {has_folder}", effect.markers()).unwrap();
    for step in 1..=4_u8 {
        player.set_position([f32::from(step) * 30.0, 0.0]);
        if step == 2 {
            for name in effect.signals() {
                _ = player.signal(name);
            }
        } else if step == 4 {
            player.stop_emitting();
        }
        player.advance(if step == 4 { 0.1 } else { 0.4 });
        write!(seen, "{:?}", player.drain_events().collect::<Vec<_>>()).unwrap();
        write!(seen, "{:?}", player.hits(Area::Circle { center: [60.0, 0.0], radius: 50.0 }))
            .unwrap();
        for batch in player.batches() {
            let pixels: u64 =
                batch.texture().rgba().iter().step_by(101).map(|&byte| u64::from(byte)).sum();
            let look =
                (batch.blend(), batch.is_nearest(), batch.texture().size(), batch.grid(), pixels);
            let mesh: &[u32] = bytemuck::cast_slice(batch.mesh());
            let mesh = mesh.iter().fold(0_u32, |sum, word| sum.rotate_left(5) ^ word);
            write!(seen, "{look:?} {:?} {mesh}", batch.instances()).unwrap();
        }
    }
    seen
}

#[test]
fn every_field_changes_what_is_played() {
    let fields = records_in(&Preset::default())
        .into_iter()
        .filter(|record| !record.is_choice)
        .flat_map(|record| record.fields);
    let mut unproven: Vec<&FieldInfo> = fields.map(|field| field.info).collect();
    unproven.retain(|field| !NOT_PLAYED.contains(&field.key) && !PROVEN_APART.contains(&field.key));
    // The finish has tests of its own.
    let finish: Vec<_> = records_in(&crate::effect::Finish::default())
        .into_iter()
        .flat_map(|record| record.fields)
        .collect();
    unproven.retain(|field| !finish.iter().any(|other| std::ptr::eq(other.info, *field)));
    for seed in 0..2000 {
        let preset = random_preset(seed);
        let mut before = None;
        let mut candidates: Vec<(&FieldInfo, Vec<Step>)> = Vec::new();
        walk(&preset, &mut |place, _| candidates.push((place.field, place.path.clone())));
        for (field, path) in candidates {
            let Some(place) = unproven.iter().position(|other| std::ptr::eq(*other, field)) else {
                continue;
            };
            let before = before.get_or_insert_with(|| observe(&compile(&preset).unwrap()));
            let other = with_other_value(&preset, &path, seed);
            if other != preset && compile(&other).is_ok_and(|other| observe(&other) != *before) {
                unproven.swap_remove(place);
            }
        }
        if unproven.is_empty() {
            return;
        }
    }
    panic!("these seem to do nothing: {unproven:#?}");
}

fn with_other_value(preset: &Preset, path: &[Step], seed: u64) -> Preset {
    let mut other = preset.clone();
    let rng = &mut SeedableRng::seed_from_u64(!seed);
    walk_mut(&mut other, &mut |place, node| {
        if place.path.starts_with(path) {
            node.assign(&*node.blank());
            randomise(place, node, rng);
        }
    });
    other
}
