//! Steering a player.

use crate::boundary::{ArcsparkStatus, Failure, answer, array, guard, present, text};
use crate::draw::ArcsparkBatch;
use crate::effect::ArcsparkEffect;
use crate::query::{ArcsparkContact, ArcsparkEvent, ArcsparkParticle};
use crate::shots::ArcsparkEventDetails;
use arcspark::{Player, Vertex};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A playing copy of an effect. Its setters ignore a number that is not finite.
pub struct ArcsparkPlayer {
    pub(crate) player: Player,
    // What the last call handed out.
    pub(crate) particles: Vec<ArcsparkParticle>,
    pub(crate) contacts: Vec<ArcsparkContact>,
    pub(crate) events: Vec<ArcsparkEvent>,
    pub(crate) details: Vec<ArcsparkEventDetails>,
    pub(crate) batches: Vec<ArcsparkBatch>,
    pub(crate) triangles: Vec<Vertex>,
}

impl ArcsparkPlayer {
    fn boxed(player: Player) -> Box<Self> {
        let (particles, contacts, events, details, batches, triangles) = Default::default();
        Box::new(Self { player, particles, contacts, events, details, batches, triangles })
    }
}

fn steer(player: Option<&mut ArcsparkPlayer>, change: impl FnOnce(&mut Player)) -> ArcsparkStatus {
    guard(|| present(player, "player").map(|handle| change(&mut handle.player)))
}

/// Starts a copy of the effect at time 0, at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_new(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<Box<ArcsparkPlayer>>>,
) -> ArcsparkStatus {
    answer(out, || Ok(ArcsparkPlayer::boxed(present(effect, "effect")?.effect.play())))
}

/// Takes a snapshot: a new player that goes on with the same bits. Free it as any other.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_clone(
    player: Option<&ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<Box<ArcsparkPlayer>>>,
) -> ArcsparkStatus {
    answer(out, || Ok(ArcsparkPlayer::boxed(present(player, "player")?.player.clone())))
}

/// Makes a player the same as another, in the memory that it has. It restores a snapshot, or takes
/// one again. The two must not be one player.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_restore(
    player: Option<&mut ArcsparkPlayer>,
    snapshot: Option<&ArcsparkPlayer>,
) -> ArcsparkStatus {
    guard(|| {
        present(player, "player")?.player.clone_from(&present(snapshot, "snapshot")?.player);
        Ok(())
    })
}

/// It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_free(player: Option<Box<ArcsparkPlayer>>) {
    drop(player);
}

/// Plays on. While the game is paused, go on calling it with 0: hit tests then report only what
/// overlaps, and a move leaves no particles along its way.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_advance(
    player: Option<&mut ArcsparkPlayer>,
    seconds: f64,
) -> ArcsparkStatus {
    steer(player, |player| player.advance(seconds))
}

/// Jumps to a time, forwards or backwards. Triggers, signals, kills and a stop are forgotten.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_seek(
    player: Option<&mut ArcsparkPlayer>,
    seconds: f64,
) -> ArcsparkStatus {
    steer(player, |player| player.seek(seconds))
}

/// Goes back to time 0, keeping its pose, targets and other settings.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_restart(player: Option<&mut ArcsparkPlayer>) -> ArcsparkStatus {
    steer(player, Player::restart)
}

/// Restarts with other random values. The default is the preset's seed.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_restart_with_seed(
    player: Option<&mut ArcsparkPlayer>,
    seed: u64,
) -> ArcsparkStatus {
    steer(player, |player| player.restart_with_seed(seed))
}

/// Moves the effect. Births in the next step are spread along the way there.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_position(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.set_position([x, y]))
}

/// Sets the position, the rotation, the scale and the mirroring from an engine's transform. Its six
/// numbers are the x and y of its x axis, of its y axis and of its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_transform(
    player: Option<&mut ArcsparkPlayer>,
    transform: *const f32,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes six numbers.
        let (pairs, _) = unsafe { array(transform, 6, "transform") }?.as_chunks();
        present(player, "player")?.player.set_transform(pairs[0], pairs[1], pairs[2]);
        Ok(())
    })
}

/// Moves the effect at once, leaving no particles in between.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_teleport(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.teleport([x, y]))
}

/// Turns the whole effect clockwise. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_rotation(
    player: Option<&mut ArcsparkPlayer>,
    degrees: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.set_rotation(degrees))
}

