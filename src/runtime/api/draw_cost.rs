//! What an effect asks of a graphics card.

use super::survey::Survey;
use super::{DrawList, Effect};
use crate::math::Vec2;
use crate::runtime::Batch;

/// The pixels of one screen.
const SCREEN: f32 = 1920.0 * 1080.0;
/// An effect is looked at so often, unless that takes more than so many steps of particles.
const MAX_LOOKS: f64 = 120.0;
const MAX_STEPS: f64 = 2e7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawCost {
    /// In a [`DrawList`] of its own.
    pub calls: usize,
    /// Its pages, with their mip levels.
    pub megabytes: f32,
    /// The area of all its triangles, at a scale of 1.
    pub screens: f32,
}

impl DrawCost {
    pub fn of<'a>(effect: &Effect, batches: impl Iterator<Item = Batch<'a>>) -> Self {
        let mut list = DrawList::new();
        let mut area = 0.0;
        list.prepare([effect]);
        for batch in batches {
            let sprites = batch.instances().iter().map(|it| (it.size[0] * it.size[1]).abs());
            let triangles = batch.mesh().as_chunks::<3>().0.iter().map(|corners| {
                let [a, b, c] = corners.map(|corner| Vec2::from(corner.position));
                (b - a).cross(c - a).abs() / 2.0
            });
            area += sprites.chain(triangles).map(f64::from).sum::<f64>();
            // One sprite or triangle needs the same call as all of them.
            let shown = batch.instances().iter().position(|sprite| sprite.color[3] > 0);
            let triangles = usize::from(!batch.mesh().is_empty());
            list.add_batch(effect, &batch.first(shown.map_or(0, |first| first + 1), triangles));
        }
        let pixels = list.pages().iter().map(|page| page.size()[0] as f32 * page.size()[1] as f32);
        let megabytes = pixels.fold(0.0, |sum, page| sum + page) * 4.0 * (4.0 / 3.0) / 1e6;
        Self { calls: list.commands().len(), megabytes, screens: area as f32 / SCREEN }
    }
}

impl Effect {
    /// The highest of each figure over its whole play, and whether its pixel art passes the limit.
    pub(crate) fn highest_draw_cost(&self, survey: &Survey) -> (DrawCost, bool) {
        let looks = (MAX_STEPS / self.seek_steps().max(1.0)).min(MAX_LOOKS) as u32;
        let end = survey.end.unwrap_or(self.horizon());
        let times = (0..looks).map(|n| end.scaled(f64::from(n) / f64::from(looks)));
        let mut player = self.play();
        let mut highest = DrawCost::default();
        let mut is_too_large = false;
        for time in times.chain([survey.peak_time]) {
            player.seek_with_every_emitter(time);
            let cost = DrawCost::of(self, player.batches());
            highest.calls = highest.calls.max(cost.calls);
            highest.megabytes = highest.megabytes.max(cost.megabytes);
            highest.screens = highest.screens.max(cost.screens);
            is_too_large |= player.is_too_large_for_pixel_art();
            // Each such look is slow, and one tells enough.
            if is_too_large {
                break;
            }
        }
        (highest, is_too_large)
    }
}
