//! A flight's phases, compiled and in the order in which they play.

use super::{CompiledMode, FlightSettings, MotionTimes};
use crate::ballistics::{Ballistic, CompiledHoming, Launch, Names, Phase, Phases};
use crate::message::message;
use crate::schema::{At, Problem, limits};
use crate::simd::{LANES, Lanes, lanes};

#[derive(Debug)]
pub struct CompiledPhase {
    pub mode: CompiledMode,
    /// It moves the particle step by step, while `mode` holds it in place.
    pub homing: Option<CompiledHoming>,
    pub start: f32,
    /// The staggers up to this phase: for each particle before one in its burst, and for each after it.
    staggers: [f32; 2],
    /// `None` for a flight without phases, which takes its timing's.
    pub duration: Option<f32>,
    /// It is not the first in the preset's list.
    pub is_later: bool,
    pub marker: Option<u32>,
}

impl CompiledPhase {
    fn new(mode: &Ballistic, index: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let homing = match mode {
            Ballistic::Homing(homing) => Some(CompiledHoming::new(homing, index, names)?),
            _ => None,
        };
        Ok(Self {
            mode: CompiledMode::new(mode, index, names)?,
            homing,
            start: 0.0,
            staggers: [0.0; 2],
            duration: None,
            is_later: index > 0,
            marker: None,
        })
    }

    /// `time`, and what the staggers up to this phase add to it.
    #[inline(always)]
    pub fn staggered(&self, time: f32, launch: &Launch) -> Lanes {
        let [forwards, backwards] = self.staggers;
        if self.staggers == [0.0; 2] {
            return [time; LANES];
        }
        let index = launch.index.all();
        let count = launch.count.all();
        lanes(|i| time + forwards * index[i] + backwards * (count[i] - 1.0 - index[i]))
    }

    /// On the phases' clock.
    #[inline(always)]
    pub fn starts(&self, launch: &Launch) -> Lanes {
        self.staggered(self.start, launch)
    }

    /// How long the phase lasts, and the age at which it first begins.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn window(&self, launch: &Launch, flight: &MotionTimes) -> (Lanes, Lanes) {
        let span = self.duration.map_or(flight.span, |duration| [duration; LANES]);
        let starts = self.starts(launch);
        (span, lanes(|i| flight.delay[i] + starts[i]))
    }

    /// The stagger from one of a burst to the next as this phase starts. It is negative if the last goes first.
    pub fn stagger(&self) -> f32 {
        self.staggers[0] - self.staggers[1]
    }

    pub fn has_marks(&self) -> bool {
        self.marker.is_some() || self.marked_rail().is_some()
    }

    /// Whether a later round could not just copy it from the round before.
    fn differs_in_rounds(&self) -> bool {
        let is_steered = matches!(self.mode, CompiledMode::Steer(_)) || self.homing.is_some();
        is_steered || self.has_marks() || self.staggers != [0.0; 2]
    }
}

pub struct Sequence {
    pub phases: Vec<CompiledPhase>,
    /// The time that they take once, and how many times they play.
    pub round: f32,
    pub rounds: f32,
}

impl Sequence {
    pub fn new(settings: &FlightSettings<'_>, names: &Names<'_>) -> Result<Self, Problem> {
        let mut sequence = match settings.ballistic {
            Ballistic::Phases(all) if !all.phases.is_empty() => {
                Self::of_phases(all, settings.longest, names)?
            }
            Ballistic::Phases(_) => Self::of_mode(&Ballistic::Still, names)?,
            mode => Self::of_mode(mode, names)?,
        };
        let moves = |phase: &&mut CompiledPhase| !matches!(phase.mode, CompiledMode::Still);
        if let Some(first) = sequence.phases.iter_mut().find(moves) {
            match &mut first.homing {
                Some(homing) => homing.distance.takes_burst_speed = true,
                None => first.mode.take_burst_speed(),
            }
        }
        Ok(sequence)
    }

    fn of_mode(mode: &Ballistic, names: &Names<'_>) -> Result<Self, Problem> {
        Ok(Self { phases: vec![CompiledPhase::new(mode, 0, names)?], round: 0.0, rounds: 1.0 })
    }

    /// Rounds that can differ are written out, as far as a life reaches.
    fn of_phases(all: &Phases, longest: f64, names: &Names<'_>) -> Result<Self, Problem> {
        let once = Self::written_out(all, 1, names)?;
        let round: f64 = all.phases.iter().map(|phase| phase.duration).sum();
        let rounds = (all.repeat.0 as usize).min(((longest / round) as usize).saturating_add(2));
        let fits = rounds * all.phases.len() <= limits::PHASES;
        let differs = once.phases.iter().any(CompiledPhase::differs_in_rounds);
        let aims = once.phases.iter().any(|phase| phase.mode.aim().is_some());
        let rule = message!(
            "with steering, homing, a stagger or a marker, the limit is {} phases in a life, with their repeats",
            limits::PHASES
        );
        Problem::unless(fits || !differs, rule).at("repeat")?;
        if rounds > 1 && fits && (differs || aims) {
            return Self::written_out(all, rounds, names);
        }
        Ok(Self { rounds: all.repeat.0 as f32, ..once })
    }

    fn written_out(all: &Phases, rounds: usize, names: &Names<'_>) -> Result<Self, Problem> {
        let count = rounds * all.phases.len();
        let mut phases = Vec::new();
        let mut time = 0.0;
        let mut staggers = [0.0; 2];
        for (index, phase) in all.phases.iter().enumerate().cycle().take(count) {
            let is_last = phases.len() + 1 == count;
            let can_be_pinned = is_last && all.repeat.0 == 1;
            let compiled =
                Self::phase(phase, index, can_be_pinned, names).at(index).at("phases")?;
            staggers[usize::from(phase.stagger < 0.0)] += phase.stagger.abs() as f32;
            let lasts = if is_last && compiled.homing.is_some() { 0.0 } else { phase.duration };
            phases.push(CompiledPhase {
                start: time as f32,
                staggers,
                duration: Some(lasts as f32),
                ..compiled
            });
            time += lasts;
        }
        Ok(Self { phases, round: time as f32, rounds: 1.0 })
    }

    fn phase(
        phase: &Phase,
        index: usize,
        can_be_pinned: bool,
        names: &Names<'_>,
    ) -> Result<CompiledPhase, Problem> {
        let compiled = CompiledPhase::new(&phase.ballistic, index, names).at("ballistic")?;
        let rule = message!("only the last phase, played once, can be pinned to a target");
        Problem::unless(can_be_pinned || compiled.mode.pin().is_none(), rule).at("ballistic")?;
        let marker =
            phase.marker.as_ref().map(|name| names.marker(name, phase.shake, phase.hit_stop));
        Ok(CompiledPhase { marker: marker.transpose().at("marker")?, ..compiled })
    }
}
