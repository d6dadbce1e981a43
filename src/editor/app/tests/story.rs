//! Whole jobs, as a user does them.

use super::*;
use crate::ballistics::Ballistic;
use crate::math::{Vec2, distance_to_segment};

fn away(particle: &Particle, x: f32, y: f32) -> f32 {
    (Vec2::from(particle.position) - Vec2::new(x, y)).length()
}

#[test]
fn a_newcomer_edits_draws_a_rail_saves_reopens_and_plays_it_in_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();
    user.wait(30);
    assert!(user.preview.playing && user.preview.time().seconds() > 0.4);
    assert!(user.preview.player.as_mut().unwrap().live_count() > 1000);
    assert!(!user.document.is_dirty());

    user.set("Rate", "100");
    user.key(Key::P);
    let corners = [(-200.0, 100.0), (-100.0, -100.0), (200.0, -100.0)];
    for (x, y) in corners {
        user.click_at(user.at(x, y));
    }
    user.key(Key::Enter);
    user.set("Speed randomness", "0");
    user.choose("Born in", "Point");

    let on_rail = |particles: &[Particle]| {
        let [a, b, c] = corners.map(|(x, y)| Vec2::new(x as f32, y as f32));
        let drops: Vec<_> = particles.iter().filter(|particle| particle.emitter == 0).collect();
        for drop in &drops {
            let at = Vec2::from(drop.position);
            assert!(
                distance_to_segment(at, a, b).min(distance_to_segment(at, b, c)) < 1.0,
                "{at:?}"
            );
        }
        assert!((170..=190).contains(&drops.len()), "{}", drops.len());
        assert!(drops.iter().any(|drop| away(drop, 200.0, -100.0) < 30.0), "none reaches the end");
    };
    let shown = user.particles_at(3.0);
    on_rail(&shown);

    let file = folder.path().join("mine.ron");
    user.ctrl(Key::S);
    user.enter(folder.path().join("mine").to_str().unwrap());
    assert!(!user.document.is_dirty());
    let saved = user.preset().clone();
    user.ctrl(Key::N);
    assert_ne!(*user.preset(), saved);
    user.ctrl(Key::O);
    user.enter(file.to_str().unwrap());
    assert_eq!(*user.preset(), saved);

    let mut player = crate::load(&file).unwrap().play();
    for _ in 0..180 {
        player.advance(1.0 / 60.0);
    }
    assert_eq!(player.particles(), shown);
}

#[test]
fn a_boss_pattern_is_built_from_a_new_effect() {
    let mut user = User::editing(crate::editor::edits::emitters::new_effect());
    user.set("Rate", "0");
    user.click("Add a burst");
    user.set("Count", "24");
    user.click("Cycles and chance");
    user.set("Cycles", "20");
    user.set("Turn", "7");
    user.choose("Direction", "Ring, evenly");
    user.set("Speed randomness", "0");
    user.set("Angle", "0");
    let bullets = user.particles_at(0.15);
    assert_eq!(bullets.len(), 48);
    for (n, volley) in bullets.chunks(24).enumerate() {
        for bullet in volley {
            let expected = Vec2::toward(15.0 * bullet.index as f32 + 7.0 * n as f32)
                * 160.0
                * (0.15 - 0.1 * n as f32);
            assert!(away(bullet, expected.x, expected.y) < 0.01);
        }
    }

    user.choose("Aim at", "New target");
    user.choose("Direction", "Fan, evenly");
    user.set("Count", "5");
    user.drag_handle("Named target", 0.0, 200.0);
    let middle = user.particles_at(0.05).into_iter().find(|bullet| bullet.index == 2).unwrap();
    assert!(away(&middle, 0.0, 8.0) < 0.01, "{middle:?}");
}

#[test]
fn coins_burst_hold_and_follow_a_drawn_curve_to_a_target() {
    let mut user = User::editing(with_emitter(
        "emission: (bursts: [(count: 20)]), lifetime: 1.9,
         ballistic: Polar(travel: (speed: 100), direction: (law: RingRandom))",
    ));
    user.choose("Mode", "Phases: one after another");
    user.click("Add a phase");
    user.key(Key::P);
    user.drag_world((0.0, 0.0), (60.0, -80.0));
    user.drag_world((200.0, 0.0), (260.0, -80.0));
    user.key(Key::Enter);
    user.choose("Pin the end to", "New target");
    user.drag_handle("Named target", 250.0, -150.0);
    assert!(matches!(&user.first().ballistic, Ballistic::Phases(all) if all.phases.len() == 3));
    // They fly 50 px, and stop within 25 more.
    assert!(user.particles_at(1.0).iter().all(|coin| (away(coin, 0.0, 0.0) - 75.0).abs() < 0.01));
    let arrived = user.particles_at(1.6);
    assert!(arrived.len() == 20 && arrived.iter().all(|coin| away(coin, 250.0, -150.0) < 0.5));
}

