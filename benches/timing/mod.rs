//! How frames are played and timed.

use arcspark::Player;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

pub const STEP: f64 = 1.0 / 60.0;

const ROUND: Duration = Duration::from_millis(700);

pub fn draw(player: &mut Player) {
    for batch in player.batches() {
        _ = black_box(batch);
    }
}

pub fn frame(player: &mut Player) {
    player.advance(STEP);
    draw(player);
}

/// The shortest mean time of `work` over a run of `repeats`, in nanoseconds.
pub fn best_time(repeats: usize, mut work: impl FnMut()) -> f64 {
    let began = Instant::now();
    let mut best = f64::MAX;
    while began.elapsed() < ROUND {
        let run = Instant::now();
        for _ in 0..repeats {
            work();
        }
        best = best.min(run.elapsed().as_nanos() as f64 / repeats as f64);
    }
    best
}

/// Nanoseconds for a particle in a frame of LÖVE, if `LOVE_FOUNTAIN` names its workload.
pub fn love(live: usize, copies: usize) -> Option<f64> {
    let frames = (3_000_000 / (live * copies)).clamp(10, 300);
    let mut peer = Command::new("xvfb-run");
    peer.args(["-a", "love"]).arg(std::env::var_os("LOVE_FOUNTAIN")?);
    let output =
        peer.args([live, frames, copies].map(|number| number.to_string())).output().ok()?;
    String::from_utf8(output.stdout)
        .ok()?
        .rsplit(':')
        .next()?
        .trim()
        .trim_end_matches('}')
        .parse()
        .ok()
}

/// Runs the parts whose names have the word that the command line gives.
pub fn run(parts: &[(&str, &dyn Fn() -> String)]) {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, part) in parts.iter().filter(|part| part.0.contains(&filter)) {
        println!("{name}: {}", part());
    }
}
