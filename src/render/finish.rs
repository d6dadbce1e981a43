//! Draws whole frames with their finish: motion blur, glow, hard alpha, palette and outline, in
//! that order, on a grid of pixels that is fixed to the effect's origin.

use super::cpu::BAND;
use super::{Canvas, Projection, glow};
use crate::Batch;
use crate::effect::Finish;
use crate::math::{Ticks, Vec2};
use crate::message::{Message, message};
use crate::runtime::CompiledPixelArt;
use crate::runtime::pixels::Window;
use crate::schema::limits;
use crate::values::Rgb;
use rayon::prelude::*;

/// The moments that a blurred frame is the mean of.
const EXPOSURES: u8 = 16;
/// A grid that is finer than the picture has at most this many pixels.
const MAX_FINE_GRID: f32 = 8e6;
/// The bytes for each pixel: of a canvas, of the sums of a blur, of a glow, and of the saved picture.
const CANVAS_BYTES: f64 = 8.0;
const BLUR_BYTES: f64 = 16.0;
const GLOW_BYTES: f64 = 12.0;
const IMAGE_BYTES: f64 = 4.0;

/// The moments that a frame shows, from its own time.
pub fn exposure_times(finish: &Finish) -> Vec<Ticks> {
    let count = if finish.motion_blur > 0.0 { EXPOSURES } else { 1 };
    (0..count)
        .map(|n| Ticks::from_seconds(finish.motion_blur * f64::from(n) / f64::from(count)))
        .collect()
}

impl Finish {
    /// All that it paints, for particles that lie in `bounds`, with `scale` pixels to a unit.
    pub fn area_around(&self, bounds: kurbo::Rect, scale: f64) -> kurbo::Rect {
        let pixel = self.pixel_size.unwrap_or(1.0 / scale);
        let glow = self.glow.as_ref().map_or(0, |glow| glow::reach(glow, 1.0 / pixel as f32));
        let margin = (glow + usize::from(self.outline.is_some())) as f64 * pixel;
        let area = bounds.inflate(margin, margin);
        self.pixel_size.map_or(area, |pixel| {
            area.scale_from_origin(1.0 / pixel).expand().scale_from_origin(pixel)
        })
    }
}

/// Where the finish is worked out. It has no background, and a margin for what spreads in.
struct Grid {
    canvas: Canvas,
    projection: Projection,
    /// The pixel of the grid that each column and each row of the picture shows.
    places: [Vec<usize>; 2],
    sums: Vec<[u32; 4]>,
    exposures: u8,
}

impl Grid {
    fn new(finish: &Finish, size: [u32; 2], picture: Projection) -> Result<Self, Message> {
        let fits = |pixel: &f32| {
            *pixel >= 1.0 || size[0] as f32 * size[1] as f32 / (pixel * pixel) <= MAX_FINE_GRID
        };
        let pixel = finish.pixel_size.map(|side| side as f32 * picture.scale).filter(fits);
        let (scale, shift) = match (pixel, finish.pixel_size) {
            (Some(_), Some(side)) => (1.0 / side as f32, [0.0; 2]),
            _ => (picture.scale, picture.shift.into()),
        };
        let margin = 1 + finish.glow.as_ref().map_or(0, |glow| glow::reach(glow, scale));
        let origin: [f32; 2] = picture.shift.into();
        let place = |axis: usize, n: u32| {
            pixel.map_or(n.into(), |pixel| ((n as f32 + 0.5 - origin[axis]) / pixel).floor() as i64)
        };
        let first = [0, 1].map(|axis| place(axis, 0) - margin as i64);
        let places = [0, 1].map(|axis| {
            (0..size[axis]).map(|n| (place(axis, n) - first[axis]) as usize).collect::<Vec<_>>()
        });
        let sides = [0, 1].map(|axis| (places[axis].last().unwrap_or(&0) + 1 + margin) as u32);
        let shift = Vec2::from([0, 1].map(|axis| shift[axis] - first[axis] as f32));
        check_memory(finish, size, sides)?;
        let mut canvas = Canvas::new(sides, None);
        canvas.exposures = exposure_times(finish).len() as u8;
        let projection = Projection { scale, shift };
        Ok(Self { canvas, projection, places, sums: Vec::new(), exposures: 0 })
    }

