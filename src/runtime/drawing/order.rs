//! An emitter's particles in draw order, for those that are more than one instance each.

use super::{Instance, Vertex};
use crate::effect::Sprite;
use crate::math::{Vec2, sort};
use crate::runtime::motion::View;
use crate::simd::Mask;

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub sprite: Instance,
    pub block: usize,
    pub lane: usize,
    id: u64,
    /// The particle's own position, and its effect's y axis. Only sorting and squashing need them.
    position: Vec2,
    down: Vec2,
}

impl Placed {
    pub fn squash(&self, amount: f32, vertices: &mut [Vertex]) {
        for vertex in vertices.iter_mut().take_while(|_| amount > 0.0) {
            let at = Vec2::from(vertex.position);
            vertex.position =
                (at - self.down * ((at - self.position).dot(self.down) * amount)).into();
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct DrawOrder(pub Vec<Placed>);

impl DrawOrder {
    /// `sprites` are those of the lanes in `shown`.
    pub fn add(&mut self, (block, view): (usize, &View<'_>), shown: Mask, sprites: &[Instance]) {
        let settings = &view.emitter.look.sprite;
        let now = view.now();
        let in_world = (settings.sort_by_y || settings.squash > 0.0).then(|| {
            let poses = view.poses(&now);
            (poses.points(&view.position(&now)), poses.degrees)
        });
        self.0.extend(shown.iter().zip(sprites).map(|(lane, &sprite)| {
            let (position, down) =
                in_world.as_ref().map_or((Vec2::ZERO, Vec2::ZERO), |(points, degrees)| {
                    (points.get(lane), Vec2::toward(degrees[lane]).perpendicular())
                });
            Placed { sprite, block, lane, id: view.block.id[lane], position, down }
        }));
    }

    pub fn sort(&mut self, sprite: &Sprite) {
        if sprite.sort_by_y {
            sort::unstable(&mut self.0, |a, b| {
                a.position.y.total_cmp(&b.position.y).then(a.id.cmp(&b.id))
            });
        } else if sprite.newest_behind {
            self.0.reverse();
        }
    }
}
