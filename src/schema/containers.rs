//! Whole numbers, and collections that are counted while they are parsed.

use super::node::Plain;
use super::{Bounds, Node, Part, Problem, Reference, limits};
use crate::message::{Message, message};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

/// A count or a seed. `8.0` reads as 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Whole(pub u64);

impl Node for Whole {
    fn check_itself(&self, bounds: Bounds) -> Result<(), Problem> {
        (self.0 as f64).check_itself(bounds)
    }
}

/// Columns and rows.
impl Node for [Whole; 2] {
    fn check_itself(&self, bounds: Bounds) -> Result<(), Problem> {
        self.iter().try_for_each(|count| count.check_itself(bounds))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Number;
        impl Visitor<'_> for Number {
            type Value = Whole;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, 0 or more")
            }
            fn visit_u64<E: Error>(self, value: u64) -> Result<Whole, E> {
                Ok(Whole(value))
            }
            fn visit_f64<E: Error>(self, value: f64) -> Result<Whole, E> {
                if value >= 0.0 && value.fract() == 0.0 {
                    Ok(Whole(value as u64))
                } else {
                    Err(E::invalid_value(serde::de::Unexpected::Float(value), &self))
                }
            }
        }
        deserializer.deserialize_any(Number)
    }
}

fn too_many(limit: usize) -> Message {
    message!("more items than the limit of {}", limit)
}

/// A list of at most `MAX` items.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct List<T, const MAX: usize>(pub Vec<T>);

impl<T, const MAX: usize> List<T, MAX> {
    pub const EMPTY: Self = Self(Vec::new());
}

impl<'a, T, const MAX: usize> IntoIterator for &'a List<T, MAX> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T, const MAX: usize> IntoIterator for &'a mut List<T, MAX> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T, const MAX: usize> Deref for List<T, MAX> {
    type Target = Vec<T>;
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T, const MAX: usize> DerefMut for List<T, MAX> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T, const MAX: usize> FromIterator<T> for List<T, MAX> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Plain, const MAX: usize> Node for List<T, MAX> {
    fn parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'_>, &'a dyn Node)) {
        for (index, item) in self.iter().enumerate() {
            visit(Part::Item(index), item);
        }
    }

    fn parts_mut<'a>(&'a mut self, visit: &mut dyn FnMut(Part<'_>, &'a mut dyn Node)) {
        for (index, item) in self.iter_mut().enumerate() {
            visit(Part::Item(index), item);
        }
    }

    fn check_itself(&self, _: Bounds) -> Result<(), Problem> {
        if self.len() > MAX { Err(too_many(MAX).into()) } else { Ok(()) }
    }

    #[cfg(test)]
    fn next_form(&mut self) {
        self.push(T::default());
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T, const MAX: usize>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Items<T, MAX> {
            type Value = List<T, MAX>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list in square brackets")
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let mut items = Vec::new();
                while let Some(item) = seq.next_element()? {
                    if items.len() == MAX {
                        return Err(A::Error::custom(too_many(MAX)));
                    }
                    items.push(item);
                }
                Ok(List(items))
            }
        }
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

/// Things that emitters refer to by name, in the order of their names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Named<T>(pub BTreeMap<String, T>);

impl<T> Named<T> {
    pub const EMPTY: Self = Self(BTreeMap::new());

    /// The place of `name` among the names.
    pub fn index_of(&self, kind: Reference, name: &str) -> Result<usize, Problem> {
        let found = self.keys().position(|key| key == name);
        found.ok_or_else(|| Problem::unknown(kind.noun(), name, self.keys().map(String::as_str)))
    }
}

impl<T> Deref for Named<T> {
    type Target = BTreeMap<String, T>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Named<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Plain> Node for Named<T> {
    fn parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'_>, &'a dyn Node)) {
        for (name, item) in self.iter() {
            visit(Part::Entry(name), item);
        }
    }

    fn parts_mut<'a>(&'a mut self, visit: &mut dyn FnMut(Part<'_>, &'a mut dyn Node)) {
        for (name, item) in self.iter_mut() {
            visit(Part::Entry(name), item);
        }
    }

    fn check_itself(&self, _: Bounds) -> Result<(), Problem> {
        if self.len() > limits::ITEMS { Err(too_many(limits::ITEMS).into()) } else { Ok(()) }
    }

    #[cfg(test)]
    fn next_form(&mut self) {
        let name = format!("n{}", self.len());
        self.insert(name, T::default());
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("names and values in braces")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut items = BTreeMap::new();
                while let Some(name) = map.next_key::<String>()? {
                    if items.contains_key(&name) {
                        return Err(A::Error::custom(format!("the name {name:?} is used twice")));
                    }
                    if items.len() == limits::ITEMS {
                        return Err(A::Error::custom(too_many(limits::ITEMS)));
                    }
                    items.insert(name, map.next_value()?);
                }
                Ok(Named(items))
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}
