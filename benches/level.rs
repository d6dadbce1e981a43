//! What a game does around an effect: hit tests, obstacles, kills and real presets.
//!
//! `cargo bench --bench level [-- FILTER]`. `LOVE_FOUNTAIN` is as for the bench `runtime`.

mod timing;
#[expect(dead_code, reason = "the benches share it")]
mod workloads;

use arcspark::{Area, Bounds, DrawList, DrawSettings, Effect, Obstacle, Player};
use std::hint::black_box;
use std::time::Instant;
use timing::{STEP, best_time, draw, frame, love};

fn play(fields: &str) -> Player {
    let text = format!("(version: 1, looping: true, prewarm: true, emitters: [({fields})])");
    Effect::from_ron(&text).expect("the workload is valid").play()
}

/// Evenly spread from 0 to 1, in no order.
fn scattered(n: usize, salt: usize) -> f32 {
    (n.wrapping_mul([0x9e37_79b9, 0xc13f_a9a9][salt]) % (1 << 32)) as f32 / (1_u64 << 32) as f32
}

fn hits() -> String {
    let mut player = play(
        "emission: (rate: 2500), lifetime: 4, size: (start: 8),
        ballistic: Polar(travel: (speed: 150, wave: 100), direction: (law: RingRandom))",
    );
    let place = |n| [0, 1].map(|axis| scattered(n, axis) * 1000.0 - 500.0);
    let areas: Vec<Area> =
        (0..500).map(|n| Area::Circle { center: place(n), radius: 12.0 }).collect();
    let mut fountain = Effect::from_ron(&workloads::fountain(10_000, "", ""))
        .expect("the workload is valid")
        .play();
    let [plain, own] = [&mut fountain, &mut player].map(|player| {
        player.seek(5.0);
        best_time(30, || frame(player))
    });
    let mut after_step = |step: f64| {
        let mut found = 0;
        let times = (0..200).map(|_| {
            player.advance(step);
            let began = Instant::now();
            found = areas.iter().map(|area| black_box(player.hits(*area)).len()).sum::<usize>();
            began.elapsed().as_nanos() as f64
        });
        (times.fold(f64::MAX, f64::min), found)
    };
    let (short, found) = after_step(STEP);
    let (long, found_long) = after_step(0.25);
    format!(
        "500 calls on 10,000 bullets take {:.0} µs for {found} hits, {:.1} frames of the fountain or {:.1} of their own; after 0.25 s, {:.1} times that for {found_long}",
        short / 1e3,
        short / plain,
        short / own,
        long / short
    )
}

fn obstacles() -> String {
    // A floor of tiles, and the four edges of every other tile in the rows below it.
    let edge = |n: usize| {
        let tile = n / 4;
        let side = n % 4;
        let [x, y] = [(tile % 100) as f32 * 16.0 - 800.0, (tile / 100) as f32 * 32.0 + 100.0];
        let corner = |n: usize| [[x, y], [x + 16.0, y], [x + 16.0, y + 16.0], [x, y + 16.0]][n % 4];
        Obstacle::Line { from: corner(side), to: corner(side + 1) }
    };
    let tiles: Vec<Obstacle> = (0..20_000).map(edge).collect();
    let [floor, level] = [&[Obstacle::Line { from: [-800.0, 100.0], to: [800.0, 100.0] }][..], &tiles].map(|obstacles| {
        let mut player = play(
            "emission: (rate: 1000), lifetime: 2, velocity: (gravity: (0, 400)), collision: (bounce: 0.5),
            ballistic: Polar(travel: (speed: 200, wave: 100), direction: (law: RingRandom))",
        );
        best_time(120, || {
            player.set_obstacles(obstacles);
            frame(&mut player);
        })
    });
    format!(
        "2,000 particles among 20,000 edges take {:.0} µs, {:.1} times one floor",
        level / 1e3,
        level / floor
    )
}

fn kills() -> String {
    let time = |count: usize, shuffled: bool| {
        let mut player = play(&format!("emission: (rate: {count})"));
        let run = |_| {
            player.seek(2.0);
            let mut ids: Vec<u64> = player.particles().iter().map(|particle| particle.id).collect();
            ids.sort_by_key(|id| if shuffled { id.wrapping_mul(0x9e37_79b9_7f4a_7c15) } else { 0 });
            let began = Instant::now();
            assert!(ids.iter().all(|id| player.kill(*id)));
            began.elapsed().as_nanos() as f64
        };
        (0..30).map(run).fold(f64::MAX, f64::min)
    };
    let report = |shuffled| {
        let few = time(10_000, shuffled);
        let many = time(100_000, shuffled);
        format!(
            "{:.0} ns each of 10,000, and 100,000 cost {:.1} times as much",
            few / 1e4,
            many / few
        )
    };
    format!("in order {}; shuffled {}", report(false), report(true))
}

