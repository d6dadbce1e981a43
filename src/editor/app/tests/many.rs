//! Working on many emitters: selecting, merging, nesting, and the layout that holds them.

use super::*;
use crate::effect::Moment;
use crate::values::{Range, Rgb, Xy};

pub(super) fn three() -> User {
    User::editing(preset(
        r##"(version: 1, duration: 2, looping: true, emitters: [
        (name: "a", emission: (rate: 5), lifetime: 1, color: (start: "#ff0000"), trail: ()),
        (name: "b", emission: (rate: 9), lifetime: 1, position: (40, 80), start: 0.5, velocity: (gravity: (7, 0))),
        (name: "c", emission: (bursts: [(count: 3)]), color: (start: "#ff0000"))])"##,
    ))
}

impl User {
    pub(super) fn click_holding(&mut self, modifiers: Modifiers, name: &str) {
        self.wait(20);
        self.hold(modifiers);
        self.click(name);
        self.hold(Modifiers::NONE);
    }

    pub(super) fn each<T>(&self, value: fn(&Emitter) -> T) -> Vec<T> {
        self.preset().emitters.iter().map(value).collect()
    }

    pub(super) fn names(&self) -> String {
        self.each(|emitter| emitter.name.clone()).join(" ")
    }
}

#[test]
fn an_edit_applies_to_all_that_are_selected_as_one_step() {
    let mut user = three();
    assert!(user.sees("Trail length"));
    user.click_holding(Modifiers::COMMAND, "b");
    assert!(!user.sees("Trail length"));
    let differences =
        crate::editor::edits::together::differences(user.preset(), 0, &user.selection.chosen());
    let paths: Vec<_> =
        differences.iter().map(|path| crate::schema::path_text(&path[2..])).collect();
    assert!(paths.contains(&"emission.rate".into()) && !paths.contains(&"lifetime".into()));
    user.set("Rate", "20");
    user.set("Gravity y", "100");
    assert_eq!(user.each(|emitter| emitter.emission.rate), [20.0, 20.0, 0.0]);
    assert_eq!(
        user.each(|emitter| emitter.velocity.gravity),
        [Xy::new(0.0, 100.0), Xy::new(7.0, 100.0), Xy::ZERO]
    );
    user.click("Add a burst");
    assert_eq!(user.each(|emitter| emitter.emission.bursts.len()), [1, 1, 1]);
    for _ in 0..3 {
        user.ctrl(Key::Z);
    }
    assert_eq!(user.each(|emitter| emitter.emission.rate), [5.0, 9.0, 0.0]);
}

#[test]
fn a_selection_moves_retimes_scales_and_is_copied_together() {
    let mut user = three();
    user.click_holding(Modifiers::SHIFT, "b");
    user.drag_handle("Emitter position", 10.0, -20.0);
    assert_eq!(
        user.each(|emitter| emitter.position),
        [Xy::new(10.0, -20.0), Xy::new(50.0, 60.0), Xy::ZERO]
    );
    let bar = user.rect("Start of a");
    user.drag(bar.center(), bar.center() + egui::vec2(bar.width() / 8.0, 0.0));
    assert_eq!(user.each(|emitter| emitter.start), [0.25, 0.75, 0.0]);
    user.ctrl(Key::T);
    user.set("Size", "50");
    user.click("Scale");
    assert_eq!(user.each(|emitter| emitter.size.start), [8.0, 8.0, 16.0].map(Range::fixed));
    assert_eq!(user.preset().emitters[1].position, Xy::new(30.0, 20.0));
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::D);
    let seeds = user.each(Emitter::resolved_seed);
    assert_eq!((user.names(), &seeds[..2]), ("a b a 2 b 2 c".into(), &seeds[2..4]));
    let copied = user.copy();
    user.key(Key::Delete);
    user.paste(&copied);
    assert_eq!(user.names(), "a b c a 2 b 2");
}

#[test]
fn a_dropped_row_is_moved_or_becomes_a_child_and_the_list_is_the_draw_order() {
    let mut user = three();
    user.drag(user.rect("c").center(), user.rect("a").center_top() + egui::vec2(0.0, 2.0));
    assert_eq!(user.names(), "c a b");
    user.drag(user.rect("c").center(), user.rect("b").center());
    let link = user.first().parent.clone().unwrap();
    assert_eq!((&*link.emitter, link.on), ("b", Moment::Death));
    assert!(user.rect("c").top() < user.rect("a").top());
    user.choose("Starts on", "Arrival");
    assert!(user.sees("never arrives"));
    user.drag(user.rect("b").center(), user.rect("c").center());
    assert_eq!(user.preset().emitters.iter().filter(|emitter| emitter.parent.is_some()).count(), 1);
}

