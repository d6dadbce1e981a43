//! How one bullet's direction and speed change, in BulletML's units, and the phases that say so.

use super::number::Number;
use super::{PLAYER, round, seconds};
use crate::ballistics::{Ballistic, Phase, Steer};
use crate::math::FRAMES_A_SECOND;
use crate::values::{Curve, Key, Range};
use kurbo::Vec2;

/// What a ramp heads for, in words that hold for every bullet of its kind.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    To(Number),
    By(Number),
    /// This far from the direction of the player.
    Aim(Number),
}

#[derive(Clone, Copy, Debug)]
struct Ramp {
    frame: f64,
    term: f64,
    from: f64,
    to: f64,
    /// `None` once another ramp has cut it short.
    goal: Option<Goal>,
}

impl Ramp {
    /// A script changes a value once a frame. This smooth stretch has the same middle, so it covers
    /// the same way, and it is over before the shots of the ramp's last frame.
    fn stretch(&self) -> (f64, f64) {
        (self.frame + 0.85, self.frame + self.term - 0.05)
    }

    fn smoothly(&self, time: f64) -> f64 {
        let (begins, ends) = self.stretch();
        self.from + (self.to - self.from) * ((time - begins) / (ends - begins)).clamp(0.0, 1.0)
    }
}

/// One value through a bullet's life.
#[derive(Debug, Default)]
pub struct Track {
    first: f64,
    ramps: Vec<Ramp>,
}

impl Track {
    /// As the script sees it, in the present frame.
    pub fn at(&self, frame: f64) -> f64 {
        let of = |ramp: &Ramp| {
            ramp.from + (ramp.to - ramp.from) * ((frame - ramp.frame) / ramp.term).min(1.0)
        };
        self.ramps.last().map_or(self.first, of)
    }

    /// As the preset has it.
    fn smoothly(&self, time: f64) -> f64 {
        self.last_begun(time).map_or(self.first, |ramp| ramp.smoothly(time))
    }

    fn last_begun(&self, time: f64) -> Option<&Ramp> {
        self.ramps[..self.ramps.partition_point(|ramp| ramp.stretch().0 <= time)].last()
    }

    fn during(&self, time: f64) -> Option<&Ramp> {
        self.last_begun(time).filter(|ramp| time < ramp.stretch().1)
    }

    pub fn change(&mut self, frame: f64, term: f64, to: f64, goal: Goal) {
        let from = self.at(frame);
        self.cut(frame);
        self.ramps.push(Ramp { frame, term: term.max(1.0), from, to, goal: Some(goal) });
    }

    fn cut(&mut self, frame: f64) {
        let to = self.at(frame);
        self.ramps.pop_if(|last| last.frame == frame);
        if let Some(last) = self.ramps.last_mut().filter(|last| last.frame + last.term > frame) {
            let goal = last.goal.filter(|goal| matches!(goal, Goal::By(_)));
            *last = Ramp { term: frame - last.frame, to, goal, ..*last };
        }
    }

    fn corners(&self) -> impl Iterator<Item = f64> {
        self.ramps.iter().flat_map(|ramp| <[f64; 2]>::from(ramp.stretch()))
    }

    /// In pixels a second, over a life of so many frames.
    pub fn curve(&self, life: f64) -> Curve {
        let times =
            self.corners().filter(|time| *time < life).chain(self.ramps.first().map(|_| life));
        times
            .map(|time| {
                Key::new(time / life, round(self.smoothly(time) * f64::from(FRAMES_A_SECOND)))
            })
            .collect()
    }
}

/// Directions are ours: 0° is right.
#[derive(Debug, Default)]
pub struct Motion {
    pub place: Vec2,
    pub direction: Track,
    pub speed: Track,
    /// The velocity that `accel` adds, in x and in y.
    pub added: [Track; 2],
}

impl Motion {
    pub fn new(place: Vec2, direction: f64, speed: f64) -> Self {
        let steady = |first| Track { first, ramps: Vec::new() };
        Self { place, direction: steady(direction), speed: steady(speed), ..Self::default() }
    }

    pub fn step(&mut self, frame: f64) {
        let [x, y] = self.added.each_ref().map(|track| track.at(frame));
        self.place += Vec2::from_angle(self.direction.at(frame).to_radians())
            * self.speed.at(frame)
            + Vec2::new(x, y);
    }