/// The mean time of a frame in nanoseconds, and the mean count of particles, in four seconds of
/// steady play or of an effect that ends. Each frame counts with its best time.
fn frame_cost(effect: &Effect) -> (f64, f64) {
    let mut player = effect.play();
    let mut frames = Vec::new();
    let start = if effect.is_looping() { 2.0 * effect.duration().max(2.0) } else { 0.0 };
    for _ in 0..60 {
        player.seek(start);
        draw(&mut player);
        for n in 0..240 {
            let began = Instant::now();
            frame(&mut player);
            let time = began.elapsed().as_nanos() as f64;
            frames.resize(frames.len().max(n + 1), (time, player.live_count() as f64));
            frames[n].0 = frames[n].0.min(time);
            if player.is_idle() {
                break;
            }
        }
    }
    let mean =
        |part: fn(&(f64, f64)) -> f64| frames.iter().map(part).sum::<f64>() / frames.len() as f64;
    (mean(|frame| frame.0), mean(|frame| frame.1))
}

fn five_presets() -> String {
    let mut report = String::new();
    let mut sum = 0.0;
    for name in ["fountain", "black-hole", "firework", "grinder-sparks", "rose"] {
        let file = format!("{}/tests/frozen/v1/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let (time, live) = frame_cost(&arcspark::load(file).expect("the presets are valid"));
        report += &format!("{name} {:.1} µs for {live:.0}, ", time / 1e3);
        sum += time;
    }
    let peer = (0..5).filter_map(|_| love(10_000, 1)).reduce(f64::min);
    let peer = peer.map(|peer| format!(", {:.2} times LÖVE's 10,000", sum / (peer * 1e4)));
    format!("{report}together {:.1} µs{}", sum / 1e3, peer.unwrap_or_default())
}

fn shipped_presets() -> String {
    let mut all: Vec<_> =
        workloads::gallery().map(|effect| (frame_cost(&effect), effect)).collect();
    all.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let [median, worst] = [all.len() / 2, all.len() - 1].map(|place| {
        let ((time, live), effect) = &all[place];
        format!("{:.1} µs a frame ({}, {live:.0} particles)", time / 1e3, effect.name())
    });
    format!("the median takes {median}, and the worst {worst}")
}

/// 200 players of ten presets, with half of them off screen.
fn busy_scene() -> String {
    let names = "hit-spark cel-hit explosion cel-explosion torch muzzle-flash cel-fireball \
                 running-dust heal coins";
    let load = |name| arcspark::load(format!("{}/presets/{name}.ron", env!("CARGO_MANIFEST_DIR")));
    let began = Instant::now();
    let effects: Vec<Effect> =
        names.split(' ').map(|name| load(name).expect("it is valid")).collect();
    let mut list = DrawList::new();
    list.prepare(&effects);
    let loading = began.elapsed().as_millis();
    let place = |n: usize| {
        let mut player = effects[n % 10].play();
        player.set_position([(n * 97 % 1280 + n / 100 * 4000) as f32, (n * 61 % 720) as f32]);
        player.seek((n % 7) as f64 / 14.0);
        player
    };
    let mut players: Vec<Player> = (0..200).map(place).collect();
    let visible = Some(Bounds { min: [0.0; 2], max: [1280.0, 720.0] });
    let settings = DrawSettings { visible, ..DrawSettings::default() };
    let time = best_time(10, || {
        for _ in 0..60 {
            list.clear();
            for player in &mut players {
                player.advance(STEP);
                if player.is_finished() {
                    player.restart();
                }
                list.add(player, &settings);
            }
        }
    });
    let live: usize = players.iter_mut().map(Player::live_count).sum();
    let calls = list.commands().len();
    format!(
        "{:.2} ms a frame for {live} particles in {calls} calls; {loading} ms to load",
        time / 60e6
    )
}

fn pixel_art() -> String {
    let pixel_art = workloads::gallery().filter(|effect| effect.name().starts_with("Pixel"));
    let cost = |effect: Effect| format!("{} {:.0} µs", effect.name(), frame_cost(&effect).0 / 1e3);
    pixel_art.map(cost).collect::<Vec<_>>().join(", ")
}

fn main() {
    timing::run(&[
        ("hits", &hits),
        ("obstacles", &obstacles),
        ("kills", &kills),
        ("five presets", &five_presets),
        ("shipped presets", &shipped_presets),
        ("busy scene", &busy_scene),
        ("pixel art", &pixel_art),
    ]);
}
