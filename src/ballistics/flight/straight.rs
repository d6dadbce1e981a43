//! The commonest flight: a launch along a straight line at birth, under gravity and drag.
//! It is short enough to be worked out in registers, inside the kernel that needs it.

use super::{Clock, CompiledMode, Flight, Launch, Timing};
use crate::ballistics::compiled_mode::Fixed;
use crate::simd::{LANES, PointRow, Row};
use fearless_simd::Simd;
use std::hint::cold_path;

impl Flight {
    /// Of its first phase.
    pub fn keeps_its_direction(&self) -> bool {
        matches!(
            self.phases[0].mode,
            CompiledMode::Still
                | CompiledMode::Polar { fixed: Fixed::Direction | Fixed::Velocity, .. }
        )
    }

    pub(super) fn is_straight_launch(&self) -> bool {
        let is_straight = self.keeps_its_direction();
        let is_prompt =
            self.timing == Timing { delay_curves: self.timing.delay_curves, ..Timing::default() };
        is_straight && is_prompt && !self.homes && self.round == 0.0 && !self.has_curves()
    }

    /// The [`position`](Self::position) after this long in motion, if this is such a flight.
    #[cfg_attr(optimised, inline(always))]
    pub fn straight_position<S: Simd>(
        &self,
        simd: S,
        launch: &Launch,
        time: Row<S>,
    ) -> Option<PointRow<S>> {
        if !self.is_straight {
            return None;
        }
        let (slowed, fallen) = self.drag.slowed(simd, time, launch);
        let distance = match &self.phases[0].mode {
            CompiledMode::Polar { distance, fixed: Fixed::Direction, .. } => {
                let clock = Clock { launch, time: &slowed.store(), begun: &[0.0; LANES] };
                Row::load(simd, &distance.at(clock))
            }
            _ => slowed,
        };
        // Nothing is precomputed for a particle that is not launched.
        let mut offset = PointRow::load(simd, launch.precomputed(0)) * distance;
        if self.flatten != 1.0 || self.inherits {
            cold_path();
            offset =
                PointRow(offset.0, offset.1 * self.flatten) + launch.inherited.rows(simd) * slowed;
        }
        Some(launch.from.added_to(simd, offset + launch.gravity.rows(simd) * fallen))
    }
}
