//! How a two-point flight or a rail shares out its way over its time.

use crate::math::{FRAMES_A_SECOND, clamp, trig};
use crate::schema::{choice, record};
use crate::simd::{LANES, Lanes, lanes};
use crate::values::{CompiledCurve, Curve};

record! {
    /// The launch of a throw that is bent to land on its target.
    Parabola {
        /// The throw is bent to land on the target in time.
        speed: f64 = 0.0 => unit(Speed),
        /// −90° is straight up.
        angle: f64 = 0.0 => unit(Degrees),
    }
}

choice! {
    Easing {
        Still,
        Instant,
        Linear,
        EaseInOut,
        EaseOut,
        Parabola(Parabola),
        Back,
        Bounce,
        Spring,
        /// How much of the distance is covered, over the time of the flight.
        Curve(Curve) => unit(Factor),
        /// How far the top of the throw is above the higher of its two ends.
        ThrowHeight(f64) => unit(Pixels) within(Bounds::POSITIVE) since(3),
        /// The gravity of the throw. It is thrown just fast enough to land in time.
        ThrowGravity(f64) => unit(Acceleration) since(3),
    }
}

/// A compiled [`Easing`].
#[derive(Debug)]
pub struct CompiledEasing {
    pub easing: Easing,
    custom: Option<CompiledCurve>,
}

impl CompiledEasing {
    pub fn new(easing: &Easing) -> Self {
        let custom = if let Easing::Curve(keys) = easing { CompiledCurve::new(keys) } else { None };
        Self { easing: easing.clone(), custom }
    }

    /// The share of the time that is over, and the share of the way. A time of negative zero means
    /// that it has not begun.
    #[inline(always)]
    pub fn over(&self, time: &Lanes, span: &Lanes) -> (Lanes, Lanes) {
        // A flight of one frame or less is a jump.
        let is_jump = |i: usize| span[i] <= 1.0 / FRAMES_A_SECOND * 1.001;
        let w = lanes(|i| if is_jump(i) { 1.0 } else { clamp(time[i] / span[i], 0.0, 1.0) });
        let share = self.at(&w);
        (w, lanes(|i| if time[i].is_sign_negative() { 0.0 } else { share[i] }))
    }

    /// The share of the way covered after the share `w` of the time. A throw adds its arc.
    pub fn at(&self, w: &Lanes) -> Lanes {
        let each = |ease: fn(f32) -> f32| lanes(|i| ease(w[i]));
        match &self.easing {
            Easing::Still => [0.0; LANES],
            Easing::Instant => [1.0; LANES],
            Easing::Linear | Easing::ThrowHeight(_) | Easing::ThrowGravity(_) => *w,
            Easing::EaseInOut => {
                each(|w| if w < 0.5 { 2.0 * w * w } else { 1.0 - 2.0 * (1.0 - w) * (1.0 - w) })
            }
            Easing::EaseOut => each(|w| 1.0 - (1.0 - w) * (1.0 - w)),
            Easing::Parabola(_) => each(|w| w * w),
            Easing::Back => each(back),
            Easing::Bounce => each(bounce),
            Easing::Spring => each(spring),
            // Whatever is drawn, the flight ends on its target.
            Easing::Curve(_) => {
                let custom = self.custom.as_ref().map_or(*w, |curve| curve.eval(w));
                lanes(|i| if w[i] < 1.0 { custom[i] } else { 1.0 })
            }
        }
    }
}

/// A cubic that overshoots by a tenth and settles back.
fn back(w: f32) -> f32 {
    let left = 1.0 - w;
    1.0 + left * left * (1.7 - 2.7 * left)
}

/// A ball that is dropped and bounces three times, each with half the speed of the last.
fn bounce(w: f32) -> f32 {
    // In units of the first fall, the hops last 1, ½ and ¼.
    let t = w * 2.75;
    let hop = |start: f32, end: f32| 1.0 - (t - start) * (end - t);
    match t {
        ..1.0 => t * t,
        ..2.0 => hop(1.0, 2.0),
        ..2.5 => hop(2.0, 2.5),
        _ => hop(2.5, 2.75),
    }
}

/// Three swings about the target that die away to nothing.
fn spring(w: f32) -> f32 {
    1.0 - (1.0 - w) * trig::exp(-4.0 * w) * trig::sin_cos(1080.0 * w).1
}
