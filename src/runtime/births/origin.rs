//! What an emitter's births come from.

use crate::math::{Pose, Ticks, Vec2, clone_fields};
use crate::runtime::compiled::{Birth, CompiledEmitter, Run, Slot};

/// A run of an emitter's schedule, and what its particles start from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub run: Run,
    /// The first tick that has yet to be scheduled, and the first that never will be.
    pub next: Ticks,
    pub stop: Ticks,
    /// When its particles were stopped, which begins a fade, or [`Ticks::FOREVER`].
    pub stopped: Ticks,
    /// A main run follows the player instead. In local space, it is relative to the player.
    pub pose: Pose,
    pub at: Vec2,
    pub turn: f32,
    pub velocity: Vec2,
    pub tint: [f32; 3],
    pub size: f32,
    pub depth: Option<f32>,
    /// The number of the play that it comes from.
    pub play: u32,
    /// The jumps that its parent has made, at which a ribbon breaks.
    pub breaks: u32,
    /// Its parent's id and index.
    pub parent: (u64, f32),
}

impl Origin {
    /// One cycle of `emitter`, with the effect at `pose` in the world while the player is at `player`.
    pub fn new(emitter: &CompiledEmitter, run: Run, pose: Pose, player: Pose) -> Self {
        Self {
            run,
            next: run.start,
            stop: run.start + emitter.emission.end(),
            pose: if emitter.local { player.inverse().around(pose) } else { pose },
            stopped: Ticks::FOREVER,
            at: Vec2::ZERO,
            turn: 0.0,
            velocity: Vec2::ZERO,
            tint: [1.0; 3],
            size: 1.0,
            depth: None,
            play: 0,
            breaks: 0,
            parent: (0, 0.0),
        }
    }
}

/// An emitter's origins, and how far their births have been made.
#[derive(Debug, Default)]
pub struct BirthQueue {
    pub origins: Vec<Origin>,
    /// How many of them have been brought up to the present.
    pub caught_up: usize,
    /// Scheduled, but not yet in the store.
    pub births: Vec<Birth>,
    /// The id of the newest main run. It alone emits by the game's moves.
    pub lead: u64,
    pub populations: Populations,
    /// How often its emission has paused, which breaks a ribbon.
    pub pauses: u32,
    /// Births so far from the game's moves.
    pub moved: f64,
}

clone_fields!(BirthQueue: origins caught_up births lead populations pauses moved);

impl BirthQueue {
    pub fn retain(&mut self, keep: impl FnMut(&Origin) -> bool) {
        self.origins.retain(keep);
        self.caught_up = 0;
        self.drop_spent_populations();
    }

    pub fn drop_spent_populations(&mut self) {
        let Populations { playing, spare } = &mut self.populations;
        if playing.len() > self.origins.len() {
            // Both lists are in the order of their starts.
            let mut runs = self.origins.iter().map(|origin| origin.run).peekable();
            let spent = playing.extract_if(.., |(run, _)| runs.next_if_eq(run).is_none());
            spare.extend(spent.map(|(_, slots)| slots));
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.origins.append(&mut other.origins);
        let Populations { playing, spare } = &mut self.populations;
        spare.truncate(spare.len().saturating_sub(other.populations.playing.len()));
        playing.append(&mut other.populations.playing);
    }
}

/// If an emitter has a population, these are the slots of each of its origins.
#[derive(Debug, Default)]
pub struct Populations {
    pub playing: Vec<(Run, Vec<Slot>)>,
    spare: Vec<Vec<Slot>>,
}

impl Clone for Populations {
    fn clone(&self) -> Self {
        Self { playing: self.playing.clone(), spare: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.spare.extend(self.playing.drain(..).rev().map(|(_, slots)| slots));
        for (run, slots) in &source.playing {
            self.add(*run).clone_from(slots);
        }
    }
}

impl Populations {
    pub fn add(&mut self, run: Run) -> &mut Vec<Slot> {
        &mut self.playing.push_mut((run, self.spare.pop().unwrap_or_default())).1
    }
}
