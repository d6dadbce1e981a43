//! Aseprite's JSON in its hash form. Phaser finds frames only by the names "0", "1" and so on.

use super::sheet::{Cell, Sheet};
use super::{phaser, pretty_json};
use crate::message::Message;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Serialize)]
struct File {
    /// Keys that are numbers keep frame 10 after frame 9, for readers that go by the order.
    frames: BTreeMap<usize, Frame>,
    anims: Value,
    meta: Value,
}

#[derive(Serialize)]
struct Frame {
    #[serde(flatten)]
    cell: Cell,
    /// Milliseconds.
    duration: u32,
    /// As shares of the whole frame. Phaser reads this, and not the slice.
    pivot: Value,
}

pub fn describe(sheet: &Sheet) -> Result<String, Message> {
    let frame = |(number, cell): (usize, &Cell)| {
        let pivot = json!({ "x": sheet.pivot[0], "y": sheet.pivot[1] });
        (number, Frame { cell: *cell, duration: sheet.timeline.length_of(number, 1000.0), pivot })
    };
    let whole = sheet.cells[0].source_size;
    let at = |share: f64, side: u32| (share * f64::from(side)).round() as i64;
    let meta = json!({
        "app": "Arcspark",
        "version": env!("CARGO_PKG_VERSION"),
        "image": sheet.file,
        "format": "RGBA8888",
        "size": sheet.size(),
        "scale": "1",
        "frameTags": [
            { "name": sheet.name, "from": 0, "to": sheet.cells.len() - 1, "direction": "forward" },
        ],
        "slices": [{
            "name": "origin",
            "keys": [{
                "frame": 0,
                "bounds": { "x": 0, "y": 0, "w": whole.w, "h": whole.h },
                "pivot": { "x": at(sheet.pivot[0], whole.w), "y": at(sheet.pivot[1], whole.h) },
            }],
        }],
    });
    let meta = sheet.with_markers(meta);
    let names: Vec<String> = (0..sheet.cells.len()).map(|number| number.to_string()).collect();
    let anims = phaser::animations(sheet, &names);
    pretty_json(&File { frames: sheet.cells.iter().enumerate().map(frame).collect(), anims, meta })
}
