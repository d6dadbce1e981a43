//! The node. This file has its properties and its life in the scene tree.

mod calls;
mod cue;
mod following;
mod inspector;
mod physics_hits;
mod riders;
mod shots;
mod showing;
mod targets;

use crate::drawing::{EffectPages, Layers, Moment};
use crate::effect::ArcsparkEffect;
use crate::values;
use arcspark::{ParameterValue, Player};
use following::{Interpolation, Parallax};
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use physics_hits::PhysicsHits;
use std::collections::BTreeMap;
use targets::Target;

#[derive(Clone, Copy, Default, PartialEq)]
enum Clock {
    /// Nothing has been played, so nothing is shown.
    #[default]
    Unstarted,
    Paused,
    /// Paused, and a script calls `advance`.
    ByHand,
    Running,
}

/// The values are those of Godot's own nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum ProcessCallback {
    Physics = 0,
    #[default]
    Idle = 1,
}

/// Plays an [ArcsparkEffect]. Every position that it takes or gives is global.
#[derive(GodotClass)]
#[class(base = Node2D, init, tool)]
pub struct ArcsparkPlayer2D {
    base: Base<Node2D>,
    /// The preset to play. Another one takes over at the same time.
    #[export]
    #[var(set)]
    effect: Option<Gd<ArcsparkEffect>>,
    /// Whether it plays as soon as it is ready, also in the editor.
    #[export]
    #[var(set)]
    #[init(val = true)]
    autoplay: bool,
    /// Turns the emission off and on. Off ends endless particles, and on brings them back.
    #[export]
    #[var(set)]
    #[init(val = true)]
    emitting: bool,
    /// How fast it plays.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// Whether it plays on in each frame, or in each physics step.
    #[export]
    #[var(set)]
    process_callback: ProcessCallback,
    /// Whether gravity stays down when the node turns.
    #[export]
    world_gravity: bool,
    /// Whether the node frees itself when it has finished.
    #[export]
    free_when_finished: bool,

    player: Option<Player>,
    /// Of the effect that the player has.
    revision: Option<u64>,
    clock: Clock,
    has_finished: bool,
    parameters: BTreeMap<String, ParameterValue>,
    targets: BTreeMap<String, Target>,
    riders: BTreeMap<String, riders::Riders>,
    /// What the player was last told.
    followed: Transform2D,
    interpolation: Interpolation,
    parallax: Option<Parallax>,
    physics_hits: PhysicsHits,
    layers: Layers,
    pages: Option<EffectPages>,
    /// The part of the canvas in which it had nothing to show, while it is off screen.
    missed: Option<Rect2>,
}

#[godot_api]
impl ArcsparkPlayer2D {
    /// A value of [member process_callback].
    #[constant]
    const PROCESS_PHYSICS: i64 = ProcessCallback::Physics as i64;
    /// A value of [member process_callback].
    #[constant]
    const PROCESS_IDLE: i64 = ProcessCallback::Idle as i64;

    /// Nothing is left to see, and nothing more will be born. A loop finishes after [method stop].
    #[signal]
    fn finished();

    /// A marker of the preset. The event is as for [signal particle_event], and also has `name`,
    /// `shake` and `hit_stop`.
    #[signal]
    fn marker(event: VarDictionary);

    /// A particle's birth, collision, arrival, marker or death. The event has `kind`, `emitter`, `id`,
    /// `time`, `position` and `cancelled`. An arrival at one of a list also has that node as `target`.
    #[signal]
    fn particle_event(event: VarDictionary);

