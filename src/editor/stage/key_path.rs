//! The emitter's own handle, and the path that its keys take it along.

use super::canvas::{Canvas, Mark};
use crate::editor::edits::keys;
use crate::editor::rails::xy;
use crate::editor::theme;
use crate::effect::Emitter;
use kurbo::Point;

pub const HINT: &str = "A drag of the emitter sets a key on this frame. Shift+click sets one and goes to the next frame.";
const PIECES_BETWEEN_KEYS: u8 = 12;

/// The playhead, in seconds of a cycle.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: f64,
    pub duration: f64,
    /// A drag sets a key here. Otherwise it moves the emitter with all of its keys.
    pub takes_key: bool,
}

pub fn show(canvas: &Canvas<'_>, emitter: &mut Emitter, now: Moment) {
    let offset = keys::offsets(emitter);
    let times = keys::times(emitter);
    let origin = emitter.position.point();
    let between = |pair: &[f64]| {
        let from = pair[0];
        let to = pair[1];
        let share = move |n: u8| from + (to - from) * f64::from(n) / f64::from(PIECES_BETWEEN_KEYS);
        (0..=PIECES_BETWEEN_KEYS).map(share)
    };
    let path = times.windows(2).flat_map(between).map(|share| origin + offset(share));
    canvas.line(path, (1.0, theme::DRIVEN.gamma_multiply(0.7)));
    for &share in &times {
        canvas.mark(origin + offset(share), Mark::Diamond, theme::DRIVEN, 2.5);
    }
    let now_offset = offset(now.time / now.duration);
    let color = if now.takes_key { theme::DRIVEN } else { theme::ACCENT };
    match canvas.grip("Emitter position", origin + now_offset, Mark::Ring, color) {
        Some(to) if now.takes_key => set(emitter, now, to),
        Some(to) => emitter.position = xy(to.to_vec2() - now_offset),
        None => {}
    }
}

pub fn set(emitter: &mut Emitter, now: Moment, at: Point) {
    keys::set(emitter, now.time, now.duration, at - emitter.position.point());
}
