//! The runtime's speed and memory on one thread, beside LÖVE's if it is there.
//!
//! `cargo bench --bench runtime [-- FILTER]`. With `LOVE_FOUNTAIN` naming the folder of LÖVE's
//! version of the workload, `love` is run under `xvfb-run` between our own runs.

mod timing;
mod workloads;

use arcspark::{Effect, Instance, Player};
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use timing::{best_time, draw, frame, love};

/// Times that each workload is measured. The fastest counts, since noise only ever adds.
const ROUNDS: usize = 3;

/// 16 operations, one of them a branch and one a sine.
const FORMULA: &str = "var v = p.v0 + p.wave * (p.ran - 0.5); var t = p.time; \
    var sway = 4 * Math.sin(t / 5 + p.ran * 6); \
    return (t < 30 ? v * t : v * (t + 30) / 2) + sway;";
/// About two in five particles come down to this floor before they die.
const ROUGH: &str = "noise: (strength: 40), collision: (bounce: 0.5, friction: 0.1),";

fn fountain(live: usize, travel: &str, modules: &str) -> Effect {
    Effect::from_ron(&workloads::fountain(live, travel, modules)).expect("the workload is valid")
}

/// Nanoseconds for a live particle in a frame.
fn ours(effect: &Effect, copies: usize) -> f64 {
    let start = |copy: usize| {
        let mut player = effect.play();
        player.restart_with_seed(copy as u64);
        player.seek(3.0 + copy as f64 * 0.37 % 5.0);
        for _ in 0..if copies > 1 { 300 } else { 10 } {
            frame(&mut player);
        }
        player
    };
    let mut players: Vec<Player> = (0..copies).map(start).collect();
    let live: usize = players.iter_mut().map(Player::live_count).sum();
    best_time((600_000 / live).max(3), || players.iter_mut().for_each(frame)) / live as f64
}

fn beside_love(effect: &Effect, copies: usize, peer_live: Option<usize>) -> String {
    let mut own = f64::MAX;
    let mut peer = f64::NAN;
    for _ in 0..ROUNDS {
        own = own.min(ours(effect, copies));
        peer = peer.min(peer_live.and_then(|live| love(live, copies)).unwrap_or(f64::NAN));
    }
    let beside = format!("; LÖVE {peer:.1} ns, {:.1} times ours", peer / own);
    format!("{own:.2} ns a particle a frame{}", if peer.is_nan() { "" } else { &beside })
}

fn main() {
    let plain = |live| fountain(live, "", "");
    timing::run(&[
        ("fountain, 10k", &|| beside_love(&plain(10_000), 1, Some(10_000))),
        ("fountain, 100k", &|| beside_love(&plain(100_000), 1, Some(100_000))),
        ("fountain, 1M", &|| beside_love(&plain(1_000_000), 1, None)),
        ("1,000 copies of 20", &|| beside_love(&plain(20), 1000, Some(20))),
        ("formula, 10k", &|| {
            beside_love(&fountain(10_000, &format!("formula: {FORMULA:?}"), ""), 1, None)
        }),
        ("noise and a floor, 10k", &|| beside_love(&fountain(10_000, "", ROUGH), 1, None)),
        ("drives, 10k", &drives),
        ("bullets, 10k", &bullets),
        ("wasm, 10k", &wasm),
        ("seek", &seek),
        ("bytes", &bytes),
        ("scaling", &scaling),
        ("memory", &memory),
        ("start", &start),
        ("gallery", &gallery),
    ]);
}

/// Against the same number of particles without drives.
fn drives() -> String {
    let driven = r#"drives: [(by: Parameter("thrust"), property: Amount),
        (by: Parameter("thrust"), property: Speed, curve: [(at: 0, value: 0.3), (at: 1, value: 1)]), THIRD],"#;
    let thirds = [
        (
            "at birth",
            "(by: Cycle, property: Size, curve: [(at: 0, value: 1), (at: 0.5, value: 2), (at: 1, value: 1)])",
        ),
        ("one of them live", r#"(by: Parameter("team"), property: Color, live: true)"#),
    ];
    let ratio = |(name, third): (&str, &str)| {
        let pair =
            [fountain(10_000, "", &driven.replace("THIRD", third)), fountain(10_000, "", "")];
        let times = (0..5).map(|_| pair.each_ref().map(|effect| ours(effect, 1)));
        let [driven, plain] =
            times.fold([f64::MAX; 2], |best, new| [best[0].min(new[0]), best[1].min(new[1])]);
        format!("three drives, {name}: {:.2} times the plain fountain", driven / plain)
    };
    thirds.map(ratio).join("; ")
}

/// Bullets that face their motion through three phases, and their snapshot.
fn bullets() -> String {
    let polar = |fields: &str| format!("Polar(travel: (speed: 90), direction: ({fields}))");
    let kinds = [
        ("fly, hold, aim", "Still".to_owned(), polar(r#"aim: "player""#)),
        (
            "steering",
            "Steer(turn: 90, speed: 20)".to_owned(),
            r#"Steer(aim: "player", speed: 200)"#.to_owned(),
        ),
    ];
    let ratios = |(name, second, third): (&str, String, String)| {
        let text = format!(
            r#"(version: 3, looping: true, prewarm: true, targets: {{"player": (0, 200)}}, emitters: [(
                emission: (bursts: [(count: 50, cycles: 50, interval: 0.02, turn: 3)]), lifetime: 4, rotation: (face_motion: true),
                ballistic: Phases(phases: [(ballistic: {}, duration: 1), (ballistic: {second}, duration: 1), (ballistic: {third}, duration: 2)]))])"#,
            polar("law: Ring")
        );
        let effect = Effect::from_ron(&text).expect("the workload is valid");
        let times = (0..5).map(|_| [ours(&effect, 1), ours(&fountain(10_000, "", ""), 1)]);
        let [own, plain] =
            times.fold([f64::MAX; 2], |best, new| [best[0].min(new[0]), best[1].min(new[1])]);
        let mut player = effect.play();
        player.seek(5.0);
        let saved = player.clone();
        let restore = best_time(60, || player.clone_from(&saved)) / player.live_count() as f64;
        format!(
            "{name}: {:.1} times the fountain, and a restore takes {:.2} of their frames",
            own / plain,
            restore / own
        )
    };
    kinds.map(ratios).join("; ")
}

