//! Changes to a preset that reach past one field.

pub mod clipboard;
pub mod drives;
pub mod emitters;
pub mod files;
pub mod folders;
pub mod formulas;
pub mod keys;
pub mod length;
pub mod merge;
pub mod modules;
pub mod names;
pub mod recolor;
pub mod scale;
pub mod templates;
pub mod together;
pub mod vary;

use crate::ballistics::Ballistic;
use crate::effect::{Emitter, Track};
use crate::schema::Whole;

/// A ballistic itself, or each of its phases.
pub fn modes(ballistic: &mut Ballistic) -> Vec<&mut Ballistic> {
    match ballistic {
        Ballistic::Phases(all) => all.phases.iter_mut().map(|phase| &mut phase.ballistic).collect(),
        single => vec![single],
    }
}

/// Those of the particles, and then those of the emitter's own track.
fn all_modes<'a>(
    ballistic: &'a mut Ballistic,
    track: &'a mut Option<Track>,
) -> impl Iterator<Item = &'a mut Ballistic> {
    modes(ballistic)
        .into_iter()
        .chain(track.iter_mut().flat_map(|track| modes(&mut track.ballistic)))
}

/// Writes down the seeds that would otherwise change with the bursts' times.
pub fn pin_burst_seeds(emitter: &mut Emitter) {
    for burst in emitter.emission.bursts.iter_mut() {
        burst.seed = Some(Whole(burst.resolved_seed()));
    }
}
