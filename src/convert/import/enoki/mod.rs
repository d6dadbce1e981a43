//! bevy_enoki's `.particle.ron`. Its y points up, and its colours are linear.

mod ease;

use super::{Draft, FRAME, Notes, about, disc, fit};
use crate::ballistics::{Ballistic, Direction, Law, Polar, Travel};
use crate::convert::tidy;
use crate::effect::{Attractor, Burst, ColorRange, Forces, Image, Shape, Space};
use crate::message::{Message, message};
use crate::schema::{List, Whole, limits};
use crate::values::{Key, Range, Rgb, Stop, Xy};
use ease::Ease;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::f64::consts::PI;

/// Far more than any effect needs. RON's untyped reader takes seconds over a larger file.
const MAX_BYTES: usize = 256 << 10;
/// Half a turn in a frame, in degrees a second. Anything faster looks like a slower spin.
const MAX_SPIN: f64 = 180.0 / FRAME;
const FIELDS: &str = "spawn_rate spawn_amount emission_shape lifetime direction linear_speed \
    linear_acceleration linear_damp angular_speed angular_acceleration angular_damp \
    gravity_direction gravity_speed scale color scale_curve color_curve attractors \
    relative_positioning";

/// A value, and the share of it that it varies by. A vector turns by that share of 180°.
type Random<T = f64> = Option<(T, f64)>;

#[derive(Deserialize)]
#[serde(rename = "Particle2dEffect")]
struct File {
    spawn_rate: f64,
    spawn_amount: Whole,
    emission_shape: EmissionShape,
    lifetime: (f64, f64),
    direction: Random<Xy>,
    linear_speed: Random,
    linear_acceleration: Random,
    linear_damp: Random,
    angular_speed: Random,
    angular_acceleration: Random,
    angular_damp: Random,
    gravity_direction: Random<Xy>,
    gravity_speed: Random,
    scale: Random,
    color: Option<LinearRgba>,
    scale_curve: Option<MultiCurve<f64>>,
    color_curve: Option<MultiCurve<LinearRgba>>,
    attractors: Option<List<Pull, { limits::ATTRACTORS }>>,
    relative_positioning: Option<bool>,
}

#[derive(Deserialize)]
enum EmissionShape {
    Point,
    Circle(f64),
}

#[derive(Clone, Copy, Deserialize)]
struct LinearRgba {
    red: f64,
    green: f64,
    blue: f64,
    alpha: f64,
}

#[derive(Deserialize)]
#[serde(rename = "Attractor")]
struct Pull {
    position: Xy,
    strength: f64,
    min_distance: f64,
}

/// A point's easing shapes the segment that ends at it.
#[derive(Deserialize)]
struct MultiCurve<T> {
    points: List<(T, f64, Option<Ease>), { limits::KEYS }>,
}

impl<T: Copy> MultiCurve<T> {
    /// `None` if it has no points.
    fn function<const N: usize>(
        &self,
        channels: fn(T) -> [f64; N],
    ) -> Option<impl Fn(f64) -> [f64; N]> {
        let mut points = self.points.to_vec();
        points.sort_by(|a, b| a.1.total_cmp(&b.1));
        let last = points.len().checked_sub(1)?;
        Some(move |at: f64| {
            let next = points.partition_point(|point| point.1 <= at);
            let from = points[next.saturating_sub(1)];
            let to = points[next.min(last)];
            let share = if to.1 > from.1 { (at - from.1) / (to.1 - from.1) } else { 0.0 };
            let share = to.2.unwrap_or(Ease::Linear).at(share);
            let from = channels(from.0);
            let to = channels(to.0);
            std::array::from_fn(|c| from[c] + (to[c] - from[c]) * share)
        })
    }
}

pub fn read(text: &str, name: &str) -> Result<Draft, Message> {
    if text.len() > MAX_BYTES {
        return Err(message!("it is larger than the limit of {} KiB", MAX_BYTES >> 10));
    }
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let explain = |error: ron::error::SpannedError| {
        message!("line {}, column {}: {}", error.span.start.line, error.span.start.col, error.code)
    };
    let fields = options.from_str::<ron::Value>(text).map_err(explain)?;
    let fields: BTreeMap<String, IgnoredAny> =
        fields.into_rust().map_err(|_| message!("expected named fields in round brackets"))?;
    if fields.contains_key("emitters") {
        return Err(message!("this is an Arcspark preset already, so it needs no import"));
    }
    let file: File = options.from_str(text).map_err(explain)?;
    let mut effect = Draft::new(name, &Notes::default());
    file.births(&mut effect);
    file.motion(&mut effect);
    file.spin(&mut effect);
    file.size(&mut effect);
    file.color(&mut effect);
    effect.emitter().sprite.image = Image::Builtin("square".into());
    effect
        .notes
        .add(message!("bevy_enoki sets the texture in code, so the particles are plain squares"));
    let is_unknown = |key: &&str| !FIELDS.split_whitespace().any(|known| known == *key);
    effect.notes.all_ignored(fields.keys().map(String::as_str).filter(is_unknown));
    Ok(effect)
}

