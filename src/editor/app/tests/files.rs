//! No work is lost.

use super::*;
use crate::effect::Image;
use crate::files::Outputs;
use std::fs;
use tempfile::{TempDir, tempdir};

const TEXT: &str = "(version: 1, emitters: [(name: \"a\", emission: (rate: 10))])";

fn opened(text: &str) -> (User, PathBuf, TempDir) {
    let mut user = User::editing(preset(TEXT));
    let folder = tempdir().unwrap();
    let file = folder.path().join("spark é.ron");
    fs::write(&file, text).unwrap();
    user.drop_file(&file);
    (user, file, folder)
}

fn rate_in(file: &Path) -> f64 {
    preset(&fs::read_to_string(file).unwrap()).emitters[0].emission.rate
}

fn picture(file: &Path) {
    image::RgbaImage::from_pixel(4, 2, image::Rgba([255, 0, 0, 255])).save(file).unwrap();
}

fn close_window(user: &mut User) -> bool {
    let window = user.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    user.wait(1);
    let commands = &user.0.output().viewport_output[&egui::ViewportId::ROOT].commands;
    let closes = !commands.contains(&egui::ViewportCommand::CancelClose);
    user.wait(3);
    closes
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let (mut user, file, _folder) = opened(TEXT);
    assert!(close_window(&mut user));
    user.set("Rate", "25");
    assert!(!close_window(&mut user));
    user.click("Cancel");
    assert!(!user.app().may_close && user.document.is_dirty());
    close_window(&mut user);
    user.click("Save");
    assert!(user.app().may_close && rate_in(&file) == 25.0);
}

