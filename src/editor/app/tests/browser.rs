//! The editor in a browser never loses or mixes up a picture.

use super::page::Page;
use super::*;
use crate::editor::commands::Command;
use crate::editor::storage::{AbandonedWork, NamedBytes};
use crate::render::{Canvas, Projection};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

const TILED: &[u8] = br#"(version: 1, looping: true, emitters: [(emission: (rate: 10), sprite: (image: File("art/tile.png")))])"#;

fn png(color: [u8; 4]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(4, 4, color.into());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The pixel in the middle of the stage.
fn shown(user: &mut User) -> [u8; 4] {
    user.wait(2);
    user.particles_at(0.5);
    let player = user.preview.player.as_mut().unwrap();
    let mut canvas = Canvas::new([4; 2], None);
    canvas.draw(player.batches(), Projection::centered([4; 2])).unwrap().image().get_pixel(2, 2).0
}

fn with_red_tile() -> (Page, User) {
    let page = Page::default();
    let mut user = page.open();
    page.drop_on(&mut user, &[("a.ron", TILED), ("tile.png", &png(RED))]);
    assert_eq!(shown(&mut user), RED);
    (page, user)
}

fn last_download(page: &Page) -> (String, Vec<NamedBytes>) {
    page.state().downloads.pop().unwrap()
}

fn names(files: &[NamedBytes]) -> Vec<&str> {
    files.iter().map(|file| &*file.0).collect()
}

#[test]
fn an_effect_is_saved_with_its_own_picture_while_another_waits() {
    let (page, mut user) = with_red_tile();
    user.set("Rate", "20");
    page.drop_on(&mut user, &[("b.ron", TILED), ("tile.png", &png(GREEN))]);
    user.click("Save");
    let (archive, files) = last_download(&page);
    assert_eq!((&*archive, names(&files)), ("a.zip", vec!["art/tile.png", "a.ron"]));
    assert!(
        files[0].1 == png(RED) && preset(str::from_utf8(&files[1].1).unwrap()).files.is_empty()
    );
    assert_eq!((shown(&mut user), user.document.name()), (GREEN, "b.ron".into()));
}

#[test]
fn a_cancelled_or_broken_picture_changes_nothing() {
    let (page, mut user) = with_red_tile();
    page.drop_on(&mut user, &[("tile.png", &png(GREEN))]);
    user.click("Cancel");
    page.drop_on(&mut user, &[("tile.png", b"not a picture")]);
    user.click("Replace the old one");
    assert!(user.sees("tile.png"));
    user.click("OK");
    user.ctrl(Key::S);
    assert_eq!((shown(&mut user), last_download(&page).1.remove(0).1), (RED, png(RED)));
}

#[test]
fn undo_brings_a_replaced_picture_back() {
    for answer in ["Replace the old one", "As the texture"] {
        let (page, mut user) = with_red_tile();
        page.drop_on(&mut user, &[("tile.png", &png(GREEN))]);
        user.click(answer);
        assert_eq!(shown(&mut user), GREEN);
        user.ctrl(Key::S);
        assert_eq!(last_download(&page).1[0], ("art/tile.png".into(), png(GREEN)));
        user.ctrl(Key::Z);
        assert_eq!(shown(&mut user), RED);
    }
}

#[test]
fn a_texture_of_the_same_name_leaves_other_emitters_their_own() {
    let (page, mut user) = with_red_tile();
    user.ctrl(Key::D);
    page.drop_on(&mut user, &[("tile.png", &png(GREEN))]);
    user.click("As the texture");
    user.ctrl(Key::S);
    let expected = [("art/tile-2.png".into(), png(GREEN)), ("art/tile.png".into(), png(RED))];
    assert_eq!(last_download(&page).1[..2], expected);
}

#[test]
fn a_missing_picture_is_named_plainly_and_is_not_taken_from_an_earlier_effect() {
    let (page, mut user) = with_red_tile();
    page.drop_on(&mut user, &[("b.ron", TILED)]);
    assert!(user.sees("cannot read art/tile.png: there is no such file"));
}

fn carrying(color: [u8; 4]) -> Preset {
    let mut carrier = with_emitter(r#"emission: (rate: 10), sprite: (image: File("tile.png"))"#);
    carrier.files.insert("tile.png".into(), crate::effect::Blob(png(color).into()));
    carrier
}

#[test]
fn a_picture_that_an_effect_carries_is_replaced_on_a_desktop_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::editing(carrying(RED));
    user.save_as(&folder.path().join("fire v1.2"));
    assert!(Disk.is_file(&folder.path().join("fire v1.2.ron")));
    std::fs::write(folder.path().join("tile.png"), png(GREEN)).unwrap();
    user.drop_file(&folder.path().join("tile.png"));
    user.click("As the texture");
    assert_eq!(shown(&mut user), GREEN);
}

#[test]
fn a_link_holds_the_pictures_that_the_effect_carries_and_leaves_the_address_when_it_is_old() {
    let (page, mut user) = with_red_tile();
    user.edit(carrying(GREEN));
    for _ in 0..2 {
        user.request(Command::CopyLink);
        user.wait(4);
        assert!(user.sees("The link is copied"));
        page.state().is_link_new = true;
        user = page.open();
        assert_eq!(shown(&mut user), GREEN);
    }
    assert!(page.state().link.starts_with("effect="));
    user.set("Rate", "20");
    assert_eq!(page.state().link, "");
}

#[test]
fn a_refused_clipboard_and_a_full_storage_are_told_at_once() {
    let (page, mut user) = with_red_tile();
    page.state().refuses_clipboard = true;
    user.request(Command::CopyLink);
    user.wait(4);
    assert!(user.sees("refused the clipboard") && !user.sees("The link is copied"));
    user.click("OK");
    page.state().is_full = true;
    user.set("Rate", "20");
    user.until(|user| user.sees("the storage is full"));
}

#[test]
fn a_name_with_a_dot_is_saved_as_a_preset_with_its_picture() {
    let (page, mut user) = with_red_tile();
    user.save_as("fire v1.2".as_ref());
    let (archive, files) = last_download(&page);
    assert_eq!(
        (&*archive, names(&files)),
        ("fire v1.2.zip", vec!["art/tile.png", "fire v1.2.ron"])
    );
}

#[test]
fn a_picture_above_the_presets_folder_keeps_its_place_in_the_archive() {
    let page = Page::default();
    let mut user = page.open();
    let text = str::from_utf8(TILED).unwrap().replace("art/", "../../art/");
    page.drop_on(
        &mut user,
        &[("game/fx/fire/a.ron", text.as_bytes()), ("game/art/tile.png", &png(RED))],
    );
    user.ctrl(Key::S);
    let (_, files) = last_download(&page);
    assert_eq!(names(&files), ["art/tile.png", "effects/effects/a.ron"]);
    let mut again = page.open();
    page.drop_on(&mut again, &files.iter().map(|it| (&*it.0, &*it.1)).collect::<Vec<_>>());
    assert_eq!(shown(&mut again), RED);
}

#[test]
fn an_export_takes_its_own_suggested_name() {
    let page = Page::default();
    let mut user = page.open();
    page.drop_on(&mut user, &[("tile.ron", TILED), ("tile.png", &png(RED))]);
    user.ctrl(Key::E);
    user.click("Export…");
    user.key(Key::Enter);
    user.until(|_| !page.state().downloads.is_empty());
    assert_eq!(last_download(&page).0, "tile-export.zip");
}

#[test]
fn escape_stops_a_running_export() {
    let page = Page::default();
    let mut user = page.open();
    user.edit(with_emitter("emission: (rate: 900), lifetime: 9, size: (start: 300)"));
    user.ctrl(Key::E);
    user.click("Export…");
    user.key(Key::Enter);
    assert!(user.app().exporter.running().is_some());
    user.key(Key::Escape);
    user.until(|user| user.app().exporter.running().is_none());
    assert!(page.state().downloads.is_empty() && user.sees("The export was stopped"));
}

#[test]
fn the_computers_files_can_be_picked_whatever_was_stored() {
    let page = Page::default();
    let mut user = page.open();
    user.settings.own_file_dialog = true;
    page.state().picked = vec![("a.ron".into(), TILED.into()), ("tile.png".into(), png(RED))];
    user.ctrl(Key::O);
    assert_eq!(shown(&mut user), RED);
}

#[test]
fn another_effect_of_a_dropped_folder_can_be_opened_later() {
    let page = Page::default();
    let mut user = page.open();
    let files =
        [("game/a.ron", TILED), ("game/b.ron", TILED), ("game/art/tile.png", &png(RED)[..])];
    page.drop_on(&mut user, &files);
    page.drop_on(&mut user, &[("c.ron", TILED), ("tile.png", &png(GREEN))]);
    user.request(Command::OpenBrought);
    user.wait(4);
    user.enter("game/b.ron");
    assert_eq!((shown(&mut user), user.document.name()), (RED, "b.ron".into()));
}

#[test]
fn all_unsaved_work_is_listed_with_its_own_picture_and_stays_in_the_menu() {
    let page = Page::default();
    for (name, color) in [("a.ron", RED), ("other.ron", GREEN)] {
        let tab = Page::default();
        let mut user = tab.open();
        tab.drop_on(&mut user, &[(name, TILED), ("tile.png", &png(color))]);
        user.set("Rate", "20");
        user.until(|_| tab.state().work.is_some());
        page.state().abandoned.extend(tab.state().work.take());
    }
    let mut user = page.open();
    assert!(user.sees("a.ron") && user.sees("other.ron") && user.sees("The last change was on 20"));
    user.key(Key::Enter);
    assert_eq!(shown(&mut user), RED);
    user.click("File");
    user.click("Recover unsaved work…");
    user.click("Recover");
    user.click("Save");
    assert_eq!((last_download(&page).1.remove(0).1, shown(&mut user)), (png(RED), GREEN));
}

#[test]
fn work_that_the_second_release_kept_is_recovered_with_its_picture() {
    let files = crate::files::Memory::default();
    files.put("/effect/tile.png".as_ref(), png(RED));
    let heading = "// Unsaved changes to \"/effect/own.ron\"\n// Based on null\n";
    let text = heading.to_owned() + str::from_utf8(TILED).unwrap();
    let page = Page::default();
    let written = std::time::SystemTime::now();
    page.state().abandoned.push(AbandonedWork {
        id: "1".into(),
        text,
        files: files.pack(),
        written,
    });
    let mut user = page.open();
    user.click("Recover");
    assert_eq!((shown(&mut user), user.document.name()), (RED, "own.ron".into()));
}
