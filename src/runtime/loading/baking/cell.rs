//! The pixels of one cell: its colors, then its alpha in each layer.

use super::dissolve::{Remains, holes, noise, ranks};
use super::plane::Plane;
use super::{Layer, Moment, Recipe};
use crate::effect::DissolveBy;
use crate::math::{Vec2, clamp, lerp, max};
use crate::runtime::loading::Texture;
use crate::values::CompiledGradient;

/// A frame at the size of a cell, with its margin.
pub struct Colors {
    /// The image as it is on black, in grey.
    brightness: Plane,
    source_alpha: Plane,
    /// After the color map and the cut-off.
    rgb: Vec<[u8; 3]>,
    alpha: Plane,
}

/// Alpha and brightness. Premultiplied red, green and blue follow, unless a color map replaces them.
pub type Channels = Vec<Plane>;

fn channels(recipe: &Recipe, texture: &Texture, [columns, rows]: [u32; 2], frame: u32) -> Channels {
    const SHARES: [[f32; 4]; 5] = [
        [0.0, 0.0, 0.0, 255.0],
        [0.299, 0.587, 0.114, 0.0],
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
    ];
    let [width, height] = texture.size();
    let left = frame % columns * width / columns;
    let top = frame / columns * height / rows;
    let size = [width / columns, height / rows].map(|side| side.max(1) as usize);
    let channel = |&[of_red, of_green, of_blue, base]: &[f32; 4]| {
        let whole = Plane::from_fn(size, &|x, y| {
            let [red, green, blue, alpha] = texture.pixel([left + x as u32, top + y as u32]);
            (of_red * f32::from(red)
                + of_green * f32::from(green)
                + of_blue * f32::from(blue)
                + base)
                * f32::from(alpha)
                / 65025.0
        });
        whole
            .resized(recipe.size.map(|side| side as usize), recipe.nearest)
            .with_margin(recipe.margin as usize)
    };
    SHARES[..if recipe.color_map.is_empty() { 5 } else { 2 }].iter().map(channel).collect()
}

/// 1 above the level and 0 below it. With `smooth`, the border is one pixel wide.
fn solid(alpha: &Plane, level: f32, smooth: bool) -> Plane {
    let slopes = if smooth { alpha.slopes() } else { alpha.map(|_| 0.0) };
    alpha.zip(&slopes, |alpha, slope| clamp((alpha - level) / max(slope, 1e-5) + 0.5, 0.0, 1.0))
}

impl Colors {
    /// Of a mask, which is only read.
    pub fn of_frame(recipe: &Recipe, texture: &Texture, grid: [u32; 2], frame: u32) -> Self {
        Self::new(recipe, channels(recipe, texture, grid, frame))
    }

    /// `resized` keeps frames for the moments that follow.
    pub fn at(
        recipe: &Recipe,
        source: &Texture,
        Moment { frame, fades_to: (next, share), .. }: Moment,
        resized: &mut Vec<(u32, Channels)>,
    ) -> Self {
        resized.retain(|kept| kept.0 == frame || kept.0 == next);
        let mut get = |frame: u32| {
            let place = resized.iter().position(|kept| kept.0 == frame).unwrap_or_else(|| {
                resized.push((frame, channels(recipe, source, recipe.source_grid, frame)));
                resized.len() - 1
            });
            resized[place].1.clone()
        };
        let mut own = get(frame);
        if share > 0.0 {
            for (own, next) in own.iter_mut().zip(get(next)) {
                *own = own.zip(&next, |own, next| lerp(own, next, share));
            }
        }
        Self::new(recipe, own)
    }

    fn new(recipe: &Recipe, mut channels: Channels) -> Self {
        let source_alpha = channels.remove(0);
        let brightness = channels.remove(0);
        let rgb = match CompiledGradient::new(&recipe.color_map) {
            Some(map) => mapped(&brightness, &map, !recipe.nearest),
            None => {
                let straight = |n: usize| match source_alpha.values[n] {
                    alpha if alpha > 1e-3 => {
                        let byte = |channel: usize| {
                            (channels[channel].values[n] / alpha * 255.0 + 0.5) as u8
                        };
                        [byte(0), byte(1), byte(2)]
                    }
                    _ => [255; 3],
                };
                (0..brightness.values.len()).map(straight).collect()
            }
        };
        let cut = recipe.cutoff.map(|level| solid(&source_alpha, level, !recipe.nearest));
        let margin = recipe.margin as usize;
        let [width, height] = recipe.size.map(|side| side as usize);
        let inside = Plane::from_fn(brightness.size(), &|x, y| {
            f32::from(x.wrapping_sub(margin) < width && y.wrapping_sub(margin) < height)
        });
        let alpha =
            cut.as_ref().unwrap_or(&source_alpha).zip(&inside, |alpha, inside| alpha * inside);
        Self { brightness, source_alpha, rgb, alpha }
    }
}

