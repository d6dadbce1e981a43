//! A loaded effect.

use crate::effect::Preset;
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::{Assets, Cue, ParameterInfo, ParameterValue, UnknownName};
use crate::schema::Problem;
use crate::{Error, Loader, Player};
use std::sync::Arc;

/// A loaded effect. It never changes, so a clone is cheap and any number of players can share it.
#[derive(Clone, Debug)]
pub struct Effect(pub(in crate::runtime) Arc<CompiledEffect>);

impl Effect {
    /// Reads a preset from its text. Its `File` images are looked for in the working folder.
    ///
    /// ```
    /// let text = "(version: 1, emitters: [(emission: (bursts: [(count: 12)]))])";
    /// let effect = arcspark::Effect::from_ron(text)?;
    /// assert_eq!(effect.play().particles().len(), 12);
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load`](crate::load).
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        Loader::new().parse(text)
    }

    pub(crate) fn compile(preset: &Preset, assets: &mut Assets) -> Result<Self, Problem> {
        CompiledEffect::new(preset, assets).map(|compiled| Self(Arc::new(compiled)))
    }

    /// Starts a copy of the effect at time 0, at the origin.
    pub fn play(&self) -> Player {
        Player::new(self.clone())
    }

    /// The preset's `name`, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How long emitters emit, in seconds: one cycle if the effect loops.
    pub fn duration(&self) -> f64 {
        self.0.duration.seconds()
    }

    /// Whether it emits until it is stopped.
    pub fn is_looping(&self) -> bool {
        self.0.looping
    }

    /// The names that [`Player::set_target`] takes.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.targets.iter().map(|target| target.0.as_str())
    }

    /// What [`Player::set_parameter`] can set, in the order of the names.
    pub fn parameters(&self) -> &[ParameterInfo] {
        &self.0.parameters
    }

    /// The names that [`Player::signal`] takes.
    pub fn signals(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.signals.iter().map(|signal| signal.name.as_str())
    }

    /// Checks the names in a cue, which [`Player::trigger`] would skip without a word.
    ///
    /// # Errors
    /// With the first target or parameter that the effect does not have.
    pub fn check_cue(&self, cue: &Cue<'_>) -> Result<(), UnknownName> {
        cue.targets.iter().try_for_each(|(name, _)| self.target_named(name).map(drop))?;
        cue.parameters
            .iter()
            .try_for_each(|&(name, value)| self.parameter_for(name, value).map(drop))
    }

    pub(crate) fn target_named(&self, name: &str) -> Result<usize, UnknownName> {
        self.0.target_named(name).ok_or_else(|| UnknownName::new("target", name, self.targets()))
    }

    pub(crate) fn signal_named(&self, name: &str) -> Result<usize, UnknownName> {
        self.0.signal_named(name).ok_or_else(|| UnknownName::new("signal", name, self.signals()))
    }

    pub(crate) fn emitter_named(&self, name: &str) -> Result<usize, UnknownName> {
        let index = self.emitters().position(|known| known == name);
        index.ok_or_else(|| UnknownName::new("emitter", name, self.emitters()))
    }

    pub(crate) fn parameter_for(
        &self,
        name: &str,
        value: ParameterValue,
    ) -> Result<usize, UnknownName> {
        self.0.parameter_for(name, value).ok_or_else(|| {
            let kind = if matches!(value, ParameterValue::Number(_)) {
                "number parameter"
            } else {
                "color parameter"
            };
            let alike = self.parameters().iter().filter(|parameter| parameter.is_like(value));
            UnknownName::new(kind, name, alike.map(|parameter| parameter.name.as_str()))
        })
    }

    /// The emitters' names. Particles, events and batches give a place in this list.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.emitters.iter().map(|emitter| emitter.name.as_str())
    }
}
