//! One way to visit every part of a preset by its path, whatever the part's type.

use super::{Bounds, FieldInfo, Problem, Step};
use crate::message::{Message, message};
use std::any::Any;

/// How a value holds one of its parts.
pub enum Part<'a> {
    Field(&'static FieldInfo),
    Item(usize),
    Entry(&'a String),
    /// The value of an option, or what a variant holds. It adds no step to a path.
    Content,
}

/// Any value in a preset.
pub trait Node: Value {
    fn parts<'a>(&'a self, _visit: &mut dyn FnMut(Part<'_>, &'a dyn Node)) {}

    fn parts_mut<'a>(&'a mut self, _visit: &mut dyn FnMut(Part<'_>, &'a mut dyn Node)) {}

    /// The declaration of a choice's present variant.
    fn variant(&self) -> Option<&'static FieldInfo> {
        None
    }

    /// The format version that the value itself needs, apart from its parts.
    #[cfg(any(test, feature = "editor"))]
    fn version_needed(&self) -> u64 {
        self.variant().map_or(1, |variant| variant.since)
    }

    /// What is wrong with the value itself, once its parts are known to be right.
    fn check_itself(&self, _bounds: Bounds) -> Result<(), Problem> {
        Ok(())
    }

    /// Takes its next form: the next variant, one more item, or a value in place of none.
    #[cfg(test)]
    fn next_form(&mut self) {}
}

/// What the type of a field must offer.
pub trait Plain: Node + Clone + Default + PartialEq + serde::Serialize {}

impl<T: Node + Clone + Default + PartialEq + serde::Serialize> Plain for T {}

/// What every [`Node`] can do without its type being known.
pub trait Value: Any {
    /// A record with its declared defaults, an empty list, zero and so on.
    #[cfg(test)]
    fn blank(&self) -> Box<dyn Node>;
    #[cfg(any(test, feature = "editor"))]
    fn equals(&self, other: &dyn Node) -> bool;
    /// Does nothing if the types differ.
    #[cfg(any(test, feature = "editor"))]
    fn assign(&mut self, other: &dyn Node);
    #[cfg(test)]
    fn to_text(&self) -> String;
}

impl<T: Node + Clone + Default + PartialEq + serde::Serialize> Value for T {
    #[cfg(test)]
    fn blank(&self) -> Box<dyn Node> {
        Box::new(T::default())
    }

    #[cfg(any(test, feature = "editor"))]
    fn equals(&self, other: &dyn Node) -> bool {
        other.get() == Some(self)
    }

    #[cfg(any(test, feature = "editor"))]
    fn assign(&mut self, other: &dyn Node) {
        if let Some(other) = other.get() {
            self.clone_from(other);
        }
    }

    #[cfg(test)]
    fn to_text(&self) -> String {
        super::read::options().to_string(self).unwrap()
    }
}

impl dyn Node {
    pub fn get<T: Any>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// Where a walk has come to.
pub struct Place {
    pub path: Vec<Step>,
    /// The nearest declaration around the value.
    pub field: &'static FieldInfo,
}

impl Place {
    fn root() -> Self {
        Self { path: Vec::new(), field: const { &FieldInfo::new("", "") } }
    }

    fn enter(
        &mut self,
        variant: Option<&'static FieldInfo>,
        part: Part<'_>,
        inside: &mut dyn FnMut(&mut Self),
    ) {
        let depth = self.path.len();
        let outer = self.field;
        match part {
            Part::Field(field) => {
                self.field = field;
                self.path.push(field.key.into());
            }
            Part::Item(index) => self.path.push(index.into()),
            Part::Entry(name) => self.path.push(name.into()),
            Part::Content => self.field = variant.unwrap_or(outer),
        }
        inside(self);
        self.path.truncate(depth);
        self.field = outer;
    }
}

/// Visits every value in `root`. Each comes after its own parts.
pub fn walk<'a>(root: &'a dyn Node, visit: &mut dyn FnMut(&Place, &'a dyn Node)) {
    fn go<'a>(place: &mut Place, node: &'a dyn Node, visit: &mut dyn FnMut(&Place, &'a dyn Node)) {
        node.parts(&mut |part, inner| {
            place.enter(node.variant(), part, &mut |place| go(place, inner, visit));
        });
        visit(place, node);
    }
    go(&mut Place::root(), root, visit);
}

/// Visits every value in `root`. Each comes before its own parts, so it can be given new ones.
pub fn walk_mut(root: &mut dyn Node, visit: &mut dyn FnMut(&Place, &mut dyn Node)) {
    fn go(place: &mut Place, node: &mut dyn Node, visit: &mut dyn FnMut(&Place, &mut dyn Node)) {
        visit(place, node);
        let variant = node.variant();
        node.parts_mut(&mut |part, inner| {
            place.enter(variant, part, &mut |place| go(place, inner, visit));
        });
    }
    go(&mut Place::root(), root, visit);
}

/// The first value that is outside its bounds or breaks its record's rule.
pub fn check(root: &dyn Node) -> Result<(), Problem> {
    let mut result = Ok(());
    walk(root, &mut |place, node| {
        if let (Ok(()), Err(Problem { path, message })) =
            (&result, node.check_itself(place.field.bounds))
        {
            result = Err(Problem { path: [&place.path[..], &path].concat(), message });
        }
    });
    result
}

impl Node for bool {
    #[cfg(test)]
    fn next_form(&mut self) {
        *self ^= true;
    }
}

impl Node for String {}

impl Node for f64 {
    fn check_itself(&self, Bounds(min, max): Bounds) -> Result<(), Problem> {
        let number = || Message::Verbatim(format!("{self:?}"));
        if !self.is_finite() {
            Err(message!("the number must be finite").into())
        } else if *self < min {
            Err(message!("{} is below the limit of {}", number(), min).into())
        } else if *self > max {
            Err(message!("{} is above the limit of {}", number(), max).into())
        } else {
            Ok(())
        }
    }
}

impl<T: Plain> Node for Option<T> {
    fn parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'_>, &'a dyn Node)) {
        if let Some(value) = self {
            visit(Part::Content, value);
        }
    }

    fn parts_mut<'a>(&'a mut self, visit: &mut dyn FnMut(Part<'_>, &'a mut dyn Node)) {
        if let Some(value) = self {
            visit(Part::Content, value);
        }
    }

    #[cfg(test)]
    fn next_form(&mut self) {
        *self = self.is_none().then(T::default);
    }
}
