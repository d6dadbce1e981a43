//! What the game asks. No question changes what happens later.

use super::{Opening, Player};
use crate::runtime::births::EventLog;
use crate::runtime::{UnknownName, queries};
use crate::{Area, Contact, Event, Particle};

impl Player {
    /// Whether nothing is left to see and nothing more will be born. An effect that waits for a signal,
    /// or to be turned on, has not finished.
    pub fn is_finished(&self) -> bool {
        self.is_idle() && !self.world.is_waiting(&self.effect.0)
    }

    /// Whether nothing is left to see, and nothing will be born until the game makes a call.
    pub fn is_idle(&self) -> bool {
        match self.opening {
            Opening::Over => self.world.is_idle(&self.effect.0),
            Opening::Waiting | Opening::Previewed => self.effect.0.emitters.is_empty(),
        }
    }

    /// Turns the recording of events on or off. The default is off. While it is on, they pile up
    /// until [`drain_events`](Self::drain_events).
    pub fn record_events(&mut self, record: bool) {
        if record != self.world.log.is_some() {
            self.withdraw_preview();
            self.world.log = record.then(EventLog::default);
            self.world.skip_past_events();
        }
    }

    /// The events since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.preview();
        self.has_heard_opening |= self.world.log.is_some();
        self.world.log.iter_mut().flat_map(EventLog::drain)
    }

    /// Whether events were lost, because more than 1,000,000 were waiting or a step was too long
    /// to play through. The oldest are kept. It holds until the step after they are drained.
    pub fn has_dropped_events(&self) -> bool {
        self.world.log.as_ref().is_some_and(|log| log.has_dropped)
    }

    /// How many particles are alive.
    pub fn live_count(&mut self) -> usize {
        self.preview();
        self.world.stores.iter().map(|store| store.live(self.now())).sum()
    }

    /// The live particles, in draw order.
    pub fn particles(&mut self) -> &[Particle] {
        self.preview();
        queries::live(
            &self.effect.0,
            &self.world,
            |_| true,
            &mut self.answers.values,
            &mut self.answers.particles,
        );
        &self.answers.particles
    }

    /// The live particles of one emitter. A game can move an object of its own with each.
    ///
    /// # Errors
    /// If the effect has no such emitter.
    pub fn particles_of(&mut self, emitter: &str) -> Result<&[Particle], UnknownName> {
        let is_wanted = self.effect.emitters_named(&[emitter])?;
        self.preview();
        let values = &mut self.answers.values;
        let out = &mut self.answers.particles;
        queries::live(&self.effect.0, &self.world, |index| is_wanted[index], values, out);
        Ok(out)
    }

    /// The particles that touched `area` at any time in the last step, so that a fast one cannot
    /// pass through unseen. They are given as they are now, or were when they died in that step.
    /// After a step of 0, they are those that overlap it now.
    pub fn hits(&mut self, area: Area) -> &[Particle] {
        self.preview();
        let index = self.answers.hits.get_or_insert_default();
        let out = &mut self.answers.particles;
        out.clear();
        index.hits(&self.effect.0, &self.world, area, |_| true, |particle, _| out.push(particle));
        out
    }

    /// As [`hits`](Self::hits), with the point where each touched first. It looks only at the named
    /// emitters, or at all for `None`.
    ///
    /// ```
    /// let mut coins = arcspark::load("presets/coins.ron")?.play();
    /// coins.advance(0.1);
    /// let purse = arcspark::Area::Circle { center: [0.0, 0.0], radius: 40.0 };
    /// for contact in coins.contacts(purse, Some(&["coins"]))? {
    ///     println!("{} touched at {:?}", contact.particle.id, contact.point);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no emitter of one of the names.
    pub fn contacts(
        &mut self,
        area: Area,
        emitters: Option<&[&str]>,
    ) -> Result<&[Contact], UnknownName> {
        let is_wanted = emitters.map(|names| self.effect.emitters_named(names)).transpose()?;
        self.preview();
        let index = self.answers.hits.get_or_insert_default();
        let out = &mut self.answers.contacts;
        out.clear();
        index.hits(
            &self.effect.0,
            &self.world,
            area,
            |emitter| is_wanted.as_ref().is_none_or(|is_wanted| is_wanted[emitter]),
            |particle, point| {
                out.push(Contact { particle, point: point().into() });
            },
        );
        Ok(out)
    }

    /// For a game that tests hits on another tick than it calls [`advance`](Self::advance), such as
    /// its physics step. Call this after the tests of each tick. From the first call on, hit tests look
    /// back to the last call instead of over the last step, by up to a second. So none misses a
    /// particle, and none sees the same move twice.
    pub fn begin_sweep(&mut self) {
        self.answers.forget_hits();
        self.world.scene.begin_sweep();
    }
}
