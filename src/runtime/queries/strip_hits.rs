//! Hit tests on beams, trails and ribbons, as they lie now.

use super::particles::{BlockValues, Particle};
use crate::Area;
use crate::math::{Aabb, Body, BoxGrid, Vec2};
use crate::runtime::compiled::CompiledEffect;
use crate::runtime::drawing::StripPieces;
use crate::runtime::world::World;
use crate::simd::LANES;

#[derive(Clone, Copy, Debug)]
struct Piece {
    emitter: usize,
    /// The block and the lane of its particle, as one number.
    place: usize,
    from: Vec2,
    to: Vec2,
    radius: f32,
}

#[derive(Clone, Debug, Default)]
pub struct StripHits {
    pub is_built: bool,
    finder: StripPieces,
    pieces: Vec<Piece>,
    /// Its ids are places in `pieces`.
    grid: BoxGrid,
    found: Vec<u32>,
    values: BlockValues,
}

impl StripHits {
    /// Reports each particle whose strip touches `area`, with the first point from its head that does.
    pub fn hits(
        &mut self,
        effect: &CompiledEffect,
        world: &World,
        area: Area,
        is_wanted: impl Fn(usize) -> bool,
        mut report: impl FnMut(Particle, Vec2),
    ) {
        if !area.is_finite() {
            return;
        }
        if !std::mem::replace(&mut self.is_built, true) {
            self.build(effect, world);
        }
        let Self { pieces, grid, found, values, .. } = self;
        found.clear();
        grid.search(area.bounds(), &mut |id| found.push(id));
        found.retain(|&id| {
            let piece = pieces[id as usize];
            is_wanted(piece.emitter)
                && Body::circle(piece.radius).sweeps_into(piece.from, piece.to, area)
        });
        let owner = |id: u32| (pieces[id as usize].emitter, pieces[id as usize].place);
        crate::math::sort::unstable(found, |&a, &b| (owner(a), a).cmp(&(owner(b), b)));
        found.dedup_by_key(|id| owner(*id));
        for piece in found.iter().map(|&id| pieces[id as usize]) {
            let view = world.view(effect, piece.emitter, piece.place / LANES);
            let lane = piece.place % LANES;
            values.clear();
            let read = values.add(&view);
            if let Some(particle) =
                values.get(&view, read, lane).filter(|_| !view.block.killed.has(lane))
            {
                report(particle, Body::circle(piece.radius).contact(piece.from, piece.to, area));
            }
        }
    }

    fn build(&mut self, effect: &CompiledEffect, world: &World) {
        let Self { finder, pieces, grid, .. } = self;
        pieces.clear();
        grid.clear();
        for emitter in effect.emitters.iter().filter(|emitter| emitter.hitbox.strips) {
            finder.each(emitter, world.views(effect, emitter.index), |a, b| {
                let radius =
                    f32::midpoint(a.width, b.width).max(0.0) * emitter.hitbox.scale as f32 / 2.0;
                let from = a.position;
                let to = b.position;
                grid.add(Aabb::between(from, to).grown(radius), pieces.len() as u32);
                pieces.push(Piece { emitter: emitter.index, place: a.place, from, to, radius });
            });
        }
        grid.build();
    }
}
