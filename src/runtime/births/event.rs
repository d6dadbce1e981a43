//! What the game hears of.

use crate::math::{Ticks, Vec2};

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was born.
    Birth,
    /// It hit a collider. An emitter's `max_events` caps how many of these it reports.
    Collision,
    /// It reached its target or the end of its rail, or its timed motion ended.
    Arrival,
    /// Its life ended, or it was killed.
    Death,
    /// It came to a marker. For one on the timeline or on a track, the id is 0.
    Marker,
}

/// A moment in a particle's life. Each is reported once, whatever the frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// When, on the player's clock.
    pub time: f64,
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub emitter: usize,
    /// The particle's id.
    pub id: u64,
    /// Where, in the world.
    pub position: [f32; 2],
    /// For a marker, a place in [`Effect::markers`](crate::Effect::markers).
    pub marker: Option<usize>,
    /// For an arrival at one of [a list of targets](crate::Player::set_targets), its id.
    pub target: Option<u64>,
    /// For a death, whether [`Player::cancel`](crate::Player::cancel) was the cause.
    pub is_cancelled: bool,
}

impl Event {
    pub(crate) fn new(kind: EventKind, time: Ticks, (emitter, id): (usize, u64), at: Vec2) -> Self {
        let time = time.seconds();
        let position = at.into();
        Self { kind, time, emitter, id, position, marker: None, target: None, is_cancelled: false }
    }
}