fn spread(value: Random) -> Range {
    let (middle, share) = value.unwrap_or_default();
    about(middle, middle * share)
}

/// `degrees` a second, give or take a share of that.
fn visible_spin(degrees: f64, share: f64, effect: &mut Draft) -> Range {
    let Range(low, high) = spread(Some((degrees, share)));
    let excess = (low.abs().max(high.abs()) / MAX_SPIN).max(1.0);
    if excess > 1.0 {
        effect.notes.add(message!("angular_speed is slowed to at most half a turn in a frame"));
    }
    Range(tidy(low / excess), tidy(high / excess))
}

impl File {
    fn births(&self, effect: &mut Draft) {
        let lifetime = spread(Some(self.lifetime));
        let mut burst = Burst { count: self.spawn_amount, ..Burst::default() };
        // A `OneShot` waits one `spawn_rate` for its burst, so its file gives none.
        effect.preset.looping = self.spawn_rate > 0.0;
        if effect.preset.looping {
            // It fires at most once a frame.
            burst.interval = self.spawn_rate.max(FRAME);
            let cycles = (2.0 / burst.interval).round().max(1.0);
            effect.preset.duration = (cycles * burst.interval * 1e9).round() / 1e9;
            burst.cycles = Whole(cycles as u64);
        } else {
            effect.preset.duration = lifetime.1.max(FRAME);
            effect.notes.add(message!(
                "spawn_rate is 0, so it is taken for a OneShot; without that, bevy_enoki fires in \
                 every frame"
            ));
        }
        let emitter = effect.emitter();
        emitter.emission.bursts.push(burst);
        emitter.lifetime = Range(lifetime.0.max(0.0), lifetime.1.max(0.0));
        if self.relative_positioning == Some(true) {
            emitter.space = Space::Local;
        }
        if let EmissionShape::Circle(radius) = self.emission_shape {
            emitter.shape = Shape::Circle(disc::with_even_distances(Range(0.0, radius)));
        }
    }

    /// The mean factor on a velocity over life, which grows at (gain − damping) × life a second.
    fn pace(&self, gain: Random, damping: Random) -> Option<impl Fn(f64) -> f64> {
        const DRAWS: u32 = 16;
        const MAX_EXPONENT: f64 = 7.0;
        let gain = spread(gain);
        let damping = spread(damping);
        let life = self.lifetime.0;
        let rates = Range(gain.0 - damping.1, gain.1 - damping.0);
        (rates != Range::ZERO).then_some(move |at: f64| {
            let rate = |n: u32| rates.at((f64::from(n) + 0.5) / f64::from(DRAWS));
            let factor = |n: u32| (rate(n) * life * at * at / 2.0).min(MAX_EXPONENT).exp();
            (0..DRAWS).map(factor).sum::<f64>() / f64::from(DRAWS)
        })
    }

    fn motion(&self, effect: &mut Draft) {
        let emitter = effect.emitter();
        let (way, turn) = self.direction.unwrap_or_default();
        let (speed, share) = self.linear_speed.unwrap_or_default();
        let speed = speed * way.offset().hypot();
        let (speed, wave) = (tidy(speed), tidy(2.0 * (speed * share).abs()));
        let law = if turn == 0.0 { Law::Fixed } else { Law::FanRandom };
        let angle = tidy(-way.offset().atan2().to_degrees());
        let fan = tidy(360.0 * turn.abs());
        emitter.ballistic = Ballistic::Polar(Polar {
            travel: Travel { speed, wave, ..Travel::default() },
            direction: Direction { law, angle, spread: fan, ..Direction::default() },
        });
        let pace = self.pace(self.linear_acceleration, self.linear_damp);
        emitter.velocity.speed = pace.as_ref().map_or(List::EMPTY, |pace| fit::curve(pace, 0.01));

        // Its gravity is a steady drift. Turning it at random shortens its mean.
        let (down, turn) = self.gravity_direction.unwrap_or_default();
        let shortened = if turn == 0.0 { 1.0 } else { (PI * turn).sin() / (PI * turn) };
        let drift = spread(self.gravity_speed);
        let steady = |part: f64| {
            let value = tidy(part * drift.at(0.5) * shortened);
            (value != 0.0).then(|| Key { value, ..Key::default() }).into_iter().collect()
        };
        emitter.velocity.x = steady(down.x);
        emitter.velocity.y = steady(-down.y);

        let attractor = |pull: &Pull| {
            let nearest = (pull.strength.abs() / limits::MAGNITUDE).sqrt().ceil().max(1.0);
            let radius = pull.min_distance.max(nearest);
            let position = Xy::new(pull.position.x, -pull.position.y + 0.0);
            let pull = tidy(pull.strength / (radius * radius));
            Attractor { position, pull, radius: Some(radius), ..Attractor::default() }
        };
        let pulls = self.attractors.as_ref().filter(|pulls| !pulls.is_empty());
        let attractors = pulls.map(|pulls| pulls.iter().map(attractor).collect());
        emitter.forces = attractors.map(|attractors| Forces { attractors, ..Forces::default() });

        if pace.is_some() {
            effect.notes.add(message!(
                "linear_acceleration and linear_damp become one mean curve of speed"
            ));
            if pulls.is_some() {
                effect.notes.add(message!("the speed that attractors add is not damped"));
            }
        }
        if down != Xy::ZERO && drift != Range::ZERO && (turn != 0.0 || !drift.is_fixed()) {
            effect.notes.add(message!(
                "every particle drifts at the mean of gravity_speed and gravity_direction"
            ));
        }
    }

