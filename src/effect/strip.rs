//! Trails, ribbons and beams.

use super::Image;
use crate::schema::{List, Whole, choice, limits, record};
use crate::values::{Curve, Gradient};

record! {
    /// The look of a trail, a ribbon or a beam. Its curves run from its head, 0, to its tail, 1.
    Strip {
        /// Multiplies the particle's size.
        width: f64 = 1.0 => unit(Factor) within(Bounds::POSITIVE),
        /// From the head to the tail.
        width_along: Curve = List::EMPTY => unit(Factor),
        /// From the head to the tail.
        color_along: Gradient = List::EMPTY,
        /// From the head to the tail.
        alpha_along: Curve = List::EMPTY => unit(Factor),
        /// Ignores the particle's color and alpha.
        own_color: bool = false,
        /// A trail has its head at the right of the image. A beam starts at the left.
        image: Image = Image::Builtin("band".into()),
        /// The image repeats at this length.
        tile: Option<f64> = None => unit(Pixels) within(Bounds(0.01, limits::MAGNITUDE)) since(2),
        /// How many images a second move from the head towards the tail.
        scroll: f64 = 0.0 => unit(SlowRate) since(2),
        /// The shape of the end at the particle.
        head: StripEnd = StripEnd::Flat => since(2),
        /// The shape of the other end.
        tail: StripEnd = StripEnd::Flat => since(2),
    }
}

record! {
    Trail {
        /// How many of the particles have one.
        share: f64 = 1.0 => unit(Percent) within(Bounds::UNIT),
        /// How far back in time it reaches.
        lifetime: f64 = 0.3 => unit(Seconds) within(Bounds(0.001, 60.0)),
        /// The trail disappears when its particle dies, instead of playing to its end.
        die_with_particle: bool = false,
        /// How it looks.
        strip: Strip = Strip::default(),
    }
}

record! {
    /// Joins particles in the order of their births.
    Ribbon {
        /// New particles join this many ribbons in turn.
        count: Whole = Whole(1) => unit(Count) within(Bounds(1.0, 1024.0)),
        /// How it looks.
        strip: Strip = Strip::default(),
    }
}

record! {
    /// A strip from each particle to a target.
    Beam needs [to] {
        /// The target that it ends on.
        to: String = String::new() => names(Target),
        /// A rail gives it its shape. Without one it is straight.
        rail: Option<String> = None => names(Rail),
        /// It ends at the first obstacle or collider. So does what spans to its target, or sits on it.
        blocked: bool = false => since(3),
        /// How far its waves reach to each side.
        wave: f64 = 0.0 => unit(Pixels),
        /// The length of one wave.
        wavelength: f64 = 80.0 => unit(Pixels) within(Bounds(0.01, limits::MAGNITUDE)),
        /// How fast the waves move towards the target.
        wave_speed: f64 = 200.0 => unit(Speed),
        /// How far it zigzags to each side, as lightning does.
        jitter: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// The distance between two corners of the zigzag.
        jitter_length: f64 = 16.0 => unit(Pixels) within(Bounds(0.01, limits::MAGNITUDE)),
        /// How many times a second the zigzag changes.
        jitter_rate: f64 = 20.0 => unit(Rate) within(Bounds(0.0, 1000.0)),
        /// How it looks.
        strip: Strip = Strip::default(),
    }
}

choice! {
    #[derive(Copy, Eq)]
    StripEnd {
        Flat,
        /// A half circle around the last point.
        Round,
        /// It narrows to the last point.
        Tapered,
    }
}
