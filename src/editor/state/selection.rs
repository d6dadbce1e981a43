//! What the panels and the stage are working on. None of it is saved.

use crate::editor::edits::{emitters, folders, names};
use crate::editor::rails::usage::RailUse;
use crate::effect::Preset;
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Emitter,
    Rail,
    Effect,
}

#[derive(Debug, Default)]
pub struct Selection {
    pub tab: Tab,
    /// The one that the inspector and the handles show.
    pub emitter: usize,
    /// Selected along with it.
    others: BTreeSet<usize>,
    /// The folder whose own row was selected.
    pub folder: Option<String>,
    /// The folders whose emitters are not listed.
    pub folded: HashSet<String>,
    pub rail: Option<String>,
    pub anchors: BTreeSet<usize>,
    /// What the next rail that is drawn will be for.
    pub rail_use: RailUse,
    /// By emitters' names.
    pub hidden: HashSet<String>,
    pub solo: HashSet<String>,
    /// The selected sub-emitter plays without its parents.
    pub alone: bool,
}

impl Selection {
    /// Also takes up the rail that the emitter uses.
    pub fn choose_emitter(&mut self, preset: &Preset, index: usize) {
        self.emitter = index;
        self.tab = Tab::Emitter;
        self.alone = false;
        self.others.clear();
        self.folder = None;
        self.anchors.clear();
        self.rail = preset.emitters.get(index).and_then(|e| names::rails_of(e).into_iter().next());
    }

    /// `main` need not be one of them.
    pub fn choose_emitters(&mut self, preset: &Preset, main: usize, chosen: BTreeSet<usize>) {
        self.choose_emitter(
            preset,
            Some(main)
                .filter(|main| chosen.contains(main))
                .or(chosen.first().copied())
                .unwrap_or(main),
        );
        self.others = chosen;
    }

    /// The main emitter is one that has a handle of its own.
    pub fn choose_folder(&mut self, preset: &Preset, folder: &str) {
        let members = folders::members(preset, folder);
        let Some(&main) = emitters::tops(preset, &members).first() else { return };
        self.choose_emitters(preset, main, members);
        self.rail = None;
        self.folder = Some(folder.to_owned());
    }

    /// The folders that are selected as a whole.
    pub fn whole_folders(&self, preset: &Preset) -> BTreeSet<String> {
        let mut whole = folders::wholly_in(preset, &emitters::families(preset, &self.chosen()));
        whole.extend(self.folder.clone());
        whole
    }

    pub fn chosen(&self) -> BTreeSet<usize> {
        self.others.iter().copied().chain([self.emitter]).collect()
    }

    pub fn choose_rail(&mut self, name: &str) {
        if self.rail.as_deref() != Some(name) {
            self.rail = Some(name.to_owned());
            self.anchors.clear();
        }
    }

    /// Lets go of whatever an edit or an undo has removed.
    pub fn fit(&mut self, preset: &Preset) {
        self.emitter = self.emitter.min(preset.emitters.len().saturating_sub(1));
        self.others.retain(|other| *other < preset.emitters.len());
        self.rail.take_if(|name| !preset.rails.contains_key(name));
        let count = self.rail.as_ref().map_or(0, |name| preset.rails[name].anchors.len());
        self.anchors.retain(|anchor| *anchor < count);
        for names in [&mut self.hidden, &mut self.solo] {
            names.retain(|name| preset.emitter_named(name).is_some());
        }
        let chosen = self.chosen();
        self.folder.take_if(|folder| folders::members(preset, folder) != chosen);
        self.alone &= preset.emitters.get(self.emitter).is_some_and(|e| e.parent.is_some());
    }

    pub fn shows(&self, emitter: &str) -> bool {
        if self.solo.is_empty() {
            !self.hidden.contains(emitter)
        } else {
            self.solo.contains(emitter)
        }
    }
}
