//! What a game asks about particles.

mod finder;
mod hitbox;
mod hits;
mod newcomers;
mod particles;
mod strip_hits;

pub use finder::Finder;
pub use hitbox::Contact;
pub use hits::HitIndex;
pub use particles::{BlockValues, Particle, live};
