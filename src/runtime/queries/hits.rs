//! Hit tests. The first one after a step works out every particle's path, and sorts the paths by place.

use super::hitbox::{Hitbox, SweptHitbox};
use super::newcomers::Newcomers;
use super::particles::{BlockValues, Particle};
use super::strip_hits::StripHits;
use crate::Area;
use crate::effect::HitboxShape;
use crate::math::{Aabb, BoxGrid, Ticks, Vec2, max, min, sort};
use crate::runtime::compiled::{CompiledEffect, CompiledText, DrawnAs};
use crate::runtime::looks::Placement;
use crate::runtime::motion::View;
use crate::runtime::world::World;
use crate::simd::{LANES, Mask, PACKING_ROOM, Points, Times, lanes, pack_lanes, wide};
use bytemuck::Zeroable;

/// A long step's curved paths are tested as at most this many straight pieces.
const MAX_PIECES: i64 = 16;

/// Particles that came after the sorting are tested one by one, until there are this many.
const MAX_UNSORTED: usize = 512;

/// Some of a block's particles.
#[derive(Clone, Debug)]
struct Group {
    emitter: usize,
    block: usize,
    /// The places in `HitIndex::paths` of their middles, from the end of the step to its start.
    /// It is empty if that is one straight piece.
    path: std::ops::Range<usize>,
    shape: HitboxShape,
    /// The place in `HitIndex::paths` of the directions that they are flattened in, and by how much.
    squash: Option<(usize, f32)>,
    /// A place in `HitIndex::values`, once one of them has been hit.
    values: Option<usize>,
}

impl Group {
    #[inline(always)]
    fn swept<'a>(&self, hitbox: &'a Hitbox, paths: &'a [Points], lane: usize) -> SweptHitbox<'a> {
        let squash = self.squash.map(|(place, amount)| (paths[place].get(lane), amount));
        SweptHitbox { hitbox, shape: self.shape, squash, path: &paths[self.path.clone()], lane }
    }
}

#[derive(Clone, Debug, Default)]
pub struct HitIndex {
    is_built: bool,
    newcomers: Newcomers,
    groups: Vec<Group>,
    /// A block's worth for each group, and room for `pack` after them.
    hitboxes: Vec<Hitbox>,
    paths: Vec<Points>,
    /// Its ids are places in `hitboxes`.
    grid: BoxGrid,
    values: BlockValues,
    /// Ids of `grid`.
    found: Vec<u32>,
    label: String,
    strips: StripHits,
    /// The ids of the particles that one test has reported, in order.
    reported: Vec<u64>,
}

impl HitIndex {
    /// For when particles have moved or changed their looks.
    pub fn forget(&mut self) {
        self.is_built = false;
        self.forget_strips();
    }

    /// For when there are new particles.
    pub fn forget_strips(&mut self) {
        self.strips.is_built = false;
    }

    /// Reports the particles of the wanted emitters that have touched `area`, in draw order, and then those
    /// whose strips alone do. With each comes a way to find the point of contact.
    pub fn hits(
        &mut self,
        effect: &CompiledEffect,
        world: &World,
        area: Area,
        is_wanted: impl Fn(usize) -> bool,
        mut report: impl FnMut(Particle, &dyn Fn() -> Vec2),
    ) {
        self.update(effect, world);
        self.find(area);
        let Self { groups, hitboxes, paths, values, found, strips, reported, .. } = self;
        let has_strips = effect.emitters.iter().any(|emitter| emitter.hitbox.strips);
        reported.clear();
        for id in found.iter().map(|id| *id as usize) {
            let group = &mut groups[id / LANES];
            let lane = id % LANES;
            let view = world.view(effect, group.emitter, group.block);
            if is_wanted(group.emitter) && !view.block.killed.has(lane) {
                let read = *group.values.get_or_insert_with(|| values.add(&view));
                if let Some(particle) = values.get(&view, read, lane) {
                    report(particle, &|| group.swept(&hitboxes[id], paths, lane).contact(area));
                    reported.extend(has_strips.then_some(particle.id));
                }
            }
        }
        if has_strips {
            sort::unstable(reported, u64::cmp);
            strips.hits(effect, world, area, is_wanted, |particle, point| {
                if reported.binary_search(&particle.id).is_err() {
                    report(particle, &|| point);
                }
            });
        }
    }

