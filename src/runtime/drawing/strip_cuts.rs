//! Cuts the mesher's quads where a strip's image repeats, shapes its ends, and picks its frame.

use super::Vertex;
use super::batch::halves;
use super::vertices::Vertices;
use crate::effect::StripEnd;
use crate::math::{Ticks, Vec2, floor, lerp, max};
use crate::runtime::compiled::CompiledStrip;
use crate::runtime::store::Scene;

/// A tapered end takes this share of the strip, in this many pieces.
const TAPER: (f32, u8) = (0.3, 5);
/// The triangles in a half circle.
const FAN: u8 = 10;
/// The tiles that long strips share in one frame. Past that, tiles are stretched.
const SPARE_TILES: usize = 200_000;

/// A line across a strip.
#[derive(Clone, Copy, Debug)]
struct Edge {
    middle: Vec2,
    /// To the side where `v` is 0.
    arm: Vec2,
    color: [f32; 4],
    /// From the head, in pixels and in images.
    distance: f32,
    images: f32,
}

impl Edge {
    fn between(left: Vertex, right: Vertex) -> Self {
        let middle = Vec2::from(left.position).lerp(right.position.into(), 0.5);
        Self {
            middle,
            arm: Vec2::from(left.position) - middle,
            color: left.color.map(f32::from),
            distance: 0.0,
            images: 1.0 - left.uv[0],
        }
    }

    fn toward(self, other: Self, t: f32) -> Self {
        Self {
            middle: self.middle.lerp(other.middle, t),
            arm: self.arm.lerp(other.arm, t),
            color: [0, 1, 2, 3].map(|channel| lerp(self.color[channel], other.color[channel], t)),
            distance: lerp(self.distance, other.distance, t),
            images: lerp(self.images, other.images, t),
        }
    }

    fn vertex(&self, arm: Vec2, image: f32, v: f32) -> Vertex {
        let u = (1.0 + image - self.images).clamp(0.0, 1.0);
        Vertex {
            position: (self.middle + arm).into(),
            uv: [u, v],
            color: self.color.map(|channel| (channel + 0.5) as u8),
        }
    }
}

/// What one strip does not share with the others of its emitter.
#[derive(Clone, Copy)]
pub struct OwnStrip<'a> {
    pub age: Ticks,
    /// How far along the whole path a point lies, from its share of the strip and its distance from the head.
    pub on_ground: &'a dyn Fn(f32, f32) -> f64,
}

#[derive(Clone, Debug, Default)]
pub struct StripCuts {
    quads: Vec<[Vertex; 6]>,
    edges: Vec<Edge>,
    uncut: Vec<Edge>,
    /// How many of the spare tiles this frame has used.
    pub extra_tiles: usize,
}

impl StripCuts {
    /// Replaces the vertices from `first` on.
    pub fn apply(
        &mut self,
        strip: &CompiledStrip,
        scene: &Scene,
        own: Option<OwnStrip<'_>>,
        out: &mut Vertices,
        first: usize,
    ) {
        if !strip.is_plain() {
            let mut quads = std::mem::take(&mut self.quads);
            out.all()[first..].as_chunks().0.clone_into(&mut quads);
            out.len = first;
            for joined in quads.chunk_by(|a, b| [a[2], a[5]] == [b[0], b[1]]) {
                self.read(joined, strip, scene, own.filter(|_| strip.pins_tiles));
                self.shape(strip);
                self.write(strip, out);
            }
            self.quads = quads;
        }
        if strip.is_reversed {
            for vertex in out.all_mut()[first..].iter_mut() {
                vertex.uv = vertex.uv.map(|place| 1.0 - place);
            }
        }
        if let Some(own) = own {
            show_frame(strip, own.age, &mut out.all_mut()[first..]);
        }
    }

    fn read(
        &mut self,
        quads: &[[Vertex; 6]],
        strip: &CompiledStrip,
        scene: &Scene,
        pinned: Option<OwnStrip<'_>>,
    ) {
        let mut last = Edge::between(quads[0][0], quads[0][1]);
        self.edges.clear();
        self.edges.push(last);
        for quad in quads {
            let next = Edge::between(quad[2], quad[5]);
            last = Edge { distance: last.distance + (next.middle - last.middle).length(), ..next };
            self.edges.push(last);
        }
        let mut head_on_ground = 0.0;
        if let Some(OwnStrip { on_ground, .. }) = pinned {
            head_on_ground = on_ground(self.edges[0].images, 0.0);
            last.distance = 0.0;
            for edge in &mut self.edges {
                let behind = head_on_ground - on_ground(edge.images, edge.distance);
                last.distance = max(last.distance, behind as f32);
                edge.distance = last.distance;
            }
        }
        let tile = strip.tile.map(|tile| {
            let wanted = tile * scene.pose.scale;
            let sure = CompiledStrip::sure_tiles(quads.len());
            let extra = ((last.distance / wanted).ceil() as usize).saturating_sub(sure);
            let extra = extra.min(SPARE_TILES - self.extra_tiles);
            self.extra_tiles += extra;
            wanted.max(last.distance / (sure + extra) as f32)
        });
        let laid =
            tile.filter(|tile| *tile > 0.0).map_or(0.0, |tile| head_on_ground / f64::from(tile));
        let moved = (strip.scroll * scene.now().seconds() + laid).fract() as f32;
        for edge in &mut self.edges {
            edge.images = tile.map_or(edge.images, |tile| edge.distance / tile) - moved;
        }
    }

