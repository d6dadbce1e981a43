//! The document as an effect, compiled again after each edit.

use crate::editor::platform::Platform;
use crate::effect::Preset;
use crate::files::Folder;
use crate::runtime::slow_bake::SlowBake;
use crate::runtime::{Assets, Effect};
use crate::schema::Problem;
use eframe::egui::Context;
use std::time::Duration;
use web_time::Instant;

const BAKING_TURN: Duration = Duration::from_millis(40);

pub struct Compiled {
    pub assets: Assets,
    pub folder: Folder,
    /// The last good one plays on.
    pub effect: Option<Effect>,
    /// Why the last compile failed, if it did.
    pub problem: Option<Problem>,
    /// Counts the compiles, so that others know when to look again.
    pub revision: u64,
    source: Option<Preset>,
    /// A page bakes a little in each frame before it compiles, or it would stand still.
    baking: Option<SlowBake>,
}

impl Compiled {
    pub fn new(folder: &Folder) -> Self {
        Self {
            assets: folder.assets_with_placeholders(),
            folder: folder.clone(),
            effect: None,
            problem: None,
            revision: 0,
            source: None,
            baking: None,
        }
    }

    /// Reads the images again, from this folder.
    pub fn reload(&mut self, folder: &Folder) {
        *self = Self { effect: self.effect.take(), revision: self.revision, ..Self::new(folder) };
    }

    /// Returns whether there is a new effect.
    pub fn update(&mut self, ctx: &Context, preset: &Preset) -> bool {
        if self.source.as_ref() != Some(preset) {
            self.source = Some(preset.clone());
            let is_page = Platform::of(ctx).is_browser();
            self.baking = is_page.then(|| SlowBake::begin(preset, &mut self.assets));
        } else if self.baking.is_none() {
            return false;
        }
        if self.bake_some(ctx) {
            return false;
        }
        let compiled = Effect::compile(preset, &mut self.assets);
        self.problem = compiled.as_ref().err().cloned();
        self.baking = None;
        self.revision += u64::from(compiled.is_ok());
        compiled.map(|effect| self.effect = Some(effect)).is_ok()
    }

    /// Returns whether there is more to bake.
    fn bake_some(&mut self, ctx: &Context) -> bool {
        let (Some(bake), began) = (&mut self.baking, Instant::now()) else { return false };
        while !bake.is_finished() && began.elapsed() < BAKING_TURN {
            bake.step();
        }
        ctx.request_repaint();
        !bake.is_finished()
    }
}