    fn find(&mut self, area: Area) {
        let Self { groups, hitboxes, paths, grid, found, .. } = self;
        found.clear();
        if !area.is_finite() {
            return;
        }
        wide!({
            grid.search(area.bounds(), &mut |id| found.push(id));
            let mut count = 0;
            for n in 0..found.len() {
                let id = found[n] as usize;
                let swept = groups[id / LANES].swept(&hitboxes[id], paths, id % LANES);
                found[count] = found[n];
                count += usize::from(swept.first_touch(area).is_some());
            }
            found.truncate(count);
        });
        crate::math::sort::unstable(found, Ord::cmp);
        found.dedup();
        if grid.waiting() > 0 {
            let key = |id: &u32| (groups[*id as usize / LANES].emitter, *id);
            sort::unstable(found, |a, b| key(a).cmp(&key(b)));
        }
    }

    fn update(&mut self, effect: &CompiledEffect, world: &World) {
        let is_stale =
            !std::mem::replace(&mut self.is_built, true) || self.grid.waiting() > MAX_UNSORTED;
        if is_stale {
            self.newcomers.forget();
            self.groups.clear();
            self.paths.clear();
            self.grid.clear();
            self.values.clear();
        }
        let mut newcomers = std::mem::take(&mut self.newcomers);
        newcomers.visit(world, |emitter, block, lanes| {
            self.add(&world.view(effect, emitter, block), block, lanes)
        });
        self.newcomers = newcomers;
        if is_stale {
            self.grid.build();
        }
    }

    fn add(&mut self, view: &View<'_>, block: usize, new: Mask) {
        let candidates = new & view.block.alive(view.scene.sweep_began()) & !view.block.killed;
        if candidates.is_empty() {
            return;
        }
        let ends = wide!(view.last_seen());
        let position = view.position(&ends);
        let mut placement = view.placement(&ends, position);
        if let DrawnAs::Label(text) = &view.emitter.look.drawn_as {
            self.center_on_labels(view, text, candidates, &mut placement);
        }
        let squash = self.squash(view, &ends, &position, &mut placement.position);
        let first = self.paths.len();
        self.trace(view, &ends, &position, &placement.position);
        let hitbox = &view.emitter.hitbox;
        let path = &self.paths[first..];
        let (half_size, low, high) = wide!({
            let (size, factor) = (&placement.size, 0.5 * hitbox.scale as f32);
            let half =
                Points::from_fn(|i| Vec2::new(size.x[i].abs(), max(size.y[i], 0.0)) * factor);
            let reach = match hitbox.shape {
                HitboxShape::Circle => lanes(|i| min(half.x[i], half.y[i])),
                HitboxShape::Rectangle => lanes(|i| half.get(i).length()),
            };
            let (mut low, mut high) = (path[0], path[0]);
            for points in &path[1..] {
                low = Points {
                    x: lanes(|i| min(points.x[i], low.x[i])),
                    y: lanes(|i| min(points.y[i], low.y[i])),
                };
                high = Points {
                    x: lanes(|i| max(points.x[i], high.x[i])),
                    y: lanes(|i| max(points.y[i], high.y[i])),
                };
            }
            let area = |i| Aabb { min: low.get(i), max: high.get(i) }.grown(reach[i]);
            (half, Points::from_fn(|i| area(i).min), Points::from_fn(|i| area(i).max))
        });
        for i in candidates.iter() {
            self.grid.add(
                Aabb { min: low.get(i), max: high.get(i) },
                (self.groups.len() * LANES + i) as u32,
            );
        }
        let start = self.groups.len() * LANES;
        self.hitboxes.resize(self.hitboxes.len().max(start + PACKING_ROOM), Hitbox::zeroed());
        let from = &path[1];
        let to = &path[0];
        let words =
            [&from.x, &from.y, &to.x, &to.y, &half_size.x, &half_size.y, &placement.degrees];
        pack_lanes(words, bytemuck::cast_slice_mut(&mut self.hitboxes[start..]));
        if path.len() == 2 {
            self.paths.truncate(first);
        }
        let emitter = view.emitter.index;
        let path = first..self.paths.len();
        self.groups.push(Group { emitter, block, path, shape: hitbox.shape, squash, values: None });
    }

