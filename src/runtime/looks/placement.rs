//! Where sprites lie in the world. Drawing and hit tests both ask here.

use crate::math::random::Property;
use crate::math::{Vec2, floor};
use crate::runtime::compiled::CompiledText;
use crate::runtime::motion::View;
use crate::simd::{Lanes, PointRow, Points, Row, Times, lanes, wide};

/// Middles, sizes and rotations.
pub struct Placement {
    pub position: Points,
    pub size: Points,
    pub degrees: Lanes,
}

impl Placement {
    /// Applies the motion, the flips, the pivot, the effect's pose and the snapping.
    pub fn put_in_world(&mut self, view: &View<'_>, times: &Times) {
        let Self { position, size, degrees } = self;
        let to_middle = view.emitter.look.to_middle;
        wide!({
            if view.emitter.look.follows_motion {
                let [heading, stretch] = &view.emitter.look.facing(&view.motion(times, position));
                *degrees = lanes(|i| degrees[i] + heading[i]);
                size.x = lanes(|i| size.x[i] + stretch[i]);
            }
            if let Some(chances) = view.emitter.look.flips {
                let keys = &view.block.launch.key;
                let sign = |axis: usize, i: usize| {
                    if Property::FLIP.part(axis as u32).pick(keys[i]) < chances[axis] {
                        -1.0
                    } else {
                        1.0
                    }
                };
                // An instance can only mirror x. With half a turn, that mirrors y.
                size.x = lanes(|i| size.x[i] * sign(0, i) * sign(1, i));
                *degrees = lanes(|i| degrees[i] + 90.0 - 90.0 * sign(1, i));
            }
            if to_middle != Vec2::ZERO {
                *position = Points::from_fn(
                    #[inline(always)]
                    |i| position.get(i) + to_middle.scaled(size.x[i], size.y[i]).turned(degrees[i]),
                );
            }
            let poses = view.poses(times);
            *position = poses.points(position);
            if !poses.only_move {
                *size =
                    Points::from_fn(|i| size.get(i).scaled(poses.flip[i], 1.0) * poses.scale[i]);
                *degrees = lanes(|i| poses.degrees[i] + poses.flip[i] * degrees[i]);
            }
            let grid = view.emitter.look.sprite.snap as f32;
            if grid > 0.0 {
                let on_grid =
                    |at: Vec2| Vec2::new(floor(at.x / grid + 0.5), floor(at.y / grid + 0.5)) * grid;
                *size = Points::from_fn(|i| on_grid(size.get(i)));
                *position = Points::from_fn(|i| {
                    on_grid(position.get(i) - size.get(i) * 0.5) + size.get(i) * 0.5
                });
            }
        });
    }
}

impl View<'_> {
    /// `position` is where the particles are in their own space.
    pub fn placement(&self, times: &Times, position: Points) -> Placement {
        let look = &self.emitter.look;
        let mut placement = wide!(simd => {
            let life = &look.life(simd, self, Some(times), Row::load(simd, &self.ages(times)));
            let [width, height] = look.size(life);
            Placement { position, size: PointRow(width, height).store(), degrees: look.degrees(life).store() }
        });
        placement.put_in_world(self, times);
        placement
    }

    /// The game's tints of a particle: the player's and its trigger's. They also act on the colors
    /// that the particle's own does not.
    pub fn game_tint(&self, lane: usize) -> [f32; 3] {
        let own = self.scene.plays.get(self.block.play[lane]).tint;
        [0, 1, 2].map(|channel| self.scene.tint[channel] * own[channel])
    }

    /// What a particle's label says.
    pub fn write_label(&self, text: &CompiledText, lane: usize, label: &mut String) {
        label.clear();
        let launch = &self.block.launch;
        match self.scene.plays.get(self.block.play[lane]).text() {
            Some(given) => {
                // Its page may have made room for another since the trigger.
                text.face.add_for_game(given);
                label.push_str(given);
            }
            None => text.write_label(launch.key[lane], launch.index[lane] as u32, label),
        }
    }
}
