//! A game's calls at set times, so that the editor and the command line can seek among them.

use super::{Effect, Player, UnknownName};
use crate::math::Ticks;

#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    Signal(String),
    Trigger([f32; 2]),
    SetEmitting(bool),
    Stop,
}

impl Call {
    /// False if it was refused.
    pub fn make(&self, player: &mut Player) -> bool {
        match self {
            Self::Signal(name) => return player.signal(name).is_ok(),
            Self::Trigger(place) => return player.trigger(*place).is_ok(),
            Self::SetEmitting(emitting) => player.set_emitting(*emitting),
            Self::Stop => player.stop_emitting(),
        }
        true
    }
}

/// In the order of their times.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub Vec<(Ticks, Call)>);

impl Script {
    /// Times are in seconds.
    pub fn new(
        effect: &Effect,
        signals: &[(String, f64)],
        stop: Option<f64>,
    ) -> Result<Self, UnknownName> {
        signals.iter().try_for_each(|(name, _)| effect.signal_named(name).map(drop))?;
        let calls = signals.iter().map(|(name, time)| (*time, Call::Signal(name.clone())));
        let calls = calls.chain(stop.map(|time| (time, Call::Stop)));
        let mut calls: Vec<_> =
            calls.map(|(time, call)| (Ticks::from_seconds(time), call)).collect();
        crate::math::sort::stable(&mut calls, |a, b| a.0.cmp(&b.0));
        Ok(Self(calls))
    }

    /// The time of the last call.
    pub fn end(&self) -> Ticks {
        self.0.last().map_or(Ticks::ZERO, |last| last.0)
    }

    pub fn seek(&self, player: &mut Player, time: Ticks) {
        player.seek_ticks(self.0.first().map_or(time, |first| first.0.min(time)));
        Self::play(&self.0, player, time, Player::skip_to);
    }

    /// Plays on from the player's time, whose own calls have been made.
    pub fn advance(&self, player: &mut Player, time: Ticks) {
        let ahead = &self.0[self.0.partition_point(|call| call.0 <= player.now())..];
        if time == player.now() {
            player.advance_ticks(Ticks::ZERO);
        }
        Self::play(ahead, player, time, |player, time| player.advance_ticks(time - player.now()));
    }

    fn play(calls: &[(Ticks, Call)], player: &mut Player, end: Ticks, go: fn(&mut Player, Ticks)) {
        let calls =
            calls.iter().take_while(|call| call.0 <= end).map(|(time, call)| (*time, Some(call)));
        for (time, call) in calls.chain([(end, None)]) {
            if time > player.now() {
                go(player, time);
            }
            if let Some(call) = call {
                _ = call.make(player);
            }
        }
    }
}
