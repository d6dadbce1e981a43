//! Particles that are not one rectangle: labels, and the pieces of a broken image.

use super::{Burst, Image};
use crate::math::{Range, Rgb, Xy};
use crate::schema::{At, Bounds, Check, List, Problem, Whole, limits, record};
use serde::{Deserialize, Serialize};

record! {
    /// Each particle is a label, and its `size` is the height of a line.
    Text {
        strings: List<String, { limits::ITEMS }> = List::EMPTY,
        /// Deals the strings out by the place in the burst, instead of at random.
        in_order: bool = false,
        /// A whole number that replaces each `#` in a string, or stands alone if there are none.
        numbers: Option<Range> = None,
        font: Font = Font::Builtin,
        /// These two are shares of the size.
        spacing: f64 = 0.0 => Bounds(-1.0, 10.0),
        outline: f64 = 0.0 => Bounds(0.0, 0.25),
        outline_color: Rgb = Rgb([0; 3]),
    }
    also Text::check_lengths
}

impl Text {
    fn check_lengths(&self) -> Result<(), Problem> {
        self.strings.iter().enumerate().try_for_each(|(n, text)| short(text).at(n).at("strings"))
    }
}

fn short(text: &str) -> Result<(), Problem> {
    let rule = format!("it is longer than the limit of {} characters", limits::LABEL);
    Problem::unless(text.chars().nth(limits::LABEL).is_none(), &rule)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Font {
    /// Our own digits, capitals and signs.
    Builtin,
    /// TrueType or OpenType, relative to the preset.
    File(String),
    Sheet(Sheet),
}

impl Check for Font {
    fn check(&self, bounds: Bounds) -> Result<(), Problem> {
        if let Self::Sheet(sheet) = self { sheet.check(bounds) } else { Ok(()) }
    }
}

record! {
    /// Pictures of characters in equal cells, left to right and then downwards.
    Sheet needs [image] {
        image: Image = Image::Builtin("pixel-digits".into()),
        characters: String = "0123456789".into(),
        rows: Whole = Whole(1) => Bounds(1.0, 256.0),
    }
    also Sheet::check_length
}

impl Sheet {
    fn check_length(&self) -> Result<(), Problem> {
        short(&self.characters).at("characters")
    }
}

record! {
    /// Breaks the sprite's image into pieces, and gives birth to all of them at once.
    Shatter {
        /// Counted from the emitter's start.
        time: f64 = 0.0 => Bounds::TIME,
        pieces: Pieces = Pieces::Shards(Whole(24)),
        /// From the emitter. Pieces are numbered outwards from it.
        impact: Xy = Xy::ZERO,
    }
}

impl Shatter {
    /// The births of its pieces.
    pub fn burst(&self) -> Burst {
        let count = match self.pieces {
            Pieces::Grid(columns, rows) => Whole(columns.0 * rows.0),
            Pieces::Shards(count) => count,
        };
        // A seed near the small ones, as −1 is, would mix to the same ids as one of their twins.
        Burst { time: self.time, count, seed: Some(Whole(1 << 63)), ..Burst::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pieces {
    /// Columns and rows.
    Grid(Whole, Whole),
    /// This many irregular ones, smallest at the impact.
    Shards(Whole),
}

impl Pieces {
    pub const SIDE: Bounds = Bounds(1.0, 256.0);
    pub const SHARDS: Bounds = Bounds(1.0, 1024.0);
}

impl Check for Pieces {
    fn check(&self, _: Bounds) -> Result<(), Problem> {
        match self {
            Self::Grid(columns, rows) => columns.check(Self::SIDE).and(rows.check(Self::SIDE)),
            Self::Shards(count) => count.check(Self::SHARDS),
        }
    }
}
