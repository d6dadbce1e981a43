//! New colors for an effect. The work is done in Oklab (Ottosson, 2020), where a color that changes
//! its hue looks as light as before.

use crate::effect::{Channels, ColorRange, Emitter, Preset};
use crate::schema::{Node, walk_mut};
use crate::values::{CompiledGradient, Gradient, Range, Rgb, Stop};
use palette::convert::FromColorUnclamped;
use palette::{FromColor, LinSrgb, Mix, Oklab, Oklch, Srgb};

/// From the lightest color to the darkest.
pub const READY: [(&str, &[[u8; 3]]); 7] = [
    ("Fire", &[[255, 246, 214], [255, 190, 60], [235, 70, 20], [70, 25, 20]]),
    ("Ice", &[[255, 255, 255], [150, 230, 255], [60, 140, 255], [30, 50, 150]]),
    ("Poison", &[[240, 255, 170], [130, 235, 60], [30, 150, 70], [40, 40, 80]]),
    ("Holy", &[[255, 255, 255], [255, 244, 190], [255, 208, 90], [200, 140, 50]]),
    ("Arcane", &[[255, 230, 255], [240, 130, 255], [150, 60, 240], [50, 20, 120]]),
    ("Blood", &[[255, 215, 205], [250, 80, 70], [180, 15, 35], [70, 5, 20]]),
    ("Smoke", &[[210, 205, 200], [70, 70, 78]]),
];
/// A color with less chroma than the first is a grey. From the second on it is recolored fully.
const GREY: (f32, f32) = (0.02, 0.045);
/// A color of this lightness, or darker, gets the end of a gradient.
const DARKEST: f32 = 0.35;
/// In the choice from a palette, lightness counts so many times more than hue and chroma.
const LIGHTNESS_WEIGHT: f32 = 3.0;

/// The colors at even places.
pub fn spread(colors: &[[u8; 3]]) -> Gradient {
    let at = |n: usize| (n as f64 / (colors.len() - 1) as f64 * 100.0).round() / 100.0;
    let stop =
        |(n, color): (usize, &[u8; 3])| Stop { at: at(n), value: Rgb(*color), ..Stop::default() };
    colors.iter().enumerate().map(stop).collect()
}

/// Where new colors come from.
#[derive(Clone, PartialEq)]
pub enum Colors {
    Own,
    /// Light colors get its left end.
    Gradient(Gradient),
    Palette(Vec<Rgb>),
}

#[derive(Clone, PartialEq)]
pub struct Recoloring {
    pub colors: Colors,
    /// Degrees.
    pub hue: f64,
    /// Factors.
    pub saturation: f64,
    pub brightness: f64,
}

type Change<'a> = &'a dyn Fn([f32; 3]) -> [f32; 3];

impl Recoloring {
    pub const NONE: Self = Self { colors: Colors::Own, hue: 0.0, saturation: 1.0, brightness: 1.0 };

    pub fn apply(&self, preset: &mut Preset) {
        for emitter in &mut preset.emitters {
            self.apply_to_emitter(emitter);
        }
        self.tint(&mut preset.finish);
        self.brighten(&mut preset.finish);
        // A drive multiplies these with colors that have the new brightness already.
        self.tint(&mut preset.parameters);
    }

    /// A particle's colors multiply each other, so only one of them takes the brightness.
    pub fn apply_to_emitter(&self, emitter: &mut Emitter) {
        self.tint(emitter);
        let Emitter { color, sprite, parent, .. } = emitter;
        let parts: Vec<&mut dyn Node> = if !sprite.color_map.is_empty() {
            vec![&mut sprite.color_map]
        } else if parent.as_ref().is_some_and(|parent| parent.inherit_color) {
            Vec::new()
        } else if !color.over_life.is_empty() {
            vec![&mut color.over_life, &mut color.or_over_life]
        } else if !color.palette.is_empty() {
            vec![&mut color.palette]
        } else {
            vec![&mut color.start, &mut color.end]
        };
        for part in parts {
            self.brighten(part);
        }
    }

    fn tint(&self, root: &mut dyn Node) {
        if *self == (Self { brightness: self.brightness, ..Self::NONE }) {
            return;
        }
        let choices: Vec<Oklab> = match &self.colors {
            Colors::Own => Vec::new(),
            Colors::Gradient(stops) => {
                let table = CompiledGradient::new(stops).map(|it| it.table()).unwrap_or_default();
                table.into_iter().map(|color| lab(color.map(|channel| channel / 255.0))).collect()
            }
            Colors::Palette(colors) => colors.iter().map(|color| lab(color.fractions())).collect(),
        };
        change_all(root, &|color| {
            let own = lab(color);
            let chosen = match self.colors {
                Colors::Gradient(_) => along_gradient(own, &choices),
                Colors::Palette(_) | Colors::Own => from_palette(own, &choices),
            };
            let mut new = Oklch::from_color_unclamped(chosen.unwrap_or(own));
            new.hue += self.hue as f32;
            new.chroma *= self.saturation as f32;
            on_screen(new)
        });
    }

    fn brighten(&self, root: &mut dyn Node) {
        if self.brightness != 1.0 {
            change_all(root, &|color| {
                // Past white in one channel, the hue would change.
                let factor =
                    (self.brightness as f32).min(1.0 / color.into_iter().fold(1e-6, f32::max));
                color.map(|channel| channel * factor)
            });
        }
    }
}

