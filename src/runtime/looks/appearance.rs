//! Size, rotation, colour and frame at an age.

use super::over_life::Life;
use crate::ballistics::Motion;
use crate::effect::{ColorRange, FirstFrame, Pick};
use crate::math::random::Property;
use crate::math::{Ticks, clamp, floor, lerp, max, trig};
use crate::runtime::compiled::{CompiledLook, CompiledRange, DrawnAs};
use crate::runtime::motion::View;
use crate::runtime::store::{Block, Scene, Steps};
use crate::simd::{LANES, Lanes, Mask, PointRow, Row, Times, lanes, wide};
use crate::values::{CurveInput, Rgb};
use fearless_simd::Simd;
use std::hint::cold_path;

/// A stuck particle's swings a second, and how fast they fade.
const QUIVER_HERTZ: f32 = 9.0;
const QUIVER_DECAY: f32 = 6.0;

#[repr(align(64))]
pub struct Looks {
    pub width: Lanes,
    pub height: Lanes,

    pub degrees: Lanes,
    /// Red, green, blue and alpha.
    pub color: [Lanes; 4],
}

impl CompiledLook {
    /// Gives new particles their colour from the palette.
    /// `repetition` is asked for a repeat and a lane.
    pub fn paint(
        &self,
        block: &mut Block,
        fresh: Mask,
        scene: &Scene,
        repetition: impl Fn(usize, usize) -> i64,
    ) {
        let colors = self.palette.len();
        if colors == 0 {
            return;
        }
        for i in fresh.iter() {
            let launch = &block.launch;
            let place = match self.pick {
                Pick::Random => floor(Property::COLOR.part(3).pick(launch.key[i]) * colors as f32),
                Pick::Index => {
                    launch.index[i] / max(launch.count[i] - 1.0, 1.0) * (colors - 1) as f32
                }
                Pick::Repeat(repeat) => repetition((repeat.0 as usize).saturating_sub(1), i)
                    .rem_euclid(colors as i64) as f32,
                Pick::BirthTime(period) => {
                    let period = Ticks::from_seconds(period);
                    scene.wrapped(block.birth[i]).split(period).1.fraction_of(period) as f32
                        * colors as f32
                }
            };
            let color = |step: usize| self.palette[(place as usize + step) % colors].fractions();
            let from = color(0);
            let to = color(1);
            block.tint.multiply(i, [0, 1, 2].map(|n| lerp(from[n], to[n], place - floor(place))));
        }
    }

