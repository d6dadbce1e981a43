//! The commonest flight: a launch along a straight line at birth, under gravity and drag.
//! It is short enough to be worked out in registers, inside the kernel that needs it.

use super::super::leg::Fixed;
use super::{Clock, Flight, Launch, Leg, Timing};
use crate::math::{LANES, Row, Rows};
use fearless_simd::Simd;
use std::hint::cold_path;

impl Flight {
    pub(super) fn is_straight_throw(&self) -> bool {
        let is_straight = matches!(
            self.stages[0].leg,
            Leg::Still | Leg::Polar { fixed: Fixed::Direction | Fixed::Velocity, .. }
        );
        let is_prompt =
            self.timing == Timing { delay_curves: self.timing.delay_curves, ..Timing::default() };
        is_straight && is_prompt && self.round == 0.0 && !self.has_curves()
    }

    /// The [`position`](Self::position) after this long in motion, if this is such a flight.
    #[cfg_attr(fused, inline(always))]
    pub fn thrown<S: Simd>(&self, simd: S, launch: &Launch, time: Row<S>) -> Option<Rows<S>> {
        if !self.is_throw {
            return None;
        }
        let (slowed, fallen) = self.drag.slowed(simd, time, launch);
        let distance = match &self.stages[0].leg {
            Leg::Polar { distance, fixed: Fixed::Direction, .. } => {
                let clock = Clock { launch, time: &slowed.store(), begun: &[0.0; LANES] };
                Row::load(simd, &distance.at(clock))
            }
            _ => slowed,
        };
        // The memo of a particle that is not launched is zero.
        let mut offset = Rows::load(simd, launch.memo(0)) * distance;
        if self.flatten != 1.0 || self.carries {
            cold_path();
            offset = Rows(offset.0, offset.1 * self.flatten) + launch.carried.rows(simd) * slowed;
        }
        Some(launch.from.added_to(simd, offset + Rows::splat(simd, self.gravity) * fallen))
    }
}
