//! What the game has fed in.

use super::plays::Plays;
use super::{GameTarget, Obstacles};
use crate::math::{Area, Pose, Ticks, Vec2, clone_fields};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter, ParameterValue};

/// A sweep that the game has begun spans several steps only up to this length.
const MAX_SWEEP: Ticks = Ticks::SECOND;

/// How the effect has just moved.
#[derive(Clone, Copy, Debug)]
pub struct LastStep {
    /// Where it began and ended.
    ends: [(Ticks, Pose); 2],
    /// Where hit tests look back to, if the game chooses that. Otherwise it is the step's start.
    sweep: Option<(Ticks, Pose)>,
    /// The effect's velocity when time came to a standstill.
    held_velocity: Vec2,
}

/// What the game has said about one emitter, in place of the preset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switches {
    pub enabled: Option<bool>,
    /// The game draws something of its own in place of the sprites.
    pub hides_sprites: bool,
    pub dies_outside: Option<bool>,
}

#[derive(Debug)]
pub struct Scene {
    /// Where the effect is to be by the end of the next step.
    pub pose: Pose,
    pub last_step: LastStep,
    /// How often the effect has been put somewhere else with nothing in between.
    pub teleports: u32,
    pub targets: Vec<GameTarget>,
    /// The parameters that the game has set.
    pub parameters: Vec<Option<ParameterValue>>,
    pub switches: Vec<Switches>,
    /// Bullets die as they leave it.
    pub region: Option<Area>,
    pub obstacles: Obstacles,
    /// The effect's velocity, if the game has stated it.
    pub stated_velocity: Option<Vec2>,
    /// Gravity does not turn with the effect.
    pub keeps_gravity_down: bool,
    pub tint: [f32; 4],
    /// In place of the whole game's. The editor tries one on its stage alone.
    pub quality: Option<f32>,
    /// A corner of the grid of pixel art. It stays where the effect was put, so that particles that
    /// are left behind do not shimmer as the effect moves on.
    pub grid_origin: Vec2,
    pub plays: Plays,
    /// The period of a loop without a seam.
    pub seamless: Option<Ticks>,
}

clone_fields!(Scene:
    pose last_step teleports targets parameters switches region obstacles stated_velocity
    keeps_gravity_down tint quality grid_origin plays seamless
);

impl Scene {
    pub fn new(effect: &CompiledEffect) -> Self {
        Self {
            pose: Pose::IDENTITY,
            last_step: LastStep {
                ends: [(Ticks::ZERO, Pose::IDENTITY); 2],
                sweep: None,
                held_velocity: Vec2::ZERO,
            },
            teleports: 0,
            targets: vec![GameTarget::default(); effect.targets.len()],
            parameters: vec![None; effect.parameters.len()],
            switches: vec![Switches::default(); effect.emitters.len()],
            region: None,
            obstacles: Obstacles::default(),
            stated_velocity: None,
            keeps_gravity_down: false,
            tint: [1.0; 4],
            quality: None,
            grid_origin: Vec2::ZERO,
            plays: Plays::default(),
            seamless: None,
        }
    }

    pub fn now(&self) -> Ticks {
        self.last_step.ends[1].0
    }

    /// Its value for the particles of a play.
    #[inline]
    pub fn parameter(&self, effect: &CompiledEffect, index: usize, play: u32) -> ParameterValue {
        let own = self.plays.get(play).parameter(index);
        own.or(self.parameters[index]).unwrap_or(effect.parameters[index].default)
    }

    pub fn is_enabled(&self, emitter: &CompiledEmitter) -> bool {
        self.switches[emitter.index].enabled.unwrap_or(emitter.enabled)
    }

    #[inline(always)]
    pub fn is_tinted(&self) -> bool {
        // By bits, which is one comparison.
        bytemuck::bytes_of(&self.tint) != bytemuck::bytes_of(&[1.0_f32; 4])
    }

    /// The time within a seamless loop, for whatever reads the clock itself.
    pub fn wrapped(&self, time: Ticks) -> Ticks {
        self.seamless.map_or(time, |period| time.split(period).1)
    }

    pub fn step_began(&self) -> Ticks {
        self.last_step.ends[0].0
    }

