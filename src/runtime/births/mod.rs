//! New particles, and the events in their parents' lives that start them.

mod driven;
mod event;
mod events;
mod log;
mod marks;
mod origin;
mod spawn;

pub use event::{Event, EventKind};
pub use events::{EventSender, PendingBirth};
pub use log::EventLog;
pub use origin::{BirthQueue, Origin};
pub use spawn::Spawner;