#[test]
fn a_bad_file_is_named_with_its_place_and_the_document_stays() {
    let (user, ..) = opened("(version: 1,\n emitters: [(lifetme: 2)])");
    assert!(user.sees("spark é.ron:2:") && user.sees("lifetime"));
    assert_eq!(*user.preset(), preset(TEXT));
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_changes() {
    let (mut user, file, folder) = opened(TEXT);
    user.set("Rate", "25");
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    user.ctrl(Key::S);
    assert!(user.sees("read-only") && user.document.is_dirty() && rate_in(&file) == 10.0);
    user.click("OK");
    drop(folder);
    user.ctrl(Key::S);
    assert!(user.sees("cannot write it") && user.document.is_dirty());
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let (mut user, file, folder) = opened(TEXT);
    let link = folder.path().join("link.ron");
    std::os::unix::fs::symlink(&file, &link).unwrap();
    user.drop_file(&link);
    user.set("Rate", "25");
    user.ctrl(Key::S);
    assert!(link.is_symlink() && rate_in(&file) == 25.0);
}

#[test]
fn a_change_on_disk_reloads_a_clean_document_and_asks_about_a_dirty_one() {
    let (mut user, file, _folder) = opened(TEXT);
    Disk.write(&Outputs::one(&file, TEXT.replace("10", "200"))).unwrap();
    user.until(|user| user.document.preset.emitters[0].emission.rate == 200.0);
    assert!(!user.document.is_dirty());
    user.set("Rate", "25");
    Disk.write(&Outputs::one(&file, TEXT.replace("10", "3000"))).unwrap();
    user.until(|user| !user.app().dialogs.is_empty());
    user.click("Keep mine");
    assert!(user.first().emission.rate == 25.0 && user.document.is_dirty());
}

#[test]
fn comments_are_never_dropped_silently() {
    let has = |text: &str| PresetText::new(text.as_bytes(), None).unwrap().has_comments();
    assert!(has("(name: \"a\") // note") && has("/* \" */ ()") && has("(name: r#\"\"\"#) // x"));
    assert!(!has("(name: \"a\\\" // b\")") && !has("(formula: r#\"a \" // b\"#)"));

    let commented = format!("// Tuned for the boss.\n{TEXT}");
    let (mut user, file, _folder) = opened(&commented);
    user.set("Rate", "25");
    user.ctrl(Key::S);
    assert_eq!(rate_in(&file), 10.0);
    user.click("Keep a copy and save");
    assert_eq!(rate_in(&file), 25.0);
    assert_eq!(fs::read_to_string(file.with_added_extension("bak")).unwrap(), commented);
}

#[test]
fn a_dropped_image_keeps_working_after_save_as_and_a_move() {
    let (mut user, _, folder) = opened(TEXT);
    let project = folder.path().join("project");
    for part in ["art", "effects"].iter() {
        fs::create_dir_all(project.join(part)).unwrap();
    }
    picture(&project.join("art/red.png"));
    user.drop_file(&project.join("art/red.png"));
    user.click("As the texture");
    user.drop_file(&project.join("art/red.png"));
    user.click("As the backdrop");
    assert!(user.backdrop.is_some());
    user.save_as(&project.join("effects/e.ron"));
    assert_eq!(user.first().sprite.image, Image::File("../art/red.png".into()));
    fs::rename(&project, folder.path().join("moved")).unwrap();
    let mut player = crate::load(folder.path().join("moved/effects/e.ron")).unwrap().play();
    assert_eq!(player.batches().next().unwrap().texture().size(), [4, 2]);
}

#[test]
fn a_missing_texture_has_a_placeholder_and_can_be_relinked() {
    let (mut user, _, folder) =
        opened(&TEXT.replace("emission", "sprite: (image: File(\"gone.png\")), emission"));
    assert!(user.sees("gone.png") && !user.particles_at(0.5).is_empty());
    picture(&folder.path().join("found.png"));
    user.click("Problem: Relink…");
    user.enter("found.png");
    assert!(user.first().sprite.image == Image::File("found.png".into()) && !user.sees("gone.png"));
}

#[test]
fn an_import_opens_unsaved_and_never_saves_over_its_source() {
    let mut user = User::new();
    let folder = tempdir().unwrap();
    let file = folder.path().join("old.pex");
    let pex = r#"<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="2"/>
        <speed value="30"/><duration value="-1"/><texture name="lost.png"/></particleEmitterConfig>"#;
    fs::write(&file, pex).unwrap();
    user.drop_file(&file);
    user.until(|user| user.app().import_report.is_some());
    assert!(user.sees("lost.png") && user.document.is_dirty() && user.document.file().is_none());
    assert_eq!(user.first().lifetime.low(), 2.0);

    let second = folder.path().join("second.pex");
    fs::write(&second, pex).unwrap();
    user.drop_file(&second);
    user.until(|user| user.sees("Save your changes?"));
    assert_eq!(user.document.source, Some(file));
    user.click("Don't save");
    user.until(|user| user.document.source == Some(second.clone()));
}

#[test]
fn a_crash_keeps_even_the_last_edit() {
    let folder = tempdir().unwrap();
    let start = || User::start(User::builder(), Some(folder.path()));
    let crash = std::panic::AssertUnwindSafe(|| {
        let mut user = start();
        user.document.preset.emitters[0].emission.rate = 1234.0;
        panic!("as eframe does when the graphics device is lost");
    });
    std::panic::catch_unwind(crash).unwrap_err();
    let mut next = start();
    next.wait(3);
    next.click("Recover");
    assert_eq!(next.first().emission.rate, 1234.0);
}

#[test]
fn unsaved_work_is_recovered_by_the_next_window_and_not_by_one_beside_it() {
    let folder = tempdir().unwrap();
    let start = || User::start(User::builder(), Some(folder.path()));
    let is_copied = |text: &str| {
        fs::read_dir(folder.path())
            .unwrap()
            .flatten()
            .any(|f| fs::read_to_string(f.path()).is_ok_and(|t| t.contains(text)))
    };
    let mut first = start();
    first.set("Rate", "1234");
    first.until(|_| is_copied("1234"));
    let mut beside = start();
    assert!(beside.app().dialogs.is_empty());
    beside.set("Rate", "4321");
    beside.until(|_| is_copied("4321"));
    beside.ctrl(Key::Z);
    assert!(!is_copied("4321") && is_copied("1234"));

    drop(first);
    let mut next = start();
    next.wait(3);
    next.click("Recover");
    assert!(next.first().emission.rate == 1234.0 && next.document.is_dirty());
    next.save_as(&folder.path().join("saved.ron"));
    fs::remove_file(folder.path().join("saved.ron")).unwrap();
    assert!(!is_copied("1234"));
}

#[test]
fn settings_of_the_first_release_open_whole() {
    let stored = r##"(frames:true,grid:false,snap:true,grid_step:8.0,handles:false,paths:true,graphs:false,
        background:(1,2,3),own_file_dialog:true,gradients:[([(at:0.5,value:"#ff0000")],[(at:1.0,value:0.0)])],
        preset_folder:Some("mine"),recent:["a.ron"],export:(format:Gif,fps:12.0,size:Some((64,32))),
        language:Some(Chinese))"##;
    let s: crate::editor::settings::Settings = ron::from_str(stored).unwrap();
    assert_eq!(
        [s.frames, s.grid, s.snap, s.handles, s.paths, s.graphs],
        [true, false, true, false, true, false]
    );
    assert_eq!((s.grid_step, s.background, s.own_file_dialog), (8.0, [1, 2, 3], true));
    assert_eq!((s.gradients[0].0[0].at, s.gradients[0].1[0].value), (0.5, 0.0));
    assert_eq!((&s.preset_folder, &s.recent[..]), (&Some("mine".into()), &["a.ron".into()][..]));
    assert_eq!(
        (s.export.fps, s.export.size, s.language),
        (12.0, Some([64, 32]), Some(Language::Chinese))
    );
    assert_eq!(ron::from_str(&ron::to_string(&s).unwrap()), Ok(s));
}

