//! Motion that goes round for days. An `f32` cannot hold such an age to within a frame, so whole
//! laps are taken off it first, in `f64`.

use super::{CompiledMode, Flight, Launch, Targets};
use crate::math::Vec2;
use crate::schema::limits;
use crate::simd::{LANES, Lanes, lanes};

/// By this many seconds after its curves end, a flight's speeds are taken to be steady.
const SETTLING: f64 = 64.0;
/// Phases that end within this many pixels of their start go round.
const CLOSED: f32 = 0.01;

/// How a part of a flight goes on in the end.
#[derive(Clone, Copy)]
pub enum LongRun {
    Rests,
    /// Once in this many seconds.
    Repeats(f64),
    Other,
}

impl LongRun {
    /// For something that covers `lap` at `rate`.
    pub fn lapping(lap: f64, rate: f64) -> Self {
        if rate == 0.0 { Self::Rests } else { Self::Repeats((lap / rate).abs()) }
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Rests, only) | (only, Self::Rests) => only,
            _ => Self::Other,
        }
    }
}

impl Flight {
    /// For each exact age, a small one at which the particle is in the same place, if there is one.
    #[cold]
    pub fn folded_ages(
        &self,
        launch: &Launch,
        exact: &[f64; LANES],
        targets: Targets<'_>,
    ) -> Lanes {
        let window = self.window(launch);
        let drag = self.drag(launch);
        let last_value =
            |curve: &Option<crate::values::CompiledCurve>| curve.as_ref().map(|curve| curve.last());
        let settled = lanes(|i| f64::from(launch.life[i] + window.delay[i]) + SETTLING);
        let own = self.long_runs(launch, &settled, targets);
        let drifts = self
            .added_velocity
            .iter()
            .any(|curve| last_value(curve).is_some_and(|speed| speed != 0.0));
        lanes(|i| {
            let feels_drag = drag[i] > 0.0 && !self.guided && self.round == 0.0;
            let own = match (own[i], last_value(&self.speed_curve).unwrap_or(1.0)) {
                _ if drifts || !self.guided && launch.gravity.get(i) != Vec2::ZERO => {
                    LongRun::Other
                }
                _ if feels_drag && f64::from(drag[i]) * settled[i] > 16.0 => LongRun::Rests,
                _ if feels_drag || self.inherits && !self.guided => LongRun::Other,
                (_, 0.0) => LongRun::Rests,
                (LongRun::Repeats(lap), factor) => LongRun::lapping(lap, factor),
                (other, _) => other,
            };
            let is_moving =
                exact[i] < f64::from(window.delay[i] + window.span[i]) && !self.timing.reverse;
            match own.and(LongRun::lapping(360.0, last_value(&self.orbit).unwrap_or(0.0))) {
                LongRun::Repeats(lap)
                    if is_moving && exact[i] > limits::SECONDS.max(settled[i]) =>
                {
                    (settled[i] + (exact[i] - settled[i]) % lap) as f32
                }
                _ => exact[i] as f32,
            }
        })
    }

    fn long_runs(
        &self,
        launch: &Launch,
        settled: &[f64; LANES],
        targets: Targets<'_>,
    ) -> [LongRun; LANES] {
        if self.round == 0.0 {
            return self.phases[0].mode.long_runs(launch, settled);
        }
        let window = self.window(launch);
        let after =
            |rounds: f32| self.place_at(launch, &window, &[self.round * rounds; LANES], targets);
        let first = after(1.0);
        let second = after(2.0);
        let closes = |i: usize| (second.get(i) - first.get(i)).length() < CLOSED;
        std::array::from_fn(|i| {
            if closes(i) { LongRun::Repeats(self.round.into()) } else { LongRun::Other }
        })
    }
}

impl CompiledMode {
    fn long_runs(&self, launch: &Launch, settled: &[f64; LANES]) -> [LongRun; LANES] {
        let moves =
            |speed: Option<f64>| if speed == Some(0.0) { LongRun::Rests } else { LongRun::Other };
        std::array::from_fn(|i| {
            let key = launch.key[i];
            let time = settled[i];
            match self {
                Self::Still | Self::TwoPoint { .. } => LongRun::Rests,
                Self::Polar { distance, bearing, .. } => {
                    moves(distance.steady_speed(launch, i, time)).and(bearing.long_run(key))
                }
                Self::Cartesian { x, y, .. } => moves(x.steady_speed(launch, i, time))
                    .and(moves(y.steady_speed(launch, i, time))),
                Self::Rail(rail) => {
                    let speed = rail.distance.steady_speed(launch, i, time);
                    let lapping = |speed| Some(LongRun::lapping(rail.lap(speed)?, speed));
                    speed.and_then(lapping).unwrap_or(LongRun::Other)
                }
                Self::Steer(_) => LongRun::Other,
            }
        })
    }
}
