//! Size, rotation, colour and frame at an age.

use super::Images;
use super::block::{Block, Times};
use super::scene::Scene;
use super::shatter::Mosaic;
use super::text::Lettering;
use super::texture::{Builtin, Texture};
use super::view::View;
use crate::ballistics::Motion;
use crate::effect::{ColorRange, Emitter, FirstFrame, Flipbook, Image, Pick, Sprite};
use crate::math::random::Property;
use crate::math::{
    Curve, LANES, Lanes, Mask, Ramp, Range, Rgb, RgbRamp, Ticks, clamp, floor, lanes, lerp, max,
    min, trig, wide,
};
use crate::schema::{At, Problem};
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
    pub frame: Lanes,
}

/// How far through their lives a block's particles are.
struct Life<'a> {
    block: &'a Block,
    times: &'a Times,
    share: Lanes,
}

impl Life<'_> {
    /// Where to read a curve: along the life, or round its period from a random phase.
    #[inline(always)]
    fn on_curve(&self, period: Option<f64>, property: Property) -> Lanes {
        match period {
            None => self.share,
            Some(period) => self.round(period, property),
        }
    }

    fn round(&self, period: f64, property: Property) -> Lanes {
        wide!({
            let phase = property.part(2).draw_all(&self.block.launch.key);
            let laps = |i: usize| (self.times[i] - self.block.birth[i]).seconds() / period;
            lanes(|i| (laps(i) + f64::from(phase[i])).fract() as f32)
        })
    }

    /// A random place between two curves' values.
    fn between(&self, first: &Lanes, second: &Lanes, property: Property) -> Lanes {
        wide!({
            let mix = property.part(1).draw_all(&self.block.launch.key);
            lanes(|i| lerp(first[i], second[i], mix[i]))
        })
    }
}

/// lerp(start, end, life) × curve.
#[derive(Debug)]
struct Varying {
    start: Range,
    end: Option<Range>,
    curves: [Option<Ramp>; 2],
    period: Option<f64>,
    property: Property,
    /// What a drawn start or end is kept inside.
    bounds: (f32, f32),
}

impl Varying {
    #[inline(always)]
    fn draw(&self, range: Range, property: Property, life: &Life<'_>) -> Lanes {
        let drawn = range.draw(property, &life.block.launch.key);
        lanes(|i| clamp(drawn[i], self.bounds.0, self.bounds.1))
    }

    #[inline(always)]
    fn base(&self, life: &Life<'_>) -> Lanes {
        let start = self.draw(self.start, self.property, life);
        let Some(end) = self.end else { return start };
        let end = self.draw(end, self.property.part(0), life);
        lanes(|i| lerp(start[i], end[i], life.share[i]))
    }

    /// What the curves multiply the base by.
    #[inline(always)]
    fn factor(&self, life: &Life<'_>) -> Lanes {
        let at = life.on_curve(self.period, self.property);
        let first = match &self.curves[0] {
            Some(ramp) => ramp.eval(&at),
            None => [1.0; LANES],
        };
        match &self.curves[1] {
            Some(ramp) => life.between(&first, &wide!(ramp.eval(&at)), self.property),
            None => first,
        }
    }

