//! Everything about a block of particles at a time.

use super::appearance::Looks;
use crate::ballistics::Motion;
use crate::math::{Pose, Vec2};
use crate::runtime::motion::View;
use crate::simd::{Points, Poses, Times};

/// Positions, motion and looks are in the effect's space. `poses` takes them to the world.
pub struct Snapshot {
    pub poses: Poses,
    pub position: Points,
    pub motion: Option<Motion>,
    pub looks: Looks,
}

impl Snapshot {
    /// The pose in the world of what is attached to a particle. It turns with the sprite, or else
    /// with the heading.
    pub fn carrying(&self, lane: usize, follows_heading: bool) -> Pose {
        let heading =
            self.motion.as_ref().filter(|_| follows_heading).map(|it| it.heading.get(lane));
        let degrees = heading.map_or(self.looks.degrees[lane], Vec2::degrees);
        self.poses.get(lane).around(Pose {
            position: self.position.get(lane),
            degrees,
            ..Pose::IDENTITY
        })
    }
}

impl View<'_> {
    pub fn snapshot(&self, times: &Times, with_motion: bool) -> Snapshot {
        let position = self.position(times);
        let needs_motion = with_motion || self.emitter.look.follows_motion;
        let motion = needs_motion.then(|| self.motion(times, &position));
        let looks = self.emitter.look.at(self, times, motion.as_ref());
        Snapshot { poses: self.poses(times), position, motion, looks }
    }
}
