//! The guide, the manual, the search and the warnings.

use super::*;
use crate::editor::panels::library::Library;
use crate::editor::stage::Guide;

#[test]
fn the_guide_goes_on_as_each_step_is_done() {
    let mut user = User::new();
    user.click("Build a first effect");
    let is_at = |user: &mut User, step| {
        user.wait(3);
        user.app().stage.guide == Guide::At(step)
    };
    user.click("Do it for me");
    assert!(is_at(&mut user, 1));
    user.click("Show me");
    user.set("Count", "60");
    assert!(is_at(&mut user, 2));
    user.click("Show me");
    user.set("Gravity y", "600");
    assert!(is_at(&mut user, 3));
    user.click("Skip");
    user.click("Show me");
    user.choose("Image", "Spark");
    assert!(is_at(&mut user, 5));
    user.click("Show me");
    user.drag(user.rect("Hit spark").center(), user.rect("Stage").center());
    assert!(is_at(&mut user, 6) && user.sees("That is a whole effect"));
}

#[test]
fn the_manual_opens_at_the_module_under_the_pointer() {
    let mut user = User::editing(with_emitter(STREAM));
    user.send(Event::PointerMoved(user.rect("Rate").center()));
    user.keys(Modifiers::SHIFT, Key::F1);
    assert!(user.sees("A rate, bursts, distance and a population can all work together."));
}

#[test]
fn the_search_finds_modules_fields_and_presets() {
    let mut user = User::editing(with_emitter(STREAM));
    let find = |user: &mut User, words| {
        user.ctrl(Key::K);
        user.enter(words);
        user.wait(3);
    };
    find(&mut user, "noise");
    assert!(user.first().noise.is_some());
    assert!(!user.sees("Rate over cycle"));
    find(&mut user, "rate over cycle");
    assert!(user.sees("Rate over cycle"));
    user.ctrl(Key::Z);
    find(&mut user, "coin chest");
    assert_eq!(user.preset().name, "Coin chest");
}

#[test]
fn a_stagger_that_loses_coins_is_marked_on_its_row() {
    let mut coins = Document::open(&Disk, Path::new("presets/coins.ron")).unwrap().preset;
    let index = coins.emitter_named("coins").unwrap();
    coins.emitters[index].timing.stagger = 0.1;
    let mut user = User::editing(coins);
    user.click("Warnings of coins");
    user.click("Lengthen the lifetime");
    assert!(!user.sees("Warnings of coins") && user.preset().warnings().next().is_none());
}

#[test]
fn no_built_in_preset_has_a_warning_and_the_large_ones_have_folders() {
    for card in Library::new().cards {
        let preset = card.preset.unwrap();
        let warnings: Vec<_> = preset.warnings().map(|it| it.to_string()).collect();
        assert_eq!(warnings, [""; 0], "{}", card.name);
        let has_folders = preset.emitters.iter().any(|emitter| emitter.folder.is_some());
        assert!(has_folders || preset.emitters.len() < 7, "{}", card.name);
    }
}
