//! Builds a frame's batches.

use super::letters::Letters;
use super::order::{DrawOrder, Placed};
use super::pixels::Tiles;
use super::sprites::{DrawnLanes, Sprites};
use super::strips::{StripOutput, Strips};
use super::vertices::Vertices;
use crate::math::{Vec2, snapped_frames};
use crate::runtime::compiled::{
    CompiledEffect, CompiledEmitter, CompiledStrip, DrawnAs, DrawnLayer,
};
use crate::runtime::loading::Texture;
use crate::runtime::motion::View;
use crate::runtime::world::World;
use crate::schema::limits;
use crate::simd::{Mask, prefetch};
use crate::values::Rgb;
use crate::{Batch, Blend};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// More blocks than this are unlikely to stay in the cache from one frame to the next.
const IN_CACHE: usize = 512;

/// What the rectangles of pixel art are drawn with.
pub static WHITE: LazyLock<Arc<Texture>> =
    LazyLock::new(|| Arc::new(Texture::new(image::RgbaImage::from_pixel(1, 1, [255; 4].into()))));

/// A particle that is hidden because a formula gave no finite number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "editor", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fault {
    /// A place in [`Effect::emitters`](crate::Effect::emitters).
    pub emitter: usize,
    /// The frame of its motion, as `p.time` counts them.
    pub frame: f32,
}

/// A batch that has yet to borrow its geometry.
#[derive(Clone, Debug)]
struct Part {
    emitter_index: usize,
    /// `None` for the emitter's own, whose count many threads would otherwise fight over.
    texture: Option<Arc<Texture>>,
    instances: Range<usize>,
    mesh: Range<usize>,
    /// It is the shadow that light has under it.
    is_cover: bool,
}

