//! Boxes around a player's particles that are cheap, and never too small.

use crate::math::{Aabb, Vec2, max};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter, DrawnAs, Extent};
use crate::runtime::motion::View;
use crate::runtime::world::World;
use crate::simd::{LANES, Row, lanes, wide};

/// Whether `is_seen` holds for a box around any emitter. It is `None` if only the batches can tell, as
/// for labels and beams.
pub fn may_be_seen(
    effect: &CompiledEffect,
    world: &World,
    is_seen: &dyn Fn(Aabb) -> bool,
) -> Option<bool> {
    // A pixel can stand out by a half, and the outline adds another.
    let pixel =
        effect.pixel_art.as_ref().map_or(0.0, |art| art.pixel_size * world.scene.pose.scale);
    for emitter in &effect.emitters {
        if world.stores[emitter.index].blocks.is_empty() || !emitter.is_drawn() {
            continue;
        }
        let arm = arm_in_sizes(emitter)?;
        let margin = 2.0 * (pixel + emitter.look.sprite.snap as f32);
        let is_seen_in = |around: &dyn Fn(&View<'_>) -> Aabb| {
            let blocks = world.views(effect, emitter.index).map(|view| around(&view));
            let all = blocks.fold(Aabb::EMPTY, Aabb::union);
            all != Aabb::EMPTY && is_seen(all.grown(margin))
        };
        // Most of a level is so far off that its whole flights miss the screen.
        let is_far =
            emitter.extent.is_some_and(|it| !is_seen_in(&|view| around_flights(view, it, arm)));
        if !is_far && is_seen_in(&|view| around_particles(view, arm)) {
            return Some(true);
        }
    }
    Some(false)
}

fn around(middle: Vec2, radius: f32) -> Aabb {
    Aabb { min: middle - Vec2::new(radius, radius), max: middle + Vec2::new(radius, radius) }
}

fn around_flights(view: &View<'_>, extent: Extent, arm: Vec2) -> Aabb {
    let block = view.block;
    let mut all = Aabb::EMPTY;
    let poses = view.poses(&wide!(view.last_seen()));
    let starts = poses.points(&block.launch.from.all());
    let sizes = block.size.all();
    let reach = extent.width * arm.x + extent.height * arm.y;
    for (i, size) in sizes.into_iter().enumerate().take(block.len) {
        let radius = (extent.travel + reach * max(size, 1.0)) * poses.scale[i];
        all = all.union(around(starts.get(i), radius));
    }
    all
}

/// How far from its particle something is drawn: so many of its widths, plus so many of its heights.
fn arm_in_sizes(emitter: &CompiledEmitter) -> Option<Vec2> {
    let look = &emitter.look;
    let sprite = match look.drawn_as {
        _ if emitter.beam.is_some() => return None,
        _ if look.sprite.hidden => Vec2::ZERO,
        DrawnAs::Label(_) => return None,
        DrawnAs::Piece(_) => Vec2::new(1.0, 1.0),
        DrawnAs::Sprite => {
            let growth = look.sheet.as_ref().map_or(Vec2::new(1.0, 1.0), |sheet| sheet.growth());
            growth * 0.5 + Vec2::new(look.to_middle.x.abs(), look.to_middle.y.abs())
        }
    };
    // A mitre is at most twice as long as half of the width.
    let widths = emitter.strips().map(|strip| strip.widest);
    Some(Vec2::new(widths.fold(sprite.x, max), sprite.y))
}

fn around_particles(view: &View<'_>, arm: Vec2) -> Aabb {
    let View { emitter, block, scene, .. } = *view;
    let look = &view.emitter.look;
    let shown = block.alive(scene.now() - emitter.linger());
    if shown.is_empty() {
        return Aabb::EMPTY;
    }
    let times = wide!(view.last_seen());
    let position = view.position(&times);
    let poses = view.poses(&times);
    let [width, height] = wide!(simd => {
        let life = &look.life(simd, view, Some(&times), Row::load(simd, &view.ages(&times)));
        let [width, height] = look.size(life);
        [width.store(), height.store()]
    });
    let mut stretch = [0.0; LANES];
    if look.sprite.stretch > 0.0 {
        let velocity = view.motion(&times, &position).velocity;
        stretch = lanes(|i| velocity.get(i).length() * look.sprite.stretch as f32);
    }
    let middles = poses.points(&position);
    let mut all = Aabb::EMPTY;
    for i in shown.iter() {
        let mut radius = (width[i].abs() + stretch[i]) * arm.x + height[i].abs() * arm.y;
        if let Some(steps) = block.steps.as_ref().filter(|steps| steps.history.traced.has(i)) {
            radius += steps.history.furthest(i, position.get(i));
        }
        all = all.union(around(middles.get(i), radius * poses.scale[i]));
    }
    all
}
