//! What exports and imports do to the disk.

use super::samples::{Design, drill_struct, embedded, floating_text, png};
use super::*;
use crate::convert::unpack;
use std::sync::Mutex;

/// Every format can hold it.
fn anything() -> Preset {
    preset(
        r#"rails: {"r": (anchors: [(at: (0, 0)), (at: (40, 9))])}, duration: 0.3, emitters: [(
        emission: (rate: 90), lifetime: 0.2, color: (start: (red: (0, 1), green: (0, 1), blue: 1)),
        ballistic: Rail(rail: "r", travel: (speed: 200, wave: 99)))]"#,
    )
}

fn name_for(format: Format) -> String {
    Path::new("out").with_extension(format.extension()).display().to_string()
}

fn bytes_in(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    folder
        .contents()
        .into_iter()
        .map(|name| (name.clone(), fs::read(folder.path(&name)).unwrap()))
        .collect()
}

#[test]
fn every_format_has_the_same_bytes_each_time_on_any_count_of_threads() {
    for format in Format::ALL {
        let [one, many] = [1, 3].map(|threads| {
            let folder = Folder::new();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let write = || folder.export(&anything(), &settings(format), &name_for(format));
            pool.build().unwrap().install(write).unwrap();
            bytes_in(&folder)
        });
        assert!(!one.is_empty() && one == many, "{format:?}");
    }
}

#[test]
fn progress_rises_to_the_end_and_cancelling_changes_nothing() {
    for format in Format::ALL.into_iter().filter(|format| format.has_time()) {
        let folder = Folder::new();
        let shares = Mutex::new(Vec::new());
        let out = folder.path(&name_for(format));
        let run = |fps, progress: &(dyn Fn(f32) -> bool + Sync)| {
            export(
                &anything(),
                Path::new(""),
                &Settings { fps, ..settings(format) },
                &out,
                progress,
            )
        };
        assert_eq!(run(20.0, &|share| share < 0.7), Err("cancelled".into()));
        assert_eq!(folder.contents(), [""; 0], "{format:?}");

        let record = |share| {
            shares.lock().unwrap().push(share);
            true
        };
        run(20.0, &record).unwrap();
        let shares = shares.into_inner().unwrap();
        let before = bytes_in(&folder);
        assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{format:?}: {shares:?}");
        assert!(run(30.0, &|share| share < 0.7).is_err() && bytes_in(&folder) == before);
    }
}

#[test]
fn a_sheet_whose_second_file_cannot_be_written_leaves_no_first() {
    let folder = Folder::new();
    fs::create_dir(folder.path("a.json")).unwrap();
    assert_says(&folder.export(&anything(), &Settings::default(), "a.png").unwrap_err(), "a.json");
    assert_says(
        &folder.export(&anything(), &Settings::default(), "no/a.png").unwrap_err(),
        "folder",
    );
    assert_eq!(folder.contents(), ["a.json"]);
}

#[test]
fn an_export_never_replaces_the_effects_own_image() {
    let folder = Folder::new();
    let preset = preset(r#"emitters: [(sprite: (image: File("a.png")))]"#);
    folder.write("a.png", png(4, 4));
    for (format, name) in [(Format::TexturePacker, "a.json"), (Format::Apng, "a.png")] {
        assert_says(&folder.export(&preset, &settings(format), name).unwrap_err(), "own files");
    }
    assert_eq!(bytes_in(&folder), [("a.png".to_owned(), png(4, 4))]);
}

#[test]
#[cfg(unix)]
fn an_odd_file_name_stays_text_in_json_and_tres() {
    let folder = Folder::new();
    let name = "a\"] [b\\ 雪";
    folder.export(&anything(), &Settings::default(), &format!("{name}.json")).unwrap();
    let data = folder.json(&format!("{name}.json"));
    assert_eq!(data["meta"]["image"], format!("{name}.png"));
    assert!(data["animations"][name].is_array());
    folder.export(&anything(), &settings(Format::Godot), &format!("{name}.tres")).unwrap();
    assert_says(&folder.text(&format!("{name}.tres")), r#"path="a\"] [b\\ 雪.png" id="1"]"#);
}

#[test]
fn a_bundle_is_one_file_that_plays_anywhere() {
    let home = Folder::new();
    let away = Folder::new();
    home.write("up.png", png(3, 3));
    home.write("fx/art/dot.png", png(5, 4));
    home.write("fx/band.png", png(2, 6));
    home.write("fx/title.ttf", ttf_inter::REGULAR);
    let original = preset(
        r#"emitters: [
        (emission: (rate: 20), shape: Image(image: File("../up.png")), sprite: (image: File("art/dot.png")),
            velocity: (gravity: (0, 90)), trail: (strip: (image: File("band.png")))),
        (emission: (rate: 2), text: (strings: ["Hi"], font: File("title.ttf")))]"#,
    );
    let write = |preset: &Preset, folder: &Path, format, out: &Path| {
        export(preset, folder, &Settings { fps: 3.0, ..settings(format) }, out, &|_| true).unwrap();
        fs::read(out).unwrap()
    };
    let bundle = write(&original, &home.path("fx"), Format::Bundle, &away.path("a.ron"));
    assert_eq!(away.contents(), ["a.ron"]);
    crate::load(away.path("a.ron")).unwrap();
    let bundle = PresetText::new(&bundle, None).unwrap().parse().unwrap();
    let expected = write(&original, &home.path("fx"), Format::Apng, &home.path("a.png"));
    assert!(write(&bundle, &away.path(""), Format::Apng, &away.path("a.png")) == expected);
}

fn unpack_into(folder: &Folder, effect: &Imported, name: &str) -> String {
    let out = folder.path("deep/out");
    disk().write(&unpack(&[(effect, &out.join(name))], &on_disk(&out))).unwrap();
    crate::load(folder.path("deep/out").join(name)).unwrap();
    folder.text(&format!("deep/out/{name}"))
}

#[test]
fn names_inside_a_file_cannot_lead_out_of_the_output_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.path("deep")).unwrap();
    let absolute = folder.path("abs.png").display().to_string();
    for (number, name) in
        ["../../up.png", "..\\..\\back.png", &absolute, "..", "NUL.png"].iter().enumerate()
    {
        let mut design = Design::new(&embedded(&png(2, 2)));
        design.0.insert("textureFileName".into(), (*name).into());
        unpack_into(&folder, &import("a.plist", design.plist()), &format!("{number}.ron"));
    }
    let effect =
        import("plugins.js", floating_text(&drill_struct("标签=/../../x 速度类型=只初速度", &[])));
    unpack_into(&folder, &effect, &format!("{}.ron", effect.name));
    let pictures = ["_NUL.png", "abs.png", "back.png", "effect.png", "up.png"];
    let presets = ["0.ron", "1.ron", "2.ron", "3.ron", "4.ron"];
    let expected = presets.iter().chain(&pictures).chain(&["临时漂浮弹道-1 _.._.._x.ron"]);
    assert_eq!(
        folder.contents(),
        expected.map(|name| format!("deep/out/{name}")).collect::<Vec<_>>()
    );
}

#[test]
fn an_imported_texture_never_replaces_another_file() {
    let folder = Folder::new();
    folder.write("deep/out/dot.png", "mine");
    let effect = import(
        "a.plist",
        Design::new("textureFileName=dot.png").with(&embedded(&png(2, 2))).plist(),
    );
    for name in ["a.ron", "b.ron"] {
        assert_says(&unpack_into(&folder, &effect, name), "File(\"dot-2.png\")");
    }
    assert_eq!((folder.text("deep/out/dot.png").as_str(), folder.contents().len()), ("mine", 4));
}
