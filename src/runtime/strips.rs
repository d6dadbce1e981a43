//! Trails and ribbons, and the one mesher behind both.

use super::draw::Vertex;
use super::schedule::Birth;
use super::view::{Snapshot, View};
use super::{Images, Texture};
use crate::effect::{Ribbon, Strip, Trail};
use crate::math::random::{Property, mix};
use crate::math::{LANES, Lanes, Mask, Ramp, Reading, RgbRamp, Row, Ticks, Vec2, Words, wide};
use crate::schema::{At, Problem};
use fearless_simd::Simd;
use std::ops::Range;
use std::sync::Arc;

/// Knots closer than this, in pixels, have no direction between them and are merged.
const TOO_CLOSE: f32 = 0.05;
/// A corner whose mitre would be longer than this many half widths is bevelled.
const MITRE_LIMIT: f32 = 2.0;

#[derive(Debug)]
pub struct Style {
    pub texture: Arc<Texture>,
    width: f32,
    widths: Option<Ramp>,
    colors: Option<RgbRamp>,
    alphas: Option<Ramp>,
    own_color: bool,
}

impl Style {
    fn new(strip: &Strip, images: &mut Images) -> Result<Self, Problem> {
        Ok(Self {
            texture: images.get(&strip.image).at("image").at("strip")?,
            width: strip.width as f32,
            widths: Ramp::new(&strip.width_along),
            colors: RgbRamp::new(&strip.color_along),
            alphas: Ramp::new(&strip.alpha_along),
            own_color: strip.own_color,
        })
    }

    /// A knot at a particle, which has yet to be given its place along the strip.
    fn knot(&self, view: &View<'_>, state: &Snapshot, i: usize) -> Knot {
        let (frame, looks) = (state.frames.get(i), &state.looks);
        let own = |channel: usize| if self.own_color { 1.0 } else { looks.color[channel][i] };
        Knot {
            position: frame.point(state.position.get(i)),
            width: looks.width[i] * frame.scale * self.width,
            color: [0, 1, 2, 3].map(|channel| own(channel) * view.scene.tint[channel]),
            along: 0.0,
            packed: [0; 4],
        }
    }

    /// Packed colours, and factors on the width.
    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, along: &Lanes, own: &[Lanes; 4]) -> ([u32; LANES], Lanes) {
        let (at, one) = (Reading::new(Row::load(simd, along)), Row::splat(simd, 1.0));
        let [red, green, blue] =
            if let Some(ramp) = &self.colors { ramp.rows(at) } else { [one * 255.0; 3] };
        let alpha = if let Some(ramp) = &self.alphas { ramp.row(at) } else { one };
        let width = if let Some(ramp) = &self.widths { ramp.row(at) } else { one };
        let mut color = [red, green, blue, alpha * 255.0];
        for (channel, own) in color.iter_mut().zip(own) {
            *channel = (Row::load(simd, own) * *channel).clamp(0.0, 255.0);
        }
        (Words::of_color(color).store(), width.store())
    }

    fn shape(&self, knots: &mut [Knot]) {
        for knots in knots.chunks_mut(LANES) {
            let (mut along, mut own) = ([knots[0].along; LANES], [[0.0; LANES]; 4]);
            for (i, knot) in knots.iter().enumerate() {
                along[i] = knot.along;
                own.iter_mut().zip(knot.color).for_each(|(own, channel)| own[i] = channel);
            }
            let (packed, widths) = wide!(simd => self.along(simd, &along, &own));
            for (i, knot) in knots.iter_mut().enumerate() {
                knot.width = (knot.width * widths[i]).max(0.0);
                knot.packed = packed[i].to_le_bytes();
            }
        }
    }
}

#[derive(Debug)]
pub struct Trails {
    pub style: Style,
    share: f32,
    lifetime: Ticks,
    /// Not a flag: the compiler would test one even in a `None`, and valgrind reports that.
    linger: Ticks,
}

impl Trails {
    pub fn new(trail: &Trail, images: &mut Images) -> Result<Self, Problem> {
        let lifetime = Ticks::from_seconds(trail.lifetime);
        Ok(Self {
            style: Style::new(&trail.strip, images)?,
            share: trail.share as f32,
            lifetime,
            linger: if trail.die_with_particle { Ticks::ZERO } else { lifetime },
        })
    }

    /// Grid points kept for each particle: its lifetime's worth, one behind and one ahead.
    pub fn points(&self) -> usize {
        self.lifetime.split(Ticks::FRAME).0 as usize + 4
    }

    pub fn linger(&self) -> Ticks {
        self.linger
    }
}

#[derive(Debug)]
pub struct Ribbons {
    pub style: Style,
    count: i64,
}

impl Ribbons {
    pub fn new(ribbon: &Ribbon, images: &mut Images) -> Result<Self, Problem> {
        Ok(Self { style: Style::new(&ribbon.strip, images)?, count: ribbon.count.0 as i64 })
    }

    /// Each trigger and each parent has ribbons of its own.
    pub fn strand(&self, run: u64, birth: &Birth) -> u32 {
        let serial = birth.volley.wrapping_mul(birth.count.into()).wrapping_add(birth.index.into());
        mix(run, serial.rem_euclid(self.count) as u64) as u32
    }
}