    /// Flattens the hitboxes' middles about their particles, as drawing does. Returns a group's `squash`.
    fn squash(
        &mut self,
        view: &View<'_>,
        ends: &Times,
        position: &Points,
        middle: &mut Points,
    ) -> Option<(usize, f32)> {
        let amount = Some(view.emitter.look.sprite.squash as f32).filter(|amount| *amount > 0.0)?;
        let poses = view.poses(ends);
        let pivot = poses.points(position);
        let down = Points::from_fn(|i| Vec2::toward(poses.degrees[i]).perpendicular());
        *middle = Points::from_fn(|i| {
            middle.get(i) - down.get(i) * ((middle.get(i) - pivot.get(i)).dot(down.get(i)) * amount)
        });
        self.paths.push(down);
        Some((self.paths.len() - 1, amount))
    }

    /// Adds the paths of the hitboxes that end at `middle`, when their particles are at `position`.
    fn trace(&mut self, view: &View<'_>, ends: &Times, position: &Points, middle: &Points) {
        let block = view.block;
        let began = view.scene.sweep_began();
        let now = view.scene.now();
        // Stepped motion keeps no past, so it is tested as one straight move.
        let steps = block.steps.as_ref().filter(|_| view.emitter.has_physics());
        let pieces = if steps.is_some() {
            1
        } else {
            (now - began).split(Ticks::FRAME).0.clamp(1, MAX_PIECES)
        };
        self.paths.push(*middle);
        wide!({
            let starts: Times = lanes(|i| began.max(block.birth[i]));
            let pivot = view.poses(ends).points(position);
            let piece_length =
                lanes(|i| Ticks(((ends[i] - starts[i]).0 as f64 / pieces as f64) as i64));
            for piece in (0..pieces).rev() {
                let times = lanes(|i| starts[i] + piece_length[i] * piece);
                let from = view.poses(&times).points(&match steps {
                    None => view.closed_form(&times),
                    // After a seek there is no last step.
                    Some(_) if began == now => *position,
                    Some(steps) => steps.swept_from,
                });
                let mut from = Points::from_fn(|i| from.get(i) + (middle.get(i) - pivot.get(i)));
                if let Some(attachment) = &block.attachment {
                    let carried =
                        |i: usize| attachment.velocity.get(i) * (ends[i] - times[i]).age();
                    from = Points::from_fn(|i| from.get(i) - carried(i));
                }
                self.paths.push(from);
            }
        });
    }

    /// A label is laid out from its pivot, so its middle depends on what it says.
    fn center_on_labels(
        &mut self,
        view: &View<'_>,
        text: &CompiledText,
        who: Mask,
        placement: &mut Placement,
    ) {
        let to_middle = Vec2::new(0.5, 0.5) - view.emitter.look.sprite.pivot.narrow();
        for i in who.iter().filter(|_| to_middle != Vec2::ZERO) {
            view.write_label(text, i, &mut self.label);
            let lines = text.size_of(&self.label);
            let size = placement.size.get(i);
            let arm = to_middle.scaled(lines.x * size.x.abs(), lines.y * size.y);
            placement.position.set(i, placement.position.get(i) + arm.turned(placement.degrees[i]));
        }
    }
}
