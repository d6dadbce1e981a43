//! Scenes that ride particles.

use super::ArcsparkPlayer2D;
use super::targets::RIDER_ID;
use arcspark::Particle;
use godot::prelude::*;
use std::collections::{HashMap, HashSet};

/// Those of one emitter, by their particles' ids.
pub struct Riders {
    scene: Gd<PackedScene>,
    nodes: HashMap<u64, Gd<Node2D>>,
}

fn is_gone(node: &Gd<Node2D>) -> bool {
    !node.is_instance_valid() || node.is_queued_for_deletion()
}

impl Riders {
    pub fn new(scene: Gd<PackedScene>) -> Self {
        Self { scene, nodes: HashMap::new() }
    }

    /// Forgets the nodes that the game has freed, and gives their particles.
    pub fn take_gone(&mut self) -> Vec<u64> {
        let mut gone: Vec<u64> =
            self.nodes.extract_if(|_, node| is_gone(node)).map(|(id, _)| id).collect();
        gone.sort_unstable();
        gone
    }

    /// Returns the new nodes, which have yet to join the tree.
    pub fn follow(&mut self, particles: &[Particle], owner: &Gd<Node2D>) -> Vec<Gd<Node2D>> {
        let live: HashSet<u64> = particles.iter().map(|particle| particle.id).collect();
        for (_, mut node) in
            self.nodes.extract_if(|id, _| !live.contains(id)).filter(|it| !is_gone(&it.1))
        {
            node.queue_free();
        }
        let pose = if owner.is_inside_tree() {
            owner.get_global_transform()
        } else {
            owner.get_transform()
        };
        let mut new = Vec::new();
        for particle in particles.iter().filter(|_| pose.determinant() != 0.0) {
            if !self.nodes.contains_key(&particle.id)
                && let Some(mut node) = self.scene.try_instantiate_as::<Node2D>()
            {
                node.set_meta(
                    RIDER_ID,
                    &(particle.id.cast_signed() ^ owner.instance_id().to_i64()).to_variant(),
                );
                new.push(node.clone());
                self.nodes.insert(particle.id, node);
            }
            if let Some(node) = self.nodes.get_mut(&particle.id).filter(|node| !is_gone(node)) {
                let place = Vector2::from_array(particle.position);
                let seat = pose.affine_inverse()
                    * Transform2D::from_angle_origin(particle.rotation.to_radians(), place);
                node.set_position(seat.origin);
                node.set_rotation(seat.rotation());
            }
        }
        new
    }
}

impl ArcsparkPlayer2D {
    pub(super) fn kill_unridden(&mut self) {
        let Some(player) = &mut self.player else { return };
        for id in self.riders.values_mut().flat_map(Riders::take_gone) {
            player.kill(id);
        }
    }

    pub(super) fn seat_riders(&mut self) {
        if self.riders.is_empty() {
            return;
        }
        let owner = self.base().clone();
        let mut new = Vec::new();
        let Some(player) = &mut self.player else { return };
        for (emitter, riders) in &mut self.riders {
            new.extend(riders.follow(player.particles_of(emitter).unwrap_or_default(), &owner));
        }
        // Their scripts may call this node as they become ready.
        for node in new {
            self.base_mut().add_child(&node);
        }
    }
}
