//! The markers that an export's frames pass.

use super::Timeline;
use crate::convert::tidy;
use crate::math::Ticks;
use crate::runtime::Effect;
use serde::Serialize;

#[derive(Serialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct FrameMarker {
    /// The one that is shown while the marker passes, from 0.
    pub frame: usize,
    pub name: String,
    pub shake: f64,
    pub hit_stop: f64,
}

/// A marker that many particles raise in one frame is listed once.
pub fn by_frame(effect: &Effect, timeline: &Timeline) -> Vec<FrameMarker> {
    let (Some(&first), false) = (timeline.times.first(), effect.markers().is_empty()) else {
        return Vec::new();
    };
    let mut player = effect.play();
    let mut found = Vec::new();
    if first > Ticks::ZERO {
        timeline.script.seek(&mut player, first - Ticks::ONE);
    }
    player.record_events(true);
    for (frame, &time) in timeline.times.iter().enumerate() {
        let next = timeline
            .times
            .get(frame + 1)
            .copied()
            .unwrap_or(time + Ticks::from_seconds(1.0 / timeline.fps));
        timeline.script.advance(&mut player, next - Ticks::ONE);
        let start = found.len();
        for marker in player.drain_events().filter_map(|event| effect.markers().get(event.marker?))
        {
            let [shake, hit_stop] = [marker.shake, marker.hit_stop].map(|it| tidy(it.into()));
            let entry = FrameMarker { frame, name: marker.name.clone(), shake, hit_stop };
            if !found[start..].contains(&entry) {
                found.push(entry);
            }
        }
    }
    found
}
