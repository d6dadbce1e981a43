//! The events that the game has yet to read.

use super::Event;
use crate::math::{Vec2, clone_fields, sort};
use crate::schema::limits;

#[derive(Debug, Default)]
pub struct EventLog {
    pub events: Vec<Event>,
    /// It was full. Nothing more is added until it has been read.
    pub has_dropped: bool,
}

clone_fields!(EventLog: events has_dropped);

impl EventLog {
    pub fn begin_step(&mut self) {
        self.has_dropped &= !self.events.is_empty();
    }

    pub fn keep_within_limit(&mut self) {
        if self.events.len() > limits::EVENTS {
            self.sort();
            self.events.truncate(limits::EVENTS);
            self.has_dropped = true;
        }
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.has_dropped = false;
    }

    /// Oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Event> {
        self.sort();
        self.events.drain(..)
    }

    fn sort(&mut self) {
        let rest = |event: &Event| {
            // The two sides of a mirrored track differ only in their place.
            (event.kind, event.emitter, event.id, event.marker, event.position.map(f32::to_bits))
        };
        sort::unstable(&mut self.events, |a, b| {
            a.time.total_cmp(&b.time).then(rest(a).cmp(&rest(b)))
        });
    }

    pub fn shift(&mut self, by: Vec2) {
        for event in &mut self.events {
            event.position = (Vec2::from(event.position) + by).into();
        }
    }
}
