//! The panels.

use super::*;
use crate::editor::edits::modules;
use crate::editor::state::Tab;
use crate::values::Range;

fn names(user: &User) -> Vec<&str> {
    user.preset().emitters.iter().map(|emitter| emitter.name.as_str()).collect()
}

/// The harness itself refuses a control without a name, and a character without a glyph.
#[test]
fn looking_at_every_part_of_every_preset_changes_nothing() {
    let mut user = User::new();
    let all: Vec<Preset> =
        user.app().library.cards.iter().map(|card| card.preset.clone().unwrap()).collect();
    for module in modules::ALL.iter() {
        crate::editor::widgets::folds::reveal(&user.ctx, module.title);
    }
    for preset in all.into_iter().step_by(crate::quick_or_long(6, 1)) {
        user.show(Document::new(preset.clone()));
        for index in 0..preset.emitters.len() {
            user.selection.emitter = index;
            user.wait(1);
        }
        for tab in [Tab::Rail, Tab::Effect] {
            user.selection.tab = tab;
            user.wait(1);
        }
        assert_eq!(*user.preset(), preset);
        assert_eq!(user.preview.compiled.problem, None);
    }
}

#[test]
fn every_module_can_be_added_and_then_plays() {
    for module in modules::ALL.iter().filter(|module| module.optional.is_some()) {
        let mut user = User::editing(with_emitter(STREAM));
        user.choose("Add module", module.title);
        assert!(
            !module.is_untouched(user.first()) && user.preview.compiled.problem.is_none(),
            "{}",
            module.title
        );
        assert!(!user.particles_at(0.5).is_empty());
        user.choose(&format!("{}: options", module.title), "Remove this module");
        assert!(module.is_untouched(user.first()));
    }
}

#[test]
fn an_edit_while_paused_shows_at_once_and_a_right_click_resets() {
    let mut user = User::editing(with_emitter(STREAM));
    user.particles_at(0.5);
    user.set("Speed", "300");
    assert_eq!(user.preview.player.as_mut().unwrap().particles()[0].position, [150.0, 0.0]);
    user.set("Start size", "40");
    let field = user.rect("Start size").center();
    user.right_click_at(field);
    // A field that can be driven has a menu.
    user.wait(2);
    user.click("Reset");
    assert_eq!(user.first().size.start, Range::fixed(16.0));
}

#[test]
fn times_can_be_typed_in_frames() {
    let mut user = User::editing(with_emitter(STREAM));
    user.choose("View", "Show time in frames");
    user.set("Lifetime", "90 f");
    assert_eq!(user.first().lifetime, Range::fixed(1.5));
}

#[test]
fn a_broken_formula_keeps_the_last_preview_and_its_letters_fire_no_shortcut() {
    let mut user = User::editing(with_emitter(STREAM));
    user.click("Limits and formula");
    user.click("Convert to formula");
    user.click("Distance formula");
    user.ctrl(Key::A);
    user.send(Event::Text("return p.tmie".into()));
    for key in [Key::Space, Key::R, Key::P, Key::Delete] {
        user.key(key);
    }
    assert!(
        user.sees("p.time") && user.preview.compiled.problem.is_some() && !user.preview.playing
    );
    assert!((user.particles_at(0.5)[0].position[0] - 60.0).abs() < 0.001);
    user.ctrl(Key::A);
    user.send(Event::Text("return p.time".into()));
    assert_eq!(user.particles_at(0.5)[0].position[0], 30.0);
}