/// With `smooth`, four samples across each pixel soften the steps of a gradient.
fn mapped(brightness: &Plane, map: &CompiledGradient, smooth: bool) -> Vec<[u8; 3]> {
    let table = map.table();
    let color = |(brightness, slope): (&f32, f32)| {
        let sample = |offset: f32| {
            &table[usize::from(
                ((brightness + if smooth { offset * slope } else { 0.0 }) * 255.0 + 0.5) as u8,
            )]
        };
        let a = sample(-0.375);
        let b = sample(-0.125);
        let c = sample(0.125);
        let d = sample(0.375);
        let mean = |n: usize| ((a[n] + b[n] + c[n] + d[n]) / 4.0 + 0.5) as u8;
        [mean(0), mean(1), mean(2)]
    };
    brightness.values.iter().zip(brightness.slopes().values).map(color).collect()
}

/// A shape, and how it dissolves.
type Shape = (Plane, Option<Remains>);

pub struct Cell<'a> {
    colors: &'a Colors,
    remains: Option<Remains>,
    edge: f32,
    /// The outline is the first without the second.
    outline: Option<[Shape; 2]>,
}

impl<'a> Cell<'a> {
    pub fn new(recipe: &Recipe, colors: &'a Colors, mask: Option<&Colors>, seed: u32) -> Self {
        let smooth = !recipe.nearest;
        let ranks = recipe.dissolve.as_ref().map(|dissolve| {
            let step = dissolve.spots as f32 / recipe.size[0] as f32;
            let pattern = |at: fn(u32, Vec2) -> f32| {
                Plane::from_fn(colors.alpha.size(), &|x, y| {
                    at(seed, Vec2::new(x as f32, y as f32) * step)
                })
            };
            let order = match dissolve.by {
                DissolveBy::Noise => &pattern(noise),
                DissolveBy::Holes => &pattern(holes),
                DissolveBy::Alpha => &colors.source_alpha,
                DissolveBy::Brightness | DissolveBy::Mask(_) => &mask.unwrap_or(colors).brightness,
            };
            ranks(order, &colors.alpha)
        });
        let (softness, edge) = recipe
            .dissolve
            .as_ref()
            .map_or((0.0, 0.0), |dissolve| (dissolve.softness as f32, dissolve.edge as f32));
        let outline = (recipe.outline > 0).then(|| {
            let body = solid(&colors.alpha, 0.5, smooth);
            let ranks = ranks
                .as_ref()
                .map(|ranks| ranks.zip(&body, |rank, body| if body > 0.0 { rank } else { 0.0 }));
            let shape = |change: &dyn Fn(&Plane) -> Plane| {
                (
                    change(&body),
                    ranks.as_ref().map(|ranks| Remains::new(&change(ranks), softness, smooth)),
                )
            };
            // It reaches a little under the body, or filtering would show a gap between them.
            [
                shape(&|plane| plane.dilated(recipe.outline)),
                shape(&|plane| if smooth { plane.eroded(2) } else { plane.clone() }),
            ]
        });
        Self {
            colors,
            remains: ranks.map(|ranks| Remains::new(&ranks, softness, smooth)),
            edge,
            outline,
        }
    }

    /// `row` starts at the pixel `[x, y]`.
    pub fn paint(&self, layer: Layer, gone: f32, [x, y]: [usize; 2], row: &mut [[u8; 4]]) {
        let left = |alpha: &Plane, remains: &Option<Remains>, gone: f32| {
            let mut alphas = alpha.row(y).to_vec();
            Remains::apply(remains.as_ref(), gone, y, &mut alphas);
            alphas
        };
        let body = |gone| left(&self.colors.alpha, &self.remains, gone);
        let (outer, inner) = match (layer, &self.outline) {
            (Layer::Outline, Some([outer, inner])) => {
                (left(&outer.0, &outer.1, gone), left(&inner.0, &inner.1, gone))
            }
            // The edge grows from nothing, so that a whole sprite has none.
            (Layer::Edge, _) => (body(gone), body(gone + self.edge.min(3.0 * gone))),
            _ => {
                let colors = &self.colors.rgb[y * self.colors.alpha.width + x..];
                for ((pixel, [red, green, blue]), alpha) in
                    row.iter_mut().zip(colors).zip(&body(gone)[x..])
                {
                    *pixel = [*red, *green, *blue, (alpha * 255.0 + 0.5) as u8];
                }
                return;
            }
        };
        for ((pixel, outer), inner) in row.iter_mut().zip(&outer[x..]).zip(&inner[x..]) {
            *pixel = [255, 255, 255, ((outer - inner) * 255.0 + 0.5) as u8];
        }
    }
}
