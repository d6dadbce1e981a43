//! An emitter's own motion. It is a flight like any other, so it is closed form too.

use super::Timetable;
use super::breaks::Breaks;
use super::chain::chain;
use super::emission::EmissionWindow;
use crate::ballistics::{
    Flight, FlightSettings, Launch, Motion, Names, Sighting, Timing, Velocity,
};
use crate::effect::{Distance, Emitter, Preset, Track};
use crate::math::random::mix;
use crate::math::{Ticks, Vec2};
use crate::message::message;
use crate::schema::{At, Problem, limits};
use crate::simd::{LANES, Lanes, Mask, Points, lanes};

#[derive(Debug)]
struct TrackPart {
    flight: Flight,
    launch: Launch,
    window: EmissionWindow,
    period: Option<Ticks>,
    /// Only in an effect that has ribbons.
    jumps: Breaks,
}

/// An emitter's track, and the tracks that it rides on. Times count from its origin's start.
#[derive(Debug)]
pub struct CompiledTrack {
    parts: Vec<TrackPart>,
    targets: Vec<Vec2>,
    pub spin: f64,
    /// Of its own flight, and not of those that it rides on.
    pub marks: Timetable,
}

impl CompiledTrack {
    pub fn new(preset: &Preset, index: usize, names: &Names<'_>) -> Result<Option<Self>, Problem> {
        let emitter = &preset.emitters[index];
        let Some(track) = &emitter.track else { return Ok(None) };
        let hosts =
            chain(preset, index, |e| e.track.as_ref()?.rides_on.as_deref()).at("rides_on")?;
        let targets: Vec<Vec2> = preset.targets.values().map(|at| at.narrow()).collect();
        let one = |emitter, track| TrackPart::new(preset, emitter, track, names, &targets);
        let mut parts = vec![one(emitter, track).at("ballistic")?];
        // A host's own problems are reported when the host is compiled.
        let hosts = hosts.iter().map(|&host| &preset.emitters[host]);
        parts.extend(hosts.filter_map(|host| one(host, host.track.as_ref()?).ok()));
        let marks = parts[0].marks().at("ballistic")?;
        Ok(Some(Self { marks, parts, targets, spin: track.spin }))
    }

    /// How far the emitter is from its `position`.
    pub fn offset(&self, times: &[Ticks; LANES]) -> Points {
        let targets = |index: usize| Points::splat(self.targets[index]);
        self.parts.iter().fold(Points::ZERO, |sum, part| {
            let at = part.flight.position(&part.launch, &part.ages(times), &targets);
            Points::from_fn(|i| sum.get(i) + (at.get(i) - part.launch.from.get(i)))
        })
    }

    /// With `facing`, a track that has stopped keeps its heading.
    pub fn motion(&self, times: &[Ticks; LANES], facing: bool) -> Motion {
        let targets = |index: usize| Points::splat(self.targets[index]);
        let facing = if facing { Mask::ALL } else { Mask::NONE };
        let each = self
            .parts
            .iter()
            .map(|part| part.flight.motion(&part.launch, &part.ages(times), facing, &targets));
        let add = |a: Points, b: Points| Points::from_fn(|i| a.get(i) + b.get(i));
        each.fold(Motion { velocity: Points::ZERO, heading: Points::ZERO }, |sum, part| Motion {
            velocity: add(sum.velocity, part.velocity),
            heading: add(sum.heading, part.heading),
        })
    }

    pub fn degrees(&self, time: Ticks) -> f32 {
        if self.spin == 0.0 { 0.0 } else { (self.spin * time.seconds() % 360.0) as f32 }
    }

    /// When the emitter's own track begins to repeat, and how long it takes.
    pub fn lap(&self) -> (Ticks, Ticks) {
        self.parts[0].lap()
    }

    /// How often it has jumped by a time, as it does when it starts again somewhere else.
    pub fn jumps(&self, time: Ticks) -> u32 {
        self.parts.iter().fold(0, |sum, part| sum.wrapping_add(part.jumps.count(time)))
    }

    /// Offsets at even times across one lap, both ends included.
    pub fn sample(&self, count: usize) -> Vec<Vec2> {
        let (begins, period) = self.lap();
        let time = |n: usize| begins + (period - Ticks::ONE).scaled(n as f64 / (count - 1) as f64);
        let block = |first: usize| {
            let offsets = self.offset(&lanes(|i| time(first + i)));
            (0..LANES).map(move |i| offsets.get(i))
        };
        (0..count).step_by(LANES).flat_map(block).take(count).collect()
    }

