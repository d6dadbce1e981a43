//! Lets a script test hits once in each physics step, while the node plays once in each frame.

use arcspark::Player;
use godot::classes::Engine;
use godot::prelude::*;

#[derive(Default)]
pub struct PhysicsHits {
    /// The physics step after which the present sweep began. It is `None` until a script asks in one.
    began_after: Option<u64>,
}

impl PhysicsHits {
    pub fn before_test(&mut self, player: &mut Player) {
        let engine = Engine::singleton();
        if engine.is_in_physics_frame() {
            let last_step = engine.get_physics_frames().saturating_sub(1);
            self.began_after.get_or_insert(last_step);
            self.begin_after(last_step, player);
        }
    }

    pub fn before_advance(&mut self, player: &mut Player) {
        self.begin_after(Engine::singleton().get_physics_frames(), player);
    }

    fn begin_after(&mut self, step: u64, player: &mut Player) {
        if self.began_after.is_some_and(|began_after| began_after < step) {
            self.began_after = Some(step);
            player.begin_sweep();
        }
    }
}
