//! The controls for colors and curves, drives, and the finish on the stage.

use super::*;
use crate::effect::{ColorRange, DriveInput, Driven};
use crate::values::{Ease, Rgb};

const FALL: &str = "[(at: 0, value: 1), (at: 1, value: 0)]";

#[test]
fn a_curve_is_copied_and_pasted_under_the_pointer() {
    let mut user = User::editing(with_emitter(&format!("size: (over_life: {FALL}, height: 5)")));
    user.send(Event::PointerMoved(user.rect("Size curve: curve").center()));
    let mark = user.copy();
    user.send(Event::PointerMoved(user.rect("Height curve").center()));
    user.paste(&mark);
    assert_eq!(
        (&user.first().size.height_over_life, user.preset().emitters.len()),
        (&user.first().size.over_life, 1)
    );
}

#[test]
fn a_tangent_handle_bends_the_curve() {
    let mut user = User::editing(with_emitter(&format!("size: (over_life: {FALL})")));
    let handle = user.rect("Tangent out").center();
    user.drag(handle, handle + egui::vec2(0.0, 40.0));
    assert!(user.first().size.over_life[0].leave.is_some_and(|slope| slope < -3.0));
}

#[test]
fn the_picker_takes_numbers_the_effects_colors_and_the_pipette() {
    let square = r##"emission: (bursts: [(count: 1)]), size: (start: 200), sprite: (image: Builtin("square")), color: (start: "#ff0000")"##;
    let mut user = User::editing(preset(&format!(
        r##"(version: 1, emitters: [(color: (start: "#102030")), ({square})])"##
    )));
    let color = |user: &User, expected| {
        assert_eq!(user.first().color.start, ColorRange::One(Rgb(expected)))
    };
    user.click("Start color");
    user.set("Green G", "200");
    color(&user, [16, 200, 48]);
    user.set("Saturation S", "0");
    color(&user, [199, 199, 199]);
    user.click("Pick a color from the stage");
    user.click_at(user.at(60.0, 60.0));
    color(&user, [255, 0, 0]);
    user.click("Start color");
    assert!(user.sees("In this effect: #ff0000"));
    user.click("Recent: #c7c7c7");
    color(&user, [199, 199, 199]);
}

#[test]
fn a_gradient_turns_to_steps_and_back() {
    let mut user = User::editing(with_emitter(
        r##"color: (over_life: [(at: 0, value: "#f00"), (at: 1, value: "#00f")])"##,
    ));
    user.click("Colors in steps");
    assert!(
        user.first()
            .color
            .over_life
            .iter()
            .map(|stop| (stop.at, stop.ease))
            .eq([(0.0, Ease::Step), (0.5, Ease::Step)])
    );
    user.click("Colors in steps");
    assert!(!user.document.is_dirty());
}

#[test]
fn a_right_click_drives_a_field_and_its_keys_are_on_the_timeline() {
    let mut user = User::editing(with_emitter("emission: (rate: 40)"));
    for (field, by) in [("Rate", "A new parameter"), ("Start size", "Keys on the timeline")] {
        let place = user.rect(field).center();
        user.send(Event::PointerMoved(place));
        user.right_click_at(place);
        user.wait(2);
        let entry = user.0.query_all_by_label(by).next().unwrap().rect().center();
        user.click_at(entry);
    }
    let drives: Vec<_> = user
        .first()
        .drives
        .iter()
        .map(|drive| (drive.property, drive.by == DriveInput::Cycle))
        .collect();
    assert_eq!(
        (drives, user.preset().parameters.len()),
        (vec![(Driven::Amount, false), (Driven::Size, true)], 1)
    );
    let keys = user.first().drives[1].curve.len();
    let lane = user.rect("Keys of Size");
    user.double_click_at(lane.lerp_inside(egui::vec2(0.25, 0.5)));
    assert_eq!(
        (user.first().drives[1].curve.len(), user.first().drives[1].curve[1].at),
        (keys + 1, 0.25)
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_stage_shows_the_pixels_of_an_export_at_any_zoom() {
    use crate::render::{Finisher, Projection};
    let options = eframe::egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
    let mut user = User::start(
        User::builder().with_size([1280.0, 900.0]).with_render_options(options).wgpu(),
        None,
    );
    user.settings.grid = false;
    user.settings.handles = false;
    user.edit(Document::open(&Disk, "presets/pixel-hit.ron".as_ref()).unwrap().preset);
    user.particles_at(0.1);
    let projection = Projection { scale: 0.25, ..Projection::centered([24; 2]) };
    let mut finisher = Finisher::new(
        &user.preset().finish,
        [24; 2],
        projection,
        Some(Rgb(user.settings.background)),
    )
    .unwrap();
    let exported = finisher
        .expose(user.preview.player.as_mut().unwrap().smooth_batches(&[]))
        .unwrap()
        .unwrap()
        .image();
    for zoom in [1.0, 3.7] {
        user.app_mut().stage.camera.zoom = zoom;
        let agrees = |user: &mut User| {
            std::thread::sleep(Duration::from_millis(100));
            user.wait(2);
            let window = user.0.render().unwrap();
            let corner = user.at(-46.0, -46.0);
            let place = |start: f32, n: u32| (start + n as f32 * 4.0 * zoom as f32) as u32;
            exported.enumerate_pixels().all(|(x, y, pixel)| {
                window.get_pixel(place(corner.x, x), place(corner.y, y)) == pixel
            })
        };
        assert!((0..30).any(|_| agrees(&mut user)), "{zoom}");
    }
}
