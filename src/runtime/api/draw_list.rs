//! One frame of many players, in a few draw calls.

use super::{Effect, Player};
use crate::math::Aabb;
use crate::runtime::drawing::{Batches, Commands, may_be_seen, textures_of};
use crate::runtime::{Batch, Bounds, DrawCommand, DrawSettings, Instance, Page, Vertex};

/// The triangles of many players, with their textures together on a few pages.
///
/// Keep one for the whole game. In each frame, clear it, add the players from back to front, and draw
/// its commands. To draw something of your own between two players, draw and clear it there.
///
/// ```
/// let [fire, smoke] = [arcspark::load("presets/fire.ron")?, arcspark::load("presets/smoke.ron")?];
/// let mut list = arcspark::DrawList::new();
/// list.prepare([&fire, &smoke]);
///
/// list.clear();
/// for player in &mut [fire.play(), smoke.play(), fire.play()] {
///     player.advance(1.0);
///     list.add(player, &arcspark::DrawSettings::default());
/// }
/// assert_eq!((list.commands().len(), list.pages().len()), (1, 1));
/// # Ok::<(), arcspark::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct DrawList {
    commands: Commands,
    /// All players are worked out in this one, which so stays in the cache.
    batches: Batches,
}

impl DrawList {
    /// A list that gives everything as triangles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an emitter of 1,000 sprites or more a command of its own, with instances.
    #[must_use]
    pub fn with_instancing(mut self) -> Self {
        self.commands.has_instancing = true;
        self
    }

    /// Gives added light commands of its own, for an engine whose lamps must not act on it.
    #[must_use]
    pub fn with_light_apart(mut self) -> Self {
        self.commands.keeps_light_apart = true;
        self
    }

    /// The longest side of a texture that the device can load. A larger image is scaled down.
    /// By default, a shared page has up to 4,096 pixels a side, and a large image keeps its size.
    #[must_use]
    pub fn with_max_texture_side(mut self, pixels: u32) -> Self {
        self.commands.atlas.max_side = pixels.max(1);
        self
    }

    /// Puts the textures of effects on the pages now, so that you can upload them while the game
    /// loads. Otherwise that happens when an effect is first drawn. One call for many packs best.
    pub fn prepare<'a>(&mut self, effects: impl IntoIterator<Item = &'a Effect>) {
        let textures = effects.into_iter().flat_map(|effect| textures_of(&effect.0));
        self.commands.add_textures(textures.collect());
    }

    /// Removes the commands. The pages stay, but for those that no effect needs any more.
    pub fn clear(&mut self) {
        self.commands.clear();
    }

    /// Adds a player in front of the others. Returns false if it was left out for being off screen.
    pub fn add(&mut self, player: &mut Player, settings: &DrawSettings) -> bool {
        player.preview();
        let origin = player.world.scene.pose.position;
        let is_seen = if settings.shows(Aabb { min: origin, max: origin }) {
            Some(true)
        } else {
            may_be_seen(&player.effect().0, &player.world, &|area| settings.shows(area))
        };
        if is_seen == Some(false) {
            return false;
        }
        let (effect, batches) = player.batches_in(&mut self.batches);
        if is_seen.is_none() {
            let bounds = Bounds::around(batches.iter(effect));
            if !bounds.is_some_and(|bounds| settings.shows(bounds.aabb())) {
                return false;
            }
        }
        for batch in batches.iter(effect) {
            self.commands.add(effect, &batch, settings);
        }
        true
    }

    pub(crate) fn add_batch(&mut self, effect: &Effect, batch: &Batch<'_>) {
        self.commands.add(&effect.0, batch, &DrawSettings::default());
    }

    /// What to draw, back to front.
    pub fn commands(&self) -> &[DrawCommand] {
        &self.commands.list
    }

    /// Three to a triangle, of either winding, with premultiplied colors.
    pub fn vertices(&self) -> &[Vertex] {
        self.commands.vertices.all()
    }

    /// The sprites of large emitters, with straight alpha.
    pub fn instances(&self) -> &[Instance] {
        &self.commands.instances
    }

    /// The textures. Free your upload of a page that is no longer among them.
    pub fn pages(&self) -> &[Page] {
        &self.commands.atlas.pages
    }
}
