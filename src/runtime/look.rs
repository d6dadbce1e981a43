//! Size, rotation, colour and frame at an age.

use super::Images;
use super::block::{Block, Times};
use super::life::{Draw, Life, OverLife, Varying};
use super::scene::Scene;
use super::shatter::Mosaic;
use super::stepper::Steps;
use super::text::Lettering;
use super::texture::{Builtin, Texture};
use super::view::View;
use crate::ballistics::Motion;
use crate::effect::{ColorRange, Emitter, FirstFrame, Flipbook, Image, Pick, Space, Sprite};
use crate::math::random::Property;
use crate::math::{
    LANES, Lanes, Mask, Range, Reading, Rgb, RgbRamp, Row, Ticks, Vec2, clamp, floor, lanes, lerp,
    max, min, trig, wide,
};
use crate::schema::{At, Problem};
use fearless_simd::Simd;
use std::hint::cold_path;
use std::sync::Arc;

/// A stuck particle's swings a second, and how fast they fade.
const QUIVER_HERTZ: f32 = 9.0;
const QUIVER_DECAY: f32 = 6.0;

#[repr(align(64))]
pub struct Looks {
    pub width: Lanes,
    pub height: Lanes,
    /// How much longer than `width` its speed makes the sprite.
    pub stretch: Lanes,
    pub degrees: Lanes,
    /// Red, green, blue and alpha.
    pub color: [Lanes; 4],
}

/// What is drawn for a particle.
#[derive(Debug)]
pub enum Figure {
    Sprite,
    Label(Lettering),
    Piece(Mosaic),
}

impl Figure {
    fn new(
        emitter: &Emitter,
        aspect: f32,
        seed: u64,
        images: &mut Images,
    ) -> Result<Self, Problem> {
        match (&emitter.text, &emitter.shatter) {
            (None, None) => Ok(Self::Sprite),
            (Some(text), None) => Lettering::new(text, images).map(Self::Label).at("text"),
            (None, Some(shatter)) => {
                let (width, pivot) = (emitter.size.start.at(0.5).max(0.1), emitter.sprite.pivot);
                let height = emitter.size.height.map_or(width * f64::from(aspect), |h| h.at(0.5));
                let size = kurbo::Size::new(width, height.max(0.1));
                let corner = (-pivot.x * size.width, -pivot.y * size.height);
                Ok(Self::Piece(Mosaic::new(
                    shatter,
                    kurbo::Rect::from_origin_size(corner, size),
                    seed,
                )))
            }
            _ => Err(Problem::new("text cannot be shattered")).at("shatter"),
        }
    }
}

#[derive(Debug)]
pub struct Look {
    pub figure: Figure,
    pub sprite: Sprite,
    pub texture: Arc<Texture>,
    pub flipbook: Option<Flipbook>,
    /// From the pivot to the middle of a sprite, in its own sizes. Labels and pieces see to their own.
    pub to_middle: Vec2,
    /// Nothing but its pose at birth moves a sprite from where its particle is.
    pub is_plain: bool,
    pub follows_motion: bool,
    /// A frame's height over its width.
    aspect: f32,
    delay_curves: bool,
    size: Varying,
    height: Option<(Draw, Varying)>,
    rotation: Varying,
    spin: Draw,
    quiver: f32,
    alpha: Varying,
    /// The start and the end, unless they are white.
    color: Option<(ColorRange, Option<ColorRange>)>,
    gradient: RgbRamp,
    other_gradient: Option<RgbRamp>,
    color_period: Option<f64>,
    palette: Vec<Rgb>,
    pick: Pick,
}

