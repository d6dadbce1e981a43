//! The names that a preset refers to: rails, targets, colliders, emitters and files.

use super::Preset;
use crate::schema::{Node, Reference, walk, walk_mut};

/// The references that [`Preset::files`] can stand in for.
pub const FILES: &[Reference] = &[Reference::ImageFile, Reference::FontFile];

/// Each name of these kinds, once for each use, in the order of the fields.
pub fn references<'a>(root: &'a dyn Node, kinds: &[Reference]) -> Vec<(Reference, &'a str)> {
    let mut found = Vec::new();
    walk(root, &mut |place, node| {
        let kind = place.field.refers_to.filter(|kind| kinds.contains(kind));
        found.extend(kind.zip(node.get().map(String::as_str)));
    });
    found
}

/// Each name once, in order.
pub fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.collect();
    crate::math::sort::unstable(&mut names, Ord::cmp);
    names.dedup();
    names
}

pub fn refers_to(root: &dyn Node, kinds: &[Reference], name: &str) -> bool {
    references(root, kinds).iter().any(|found| found.1 == name)
}

pub fn edit_references(
    root: &mut dyn Node,
    kinds: &[Reference],
    mut edit: impl FnMut(&mut String),
) {
    walk_mut(root, &mut |place, node| {
        let is_wanted = place.field.refers_to.is_some_and(|kind| kinds.contains(&kind));
        if is_wanted && let Some(name) = node.get_mut() {
            edit(name);
        }
    });
}

/// Makes whatever named `from` name `to`.
pub fn redirect(root: &mut dyn Node, kinds: &[Reference], from: &str, to: &str) {
    edit_references(root, kinds, |name| {
        if name == from {
            to.clone_into(name);
        }
    });
}

impl Preset {
    /// The images and fonts that it names, once each.
    pub fn named_files(&self) -> Vec<(Reference, &str)> {
        let mut files = references(&self.emitters, FILES);
        crate::math::sort::stable(&mut files, |a, b| a.1.cmp(b.1));
        files.dedup_by_key(|file| file.1);
        files
    }
}
