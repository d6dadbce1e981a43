//! Draws the node, unless it is off screen.

use super::{ArcsparkPlayer2D, Clock};
use crate::drawing::{Moment, Placement, visible_part};
use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;

/// A camera that moves by less than this share of its view in a frame makes no node look again.
const MARGIN: f32 = 1.0 / 16.0;

impl ArcsparkPlayer2D {
    pub(super) fn show(&mut self, moment: Moment) {
        self.follow();
        let node = self.base().clone();
        let shown = self.player.as_mut().filter(|_| self.clock != Clock::Unstarted);
        let Some((player, pages)) = shown.zip(self.pages.as_ref()) else {
            self.layers.hide_from(0);
            return self.set_missed(None);
        };
        let repeated_from = self.parallax.is_some().then_some(self.followed.origin);
        let is_known = repeated_from.is_none() && !Engine::singleton().is_editor_hint();
        let visible = is_known.then(|| visible_part(&node, moment)).filter(|it| it.is_finite());
        let visible = visible.map(|part| part.grow(MARGIN * part.size.x.max(part.size.y)));
        let is_on_screen =
            self.layers.show(&node, player, pages, Placement { visible, repeated_from });
        self.set_missed(visible.filter(|_| !is_on_screen));
    }

    /// A camera can move after the nodes have drawn, and while they are paused.
    pub(super) fn show_if_seen(&mut self) {
        let node = self.base().clone();
        let Some(missed) = self.missed.filter(|_| node.is_inside_tree()) else { return };
        if !missed.encloses(visible_part(&node, Moment::FrameIsDrawn)) {
            self.show(Moment::FrameIsDrawn);
        }
    }

    fn set_missed(&mut self, missed: Option<Rect2>) {
        if std::mem::replace(&mut self.missed, missed).is_some() != missed.is_some() {
            let mut server = RenderingServer::singleton();
            let call = self.base().callable("_look_again");
            if missed.is_some() {
                server.connect("frame_pre_draw", &call);
            } else {
                server.disconnect("frame_pre_draw", &call);
            }
        }
    }
}
