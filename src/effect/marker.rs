//! Named moments on an effect's timeline.

use crate::schema::record;

record! {
    /// An event for the game, in each cycle and in each trigger.
    TimelineMarker needs [name] {
        /// When it is raised.
        time: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
        /// What the game and sub-emitters call it.
        name: String = String::new() => names(Marker) since(3),
        /// How far the game is to shake its camera.
        shake: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE) since(3),
        /// How long the game is to stop time.
        hit_stop: f64 = 0.0 => unit(Seconds) within(Bounds::TIME) since(3),
    }
}
