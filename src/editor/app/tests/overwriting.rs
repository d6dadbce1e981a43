//! Nothing is replaced unasked, and each effect keeps its own export settings.

use super::*;
use crate::editor::requests::FileAction;
use std::fs;

const DOTS: &str = r#"(version: 1, emitters: [(name: "left", position: (-20, 0), emission: (bursts: [(count: 1)]), lifetime: 0.1),
    (name: "right", position: (20, 0), emission: (bursts: [(count: 1)]), lifetime: 0.1)])"#;

fn open(user: &mut User, file: &Path) {
    if !file.exists() {
        fs::write(file, DOTS).unwrap();
    }
    user.drop_file(file);
}

fn export(user: &mut User, out: &Path) {
    user.ctrl(Key::E);
    user.click("Export…");
    user.enter(out.to_str().unwrap());
    user.until(|user| user.app().exporter.running().is_none());
}

#[test]
fn an_export_names_every_file_that_it_would_replace_and_repeats_with_one_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();
    let picture = folder.path().join("boom.png");
    fs::write(&picture, "unrelated").unwrap();
    open(&mut user, &folder.path().join("dots.ron"));
    export(&mut user, &folder.path().join("boom"));
    assert!(user.sees("boom.png") && !folder.path().join("boom.json").exists());
    assert_eq!(fs::read(&picture).unwrap(), b"unrelated");
    user.click("Replace");
    user.until(|user| user.exported.is_some());
    let drawn = || {
        image::open(&picture).unwrap().into_rgba8().pixels().filter(|pixel| pixel[3] > 0).count()
    };
    let both = drawn();

    user.click("Hide left");
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.until(|user| user.sees("Hidden emitters were left out"));
    assert_eq!(2 * drawn(), both);

    fs::write(&picture, "painted over").unwrap();
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.until(|user| user.sees("Replace this file?"));
}

#[test]
fn export_settings_belong_to_their_effect() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();
    let [first, second] = ["a.ron", "b.ron"].map(|name| folder.path().join(name));
    open(&mut user, &first);
    user.ctrl(Key::E);
    user.set("Start", "0.05");
    user.click("Close");
    let starts = [&second, &first].map(|file| {
        open(&mut user, file);
        user.settings.export.start
    });
    assert_eq!((starts, fs::read_to_string(first).unwrap()), ([0.0, 0.05], DOTS.into()));
}

#[test]
fn recovered_work_asks_before_it_replaces_a_newer_file() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = tempfile::tempdir().unwrap();
    let file = folder.path().join("dots.ron");
    let mut user = User::start(User::builder(), Some(recovery.path()));
    open(&mut user, &file);
    user.set("Rate", "7");
    user.until(|_| {
        Disk.list(recovery.path())
            .unwrap()
            .iter()
            .any(|copy| fs::read_to_string(copy).is_ok_and(|text| text.contains("rate: 7")))
    });
    drop(user);
    let newer = DOTS.replace("left", "newer");
    fs::write(&file, &newer).unwrap();

    let mut user = User::start(User::builder(), Some(recovery.path()));
    user.wait(3);
    assert!(user.sees("The last change was on 20") && user.sees("The file has changed since then"));
    user.click("Recover");
    user.ctrl(Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
    user.click("Replace");
    assert!(fs::read_to_string(&file).unwrap().contains("rate: 7"));
}

#[test]
fn a_save_never_replaces_the_effects_own_image() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();
    let art = folder.path().join("spark.png");
    let file = folder.path().join("a.ron");
    fs::copy("assets/textures/star.png", &art).unwrap();
    fs::write(&file, r#"(version: 1, emitters: [(sprite: (image: File("spark.png")))])"#).unwrap();
    open(&mut user, &file);
    user.request(FileAction::Replace(art.clone(), None));
    user.wait(3);
    assert!(user.sees("own files") && image::open(art).is_ok());
}
