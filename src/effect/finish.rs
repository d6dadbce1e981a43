//! What is done to whole frames.

use crate::schema::{List, limits, record};
use crate::values::Rgb;

record! {
    Finish {
        /// The effect is drawn in square pixels of this size.
        pixel_size: Option<f64> = None => unit(Pixels) within(Bounds(0.25, 256.0)),
        /// Each pixel is solid or fully transparent.
        hard_alpha: bool = false,
        /// A line of one pixel around the solid parts.
        outline: Option<Rgb> = None,
        /// Each pixel gets the nearest of these colors, or is fully transparent.
        palette: List<Rgb, { limits::KEYS }> = List::EMPTY,
        /// A regular pattern mixes the colors of the palette, and stands for soft alpha.
        dither: f64 = 0.0 => unit(Percent) within(Bounds::UNIT),
        /// Games play the pixel size, the hard alpha, the outline, the palette and the dither too.
        in_games: bool = false => since(3),
        /// Bright parts spread light around them.
        glow: Option<Glow> = None,
        /// Each frame shows the motion during this time. Half the time between two frames looks like film.
        motion_blur: f64 = 0.0 => unit(Seconds) within(Bounds(0.0, 1.0)),
    }
}

record! {
    Glow {
        /// How far the light spreads.
        radius: f64 = 24.0 => unit(Pixels) within(Bounds(0.5, 1024.0)),
        /// Multiplies the light.
        strength: f64 = 1.0 => unit(Factor) within(Bounds(0.0, 16.0)),
        /// Parts that are darker than this do not glow.
        threshold: f64 = 0.4 => unit(Percent) within(Bounds(0.0, 0.99)),
    }
}

impl Finish {
    pub fn has_hard_alpha(&self) -> bool {
        self.hard_alpha || !self.palette.is_empty()
    }

    pub fn is_pixel_art(&self) -> bool {
        self.pixel_size.is_some() || self.has_hard_alpha() || self.outline.is_some()
    }

    pub fn does_nothing(&self) -> bool {
        !self.is_pixel_art() && self.glow.is_none() && self.motion_blur == 0.0
    }

    /// Whether some of it is only for the stage and for exports.
    pub fn is_more_than_games_play(&self) -> bool {
        self.glow.is_some() || self.motion_blur > 0.0 || self.is_pixel_art() && !self.in_games
    }
}
