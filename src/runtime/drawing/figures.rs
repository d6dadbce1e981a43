//! Turns placed particles into labels' and pieces' triangles.

use super::batch::halves;
use super::vertices::Vertices;
use super::{Instance, Vertex};
use crate::math::Vec2;
use crate::runtime::compiled::{CompiledShatter, CompiledText};
use crate::runtime::loading::Texture;
use std::sync::Arc;

impl Instance {
    /// The world's point for one that is measured in `unit`s, which the sprite is one of across.
    fn point(&self, unit: Vec2) -> impl Fn(Vec2) -> [f32; 2] + use<> {
        let middle = Vec2::from(self.position);
        let facing = Vec2::toward(self.rotation);
        let [x, y] = [self.size[0] / unit.x, self.size[1] / unit.y];
        move |arm| (middle + arm.scaled(x, y).times(facing)).into()
    }

    fn uv(&self, [columns, rows]: [u32; 2], within: Vec2) -> [f32; 2] {
        let column = self.frame % columns;
        let row = self.frame / columns;
        [(column as f32 + within.x) / columns as f32, (row as f32 + within.y) / rows as f32]
    }

    pub(super) fn triangles(&self, grid: [u32; 2]) -> [[Vertex; 3]; 2] {
        let point = self.point(Vec2::new(1.0, 1.0));
        halves(CORNERS.map(|corner| Vertex {
            position: point(corner - Vec2::new(0.5, 0.5)),
            uv: self.uv(grid, corner),
            color: self.color,
        }))
    }
}

const CORNERS: [Vec2; 4] =
    [Vec2::new(0.0, 0.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(1.0, 1.0)];

impl CompiledShatter {
    pub fn mesh(&self, index: u32, placed: &Instance, grid: [u32; 2], out: &mut Vertices) {
        let corners = &self.piece(index).corners;
        let point = placed.point(self.size);
        let vertex = |&(arm, uv): &(Vec2, Vec2)| Vertex {
            position: point(arm),
            uv: placed.uv(grid, uv),
            color: placed.color,
        };
        for pair in corners.windows(2).skip(1) {
            out.extend(&[&corners[0], &pair[0], &pair[1]].map(vertex));
        }
    }
}

impl CompiledText {
    /// All the outlines come before the fills, so that no letter cuts into its neighbour.
    pub fn mesh(
        &self,
        label: &str,
        placed: &Instance,
        pivot: Vec2,
        [red, green, blue]: [u8; 3],
        mut quad: impl FnMut(&Arc<Texture>, usize, [[Vertex; 3]; 2]),
    ) {
        let glyphs = &self.face.pages().glyphs;
        let point = placed.point(Vec2::new(1.0, 1.0));
        let layers = [[red, green, blue, placed.color[3]], placed.color].into_iter().enumerate();
        for (layer, color) in layers.skip(2 - self.layers()) {
            for (glyph, place) in self.lay_out(glyphs, label, pivot) {
                let vertex = |Vec2 { x, y }| Vertex {
                    position: point(place + glyph.metrics.size.scaled(x, y)),
                    uv: (glyph.uv[layer] + glyph.uv_size.scaled(x, y)).into(),
                    color,
                };
                quad(&glyph.page, layer, halves(CORNERS.map(vertex)));
            }
        }
    }
}
