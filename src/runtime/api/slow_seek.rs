//! A seek among a script's calls, in steps that each take a moment.

use super::Player;
use super::script::{Call, Script};
use crate::math::Ticks;
use std::ops::ControlFlow;

/// The blocks of particles that are aged in one step.
const BLOCKS: usize = if cfg!(test) { 1 } else { 16 };

/// It ends as [`Script::seek`] does.
pub struct SlowSeek {
    stops: Vec<(Ticks, Option<Call>)>,
    reached: usize,
}

impl SlowSeek {
    pub fn begin(script: &Script, player: &mut Player, time: Ticks) -> Self {
        let calls = script.0.iter().take_while(|call| call.0 <= time);
        let calls = calls.map(|(time, call)| (*time, Some(call.clone())));
        let stops: Vec<_> = calls.chain([(time, None)]).collect();
        player.begin_seek(stops[0].0);
        Self { stops, reached: 0 }
    }

    /// Until the end, it gives the share that is done.
    pub fn step(&mut self, player: &mut Player) -> ControlFlow<(), f32> {
        let effect = player.effect().0.clone();
        if let Some(share) = player.world.catch_up_some(&effect, BLOCKS) {
            return ControlFlow::Continue((self.reached as f32 + share) / self.stops.len() as f32);
        }
        for call in self.stops[self.reached].1.iter() {
            _ = call.make(player);
        }
        self.reached += 1;
        let Some((next, _)) = self.stops.get(self.reached) else { return ControlFlow::Break(()) };
        if *next > player.now() {
            player.begin_skip(*next);
        }
        ControlFlow::Continue(self.reached as f32 / self.stops.len() as f32)
    }
}