    /// The direction that an aligned sub-emitter takes for 0°.
    pub fn heading(&self, time: f64) -> f64 {
        let direction = self.direction.smoothly(time);
        let [x, y] = self.added.each_ref().map(|track| track.smoothly(time));
        let velocity =
            Vec2::from_angle(direction.to_radians()) * self.speed.smoothly(time) + Vec2::new(x, y);
        if velocity.hypot() < 1e-9 { direction } else { velocity.angle().to_degrees() }
    }

    pub fn is_steady(&self) -> bool {
        self.direction.ramps.is_empty() && self.speed.ramps.is_empty() && !self.is_pushed()
    }

    pub fn is_pushed(&self) -> bool {
        self.added.iter().any(|track| !track.ramps.is_empty())
    }

    /// The first is the straight launch, which is left `Still` for the caller to fill in. The flag
    /// says that an aimed or a random turn had to become a fixed turn.
    pub fn phases(&self, life: f64) -> (Vec<Phase>, bool) {
        let mut corners: Vec<f64> = self
            .direction
            .corners()
            .chain(self.speed.corners())
            .filter(|time| *time < life)
            .collect();
        corners.extend([0.0, life]);
        corners.sort_by(f64::total_cmp);
        corners.dedup();
        let mut has_fixed_turn = false;
        // Steering goes on from the way that a bullet moves, and not from the way that it faces.
        let is_backwards = self.speed.first < 0.0;
        let phase = |pair: &[f64]| {
            let begins = pair[0];
            let ends = pair[1];
            let mut steer = Steer::default();
            if let Some(ramp) = self.direction.during(begins) {
                has_fixed_turn |= turn(&mut steer, ramp, begins, ends);
            }
            if let Some(ramp) = self.speed.during(begins) {
                change_speed(&mut steer, ramp, begins, ends);
            }
            if is_backwards {
                reverse(&mut steer);
            }
            let ballistic = if begins == 0.0 { Ballistic::Still } else { Ballistic::Steer(steer) };
            Phase { ballistic, duration: seconds(ends - begins), ..Phase::default() }
        };
        (corners.windows(2).map(phase).collect(), has_fixed_turn)
    }
}

fn reverse(steer: &mut Steer) {
    steer.accel = 0.0 - steer.accel;
    steer.speed = steer.speed.map(|Range(low, high)| Range(0.0 - high, 0.0 - low));
    if steer.smooth {
        let Range(low, high) = steer.angle.unwrap_or(Range::ZERO);
        steer.angle = Some(Range(low + 180.0, high + 180.0));
    }
}

/// Returns whether it had to become a fixed turn.
fn turn(steer: &mut Steer, ramp: &Ramp, begins: f64, ends: f64) -> bool {
    match ramp.goal.filter(|_| ramp.stretch() == (begins, ends)) {
        Some(Goal::By(turn)) if turn.width > 0.0 => steer.turn = turn.range(),
        Some(goal @ (Goal::To(angle) | Goal::Aim(angle))) => {
            steer.aim = matches!(goal, Goal::Aim(_)).then(|| PLAYER.into());
            steer.angle =
                Some(angle.range()).filter(|angle| steer.aim.is_none() || *angle != Range::ZERO);
            steer.smooth = true;
        }
        _ => {
            steer.turn = Range::fixed(round(ramp.smoothly(ends) - ramp.smoothly(begins)));
            return !matches!(ramp.goal, Some(Goal::To(angle) | Goal::By(angle)) if angle.width == 0.0);
        }
    }
    false
}

fn change_speed(steer: &mut Steer, ramp: &Ramp, begins: f64, ends: f64) {
    let rate = f64::from(FRAMES_A_SECOND);
    match ramp.goal {
        Some(Goal::By(_)) if ramp.term > 1.0 => {
            steer.accel = round(
                (ramp.smoothly(ends) - ramp.smoothly(begins)) * rate / seconds(ends - begins),
            );
        }
        Some(Goal::To(speed)) if ends == ramp.stretch().1 => {
            steer.speed = Some((speed * Number::fixed(rate)).range())
        }
        _ => steer.speed = Some(Range::fixed(round(ramp.smoothly(ends) * rate))),
    }
}
