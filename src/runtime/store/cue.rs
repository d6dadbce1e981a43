//! What a game says about one trigger.

use crate::math::Pose;
use crate::runtime::compiled::ParameterValue;
use crate::schema::limits;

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
    /// A character that the font lacks is drawn as a box.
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
        let degrees = self.rotation.unwrap_or(player.degrees);
        let scale = self.scale.unwrap_or(player.scale);
        Pose { position: self.position.into(), degrees, scale, ..player }
    }
}

impl From<[f32; 2]> for Cue<'_> {
    fn from(position: [f32; 2]) -> Self {
        Self::at(position)
    }
}
