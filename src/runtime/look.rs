//! Size, rotation, colour and frame at an age.

use super::Images;
use super::block::{Block, Times};
use super::life::{Life, Varying};
use super::scene::Scene;
use super::shatter::Mosaic;
use super::stepper::Steps;
use super::text::Lettering;
use super::texture::{Builtin, Texture};
use super::view::View;
use crate::ballistics::Motion;
use crate::effect::{ColorRange, Emitter, FirstFrame, Flipbook, Image, Pick, Sprite};
use crate::math::random::Property;
use crate::math::{
    LANES, Lanes, Mask, Range, Reading, Rgb, RgbRamp, Row, Ticks, floor, lanes, lerp, max, min,
    trig, wide,
};
use crate::schema::{At, Problem};
use fearless_simd::Simd;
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
    /// A frame's height over its width.
    aspect: f32,
    delay_curves: bool,
    size: Varying,
    height: Option<Range>,
    rotation: Varying,
    spin: Range,
    face_motion: bool,
    quiver: f32,
    alpha: Varying,
    color: (ColorRange, Option<ColorRange>),
    gradients: [Option<RgbRamp>; 2],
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
        macro_rules! varying {
            ($value:ident, $property:ident, $bounds:expr) => {{
                let curves = [&$value.over_life, &$value.or_over_life];
                Varying::new(
                    ($value.start, $value.end),
                    curves,
                    $value.period,
                    Property::$property,
                    $bounds,
                )
            }};
        }
        let aspect = (height as f32 / rows as f32) / (width as f32 / columns as f32);
        Ok(Self {
            figure: Figure::new(emitter, aspect, seed, images)?,
            sprite: sprite.clone(),
            aspect: if emitter.text.is_some() { 1.0 } else { aspect },
            texture,
            flipbook,
            delay_curves: emitter.timing.delay_curves,
            size: varying!(size, SIZE, (0.0, f32::MAX)),
            height: size.height,
            rotation: varying!(rotation, ROTATION, (f32::MIN, f32::MAX)),
            spin: rotation.spin,
            face_motion: rotation.face_motion,
            quiver: emitter.collision.as_ref().map_or(0.0, |collision| collision.quiver as f32),
            alpha: varying!(alpha, ALPHA, (0.0, 1.0)),
            color: (color.start.clone(), color.end.clone()),
            gradients: [RgbRamp::new(&color.over_life), RgbRamp::new(&color.or_over_life)],
            color_period: color.period,
            palette: color.palette.to_vec(),
            pick: color.pick,
        })
    }

    pub fn grid(&self) -> [u32; 2] {
        grid(self.flipbook.as_ref())
    }

    #[inline(always)]
    pub fn follows_motion(&self) -> bool {
        self.face_motion || self.sprite.stretch > 0.0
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
            for (channel, column) in block.tint.iter_mut().enumerate() {
                column.set(
                    i,
                    column[i] * lerp(color(0)[channel], color(1)[channel], place - floor(place)),
                );
            }
        }
    }

    pub fn at(&self, view: &View<'_>, times: &Times, motion: Option<&Motion>) -> Looks {
        let [heading, stretch] = motion
            .filter(|_| self.follows_motion())
            .map_or([[0.0; LANES]; 2], |motion| self.facing(motion));
        wide!(simd => {
            let life = &self.life(simd, view, times, &view.ages(times));
            let ([width, height], [red, green, blue, alpha]) = (self.size(life), self.color(life, [1.0; 4]));
            Looks {
                width: width.store(),
                height: height.store(),
                stretch,
                degrees: (self.degrees(life) + Row::load(simd, &heading)).store(),
                color: [red.store(), green.store(), blue.store(), alpha.store()],
            }
        })
    }

    #[cfg_attr(fused, inline(always))]
    pub fn life<'a, S: Simd>(
        &self,
        simd: S,
        view: &View<'a>,
        times: &'a Times,
        ages: &Lanes,
    ) -> Life<'a, S> {
        let (block, flight, age) = (view.block, &view.plan.flight, Row::load(simd, ages));
        let (mut lived, mut whole) = (age, Row::load(simd, &block.launch.life));
        if self.delay_curves {
            let lead = Row::load(simd, &flight.lead(&block.launch));
            (lived, whole) = (lived - lead, whole - lead);
        }
        Life {
            simd,
            block,
            flight,
            times,
            age,
            share: Reading::new((lived / whole.at_least(1e-9)).clamp(0.0, 1.0)),
        }
    }

    /// The width and the height.
    #[cfg_attr(fused, inline(always))]
    pub fn size<S: Simd>(&self, life: &Life<'_, S>) -> [Row<S>; 2] {
        let (start, base) = self.size.base(life);
        let factor = self.size.factor(life) * life.block.size.row(life.simd);
        let width = (base * factor).at_least(0.0);
        let Some(height) = self.height else { return [width, width * self.aspect] };
        let grown = start.pick_from(f32::MIN_POSITIVE, base / start, start.all(1.0));
        [width, (life.draw(height, Property::HEIGHT) * grown * factor).at_least(0.0)]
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
        // Pieces turn only as they move, so that they fit together at both ends of time.
        if matches!(self.figure, Figure::Piece(_)) {
            spun = Row::load(life.simd, &life.flight.elapsed(&life.block.launch, &spun.store()));
        }
        // A particle that has come to rest stops spinning, and one that stuck quivers.
        if let Some(steps) = &life.block.steps {
            let age = spun.store();
            spun = Row::load(life.simd, &lanes(|i| min(age[i], steps.settled[i])));
            if self.quiver != 0.0 {
                degrees = degrees + Row::load(life.simd, &self.quivering(steps, &age));
            }
        }
        degrees + life.draw(self.spin, Property::SPIN) * spun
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

    /// Red, green, blue and alpha, each times its `gain`.
    #[cfg_attr(fused, inline(always))]
    pub fn color<S: Simd>(&self, life: &Life<'_, S>, gain: [f32; 4]) -> [Row<S>; 4] {
        let at = life.on_curve(self.color_period, Property::COLOR);
        let mut color = match &self.gradients[0] {
            Some(ramp) => ramp.rows(at),
            None => [life.age.all(1.0); 3],
        };
        if let Some(ramp) = &self.gradients[1] {
            color = blend(color, ramp.rows(at), life.random(Property::COLOR.part(1)));
        }
        if !matches!(self.color, (ColorRange::One(Rgb::WHITE), None)) {
            let mut base = draw_color(&self.color.0, Property::COLOR, life);
            if let Some(end) = &self.color.1 {
                base = blend(base, draw_color(end, Property::COLOR.part(0), life), life.share.at);
            }
            color = [base[0] * color[0], base[1] * color[1], base[2] * color[2]];
        }
        let ([red, green, blue], [r, g, b], simd) = (color, &life.block.tint, life.simd);
        let alpha = self.alpha.at(life).clamp(0.0, 1.0) * gain[3];
        [
            red * r.row_times(simd, gain[0]),
            green * g.row_times(simd, gain[1]),
            blue * b.row_times(simd, gain[2]),
            alpha,
        ]
    }

    /// The cell of the flipbook.
    #[cfg_attr(fused, inline(always))]
    pub fn frame<S: Simd>(&self, life: &Life<'_, S>) -> Row<S> {
        let Some(book) = &self.flipbook else { return life.age.all(0.0) };
        let cells = book.columns.0 * book.rows.0;
        let frames = book.frames.map_or(cells, |frames| frames.0.min(cells)) as f32;
        let first = match book.first {
            FirstFrame::First => life.age.all(0.0),
            FirstFrame::Random => (life.random(Property::FRAME) * frames).floor(),
            FirstFrame::Index => life.block.launch.index.row(life.simd),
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
            life.draw(ranges.red, property.part(4)).clamp(0.0, 1.0),
            life.draw(ranges.green, property.part(5)).clamp(0.0, 1.0),
            life.draw(ranges.blue, property.part(6)).clamp(0.0, 1.0),
        ],
    }
}
