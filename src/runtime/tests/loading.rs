//! Search paths, lookups and the watcher.

use crate::runtime::api::{Effect, Loader, Watcher};
use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex};

const PRESET: &str = r#"(version: 1, emitters: [
    (emission: (bursts: [(count: 1)]), sprite: (image: File("art\\a.png"))),
])"#;

/// The width tells which file was read.
fn png(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn width(effect: &Effect) -> u32 {
    effect.play().batches().next().unwrap().texture().size()[0]
}

fn write(file: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

#[test]
fn an_image_beside_the_preset_wins_and_then_the_earlier_search_path() {
    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    let loader = Loader::new().search(at("first")).search(at("second"));
    write(&at("second/fx/p.ron"), PRESET);
    let error = loader.load("fx/p.ron").unwrap_err();
    assert!(error.to_string().contains("p.ron:2:"), "{error}");
    assert!(error.to_string().contains("art/a.png"), "{error}");
    for (folder, pixels) in [("second", 2), ("first", 3), ("second/fx", 4)] {
        write(&at(folder).join("art/a.png"), png(pixels));
        assert_eq!(width(&loader.load("fx/p.ron").unwrap()), pixels);
    }
}

#[test]
fn a_lookup_is_asked_in_search_order_and_the_disk_is_not() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let loader = Loader::new().search("pack").lookup(move |path| {
        let path = path.to_str()?.replace('\\', "/");
        log.lock().unwrap().push(path.clone());
        match path.as_str() {
            "pack/fx/p.ron" => Some(PRESET.into()),
            "pack/art/a.png" => Some(png(5)),
            _ => None,
        }
    });
    assert_eq!(width(&loader.load("fx/p.ron").unwrap()), 5);
    let order = ["fx/p.ron", "pack/fx/p.ron", "pack/fx/art/a.png", "pack/art/a.png"];
    assert_eq!(*asked.lock().unwrap(), order);
    let error = loader.load("presets/fountain.ron").unwrap_err().to_string();
    assert_eq!(error, "presets/fountain.ron: cannot read it: there is no such asset");
}

#[test]
fn needs_lists_each_outside_file_once() {
    let preset = r#"(version: 1, files: {"inside.png": ""}, emitters: [
        (sprite: (image: File("inside.png")), trail: (strip: (image: File("b\\trail.png")))),
        (sprite: (image: File("a.png")), ribbon: (), text: (font: File("c.ttf"))),
        (shape: Image(image: File("a.png"))),
    ])"#;
    let files = ["b/trail.png", "a.png", "c.ttf"];
    assert_eq!(Loader::new().needs(preset).unwrap(), files);
    let with_builtins = ["b/trail.png", "a.png", "z/band.png", "c.ttf", "z/glow.png"];
    assert_eq!(Loader::with_builtins_in("z/").needs(preset).unwrap(), with_builtins);
}

#[test]
fn built_in_images_can_come_from_outside() {
    let preset = "(version: 1, emitters: [(emission: (bursts: [(count: 1)]))])";
    let glow = |path: &Path| (path == Path::new("z/glow.png")).then(|| png(7));
    assert_eq!(width(&Loader::with_builtins_in("z").lookup(glow).parse(preset).unwrap()), 7);
    let error = Loader::with_builtins_in("y").lookup(glow).parse(preset).unwrap_err();
    assert!(error.to_string().contains("glow.png"), "{error}");
}

#[test]
fn a_watcher_reports_each_save_once_and_recovers_from_a_broken_one() {
    let root = tempfile::tempdir().unwrap();
    let file = root.path().join("p.ron");
    write(&file, "(version: 1, emitters: [])");
    let mut watcher = Watcher::with_loader(Loader::new().search(root.path()), "p.ron");
    assert!(watcher.poll().is_none());
    write(&file, "(version: 1, emitters: [(lifetme: 2)])");
    assert!(watcher.poll().unwrap().unwrap_err().to_string().contains("lifetme"));
    assert!(watcher.poll().is_none());
    write(&file, "(version: 1, name: \"Mended again\", emitters: [])");
    assert_eq!(watcher.poll().unwrap().unwrap().name(), "Mended again");
}

#[test]
fn an_error_gives_its_file_its_line_and_its_field() {
    let loader =
        crate::Loader::new().lookup(|_| Some(b"(version: 1,\n emitters: [(lifetime: -1)])".into()));
    let error = loader.load("fx/a.ron").unwrap_err();
    assert_eq!(error.file(), Some(std::path::Path::new("fx/a.ron")));
    assert_eq!((error.line(), error.field()), (Some(2), Some("emitters[0].lifetime")));
    let column = error.column().unwrap();
    let reason = error.reason();
    assert_eq!(error.to_string(), format!("fx/a.ron:2:{column}: emitters[0].lifetime: {reason}"));
}

#[test]
fn a_loaders_effects_share_a_texture_until_its_file_changes() {
    let file = std::sync::Arc::new(std::sync::Mutex::new("assets/textures/star.png"));
    let read = file.clone();
    let loader = crate::Loader::new().lookup(move |_| std::fs::read(*read.lock().unwrap()).ok());
    let load = || {
        loader.parse(
            r#"(version: 1, emitters: [(emission: (rate: 9), sprite: (image: File("a.png")))])"#,
        )
    };
    let id = |effect: &Effect| effect.play().batches().next().unwrap().texture().id();
    let first = load().unwrap();
    let second = load().unwrap();
    *file.lock().unwrap() = "assets/textures/disc.png";
    let shared = id(&first);
    assert!(
        id(&second) == shared && id(&load().unwrap()) != shared && crate::Texture::exists(shared)
    );
    drop((first, second));
    assert!(!crate::Texture::exists(shared));
}