    pub fn at(&self, view: &View<'_>, times: &Times, motion: Option<&Motion>) -> Looks {
        let [heading, _] = motion
            .filter(|_| self.follows_motion)
            .map_or([[0.0; LANES]; 2], |motion| self.facing(motion));
        wide!(simd => {
            let life = &self.life(simd, view, Some(times), Row::load(simd, &view.ages(times)));
            let ([width, height], mut color) = (self.size(life), [[0.0; LANES]; 4]);
            for (out, channel) in color.iter_mut().zip(self.color(life)) {
                *out = (channel / 255.0).store();
            }
            // A curve's sum can round to just past its keys.
            color[3] = lanes(|i| clamp(color[3][i], 0.0, 1.0));
            Looks {
                width: width.at_least(0.0).store(),
                height: height.at_least(0.0).store(),
                degrees: (self.degrees(life) + Row::load(simd, &heading)).store(),
                color,
            }
        })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn life<'a, S: Simd>(
        &self,
        simd: S,
        view: &'a View<'a>,
        times: Option<&'a Times>,
        age: Row<S>,
    ) -> Life<'a, S> {
        let block = view.block;
        let flight = &view.emitter.flight;
        let whole = Row::load(simd, &block.launch.life);
        let share = if self.delay_curves {
            let delay = Row::load(simd, &flight.delay(&block.launch));
            ((age - delay) / (whole - delay).at_least(1e-9)).at_least(0.0)
        } else {
            age / whole.at_least(1e-9)
        };
        Life { simd, view, times, age, share: CurveInput::new(share.at_most(1.0)) }
    }

    /// The width and the height.
    #[cfg_attr(roomy, inline(always))]
    pub fn size<S: Simd>(&self, life: &Life<'_, S>) -> [Row<S>; 2] {
        let inherited = &life.view.block.size;
        let mut width = self.size.at(life);
        let mut height = match &self.height {
            None => width * self.aspect,
            Some((None, growth)) => {
                cold_path();
                growth.at(life) * self.aspect
            }
            Some((Some(height), growth)) => {
                cold_path();
                let mut height = life.pick(*height) * growth.factor(life);
                if let Some((start, now)) = growth.base(life) {
                    height =
                        height * start.select_from(f32::MIN_POSITIVE, now / start, start.all(1.0));
                }
                height.at_least(0.0)
            }
        };
        if !inherited.is_one() {
            cold_path();
            width = width * inherited.row(life.simd);
            height = height * inherited.row(life.simd);
        }
        if self.has_size_factors {
            cold_path();
            let mut size = PointRow(width, height).store();
            life.view.drive_size(life.times, &mut size);
            PointRow(width, height) = PointRow::load(life.simd, &size);
        }
        [width, height]
    }

    /// The degrees that its motion turns a sprite by, and how much longer it makes it.
    pub fn facing(&self, motion: &Motion) -> [Lanes; 2] {
        wide!([
            lanes(
                #[inline(always)]
                |i| motion.heading.get(i).degrees()
            ),
            lanes(|i| motion.velocity.get(i).length() * self.sprite.stretch as f32),
        ])
    }

    /// Apart from its [`facing`](Self::facing).
    #[cfg_attr(roomy, inline(always))]
    pub fn degrees<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let mut spun = life.age;
        let mut degrees = self.rotation.at(life);
        if self.spin.is_zero() && self.quiver == 0.0 {
            return degrees;
        }
        // Pieces turn only as they move, so that they fit together at both ends of time.
        if matches!(self.drawn_as, DrawnAs::Piece(_)) {
            cold_path();
            spun = Row::load(
                life.simd,
                &life.view.emitter.flight.elapsed(&life.view.block.launch, &spun.store()),
            );
        }
        // A particle that has come to rest stops spinning, and one that stuck quivers.
        if let Some(steps) = &life.view.block.steps {
            if self.quiver != 0.0 {
                cold_path();
                degrees = degrees + Row::load(life.simd, &self.quivering(steps, &spun.store()));
            }
            spun = Row::load(life.simd, &steps.settled).min(spun);
        }
        let turned = life.pick(self.spin) * spun;
        if life.view.is_old() && !matches!(self.drawn_as, DrawnAs::Piece(_)) {
            cold_path();
            let spin = life.pick(self.spin).store();
            return degrees + Row::load(life.simd, &life.laps_of_old(&spin, 360.0, turned.store()));
        }
        degrees + turned
    }

    fn quivering(&self, steps: &Steps, age: &Lanes) -> Lanes {
        let mut degrees = [0.0; LANES];
        for i in steps.stuck.iter() {
            let still = max(age[i] - steps.settled[i], 0.0);
            degrees[i] = self.quiver
                * trig::exp(-QUIVER_DECAY * still)
                * trig::sin_cos(360.0 * QUIVER_HERTZ * still).0;
        }
        degrees
    }

    /// Red, green, blue and alpha, from 0 to 255 unless the block is tinted.
    #[cfg_attr(roomy, inline(always))]
    pub fn color<S: Simd>(&self, life: &Life<'_, S>) -> [Row<S>; 4] {
        let alpha = self.alpha.at(life);
        let at = life.on_curve(self.color_period, Property::COLOR);
        let mut color = self.gradient.rows(at);
        if let Some(other) = &self.other_gradient {
            cold_path();
            color = blend(color, other.rows(at), life.random(Property::COLOR.part(1)));
        }
        if let Some((start, end)) = &self.color {
            cold_path();
            let mut base = pick_color(start, Property::COLOR, life);
            if let Some(end) = end {
                base = blend(base, pick_color(end, Property::COLOR.part(0), life), life.share.at);
            }
            color = [base[0] * color[0], base[1] * color[1], base[2] * color[2]];
        }
        if let Some(tints) = life.view.block.tint.channels() {
            cold_path();
            for (channel, tint) in color.iter_mut().zip(tints) {
                *channel = *channel * tint.row(life.simd);
            }
        }
        if self.has_color_factors {
            cold_path();
            if let Some([red, green, blue]) = life.view.even_tint() {
                return [color[0] * red, color[1] * green, color[2] * blue, alpha];
            }
            let mut driven = [color[0].store(), color[1].store(), color[2].store(), alpha.store()];
            life.view.drive_color(life.times, &mut driven);
            let [red, green, blue, alpha] = &driven;
            let simd = life.simd;
            return [
                Row::load(simd, red),
                Row::load(simd, green),
                Row::load(simd, blue),
                Row::load(simd, alpha),
            ];
        }
        [color[0], color[1], color[2], alpha]
    }

    /// The cell of the texture.
    #[cfg_attr(optimised, inline(always))]
    pub fn frame<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let place = self.place_in_flipbook(life);
        let Some(sheet) = &self.sheet else { return place };
        cold_path();
        Row::load(
            life.simd,
            &sheet.cells(&place.store(), &life.share.at.store(), &life.view.block.launch.key),
        )
    }

    /// It counts the cells that a baked sheet has between two frames too.
    #[cfg_attr(roomy, inline(always))]
    fn place_in_flipbook<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let Some(book) = &self.flipbook else { return life.age.all(0.0) };
        cold_path();
        let frames = book.frame_count() as f32;
        let betweens = self.sheet.as_ref().map_or(1.0, |sheet| sheet.betweens as f32);
        let first = match book.first {
            FirstFrame::First => life.age.all(0.0),
            FirstFrame::Random => (life.random(Property::FRAME) * frames).floor(),
            FirstFrame::Index => life.view.block.launch.index.row(life.simd),
        };
        let first = first * betweens;
        let frames = frames * betweens;
        let last = frames - if book.follows_life() { 1.0 } else { betweens };
        // The slack keeps a frame that starts exactly now from being missed by rounding.
        let frame = first
            + match book.fps.map(|fps| fps * f64::from(betweens)) {
                Some(fps) if life.view.is_old() => {
                    let played = life.laps_of_old(
                        &[fps as f32; LANES],
                        frames,
                        (life.age * fps as f32).store(),
                    );
                    (Row::load(life.simd, &played) + 1e-3).floor()
                }
                Some(fps) => (life.age * fps as f32 + 1e-3).floor(),
                None => (life.share.at * frames + 1e-3).floor().clamp(0.0, last),
            };
        (frame - (frame / frames).floor() * frames).clamp(0.0, frames - 1.0)
    }
}

