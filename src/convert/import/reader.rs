//! How every importer reads fields. A format only says how each is written.

use super::Notes;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// No real setting is larger, and products of such numbers stay finite.
pub const MAX_NUMBER: f64 = 1e12;
/// As a key, it means the value itself, and no field of it.
pub const ITSELF: &str = "";

/// The paths that have been asked for. Its clones share them.
#[derive(Clone, Default)]
pub struct Reading {
    notes: Notes,
    asked: Rc<RefCell<HashSet<String>>>,
}

impl Reading {
    pub fn new(notes: Notes) -> Self {
        Self { notes, asked: Rc::default() }
    }
}

/// Editors that follow their system's language save 90.5 as `90,5`.
pub fn number_in(text: &str) -> Option<f64> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(1.0),
        "false" | "no" => Some(0.0),
        text => text.replace(',', ".").parse().ok().filter(|it: &f64| it.abs() <= MAX_NUMBER),
    }
}

pub fn joined(path: &str, key: &str) -> String {
    if path.is_empty() || key == ITSELF { format!("{path}{key}") } else { format!("{path}.{key}") }
}

/// A value that cannot be used gets a note and its default. What is never asked for is noted as ignored.
pub trait Reader {
    fn reading(&self) -> &Reading;

    /// `None` if the field is absent.
    fn written(&self, key: &str) -> Option<String>;

    /// Of the fields that are set, each before those inside it.
    fn paths(&self) -> Vec<String>;

    fn path_of(&self, key: &str) -> String {
        key.to_owned()
    }

    fn notes(&self) -> &Notes {
        &self.reading().notes
    }

    fn has(&self, key: &str) -> bool {
        self.written(key).is_some()
    }

    fn mark_as_read(&self, key: &str) {
        self.reading().asked.borrow_mut().insert(self.path_of(key));
    }

    /// Empty if the field is absent.
    fn text(&self, key: &str) -> String {
        self.mark_as_read(key);
        self.written(key).unwrap_or_default().trim().to_owned()
    }

    fn number_if(&self, key: &str, default: f64, is_allowed: impl Fn(&f64) -> bool) -> f64 {
        let text = self.text(key);
        let number = number_in(&text).filter(is_allowed);
        if number.is_none() && !text.is_empty() {
            self.notes().unusable(self.path_of(key), &text, default);
        }
        number.unwrap_or(default)
    }

    fn number(&self, key: &str, default: f64) -> f64 {
        self.number_if(key, default, |_| true)
    }

    fn positive(&self, key: &str, default: f64) -> f64 {
        self.number_if(key, default, |number| *number >= 1e-6)
    }

    /// From 0 to 1.
    fn share(&self, key: &str, default: f64) -> f64 {
        self.number(key, default).clamp(0.0, 1.0)
    }

    /// A choice that is stored by its number.
    fn choice(&self, key: &str) -> i64 {
        self.number(key, 0.0) as i64
    }

    /// A choice that is stored by its name. `usual` is the place of the default.
    fn named<T: Clone>(&self, key: &str, choices: &[(&str, T)], usual: usize) -> T {
        let text = self.text(key);
        let found = choices.iter().find(|choice| choice.0 == text);
        if found.is_none() && !text.is_empty() {
            self.notes().unusable(self.path_of(key), &text, choices[usual].0);
        }
        found.unwrap_or(&choices[usual]).1.clone()
    }

    fn flag(&self, key: &str) -> bool {
        self.flag_or(key, false)
    }

    fn flag_or(&self, key: &str, default: bool) -> bool {
        self.number(key, default.into()) != 0.0
    }

    /// Marks the fields whose paths begin like one of these as having no bearing on the effect.
    fn pass_over(&self, beginnings: &[&str]) {
        self.pass_over_if(|path| beginnings.iter().any(|start| path.starts_with(start)));
    }

    fn pass_over_if(&self, is_harmless: impl Fn(&str) -> bool) {
        let harmless = self.paths().into_iter().filter(|path| is_harmless(path));
        self.reading().asked.borrow_mut().extend(harmless);
    }

    fn note_the_unread(&self) {
        let mut unread = self.paths();
        unread.retain(|path| !self.reading().asked.borrow().contains(path));
        unread.dedup_by(|inner, outer| inner == outer || inner.starts_with(&format!("{outer}.")));
        self.notes().all_ignored(unread);
    }
}
