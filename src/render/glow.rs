//! Bloom: the bright parts of a picture, blurred and added to it.

use crate::effect::Glow;
use crate::runtime::pixels::Pixel;
use rayon::prelude::*;

/// In pixels of the picture.
const MAX_REACH: f32 = 384.0;

/// Half the width of each of the three boxes that together come close to a Gaussian.
fn box_radius(glow: &Glow, scale: f32) -> usize {
    ((glow.radius as f32 * scale).min(MAX_REACH) / 3.0).round().max(1.0) as usize
}

/// How many pixels the light spreads, with this many to a unit.
pub fn reach(glow: &Glow, scale: f32) -> usize {
    3 * box_radius(glow, scale)
}

/// Sums are of whole numbers, so a pixel does not depend on where the picture is cut.
pub fn add(glow: &Glow, scale: f32, pixels: &mut [Pixel], width: usize) {
    let full = f32::from(u16::MAX);
    let threshold = glow.threshold as f32;
    let bright = |&[red, green, blue, _]: &Pixel| {
        let share = (f32::from(red.max(green).max(blue)) / full - threshold) / (1.0 - threshold);
        [red, green, blue].map(|channel| (f32::from(channel) * share) as u16)
    };
    let radius = box_radius(glow, scale);
    let height = pixels.len() / width;
    let across = blurred_and_turned(pixels.iter().map(bright).collect(), width, radius);
    for (pixel, light) in pixels.iter_mut().zip(blurred_and_turned(across, height, radius)) {
        for (channel, light) in pixel.iter_mut().zip(light) {
            *channel = channel.saturating_add((f32::from(light) * glow.strength as f32) as u16);
        }
    }
}

/// Blurs the rows, and swaps x and y.
fn blurred_and_turned(mut light: Vec<[u16; 3]>, width: usize, radius: usize) -> Vec<[u16; 3]> {
    light.par_chunks_mut(width).filter(|row| row.iter().any(|pixel| *pixel != [0; 3])).for_each(
        |row| {
            let mut sums = vec![[0_u32; 3]; width + 1];
            for _ in 0..3 {
                for x in 0..width {
                    sums[x + 1] = [0, 1, 2].map(|c| sums[x][c].wrapping_add(row[x][c].into()))
                }
                for (x, pixel) in row.iter_mut().enumerate() {
                    let low = sums[x.saturating_sub(radius)];
                    let high = sums[width.min(x + radius + 1)];
                    *pixel = [0, 1, 2]
                        .map(|c| (high[c].wrapping_sub(low[c]) / (2 * radius as u32 + 1)) as u16);
                }
            }
        },
    );
    let height = light.len() / width;
    (0..light.len()).into_par_iter().map(|n| light[n % height * width + n / height]).collect()
}
