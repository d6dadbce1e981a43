//! Turns a block of particles into instances. Every particle comes through here in every frame.

use super::Instance;
use super::look::Figure;
use super::view::View;
use crate::math::{LANES, Mask, PACKING_ROOM, Points, Row, Vec2, Words, floor, lanes, pack, wide};
use bytemuck::Zeroable;
use fearless_simd::Simd;

/// A list of instances that is written in whole vectors, which spill past its end.
#[derive(Clone, Debug, Default)]
pub struct Sprites {
    room: Vec<Instance>,
    pub len: usize,
}

/// The lanes that were drawn, and those that were left out for not being finite.
pub struct Drawn {
    pub shown: Mask,
    pub faulty: Mask,
}

/// Middles, sizes and rotations.
struct Layout {
    position: Points,
    size: Points,
    degrees: [f32; LANES],
}

impl Sprites {
    pub fn all(&self) -> &[Instance] {
        &self.room[..self.len]
    }

    pub fn reverse_from(&mut self, first: usize) {
        self.room[first..self.len].reverse();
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

    pub fn add(&mut self, view: &View<'_>) -> Drawn {
        wide!(simd => self.add_with(simd, view))
    }

    #[inline(always)]
    fn add_with<S: Simd>(&mut self, simd: S, view: &View<'_>) -> Drawn {
        let (look, alive) = (&view.plan.look, view.block.alive_with(simd, view.scene.now()));
        if alive.is_empty() {
            return Drawn { shown: alive, faulty: alive };
        }
        let now = &view.now();
        let ages = &view.ages(now);
        let position = &view.position_aged(now, ages);
        let life = &look.life(simd, view, now, ages);
        let color = Words::of_color(look.color(life, view.scene.tint.map(|tint| tint * 255.0)));
        let (mut x, mut y) = (Row::load(simd, &position.x), Row::load(simd, &position.y));
        let ([mut width, mut height], mut degrees) = (look.size(life), look.degrees(life));
        if look.follows_motion() {
            let [heading, stretch] = &look.facing(&view.motion(now, position));
            (degrees, width) =
                (degrees + Row::load(simd, heading), width + Row::load(simd, stretch));
        }
        let is_plain = !view.plan.local && look.sprite.snap == 0.0 && to_middle(view) == Vec2::ZERO;
        if let Some(shift) = view.block.pose.shift().filter(|_| is_plain) {
            let [right, down] = shift.rows(simd);
            (x, y) = (right + x, down + y);
        } else {
            let size = Points { x: width.store(), y: height.store() };
            let laid = &mut Layout { position: *position, size, degrees: degrees.store() };
            laid.put_in_world(view);
            (x, y) = (Row::load(simd, &laid.position.x), Row::load(simd, &laid.position.y));
            (width, height) = (Row::load(simd, &laid.size.x), Row::load(simd, &laid.size.y));
            degrees = Row::load(simd, &laid.degrees);
        }
        let finite = (x + y + width + height + degrees).finite();
        let frame = look.frame(life).whole();
        if self.room.len() < self.len + PACKING_ROOM {
            self.grow(self.len / 8 + LANES);
        }
        let (shown, room) = (alive & finite, &mut self.room[self.len..]);
        let columns =
            [x.bits(), y.bits(), width.bits(), height.bits(), degrees.bits(), color, frame];
        pack(simd, columns, shown, bytemuck::cast_slice_mut(room));
        self.len += shown.len();
        Drawn { shown, faulty: alive & !finite }
    }
}

/// From the pivot to the middle of a sprite, in its own sizes. Labels and pieces see to their own.
#[inline(always)]
fn to_middle(view: &View<'_>) -> Vec2 {
    let look = &view.plan.look;
    if matches!(look.figure, Figure::Sprite) {
        Vec2::new(0.5, 0.5) - look.sprite.pivot.narrow()
    } else {
        Vec2::ZERO
    }
}

impl Layout {
    /// Applies the pivot, the effect's pose and the snapping.
    fn put_in_world(&mut self, view: &View<'_>) {
        let (Self { position, size, degrees }, to_middle) = (self, to_middle(view));
        wide!({
            if to_middle != Vec2::ZERO {
                *position = Points::from_fn(
                    #[inline(always)]
                    |i| position.get(i) + to_middle.scaled(size.x[i], size.y[i]).turned(degrees[i]),
                );
            }
            let frames = view.frames(&view.now());
            *position = frames.points(position);
            if !frames.only_move {
                *size =
                    Points::from_fn(|i| size.get(i).scaled(frames.flip[i], 1.0) * frames.scale[i]);
                *degrees = lanes(|i| frames.degrees[i] + frames.flip[i] * degrees[i]);
            }
            let grid = view.plan.look.sprite.snap as f32;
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
