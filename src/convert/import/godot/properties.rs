//! The properties of a node or a resource. Godot leaves out those that have their defaults.

use super::project::{File, Project, Resource};
use crate::convert::import::engine::{MAX_NUMBER, Notes};
use crate::convert::import::excerpt;
use kurbo::Vec2;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tscn::Value;

/// A value, and the file that its resources are in.
#[derive(Clone)]
pub struct Stored {
    pub file: Rc<File>,
    pub value: Rc<Value>,
}

#[derive(Clone, Default)]
pub struct Object {
    pub kind: String,
    pub is_godot_3: bool,
    pub values: BTreeMap<String, Stored>,
}

impl Object {
    pub fn read<'a>(&self, project: &'a Project<'a>, notes: Notes) -> Properties<'a> {
        Properties { object: self.clone(), project, notes, asked: RefCell::default() }
    }
}

/// An object that notes each value that it cannot use, and remembers which were asked for.
pub struct Properties<'a> {
    pub object: Object,
    pub project: &'a Project<'a>,
    pub notes: Notes,
    asked: RefCell<BTreeSet<String>>,
}

/// All the numbers in a vector, a colour or a list of them.
pub fn numbers_in(value: &Value) -> Option<Vec<f64>> {
    match value {
        Value::Num(number) => (number.abs() <= MAX_NUMBER).then(|| vec![*number]),
        Value::Call { args: items, .. } | Value::Array(items) | Value::TypedArray { items, .. } => {
            Some(items.iter().map(numbers_in).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

impl<'a> Properties<'a> {
    pub fn stored(&self, key: &str) -> Option<&Stored> {
        self.asked.borrow_mut().insert(key.to_owned());
        let is_null = |value: &Value| matches!(value, Value::Ident(word) if word == "null");
        self.object.values.get(key).filter(|stored| !is_null(&stored.value))
    }

    fn value<T>(&self, key: &str, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let value = read(&self.stored(key)?.value);
        if value.is_none() {
            self.notes.unreadable(key);
        }
        value
    }

    pub fn has(&self, key: &str) -> bool {
        self.stored(key).is_some()
    }

    pub fn array<const N: usize>(&self, key: &str, default: [f64; N]) -> [f64; N] {
        self.value(key, |value| numbers_in(value)?.first_chunk().copied()).unwrap_or(default)
    }

    pub fn number(&self, key: &str, default: f64) -> f64 {
        self.array(key, [default])[0]
    }

    /// Godot refuses any other value, and keeps the default.
    pub fn positive(&self, key: &str, default: f64) -> f64 {
        let read =
            |value: &Value| value.as_num().filter(|number| (1e-6..MAX_NUMBER).contains(number));
        self.value(key, read).unwrap_or(default)
    }

    /// From 0 to 1.
    pub fn share(&self, key: &str, default: f64) -> f64 {
        self.number(key, default).clamp(0.0, 1.0)
    }

    pub fn choice(&self, key: &str) -> i64 {
        self.number(key, 0.0) as i64
    }

    /// The x and y of a vector of any size.
    pub fn vector(&self, key: &str, default: Vec2) -> Vec2 {
        let [x, y] = self.array(key, [default.x, default.y]);
        Vec2::new(x, y)
    }

    pub fn numbers(&self, key: &str) -> Vec<f64> {
        self.value(key, numbers_in).unwrap_or_default()
    }

    pub fn flag(&self, key: &str, default: bool) -> bool {
        let read = |value: &Value| match value {
            Value::Ident(word) => word.parse().ok(),
            other => other.as_num().map(|number| number != 0.0),
        };
        self.value(key, read).unwrap_or(default)
    }

    pub fn resource(&self, key: &str) -> Option<Properties<'a>> {
        match self.project.follow(self.stored(key)?) {
            Ok(Resource::Object(object)) => {
                return Some(object.read(self.project, self.notes.clone()));
            }
            Ok(Resource::File(_)) => self.notes.dropped(key),
            Err(cause) => self.notes.left_out(key, cause),
        }
        None
    }

    /// Lists what nothing asked for, except for keys that start with one of `harmless`. Godot 3.0
    /// also writes what is off.
    pub fn note_the_unread(&self, harmless: &[&str]) {
        const MAX_SHOWN: usize = 24;
        let asked = self.asked.borrow();
        let is_off = |key: &str| match &*self.object.values[key].value {
            Value::Ident(word) => word == "null" || word == "false",
            _ => false,
        };
        let matters = |key: &&String| {
            !asked.contains(*key)
                && !is_off(key)
                && !harmless.iter().any(|start| key.starts_with(start))
        };
        let keys: Vec<String> = self
            .object
            .values
            .keys()
            .filter(matters)
            .take(MAX_SHOWN)
            .map(|key| excerpt(key))
            .collect();
        if !keys.is_empty() {
            self.notes.dropped(keys.join(", "));
        }
    }
}
