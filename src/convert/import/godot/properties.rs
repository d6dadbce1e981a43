//! The properties of a node or a resource. Godot leaves out those that have their defaults.

use super::project::{File, Project, Resource};
use crate::convert::import::reader::{MAX_NUMBER, Reading};
use crate::convert::import::{Notes, Reader};
use kurbo::Vec2;
use std::collections::BTreeMap;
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
        Properties { object: self.clone(), project, reading: Reading::new(notes) }
    }
}

pub struct Properties<'a> {
    pub object: Object,
    pub project: &'a Project<'a>,
    reading: Reading,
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

impl Reader for Properties<'_> {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn written(&self, key: &str) -> Option<String> {
        Some(match &*self.object.values.get(key)?.value {
            Value::Ident(word) if word == "null" => return None,
            Value::Ident(word) => word.clone(),
            Value::Num(number) => number.to_string(),
            Value::Call { name, .. } => format!("{name}(…)"),
            other => other.as_str().unwrap_or("…").to_owned(),
        })
    }

    /// Godot 3.0 also writes what is off.
    fn paths(&self) -> Vec<String> {
        let is_set = |key: &&String| self.written(key).is_some_and(|text| text != "false");
        self.object.values.keys().filter(is_set).cloned().collect()
    }
}

impl<'a> Properties<'a> {
    pub fn stored(&self, key: &str) -> Option<&Stored> {
        self.mark_as_read(key);
        self.object.values.get(key).filter(|_| self.has(key))
    }

    /// `default` if there are fewer numbers than it has.
    pub fn numbers(&self, key: &str, default: &[f64]) -> Vec<f64> {
        let Some(stored) = self.stored(key) else { return default.to_vec() };
        numbers_in(&stored.value).filter(|all| all.len() >= default.len()).unwrap_or_else(|| {
            self.notes().unusable(key, &self.text(key), format!("{default:?}"));
            default.to_vec()
        })
    }

    pub fn array<const N: usize>(&self, key: &str, default: [f64; N]) -> [f64; N] {
        self.numbers(key, &default).first_chunk().copied().unwrap_or(default)
    }

    /// The x and y of a vector of any size.
    pub fn vector(&self, key: &str, default: Vec2) -> Vec2 {
        let [x, y] = self.array(key, [default.x, default.y]);
        Vec2::new(x, y)
    }

    pub fn resource(&self, key: &str) -> Option<Properties<'a>> {
        match self.project.follow(self.stored(key)?) {
            Ok(Resource::Object(object)) => {
                return Some(object.read(self.project, self.notes().clone()));
            }
            Ok(Resource::File(_)) => self.notes().ignored(key),
            Err(cause) => self.notes().left_out(key, cause),
        }
        None
    }
}