#[test]
fn a_dragged_preset_is_added_with_what_it_names() {
    let mut user = three();
    user.app_mut().library.search = "coins".into();
    user.wait(2);
    user.drag(user.rect("Coins").center(), user.rect("Stage").center());
    assert!(
        user.preset().rails.contains_key("swoop") && user.preset().targets.contains_key("purse")
    );
    assert_eq!((user.preset().emitters.len(), user.selection.chosen().len()), (10, 7));
    user.ctrl(Key::Z);
    user.drag(user.rect("Coins").center(), user.rect("a").center());
    let parent = |name| {
        user.preset().emitters[user.preset().emitter_named(name).unwrap()]
            .parent
            .clone()
            .unwrap()
            .emitter
    };
    assert_eq!([parent("coins"), parent("glitter")], ["a", "coins"]);
    assert_eq!(user.preview.compiled.problem, None);
}

#[test]
fn recoloring_shows_at_once_and_is_one_step() {
    let mut user = three();
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::U);
    user.set("Brightness", "40");
    assert_eq!(
        (user.particles_at(0.3)[0].color, user.document.is_dirty()),
        ([0.4, 0.0, 0.0, 1.0], false)
    );
    user.click("Recolor");
    let one = |color| crate::effect::ColorRange::One(Rgb(color));
    assert_eq!(
        user.each(|emitter| emitter.color.start.clone()),
        [[102, 0, 0], [255; 3], [255, 0, 0]].map(one)
    );
    user.ctrl(Key::Z);
    assert!(!user.document.is_dirty());
}

#[test]
fn twelve_emitters_fit_and_a_module_is_one_click_away_and_stays() {
    let mut user = User::start(User::builder().with_size([1440.0, 900.0]), None);
    let emitter = |n: usize| {
        format!(r#"(name: "e{n}", emission: (bursts: [{}])),"#, "(count: 1),".repeat(n % 3))
    };
    user.edit(preset(&format!(
        "(version: 1, emitters: [{}])",
        (0..20).map(emitter).collect::<String>()
    )));
    assert!(user.rect("e11").bottom() < 896.0 && user.rect("Start of e11").width() > 300.0);
    user.click("Go to Size over life");
    user.wait(3);
    let place = user.rect("Start size");
    assert!(place.bottom() < 500.0);
    user.click("e2");
    user.wait(3);
    assert_eq!(user.rect("Start size"), place);
    user.request(crate::editor::requests::Edit::SelectEmitter(19));
    user.wait(40);
    assert!(user.rect("e19").bottom() < 900.0);
}

#[test]
fn open_folds_follow_their_emitter() {
    let mut user = three();
    user.click("More ways to emit");
    user.click("Move the emitter down");
    assert!(user.sees("Rate over cycle"));
    user.click("b");
    assert!(!user.sees("Rate over cycle"));
}

#[test]
fn handles_in_one_place_can_each_be_dragged_and_a_quick_drag_is_whole() {
    let mut user = User::editing(preset(r#"(version: 1, targets: {"t": (0, 0)}, emitters: [()])"#));
    let target = user.rect("Handle: Named target").center();
    let own = user.rect("Handle: Emitter position").center();
    assert!(target.distance(own) > 15.0);
    let to = own + egui::vec2(50.0, 30.0);
    let button = PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    user.send(Event::PointerMoved(own));
    user.0.input_mut().events.extend([click(own, true), Event::PointerMoved(to), click(to, false)]);
    user.wait(5);
    assert_eq!(
        (user.first().position, user.preset().targets["t"]),
        (Xy::new(50.0, 30.0), Xy::ZERO)
    );
}

#[test]
fn the_format_list_opens_on_every_quick_click() {
    let mut user = three();
    user.ctrl(Key::E);
    for opens in [true, false, true, false, true] {
        user.wait(30);
        user.tap(user.rect("Format").center());
        assert_eq!(user.sees("Animated PNG"), opens);
    }
}

#[test]
fn the_command_search_says_when_nothing_matches_and_no_tooltip_covers_it() {
    let mut user = three();
    user.send(Event::PointerMoved(user.rect("Lifetime").center()));
    user.wait(60);
    assert!(user.sees("How long each particle lives"));
    user.ctrl(Key::K);
    user.send(Event::Text("zzz".into()));
    user.wait(2);
    assert!(user.sees("Nothing matches") && !user.sees("How long each particle lives"));
}
