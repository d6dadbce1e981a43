//! Steering towards a target. It has no closed form, so it is worked out a step at a time.

use super::travel::{Clock, CompiledTravel};
use super::{Homing, Launch, Names};
use crate::math::random::Property;
use crate::math::{Vec2, clamp, max};
use crate::schema::{At, Problem};
use crate::simd::Lanes;

#[derive(Debug)]
pub struct CompiledHoming {
    pub target: usize,
    pub dies: bool,
    pub distance: CompiledTravel,
    turn_rate: f32,
    radius: f32,
}

impl CompiledHoming {
    pub fn new(homing: &Homing, phase: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let along = Property::TRAVEL.in_phase(phase);
        Ok(Self {
            target: names.target(&homing.target).at("target")?,
            dies: homing.dies,
            distance: CompiledTravel::new(
                &homing.travel,
                &homing.direction,
                along,
                names.parameters,
            )
            .at("travel")?,
            turn_rate: homing.turn_rate as f32,
            radius: homing.radius as f32,
        })
    }

    /// How far each particle has gone after homing for `time`, which it began at the age `begun`.
    pub fn distance(&self, launch: &Launch, time: &Lanes, begun: &Lanes) -> Lanes {
        self.distance.at(Clock { launch, time, begun })
    }

    /// The new unit `course` for a stride of `length` that takes `time`, with the target at `way`.
    pub fn steer(&self, course: Vec2, way: Vec2, length: f32, time: f32) -> Vec2 {
        let seen = way.times(course.scaled(1.0, -1.0));
        let max_turn = self.turn_rate * time;
        // A target inside the tightest turn would be circled for ever, so it gains distance first.
        let tightest = length / max(max_turn.to_radians(), 1e-9);
        // It turns before it strides, which puts the middle of the circle half a stride back.
        let from_middle = Vec2::new(seen.x + length / 2.0, seen.y.abs() - tightest);
        // Going straight brings a target that is ahead further in, so that needs a good reason.
        let depth = if from_middle.x < 0.0 { -length } else { 0.9 * self.radius };
        if from_middle.length() < tightest - depth {
            return course;
        }
        course.turned(clamp(seen.degrees(), -max_turn, max_turn)).unit()
    }

    /// The share of `stride` after which it is first within the radius of the target at `way`.
    pub fn arrives(&self, way: Vec2, stride: Vec2) -> Option<f32> {
        // Rounding must not make it miss a target that has no radius.
        let radius = max(self.radius, 0.01);
        let length = stride.length();
        if way.length() <= radius {
            return Some(0.0);
        }
        let ahead = way.dot(stride.unit());
        let aside = way.cross(stride.unit());
        let before = ahead - (radius * radius - aside * aside).sqrt();
        (ahead > 0.0 && before <= length).then(|| max(before / length, 0.0))
    }
}
