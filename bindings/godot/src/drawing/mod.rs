//! Batches as canvas items under the node's own, so that Godot orders, hides and tints them.

mod layer;
mod shared;

pub use shared::free_shared;

use arcspark::Batch;
use godot::prelude::*;
use layer::Layer;

#[derive(Default)]
pub struct Layers(Vec<Layer>);

impl Layers {
    /// `repeated_from` is the node's place, if a parallax layer may draw it in other places too.
    pub fn show<'a>(
        &mut self,
        node: &Gd<Node2D>,
        repeated_from: Option<Vector2>,
        batches: impl Iterator<Item = Batch<'a>>,
    ) {
        let mut used = 0;
        for batch in batches {
            if used == self.0.len() {
                self.0.push(Layer::new(node, used));
            }
            self.0[used].show(node, repeated_from, &batch);
            used += 1;
        }
        self.0[used..].iter_mut().for_each(Layer::hide);
    }
}