    #[inline(always)]
    fn at(&self, life: &Life<'_>) -> Lanes {
        let (base, factor) = (self.base(life), self.factor(life));
        lanes(|i| base[i] * factor[i])
    }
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
        let varying =
            |ends: (Range, Option<Range>), curves: [&Curve; 2], period, property, bounds| {
                let curves = curves.map(|curve| Ramp::new(curve));
                Varying { start: ends.0, end: ends.1, curves, period, property, bounds }
            };
        macro_rules! varying {
            ($value:ident, $property:ident, $bounds:expr) => {{
                let curves = [&$value.over_life, &$value.or_over_life];
                varying(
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
        wide!({
            let (block, launch) = (view.block, &view.block.launch);
            let age = view.ages(times);
            let lead = if self.delay_curves { view.plan.flight.lead(launch) } else { [0.0; LANES] };
            let share = |i: usize| (age[i] - lead[i]) / max(launch.life[i] - lead[i], 1e-9);
            let life = Life { block, times, share: lanes(|i| clamp(share(i), 0.0, 1.0)) };

            let (base, factor, inherited) =
                (self.size.base(&life), self.size.factor(&life), block.size.all());
            let sized = |i: usize, base: f32| max(base * factor[i] * inherited[i], 0.0);
            let width = lanes(|i| sized(i, base[i]));
            let height = match self.height {
                None => lanes(|i| width[i] * self.aspect),
                Some(height) => {
                    let height = height.draw(Property::HEIGHT, &launch.key);
                    let start = self.size.draw(self.size.start, Property::SIZE, &life);
                    lanes(|i| {
                        sized(i, height[i] * if start[i] > 0.0 { base[i] / start[i] } else { 1.0 })
                    })
                }
            };

            // Pieces turn only as they move, so that they fit together at both ends of time.
            let is_piece = matches!(self.figure, Figure::Piece(_));
            let mut degrees = self.turned(
                &life,
                &if is_piece { view.plan.flight.elapsed(launch, &age) } else { age },
            );
            let mut stretch = [0.0; LANES];
            if let Some(motion) = motion.filter(|_| self.follows_motion()) {
                degrees = lanes(
                    #[inline(always)]
                    |i| degrees[i] + motion.heading.get(i).degrees(),
                );
                stretch = lanes(|i| motion.velocity.get(i).length() * self.sprite.stretch as f32);
            }
            let ([red, green, blue], alpha) = (self.colored(&life), self.alpha.at(&life));
            let color = [red, green, blue, lanes(|i| clamp(alpha[i], 0.0, 1.0))];
            Looks { width, height, stretch, degrees, color, frame: self.frame(&life, &age) }
        })
    }

    #[inline(always)]
    fn turned(&self, life: &Life<'_>, age: &Lanes) -> Lanes {
        let degrees = self.rotation.at(life);
        let spin = self.spin.draw(Property::SPIN, &life.block.launch.key);
        let Some(steps) = &life.block.steps else {
            return lanes(|i| degrees[i] + spin[i] * age[i]);
        };
        // A particle that has come to rest stops spinning, and one that stuck quivers.
        let mut degrees = lanes(|i| degrees[i] + spin[i] * min(age[i], steps.settled[i]));
        for i in (steps.stuck & life.block.used()).iter().filter(|_| self.quiver != 0.0) {
            let still = max(age[i] - steps.settled[i], 0.0);
            let swing =
                trig::exp(-QUIVER_DECAY * still) * trig::sin_cos(360.0 * QUIVER_HERTZ * still).0;
            degrees[i] += self.quiver * swing;
        }
        degrees
    }

    #[inline(always)]
    fn colored(&self, life: &Life<'_>) -> [Lanes; 3] {
        let at = life.on_curve(self.color_period, Property::COLOR);
        let mut color = match &self.gradients[0] {
            Some(ramp) => ramp.eval(&at),
            None => [[1.0; LANES]; 3],
        };
        if let Some(ramp) = &self.gradients[1] {
            for (first, second) in color.iter_mut().zip(&wide!(ramp.eval(&at))) {
                *first = life.between(first, second, Property::COLOR);
            }
        }
        let base = match &self.color {
            (ColorRange::One(Rgb::WHITE), None) => None,
            _ => Some(self.base_color(life)),
        };
        for (channel, (color, tint)) in color.iter_mut().zip(&life.block.tint).enumerate() {
            if let Some(base) = &base {
                *color = lanes(|i| base[channel][i] * color[i]);
            }
            let tint = tint.all();
            *color = lanes(|i| color[i] * tint[i]);
        }
        color
    }

    /// Between the start colour and the end colour.
    fn base_color(&self, life: &Life<'_>) -> [Lanes; 3] {
        wide!({
            let keys = &life.block.launch.key;
            let mut color = draw_color(&self.color.0, Property::COLOR, keys);
            if let Some(end) = &self.color.1 {
                for (start, end) in
                    color.iter_mut().zip(draw_color(end, Property::COLOR.part(0), keys))
                {
                    *start = lanes(|i| lerp(start[i], end[i], life.share[i]));
                }
            }
            color
        })
    }

    #[inline(always)]
    fn frame(&self, life: &Life<'_>, age: &Lanes) -> Lanes {
        let Some(book) = &self.flipbook else { return [0.0; LANES] };
        let cells = book.columns.0 * book.rows.0;
        let frames = book.frames.map_or(cells, |frames| frames.0.min(cells)) as f32;
        let launch = &life.block.launch;
        let first = match book.first {
            FirstFrame::First => [0.0; LANES],
            FirstFrame::Random => lanes(|i| floor(Property::FRAME.draw(launch.key[i]) * frames)),
            FirstFrame::Index => launch.index.all(),
        };
        // The slack keeps a frame that starts exactly now from being missed by rounding.
        let played = match book.fps {
            Some(fps) => lanes(|i| floor(age[i] * fps as f32 + 1e-3)),
            None => lanes(|i| min(floor(life.share[i] * frames + 1e-3), frames - 1.0)),
        };
        lanes(|i| {
            let frame = first[i] + played[i];
            clamp(frame - frames * floor(frame / frames), 0.0, frames - 1.0)
        })
    }
}

fn grid(flipbook: Option<&Flipbook>) -> [u32; 2] {
    flipbook.map_or([1, 1], |book| [book.columns.0 as u32, book.rows.0 as u32])
}

#[inline(always)]
fn draw_color(range: &ColorRange, property: Property, keys: &[u32; LANES]) -> [Lanes; 3] {
    let mut color = [[0.0; LANES]; 3];
    match range {
        ColorRange::One(one) => {
            color.iter_mut().zip(one.fractions()).for_each(|(out, one)| *out = [one; LANES])
        }
        ColorRange::Between(a, b) => {
            let (a, b, mix) = (a.fractions(), b.fractions(), property.draw_all(keys));
            for (channel, out) in color.iter_mut().enumerate() {
                *out = lanes(|i| lerp(a[channel], b[channel], mix[i]));
            }
        }
        ColorRange::Channels(ranges) => {
            for (out, (part, range)) in
                color.iter_mut().zip([(4, ranges.red), (5, ranges.green), (6, ranges.blue)])
            {
                let drawn = range.draw(property.part(part), keys);
                *out = lanes(|i| clamp(drawn[i], 0.0, 1.0));
            }
        }
    }
    color
}