    /// The time that hit tests look back to.
    pub fn sweep_began(&self) -> Ticks {
        self.last_step.sweep.map_or(self.step_began(), |(began, _)| began)
    }

    /// From now on, hit tests look back to the last call of this.
    pub fn begin_sweep(&mut self) {
        self.last_step.sweep = Some(self.last_step.ends[1]);
    }

    /// Acts as though the effect had always stood where it is now.
    pub fn hold_at(&mut self, time: Ticks) {
        self.grid_origin = self.pose.position;
        let here = (time, self.pose);
        let sweep = self.last_step.sweep.map(|_| here);
        self.last_step = LastStep { ends: [here; 2], sweep, held_velocity: Vec2::ZERO };
    }

    /// Takes the targets and the obstacles to have always been where they are.
    pub fn hold_surroundings(&mut self) {
        let now = self.now();
        self.obstacles.hold();
        for target in &mut self.targets {
            target.hold(now);
        }
    }

    /// A step of no time. The effect is put at its new pose, and still looks as fast as it was.
    pub fn stand_still(&mut self) {
        let held_velocity = self.measured_velocity();
        if self.reached_pose().position != self.pose.position {
            self.teleport();
        }
        let ends = [(self.now(), self.pose); 2];
        self.last_step = LastStep { ends, held_velocity, ..self.last_step };
    }

    /// Makes the next step start from the present position.
    pub fn teleport(&mut self) {
        let position = self.pose.position;
        self.teleports =
            self.teleports.wrapping_add((self.reached_pose().position != position).into());
        for pose in self.past_poses() {
            pose.position = position;
        }
        self.last_step.held_velocity = Vec2::ZERO;
    }

    fn past_poses(&mut self) -> impl Iterator<Item = &mut Pose> {
        self.last_step.ends.iter_mut().chain(&mut self.last_step.sweep).map(|(_, pose)| pose)
    }

    pub fn step_to(&mut self, time: Ticks) {
        if self.last_step.sweep.is_some_and(|(began, _)| time - began > MAX_SWEEP) {
            self.begin_sweep();
        }
        self.last_step.ends = [self.last_step.ends[1], (time, self.pose)];
    }

    /// The pose that the last step ended with.
    pub fn reached_pose(&self) -> Pose {
        self.last_step.ends[1].1
    }

    pub fn shift(&mut self, by: Vec2) {
        for pose in self.past_poses() {
            pose.position = pose.position + by;
        }
        for target in &mut self.targets {
            target.shift(by);
        }
        self.pose.position = self.pose.position + by;
        self.region = self.region.map(|region| region.shifted(by));
        self.grid_origin = self.grid_origin + by;
        self.plays.shift(by);
        self.obstacles.shift(by);
    }

    pub fn pose_at(&self, time: Ticks) -> Pose {
        let LastStep { ends: [start, end], sweep, .. } = self.last_step;
        if time >= end.0 {
            return self.pose;
        }
        let [(began, from), (ended, to)] = match sweep {
            Some(earlier) if time < start.0 => [earlier, start],
            _ => [start, end],
        };
        if time <= began || from == to {
            from
        } else {
            from.toward(to, (time - began).fraction_of(ended - began) as f32)
        }
    }

    /// Whether [`pose_at`](Self::pose_at) depends on the time.
    pub fn is_moving(&self) -> bool {
        self.last_step.ends.iter().chain(&self.last_step.sweep).any(|(_, pose)| *pose != self.pose)
    }

    /// How far the effect moved in the last step.
    pub fn stride(&self) -> Vec2 {
        self.last_step.ends[1].1.position - self.last_step.ends[0].1.position
    }

    /// The [`velocity`](Self::velocity) in the effect's own space.
    pub fn own_velocity(&self) -> Vec2 {
        self.pose.inverse().vector(self.velocity())
    }

    pub fn velocity(&self) -> Vec2 {
        self.stated_velocity.unwrap_or_else(|| self.measured_velocity())
    }

    fn measured_velocity(&self) -> Vec2 {
        let time = (self.now() - self.step_began()).age();
        if time > 0.0 { self.stride() * (1.0 / time) } else { self.last_step.held_velocity }
    }
}
