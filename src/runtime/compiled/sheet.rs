//! Plans the sheet that a styled sprite is baked into, and finds a particle's cell in it.

use super::sheet_size::{CellPlan, MAX_PIXELS, SPARE_PIXELS};
use crate::effect::{Dissolve, DissolveBy, Emitter, Flipbook, Image, Preset, Sprite};
use crate::math::random::Property;
use crate::math::{Vec2, clamp, floor};
use crate::message::message;
use crate::runtime::loading::baking::{Baker, Layer, Moment, Recipe};
use crate::runtime::loading::{Assets, Builtin, Texture};
use crate::schema::{At, Problem, check, limits};
use crate::simd::{LANES, Lanes, lanes};
use crate::values::{CompiledCurve, Curve, Rgb};
use std::sync::Arc;

/// A dissolve has at least the first of these steps in a second. It gets up to the second, and more
/// patterns too, while a layer stays within `SPARE_PIXELS`.
const STEPS_A_SECOND: (f64, f64) = (24.0, 60.0);
const STEPS: (f64, f64) = (4.0, 64.0);
const MAX_FRAMES: u64 = 1024;

/// One of the instances that a particle is drawn as.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnLayer {
    pub first_cell: u32,
    /// In place of the particle's.
    pub color: Option<Rgb>,
}

#[derive(Debug)]
pub struct CompiledSheet {
    pub recipe: Recipe,
    /// The cells from one frame to the next.
    pub betweens: u32,
    /// The cells of a dissolve, for each of those.
    steps: u32,
    dissolve: Option<CompiledCurve>,
    source: Arc<Texture>,
    mask: Option<Arc<Texture>>,
}

impl Sprite {
    /// Its own, or else that of its built-in image.
    pub(super) fn played_flipbook(&self) -> Option<Flipbook> {
        self.flipbook.clone().or_else(|| match &self.image {
            Image::Builtin(name) => Builtin::named(name).ok()?.flipbook(),
            Image::File(_) | Image::Drawn(_) => None,
        })
    }
}

impl CompiledSheet {
    /// Checks a preset and the size of its textures, and gives each of its sheets once. An emitter's
    /// own problems are reported when it is compiled.
    pub fn all_within_limits(preset: &Preset, assets: &mut Assets) -> Result<Vec<Self>, Problem> {
        check(preset)?;
        assets.prefer(&preset.files);
        assets.prepare_drawings(preset)?;
        // The first call spares decoding images that are too large together.
        assets.reserve(preset, 0)?;
        let mut all: Vec<Self> = Vec::new();
        for sheet in preset.emitters.iter().filter_map(|emitter| Self::new(emitter, assets).ok()?) {
            if all.iter().all(|known| known.recipe != sheet.recipe) {
                all.push(sheet);
            }
        }
        if !all.is_empty() {
            assets.reserve(preset, all.iter().map(Self::pixels).sum())?;
        }
        Ok(all)
    }

    /// A small sheet from a large image still takes long to bake.
    fn pixels(&self) -> u64 {
        let read = self.mask.iter().chain([&self.source]).map(|image| image.pixel_count()).sum();
        self.recipe.sheet_size().map(u64::from).iter().product::<u64>().max(read)
    }

