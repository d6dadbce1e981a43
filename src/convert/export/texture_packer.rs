//! TexturePacker's JSON in its hash form, which PixiJS needs.

use super::sheet::Sheet;
use super::{phaser, pretty_json};
use crate::message::Message;
use serde_json::{Map, Value, json};

pub fn describe(sheet: &Sheet) -> Result<String, Message> {
    let names: Vec<String> =
        (0..sheet.cells.len()).map(|frame| format!("{}_{frame:04}", sheet.name)).collect();
    let record = |cell| {
        let mut record = json!(cell);
        record["anchor"] = json!({ "x": sheet.pivot[0], "y": sheet.pivot[1] });
        record
    };
    let frames: Map<String, Value> =
        names.iter().cloned().zip(sheet.cells.iter().map(record)).collect();
    pretty_json(&json!({
        "frames": frames,
        "animations": { &sheet.name: names },
        "anims": phaser::animations(sheet, &names),
        "meta": sheet.with_markers(json!({
            "app": "Arcspark",
            "image": sheet.file,
            "format": "RGBA8888",
            "size": sheet.size(),
            "scale": "1",
            // The format has no timing, so this is for the game's own code.
            "frameRate": sheet.timeline.fps,
        })),
    }))
}