    /// Plays one cycle of an effect at a global position, in a new child of `parent`, which then
    /// frees itself. Each call looks a little different.
    #[func]
    fn play_once(
        effect: Option<Gd<ArcsparkEffect>>,
        parent: Option<Gd<Node>>,
        position: Vector2,
    ) -> Gd<Self> {
        let mut node = Self::new_alloc();
        let (Some(effect), Some(mut parent)) = (effect, parent) else {
            godot_error!("play_once needs an effect and a parent, and was given null");
            node.queue_free();
            return node;
        };
        {
            let mut this = node.bind_mut();
            this.free_when_finished = true;
            this.set_effect(Some(effect));
            this.restart_with_seed(godot::global::randi());
            this.change(Player::stop_after_cycle);
        }
        let parent_item = parent.clone().try_cast::<godot::classes::CanvasItem>().ok();
        let local = parent_item.map(|item| item.get_global_transform().affine_inverse() * position);
        node.set_position(local.unwrap_or(position));
        parent.add_child(&node);
        node
    }

    /// Thins out the births of every effect evenly, from now on. It runs from 0 to 1, and the default
    /// is 1. It spares emitters that are essential, have a hitbox, or have only a few particles.
    #[func]
    fn set_quality(quality: f32) {
        arcspark::set_quality(quality);
    }

    /// What [method set_quality] has set.
    #[func]
    fn get_quality() -> f32 {
        arcspark::quality()
    }

    #[func]
    fn _look_again(&mut self) {
        self.show_if_seen();
    }

    #[func]
    fn set_effect(&mut self, effect: Option<Gd<ArcsparkEffect>>) {
        if effect.is_none() {
            self.player = None;
            self.pages = None;
        }
        self.effect = effect;
        self.revision = None;
        self.take_latest_effect();
        self.base_mut().queue_redraw();
    }

    #[func]
    fn set_process_callback(&mut self, callback: ProcessCallback) {
        self.process_callback = callback;
        self.base_mut().set_physics_process_internal(callback == ProcessCallback::Physics);
    }

    #[func]
    fn set_autoplay(&mut self, autoplay: bool) {
        self.autoplay = autoplay;
        if Engine::singleton().is_editor_hint() {
            self.restart();
            self.clock = if autoplay { Clock::Running } else { Clock::Unstarted };
        }
    }

    #[func]
    fn set_emitting(&mut self, emitting: bool) {
        self.emitting = emitting;
        self.change(|player| player.set_emitting(emitting));
    }
}

// Notifications reach the node even if its script has a `_process` or `_draw` of its own.
#[godot_api]
impl INode2D for ArcsparkPlayer2D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                self.base_mut().set_process_internal(true);
                self.base_mut().set_notify_transform(true);
                self.parallax = Parallax::above(&self.base().clone());
                self.teleport();
            }
            Notification::EXIT_TREE => self.parallax = None,
            Notification::READY if self.autoplay => self.clock = Clock::Running,
            Notification::INTERNAL_PROCESS if self.process_callback == ProcessCallback::Idle => {
                self.run_frame(self.base().get_process_delta_time());
            }
            Notification::INTERNAL_PHYSICS_PROCESS => {
                self.run_frame(self.base().get_physics_process_delta_time());
            }
            Notification::PAUSED | Notification::UNPAUSED => self.hold(),
            Notification::RESET_PHYSICS_INTERPOLATION => self.teleport(),
            Notification::TRANSFORM_CHANGED
                if self.base().get_global_transform() != self.followed =>
            {
                self.base_mut().queue_redraw();
            }
            Notification::DRAW => self.show(Moment::NodesDraw),
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.preset_properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.preset_property(&property.to_string())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_preset_property(&property.to_string(), &value)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.preset_default(&property.to_string())
    }
}

impl ArcsparkPlayer2D {
    fn take_latest_effect(&mut self) {
        {
            let mut resource = self.effect.as_mut().map(Gd::bind_mut);
            let Some((effect, pages, revision)) = resource.as_mut().and_then(|held| held.latest())
            else {
                return;
            };
            let player = match &mut self.player {
                Some(_) if Some(revision) == self.revision => return,
                Some(player) => {
                    player.set_effect(effect);
                    player
                }
                None => {
                    let player = self.player.insert(effect.play());
                    player.set_emitting(self.emitting);
                    player
                }
            };
            self.revision = Some(revision);
            self.pages = Some(pages.clone());
            // The node keeps values that this effect does not have, for one that does.
            for (name, value) in self.parameters.iter() {
                _ = player.set_parameter(name, *value);
            }
        }
        self.base_mut().notify_property_list_changed();
    }

