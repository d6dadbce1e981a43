//! The hard alpha, the palette and the outline of pixel art.

use super::{FINER, Pixel, Window, byte_of};
use crate::runtime::compiled::CompiledPixelArt;
use crate::values::{Mixture, Rgb8, dither_threshold};

/// Light has no alpha, and counts by its brightest channel.
#[inline(always)]
fn cover([red, green, blue, alpha]: Pixel) -> u16 {
    red.max(green).max(blue).max(alpha)
}

#[inline(always)]
fn solid([red, green, blue]: Rgb8) -> Pixel {
    let finer = |channel: u8| u16::from(channel) * FINER;
    [finer(red), finer(green), finer(blue), u16::MAX]
}

impl CompiledPixelArt {
    /// The dither's pattern is fixed to the window's grid.
    pub fn harden(&self, window: &mut Window<'_>) {
        if !self.has_hard_alpha {
            return;
        }
        let [left, top] = window.corner.map(i64::from);
        // Neighbours mostly have one color.
        let mut last = ([0; 3], Mixture::of([0; 3], &self.palette));
        for (row, y) in window.pixels.chunks_mut(window.width).zip(top..) {
            for (pixel, x) in row.iter_mut().zip(left..).filter(|(pixel, _)| **pixel != [0; 4]) {
                let threshold = dither_threshold(x, y);
                let cover = cover(*pixel);
                if f32::from(cover) / f32::from(u16::MAX) < 0.5 + (threshold - 0.5) * self.dither {
                    *pixel = [0; 4];
                    continue;
                }
                let straight = |channel: usize| byte_of(pixel[channel], cover);
                let color = [straight(0), straight(1), straight(2)];
                if color != last.0 {
                    last = (color, Mixture::of(color, &self.palette));
                }
                let place = usize::from(last.1.pick(threshold, self.dither));
                *pixel = solid(*self.palette.get(place).unwrap_or(&color));
            }
        }
    }

    /// The window's outermost pixels come out wrong. `is_solid` is room to work in.
    pub fn add_outline(&self, window: &mut Window<'_>, is_solid: &mut Vec<bool>) {
        let Some(color) = self.outline else { return };
        let Window { pixels, width, .. } = window;
        is_solid.clear();
        is_solid.extend(pixels.iter().map(|pixel| cover(*pixel) > u16::MAX / 2));
        for n in *width..pixels.len() - *width {
            let is_beside = is_solid[n - 1] | is_solid[n + 1];
            if !is_solid[n] && (is_beside | is_solid[n - *width] | is_solid[n + *width]) {
                pixels[n] = solid(color);
            }
        }
    }
}
