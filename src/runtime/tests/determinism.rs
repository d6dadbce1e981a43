//! Properties over generated effects.

use super::random_presets::{compile, random_preset};
use super::*;
use crate::math::Ticks;
use crate::values::Range;
use crate::{Cue, Event, EventKind, Vertex};
use std::collections::HashSet;

pub fn generated(seed: u64) -> (Effect, String) {
    let preset = random_preset(seed);
    (compile(&preset).unwrap(), preset.to_ron())
}

pub fn state(player: &mut Player) -> (Vec<Particle>, Vec<[Vertex; 3]>) {
    (player.particles().to_vec(), player.batches().flat_map(|batch| batch.triangles()).collect())
}

fn play(effect: &Effect, time: Ticks, step: impl Fn(usize) -> Ticks) -> (Player, Vec<Event>) {
    let mut player = effect.play();
    player.record_events(true);
    for n in 0.. {
        if player.now() == time {
            break;
        }
        player.advance_ticks(step(n).min(time - player.now()));
    }
    let events = player.drain_events().collect();
    (player, events)
}

#[test]
fn a_seek_in_steps_equals_a_whole_one() {
    use crate::runtime::script::{Call, Script};
    use crate::runtime::slow_seek::SlowSeek;
    let calls = [(0.2, Call::Trigger([30.0, 0.0])), (0.9, Call::Stop)];
    let calls = calls.map(|(time, call)| (Ticks::from_seconds(time), call));
    let mut steps = 0;
    for seed in 0..100 {
        let (effect, text) = generated(seed);
        let script = Script(calls[..seed as usize % 3].to_vec());
        let time = Ticks::from_seconds(0.5 + (seed % 7) as f64 * 0.2);
        let mut whole = effect.play();
        let mut stepped = effect.play();
        script.seek(&mut whole, time);
        let mut seek = SlowSeek::begin(&script, &mut stepped, time);
        while seek.step(&mut stepped).is_continue() {
            steps += 1;
        }
        assert!(state(&mut stepped) == state(&mut whole), "seed {seed}: {text}");
    }
    assert!(steps > 120, "{steps} steps divide too few seeks");
}

#[test]
fn seeking_equals_playing_at_any_frame_rate_and_so_do_the_events() {
    let mut particles = 0;
    let mut kinds = HashSet::new();
    for seed in 0..crate::quick_or_long(90, 240) {
        let (effect, text) = generated(seed);
        let time = Ticks::from_seconds(0.3 + (seed % 12) as f64 * 0.2);
        let mut sought = effect.play();
        sought.seek(9.0);
        sought.seek_ticks(time);
        let expected = state(&mut sought);
        particles += expected.0.len();
        let (_, events) = play(&effect, time, |_| time);
        kinds.extend(events.iter().map(|event| event.kind));
        let at_rate = |fps: i64| move |_| Ticks(Ticks::SECOND.0 / fps);
        let stall = |n| if n == 9 { Ticks::FRAME * 15 } else { Ticks::FRAME };
        let paces: [&dyn Fn(usize) -> Ticks; 4] =
            [&at_rate(15), &at_rate(60), &at_rate(144), &stall];
        for (pace, step) in paces.into_iter().enumerate() {
            let (mut played, heard) = play(&effect, time, step);
            let found = state(&mut played);
            assert_eq!(found.0, expected.0, "seed {seed}, pace {pace}: {text}");
            assert!(found.1 == expected.1, "triangles of seed {seed}, pace {pace}: {text}");
            assert_eq!(heard, events, "seed {seed}, pace {pace}: {text}");
        }
        let once = events
            .iter()
            .filter(|event| !matches!(event.kind, EventKind::Collision | EventKind::Marker));
        assert_eq!(
            once.clone().map(|e| (e.id, e.kind)).collect::<HashSet<_>>().len(),
            once.count()
        );
    }
    assert!(
        particles > crate::quick_or_long(800, 2000) && kinds.len() == 5,
        "{particles} {kinds:?}"
    );
}

