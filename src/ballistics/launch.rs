//! What a flight is given: each particle's facts of birth.

use crate::columns::{Column, PointColumn, join_fields};
use crate::math::Vec2;
use crate::simd::{LANES, Lanes, Points, lanes, prefetch};

/// Everything about a block of particles that their flight depends on.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Launch {
    /// The source of all of a particle's random values.
    pub key: [u32; LANES],
    /// Seconds.
    pub life: Lanes,
    /// The first phase's [`precomputed`](Self::precomputed), which most particles read in every frame.
    pub(super) first_precomputed: Points,
    /// The birth point.
    pub from: PointColumn,
    /// The emitter's, unless the game keeps it from turning with the effect. Every frame reads it, so
    /// it shares the cache line of `from`.
    pub gravity: PointColumn,
    /// The place in the burst, the burst's size and the burst's number.
    pub index: Column<f32>,
    pub count: Column<f32>,
    pub burst_number: Column<f32>,
    /// Where the emitter stood.
    pub center: PointColumn,
    /// Degrees that the whole flight is turned by.
    pub turn: Column<f32>,
    /// Inherited velocity.
    pub inherited: PointColumn,
    pub(super) later_precomputed: Box<[Points]>,
    /// `None` unless drives or parameters change the flight.
    pub factors: Option<Box<LaunchFactors>>,
}

/// What drives and parameters gave at each birth.
#[derive(Clone, Debug)]
pub struct LaunchFactors {
    pub speed: Column<f32>,
    pub spread: Column<f32>,
    /// All of the effect's, if a formula reads any.
    pub parameters: Box<[Column<f32>]>,
}

join_fields!(LaunchFactors: speed spread parameters;);

impl LaunchFactors {
    pub fn new(parameters: usize) -> Self {
        let one = || Column::splat(1.0);
        Self { speed: one(), spread: one(), parameters: (0..parameters).map(|_| one()).collect() }
    }
}

impl Launch {
    pub fn new(phases: usize) -> Self {
        Self {
            key: [0; LANES],
            index: Column::splat(0.0),
            count: Column::splat(1.0),
            burst_number: Column::uniform(0.0),
            life: [1.0; LANES],
            from: PointColumn::splat(Vec2::ZERO),
            center: PointColumn::splat(Vec2::ZERO),
            turn: Column::splat(0.0),
            inherited: PointColumn::uniform(Vec2::ZERO),
            gravity: PointColumn::splat(Vec2::ZERO),
            first_precomputed: Points::ZERO,
            later_precomputed: vec![Points::ZERO; phases - 1].into(),
            factors: None,
        }
    }

    /// Applies the drives of the speed.
    #[inline(always)]
    pub(super) fn sped_up(&self, values: Lanes) -> Lanes {
        let Some(factors) = &self.factors else { return values };
        let factors = factors.speed.all();
        lanes(|i| values[i] * factors[i])
    }

    /// Asks for what most flights read.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.key);
        prefetch(&self.life);
        prefetch(&self.first_precomputed);
        prefetch(&self.from);
    }

    /// What a phase works out once at birth: its velocity or direction, or in x when it runs off
    /// its rail.
    #[inline(always)]
    pub(super) fn precomputed(&self, phase: usize) -> &Points {
        if phase == 0 { &self.first_precomputed } else { &self.later_precomputed[phase - 1] }
    }

    pub(super) fn precomputed_mut(&mut self, phase: usize) -> &mut Points {
        if phase == 0 {
            &mut self.first_precomputed
        } else {
            &mut self.later_precomputed[phase - 1]
        }
    }
}

join_fields!(Launch:
    key life index count burst_number from center turn inherited gravity
    first_precomputed later_precomputed factors;
);

/// Gives a named target's position in each lane's own space.
pub type Targets<'a> = &'a dyn Fn(usize) -> Points;
