//! Bakes a sprite's color map, cut-off, dissolve, outline and cross-fade into a sheet of cells.
//! A renderer sees an ordinary flipbook.

mod baker;
mod cell;
mod dissolve;
pub mod drawn;
mod plane;

pub use baker::Baker;

use super::Texture;
use crate::effect::Dissolve;
use crate::values::Gradient;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The sheets that effects still use. An edit that keeps the recipe bakes nothing.
static BAKED: Mutex<Vec<(Recipe, Weak<Texture>)>> = Mutex::new(Vec::new());

/// One state of a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub frame: u32,
    /// A frame that is mixed in, and its share.
    pub fades_to: (u32, f32),
    /// The share that has dissolved.
    pub gone: f32,
}

/// The outline and the edge are white, so that each can be drawn in its own color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Outline,
    Body,
    Edge,
}

/// All that decides a sheet's pixels. Its cells are ordered by layer, then pattern, then moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The ids of the image and of the mask.
    pub textures: [Option<u64>; 2],
    pub source_grid: [u32; 2],
    pub layers: Vec<Layer>,
    pub patterns: u32,
    pub moments: Vec<Moment>,
    /// Frames that do not play each get patterns of their own.
    pub is_animated: bool,
    /// A frame's pixels, and the transparent ones on each side of them.
    pub size: [u32; 2],
    pub margin: u32,
    /// The clear pixels that are cut off each side of a cell, in x and in y.
    pub trim: [u32; 2],
    pub nearest: bool,
    pub color_map: Gradient,
    pub cutoff: Option<f32>,
    pub dissolve: Option<Dissolve>,
    /// In pixels of the sheet.
    pub outline: u32,
}

impl Recipe {
    pub fn cell_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.size[axis] + 2 * self.margin - 2 * self.trim[axis])
    }

    pub fn cells_in_layer(&self) -> u32 {
        self.patterns * self.moments.len() as u32
    }

    /// Columns and rows, for a sheet that is about square.
    pub fn grid(&self) -> [u32; 2] {
        let cells = self.cells_in_layer() * self.layers.len() as u32;
        let [width, height] = self.cell_size();
        let square = (f64::from(cells) * f64::from(height) / f64::from(width)).sqrt().ceil() as u32;
        let square = square.min(cells);
        // Of the grids that are about as wide, the one with the fewest empty cells.
        let widths = square - square / 4..=(square + square / 4).min(cells);
        let empty = |columns: &u32| (cells.next_multiple_of(*columns), columns.abs_diff(square));
        let columns = widths.min_by_key(empty).unwrap_or(square);
        [columns, cells.div_ceil(columns)]
    }

    pub fn sheet_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.grid()[axis] * self.cell_size()[axis])
    }

    /// Its sheet, if an effect still uses one.
    pub fn baked(&self) -> Option<Arc<Texture>> {
        baked().iter().filter(|known| known.0 == *self).find_map(|known| known.1.upgrade())
    }

    fn keep(&self, sheet: Texture) -> Arc<Texture> {
        let sheet = Arc::new(sheet);
        let mut all = baked();
        all.retain(|known| known.1.strong_count() > 0);
        all.push((self.clone(), Arc::downgrade(&sheet)));
        sheet
    }
}

fn baked() -> MutexGuard<'static, Vec<(Recipe, Weak<Texture>)>> {
    BAKED.lock().unwrap_or_else(PoisonError::into_inner)
}
