//! One palette for a whole animation, so that colours do not flicker from frame to frame.

use crate::values::{Mixture, Rgb8};
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteCounts, PaletteSize};
use std::collections::HashMap;

/// The histogram leaves out each channel's lowest bits, which bounds its size.
const DROPPED_BITS: u32 = 2;

/// For each group of like colours, their sums and their count.
#[derive(Default)]
pub struct Histogram(HashMap<Rgb8, [u64; 4]>);

impl Histogram {
    pub fn add(&mut self, color: Rgb8) {
        let sums = self.0.entry(color.map(|channel| channel >> DROPPED_BITS)).or_default();
        for (sum, part) in sums.iter_mut().zip([color[0], color[1], color[2], 1]) {
            *sum += u64::from(part);
        }
    }
}

pub struct Palette {
    pub colors: Vec<Rgb8>,
    known: HashMap<Rgb8, Mixture>,
}

impl Palette {
    /// Up to 255 colours, of which the first is `exact`.
    pub fn new(histogram: Histogram, exact: Rgb8, count: usize) -> Self {
        // The root keeps a wide dim glow from taking all the colours from a few bright sparks.
        let weighted = |[red, green, blue, count]: [u64; 4]| {
            (
                Srgb::from([red, green, blue].map(|sum| ((sum + count / 2) / count) as u8)),
                count.isqrt() as u32,
            )
        };
        let (colors, weights) = histogram.0.into_values().map(weighted).unzip();
        let size = PaletteSize::from_u16_clamped(count.min(255) as u16 - 1);
        let found = PaletteCounts::<Srgb<u8>>::new(colors, weights).ok().and_then(|colors| {
            Some(
                WuU8x3::run_palette_counts(&colors, BinnerU8x3::<64, 64, 64>::new())?.palette(size),
            )
        });
        Self::of([exact].into_iter().chain(found.into_iter().flatten().map(Rgb8::from)).collect())
    }

    pub fn of(colors: Vec<Rgb8>) -> Self {
        Self { colors, known: HashMap::new() }
    }

    /// The entry for a pixel of this color, with this place in the dither.
    pub fn entry(&mut self, color: Rgb8, threshold: f32) -> u8 {
        if color == self.colors[0] {
            return 0;
        }
        self.known
            .entry(color)
            .or_insert_with(|| Mixture::of(color, &self.colors))
            .pick(threshold, 1.0)
    }
}