fn change_all(root: &mut dyn Node, change: Change<'_>) {
    walk_mut(root, &mut |_, node| {
        if let Some(color) = node.get_mut::<Rgb>() {
            *color = Rgb::from_fractions(change(color.fractions()));
        } else if let Some(ColorRange::Channels(Channels { red, green, blue })) = node.get_mut() {
            let end = |end: fn(Range) -> f64| {
                [*red, *green, *blue].map(|it| end(it).clamp(0.0, 1.0) as f32)
            };
            let [low, high] = [Range::low, Range::high].map(|which| change(end(which)));
            let tidy = |channel: f32| (f64::from(channel) * 1e3).round() / 1e3;
            [*red, *green, *blue] =
                [0, 1, 2].map(|channel| Range(tidy(low[channel]), tidy(high[channel])));
        }
    });
}

fn lab(color: [f32; 3]) -> Oklab {
    Oklab::from_color(Srgb::from(color).into_linear())
}

fn chroma(color: Oklab) -> f32 {
    color.a.hypot(color.b)
}

fn along_gradient(own: Oklab, samples: &[Oklab]) -> Option<Oklab> {
    let share = ((1.0 - own.l) / (1.0 - DARKEST)).clamp(0.0, 1.0);
    let new = samples[(share * samples.len().checked_sub(1)? as f32).round() as usize];
    // A warm grey becomes a grey with the same touch of the new color.
    let touch = chroma(own) / chroma(new).max(chroma(own)).max(1e-6);
    let grey = Oklab::new(own.l, new.a * touch, new.b * touch);
    Some(grey.mix(new, (chroma(own) - GREY.0) / (GREY.1 - GREY.0)))
}

fn from_palette(own: Oklab, colors: &[Oklab]) -> Option<Oklab> {
    let distance = |other: &Oklab| chroma(*other - own).hypot(LIGHTNESS_WEIGHT * (other.l - own.l));
    let nearest = colors.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|_| chroma(own) >= GREY.0)
}

/// A color that a screen cannot show loses chroma, and keeps its lightness and its hue.
fn on_screen(color: Oklch) -> [f32; 3] {
    const HALVINGS: usize = 16;
    let with = |chroma: f32| LinSrgb::from_color_unclamped(Oklch { chroma, ..color });
    let fits =
        |chroma: f32| <[f32; 3]>::from(with(chroma)).iter().all(|it| (-1e-4..=1.0001).contains(it));
    let mut low = if fits(color.chroma) { color.chroma } else { 0.0 };
    let mut high = color.chroma;
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if fits(middle) { low = middle } else { high = middle }
    }
    <[f32; 3]>::from(Srgb::from_linear(with(low))).map(|channel| channel.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flame's core, its middle and its rim, and then its smoke and a plain white.
    const FIRE: [Rgb; 5] = [
        Rgb([255, 240, 170]),
        Rgb([255, 150, 40]),
        Rgb([190, 40, 10]),
        Rgb([84, 78, 74]),
        Rgb::WHITE,
    ];

    fn recolored(recoloring: Recoloring) -> Vec<Rgb> {
        let mut emitter = Emitter::default();
        emitter.color.palette.0 = FIRE.into();
        recoloring.apply_to_emitter(&mut emitter);
        emitter.color.palette.0
    }

    /// CIE L*, which is another measure than the one under test.
    fn lightness(color: Rgb) -> f32 {
        let [red, green, blue] = color.fractions().map(|it| ((it + 0.055) / 1.055).powf(2.4));
        116.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue).cbrt() - 16.0
    }

    fn assert_is_blue_fire(new: &[Rgb]) {
        assert!(lightness(new[0]) > 85.0, "{new:?}");
        assert!(lightness(new[0]) > lightness(new[1]) && lightness(new[1]) > lightness(new[2]));
        assert!(new[1..3].iter().all(|Rgb([red, _, blue])| blue > red), "{new:?}");
        let smoke = new[3].0;
        assert!(smoke.iter().all(|channel| channel.abs_diff(79) < 9), "{smoke:?}");
        assert_eq!(new[4], Rgb::WHITE);
    }

    #[test]
    fn a_half_turn_keeps_light_light_and_greys_grey() {
        let new = recolored(Recoloring { hue: 180.0, ..Recoloring::NONE });
        assert_is_blue_fire(&new);
        assert!(FIRE.iter().zip(&new).all(|(a, b)| (lightness(*a) - lightness(*b)).abs() < 7.0));
    }

    #[test]
    fn fire_becomes_ice_by_a_gradient_and_by_a_palette() {
        let ice = spread(READY[1].1);
        let colors = READY[1].1.iter().copied().map(Rgb).collect::<Vec<_>>();
        assert_is_blue_fire(&recolored(Recoloring {
            colors: Colors::Gradient(ice),
            ..Recoloring::NONE
        }));
        let new =
            recolored(Recoloring { colors: Colors::Palette(colors.clone()), ..Recoloring::NONE });
        assert_is_blue_fire(&new);
        assert!(new[..3].iter().all(|color| colors.contains(color)), "{new:?}");
    }

    #[test]
    fn a_whole_turn_changes_nothing() {
        assert_eq!(recolored(Recoloring { hue: 360.0, ..Recoloring::NONE }), FIRE);
    }
}
