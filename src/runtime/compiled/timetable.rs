//! Markers that come at fixed times: those of the timeline, and those of a track.

use crate::math::{Ticks, sort};
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Timetable {
    begins: Ticks,
    period: Option<Ticks>,
    /// From `begins`, in order, each with its place among the effect's markers.
    marks: Vec<(Ticks, u32)>,
}

/// One passing of a marker.
#[derive(Clone, Copy)]
pub struct Mark {
    pub time: Ticks,
    /// Counted within its lap, and on through the laps.
    pub place: u32,
    pub number: u32,
    pub marker: u32,
}

impl Timetable {
    pub fn new(begins: Ticks, period: Option<Ticks>, mut marks: Vec<(Ticks, u32)>) -> Self {
        for (time, _) in &mut marks {
            *time = period.map_or(*time, |period| (*time).min(period - Ticks::ONE));
        }
        sort::stable(&mut marks, |a, b| a.0.cmp(&b.0));
        Self { begins, period, marks }
    }

    pub fn markers(&self) -> impl Iterator<Item = u32> {
        self.marks.iter().map(|mark| mark.1)
    }

    /// The time after the last mark of the first lap, or zero.
    pub fn end(&self) -> Ticks {
        self.marks.last().map_or(Ticks::ZERO, |last| self.begins + last.0 + Ticks::ONE)
    }

    /// The most in any stretch of time of this length.
    pub fn most(&self, time: Ticks) -> f64 {
        self.marks.len() as f64 * self.period.map_or(1.0, |lap| time.fraction_of(lap).ceil() + 1.0)
    }

    /// For a play that began at `start`, and that `repeats` or has one lap.
    pub fn during(
        &self,
        start: Ticks,
        repeats: bool,
        time: Range<Ticks>,
    ) -> impl Iterator<Item = Mark> {
        let first = start + self.begins;
        let period = self.period.filter(|_| repeats);
        let lap_of = |time: Ticks| period.map_or(0, |period| (time - first).split(period).0);
        let laps =
            lap_of(time.start)..if self.marks.is_empty() { i64::MIN } else { lap_of(time.end) + 1 };
        laps.flat_map(move |lap| {
            let opens = first + period.unwrap_or_default() * lap;
            let before = |time: Ticks| self.marks.partition_point(|mark| opens + mark.0 < time);
            (before(time.start)..before(time.end)).map(move |place| Mark {
                time: opens + self.marks[place].0,
                number: (lap as u32)
                    .wrapping_mul(self.marks.len() as u32)
                    .wrapping_add(place as u32),
                place: place as u32,
                marker: self.marks[place].1,
            })
        })
    }
}
