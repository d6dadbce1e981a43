//! What a valid preset asks for, but will not get.

use super::{Driven, Emitter, Moment, Preset, Shape};
use crate::ballistics::{AtEnd, Ballistic, Law, Steer};
use crate::message::{Message, message, quoted};
use crate::schema::{Problem, Step, limits, walk};
use crate::values::{Range, Xy};

impl Preset {
    /// Each has the path of its field.
    pub fn warnings_of(&self, index: usize) -> Vec<Problem> {
        let emitter = &self.emitters[index];
        let mut all = Vec::new();
        let mut warn = |is_so: bool, field: &'static str, message: Message| {
            let path: Vec<Step> = vec!["emitters".into(), index.into(), field.into()];
            all.extend(is_so.then_some(Problem { path, message }));
        };
        let is_root = emitter.parent.is_none();
        let is_silent = emitter.emission.bursts.is_empty() && !emitter.emission.streams();
        // An emitter with a track may be there only for others to ride on.
        let is_idle = is_silent && emitter.shatter.is_none() && emitter.track.is_none();
        warn(is_idle, "emission", message!("nothing is born; give it a rate or a burst"));
        let is_late = is_root && emitter.start >= self.duration;
        warn(is_late, "start", message!("it never emits: it starts after the effect's duration"));
        let rest = if is_root { self.duration - emitter.start } else { f64::MAX };
        let span = emitter.duration.map_or(rest, |duration| duration.min(rest));
        for (number, burst) in (1_usize..).zip(emitter.emission.bursts.iter()) {
            let text = message!("burst {} never fires: it comes after the emitter's end", number);
            warn(burst.time >= span && !is_late, "emission", text);
        }
        if let Some(cause) = self.why_it_never_starts(emitter) {
            warn(true, "parent", message!("it never starts: {}", cause));
        }
        if let Some(life) = emitter.life_for_flight() {
            let text = message!(
                "some particles die before their flight ends; they need a lifetime of {} s",
                life.low()
            );
            warn(true, "lifetime", text);
        }
        let is_single = emitter.emission.rate > 0.0 && emitter.emission.group.0 <= 1;
        let shares_out = matches!(&emitter.ballistic,
            Ballistic::Polar(polar) if matches!(polar.direction.law, Law::Fan | Law::Ring));
        let text = message!(
            "particles that are born one at a time all go the same way; use a burst or a group"
        );
        warn(is_single && shares_out, "ballistic", text);
        let is_ignored = emitter.forces.is_some() && emitter.ballistic.is_guided();
        warn(is_ignored, "forces", message!("rails and two-point flights ignore forces"));
        let text = message!(
            "text has no dissolve, sprite outline, cut-off or color map, so they do nothing"
        );
        warn(emitter.text.is_some() && emitter.sprite.is_styled(), "sprite", text);
        for (number, drive) in (1_usize..).zip(emitter.drives.iter()) {
            let text =
                message!("drive {} does nothing: the emitter has no such value to change", number);
            warn(!emitter.has_value_for(drive.property), "drives", text);
        }
        all
    }

    /// Each names its emitter.
    pub fn warnings(&self) -> impl Iterator<Item = Message> {
        self.emitters.iter().enumerate().flat_map(|(index, emitter)| {
            self.warnings_of(index).into_iter().map(|it| it.message.about(quoted(&emitter.name)))
        })
    }

    fn why_it_never_starts(&self, emitter: &Emitter) -> Option<Message> {
        let link = emitter.parent.as_ref()?;
        let parent = &self.emitters[self.emitter_named(&link.emitter)?];
        let can_die = !parent.endless || parent.fade_on_stop.is_some();
        match link.on {
            Moment::Arrival | Moment::LastArrival if !parent.can_arrive() => Some(message!(
                "its parent never arrives; give the parent a rail that ends, a two-point flight or homing"
            )),
            Moment::Collision if parent.collision.is_none() => {
                Some(message!("its parent has no Collision module"))
            }
            Moment::Death if !can_die && !parent.can_arrive() => {
                Some(message!("its parent is endless"))
            }
            _ => None,
        }
    }
}

impl Emitter {
    pub fn can_arrive(&self) -> bool {
        self.timing.duration.is_some()
            || match &self.ballistic {
                Ballistic::Still
                | Ballistic::Polar(_)
                | Ballistic::Cartesian(_)
                | Ballistic::Steer(_) => false,
                Ballistic::Rail(motion) => matches!(motion.at_end, AtEnd::Stop | AtEnd::Die),
                Ballistic::TwoPoint(_) | Ballistic::Homing(_) | Ballistic::Phases(_) => true,
            }
    }

    /// A lifetime that lets the last particle of a burst finish its flight, if the present one does not.
    pub fn life_for_flight(&self) -> Option<Range> {
        /// Seconds for a flight that has no length of its own, so that it is seen at all.
        const GLIMPSE: f64 = 0.1;
        let timing = &self.timing;
        let places = self.emission.squad_size() as f64 - 1.0;
        let wait = timing.delay.high() + timing.stagger.abs() * places;
        let flight = match (&self.ballistic, timing.duration) {
            _ if self.endless => return None,
            (ballistic, Some(duration)) if ballistic.is_guided() => duration.high(),
            // Phases that repeat are meant to be cut short, and a last homing or coasting has no end.
            (Ballistic::Phases(all), None) if all.repeat.0 == 1 => {
                let last = &all.phases.last()?.ballistic;
                let is_open =
                    last.homing().is_some() || *last == Ballistic::Steer(Steer::default());
                let timed = &all.phases[..all.phases.len() - usize::from(is_open)];
                let staggers: f64 = all.phases.iter().map(|phase| phase.stagger.abs()).sum();
                let durations: f64 = timed.iter().map(|phase| phase.duration).sum();
                staggers * places + durations + if is_open { GLIMPSE } else { 0.0 }
            }
            _ if timing.stagger != 0.0 && wait >= self.lifetime.low() => GLIMPSE,
            _ => return None,
        };
        let needed = (((wait + flight) * 100.0 - 1e-6).ceil() / 100.0).min(limits::SECONDS);
        (self.lifetime.low() < needed).then(|| Range(needed, self.lifetime.high().max(needed)))
    }

    /// False if a drive of this property would do nothing.
    fn has_value_for(&self, property: Driven) -> bool {
        let has = |key: &str| {
            let mut found = false;
            walk(&self.ballistic, &mut |place, node| {
                let is_formula = place.field.is_formula && node.get::<String>().is_some();
                let is_set = node.get::<f64>().is_some_and(|value| *value != 0.0)
                    || node.get::<Range>().is_some_and(|range| *range != Range::ZERO);
                found |= is_formula && key == "speed" || place.field.key == key && is_set;
            });
            found
        };
        match property {
            Driven::Speed => {
                let adds_speed = self.emission.bursts.iter().any(|it| it.most_speed() > 0.0);
                has("speed") || has("wave") || adds_speed
            }
            Driven::Spread => has("spread"),
            Driven::Direction => self.ballistic != Ballistic::Still,
            Driven::ShapeScale => {
                !matches!(self.shape, Shape::Point | Shape::Span(_)) || self.shatter.is_some()
            }
            Driven::Gravity => self.velocity.gravity != Xy::ZERO,
            Driven::Count => !self.emission.bursts.is_empty(),
            Driven::Noise => self.noise.is_some(),
            _ => true,
        }
    }
}
