//! One palette for a whole animation, so that colours do not flicker from frame to frame.

use std::collections::HashMap;

pub type Color = [u8; 3];

/// How much an error in red, green and blue shows.
const WEIGHTS: [u32; 3] = [3, 4, 2];
/// The histogram leaves out each channel's lowest bits, which bounds its size.
const DROPPED_BITS: u32 = 2;

/// The weighted sum of squares: 9 for one level in every channel.
pub fn distance(a: Color, b: Color) -> u32 {
    let part = |c: usize| WEIGHTS[c] * u32::from(a[c].abs_diff(b[c])).pow(2);
    part(0) + part(1) + part(2)
}

/// For each group of like colours, their sums and their count.
#[derive(Default)]
pub struct Histogram(HashMap<Color, [u64; 4]>);

impl Histogram {
    pub fn add(&mut self, color: Color) {
        let sums = self.0.entry(color.map(|channel| channel >> DROPPED_BITS)).or_default();
        for (sum, part) in sums.iter_mut().zip([color[0], color[1], color[2], 1]) {
            *sum += u64::from(part);
        }
    }
}

/// Colours with their weights.
struct Cluster {
    members: Vec<([f64; 3], f64)>,
    mean: [f64; 3],
    /// For each channel, the error of showing every member as the mean.
    errors: [f64; 3],
}

impl Cluster {
    fn new(members: Vec<([f64; 3], f64)>) -> Self {
        let sum = |of: &dyn Fn([f64; 3]) -> f64| -> f64 {
            members.iter().map(|(color, weight)| of(*color) * weight).sum()
        };
        let mean = [0, 1, 2].map(|c| sum(&|color| color[c]) / sum(&|_| 1.0));
        let error = |c: usize| f64::from(WEIGHTS[c]) * sum(&|color| (color[c] - mean[c]).powi(2));
        Self { errors: [0, 1, 2].map(error), members, mean }
    }

    fn error(&self) -> f64 {
        if self.members.len() > 1 { self.errors.iter().sum() } else { 0.0 }
    }

    fn split(self) -> [Self; 2] {
        let worst = (0..3).max_by(|&a, &b| self.errors[a].total_cmp(&self.errors[b])).unwrap_or(0);
        let halves = self.members.iter().partition(|member| member.0[worst] <= self.mean[worst]);
        <[_; 2]>::from(halves).map(Self::new)
    }
}

pub struct Palette {
    pub colors: Vec<Color>,
    /// By colour, one more than its nearest entry, or 0 until that has been looked for.
    known: Vec<u8>,
}

impl Palette {
    /// Up to 255 colours, of which the first is `exact`. Splits whichever cluster is worst served.
    pub fn new(histogram: Histogram, exact: Color, most: usize) -> Self {
        let mut groups: Vec<(Color, [u64; 4])> = histogram.0.into_iter().collect();
        groups.sort_unstable();
        // The root keeps a wide dim glow from taking all the colours from a few bright sparks.
        let member = |(_, sums): (Color, [u64; 4])| {
            let count = sums[3] as f64;
            ([0, 1, 2].map(|c| sums[c] as f64 / count), count.sqrt())
        };
        let all = Cluster::new(groups.into_iter().map(member).collect());
        let mut clusters = Vec::from_iter(Some(all).filter(|all| !all.members.is_empty()));
        while clusters.len() + 1 < most.min(255) {
            clusters.sort_by(|a, b| a.error().total_cmp(&b.error()));
            let Some(worst) = clusters.pop_if(|worst| worst.error() > 0.0) else { break };
            clusters.extend(worst.split());
        }
        let means = clusters.iter().map(|cluster| cluster.mean.map(|c| c.round() as u8));
        Self { colors: [exact].into_iter().chain(means).collect(), known: vec![0; 1 << 24] }
    }

    pub fn nearest(&mut self, color: Color) -> u8 {
        let known = &mut self.known[u32::from_be_bytes([0, color[0], color[1], color[2]]) as usize];
        if *known == 0 {
            let entries = (1..=u8::MAX).zip(&self.colors);
            *known = entries.min_by_key(|(_, entry)| distance(color, **entry)).map_or(1, |e| e.0);
        }
        *known - 1
    }
}
