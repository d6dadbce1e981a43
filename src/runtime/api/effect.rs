//! A loaded effect.

use crate::effect::Preset;
use crate::math::Polyline;
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::{Assets, Cue, ParameterInfo, ParameterValue, UnknownName};
use crate::schema::{Problem, limits};
use crate::{Error, Loader, Marker, Player};
use std::sync::Arc;

/// A loaded effect. It never changes, so a clone is cheap and any number of players can share it.
#[derive(Clone, Debug)]
pub struct Effect(pub(in crate::runtime) Arc<CompiledEffect>);

/// A place on a rail, from [`Effect::rail_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RailPoint {
    /// In the rail's own coordinates, which count from a particle's birth point.
    pub position: [f32; 2],
    /// The way that the rail runs there, with a length of 1.
    pub direction: [f32; 2],
}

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

    /// Whether both are copies of one compile.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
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

    /// Each different marker of its timeline, its anchors and its phases.
    pub fn markers(&self) -> &[Marker] {
        &self.0.markers
    }

    /// The names of its rails.
    pub fn rails(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.rails.iter().map(|rail| rail.0.as_str())
    }

    fn rail(&self, name: &str) -> Result<&Polyline, UnknownName> {
        let found = self.0.rails.iter().find(|rail| rail.0 == name);
        found.map(|rail| &*rail.1).ok_or_else(|| UnknownName::new("rail", name, self.rails()))
    }

    /// A rail's length in pixels.
    ///
    /// # Errors
    /// If the effect has no such rail.
    pub fn rail_length(&self, name: &str) -> Result<f32, UnknownName> {
        self.rail(name).map(Polyline::length)
    }

    /// The place at a distance along a rail. A closed rail goes round, and an open one keeps its ends.
    ///
    /// ```
    /// let text = r#"(version: 1, rails: {"path": (anchors: [(at: (0, 0)), (at: (30, 40))])}, emitters: [])"#;
    /// let effect = arcspark::Effect::from_ron(text)?;
    /// assert_eq!(effect.rail_length("path")?, 50.0);
    /// assert_eq!(effect.rail_at("path", 25.0)?.position, [15.0, 20.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no such rail.
    pub fn rail_at(&self, name: &str, distance: f32) -> Result<RailPoint, UnknownName> {
        /// The direction is measured over this many pixels to either side.
        const REACH: f32 = 0.5;
        let rail = self.rail(name)?;
        let along = if rail.is_closed() { distance.rem_euclid(rail.length()) } else { distance };
        let along = along.max(0.0).min(rail.length());
        Ok(RailPoint {
            position: rail.at(along).into(),
            direction: rail.tangent(along, REACH).into(),
        })
    }

    /// For each emitter, whether it has one of the names, or is in a folder that does.
    pub(crate) fn emitters_named(
        &self,
        names: &[&str],
    ) -> Result<[bool; limits::EMITTERS], UnknownName> {
        let mut is_named = [false; limits::EMITTERS];
        for &name in names {
            let is_own = self.emitters().any(|own| own == name);
            let mut any = false;
            for emitter in &self.0.emitters {
                let fits = if is_own {
                    emitter.name == name
                } else {
                    emitter.folder.as_deref() == Some(name)
                };
                is_named[emitter.index] |= fits;
                any |= fits;
            }
            if !any {
                return Err(UnknownName::new("emitter", name, self.emitters()));
            }
        }
        Ok(is_named)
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
