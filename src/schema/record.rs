//! `record!`: one declaration of a field's type, default and bounds, shared by the reader, the
//! writer, the validator and the editor's control.

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};
use std::fmt;

/// A field of a record, lent to the control that edits it.
#[cfg(feature = "editor")]
pub struct Field<'a, T> {
    pub key: &'static str,
    pub value: &'a mut T,
    pub default: T,
    pub bounds: super::Bounds,
}

/// Reads a field's name, and refuses one that is not in the list.
pub struct FieldName(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = usize;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = usize;
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }
    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let found = self.0.iter().position(|known| *known == name);
        found.ok_or_else(|| E::unknown_field(name, self.0))
    }
}

/// Declares a struct of the preset format. A field is `name: Type = default => bounds`.
///
/// Fields listed after `needs` must be in the file and are always written; the others are written
/// only when they differ from their default. `also` names a check across fields.
///
/// With the editor, each field gets a method of its name that returns a [`Field`]. Those methods
/// are private to the crate, so a field that no control uses fails the build as dead code.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident $(as $tag:literal)? $(needs [$($needed:ident),*])? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr $(=> $bounds:expr)?,)*
        }
        $(also $rule:path)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            const TAG: &str = [$($tag,)? stringify!($name)][0];
            const FIELDS: &[&str] = &[$(stringify!($field)),*];
            const NEEDED: &[&str] = &[$($(stringify!($needed)),*)?];

            $(
                #[cfg(feature = "editor")]
                pub fn $field(&mut self) -> $crate::schema::Field<'_, $type> {
                    $crate::schema::Field {
                        key: stringify!($field),
                        value: &mut self.$field,
                        default: $default,
                        bounds: [$($bounds,)? $crate::schema::Bounds::ANY][0],
                    }
                }
            )*
        }

        impl $crate::schema::Check for $name {
            fn check(&self, _: $crate::schema::Bounds) -> Result<(), $crate::schema::Problem> {
                $(
                    let bounds = [$($bounds,)? $crate::schema::Bounds::ANY][0];
                    let checked = $crate::schema::Check::check(&self.$field, bounds);
                    $crate::schema::At::at(checked, stringify!($field))?;
                )*
                $($rule(self)?;)?
                Ok(())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let mut out = serializer.serialize_struct(Self::TAG, Self::FIELDS.len())?;
                $(
                    if self.$field != default.$field || Self::NEEDED.contains(&stringify!($field)) {
                        out.serialize_field(stringify!($field), &self.$field)?;
                    }
                )*
                out.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, Visitor};
                struct Fields;
                impl<'de> Visitor<'de> for Fields {
                    type Value = $name;
                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("named fields in round brackets")
                    }
                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        let mut record = $name::default();
                        let mut seen = [""; $name::FIELDS.len()];
                        while let Some(index) =
                            map.next_key_seed($crate::schema::FieldName($name::FIELDS))?
                        {
                            let key = $name::FIELDS[index];
                            if std::mem::replace(&mut seen[index], key) == key {
                                return Err(A::Error::duplicate_field(key));
                            }
                            $(if key == stringify!($field) {
                                record.$field = map.next_value()?;
                            })*
                        }
                        match $name::NEEDED.iter().find(|key| !seen.contains(key)) {
                            Some(key) => Err(A::Error::missing_field(key)),
                            None => Ok(record),
                        }
                    }
                }
                deserializer.deserialize_struct(Self::TAG, Self::FIELDS, Fields)
            }
        }
    };
}
pub(crate) use record;
