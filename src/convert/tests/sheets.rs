//! Sprite sheets, cut up again as their engines cut them.

use super::*;
use image::{GenericImageView, imageops};
use serde_json::{Value, json};

/// A square of 10 px that crosses from the origin at 40 px a second, and is gone after one.
fn slider() -> Preset {
    preset(
        r#"name: "Slider", emitters: [(emission: (bursts: [(count: 1)]), size: (start: 10),
        ballistic: Polar(travel: (speed: 40)), sprite: (image: Builtin("square")))]"#,
    )
}

/// Around the opaque pixels: left, top, width and height.
fn extent(image: &RgbaImage) -> [u32; 4] {
    let shown: Vec<_> = image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0).collect();
    let (left, top, _) = shown[0];
    let (right, bottom, _) = shown[shown.len() - 1];
    [left, top, right - left + 1, bottom - top + 1]
}

fn area(record: &Value) -> [u32; 4] {
    ["x", "y", "w", "h"].map(|key| record[key].as_u64().unwrap_or(0) as u32)
}

/// A whole frame from its part of the sheet.
fn restored(
    sheet: &RgbaImage,
    [x, y, w, h]: [u32; 4],
    [left, top, width, height]: [u32; 4],
) -> RgbaImage {
    let mut frame = RgbaImage::new(width, height);
    imageops::replace(&mut frame, &*sheet.view(x, y, w, h), left.into(), top.into());
    frame
}

#[track_caller]
fn assert_same(found: &[RgbaImage], expected: &[RgbaImage]) {
    let seen = |image: &RgbaImage| {
        let pixels = image.pixels().map(|pixel| (pixel[3] > 0).then_some(*pixel));
        (image.dimensions(), pixels.collect::<Vec<_>>())
    };
    assert!(found.iter().map(seen).eq(expected.iter().map(seen)));
}

#[test]
fn range_size_scale_and_pivot_place_the_effect() {
    let four = Settings { fps: 4.0, ..Settings::default() };
    let size = Some([100, 40]);
    let pivot = Some([0.25, 0.5]);
    // With the count of frames, their size, and the square's place in the second.
    let cases = [
        (four.clone(), 4, (40, 10), [10, 0, 10, 10]),
        (Settings { scale: 2.0, ..four.clone() }, 4, (80, 20), [20, 0, 20, 20]),
        (Settings { start: 0.25, end: Some(0.75), ..four.clone() }, 2, (20, 10), [10, 0, 10, 10]),
        (Settings { size, ..four.clone() }, 4, (100, 40), [55, 15, 10, 10]),
        (Settings { size, pivot, ..four.clone() }, 4, (100, 40), [30, 15, 10, 10]),
        (Settings { pivot: Some([0.5, 0.5]), ..four.clone() }, 4, (70, 10), [40, 0, 10, 10]),
        (Settings { size: Some([80, 80]), fit: true, ..four }, 4, (80, 80), [20, 30, 20, 20]),
    ];
    for (settings, count, size, square) in cases {
        let frames = frames(&slider(), &settings).0;
        let found = (frames.len(), frames[1].dimensions(), extent(&frames[1]));
        assert_eq!(found, (count, size, square), "{settings:?}");
    }
}

#[test]
fn json_sheets_give_back_every_frame() {
    let preset = shipped("hit-spark");
    for (format, trim, padding) in [
        (Format::TexturePacker, false, 0),
        (Format::TexturePacker, true, 5),
        (Format::Aseprite, true, 1),
    ] {
        let settings = Settings { trim, padding, scale: 0.3, ..settings(format) };
        let folder = Folder::new();
        let expected = frames(&preset, &settings).0;
        folder.export(&preset, &settings, "hit.json").unwrap();
        let data = folder.json("hit.json");
        let sheet = folder.image(data["meta"]["image"].as_str().unwrap());
        assert_eq!(data["meta"]["size"], json!({ "w": sheet.width(), "h": sheet.height() }));
        let records: Vec<&Value> = (0..expected.len())
            .map(|n| data["animations"]["hit"][n].as_str().map_or(n.to_string(), String::from))
            .map(|name| &data["frames"][name])
            .collect();
        let cut = |record: &&Value| {
            let [x, y, ..] = area(&record["spriteSourceSize"]);
            let [.., w, h] = area(&record["sourceSize"]);
            restored(&sheet, area(&record["frame"]), [x, y, w, h])
        };
        assert_same(&records.iter().map(cut).collect::<Vec<_>>(), &expected);
        assert_eq!(records.iter().any(|record| record["trimmed"] == true), trim);
        let areas: Vec<[u32; 4]> = records.iter().map(|record| area(&record["frame"])).collect();
        let before = |a: [u32; 4], b: [u32; 4]| (0..2).any(|n| a[n] + a[n + 2] + padding <= b[n]);
        for (place, &a) in areas.iter().enumerate() {
            assert!(areas[..place].iter().all(|&b| before(a, b) || before(b, a)));
        }
    }
}