    /// Returns whether the canvas now holds the mean of all the exposures.
    fn add_exposure(&mut self) -> bool {
        self.sums.resize(self.canvas.pixels.len(), [0; 4]);
        for (sum, pixel) in self.sums.iter_mut().zip(&self.canvas.pixels) {
            *sum = [0, 1, 2, 3].map(|c| sum[c] + u32::from(pixel[c]));
        }
        self.exposures = (self.exposures + 1) % EXPOSURES;
        if self.exposures == 0 {
            for (pixel, sum) in self.canvas.pixels.iter_mut().zip(self.sums.drain(..)) {
                *pixel = sum.map(|channel| (channel / u32::from(EXPOSURES)) as u16);
            }
        }
        self.exposures == 0
    }

    fn make_pixel_art(&mut self, art: &CompiledPixelArt) {
        let width = self.canvas.size[0] as usize;
        let [left, top] = self.projection.corner();
        let pixels = &mut self.canvas.pixels;
        pixels.par_chunks_mut(width * BAND).enumerate().for_each(|(band, pixels)| {
            art.harden(&mut Window { pixels, width, corner: [left, top + (band * BAND) as i32] });
        });
        art.add_outline(&mut Window { pixels, width, corner: [left, top] }, &mut Vec::new());
    }
}

fn check_memory(finish: &Finish, picture: [u32; 2], grid: [u32; 2]) -> Result<(), Message> {
    let pixels = |[width, height]: [u32; 2]| f64::from(width) * f64::from(height);
    let blur = if finish.motion_blur > 0.0 { BLUR_BYTES } else { 0.0 };
    let glow = if finish.glow.is_some() { GLOW_BYTES } else { 0.0 };
    let bytes = pixels(picture) * (CANVAS_BYTES + IMAGE_BYTES)
        + pixels(grid) * (CANVAS_BYTES + blur + glow);
    if bytes > limits::MEGABYTES * 1e6 {
        return Err(message!(
            "with its finish, a frame of {}×{} needs more than the limit of {} MB; use a smaller picture",
            picture[0],
            picture[1],
            limits::MEGABYTES
        ));
    }
    Ok(())
}

pub struct Finisher {
    finish: Finish,
    picture: Canvas,
    projection: Projection,
    grid: Option<Grid>,
}

impl Finisher {
    pub fn new(
        finish: &Finish,
        size: [u32; 2],
        projection: Projection,
        background: Option<Rgb>,
    ) -> Result<Self, Message> {
        let grid =
            (!finish.does_nothing()).then(|| Grid::new(finish, size, projection)).transpose()?;
        Ok(Self {
            finish: finish.clone(),
            picture: Canvas::new(size, background),
            projection,
            grid,
        })
    }

    /// Takes the smooth batches at each of the [`exposure_times`] in turn, and gives the frame after the last.
    pub fn expose<'a>(
        &mut self,
        batches: impl Iterator<Item = Batch<'a>>,
    ) -> Result<Option<&Canvas>, Message> {
        let Self { finish, picture, projection, grid } = self;
        let Some(grid) = grid else {
            return picture.draw(batches, *projection).map(Some);
        };
        grid.canvas.draw(batches, grid.projection)?;
        if finish.motion_blur > 0.0 && !grid.add_exposure() {
            return Ok(None);
        }
        let width = grid.canvas.size[0] as usize;
        if let Some(glow) = &finish.glow {
            glow::add(glow, grid.projection.scale, &mut grid.canvas.pixels, width);
        }
        grid.make_pixel_art(&CompiledPixelArt::new(finish));
        let [columns, rows] = &grid.places;
        let background = picture.background;
        for (out, row) in picture.pixels.chunks_mut(columns.len()).zip(rows) {
            for (out, column) in out.iter_mut().zip(columns) {
                let pixel = grid.canvas.pixels[row * width + column];
                let behind = |c: usize| {
                    u32::from(background[c]) * u32::from(u16::MAX - pixel[3]) / u32::from(u16::MAX)
                };
                *out = [0, 1, 2, 3].map(|c| pixel[c].saturating_add(behind(c) as u16));
            }
        }
        Ok(Some(picture))
    }
}