    fn spin(&self, effect: &mut Draft) {
        const STEPS: u32 = 64;
        let (radians, share) = self.angular_speed.unwrap_or_default();
        let degrees = -radians.to_degrees();
        let pace = self.pace(self.angular_acceleration, self.angular_damp);
        let Some(pace) = pace.filter(|_| degrees != 0.0) else {
            effect.emitter().rotation.spin = visible_spin(degrees, share, effect);
            return;
        };
        let turned = |until: f64| {
            let step = until / f64::from(STEPS);
            (0..STEPS).map(|n| pace((f64::from(n) + 0.5) * step) * step).sum::<f64>()
        };
        let whole = turned(1.0).max(1e-9);
        let Range(low, high) = visible_spin(degrees * whole, share, effect);
        let rotation = &mut effect.emitter().rotation;
        let life = self.lifetime.0;
        rotation.start = Range(tidy(low * life), tidy(high * life));
        rotation.over_life = fit::curve(|at| turned(at) / whole, 0.01);
        effect.notes.add(message!(
            "angular_acceleration and angular_damp become one mean curve of rotation"
        ));
    }

    fn size(&self, effect: &mut Draft) {
        let size = &mut effect.emitter().size;
        size.start = spread(self.scale);
        let curve = self.scale_curve.as_ref();
        if let Some((curve, side)) = curve.and_then(|c| Some((c, c.function(|side| [side])?))) {
            let largest = curve.points.iter().map(|point| point.0.abs()).fold(1e-3, f64::max);
            size.start = Range::fixed(largest);
            size.over_life = fit::curve(|at| side(at)[0].abs() / largest, 0.01);
        } else if self.scale.is_none() {
            effect
                .notes
                .add(message!("it shows nothing, because it has neither scale nor scale_curve"));
        }
    }

    fn color(&self, effect: &mut Draft) {
        let channels = |c: LinearRgba| [c.red, c.green, c.blue, c.alpha];
        let curve = self.color_curve.as_ref().and_then(|curve| curve.function(channels));
        let fixed = self.color.map_or([1.0; 4], channels);
        let linear = |at: f64| curve.as_ref().map_or(fixed, |curve| curve(at));
        let encoded = |at: f64| [0, 1, 2].map(|channel| srgb(linear(at)[channel]));
        let rgb = |color: [f64; 3]| Rgb(color.map(|channel| (channel * 255.0).round() as u8));
        let stop = |(at, color)| Stop { at, value: rgb(color), ..Stop::default() };
        let stops: Vec<Stop> = fit::corners(encoded, 0.02).into_iter().map(stop).collect();
        let alphas = fit::curve(|at| linear(at)[3].clamp(0.0, 1.0), 0.01);
        let emitter = effect.emitter();
        if stops.iter().all(|stop| stop.value == stops[0].value) {
            emitter.color.start = ColorRange::One(stops[0].value);
        } else {
            emitter.color.over_life = List(stops);
        }
        if alphas.iter().all(|key| key.value == alphas[0].value) {
            emitter.alpha.start = Range::fixed(alphas[0].value);
        } else {
            emitter.alpha.over_life = alphas;
        }
        if (0..=100).any(|n| linear(f64::from(n) / 100.0)[..3].iter().any(|c| *c > 1.0)) {
            effect
                .notes
                .add(message!("colours brighter than 1 are clipped, and there is no bloom"));
        }
    }
}

fn srgb(linear: f64) -> f64 {
    match linear.clamp(0.0, 1.0) {
        dark @ ..=0.003_130_8 => 12.92 * dark,
        light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    }
}
