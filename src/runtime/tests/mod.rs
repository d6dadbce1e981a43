//! The runtime against hand-derived values, and against itself at other frame rates.

mod beams;
mod collisions;
mod contacts;
mod control;
mod determinism;
mod draw_list;
mod drawn_images;
mod drives;
mod emission;
mod every_field;
mod forces;
mod frozen_fields;
mod game_inputs;
mod hit_tests;
mod homing;
mod levels_and_memory;
mod life;
mod life_properties;
mod limits;
mod loading;
mod long_play;
mod looks;
mod motion;
mod obstacles;
mod patterns;
#[cfg(feature = "editor")]
mod pixel_art;
mod quality;
mod queries;
mod rails_and_markers;
pub mod random_presets;
mod reference_cases;
mod shots;
mod strips;
#[cfg(feature = "editor")]
mod styles;
mod sub_emitters;
mod text_and_shatter;

use crate::{Effect, Particle, Player};

/// An effect from its fields, less the version.
fn effect(fields: &str) -> Effect {
    let text = format!("(version: 1, {fields})");
    Effect::from_ron(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A player of one emitter in a loop of 2 s.
fn looping(emitter: &str) -> Player {
    effect(&format!("duration: 2, looping: true, emitters: [({emitter})]")).play()
}

/// A player of one burst, in an effect with the given fields.
fn burst_in(fields: &str, count: u32, emitter: &str) -> Player {
    effect(&format!("{fields} emitters: [(emission: (bursts: [(count: {count})]), {emitter})]"))
        .play()
}

fn burst(count: u32, emitter: &str) -> Player {
    burst_in("", count, emitter)
}

fn at(player: &mut Player, time: f64) -> Vec<Particle> {
    player.seek(time);
    player.particles().to_vec()
}

fn place(player: &mut Player, time: f64) -> [f32; 2] {
    at(player, time)[0].position
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (crate::math::Vec2::from(a) - b.into()).length()
}

#[track_caller]
fn assert_near(found: [f32; 2], expected: [f32; 2], tolerance: f32) {
    assert!(distance(found, expected) <= tolerance, "found {found:?}, expected {expected:?}");
}
