//! A named moment.

/// A named moment, at which a game plays a sound, shakes the camera or stops time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// As the preset has it.
    pub name: String,
    /// How far to shake the camera, in pixels.
    pub shake: f32,
    /// How long to stop time, in seconds.
    pub hit_stop: f32,
}
