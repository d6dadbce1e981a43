//! Which emitters a game's quality setting thins out.

use super::cost::most_live;
use super::{CompiledEmitter, DrawnAs};
use crate::effect::Preset;

/// An emitter that never has more particles than this is spared.
const FEW: f64 = 5.0;

/// `order` has parents first.
pub fn mark_thinned(preset: &Preset, emitters: &mut [CompiledEmitter], order: &[usize]) {
    // What matters to the game needs all of its parents too.
    let mut matters: Vec<bool> =
        preset.emitters.iter().map(|it| it.essential || it.hitbox.is_some()).collect();
    for &index in order.iter().rev() {
        if let Some(parent) = &emitters[index].parent {
            matters[parent.index] |= matters[index];
        }
    }
    let mut has_fewer = vec![false; emitters.len()];
    for &index in order {
        let emitter = &emitters[index];
        let has_fewer_parents = emitter.parent.as_ref().is_some_and(|it| has_fewer[it.index]);
        let would_have_gaps =
            emitter.ribbon.is_some() || !matches!(emitter.look.drawn_as, DrawnAs::Sprite);
        let is_spared = matters[index] || would_have_gaps || most_live(emitters, emitter) <= FEW;
        has_fewer[index] = has_fewer_parents || !is_spared;
        emitters[index].is_thinned = !has_fewer_parents && !is_spared;
    }
}
