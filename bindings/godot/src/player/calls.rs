//! What a script calls. The comments are Godot's own help for the node.

use super::targets::Target;
use super::{ArcsparkPlayer2D, Clock, cue};
use crate::values;
use arcspark::{Area, Player};
use godot::prelude::*;
use std::error::Error;

type Outcome = Result<(), Box<dyn Error>>;

#[godot_api(secondary)]
impl ArcsparkPlayer2D {
    /// Plays on from where it is, or from the start if it has finished.
    #[func]
    fn play(&mut self) {
        if self.is_finished() {
            self.restart();
        } else if self.clock == Clock::Paused {
            self.hold();
        }
        self.clock = Clock::Running;
    }

    /// Holds it where it is, until [method play].
    #[func]
    fn pause(&mut self) {
        self.clock = Clock::Paused;
    }

    /// Stops the emission. Live particles play out, and then it finishes.
    #[func]
    fn stop(&mut self) {
        self.change(Player::stop_emitting);
    }

    /// Stops it as its present cycle ends, so that a loop plays once and finishes.
    #[func]
    fn stop_after_cycle(&mut self) {
        self.change(Player::stop_after_cycle);
    }

    /// Plays from the start.
    #[func]
    pub(super) fn restart(&mut self) {
        self.rewind(Player::restart);
        self.clock = Clock::Running;
    }

    /// Plays from the start with other random values, so that copies of an effect differ.
    #[func]
    pub(super) fn restart_with_seed(&mut self, seed: i64) {
        self.rewind(|player| player.restart_with_seed(seed.cast_unsigned()));
        self.clock = Clock::Running;
    }

    /// Jumps to a time in seconds, forwards or backwards. It forgets triggers, signals and kills.
    #[func]
    fn seek(&mut self, time: f64) {
        self.rewind(|player| player.seek(time));
    }

    /// Plays on by hand, for a paused node that follows a clock of your own.
    #[func]
    fn advance(&mut self, seconds: f64) {
        if self.clock != Clock::Running {
            self.clock = Clock::ByHand;
        }
        self.step(seconds);
    }

    /// Removes every particle at once. The emission goes on.
    #[func]
    fn clear(&mut self) {
        self.change(Player::clear);
    }

    /// Call it after the node has jumped, so that no particles are born along the way.
    #[func]
    pub(super) fn teleport(&mut self) {
        self.interpolation.reset();
        self.follow();
        let origin = values::point(self.followed.origin);
        self.change(|player| player.teleport(origin));
    }

    /// Moves the live particles and obstacles, for a game that moves its whole world.
    /// Call it just before the node moves by the same offset.
    #[func]
    fn shift_world(&mut self, offset: Vector2) {
        self.change(|player| player.shift_world(values::point(offset)));
        self.interpolation.reset();
    }

    /// States the velocity that particles inherit, for a node that moves in `_physics_process`.
    /// With `null` it is worked out from the node's moves again.
    #[func]
    fn set_velocity(&mut self, velocity: Variant) {
        self.change(|player| player.set_velocity(velocity.try_to().ok().map(values::point)));
    }

    /// Sets a number or a [Color] that the preset declares.
    #[func]
    pub(super) fn set_parameter(&mut self, name: GString, value: Variant) -> bool {
        let name = name.to_string();
        let value = values::to_parameter(&value);
        if let Ok(value) = value {
            self.remember_parameter(&name, value);
        }
        self.attempt(|player| Ok(player.set_parameter(&name, value?)?))
    }

    /// A parameter's present value, or `null` if the preset has none of this name.
    #[func]
    pub(super) fn get_parameter(&self, name: GString) -> Variant {
        let value = self.player.as_ref().and_then(|player| player.parameter(&name.to_string()));
        value.map_or(Variant::nil(), values::from_parameter)
    }

    /// Puts a target at a global position, or makes it follow a [Node2D]. It can also be a list: an
    /// [Array] of nodes, or the name of a group. They are read again in each frame.
    #[func]
    fn set_target(&mut self, name: GString, target: Variant) -> bool {
        let name = name.to_string();
        let target = Target::new(&target);
        let is_valid = self.attempt(|player| {
            player
                .effect()
                .check_cue(&arcspark::Cue::at([0.0; 2]).targets(&[(&name, [0.0; 2])]))?;
            Ok(target.as_ref().map(drop).map_err(String::clone)?)
        });
        self.targets.extend(target.ok().map(|target| (name, target)));
        is_valid
    }

    /// Starts the emitters that wait for this signal of the preset, and ends those that last until it.
    #[func]
    fn send_signal(&mut self, name: GString) -> bool {
        self.start(Clock::Running);
        self.attempt(|player| Ok(player.signal(&name.to_string())?))
    }

    /// Plays one more cycle at a global position. A node that has not been played only answers
    /// triggers.
    #[func]
    fn trigger(&mut self, position: Vector2) -> bool {
        self.trigger_with(position, VarDictionary::new().upcast_any_dictionary())
    }

    /// A [method trigger] with its own `text`, `tint`, `rotation`, `scale`, `targets` or `parameters`.
    #[func]
    fn trigger_with(&mut self, position: Vector2, options: AnyDictionary) -> bool {
        if self.clock == Clock::Unstarted && !self.autoplay {
            self.stop();
        }
        self.start(Clock::Running);
        self.attempt(|player| cue::trigger(player, position, &options))
    }

    /// How many particles triggers may have at once. The default is 1,000,000.
    #[func]
    fn set_trigger_budget(&mut self, particles: u32) {
        self.change(|player| player.set_trigger_budget(particles as usize));
    }

