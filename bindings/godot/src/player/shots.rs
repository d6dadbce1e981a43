//! What a shooter's script calls. The comments are Godot's own help for the node.

use super::riders::Riders;
use super::{ArcsparkPlayer2D, Clock};
use crate::values;
use arcspark::{Player, TriggerId};
use godot::prelude::*;

/// All that an [ArcsparkPlayer2D] had played at one moment. It lives in memory, and cannot be saved.
#[derive(GodotClass)]
#[class(base = RefCounted, init)]
pub struct ArcsparkSnapshot {
    player: Option<Player>,
    revision: Option<u64>,
}

#[godot_api(secondary)]
impl ArcsparkPlayer2D {
    /// Instances a scene for each of an emitter's particles, in place of its sprite, and moves it.
    /// Freeing the node kills its particle, and the other way round. With `null`, it ends that.
    #[func]
    fn set_rider(&mut self, emitter: GString, scene: Option<Gd<PackedScene>>) -> bool {
        let emitter = emitter.to_string();
        let owner = self.base().clone();
        let is_known = self.attempt(|player| {
            let root = scene.as_ref().and_then(|scene| scene.instantiate());
            let is_2d = root.as_ref().is_none_or(|root| root.is_class("Node2D"));
            if let Some(root) = root {
                root.free();
            }
            if !is_2d {
                return Err("a rider's scene must have a Node2D at its root".into());
            }
            Ok(player.set_sprites_hidden(&emitter, scene.is_some())?)
        });
        if let Some(mut old) = self.riders.remove(&emitter) {
            old.follow(&[], &owner);
        }
        self.riders.extend(scene.filter(|_| is_known).map(|scene| (emitter, Riders::new(scene))));
        is_known
    }

    /// The handle of the last trigger that was played, or 0.
    #[func]
    fn get_last_trigger(&self) -> u32 {
        self.player.as_ref().and_then(Player::last_trigger).map_or(0, |id| id.0)
    }

    /// Moves one trigger to a global position. Returns false if it is over.
    #[func]
    fn move_trigger(&mut self, trigger: u32, position: Vector2) -> bool {
        self.change(|player| player.move_trigger(TriggerId(trigger), values::point(position)))
            == Some(true)
    }

    /// Gives one trigger its own place for a target. Returns false if it is over.
    #[func]
    fn set_trigger_target(&mut self, trigger: u32, name: GString, position: Vector2) -> bool {
        let mut is_playing = false;
        self.attempt(|player| {
            is_playing = player.set_trigger_target(
                TriggerId(trigger),
                &name.to_string(),
                values::point(position),
            )?;
            Ok(())
        });
        is_playing
    }

    /// Stops one trigger from emitting. Returns false if it is over.
    #[func]
    fn stop_trigger(&mut self, trigger: u32) -> bool {
        self.change(|player| player.stop_trigger(TriggerId(trigger))) == Some(true)
    }

    /// Sets an area that bullets die on leaving: a [Rect2], a circle as `Vector3(x, y, radius)`, or
    /// `null`. Without names, the bullets are the emitters that have a hitbox.
    #[func]
    fn set_region(
        &mut self,
        region: Variant,
        #[opt(default = &PackedStringArray::new())] emitters: PackedStringArray,
    ) -> bool {
        self.attempt(|player| {
            let region = values::area(&region)?;
            Ok(values::with_names(&emitters, |names| player.set_region(region, names))?)
        })
    }

    /// Ends the bullets in an area, or all of them with `null`, and returns their number.
    /// The values are as for [method set_region].
    #[func]
    fn cancel(
        &mut self,
        area: Variant,
        #[opt(default = &PackedStringArray::new())] emitters: PackedStringArray,
    ) -> i64 {
        let mut count = 0;
        self.attempt(|player| {
            let area = values::area(&area)?;
            count = values::with_names(&emitters, |names| player.cancel(area, names))?;
            Ok(())
        });
        count as i64
    }

    /// All that it has played so far, for [method restore].
    #[func]
    fn snapshot(&mut self) -> Gd<ArcsparkSnapshot> {
        let snapshot = ArcsparkSnapshot::new_gd();
        self.snapshot_into(snapshot.clone());
        snapshot
    }

    /// As [method snapshot], in the memory of an old one.
    #[func]
    fn snapshot_into(&mut self, mut snapshot: Gd<ArcsparkSnapshot>) {
        self.follow();
        self.kill_unridden();
        let mut snapshot = snapshot.bind_mut();
        snapshot.player.clone_from(&self.player);
        snapshot.revision = self.revision;
    }

    /// Goes back to a snapshot of this effect. Riders come and go with their particles.
    #[func]
    fn restore(&mut self, snapshot: Gd<ArcsparkSnapshot>) {
        let snapshot = snapshot.bind();
        let (Some(player), Some(saved)) = (&mut self.player, &snapshot.player) else {
            return godot_error!("restore needs an effect, and a snapshot that has been taken");
        };
        let effect = player.effect().clone();
        player.clone_from(saved);
        if snapshot.revision != self.revision {
            player.set_effect(&effect);
        }
        for (emitter, riders) in &mut self.riders {
            _ = player.set_sprites_hidden(emitter, true);
            riders.take_gone();
        }
        self.has_finished &= player.is_finished();
        self.start(Clock::Paused);
        self.interpolation.reset();
        self.seat_riders();
        self.base_mut().queue_redraw();
    }
}
