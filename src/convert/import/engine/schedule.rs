//! Each of an engine's emitters has its own cycle, and a preset has one for all.

use crate::convert::import::Notes;
use crate::convert::tidy;
use crate::effect::{Burst, DriveInput, Emitter, Preset, Starts};
use crate::message::message;
use crate::schema::{List, Whole, limits};
use crate::values::{Key, Stop};

/// A loop is made longer, up to this many seconds, so that every emitter's cycle fits it.
const LONGEST_LOOP: f64 = 60.0;
/// A cycle that is stretched by less than this share is not worth a note.
const UNSEEN: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Cycle {
    pub seconds: f64,
    pub delay: f64,
    pub loops: bool,
    pub prewarms: bool,
}

/// An emitter whose bursts, rate curve and drives cover one of its own cycles.
pub struct Layer {
    pub emitter: Emitter,
    pub cycle: Cycle,
}

impl Layer {
    fn loops(&self) -> bool {
        self.cycle.loops && self.emitter.parent.is_none()
    }

    /// Whether the length of its cycle shows.
    fn has_rhythm(&self) -> bool {
        let Emitter { emission, drives, .. } = &self.emitter;
        !emission.bursts.is_empty()
            || !emission.rate_over_cycle.is_empty()
            || drives.iter().any(|drive| drive.by == DriveInput::Cycle)
    }
}

pub fn arrange(preset: &mut Preset, mut layers: Vec<Layer>, notes: &Notes) {
    for Layer { cycle, .. } in &mut layers {
        cycle.seconds = cycle.seconds.clamp(0.001, limits::SECONDS);
        cycle.delay = cycle.delay.clamp(0.0, limits::SECONDS);
    }
    preset.looping = layers.iter().any(Layer::loops);
    preset.prewarm = layers.iter().any(|layer| layer.loops() && layer.cycle.prewarms);
    let whole = tidy(duration(&layers).min(limits::SECONDS));
    preset.duration = whole;
    preset.emitters = List::EMPTY;
    for layer in layers {
        let loops = layer.loops();
        let has_rhythm = layer.has_rhythm();
        let Layer { mut emitter, cycle } = layer;
        let notes = notes.about(&emitter.name);
        if loops {
            if preset.prewarm && !cycle.prewarms {
                notes.add(message!("it is prewarmed, because another emitter is"));
            }
            if cycle.delay > 0.0 {
                notes.add(message!("it loops, so it starts without its delay"));
            }
            let rounds = (whole / cycle.seconds).round().max(1.0);
            if has_rhythm && (whole / rounds / cycle.seconds - 1.0).abs() > UNSEEN {
                notes.add(message!(
                    "it repeats every {} s, to fit the other emitters",
                    tidy(whole / rounds)
                ));
            }
            repeat(&mut emitter, rounds, whole / rounds, cycle.delay);
        } else {
            emitter.start = tidy(cycle.delay);
            if emitter.parent.is_none() {
                let seconds = emitter.duration.unwrap_or(cycle.seconds);
                emitter.duration =
                    (emitter.start + seconds < whole - 1e-4).then_some(tidy(seconds));
                emitter.starts = if preset.looping { Starts::Once } else { Starts::Cycle };
                move_drives(&mut emitter, &[cycle.delay / whole], cycle.seconds / whole);
            }
        }
        preset.emitters.push(emitter);
    }
}

fn duration(layers: &[Layer]) -> f64 {
    let tops = || layers.iter().filter(|layer| layer.emitter.parent.is_none());
    let end = |layer: &Layer| layer.cycle.delay + layer.cycle.seconds;
    let needed = tops().filter(|layer| !layer.loops()).map(end).fold(0.001, f64::max);
    let beats =
        || tops().filter(|one| one.loops() && one.has_rhythm()).map(|one| one.cycle.seconds);
    let Some(longest) = beats().reduce(f64::max) else {
        return tops()
            .filter(|one| one.loops())
            .map(|one| one.cycle.seconds)
            .fold(needed, f64::max);
    };
    let misfit = |whole: &f64| {
        let of_one = |beat: f64| (whole / beat / (whole / beat).round() - 1.0).abs();
        (beats().map(of_one).fold(0.0, f64::max) * 1e3) as u32
    };
    let first = (needed / longest - 1e-9).ceil().max(1.0) * longest;
    let more = (1..32).map(|extra| first + f64::from(extra) * longest);
    let tried = std::iter::once(first).chain(more.take_while(|whole| *whole <= LONGEST_LOOP));
    tried.min_by_key(misfit).unwrap_or(first)
}

/// Plays an emitter's cycle of `seconds` several times in the effect's.
fn repeat(emitter: &mut Emitter, rounds: f64, seconds: f64, delay: f64) {
    let listed = (rounds as usize).min(limits::ITEMS);
    let starts: Vec<f64> = (0..listed).map(|round| round as f64 / rounds).collect();
    let emission = &mut emitter.emission;
    let each = |burst: &Burst| -> Vec<Burst> {
        let time = (burst.time + delay) % seconds;
        if burst.cycles.0 == 1 && rounds > 1.0 {
            let cycles = Whole(rounds as u64);
            let interval = tidy(seconds);
            return vec![Burst { time: tidy(time), cycles, interval, ..burst.clone() }];
        }
        let at =
            |start: &f64| Burst { time: tidy(time + start * rounds * seconds), ..burst.clone() };
        starts.iter().map(at).collect()
    };
    emission.bursts = emission.bursts.iter().flat_map(each).take(limits::ITEMS).collect();
    emission.rate_over_cycle = copies(&emission.rate_over_cycle, &starts, 1.0 / rounds, key_place);
    move_drives(emitter, &starts, 1.0 / rounds);
}

fn move_drives(emitter: &mut Emitter, starts: &[f64], width: f64) {
    for drive in emitter.drives.iter_mut().filter(|drive| drive.by == DriveInput::Cycle) {
        drive.curve = copies(&drive.curve, starts, width, key_place);
        drive.gradient = copies(&drive.gradient, starts, width, |stop: &mut Stop| &mut stop.at);
    }
}

fn key_place(key: &mut Key) -> &mut f64 {
    &mut key.at
}

/// A curve, squeezed to `width`, at each of `starts`. Keys are left out evenly if they do not fit.
fn copies<T: Clone>(
    keys: &[T],
    starts: &[f64],
    width: f64,
    place: fn(&mut T) -> &mut f64,
) -> List<T, { limits::KEYS }> {
    let moved = |start: f64, key: &T| {
        let mut key = key.clone();
        let at = place(&mut key);
        *at = tidy(start + *at * width).min(1.0);
        key
    };
    let all = starts.iter().flat_map(|&start| keys.iter().map(move |key| moved(start, key)));
    all.step_by((keys.len() * starts.len()).div_ceil(limits::KEYS).max(1)).collect()
}
