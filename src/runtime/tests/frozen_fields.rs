//! Between them, the frozen presets use all of the format.

use crate::effect::{Preset, PresetText};
use crate::schema::records::{RecordField, records_in};
use crate::schema::walk;
use std::fs;

/// Takes out the fields that a preset sets, and the variants that it chooses.
fn cross_off(preset: &Preset, unused: &mut Vec<RecordField>) {
    walk(preset, &mut |place, node| {
        let is_whole_field = place.path.last() == Some(&place.field.key.into());
        unused.retain(|RecordField { info, default, .. }| {
            let is_set = || is_whole_field && *default != Some(node.to_text());
            let is_chosen = node.variant().is_some_and(|variant| std::ptr::eq(variant, *info));
            !(is_chosen || std::ptr::eq(place.field, *info) && is_set())
        });
    });
}

fn unused() -> Vec<RecordField> {
    let records = records_in(&Preset::default());
    let mut unused: Vec<_> = records.into_iter().flat_map(|record| record.fields).collect();
    for version in fs::read_dir("tests/frozen").unwrap().flatten() {
        for file in fs::read_dir(version.path()).into_iter().flatten().flatten() {
            if file.path().extension() == Some("ron".as_ref()) {
                let text = PresetText::new(&fs::read(file.path()).unwrap(), None).unwrap();
                cross_off(&text.parse().unwrap(), &mut unused);
            }
        }
    }
    unused
}

#[test]
fn the_frozen_presets_use_every_released_field() {
    const RELEASED: u64 = 3;
    let unused = unused().into_iter().map(|field| field.info);
    let missed: Vec<_> = unused.filter(|info| info.since <= RELEASED).map(|it| it.key).collect();
    assert!(missed.is_empty(), "{missed:?}");
}
