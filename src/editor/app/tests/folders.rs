//! Folders, and drags on the timeline that lengthen the effect.

use super::many::three;
use super::*;
use crate::values::{Range, Xy};
use egui::vec2;

/// The first two of three emitters are in the folder "pair".
fn with_folder() -> User {
    let mut user = three();
    user.click_holding(Modifiers::COMMAND, "b");
    user.ctrl(Key::G);
    user.enter("pair");
    assert_eq!(user.folders(), "pair pair -");
    user
}

impl User {
    fn folders(&self) -> String {
        self.each(|emitter| emitter.folder.clone().unwrap_or("-".into())).join(" ")
    }
}

#[test]
fn a_folder_folds_hides_moves_and_is_copied_as_one() {
    let mut user = with_folder();
    user.click("Fold: pair");
    assert!(!user.sees("Start of b") && user.sees("Start of c"));
    user.click("Hide pair");
    assert_eq!(["a", "b", "c"].map(|name| user.selection.shows(name)), [false, false, true]);
    user.click("Folder “pair”");
    user.drag_handle("Emitter position", 10.0, -20.0);
    let places = user.each(|emitter| emitter.position);
    assert_eq!(places, [Xy::new(10.0, -20.0), Xy::new(50.0, 60.0), Xy::ZERO]);
    user.ctrl(Key::D);
    assert_eq!(user.folders(), "pair pair pair 2 pair 2 -");
    let copied = user.copy();
    user.paste(&copied);
    assert_eq!(user.folders(), "pair pair pair 2 pair 2 - pair 3 pair 3");
    let player = user.preview.player.as_mut().unwrap();
    assert!(player.set_emitter_enabled("pair 3", false).is_ok());
}

#[test]
fn rows_are_dropped_into_a_folder_and_taken_out() {
    let mut user = with_folder();
    user.drag(user.rect("c").center(), user.rect("Folder “pair”").center());
    assert_eq!(user.folders(), "pair pair pair");
    user.click("a");
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!((user.names(), user.folders()), ("b c a".into(), "pair pair -".into()));
}

#[test]
fn a_folders_bar_moves_and_retimes_all_that_is_in_it() {
    let mut user = User::editing(preset(
        r#"(version: 3, duration: 2, looping: true, emitters: [
        (name: "a", folder: "hit", emission: (bursts: [(count: 1)]), lifetime: 0.25),
        (name: "b", folder: "hit", emission: (bursts: [(count: 1)]), lifetime: 0.25, start: 0.25)])"#,
    ));
    let end = user.rect("End of hit").center();
    user.drag(end, end + vec2(user.rect("Start of hit").width(), 0.0));
    assert_eq!(user.each(|emitter| emitter.start), [0.0, 0.5]);
    assert_eq!(user.each(|emitter| emitter.lifetime), [Range::fixed(0.5); 2]);
    user.ctrl(Key::Z);
    user.until(|user| user.rect("Start of hit").width() < user.rect("Timeline").width() / 3.0);
    let bar = user.rect("Start of hit");
    user.hold(Modifiers::COMMAND);
    user.drag(bar.center(), bar.center() + vec2(bar.width(), 0.0));
    assert_eq!(user.each(|emitter| emitter.start), [0.5, 0.75]);
}

#[test]
fn a_dropped_preset_is_a_folder_at_that_point() {
    let mut user = three();
    user.app_mut().library.search = "torch".into();
    user.wait(2);
    assert!(user.sees("Drag it to the stage"));
    let torch = Document::open(&Disk, Path::new("presets/torch.ron")).unwrap().preset;
    for (count, name) in [(1, "Torch"), (2, "Torch 2")] {
        user.drag(user.rect("Torch").center(), user.at(120.0, -40.0));
        let added = &user.preset().emitters[3 + (count - 1) * torch.emitters.len()..];
        assert!(
            added.iter().all(|it| it.folder.as_deref() == Some(name) && !it.name.ends_with(" 2"))
        );
        let own = torch.emitters[0].position;
        assert_eq!(added[0].position, Xy::new(own.x + 120.0, own.y - 40.0));
    }
}

#[test]
fn a_bar_that_is_dragged_past_the_end_lengthens_the_effect() {
    let mut user = User::editing(preset(
        r#"(version: 1, duration: 1, emitters: [(name: "a", emission: (rate: 9), lifetime: 2), (name: "b", emission: (rate: 9))])"#,
    ));
    let end = user.rect("End of a").center();
    let second = user.rect("Start of a").width();
    user.hold(Modifiers::COMMAND);
    user.drag(end, end + vec2(second, 0.0));
    assert_eq!(user.preset().duration, 2.0);
    assert_eq!(user.each(|emitter| emitter.duration), [Some(2.0), Some(1.0)]);
    user.ctrl(Key::Z);
    assert!(!user.document.is_dirty());
}

#[test]
fn a_sub_emitters_bar_ends_with_its_particles_and_has_a_diamond() {
    let user = User::editing(preset(
        r#"(version: 1, duration: 4, looping: true, emitters: [(name: "a", emission: (bursts: [(count: 1)])),
        (name: "b", parent: (emitter: "a"), emission: (bursts: [(count: 1)]))])"#,
    ));
    let whole = user.rect("Start of a");
    let bar = user.rect("Start of b");
    let seconds = |x: f32| 4.0 * (x - whole.left()) / whole.width();
    let found = [bar.left(), bar.right(), user.rect("Burst 1 of b").center().x].map(seconds);
    assert!(found.iter().zip([1.0, 2.0, 1.0]).all(|(a, b)| (a - b).abs() < 0.05), "{found:?}");
}
