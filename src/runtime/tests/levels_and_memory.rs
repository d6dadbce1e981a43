//! What speed must not cost: the same bits at every level, and no allocation in steady play.

use super::determinism::{generated, state};
use super::*;
use crate::simd::at_each_level;
use crate::{Area, Cue};

fn gallery() -> impl Iterator<Item = Effect> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets")).unwrap();
    files.map(|file| crate::load(file.unwrap().path()).unwrap())
}

/// It means most with the optimiser on, which is how `.ci/run` runs it a second time.
#[test]
fn every_level_of_vector_instructions_gives_the_same_bits() {
    for effect in gallery().chain((0..60).map(|seed| generated(seed).0)) {
        let all = at_each_level(|| {
            let mut player = effect.play();
            player.set_rotation(20.0);
            [0.21, 0.6].map(|step| {
                player.advance(step);
                let (particles, triangles) = state(&mut player);
                // Debug output tells −0 from 0.
                (format!("{particles:?}"), bytemuck::cast_slice::<_, u32>(&triangles).to_vec())
            })
        });
        assert!(all.len() >= 2 && all.iter().all(|found| *found == all[0]), "{}", effect.name());
    }
}

#[test]
fn steady_play_allocates_nothing() {
    for effect in gallery() {
        let mut player = effect.play();
        player.record_events(true);
        let mut run = || {
            player.restart();
            for frame in 0..45_u8 {
                player.set_position([f32::from(frame) * 3.0, 0.0]);
                if frame % 20 == 5 {
                    _ = player.trigger(Cue::at([9.0, 9.0]).text("120"));
                }
                player.advance(1.0 / 30.0);
                player.batches().for_each(drop);
                player.drain_events().for_each(drop);
                player.hits(Area::Circle { center: [0.0; 2], radius: 40.0 });
            }
        };
        // The second run is the first to restart with particles alive.
        for _ in 0..2 {
            run();
        }
        assert_eq!(allocation_counter::measure(run).count_total, 0, "{}", effect.name());
    }
}

#[test]
fn a_stream_allocates_nothing_once_it_is_full() {
    let mut player = looping(
        "emission: (rate: 3000), lifetime: (1, 2), shape: Circle(radius: 9), noise: (strength: 9),
         ballistic: Polar(travel: (formula: \"return p.time;\"), direction: (law: RingRandom))",
    );
    let mut play = |frames| {
        for _ in 0..frames {
            player.advance(1.0 / 60.0);
            player.batches().for_each(drop);
        }
    };
    play(300);
    assert_eq!(allocation_counter::measure(|| play(600)).count_total, 0);
}

#[test]
fn players_can_go_to_other_threads() {
    let mut player = looping("emission: (rate: 10)");
    player.seek(0.55);
    assert_eq!(std::thread::spawn(move || player.live_count()).join().unwrap(), 6);
}

#[test]
fn ages_hold_on_both_sides_of_the_quick_conversion() {
    let mut player = burst(1, "endless: true, ballistic: Polar(travel: (speed: 0.5))");
    for days in [1.0, 18.0, 19.0, 40.0, 1000.0] {
        let age = days * 86_400.0;
        assert_eq!(at(&mut player, age)[0].age, age as f32);
        let drawn = player.batches().next().unwrap().instances()[0].position;
        assert_eq!(drawn, [age as f32 / 2.0, 0.0]);
    }
}

#[test]
fn a_small_emitter_stays_in_one_block() {
    let emitter =
        "emission: (rate: 13), lifetime: (1, 2), shape: Circle(radius: 9), noise: (strength: 9),
        color: (palette: [\"#ff0000\", \"#0000ff\"]), trail: (lifetime: 0.05)";
    let mut played = looping(emitter);
    let mut sought = looping(emitter);
    for frame in 1..=600 {
        played.advance(1.0 / 60.0);
        assert_eq!(played.world.stores[0].blocks.len(), 1, "frame {frame}");
        if frame % 25 == 0 {
            sought.seek(played.time());
            assert_eq!(state(&mut played), state(&mut sought));
        }
    }
}
