//! The image that is drawn for a particle.

use super::{Dissolve, Drawing, Outline};
use crate::schema::{Bounds, List, Whole, choice, record};
use crate::values::{Gradient, Xy};

choice! {
    Image {
        Builtin(String) => names(BuiltinImage),
        /// Relative to the preset.
        File(String) => names(ImageFile),
        Drawn(Drawing) => since(3),
    }
}

choice! {
    /// How a batch combines with what is behind it. Blending is in gamma space.
    ///
    /// Below, `s` is the texture's colour times the particle's, `a` is the product of their alphas
    /// and `d` is the colour behind.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    Blend {
        /// `s·a + d·(1 − a)`: paint.
        Normal,
        /// `s·a + d`: light.
        Add,
        /// `s·a·d + d·(1 − a)`: shadow.
        Multiply,
        /// `s·a + d·(1 − s·a)`: light that never burns out to white.
        Screen,
    }
}

record! {
    Sprite {
        /// Pick one, make your own shape, or drop an image file on the window.
        image: Image = Image::Builtin("glow".into()),
        /// Normal is paint, Add is light, Multiply is shadow, and Screen is soft light.
        blend: Blend = Blend::Normal,
        /// For particles that only carry a trail, a ribbon or sub-emitters.
        hidden: bool = false,
        /// The point of the image that sits on the particle.
        pivot: Xy = Xy::new(0.5, 0.5) => unit(Percent),
        /// The sprite faces its motion, and gets longer by the distance it moves in this time.
        stretch: f64 = 0.0 => unit(Seconds) within(Bounds::TIME),
        /// Draws the image without smoothing, for pixel art.
        nearest: bool = false,
        /// The grid that the corners of sprites snap to. 0 is off.
        snap: f64 = 0.0 => unit(Pixels) within(Bounds::POSITIVE),
        /// New particles are drawn under the old ones.
        newest_behind: bool = false,
        /// Plays frames from a grid in the image.
        flipbook: Option<Flipbook> = None,
        /// Particles that are lower on the screen are drawn in front.
        sort_by_y: bool = false => since(2),
        /// The chance that a sprite is flipped from left to right.
        flip_x: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(2),
        /// The chance that a sprite is flipped from top to bottom.
        flip_y: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(2),
        /// Flattens the sprite in y after it has turned, so that it lies on the ground.
        squash: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(2),
        /// How much light hides the background. It then keeps its color on a bright sky, and looks the same on black.
        cover: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(2),
        /// Gives the image new colors, from its dark and transparent parts to its bright parts.
        color_map: Gradient = List::EMPTY => since(2),
        /// Pixels with more alpha than this become solid, and the others become transparent.
        cutoff: Option<f64> = None => unit(Percent) within(Bounds(0.01, 0.99)) since(2),
        /// The sprite disappears piece by piece.
        dissolve: Option<Dissolve> = None => since(2),
        /// A line around the solid parts of the image.
        outline: Option<Outline> = None => since(2),
    }
}

choice! {
    #[derive(Copy, Eq)]
    FirstFrame {
        First,
        Random,
        /// The particle's place in its burst.
        Index,
    }
}

pub(super) const GRID: Bounds = Bounds(1.0, 256.0);

record! {
    /// Frames in a grid, left to right and then downwards.
    Flipbook {
        /// Frames across the image.
        columns: Whole = Whole(1) => unit(Count) within(GRID),
        /// Frames down the image.
        rows: Whole = Whole(1) => unit(Count) within(GRID),
        /// For a grid whose last cells are empty.
        frames: Option<Whole> = None => unit(Count) within(Bounds(1.0, GRID.1 * GRID.1)),
        /// 0 holds the first frame.
        fps: Option<f64> = None => unit(Rate),
        /// The frame that a particle is born with.
        first: FirstFrame = FirstFrame::First,
        /// Each frame fades into the next one.
        cross_fade: bool = false => since(2),
    }
}

impl Sprite {
    /// Whether it has a look that is baked into its image.
    pub fn is_styled(&self) -> bool {
        self.dissolve.is_some()
            || self.outline.is_some()
            || self.cutoff.is_some()
            || !self.color_map.is_empty()
    }
}

impl Blend {
    pub(crate) fn is_light(self) -> bool {
        matches!(self, Self::Add | Self::Screen)
    }
}

impl Flipbook {
    pub fn frame_count(&self) -> u64 {
        let cells = self.columns.0 * self.rows.0;
        self.frames.map_or(cells, |frames| frames.0.min(cells))
    }

    /// Whether every particle goes from the first frame to the last in its life.
    pub fn follows_life(&self) -> bool {
        self.fps.is_none() && self.first == FirstFrame::First
    }
}

impl Image {
    /// The built-in images that a runtime for format version 1 does not have.
    pub const SINCE_VERSION_2: [&str; 11] = [
        "clouds", "burst", "fireball", "splash", "crescent", "hoop", "drop", "diamond", "chevron",
        "waves", "dome",
    ];
}
