//! What the user feeds in as a game would. None of it is saved, and every seek plays it again.

use crate::effect::{Parameter, Preset};
use crate::math::{Ticks, Vec2};
use crate::runtime::script::{Call, Script};
use crate::runtime::slow_seek::SlowSeek;
use crate::values::Rgb;
use crate::{ParameterValue, Player};
use std::collections::BTreeMap;

/// The radius in pixels, and the degrees a second, of a target that moves by itself.
pub const CIRCLE: (f32, f64) = (80.0, 120.0);
/// Older calls are forgotten.
const MAX_CALLS: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameInputs {
    pub position: [f32; 2],
    pub parameters: BTreeMap<String, ParameterValue>,
    /// In the world.
    pub targets: BTreeMap<String, Vec2>,
    /// The targets move in circles about those places.
    pub circling: bool,
    /// `None` for full quality.
    pub quality: Option<f32>,
    pub script: Script,
}

impl GameInputs {
    /// Where a target is at a time, if it has been moved.
    pub fn target(&self, name: &str, time: Ticks) -> Option<Vec2> {
        let arm = Vec2::toward((time.seconds() * CIRCLE.1 % 360.0) as f32) * CIRCLE.0;
        self.targets.get(name).map(|&at| if self.circling { at + arm } else { at })
    }

    fn set_values(&self, player: &mut Player, time: Ticks) {
        player.set_position(self.position);
        player.set_own_quality(self.quality.unwrap_or(1.0));
        // An edit may have removed any of them.
        for (name, value) in self.parameters.iter() {
            _ = player.set_parameter(name, *value);
        }
        for (name, at) in
            self.targets.keys().filter_map(|name| Some((name, self.target(name, time)?)))
        {
            player.set_target(name, at.into());
        }
    }

    pub fn seek(&self, player: &mut Player, time: Ticks) {
        self.set_values(player, time);
        self.script.seek(player, time);
    }

    pub fn begin_slow_seek(&self, player: &mut Player, time: Ticks) -> SlowSeek {
        self.set_values(player, time);
        SlowSeek::begin(&self.script, player, time)
    }

    pub fn advance(&self, player: &mut Player, time: Ticks) {
        self.set_values(player, time);
        self.script.advance(player, time);
    }

    /// Makes a call now, in place of any that were to come. False if it is refused.
    pub fn call(&mut self, player: &mut Player, call: Call) -> bool {
        let now = player.now();
        let lasts = player.effect().horizon() * 2;
        let calls = &mut self.script.0;
        calls.retain(|(time, call)| {
            *time <= now && (*time >= now - lasts || !matches!(call, Call::Trigger(_)))
        });
        calls.drain(..calls.len().saturating_sub(MAX_CALLS));
        let is_made = call.make(player);
        calls.extend(is_made.then_some((now, call)));
        is_made
    }

    /// Makes the values that are being tried the preset's own.
    pub fn write_parameters(&self, preset: &mut Preset) {
        for (name, value) in &self.parameters {
            match (preset.parameters.get_mut(name), *value) {
                (Some(Parameter::Number(number)), ParameterValue::Number(value)) => {
                    number.value = (f64::from(value) * 1e4).round() / 1e4
                }
                (Some(Parameter::Color(color)), ParameterValue::Color(value)) => {
                    *color = Rgb::from_fractions(value)
                }
                _ => {}
            }
        }
    }

    pub fn forget_triggers(&mut self) {
        self.script.0.retain(|(_, call)| !matches!(call, Call::Trigger(_)));
    }

    /// Keeps only what can be set without the Try tool.
    pub fn leave_try_tool(&mut self) {
        self.position = Default::default();
        self.circling = Default::default();
        self.targets.clear();
        self.forget_triggers();
    }
}
