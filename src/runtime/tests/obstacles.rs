//! The game's obstacles, when they move and when they are many.

use super::*;
use crate::{Area, EventKind, Obstacle};

fn drops(collision: &str) -> Player {
    burst(
        200,
        &format!(
            "lifetime: 30, shape: Rectangle(width: 100, height: 20), velocity: (gravity: (0, 400)), collision: ({collision})"
        ),
    )
}

fn floor(y: f32) -> Obstacle {
    Obstacle::Line { from: [-500.0, y], to: [500.0, y] }
}

fn play(player: &mut Player, fps: u16, seconds: u16, obstacles: impl Fn(f32) -> Vec<Obstacle>) {
    for frame in 1..=fps * seconds {
        player.set_obstacles(&obstacles(f32::from(frame) / f32::from(fps)));
        player.advance(1.0 / f64::from(fps));
    }
}

#[test]
fn a_lift_holds_and_raises_what_lies_on_it() {
    for (fps, speed) in [(60, 3.0), (144, 3.0), (20, 60.0), (60, 120.0), (144, -20.0)] {
        for response in ["bounce: 0", "bounce: 0.3", "response: Stick"] {
            let mut player = drops(response);
            play(&mut player, fps, 4, |time| vec![floor(300.0 - speed * time)]);
            let top = 300.0 - speed * 4.0;
            let lies_on_it = |p: &Particle| (top - 3.0..=top).contains(&p.position[1]);
            let held = player.particles().iter().filter(|p| lies_on_it(p)).count();
            assert_eq!(
                held,
                200,
                "{fps} fps, {speed} px/s, {response}: {:?}",
                player.particles()[0]
            );
        }
    }
}

#[test]
fn a_character_pushes_particles_along_the_floor_and_never_through_it() {
    for shape in [
        |x| Area::Circle { center: [x, 30.0], radius: 25.0 },
        |x| Area::Rectangle { center: [x, 30.0], size: [50.0; 2] },
    ] {
        let mut player = drops("bounce: 0, friction: 1");
        play(&mut player, 60, 3, |time| {
            vec![floor(40.0), Obstacle::Outline(shape(time * 100.0 - 200.0))]
        });
        // Its front has reached x = 125, or 123 where the circle meets the floor.
        let stray =
            player.particles().iter().find(|p| p.position[0] < 122.0 || p.position[1] > 40.0);
        assert_eq!(stray, None);
    }
}

#[test]
fn a_moving_obstacle_hits_what_stands_still() {
    let mut player = burst(1, "lifetime: 9, collision: (response: Die)");
    player.record_events(true);
    play(&mut player, 60, 2, |time| vec![floor(50.0 - 100.0 * time)]);
    let events: Vec<_> = player.drain_events().skip(1).collect();
    assert_eq!(
        events.iter().map(|event| event.kind).collect::<Vec<_>>(),
        [EventKind::Collision, EventKind::Death]
    );
    assert!((events[0].time - 0.5).abs() < 0.02, "{events:?}");
}

#[test]
fn far_obstacles_and_the_order_of_the_list_change_nothing() {
    let tile = |n: i16| Obstacle::Line {
        from: [f32::from(n % 60) * 16.0 - 480.0, f32::from(n / 60) * 16.0 + 900.0],
        to: [f32::from(n % 60) * 16.0 - 464.0, f32::from(n / 60) * 16.0 + 900.0],
    };
    let [mut few, mut many] = [0, 1200].map(|tiles| {
        let mut player = drops("bounce: 0.5");
        play(&mut player, 30, 1, |time| {
            let mut all: Vec<Obstacle> = (0..tiles).map(tile).chain([floor(60.0)]).collect();
            all.rotate_left((time * 31.0) as usize * tiles as usize / 40);
            all
        });
        player
    });
    assert!(few.particles().iter().all(|p| p.position[1] < 60.0));
    assert_eq!(few.particles(), many.particles());
}

#[test]
fn a_lift_that_moves_on_its_own_tick_throws_nothing() {
    for (fps, speed) in [(144_u32, 120.0), (240, 120.0), (90, 200.0), (60, 120.0)] {
        let mut player = burst(
            1,
            "lifetime: 20, velocity: (gravity: (0, 900)), collision: (bounce: 0, friction: 0.7)",
        );
        let mut highest = 0.0_f32;
        for frame in 1..=4 * fps {
            let top = 100.0 - speed * (frame * 60 / fps) as f32 / 60.0;
            player.set_obstacles(&[floor(top)]);
            player.advance(1.0 / f64::from(fps));
            let height = top - player.particles()[0].position[1];
            assert!(height > -speed / 60.0 - 0.5, "it is {height} px under the lift at {fps} fps");
            highest = highest.max(if frame > fps { height } else { 0.0 });
        }
        assert!(highest < speed / 60.0 + 1.0, "{highest} px at {fps} fps");
    }
}
