//! Bakes an effect's sheets in steps that each take a moment.

use crate::effect::Preset;
use crate::runtime::compiled::CompiledSheet;
use crate::runtime::loading::baking::Baker;
use crate::runtime::loading::{Assets, Texture};
use std::sync::Arc;

/// For as long as a finished one is kept, compiling its preset bakes nothing.
pub struct SlowBake {
    waiting: Vec<CompiledSheet>,
    baker: Option<Baker>,
    done: Vec<Arc<Texture>>,
}

impl SlowBake {
    /// A preset that is past a limit has nothing to bake, and compiling it says why.
    pub fn begin(preset: &Preset, assets: &mut Assets) -> Self {
        let mut waiting = CompiledSheet::all_within_limits(preset, assets).unwrap_or_default();
        let mut done = Vec::new();
        waiting.retain(|sheet| sheet.recipe.baked().map(|texture| done.push(texture)).is_none());
        Self { waiting, baker: None, done }
    }

    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty() && self.baker.is_none()
    }

    pub fn step(&mut self) {
        self.baker = self.baker.take().or_else(|| Some(self.waiting.pop()?.baker()));
        if let Some(texture) = self.baker.as_mut().and_then(Baker::step) {
            self.done.push(texture);
            self.baker = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::PresetText;
    use crate::runtime::Effect;

    #[test]
    fn a_compile_uses_the_sheets_that_were_baked_in_steps() {
        let emitter = |spots| {
            format!("(emission: (bursts: [(count: 1)]), sprite: (dissolve: (spots: {spots}))),")
        };
        let emitters = [4.25, 5.25, 4.25].map(emitter).concat();
        let text = PresetText::unbounded(format!("(version: 2, emitters: [{emitters}])"));
        let preset = text.parse().unwrap();
        let mut assets = Assets::beside("".as_ref());
        let mut bake = SlowBake::begin(&preset, &mut assets);
        let mut steps = 0;
        while !bake.is_finished() {
            bake.step();
            steps += 1;
        }
        assert!(bake.done.len() == 2 && steps > 8, "each sheet has at least four patterns");
        assert!(SlowBake::begin(&preset, &mut assets).is_finished());

        let mut player = Effect::compile(&preset, &mut assets).unwrap().play();
        let used: Vec<u64> = player.batches().map(|batch| batch.texture().id()).collect();
        assert_eq!(used, [1, 0, 1].map(|place| bake.done[place].id()));
    }
}
