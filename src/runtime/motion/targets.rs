//! Where a named target is, as each particle of a block sees it.

use super::View;
use crate::ballistics::Sighting;
use crate::math::sweep::{Move, earliest};
use crate::math::{Aabb, Pose, Vec2};
use crate::runtime::store::Cause;
use crate::simd::{LANES, Mask, Points, Poses, Times, wide};

impl<'a> View<'a> {
    /// In each particle's own space, and behind any wall.
    pub fn true_target(&self, index: usize, poses: &Poses) -> Points {
        let Self { effect, scene, block, .. } = *self;
        let mut points = self.players_target(index, poses);
        if !scene.plays.has_triggers() {
            return points;
        }
        // Without local particles, each has its trigger's pose, and the preset's place is right.
        let target = &scene.targets[index];
        let follows_trigger = effect.has_local && target.members.is_empty() && !target.is_list;
        for i in 0..LANES {
            let play = scene.plays.get(block.play[i]);
            let is_moved = follows_trigger && play.cause == Cause::Trigger;
            let moved = is_moved.then(|| play.pose.point(effect.targets[index].1));
            if let Some(world) = play.target(index).or(moved) {
                points.set(i, poses.get(i).inverse().point(world));
            }
        }
        points
    }

    fn players_target(&self, index: usize, poses: &Poses) -> Points {
        let Self { effect, emitter, scene, block } = *self;
        let target = &scene.targets[index];
        let in_preset = effect.targets[index].1;
        let world = match target.single() {
            Some(member) => Points::splat(member.place),
            None if target.is_list => self.members(index, poses),
            None if emitter.local || emitter.is_attached() => {
                Points::splat(scene.pose.point(in_preset))
            }
            None => {
                let mut places = Points::splat(in_preset);
                if emitter.is_mirrored {
                    places.merge(block.mirrored(), &Points::splat(in_preset.scaled(-1.0, 1.0)));
                }
                return places;
            }
        };
        wide!(Points::from_fn(
            #[inline(always)]
            |i| poses.get(i).inverse().point(world.get(i))
        ))
    }

    /// In the world. Of a list that it does not chase, a particle sees the one nearest to its emitter.
    fn members(&self, index: usize, poses: &Poses) -> Points {
        if let Some(lock) = self.block.lock.as_ref().filter(|_| self.emitter.chased == Some(index))
        {
            return lock.place.all();
        }
        let unset = self.scene.pose.point(self.effect.targets[index].1);
        let centers = poses.points(&self.block.launch.center.all());
        Points::from_fn(|i| {
            self.scene.targets[index].nearest(centers.get(i)).map_or(unset, |it| it.place)
        })
    }

    pub fn targets<'t>(&'t self, times: &'t Times) -> impl Fn(usize) -> Points + use<'a, 't> {
        move |index| {
            let poses = self.poses(times);
            let target = self.true_target(index, &poses);
            match self.emitter.blocked.filter(|blocked| blocked.0 == index) {
                Some((_, from)) => self.up_to_walls(&Points::splat(from), &target, &poses),
                None => target,
            }
        }
    }

    /// The lanes whose target is gone. A trigger's own target never is.
    pub fn lost(&self, index: usize) -> Mask {
        let Self { emitter, scene, block, .. } = *self;
        let target = &scene.targets[index];
        let lost = match block.lock.as_ref().filter(|_| emitter.chased == Some(index)) {
            _ if !target.is_list => Mask::NONE,
            Some(lock) => lock.lost,
            None if target.members.is_empty() => Mask::ALL,
            None => Mask::NONE,
        };
        if lost.is_empty() { lost } else { lost & !self.has_own_target(index) }
    }

    fn has_own_target(&self, index: usize) -> Mask {
        Mask::from_fn(|i| self.scene.plays.get(self.block.play[i]).target(index).is_some())
    }

    /// The id of the member of a list that a particle goes for.
    pub fn chased_member(&self, lane: usize) -> Option<u64> {
        let (index, lock) = self.emitter.chased.zip(self.block.lock.as_ref())?;
        let has_own = self.scene.plays.get(self.block.play[lane]).target(index).is_some();
        (self.scene.targets[index].is_list && !lock.lost.has(lane) && !has_own)
            .then(|| lock.id[lane])
    }

    pub fn sighting(&self, index: usize, times: &Times) -> Sighting {
        let poses = self.poses(times);
        let target = &self.scene.targets[index];
        let mut sighting = Sighting::standing(self.true_target(index, &poses));
        sighting.lost = self.lost(index);
        if target.members.iter().any(|member| member.velocity != Vec2::ZERO) {
            for i in (!self.has_own_target(index)).iter() {
                let pose = poses.get(i);
                let aimed_at = target.nearest(pose.point(sighting.place.get(i)));
                let velocity = aimed_at.map_or(Vec2::ZERO, |member| member.velocity);
                sighting.velocity.set(i, pose.inverse().vector(velocity));
            }
        }
        sighting
    }

    /// How far each straight line gets before a collider or an obstacle.
    pub fn up_to_walls(&self, from: &Points, to: &Points, poses: &Poses) -> Points {
        let mirrored = if self.emitter.is_mirrored { self.block.mirrored() } else { Mask::NONE };
        let line = |i: usize| (from.get(i), to.get(i), poses.get(i), mirrored.has(i));
        let mut ends = *to;
        let mut share = 1.0;
        for i in 0..self.block.len {
            if i == 0 || line(i) != line(i - 1) {
                share = self.open_share(line(i));
            }
            if share < 1.0 {
                ends.set(i, from.get(i).lerp(to.get(i), share));
            }
        }
        ends
    }

    fn open_share(&self, (from, to, pose, is_mirrored): (Vec2, Vec2, Pose, bool)) -> f32 {
        let ray = |pose: Pose| {
            let [from, to] = [from, to].map(|end| pose.point(end).widen());
            Move { from, by: to - from, radius: 0.0 }
        };
        let own = ray(if is_mirrored { Pose::MIRROR } else { Pose::IDENTITY });
        let mut first = earliest(self.effect.walls.iter().map(|wall| wall.touch(own, 0.0)));
        let area = Aabb::between(pose.point(from), pose.point(to)).grown(0.0);
        self.scene.obstacles.search(area, |_, obstacle| {
            first = earliest([first, obstacle.shape().touch(ray(pose), 0.0)]);
        });
        first.map_or(1.0, |touch| touch.at as f32)
    }
}
