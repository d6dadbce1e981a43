//! One number for each pixel of a cell.

use crate::math::{clamp, floor, max};

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn from_fn([width, height]: [usize; 2], value: &dyn Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, values }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.values.len() / self.width]
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// With its edges repeated outwards.
    pub fn with_margin(&self, margin: usize) -> Self {
        let [width, height] = self.size();
        let mut values = Vec::new();
        for y in 0..height + 2 * margin {
            let row = self.row(y.saturating_sub(margin).min(height - 1));
            values.resize(values.len() + margin, row[0]);
            values.extend_from_slice(row);
            values.resize(values.len() + margin, row[width - 1]);
        }
        Self { width: width + 2 * margin, values }
    }

    pub fn zip(&self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            width: self.width,
            values: self.values.iter().zip(&other.values).map(|(a, b)| join(*a, *b)).collect(),
        }
    }

    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    /// How much the value changes across each pixel.
    pub fn slopes(&self) -> Self {
        let Self { width, values } = &self.with_margin(1);
        Self::from_fn(self.size(), &|x, y| {
            let n = (y + 1) * width + x + 1;
            let across = values[n + 1] - values[n - 1];
            let down = values[n + width] - values[n - width];
            (across * across + down * down).sqrt() / 2.0
        })
    }

    /// Each value is the mean of the area that it covers, or a smooth blend where it covers less
    /// than a pixel.
    pub fn resized(&self, size: [usize; 2], nearest: bool) -> Self {
        self.with_width_turned(size[0], nearest).with_width_turned(size[1], nearest)
    }

    /// Resizes the rows, and swaps x and y.
    fn with_width_turned(&self, width: usize, nearest: bool) -> Self {
        let step = self.width as f32 / width as f32;
        let height = self.size()[1];
        let mut values = Vec::new();
        for x in 0..width {
            let start = values.len();
            values.resize(start + height, 0.0);
            for (column, weight) in weights(x as f32, step, nearest) {
                let column = (column as usize).min(self.width - 1);
                for (y, sum) in values[start..].iter_mut().enumerate() {
                    *sum += weight * self.values[y * self.width + column];
                }
            }
        }
        Self { width: height, values }.map(|value| clamp(value, 0.0, 1.0))
    }

    /// Blurs the rows with a box that has soft ends, and swaps x and y. Outside, all is 0.
    pub fn blurred_and_turned(&self, radius: f32) -> Self {
        let [width, height] = self.size();
        let whole = radius as usize;
        let part = radius - floor(radius);
        let mut values = vec![0.0; self.values.len()];
        for y in 0..height {
            let at = |x: usize| self.row(y).get(x).copied().unwrap_or(0.0);
            let mut sum: f32 = (0..whole).map(at).sum();
            for x in 0..width {
                let dropped = at(x.wrapping_sub(whole + 1));
                sum += at(x + whole) - dropped;
                let ends = dropped + at(x + whole + 1);
                values[x * height + y] = (sum + part * ends) / (2.0 * radius + 1.0);
            }
        }
        Self { width: height, values }
    }

    /// The largest value within a disc about each pixel. A radius of 1 gives the four neighbours.
    pub fn dilated(&self, radius: u32) -> Self {
        let mut result = self.clone();
        let mut wide = self.clone();
        let radius = radius as usize;
        let reach = |rise: usize| (radius * radius + radius - 1 - rise * rise).isqrt();
        let raise = |to: &mut [f32], from: &[f32]| {
            for (to, from) in to.iter_mut().zip(from) {
                *to = max(*to, *from);
            }
        };
        let mut old = vec![0.0; self.width];
        for half_width in 0..=radius {
            for rise in (0..=radius.min(self.size()[1])).filter(|&rise| reach(rise) == half_width) {
                raise(&mut result.values, &wide.values[rise * self.width..]);
                raise(&mut result.values[rise * self.width..], &wide.values);
            }
            for row in wide.values.chunks_mut(self.width) {
                old.copy_from_slice(row);
                raise(row, &old[1..]);
                raise(&mut row[1..], &old);
            }
        }
        result
    }

    pub fn eroded(&self, radius: u32) -> Self {
        self.map(|value| -value).dilated(radius).map(|value| -value)
    }
}

/// The old pixels that make up a new one, which is `step` of them wide.
fn weights(x: f32, step: f32, nearest: bool) -> Vec<(f32, f32)> {
    let from = x * step;
    let middle = (x + 0.5) * step;
    let to = (x + 1.0) * step;
    if nearest {
        return vec![(middle, 1.0)];
    }
    if step >= 1.0 {
        return (from as u32..to.ceil() as u32)
            .map(|n| n as f32)
            .map(|n| (n, (to.min(n + 1.0) - from.max(n)) / step))
            .collect();
    }
    // Catmull and Rom's spline, whose contours have no corners.
    let left = floor(middle - 0.5);
    let t = middle - 0.5 - left;
    let rest = 1.5 + left - middle;
    let inner = |t: f32| 1.0 + t * t * (1.5 * t - 2.5);
    vec![
        (left - 1.0, -t * rest * rest / 2.0),
        (left, inner(t)),
        (left + 1.0, inner(rest)),
        (left + 2.0, -rest * t * t / 2.0),
    ]
}
