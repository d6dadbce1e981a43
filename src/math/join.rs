//! Making one block of the live lanes of two.

use super::{LANES, Mask, Points};

/// The lanes to keep of a first block and of a second. Together they fit in one.
#[derive(Clone, Copy)]
pub struct Kept(pub Mask, pub Mask);

/// Something with a value in each lane.
pub trait Join {
    /// Moves its own kept lanes to the front, and puts `next`'s after them.
    fn join(&mut self, next: &Self, kept: Kept);
}

/// Joins a struct field by field. Those after the semicolon are left as they are, and naming them
/// means that a new field cannot be forgotten.
macro_rules! join_fields {
    ($type:ident: $($field:ident)*; $($other:ident)*) => {
        impl $crate::math::Join for $type {
            fn join(&mut self, next: &Self, kept: $crate::math::Kept) {
                let Self { $($field,)* $($other: _,)* } = self;
                $($crate::math::Join::join($field, &next.$field, kept);)*
            }
        }
    };
}
pub(crate) use join_fields;

impl<T: Copy> Join for [T; LANES] {
    fn join(&mut self, next: &Self, Kept(own, theirs): Kept) {
        (0..LANES).zip(own.iter()).for_each(|(to, from)| self[to] = self[from]);
        (own.len()..LANES).zip(theirs.iter()).for_each(|(to, from)| self[to] = next[from]);
    }
}

impl Join for Mask {
    fn join(&mut self, next: &Self, Kept(own, theirs): Kept) {
        *self = match (*self & own, *next & theirs) {
            (Mask::NONE, Mask::NONE) => Mask::NONE,
            both if both == (own, theirs) => Mask::first(own.len() + theirs.len()),
            (first, second) => {
                let bits =
                    own.iter().map(|i| first.has(i)).chain(theirs.iter().map(|i| second.has(i)));
                Mask::from_bits(
                    bits.enumerate().fold(0, |all, (to, bit)| all | u64::from(bit) << to),
                )
            }
        };
    }
}

impl<T: Join> Join for Box<[T]> {
    fn join(&mut self, next: &Self, kept: Kept) {
        self.iter_mut().zip(next).for_each(|(own, next)| own.join(next, kept));
    }
}

impl<T: Join> Join for [T; 3] {
    fn join(&mut self, next: &Self, kept: Kept) {
        self.iter_mut().zip(next).for_each(|(own, next)| own.join(next, kept));
    }
}

impl<T: Join> Join for Option<Box<T>> {
    fn join(&mut self, next: &Self, kept: Kept) {
        self.iter_mut().zip(next).for_each(|(own, next)| own.join(next, kept));
    }
}

join_fields!(Points: x y;);
