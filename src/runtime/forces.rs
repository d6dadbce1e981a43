//! Forces that have no closed form.

use super::block::Times;
use super::scene::Scene;
use super::view::View;
use crate::ballistics::{Launch, Names, Targets};
use crate::effect::{Attractor, Forces, Noise};
use crate::math::random::{Property, mix};
use crate::math::{Lanes, Moments, Points, Ticks, clamp, lanes, max, min, noise, wide};
use crate::schema::{At, Problem};

#[derive(Debug)]
pub struct Pushes {
    forces: Forces,
    /// Each attractor's target.
    targets: Vec<Option<usize>>,
}

impl Pushes {
    pub fn new(forces: &Forces, names: &Names<'_>) -> Result<Self, Problem> {
        let target = |(index, attractor): (usize, &Attractor)| {
            let target = attractor.target.as_ref().map(|name| names.target(name));
            target.transpose().at("target").at(index).at("attractors")
        };
        let targets = forces.attractors.iter().enumerate().map(target).collect::<Result<_, _>>()?;
        Ok(Self { forces: forces.clone(), targets })
    }

    pub fn acceleration(&self, launch: &Launch, at: &Points, targets: Targets<'_>) -> Points {
        wide!({
            let radial = self.forces.radial.draw(Property::RADIAL, &launch.key);
            let tangential = self.forces.tangential.draw(Property::TANGENTIAL, &launch.key);
            let center = launch.center.all();
            let mut sum = Points::from_fn(|i| {
                let out = (at.get(i) - center.get(i)).unit();
                out * radial[i] + out.perpendicular() * tangential[i]
            });
            for (attractor, target) in self.forces.attractors.iter().zip(&self.targets) {
                let (base, offset) = (target.map_or(center, targets), attractor.position.narrow());
                let (pull, swirl) = (attractor.pull as f32, attractor.swirl as f32);
                let reach = attractor.radius.map_or(f32::MAX, |radius| (radius * radius) as f32);
                sum = Points::from_fn(|i| {
                    let arm = at.get(i) - base.get(i) - offset;
                    let out = arm.unit() * min(reach / max(arm.dot(arm), 1e-12), 1.0);
                    sum.get(i) - out * pull + out.perpendicular() * swirl
                });
            }
            sum
        })
    }

    /// Applies friction for `time`, and the top speed. Neither changes the direction.
    pub fn restrain(&self, launch: &Launch, velocity: &Points, time: &Lanes) -> Points {
        wide!({
            let friction = self.forces.friction.draw(Property::FRICTION, &launch.key);
            let top = self.forces.max_speed.map_or(f32::MAX, |top| top as f32);
            Points::from_fn(|i| {
                let speed = velocity.get(i).length();
                let kept = clamp(speed - friction[i] * time[i], 0.0, top);
                velocity.get(i) * if speed > 0.0 { kept / speed } else { 0.0 }
            })
        })
    }
}

/// A compiled [`Noise`]. Emitters with the same settings share one flow.
#[derive(Debug)]
pub struct Swirl {
    strength: f32,
    per_pixel: f32,
    /// How far each lattice's phase moves in a beat.
    paces: [u32; 2],
    seed: u32,
}

impl Swirl {
    /// How many seconds of the flow a guided particle is displaced by, at most.
    const WOBBLE: f32 = 0.25;
    /// The flow changes in beats of two to this power ticks, which is 6 µs.
    const BEAT: u32 = 12;
    /// Each lattice's periods for a change of 1. A quarter of a period makes a new flow, and the
    /// golden ratio between them keeps the whole from repeating.
    const PERIODS: [f64; 2] = [0.309, 0.191];

    pub fn new(noise: &Noise, seed: u64) -> Option<Self> {
        let (strength, per_pixel) = (noise.strength as f32, 1.0 / noise.scale as f32);
        let seed = mix(seed, 0) as u32;
        let per_beat = noise.change * Ticks(1 << Self::BEAT).seconds() * 4_294_967_296.0;
        let paces = Self::PERIODS.map(|periods| (periods * per_beat).round() as u32);
        (strength > 0.0).then_some(Self { strength, per_pixel, paces, seed })
    }

    /// The flow's velocity.
    pub fn flow(&self, scene: &Scene, at: &Points, times: &Times) -> Points {
        // Running forwards and back again repeats without a jump.
        let folded = scene
            .seamless
            .map(|period| lanes(|i| scene.wrapped(times[i]).min(period - scene.wrapped(times[i]))));
        let times = folded.as_ref().unwrap_or(times);
        wide!(simd => {
            let beats = Moments::load(simd, times).bits_from(Self::BEAT).store();
            let (&Self { strength, per_pixel, paces: [a, b], seed }, at) = (self, *at);
            Points::from_fn(
                #[inline(always)]
                |i| {
                    let phases = [beats[i].wrapping_mul(a), beats[i].wrapping_mul(b)];
                    noise::curl(at.get(i) * per_pixel, phases, seed, strength)
                },
            )
        })
    }

    /// A displacement that grows from the start of the flight and is gone by its arrival.
    pub fn wobble(&self, view: &View<'_>, at: &Points, times: &Times) -> Points {
        let (starts, ends) = view.plan.flight.moving_ages(&view.block.launch);
        let (flow, age) = (self.flow(view.scene, at, times), view.ages(times));
        Points::from_fn(|i| {
            let span = max(min(ends[i], view.block.arrival[i]) - starts[i], 1e-6);
            let ramp = min(span / 2.0, 1.0);
            let into = age[i] - starts[i];
            let fade = clamp(min(into, span - into) / ramp, 0.0, 1.0);
            at.get(i) + flow.get(i) * (Self::WOBBLE * fade * (2.0 - fade))
        })
    }
}
