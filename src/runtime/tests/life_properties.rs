//! What holds for any effect, whatever the game has called.

use super::determinism::generated;
use super::*;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

/// Longer than anything in a generated effect takes to play out.
const LONG: f64 = 100.0;

fn call_at_random(player: &mut Player, rng: &mut Rng) {
    let effect = player.effect().clone();
    let Some(emitter) = effect.emitters().choose(rng) else { return };
    match rng.random_range(0..10) {
        0 => player.set_emitting(rng.random()),
        1 => player.set_emitter_enabled(emitter, rng.random()).unwrap(),
        2 => player.clear(),
        3 => _ = player.trigger([rng.random_range(-99.0..99.0), 0.0]),
        4 => effect.signals().filter(|_| rng.random()).for_each(|it| _ = player.signal(it)),
        5 => player.set_effect(&effect),
        6 => player.stop_emitting(),
        7 => player.stop_after_cycle(),
        8 => _ = player.particles().first().map(|it| it.id).map(|id| player.kill(id)),
        _ => player.set_position([rng.random_range(-99.0..99.0), 0.0]),
    }
    player.advance([0.0, 0.02, 0.3][rng.random_range(0..3)]);
}

#[test]
fn after_any_calls_a_stop_finishes_it_and_gives_the_budget_back() {
    for seed in 0..crate::quick_or_long(90, 300) {
        let (effect, text) = generated(seed);
        let mut rng = Rng::seed_from_u64(seed);
        let mut player = effect.play();
        player.set_trigger_budget((3.0 * effect.0.cost.trigger_particles) as usize + 1);
        for _ in 0..14 {
            call_at_random(&mut player, &mut rng);
        }
        let ids: std::collections::HashSet<_> = player.particles().iter().map(|it| it.id).collect();
        assert_eq!(ids.len(), player.particles().len(), "seed {seed}: {text}");

        player.stop_emitting();
        player.advance(LONG);
        assert!(player.is_finished() && player.live_count() == 0, "seed {seed}: {text}");
        assert!((0..3).all(|_| player.trigger([0.0; 2]).is_ok()), "seed {seed}: {text}");
    }
}

/// The particles of a player that was off from 0.4 s to 1.3 s, and of one that was not.
fn switched_and_steady(effect: &Effect, later: f64) -> [Vec<Particle>; 2] {
    [false, true].map(|stays_on| {
        let mut player = effect.play();
        player.advance(0.4);
        player.set_emitting(stays_on);
        player.advance(0.9);
        player.set_emitting(true);
        player.advance(later);
        let mut particles = player.particles().to_vec();
        particles.sort_by_key(|particle| particle.id);
        particles
    })
}

#[test]
fn off_and_on_again_ends_up_showing_what_was_showing() {
    let mut particles = 0;
    for seed in 0..crate::quick_or_long(90, 300) {
        let (effect, text) = generated(seed);
        let [switched, steady] = switched_and_steady(&effect, 30.0);
        assert!(switched == steady, "seed {seed}: {text}");
        particles += steady.len();
    }
    assert!(particles > 500, "{particles}");
}

#[test]
fn every_shipped_loop_goes_dark_when_it_is_off_and_comes_back() {
    for entry in std::fs::read_dir("presets").unwrap() {
        let effect = crate::load(entry.unwrap().path()).unwrap();
        if effect.is_looping() {
            let mut player = effect.play();
            player.advance(0.5);
            player.set_emitting(false);
            player.advance(LONG);
            assert_eq!(player.live_count(), 0, "{}", effect.name());
            let [switched, steady] = switched_and_steady(&effect, 30.0);
            assert!(switched == steady, "{}", effect.name());
        }
    }
}