#[cfg_attr(optimised, inline(always))]
fn blend<S: Simd>(a: [Row<S>; 3], b: [Row<S>; 3], t: Row<S>) -> [Row<S>; 3] {
    [a[0].lerp(b[0], t), a[1].lerp(b[1], t), a[2].lerp(b[2], t)]
}

#[inline(always)]
fn plain<S: Simd>(simd: S, color: Rgb) -> [Row<S>; 3] {
    let [red, green, blue] = color.fractions();
    [Row::splat(simd, red), Row::splat(simd, green), Row::splat(simd, blue)]
}

#[cfg_attr(roomy, inline(always))]
fn pick_color<S: Simd>(range: &ColorRange, property: Property, life: &Life<'_, S>) -> [Row<S>; 3] {
    match range {
        ColorRange::One(color) => plain(life.simd, *color),
        ColorRange::Between(a, b) => {
            blend(plain(life.simd, *a), plain(life.simd, *b), life.random(property))
        }
        ColorRange::Channels(ranges) => [
            life.pick(CompiledRange::new(ranges.red, property.part(4))).clamp(0.0, 1.0),
            life.pick(CompiledRange::new(ranges.green, property.part(5))).clamp(0.0, 1.0),
            life.pick(CompiledRange::new(ranges.blue, property.part(6))).clamp(0.0, 1.0),
        ],
    }
}
