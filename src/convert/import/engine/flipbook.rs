//! A sheet's frames. Engines can show them in any order, and a flipbook only from first to last,
//! so any other order is laid out as a new sheet.

use super::{Art, Varying};
use crate::convert::tidy;
use crate::effect::{FirstFrame, Flipbook};
use crate::schema::Whole;
use image::{RgbaImage, imageops};

/// The most frames that a life is cut into.
const MAX_STEPS: usize = 64;
const MAX_SHEET_SIDE: u32 = 4096;

pub struct Frames {
    sheet: Art,
    columns: usize,
    rows: usize,
    /// The cells that are used, counted row by row.
    cells: Vec<usize>,
}

impl Frames {
    pub fn grid(sheet: Art, columns: f64, rows: f64) -> Self {
        let most = sheet.pixels().map_or((1, 1), RgbaImage::dimensions);
        let [columns, rows] = [(columns, most.0), (rows, most.1)]
            .map(|(count, pixels)| (count as usize).clamp(1, pixels.min(256) as usize));
        Self { sheet, columns, rows, cells: (0..columns * rows).collect() }
    }

    /// Separate pictures, each in the middle of a cell that holds the largest.
    pub fn of(pictures: &[Art]) -> Option<Self> {
        let all: Vec<&RgbaImage> = pictures.iter().filter_map(Art::pixels).collect();
        let cell =
            [all.iter().map(|one| one.width()).max()?, all.iter().map(|one| one.height()).max()?];
        let (sheet, columns, rows) = lay_out(&all, cell);
        let first = pictures.iter().find(|one| one.pixels().is_some())?;
        Some(Self {
            sheet: first.changed(|_| sheet),
            columns,
            rows,
            cells: (0..all.len()).collect(),
        })
    }

    pub fn only_row(mut self, row: f64) -> Self {
        let first = (row as usize).min(self.rows - 1) * self.columns;
        self.cells = (first..first + self.columns).collect();
        self
    }

    pub fn count(&self) -> f64 {
        self.cells.len() as f64
    }

    pub fn frame_size(&self) -> [f64; 2] {
        [self.sheet.size[0] / self.columns as f64, self.sheet.size[1] / self.rows as f64]
    }

    /// Turns or mirrors each frame in its place.
    pub fn each_changed(&self, change: impl Fn(&RgbaImage) -> RgbaImage) -> Self {
        let pictures: Vec<Art> =
            self.cells.iter().map(|&cell| self.picture(cell).changed(&change)).collect();
        Self::of(&pictures).unwrap_or_else(|| Self::grid(self.sheet.clone(), 1.0, 1.0))
    }

    fn picture(&self, cell: usize) -> Art {
        let (width, height) = self.sheet.pixels().map_or((1, 1), RgbaImage::dimensions);
        let width = f64::from(width) / self.columns as f64;
        let height = f64::from(height) / self.rows as f64;
        let column = (cell % self.columns) as f64;
        let row = (cell / self.columns) as f64;
        self.sheet.cropped([column * width, row * height, width, height])
    }

    /// `progress` runs from 0 at the first frame to 1 after the last, in a life of `seconds`.
    /// Also returns whether the result is exact.
    pub fn played(
        &self,
        progress: &Varying,
        loops: bool,
        seconds: f64,
    ) -> (Art, Option<Flipbook>, bool) {
        if self.columns * self.rows == 1 {
            return (self.sheet.clone(), None, true);
        }
        let count = self.count();
        let cell = |life: f64, random: f64| {
            let frame = (progress.at(life, random) * count).floor();
            self.cells[if loops { frame.rem_euclid(count) } else { frame.clamp(0.0, count - 1.0) }
                as usize]
        };
        let steps = |count: usize| (0..count).map(move |step| (step as f64 + 0.5) / count as f64);
        let start = progress.at(0.0, 0.5);
        let rounds = progress.at(1.0, 0.5) - progress.at(0.0, 0.5);
        let start_width = (progress.at(0.0, 1.0) - progress.at(0.0, 0.0)).abs();
        let fps = Some(tidy(rounds * count / seconds.max(1e-3)));
        let (order, fps, first, is_exact) = if progress.is_steady() {
            let picks = steps(self.cells.len().max(MAX_STEPS));
            let mut order: Vec<usize> = picks.map(|random| cell(0.0, random)).collect();
            order.dedup();
            (order, Some(0.0), FirstFrame::Random, true)
        } else if loops && start_width > 0.5 {
            (self.cells.clone(), fps, FirstFrame::Random, progress.is_linear())
        } else if progress.is_linear() && start.abs() < 1e-3 && (rounds - 1.0).abs() < 2e-3 {
            (self.cells.clone(), None, FirstFrame::First, !progress.is_random())
        } else if progress.is_linear() && start.abs() < 1e-3 && loops && rounds > 1.0 {
            (self.cells.clone(), fps, FirstFrame::First, !progress.is_random())
        } else {
            let order =
                steps(self.cells.len().max(MAX_STEPS)).map(|life| cell(life, 0.5)).collect();
            (order, None, FirstFrame::First, !progress.is_random())
        };
        if order.iter().all(|cell| *cell == order[0]) {
            return (self.picture(order[0]), None, is_exact);
        }
        let is_in_place = order.iter().copied().eq(0..order.len());
        let pictures = || order.iter().map(|&cell| self.picture(cell)).collect::<Vec<_>>();
        let new = if is_in_place { None } else { Self::of(&pictures()) };
        let Self { sheet, columns, rows, .. } = new.as_ref().unwrap_or(self);
        let frames = (order.len() < columns * rows).then_some(Whole(order.len() as u64));
        let columns = Whole(*columns as u64);
        let rows = Whole(*rows as u64);
        let book = Flipbook { columns, rows, frames, fps, first, ..Flipbook::default() };
        (sheet.clone(), Some(book), is_exact)
    }
}

/// A sheet that is about square, with its columns and rows. One that would be huge is made smaller.
fn lay_out(pictures: &[&RgbaImage], cell: [u32; 2]) -> (RgbaImage, usize, usize) {
    let columns = (pictures.len() as f64).sqrt().ceil() as u32;
    let rows = (pictures.len() as u32).div_ceil(columns);
    let shrink = (cell[0] * columns).max(cell[1] * rows).div_ceil(MAX_SHEET_SIDE);
    let [width, height] = cell.map(|side| side.div_ceil(shrink));
    let mut sheet = RgbaImage::new(width * columns, height * rows);
    for (picture, place) in pictures.iter().zip(0..) {
        let [across, down] = [picture.width(), picture.height()].map(|side| side.div_ceil(shrink));
        let small = (shrink > 1).then(|| imageops::thumbnail(*picture, across, down));
        let x = place % columns * width + (width - across) / 2;
        let y = place / columns * height + (height - down) / 2;
        imageops::replace(&mut sheet, small.as_ref().unwrap_or(picture), x.into(), y.into());
    }
    (sheet, columns as usize, rows as usize)
}
