//! Random gestures: nothing panics, and undoing everything restores the file.

use super::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const KEYS: [Key; 18] = {
    use Key::*;
    [P, D, V, T, Enter, Escape, Delete, Space, Tab, ArrowUp, ArrowLeft, F, J, S, B, R, F2, Period]
};
const TYPED: [&str; 8] = ["0", "-5", "1e9", "0.0001", "250", "x", "return 1/0", "nan"];

fn gesture(user: &mut User, rng: &mut impl rand::Rng) {
    // Not the menus or the browser, which lead to other documents.
    let mut place = || loop {
        let pos = pos2(rng.random_range(0.0..1280.0), rng.random_range(32.0..720.0));
        if pos.x > 240.0 || pos.y > 360.0 {
            break pos;
        }
    };
    let from = place();
    let to = place();
    let controls: Vec<Pos2> = user
        .0
        .query_all_by(|node| node.label().is_some())
        .map(|node| node.rect().center())
        .collect();
    let control = controls
        .choose(rng)
        .copied()
        .filter(|pos| pos.y > 32.0 && (pos.x > 240.0 || pos.y > 360.0))
        .unwrap_or(from);
    match rng.random_range(0..12) {
        0..=3 => {
            user.press(control);
            user.release(control);
        }
        4 => user.drag(from, to),
        5 | 6 => user.drag(control, control + (to - from) / 6.0),
        7 => user.key(*KEYS.choose(rng).unwrap()),
        8 => user.ctrl(*[Key::Z, Key::Y, Key::D].choose(rng).unwrap()),
        9 => {
            user.press(control);
            user.release(control);
            user.enter(TYPED.choose(rng).unwrap());
        }
        10 => user.right_click_at(control),
        _ => {
            user.send(Event::PointerMoved(from));
            let delta = egui::vec2(0.0, (to.y - from.y) * 2.0);
            let unit = egui::MouseWheelUnit::Point;
            user.send(Event::MouseWheel {
                unit,
                delta,
                source: egui::MouseWheelSource::Unknown,
                phase: egui::TouchPhase::Move,
                modifiers: Modifiers::NONE,
            });
        }
    }
    // A file dialog would write outside the test's folder.
    if !user.sees("Variation 1") {
        user.app_mut().dialogs.clear();
    }
}

/// `MONKEY_SEEDS=200` makes a long run of it.
#[test]
fn random_gestures_never_panic_and_undo_restores_the_file() {
    let seeds = std::env::var("MONKEY_SEEDS")
        .map_or(crate::quick_or_long(1, 4), |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut user = User::start(User::builder().with_size([1280.0, 720.0]), None);
        let start = user.app().library.cards.choose(rng).unwrap().preset.clone().unwrap();
        user.edit(start.clone());
        for _ in 0..120 {
            gesture(&mut user, rng);
        }
        assert_eq!(&preset(&user.preset().to_ron()), user.preset(), "seed {seed}");
        while user.document.can_undo() {
            user.document.undo();
        }
        assert_eq!(user.preset().to_ron(), start.to_ron(), "seed {seed}");
    }
}
