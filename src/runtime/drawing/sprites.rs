//! Turns a block of particles into instances. Every particle comes through here in every frame.

use super::Instance;
use crate::math::Vec2;
use crate::runtime::looks::Placement;
use crate::runtime::motion::View;
use crate::simd::{BitsRow, LANES, Mask, PACKING_ROOM, PointRow, Row, pack, wide};
use bytemuck::Zeroable;
use fearless_simd::Simd;
use std::hint::cold_path;
use std::ops::Range;

/// A list of instances that is written in whole vectors, which spill past its end.
#[derive(Clone, Debug, Default)]
pub struct Sprites {
    room: Vec<Instance>,
    pub len: usize,
}

/// The lanes that were drawn, and those that were left out for not being finite.
pub struct DrawnLanes {
    pub shown: Mask,
    pub faulty: Mask,
}

impl Sprites {
    pub fn all(&self) -> &[Instance] {
        &self.room[..self.len]
    }

    pub fn push(&mut self, sprite: Instance) {
        if self.room.len() == self.len {
            self.grow(self.len / 8);
        }
        self.room[self.len] = sprite;
        self.len += 1;
    }

    /// Adds a copy of some of its own, in other colors.
    pub fn repeat(&mut self, range: Range<usize>, color: impl Fn([u8; 4]) -> [u8; 4]) {
        if self.room.len() < self.len + range.len() {
            self.grow(range.len() + self.len / 8);
        }
        let (old, new) = self.room.split_at_mut(self.len);
        self.len += range.len();
        for (new, old) in new.iter_mut().zip(&old[range]) {
            *new = Instance { color: color(old.color), ..*old };
        }
    }

    pub fn reverse_from(&mut self, first: usize) {
        self.room[first..self.len].reverse();
    }

    pub fn scale_from(&mut self, first: usize, factors: Vec2) {
        for sprite in &mut self.room[first..self.len] {
            sprite.size = factors.scaled(sprite.size[0], sprite.size[1]).into();
        }
    }

    /// Makes room for about this many more, since doubling would waste too much of a million.
    pub fn expect(&mut self, more: impl FnOnce() -> usize) {
        if self.room.len() < self.len + PACKING_ROOM {
            let more = more();
            self.grow(more + more / 32);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let wanted = self.len + more + PACKING_ROOM;
        self.room.reserve_exact(wanted - self.room.len());
        self.room.resize(wanted, Instance::zeroed());
    }

    pub fn add(&mut self, view: &View<'_>) -> DrawnLanes {
        wide!(simd => self.add_with(simd, view))
    }

    #[inline(always)]
    fn add_with<S: Simd>(&mut self, simd: S, view: &View<'_>) -> DrawnLanes {
        let look = &view.emitter.look;
        let alive = view.block.alive_with(simd, view.scene.now());
        if alive.is_empty() {
            return DrawnLanes { shown: alive, faulty: alive };
        }
        if self.room.len() < self.len + PACKING_ROOM {
            self.grow(self.len / 8 + LANES);
        }
        let room =
            self.room[self.len..].first_chunk_mut::<PACKING_ROOM>().expect("it has just grown");
        let age = view.ages_now(simd);
        let life = &look.life(simd, view, None, age);
        let mut degrees = look.degrees(life);
        let mut position = view.position_now(simd, age);
        let [mut width, mut height] = look.size(life);
        let mut finite = Mask::ALL;
        if let Some(shift) =
            view.block.pose.shift().filter(|_| look.is_plain && !look.follows_motion)
        {
            position = shift.added_to(simd, position);
        } else {
            cold_path();
            let size = PointRow(width, height).store();
            let placed =
                &mut Placement { position: position.store(), size, degrees: degrees.store() };
            placed.put_in_world(view, &view.now());
            position = PointRow::load(simd, &placed.position);
            degrees = Row::load(simd, &placed.degrees);
            PointRow(width, height) = PointRow::load(simd, &placed.size);
            finite = degrees.finite();
        }
        let PointRow(x, y) = position;
        let finite = finite & (x + y + width + height).finite();
        let frame = look.frame(life).whole();
        let mut color = look.color(life);
        if view.scene.is_tinted() || view.block.tint.channels().is_some() {
            cold_path();
            for (channel, tint) in color.iter_mut().zip(view.scene.tint) {
                *channel = (*channel * tint).clamp(0.0, 255.0);
            }
        }
        let color = BitsRow::of_color(color);
        let shown = alive & finite;
        let columns =
            [x.bits(), y.bits(), width.bits(), height.bits(), degrees.bits(), color, frame];
        pack(simd, columns, shown, bytemuck::cast_slice_mut(room));
        self.len += shown.len();
        DrawnLanes { shown, faulty: alive & !finite }
    }
}
