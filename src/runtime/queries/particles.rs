//! Particles as the game reads them.

use crate::math::{Vec2, min, sort};
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::looks::Snapshot;
use crate::runtime::motion::View;
use crate::runtime::world::World;
use crate::simd::{LANES, Mask, PACKING_ROOM, Points, lanes, pack_lanes, wide};

/// One particle, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// The same on every machine and at every frame rate, and unique in its player.
    pub id: u64,
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub emitter: usize,
    /// Its place in its burst or group.
    pub index: u32,
    /// Seconds since its birth.
    pub age: f32,
    /// In pixels.
    pub position: [f32; 2],
    /// In pixels a second.
    pub velocity: [f32; 2],
    /// The sprite's width and height.
    pub size: [f32; 2],
    /// Half its smaller side, times the emitter's hitbox scale.
    pub radius: f32,
    /// Degrees clockwise.
    pub rotation: f32,
    /// Red, green, blue and straight alpha, from 0 to 1.
    pub color: [f32; 4],
}

/// All that the game can read of some blocks, as they were last seen. A particle's values lie
/// together, because hit tests read a few particles from each of many blocks.
#[derive(Clone, Debug, Default)]
pub struct BlockValues {
    /// Two blocks' worth for each block, and room for `pack` after them.
    records: Vec<[f32; 7]>,
    len: usize,
}

impl BlockValues {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Returns its place.
    pub fn add(&mut self, view: &View<'_>) -> usize {
        let times = view.last_seen();
        let Snapshot { poses, position, motion, looks } = view.snapshot(&times, true);
        let carried = if view.emitter.local { view.scene.velocity() } else { Vec2::ZERO };
        let attached = view.block.attachment.as_ref().map(|it| it.velocity.all());
        let velocity = motion.map_or(Points::ZERO, |motion| motion.velocity);
        let place = self.len;
        self.len += 2 * LANES;
        self.records.resize(self.records.len().max(place + LANES + PACKING_ROOM), [0.0; 7]);
        let records = &mut self.records[place..];
        wide!({
            let position = poses.points(&position);
            let mut velocity = Points::from_fn(
                #[inline(always)]
                |i| poses.get(i).vector(velocity.get(i)) + carried,
            );
            if let Some(attached) = &attached {
                velocity = Points::from_fn(|i| velocity.get(i) + attached.get(i));
            }
            let size =
                Points::from_fn(|i| Vec2::new(looks.width[i], looks.height[i]) * poses.scale[i]);
            let rotation = lanes(|i| poses.degrees[i] + poses.flip[i] * looks.degrees[i]);
            let ([red, green, blue, alpha], index) = (&looks.color, &view.block.launch.index.all());
            let shape =
                [&position.x, &position.y, &velocity.x, &velocity.y, &size.x, &size.y, &rotation];
            pack_lanes(shape, bytemuck::cast_slice_mut(records));
            pack_lanes(
                [&view.ages(&times), index, red, green, blue, alpha, alpha],
                bytemuck::cast_slice_mut(&mut records[LANES..]),
            );
        });
        place
    }

    /// Appends the chosen lanes, but for those with no finite position. It forgets other blocks.
    pub fn read(&mut self, view: &View<'_>, who: Mask, out: &mut Vec<Particle>) {
        self.clear();
        let place = self.add(view);
        out.extend(who.iter().filter_map(|i| self.get(view, place, i)));
    }

    /// `None` if it has no finite position.
    #[inline]
    pub fn get(&self, view: &View<'_>, place: usize, i: usize) -> Option<Particle> {
        let [x, y, dx, dy, width, height, rotation] = self.records[place + i];
        let [age, index, color @ .., _] = self.records[place + LANES + i];
        let tint = view.scene.tint;
        Vec2::new(x, y).is_finite().then(|| Particle {
            id: view.block.id[i],
            emitter: view.emitter.index,
            index: index as u32,
            age,
            position: [x, y],
            velocity: [dx, dy],
            size: [width, height],
            radius: min(width, height) / 2.0 * view.emitter.hitbox.scale as f32,
            rotation,
            color: [color[0] * tint[0], color[1] * tint[1], color[2] * tint[2], color[3] * tint[3]],
        })
    }
}

pub fn live(
    effect: &CompiledEffect,
    world: &World,
    is_wanted: impl Fn(usize) -> bool,
    values: &mut BlockValues,
    out: &mut Vec<Particle>,
) {
    out.clear();
    for (emitter_index, emitter) in effect.emitters.iter().enumerate().filter(|it| is_wanted(it.0))
    {
        let first = out.len();
        for view in world.views(effect, emitter_index) {
            values.read(&view, view.block.alive(world.scene.now()), out);
        }
        if emitter.look.sprite.sort_by_y {
            sort::unstable(&mut out[first..], |a, b| {
                a.position[1].total_cmp(&b.position[1]).then(a.id.cmp(&b.id))
            });
        } else if emitter.look.sprite.newest_behind {
            out[first..].reverse();
        }
    }
}
