//! How large the cells of a baked sheet are: as large as they are drawn, without their clear borders.

use crate::effect::{Driven, Emitter, Flipbook};
use crate::runtime::loading::Texture;
use crate::runtime::loading::baking::Recipe;

/// The pixels of one layer, unless its cells would then be smaller than `SMALL_CELL` a side.
const USUAL_PIXELS: f64 = 0.7e6;
const SMALL_CELL: f64 = 96.0;
/// In the whole sheet. Such a texture is about 4096 px a side, which any device can load.
pub const MAX_PIXELS: f64 = 14e6;
/// In pixels of the sheet. The time to bake grows with it.
const MAX_OUTLINE: f64 = 24.0;
/// An image is scaled up to this side at most.
const MAX_ENLARGED: f64 = 512.0;
/// A layer that is this small can afford more: more steps, more patterns, or twice the size for a game
/// that zooms in.
pub const SPARE_PIXELS: f64 = 0.25e6;
/// Widths go in such steps, so that dragging a size seldom bakes again.
const WIDTH_STEP: f64 = 16.0;
/// Cells are a multiple of this, so that they stay in place in the first three mip levels.
const CELL_STEP: u32 = 8;

pub struct CellPlan<'a> {
    emitter: &'a Emitter,
    /// A frame of the image, in its own pixels.
    frame: [u32; 2],
    /// The pixels that are clear on both sides of every frame, in x and in y.
    clear: [u32; 2],
}

impl<'a> CellPlan<'a> {
    pub fn new(emitter: &'a Emitter, source: &Texture, book: &Flipbook) -> Self {
        let grid = [book.columns.0 as u32, book.rows.0 as u32];
        let frame = [0, 1].map(|axis| (source.size()[axis] / grid[axis]).max(1));
        // Pieces must fit together, and a cut-off of 0 shows what is clear too.
        let is_trimmed = emitter.shatter.is_none() && emitter.sprite.cutoff != Some(0.0);
        let clear = [0, 1].map(|axis| {
            let size = source.size();
            let frames = grid[axis];
            let is_clear = |line: u32| {
                let pixel = |along| if axis == 0 { [line, along] } else { [along, line] };
                (0..size[1 - axis]).all(|along| source.pixel(pixel(along))[3] == 0)
            };
            let is_clear_in_all = |depth: &u32| {
                let mut starts = (0..frames).map(|n| n * size[axis] / frames);
                starts.all(|at| is_clear(at + depth) && is_clear(at + frame[axis] - 1 - depth))
            };
            let depths = 0..if is_trimmed { frame[axis] / 2 } else { 0 };
            depths.take_while(is_clear_in_all).count() as u32
        });
        Self { emitter, frame, clear }
    }

    /// How many pixels of the world a pixel of the image usually covers, at its largest in a life.
    fn shown_scale(&self) -> f64 {
        let emitter = self.emitter;
        let [width, height] = self.frame.map(f64::from);
        let size = &emitter.size;
        let keys = size.over_life.iter().chain(size.or_over_life.iter());
        let peak = keys.map(|key| key.value).reduce(f64::max).unwrap_or(1.0);
        let across = size.start.at(0.5).max(size.end.map_or(0.0, |end| end.at(0.5)));
        let down = size.height.map_or(0.0, |own| own.at(0.5) * width / height);
        let scale = across.max(down) * peak * emitter.driven_range(Driven::Size).high() / width;
        // Such sizes are known only as it plays.
        let can_grow = emitter.sprite.stretch > 0.0
            || emitter.parent.as_ref().is_some_and(|parent| parent.inherit_size);
        if can_grow { scale.max(1.0) } else { scale }
    }

    /// That scale, up to the next step of the width.
    fn stepped_scale(&self) -> f64 {
        let step = WIDTH_STEP / f64::from(self.frame[0]);
        (self.shown_scale() / step).ceil().max(2.0) * step
    }

    fn within_limit(&self, scale: f64) -> f64 {
        let side = f64::from(self.frame[0].max(self.frame[1]));
        if self.emitter.sprite.nearest { 1.0 } else { scale.min((MAX_ENLARGED / side).max(1.0)) }
    }

    /// The area of a trimmed frame with its outline, in pixels of the image.
    fn area(&self) -> f64 {
        let outline = self.emitter.sprite.outline.as_ref().map_or(0.0, |outline| outline.width);
        let side = |axis: usize| {
            f64::from((self.frame[axis] - 2 * self.clear[axis]).max(1))
                + 2.0 * outline * f64::from(self.frame[0])
        };
        side(0) * side(1)
    }

    /// About how many a cell of a dissolve would like to have.
    pub fn pixels(&self) -> f64 {
        let scale = self.within_limit(self.stepped_scale());
        self.area() * scale * scale
    }

    /// A hard border is baked about as large as it is shown, or it would be blurred.
    pub fn choose_size(&self, recipe: &mut Recipe) {
        let [width, height] = self.frame.map(f64::from);
        let area = self.area();
        let outline = self.emitter.sprite.outline.as_ref().map_or(0.0, |outline| outline.width);
        let cells = f64::from(recipe.cells_in_layer());
        let shown = self.stepped_scale();
        let wanted =
            self.within_limit((SPARE_PIXELS / cells / area).sqrt().clamp(shown, 2.0 * shown));
        let frames = recipe.moments.last().map_or(1.0, |last| f64::from(last.frame + 1));
        let budget = USUAL_PIXELS.max(cells * SMALL_CELL * SMALL_CELL).max(frames * area);
        let budget = budget.min(MAX_PIXELS / recipe.layers.len() as f64);
        let scale = wanted.min((budget / cells / area).sqrt()).min(MAX_OUTLINE / (outline * width));
        recipe.size = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
        recipe.outline =
            if outline > 0.0 { (outline * width * scale).round().max(1.0) as u32 } else { 0 };
        // Pieces must fit together, so they have no margin.
        recipe.margin = if self.emitter.shatter.is_some() {
            0
        } else {
            recipe.outline + if recipe.nearest { 1 } else { 2 }
        };
        if recipe.nearest {
            return;
        }
        recipe.size =
            recipe.cell_size().map(|side| side.next_multiple_of(CELL_STEP) - 2 * recipe.margin);
        recipe.trim = [0, 1].map(|axis| {
            // Scaling up spreads a pixel over two more.
            let clear = self.clear[axis].saturating_sub(if scale > 1.0 { 2 } else { 0 });
            let trim =
                (clear * recipe.size[axis] / self.frame[axis]).min((recipe.size[axis] - 1) / 2);
            trim - trim % (CELL_STEP / 2)
        });
    }

    /// Frames that are only moved apart grow by a whole factor, so at their own size they stay sharp.
    pub fn keep_pixels(&self, recipe: &mut Recipe) {
        let all = f64::from(self.frame[0] * self.frame[1]) * f64::from(recipe.cells_in_layer());
        let scale = self.within_limit(self.shown_scale()).min((USUAL_PIXELS / all).sqrt());
        recipe.size = self.frame.map(|side| side * (scale as u32).max(1));
        // A frame that fills its cell needs room for the smaller mip levels too.
        recipe.margin = (recipe.size[0].min(recipe.size[1]) / 16).max(2);
    }
}
