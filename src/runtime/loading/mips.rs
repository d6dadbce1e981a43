//! Premultiplied mip levels, so that small sprites neither shimmer nor get dark edges.

use super::Texture;

/// The first and the third channel of a pixel.
const EVEN: u32 = 0x00ff_00ff;

/// One size of a texture, from [`Texture::mip_levels`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MipLevel {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Rows from the top: sRGB with premultiplied alpha.
    pub pixels: Vec<[u8; 4]>,
}

impl MipLevel {
    pub(crate) fn clear(size: [u32; 2]) -> Self {
        Self { size, pixels: vec![[0; 4]; size[0] as usize * size[1] as usize] }
    }

    /// Clamped at the edges.
    #[inline(always)]
    pub(crate) fn texel(&self, x: i32, y: i32) -> [u8; 4] {
        let [width, height] = self.size.map(|side| side as i32);
        self.pixels[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize]
    }

    /// It, and each smaller level down to one pixel.
    pub(crate) fn and_smaller(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |level| (level.size != [1, 1]).then(|| level.halved()))
    }

    fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        let [width, height] = self.size.map(|side| side as usize);
        let row = |y: usize| &self.pixels[y.min(height - 1) * width..][..width];
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for y in 0..size[1] as usize {
            let upper = row(2 * y);
            let lower = row(2 * y + 1);
            pixels.extend((0..size[0] as usize).map(|x| {
                let left = 2 * x;
                let right = (2 * x + 1).min(width - 1);
                mean(upper[left], upper[right], lower[left], lower[right])
            }));
        }
        Self { size, pixels }
    }
}

/// Rounded. Two channels are summed in each word, since a baked sheet has millions of pixels.
#[inline(always)]
fn mean(a: [u8; 4], b: [u8; 4], c: [u8; 4], d: [u8; 4]) -> [u8; 4] {
    let pair = |shift: u32| {
        let part = |pixel| (u32::from_le_bytes(pixel) >> shift) & EVEN;
        (((part(a) + part(b) + part(c) + part(d) + 0x0002_0002) >> 2) & EVEN) << shift
    };
    (pair(0) | pair(8)).to_le_bytes()
}

impl Texture {
    /// What the editor samples: premultiplied copies, from the full size down to one pixel.
    /// They are worked out on each call, so upload them once.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/fountain.ron")?.play();
    /// player.seek(1.0);
    /// for batch in player.batches() {
    ///     let levels = batch.texture().mip_levels();
    ///     assert_eq!(levels[0].size, batch.texture().size());
    ///     assert_eq!(levels[levels.len() - 1].size, [1, 1]);
    /// }
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    pub fn mip_levels(&self) -> Vec<MipLevel> {
        let pixels = self.rgba().as_chunks().0.iter().copied().map(premultiplied).collect();
        MipLevel { size: self.size(), pixels }.and_smaller().collect()
    }

    /// The same, worked out once, for painting on the CPU.
    pub(crate) fn kept_mip_levels(&self) -> &[MipLevel] {
        self.kept_levels.get_or_init(|| self.mip_levels())
    }
}

/// Rounded. Red and blue are multiplied in one word.
#[inline(always)]
pub fn premultiplied(pixel: [u8; 4]) -> [u8; 4] {
    let word = u32::from_le_bytes(pixel);
    let alpha = u32::from(pixel[3]);
    let scaled = |pair: u32| {
        let product = (pair & EVEN) * alpha + 0x0080_0080;
        ((product + ((product >> 8) & EVEN)) >> 8) & EVEN
    };
    (scaled(word) | scaled((word >> 8) & 255) << 8 | alpha << 24).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn premultiplying_rounds_to_the_nearest() {
        for (color, alpha) in (0..=255_u8).flat_map(|color| (0..=255_u8).map(move |a| (color, a))) {
            let scaled = |color: u8| (f64::from(color) * f64::from(alpha) / 255.0).round() as u8;
            let wanted = [scaled(color), scaled(!color), scaled(color / 2), alpha];
            assert_eq!(premultiplied([color, !color, color / 2, alpha]), wanted);
        }
    }

    #[test]
    fn a_level_is_the_rounded_mean_of_four_premultiplied_pixels() {
        let four = [[255, 10, 0, 255], [255, 11, 0, 255], [255, 200, 100, 51], [9, 9, 9, 0]];
        let means = |width, height| {
            let image = image::RgbaImage::from_raw(width, height, four.concat()).unwrap();
            Texture::new(image).mip_levels().swap_remove(1).pixels
        };
        assert_eq!(means(2, 2), [[140, 15, 5, 140]]);
        for (width, height) in [(1, 4), (4, 1)] {
            assert_eq!(means(width, height), [[255, 11, 0, 255], [26, 20, 10, 26]]);
        }
    }
}
