//! A travel law as a table, for graphs.

use super::flight::drag;
use super::travel::{Clock, CompiledTravel};
use super::{Direction, Launch, Travel};
use crate::math::random::Property;
use crate::simd::{LANES, lanes};
use crate::values::Range;

pub const SAMPLES: usize = 4 * LANES;

/// Distances at even times from 0 to `span`, at the bottom, middle and top of the wave.
pub fn distances(
    travel: &Travel,
    direction: &Direction,
    drag: f64,
    span: f64,
) -> Option<[Vec<f32>; 3]> {
    let travel = Travel { offset: Range::fixed(travel.offset.at(0.5)), ..travel.clone() };
    let distance = CompiledTravel::new(&travel, direction, Property::TRAVEL, &[]).ok()?;
    let launch = &Launch { life: [span as f32; LANES], ..Launch::new(0) };
    let block = |first: usize, random: f32| {
        let time = lanes(|i| (span * (first + i) as f64 / (SAMPLES - 1) as f64) as f32);
        let time = &drag::of_any(&time, Range::fixed(drag), launch).x;
        let begun = &[0.0; LANES];
        distance.with_random(Clock { launch, time, begun }, &[random; LANES])
    };
    let all = |random| (0..SAMPLES).step_by(LANES).flat_map(|first| block(first, random)).collect();
    Some([0.0, 0.5, 1.0].map(all))
}
