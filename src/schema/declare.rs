//! `record!` and `choice!`, which declare each part of the preset format once. The reader, the
//! writer, validation, scaling, renaming, the panels and the tests all work from them.

/// A [`FieldInfo`](super::FieldInfo) from a doc comment and calls of its builder methods.
macro_rules! field_info {
    ($key:ident [$($doc:literal)*] $($method:ident($argument:expr))*) => {{
        #[allow(unused_imports)]
        use $crate::schema::{Bounds, Reference::*, Unit::*};
        $crate::schema::FieldInfo::new(stringify!($key), concat!($($doc),*))$(.$method($argument))*
    }};
}
pub(crate) use field_info;

/// Declares a struct of the preset format. A field is written:
///
/// ```text
/// /// Its meaning, which is also its tooltip.
/// name: Type = default => unit(Pixels) within(Bounds::POSITIVE) since(2),
/// ```
///
/// What follows `=>` are the builder methods of [`FieldInfo`](super::FieldInfo). Fields listed
/// after `needs` must be in the file and are always written. The others are written only when they
/// differ from their default. `also` names a check across fields.
///
/// With the editor, each field gets a method of its name that returns a [`Field`](super::Field).
/// Those methods are private to the crate, so a field without a control fails the build as dead code.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident $(as $tag:literal)? $(needs [$($needed:ident),*])? {
            $(
                $(#[doc = $doc:literal])+
                $field:ident: $type:ty = $default:expr $(=> $($method:ident($argument:expr))+)?,
            )*
        }
        $(also $rule:path)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)*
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
                    $crate::schema::field_info!($field [$($doc)+] $($($method($argument))+)?)
                        .bind(&mut self.$field, $default)
                }
            )*

            fn declarations() -> &'static [$crate::schema::FieldInfo; Self::FIELDS.len()] {
                static ALL: [$crate::schema::FieldInfo; $name::FIELDS.len()] =
                    [$($crate::schema::field_info!($field [$($doc)+] $($($method($argument))+)?)),*];
                &ALL
            }
        }

        impl $crate::schema::Node for $name {
            fn parts<'a>(
                &'a self,
                visit: &mut dyn FnMut($crate::schema::Part<'_>, &'a dyn $crate::schema::Node),
            ) {
                let values = [$(&self.$field as &dyn $crate::schema::Node),*];
                for (field, value) in Self::declarations().iter().zip(values) {
                    visit($crate::schema::Part::Field(field), value);
                }
            }

            #[cfg(any(test, feature = "editor"))]
            fn parts_mut<'a>(
                &'a mut self,
                visit: &mut dyn FnMut($crate::schema::Part<'_>, &'a mut dyn $crate::schema::Node),
            ) {
                let values = [$(&mut self.$field as &mut dyn $crate::schema::Node),*];
                for (field, value) in Self::declarations().iter().zip(values) {
                    visit($crate::schema::Part::Field(field), value);
                }
            }

            #[cfg(any(test, feature = "editor"))]
            fn version_needed(&self) -> u64 {
                let is_used = [$({ let default: $type = $default; self.$field != default }),*];
                let fields = Self::declarations().iter().zip(is_used);
                fields.filter(|field| field.1).map(|field| field.0.since).max().unwrap_or(1)
            }

            $(
                fn check_itself(
                    &self,
                    _: $crate::schema::Bounds,
                ) -> Result<(), $crate::schema::Problem> {
                    $rule(self)
                }
            )?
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
                            &[$(|map, record| $crate::schema::read::read_value(map, &mut record.$field)),*];
                        let (names, mut seen) = ($name::FIELDS, [""; $name::FIELDS.len()]);
                        while let Some(index) =
                            $crate::schema::read::next_field(&mut map, names, $name::NEEDED, &mut seen)?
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

/// Declares an enum of the preset format. A variant holds one value or none, and is described as a
/// field of a [`record!`] is. The first is the `Default`.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $name:ident {
            $(
                $(#[doc = $doc:literal])*
                $variant:ident $(($type:ty))? $(=> $($method:ident($argument:expr))+)?,
            )*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $doc])* $variant $(($type))?,)*
        }

        impl $name {
            /// Each variant, holding its type's default.
            fn variants() -> impl Iterator<Item = Self> {
                [$(Self::$variant $((<$type>::default()))?),*].into_iter()
            }

            /// The declaration of the present variant.
            pub(crate) fn declaration(&self) -> &'static $crate::schema::FieldInfo {
                match self {$(
                    Self::$variant { .. } => {
                        static INFO: $crate::schema::FieldInfo =
                            $crate::schema::field_info!($variant [$($doc)*] $($($method($argument))+)?);
                        &INFO
                    }
                )*}
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::variants().next().expect("a choice has a variant")
            }
        }

        impl $crate::schema::Node for $name {
            fn parts<'a>(
                &'a self,
                _visit: &mut dyn FnMut($crate::schema::Part<'_>, &'a dyn $crate::schema::Node),
            ) {
                $($(if let Self::$variant(content) = self {
                    _visit($crate::schema::Part::Content, content as &$type);
                })?)*
            }

            #[cfg(any(test, feature = "editor"))]
            fn parts_mut<'a>(
                &'a mut self,
                _visit: &mut dyn FnMut($crate::schema::Part<'_>, &'a mut dyn $crate::schema::Node),
            ) {
                $($(if let Self::$variant(content) = self {
                    return _visit($crate::schema::Part::Content, content as &mut $type);
                })?)*
            }

            fn variant(&self) -> Option<&'static $crate::schema::FieldInfo> {
                Some(self.declaration())
            }

            #[cfg(test)]
            fn next_form(&mut self) {
                let key = self.declaration().key;
                let mut from_here = Self::variants().skip_while(|it| it.declaration().key != key);
                *self = from_here.nth(1).unwrap_or_default();
            }
        }
    };
}
pub(crate) use choice;
