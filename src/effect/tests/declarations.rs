//! The declarations of the fields, and the format reference against them.

use crate::effect::Preset;
use crate::schema::Whole;
use crate::schema::records::{Record, records_in};
use crate::values::{Curve, Range, Xy};
use std::any::TypeId;
use std::collections::BTreeMap;

const MANUAL: &str = include_str!("../../../docs/format.md");

#[test]
fn every_number_has_a_unit() {
    let numbers = [
        TypeId::of::<f64>(),
        TypeId::of::<Whole>(),
        TypeId::of::<[Whole; 2]>(),
        TypeId::of::<Range>(),
        TypeId::of::<Xy>(),
        TypeId::of::<Curve>(),
    ];
    for field in records_in(&Preset::default()).iter().flat_map(|record| &record.fields) {
        let is_number = field.types.iter().any(|found| numbers.contains(found));
        assert_eq!(
            field.info.unit.is_some(),
            is_number || field.info.is_formula,
            "{:?}",
            field.info
        );
    }
}

/// Each field's name, and its default as RON with no spaces and no `.0`.
type Table = BTreeMap<String, String>;

fn plain(ron: &str) -> String {
    let ron = format!("{} ", ron.replace(' ', ""));
    [",", ")", " "].iter().fold(ron, |ron, end| ron.replace(&format!(".0{end}"), end)).trim().into()
}

fn declared(record: &Record) -> Table {
    let default = |text: &Option<String>| text.as_deref().map_or("required".into(), plain);
    let name =
        |key: &str, since| if since > 1 { format!("{key} v{since}") } else { key.to_owned() };
    record
        .fields
        .iter()
        .map(|field| (name(field.info.key, field.info.since), default(&field.default)))
        .collect()
}

/// The tables that have a column of defaults.
fn documented() -> Vec<Table> {
    let tables = MANUAL.split("\n\n").filter(|part| part.contains("| Default |"));
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let default = match cells[2] {
            "required" => "required",
            words if words.starts_with("none") => "None",
            code => code.split('`').nth(1).unwrap_or(code),
        };
        (
            cells[1].replace(['`', '↔'], "").split_whitespace().collect::<Vec<_>>().join(" "),
            plain(default),
        )
    };
    tables.map(|table| table.lines().skip(2).map(row).collect()).collect()
}

#[test]
fn the_reference_has_every_field_with_its_true_default_and_no_other() {
    let records = records_in(&Preset::default());
    let (choices, records): (Vec<_>, Vec<_>) = records.iter().partition(|record| record.is_choice);
    let declared: Vec<Table> = records.into_iter().map(declared).collect();
    let documented = documented();
    assert!(declared.len() > 40, "the search itself is broken");
    let missing: Vec<_> = declared.iter().filter(|table| !documented.contains(table)).collect();
    assert!(missing.is_empty(), "docs/format.md needs a table for each of {missing:#?}");
    let stale: Vec<_> = documented.iter().filter(|table| !declared.contains(table)).collect();
    assert!(stale.is_empty(), "no record has {stale:#?}");
    for variant in choices.iter().flat_map(|choice| &choice.fields).map(|variant| variant.info.key)
    {
        assert!(
            ["`", "("].iter().any(|end| MANUAL.contains(&format!("`{variant}{end}"))),
            "{variant}"
        );
    }
}
