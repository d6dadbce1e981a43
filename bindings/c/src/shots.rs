//! What a shooter needs: lists of targets, single triggers, a region, cancels and riders.

use crate::boundary::{ArcsparkStatus, Failure, answer, array, guard, present, text, texts};
use crate::control::by_name;
use crate::player::ArcsparkPlayer;
use crate::query::{ArcsparkParticles, ArcsparkShape, lend};
use arcspark::{Event, TriggerId};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// What only some events have.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ArcsparkEventDetails {
    /// For a marker, a place in `arcspark_effect_markers`.
    pub marker: usize,
    /// For an arrival that `has_target`, the id of what it reached.
    pub target: u64,
    pub has_target: bool,
    /// For a death, whether a cancel was the cause.
    pub is_cancelled: bool,
}

impl From<Event> for ArcsparkEventDetails {
    fn from(Event { marker, target, is_cancelled, .. }: Event) -> Self {
        Self {
            marker: marker.unwrap_or(0),
            target: target.unwrap_or(0),
            has_target: target.is_some(),
            is_cancelled,
        }
    }
}

/// More about the event at a place in the last `arcspark_player_drain_events`.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_event_details(
    player: Option<&ArcsparkPlayer>,
    index: usize,
    out: Option<&mut MaybeUninit<ArcsparkEventDetails>>,
) -> ArcsparkStatus {
    answer(out, || {
        let found = present(player, "player")?.details.get(index).copied();
        found.ok_or_else(|| Failure::bad_argument(format!("there is no event {index}")))
    })
}

/// One of a list of targets.
#[repr(C)]
pub struct ArcsparkTarget {
    /// The game's own.
    pub id: u64,
    pub position: [f32; 2],
}

/// Makes a target a list, such as the enemies on screen. Give the whole list whenever it changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_targets(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    targets: *const ArcsparkTarget,
    count: usize,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes a string, and `count` targets.
        let (name, targets) = unsafe { (text(name, "name")?, array(targets, count, "targets")?) };
        let members: Vec<_> = targets.iter().map(|target| (target.id, target.position)).collect();
        Ok(present(player, "player")?.player.set_targets(name, &members)?)
    })
}

/// The handle of the last trigger that was played, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_last_trigger(
    player: Option<&ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<u32>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.last_trigger().map_or(0, |id| id.0)))
}

/// Moves one trigger, with its `Local` particles. `out` is false if it is over.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_move_trigger(
    player: Option<&mut ArcsparkPlayer>,
    trigger: u32,
    x: f32,
    y: f32,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.move_trigger(TriggerId(trigger), [x, y])))
}

/// Gives one trigger its own place for a target. `out` is false if it is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_trigger_target(
    player: Option<&mut ArcsparkPlayer>,
    trigger: u32,
    name: *const c_char,
    x: f32,
    y: f32,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes a string.
        let name = unsafe { text(name, "name") }?;
        Ok(present(player, "player")?.player.set_trigger_target(
            TriggerId(trigger),
            name,
            [x, y],
        )?)
    })
}

/// Stops one trigger from emitting. `out` is false if it is over.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_stop_trigger(
    player: Option<&mut ArcsparkPlayer>,
    trigger: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.stop_trigger(TriggerId(trigger))))
}

/// Sets an area that bullets die on leaving, or none if it is null. The bullets are the `count`
/// emitters of these names. If `count` is 0, they are those that have a hitbox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_region(
    player: Option<&mut ArcsparkPlayer>,
    region: Option<&ArcsparkShape>,
    emitters: *const *const c_char,
    count: usize,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes `count` strings.
        let names = unsafe { texts(emitters, count, "emitters") }?;
        let region = region.map(ArcsparkShape::area).transpose()?;
        Ok(present(player, "player")?.player.set_region(region, names.as_deref())?)
    })
}

/// Ends the bullets in an area, or all of them if it is null, and gives their number. The names are
/// as for `arcspark_player_set_region`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_cancel(
    player: Option<&mut ArcsparkPlayer>,
    area: Option<&ArcsparkShape>,
    emitters: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes `count` strings.
        let names = unsafe { texts(emitters, count, "emitters") }?;
        let area = area.map(ArcsparkShape::area).transpose()?;
        Ok(present(player, "player")?.player.cancel(area, names.as_deref())?)
    })
}

/// Leaves out an emitter's sprites, for a game that puts objects of its own on its particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_sprites_hidden(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    hidden: bool,
) -> ArcsparkStatus {
    // SAFETY: the caller passes a string.
    unsafe { by_name(player, name, |player, name| player.set_sprites_hidden(name, hidden)) }
}

/// The live particles of one emitter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_particles_of(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<ArcsparkParticles>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, particles, .. } = present(player, "player")?;
        // SAFETY: the caller passes a string.
        Ok(lend(player.particles_of(unsafe { text(name, "name") }?)?, particles))
    })
}