#[test]
fn a_games_calls_at_the_same_times_give_the_same_particles_at_any_frame_rate() {
    let mut particles = 0;
    for seed in 600..720 {
        let (effect, text) = generated(seed);
        let [slow, fast] = [5, 120].map(|fps| {
            let mut player = effect.play();
            let mut states = Vec::new();
            for fifth in 0..8 {
                match fifth {
                    1 | 4 => {
                        for name in effect.signals().skip(fifth / 4).take(1) {
                            player.signal(name).unwrap();
                        }
                    }
                    2 => _ = player.set_parameter("n0", 0.4),
                    3 | 5 => player.set_emitting(fifth == 5),
                    6 => player.stop_emitting(),
                    _ => {
                        _ = player.trigger(
                            Cue::at([9.0, 0.0]).rotation(30.0).targets(&[("n0", [50.0, 50.0])]),
                        )
                    }
                }
                for _ in 0..fps / 5 {
                    player.advance_ticks(Ticks(Ticks::SECOND.0 / fps));
                }
                states.push(state(&mut player));
            }
            states
        });
        assert!(slow == fast, "seed {seed}: {text}");
        particles += slow.iter().map(|state| state.0.len()).sum::<usize>();
    }
    assert!(particles > 5000, "{particles}");
}

#[test]
fn playing_on_from_a_far_seek_equals_seeking_further() {
    for seed in 200..260 {
        let (effect, text) = generated(seed);
        let mut played = effect.play();
        let mut sought = effect.play();
        played.seek(100_000.0);
        for _ in 0..30 {
            played.advance(1.0_f32 / 60.0);
        }
        sought.seek(100_000.5);
        assert!(state(&mut played) == state(&mut sought), "seed {seed}: {text}");
    }
}

#[test]
fn a_far_seek_is_as_precise_and_makes_as_few_births() {
    let mut player = looping("emission: (rate: 600), ballistic: Polar(travel: (speed: 3000))");
    let mut look = |time| {
        let places: Vec<_> = at(&mut player, time).iter().map(|p| (p.age, p.position)).collect();
        (places, player.world.stores[0].blocks.len())
    };
    let near = look(10.0);
    let far = look(100_000.0);
    assert_eq!(near, far);
    assert_near(far.0[599 - 7].1, [35.0, 0.0], 1e-4);
}

#[test]
fn changing_one_property_leaves_the_others_as_they_were() {
    for seed in 300..340 {
        let mut preset = random_preset(seed);
        let look = |preset: &_| at(&mut compile(preset).unwrap().play(), 0.8);
        let before = look(&preset);
        for emitter in &mut preset.emitters {
            emitter.rotation.spin = Range(-77.0, 99.0);
        }
        let unturned = |particles: Vec<Particle>| -> Vec<_> {
            particles.into_iter().map(|particle| Particle { rotation: 0.0, ..particle }).collect()
        };
        assert_eq!(unturned(look(&preset)), unturned(before));
    }
}

#[test]
fn adding_a_burst_or_an_emitter_renumbers_nothing_else() {
    let rest = "lifetime: (1, 2), size: (start: (1, 9)), shape: Circle(radius: 50)";
    let plain = format!(
        "emitters: [(name: \"a\", emission: (rate: 20, bursts: [(time: 0.2, count: 5)]), {rest})]"
    );
    let more = plain
        .replace("bursts: [", "bursts: [(time: 0.1, count: 3), ")
        .replace("emitters: [", "emitters: [(), ");
    let before = at(&mut effect(&plain).play(), 0.5);
    let after = at(&mut effect(&more).play(), 0.5);
    assert_eq!(after.len(), before.len() + 3);
    assert!(before.iter().all(|particle| after.contains(&Particle { emitter: 1, ..*particle })));
}
