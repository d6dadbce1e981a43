//! The part of a canvas that the game's viewports show.

use godot::classes::{Engine, Viewport};
use godot::prelude::*;
use std::cell::RefCell;

/// A camera can still move between the two.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Moment {
    #[default]
    NodesDraw,
    FrameIsDrawn,
}

/// What has been worked out at one moment of one frame, for each canvas.
#[derive(Default)]
struct Known {
    when: (u64, Moment),
    parts: Vec<(Rid, Rect2)>,
}

thread_local!(static KNOWN: RefCell<Known> = RefCell::default());

pub fn visible_part(node: &Gd<Node2D>, moment: Moment) -> Rect2 {
    let canvas = node.get_canvas();
    let when = (Engine::singleton().get_process_frames(), moment);
    KNOWN.with_borrow_mut(|known| {
        if std::mem::replace(&mut known.when, when) != when {
            known.parts.clear();
        }
        let found = known.parts.iter().find(|part| part.0 == canvas).map(|part| part.1);
        found.unwrap_or_else(|| known.parts.push_mut((canvas, work_out(node, canvas))).1)
    })
}

fn work_out(node: &Gd<Node2D>, canvas: Rid) -> Rect2 {
    let seen = |viewport: &Gd<Viewport>, from_canvas: Transform2D| {
        let to_canvas = (viewport.get_global_canvas_transform() * from_canvas).affine_inverse();
        to_canvas * viewport.get_visible_rect()
    };
    let own = node.get_viewport().map(|own| seen(&own, node.get_canvas_transform()));
    // A split screen or a minimap shows the same world. Godot keeps every viewport in this group.
    let all = node.get_tree().get_nodes_in_group("_viewports");
    let all = all.iter_shared().filter_map(|node| node.try_cast::<Viewport>().ok());
    let shows_canvas = |viewport: &Gd<Viewport>| {
        let world = viewport.clone().call("find_world_2d", &[]);
        !world.is_nil() && world.call("get_canvas", &[]) == canvas.to_variant()
    };
    let others = all.filter(shows_canvas).map(|it| seen(&it, it.get_canvas_transform()));
    own.into_iter().chain(others).reduce(Rect2::merge).unwrap_or_default()
}