    /// Tells the player where the node and its targets are now.
    fn follow(&mut self) {
        let mut node = self.base().clone();
        let Some(player) = &mut self.player else { return };
        let mut transform =
            if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() };
        if let Some(parallax) = &mut self.parallax {
            let offset = parallax.take_move();
            if offset != Vector2::ZERO {
                player.shift_world(values::point(offset));
            }
        } else if self.process_callback == ProcessCallback::Idle
            && node.is_physics_interpolated_and_enabled()
        {
            transform = self.interpolation.pose(transform);
        }
        self.followed = transform;
        let [x_axis, y_axis, origin] =
            [transform.a, transform.b, transform.origin].map(values::point);
        player.set_transform(x_axis, y_axis, origin);
        player.set_world_gravity(self.world_gravity);
        let Color { r, g, b, a } = node.get_self_modulate();
        player.set_tint([r, g, b, a]);
        player.record_events(
            node.has_connections("particle_event") || node.has_connections("marker"),
        );
        for (name, target) in &self.targets {
            target.tell(player, name, node.upcast_mut());
        }
    }

    /// Gives the player, brought up to date, to a call that may change what is drawn.
    fn change<T>(&mut self, call: impl FnOnce(&mut Player) -> T) -> Option<T> {
        self.follow();
        self.base_mut().queue_redraw();
        self.player.as_mut().map(call)
    }

    fn run_frame(&mut self, seconds: f64) {
        self.take_latest_effect();
        match self.clock {
            Clock::Unstarted => {}
            Clock::Paused => self.hold(),
            // Its targets and its tint can still change.
            Clock::ByHand => self.base_mut().queue_redraw(),
            Clock::Running => self.step(seconds * self.speed_scale),
        }
    }

    /// A frame in which no time passes.
    fn hold(&mut self) {
        self.kill_unridden();
        self.change(|player| player.advance(0.0));
        self.seat_riders();
        if let Some(player) = &mut self.player {
            self.physics_hits.before_advance(player);
        }
    }

    fn step(&mut self, seconds: f64) {
        self.follow();
        self.kill_unridden();
        let Some(player) = &mut self.player else { return };
        self.physics_hits.before_advance(player);
        player.advance(seconds);
        // The editor has no game to wait for.
        let is_finished = if Engine::singleton().is_editor_hint() {
            player.is_idle()
        } else {
            player.is_finished()
        };
        let effect = player.effect().clone();
        let events: Vec<_> = player.drain_events().collect();
        let had_finished = std::mem::replace(&mut self.has_finished, is_finished);
        if !(is_finished && had_finished) {
            self.base_mut().queue_redraw();
        }
        for event in &events {
            let mut values = values::event(event, &effect);
            let owner = self.base().clone();
            let reached =
                |id| self.targets.values().find_map(|list| list.member(id, owner.upcast_ref()));
            if let Some(node) = event.target.and_then(reached) {
                values.set("target", &node);
            }
            self.base_mut().emit_signal("particle_event", vslice![values]);
            if event.marker.is_some() {
                self.base_mut().emit_signal("marker", vslice![values]);
            }
        }
        self.seat_riders();
        if is_finished && !had_finished {
            self.finish();
        }
    }

    fn finish(&mut self) {
        if Engine::singleton().is_editor_hint() {
            return self.restart();
        }
        self.base_mut().emit_signal("finished", &[]);
        // What heard the signal may have started it again.
        if self.free_when_finished && self.is_finished() {
            self.base_mut().queue_free();
        }
    }
}
