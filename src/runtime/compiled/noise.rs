//! Noise, as its kernel reads it.

use crate::effect::Noise;
use crate::math::Ticks;
use crate::math::random::mix;

/// A compiled [`Noise`]. Emitters with the same settings share one flow.
#[derive(Debug)]
pub struct CompiledNoise {
    pub strength: f32,
    pub per_pixel: f32,
    /// How far each lattice's phase moves in a beat.
    pub paces: [u32; 2],
    pub seed: u32,
}

impl CompiledNoise {
    /// The flow changes in beats of two to this power ticks, which is 6 µs.
    pub const BEAT: u32 = 12;

    /// Each lattice's periods for a change of 1. A quarter of a period makes a new flow, and the
    /// golden ratio between them keeps the whole from repeating.
    const PERIODS: [f64; 2] = [0.309, 0.191];

    pub fn new(noise: &Noise, seed: u64) -> Option<Self> {
        let strength = noise.strength as f32;
        let per_pixel = 1.0 / noise.scale as f32;
        let seed = mix(seed, 0) as u32;
        let per_beat = noise.change * Ticks(1 << Self::BEAT).seconds() * 4_294_967_296.0;
        let paces = Self::PERIODS.map(|periods| (periods * per_beat).round() as u32);
        (strength > 0.0).then_some(Self { strength, per_pixel, paces, seed })
    }
}
