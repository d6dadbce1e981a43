//! Paths as CSV, JSON and SVG.

use super::*;
use serde_json::json;

const ODD_NAME: &str = "=SUM(1,\"2\")\n<b> & 雪";

/// Two emitters that share a seed, so that only their names tell their particles apart.
fn pair() -> Preset {
    preset(&format!(
        r#"name: "007", emitters: [
        (name: {ODD_NAME:?}, seed: 1, emission: (bursts: [(count: 1)]), ballistic: Cartesian(x: (speed: 40))),
        (name: "12", seed: 1, emission: (bursts: [(count: 1)]), start: 0.5, lifetime: 0.5,
            velocity: (gravity: (0, 32)))]"#
    ))
}

fn four_a_second(format: Format) -> Settings {
    Settings { fps: 4.0, ..settings(format) }
}

#[test]
fn csv_has_a_row_for_each_particle_in_each_frame() {
    let folder = Folder::new();
    folder.export(&pair(), &four_a_second(Format::Csv), "a.csv").unwrap();
    let rows = csv::Reader::from_path(folder.path("a.csv")).unwrap().into_records();
    let rows: Vec<_> =
        rows.map(|row| [0, 1, 5, 6].map(|n| row.as_ref().unwrap()[n].to_owned())).collect();
    let guarded = &format!("'{ODD_NAME}");
    let expected = [
        ["0", guarded, "0", "0"],
        ["0.25", guarded, "10", "0"],
        ["0.5", guarded, "20", "0"],
        ["0.5", "12", "0", "0"],
        ["0.75", guarded, "30", "0"],
        ["0.75", "12", "0", "1"],
    ];
    assert_eq!(rows, expected);
}

#[test]
fn json_has_a_track_for_each_particle() {
    let folder = Folder::new();
    folder.export(&pair(), &four_a_second(Format::Json), "a.json").unwrap();
    let data = folder.json("a.json");
    assert_eq!(json!([data["name"], data["fps"], data["frames"]]), json!(["007", 4.0, 4]));
    let tracks = data["tracks"].as_array().unwrap();
    let found: Vec<_> =
        tracks.iter().map(|t| json!([t["emitter"], t["first_frame"], t["position"]])).collect();
    let first = json!([ODD_NAME, 0, [[0.0, 0.0], [10.0, 0.0], [20.0, 0.0], [30.0, 0.0]]]);
    assert_eq!(found, [first, json!(["12", 2, [[0.0, 0.0], [0.0, 1.0]]])]);
    assert!(tracks.iter().all(|track| track["id"].is_string()));
}

#[test]
fn json_has_the_rate_that_a_count_of_frames_gives() {
    let folder = Folder::new();
    let settings = Settings { frames: Some(2), end: Some(1.0), ..settings(Format::Json) };
    folder.export(&pair(), &settings, "a.json").unwrap();
    let data = folder.json("a.json");
    assert_eq!(json!([data["fps"], data["frames"]]), json!([2.0, 2]));
    assert_eq!(data["tracks"][0]["position"], json!([[0.0, 0.0], [20.0, 0.0]]));
}

#[test]
fn one_emitter_can_be_chosen() {
    let only = |name: &str| Settings { only: Some(name.into()), ..four_a_second(Format::Csv) };
    let folder = Folder::new();
    folder.export(&pair(), &only("12"), "a.csv").unwrap();
    assert_eq!(folder.text("a.csv").lines().count(), 3);
    assert_says(&folder.export(&pair(), &only("sparks"), "a.csv").unwrap_err(), "sparks");
}

#[test]
fn a_rail_is_an_svg_path() {
    let rails = preset(&format!(
        r#"emitters: [], rails: {{
        {ODD_NAME:?}: (anchors: [(at: (0, 0), leave: (0, -80)), (at: (100, 0), enter: (0, -80))]),
        "box": (anchors: [(at: (0, 0)), (at: (10, 0)), (at: (10, 20.5))], closed: true)}}"#
    ));
    let folder = Folder::new();
    folder.export(&rails, &settings(Format::Svg), "a.svg").unwrap();
    let text = folder.text("a.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let paths = document.descendants().filter(|node| node.has_tag_name("path"));
    let found: Vec<_> =
        paths.map(|path| ["id", "d"].map(|key| path.attribute(key).unwrap())).collect();
    assert_eq!(
        found,
        [[ODD_NAME, "M0,0 C0,-80 100,-80 100,0"], ["box", "M0,0 L10,0 L10,20.5 L0,0 Z"]]
    );
    // The arch peaks at three quarters of its handles' height, and the margin is 4.
    assert_eq!(document.root_element().attribute("viewBox"), Some("-4 -64 108 89"));
    assert_says(&folder.export(&pair(), &settings(Format::Svg), "b.svg").unwrap_err(), "no rail");
}
