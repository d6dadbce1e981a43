//! Compares a preset with another engine's particles as distributions, since no two engines draw
//! the same random numbers.

use super::{Preset, play};

pub const FRAME: f64 = 1.0 / 60.0;
const QUANTITIES: [&str; 9] =
    ["x", "y", "distance", "size", "rotation", "red", "green", "blue", "alpha"];
/// Pixels, degrees and colour levels that are lost in rounding.
const SLIGHT: [f64; 9] = [0.5, 0.5, 0.5, 0.25, 0.5, 0.01, 0.01, 0.01, 0.01];
/// Runs are pooled until the fullest moment has about this many particles.
pub const SAMPLE: usize = 4000;

/// A particle on our axes: y down and angles clockwise.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub position: [f64; 2],
    pub size: f64,
    pub rotation: f64,
    pub color: [f64; 4],
}

impl Seen {
    fn quantities(self) -> [f64; 9] {
        let Self { position: [x, y], size, rotation, color: [red, green, blue, alpha] } = self;
        [x, y, x.hypot(y), size, rotation, red, green, blue, alpha]
    }
}

/// Another engine, at 60 steps a second.
pub trait Peer {
    /// Its first birth is one interval after the start, where ours is at once.
    const STARTS_LATE: bool = true;

    fn step(&mut self);
    /// Each live particle as it was a step ago, and as it is.
    fn particles(&self) -> Vec<[Seen; 2]>;

    /// What is compared of an angle.
    fn comparable(degrees: f64) -> f64 {
        degrees
    }
}

/// How far apart the two engines are at one frame.
pub struct Gap {
    /// Mean counts: theirs and ours.
    pub counts: [f64; 2],
    /// By how much their count changed in its last step.
    pub count_change: f64,
    /// The quantity that differs most, and by what share of its spread.
    pub worst: (&'static str, f64),
}

/// `frames` must ascend. `peer` starts the other engine from a seed.
pub fn gaps<P: Peer>(preset: &Preset, frames: &[u32], peer: impl Fn(u64) -> P) -> Vec<Gap> {
    let mut pools = vec![(Vec::new(), Vec::new(), 0); frames.len()];
    let lead = Some(preset.emitters[0].emission.rate.recip()).filter(|time| time.is_finite());
    let lead = lead.filter(|_| P::STARTS_LATE).unwrap_or(0.0);
    let mut player = play(preset);
    let mut runs = 0;
    while runs < 200 && pools.iter().all(|(theirs, ..)| theirs.len() < SAMPLE) {
        let mut peer = peer(runs);
        let mut stepped = 0;
        player.restart_with_seed(runs);
        for (&frame, (theirs, ours, before)) in frames.iter().zip(&mut pools) {
            for _ in stepped + 1..frame {
                peer.step();
            }
            *before += peer.particles().len();
            peer.step();
            let comparable = |seen: Seen| Seen { rotation: P::comparable(seen.rotation), ..seen };
            theirs.extend(peer.particles().into_iter().map(|pair| pair.map(comparable)));
            // Just short of the frame, since its births belong to the peer's next step.
            player.advance(f64::from(frame) * FRAME - 1e-5 - lead - player.time());
            ours.extend(player.particles().iter().map(|particle| Seen {
                position: particle.position.map(f64::from),
                size: particle.size[0].into(),
                rotation: P::comparable(particle.rotation.into()),
                color: particle.color.map(f64::from),
            }));
            stepped = frame;
        }
        runs += 1;
    }
    let gap = |(theirs, ours, before): &(Vec<[Seen; 2]>, Vec<Seen>, usize)| {
        let misses = (0..QUANTITIES.len()).map(|n| (QUANTITIES[n], miss(theirs, ours, n)));
        let worst = misses.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let mean = |all: usize| all as f64 / runs as f64;
        let count_change = mean(theirs.len().abs_diff(*before));
        Gap { counts: [theirs.len(), ours.len()].map(mean), count_change, worst }
    };
    pools.iter().map(gap).collect()
}

/// The mean distance between like percentiles, as a share of the peer's range from the 5th to the
/// 95th. One step's change is forgiven, because a stepped engine gives ages in whole steps.
fn miss(theirs: &[[Seen; 2]], ours: &[Seen], quantity: usize) -> f64 {
    if theirs.len().min(ours.len()) < SAMPLE / 20 {
        return 0.0;
    }
    let of = |seen: &Seen| seen.quantities()[quantity];
    let change = theirs.iter().map(|[before, now]| (of(now) - of(before)).abs()).sum::<f64>();
    let forgiven = change / theirs.len() as f64 + SLIGHT[quantity];
    let theirs = percentiles(theirs.iter().map(|[_, now]| of(now)).collect());
    let ours = percentiles(ours.iter().map(of).collect());
    let apart = theirs.iter().zip(ours).map(|(a, b)| (a - b).abs()).sum::<f64>() / 99.0;
    (apart - forgiven).max(0.0) / (theirs[94] - theirs[4]).max(SLIGHT[quantity])
}

/// From the 1st to the 99th, to a thousandth of the range. Sorting is slow in a test build.
fn percentiles(values: Vec<f64>) -> Vec<f64> {
    let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(a, b), v| (v.min(a), v.max(b)));
    let width = (high - low) / 1000.0;
    let mut bins = [0; 1001];
    for value in values.iter() {
        bins[((value - low) / width) as usize] += 1;
    }
    let mut found = Vec::new();
    let mut passed = 0;
    for (bin, count) in (0..).zip(bins) {
        passed += count;
        found.resize((100 * passed / values.len()).min(99), low + width * f64::from(bin));
    }
    found
}
