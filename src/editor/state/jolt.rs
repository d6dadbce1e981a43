//! A marker's shake and hit-stop, as a game would apply them.

use crate::runtime::Player;
use kurbo::Vec2;

/// A shake falls to 1/e in this many seconds.
const FADE: f64 = 0.08;

#[derive(Default)]
pub struct Jolt {
    shake: f64,
    /// Seconds of hit-stop that are left.
    stop: f64,
    clock: f64,
}

impl Jolt {
    /// Takes the markers of the step that the player has just made.
    pub fn hear(&mut self, player: &mut Player) {
        let effect = player.effect().clone();
        let markers = effect.markers();
        player.record_events(markers.iter().any(|it| it.shake > 0.0 || it.hit_stop > 0.0));
        for marker in player.drain_events().filter_map(|event| markers.get(event.marker?)) {
            self.shake = self.shake.max(marker.shake.into());
            self.stop = self.stop.max(marker.hit_stop.into());
        }
    }

    /// Returns what the hit-stop leaves of these seconds.
    pub fn pass(&mut self, seconds: f64) -> f64 {
        let stopped = self.stop.min(seconds);
        self.stop -= stopped;
        self.shake *= (-seconds / FADE).exp();
        self.clock += seconds;
        seconds - stopped
    }

    pub fn offset(&self) -> Vec2 {
        Vec2::new((self.clock * 97.0).cos(), (self.clock * 71.0).sin()) * self.shake
    }
}
