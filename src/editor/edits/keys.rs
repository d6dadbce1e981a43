//! An emitter's place at keys on the timeline. They are its drives of the position by the cycle.

use super::length::tidy;
use crate::effect::{Drive, DriveInput, Driven, Emitter};
use crate::schema::limits;
use crate::simd::LANES;
use crate::values::{CompiledCurve, Key};
use kurbo::Vec2;

const AXES: [Driven; 2] = [Driven::PositionX, Driven::PositionY];
/// Keys that are closer than this share of the cycle are the same key.
const SAME_TIME: f64 = 1e-5;

fn drive_of(emitter: &Emitter, axis: Driven) -> Option<usize> {
    emitter.drives.iter().position(|drive| drive.property == axis && drive.by == DriveInput::Cycle)
}

/// When it has keys, as shares of the cycle, in order.
pub fn times(emitter: &Emitter) -> Vec<f64> {
    let drives = AXES.into_iter().filter_map(|axis| drive_of(emitter, axis));
    let mut times: Vec<f64> =
        drives.flat_map(|drive| emitter.drives[drive].curve.iter().map(|key| key.at)).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}

/// Keys move only births, so they are of no use to an emitter that gives birth once.
pub fn suit(emitter: &Emitter) -> bool {
    let bursts = &emitter.emission.bursts;
    let repeats =
        bursts.iter().flat_map(|it| it.levels()).any(|it| it.count.0 > 1 && it.interval > 0.0);
    let has_many_births = emitter.emission.streams() || bursts.len() > 1 || repeats;
    emitter.parent.is_none() && (has_many_births || !times(emitter).is_empty())
}

/// Gives how far the keys put it from its position, at any share of the cycle.
pub fn offsets(emitter: &Emitter) -> impl Fn(f64) -> Vec2 + use<> {
    let curves =
        AXES.map(|axis| CompiledCurve::new(&emitter.drives[drive_of(emitter, axis)?].curve));
    move |share| {
        let value = |curve: &CompiledCurve| f64::from(curve.eval(&[share as f32; LANES])[0]);
        let [x, y] = curves.each_ref().map(|curve| curve.as_ref().map_or(0.0, value));
        Vec2::new(x, y)
    }
}

/// Puts the emitter `offset` from its position at `seconds` into a cycle of `duration`.
pub fn set(emitter: &mut Emitter, seconds: f64, duration: f64, offset: Vec2) {
    let at = tidy(seconds / duration).min(1.0);
    let old_span = span(emitter, duration);
    for (axis, value) in AXES.into_iter().zip([offset.x, offset.y]) {
        if drive_of(emitter, axis).is_none() && emitter.drives.len() < limits::DRIVES {
            emitter.drives.push(Drive { property: axis, ..Drive::default() });
        }
        let Some(drive) = drive_of(emitter, axis) else { continue };
        let keys = &mut emitter.drives[drive].curve;
        keys.retain(|key| (key.at - at).abs() > SAME_TIME);
        keys.truncate(limits::KEYS - 1);
        keys.push(Key::new(at, (value * 100.0).round() / 100.0));
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        smooth(keys);
    }
    // A ribbon that went on would be drawn from the last key back to the first.
    let is_timed_by_keys = emitter.duration.is_none_or(|own| {
        old_span.is_some_and(|span| (span.0 - emitter.start).abs() + (span.1 - own).abs() < 1e-4)
    });
    if let Some((start, length)) = span(emitter, duration)
        && emitter.ribbon.is_some()
        && is_timed_by_keys
    {
        emitter.start = start;
        emitter.duration = Some(length);
    }
}

/// The first key's time, and the seconds from there to the last.
fn span(emitter: &Emitter, duration: f64) -> Option<(f64, f64)> {
    let [first, .., last] = times(emitter)[..] else { return None };
    Some((tidy(first * duration), tidy((last - first) * duration).max(0.001)))
}

/// Gives each key the slope of the parabola through it and its two nearest keys (Bessel's spline).
fn smooth(keys: &mut [Key]) {
    let Some(last_triple) = keys.len().checked_sub(3) else { return };
    for index in 0..keys.len() {
        let [a, b, c] = [0, 1, 2].map(|n| &keys[index.saturating_sub(1).min(last_triple) + n]);
        let chord =
            |from: &Key, to: &Key| (to.value - from.value) / (to.at - from.at).max(SAME_TIME);
        let bend = (chord(b, c) - chord(a, b)) / (c.at - a.at).max(SAME_TIME);
        let slope = chord(a, b) + bend * (2.0 * keys[index].at - a.at - b.at);
        let slope = ((slope * 100.0).round() / 100.0).clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
        keys[index].enter = Some(slope);
        keys[index].leave = Some(slope);
    }
}

#[test]
fn keys_on_a_swing_give_its_arc_between_them() {
    let mut emitter = Emitter::default();
    let tip = |seconds: f64| Vec2::from_angle(seconds * std::f64::consts::PI) * 100.0;
    // Out of order, and one of them twice.
    for frame in [3, 0, 1, 6, 2, 5, 4, 3] {
        let seconds = f64::from(frame) / 6.0;
        set(&mut emitter, seconds, 2.0, tip(seconds));
    }
    assert_eq!(times(&emitter).len(), 7);
    let path = offsets(&emitter);
    for seconds in (0..=60).map(|n| f64::from(n) / 60.0) {
        // Straight lines would miss by 100 × (1 − cos 15°), which is 3.4 px.
        assert!((path(seconds / 2.0) - tip(seconds)).hypot() < 1.0, "{seconds}");
    }
}
