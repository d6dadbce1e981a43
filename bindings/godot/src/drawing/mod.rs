//! Draw commands as canvas items under the node's own, so that Godot orders, hides and tints them.

mod canvas;
mod layer;
mod pages;
mod shared;

pub use canvas::{Moment, visible_part};
pub use pages::EffectPages;
pub use shared::free_shared;

use arcspark::{Bounds, DrawSettings, Player};
use godot::prelude::*;
use layer::Layer;

#[derive(Default)]
pub struct Layers(Vec<Layer>);

/// How a node is drawn.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The part of its canvas that can be seen, if that is known.
    pub visible: Option<Rect2>,
    /// The node's place, if a parallax layer may draw it in other places too.
    pub repeated_from: Option<Vector2>,
}

impl Layers {
    /// Returns false if it is off screen.
    pub fn show(
        &mut self,
        node: &Gd<Node2D>,
        player: &mut Player,
        pages: &EffectPages,
        placement: Placement,
    ) -> bool {
        let bounds =
            |rect: Rect2| Bounds { min: rect.position.to_array(), max: rect.end().to_array() };
        let settings =
            DrawSettings { visible: placement.visible.map(bounds), ..Default::default() };
        let mut pages = pages.lock();
        pages.list.clear();
        let is_on_screen = pages.list.add(player, &settings);
        pages.upload();
        for (index, command) in pages.list.commands().iter().enumerate() {
            if index == self.0.len() {
                self.0.push(Layer::new(node, index));
            }
            self.0[index].show(node, placement.repeated_from, &pages, command);
        }
        self.hide_from(pages.list.commands().len());
        is_on_screen
    }

    pub fn hide_from(&mut self, first: usize) {
        self.0[first..].iter_mut().for_each(Layer::hide);
    }
}
