//! The editor without a pointer.

use super::*;
use egui::Role;
use egui_kittest::kittest::NodeT;
use std::collections::HashSet;

impl User {
    fn tab(&mut self) {
        let key = Key::Tab;
        let modifiers = Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.0.input_mut().events.extend([true, false].map(event));
        self.wait(1);
    }

    fn focus(&mut self, name: &str) {
        self.0.get_by_label(name).focus();
        self.wait(3);
    }

    /// Presses Tab until the focus comes round again, and names the controls that it missed.
    fn missed_by_tab(&mut self) -> Vec<String> {
        let mut reached = HashSet::new();
        let focused = |user: &Self| user.ctx.memory(|memory| memory.focused());
        for _ in 0..1000 {
            self.tab();
            if focused(self).is_some_and(|id| !reached.insert(id.accesskit_id())) {
                break;
            }
        }
        let roles = [
            Role::Button,
            Role::CheckBox,
            Role::ComboBox,
            Role::ListItem,
            Role::MultilineTextInput,
            Role::SpinButton,
            Role::TextInput,
        ];
        let controls =
            self.0.query_all_by(|node| roles.contains(&node.role()) && !node.is_disabled());
        let nodes = controls.map(|node| node.accesskit_node());
        let missed = nodes.filter(|node| !reached.contains(&node.locate().0));
        missed.map(|node| node.label().unwrap_or_default()).collect()
    }
}

/// That each has a name is checked by the harness in every frame of every test.
#[test]
fn tab_reaches_every_control_and_changes_nothing() {
    let mut user = User::with_everything(User::builder().with_size([1280.0, 5000.0]));
    assert_eq!(user.missed_by_tab(), [""; 0]);
    assert!(!user.document.is_dirty());
    user.click("Rails");
    user.click("Circle");
    assert_eq!(user.missed_by_tab(), [""; 0]);
    user.click("Effect");
    assert_eq!(user.missed_by_tab(), [""; 0]);
}

#[test]
fn the_inspector_scrolls_to_the_focus_and_starts_at_the_top_for_another_document() {
    let mut user = User::start(User::builder().with_size([1280.0, 720.0]), None);
    user.edit(with_emitter(STREAM));
    let rate = user.rect("Rate");
    let add = user.rect("Add module");
    assert!(user.rect("Stretch").top() > 720.0);
    user.focus("Blend");
    user.tab();
    user.wait(40);
    assert!(user.0.get_by_label("Stretch").is_focused() && user.rect("Stretch").bottom() <= 720.0);
    assert_eq!(user.rect("Add module"), add);
    user.ctrl(Key::N);
    user.wait(3);
    assert_eq!(user.rect("Rate"), rate);
}

#[test]
fn tab_reaches_a_handle_and_the_arrows_move_it() {
    let mut user = User::editing(with_emitter(STREAM));
    let reached = (0..300).any(|_| {
        user.tab();
        user.0.get_by_label("Handle: Emitter position").is_focused()
    });
    assert!(reached && !user.document.is_dirty());
    user.wait(2);
    user.key(Key::ArrowDown);
    assert_eq!(user.first().position, (0.0, 1.0).into());
}

#[test]
fn keys_and_stops_are_added_chosen_and_removed() {
    let mut user = User::editing(with_emitter(STREAM));
    let places =
        |user: &User| user.first().size.over_life.iter().map(|key| key.at).collect::<Vec<_>>();
    user.focus("Size curve: curve");
    user.key(Key::Enter);
    assert_eq!(places(&user), [0.0, 0.5, 1.0]);
    for key in [Key::ArrowRight, Key::Delete] {
        user.key(key);
    }
    assert_eq!(places(&user), [0.0, 0.5]);

    user.focus("Color over life: color stops");
    for key in [Key::Enter, Key::Enter, Key::ArrowLeft, Key::Delete] {
        user.key(key);
    }
    let stops: Vec<f64> = user.first().color.over_life.iter().map(|stop| stop.at).collect();
    assert_eq!(stops, [0.75]);
}

#[test]
fn a_key_that_comes_with_the_enter_of_a_text_box_is_no_shortcut() {
    let mut user = User::editing(with_emitter(STREAM));
    let before = user.preview.time();
    user.click("Rate");
    let modifiers = Modifiers::NONE;
    let press =
        |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let events = [press(Key::Period), Event::Text("2.5".into()), press(Key::Enter)];
    user.0.input_mut().events.extend(events);
    user.wait(4);
    assert_eq!((user.first().emission.rate, user.preview.time()), (2.5, before));
}