impl Look {
    pub fn new(emitter: &Emitter, seed: u64, images: &mut Images) -> Result<Self, Problem> {
        let Emitter { size, rotation, alpha, color, sprite, .. } = emitter;
        let texture = images.get(&sprite.image).at("image").at("sprite")?;
        let flipbook = sprite.flipbook.clone().or_else(|| match &sprite.image {
            Image::Builtin(name) => Builtin::named(name).ok()?.flipbook(),
            Image::File(_) => None,
        });
        let [columns, rows] = grid(flipbook.as_ref());
        let [width, height] = texture.size();
        macro_rules! over_life {
            ($value:ident, $property:ident, $bounds:expr, $unit:expr) => {
                OverLife {
                    start: $value.start,
                    end: $value.end,
                    curves: [&$value.over_life, &$value.or_over_life],
                    period: $value.period,
                    property: Property::$property,
                    bounds: $bounds,
                    unit: $unit,
                }
            };
        }
        let sizes = || over_life!(size, SIZE, (0.0, f64::MAX), 1.0);
        // A height of its own keeps the width's proportion to its start, and has the same curves.
        let growth =
            OverLife { start: if size.end.is_some() { size.start } else { Range::ONE }, ..sizes() };
        let aspect = (height as f32 / rows as f32) / (width as f32 / columns as f32);
        let figure = Figure::new(emitter, aspect, seed, images)?;
        let to_middle = match figure {
            Figure::Sprite => Vec2::new(0.5, 0.5) - sprite.pivot.narrow(),
            _ => Vec2::ZERO,
        };
        let is_moved =
            to_middle != Vec2::ZERO || sprite.snap > 0.0 || emitter.space == Space::Local;
        Ok(Self {
            figure,
            to_middle,
            is_plain: !is_moved,
            follows_motion: rotation.face_motion || sprite.stretch > 0.0,
            sprite: sprite.clone(),
            aspect: if emitter.text.is_some() { 1.0 } else { aspect },
            texture,
            flipbook,
            delay_curves: emitter.timing.delay_curves,
            size: Varying::new(sizes()),
            height: size
                .height
                .map(|height| (Draw::new(height, Property::HEIGHT), Varying::new(growth))),
            rotation: Varying::new(over_life!(rotation, ROTATION, (f64::MIN, f64::MAX), 1.0)),
            spin: Draw::new(rotation.spin, Property::SPIN),
            quiver: emitter.collision.as_ref().map_or(0.0, |collision| collision.quiver as f32),
            alpha: Varying::new(over_life!(alpha, ALPHA, (0.0, 1.0), 255.0)),
            color: Some((color.start.clone(), color.end.clone()))
                .filter(|ends| !matches!(ends, (ColorRange::One(Rgb::WHITE), None))),
            gradient: RgbRamp::new(&color.over_life).unwrap_or_else(RgbRamp::white),
            other_gradient: RgbRamp::new(&color.or_over_life),
            color_period: color.period,
            palette: color.palette.to_vec(),
            pick: color.pick,
        })
    }

    pub fn grid(&self) -> [u32; 2] {
        grid(self.flipbook.as_ref())
    }

    /// Gives new particles their colour from the palette.
    pub fn paint(&self, block: &mut Block, fresh: Mask, scene: &Scene) {
        let colors = self.palette.len();
        for i in fresh.iter().filter(|_| colors > 0) {
            let launch = &block.launch;
            let place = match self.pick {
                Pick::Random => floor(Property::COLOR.part(3).draw(launch.key[i]) * colors as f32),
                Pick::Index => {
                    launch.index[i] / max(launch.count[i] - 1.0, 1.0) * (colors - 1) as f32
                }
                Pick::BirthTime(period) => {
                    let period = Ticks::from_seconds(period);
                    scene.wrapped(block.birth[i]).split(period).1.fraction_of(period) as f32
                        * colors as f32
                }
            };
            let color = |step: usize| self.palette[(place as usize + step) % colors].fractions();
            let (from, to) = (color(0), color(1));
            block.tint.multiply(i, [0, 1, 2].map(|n| lerp(from[n], to[n], place - floor(place))));
        }
    }

