//! What games call.

#[cfg(feature = "editor")]
pub mod draw_cost;
mod draw_list;
mod effect;
#[cfg(feature = "editor")]
pub mod inspect;
mod loader;
mod player;
mod refusal;
#[cfg(feature = "editor")]
pub mod script;
#[cfg(feature = "editor")]
pub mod slow_bake;
#[cfg(feature = "editor")]
pub mod slow_seek;
#[cfg(feature = "editor")]
pub mod survey;
mod watcher;

pub use draw_list::DrawList;
pub use effect::{Effect, RailPoint};
pub use loader::{Loader, load};
pub use player::{Player, TriggerId};
pub use refusal::{OverBudget, SignalError, UnknownName};
pub use watcher::Watcher;
