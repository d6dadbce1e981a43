//! Labels: what each particle says, and where its characters go.

use crate::effect::Text;
use crate::math::Vec2;
use crate::math::random::Property;
use crate::message::{message, quoted};
use crate::runtime::loading::{Assets, Glyph, Glyphs, Typeface, glyph_for};
use crate::schema::{At, Problem};
use std::fmt::Write;
use std::sync::Arc;

/// The width of a space that the font lacks, in lines.
const GAP: f32 = 0.4;

#[derive(Debug)]
pub struct CompiledText {
    pub text: Text,
    pub face: Arc<Typeface>,
}

impl CompiledText {
    pub fn new(text: &Text, assets: &mut Assets) -> Result<Self, Problem> {
        let face = assets.typeface(&text.font, text.outline).at("font")?;
        let written = || text.strings.iter().flat_map(|string| string.chars());
        face.add_characters("-0123456789".chars().chain(written()));
        let is_drawn = |c: &char| !(c.is_whitespace() || (*c == '#' && text.numbers.is_some()));
        let lacking = written()
            .filter(is_drawn)
            .find(|c| face.pages().glyphs.get(c).is_some_and(Option::is_none));
        if let Some(character) = lacking {
            let message =
                message!("the font has no {}; choose a font file that does", quoted(character));
            return Err(Problem::new(message)).at("font");
        }
        Ok(Self { text: text.clone(), face })
    }

    /// The most characters in one of the preset's own labels.
    pub fn max_letters(&self) -> usize {
        let digits = |number: f64| (number.round() as i64).to_string().len();
        let digits = self
            .text
            .numbers
            .map_or(1, |numbers| digits(numbers.low()).max(digits(numbers.high())));
        let letters =
            |string: &String| string.chars().map(|c| if c == '#' { digits } else { 1 }).sum();
        self.text.strings.iter().map(letters).max().unwrap_or(digits)
    }

    /// Writes the preset's own text for a particle.
    pub fn write_label(&self, key: u32, index: u32, out: &mut String) {
        let Text { strings, numbers, in_order, .. } = &self.text;
        let random = |part: u32| f64::from(Property::TEXT.part(part).pick(key));
        let place = if *in_order { index.into() } else { random(0) * strings.len() as f64 };
        let string = strings.get(place as usize % strings.len().max(1));
        let Some(numbers) = numbers else { return out.extend(string.map(String::as_str)) };
        let low = numbers.low().round();
        let high = numbers.high().round();
        let number = (low + random(1) * (high - low + 1.0)).floor() as i64;
        for character in string.map_or("#", String::as_str).chars() {
            // Writing to a string cannot fail.
            _ = if character == '#' { write!(out, "{number}") } else { out.write_char(character) };
        }
    }

    /// An outline is drawn apart from the fill.
    pub fn layers(&self) -> usize {
        1 + usize::from(self.text.outline != 0.0)
    }

    fn advance(&self, glyphs: &Glyphs, character: char) -> f32 {
        let glyph = glyph_for(glyphs, character);
        glyph.map_or(GAP, |glyph| glyph.metrics.advance) + self.text.spacing as f32
    }

    fn width_of(&self, glyphs: &Glyphs, line: &str) -> f32 {
        line.chars().map(|c| self.advance(glyphs, c)).sum::<f32>() - self.text.spacing as f32
    }

    /// In lines.
    pub fn size_of(&self, label: &str) -> Vec2 {
        let glyphs = &self.face.pages().glyphs;
        let width =
            label.lines().map(|line| self.width_of(glyphs, line)).fold(0.0, crate::math::max);
        Vec2::new(width, label.lines().count() as f32)
    }

    /// Each glyph and its top left, in lines from the label's `pivot`.
    pub fn lay_out<'a>(
        &'a self,
        glyphs: &'a Glyphs,
        label: &'a str,
        pivot: Vec2,
    ) -> impl Iterator<Item = (&'a Glyph, Vec2)> {
        let top = -pivot.y * label.lines().count() as f32;
        label.lines().zip(0..).flat_map(move |(line, row)| {
            let mut x = -pivot.x * self.width_of(glyphs, line);
            line.chars().filter_map(move |c| {
                let place = Vec2::new(x, top + row as f32);
                x += self.advance(glyphs, c);
                glyph_for(glyphs, c).map(|glyph| (glyph, place + glyph.metrics.corner))
            })
        })
    }
}
