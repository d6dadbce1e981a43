//! Paints a sheet, a few cells at a time.

use super::cell::{Cell, Channels, Colors};
use super::{Moment, Recipe, Texture};
use image::RgbaImage;
use std::sync::Arc;

pub struct Baker {
    recipe: Recipe,
    source: Arc<Texture>,
    mask: Option<Colors>,
    sheet: RgbaImage,
    resized: Vec<(u32, Channels)>,
    /// The next cells: their first moment, their pattern, and their colors once those are known.
    first: usize,
    pattern: u32,
    colors: Option<Colors>,
}

impl Baker {
    pub fn new(recipe: &Recipe, source: &Arc<Texture>, mask: Option<&Texture>) -> Self {
        let [width, height] = recipe.sheet_size();
        Self {
            recipe: recipe.clone(),
            source: source.clone(),
            mask: mask.map(|mask| Colors::of_frame(recipe, mask, [1, 1], 0)),
            sheet: RgbaImage::new(width, height),
            resized: Vec::new(),
            first: 0,
            pattern: 0,
            colors: None,
        }
    }

    pub fn finish(mut self) -> Arc<Texture> {
        loop {
            if let Some(texture) = self.step() {
                return texture;
            }
        }
    }

    /// Paints one pattern of the moments that share their colors. The last step gives the sheet.
    pub fn step(&mut self) -> Option<Arc<Texture>> {
        let Self { recipe, source, mask, sheet, resized, first, pattern, colors } = self;
        let is_alike = |a: &Moment, b: &Moment| (a.frame, a.fades_to) == (b.frame, b.fades_to);
        let Some(moments) = recipe.moments[*first..].chunk_by(is_alike).next() else {
            return Some(recipe.keep(Texture::new(std::mem::take(sheet))));
        };
        let own = colors.get_or_insert_with(|| Colors::at(recipe, source, moments[0], resized));
        let seed =
            *pattern + if recipe.is_animated { 0 } else { moments[0].frame * recipe.patterns };
        let cell = Cell::new(recipe, own, mask.as_ref(), seed);
        let in_layer = *pattern * recipe.moments.len() as u32 + *first as u32;
        for (&layer, place) in recipe.layers.iter().zip(0..) {
            for (moment, number) in moments.iter().zip(place * recipe.cells_in_layer() + in_layer..)
            {
                for (row, y) in rows_of(recipe, number, sheet).zip(recipe.trim[1] as usize..) {
                    cell.paint(layer, moment.gone, [recipe.trim[0] as usize, y], row);
                }
            }
        }
        *pattern += 1;
        if *pattern == recipe.patterns {
            *first += moments.len();
            *pattern = 0;
            *colors = None;
        }
        None
    }
}

fn rows_of<'a>(
    recipe: &Recipe,
    cell: u32,
    sheet: &'a mut [u8],
) -> impl Iterator<Item = &'a mut [[u8; 4]]> {
    let [width, height] = recipe.cell_size().map(|side| side as usize);
    let columns = recipe.grid()[0] as usize;
    let left = cell as usize % columns * width;
    let top = cell as usize / columns * height;
    let rows = sheet.as_chunks_mut().0.chunks_mut(columns * width).skip(top).take(height);
    rows.map(move |row| &mut row[left..][..width])
}
