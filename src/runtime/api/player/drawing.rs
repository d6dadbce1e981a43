//! A player's batches, which are worked out once for each moment.

use super::Player;
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::drawing::Batches;
use crate::runtime::{Batch, Bounds, Fault};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawn {
    AsInGames,
    /// Without any finish.
    Smooth,
}

impl Player {
    /// What to draw, back to front, with each emitter apart. A [`DrawList`](crate::DrawList) needs
    /// far fewer draw calls.
    pub fn batches(&mut self) -> impl Iterator<Item = Batch<'_>> {
        self.batches_of(Drawn::AsInGames, &[])
    }

    /// The box around all that [`batches`](Self::batches) gives now, or `None` if that is nothing.
    /// Ask for it first, and the batches then cost nothing more.
    pub fn bounds(&mut self) -> Option<Bounds> {
        Bounds::around(self.batches())
    }

    /// Without the emitters for which `shown` has a false.
    pub(crate) fn shown_batches(
        &mut self,
        shown: &[bool],
    ) -> impl Iterator<Item = Batch<'_>> + use<'_> {
        self.batches_of(Drawn::AsInGames, shown)
    }

    /// The same without the pixel art, for what adds the whole finish itself.
    pub(crate) fn smooth_batches(
        &mut self,
        shown: &[bool],
    ) -> impl Iterator<Item = Batch<'_>> + use<'_> {
        self.batches_of(Drawn::Smooth, shown)
    }

    fn batches_of(
        &mut self,
        way: Drawn,
        shown: &[bool],
    ) -> impl Iterator<Item = Batch<'_>> + use<'_> {
        self.preview();
        let effect = &*self.effect.0;
        let answers = &mut self.answers;
        let way = if effect.pixel_art.is_some() { way } else { Drawn::AsInGames };
        let wanted = Some(way).filter(|_| !shown.contains(&false));
        if std::mem::replace(&mut answers.drawn, wanted) != wanted || wanted.is_none() {
            match way {
                Drawn::AsInGames => answers.batches.build(effect, &mut self.world, shown),
                Drawn::Smooth => answers.batches.build_smooth(effect, &self.world, shown),
            }
        }
        answers.batches.iter(effect)
    }

    /// Its own batches if they are up to date, or else those that it builds in `room`.
    pub(in crate::runtime) fn batches_in<'a>(
        &'a mut self,
        room: &'a mut Batches,
    ) -> (&'a CompiledEffect, &'a Batches) {
        if self.answers.drawn == Some(Drawn::AsInGames) {
            return (&self.effect.0, &self.answers.batches);
        }
        room.build(&self.effect.0, &mut self.world, &[]);
        (&self.effect.0, room)
    }

    /// Whether the last [`batches`](Self::batches) were smooth, though the effect is pixel art.
    pub(crate) fn is_too_large_for_pixel_art(&self) -> bool {
        self.effect.0.pixel_art.is_some() && !self.answers.batches.is_pixel_art
    }

    /// The first particle that the last batches left out because a formula gave no finite number.
    pub(crate) fn fault(&self) -> Option<Fault> {
        self.answers.batches.fault
    }

    /// In place of the whole game's.
    pub(crate) fn set_own_quality(&mut self, quality: f32) {
        if self.world.scene.quality != Some(quality) {
            self.scene_mut().quality = Some(quality);
        }
    }
}