    /// `None` if the image is drawn as it is. Nothing is baked yet.
    pub fn new(emitter: &Emitter, assets: &mut Assets) -> Result<Option<Self>, Problem> {
        let sprite = &emitter.sprite;
        let book = emitter.sprite.played_flipbook().unwrap_or_default();
        let dissolve = sprite.dissolve.as_ref();
        let frames = book.frame_count() as u32;
        let is_animated = frames > 1 && book.fps != Some(0.0);
        let fades = book.cross_fade && is_animated;
        let is_styled = fades || sprite.is_styled();
        if sprite.hidden || emitter.text.is_some() {
            return Ok(None);
        }
        let needs_gutters = !is_styled && frames_bleed(emitter, &book, assets);
        if !is_styled && !needs_gutters {
            return Ok(None);
        }
        let rule = message!(
            "a flipbook with a dissolve, an outline, a cut-off, a color map or a cross-fade has at most {} frames",
            MAX_FRAMES
        );
        Problem::unless(book.frame_count() <= MAX_FRAMES, rule).at("flipbook")?;
        let source = assets.get(&sprite.image).at("image")?;
        let mask = match dissolve.map(|dissolve| &dissolve.by) {
            Some(DissolveBy::Mask(image)) => Some(assets.get(image).at("by").at("dissolve")?),
            _ => None,
        };

        let plan = CellPlan::new(emitter, &source, &book);
        let fewest = if is_animated { 2 } else { 4_u32.div_ceil(frames) };
        let is_random = dissolve.is_some_and(|dissolve| dissolve.by.is_random());
        let wanted = dissolve.map_or(1, |dissolve| {
            let seconds =
                emitter.possible_lifetimes().at(0.5) * changing_share(&dissolve.over_life);
            let variants = frames * if is_random { fewest } else { 1 };
            let affordable = SPARE_PIXELS / (plan.pixels() * f64::from(variants));
            let steps = affordable.clamp(seconds * STEPS_A_SECOND.0, seconds * STEPS_A_SECOND.1);
            // In twos, so that dragging a lifetime seldom bakes again.
            2 * (steps.clamp(STEPS.0, STEPS.1) / 2.0).round() as u32 + 1
        });
        let betweens = if fades { (64 / frames).clamp(4, 32) } else { 1 };
        // When frames follow the life too, each is needed only at its own part of the dissolve.
        let (betweens, steps) = if is_animated && book.follows_life() {
            (betweens.max(wanted.div_ceil(frames)), 1)
        } else {
            let betweens = if wanted > 1 { betweens.min(4) } else { betweens };
            (betweens, wanted.min((2048 / (frames * betweens)).max(4) + 1))
        };
        let curve = dissolve.and_then(|dissolve| CompiledCurve::new(&dissolve.over_life));
        let moment = |n: u32| {
            let place = n / steps;
            let last = (frames * betweens - 1).max(1);
            let frame = place / betweens;
            let share = (place % betweens) as f32 / betweens as f32;
            let holds = !fades || book.follows_life() && frame == frames - 1;
            let gone = match (dissolve, steps) {
                (None, _) => 0.0,
                (_, 1) => gone_at(curve.as_ref(), &[place as f32 / last as f32; LANES])[0],
                _ => (n % steps) as f32 / (steps - 1) as f32,
            };
            Moment {
                frame,
                fades_to: ((frame + 1) % frames, if holds { 0.0 } else { share }),
                gone,
            }
        };
        let moments: Vec<Moment> = (0..frames * betweens * steps).map(moment).collect();
        let layers = [
            sprite.outline.as_ref().map(|_| Layer::Outline),
            Some(Layer::Body),
            dissolve.filter(|dissolve| dissolve.edge > 0.0).map(|_| Layer::Edge),
        ];
        let mut recipe = Recipe {
            textures: [Some(source.id()), mask.as_ref().map(|mask| mask.id())],
            source_grid: [book.columns.0 as u32, book.rows.0 as u32],
            layers: layers.into_iter().flatten().collect(),
            patterns: if is_random { fewest } else { 1 },
            moments,
            is_animated,
            size: [1, 1],
            margin: 0,
            trim: [0, 0],
            nearest: sprite.nearest,
            color_map: sprite.color_map.clone(),
            cutoff: sprite.cutoff.map(|level| level as f32),
            dissolve: dissolve.map(|dissolve| Dissolve {
                over_life: Curve::EMPTY,
                edge_color: Rgb::WHITE,
                ..dissolve.clone()
            }),
            outline: 0,
        };
        if needs_gutters {
            plan.keep_pixels(&mut recipe);
        } else {
            plan.choose_size(&mut recipe);
        }
        if is_random {
            let [width, height] = recipe.cell_size().map(f64::from);
            recipe.patterns = ((SPARE_PIXELS / (width * height * recipe.moments.len() as f64))
                as u32)
                .clamp(fewest, 8);
        }
        let rule =
            message!("the baked image is past the limit of {} px a side", limits::IMAGE_SIDE);
        Problem::unless(recipe.sheet_size().iter().all(|side| *side <= limits::IMAGE_SIDE), rule)
            .at("image")?;
        Ok(Some(Self { recipe, betweens, steps, dissolve: curve, source, mask }))
    }