    /// The lap, and the running total of births at even times across it.
    pub fn births_by_distance(&self, distance: &Distance) -> (Ticks, Ticks, Vec<f64>) {
        let (begins, period) = self.lap();
        let pieces = ((period.seconds() * 240.0) as usize).clamp(64, 16_384);
        let most = distance.max_rate * period.seconds() / pieces as f64;
        let mut totals = vec![0.0];
        for pair in self.sample(pieces + 1).windows(2) {
            let births = f64::from((pair[1] - pair[0]).length()) / distance.spacing;
            totals.push(totals[totals.len() - 1] + births.min(most));
        }
        (begins, period, totals)
    }
}

impl TrackPart {
    fn new(
        preset: &Preset,
        emitter: &Emitter,
        track: &Track,
        names: &Names<'_>,
        targets: &[Vec2],
    ) -> Result<Self, Problem> {
        let window = EmissionWindow::of(preset, emitter);
        let period = track.period.map(Ticks::from_seconds);
        Problem::unless(
            track.ballistic.homing().is_none(),
            message!("only particles can home in, and not an emitter's track"),
        )?;
        let velocity = &Velocity { squash: track.squash, ..Velocity::default() };
        let ballistic = &track.ballistic;
        let timing = &Timing::default();
        let longest = period.unwrap_or(window.span).seconds();
        let settings = FlightSettings { ballistic, timing, velocity, endless: false, longest };
        let flight = Flight::new(&settings, names)?;
        let mut launch = flight.new_launch();
        launch.key = [mix(preset.seed.0, emitter.resolved_seed()) as u32; LANES];
        launch.life = [period.unwrap_or(window.span).age(); LANES];
        launch.from = crate::columns::PointColumn::splat(emitter.position.narrow());
        for phase in 0..flight.phase_count() {
            let target =
                flight.aim_of(phase).map(|it| Sighting::standing(Points::splat(targets[it])));
            flight.plan(phase, &mut launch, Mask::ALL, target.as_ref());
        }
        let mut part = Self { flight, launch, window, period, jumps: Breaks::default() };
        if preset.emitters.iter().any(|emitter| emitter.ribbon.is_some()) {
            let (begins, length) = part.lap();
            let repeats = period.or(window.cycle).is_some();
            let targets = |index: usize| Points::splat(targets[index]);
            part.jumps = Breaks::in_path(begins, length, repeats, |times| {
                part.flight.position(&part.launch, &part.ages(times), &targets)
            });
        }
        Ok(part)
    }

    fn marks(&self) -> Result<Timetable, Problem> {
        let Self { flight, launch, window, period, .. } = self;
        let length = period.unwrap_or(window.span);
        let mut marks = Vec::new();
        while flight.markers().next().is_some() && marks.len() % LANES == 0 {
            let before = marks.len();
            let numbers = lanes(|i| (marks.len() + i) as u32);
            let ages = flight.mark_ages(launch, &numbers);
            let markers = flight.markers_of(launch, &numbers, &ages);
            let found = ages.into_iter().map(Ticks::from_age).zip(markers);
            marks.extend(found.take_while(|(time, _)| *time <= length));
            let rule =
                message!("a track passes more markers than the limit of {}", limits::ANCHORS);
            Problem::unless(marks.len() <= limits::ANCHORS, rule)?;
            if marks.len() == before {
                break;
            }
        }
        // A track that closes passes its first marker again as its next lap begins.
        let first = marks.first().filter(|first| first.0 == Ticks::ZERO).map(|first| first.1);
        marks.pop_if(|last| last.0 == length && Some(last.1) == first);
        Ok(Timetable::new(window.start, period.or(window.cycle), marks))
    }

    fn lap(&self) -> (Ticks, Ticks) {
        let Self { window, period, .. } = *self;
        let whole = window.cycle.unwrap_or(window.start + window.span);
        period.map_or((Ticks::ZERO, whole), |period| (window.start, period))
    }

    fn ages(&self, times: &[Ticks; LANES]) -> Lanes {
        let EmissionWindow { start, cycle, .. } = self.window;
        let age = |time: Ticks| match (self.period, cycle) {
            (Some(period), _) => (time - start).split(period).1,
            (None, Some(cycle)) => time.split(cycle).1 - start,
            (None, None) => time - start,
        };
        lanes(|i| age(times[i]).age())
    }
}