    pub fn at(&self, view: &View<'_>, times: &Times, motion: Option<&Motion>) -> Looks {
        let [heading, stretch] = motion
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
                stretch,
                degrees: (self.degrees(life) + Row::load(simd, &heading)).store(),
                color,
            }
        })
    }

    #[cfg_attr(fused, inline(always))]
    pub fn life<'a, S: Simd>(
        &self,
        simd: S,
        view: &'a View<'a>,
        times: Option<&'a Times>,
        age: Row<S>,
    ) -> Life<'a, S> {
        let (block, flight) = (view.block, &view.plan.flight);
        let whole = Row::load(simd, &block.launch.life);
        let share = if self.delay_curves {
            let lead = Row::load(simd, &flight.lead(&block.launch));
            ((age - lead) / (whole - lead).at_least(1e-9)).at_least(0.0)
        } else {
            age / whole.at_least(1e-9)
        };
        Life { simd, view, times, age, share: Reading::new(share.at_most(1.0)) }
    }

    /// The width and the height.
    #[cfg_attr(fused, inline(always))]
    pub fn size<S: Simd>(&self, life: &Life<'_, S>) -> [Row<S>; 2] {
        let (inherited, mut width) = (&life.view.block.size, self.size.at(life));
        let mut height = match &self.height {
            None => width * self.aspect,
            Some((height, growth)) => {
                cold_path();
                let mut height = life.draw(*height) * growth.factor(life);
                if let Some((start, now)) = growth.base(life) {
                    height =
                        height * start.pick_from(f32::MIN_POSITIVE, now / start, start.all(1.0));
                }
                height.at_least(0.0)
            }
        };
        if !inherited.is_one() {
            cold_path();
            (width, height) = (width * inherited.row(life.simd), height * inherited.row(life.simd));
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
    #[cfg_attr(fused, inline(always))]
    pub fn degrees<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let (mut spun, mut degrees) = (life.age, self.rotation.at(life));
        if self.spin.is_zero() && self.quiver == 0.0 {
            return degrees;
        }
        // Pieces turn only as they move, so that they fit together at both ends of time.
        if matches!(self.figure, Figure::Piece(_)) {
            cold_path();
            spun = Row::load(
                life.simd,
                &life.view.plan.flight.elapsed(&life.view.block.launch, &spun.store()),
            );
        }
        // A particle that has come to rest stops spinning, and one that stuck quivers.
        if let Some(steps) = &life.view.block.steps {
            let age = spun.store();
            spun = Row::load(life.simd, &lanes(|i| min(age[i], steps.settled[i])));
            if self.quiver != 0.0 {
                cold_path();
                degrees = degrees + Row::load(life.simd, &self.quivering(steps, &age));
            }
        }
        degrees + life.draw(self.spin) * spun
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
    #[cfg_attr(fused, inline(always))]
    pub fn color<S: Simd>(&self, life: &Life<'_, S>) -> [Row<S>; 4] {
        let (alpha, at) = (self.alpha.at(life), life.on_curve(self.color_period, Property::COLOR));
        let mut color = self.gradient.rows(at);
        if let Some(other) = &self.other_gradient {
            cold_path();
            color = blend(color, other.rows(at), life.random(Property::COLOR.part(1)));
        }
        if let Some((start, end)) = &self.color {
            cold_path();
            let mut base = draw_color(start, Property::COLOR, life);
            if let Some(end) = end {
                base = blend(base, draw_color(end, Property::COLOR.part(0), life), life.share.at);
            }
            color = [base[0] * color[0], base[1] * color[1], base[2] * color[2]];
        }
        if let Some(tints) = life.view.block.tint.channels() {
            cold_path();
            for (channel, tint) in color.iter_mut().zip(tints) {
                *channel = *channel * tint.row(life.simd);
            }
        }
        [color[0], color[1], color[2], alpha]
    }

    /// The cell of the flipbook.
    #[cfg_attr(fused, inline(always))]
    pub fn frame<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let Some(book) = &self.flipbook else { return life.age.all(0.0) };
        cold_path();
        let cells = book.columns.0 * book.rows.0;
        let frames = book.frames.map_or(cells, |frames| frames.0.min(cells)) as f32;
        let first = match book.first {
            FirstFrame::First => life.age.all(0.0),
            FirstFrame::Random => (life.random(Property::FRAME) * frames).floor(),
            FirstFrame::Index => life.view.block.launch.index.row(life.simd),
        };
        // The slack keeps a frame that starts exactly now from being missed by rounding.
        let frame = first
            + match book.fps {
                Some(fps) => (life.age * fps as f32 + 1e-3).floor(),
                None => (life.share.at * frames + 1e-3).floor().clamp(0.0, frames - 1.0),
            };
        (frame - (frame / frames).floor() * frames).clamp(0.0, frames - 1.0)
    }
}

fn grid(flipbook: Option<&Flipbook>) -> [u32; 2] {
    flipbook.map_or([1, 1], |book| [book.columns.0 as u32, book.rows.0 as u32])
}

#[cfg_attr(fused, inline(always))]
fn blend<S: Simd>(a: [Row<S>; 3], b: [Row<S>; 3], t: Row<S>) -> [Row<S>; 3] {
    [a[0].lerp(b[0], t), a[1].lerp(b[1], t), a[2].lerp(b[2], t)]
}

#[inline(always)]
fn plain<S: Simd>(simd: S, color: Rgb) -> [Row<S>; 3] {
    let [red, green, blue] = color.fractions();
    [Row::splat(simd, red), Row::splat(simd, green), Row::splat(simd, blue)]
}

#[cfg_attr(fused, inline(always))]
fn draw_color<S: Simd>(range: &ColorRange, property: Property, life: &Life<'_, S>) -> [Row<S>; 3] {
    match range {
        ColorRange::One(color) => plain(life.simd, *color),
        ColorRange::Between(a, b) => {
            blend(plain(life.simd, *a), plain(life.simd, *b), life.random(property))
        }
        ColorRange::Channels(ranges) => [
            life.draw(Draw::new(ranges.red, property.part(4))).clamp(0.0, 1.0),
            life.draw(Draw::new(ranges.green, property.part(5))).clamp(0.0, 1.0),
            life.draw(Draw::new(ranges.blue, property.part(6))).clamp(0.0, 1.0),
        ],
    }
}
