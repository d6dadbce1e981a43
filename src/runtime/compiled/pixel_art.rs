//! The part of the finish that turns a picture into pixel art.

use crate::effect::Finish;
use crate::values::{Mixture, Rgb8};

#[derive(Clone, Debug)]
pub struct CompiledPixelArt {
    /// The side of a pixel, in the effect's units.
    pub pixel_size: f32,
    pub has_hard_alpha: bool,
    pub palette: Vec<Rgb8>,
    pub dither: f32,
    pub outline: Option<Rgb8>,
}

impl CompiledPixelArt {
    pub fn new(finish: &Finish) -> Self {
        let palette: Vec<Rgb8> = finish.palette.iter().map(|color| color.0).collect();
        let nearest = |color: Rgb8| {
            let place = Mixture::of(color, &palette).pick(0.5, 0.0);
            *palette.get(usize::from(place)).unwrap_or(&color)
        };
        Self {
            pixel_size: finish.pixel_size.unwrap_or(1.0) as f32,
            has_hard_alpha: finish.has_hard_alpha(),
            dither: finish.dither as f32,
            outline: finish.outline.map(|color| nearest(color.0)),
            palette,
        }
    }
}
