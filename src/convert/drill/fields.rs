//! One struct of a plugin's parameters.

use crate::convert::import::reader::Reading;
use crate::convert::import::tree::text_of;
use crate::convert::import::{Notes, Reader};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

pub struct Fields {
    texts: BTreeMap<String, String>,
    reading: Reading,
}

impl Fields {
    pub fn new(object: &Map<String, Value>, notes: &Notes) -> Self {
        let texts = object.iter().map(|(key, value)| (key.clone(), text_of(value)));
        let texts = texts.filter(|(_, text)| !text.trim().is_empty()).collect();
        Self { texts, reading: Reading::new(notes.clone()) }
    }

    /// A formula is a JSON string inside its field.
    pub fn formula(&self, key: &str) -> String {
        let text = self.text(key);
        serde_json::from_str(&text).unwrap_or(text).replace("\r\n", "\n")
    }
}

impl Reader for Fields {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn written(&self, key: &str) -> Option<String> {
        self.texts.get(key).cloned()
    }

    fn paths(&self) -> Vec<String> {
        let set = self.texts.iter().filter(|(_, text)| !["false", "[]"].contains(&text.trim()));
        set.map(|(key, _)| key.clone()).collect()
    }
}