#[test]
fn aseprite_has_the_tag_and_the_durations_that_phaser_needs() {
    let folder = Folder::new();
    folder.export(&slider(), &settings(Format::Aseprite), "a.png").unwrap();
    let data = folder.json("a.json");
    let tag = json!([{ "name": "a", "from": 0, "to": 29, "direction": "forward" }]);
    assert_eq!(data["meta"]["frameTags"], tag);
    let durations = (0..30).map(|n| data["frames"][n.to_string()]["duration"].as_u64().unwrap());
    assert_eq!(durations.sum::<u64>(), 1000);
    assert_eq!(data["meta"]["slices"][0]["keys"][0]["pivot"], json!({ "x": 5, "y": 5 }));
}

#[test]
fn a_godot_resource_gives_back_every_frame() {
    let folder = Folder::new();
    let settings = Settings { fps: 4.0, trim: true, ..settings(Format::Godot) };
    folder.export(&slider(), &settings, "a.tres").unwrap();
    let text = folder.text("a.tres");
    let sheet = folder.image("a.png");
    let rectangles = |key: &str| -> Vec<[u32; 4]> {
        let start = format!("{key} = Rect2(");
        let inside = text.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix(')'));
        inside.map(|numbers| serde_json::from_str(&format!("[{numbers}]")).unwrap()).collect()
    };
    // A margin's size is what it adds to the region's.
    let cut = |(region, [x, y, w, h]): ([u32; 4], [u32; 4])| {
        restored(&sheet, region, [x, y, region[2] + w, region[3] + h])
    };
    let found: Vec<_> =
        rectangles("region").into_iter().zip(rectangles("margin")).map(cut).collect();
    assert_same(&found, &frames(&slider(), &settings).0);
    assert!(text.starts_with("[gd_resource type=\"SpriteFrames\" load_steps=6 format=3]\n"));
    for part in ["path=\"a.png\"", "\"name\": &\"default\"", "\"speed\": 4.0", "\"loop\": false"] {
        assert_says(&text, part);
    }
    assert_eq!(text.matches("\"duration\": 1.0,\n\"texture\": SubResource(").count(), 4);
}

#[test]
fn rpg_maker_gets_five_columns_of_cells_at_fifteen_a_second() {
    let folder = Folder::new();
    let mut long = slider();
    long.looping = true;
    long.duration = 1.0;
    let settings = Settings { end: Some(7.0), ..settings(Format::RpgMaker) };
    folder.export(&long, &settings, "Slide.json").unwrap();
    let record = folder.json("Slide.json");
    let first = folder.image("Slide.png");
    assert_eq!([&record["animation1Name"], &record["animation2Name"]], ["Slide", "Slide-2"]);
    assert_eq!(
        [first.dimensions(), folder.image("Slide-2.png").dimensions()],
        [(960, 3840), (960, 192)]
    );
    assert_eq!((record["frames"].as_array().unwrap().len(), &record["timings"]), (105, &json!([])));
    assert_eq!(record["frames"][104], json!([[104, 0, 0, 100, 0, 0, 255, 0]]));
    // Cell 6 is at 0.4 s, when the square has come 16 px from the middle.
    assert_eq!(extent(&first.view(192, 192, 192, 192).to_image()), [107, 91, 10, 10]);
    let too_long = Settings { end: Some(14.0), ..settings };
    assert_says(&folder.export(&long, &too_long, "b.json").unwrap_err(), "limit of 200");
}

#[test]
fn sizes_and_lengths_past_the_limits_are_refused() {
    let usual = Settings::default();
    for settings in [
        Settings { end: Some(400.0), ..usual.clone() },
        Settings { scale: 1000.0, ..usual.clone() },
        Settings { size: Some([4000, 4000]), ..usual },
    ] {
        assert_says(&Folder::new().export(&slider(), &settings, "a.json").unwrap_err(), "limit");
    }
}

#[test]
fn a_sheet_lists_its_markers_by_frame() {
    let text = r#"(version: 3, markers: [(name: "go"), (time: 0.55, name: "a \"hit\"", shake: 4)], emitters: [(emission: (bursts: [(count: 1)]))])"#;
    let preset = PresetText::new(text.as_bytes(), None).unwrap().parse().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings { format: Format::Aseprite, fps: 10.0, ..Settings::default() };
    super::export(&preset, folder.path(), &settings, &folder.path().join("a.json"), &|_| true)
        .unwrap();
    let sheet: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    let expected = serde_json::json!([
        { "frame": 0, "name": "go", "shake": 0.0, "hitStop": 0.0 },
        { "frame": 5, "name": "a \"hit\"", "shake": 4.0, "hitStop": 0.0 },
    ]);
    assert_eq!(sheet["meta"]["markers"], expected);
}

#[test]
fn a_short_effect_in_a_long_loop_has_no_blank_frames_at_its_end() {
    let flash = "duration: 3, looping: true, emitters: [(emission: (bursts: [(count: 1)]), lifetime: 0.45)]";
    let count = |fields: &str, end| {
        frames(&preset(fields), &Settings { fps: 10.0, end, ..Settings::default() }).0.len()
    };
    assert_eq!(count(flash, None), 5);
    assert_eq!(count(flash, Some(3.0)), 30);
    assert_eq!(count(&format!(r#"markers: [(time: 1, name: "late")], {flash}"#), None), 11);
}
