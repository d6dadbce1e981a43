//! The stage, the timeline and the keys.

use super::*;
use crate::ballistics::{Ballistic, Easing, Target};
use crate::editor::commands::Tool;
use crate::effect::Shape;
use crate::values::Xy;

const FAN: &str = "emission: (rate: 10), ballistic: Polar(travel: (speed: 200), direction: (law: Fan, spread: 60))";

fn railed() -> User {
    User::editing(preset(
        r#"(version: 1, rails: {"r": (anchors: [(at: (-200, 50)), (at: (0, 50)), (at: (200, 50))])},
            emitters: [(ballistic: Rail(rail: "r", travel: (speed: 400)))])"#,
    ))
}

fn anchors(user: &User) -> Vec<(f64, f64)> {
    user.preset()
        .rails
        .values()
        .next()
        .unwrap()
        .anchors
        .iter()
        .map(|anchor| anchor.at.into())
        .collect()
}

#[test]
fn a_drag_is_one_undo_step_and_escape_abandons_it() {
    let mut user = User::editing(with_emitter(FAN));
    user.drag_handle("Emitter position", 80.0, -40.0);
    assert_eq!(user.first().position, Xy::new(80.0, -40.0));
    user.ctrl(Key::Z);
    assert!(
        user.first().position == Xy::ZERO && !user.document.is_dirty() && !user.document.can_undo()
    );
    user.ctrl(Key::Y);

    user.press(user.at(80.0, -40.0));
    user.send(Event::PointerMoved(user.at(0.0, 100.0)));
    assert_eq!(user.first().position, Xy::new(0.0, 100.0));
    user.key(Key::Escape);
    user.send(Event::PointerMoved(user.at(10.0, 110.0)));
    user.release(user.at(10.0, 110.0));
    assert_eq!(user.first().position, Xy::new(80.0, -40.0));
}

#[test]
fn handles_set_direction_spread_shape_target_and_launch() {
    let mut user = User::editing(with_emitter(&format!("{FAN}, shape: Circle(radius: 30)")));
    user.drag_handle("Direction and speed", 0.0, -126.0);
    user.drag_handle("Spread, second side", 70.0, -70.0);
    user.drag_handle("Radius", 60.0, 80.0);
    let Ballistic::Polar(polar) = &user.first().ballistic else { panic!() };
    assert_eq!(
        (polar.direction.angle, polar.travel.speed, polar.direction.spread),
        (-90.0, 400.0, 90.0)
    );
    assert!(matches!(&user.first().shape, Shape::Circle(circle) if circle.radius == 100.0));

    user.choose("Mode", "Two-point: to a target");
    user.choose("Easing", "Parabola");
    user.drag_handle("Target", 150.0, 60.0);
    user.drag_handle("Launch", -76.0, 0.0);
    let Ballistic::TwoPoint(flight) = &user.first().ballistic else { panic!() };
    assert_eq!(flight.target, Target::Relative(Xy::new(150.0, 60.0)));
    assert!(
        matches!(&flight.easing, Easing::Parabola(launch) if launch.speed == 200.0 && launch.angle.abs() == 180.0)
    );
}

