//! A value in a config.

use crate::convert::import::reader::{ITSELF, Reading, joined};
use crate::convert::import::tree::text_of;
use crate::convert::import::{Notes, Reader, excerpt};
use crate::values::{Range, Xy};
use serde_json::Value;

#[derive(Clone)]
pub struct Json<'a> {
    /// Null if it is absent.
    pub value: &'a Value,
    pub path: String,
    /// It may still be null, which is how a browser saves a field that holds no number.
    is_written: bool,
    reading: Reading,
}

impl Reader for Json<'_> {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn written(&self, key: &str) -> Option<String> {
        let own = self.is_written.then_some(self.value);
        if key == ITSELF { own } else { self.value.get(key) }.map(text_of)
    }

    fn paths(&self) -> Vec<String> {
        let entries = self.value.as_object().into_iter().flatten();
        let set = entries.filter(|(_, value)| !value.is_null()).map(|(key, _)| self.field(key));
        let own = set.flat_map(|field| [field.path.clone()].into_iter().chain(field.paths()));
        own.chain(self.items().iter().flat_map(Self::paths)).collect()
    }

    fn path_of(&self, key: &str) -> String {
        joined(&self.path, key)
    }
}

impl<'a> Json<'a> {
    pub fn top(value: &'a Value, notes: &Notes) -> Self {
        Self { value, path: String::new(), is_written: true, reading: Reading::new(notes.clone()) }
    }

    fn field(&self, key: &str) -> Self {
        let is_written = self.value.get(key).is_some();
        Self {
            value: &self.value[key],
            path: self.path_of(key),
            is_written,
            reading: self.reading.clone(),
        }
    }

    pub fn get(&self, key: &str) -> Self {
        self.mark_as_read(key);
        self.field(key)
    }

    /// A behaviour is known by its type.
    pub fn items(&self) -> Vec<Self> {
        let item = |value: &'a Value| {
            let path = value["type"].as_str().map_or(self.path.clone(), excerpt);
            Self { value, path, ..self.clone() }
        };
        self.value.as_array().into_iter().flatten().map(item).collect()
    }

    /// Empty if it is null.
    pub fn string(&self) -> String {
        if self.value.is_null() { String::new() } else { text_of(self.value) }
    }

    /// Notes a name that is none of the library's, and what stands in for it.
    pub fn note_unknown(&self, used: &str) {
        self.notes().unusable(&self.path, &self.string(), used);
    }

    pub fn range(&self, [min, max]: [&str; 2], missing: f64) -> Range {
        let range = Range(self.number(min, missing), self.number(max, missing));
        Range(range.low(), range.high())
    }

    pub fn point(&self) -> Xy {
        Xy::new(self.number("x", 0.0), self.number("y", 0.0))
    }

    /// Red, green and blue from 0 to 255. The library drops an alpha before them.
    pub fn color(&self) -> [f64; 3] {
        let text = self.string();
        let digits = text.trim().trim_start_matches('#').trim_start_matches("0x");
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8));
        if number.is_none() {
            self.note_unknown("ffffff");
        }
        let [_, channels @ ..] = number.unwrap_or(u32::MAX).to_be_bytes();
        channels.map(f64::from)
    }
}
