//! Changes an effect's duration, and leaves all that happens in it at its time.

use crate::effect::{DriveInput, Emitter, Preset};
use crate::schema::Bounds;
use std::collections::BTreeSet;

/// Seconds that an effect goes on after a start or a burst that has lengthened it.
const ROOM: f64 = 0.25;

/// Free of the noise of sums, and fine enough to stay on the tick of a frame.
pub fn tidy(seconds: f64) -> f64 {
    (seconds * 1e10).round() / 1e10
}

/// Ends what would otherwise emit for longer in a longer effect.
pub fn keep_duration(emitter: &mut Emitter, duration: f64) {
    let is_open = emitter.parent.is_none() && emitter.duration.is_none();
    if is_open && emitter.emission.streams() && emitter.start < duration {
        emitter.duration = Some(tidy(duration - emitter.start).max(Bounds::PERIOD.0));
    }
}

/// Keys are shares of the duration. Those that a shorter effect has no room for go to its end.
pub fn keep_key_times(emitter: &mut Emitter, old: f64, new: f64) {
    stretch_keys(emitter, 0.0, old / new);
}

/// Multiplies how far each key is from `pivot`, which is a share of the cycle.
pub fn stretch_keys(emitter: &mut Emitter, pivot: f64, factor: f64) {
    let moved = |at: f64| tidy(pivot + (at - pivot) * factor).clamp(0.0, 1.0);
    for drive in emitter.drives.iter_mut().filter(|it| it.by == DriveInput::Cycle && factor != 1.0)
    {
        for key in drive.curve.iter_mut() {
            key.at = moved(key.at);
            for slope in [&mut key.enter, &mut key.leave].into_iter().flatten() {
                *slope = tidy(*slope / factor);
            }
        }
        for stop in drive.gradient.iter_mut() {
            stop.at = moved(stop.at);
        }
    }
}

/// In a loop, what emitted all the time still does.
pub fn set_duration(preset: &mut Preset, duration: f64) {
    let old = preset.duration;
    let new = duration.clamp(Bounds::PERIOD.0, Bounds::PERIOD.1);
    for emitter in preset.emitters.iter_mut() {
        keep_key_times(emitter, old, new);
        if !preset.looping && new > old {
            keep_duration(emitter, old);
        }
    }
    preset.duration = new;
}

/// The duration in which all of an emitter happens, if that is longer than `duration`.
pub fn needed_by(emitter: &Emitter, duration: f64) -> Option<f64> {
    let last_burst = emitter.emission.bursts.iter().map(|burst| burst.time).fold(0.0, f64::max);
    let end = match emitter.duration {
        Some(own) => emitter.start + own,
        None if emitter.start + last_burst >= duration => emitter.start + last_burst + ROOM,
        None => return None,
    };
    (emitter.parent.is_none() && end > duration + 1e-6).then_some(end)
}

/// Lengthens the effect until it holds these emitters.
pub fn make_room(preset: &mut Preset, chosen: &BTreeSet<usize>) {
    let needs =
        chosen.iter().filter_map(|&at| needed_by(preset.emitters.get(at)?, preset.duration));
    if let Some(needed) = needs.reduce(f64::max) {
        set_duration(preset, tidy(needed));
    }
}
