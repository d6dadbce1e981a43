//! A value in a config, which remembers that it was read and what had to be guessed.

use crate::convert::import::tree::text_of;
use crate::convert::import::{Imported, no_number, unknown_choice};
use crate::message::Message;
use crate::schema::limits;
use crate::values::{Range, Xy};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashSet;

/// A damaged list would otherwise give a note for each of its items.
const MAX_NOTES: usize = 24;

#[derive(Default)]
pub struct Log {
    read: RefCell<HashSet<*const Value>>,
    notes: RefCell<Vec<Message>>,
}

impl Log {
    pub fn report(self, top: &Value, effect: &mut Imported) {
        let mut unread = Vec::new();
        self.find_unread(top, "", &mut unread);
        self.notes.into_inner().into_iter().take(MAX_NOTES).for_each(|note| effect.note(note));
        effect.ignore(unread.iter().map(String::as_str));
    }

    fn find_unread(&self, value: &Value, path: &str, unread: &mut Vec<String>) {
        for (key, inner) in value.as_object().into_iter().flatten() {
            if self.read.borrow().contains(&std::ptr::from_ref(inner)) {
                self.find_unread(inner, &joined(path, key), unread);
            } else if !inner.is_null() {
                unread.push(joined(path, key));
            }
        }
        for item in value.as_array().into_iter().flatten() {
            self.find_unread(item, item["type"].as_str().unwrap_or(path), unread);
        }
    }
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}

/// One that is absent is null.
#[derive(Clone)]
pub struct Json<'a> {
    pub value: &'a Value,
    pub path: String,
    /// It may still be null, which is how a browser saves a field that holds no number.
    pub is_written: bool,
    log: &'a Log,
}

impl<'a> Json<'a> {
    pub fn top(value: &'a Value, log: &'a Log) -> Self {
        Self { value, path: String::new(), is_written: true, log }
    }

    pub fn has(&self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub fn get(&self, key: &str) -> Self {
        let value = &self.value[key];
        self.log.read.borrow_mut().insert(value);
        let is_written = self.value.get(key).is_some();
        Self { value, path: joined(&self.path, key), is_written, log: self.log }
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.value.as_array().into_iter().flatten();
        items.map(|value| Self { value, ..self.clone() }).collect()
    }

    /// Marks all that is in it as having no bearing on the effect.
    pub fn pass_over(&self) {
        let keys = self.value.as_object().into_iter().flat_map(|object| object.keys());
        keys.map(|key| self.get(key)).chain(self.items()).for_each(|inner| inner.pass_over());
    }

    pub fn note(&self, note: Message) {
        self.log.notes.borrow_mut().push(note);
    }

    /// Notes a name that is none of the library's, and what stands in for it.
    pub fn note_unknown(&self, used: &str) {
        self.note(unknown_choice(&self.path, &self.text(), used));
    }

    pub fn text(&self) -> String {
        if self.value.is_null() { String::new() } else { text_of(self.value) }
    }

    /// As JavaScript tests it.
    pub fn flag(&self) -> bool {
        !matches!(self.text().as_str(), "" | "false" | "0" | "0.0")
    }

    pub fn number(&self, missing: f64) -> f64 {
        let number =
            self.text().trim().parse().ok().filter(|n: &f64| n.abs() <= limits::MAGNITUDE.powi(2));
        if number.is_none() && self.is_written {
            self.note(no_number(&self.path, &text_of(self.value), missing));
        }
        number.unwrap_or(missing)
    }

    pub fn range(&self, [min, max]: [&str; 2], missing: f64) -> Range {
        let (min, max) = (self.get(min).number(missing), self.get(max).number(missing));
        Range(min.min(max), min.max(max))
    }

    pub fn point(&self) -> Xy {
        Xy::new(self.get("x").number(0.0), self.get("y").number(0.0))
    }

    /// Red, green and blue from 0 to 255. The library drops an alpha before them.
    pub fn color(&self) -> [f64; 3] {
        let text = self.text();
        let digits = text.trim().trim_start_matches('#').trim_start_matches("0x");
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8));
        let [_, channels @ ..] = number
            .unwrap_or_else(|| {
                self.note_unknown("ffffff");
                u32::MAX
            })
            .to_be_bytes();
        channels.map(f64::from)
    }
}
