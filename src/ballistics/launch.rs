//! What a flight is given: each particle's facts of birth.

use super::steer::Arc;
use crate::columns::{Column, PointColumn, join_fields};
use crate::math::Vec2;
use crate::simd::{LANES, Lanes, Points, lanes, prefetch};

/// Everything about a block of particles that their flight depends on.
#[derive(Debug)]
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
    /// One for each phase. It is empty for a flight of one mode that needs none.
    pub(super) plans: Box<[PhasePlan]>,
    /// On the phases' clock: when the next aim is to be taken, and where the plans end because
    /// homing has yet to say how they go on.
    pub(super) next_aim: Column<f32>,
    pub(super) planned_until: Column<f32>,
    /// `None` unless a burst, a drive or a parameter changes the flight.
    pub factors: Option<Box<LaunchFactors>>,
}

/// What is worked out for a phase before it plays.
#[derive(Debug)]
pub struct PhasePlan {
    /// How the phase before it ends: the place, the unit heading and the speed.
    pub place: Points,
    pub heading: Points,
    pub speed: Lanes,
    /// See [`Launch::precomputed`].
    pub precomputed: Points,
    /// The unit heading while the particle is at rest.
    pub facing: Points,
    pub arc: Arc,
}

join_fields!(PhasePlan: place heading speed precomputed facing arc;);

impl crate::columns::Join for Arc {
    fn join(&mut self, next: Option<&Self>, kept: &crate::columns::KeptLanes) {
        self.speed.join(next.map(|next| &next.speed), kept);
        self.accel.join(next.map(|next| &next.accel), kept);
        self.turn_rate.join(next.map(|next| &next.turn_rate), kept);
    }
}

impl PhasePlan {
    pub const EMPTY: Self = Self {
        place: Points::ZERO,
        heading: Points::ZERO,
        speed: [0.0; LANES],
        precomputed: Points::ZERO,
        facing: Points::ZERO,
        arc: Arc { speed: [0.0; LANES], accel: [0.0; LANES], turn_rate: [0.0; LANES] },
    };
}

/// What bursts, drives and parameters gave at each birth.
#[derive(Debug)]
pub struct LaunchFactors {
    pub speed: Column<f32>,
    pub spread: Column<f32>,
    /// Is added to the speed of the first phase that moves.
    pub burst_speed: Column<f32>,
    /// All of the effect's, if a formula reads any.
    pub parameters: Box<[Column<f32>]>,
    /// The parent's index and then each repeat's number, if a formula reads any.
    pub numbers: Box<[Column<f32>]>,
    /// How many of its squad are ahead of it, and the seconds between two of them.
    pub ahead: Column<f32>,
    pub headway: Column<f32>,
}

join_fields!(LaunchFactors: speed spread burst_speed parameters numbers ahead headway;);

impl LaunchFactors {
    pub fn new(parameters: usize, numbers: usize) -> Self {
        Self {
            speed: Column::splat(1.0),
            spread: Column::splat(1.0),
            burst_speed: Column::splat(0.0),
            parameters: (0..parameters).map(|_| Column::splat(1.0)).collect(),
            numbers: (0..numbers).map(|_| Column::splat(0.0)).collect(),
            ahead: Column::splat(0.0),
            headway: Column::splat(0.0),
        }
    }
}

impl Launch {
    /// With room for so many plans.
    pub fn new(plans: usize) -> Self {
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
            plans: vec![PhasePlan::EMPTY; plans].into(),
            next_aim: Column::new(f32::INFINITY, plans > 1),
            planned_until: Column::new(f32::INFINITY, plans > 1),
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

    #[inline(always)]
    pub(super) fn burst_speed(&self) -> Lanes {
        self.factors.as_ref().map_or([0.0; LANES], |factors| factors.burst_speed.all())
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
        if phase == 0 { &self.first_precomputed } else { &self.plans[phase].precomputed }
    }

    pub(super) fn precomputed_mut(&mut self, phase: usize) -> &mut Points {
        if phase == 0 { &mut self.first_precomputed } else { &mut self.plans[phase].precomputed }
    }
}

join_fields!(Launch:
    key life index count burst_number from center turn inherited gravity
    first_precomputed plans next_aim planned_until factors;
);

/// Gives a named target's position in each lane's own space.
pub type Targets<'a> = &'a dyn Fn(usize) -> Points;