#[test]
fn a_thrown_ball_gets_a_floor_and_a_splash() {
    let mut user = User::editing(with_emitter(
        "emission: (bursts: [(count: 1)]), lifetime: 1.9, velocity: (gravity: (0, 400)),
         ballistic: Polar(travel: (speed: 100))",
    ));
    user.choose("Add module", "Collision");
    user.choose("On a hit", "Die");
    let level = user.rect("Handle: Floor level").center();
    user.drag(level, pos2(level.x, user.at(0.0, 200.0).y));
    user.choose("Add module", "Sub-emitter");
    user.choose("Starts on", "Collision");
    // It falls 200 px in one second, and goes 100 px sideways meanwhile.
    assert!(user.particles_at(0.99).iter().all(|particle| particle.emitter == 0));
    let splash = user.particles_at(1.01);
    assert!(
        splash.len() == 6
            && splash.iter().all(|drop| drop.emitter == 1 && away(drop, 100.0, 200.0) < 2.0)
    );

    user.click("Preview alone");
    let alone = user.particles_at(0.01);
    assert!(alone.len() == 6 && alone.iter().all(|drop| away(drop, 0.0, 0.0) < 2.0));
}

#[test]
fn a_patrol_route_moves_the_emitter() {
    let mut user = User::editing(with_emitter("emission: (rate: 1), lifetime: 0.5"));
    user.key(Key::P);
    user.choose("Rail's use", "Emitter's track");
    for (x, y) in [(0.0, 0.0), (100.0, 0.0), (100.0, 100.0), (0.0, 100.0), (0.0, 0.0)] {
        user.click_at(user.at(x, y));
    }
    assert!(user.preset().rails["rail"].closed);
    assert!(away(&user.particles_at(1.1)[0], 100.0, 100.0) < 0.1);
}

#[test]
fn an_export_is_previewed_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut user =
        User::editing(with_emitter("emission: (rate: 5), ballistic: Polar(travel: (speed: 50))"));
    user.ctrl(Key::E);
    user.click("Seamless loop");
    user.click("Frame size: on");
    user.set("Frame size x", "64");
    user.set("Frame size y", "64");
    user.set("Frame rate", "8");
    user.until(|user| user.sees("16 frames at 8 fps (2.00 s), 64×64"));
    user.click("Export…");
    user.enter(folder.path().join("sheet").to_str().unwrap());
    user.until(|user| user.app().exporter.running().is_none());
    let sheet: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("sheet.json")).unwrap()).unwrap();
    assert_eq!(sheet["frames"].as_object().unwrap().len(), 16);
    assert!(folder.path().join("sheet.png").is_file());
    assert_eq!(user.settings.export.size, Some([64, 64]));
}

#[test]
fn five_ships_follow_a_drawn_rail_wait_in_line_fire_and_leave() {
    let mut user = User::editing(with_emitter(""));
    user.click("Add an emitter");
    user.click("Add bullets");
    user.key(Key::P);
    for x in [-200.0, 0.0, 200.0] {
        user.click_at(user.at(x, 100.0));
    }
    user.key(Key::Enter);
    user.click_at(user.at(0.0, 100.0));
    user.click("Rails");
    user.set("Wait", "3");
    user.click("Fire here");
    let named = |user: &User, name: &str| user.preset().emitter_named(name).unwrap();
    let ships = named(&user, "bullets");
    let shots = named(&user, "shots");
    // The first gets there after 2 s, and each is a size and a half behind the one before.
    let queued = user.particles_at(4.5);
    let line: Vec<_> = queued.iter().filter(|it| it.emitter == ships).collect();
    assert!(
        line.len() == 5
            && line.iter().all(|ship| away(ship, -33.0 * ship.index as f32, 100.0) < 1.5),
        "{line:?}"
    );
    assert_eq!(queued.iter().filter(|it| it.emitter == shots).count(), 5);
    user.drag_world((200.0, 100.0), (200.0, 200.0));
    let anchor = &user.preset().rails["rail"].anchors[1];
    assert_eq!((anchor.wait, anchor.marker.as_deref()), (3.0, Some("fire")));
}
