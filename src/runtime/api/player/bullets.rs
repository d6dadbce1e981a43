//! What a shooter does with many particles at once.

use super::Player;
use crate::Area;
use crate::runtime::UnknownName;

impl Player {
    /// Sets a part of the world, such as the camera's, that bullets die on leaving. One that is born
    /// outside may still come in. Such a death starts no sub-emitter. The default is `None`.
    ///
    /// Without names, the bullets are the emitters that have a `hitbox`. If none has, they are all
    /// that are not `endless`.
    ///
    /// # Errors
    /// If the effect has no emitter of one of the names.
    pub fn set_region(
        &mut self,
        region: Option<Area>,
        emitters: Option<&[&str]>,
    ) -> Result<(), UnknownName> {
        let is_named = emitters.map(|names| self.effect.emitters_named(names)).transpose()?;
        let scene = &mut self.world.scene;
        if region.is_none_or(Area::is_finite) {
            scene.region = region;
        }
        for (index, switches) in scene.switches.iter_mut().enumerate() {
            switches.dies_outside = is_named.map(|is_named| is_named[index]);
        }
        Ok(())
    }

    /// Ends the bullets in an area, or all of them, and returns how many they were. They start the
    /// sub-emitters that wait for `Cancel`, and not those that wait for `Death`. The names are as
    /// for [`set_region`](Self::set_region).
    ///
    /// ```
    /// let mut boss = arcspark::load("presets/boss-pattern.ron")?.play();
    /// boss.advance(2.0);
    /// let bomb = arcspark::Area::Circle { center: [0.0, 100.0], radius: 150.0 };
    /// assert!(boss.cancel(Some(bomb), None)? > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no emitter of one of the names.
    pub fn cancel(
        &mut self,
        area: Option<Area>,
        emitters: Option<&[&str]>,
    ) -> Result<usize, UnknownName> {
        let is_named = emitters.map(|names| self.effect.emitters_named(names)).transpose()?;
        self.begin();
        self.answers.forget();
        let effect = &self.effect.0;
        let is_chosen =
            |index: usize| is_named.map_or(effect.emitters[index].is_bullet, |it| it[index]);
        Ok(self.world.cancel(effect, area, is_chosen))
    }

    /// Leaves out an emitter's sprites, for a game that puts objects of its own on its particles.
    /// Its trails and its sub-emitters stay. The default is false.
    ///
    /// # Errors
    /// If the effect has no such emitter.
    pub fn set_sprites_hidden(&mut self, emitter: &str, hidden: bool) -> Result<(), UnknownName> {
        let is_named = self.effect.emitters_named(&[emitter])?;
        for (switches, _) in self.world.scene.switches.iter_mut().zip(is_named).filter(|it| it.1) {
            switches.hides_sprites = hidden;
        }
        self.answers.forget();
        Ok(())
    }
}
