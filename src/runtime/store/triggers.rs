//! What a game says about one trigger.

use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::compiled::{CompiledEffect, ParameterValue};
use crate::schema::limits;
use std::collections::VecDeque;

/// A trigger with settings of its own, for [`Player::trigger`](crate::Player::trigger).
///
/// ```
/// let mut player = arcspark::load("presets/damage-numbers.ron")?.play();
/// player.trigger([120.0, 80.0])?;
/// player.trigger(arcspark::Cue::at([200.0, 80.0]).text("999!").tint([1.0, 0.3, 0.2]))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<'a> {
    pub(crate) position: [f32; 2],
    pub(crate) text: Option<&'a str>,
    pub(crate) tint: [f32; 3],
    rotation: Option<f32>,
    scale: Option<f32>,
    pub(crate) targets: &'a [(&'a str, [f32; 2])],
    pub(crate) parameters: &'a [(&'a str, ParameterValue)],
}

impl<'a> Cue<'a> {
    /// At a place in the world.
    pub fn at(position: [f32; 2]) -> Self {
        Self {
            position,
            text: None,
            tint: [1.0; 3],
            rotation: None,
            scale: None,
            targets: &[],
            parameters: &[],
        }
    }

    /// What its labels say instead of the preset's text, up to 256 characters.
    /// A character that the font lacks leaves a gap.
    #[must_use]
    pub fn text(self, text: &'a str) -> Self {
        let end = text.char_indices().nth(limits::LABEL).map_or(text.len(), |(end, _)| end);
        Self { text: Some(&text[..end]), ..self }
    }

    /// Multiplies the red, green and blue of its particles. The default is all 1.
    #[must_use]
    pub fn tint(self, tint: [f32; 3]) -> Self {
        Self { tint: tint.map(|channel| if channel.is_finite() { channel } else { 1.0 }), ..self }
    }

    /// Degrees clockwise, in place of the player's rotation.
    #[must_use]
    pub fn rotation(self, degrees: f32) -> Self {
        Self { rotation: degrees.is_finite().then_some(degrees), ..self }
    }

    /// In place of the player's scale, and at least 0.0001.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale: scale.is_finite().then_some(scale.max(1e-4)), ..self }
    }

    /// Places in the world that its particles use in place of the player's targets.
    /// Unknown names are ignored: [`Effect::check_cue`](crate::Effect::check_cue) finds them.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/homing-salvo.ron")?.play();
    /// player.trigger(arcspark::Cue::at([0.0, 0.0]).targets(&[("enemy", [400.0, 90.0])]))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn targets(self, targets: &'a [(&'a str, [f32; 2])]) -> Self {
        Self { targets, ..self }
    }

    /// Values that its particles use in place of the player's. Unknown names are ignored, as above.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/thruster.ron")?.play();
    /// player.trigger(arcspark::Cue::at([0.0, 0.0]).parameters(&[("thrust", 0.3.into())]))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn parameters(self, parameters: &'a [(&'a str, ParameterValue)]) -> Self {
        Self { parameters, ..self }
    }

    pub(crate) fn pose(&self, player: Pose) -> Pose {
        let (degrees, scale) =
            (self.rotation.unwrap_or(player.degrees), self.scale.unwrap_or(player.scale));
        Pose { position: self.position.into(), degrees, scale, ..player }
    }
}

impl From<[f32; 2]> for Cue<'_> {
    fn from(position: [f32; 2]) -> Self {
        Self::at(position)
    }
}

/// A trigger that may still have particles.
#[derive(Clone, Debug, Default)]
pub struct Trigger {
    pub start: Ticks,
    ends: Ticks,
    pub tint: [f32; 3],
    has_text: bool,
    text: String,
    /// Each with its place in the effect's list.
    targets: Vec<(usize, Vec2)>,
    parameters: Vec<(usize, ParameterValue)>,
}

fn last_given<T: Copy>(given: &[(usize, T)], index: usize) -> Option<T> {
    given.iter().rfind(|given| given.0 == index).map(|given| given.1)
}

impl Trigger {
    pub fn target(&self, index: usize) -> Option<Vec2> {
        last_given(&self.targets, index)
    }

    pub fn parameter(&self, index: usize) -> Option<ParameterValue> {
        last_given(&self.parameters, index)
    }

    pub fn text(&self) -> Option<&str> {
        self.has_text.then_some(&self.text)
    }
}

/// The triggers that still count, numbered from 1. The effect's own run is 0.
#[derive(Clone, Debug, Default)]
pub struct Triggers {
    playing: VecDeque<Trigger>,
    /// The newest one's number.
    last: u64,
    /// Some trigger has had targets of its own.
    pub has_targets: bool,
    /// Kept so that a steady stream of triggers allocates nothing.
    spare: Vec<Trigger>,
}

impl Triggers {
    pub fn len(&self) -> usize {
        self.playing.len()
    }

    pub fn forget_until(&mut self, time: Ticks) {
        while let Some(old) = self.playing.pop_front_if(|trigger| trigger.ends <= time) {
            self.spare.push(old);
        }
    }

    pub fn reset(&mut self) {
        self.forget_until(Ticks(i64::MAX));
        (self.last, self.has_targets) = (0, false);
    }

    /// Returns its number.
    pub fn add(&mut self, cue: &Cue<'_>, effect: &CompiledEffect, now: Ticks) -> u64 {
        let mut new = self.spare.pop().unwrap_or_default();
        (new.start, new.ends) = (now, now + effect.cost.trigger_time);
        (new.tint, new.has_text) = (cue.tint, cue.text.is_some());
        cue.text.unwrap_or_default().clone_into(&mut new.text);
        new.targets.clear();
        let targets = cue
            .targets
            .iter()
            .filter_map(|&(name, at)| Some((effect.target_named(name)?, Vec2::from(at))));
        new.targets.extend(targets.filter(|target| target.1.is_finite()));
        new.parameters.clear();
        new.parameters.extend(cue.parameters.iter().filter_map(|&(name, value)| {
            let index = effect.parameter_for(name, value)?;
            Some((index, effect.parameters[index].clamped(value)?))
        }));
        self.has_targets |= !new.targets.is_empty();
        self.playing.push_back(new);
        self.last += 1;
        self.last
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        self.playing.iter_mut().flat_map(|trigger| &mut trigger.targets).map(|target| &mut target.1)
    }

    /// Particles keep only the low bits of the number.
    pub fn get(&self, number: u32) -> Option<&Trigger> {
        let back = (self.last as u32).wrapping_sub(number) as usize;
        self.playing.get(self.playing.len().checked_sub(back + 1)?).filter(|_| number != 0)
    }
}