#[test]
fn curves_and_gradients_take_keys_by_pointer() {
    let mut user = User::editing(with_emitter(STREAM));
    let plot = user.rect("Size curve: curve");
    user.double_click_at(plot.center());
    let keys = |user: &User| {
        user.first().size.over_life.iter().map(|key| (key.at, key.value)).collect::<Vec<_>>()
    };
    assert_eq!(keys(&user), [(0.0, 1.0), (0.5, 0.5), (1.0, 1.0)]);
    user.set("Key value", "2");
    assert_eq!(keys(&user)[1], (0.5, 2.0));
    user.click_at(plot.center());
    user.key(Key::Delete);
    assert_eq!((keys(&user).len(), names(&user).len()), (2, 1));

    let stops = user.rect("Color over life: color stops").center();
    user.click_at(stops);
    assert_eq!(user.first().color.over_life[0].at, 0.5);
    user.drag(stops, stops + egui::vec2(0.0, 80.0));
    assert!(user.first().color.over_life.is_empty());
}

#[test]
fn emitters_are_added_duplicated_renamed_reordered_hidden_and_deleted() {
    let mut user = User::editing(with_emitter("emission: (rate: 10), shape: Circle(radius: 50)"));
    let before = user.particles_at(0.5);
    user.key(Key::F2);
    user.enter("first");
    assert_eq!(user.particles_at(0.5), before);
    user.ctrl(Key::D);
    user.click("Add an emitter");
    user.click("Add a stream");
    user.click("Move the emitter up");
    assert_eq!(names(&user), ["first", "sparks", "first 2"]);
    user.drag(
        user.rect("first").left_center() + egui::vec2(20.0, 0.0),
        user.rect("first 2").left_bottom() + egui::vec2(20.0, -2.0),
    );
    assert_eq!(names(&user), ["sparks", "first 2", "first"]);
    user.click("Hide sparks");
    assert!(!user.selection.shows("sparks") && user.selection.shows("first"));
    user.click("Solo first 2");
    assert!(user.selection.shows("first 2") && !user.selection.shows("first"));
    for _ in 0..3 {
        user.key(Key::Delete);
    }
    assert!(names(&user).is_empty());
    user.ctrl(Key::Z);
    assert_eq!(names(&user).len(), 1);
}

#[test]
fn emitters_modules_and_rails_are_copied_between_windows() {
    let mut from = User::editing(preset(
        r#"(version: 1, rails: {"r": (anchors: [(at: (0, 0)), (at: (51, 5))])}, emitters: [
            (name: "p", ballistic: Rail(rail: "r"), size: (start: 99)), (name: "c", parent: (emitter: "p"))])"#,
    ));
    let mut to = User::editing(with_emitter(STREAM));
    from.click("Size over life: options");
    let entry = from.rect("Copy this module").center();
    from.press(entry);
    from.button(entry, PointerButton::Primary, false);
    to.paste(&from.copied());
    assert_eq!(to.first().size.start, Range::fixed(99.0));
    from.wait(3);
    to.paste(&from.copy());
    assert!(names(&to) == ["a", "p", "c"] && to.preset().rails == from.preset().rails);
    from.click("Rails");
    assert_eq!(from.copy(), "(0,0),(51,5)");
    to.paste("（0，0）；（10，20）");
    assert_eq!(to.preset().rails["rail"].anchors[1].at, (10.0, 20.0).into());
    to.paste("hello");
    assert!(to.sees("Nothing was pasted"));
}

#[test]
fn the_palette_finds_variations_and_one_is_adopted() {
    let mut user = User::editing(with_emitter(STREAM));
    user.ctrl(Key::K);
    user.enter("variat");
    user.click("Variation 5");
    assert!(
        user.app().dialogs.is_empty()
            && user.preset().seed.0 != 0
            && user.first().emission.rate != 10.0
    );
    user.ctrl(Key::Z);
    assert!(!user.document.is_dirty());
}

#[test]
fn the_browser_searches_and_lists_the_users_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my-snow.ron"), with_emitter(STREAM).to_ron()).unwrap();
    let mut user = User::new();
    user.click("List a folder of your own presets");
    user.enter(folder.path().to_str().unwrap());
    user.set("Search the presets", "snow");
    user.until(|user| user.app().library.cards[0].file.is_some());
    assert!(user.sees("Snow") && !user.sees("Portal"));
    user.click("my-snow");
    assert_eq!(*user.preset(), with_emitter(STREAM));
}
