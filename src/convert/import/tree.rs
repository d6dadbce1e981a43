//! Untyped data from any serde reader, within limits.
//!
//! A few bytes of a binary plist can name one object countless times, and JSON5 nests without end.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use std::cell::Cell;
use std::fmt;

const MAX_DEPTH: usize = 16;
const MAX_VALUES: usize = 250_000;
const MAX_BYTES: usize = 32 << 20;

/// Raw data becomes its Base64 text.
pub struct Tree(pub Value);

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = &Cell::new(0);
        let bytes = &Cell::new(0);
        Branch { depth: 0, values, bytes }.deserialize(deserializer).map(Self)
    }
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    depth: usize,
    values: &'a Cell<usize>,
    bytes: &'a Cell<usize>,
}

impl Branch<'_> {
    fn spend<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.bytes.update(|spent| spent + bytes);
        if self.bytes.get() > MAX_BYTES {
            return Err(E::custom(format!("it unfolds past the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Branch<'_> {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.values.update(|count| count + 1);
        if self.depth > MAX_DEPTH {
            Err(D::Error::custom(format!("it nests past the limit of {MAX_DEPTH} levels")))
        } else if self.values.get() > MAX_VALUES {
            Err(D::Error::custom(format!("it holds more than the limit of {MAX_VALUES} values")))
        } else {
            deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
        }
    }
}

impl<'de> Visitor<'de> for Branch<'_> {
    type Value = Value;
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }
    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }
    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }
    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }
    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }
    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }
    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len()).map(|()| text.into())
    }
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Value, E> {
        self.spend(bytes.len()).map(|()| BASE64_STANDARD.encode(bytes).into())
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| seq.next_element_seed(self).transpose()).collect()
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Map::new();
        while let Some(key) = map.next_key::<String>()? {
            self.spend(key.len())?;
            entries.insert(key, map.next_value_seed(self)?);
        }
        Ok(entries.into())
    }
}

/// A number or a flag as it would be typed. Lists and structs have no text.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(_) | Value::Object(_) => String::new(),
        plain => plain.to_string(),
    }
}
