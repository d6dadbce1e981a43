//! Colours as engines state them: with alpha, and often brighter than white.

use super::launch::even_range;
use super::{Art, Varying, chances, mix, places};
use crate::convert::import::fit;
use crate::effect::{ColorRange, Emitter};
use crate::values::{Gradient, Range, Rgb, Stop};
use std::array::from_fn;
use std::rc::Rc;

/// Red, green, blue and alpha, where 1 is full.
pub type Rgba = [f64; 4];

/// Differences below this are not seen.
const SHADE: f64 = 1.5 / 255.0;
const PALETTE: usize = 16;

pub fn product(a: Rgba, b: Rgba) -> Rgba {
    from_fn(|channel| a[channel] * b[channel])
}

pub fn mix_colors(from: Rgba, to: Rgba, share: f64) -> Rgba {
    from_fn(|channel| mix(from[channel], to[channel], share))
}

fn rgb(color: Rgba) -> Rgb {
    Rgb::from_fractions(from_fn(|channel| color[channel].clamp(0.0, 1.0) as f32))
}

fn are_alike(a: Rgba, b: Rgba) -> bool {
    (0..3).all(|channel| (a[channel] - b[channel]).abs() < SHADE)
}

/// A colour as a function of the life and of a random value.
#[derive(Clone)]
pub struct Paint(Rc<dyn Fn(f64, f64) -> Rgba>);

impl Paint {
    pub fn new(function: impl Fn(f64, f64) -> Rgba + 'static) -> Self {
        Self(Rc::new(function))
    }

    pub fn fixed(color: Rgba) -> Self {
        Self::new(move |_, _| color)
    }

    pub fn at(&self, life: f64, random: f64) -> Rgba {
        self.0(life, random).map(|value| if value.is_finite() { value.max(0.0) } else { 0.0 })
    }

    pub fn times(&self, other: &Self) -> Self {
        let own = self.clone();
        let other = other.clone();
        Self::new(move |life, random| product(own.at(life, random), other.at(life, random)))
    }

    pub fn alpha(&self) -> Varying {
        let own = self.clone();
        Varying::new(move |life, random| own.at(life, random)[3].min(1.0))
    }

    /// This and the next are about the colour, and not the alpha.
    pub fn is_steady(&self) -> bool {
        let stays =
            |random| places(100).all(|life| are_alike(self.at(life, random), self.at(0.0, random)));
        places(2).all(stays)
    }

    pub fn is_random(&self) -> bool {
        let agrees =
            |life| places(7).all(|random| are_alike(self.at(life, random), self.at(life, 0.0)));
        !places(20).all(agrees)
    }

    /// That of one particle.
    pub fn gradient(&self, random: f64) -> Gradient {
        let shown = |life| from_fn::<f64, 3, _>(|channel| self.at(life, random)[channel].min(1.0));
        let stop = |(at, [r, g, b]): (f64, [f64; 3])| Stop {
            at,
            value: rgb([r, g, b, 1.0]),
            ..Stop::default()
        };
        fit::corners(shown, SHADE).into_iter().map(stop).collect()
    }

    /// Colours an emitter with `start`, as it is at birth, times this. Whatever is brighter than
    /// white goes into the texture, which is returned.
    pub fn apply(&self, start: &Self, emitter: &mut Emitter, art: &Art) -> Art {
        let sample = |index| {
            let [life, first, second] = chances(index);
            product(start.at(0.0, first), self.at(life, second))
        };
        let gain = best_gain(&(0..32).map(sample).collect::<Vec<_>>(), art);
        let brightest = |channel: usize| {
            places(8).map(|random| start.at(0.0, random)[channel]).fold(1.0, f64::max)
        };
        let peak: Rgba = from_fn(brightest);
        let start = start.times(&Self::fixed(peak.map(f64::recip)));
        let over_life = self.times(&Self::fixed(from_fn(|channel| peak[channel] / gain[channel])));
        over_life.set_color(&start, emitter);
        over_life.set_alpha(&start, emitter);
        if gain == [1.0; 4] {
            return art.clone();
        }
        art.recolored(|pixel| from_fn(|channel| (f64::from(pixel[channel]) * gain[channel]) as u8))
    }

    fn set_color(&self, start: &Self, emitter: &mut Emitter) {
        let color = &mut emitter.color;
        let is_steady = self.is_steady();
        let born = |random| {
            product(start.at(0.0, random), if is_steady { self.at(0.0, random) } else { [1.0; 4] })
                .map(|channel| channel.min(1.0))
        };
        let first = born(0.0);
        let last = born(1.0);
        if !places(PALETTE).all(|random| are_alike(born(random), mix_colors(first, last, random))) {
            let pick = |index: usize| rgb(born((index as f64 + 0.5) / PALETTE as f64));
            color.palette = (0..PALETTE).map(pick).collect();
        } else if are_alike(first, last) {
            color.start = ColorRange::One(rgb(first));
        } else {
            color.start = ColorRange::Between(rgb(first), rgb(last));
        }
        if !is_steady {
            color.over_life = self.gradient(0.0);
            if self.is_random() {
                color.or_over_life = self.gradient(1.0);
            }
        }
    }

    fn set_alpha(&self, start: &Self, emitter: &mut Emitter) {
        let born = places(PALETTE).map(|random| start.at(0.0, random)[3]);
        let Range(low, high) = even_range(born);
        let own = self.clone();
        let alpha = &mut emitter.alpha;
        let whole = Varying::new(move |life, random| {
            (own.at(life, random)[3] * mix(low, high, random)).min(1.0)
        });
        let (start, over_life, or_over_life) = whole.factors();
        alpha.start = start;
        alpha.over_life = over_life;
        alpha.or_over_life = or_over_life;
    }
}

/// An engine clips texture × colour, and we clip each by itself. This is the factor, moved from the
/// colours into the texture, that makes the least difference.
fn best_gain(colors: &[Rgba], art: &Art) -> Rgba {
    from_fn(|channel| {
        let peak = colors.iter().map(|color| color[channel]).fold(1.0, f64::max);
        let Some(pixels) = art.pixels().filter(|_| peak > 1.02) else { return 1.0 };
        let mut weights = [0.0; 256];
        for pixel in pixels.pixels().step_by(1 + pixels.len() / 65_537) {
            weights[usize::from(pixel[channel])] +=
                if channel == 3 { 1.0 } else { f64::from(pixel[3]) };
        }
        let error = |gain: &f64| -> f64 {
            let miss = |texel: f64, color: f64| {
                (texel * color).min(1.0) - (texel * gain).min(1.0) * (color / gain).min(1.0)
            };
            let of_texel =
                |texel| colors.iter().map(|color| miss(texel, color[channel]).powi(2)).sum::<f64>();
            places(255).zip(weights).map(|(texel, weight)| weight * of_texel(texel)).sum()
        };
        let tried = places(8).map(|share| peak.powf(share)).map(|gain| (error(&gain), gain));
        tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1)
    })
}
