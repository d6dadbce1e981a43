//! What a flight is given: each particle's facts of birth, and the things it names.

use super::Rail;
use crate::math::{Column, LANES, Lanes, Path, Places, Points, Vec2, Xy, join_fields};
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
    /// The place in the burst, the burst's size and the burst's number.
    pub index: Column<f32>,
    pub count: Column<f32>,
    pub volley: Column<f32>,
    /// The birth point.
    pub from: Places,
    /// Where the emitter stood.
    pub center: Places,
    /// Degrees that the whole flight is turned by.
    pub turn: Column<f32>,
    /// Inherited velocity.
    pub carried: Places,
    /// What each phase works out once at birth: its velocity or direction, or in x when it runs off its rail.
    pub memo: Box<[Places]>,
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
            memo: (0..phases).map(|_| Places::splat(Vec2::ZERO)).collect(),
        }
    }
}

join_fields!(Launch: key life index count volley from center turn carried memo;);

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
