//! Turns strips of points into triangles, with mitred corners, and bevels where a mitre would spike.

use super::Vertex;
use super::batch::halves;
use super::quads::Edges;
use super::strip_points::{StripPoints, WAITING};
use super::vertices::Vertices;
use crate::math::Vec2;
use crate::runtime::compiled::CompiledStrip;
use crate::simd::{
    BitsRow, LANES, Lanes, Mask, PointRow, Points, Row, pack_eights, prefetch, wide,
};
use crate::values::CurveInput;
use fearless_simd::Simd;

/// A corner whose mitre would be longer than this many half widths is bevelled.
const MITRE_LIMIT: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Mesher {
    pub points: StripPoints,
    /// The x and the y of the normal of the stretch after each point.
    normals: [Vec<f32>; 2],
}

impl Mesher {
    #[inline]
    pub fn mesh_if_full(&mut self, strip: &CompiledStrip, out: &mut Vertices) {
        if self.points.len >= WAITING {
            self.mesh(strip, out);
        }
    }

    pub fn mesh(&mut self, strip: &CompiledStrip, out: &mut Vertices) {
        let StripPoints { x, y, len, .. } = &self.points;
        if *len == 0 {
            return;
        }
        for column in &mut self.normals {
            column.resize(x.len(), 0.0);
        }
        // In a pass of their own, the roots and the divisions overlap.
        wide!(simd => for first in (1..=*len).step_by(LANES) {
            let stretches = (points(simd, [x, y], first + 1) - points(simd, [x, y], first)).store();
            let normals = Points::from_fn(#[inline(always)] |i| stretches.get(i).unit().perpendicular());
            self.normals[0][first..][..LANES].copy_from_slice(&normals.x);
            self.normals[1][first..][..LANES].copy_from_slice(&normals.y);
        });
        let mut edges = Edges::new();
        wide!(simd => for block in 0..len.div_ceil(LANES) {
            self.mesh_block(simd, strip, block, &mut edges, out);
        });
        self.points.clear();
    }

    #[inline(always)]
    fn mesh_block<S: Simd>(
        &self,
        simd: S,
        strip: &CompiledStrip,
        block: usize,
        edges: &mut Edges,
        out: &mut Vertices,
    ) {
        let StripPoints { x, y, along, starts, len, .. } = &self.points;
        let first = 1 + block * LANES;
        let (position, starts, next) =
            (points(simd, [x, y], first), starts[block], starts[block + 1]);
        let ends = Mask::from_bits(starts.bits() >> 1 | next.bits() << (LANES - 1));
        let normals = [&self.normals[0][..], &self.normals[1]];
        let coming = points(simd, normals, first - 1);
        let going = points(simd, normals, first);
        let before = coming.merged(starts, going);
        let after = going.merged(ends, coming);
        // A mitre's length is the root of two over this.
        let straightness = before.0 * after.0 + before.1 * after.1 + 1.0;
        let bevelled =
            (straightness.all(2.0) - straightness * MITRE_LIMIT * MITRE_LIMIT).above(0.0);
        let mitre = (before + after) * (straightness.all(1.0) / straightness);
        let side = mitre.merged(bevelled, before);
        let along = row(simd, along, first);
        let (color, width) = self.look(simd, strip, along, first);
        // The head is at the image's right, as it is for a sprite that faces its motion.
        let u = (along.all(1.0) - along).bits();
        let PointRow(left_x, left_y) = position + side * (width * 0.5);
        let PointRow(right_x, right_y) = position + side * (width * -0.5);
        let top = along.all(0.0).bits();
        let bottom = along.all(1.0).bits();
        let corners =
            [left_x.bits(), left_y.bits(), u, top, right_x.bits(), right_y.bits(), u, bottom];
        let words = bytemuck::cast_slice_mut(&mut edges.corners[1..]);
        pack_eights(corners, words.first_chunk_mut().expect("it has room for a block"));
        edges.colors[1..].copy_from_slice(&color.store());

        let used = Mask::first((len - block * LANES).min(LANES));
        let room = out.room(18 * LANES + 1);
        let mut written = 0;
        let width = width.store();
        let after = after.store();
        for i in (used & !starts).iter() {
            prefetch_past(&room[written..]);
            edges.write_quad(simd, i, room[written..].first_chunk_mut().expect("there is room"));
            written += 6;
            if bevelled.has(i) {
                let position = Vec2::new(x[first + i], y[first + i]);
                bevel(edges, i + 1, (position, after.get(i), width[i]), &mut room[written..]);
                written += 6;
            }
        }
        out.len += written;
        edges.carry_over();
    }

    /// Packed colours, and widths.
    #[inline(always)]
    fn look<S: Simd>(
        &self,
        simd: S,
        strip: &CompiledStrip,
        along: Row<S>,
        first: usize,
    ) -> (BitsRow<S>, Row<S>) {
        let at = CurveInput::new(along);
        let one = along.all(1.0);
        let [red, green, blue] =
            if let Some(curve) = &strip.colors { curve.rows(at) } else { [one * 255.0; 3] };
        let alpha = if let Some(curve) = &strip.alphas { curve.row(at) } else { one };
        let width = if let Some(curve) = &strip.widths { curve.row(at) } else { one };
        let mut color = [red, green, blue, alpha * 255.0];
        for (channel, own) in color.iter_mut().zip(&self.points.looks) {
            *channel = (row(simd, own, first) * *channel).clamp(0.0, 255.0);
        }
        (BitsRow::of_color(color), (row(simd, &self.points.looks[4], first) * width).at_least(0.0))
    }
}

/// Asks for the place of the quad that is a block further on, which the maths between then hides.
#[inline(always)]
fn prefetch_past(room: &[Vertex]) {
    if let Some(quad) = room[6 * LANES..].first_chunk::<6>() {
        prefetch(quad);
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, column: &[f32], first: usize) -> Row<S> {
    let lanes: &Lanes = column[first..].first_chunk().expect("the columns have room for a block");
    Row::load(simd, lanes)
}

#[inline(always)]
fn points<S: Simd>(simd: S, [x, y]: [&[f32]; 2], first: usize) -> PointRow<S> {
    PointRow(row(simd, x, first), row(simd, y, first))
}

/// Turns a point's edge to the normal of the next stretch, and fills the gap that this leaves.
fn bevel(
    edges: &mut Edges,
    place: usize,
    (position, normal, width): (Vec2, Vec2, f32),
    out: &mut [Vertex],
) {
    let [a, b] = edges.vertices(place);
    for corner in &mut edges.corners[place] {
        corner.position = (position + normal * (width * (0.5 - corner.uv[1]))).into();
    }
    let [c, d] = edges.vertices(place);
    out[..6].copy_from_slice(halves([a, b, c, d]).as_flattened());
}
