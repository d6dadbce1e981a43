//! What a flight is given: each particle's facts of birth, and the things it names.

use super::Rail;
use crate::math::{LANES, Lanes, Path, Points, Xy};
use crate::schema::{Named, Problem};
use std::sync::Arc;

/// Everything about a block of particles that their flight depends on.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The source of all of a particle's random values.
    pub key: [u32; LANES],
    /// The place in the burst, the burst's size and the burst's number.
    pub index: Lanes,
    pub count: Lanes,
    pub volley: Lanes,
    /// Seconds.
    pub life: Lanes,
    /// The birth point.
    pub from: Points,
    /// Where the emitter stood.
    pub center: Points,
    /// Degrees that the whole flight is turned by.
    pub turn: Lanes,
    /// Inherited velocity.
    pub carried: Points,
    /// What each phase works out once at birth: its aim, or when it runs off its rail.
    pub memo: Box<[Lanes]>,
}

impl Launch {
    pub fn new(phases: usize) -> Self {
        Self {
            key: [0; LANES],
            index: [0.0; LANES],
            count: [1.0; LANES],
            volley: [0.0; LANES],
            life: [1.0; LANES],
            from: Points::ZERO,
            center: Points::ZERO,
            turn: [0.0; LANES],
            carried: Points::ZERO,
            memo: vec![[0.0; LANES]; phases].into(),
        }
    }
}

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
