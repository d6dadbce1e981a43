//! Raises the markers of the timeline and of tracks, which belong to no particle.

use super::World;
use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::store::Cause;
use crate::runtime::{Event, EventKind};
use crate::schema::limits;
use crate::simd::LANES;

impl World {
    pub(super) fn raise_markers(&mut self, effect: &CompiledEffect, reports: bool) {
        if effect.markers_end == Ticks::ZERO {
            return;
        }
        if reports && self.log.is_some() {
            for place in 0..self.scene.plays.count() {
                self.raise_markers_of(effect, place);
            }
        }
        let next = self.scene.now() + Ticks::ONE;
        for play in self.scene.plays.all_mut() {
            play.marked_until = play.marked_until.max(next);
        }
    }

    fn raise_markers_of(&mut self, effect: &CompiledEffect, place: usize) {
        let (scene, Some(log)) = (&self.scene, &mut self.log) else { return };
        let play = scene.plays.at(place);
        let muted = self.muted_from.filter(|_| play.obeys_switches()).unwrap_or(Ticks::FOREVER);
        let end = (scene.now() + Ticks::ONE).min(muted);
        let is_trigger = play.cause == Cause::Trigger;
        let pose_at = |time| if is_trigger { play.pose } else { scene.pose_at(time) };
        // It gives false once the log is full.
        let mut raise = |time: Ticks, marker: u32, emitter: usize, at: Vec2| {
            let event = Event::new(EventKind::Marker, time, (emitter, 0), pose_at(time).point(at));
            log.events.push(Event { marker: Some(marker as usize), ..event });
            log.events.len() <= limits::EVENTS
        };
        if matches!(play.cause, Cause::Itself | Cause::Trigger) {
            let during = play.marked_until..end.min(play.stopped + Ticks::ONE);
            let mut marks = effect.timeline.during(play.start, !is_trigger, during);
            marks.all(|mark| raise(mark.time, mark.marker, 0, Vec2::ZERO));
        }
        for (index, emitter) in effect.roots() {
            let Some(track) = emitter.track.as_ref().filter(|it| it.marks.end() > Ticks::ZERO)
            else {
                continue;
            };
            if !scene.plays.starts(place, effect, emitter) || !scene.is_enabled(emitter) {
                continue;
            }
            let window = emitter.emission.window;
            let loops = !is_trigger && window.cycle.is_some();
            let closes =
                if loops { Ticks::FOREVER } else { play.start + window.start + window.span };
            let last = closes.min(play.end_of(emitter));
            let during =
                play.marked_until.max(play.start + window.start)..end.min(last + Ticks::ONE);
            track.marks.during(play.start, true, during).all(|mark| {
                let at = emitter.position + track.offset(&[mark.time - play.start; LANES]).get(0);
                let side = |is_mirrored| if is_mirrored { Pose::MIRROR.point(at) } else { at };
                emitter.sides().all(|it| raise(mark.time, mark.marker, index, side(it)))
            });
        }
    }
}
