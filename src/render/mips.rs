//! Premultiplied mip levels, so that small sprites neither shimmer nor get dark edges.

use crate::runtime::Texture;

pub struct Level {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Level {
    /// Clamped at the edges.
    #[inline(always)]
    pub fn texel(&self, x: i32, y: i32) -> [u8; 4] {
        let [width, height] = self.size.map(|side| side as i32);
        self.pixels[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize]
    }

    fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        let average = |n: u32| {
            let (x, y) = ((n % size[0] * 2) as i32, (n / size[0] * 2) as i32);
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.texel(x + dx, y + dy));
            [0, 1, 2, 3]
                .map(|c| ((four.iter().map(|t| u16::from(t[c])).sum::<u16>() + 2) / 4) as u8)
        };
        Self { size, pixels: (0..size[0] * size[1]).map(average).collect() }
    }
}

/// From the full size down to one pixel.
pub fn levels(texture: &Texture) -> Vec<Level> {
    let premultiply = |&[r, g, b, a]: &[u8; 4]| {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
        [scale(r), scale(g), scale(b), a]
    };
    let pixels = texture.rgba().as_chunks().0.iter().map(premultiply).collect();
    let next = |level: &Level| (level.size != [1, 1]).then(|| level.halved());
    std::iter::successors(Some(Level { size: texture.size(), pixels }), next).collect()
}