#[test]
fn anchors_are_moved_inserted_smoothed_boxed_nudged_typed_and_deleted() {
    let mut user = railed();
    user.drag_world((200.0, 50.0), (200.0, 150.0));
    user.click_at(user.at(-100.0, 52.0));
    assert_eq!(anchors(&user), [(-200.0, 50.0), (-100.0, 50.0), (0.0, 50.0), (200.0, 150.0)]);
    user.double_click_at(user.at(0.0, 50.0));
    assert!(!user.preset().rails["r"].anchors[2].is_corner());

    user.drag_world((-250.0, 20.0), (-50.0, 90.0));
    user.key(Key::ArrowUp);
    user.keys(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(anchors(&user)[..2], [(-190.0, 49.0), (-90.0, 49.0)]);
    assert_eq!(user.selection.tab, crate::editor::state::Tab::Emitter);
    user.click("Rails");
    user.set("Anchor x", "-300");
    assert_eq!(anchors(&user)[0], (-300.0, 49.0));
    user.key(Key::Delete);
    assert_eq!(anchors(&user), [(0.0, 50.0), (200.0, 150.0)]);

    user.key(Key::S);
    user.drag_world((200.0, 150.0), (101.0, 70.0));
    assert_eq!(anchors(&user)[1], (96.0, 64.0));
}

#[test]
fn alt_breaks_an_anchors_handles_and_shift_snaps_the_pen() {
    let mut user = User::editing(with_emitter(FAN));
    user.key(Key::P);
    user.click_at(user.at(0.0, 100.0));
    user.hold(Modifiers::SHIFT);
    user.click_at(user.at(100.0, 104.0));
    user.hold(Modifiers::NONE);
    user.drag_world((200.0, 0.0), (240.0, 0.0));
    user.key(Key::Enter);
    assert_eq!(anchors(&user), [(0.0, 100.0), (100.0, 100.0), (200.0, 0.0)]);
    let handles = |user: &User| {
        let anchor = &user.preset().rails["rail"].anchors[2];
        [anchor.enter, anchor.leave].map(<(f64, f64)>::from)
    };
    user.click_at(user.at(200.0, 0.0));
    user.drag_world((240.0, 0.0), (200.0, -80.0));
    assert_eq!(handles(&user), [(0.0, 40.0), (0.0, -80.0)]);
    user.hold(Modifiers::ALT);
    user.drag_world((200.0, -80.0), (260.0, 0.0));
    assert_eq!(handles(&user), [(0.0, 40.0), (60.0, 0.0)]);
}

#[test]
fn escape_cancels_the_pen_and_leaves_the_document_clean() {
    let mut user = User::editing(with_emitter(FAN));
    user.key(Key::P);
    user.click_at(user.at(0.0, 100.0));
    user.click_at(user.at(100.0, 100.0));
    user.key(Key::Escape);
    user.key(Key::Enter);
    assert!(user.preset().rails.is_empty() && !user.document.is_dirty());
}

#[test]
fn a_freehand_s_becomes_a_few_anchors() {
    let mut user = User::editing(with_emitter(FAN));
    user.key(Key::D);
    let stroke: Vec<Pos2> =
        super::rails::s_curve().iter().map(|point| user.at(point.x, point.y)).collect();
    user.press(stroke[0]);
    for point in stroke.iter() {
        user.send(Event::PointerMoved(*point));
    }
    user.release(stroke[stroke.len() - 1]);
    assert!((2..=8).contains(&anchors(&user).len()));
    assert!(
        matches!(user.first().ballistic, Ballistic::Rail(_))
            && user.app().stage.tool() == Tool::Select
    );
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_middle_button_pans() {
    let mut user = User::editing(with_emitter(FAN));
    let pointer = user.at(150.0, -90.0);
    user.send(Event::PointerMoved(pointer));
    user.send(Event::Zoom(2.0));
    assert!(user.app().stage.camera.zoom == 2.0 && user.at(150.0, -90.0).distance(pointer) < 0.01);
    user.button(pointer, PointerButton::Middle, true);
    user.send(Event::PointerMoved(pointer + egui::vec2(40.0, 0.0)));
    user.button(pointer, PointerButton::Middle, false);
    assert!((user.at(150.0, -90.0).x - pointer.x - 40.0).abs() < 0.01);
}

#[test]
fn playing_and_scrubbing_never_dirty_the_document() {
    let mut user = User::editing(with_emitter(FAN));
    let ruler = user.rect("Timeline");
    user.drag(ruler.left_center() + egui::vec2(20.0, 0.0), ruler.center());
    assert!((user.preview.time().seconds() - 1.0).abs() < 0.01);
    user.key(Key::R);
    user.key(Key::Space);
    let paused = user.preview.time();
    user.key(Key::Period);
    user.key(Key::Period);
    user.key(Key::Comma);
    assert_eq!(user.preview.time(), paused + crate::math::Ticks::FRAME);
    user.particles_at(1.0);
    user.key(Key::B);
    assert!(user.preview.time().seconds() < 0.99 && !user.document.is_dirty());
}

#[test]
fn bars_and_bursts_are_dragged_on_the_timeline() {
    let mut user = User::editing(with_emitter(
        "duration: 1, emission: (rate: 5, bursts: [(time: 0.2, count: 3)])",
    ));
    let second = egui::vec2(user.rect("Start of a").width(), 0.0);
    for (name, by) in [("Start of a", 0.5), ("Burst 1 of a", 0.1), ("End of a", -0.25)] {
        let from = user.rect(name).center();
        user.drag(from, from + second * by);
    }
    let emitter = user.first();
    assert_eq!(
        (emitter.start, emitter.emission.bursts[0].time, emitter.duration),
        (0.5, 0.3, Some(0.75))
    );
}

#[test]
fn a_click_pins_a_particle_and_paths_follow_an_edit() {
    let mut user = User::editing(with_emitter(FAN));
    user.particles_at(0.95);
    user.click_at(user.at(150.0, 2.0));
    assert_eq!(user.app().stage.pinned_birth().unwrap().seconds(), 0.2);
    user.drag_handle("Direction and speed", 0.0, 126.0);
    user.until(|user| (user.preview.findings.paths[0].points[60].y - 400.0).abs() < 0.01);
}

#[test]
fn the_try_tool_moves_and_triggers_without_an_edit() {
    let mut user = User::editing(preset(
        "(version: 1, emitters: [(emission: (bursts: [(count: 2)]), lifetime: 5)])",
    ));
    user.key(Key::T);
    user.click_at(user.at(120.0, 30.0));
    let places = |user: &mut User| {
        user.particles_at(1.0).iter().map(|particle| particle.position).collect::<Vec<_>>()
    };
    assert_eq!(places(&mut user), [[0.0; 2], [0.0; 2], [120.0, 30.0], [120.0, 30.0]]);
    user.drag_world((0.0, 0.0), (-90.0, 0.0));
    assert!(places(&mut user)[0] == [-90.0, 0.0] && !user.document.is_dirty());
    user.key(Key::V);
    assert_eq!(places(&mut user), [[0.0; 2]; 2]);
}

#[test]
fn a_paused_and_untouched_window_does_not_repaint() {
    let mut user = User::editing(with_emitter(FAN));
    user.set("Rate", "20");
    user.0.remove_cursor();
    let rests = |user: &User| {
        user.0.output().viewport_output.values().all(|window| window.repaint_delay == Duration::MAX)
    };
    let began = Instant::now();
    while !rests(&user) {
        assert!(began.elapsed() < Duration::from_secs(60), "{:?}", user.ctx.repaint_causes());
        user.wait(1);
    }
    user.key(Key::Space);
    assert!(!rests(&user));
}

#[test]
fn a_color_is_picked_by_hue_and_then_by_shade() {
    use crate::effect::ColorRange;
    use crate::values::Rgb;
    let mut user = User::editing(with_emitter(""));
    user.click("Start color");
    // White stays white, but the hue is kept: two thirds of the way round is blue.
    user.click_at(user.rect("Hue").lerp_inside([2.0 / 3.0, 0.5]));
    assert!(!user.document.is_dirty());
    let shades = user.rect("Saturation and brightness");
    user.drag(shades.center(), shades.right_top() + egui::vec2(4.0, -2.0));
    assert_eq!(user.first().color.start, ColorRange::One(Rgb([0, 0, 255])));
    user.set("Hex color", "f80");
    assert_eq!(user.first().color.start, ColorRange::One(Rgb([255, 136, 0])));
}
