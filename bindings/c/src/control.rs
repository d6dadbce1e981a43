//! Parameters, signals, switches, and triggers with settings of their own.

use crate::boundary::{ArcsparkStatus, Failure, answer, array, guard, present, text};
use crate::player::ArcsparkPlayer;
use arcspark::{Cue, ParameterValue, Player};
use std::ffi::c_char;
use std::mem::MaybeUninit;

pub(crate) unsafe fn by_name<E: Into<Failure>>(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    call: impl FnOnce(&mut Player, &str) -> Result<(), E>,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes a string.
        let name = unsafe { text(name, "name") }?;
        call(&mut present(player, "player")?.player, name).map_err(E::into)
    })
}

/// Sets a number that drives and formulas read. It is kept within its range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_parameter(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    value: f32,
) -> ArcsparkStatus {
    // SAFETY: the caller passes a string.
    unsafe { by_name(player, name, |player, name| player.set_parameter(name, value)) }
}

/// Sets a colour parameter. Each channel is from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_color_parameter(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    red: f32,
    green: f32,
    blue: f32,
) -> ArcsparkStatus {
    // SAFETY: the caller passes a string.
    unsafe { by_name(player, name, |player, name| player.set_parameter(name, [red, green, blue])) }
}

/// Ends the emitters whose `until` is this signal, and starts those that wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_signal(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
) -> ArcsparkStatus {
    // SAFETY: the caller passes a string.
    unsafe { by_name(player, name, Player::signal) }
}

/// Turns one emitter off or on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_emitter_enabled(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    enabled: bool,
) -> ArcsparkStatus {
    // SAFETY: the caller passes a string.
    unsafe { by_name(player, name, |player, name| player.set_emitter_enabled(name, enabled)) }
}

/// Turns the emission off and on. Off ends `endless` particles, and on brings them back. Other
/// particles are untouched, and triggers still play.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_emitting(
    player: Option<&mut ArcsparkPlayer>,
    emitting: bool,
) -> ArcsparkStatus {
    guard(|| present(player, "player").map(|handle| handle.player.set_emitting(emitting)))
}

/// False after the emission has been turned off or stopped.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_is_emitting(
    player: Option<&ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.is_emitting()))
}

/// What an `ArcsparkCueSetting` sets, and what it reads from `values`.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum ArcsparkCueKind {
    /// Degrees, in place of the player's.
    Rotation = 0,
    /// A factor, in place of the player's.
    Scale = 1,
    /// Red, green and blue.
    Tint = 2,
    /// None. Its labels say `name`.
    Text = 3,
    /// The x and y of the target `name`.
    Target = 4,
    /// The number of the parameter `name`.
    Parameter = 5,
    /// The red, green and blue of the parameter `name`.
    ColorParameter = 6,
}

/// One thing that is particular to a trigger.
#[repr(C)]
pub struct ArcsparkCueSetting {
    /// An `ArcsparkCueKind`.
    pub kind: u32,
    /// It may be null where the kind has no use for it.
    pub name: *const c_char,
    pub values: [f32; 3],
}

/// A trigger with settings of its own. An unknown name is a failure, and then nothing plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_trigger_with(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
    settings: *const ArcsparkCueSetting,
    count: usize,
) -> ArcsparkStatus {
    use ArcsparkCueKind::*;
    guard(|| {
        let player = &mut present(player, "player")?.player;
        let mut cue = Cue::at([x, y]);
        let mut targets = Vec::new();
        let mut parameters = Vec::<(&str, ParameterValue)>::new();
        // SAFETY: the caller passes an array of this length.
        let settings = unsafe { array(settings, count, "settings") }?;
        for &ArcsparkCueSetting { kind, name, values } in settings {
            // SAFETY: the caller passes a string.
            let name = || unsafe { text(name, "name") };
            let kinds = [Rotation, Scale, Tint, Text, Target, Parameter, ColorParameter];
            match kinds
                .get(kind as usize)
                .ok_or_else(|| Failure::bad_argument(format!("{kind} is not a kind of setting")))?
            {
                Rotation => cue = cue.rotation(values[0]),
                Scale => cue = cue.scale(values[0]),
                Tint => cue = cue.tint(values),
                Text => cue = cue.text(name()?),
                Target => targets.push((name()?, [values[0], values[1]])),
                Parameter => parameters.push((name()?, values[0].into())),
                ColorParameter => parameters.push((name()?, values.into())),
            }
        }
        let cue = cue.targets(&targets).parameters(&parameters);
        player.effect().check_cue(&cue)?;
        Ok(player.trigger(cue)?)
    })
}
