//! Pixel art in a game, against the finish of an export.

use super::*;
use crate::effect::PresetText;
use crate::render::{Canvas, Finisher, Projection};

#[test]
fn a_game_draws_the_very_pixels_of_an_export() {
    const SIZE: [u32; 2] = [384; 2];
    let projection = Projection::centered(SIZE);
    for name in ["blast", "bolt", "fire", "hit", "slash", "smoke", "splash", "teleport"] {
        let file = format!("presets/pixel-{name}.ron");
        let text = std::fs::read(&file).unwrap();
        let finish = PresetText::new(&text, None).unwrap().parse().unwrap().finish;
        assert_eq!(finish.in_games, finish.is_pixel_art(), "{name}");
        let mut player = crate::load(file).unwrap().play();
        let mut solid = 0;
        for time in [0.05, 0.15, 0.3] {
            player.seek(time);
            let mut finisher = Finisher::new(&finish, SIZE, projection, None).unwrap();
            let exported = finisher.expose(player.smooth_batches(&[])).unwrap().unwrap().image();
            let played =
                Canvas::new(SIZE, None).draw(player.batches(), projection).unwrap().image();
            let pairs = || exported.pixels().zip(played.pixels());
            let differing = pairs().filter(|(a, b)| a != b && a[3].max(b[3]) > 0).count();
            assert_eq!(differing, 0, "{name} at {time}");
            solid += pairs().filter(|(a, _)| a[3] == 255).count();
        }
        assert!(solid > 200, "{name}");
    }
}

fn disc(finish: &str, size: u32) -> Player {
    let emitter = format!("size: (start: {size}), sprite: (image: Builtin(\"disc\"))");
    burst_in(&format!("finish: ({finish}),"), 1, &emitter)
}

fn is_smooth(mut player: Player) -> bool {
    player.batches().all(|batch| batch.instances().len() == 1)
}

#[test]
fn an_older_file_and_a_frame_past_the_limit_stay_smooth() {
    assert!(is_smooth(disc("pixel_size: 4", 40)));
    assert!(!is_smooth(disc("pixel_size: 4, in_games: true", 40)));
    assert!(is_smooth(disc("pixel_size: 1, in_games: true", 2000)));
}

#[test]
fn the_grid_lies_where_the_effect_was_placed() {
    let mut player = disc("pixel_size: 4, hard_alpha: true, in_games: true", 40);
    player.set_position([101.0, 7.0]);
    let corners: Vec<_> = player.batches().flat_map(|batch| batch.triangles()).flatten().collect();
    assert!(corners.len() > 12);
    for [x, y] in corners.iter().map(|corner| corner.position) {
        assert_near([(x - 101.0).rem_euclid(4.0), (y - 7.0).rem_euclid(4.0)], [0.0; 2], 1e-3);
    }
}
