//! The flow of noise that carries particles.

use super::View;
use crate::math::{clamp, max, min, noise};
use crate::runtime::compiled::CompiledNoise;
use crate::runtime::store::Scene;
use crate::simd::{Points, TimeRow, Times, lanes, wide};

impl CompiledNoise {
    /// How many seconds of the flow a guided particle is displaced by, at most.
    const WOBBLE: f32 = 0.25;

    /// The flow's velocity.
    #[inline(always)]
    pub fn flow(&self, view: &View<'_>, at: &Points, times: &Times) -> Points {
        let mut flow = self.undriven_flow(view.scene, at, times);
        if let Some(extras) = &view.block.extras {
            let factor = extras.noise.all();
            flow = Points::from_fn(|i| flow.get(i) * factor[i]);
        }
        flow
    }

    fn undriven_flow(&self, scene: &Scene, at: &Points, times: &Times) -> Points {
        // Running forwards and back again repeats without a jump.
        let folded = scene
            .seamless
            .map(|period| lanes(|i| scene.wrapped(times[i]).min(period - scene.wrapped(times[i]))));
        let times = folded.as_ref().unwrap_or(times);
        wide!(simd => {
            let beats = TimeRow::load(simd, times).bits_from(Self::BEAT).store();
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
        let (starts, ends) = view.emitter.flight.moving_ages(&view.block.launch);
        let flow = self.flow(view, at, times);
        let age = view.ages(times);
        Points::from_fn(|i| {
            let span = max(min(ends[i], view.block.arrival[i]) - starts[i], 1e-6);
            let curve = min(span / 2.0, 1.0);
            let into = age[i] - starts[i];
            let fade = clamp(min(into, span - into) / curve, 0.0, 1.0);
            at.get(i) + flow.get(i) * (Self::WOBBLE * fade * (2.0 - fade))
        })
    }
}