    /// Adds an edge wherever `measure` passes a whole number. It must grow along the strip.
    fn cut(&mut self, measure: &dyn Fn(&Edge) -> f32, (low, high): (f32, f32)) {
        std::mem::swap(&mut self.edges, &mut self.uncut);
        self.edges.clear();
        self.edges.push(self.uncut[0]);
        for [from, to] in self.uncut.array_windows() {
            let start = measure(from);
            let end = measure(to);
            let wholes = (floor(start) + 1.0).max(low) as i32..end.ceil().min(high + 1.0) as i32;
            if (end - start).is_normal() {
                self.edges.extend(
                    wholes.map(|whole| from.toward(*to, (whole as f32 - start) / (end - start))),
                );
            }
            self.edges.push(*to);
        }
    }

    fn shape(&mut self, strip: &CompiledStrip) {
        let length = self.edges[self.edges.len() - 1].distance;
        let pieces = f32::from(TAPER.1);
        let most = CompiledStrip::sure_tiles(self.edges.len()) + SPARE_TILES;
        self.cut(&|edge| edge.images, (-2.0, most as f32 + 2.0));
        for (end, place) in strip.ends.into_iter().zip([0.0, length]) {
            if end == StripEnd::Tapered {
                let from_end = |edge: &Edge| (edge.distance - place) / (length * TAPER.0);
                self.cut(&|edge| from_end(edge) * pieces, (-pieces, pieces));
                for edge in &mut self.edges {
                    let t = from_end(edge).abs().min(1.0);
                    edge.arm = edge.arm * (t * (2.0 - t));
                }
            }
        }
    }

    fn write(&self, strip: &CompiledStrip, out: &mut Vertices) {
        let last = self.edges.len() - 2;
        for (index, [from, to]) in self.edges.array_windows().enumerate() {
            let image = floor((from.images + to.images) / 2.0).min(to.images.ceil() - 1.0);
            let [[a, b], [c, d]] = [from, to].map(|edge| {
                [edge.vertex(edge.arm, image, 0.0), edge.vertex(-edge.arm, image, 1.0)]
            });
            out.extend(halves([a, b, c, d]).as_flattened());
            if index == 0 && strip.ends[0] == StripEnd::Round {
                half_circle(from, 180.0, image, out);
            }
            if index == last && strip.ends[1] == StripEnd::Round {
                half_circle(to, -180.0, image, out);
            }
        }
    }
}

/// The image's last column is swept around the end, so a soft strip has a soft end.
fn half_circle(edge: &Edge, degrees: f32, image: f32, out: &mut Vertices) {
    for piece in 0..FAN {
        let v = f32::from(piece >= FAN / 2);
        let rim =
            |n: u8| edge.vertex(edge.arm.turned(degrees * f32::from(n) / f32::from(FAN)), image, v);
        out.extend(&[edge.vertex(Vec2::ZERO, image, 0.5), rim(piece), rim(piece + 1)]);
    }
}

/// Moves the texture coordinates into the flipbook's cell for this age.
fn show_frame(strip: &CompiledStrip, age: Ticks, vertices: &mut [Vertex]) {
    let Some(book) = &strip.flipbook else { return };
    let grid = [book.columns.0, book.rows.0];
    let frame = age.split(Ticks::from_seconds(1.0 / book.fps)).0 as u64 % (grid[0] * grid[1]);
    for (axis, cell) in [frame % grid[0], frame / grid[0]].into_iter().enumerate() {
        // Half a pixel from the cell's border, filtering does not reach the next frame.
        let inset = (0.5 * grid[axis] as f32 / strip.texture.size()[axis] as f32).min(0.5);
        for vertex in &mut *vertices {
            let within = lerp(inset, 1.0 - inset, vertex.uv[axis]);
            vertex.uv[axis] = (cell as f32 + within) / grid[axis] as f32;
        }
    }
}