/// Scales the whole effect. The default is 1.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_scale(
    player: Option<&mut ArcsparkPlayer>,
    scale: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.set_scale(scale))
}

/// Flips the effect left to right, before it is turned. The default is false.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_mirrored(
    player: Option<&mut ArcsparkPlayer>,
    mirrored: bool,
) -> ArcsparkStatus {
    steer(player, |player| player.set_mirrored(mirrored))
}

/// Multiplies the colour of everything. The default is all 1.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_tint(
    player: Option<&mut ArcsparkPlayer>,
    red: f32,
    green: f32,
    blue: f32,
    alpha: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.set_tint([red, green, blue, alpha]))
}

/// States the velocity that particles inherit, in pixels a second. Call it in each frame if the
/// game moves the effect at another rate than it advances it.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_velocity(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.set_velocity(Some([x, y])))
}

/// Goes back to working the velocity out from the move in each step, which is the default.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_unset_velocity(
    player: Option<&mut ArcsparkPlayer>,
) -> ArcsparkStatus {
    steer(player, |player| player.set_velocity(None))
}

/// Whether the gravity of new particles keeps its direction when the effect is turned.
/// The default is false.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_world_gravity(
    player: Option<&mut ArcsparkPlayer>,
    in_world: bool,
) -> ArcsparkStatus {
    steer(player, |player| player.set_world_gravity(in_world))
}

/// Adds an offset to every position in the world, for a game that moves its origin.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_shift_world(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    steer(player, |player| player.shift_world([x, y]))
}

/// Swaps in another effect, such as a reloaded one. It keeps the time and all that the game has set.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_effect(
    player: Option<&mut ArcsparkPlayer>,
    effect: Option<&ArcsparkEffect>,
) -> ArcsparkStatus {
    guard(|| {
        present(player, "player")?.player.set_effect(&present(effect, "effect")?.effect);
        Ok(())
    })
}

/// How many particles triggers may have at once. The default is 1,000,000.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_set_trigger_budget(
    player: Option<&mut ArcsparkPlayer>,
    particles: usize,
) -> ArcsparkStatus {
    steer(player, |player| player.set_trigger_budget(particles))
}

/// Stops the effect and its triggers so far from emitting. Live particles play out.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_stop_emitting(
    player: Option<&mut ArcsparkPlayer>,
) -> ArcsparkStatus {
    steer(player, Player::stop_emitting)
}

/// Makes the effect stop as its present cycle ends, so that a loop plays once and finishes.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_stop_after_cycle(
    player: Option<&mut ArcsparkPlayer>,
) -> ArcsparkStatus {
    steer(player, Player::stop_after_cycle)
}

/// For a game that tests hits on another tick than it advances. Call it after each tick's tests, and
/// they look back to the last call instead of over the last step.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_begin_sweep(
    player: Option<&mut ArcsparkPlayer>,
) -> ArcsparkStatus {
    steer(player, Player::begin_sweep)
}

/// Removes every particle and trail without a death. The effect goes on emitting.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_clear(player: Option<&mut ArcsparkPlayer>) -> ArcsparkStatus {
    steer(player, Player::clear)
}

/// Turns the recording of events on or off. The default is off. They pile up until drained.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_record_events(
    player: Option<&mut ArcsparkPlayer>,
    record: bool,
) -> ArcsparkStatus {
    steer(player, |player| player.record_events(record))
}

/// Puts one of the effect's targets at a place in the world. An unknown name is a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_target(
    player: Option<&mut ArcsparkPlayer>,
    name: *const c_char,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes a string.
        let name = unsafe { text(name, "name") }?;
        let known = present(player, "player")?.player.set_target(name, [x, y]);
        let unknown = || Failure::bad_argument(format!("the effect has no target {name:?}"));
        known.then_some(()).ok_or_else(unknown)
    })
}

/// Plays one more cycle of the effect at a place in the world, with fresh random values.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_trigger(
    player: Option<&mut ArcsparkPlayer>,
    x: f32,
    y: f32,
) -> ArcsparkStatus {
    guard(|| Ok(present(player, "player")?.player.trigger([x, y])?))
}

/// Kills a particle now, which raises its death. `out` is true once for each particle that a hit test
/// can report, even if that has already died in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_kill(
    player: Option<&mut ArcsparkPlayer>,
    id: u64,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.kill(id)))
}