#[test]
fn an_import_that_is_upside_down_is_flipped_from_its_report() {
    let mut user = User::new();
    let folder = tempdir().unwrap();
    let file = folder.path().join("old.pex");
    let pex = r#"<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="2"/>
        <gravity x="0" y="100"/><duration value="-1"/></particleEmitterConfig>"#;
    fs::write(&file, pex).unwrap();
    user.drop_file(&file);
    user.until(|user| user.app().import_report.is_some());
    assert!(user.app().dialogs.is_empty());
    for gravity in [100.0, -100.0, 100.0] {
        assert_eq!(user.first().velocity.gravity.y, gravity);
        user.click("Flip y");
    }
    user.set("Lifetime", "3");
    assert!(!user.sees("Flip y"), "it would lose the edit");
    user.click("Dismiss");
    assert!(user.app().import_report.is_none() && user.first().lifetime.low() == 3.0);
}

#[test]
fn the_file_dialog_takes_typing_each_time_it_opens_over_the_export_dialog() {
    let (mut user, _, folder) = opened(TEXT);
    user.settings.export.format = crate::convert::Format::Csv;
    user.ctrl(Key::E);
    user.click("Export…");
    user.key(Key::Escape);
    user.wait(3);
    user.click("Export…");
    user.wait(3);
    user.enter("second");
    assert!(!user.sees("File name"));
    user.until(|user| user.app().dialogs.is_empty());
    assert!(folder.path().join("second.csv").is_file());
}

#[cfg(unix)]
#[test]
fn a_file_that_shares_no_folder_with_the_preset_is_named_in_full() {
    let folder = tempdir().unwrap();
    let name = crate::editor::edits::files::name_from(
        &crate::files::Folder { files: crate::files::disk(), path: folder.path().into() },
        Path::new("/fonts/title.ttf"),
    );
    assert_eq!(name, "/fonts/title.ttf");
}
