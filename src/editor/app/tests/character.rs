//! An effect that is fitted to a character: the backdrop, keys and shapes of one's own.

use super::*;
use crate::editor::edits::keys;
use crate::effect::{Drawing, DrawnShape, Image};
use image::{Rgba, RgbaImage};

/// Eight frames of 64 px, each with a square whose red is the frame's number.
fn save_sheet(folder: &Path) -> PathBuf {
    let pixel = |x: u32, y: u32| {
        let is_solid = (16..48).contains(&(x % 64)) && (16..48).contains(&y);
        Rgba([(x / 64) as u8, 0, 0, if is_solid { 255 } else { 0 }])
    };
    let file = folder.join("hero.png");
    RgbaImage::from_fn(512, 64, pixel).save(&file).unwrap();
    file
}

fn with_hero() -> (User, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::editing(preset("(version: 1, duration: 2, looping: true, emitters: [])"));
    user.drop_file(&save_sheet(folder.path()));
    user.click("As the backdrop");
    user.app_mut().stage.camera = Default::default();
    user.wait(2);
    (user, folder)
}

impl User {
    fn backdrop_frame(&self) -> u8 {
        let frame = self.backdrop.as_ref().unwrap().frame_at(self.preview.playhead().1);
        frame.pixel_at(kurbo::Point::ZERO).unwrap()[0]
    }
}

#[test]
fn a_sheet_steps_with_the_timeline_and_is_remembered_outside_the_preset() {
    let (mut user, folder) = with_hero();
    assert!(!user.document.is_dirty());
    user.set("Frame rate", "10");
    for frame in 1..=3 {
        user.key(Key::Period);
        assert_eq!(user.backdrop_frame(), frame);
    }
    assert!(user.sees("frame 3") && user.preview.time().seconds() == 0.3);
    user.click("Give the effect its length");
    assert_eq!(user.preset().duration, 0.8);

    let file = folder.path().join("slash.ron");
    user.save_as(&file);
    assert!(!std::fs::read_to_string(&file).unwrap().contains("hero"));
    let other = folder.path().join("other.ron");
    std::fs::copy(&file, &other).unwrap();
    user.drop_file(&other);
    assert!(user.backdrop.is_none());
    user.drop_file(&file);
    assert_eq!(user.backdrop.as_ref().unwrap().length(), Some(0.8));
}

#[test]
fn a_ribbon_follows_the_points_that_are_clicked_frame_by_frame() {
    let (mut user, _folder) = with_hero();
    user.choose("Add an emitter", "Add a ribbon");
    user.key(Key::Period);
    let tips = [(-80.0, -60.0), (0.0, -100.0), (80.0, -60.0), (100.0, 10.0)];
    user.hold(Modifiers::SHIFT);
    for (x, y) in tips {
        user.click_at(user.at(x, y));
    }
    user.hold(Modifiers::NONE);
    assert_eq!(keys::times(user.first()).len(), 4);
    for (frame, (x, y)) in (1..).zip(tips).take(3) {
        let newest = *user.particles_at(f64::from(frame) / 12.0 + 1e-4).last().unwrap();
        assert!(
            (newest.position[0] - x as f32).hypot(newest.position[1] - y as f32) < 1.0,
            "{newest:?}"
        );
    }
    assert!(user.particles_at(0.05).is_empty() && user.particles_at(1.0).is_empty());

    user.particles_at(2.0 / 12.0);
    user.drag_handle("Emitter position", 5.0, -120.0);
    assert_eq!(keys::times(user.first()).len(), 4);
    assert!(
        (keys::offsets(user.first())(1.0 / 12.0) - kurbo::Vec2::new(5.0, -120.0)).hypot() < 0.1
    );
    user.choose("Add an emitter", "Add a flash");
    assert_eq!(user.emitter().unwrap().position, (5.0, -120.0).into());
    assert!((user.emitter().unwrap().start - 2.0 / 12.0).abs() < 1e-9);
}

#[test]
fn a_sprite_that_is_drawn_with_the_pen_lies_where_it_was_drawn() {
    let mut user = User::editing(with_emitter("emission: (bursts: [(count: 1)])"));
    user.choose("Image", "Draw it");
    for (x, y) in [(20.0, -80.0), (120.0, -30.0), (20.0, 20.0), (20.0, -80.0)] {
        user.click_at(user.at(x, y));
    }
    assert!(matches!(
        &user.first().sprite.image,
        Image::Drawn(Drawing { shape: DrawnShape::Rail(_), .. })
    ));
    user.particles_at(0.1);
    let bounds = user.preview.player.as_mut().unwrap().bounds().unwrap();
    let found = [bounds.min, bounds.max].concat();
    assert!(
        found.iter().zip([20.0, -80.0, 120.0, 20.0]).all(|(a, b)| (a - b).abs() < 1.5),
        "{found:?}"
    );
}

#[test]
fn a_flipbook_starts_with_the_grid_of_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::editing(with_emitter(STREAM));
    user.drop_file(&save_sheet(folder.path()));
    user.click("As the texture");
    user.click("Flipbook: on");
    let book = user.first().sprite.flipbook.clone().unwrap();
    assert!((book.columns.0, book.rows.0) == (8, 1) && user.sees("The flipbook's grid"));
}
