//! A rate of births under a cap on how many are alive.

use crate::message::{Message, message};
use crate::values::Range;

/// A pool that would be overfilled by less than this factor is left as a plain rate.
const SLIGHTLY_OVER: f64 = 1.02;

/// Whether so many seconds of emission stay within the cap.
pub fn has_room(lifetime: Range, rate: f64, seconds: f64, cap: f64) -> bool {
    rate * lived(lifetime, seconds) <= cap * SLIGHTLY_OVER
}

/// For a pool that has become a population.
pub fn note(cap: f64) -> Message {
    message!(
        "maxParticles holds it back, so it is a population of {}, whose count can be off by a \
         tenth of that while it fills",
        cap
    )
}

/// How many are alive after a time, at one birth a second without a cap.
fn lived(lifetime: Range, time: f64) -> f64 {
    let Range(shortest, longest) = lifetime;
    let dying = time.clamp(shortest, longest) - shortest;
    let dead = if dying > 0.0 { dying * dying / (2.0 * (longest - shortest)) } else { 0.0 };
    time.min(longest) - dead
}

/// A pool fills along a curve and a population along a line. This line has the same area above it.
pub fn filling_time(lifetime: Range, pools_a_second: f64) -> f64 {
    const STEPS: u32 = 10_000;
    let step = lifetime.1 / f64::from(STEPS);
    let empty = |n: u32| 1.0 - pools_a_second * lived(lifetime, (f64::from(n) + 0.5) * step);
    2.0 * step * (0..STEPS).map(empty).take_while(|share| *share > 0.0).sum::<f64>()
}
