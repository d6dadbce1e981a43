//! Turns a block of particles into instances. Every particle comes through here in every frame.

use super::Instance;
use super::look::Figure;
use super::view::View;
use crate::math::{LANES, Mask, Points, Row, Vec2, Words, floor, lanes, wide};
use bytemuck::Zeroable;
use fearless_simd::Simd;

const WORDS: usize = size_of::<Instance>() / 4;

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
        if self.room.len() <= self.len + LANES {
            let more = more();
            self.grow(more + more / 32);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let wanted = self.len + more + LANES + 1;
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
        let mut records = Records([[0; 8]; LANES]);
        Words::transpose(
            [x.bits(), y.bits(), width.bits(), height.bits(), degrees.bits(), color, frame, frame],
            &mut records.0,
        );
        self.append(&records, alive & finite);
        Drawn { shown: alive & finite, faulty: alive & !finite }
    }

    /// Each record's eighth word is overwritten by the next one's first.
    #[inline(always)]
    fn append(&mut self, Records(records): &Records, shown: Mask) {
        if self.room.len() <= self.len + LANES {
            self.grow(self.len / 8 + LANES);
        }
        let out: &mut [u32] = bytemuck::cast_slice_mut(&mut self.room[self.len..][..LANES + 1]);
        if shown == !Mask::NONE {
            for (place, record) in records.iter().enumerate() {
                out[place * WORDS..][..8].copy_from_slice(record);
            }
        } else {
            // Eight at a time, with no test for the end: what is written past it is never read.
            let mut left = shown.bits();
            for eighth in 0..LANES / 8 {
                for place in 8 * eighth..8 * eighth + 8 {
                    out[place * WORDS..][..8]
                        .copy_from_slice(&records[left.trailing_zeros() as usize % LANES]);
                    left &= left.wrapping_sub(1);
                }
                if left == 0 {
                    break;
                }
            }
        }
        self.len += shown.len();
    }
}

#[repr(align(64))]
struct Records([[u32; 8]; LANES]);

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
