//! The one quality setting of a whole game.

use std::sync::atomic::{AtomicU32, Ordering};

static QUALITY: AtomicU32 = AtomicU32::new(1.0_f32.to_bits());

/// Thins out the births of every player evenly, from now on. It runs from 0 to 1, and the default is 1.
///
/// It spares the emitters that are `essential` or have a `hitbox`, and their parents. It also spares
/// ribbons, labels, shattered images, and emitters that never have more than five particles.
///
/// ```
/// let text = "(version: 1, emitters: [(emission: (bursts: [(count: 100)]))])";
/// let effect = arcspark::Effect::from_ron(text)?;
/// arcspark::set_quality(0.25);
/// assert_eq!(effect.play().live_count(), 25);
/// # Ok::<(), arcspark::Error>(())
/// ```
pub fn set_quality(quality: f32) {
    if !quality.is_nan() {
        QUALITY.store(quality.clamp(0.0, 1.0).to_bits(), Ordering::Relaxed);
    }
}

/// What [`set_quality`] has set.
pub fn quality() -> f32 {
    f32::from_bits(QUALITY.load(Ordering::Relaxed))
}
