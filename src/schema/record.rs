//! `record!`: one declaration of a field's type, default and bounds, shared by the reader, the
//! writer, the validator and the editor's control.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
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
struct FieldName(pub &'static [&'static str]);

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

/// The place in `names` of a record's next field. Every record shares this code, as it does
/// [`read_value`], which keeps the reader small enough for a web page.
#[inline(never)]
pub fn next_field<'de, A: MapAccess<'de>>(
    map: &mut A,
    names: &'static [&'static str],
    needed: &[&'static str],
    seen: &mut [&'static str],
) -> Result<Option<usize>, A::Error> {
    let Some(index) = map.next_key_seed(FieldName(names))? else {
        let missing = needed.iter().find(|key| !seen.contains(key));
        return missing.map_or(Ok(None), |key| Err(A::Error::missing_field(key)));
    };
    if std::mem::replace(&mut seen[index], names[index]) == names[index] {
        return Err(A::Error::duplicate_field(names[index]));
    }
    Ok(Some(index))
}

#[inline(never)]
pub fn read_value<'de, A: MapAccess<'de>, T: serde::Deserialize<'de>>(
    map: &mut A,
    field: &mut T,
) -> Result<(), A::Error> {
    struct Slot<'a, T>(&'a mut T);
    impl<'de, T: serde::Deserialize<'de>> DeserializeSeed<'de> for Slot<'_, T> {
        type Value = ();
        fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
            T::deserialize(deserializer).map(|value| *self.0 = value)
        }
    }
    map.next_value_seed(Slot(field))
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
                use serde::de::{MapAccess, Visitor};
                // It fills a record in place, because moving a large one takes much code.
                struct Fields<'a>(&'a mut $name);
                impl<'de> Visitor<'de> for Fields<'_> {
                    type Value = ();
                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("named fields in round brackets")
                    }
                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
                        let readers: &[fn(&mut A, &mut $name) -> Result<(), A::Error>] =
                            &[$(|map, record| $crate::schema::read_value(map, &mut record.$field)),*];
                        let (names, mut seen) = ($name::FIELDS, [""; $name::FIELDS.len()]);
                        while let Some(index) =
                            $crate::schema::next_field(&mut map, names, $name::NEEDED, &mut seen)?
                        {
                            readers[index](&mut map, self.0)?;
                        }
                        Ok(())
                    }
                }
                let mut record = Self::default();
                deserializer.deserialize_struct(Self::TAG, Self::FIELDS, Fields(&mut record))?;
                Ok(record)
            }
        }
    };
}
pub(crate) use record;
