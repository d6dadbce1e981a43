//! Where a particle is at any age: the laws as a preset states them, and their closed forms.
//! Everything here works in the effect's own space.

mod aim;
mod compiled_mode;
mod direction;
mod easing;
mod flight;
pub mod formula;
mod homing;
mod launch;
mod marker;
mod mode;
mod names;
mod pace;
#[cfg(feature = "editor")]
pub mod profile;
mod rail;
mod rail_motion;
mod route;
mod steer;
mod travel;

pub use aim::Sighting;
pub use direction::{Direction, Law};
pub use easing::{Easing, Parabola};
pub use flight::{Flight, FlightSettings, Motion, Timing, TopSpeed, Velocity};
pub use homing::CompiledHoming;
pub use launch::{Launch, LaunchFactors, Targets};
pub use marker::Marker;
pub use mode::{
    AtEnd, Ballistic, Cartesian, Homing, Phase, Phases, Polar, RailMotion, Target, TwoPoint,
};
pub use names::Names;
pub use rail::{Anchor, Rail};
pub use route::Route;
pub use steer::Steer;
pub use travel::Travel;
