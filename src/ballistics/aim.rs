//! Aiming at a target, or at where it will be.

use crate::math::Vec2;
use crate::simd::{Lanes, Mask, Points, lanes};

/// A target as each lane sees it, in the lane's own space.
pub struct Sighting {
    pub place: Points,
    pub velocity: Points,
    /// The lanes whose target is gone.
    pub lost: Mask,
}

impl Sighting {
    pub fn standing(place: Points) -> Self {
        Self { place, velocity: Points::ZERO, lost: Mask::NONE }
    }

    /// The way from `from` to aim along, for shots at `speed` that lead by a share of what would hit.
    pub(super) fn way(&self, from: &Points, speed: &Lanes, lead: f32) -> Points {
        let way = Points::from_fn(|i| self.place.get(i) - from.get(i));
        if lead == 0.0 {
            return way;
        }
        let time = lanes(|i| time_to_meet(way.get(i), self.velocity.get(i), speed[i]));
        Points::from_fn(|i| way.get(i) + self.velocity.get(i) * (time[i] * lead))
    }
}

/// The first t with |way + velocity·t| = speed·t, or 0 if the target gets away.
fn time_to_meet(way: Vec2, velocity: Vec2, speed: f32) -> f32 {
    let leaving = way.dot(velocity);
    let spare = speed * speed - velocity.dot(velocity);
    let time = way.dot(way) / ((leaving * leaving + spare * way.dot(way)).sqrt() - leaving);
    if time.is_finite() && time > 0.0 { time } else { 0.0 }
}
