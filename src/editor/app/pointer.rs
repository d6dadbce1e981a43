//! Gives each part of a quick gesture a frame of its own.
//!
//! Controls read the pointer once a frame. One that saw a move and the release together would lose
//! the move, and one that saw a press and a move together would be pressed in the wrong place.

use eframe::egui::{Context, Event, Plugin, RawInput};

/// Seconds.
const LONGEST_WAIT: f64 = 0.05;

#[derive(Default)]
pub struct PointerQueue {
    waiting: Vec<Event>,
    /// The time of the frame that they came in, if they are part of a gesture.
    since: Option<f64>,
}

impl Plugin for PointerQueue {
    fn debug_name(&self) -> &'static str {
        "pointer"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.waiting.drain(..));
        // After a slow frame, a click would otherwise seem to have been held down.
        if let Some((now, since)) = input.time.as_mut().zip(self.since.take()) {
            *now = now.min(since + LONGEST_WAIT);
        }
        let mut was_pressed = false;
        let mut has_moved = false;
        let must_wait = |event: &Event| match event {
            Event::PointerButton { pressed: true, .. } => std::mem::replace(&mut was_pressed, true),
            Event::PointerButton { pressed: false, .. } => was_pressed || has_moved,
            Event::PointerMoved(_) => {
                has_moved = true;
                was_pressed
            }
            _ => false,
        };
        if let Some(first) = input.events.iter().position(must_wait) {
            self.waiting = input.events.split_off(first);
            self.since = input.time;
            ctx.request_repaint();
        }
    }
}

/// A tooltip stays while the pointer is over its control, even under a dialog.
pub fn hide_tooltips(ctx: &Context) {
    ctx.with_plugin(|queue: &mut PointerQueue| queue.waiting.insert(0, Event::PointerGone));
}
