//! The markers along a flight. Each passing of one is a *mark*, and a particle's marks are numbered.

use super::{Clock, CompiledMode, CompiledPhase, FOR_EVER, Flight, Launch, SLACK};
use crate::ballistics::pace::{Pace, first_time};
use crate::ballistics::rail_motion::CompiledRailMotion;
use crate::math::clamp;
use crate::simd::{LANES, Lanes, lanes};

type Counts = [u32; LANES];

/// What bursts and drives can do to a travel's speed, at most.
#[derive(Clone, Copy, Debug)]
pub struct TopSpeed {
    pub added: f64,
    pub factor: f64,
}

impl CompiledPhase {
    pub fn marked_rail(&self) -> Option<(&CompiledRailMotion, &Pace)> {
        let CompiledMode::Rail(rail) = &self.mode else { return None };
        Some((rail, rail.pace.as_ref().filter(|pace| pace.marks_in_lap() > 0)?))
    }
}

impl Flight {
    /// Each marker that it can raise, at least once.
    pub fn markers(&self) -> impl Iterator<Item = u32> {
        self.phases.iter().flat_map(|phase| {
            phase
                .marker
                .into_iter()
                .chain(phase.marked_rail().into_iter().flat_map(|it| it.1.markers()))
        })
    }

    /// The most marks that a particle of this `life` passes in any `seconds`.
    pub fn most_marks(&self, seconds: f64, life: f64, top: TopSpeed) -> f64 {
        let in_phase = |phase: &CompiledPhase| {
            let on_rail = phase.marked_rail().map_or(0.0, |(rail, pace)| {
                let moving =
                    f64::from(pace.nominal_length()) / rail.distance.top_speed(top, life).max(0.0);
                let laps = if pace.repeats() {
                    seconds.min(life) / (moving + f64::from(pace.lap_wait()))
                } else {
                    0.0
                };
                pace.marks_in_lap() as f64 * (laps.ceil() + 1.0)
            });
            on_rail + f64::from(u8::from(phase.marker.is_some()))
        };
        self.phases.iter().map(in_phase).sum()
    }

    /// The stagger of a squad on the first rail that keeps a gap.
    pub fn squad_stagger(&self) -> Option<f32> {
        let keeps_gap = |phase: &&CompiledPhase| matches!(&phase.mode, CompiledMode::Rail(CompiledRailMotion { pace: Some(pace), .. }) if pace.gap > 0.0);
        self.phases.iter().find(keeps_gap).map(|phase| self.timing.stagger as f32 + phase.stagger())
    }

    /// Whether the particle with the highest index is the first of its burst to arrive.
    pub fn is_led_by_last(&self) -> bool {
        self.timing.stagger as f32 + self.phases[self.phases.len() - 1].stagger() < 0.0
    }

    /// Going forwards through the phases to `time`, it gives `visit` how many marks of each part have
    /// been passed or, with `or_at`, reached, and which marker each of them is.
    fn each_part(
        &self,
        launch: &Launch,
        time: &Lanes,
        or_at: bool,
        mut visit: impl FnMut(&Counts, &dyn Fn(usize, u32) -> u32),
    ) {
        let window = self.window(launch);
        for phase in self.phases.iter().filter(|phase| phase.has_marks()) {
            let starts = phase.starts(launch);
            let has_begun = |i: usize| {
                time[i] > starts[i] || or_at && time[i] == starts[i] && time[i].is_sign_positive()
            };
            if let Some(marker) = phase.marker {
                visit(&lanes(|i| has_begun(i).into()), &|_, _| marker);
            }
            if let Some((rail, pace)) = phase.marked_rail() {
                let (span, begun) = &phase.window(launch, &window);
                // A particle that comes to the last anchor just as its time ends has arrived there.
                let into = |i: usize| clamp(time[i] - starts[i], 0.0, span[i]);
                let time = &lanes(|i| into(i) * if into(i) >= span[i] { 1.0 + SLACK } else { 1.0 });
                let progress = rail.progress(pace, Clock { launch, time, begun }, span);
                let [skipped, passed] = pace.marks_passed(&progress, or_at);
                let counts = lanes(|i| if has_begun(i) { passed[i] } else { 0 });
                visit(&counts, &|lane, n| pace.marker(skipped[lane].wrapping_add(n)));
            }
        }
    }

    fn marks_until(&self, launch: &Launch, time: &Lanes, or_at: bool) -> Counts {
        let mut sum: Counts = [0; LANES];
        self.each_part(launch, time, or_at, |counts, _| {
            sum = lanes(|i| sum[i].saturating_add(counts[i]))
        });
        sum
    }

    /// How many marks have been raised by an age.
    pub fn marks_passed(&self, launch: &Launch, age: &Lanes) -> Counts {
        let time = self.phase_clock(launch, age);
        if !self.timing.reverse {
            return self.marks_until(launch, &time, true);
        }
        let window = self.window(launch);
        let all = self.marks_until(launch, &window.span, true);
        let ahead = self.marks_until(launch, &time, false);
        lanes(|i| if age[i] < window.delay[i] { 0 } else { all[i].saturating_sub(ahead[i]) })
    }

    /// The age at which each lane raises the mark of this number, or infinity.
    pub fn mark_ages(&self, launch: &Launch, numbers: &Counts) -> Lanes {
        first_time(FOR_EVER, |age| {
            let passed = self.marks_passed(launch, age);
            lanes(|i| passed[i] > numbers[i])
        })
    }

    /// Which marker each lane's mark is. It must have been raised by `age`.
    pub fn markers_of(&self, launch: &Launch, numbers: &Counts, age: &Lanes) -> Counts {
        let mut time = self.phase_clock(launch, age);
        let mut left = numbers.map(Some);
        if self.timing.reverse {
            time = self.window(launch).span;
            let all = self.marks_until(launch, &time, true);
            left = std::array::from_fn(|i| all[i].checked_sub(numbers[i].saturating_add(1)));
        }
        let mut markers = [self.markers().next().unwrap_or(0); LANES];
        self.each_part(launch, &time, true, |counts, marker| {
            for (i, left) in left.iter_mut().enumerate() {
                let Some(n) = *left else { continue };
                *left = n.checked_sub(counts[i]);
                if left.is_none() {
                    markers[i] = marker(i, n);
                }
            }
        });
        markers
    }
}
