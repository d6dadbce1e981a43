//! Bevy's easing functions.

use serde::Deserialize;
use std::f64::consts::{FRAC_PI_2, TAU};

/// Declares each family's three variants from the function that eases in.
macro_rules! eases {
    ($($ease_in:ident $ease_out:ident $both:ident => $function:expr,)*) => {
        #[derive(Clone, Copy, Deserialize)]
        pub enum Ease {
            Linear,
            $($ease_in, $ease_out, $both,)*
            Steps(u32, Jump),
            Elastic(f64),
        }

        impl Ease {
            pub fn at(self, t: f64) -> f64 {
                match self {
                    Self::Linear => t,
                    $(
                        Self::$ease_in => plain($function, t),
                        Self::$ease_out => 1.0 - plain($function, 1.0 - t),
                        Self::$both if t < 0.5 => plain($function, 2.0 * t) / 2.0,
                        Self::$both => 1.0 - plain($function, 2.0 - 2.0 * t) / 2.0,
                    )*
                    Self::Steps(count, jump) => jump.steps(f64::from(count), t),
                    Self::Elastic(omega) => {
                        let (sin, cos) = (omega * t).sin_cos();
                        1.0 - (1.0 - t).powi(2) * (2.0 * sin / omega + cos)
                    }
                }
            }
        }
    };
}

eases! {
    QuadraticIn QuadraticOut QuadraticInOut => |t| t.powi(2),
    CubicIn CubicOut CubicInOut => |t| t.powi(3),
    QuarticIn QuarticOut QuarticInOut => |t| t.powi(4),
    QuinticIn QuinticOut QuinticInOut => |t| t.powi(5),
    SmoothStepIn SmoothStepOut SmoothStep => |t| (1.5 - 0.5 * t) * t * t,
    SmootherStepIn SmootherStepOut SmootherStep => |t| (2.5 - (1.875 - 0.375 * t) * t) * t.powi(3),
    SineIn SineOut SineInOut => |t| 1.0 - (t * FRAC_PI_2).cos(),
    CircularIn CircularOut CircularInOut => |t| 1.0 - (1.0 - t * t).sqrt(),
    ExponentialIn ExponentialOut ExponentialInOut => |t| ((10.0 * t).exp2() - 1.0) / 1023.0,
    ElasticIn ElasticOut ElasticInOut =>
        |t| -(10.0 * t - 10.0).exp2() * ((10.0 * t - 10.75) * TAU / 3.0).sin(),
    BackIn BackOut BackInOut => |t| (2.70158 * t - 1.70158) * t * t,
    BounceIn BounceOut BounceInOut => bounce,
}

fn plain(function: fn(f64) -> f64, t: f64) -> f64 {
    function(t)
}

/// Three hops, each twice as long as the last, and half of a fourth.
fn bounce(t: f64) -> f64 {
    let t = t * 2.75;
    let (start, end) = match t {
        ..0.25 => (0.0, 0.25),
        ..0.75 => (0.25, 0.75),
        ..1.75 => (0.75, 1.75),
        _ => (1.75, 3.75),
    };
    (t - start) * (end - t)
}

/// Which ends of a staircase have a step.
#[derive(Clone, Copy, Deserialize)]
pub enum Jump {
    Start,
    End,
    None,
    Both,
}

impl Jump {
    fn steps(self, count: f64, t: f64) -> f64 {
        let (taken, more) = match self {
            Self::Start => (1.0, 0.0),
            Self::End => (0.0, 0.0),
            Self::None => (0.0, -1.0),
            Self::Both => (1.0, 1.0),
        };
        (((t * count).floor() + taken) / (count + more).max(1.0)).min(1.0)
    }
}