#[derive(Clone, Copy, Debug)]
struct Knot {
    position: Vec2,
    width: f32,
    color: [f32; 4],
    /// From 0 at the head to 1 at the tail.
    along: f32,
    packed: [u8; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Mesher {
    pub vertices: Vec<Vertex>,
    knots: Vec<Knot>,
    /// Of the stretches between the knots.
    normals: Vec<Vec2>,
    /// Ribbons' knots, with their strand and their place in birth order.
    loose: Vec<(u32, usize, Knot)>,
}

impl Mesher {
    pub fn trails<'a>(
        &mut self,
        trails: &Trails,
        views: impl Iterator<Item = View<'a>>,
    ) -> Range<usize> {
        let first = self.vertices.len();
        for view in views {
            let (block, now) = (view.block, view.scene.now());
            let chosen =
                Mask::from_fn(|i| Property::TRAIL.draw(block.launch.key[i]) < trails.share);
            let shown = block.alive(now - trails.linger()) & chosen;
            let Some(steps) = block.steps.as_ref().filter(|_| !shown.is_empty()) else { continue };
            let heads = view.last_seen();
            let state = view.snapshot(&heads, false);
            for i in shown.iter() {
                let (head, frame) = (trails.style.knot(&view, &state, i), state.frames.get(i));
                // Ages, from the tail's to the head's.
                let oldest = (now - trails.lifetime - block.birth[i]).max(Ticks::ZERO);
                let newest = heads[i] - block.birth[i];
                self.knots.clear();
                self.knots.push(head);
                let (mut later, mut later_age) = (head.position, newest);
                let to_world = frame.for_points();
                for count in (0..=(newest - Ticks::ONE).split(Ticks::FRAME).0).rev() {
                    let (age, point) = (Ticks::FRAME * count, to_world(steps.past(i, count)));
                    let kept = (later_age - age.max(oldest)).fraction_of(later_age - age) as f32;
                    let along = (newest - age.max(oldest)).fraction_of(newest - oldest) as f32;
                    self.knots.push(Knot { position: later.lerp(point, kept), along, ..head });
                    (later, later_age) = (point, age);
                    if age <= oldest {
                        break;
                    }
                }
                self.mesh(&trails.style);
            }
        }
        first..self.vertices.len()
    }

    pub fn ribbons<'a>(
        &mut self,
        ribbons: &Ribbons,
        views: impl Iterator<Item = View<'a>>,
    ) -> Range<usize> {
        let (first, mut loose) = (self.vertices.len(), std::mem::take(&mut self.loose));
        loose.clear();
        for view in views {
            let state = view.snapshot(&view.now(), false);
            for i in view.block.alive(view.scene.now()).iter() {
                loose.push((
                    view.block.strand[i],
                    loose.len(),
                    ribbons.style.knot(&view, &state, i),
                ));
            }
        }
        loose.sort_unstable_by_key(|&(strand, place, _)| (strand, std::cmp::Reverse(place)));
        for strand in loose.chunk_by(|a, b| a.0 == b.0) {
            let last = (strand.len() - 1).max(1) as f32;
            self.knots.clear();
            self.knots
                .extend((0..).zip(strand).map(|(n, k)| Knot { along: n as f32 / last, ..k.2 }));
            self.mesh(&ribbons.style);
        }
        self.loose = loose;
        first..self.vertices.len()
    }

    /// Turns the knots into triangles, with mitred corners and bevels where a mitre would spike.
    fn mesh(&mut self, style: &Style) {
        self.knots.retain(|knot| (knot.position.dot(knot.position) + knot.width).is_finite());
        self.knots.dedup_by(|knot, kept| {
            let gap = knot.position - kept.position;
            gap.dot(gap) < TOO_CLOSE * TOO_CLOSE
        });
        if self.knots.len() < 2 {
            return;
        }
        style.shape(&mut self.knots);
        // In a pass of their own, the roots and divisions overlap.
        let normal = |[a, b]: &[Knot; 2]| (b.position - a.position).unit().perpendicular();
        self.normals.clear();
        self.normals.extend(self.knots.array_windows().map(normal));
        let (knots, normals) = (&self.knots, &self.normals);
        let mut last: Option<[Vertex; 2]> = None;
        for (n, knot) in knots.iter().enumerate() {
            let (before, after) = (normals[n.saturating_sub(1)], normals[n.min(knots.len() - 2)]);
            // A mitre's length is the root of two over this.
            let straightness = 1.0 + before.dot(after);
            let sides: &[Vec2] = if straightness * MITRE_LIMIT * MITRE_LIMIT >= 2.0 {
                &[(before + after) * (1.0 / straightness)]
            } else {
                &[before, after]
            };
            for side in sides {
                // The head is at the image's right, as it is for a sprite that faces its motion.
                let [c, d] = [0.0, 1.0].map(|v: f32| Vertex {
                    position: (knot.position + *side * (knot.width * (0.5 - v))).into(),
                    uv: [1.0 - knot.along, v],
                    color: knot.packed,
                });
                if let Some([a, b]) = last.replace([c, d]) {
                    self.vertices.extend(halves([a, b, c, d]).as_flattened());
                }
            }
        }
    }
}

/// A quad's triangles, from its corners in zigzag order.
pub fn halves([a, b, c, d]: [Vertex; 4]) -> [[Vertex; 3]; 2] {
    [[a, b, c], [c, b, d]]
}