fn wasm() -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/web/tests/bench.mjs");
    let output = Command::new("node").args([script, &workloads::fountain(10_000, "", "")]).output();
    let text = output
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
        .unwrap_or_default();
    let times: Vec<f64> = text.split_whitespace().flat_map(str::parse).collect();
    let [copied, viewed] = times[..] else { return "needs Node, and `cargo xtask web`".into() };
    let native = ours(&fountain(10_000, "", ""), 1);
    format!(
        "{copied:.2} ns a particle, {:.1} times native; {viewed:.2} ns without a copy",
        copied / native
    )
}

fn seek() -> String {
    let mut player = fountain(100_000, "", "").play();
    let mut time = 3.0;
    let seek = best_time(3, || {
        time = (time * 7.3) % 100_000.0 + 3.0;
        player.seek(time);
        draw(&mut player);
    });
    let frames = seek / best_time(6, || frame(&mut player));
    format!(
        "{:.2} ms in the 100k fountain with its draw list, the cost of {frames:.1} frames",
        seek / 1e6
    )
}

/// The minimum that a frame of 100,000 could cost: each birth is read and each instance is written,
/// with no births, deaths or maths.
fn bytes() -> String {
    const LIVE: usize = 100_000;
    // A time of birth, a key, a life and a velocity, in blocks as the store has them.
    let births = vec![[[1_u32; 32]; 6]; LIVE / 32];
    let mut instances = vec![[[0_u32; 32]; size_of::<Instance>() / 4]; LIVE / 32];
    let frame = best_time(6, || {
        for (out, block) in instances.iter_mut().zip(black_box(&births)) {
            out[..6].copy_from_slice(block);
            out[6] = block[0];
        }
        black_box(&mut instances);
    });
    format!("{:.2} ns a particle to move the bytes of 100k", frame / LIVE as f64)
}

fn memory() -> String {
    let effect = fountain(1_000_000, "", "");
    let mut live = 0;
    let used = allocation_counter::measure(|| {
        let mut player = effect.play();
        player.seek(5.0);
        for _ in 0..30 {
            frame(&mut player);
        }
        live = player.live_count();
    });
    format!("{:.1} bytes a particle at the peak, with 1M live", used.bytes_max as f64 / live as f64)
}

fn start() -> String {
    let effect = fountain(10_000, "", "");
    format!("{:.2} µs for a new player", best_time(1000, || drop(black_box(effect.play()))) / 1e3)
}

/// The slowest seek in each preset, with its draw list.
fn gallery() -> String {
    let slowest = |effect: Effect| {
        let mut player = effect.play();
        let mut seek = |time: f64| {
            let began = Instant::now();
            player.seek(time);
            draw(&mut player);
            began.elapsed()
        };
        let fastest = |n: u8| (0..5).map(|_| seek(f64::from(n) * 0.25)).min();
        ((1..40).filter_map(fastest).max().unwrap_or_default(), effect.name().to_owned())
    };
    let mut all: Vec<(Duration, String)> = workloads::gallery().map(slowest).collect();
    all.sort();
    let named = |(time, name): &(Duration, String)| format!("{name} {time:.2?}");
    let worst: Vec<String> = all
        .iter()
        .rev()
        .take(4)
        .chain(all.iter().filter(|p| p.1.contains("bomb")))
        .map(named)
        .collect();
    format!("the slowest seek has a median of {:.2?}; {}", all[all.len() / 2].0, worst.join(", "))
}

/// Loading and one seek, for inputs of a usual size and of ten and a hundred times that.
fn scaling() -> String {
    let list = |n: usize, item: fn(usize) -> String| (0..n).map(item).collect::<String>();
    let emitters = |n| {
        let emitters = list(n, |_| "(emission: (rate: 500), lifetime: 2),".into());
        format!("(version: 1, looping: true, emitters: [{emitters}])")
    };
    let terms = |n| {
        let terms = list(n, |n| format!("+Math.sin(time+{n})"));
        workloads::fountain(1000, &format!("formula: \"return 0{terms}\""), "")
    };
    let particles = |n| workloads::fountain(n, "", ROUGH);
    let inputs = [
        ("emitters", 2, &emitters as &dyn Fn(usize) -> String),
        ("anchors", 100, &workloads::rail),
        ("formula terms", 5, &terms),
        ("stepped particles", 1000, &particles),
    ];
    let mut report = String::new();
    for (name, usual, write) in inputs {
        for size in [usual, 10 * usual, 100 * usual] {
            let text = write(size);
            let work = || {
                let mut player = Effect::from_ron(&text).expect("the workload is valid").play();
                player.seek(3.0);
                draw(&mut player);
            };
            let time = best_time(1, work);
            let memory = allocation_counter::measure(work).bytes_max;
            report += &format!("\n  {size} {name}: {:.2} ms, {} KB", time / 1e6, memory / 1000);
        }
    }
    report
}
