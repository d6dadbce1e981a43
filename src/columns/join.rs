//! Making one block of the live lanes of two.

use crate::simd::{LANES, Mask, Points, lanes};

/// The lanes to keep of a first block and of a second. Together they fit in one.
pub struct KeptLanes {
    own: Mask,
    theirs: Mask,
    sources: [u8; LANES],
}

impl KeptLanes {
    pub fn new(own: Mask, theirs: Mask) -> Self {
        // Lanes that are left over repeat the last, so that they are of an age with the others.
        let mut left = u64::from(own.bits()) | u64::from(theirs.bits()) << LANES;
        let mut last = 0;
        let sources = lanes(|_| {
            last = if left == 0 { last } else { left.trailing_zeros() as u8 };
            left &= left.wrapping_sub(1);
            last
        });
        Self { own, theirs, sources }
    }

    /// Where a lane's value comes from, counting on through the second block.
    pub fn source(&self, lane: usize) -> usize {
        self.sources[lane].into()
    }

    pub fn len(&self) -> usize {
        self.own.len() + self.theirs.len()
    }
}

/// Something with a value in each lane.
pub trait Join {
    /// Moves its own kept lanes to the front, and puts those of any `next` after them.
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes);
}

/// Joins and copies a struct field by field. In a join, those after the semicolon are left as they are, and naming them
/// means that a new field cannot be forgotten.
macro_rules! join_fields {
    ($type:ident: $($field:ident)*; $($other:ident)*) => {
        $crate::math::clone_fields!($type: $($field)* $($other)*);

        impl $crate::columns::Join for $type {
            fn join(&mut self, next: Option<&Self>, kept: &$crate::columns::KeptLanes) {
                let Self { $($field,)* $($other: _,)* } = self;
                $($crate::columns::Join::join($field, next.map(|next| &next.$field), kept);)*
            }
        }
    };
}
pub(crate) use join_fields;

impl<T: Copy> Join for [T; LANES] {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        let both = [*self, *next.unwrap_or(self)];
        for (value, source) in self.iter_mut().zip(kept.sources) {
            *value = both.as_flattened()[usize::from(source) % (2 * LANES)];
        }
    }
}

impl Join for Mask {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        let own = *self & kept.own;
        let theirs = next.map_or(Mask::NONE, |next| *next & kept.theirs);
        *self = if (own | theirs).is_empty() {
            Mask::NONE
        } else if (own, theirs) == (kept.own, kept.theirs) {
            Mask::first(kept.len())
        } else {
            let both = u64::from(own.bits()) | u64::from(theirs.bits()) << LANES;
            Mask::from_fn(|i| both >> kept.sources[i] & 1 == 1) & Mask::first(kept.len())
        };
    }
}

impl<T: Join> Join for [T] {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        for (index, own) in self.iter_mut().enumerate() {
            own.join(next.map(|next| &next[index]), kept);
        }
    }
}

impl<T: Join + ?Sized> Join for Box<T> {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        T::join(self, next.map(|next| &**next), kept);
    }
}

impl<T: Join> Join for Option<T> {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        if let Some(own) = self {
            own.join(next.and_then(Self::as_ref), kept);
        }
    }
}

impl Join for Points {
    fn join(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.x.join(next.map(|next| &next.x), kept);
        self.y.join(next.map(|next| &next.y), kept);
    }
}
