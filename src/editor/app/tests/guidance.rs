//! What a newcomer tries first works, or the editor says why not.

use super::*;
use crate::editor::panels::graphs;
use crate::effect::Moment;
use crate::math::{Ticks, Vec2};
use crate::runtime::inspect::Trajectory;
use crate::values::Range;

#[test]
fn a_tap_on_the_ruler_moves_the_playhead() {
    let mut user = User::editing(with_emitter(STREAM));
    user.tap(user.rect("Timeline").center());
    assert!((user.preview.time().seconds() - 1.0).abs() < 0.01);
}

#[test]
fn a_number_says_what_is_wrong_with_what_is_being_typed() {
    let mut user = User::editing(with_emitter(STREAM));
    user.click("Rate");
    let mut says = |typed: &str, complaint: &str| {
        user.ctrl(Key::A);
        user.send(Event::Text(typed.into()));
        user.wait(3);
        user.sees(complaint)
    };
    assert!(says("fast", "not a number") && says("-4", "The minimum is 0 /s."));
    assert!(!says("-", "not a number") && !says("12", "The least"));
}

#[test]
fn a_new_emitter_does_not_hide_behind_one_that_once_had_its_name() {
    let mut user = User::editing(crate::editor::edits::emitters::new_effect());
    user.set("Emitter name", "flash");
    user.click("Add an emitter");
    user.click("Add a stream");
    let places: Vec<_> = user.particles_at(0.5).iter().map(|particle| particle.position).collect();
    let twins = places.iter().filter(|at| places.iter().filter(|other| other == at).count() > 1);
    // The two that have just been born are both at the origin.
    assert!(places.len() > 70 && twins.count() <= 2);
}

#[test]
fn coins_live_through_their_phases_and_a_new_target_lies_at_the_rails_end() {
    let mut user = User::editing(with_emitter(
        "emission: (bursts: [(count: 5)]), lifetime: (0.8, 1.2), position: (10, 0),
         ballistic: Phases(phases: [(duration: 0.5), (duration: 1)])",
    ));
    user.paste("(0,0),(100,-20),(140,-150)");
    assert_eq!(user.first().lifetime, Range::fixed(1.5));
    user.choose("Pin the end to", "New target");
    assert_eq!(user.preset().targets["target"], (150.0, -150.0).into());
    assert!(!user.sees("die before"));
    user.click("Timing");
    user.set("Stagger", "0.1");
    assert!(user.sees("die before"));
    user.click("Lengthen the lifetime");
    assert!(user.first().lifetime == Range::fixed(1.9) && !user.sees("die before"));
}

#[test]
fn an_even_fan_of_single_births_is_explained() {
    let mut user = User::editing(with_emitter(STREAM));
    user.choose("Direction", "Fan, evenly");
    assert!(user.sees("all go the same way"));
    user.click("More ways to emit");
    user.set("Group", "5");
    assert!(!user.sees("all go the same way"));
}

#[test]
fn a_generated_rail_is_brought_into_view() {
    let mut user = User::editing(with_emitter(STREAM));
    user.app_mut().stage.camera.zoom = 4.0;
    user.click("Rails");
    user.click("Circle");
    let stage = user.rect("Stage");
    assert!(stage.contains(user.at(128.0, 128.0)) && stage.contains(user.at(-128.0, -128.0)));
}

#[test]
fn a_colliding_emitters_child_starts_on_a_hit_and_cannot_be_its_own_parent() {
    let mut user = User::editing(with_emitter(&format!("{STREAM}, collision: ()")));
    user.choose("Add module", "Sub-emitter");
    assert_eq!(user.emitter().unwrap().parent.as_ref().unwrap().on, Moment::Collision);
    let count = |user: &User, name| user.0.query_all_by_label(name).count();
    let before = [count(&user, "a"), count(&user, "pop")];
    let parent = user.0.query_all_by_label("Parent").next().unwrap().rect().center();
    user.click_at(parent);
    assert_eq!([count(&user, "a"), count(&user, "pop")], [before[0] + 1, before[1]]);
}

#[test]
fn added_text_is_sparse_enough_to_read() {
    let mut user = User::editing(crate::editor::edits::emitters::new_effect());
    user.choose("Add module", "Text");
    assert!((1..=6).contains(&user.particles_at(1.5).len()));
}

#[test]
fn graphs_leave_out_dead_particles_and_far_limits() {
    let flight = |speed: f32, count: u8| Trajectory {
        birth: Ticks::ZERO,
        step: 0.5,
        points: (0..count)
            .map(|n| Vec2::from(kurbo::Vec2::new((speed * 0.5 * f32::from(n)).into(), 0.0)))
            .collect(),
    };
    let [distance, speed] = graphs::of_flights(&[flight(100.0, 2), flight(40.0, 4)]).unwrap();
    assert_eq!([&speed.values[0], &speed.values[2]], [&[40.0; 3], &[100.0, 40.0, 40.0]]);
    assert_eq!(distance.values[2], [25.0, 30.0, 50.0]);
    assert_eq!(graphs::extent(&[(speed, vec![150.0, 5940.0])]), (0.0, 150.0));
}

#[test]
fn rarer_settings_unfold_for_a_document_that_uses_them() {
    let mut user = User::editing(with_emitter("emission: (bursts: [(count: 5)])"));
    assert!(!user.sees("Probability"));
    user.edit(with_emitter("emission: (bursts: [(count: 5, cycles: 3)])"));
    assert!(user.sees("Probability"));
}
