//! Pictures of the whole window, in `tests/snapshots`. `UPDATE_SNAPSHOTS=1` writes them again.

use super::*;

fn showing(name: &str, seconds: f64) -> User {
    let mut user = User::start(User::builder().with_size([1280.0, 720.0]).wgpu(), None);
    user.app_mut().library.search = "no thumbnails".into();
    user.show(Document::open(&Disk, format!("tests/frozen/v1/{name}.ron").as_ref()).unwrap());
    user.particles_at(seconds);
    user.until(|user| {
        user.preview.findings.survey.is_some() && !user.preview.findings.paths.is_empty()
    });
    user
}

fn compare(mut user: User, name: &str) {
    user.0.remove_cursor();
    user.wait(30);
    // Measured times differ from run to run.
    for cost in &mut user.preview.findings.emitter_costs {
        cost.time = Duration::from_nanos(100 * cost.live as u64);
    }
    user.wait(1);
    user.0.snapshot(name);
}

#[test]
#[ignore = "needs a graphics driver"]
fn an_emitter_with_its_handles() {
    compare(showing("fire", 0.7), "emitter");
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_rail_with_its_panel() {
    let mut user = showing("coins", 1.5);
    user.click("coins");
    user.click("Rails");
    compare(user, "rails");
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_shortcuts_over_the_effect_panel() {
    let mut user = showing("fountain", 1.0);
    user.click("Effect");
    user.key(Key::F1);
    compare(user, "shortcuts");
}