    pub fn texture(&self) -> Arc<Texture> {
        self.recipe.baked().unwrap_or_else(|| self.baker().finish())
    }

    pub fn baker(&self) -> Baker {
        Baker::new(&self.recipe, &self.source, self.mask.as_deref())
    }

    /// A cell's size over its sprite's.
    pub fn growth(&self) -> Vec2 {
        [0, 1]
            .map(|axis| self.recipe.cell_size()[axis] as f32 / self.recipe.size[axis] as f32)
            .into()
    }

    pub fn layers(&self, sprite: &Sprite) -> Vec<DrawnLayer> {
        let drawn = |(layer, place): (&Layer, u32)| DrawnLayer {
            first_cell: place * self.recipe.cells_in_layer(),
            color: match layer {
                Layer::Outline => sprite.outline.as_ref().map(|outline| outline.color),
                Layer::Body => None,
                Layer::Edge => sprite.dissolve.as_ref().map(|dissolve| dissolve.edge_color),
            },
        };
        self.recipe.layers.iter().zip(0..).map(drawn).collect()
    }

    /// Each particle's cell in the first layer. `places` count frames and the cells between them.
    pub fn cells(&self, places: &Lanes, life: &Lanes, keys: &[u32; LANES]) -> Lanes {
        let gone = gone_at(self.dissolve.as_ref(), life);
        let random = Property::DISSOLVE.pick_all(keys);
        let steps = self.steps as f32;
        let patterns = self.recipe.patterns as f32;
        let moments = self.recipe.moments.len() as f32;
        lanes(|i| {
            floor(random[i] * patterns) * moments
                + places[i] * steps
                + floor(gone[i] * (steps - 1.0) + 0.5)
        })
    }
}

/// Whether filtering would show a part of one frame at the border of another. Such frames are
/// baked apart, unless that would lose some of their detail.
fn frames_bleed(emitter: &Emitter, book: &Flipbook, assets: &mut Assets) -> bool {
    /// Less alpha than this, of 255, does not show.
    const FAINT: u8 = 8;
    let grid = [book.columns.0 as u32, book.rows.0 as u32];
    let is_filtered = !emitter.sprite.nearest && emitter.shatter.is_none();
    if grid == [1, 1] || !is_filtered || book.frame_count() > MAX_FRAMES {
        return false;
    }
    let Ok(image) = assets.get(&emitter.sprite.image) else { return false };
    let size = image.size();
    let fits = |axis: usize| (grid[axis]..=limits::IMAGE_SIDE / 2).contains(&size[axis]);
    if !(fits(0) && fits(1)) || image.pixel_count() as f64 > MAX_PIXELS {
        return false;
    }
    [0, 1].into_iter().any(|axis| {
        let borders = (1..grid[axis]).map(|n| n * size[axis] / grid[axis]);
        borders.flat_map(|border| [border - 1, border]).any(|across| {
            let pixel = |along| if axis == 0 { [across, along] } else { [along, across] };
            (0..size[1 - axis]).any(|along| image.pixel(pixel(along))[3] >= FAINT)
        })
    })
}

/// The share of the life from a curve's first key to its last. A level curve counts as all of it.
fn changing_share(curve: &Curve) -> f64 {
    let (first, last) =
        curve.iter().fold((1.0, 0.0), |(first, last), key| (key.at.min(first), key.at.max(last)));
    if curve.iter().any(|key| key.value != curve[0].value) { last - first } else { 1.0 }
}

fn gone_at(curve: Option<&CompiledCurve>, life: &Lanes) -> Lanes {
    curve.map_or(*life, |curve| curve.eval(life)).map(|gone| clamp(gone, 0.0, 1.0))
}
