//! The quality setting. The tests run side by side, so each player has its own.

use super::*;

fn counts(quality: f32, emitters: &str) -> Vec<usize> {
    let mut player = effect(&format!("duration: 1, emitters: [{emitters}]")).play();
    player.set_own_quality(quality);
    let particles = at(&mut player, 0.999);
    let count = |emitter| particles.iter().filter(|it| it.emitter == emitter).count();
    (0..player.effect().emitters().len()).map(count).collect()
}

#[test]
fn it_thins_all_but_what_matters() {
    let emitters = "(emission: (bursts: [(count: 40)])), (emission: (rate: 40)),
        (emission: (bursts: [(count: 40)]), essential: true),
        (emission: (bursts: [(count: 40)]), hitbox: ()),
        (emission: (bursts: [(count: 5)]))";
    assert_eq!(counts(1.0, emitters), [40, 40, 40, 40, 5]);
    assert_eq!(counts(0.25, emitters), [10, 10, 40, 40, 5]);
    assert_eq!(counts(0.0, emitters), [0, 0, 40, 40, 5]);
}

#[test]
fn a_family_is_thinned_once_and_a_bullet_keeps_its_parents() {
    let family = |child: &str| {
        format!(
            r#"(name: "a", emission: (bursts: [(count: 20)])),
            (parent: (emitter: "a", on: Birth), emission: (bursts: [(count: 10)]), {child})"#
        )
    };
    assert_eq!(counts(0.5, &family("")), [10, 100]);
    assert_eq!(counts(0.5, &family("hitbox: ()")), [20, 200]);
}

#[test]
fn a_thinned_ring_stays_even() {
    let mut player = burst(12, "ballistic: Polar(travel: (speed: 100), direction: (law: Ring))");
    player.set_own_quality(1.0 / 3.0 + 1e-4);
    let ring = at(&mut player, 0.5);
    assert_eq!(ring.len(), 4);
    for pair in ring.windows(2) {
        assert!((distance(pair[0].position, pair[1].position) - 50.0 * 2_f32.sqrt()).abs() < 0.01);
    }
}
