//! Copies that keep the memory of what they replace, so that restoring a snapshot allocates nothing.

/// A `Clone` whose `clone_from` goes field by field, as the derived one does not.
macro_rules! clone_fields {
    ($type:ident: $($field:ident)*) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_fields;

/// Makes `list` a copy of `source`. The items that it needs come from `spare`, and those that it no
/// longer needs go there.
pub fn clone_with_spare<T: Clone>(list: &mut Vec<T>, source: &[T], spare: &mut Vec<T>) {
    spare.extend(list.drain(source.len().min(list.len())..));
    let missing = source.len() - list.len();
    list.extend(spare.drain(spare.len().saturating_sub(missing)..));
    source.clone_into(list);
}
