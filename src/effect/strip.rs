//! Trails, ribbons and beams.

use super::Image;
use super::sprite::GRID;
use crate::message::message;
use crate::schema::{At, List, Problem, Whole, choice, limits, record};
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
        /// Plays frames from a grid in the image.
        flipbook: Option<StripFlipbook> = None => since(3),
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
    /// Frames in a grid, left to right and then downwards. They play again and again.
    StripFlipbook {
        /// Frames across the image.
        columns: Whole = Whole(1) => unit(Count) within(GRID) since(3),
        /// Frames down the image.
        rows: Whole = Whole(1) => unit(Count) within(GRID) since(3),
        /// Frames a second.
        fps: f64 = 12.0 => unit(Rate) within(Bounds(0.01, 1000.0)) since(3),
    }
}

impl Strip {
    fn check_pin(&self, is_pinned: bool) -> Result<(), Problem> {
        let rule = message!("only a strip with a tile length can pin its tiles");
        Problem::unless(!is_pinned || self.tile.is_some(), rule).at("pin_tiles")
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
        /// Its tiles stay where they were laid, as tyre marks do.
        pin_tiles: bool = false => since(3),
        /// How it looks.
        strip: Strip = Strip::default(),
    }
    also Trail::check_pin
}

record! {
    /// Joins particles in the order of their births.
    Ribbon {
        /// New particles join this many ribbons in turn.
        count: Whole = Whole(1) => unit(Count) within(Bounds(1.0, 1024.0)),
        /// Its tiles stay where they were laid, as tyre marks do.
        pin_tiles: bool = false => since(3),
        /// How it looks.
        strip: Strip = Strip::default(),
    }
    also Ribbon::check_pin
}

impl Trail {
    fn check_pin(&self) -> Result<(), Problem> {
        self.strip.check_pin(self.pin_tiles)
    }
}

impl Ribbon {
    fn check_pin(&self) -> Result<(), Problem> {
        self.strip.check_pin(self.pin_tiles)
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
