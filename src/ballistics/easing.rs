//! How a two-point flight shares out its way over its time.

use crate::math::{Curve, LANES, Lanes, Ramp, lanes, trig};
use crate::schema::{Bounds, Check, Problem, record};
use serde::{Deserialize, Serialize};

record! {
    /// The launch of a throw that is bent to land on its target.
    Parabola {
        speed: f64 = 0.0,
        angle: f64 = 0.0,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Easing {
    Still,
    Instant,
    Linear,
    EaseInOut,
    EaseOut,
    Parabola(Parabola),
    Back,
    Bounce,
    Spring,
    Curve(Curve),
}

impl Check for Easing {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        match self {
            Self::Parabola(launch) => launch.check(bounds),
            Self::Curve(keys) => keys.check(bounds),
            _ => Ok(()),
        }
    }
}

/// A compiled [`Easing`].
#[derive(Debug)]
pub struct Progress {
    pub easing: Easing,
    drawn: Option<Ramp>,
}

impl Progress {
    pub fn new(easing: &Easing) -> Self {
        let drawn = if let Easing::Curve(keys) = easing { Ramp::new(keys) } else { None };
        Self { easing: easing.clone(), drawn }
    }

    /// The share of the way covered after the share `w` of the time. A parabola adds its launch.
    pub fn at(&self, w: &Lanes) -> Lanes {
        let each = |ease: fn(f32) -> f32| lanes(|i| ease(w[i]));
        match &self.easing {
            Easing::Still => [0.0; LANES],
            Easing::Instant => [1.0; LANES],
            Easing::Linear => *w,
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
                let drawn = self.drawn.as_ref().map_or(*w, |ramp| ramp.eval(w));
                lanes(|i| if w[i] < 1.0 { drawn[i] } else { 1.0 })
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
