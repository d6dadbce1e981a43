//! One step of homing, for a block.

use super::View;
use crate::ballistics::CompiledHoming;
use crate::math::{Vec2, clamp, max};
use crate::runtime::store::{MIN_HEADING_SPEED, STEP, Steps};
use crate::simd::{Mask, Points, Times, lanes};

impl Steps {
    /// What homing adds to the step from `begins`, in which earlier phases go by `flown`.
    pub(super) fn steer(
        &mut self,
        view: &View<'_>,
        (phase, homing): (usize, &CompiledHoming),
        (begins, who): (&Times, Mask),
        flown: &Points,
    ) -> Points {
        let flight = &view.emitter.flight;
        let launch = &view.block.launch;
        let mut strides = Points::ZERO;
        let Some(course) = &mut self.course else { return strides };
        let (starts, ends) = flight.homing_ages(phase, launch);
        let who = who & flight.is_homing(phase, launch);
        let lost = view.lost(homing.target);
        let homed = |times: &Times| {
            let ages = view.ages(times);
            lanes(|i| clamp(ages[i] - starts[i], 0.0, max(ends[i] - starts[i], 0.0)))
        };
        let before = homed(begins);
        let after = homed(&self.ends);
        let [from, to] = [&before, &after].map(|time| homing.distance(launch, time, &starts));
        let target = view.targets(begins)(homing.target);
        for i in who.iter().filter(|&i| after[i] > before[i]) {
            let mut direction = course.direction.get(i);
            if direction == Vec2::ZERO {
                let moved =
                    Some(flown.get(i)).filter(|flown| flown.length() > MIN_HEADING_SPEED * STEP);
                let known =
                    moved.or(Some(self.heading.get(i)).filter(|heading| *heading != Vec2::ZERO));
                direction = known.unwrap_or(flight.first_course(phase, launch).get(i)).unit();
            }
            let way = target.get(i) - self.from.get(i) - flown.get(i);
            let length = to[i] - from[i];
            if !lost.has(i) {
                direction = homing.steer(direction, way, length, after[i] - before[i]);
            }
            course.direction.set(i, direction);
            strides.set(i, direction * length);
        }
        strides
    }

    /// Finds those that reach the target in this step, before any collision.
    pub(super) fn find_arrivals(
        &mut self,
        view: &View<'_>,
        (phase, homing): (usize, &CompiledHoming),
        (begins, who): (&Times, Mask),
    ) {
        let Some(course) = &mut self.course else { return };
        let target = view.targets(begins)(homing.target);
        let who = who
            & view.emitter.flight.is_homing(phase, &view.block.launch)
            & !view.lost(homing.target);
        for i in (who & !course.arrived).iter().filter(|&i| course.direction.get(i) != Vec2::ZERO) {
            let (end, share) = if self.bent.has(i) {
                (self.contact.get(i), self.contact_at[i])
            } else {
                (self.to.get(i), 1.0)
            };
            if let Some(at) =
                homing.arrives(target.get(i) - self.from.get(i), end - self.from.get(i))
            {
                course.arriving.set(i, true);
                course.dying.set(i, homing.dies);
                course.arrives_at[i] = at * share;
            }
        }
        course.arrived |= course.arriving;
    }
}