impl Part {
    fn of_sprites(emitter_index: usize, instances: Range<usize>) -> Self {
        Self { emitter_index, texture: None, instances, mesh: 0..0, is_cover: false }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Batches {
    sprites: Sprites,
    /// Made for the first strip, so that a player without any stays small.
    strips: Option<Box<Strips>>,
    order: DrawOrder,
    vertices: Vertices,
    parts: Vec<Part>,
    label: String,
    letters: Letters,
    /// In all of the frame's labels.
    letter_count: usize,
    pub fault: Option<Fault>,
    tiles: Option<Box<Tiles>>,
    /// The batches are those of `tiles`, and not the parts.
    pub is_pixel_art: bool,
}

impl Batches {
    /// As a game draws them. An emitter is left out where `shown` has a false.
    pub fn build(&mut self, effect: &CompiledEffect, world: &mut World, shown: &[bool]) {
        if let Some(art) = &effect.pixel_art {
            // The player's tint comes after the palette, so that a game can fade pixel art out.
            let tint = std::mem::replace(&mut world.scene.tint, [1.0; 4]);
            self.build_smooth(effect, world, shown);
            world.scene.tint = tint;
            let mut tiles = self.tiles.take().unwrap_or_default();
            let batch = |place: usize| self.batch(effect, &self.parts[place]);
            self.is_pixel_art = tiles.paint(art, &world.scene, self.parts.len(), &batch);
            self.tiles = Some(tiles);
            if self.is_pixel_art {
                return;
            }
        }
        self.build_smooth(effect, world, shown);
    }

    /// Without any finish.
    pub fn build_smooth(&mut self, effect: &CompiledEffect, world: &World, shown: &[bool]) {
        self.clear();
        for emitter_index in 0..effect.emitters.len() {
            self.add(effect, world, emitter_index);
        }
        self.parts.retain(|part| {
            part.instances.len() + part.mesh.len() > 0
                && shown.get(part.emitter_index) != Some(&false)
        });
    }

    pub fn clear(&mut self) {
        self.sprites.len = 0;
        self.vertices.len = 0;
        self.parts.clear();
        if let Some(strips) = &mut self.strips {
            strips.cuts.extra_tiles = 0;
        }
        self.fault = None;
        self.letter_count = 0;
        self.is_pixel_art = false;
    }

    pub fn add(&mut self, effect: &CompiledEffect, world: &World, emitter_index: usize) {
        let emitter = &effect.emitters[emitter_index];
        let look = &emitter.look;
        let views = || world.views(effect, emitter_index);
        if world.stores[emitter_index].blocks.is_empty() {
            // It still parts the light behind it from the light in front, or covers would jump about.
            if !look.sprite.blend.is_light() && emitter.is_drawn() {
                self.parts.push(Part::of_sprites(emitter_index, 0..0));
            }
            return;
        }
        let first_part = self.parts.len();
        if let Some(trail) = &emitter.trail {
            self.add_strips(emitter, &trail.strip, world, |strips, out| {
                strips.add_trails(trail, views(), out)
            });
        }
        if let Some(ribbon) = &emitter.ribbon {
            self.add_strips(emitter, &ribbon.strip, world, |strips, out| {
                strips.add_ribbons(ribbon, views(), out)
            });
        }
        if let Some(beam) = &emitter.beam {
            self.add_strips(emitter, &beam.strip, world, |strips, out| {
                strips.add_beams(beam, views(), out)
            });
        }
        let first = self.sprites.len;
        if !look.sprite.hidden && !world.scene.switches[emitter_index].hides_sprites {
            if look.is_one_instance {
                self.add_instances(effect, world, emitter);
            } else {
                self.add_figures(effect, world, emitter);
            }
            self.parts.push(Part::of_sprites(emitter_index, first..self.sprites.len));
        }
        if look.sprite.cover > 0.0 && look.sprite.blend.is_light() {
            self.add_cover(effect, first_part, look.sprite.cover as f32);
        }
    }

    fn add_strips(
        &mut self,
        emitter: &CompiledEmitter,
        strip: &CompiledStrip,
        world: &World,
        add: impl FnOnce(&mut Strips, &mut StripOutput<'_>),
    ) {
        let first = self.vertices.len;
        let mut out =
            StripOutput { scene: &world.scene, vertices: &mut self.vertices, uncut: first };
        add(self.strips.get_or_insert_default(), &mut out);
        extend(&mut self.parts, emitter.index, &strip.texture, first..self.vertices.len);
    }

    fn add_instances(&mut self, effect: &CompiledEffect, world: &World, emitter: &CompiledEmitter) {
        let first = self.sprites.len;
        let store = &world.stores[emitter.index];
        let now = world.scene.now();
        self.sprites.expect(|| store.live(now));
        for (index, view) in world.views(effect, emitter.index).enumerate() {
            if store.blocks.len() > IN_CACHE {
                if let Some(ahead) = store.blocks.get(index + 4) {
                    ahead.prefetch();
                }
                if let Some(ahead) = store.blocks.get(index + 2) {
                    ahead.prefetch_columns(now);
                }
            } else if let Some(next) = store.blocks.get(index + 1) {
                prefetch(&next.len);
                prefetch(&next.birth);
                if let Some(steps) = &next.steps {
                    prefetch(&steps.shown);
                    prefetch(&steps.settled);
                }
            }
            self.add_sprites(&view);
        }
        if let Some(sheet) = &emitter.look.sheet {
            self.sprites.scale_from(first, sheet.growth());
        }
        if emitter.look.sprite.newest_behind {
            self.sprites.reverse_from(first);
        }
    }

    /// Places the particles as sprites, then swaps each for its layers, its label or its piece.
    fn add_figures(&mut self, effect: &CompiledEffect, world: &World, emitter: &CompiledEmitter) {
        let look = &emitter.look;
        let first = self.sprites.len;
        let mut order = std::mem::take(&mut self.order);
        order.0.clear();
        for (block, view) in world.views(effect, emitter.index).enumerate() {
            let shown = self.add_sprites(&view);
            order.add((block, &view), shown, &self.sprites.all()[first..]);
            self.sprites.len = first;
        }
        order.sort(&look.sprite);
        let is_silhouette = look.sheet.is_some()
            && look.sprite.outline.as_ref().is_some_and(|outline| outline.silhouette);
        let (behind, in_front) = look.layers.split_at(is_silhouette.into());
        let growth = look.sheet.as_ref().map_or(Vec2::new(1.0, 1.0), |sheet| sheet.growth());
        let start = self.vertices.len;
        for layers in [behind, in_front] {
            for (placed, layer) in
                order.0.iter().flat_map(|placed| layers.iter().map(move |layer| (placed, layer)))
            {
                self.add_figure(
                    &world.view(effect, emitter.index, placed.block),
                    placed,
                    *layer,
                    growth,
                );
            }
        }
        self.order = order;
        if matches!(look.drawn_as, DrawnAs::Label(_)) {
            self.letters.finish(self.vertices.all_mut(), |page, mesh| {
                extend(&mut self.parts, emitter.index, page, mesh)
            });
        } else {
            extend(&mut self.parts, emitter.index, &look.texture, start..self.vertices.len);
        }
    }

    fn add_figure(&mut self, view: &View<'_>, placed: &Placed, layer: DrawnLayer, growth: Vec2) {
        let Self { sprites, vertices, label, letters, letter_count, .. } = self;
        let look = &view.emitter.look;
        let start = vertices.len;
        let mut sprite = placed.sprite;
        sprite.frame += layer.first_cell;
        sprite.size = growth.scaled(sprite.size[0], sprite.size[1]).into();
        let tinted = |Rgb(color)| {
            let tint = view.game_tint(placed.lane);
            [0, 1, 2].map(|channel| (f32::from(color[channel]) * tint[channel] + 0.5) as u8)
        };
        if let Some(color) = layer.color {
            sprite.color[..3].copy_from_slice(&tinted(color));
        }
        match &look.drawn_as {
            DrawnAs::Sprite if look.sprite.squash == 0.0 => sprites.push(sprite),
            DrawnAs::Sprite => vertices.extend(sprite.triangles(look.grid).as_flattened()),
            DrawnAs::Piece(shatter) => shatter.mesh(
                view.block.launch.index[placed.lane] as u32,
                &sprite,
                look.grid,
                vertices,
            ),
            // A game's own texts can be longer than the preset's, whose letters were counted.
            DrawnAs::Label(_) if *letter_count as f64 >= limits::LETTERS => {}
            DrawnAs::Label(text) => {
                view.write_label(text, placed.lane, label);
                // A mirrored effect's labels must still be read.
                sprite.size = sprite.size.map(f32::abs);
                let pivot = look.sprite.pivot.narrow();
                let outline = tinted(text.text.outline_color);
                text.mesh(label, &sprite, pivot, outline, |page, layer, quad| {
                    vertices.extend(quad.as_flattened());
                    letters.note(page, layer);
                    *letter_count += 1;
                });
            }
        }
        placed.squash(look.sprite.squash as f32, &mut vertices.all_mut()[start..]);
    }

    /// Copies the parts from `first` on in black. The copies go behind all the light that is drawn
    /// just before them, so they darken only the background.
    fn add_cover(&mut self, effect: &CompiledEffect, first: usize, cover: f32) {
        let share = (cover * (65536.0 / 255.0)) as u32;
        let black = |[red, green, blue, alpha]: [u8; 4]| {
            ((u32::from(red.max(green).max(blue)) * u32::from(alpha) * share + 0x8000) >> 16 << 24)
                .to_le_bytes()
        };
        let is_light = |part: &Part| {
            !part.is_cover && effect.emitters[part.emitter_index].look.sprite.blend.is_light()
        };
        let behind = self.parts.iter().rposition(|part| !is_light(part)).map_or(0, |last| last + 1);
        let end = self.parts.len();
        for index in first..end {
            let part = self.parts[index].clone();
            let sprites = self.sprites.len;
            let vertices = self.vertices.len;
            self.sprites.repeat(part.instances.clone(), black);
            self.vertices.repeat(part.mesh.clone(), black);
            self.parts.push(Part {
                instances: sprites..self.sprites.len,
                mesh: vertices..self.vertices.len,
                is_cover: true,
                ..part
            });
        }
        self.parts[behind..].rotate_right(end - first);
    }

    /// Returns the lanes that it drew.
    #[inline]
    fn add_sprites(&mut self, view: &View<'_>) -> Mask {
        let DrawnLanes { shown, faulty } = self.sprites.add(view);
        if let Some(lane) = faulty.iter().next() {
            self.note_fault(view, lane);
        }
        shown
    }

    #[cold]
    fn note_fault(&mut self, view: &View<'_>, lane: usize) {
        self.fault.get_or_insert_with(|| {
            let moving =
                view.ages(&view.now())[lane] - view.emitter.flight.delay(&view.block.launch)[lane];
            Fault { emitter: view.emitter.index, frame: snapped_frames(moving.max(0.0)) }
        });
    }

    pub fn iter<'a>(&'a self, effect: &'a CompiledEffect) -> impl Iterator<Item = Batch<'a>> {
        let tiles = self.tiles.as_deref().filter(|_| self.is_pixel_art);
        let count = if tiles.is_some() { 2 } else { self.parts.len() };
        (0..count).filter_map(move |place| {
            let Some(tiles) = tiles else { return Some(self.batch(effect, &self.parts[place])) };
            let (blend, mesh) = [(Blend::Normal, &tiles.paint), (Blend::Add, &tiles.light)][place];
            (!mesh.is_empty()).then(|| Batch {
                emitter: self.parts[0].emitter_index,
                texture: &WHITE,
                blend,
                is_light: blend.is_light(),
                nearest: false,
                grid: [1, 1],
                instances: &[],
                mesh,
            })
        })
    }

    fn batch<'a>(&'a self, effect: &'a CompiledEffect, part: &'a Part) -> Batch<'a> {
        let look = &effect.emitters[part.emitter_index].look;
        Batch {
            emitter: part.emitter_index,
            texture: part.texture.as_ref().unwrap_or(&look.texture),
            blend: if part.is_cover { Blend::Normal } else { look.sprite.blend },
            is_light: look.sprite.blend.is_light(),
            nearest: look.sprite.nearest,
            grid: if part.mesh.is_empty() { look.grid } else { [1, 1] },
            instances: &self.sprites.all()[part.instances.clone()],
            mesh: &self.vertices.all()[part.mesh.clone()],
        }
    }
}

/// Adds triangles to the last part if they can share it, or else starts another.
fn extend(parts: &mut Vec<Part>, emitter_index: usize, texture: &Arc<Texture>, mesh: Range<usize>) {
    match parts.last_mut() {
        Some(last)
            if last.emitter_index == emitter_index
                && last.texture.as_ref().is_some_and(|last| Arc::ptr_eq(last, texture)) =>
        {
            last.mesh.end = mesh.end;
        }
        _ => parts.push(Part {
            emitter_index,
            texture: Some(texture.clone()),
            instances: 0..0,
            mesh,
            is_cover: false,
        }),
    }
}
