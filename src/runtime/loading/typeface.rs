//! A font's characters, made when they are first needed and kept on a few pages.

use super::glyph_page::{GUTTER, Glyph, Tile, pack};
use super::glyph_source::{GlyphSource, LACKING, LARGEST_CELL};
use crate::effect::{Font, Text};
use crate::math::sort;
use crate::schema::limits;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A page of a preset's own characters: its width, and how many it has.
const PAGE_WIDTH: u32 = 2048;
const PAGE_CHARACTERS: usize = 64;
/// A page of a game's characters: its width, and the pixels of its tiles. That leaves room for
/// the gaps in its rows within a square, which nearly every graphics card can load.
const GAME_PAGE_WIDTH: u32 = 4096;
const GAME_PAGE_PIXELS: u64 = 12_000_000;
/// A new page takes in the last one, unless that is this many times as large.
const GROWTH: u64 = 6;

/// `None` for a character that the font lacks.
pub type Glyphs = HashMap<char, Option<Glyph>>;

fn is_visible(character: char) -> bool {
    let joins_or_selects = matches!(character, '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}');
    !(character.is_whitespace() || character.is_control() || joins_or_selects)
}

/// The character's own glyph, or else a box.
pub fn glyph_for(glyphs: &Glyphs, character: char) -> Option<&Glyph> {
    let own = |character| glyphs.get(&character)?.as_ref();
    own(character).or_else(|| own(LACKING).filter(|_| is_visible(character)))
}

#[derive(Default)]
pub struct Pages {
    pub glyphs: Glyphs,
    /// The characters and the pixels of each of the game's pages, oldest first.
    of_game: Vec<(Vec<char>, u64)>,
    has_ascii: bool,
}

pub struct Typeface {
    source: GlyphSource,
    outline: f32,
    pages: RwLock<Pages>,
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Typeface")
    }
}

impl Typeface {
    pub fn new(source: GlyphSource, outline: f64) -> Self {
        Self { source, outline: outline as f32, pages: RwLock::default() }
    }

    pub fn pages(&self) -> RwLockReadGuard<'_, Pages> {
        self.pages.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn pages_mut(&self) -> RwLockWriteGuard<'_, Pages> {
        self.pages.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes those of a preset's own characters that are new.
    pub fn add_characters(&self, characters: impl Iterator<Item = char>) {
        let glyphs = &mut self.pages_mut().glyphs;
        for characters in
            distinct(characters.filter(|c| !glyphs.contains_key(c))).chunks(PAGE_CHARACTERS)
        {
            let tiles: Vec<Tile> =
                characters.iter().filter_map(|&c| self.tile(glyphs, c)).collect();
            glyphs.extend(pack(&tiles, PAGE_WIDTH).map(|(c, glyph)| (c, Some(glyph))));
        }
    }

    /// Makes those of a game's characters that are new. A texture never changes, so they go on a
    /// new page, which replaces the small ones before it. All of ASCII comes at once.
    pub fn add_for_game(&self, text: &str) {
        self.add_page(text);
        let known = self.pages();
        let needs_box =
            text.chars().any(|c| is_visible(c) && glyph_for(&known.glyphs, c).is_none());
        drop(known);
        if needs_box {
            self.add_characters([LACKING].into_iter());
        }
    }

    fn add_page(&self, text: &str) {
        let known = self.pages();
        if text.chars().all(|c| known.glyphs.contains_key(&c)) {
            return;
        }
        drop(known);
        let Pages { glyphs, of_game, has_ascii } = &mut *self.pages_mut();
        let ascii = (' '..='~').filter(|_| !*has_ascii);
        let mut characters =
            distinct(text.chars().filter(|c| !glyphs.contains_key(c)).chain(ascii));
        *has_ascii = true;
        let mut tiles: Vec<Tile> =
            characters.iter().filter_map(|&c| self.tile(glyphs, c)).collect();
        let mut pixels: u64 = tiles.iter().map(Tile::pixel_count).sum();
        while let Some((old, more)) =
            of_game.pop_if(|last| last.1 <= GROWTH * pixels && last.1 + pixels <= GAME_PAGE_PIXELS)
        {
            tiles.extend(old.iter().filter_map(|&c| self.tile(glyphs, c)));
            characters.extend(old);
            pixels += more;
        }
        if !tiles.is_empty() {
            glyphs.extend(pack(&tiles, GAME_PAGE_WIDTH).map(|(c, glyph)| (c, Some(glyph))));
            of_game.push((characters, pixels));
        }
    }

    /// Lets go of one of the game's pages if they are too many. The first, which has ASCII, stays.
    pub fn make_room(&self) {
        let is_full = |pages: &Pages| {
            pages.of_game.len() > 1
                && pages.of_game.iter().map(|page| page.1).sum::<u64>() > limits::IMAGE_PIXELS
        };
        if !is_full(&self.pages()) {
            return;
        }
        let pages = &mut *self.pages_mut();
        if is_full(pages) {
            pages
                .of_game
                .remove(1)
                .0
                .iter()
                .for_each(|character| _ = pages.glyphs.remove(character));
        }
    }

    /// A character's tile: from its page, or newly drawn. It notes that the character has been tried.
    fn tile(&self, glyphs: &mut Glyphs, character: char) -> Option<Tile> {
        match glyphs.entry(character).or_default() {
            Some(glyph) => glyph.tile(character),
            None => Some(Tile::new(character, &self.source.glyph_image(character)?, self.outline)),
        }
    }
}

fn distinct(characters: impl Iterator<Item = char>) -> Vec<char> {
    let mut characters: Vec<char> = characters.collect();
    sort::unstable(&mut characters, Ord::cmp);
    characters.dedup();
    characters
}

/// About how many pixels the pages of these texts will have.
pub fn page_pixels<'a>(texts: impl Iterator<Item = &'a Text>) -> u64 {
    let mut faces = Vec::new();
    let mut tiles = HashSet::new();
    let mut pixels = 0.0;
    for text in texts {
        faces.push((&text.font, text.outline));
        let face = faces.iter().position(|face| *face == (&text.font, text.outline));
        let line = f64::from(if matches!(text.font, Font::Sheet(_)) { LARGEST_CELL } else { 64 });
        let side = line * (1.0 + 2.0 * text.outline) + f64::from(2 * GUTTER);
        let characters = text.strings.iter().flat_map(|string| string.chars());
        pixels +=
            2.0 * side * side * characters.filter(|c| tiles.insert((face, *c))).count() as f64;
    }
    pixels as u64
}
