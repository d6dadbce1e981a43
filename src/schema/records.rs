//! Lists the whole format, for the tests that hold the manual and the translations to it.

use super::{FieldInfo, Node, Part};
use std::any::{Any, TypeId};

/// No choice has more variants than this.
const MAX_FORMS: usize = 16;

/// A record, or a choice with its variants as fields.
pub struct Record {
    pub fields: Vec<RecordField>,
    pub is_choice: bool,
}

pub struct RecordField {
    pub info: &'static FieldInfo,
    /// As RON, or `None` if the field is required.
    pub default: Option<String>,
    /// Itself, or what it holds, with no other declaration in between.
    pub types: Vec<TypeId>,
}

/// Each record and choice that `root` can hold.
pub fn records_in(root: &dyn Node) -> Vec<Record> {
    let mut found = Vec::new();
    explore(root, &mut Vec::new(), &mut found);
    found
}

/// Returns the types that the declaration around `node` is about.
fn explore(node: &dyn Node, seen: &mut Vec<TypeId>, found: &mut Vec<Record>) -> Vec<TypeId> {
    let mut form = node.blank();
    let own = (node as &dyn Any).type_id();
    let mut fields = Vec::<RecordField>::new();
    let mut types = vec![own];
    let written = form.to_text();
    if seen.contains(&own) {
        return types;
    }
    let mut is_declaration = form.variant().is_some();
    form.parts(&mut |part, _| is_declaration |= matches!(part, Part::Field(_)));
    seen.extend(is_declaration.then_some(own));
    for _ in 0..MAX_FORMS {
        let mut add = |info: &'static FieldInfo, default, types| {
            if !fields.iter().any(|field| field.info.key == info.key) {
                fields.push(RecordField { info, default, types });
            }
        };
        form.parts(&mut |part, inner| match (part, form.variant()) {
            (Part::Field(info), _) => {
                let is_required = written.contains(&format!("{}:", info.key));
                add(info, (!is_required).then(|| inner.to_text()), explore(inner, seen, found));
            }
            (_, Some(variant)) => add(variant, None, explore(inner, seen, found)),
            (Part::Item(1..), None) => {}
            _ => types.extend(explore(inner, seen, found)),
        });
        if let Some(variant) = form.variant() {
            add(variant, None, Vec::new());
        }
        form.next_form();
    }
    found.extend(is_declaration.then(|| Record { fields, is_choice: form.variant().is_some() }));
    types
}
