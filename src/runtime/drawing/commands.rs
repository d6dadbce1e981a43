//! Turns batches into one array of vertices and a few commands.

use super::atlas::{Atlas, Region, textures_of};
use super::placing::Placing;
use super::vertices::Vertices;
use super::{Batch, Bounds, Instance};
use crate::Blend;
use crate::math::{Aabb, Vec2};
use crate::runtime::compiled::CompiledEffect;
use std::ops::Range;

/// Fewer sprites than this cost less as triangles than a draw call of their own does.
const MANY_SPRITES: usize = 1000;

/// How one player is put in a [`DrawList`](crate::DrawList).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawSettings {
    /// From the player's world to the list's vertices: the images of the x axis, the y axis and the
    /// origin. The default changes nothing.
    pub transform: [[f32; 2]; 3],
    /// Multiplies red, green, blue and alpha, each from 0 to 1. The default is all 1.
    pub tint: [f32; 4],
    /// What is on screen, after the transform. A player that is outside of it is left out.
    /// The default is `None`, which leaves out nothing.
    pub visible: Option<Bounds>,
}

impl Default for DrawSettings {
    fn default() -> Self {
        Self { transform: [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]], tint: [1.0; 4], visible: None }
    }
}

impl DrawSettings {
    /// Whether a box in the player's world may be on screen.
    pub(crate) fn shows(&self, area: Aabb) -> bool {
        let Some(Bounds { min, max }) = self.visible else { return true };
        let [right, down, origin] = self.transform.map(Vec2::from);
        let middle = area.min.lerp(area.max, 0.5);
        let half = area.size() * 0.5;
        let middle = origin + right * middle.x + down * middle.y;
        let size_of = |axis: Vec2| Vec2::new(axis.x.abs(), axis.y.abs());
        let half = size_of(right) * half.x + size_of(down) * half.y;
        let seen = Aabb { min: middle - half, max: middle + half }.grown(0.0);
        !(middle + half).is_finite() || seen.touches(Aabb::between(min.into(), max.into()))
    }
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCommand {
    /// A place in [`DrawList::pages`](crate::DrawList::pages).
    pub page: usize,
    /// Added light has an alpha of 0, so `Normal` draws it too. It is `Add` only in a list that
    /// [keeps light apart](crate::DrawList::with_light_apart), and has the factors of `Normal` there.
    pub blend: Blend,
    /// Whether the page is to be sampled without filtering.
    pub nearest: bool,
    /// Its part of [`DrawList::vertices`](crate::DrawList::vertices). It is empty if it has sprites.
    pub vertices: Range<usize>,
    /// Only in a list [with instancing](crate::DrawList::with_instancing).
    pub sprites: Option<InstancedSprites>,
}

/// The sprites of a large emitter, which a vertex shader turns into triangles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InstancedSprites {
    /// Its part of [`DrawList::instances`](crate::DrawList::instances).
    pub instances: Range<usize>,
    /// How many frames lie side by side.
    pub columns: u32,
    /// The top left corner of the first frame on the page, from 0 to 1.
    pub corner: [f32; 2],
    /// The size of a frame on the page, from 0 to 1.
    pub frame_size: [f32; 2],
    /// As in [`DrawSettings`]. It has yet to be applied.
    pub transform: [[f32; 2]; 3],
    /// It multiplies each color, once that has been premultiplied.
    pub tint: [f32; 4],
}

#[derive(Debug, Default)]
pub struct Commands {
    pub atlas: Atlas,
    pub list: Vec<DrawCommand>,
    pub vertices: Vertices,
    pub instances: Vec<Instance>,
    pub has_instancing: bool,
    pub keeps_light_apart: bool,
}

impl Commands {
    pub fn clear(&mut self) {
        self.list.clear();
        self.vertices.len = 0;
        self.instances.clear();
        self.atlas.tidy();
    }

    pub fn add_textures(&mut self, textures: Vec<super::atlas::Wanted>) {
        let places = self.atlas.add(textures);
        for command in &mut self.list {
            command.page = places[command.page];
        }
        if self.list.is_empty() {
            self.atlas.drop_replaced();
        }
    }

    #[cold]
    fn place(&mut self, effect: &CompiledEffect, batch: &Batch<'_>) -> Option<(usize, Region)> {
        let mut textures = textures_of(effect);
        textures.push((batch.texture.clone(), batch.grid));
        self.add_textures(textures);
        self.atlas.find(batch.texture)
    }

    pub fn add(&mut self, effect: &CompiledEffect, batch: &Batch<'_>, settings: &DrawSettings) {
        let found = self.atlas.find(batch.texture).or_else(|| self.place(effect, batch));
        let Some((page, region)) = found else { return };
        let blend = match batch.blend {
            Blend::Normal | Blend::Add if batch.is_light && self.keeps_light_apart => Blend::Add,
            Blend::Add => Blend::Normal,
            other => other,
        };
        let [red, green, blue, alpha] = settings.tint.map(|channel| channel.clamp(0.0, 1.0));
        let covers = if batch.blend == Blend::Add { 0.0 } else { alpha };
        let tint = [red * alpha, green * alpha, blue * alpha, covers];
        let first = self.vertices.len;
        let mut command = DrawCommand {
            page,
            blend,
            nearest: batch.nearest,
            vertices: first..first,
            sprites: None,
        };
        if self.has_instancing && batch.instances.len() >= MANY_SPRITES {
            command.sprites = Some(InstancedSprites {
                instances: self.instances.len()..self.instances.len() + batch.instances.len(),
                columns: batch.grid[0],
                corner: region.corner.into(),
                frame_size: region.frame_size(batch.grid).into(),
                transform: settings.transform,
                tint,
            });
            self.instances.extend_from_slice(batch.instances);
            return self.list.push(command);
        }
        let placing = Placing { transform: settings.transform, tint, region };
        placing.write(batch, &mut self.vertices);
        command.vertices.end = self.vertices.len;
        match self.list.last_mut() {
            _ if command.vertices.is_empty() => {}
            Some(last)
                if (last.page, last.blend, last.nearest) == (page, blend, batch.nearest)
                    && last.sprites.is_none() =>
            {
                last.vertices.end = command.vertices.end;
            }
            _ => self.list.push(command),
        }
    }
}
