//! The presets that the browser lists: ours, and those in the user's folder.

use crate::editor::background::Background;
use crate::editor::edits::merge::Addition;
use crate::editor::requests::Next;
use crate::editor::widgets::thumbnail::Thumbnail;
use crate::editor::words::tr_name;
use crate::effect::{Preset, PresetText};
use crate::files::{Folder, has_extension};
use crate::values::Xy;
use eframe::egui::Context;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");
const WELCOME: &str = "fountain";
const MAX_OWN: usize = 500;

pub struct Card {
    pub name: String,
    /// The name of its file, without the ending.
    stem: String,
    /// `None` for a built-in preset.
    pub file: Option<PathBuf>,
    pub preset: Result<Preset, String>,
    pub thumbnail: Thumbnail,
}

impl Card {
    fn new(path: &Path, source: Result<PresetText, crate::Error>, file: Option<PathBuf>) -> Self {
        let preset = source.and_then(|source| source.parse()).map_err(|error| error.to_string());
        let own = preset.as_ref().ok().filter(|_| file.is_none()).map(|preset| preset.name.clone());
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        let name = own.unwrap_or_else(|| stem.clone());
        Self { name, stem, file, preset, thumbnail: Thumbnail::default() }
    }

    pub fn shown_name(&self) -> &str {
        if self.file.is_none() { tr_name(&self.name) } else { &self.name }
    }

    /// What opening it gives.
    pub fn document(&self) -> Option<Next> {
        Some(match &self.file {
            Some(file) => Next::File(file.clone()),
            None => Next::Template(self.preset.clone().ok()?.into()),
        })
    }

    pub fn addition(&self) -> Option<Addition> {
        let folder = self.file.as_deref().and_then(Path::parent).unwrap_or("".as_ref()).to_owned();
        let name = self.shown_name().to_owned();
        let preset = self.preset.clone().ok()?;
        Some(Addition { name, preset, folder, at: Xy::ZERO })
    }

    /// All that a search can find it by, in lower case.
    pub fn words(&self) -> String {
        let tags = self.preset.as_ref().map_or("", |preset| &preset.tags);
        let name = self.name.as_str();
        let category = self.category();
        [name, category, tr_name(name), tr_name(category), tags].join(" ").to_lowercase()
    }

    /// Whether it has every word, or its singular.
    pub fn matches(&self, search: &str) -> bool {
        let words = self.words();
        let is_known = |word: &str| {
            let singulars = ["s", "es"].into_iter().filter_map(|ending| word.strip_suffix(ending));
            singulars.filter(|it| it.len() > 2).chain([word]).any(|word| words.contains(word))
        };
        search.to_lowercase().split_whitespace().all(is_known)
    }

    pub fn category(&self) -> &str {
        self.preset.as_ref().map_or("", |preset| &preset.category)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Own,
    Category(String),
}

#[derive(Default)]
pub struct Library {
    /// The user's own come first.
    pub cards: Vec<Card>,
    pub search: String,
    pub filter: Filter,
    /// The browser takes the place of the stage.
    pub is_large: bool,
    listed: Option<PathBuf>,
    listing: Background<Vec<Card>>,
}

impl Library {
    pub fn new() -> Self {
        let card = |file: &include_dir::File<'_>| {
            Card::new(file.path(), PresetText::new(file.contents(), None), None)
        };
        let mut cards: Vec<Card> = BUILT_IN.files().map(card).collect();
        // Those that loop come first, since they always have something to show.
        cards.sort_by_key(|card| {
            (!card.preset.as_ref().is_ok_and(|preset| preset.looping), card.name.clone())
        });
        Self { cards, ..Self::default() }
    }

    /// What the editor opens with.
    pub fn welcome(&self) -> Preset {
        self.built_in(WELCOME).unwrap_or_default()
    }

    /// By the name of its file, without the ending.
    pub fn built_in(&self, name: &str) -> Option<Preset> {
        let card = self.cards.iter().find(|card| card.file.is_none() && card.stem == name)?;
        card.preset.clone().ok()
    }

    pub fn has_folder(&self) -> bool {
        self.listed.is_some()
    }

    pub fn look_again(&mut self) {
        self.listed = None;
    }

    /// Keeps the cards in step with the user's folder.
    pub fn update(&mut self, ctx: &Context, anywhere: &Folder, folder: Option<&Path>) {
        if self.listed.as_deref() != folder {
            let folder = folder.map(Path::to_owned);
            self.listed.clone_from(&folder);
            let folder = folder.map(|path| anywhere.at(path));
            self.listing.start(ctx, move || folder.map(|folder| list(&folder)).unwrap_or_default());
        }
        if let Some(own) = self.listing.poll(ctx) {
            self.cards.retain(|card| card.file.is_none());
            self.cards.splice(..0, own);
        }
    }
}

fn list(Folder { files, path }: &Folder) -> Vec<Card> {
    let found = files.list(path).unwrap_or_default().into_iter();
    let presets = found.filter(|file| has_extension(file, &["ron"]) && files.is_file(file));
    presets
        .take(MAX_OWN)
        .map(|file| Card::new(&file, files.read_preset(&file), Some(file.clone())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_presets_by_their_tags_and_by_plurals() {
        let cards = Library::new().cards;
        let pairs = [
            ("Explosions", "pixel-explosion"),
            ("lasers", "cel-beam"),
            ("ice", "frost-nova"),
            ("bullet", "boss-pattern"),
            ("spell", "heal"),
            ("slashes", "sword-slash"),
        ];
        for (search, stem) in pairs {
            let found: Vec<_> =
                cards.iter().filter(|it| it.matches(search)).map(|it| &*it.stem).collect();
            assert!(found.contains(&stem) && !found.contains(&"fountain"), "{search}: {found:?}");
        }
    }
}
