//! Brings a player to the playhead: at once, or in the background if that is slow.

use super::GameInputs;
use crate::editor::background::{Background, Progress};
use crate::math::Ticks;
use crate::runtime::{Effect, Player};
use eframe::egui::Context;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// A seek that took longer than this, or may need more steps than this, goes to the background.
const SLOW_SEEK: Duration = Duration::from_millis(14);
pub const SLOW_STEPS: f64 = 5e6;

/// What it takes to reach the playhead. Each does all that those before it do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    #[default]
    PlayOn,
    Seek,
    /// A value has been taken back, which only a new player forgets.
    NewPlayer,
}

#[derive(Default)]
pub struct Seeker {
    way: Way,
    last_seek: Duration,
    seeking: Background<(Player, Duration)>,
    progress: Arc<Progress>,
}

impl Seeker {
    pub fn need(&mut self, way: Way) {
        self.way = self.way.max(way);
    }

    pub fn under_way(&self) -> Option<&Progress> {
        self.seeking.is_busy().then_some(&self.progress)
    }

    /// True once, after the user has stopped a slow seek.
    pub fn take_cancelled(&mut self) -> bool {
        let is_cancelled = self.progress.is_cancelled();
        if is_cancelled {
            self.seeking = Default::default();
            self.progress = Default::default();
        }
        is_cancelled
    }

    pub fn catch_up(
        &mut self,
        ctx: &Context,
        player: &mut Option<Player>,
        (effect, inputs, time): (&Effect, &GameInputs, Ticks),
    ) {
        if let Some((sought, took)) = self.seeking.poll(ctx) {
            *player = Some(sought);
            self.last_seek = took;
        }
        let way = std::mem::take(&mut self.way);
        if way == Way::PlayOn {
            if let Some(player) = player.as_mut().filter(|_| !self.seeking.is_busy()) {
                inputs.advance(player, time);
            }
        } else if self.last_seek > SLOW_SEEK || effect.seek_steps() > SLOW_STEPS {
            self.start_slow_seek(ctx, effect.play(), inputs, time);
        } else {
            self.seeking.give_up();
            player.take_if(|player| way == Way::NewPlayer || !player.effect().is(effect));
            let player = player.get_or_insert_with(|| effect.play());
            let began = Instant::now();
            inputs.seek(player, time);
            self.last_seek = began.elapsed();
        }
    }

    fn start_slow_seek(
        &mut self,
        ctx: &Context,
        mut player: Player,
        inputs: &GameInputs,
        time: Ticks,
    ) {
        let mut seek = inputs.begin_slow_seek(&mut player, time);
        let progress = self.progress.clone();
        let window = ctx.clone();
        let mut player = Some(player);
        let mut took = Duration::ZERO;
        self.seeking.start_in_steps(ctx, move || {
            let began = Instant::now();
            let step = seek.step(player.as_mut()?);
            took += began.elapsed();
            if let ControlFlow::Continue(share) = step {
                progress.report(&window, share);
            }
            Some((player.take_if(|_| step.is_break())?, took))
        });
    }
}
