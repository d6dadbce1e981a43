//! One struct of a plugin's parameters.

use crate::convert::import::tree::text_of;
use crate::convert::import::{Imported, no_number, unknown_choice};
use crate::message::Message;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

/// Its fields remember which of them have been read, and what had to be guessed.
pub struct Fields {
    texts: BTreeMap<String, String>,
    read: BTreeSet<String>,
    pub notes: Vec<Message>,
}

impl Fields {
    pub fn new(object: &Map<String, Value>) -> Self {
        let texts = object.iter().map(|(key, value)| (key.clone(), text_of(value))).collect();
        Self { texts, read: BTreeSet::new(), notes: Vec::new() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.texts.get(key).is_some_and(|text| !text.trim().is_empty())
    }

    pub fn text(&mut self, key: &str) -> String {
        self.read.insert(key.into());
        self.texts.get(key).map_or("", |text| text.trim()).into()
    }

    pub fn flag(&mut self, key: &str) -> bool {
        self.text(key).eq_ignore_ascii_case("true")
    }

    pub fn number(&mut self, key: &str, missing: f64) -> f64 {
        let text = self.text(key);
        text.parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or_else(|| {
            if !text.is_empty() {
                self.notes.push(no_number(key, &text, missing));
            }
            missing
        })
    }

    /// `missing` is the place of the choice that an absent or unknown name gets.
    pub fn choice<T: Clone>(&mut self, key: &str, choices: &[(&str, T)], missing: usize) -> T {
        let text = self.text(key);
        let found = choices.iter().find(|choice| choice.0 == text).unwrap_or_else(|| {
            if !text.is_empty() {
                self.notes.push(unknown_choice(key, &text, choices[missing].0));
            }
            &choices[missing]
        });
        found.1.clone()
    }

    /// A formula is a JSON string inside its field.
    pub fn formula(&mut self, key: &str) -> String {
        let text = self.text(key);
        serde_json::from_str(&text).unwrap_or(text).replace("\r\n", "\n")
    }

    /// Marks the fields whose names hold one of these as having no bearing on the effect.
    pub fn pass_over(&mut self, parts: &[&str]) {
        let keys = self.texts.keys().filter(|key| parts.iter().any(|part| key.contains(part)));
        self.read.extend(keys.cloned());
    }

    pub fn report(self, effect: &mut Imported) {
        self.notes.into_iter().for_each(|note| effect.note(note));
        let is_set = |text: &str| !["", "false", "[]"].contains(&text.trim());
        let unread = self.texts.iter().filter(|(k, text)| !self.read.contains(*k) && is_set(text));
        effect.ignore(unread.map(|(key, _)| key.as_str()));
    }
}