    /// Turns one emitter off or on.
    #[func]
    fn set_emitter_enabled(&mut self, name: GString, enabled: bool) -> bool {
        self.attempt(|player| Ok(player.set_emitter_enabled(&name.to_string(), enabled)?))
    }

    /// Replaces what colliding particles hit. Each is a [Rect2], a line through the points of a
    /// [PackedVector2Array], or a circle as `Vector3(x, y, radius)`.
    #[func]
    fn set_obstacles(&mut self, obstacles: AnyArray) -> bool {
        self.attempt(|player| {
            let mut list = Vec::new();
            obstacles
                .iter_shared()
                .try_for_each(|shape| values::add_obstacle(&shape, &mut list))?;
            player.set_obstacles(&list);
            Ok(())
        })
    }

    /// Kills the particle of this `id`. Returns true once for each hit, even if it died in this frame.
    #[func]
    fn kill(&mut self, id: i64) -> bool {
        self.change(|player| player.kill(id.cast_unsigned())).unwrap_or(false)
    }

    /// The particles that touched a circle in the last frame, or physics step if you ask in one. Each
    /// has the keys of [method get_particles], and `contact`. With names, it tests only those emitters.
    #[func]
    fn get_hits_in_circle(
        &mut self,
        center: Vector2,
        radius: f32,
        #[opt(default = &PackedStringArray::new())] emitters: PackedStringArray,
    ) -> Array<VarDictionary> {
        self.hits(Area::Circle { center: values::point(center), radius }, &emitters)
    }

    /// As [method get_hits_in_circle], for a rectangle.
    #[func]
    fn get_hits_in_rect(
        &mut self,
        rect: Rect2,
        #[opt(default = &PackedStringArray::new())] emitters: PackedStringArray,
    ) -> Array<VarDictionary> {
        self.hits(values::rectangle(rect), &emitters)
    }

    /// The live particles. Each has `id`, `emitter`, `index`, `age`, `position`, `velocity`, `size`,
    /// `radius`, `rotation` and `color`.
    #[func]
    fn get_particles(&mut self) -> Array<VarDictionary> {
        let Some(player) = self.shown() else { return Array::new() };
        let effect = player.effect().clone();
        player.particles().iter().map(|particle| values::particle(particle, &effect)).collect()
    }

    /// How many particles are alive.
    #[func]
    fn get_live_count(&mut self) -> i64 {
        self.shown().map_or(0, |player| player.live_count() as i64)
    }

    /// The global box around all that it draws.
    #[func]
    fn get_bounds(&mut self) -> Rect2 {
        self.shown().and_then(Player::bounds).map_or(Rect2::default(), |bounds| {
            Rect2::from_position_end(
                Vector2::from_array(bounds.min),
                Vector2::from_array(bounds.max),
            )
        })
    }

    /// Seconds since the start. It runs on from cycle to cycle.
    #[func]
    fn get_time(&self) -> f64 {
        self.player.as_ref().map_or(0.0, Player::time)
    }

    /// Whether it has been started, and is neither paused nor finished.
    #[func]
    fn is_playing(&self) -> bool {
        self.clock == Clock::Running && !self.is_finished()
    }

    /// Whether nothing is left to see, and nothing will be born until a script makes a call.
    #[func]
    fn is_idle(&self) -> bool {
        self.player.as_ref().is_none_or(Player::is_idle)
    }

    /// Whether it is idle, and waits neither for a signal nor to be turned on.
    #[func]
    pub(super) fn is_finished(&self) -> bool {
        self.player.as_ref().is_none_or(Player::is_finished)
    }

    /// Whether events were lost, because one step had more than 1,000,000.
    #[func]
    fn has_dropped_events(&self) -> bool {
        self.player.as_ref().is_some_and(Player::has_dropped_events)
    }
}

impl ArcsparkPlayer2D {
    pub(super) fn start(&mut self, clock: Clock) {
        if self.clock == Clock::Unstarted {
            self.clock = clock;
        }
    }

    fn rewind(&mut self, call: impl FnOnce(&mut Player)) {
        let emitting = self.emitting;
        self.start(Clock::Paused);
        self.has_finished = false;
        self.interpolation.reset();
        self.change(|player| {
            call(player);
            player.set_emitting(emitting);
        });
    }

    /// Logs a refusal as an error of this node, and returns whether there was none.
    pub(super) fn attempt(&mut self, call: impl FnOnce(&mut Player) -> Outcome) -> bool {
        let outcome = self.change(call).unwrap_or_else(|| Err("it has no effect".into()));
        outcome.inspect_err(|cause| godot_error!("{}: {cause}", self.base().get_name())).is_ok()
    }

    fn shown(&mut self) -> Option<&mut Player> {
        self.follow();
        self.player.as_mut().filter(|_| self.clock != Clock::Unstarted)
    }

    fn hits(&mut self, area: Area, emitters: &PackedStringArray) -> Array<VarDictionary> {
        self.follow();
        let Some(player) = self.player.as_mut().filter(|_| self.clock != Clock::Unstarted) else {
            return Array::new();
        };
        self.physics_hits.before_test(player);
        let effect = player.effect().clone();
        let hits = |names: Option<&[&str]>| {
            let found = player.contacts(area, names);
            found.map(|found| found.iter().map(|contact| values::hit(contact, &effect)).collect())
        };
        match values::with_names(emitters, hits) {
            Ok(hits) => hits,
            Err(cause) => {
                godot_error!("{}: {cause}", self.base().get_name());
                Array::new()
            }
        }
    }
}
