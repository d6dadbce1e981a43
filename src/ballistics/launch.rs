//! What a flight is given: each particle's facts of birth, and the things it names.

use super::Rail;
use crate::math::{Column, LANES, Lanes, Path, Places, Points, Vec2, Xy, join_fields, prefetch};
use crate::schema::{Named, Problem};
use std::sync::Arc;

/// Everything about a block of particles that their flight depends on.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Launch {
    /// The source of all of a particle's random values.
    pub key: [u32; LANES],
    /// Seconds.
    pub life: Lanes,
    /// The first phase's [`memo`](Self::memo), which most particles read in every frame.
    pub(super) first_memo: Points,
    /// The birth point.
    pub from: Places,
    /// The place in the burst, the burst's size and the burst's number.
    pub index: Column<f32>,
    pub count: Column<f32>,
    pub volley: Column<f32>,
    /// Where the emitter stood.
    pub center: Places,
    /// Degrees that the whole flight is turned by.
    pub turn: Column<f32>,
    /// Inherited velocity.
    pub carried: Places,
    pub(super) later_memos: Box<[Points]>,
}

impl Launch {
    pub fn new(phases: usize) -> Self {
        Self {
            key: [0; LANES],
            index: Column::splat(0.0),
            count: Column::splat(1.0),
            volley: Column::splat(0.0),
            life: [1.0; LANES],
            from: Places::splat(Vec2::ZERO),
            center: Places::splat(Vec2::ZERO),
            turn: Column::splat(0.0),
            carried: Places::splat(Vec2::ZERO),
            first_memo: Points::ZERO,
            later_memos: vec![Points::ZERO; phases - 1].into(),
        }
    }

    /// Asks for what most flights read.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.key);
        prefetch(&self.life);
        prefetch(&self.first_memo);
        prefetch(&self.from);
    }

    /// What a phase works out once at birth: its velocity or direction, or in x when it runs off
    /// its rail.
    #[inline(always)]
    pub(super) fn memo(&self, phase: usize) -> &Points {
        if phase == 0 { &self.first_memo } else { &self.later_memos[phase - 1] }
    }

    pub(super) fn memo_mut(&mut self, phase: usize) -> &mut Points {
        if phase == 0 { &mut self.first_memo } else { &mut self.later_memos[phase - 1] }
    }
}

join_fields!(Launch: key life index count volley from center turn carried first_memo later_memos;);

/// Gives a named target's position in each lane's own space.
pub type Targets<'a> = &'a dyn Fn(usize) -> Points;

/// An effect's rails and targets, for resolving names while it is compiled.
pub struct Names<'a> {
    rails: &'a Named<Rail>,
    paths: Vec<Arc<Path>>,
    pub targets: &'a Named<Xy>,
}

impl<'a> Names<'a> {
    pub fn new(rails: &'a Named<Rail>, targets: &'a Named<Xy>) -> Self {
        Self { rails, paths: rails.values().map(|rail| Arc::new(rail.path())).collect(), targets }
    }

    pub fn rail(&self, name: &str) -> Result<Arc<Path>, Problem> {
        Ok(self.paths[self.rails.index_of("rail", name)?].clone())
    }

    pub fn target(&self, name: &str) -> Result<usize, Problem> {
        self.targets.index_of("target", name)
    }
}
