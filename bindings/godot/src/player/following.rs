//! Where the node is drawn, which is not always its global transform.

use godot::classes::Engine;
use godot::prelude::*;

/// Godot interpolates a 2D node only as it draws it, so we work out the same pose.
#[derive(Default)]
pub struct Interpolation {
    /// The last physics step that was seen, and the transforms before and after it.
    steps: Option<(u64, [Transform2D; 2])>,
}

impl Interpolation {
    pub fn reset(&mut self) {
        self.steps = None;
    }

    pub fn pose(&mut self, now: Transform2D) -> Transform2D {
        let engine = Engine::singleton();
        let step = engine.get_physics_frames();
        let before = match self.steps {
            None => now,
            Some((seen, [before, _])) if seen == step => before,
            Some((seen, [_, then])) => now.interpolate_with(&then, 1.0 / (step - seen) as f32),
        };
        self.steps = Some((step, [before, now]));
        if before == now {
            return now;
        }
        before.interpolate_with(&now, engine.get_physics_interpolation_fraction() as f32)
    }
}

/// A parallax layer above the node. It moves with the camera, and takes its particles along.
pub struct Parallax {
    layer: Gd<Node2D>,
    origin: Vector2,
}

impl Parallax {
    pub fn above(node: &Node) -> Option<Self> {
        let mut parents = std::iter::successors(node.get_parent(), |node| node.get_parent());
        let is_layer =
            |node: &Gd<Node>| node.is_class("Parallax2D") || node.is_class("ParallaxLayer");
        let layer: Gd<Node2D> = parents.find(is_layer)?.try_cast().ok()?;
        Some(Self { origin: layer.get_global_position(), layer })
    }

    /// How far it has moved since the last call.
    pub fn take_move(&mut self) -> Vector2 {
        let now = self.layer.get_global_position();
        now - std::mem::replace(&mut self.origin, now)
    }
}
