//! Shows any color with a palette, by an ordered dither of two of its colors.

pub type Rgb8 = [u8; 3];

/// How much an error in red, green and blue shows.
const WEIGHTS: [f32; 3] = [3.0, 4.0, 2.0];

/// From 0 to 1, by Bayer's matrix: the order in which a tile's pixels change.
pub fn dither_threshold(x: i64, y: i64) -> f32 {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(ORDER[(y & 3) as usize][(x & 3) as usize]) + 0.5) / 16.0
}

#[inline(always)]
fn between(from: Rgb8, to: Rgb8) -> [f32; 3] {
    let along = |channel: usize| f32::from(to[channel]) - f32::from(from[channel]);
    [along(0), along(1), along(2)]
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    WEIGHTS[0] * a[0] * b[0] + WEIGHTS[1] * a[1] * b[1] + WEIGHTS[2] * a[2] * b[2]
}

/// Two places in a palette.
#[derive(Clone, Copy, Debug)]
pub struct Mixture {
    nearest: u8,
    other: u8,
    /// Of the other one, up to a half.
    share: f32,
}

impl Mixture {
    /// The palette has 1 to 256 colors.
    pub fn of(color: Rgb8, palette: &[Rgb8]) -> Self {
        let distance = |entry: &Rgb8| dot(between(*entry, color), between(*entry, color)) as u32;
        let (nearest, &base) =
            (0..=u8::MAX).zip(palette).min_by_key(|entry| distance(entry.1)).unwrap_or((0, &color));
        let error = between(base, color);
        let mut best = (0.0, Self { nearest, other: nearest, share: 0.0 });
        // Dots of a color that is far off would show more than the error does.
        let is_near = |entry: &(u8, &Rgb8)| {
            (0..3).all(|c| usize::from(entry.1[c].abs_diff(base[c])) <= 16 + 1024 / palette.len())
        };
        for (other, entry) in (0..=u8::MAX).zip(palette).filter(is_near) {
            let way = between(base, *entry);
            let along = dot(error, way).max(0.0);
            let length = dot(way, way).max(1.0);
            let share = along / length;
            // The error that mixing removes, with a preference for colors that are alike.
            let gain = share * along / length.sqrt().sqrt();
            if gain > best.0 {
                best = (gain, Self { nearest, other, share });
            }
        }
        best.1
    }

    /// A `dither` of 0 always gives the nearest color, and 1 gives the right mean.
    pub fn pick(self, threshold: f32, dither: f32) -> u8 {
        if self.share - 0.5 > (threshold - 0.5) * dither { self.other } else { self.nearest }
    }
}
