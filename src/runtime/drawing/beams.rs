//! The points of a beam.

use crate::math::random::Property;
use crate::math::{Vec2, floor, lerp, min, trig};
use crate::runtime::compiled::CompiledBeam;

/// Straight pieces in a beam at least, in one wave, and along a rail.
const PIECES: [f32; 3] = [16.0, 12.0, 96.0];
/// A lightning bolt has large bends of this many small ones.
const BEND: f32 = 4.0;

impl CompiledBeam {
    /// Each point's share of the way, and its offset from the start. The last one is `goal`.
    /// The zigzag has an age of its own, which starts again with a seamless loop.
    pub fn points(
        &self,
        goal: Vec2,
        key: u32,
        [age, jitter_age]: [f64; 2],
    ) -> impl ExactSizeIterator<Item = (f32, Vec2)> {
        let beam = &self.beam;
        let length = self.route.length(goal);
        let most = f32::from(Self::MAX_PIECES);
        let waves = if beam.wave == 0.0 { 0.0 } else { length / beam.wavelength as f32 };
        let corners = if beam.jitter == 0.0 {
            1.0
        } else {
            (length / beam.jitter_length as f32).ceil().clamp(1.0, most)
        };
        let wanted = PIECES[if self.route.is_straight() { 0 } else { 2 }].max(waves * PIECES[1]);
        // Every corner is a point, or it would be cut off.
        let pieces = corners * min((wanted / corners).ceil(), floor(most / corners));
        let phase =
            (beam.wave_speed * age / beam.wavelength).fract() as f32 + Property::BEAM.pick(key);
        let stream = Property::BEAM.part((jitter_age * beam.jitter_rate) as u64 as u32);
        let zigzag = move |scale: u32, place: f32| {
            let corner = |n: u32| 2.0 * stream.part(scale).part(n).pick(key) - 1.0;
            lerp(corner(place as u32), corner(place as u32 + 1), place - floor(place))
        };
        (0..pieces as u32 + 1).map(move |n| {
            let share = if n == 0 { 0.0 } else { n as f32 / pieces };
            let mut aside = beam.wave as f32 * trig::sin_cos(360.0 * (waves * share - phase)).0;
            if beam.jitter != 0.0 {
                let place = share * corners;
                aside +=
                    beam.jitter as f32 * (0.65 * zigzag(0, place / BEND) + 0.35 * zigzag(1, place));
            }
            // Both ends stay in place.
            aside *= min(8.0 * share * (1.0 - share), 1.0);
            let side = if aside == 0.0 { Vec2::ZERO } else { self.route.side(share, goal) };
            (share, self.route.at(share, goal) + side * aside)
        })
    }
}
